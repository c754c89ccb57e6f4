//! Growing, shrinking and combining sets of pixels.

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
    let (stride, rows) = (grid.stride(), 0..grid.height());
    let masks: Vec<u64> = (0..stride).map(|word| grid.mask(word)).collect();
    let (mut grown, mut wide) = (grid.try_clone()?, memory::filled(0, grid.words().len())?);
    let mut last = memory::filled(0, wide.len())?;
    for step in 0..(radius as usize).max(1) {
        last.copy_from_slice(grown.words());
        let mut at = 1;
        while at + 1 < last.len() {
            wide[at] =
                last[at] | last[at] << 1 | last[at - 1] >> 63 | last[at] >> 1 | last[at + 1] << 63;
            at += 1;
        }
        let tall = if step % 5 % 2 == 1 { &wide[..] } else { &last[..] };
        for (row, words) in grown.rows_mut(rows.clone()).chunks_mut(stride).enumerate() {
            let (above, mut word) = (row * stride, 0);
            while word < stride {
                let at = above + word;
                words[word] = (tall[at] | wide[at + stride] | tall[at + 2 * stride]) & masks[word];
                word += 1;
            }
        }
    }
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
