//! A tiled maze: its cells, the sides that are open, and its ends.

use std::sync::Arc;

use super::tiles::{Tiles, Tiling};
use crate::maze::{Layout, Position, Unit, walled_cells};
use crate::message::{Error, Result};
use crate::system::memory;

/// A cell and, for a door, its side in the outer wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TiledEnd {
    pub cell: usize,
    pub door: Option<usize>,
}

/// A maze of cells that are not square. It is entered by a door, and its exit is a door or a cell.
///
/// A position is a row and a column, or a ring from the middle and a cell clockwise from the top.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TiledMaze {
    pub(crate) tiles: Arc<Tiles>,
    /// For each cell, a bit for each side that is open. The doors are among them.
    pub(super) open: Vec<u8>,
    pub(crate) start: TiledEnd,
    pub(crate) exit: TiledEnd,
}

impl TiledMaze {
    /// Every wall is standing, and the ends are yet to be set.
    pub(crate) fn walled(tiles: Arc<Tiles>) -> Result<Self> {
        let end = TiledEnd { cell: 0, door: None };
        Ok(Self { open: memory::filled(0, tiles.count())?, tiles, start: end, exit: end })
    }

    /// Opens the wall between two cells, and returns whether they touch.
    #[inline(always)]
    pub(crate) fn join(&mut self, cell: usize, other: usize) -> bool {
        let sides = self.tiles.side_toward(cell, other).zip(self.tiles.side_toward(other, cell));
        if let Some((side, back)) = sides {
            self.open[cell] |= 1 << side;
            self.open[other] |= 1 << back;
        }
        sides.is_some()
    }

    /// Sets the ends and opens their doors.
    pub(crate) fn with_ends(mut self, start: TiledEnd, exit: TiledEnd) -> Result<Self> {
        if start.door.is_none() || start == exit {
            return Err(Error::ends("the start must be a door, and not the exit's"));
        }
        for TiledEnd { cell, door } in [start, exit] {
            let tiles = &self.tiles;
            let is_outer = |side| tiles.has_side(cell, side) && tiles.beyond(cell, side).is_none();
            if cell >= tiles.count() || !door.is_none_or(is_outer) {
                return Err(Error::ends("an end is no cell, or its door is not in the outer wall"));
            }
            self.open[cell] |= door.map_or(0, |side| 1 << side);
        }
        Ok(Self { start, exit, ..self })
    }

    #[inline]
    pub(crate) fn is_open(&self, cell: usize, side: usize) -> bool {
        self.open[cell] >> side & 1 == 1
    }

    /// How many of its sides are open.
    pub(crate) fn open_sides(&self, cell: usize) -> u32 {
        self.open[cell].count_ones()
    }

    /// The cells that can be stepped to from `cell`.
    #[inline]
    pub(crate) fn passages(&self, cell: usize) -> impl Iterator<Item = usize> + '_ {
        let sides = crate::maze::bits::ones(self.open[cell].into());
        sides.filter_map(move |side| self.tiles.beyond(cell, side))
    }

    /// Square cells that are as many across and down, with every wall standing.
    pub(crate) fn size_as_layout(&self) -> Result<Layout> {
        let [width, height] = self.tiles.size();
        Ok(Layout::new(walled_cells(width, height)?, Unit::Cells))
    }

    /// The shape of its cells.
    pub fn tiling(&self) -> Tiling {
        self.tiles.tiling
    }

    /// The number of its cells.
    pub fn cells(&self) -> usize {
        self.tiles.count()
    }

    /// The cell behind the entrance.
    pub fn start(&self) -> Position {
        self.tiles.position(self.start.cell)
    }

    /// The exit, or the cell behind its door.
    pub fn exit(&self) -> Position {
        self.tiles.position(self.exit.cell)
    }
}
