//! The part of the picture that a [`MazeRegion`](super::region::MazeRegion)'s grids cover. It may
//! reach past the picture's edges.

use crate::maze::{BitGrid, Square};
use crate::message::Result;

#[derive(Clone, Copy)]
pub(super) struct Window {
    pub left: isize,
    pub top: isize,
    pub width: usize,
    pub height: usize,
}

impl Window {
    /// A pixel of the picture as a square of the window, which may be outside it.
    pub fn square(self, x: usize, y: usize) -> Square {
        Square::new(y.wrapping_add_signed(-self.top), x.wrapping_add_signed(-self.left))
    }

    /// The x and y in the picture of a square of the window.
    pub fn pixel(self, square: Square) -> [isize; 2] {
        [square.col as isize + self.left, square.row as isize + self.top]
    }

    pub fn cut(self, grid: &BitGrid) -> Result<BitGrid> {
        let mut part = BitGrid::new(self.width, self.height)?;
        let col = |x: usize| (x as isize - self.left).clamp(0, self.width as isize) as usize;
        for (y, xs) in grid.all_runs().filter(|&(y, _)| self.square(0, y).row < self.height) {
            part.fill_run(self.square(0, y).row, col(xs.start)..col(xs.end));
        }
        Ok(part)
    }
}
