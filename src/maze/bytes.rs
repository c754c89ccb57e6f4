//! A layout as a byte a position, which is how arrays hold it.

use super::bits::BitGrid;
use super::compass::{Direction, Position, Square};
use super::layout::{Layout, Unit};
use crate::error::{Error, Result};
use crate::memory;

impl Layout {
    /// A layout from a byte for each position, row by row.
    ///
    /// For squares, any byte but 0 is wall. For cells, a byte is the sum of the cell's walls:
    /// north 1, east 2, south 4 and west 8.
    ///
    /// ```
    /// use candycorn::{Direction, Layout, Position, Unit};
    ///
    /// let two_cells = Layout::from_bytes(Unit::Cells, 2, 1, &[1 + 4 + 8, 1 + 2 + 4])?;
    /// assert!(two_cells.is_open(Position::new(0, 0), Direction::East));
    /// assert_eq!(two_cells.to_bytes()?, [13, 7]);
    /// # Ok::<(), candycorn::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the size is empty, past the limit or not that of `bytes`, or if a cell's byte is over 15
    /// or two cells disagree about the wall between them.
    pub fn from_bytes(unit: Unit, width: usize, height: usize, bytes: &[u8]) -> Result<Self> {
        Self::check_size(width, height, unit)?;
        check_length(bytes, width, height)?;
        match unit {
            Unit::Squares | Unit::Pixels => {
                Ok(squares_from_bytes(width, height, bytes)?.counted_in(unit))
            }
            Unit::Cells => cells_from_bytes(width, height, bytes),
        }
    }

    /// The bytes that [`Layout::from_bytes`] takes, with 1 for a square of wall.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut bytes = memory::filled(0, self.width() * self.height())?;
        self.write_bytes(&mut bytes)?;
        Ok(bytes)
    }

    /// [`Layout::to_bytes`] into a buffer of the caller's.
    ///
    /// # Errors
    ///
    /// Unless `bytes` has one byte for each position.
    pub fn write_bytes(&self, bytes: &mut [u8]) -> Result<()> {
        check_length(bytes, self.width(), self.height())?;
        let floor = self.floor();
        for (row, bytes) in bytes.chunks_mut(self.width()).enumerate() {
            for (col, byte) in bytes.iter_mut().enumerate() {
                *byte = match self.unit() {
                    Unit::Squares | Unit::Pixels => u8::from(!floor.get(Square::new(row, col))),
                    Unit::Cells => ALL_WALLS & !floor.around(Square::of_cell(row, col)) as u8,
                };
            }
        }
        Ok(())
    }
}

const ALL_WALLS: u8 = 15;

fn check_length(bytes: &[u8], width: usize, height: usize) -> Result<()> {
    if bytes.len() != width * height {
        let (wanted, found) = (width * height, bytes.len());
        return Err(Error::invalid(format!(
            "a layout of {width}x{height} has {wanted} bytes, not {found}"
        )));
    }
    Ok(())
}

fn squares_from_bytes(width: usize, height: usize, bytes: &[u8]) -> Result<Layout> {
    let mut floor = BitGrid::new(width, height)?;
    for (row, bytes) in bytes.chunks(width).enumerate() {
        floor.fill_row(row, |col| bytes[col] == 0);
    }
    Ok(Layout::new(floor, Unit::Squares))
}

fn cells_from_bytes(width: usize, height: usize, bytes: &[u8]) -> Result<Layout> {
    let position = |index: usize| Position::new(index / width, index % width);
    let has_wall = |index: usize, side: Direction| bytes[index] & side.bit() != 0;
    for (index, &byte) in bytes.iter().enumerate() {
        if byte > ALL_WALLS {
            return Err(Error::invalid(format!(
                "the cell {} is {byte}, but wall bits go up to {ALL_WALLS}",
                position(index)
            )));
        }
        let west = (index % width > 0).then(|| (index - 1, Direction::West));
        let north = (index >= width).then(|| (index - width, Direction::North));
        for (neighbour, side) in [west, north].into_iter().flatten() {
            if has_wall(index, side) != has_wall(neighbour, side.opposite()) {
                let (first, second) = (position(neighbour), position(index));
                return Err(Error::invalid(format!(
                    "the cells {first} and {second} disagree about the wall between them"
                ))
                .with_hint("each wall is recorded by both of its cells"));
            }
        }
    }
    Layout::from_cells(width, height, |cell, side| !has_wall(cell.row() * width + cell.col(), side))
}
