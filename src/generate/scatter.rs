//! An open field with walls here and there.

use super::area::Area;
use super::end_path::EndPath;
use super::goal::two_doors;
use super::recipe::{Goal, Recipe};
use super::rng::Rng;
use crate::maze::{BitGrid, Layout, Maze, Square, Unit};
use crate::message::Result;
use crate::solve::{Walk, tile_search};

const DEFAULT_DENSITY: f64 = 0.3;
/// A field of more squares than this is too slow to draw many times.
const LARGE_FIELD: usize = 1 << 20;

/// Makes random fields until one can be solved. Past a density of about 0.4 hardly any can, so
/// after a few tries a route is cleared instead.
pub(super) fn make(recipe: &Recipe, rng: &mut Rng) -> Result<Maze> {
    let mut tries = most_tries(recipe);
    loop {
        let (mut maze, inside) = field(recipe, rng)?;
        tries -= 1;
        if maze.shortest_squares()?.is_some() {
            return Ok(maze);
        }
        if tries == 0 {
            clear_staircase(&mut maze, inside, rng)?;
            return Ok(maze);
        }
    }
}

fn most_tries(recipe: &Recipe) -> usize {
    if recipe.width * recipe.height > LARGE_FIELD { 2 } else { 16 }
}

/// Makes a field in `area` with a route between the ends' cells. The `open` squares are floor.
pub(super) fn in_area(
    recipe: &Recipe,
    area: &Area,
    open: &BitGrid,
    [start, exit]: [&EndPath; 2],
    rng: &mut Rng,
) -> Result<Layout> {
    let density = recipe.density.unwrap_or(DEFAULT_DENSITY) * (1.0 - recipe.loops);
    let room = area.walled.unwalled_inside()?;
    let between_ends = |floor: BitGrid| {
        Maze::from_squares(area.walled.with_floor(floor), start.cell(), [exit.cell()].into())
    };
    let mut tries = most_tries(recipe);
    loop {
        let floor = BitGrid::from_fn(room.width(), room.height(), |square| {
            let is_by_goal =
                recipe.goal == Goal::Centre && exit.cell().surrounding().any(|it| it == square);
            let is_needed =
                open.get(square) || is_by_goal || [start.cell(), exit.cell()].contains(&square);
            is_needed || room.get(square) && !rng.chance(density)
        })?;
        let mut maze = between_ends(floor)?;
        tries -= 1;
        let has_route = maze.shortest_squares()?.is_some();
        if !has_route && tries == 0 {
            for square in between_ends(room.try_clone()?)?.route(Walk::Shortest)?.squares() {
                maze.set_square(square, true)?;
            }
        }
        if has_route || tries == 0 {
            return Ok(maze.layout().clone());
        }
    }
}

/// A maze that may have no route, and the inner squares at which a route would begin and end.
fn field(recipe: &Recipe, rng: &mut Rng) -> Result<(Maze, [Square; 2])> {
    let Recipe { width, height, .. } = *recipe;
    let density = recipe.density.unwrap_or(DEFAULT_DENSITY);
    let inner =
        || (1..height - 1).flat_map(|row| (1..width - 1).map(move |col| Square::new(row, col)));
    let mut floor = BitGrid::new(width, height)?;
    tile_search::check_room(&floor)?;
    for row in 1..height - 1 {
        floor.fill_row(row, |col| (1..width - 1).contains(&col) && !rng.chance(density));
    }
    if recipe.loops > 0.0 {
        let mut is_chosen =
            rng.share(recipe.loops, inner().filter(|&square| !floor.get(square)).count());
        for square in inner() {
            if !floor.get(square) && is_chosen() {
                floor.set(square, true);
            }
        }
    }

    let [entrance, mut exit] = two_doors(width - 2, height - 2, rng).map(|(square, outward)| {
        let inside = Square::new(square.row + 1, square.col + 1);
        (inside, inside.step(outward))
    });
    if recipe.goal == Goal::Centre {
        // A wall follower always stays next to a wall, so it cannot reach the middle of a clearing.
        let centre = Square::new(height / 2, width / 2);
        centre.surrounding().for_each(|square| floor.set(square, true));
        exit = (centre, centre);
    }
    for square in [entrance.0, entrance.1, exit.0, exit.1] {
        floor.set(square, true);
    }
    let maze = Maze::from_squares(Layout::new(floor, Unit::Squares), entrance.1, [exit.1].into())?;
    Ok((maze, [entrance.0, exit.0]))
}

fn clear_staircase(maze: &mut Maze, [mut square, end]: [Square; 2], rng: &mut Rng) -> Result<()> {
    while square != end {
        let (rows, cols) = (square.row.abs_diff(end.row), square.col.abs_diff(end.col));
        let aim = if rng.below(rows + cols) < rows {
            Square { col: square.col, ..end }
        } else {
            Square { row: square.row, ..end }
        };
        square = square.step(square.toward(aim));
        maze.set_square(square, true)?;
    }
    Ok(())
}
