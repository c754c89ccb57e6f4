//! What the micromouse formats `maz` and `num` share: four wall bits for each cell, y pointing up.

use crate::maze::{Direction, Layout, Square, Unit, walled_cells};
use crate::message::Error;

/// The cell's square.
pub(super) fn square(height: usize, x: usize, y: usize) -> Square {
    Square::of_cell(height - 1 - y, x)
}

/// `walls` gives north 1, east 2, south 4 and west 8. `locate` adds a cell's place to an error.
pub(super) fn layout(
    (width, height): (usize, usize),
    walls: impl Fn(usize, usize) -> u8,
    locate: impl Fn(Error, usize, usize) -> Error,
) -> Result<Layout, Error> {
    let has = |x, y, way: Direction| walls(x, y) & way.bit() != 0;
    let mut floor = walled_cells(width, height)?;
    for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
        for (way, far_x, far_y) in [(Direction::North, x, y + 1), (Direction::East, x + 1, y)] {
            if far_x < width
                && far_y < height
                && has(x, y, way) != has(far_x, far_y, way.opposite())
            {
                let name = |x, y| format!("x={x} y={y} (position {},{x})", height - 1 - y);
                let (near, far) = (name(x, y), name(far_x, far_y));
                let error = Error::invalid(format!(
                    "the cells {near} and {far} disagree about the wall between them"
                ));
                return Err(locate(
                    error.with_hint("each wall is recorded by both of its cells"),
                    x,
                    y,
                ));
            }
        }
        for way in Direction::ALL {
            floor.set(square(height, x, y).step(way), !has(x, y, way));
        }
    }
    Ok(Layout::new(floor, Unit::Cells))
}
