//! Kruskal's algorithm: in a random order, remove each wall that parts two regions.

use super::cells::Cells;
use super::rng::Rng;
use crate::maze::{Direction, Square};
use crate::message::Result;
use crate::system::memory;

pub(super) fn carve(cells: &mut Cells, rng: &mut Rng) -> Result<()> {
    // The size limit keeps a cell's index under 2³¹, which leaves a bit for east or south.
    let mut walls: Vec<u32> = memory::room_for(2 * cells.count())?;
    for cell in cells.all() {
        walls.extend(cells.inner_walls(cell).map(|way| (2 * cell + way - 1) as u32));
    }
    rng.shuffle(&mut walls);

    let mut regions = Regions::new(cells)?;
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
    let (mut carved, mut regions) = (cells.close_all()?, Regions::new(cells)?);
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

/// A union-find of the cells. Each holds the index of its parent, and a root holds its own.
struct Regions(Vec<u32>);

impl Regions {
    fn new(cells: &Cells) -> Result<Self> {
        memory::collect(0..cells.bound() as u32).map(Self)
    }

    /// Joins the regions of two cells, and returns whether they were separate.
    #[inline]
    fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b) as u32;
        a != b
    }

    /// Finds the root of `cell`'s region, and halves the path to it on the way.
    fn root(&mut self, mut cell: usize) -> usize {
        let parents = self.0.as_mut_slice();
        while parents[cell] as usize != cell {
            parents[cell] = parents[parents[cell] as usize];
            cell = parents[cell] as usize;
        }
        cell
    }
}
