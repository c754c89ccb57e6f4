//! The grid that the carving algorithms work on. It has a byte a cell, and is padded all round.

use super::rng::Rng;
use crate::maze::{BitGrid, Square};
use crate::message::Result;
use crate::system::memory;

const EAST_OPEN: u8 = 1;
const SOUTH_OPEN: u8 = 2;
const STATE: u8 = 12;
/// These two bits hold a direction, for an algorithm's own use.
const STORED_WAY: u8 = 48;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum CellState {
    /// The cell is not part of the maze yet.
    Unjoined = 0,
    /// The cell is next to the maze, and is in the list of those to join.
    Listed = 4,
    Joined = 8,
    /// The cell is padding, or is outside the outline.
    Outside = 12,
}

/// Cells are known by their index. Directions are 0 for north, then clockwise.
pub(super) struct Cells {
    width: usize,
    height: usize,
    count: usize,
    bytes: Vec<u8>,
}

impl Cells {
    pub fn new(width: usize, height: usize) -> Result<Self> {
        let mut bytes = memory::filled(CellState::Outside as u8, (width + 1) * (height + 2))?;
        for row in bytes.chunks_exact_mut(width + 1).skip(1).take(height) {
            row[..width].fill(CellState::Unjoined as u8);
        }
        Ok(Self { width, height, count: width * height, bytes })
    }

    /// Leaves out the cells that are not wanted, given their row and column.
    pub fn keep_only(&mut self, is_wanted: impl Fn(Square) -> bool) {
        for cell in self.all() {
            if !is_wanted(self.place(cell)) {
                self.set(cell, CellState::Outside);
                self.count -= 1;
            }
        }
    }

    /// A cell's row and column.
    pub fn place(&self, cell: usize) -> Square {
        Square::new(cell / (self.width + 1) - 1, cell % (self.width + 1))
    }

    /// Puts every wall back. Returns those that were open, each as a cell and east or south.
    pub fn close_all(&mut self) -> Result<Vec<(usize, usize)>> {
        let mut opened = memory::room_for(self.count)?;
        for cell in self.all() {
            let ways = [(1, EAST_OPEN), (2, SOUTH_OPEN)].into_iter();
            let open = ways.filter(|(_, bit)| self.bytes[cell] & bit != 0);
            opened.extend(open.map(|(way, _)| (cell, way)));
            self.bytes[cell] &= !(EAST_OPEN | SOUTH_OPEN);
        }
        Ok(opened)
    }

    /// One more than the greatest index.
    pub fn bound(&self) -> usize {
        self.bytes.len()
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn all(&self) -> impl Iterator<Item = usize> + use<> {
        let width = self.width;
        (1..=self.height).flat_map(move |row| row * (width + 1)..row * (width + 1) + width)
    }

    pub fn any(&self, rng: &mut Rng) -> usize {
        loop {
            let number = rng.below(self.width * self.height);
            let cell = (number / self.width + 1) * (self.width + 1) + number % self.width;
            if !self.is(cell, CellState::Outside) {
                return cell;
            }
        }
    }

    #[inline]
    pub fn next(&self, cell: usize, way: usize) -> usize {
        let row = self.width as isize + 1;
        cell.wrapping_add_signed([-row, 1, row, -1][way % 4])
    }

    #[inline]
    pub fn is(&self, cell: usize, state: CellState) -> bool {
        self.bytes[cell] & STATE == state as u8
    }

    #[inline]
    pub fn set(&mut self, cell: usize, state: CellState) {
        self.bytes[cell] = self.bytes[cell] & !STATE | state as u8;
    }

    /// A bit for each direction in which the neighbour is in `state`.
    #[inline]
    pub fn around(&self, cell: usize, state: CellState) -> usize {
        (0..4).map(|way| usize::from(self.is(self.next(cell, way), state)) << way).sum()
    }

    pub fn stored_way(&self, cell: usize) -> usize {
        usize::from((self.bytes[cell] & STORED_WAY) >> 4)
    }

    pub fn store_way(&mut self, cell: usize, way: usize) {
        self.bytes[cell] = self.bytes[cell] & !STORED_WAY | (way as u8) << 4;
    }

    /// Removes the wall on one side of a cell, and returns the cell beyond it.
    #[inline]
    pub fn open(&mut self, cell: usize, way: usize) -> usize {
        let next = self.next(cell, way);
        self.bytes[cell.min(next)] |= if way % 2 == 1 { EAST_OPEN } else { SOUTH_OPEN };
        next
    }

    /// The directions, of east and south, in which `cell` has a wall with a cell behind it.
    pub fn inner_walls(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let stands = |way, open| {
            let is_inner = !self.is(cell, CellState::Outside)
                && !self.is(self.next(cell, way), CellState::Outside);
            self.bytes[cell] & open == 0 && is_inner
        };
        stands(1, EAST_OPEN).then_some(1).into_iter().chain(stands(2, SOUTH_OPEN).then_some(2))
    }

    /// Opens a share of the inner walls. `standing` is how many of them there are.
    pub fn add_loops(&mut self, fraction: f64, standing: usize, rng: &mut Rng) {
        if fraction > 0.0 {
            let mut is_chosen = rng.share(fraction, standing);
            for cell in self.all() {
                for way in self.inner_walls(cell).filter(|_| is_chosen()) {
                    self.open(cell, way);
                }
            }
        }
    }

    /// Converts the cells to squares of floor, at the top left of a grid of this size.
    pub fn into_squares(self, width: usize, height: usize) -> Result<BitGrid> {
        let mut floor = BitGrid::new(width, height)?;
        let rows = self.bytes.chunks_exact(self.width + 1).skip(1).take(self.height);
        for (row, cells) in rows.enumerate() {
            // A cell's east opening is the first bit of the next cell's pair, maybe in the next word.
            let mut carry = 0;
            for (word, cells) in cells[..self.width].chunks(32).enumerate() {
                let (mut level, mut below) = (0, 0);
                for (pair, &cell) in cells.iter().enumerate() {
                    level |= u64::from(1 | (cell & EAST_OPEN) << 1) << (2 * pair);
                    below |= u64::from(cell & SOUTH_OPEN) << (2 * pair);
                }
                floor.row_mut(2 * row + 1)[word] = level << 1 | carry;
                floor.row_mut(2 * row + 2)[word] = below;
                carry = level >> 63;
            }
        }
        Ok(floor)
    }
}
