//! The shortest count of a small lattice, by flooding it from cell to cell in vector registers.
//!
//! The rows of cells are interleaved among the vectors as in `flood`. A cell has two bits of its
//! row's word, its own and the one west of it. The flood from the start uses one, and the flood
//! from the exit uses the other.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::flood::interleave_rows;
use super::small::EndCells;
use crate::maze::BitGrid;
use crate::maze::bits::EVEN_BITS;

/// The floods take this many steps between two checks of whether they have stopped.
const STEPS_BETWEEN_CHECKS: usize = 16;

/// The shortest count in squares.
#[inline(always)]
pub(super) fn shortest<S: Simd>(simd: S, floor: &BitGrid, ends: &[EndCells; 2]) -> Option<u64> {
    let moves = match floor.height() / 2 {
        0..=8 => meet::<S, 2>(simd, floor, ends),
        9..=20 => meet::<S, 5>(simd, floor, ends),
        _ => meet::<S, 8>(simd, floor, ends),
    };
    Some(ends[0].depth + 2 * moves? + 1 + ends[1].depth)
}

/// The fewest moves from a cell of one end to a cell of the other.
#[inline(always)]
fn meet<S: Simd, const N: usize>(simd: S, floor: &BitGrid, ends: &[EndCells; 2]) -> Option<u64> {
    let mut seeds = [0; 32];
    for (flood, end) in ends.iter().enumerate() {
        for cell in end.cells {
            seeds[cell.row / 2] |= 1 << (cell.col - flood);
        }
    }
    let mut rows = [0; 64];
    rows[..floor.height()].copy_from_slice(&floor.words()[1..=floor.height()]);
    let mut filled = interleave_rows::<S, N>(simd, |row| seeds[row]);
    // These have both bits of each cell that is open to the north, and to the west.
    let mut north = interleave_rows::<S, N>(simd, |row| rows[2 * row]);
    let mut west = interleave_rows::<S, N>(simd, |row| rows[2 * row + 1]);
    for v in 0..N {
        let cells = west[v] & !EVEN_BITS;
        (north[v], west[v]) = (cells & north[v], cells & west[v] << 1);
        (north[v], west[v]) = (north[v] | north[v] >> 1, west[v] | west[v] >> 1);
    }

    let (zero, mut moves) = (u64x4::splat(simd, 0), 0);
    if share_a_cell(&filled, &filled, zero) {
        return Some(moves);
    }
    loop {
        let mut before = filled;
        for _ in 0..STEPS_BETWEEN_CHECKS {
            before = filled;
            spread(&mut filled, &north, &west, zero);
            moves += 2;
            if share_a_cell(&filled, &filled, zero) {
                // Both floods stepped, but the step of one alone may have been enough to meet.
                return Some(moves - u64::from(share_a_cell(&filled, &before, zero)));
            }
        }
        let mut change = zero;
        for v in 0..N {
            change |= filled[v] ^ before[v];
        }
        if change.simd_eq(zero).all_true() {
            return None;
        }
    }
}

#[inline(always)]
fn spread<S: Simd, const N: usize>(
    filled: &mut [u64x4<S>; N],
    north: &[u64x4<S>; N],
    west: &[u64x4<S>; N],
    zero: u64x4<S>,
) {
    let mut above = zero.slide::<3>(filled[N - 1]);
    let from_below_last = (filled[0] & north[0]).slide::<1>(zero);
    for v in 0..N {
        let here = filled[v];
        let from_below = if v + 1 < N { filled[v + 1] & north[v + 1] } else { from_below_last };
        filled[v] |= above & north[v] | from_below | here << 2 & west[v] | (here & west[v]) >> 2;
        above = here;
    }
}

/// Whether the start's flood in `first` has a cell of the exit's flood in `second`.
#[inline(always)]
fn share_a_cell<S: Simd, const N: usize>(
    first: &[u64x4<S>; N],
    second: &[u64x4<S>; N],
    zero: u64x4<S>,
) -> bool {
    let mut shared = zero;
    for v in 0..N {
        shared |= first[v] >> 1 & second[v];
    }
    !(shared & EVEN_BITS).simd_eq(zero).all_true()
}
