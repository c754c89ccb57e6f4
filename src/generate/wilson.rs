//! Wilson's algorithm, which is uniform over spanning trees.
//!
//! From each cell that is still apart, walk at random until the maze is hit. Each cell notes only
//! the way that the walk left it last, which erases the walk's loops.

use super::cells::{CellState, Cells};
use super::rng::Rng;
use crate::message::Result;

pub(super) fn carve(cells: &mut Cells, rng: &mut Rng) -> Result<()> {
    cells.set(cells.any(rng), CellState::Joined);
    for first in cells.all() {
        let mut cell = first;
        while cells.is(cell, CellState::Unjoined) {
            let way = rng.below(4);
            let next = cells.next(cell, way);
            if !cells.is(next, CellState::Outside) {
                cells.store_way(cell, way);
                cell = next;
            }
        }
        cell = first;
        while cells.is(cell, CellState::Unjoined) {
            cells.set(cell, CellState::Joined);
            cell = cells.open(cell, cells.stored_way(cell));
        }
    }
    Ok(())
}
