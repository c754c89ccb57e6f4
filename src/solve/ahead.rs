//! The next squares of a route, found some at a time.
//!
//! Whoever takes squares one by one leaves a walker's state in memory between them. So they are
//! found ahead in a tight loop, and taking one is then only a load.

use crate::maze::Square;

const MOST: usize = 128;

/// A square in one word, with its row in the upper half.
pub(super) fn packed(square: Square) -> u32 {
    (square.row << 16 | square.col) as u32
}

pub(super) fn unpacked(square: u32) -> Square {
    Square::new(square as usize >> 16, square as usize & 0xFFFF)
}

#[derive(Clone, Debug)]
pub(super) struct Ahead {
    squares: [u32; MOST],
    taken: usize,
    found: usize,
}

impl Ahead {
    pub const EMPTY: Self = Self { squares: [0; MOST], taken: 0, found: 0 };

    #[inline(always)]
    pub fn take(&mut self) -> Option<Square> {
        (self.taken < self.found).then(|| {
            self.taken += 1;
            unpacked(self.squares[(self.taken - 1) % MOST])
        })
    }

    /// Once all have been taken, lets `find` write more. It returns how many it wrote.
    pub fn refill(&mut self, find: impl FnOnce(&mut [u32; MOST]) -> usize) {
        (self.taken, self.found) = (0, find(&mut self.squares));
    }
}
