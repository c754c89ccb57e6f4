//! An open field with walls here and there.

use super::dice::Dice;
use super::goal::two_doors;
use super::{Goal, Recipe};
use crate::error::Result;
use crate::maze::{BitGrid, Layout, Maze, Square, Unit};

const DEFAULT_DENSITY: f64 = 0.3;

/// Draws fields until one can be solved. Past a density of about 0.4 hardly any can, so after a
/// few tries a route is cleared instead.
pub(super) fn make(recipe: &Recipe, dice: &mut Dice) -> Result<Maze> {
    let mut tries = if recipe.width * recipe.height > 1 << 20 { 2 } else { 16 };
    loop {
        let (mut maze, inside) = field(recipe, dice)?;
        tries -= 1;
        if maze.is_solvable() {
            return Ok(maze);
        }
        if tries == 0 {
            clear_staircase(maze.floor_mut(), inside, dice);
            return Ok(maze);
        }
    }
}

/// A maze that may have no route, and the inner squares at which a route would begin and end.
fn field(recipe: &Recipe, dice: &mut Dice) -> Result<(Maze, [Square; 2])> {
    let Recipe { width, height, .. } = *recipe;
    let density = recipe.density.unwrap_or(DEFAULT_DENSITY);
    let inner =
        || (1..height - 1).flat_map(|row| (1..width - 1).map(move |col| Square::new(row, col)));
    let mut floor = BitGrid::new(width, height)?;
    inner().for_each(|square| floor.set(square, !dice.chance(density)));
    if recipe.loops > 0.0 {
        let mut is_chosen =
            dice.share(recipe.loops, inner().filter(|&square| !floor.get(square)).count());
        inner().for_each(|square| floor.set(square, floor.get(square) || is_chosen()));
    }

    let [entrance, mut exit] = two_doors(width - 2, height - 2, dice).map(|(square, outward)| {
        let inside = Square::new(square.row + 1, square.col + 1);
        (inside, inside.step(outward))
    });
    if recipe.goal == Goal::Centre {
        // A wall follower always has a wall among the eight squares around it.
        let centre = Square::new(height / 2, width / 2);
        (0..9).for_each(|n| {
            floor.set(Square::new(centre.row + n / 3 - 1, centre.col + n % 3 - 1), true)
        });
        exit = (centre, centre);
    }
    for square in [entrance.0, entrance.1, exit.0, exit.1] {
        floor.set(square, true);
    }
    let maze = Maze::from_squares(Layout::new(floor, Unit::Squares), entrance.1, [exit.1].into());
    Ok((maze, [entrance.0, exit.0]))
}

fn clear_staircase(floor: &mut BitGrid, [mut square, end]: [Square; 2], dice: &mut Dice) {
    while square != end {
        let (rows, cols) = (square.row.abs_diff(end.row), square.col.abs_diff(end.col));
        let aim = if dice.below(rows + cols) < rows {
            Square { col: square.col, ..end }
        } else {
            Square { row: square.row, ..end }
        };
        square = square.step(square.toward(aim));
        floor.set(square, true);
    }
}
