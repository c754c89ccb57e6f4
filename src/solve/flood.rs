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

/// In squares, for a maze of one word a row, at most 64 rows and one exit.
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
    let floor = deal::<S, N>(simd, |row| rows[row]);
    let mut wet = deal::<S, N>(simd, |row| seeds[row]);

    let zero = u64x4::splat(simd, 0);
    let nearest = start.distance(exit) as u64 + 1;
    loop {
        // Two steps never lose a square, so a flood that is the same after many has stopped.
        let before = wet;
        for _ in 0..32 {
            // The floods cannot meet before they could in an empty room.
            if squares < nearest {
                spread(&mut wet, &floor, zero);
            } else if !spread(&mut wet, &floor, zero).simd_eq(zero).all_true() {
                return Some(squares);
            }
            squares += 2;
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

/// Takes one step, and returns a vector that is not zero if the floods have met.
#[inline(always)]
fn spread<S: Simd, const N: usize>(
    wet: &mut [u64x4<S>; N],
    floor: &[u64x4<S>; N],
    zero: u64x4<S>,
) -> u64x4<S> {
    let (mut above, below_last, mut met) =
        (zero.slide::<3>(wet[N - 1]), wet[0].slide::<1>(zero), zero);
    for v in 0..N {
        let (here, below) = (wet[v], if v + 1 < N { wet[v + 1] } else { below_last });
        wet[v] = ((here + here) | (here >> 1) | above | below) & floor[v];

        met |= wet[v] & here;
        above = here;
    }
    met
}

/// The first `4 * N` rows as `N` vectors.
#[inline(always)]
pub(super) fn deal<S: Simd, const N: usize>(simd: S, row: impl Fn(usize) -> u64) -> [u64x4<S>; N] {
    let mut vectors = [u64x4::splat(simd, 0); N];
    for (v, vector) in vectors.iter_mut().enumerate() {
        *vector = [row(v), row(v + N), row(v + 2 * N), row(v + 3 * N)].simd_into(simd);
    }
    vectors
}
