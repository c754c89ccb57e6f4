//! Prim's algorithm: join a random cell that touches the maze to a random neighbour in it.

use super::cells::{Cells, State};
use super::dice::Dice;
use crate::message::Result;
use crate::system::memory;

pub(super) fn carve(cells: &mut Cells, dice: &mut Dice) -> Result<()> {
    let mut touching = vec![cells.any(dice)];
    while !touching.is_empty() {
        let cell = touching.swap_remove(dice.below(touching.len()));
        let ways = cells.around(cell, State::Joined);
        if ways != 0 {
            cells.open(cell, dice.among_four(ways));
        }
        cells.set(cell, State::Joined);
        memory::reserve(&mut touching, 4)?;
        for way in 0..4 {
            let next = cells.next(cell, way);
            if cells.is(next, State::Apart) {
                cells.set(next, State::Listed);
                touching.push(next);
            }
        }
    }
    Ok(())
}
