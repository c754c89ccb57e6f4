//! The wall followers of many small mazes, eight at a time and without a branch.
//!
//! A step is two loads, the second waiting on the first, so one walker leaves the processor idle.
//! Each lane holds a chart of one maze, a byte a square, and one walker packed in a word:
//!
//! ```text
//! walker   | hand: 1 | heading: 2 | 00000 | 8 unused | squares visited: 32 | place in the charts: 16 |
//! chart    | 000 | leap: 1 | W S E N open |
//! ```
//!
//! The walker's top byte and the chart's together pick what to add to the walker. From a cell of a
//! lattice it *leaps* two squares, to the next cell. At an exit it adds nothing, so walkers need
//! looking at only now and then.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::small::Small;
use super::walker::{Walker, choose};
use crate::maze::{Direction, Hand, Maze, Square};

const LANES: usize = 8;
const STEPS_BETWEEN_LOOKS: usize = 32;
/// Bytes in a chart's row.
const ROW: usize = 64;
/// Bytes from one chart to the next: off a power of two, so that they spread over the cache.
const CHART: usize = 69 * ROW;
const LEAP: u8 = 16;
/// No square that a walker can be on is a leap with no way open, so that is free to mean an exit.
const EXIT: u8 = LEAP;
/// A walker on an exit outside every chart, for a lane with no work.
const PARKED: u64 = 0xFFFF;

/// Indexed by 16 bits, so that no step needs a bounds check.
type Charts = [u8; 1 << 16];

/// Keeps each row within one line of the cache.
#[repr(align(64))]
struct Aligned<T>(T);

static STEPS: [u64; 256] = {
    let mut steps = [0; 256];
    let mut index = 0;
    while index < 256 {
        let (hand, heading) = (Hand::BOTH[index >> 7], Direction::ALL[index >> 5 & 3]);
        let squares = if index as u8 & LEAP == 0 { 1 } else { 2 };
        if index as u8 % 32 != EXIT {
            let (turn, shift) = match choose(hand, heading, index & 15) {
                Some(way) => {
                    let (down, across) = way.offset();
                    (way as i64 - heading as i64, (down * ROW as isize + across) as i64)
                }
                None => (0, 0),
            };
            steps[index] = (turn << 61).wrapping_add(squares * ((1 << 16) + shift)) as u64;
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

/// The left and right counts in squares.
#[inline(always)]
pub(super) fn follow_all<S: Simd>(simd: S, mazes: &[Small<'_>]) -> Vec<[Option<u64>; 2]> {
    let mut counts = vec![[None; 2]; mazes.len()];
    if mazes.is_empty() {
        return counts;
    }
    let Aligned::<Charts>(charts) = &mut Aligned([0; _]);
    charts[place(PARKED)] = EXIT;
    let Aligned(open) = &mut Aligned([0; 66 * ROW]);
    let mut walkers = [PARKED; LANES];
    let mut walks: [Option<Errand>; LANES] = [None; LANES];
    let mut waiting = 0..mazes.len();
    loop {
        for lane in 0..LANES {
            let arrived = charts[place(walkers[lane])] == EXIT;
            let squares = u64::from((walkers[lane] >> 16) as u32);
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
                draw_chart(simd, &mazes[maze], open, &mut charts[lane * CHART..]);
                let limit = 4 * mazes[maze].maze.layout().area() as u64 + 64;
                next = Some(Errand { maze, hand: Hand::Left, limit });
            }
            walks[lane] = next;
            walkers[lane] = match next {
                Some(walk) => set_off(mazes[walk.maze].maze, walk.hand, lane),
                None => PARKED,
            };
        }
        if walks.iter().all(Option::is_none) {
            return counts;
        }
        advance(charts, &mut walkers);
    }
}

/// Kept apart so that the walkers get a register each.
#[inline(never)]
fn advance(charts: &Charts, lanes: &mut [u64; LANES]) {
    let mut walkers = *lanes;
    for _ in 0..STEPS_BETWEEN_LOOKS {
        for walker in &mut walkers {
            let step = STEPS[usize::from(charts[place(*walker)]) | (*walker >> 56) as usize];
            *walker = walker.wrapping_add(step);
        }
    }
    *lanes = walkers;
}

#[inline(always)]
fn place(walker: u64) -> usize {
    usize::from(walker as u16)
}

fn offset(square: Square) -> usize {
    square.row * ROW + square.col
}

#[inline(always)]
fn set_off(maze: &Maze, hand: Hand, lane: usize) -> u64 {
    let (walker, squares) = Walker::at_wall(maze, hand);
    let place = (lane * CHART + offset(walker.square)) as u64;
    (hand as u64) << 63 | (walker.heading as u64) << 61 | squares << 16 | place
}

/// `open` is scratch space: it gets a byte for each bit of the floor and of its frame.
#[inline(always)]
fn draw_chart<S: Simd>(simd: S, small: &Small<'_>, open: &mut [u8; 66 * ROW], chart: &mut [u8]) {
    let floor = small.maze.floor();
    let (all, none) = (u8x32::splat(simd, 0xFF), u8x32::splat(simd, 0));
    for (&word, bytes) in floor.words().iter().zip(open.as_chunks_mut::<ROW>().0) {
        let (low, high) = bytes.split_at_mut(32);
        fearless_simd::mask8x32::from_bitmask(simd, word).select(all, none).store_slice(low);
        fearless_simd::mask8x32::from_bitmask(simd, word >> 32).select(all, none).store_slice(high);
    }
    let leap = if small.doorways.is_some() { LEAP } else { 0 };
    let on_cells = u8x32::from_fn(simd, |col| if col % 2 == 1 { leap } else { 0 });
    for (row, bytes) in chart.as_chunks_mut::<ROW>().0[..floor.height()].iter_mut().enumerate() {
        let around = &open[row * ROW..][..3 * ROW];
        let leaps = if row % 2 == 1 { on_cells } else { none };
        for (half, bytes) in bytes.as_chunks_mut::<32>().0.iter_mut().enumerate() {
            let side =
                |at: usize, bit: u8| u8x32::from_slice(simd, &around[at + 32 * half..][..32]) & bit;
            let sides = side(0, 1) | side(ROW + 1, 2) | side(2 * ROW, 4) | side(ROW - 1, 8);
            (sides | leaps).store_array(bytes);
        }
    }
    // A leap from these could pass a door.
    for &cell in small.doorways.iter().flatten().flat_map(|doorway| &doorway.cells) {
        chart[offset(cell)] &= !LEAP;
    }
    for &exit in small.maze.exit_squares() {
        chart[offset(exit)] = EXIT;
    }
}
