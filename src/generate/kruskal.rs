//! Kruskal's algorithm: in a random order, remove each wall that parts two regions.

use super::cells::Cells;
use super::dice::Dice;
use crate::error::Result;
use crate::memory::room_for;

pub(super) fn carve(cells: &mut Cells, dice: &mut Dice) -> Result<()> {
    // The size limit keeps a cell's index under 2³¹, which leaves a bit for east or south.
    let mut walls: Vec<u32> = room_for(2 * cells.count())?;
    for cell in cells.all() {
        walls.extend(cells.inner_walls(cell).map(|way| (2 * cell + way - 1) as u32));
    }
    dice.shuffle(&mut walls);

    let mut parents: Vec<u32> = room_for(cells.bound())?;
    parents.extend(0..cells.bound() as u32);
    for wall in walls {
        let (cell, way) = (wall as usize / 2, wall as usize % 2 + 1);
        let (here, there) =
            (region(&mut parents, cell), region(&mut parents, cells.next(cell, way)));
        if here != there {
            parents[here.max(there)] = here.min(there) as u32;
            cells.open(cell, way);
        }
    }
    Ok(())
}

/// The cell that stands for `cell`'s region. Halves the path to it on the way.
fn region(parents: &mut [u32], mut cell: usize) -> usize {
    while parents[cell] as usize != cell {
        parents[cell] = parents[parents[cell] as usize];
        cell = parents[cell] as usize;
    }
    cell
}
