//! Putting the ends on a carved layout.

use super::rng::Rng;
use crate::maze::{Direction, Exits, Hand, Layout, Maze, Square, Unit};
use crate::message::Result;

/// Two places for doors around a rectangle: each a row, a column and the way out from there.
/// They are never next to each other, where they would read as one gap.
pub(super) fn two_doors(width: usize, height: usize, rng: &mut Rng) -> [(Square, Direction); 2] {
    let (half, ring) = (width + height, 2 * (width + height));
    let first = rng.below(ring);
    [first, (first + 2 + rng.below(ring - 3)) % ring].map(|place| match place {
        _ if place < width => (Square::new(0, place), Direction::North),
        _ if place < half => (Square::new(place - width, width - 1), Direction::East),
        _ if place < half + width => {
            (Square::new(height - 1, half + width - 1 - place), Direction::South)
        }
        _ => (Square::new(ring - 1 - place, 0), Direction::West),
    })
}

/// The width and height in cells. An even side has a square to spare.
fn cell_size(layout: &Layout) -> (usize, usize) {
    ((layout.floor().width() - 1) / 2, (layout.floor().height() - 1) / 2)
}

/// Opens the way from a cell to the border, and returns the border square.
fn dig(layout: &mut Layout, (cell, outward): (Square, Direction)) -> Result<Square> {
    let mut square = Square::of_cell(cell.row, cell.col);
    while !layout.on_border(square) {
        square = square.step(outward);
        layout.set_square(square, true)?;
    }
    Ok(square)
}

pub(super) fn with_doors(mut layout: Layout, rng: &mut Rng) -> Result<Maze> {
    let (width, height) = cell_size(&layout);
    let mut doors = two_doors(width, height, rng);
    if layout.unit() == Unit::Cells {
        // A reader takes the first gap as the start, in the order top, left, bottom, right.
        doors.sort_by_key(|&(cell, outward)| ((4 - outward as usize) % 4, cell));
    }
    let (start, exit) = (dig(&mut layout, doors[0])?, dig(&mut layout, doors[1])?);
    Maze::from_squares(layout, start, [exit].into())
}

pub(super) fn with_island(mut layout: Layout, rng: &mut Rng) -> Result<Maze> {
    let (width, height) = cell_size(&layout);
    let (start, exits) = match layout.unit() {
        Unit::Cells => layout.micromouse_ends(),
        Unit::Squares | Unit::Pixels => {
            let door = two_doors(width, height, rng)[0];
            (dig(&mut layout, door)?, [Square::of_cell(height / 2, width / 2)].into())
        }
    };
    make_island(layout, start, exits, rng)
}

/// Removes the walls that stick out from the goal, which makes it an island, and then puts back
/// each one that does not lead a wall follower there.
pub(super) fn make_island(
    mut layout: Layout,
    start: Square,
    exits: Exits,
    rng: &mut Rng,
) -> Result<Maze> {
    let (first, last) = (exits[0], exits[exits.len() - 1]);
    for row in first.row..=last.row {
        for col in (first.col..=last.col).filter(|col| col % 2 == 1 || row % 2 == 1) {
            layout.set_square(Square::new(row, col), true)?;
        }
    }
    let mut touching_walls = Vec::new();
    for col in (first.col - 1..=last.col + 1).step_by(2) {
        touching_walls.extend([Square::new(first.row - 2, col), Square::new(last.row + 2, col)]);
    }
    for row in (first.row - 1..=last.row + 1).step_by(2) {
        touching_walls.extend([Square::new(row, first.col - 2), Square::new(row, last.col + 2)]);
    }
    touching_walls.retain(|&wall| !layout.floor().get(wall));
    rng.shuffle(&mut touching_walls);

    let mut maze = Maze::from_squares(layout, start, exits)?;
    for &wall in &touching_walls {
        maze.set_square(wall, true)?;
    }
    for wall in touching_walls {
        maze.set_square(wall, false)?;
        // The right hand walks the same loop in reverse, so testing the left hand is enough.
        if maze.follow(Hand::Left).squares().last().is_some_and(|end| maze.is_exit(end)) {
            maze.set_square(wall, true)?;
        }
    }
    Ok(maze)
}
