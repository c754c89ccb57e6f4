//! Depth-first search. Each cell notes the way back, so there is no stack.

use super::cells::{CellState, Cells};
use super::rng::Rng;
use crate::message::Result;

pub(super) fn carve(cells: &mut Cells, rng: &mut Rng) -> Result<()> {
    let mut cell = cells.any(rng);
    cells.set(cell, CellState::Joined);
    for _ in 1..cells.count() {
        let ways = loop {
            match cells.around(cell, CellState::Unjoined) {
                0 => cell = cells.next(cell, cells.stored_way(cell)),
                ways => break ways,
            }
        };
        let way = rng.among_four(ways);
        cell = cells.open(cell, way);
        cells.set(cell, CellState::Joined);
        cells.store_way(cell, way ^ 2);
    }
    Ok(())
}
