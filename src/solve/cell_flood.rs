//! The shortest count of a small lattice, by flooding it from cell to cell in vector registers.
//!
//! The rows of cells are dealt out to vectors as in `flood`. A cell has two bits of its row's word,
//! its own and the one west of it, so the floods from the start and from the exit take one each.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::flood::deal;
use super::small::Doorway;
use crate::maze::BitGrid;
use crate::maze::bits::EVEN_BITS;

/// Steps between two looks at whether the floods have stopped.
const STEPS_BETWEEN_LOOKS: usize = 16;

/// In squares.
#[inline(always)]
pub(super) fn shortest<S: Simd>(simd: S, floor: &BitGrid, ends: &[Doorway; 2]) -> Option<u64> {
    let moves = match floor.height() / 2 {
        0..=8 => meet::<S, 2>(simd, floor, ends),
        9..=20 => meet::<S, 5>(simd, floor, ends),
        _ => meet::<S, 8>(simd, floor, ends),
    };
    Some(ends[0].depth + 2 * moves? + 1 + ends[1].depth)
}

/// The moves from a cell of one doorway to a cell of the other.
#[inline(always)]
fn meet<S: Simd, const N: usize>(simd: S, floor: &BitGrid, ends: &[Doorway; 2]) -> Option<u64> {
    let mut seeds = [0; 32];
    for (flood, doorway) in ends.iter().enumerate() {
        for cell in doorway.cells {
            seeds[cell.row / 2] |= 1 << (cell.col - flood);
        }
    }
    let mut rows = [0; 64];
    rows[..floor.height()].copy_from_slice(&floor.words()[1..=floor.height()]);
    let mut wet = deal::<S, N>(simd, |row| seeds[row]);
    // Both bits of each cell that is open to the north, and of each that is open to the west.
    let mut north = deal::<S, N>(simd, |row| rows[2 * row]);
    let mut west = deal::<S, N>(simd, |row| rows[2 * row + 1]);
    for v in 0..N {
        let cells = west[v] & !EVEN_BITS;
        (north[v], west[v]) = (cells & north[v], cells & west[v] << 1);
        (north[v], west[v]) = (north[v] | north[v] >> 1, west[v] | west[v] >> 1);
    }

    let (zero, mut moves) = (u64x4::splat(simd, 0), 0);
    if share_a_cell(&wet, &wet, zero) {
        return Some(moves);
    }
    loop {
        let mut before = wet;
        for _ in 0..STEPS_BETWEEN_LOOKS {
            before = wet;
            spread(&mut wet, &north, &west, zero);
            moves += 2;
            if share_a_cell(&wet, &wet, zero) {
                // The step of one flood alone may have been enough.
                return Some(moves - u64::from(share_a_cell(&wet, &before, zero)));
            }
        }
        let mut change = zero;
        for v in 0..N {
            change |= wet[v] ^ before[v];
        }
        if change.simd_eq(zero).all_true() {
            return None;
        }
    }
}

#[inline(always)]
fn spread<S: Simd, const N: usize>(
    wet: &mut [u64x4<S>; N],
    north: &[u64x4<S>; N],
    west: &[u64x4<S>; N],
    zero: u64x4<S>,
) {
    let mut above = zero.slide::<3>(wet[N - 1]);
    let from_below_last = (wet[0] & north[0]).slide::<1>(zero);
    for v in 0..N {
        let here = wet[v];
        let from_below = if v + 1 < N { wet[v + 1] & north[v + 1] } else { from_below_last };
        wet[v] |= above & north[v] | from_below | here << 2 & west[v] | (here & west[v]) >> 2;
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
