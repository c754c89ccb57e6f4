//! Cells that are listed one by one, in any order.

use crate::maze::{Layout, Unit};
use crate::message::{Error, Place, Result};
use crate::system::memory;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cell {
    /// Its two numbers, from 0.
    pub at: [u16; 2],
    pub line: u64,
    /// North 1, east 2, south 4 and west 8.
    pub walls: u8,
}

#[derive(Default)]
pub(super) struct CellList {
    cells: Vec<Cell>,
    /// One more than the greatest of each number.
    pub extent: [usize; 2],
}

impl CellList {
    /// With more lines than cells, some cell is there twice, and reading on is no use.
    pub fn has_room(&self) -> bool {
        self.cells.len() <= self.extent[0] * self.extent[1]
    }

    pub fn push(&mut self, at: [usize; 2], walls: u8, line: u64) -> Result<()> {
        self.extent = [0, 1].map(|axis| self.extent[axis].max(at[axis].saturating_add(1)));
        Layout::check_size(self.extent[0], self.extent[1], Unit::Cells)?;
        memory::reserve(&mut self.cells, 1)?;
        self.cells.push(Cell { at: at.map(|number| number as u16), line, walls });
        Ok(())
    }

    /// Every cell once, in the order of its numbers. `name` writes those as the format does.
    pub fn into_sorted(mut self, name: fn(usize, usize) -> String) -> Result<Vec<Cell>> {
        self.cells.sort_unstable();
        if let Some([first, second]) = self.cells.windows(2).find(|pair| pair[0].at == pair[1].at) {
            let name = name(first.at[0].into(), first.at[1].into());
            let message = match first.line == second.line {
                true => format!("the cell {name} is there twice"),
                false => format!("the cell {name} is also on line {}", first.line),
            };
            return Err(Error::invalid(message).at(Place::bare(second.line, 1)));
        }
        let [outer, inner] = self.extent;
        if self.cells.len() < outer * inner {
            let is_in_place = |(index, cell): &(usize, &Cell)| {
                usize::from(cell.at[0]) * inner + usize::from(cell.at[1]) == *index
            };
            let missing = self.cells.iter().enumerate().take_while(is_in_place).count();
            let name = name(missing / inner, missing % inner);
            return Err(Error::invalid(format!("the cell {name} is missing")));
        }
        Ok(self.cells)
    }
}
