//! A layout as a byte a position, which is how arrays hold it.

use super::bits::BitGrid;
use super::compass::{Direction, Position, Square};
use super::end::End;
use super::layout::{Layout, Unit};
use crate::message::{Error, Result};
use crate::system::memory;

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
        if unit == Unit::Cells {
            return cells_from_bytes(width, height, bytes);
        }
        let mut floor = BitGrid::new(width, height)?;
        floor.pack_zeros(bytes);
        Ok(Self::new(floor, unit))
    }

    /// The bytes that [`Layout::from_bytes`] takes, with 1 for a square of wall.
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
        if self.unit() != Unit::Cells {
            self.floor().unpack(bytes, self.width(), false);
            return Ok(());
        }
        for (row, bytes) in bytes.chunks_mut(self.width()).enumerate() {
            for (col, byte) in bytes.iter_mut().enumerate() {
                *byte = ALL_WALLS & !self.floor().around(Square::of_cell(row, col)) as u8;
            }
        }
        Ok(())
    }

    /// The same walls as squares. Thin walls of w×h cells take (2w+1)×(2h+1).
    #[must_use]
    pub fn to_squares(&self) -> Self {
        if self.unit() == Unit::Cells { self.counted_in(Unit::Squares) } else { self.clone() }
    }

    /// The cells that these squares stand for, which undoes [`Layout::to_squares`]. A cell that is wall
    /// is outside.
    ///
    /// # Errors
    ///
    /// Unless both sides are odd, and each square on an even row and column is wall.
    pub fn to_cells(&self) -> Result<Self> {
        let mut cells = self.counted_in(Unit::Cells);
        let is_whole = |side: usize| side % 2 == 1 && side > 1;
        if !cells.is_lattice() && is_whole(self.floor().width()) && is_whole(self.floor().height())
        {
            cells = cells.with_outside(|at| !cells.is_floor(at)).unwrap_or_else(|_| cells.clone());
        }
        if !cells.is_lattice() {
            return Err(Error::invalid("these squares are not laid out as cells with walls between them")
            .with_hint("w by h cells take 2w+1 by 2h+1 squares, with floor where row and column are odd and wall where both are even"));
        }
        Ok(cells)
    }

    /// The end at `position`: the first door that a cell has in the outer wall, or else the position itself.
    pub fn end_at(&self, position: Position) -> End {
        self.doors_at(position).next().map_or(position.into(), |side| End::door(position, side))
    }

    /// The sides on which the cell at `position` has a door in a thin outer wall.
    pub fn doors_at(&self, position: Position) -> impl Iterator<Item = Direction> + '_ {
        let cell = self.square(position).filter(|_| self.unit() == Unit::Cells);
        let is_door = |wall: Square| self.floor().get(wall) && self.on_border(wall);
        Direction::ALL.into_iter().filter(move |&way| cell.is_some_and(|it| is_door(it.step(way))))
    }
}

const ALL_WALLS: u8 = 15;

fn check_length(bytes: &[u8], width: usize, height: usize) -> Result<()> {
    let (wanted, found) = (width * height, bytes.len());
    if wanted != found {
        let message = format!("a layout of {width}x{height} has {wanted} bytes, not {found}");
        return Err(Error::invalid(message));
    }
    Ok(())
}

fn cells_from_bytes(width: usize, height: usize, bytes: &[u8]) -> Result<Layout> {
    let position = |index: usize| Position::new(index / width, index % width);
    let has_wall = |index: usize, side: Direction| bytes[index] & side.bit() != 0;
    for (index, &byte) in bytes.iter().enumerate() {
        if byte > ALL_WALLS {
            let cell = position(index);
            return Err(Error::invalid(format!(
                "the cell {cell} is {byte}, but wall bits go up to 15"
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
