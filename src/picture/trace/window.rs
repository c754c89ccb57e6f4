//! The part of the picture that a [`Region`](super::region::Region)'s grids cover. It may reach past
//! the picture's edges.

use crate::maze::BitGrid;
use crate::maze::pieces::Piece;
use crate::message::Result;
use crate::picture::smooth::Point;

#[derive(Clone, Copy)]
pub(super) struct Window {
    pub left: isize,
    pub top: isize,
    pub width: usize,
    pub height: usize,
}

impl Window {
    /// The box of a piece, with `margin` to spare.
    pub fn round(piece: &Piece, margin: usize) -> Self {
        Self {
            left: piece.xs.start as isize - margin as isize,
            top: piece.ys.start as isize - margin as isize,
            width: piece.xs.len() + 2 * margin,
            height: piece.ys.len() + 2 * margin,
        }
    }

    /// A point of the picture as one of the window, which may be outside it.
    pub fn local(self, [x, y]: Point) -> Point {
        [x - self.left as f32, y - self.top as f32]
    }

    /// A point of the window as one of the picture.
    pub fn global(self, [x, y]: Point) -> Point {
        [x + self.left as f32, y + self.top as f32]
    }

    /// The window's part of a grid that covers the picture.
    pub fn cut(self, grid: &BitGrid) -> Result<BitGrid> {
        shifted(grid, [-self.left, -self.top], [self.width, self.height])
    }

    /// A grid of the window's, put back into one as large as `like`.
    pub fn paste(self, grid: &BitGrid, like: &BitGrid) -> Result<BitGrid> {
        shifted(grid, [self.left, self.top], [like.width(), like.height()])
    }
}

fn shifted(
    grid: &BitGrid,
    [right, down]: [isize; 2],
    [width, height]: [usize; 2],
) -> Result<BitGrid> {
    let mut moved = BitGrid::new(width, height)?;
    let col = |x: usize| (x as isize + right).clamp(0, width as isize) as usize;
    for (y, xs) in grid.all_runs() {
        if let Some(row) = y.checked_add_signed(down).filter(|&row| row < height) {
            moved.fill_run(row, col(xs.start)..col(xs.end));
        }
    }
    Ok(moved)
}
