//! The wall followers of many small mazes, eight at a time and without a branch.
//!
//! A step is two loads, the second waiting on the first, so one walker leaves the processor idle.
//! Each lane holds a chart of one maze, a byte a square, and one walker packed in a word:
//!
//! ```text
//! walker   | squares visited: 32 | place in the charts: 16 | 8 unused | hand: 1 | heading: 2 | 00000 |
//! chart                                                               | 000 | exit: 1 | W S E N open |
//! ```
//!
//! The two low bytes together pick what to add to the walker. At an exit that is nothing, so
//! walkers need looking at only now and then.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::walker::{Walker, choose};
use crate::maze::{Direction, Hand, Maze, Square};

const LANES: usize = 8;
const STEPS_BETWEEN_LOOKS: usize = 32;
/// Bytes in a chart's row.
const ROW: usize = 64;
/// Bytes from one chart to the next: off a power of two, so that they spread over the cache.
const CHART: usize = 69 * ROW;
const EXIT: u8 = 16;
/// A walker on an exit outside every chart, for a lane with no work.
const PARKED: u64 = 0xFFFF << 16;

/// Indexed by 16 bits, so that no step needs a bounds check.
type Charts = [u8; 1 << 16];

static STEPS: [u64; 256] = {
    let mut steps = [0; 256];
    let mut index = 0;
    while index < 256 {
        let (hand, heading) = (Hand::BOTH[index >> 7], Direction::ALL[index >> 5 & 3]);
        if index as u8 & EXIT == 0 {
            let (turn, shift) = match choose(hand, heading, index & 15) {
                Some(way) => {
                    let (down, across) = way.offset();
                    (way as i64 - heading as i64, (down * ROW as isize + across) as i64)
                }
                None => (0, 0),
            };
            steps[index] = ((1 << 32) + (shift << 16) + (turn << 5)) as u64;
        }
        index += 1;
    }
    steps
};

/// The walk that a lane is on.
#[derive(Clone, Copy)]
struct Errand {
    maze: usize,
    hand: Hand,
    /// More squares than this, and the walker has repeated a move.
    limit: u64,
}

/// The left and right counts in squares, for mazes of one word a row and at most 64 rows.
#[inline(always)]
pub(super) fn follow_all<S: Simd>(simd: S, mazes: &[&Maze]) -> Vec<[Option<u64>; 2]> {
    let mut counts = vec![[None; 2]; mazes.len()];
    if mazes.is_empty() {
        return counts;
    }
    let mut charts: Charts = [0; _];
    charts[place(PARKED)] = EXIT;
    let mut open = [0; 66 * ROW];
    let mut walkers = [PARKED; LANES];
    let mut walks: [Option<Errand>; LANES] = [None; LANES];
    let mut waiting = 0..mazes.len();
    loop {
        for lane in 0..LANES {
            let (arrived, squares) =
                (charts[place(walkers[lane])] & EXIT != 0, walkers[lane] >> 32);
            let mut next = None;
            if let Some(walk) = walks[lane] {
                if !arrived && squares <= walk.limit {
                    continue;
                }
                counts[walk.maze][walk.hand as usize] = arrived.then_some(squares);
                next = (walk.hand == Hand::Left).then_some(Errand { hand: Hand::Right, ..walk });
            }
            if next.is_none()
                && let Some(maze) = waiting.next()
            {
                draw_chart(simd, mazes[maze], &mut open, &mut charts[lane * CHART..]);
                let limit = 4 * mazes[maze].layout().area() as u64 + 64;
                next = Some(Errand { maze, hand: Hand::Left, limit });
            }
            walks[lane] = next;
            walkers[lane] = next.map_or(PARKED, |walk| set_off(mazes[walk.maze], walk.hand, lane));
        }
        if walks.iter().all(Option::is_none) {
            return counts;
        }
        advance(&charts, &mut walkers);
    }
}

/// Kept apart so that the walkers get a register each.
#[inline(never)]
fn advance(charts: &Charts, lanes: &mut [u64; LANES]) {
    let mut walkers = *lanes;
    for _ in 0..STEPS_BETWEEN_LOOKS {
        for walker in &mut walkers {
            *walker =
                walker.wrapping_add(STEPS[usize::from(charts[place(*walker)] | *walker as u8)]);
        }
    }
    *lanes = walkers;
}

#[inline(always)]
fn place(walker: u64) -> usize {
    (walker as u32 >> 16) as usize
}

fn offset(square: Square) -> usize {
    square.row * ROW + square.col
}

#[inline(always)]
fn set_off(maze: &Maze, hand: Hand, lane: usize) -> u64 {
    let (walker, squares) = Walker::at_wall(maze, hand);
    let place = (lane * CHART + offset(walker.square)) as u64;
    squares << 32 | place << 16 | (hand as u64) << 7 | (walker.heading as u64) << 5
}

/// `open` is scratch space: it gets a byte for each bit of the floor and of its frame.
#[inline(always)]
fn draw_chart<S: Simd>(simd: S, maze: &Maze, open: &mut [u8; 66 * ROW], chart: &mut [u8]) {
    let floor = maze.floor();
    let (all, none) = (u8x32::splat(simd, 0xFF), u8x32::splat(simd, 0));
    for (&word, bytes) in floor.words().iter().zip(open.as_chunks_mut::<ROW>().0) {
        let (low, high) = bytes.split_at_mut(32);
        fearless_simd::mask8x32::from_bitmask(simd, word).select(all, none).store_slice(low);
        fearless_simd::mask8x32::from_bitmask(simd, word >> 32).select(all, none).store_slice(high);
    }
    let length = floor.height() * ROW;
    let neighbours = |from: usize| open[from..][..length].as_chunks::<32>().0.iter();
    let around =
        neighbours(0).zip(neighbours(ROW + 1)).zip(neighbours(2 * ROW)).zip(neighbours(ROW - 1));
    for (bytes, (((north, east), south), west)) in
        chart.as_chunks_mut::<32>().0.iter_mut().zip(around)
    {
        let side = |open, bit: u8| u8x32::load_array_ref(simd, open) & bit;
        (side(north, 1) | side(east, 2) | side(south, 4) | side(west, 8)).store_array(bytes);
    }
    for &exit in maze.exit_squares() {
        chart[offset(exit)] = EXIT;
    }
}
