//! The shortest count of a small maze, by flooding all its rows at once in vector registers.
//!
//! Colour the squares like a chessboard: each step takes a flood to the other colour. So a flood
//! from the start and one from the exit can share one grid of bits, each on its own colour, and
//! they have met when a step lands on a square that was set before it.
//!
//! Vector `v` of `N` holds the rows `v`, `v + N`, `v + 2N` and `v + 3N`. The rows above and below
//! it are then simply the vectors `v - 1` and `v + 1`, and only the two at the ends shift lanes.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use crate::maze::{Direction, Maze};

/// The shortest count in squares. The maze must be small and have one exit.
#[inline(always)]
pub(super) fn shortest<S: Simd>(simd: S, maze: &Maze) -> Option<u64> {
    match maze.floor().height() {
        0..=12 => meet::<S, 3>(simd, maze),
        13..=24 => meet::<S, 6>(simd, maze),
        25..=40 => meet::<S, 10>(simd, maze),
        _ => meet::<S, 16>(simd, maze),
    }
}

#[inline(always)]
fn meet<S: Simd, const N: usize>(simd: S, maze: &Maze) -> Option<u64> {
    let (start, exit, grid) = (maze.start_square(), maze.exit_squares()[0], maze.floor());
    if start == exit {
        return Some(1);
    }
    let mut seeds = [0; 64];
    seeds[start.row] = 1 << start.col;
    let mut squares = 2;
    if start.distance(exit) % 2 == 1 {
        seeds[exit.row] |= 1 << exit.col;
    } else {
        // The ends share a colour, so the exit's flood starts one step ahead.
        squares += 1;
        for next in Direction::ALL.map(|way| exit.step(way)) {
            if grid.get(next) {
                seeds[next.row] |= 1 << next.col;
            }
        }
    }
    let mut rows = [0; 64];
    rows[..grid.height()].copy_from_slice(&grid.words()[1..=grid.height()]);
    let floor = interleave_rows::<S, N>(simd, |row| rows[row]);
    let mut filled = interleave_rows::<S, N>(simd, |row| seeds[row]);

    let zero = u64x4::splat(simd, 0);
    let nearest = start.distance(exit) as u64 + 1;
    loop {
        // A square that is set is set again two steps later. So if an even number of steps changes
        // nothing, the floods have stopped.
        let before = filled;
        for _ in 0..32 {
            // The floods cannot meet sooner than in an empty room, so skip the test until then.
            if squares < nearest {
                spread(&mut filled, &floor, zero);
            } else if !spread(&mut filled, &floor, zero).simd_eq(zero).all_true() {
                return Some(squares);
            }
            squares += 2;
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

/// Takes one step, and returns a vector that is not zero if the floods have met.
#[inline(always)]
fn spread<S: Simd, const N: usize>(
    filled: &mut [u64x4<S>; N],
    floor: &[u64x4<S>; N],
    zero: u64x4<S>,
) -> u64x4<S> {
    let (mut above, below_last, mut met) =
        (zero.slide::<3>(filled[N - 1]), filled[0].slide::<1>(zero), zero);
    for v in 0..N {
        let (here, below) = (filled[v], if v + 1 < N { filled[v + 1] } else { below_last });
        filled[v] = ((here + here) | (here >> 1) | above | below) & floor[v];

        met |= filled[v] & here;
        above = here;
    }
    met
}

/// Loads the first `4 * N` rows into `N` vectors, in the order that the module describes.
#[inline(always)]
pub(super) fn interleave_rows<S: Simd, const N: usize>(
    simd: S,
    row: impl Fn(usize) -> u64,
) -> [u64x4<S>; N] {
    let mut vectors = [u64x4::splat(simd, 0); N];
    for (v, vector) in vectors.iter_mut().enumerate() {
        *vector = [row(v), row(v + N), row(v + 2 * N), row(v + 3 * N)].simd_into(simd);
    }
    vectors
}
