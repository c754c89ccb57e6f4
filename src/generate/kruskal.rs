//! Kruskal's algorithm: in a random order, remove each wall that parts two regions.

use super::cells::Cells;
use super::rng::Rng;
use crate::maze::{Direction, Regions, Square};
use crate::message::Result;
use crate::system::memory;

pub(super) fn carve(cells: &mut Cells, rng: &mut Rng) -> Result<()> {
    // The size limit keeps a cell's index under 2³¹, which leaves a bit for east or south.
    let mut walls: Vec<u32> = memory::room_for(2 * cells.count())?;
    for cell in cells.all() {
        walls.extend(cells.inner_walls(cell).map(|way| (2 * cell + way - 1) as u32));
    }
    rng.shuffle(&mut walls);

    let mut regions = Regions::new(cells.bound())?;
    for wall in walls {
        let (cell, way) = (wall as usize / 2, wall as usize % 2 + 1);
        if regions.join(cell, cells.next(cell, way)) {
            cells.open(cell, way);
        }
    }
    Ok(())
}

/// Opens the walls for which `is_open` holds in a carved maze, and closes other walls to break the
/// loops that this would make.
pub(super) fn open_first(
    cells: &mut Cells,
    is_open: impl Fn(Square, Direction) -> bool,
    rng: &mut Rng,
) -> Result<()> {
    let (mut carved, mut regions) = (cells.close_all()?, Regions::new(cells.bound())?);
    for cell in cells.all() {
        for way in cells.inner_walls(cell) {
            if is_open(cells.place(cell), Direction::ALL[way]) {
                regions.join(cell, cells.open(cell, way));
            }
        }
    }
    rng.shuffle(&mut carved);
    for (cell, way) in carved {
        if regions.join(cell, cells.next(cell, way)) {
            cells.open(cell, way);
        }
    }
    Ok(())
}
