//! Prim's algorithm: join a random cell that touches the maze to a random neighbour in it.

use super::cells::{CellState, Cells};
use super::rng::Rng;
use crate::message::Result;
use crate::system::memory;

pub(super) fn carve(cells: &mut Cells, rng: &mut Rng) -> Result<()> {
    let mut touching = vec![cells.any(rng)];
    while !touching.is_empty() {
        let cell = touching.swap_remove(rng.below(touching.len()));
        let ways = cells.around(cell, CellState::Joined);
        if ways != 0 {
            cells.open(cell, rng.among_four(ways));
        }
        cells.set(cell, CellState::Joined);
        memory::reserve(&mut touching, 4)?;
        for way in 0..4 {
            let next = cells.next(cell, way);
            if cells.is(next, CellState::Unjoined) {
                cells.set(next, CellState::Listed);
                touching.push(next);
            }
        }
    }
    Ok(())
}
