//! Growing, shrinking and combining sets of pixels.

use fearless_simd::{Level, dispatch};

use crate::maze::BitGrid;
use crate::maze::pieces::{Piece, Pieces, Touch};
use crate::message::Result;
use crate::system::memory;

pub(super) fn both(mut grid: BitGrid, other: &BitGrid) -> BitGrid {
    grid.combine(other, |ours, theirs| ours & theirs);
    grid
}

pub(super) fn either(mut grid: BitGrid, other: &BitGrid) -> BitGrid {
    grid.combine(other, |ours, theirs| ours | theirs);
    grid
}

pub(super) fn without(mut grid: BitGrid, other: &BitGrid) -> BitGrid {
    grid.combine(other, |ours, theirs| ours & !theirs);
    grid
}

pub(super) fn inverse(grid: &BitGrid) -> Result<BitGrid> {
    let mut inverse = grid.try_clone()?;
    inverse.combine(grid, |word, _| !word);
    Ok(inverse)
}

/// The pixels within about `radius` of the set, or within one pixel if that is more.
///
/// The set grows a pixel at a time, 64 pixels at once. Two steps in five take in the corners too,
/// which makes an octagon that is within 8% of a disc.
pub(super) fn grown(grid: &BitGrid, radius: f32) -> Result<BitGrid> {
    let (stride, rows, length) = (grid.stride(), 0..grid.height(), grid.words().len());
    let masks = memory::collect((0..stride).map(|word| grid.mask(word)).cycle().take(length))?;
    let (mut grown, mut wide, mut last) =
        (grid.try_clone()?, memory::filled(0, length)?, memory::filled(0, length)?);
    // Each loop is over slices of one length, so that it is done in vectors.
    dispatch!(Level::new(), _simd => for step in 0..(radius as usize).max(1) {
        last.copy_from_slice(grown.words());
        let count = length - 2;
        let (west, here, east) = (&last[..count], &last[1..][..count], &last[2..][..count]);
        for (at, word) in wide[1..][..count].iter_mut().enumerate() {
            *word = here[at] | here[at] << 1 | west[at] >> 63 | here[at] >> 1 | east[at] << 63;
        }
        let (tall, words) = (if step % 5 % 2 == 1 { &wide } else { &last }, grown.rows_mut(rows.clone()));
        let count = words.len();
        let (north, south) = (&tall[..count], &tall[2 * stride..][..count]);
        let (here, masks) = (&wide[stride..][..count], &masks[..count]);
        for (at, word) in words.iter_mut().enumerate() {
            *word = (north[at] | here[at] | south[at]) & masks[at];
        }
    });
    Ok(grown)
}

/// The pixels that are farther than `radius` from any that are not in the set.
pub(super) fn shrunk(grid: &BitGrid, radius: f32) -> Result<BitGrid> {
    inverse(&grown(&inverse(grid)?, radius)?)
}

/// The pixels that a disc of this `radius` cannot cover without touching the set.
pub(super) fn closed(grid: &BitGrid, radius: f32) -> Result<BitGrid> {
    shrunk(&grown(grid, radius)?, radius)
}

/// The set with its holes filled. Its first row must be clear.
pub(super) fn filled(grid: BitGrid) -> Result<BitGrid> {
    let holes = Pieces::of(&grid, false, Touch::Sides)?.grid(&grid, |label| label > 0)?;
    Ok(either(grid, &holes))
}

/// The pieces of the set that are wanted.
pub(super) fn pieces_that(grid: &BitGrid, is_wanted: impl Fn(&Piece) -> bool) -> Result<BitGrid> {
    let pieces = Pieces::of(grid, true, Touch::SidesOrCorners)?;
    pieces.grid(grid, |label| is_wanted(&pieces.all[label]))
}
