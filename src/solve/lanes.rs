//! The wall followers of many small mazes, eight at a time and without a branch.
//!
//! A step is two loads, and the second waits for the first, so one walker would leave the processor
//! idle. Each of eight lanes holds a map of one maze, with a byte a square, and one walker that is
//! packed into a word:
//!
//! ```text
//! walker   | hand: 1 | heading: 2 | 00000 | 8 unused | squares visited: 32 | place in the maps: 16 |
//! map      | 000 | double step: 1 | W S E N open |
//! ```
//!
//! The walker's top byte and the map's byte together select what to add to the walker. From a cell
//! of a lattice it takes a double step, to the next cell. At an exit it adds nothing, so the
//! walkers need checking only now and then.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::small::SmallMaze;
use super::walker::{Walker, choose};
use crate::maze::{Direction, Hand, Maze, Square};

const LANES: usize = 8;
const STEPS_BETWEEN_CHECKS: usize = 32;
/// The bytes in a row of a map.
const ROW: usize = 64;
/// The bytes from one map to the next. A power of two would put all maps in the same cache sets.
const MAP: usize = 69 * ROW;
const DOUBLE_STEP: u8 = 16;
/// A square with a double step always has a way open, so the flag alone is free to mean an exit.
const EXIT: u8 = DOUBLE_STEP;
/// A lane with no work holds this walker, which stands on an exit outside every map.
const IDLE: u64 = 0xFFFF;

/// All the lanes' maps. A 16-bit index cannot be out of range, so no step needs a bounds check.
type Maps = [u8; 1 << 16];

/// Keeps each row within one line of the cache.
#[repr(align(64))]
struct Aligned<T>(T);

static STEPS: [u64; 256] = {
    let mut steps = [0; 256];
    let mut index = 0;
    while index < 256 {
        let (hand, heading) = (Hand::BOTH[index >> 7], Direction::ALL[index >> 5 & 3]);
        let squares = if index as u8 & DOUBLE_STEP == 0 { 1 } else { 2 };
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
struct Job {
    maze: usize,
    hand: Hand,
    /// A walker that has visited more squares than this has repeated a move, and will never arrive.
    limit: u64,
}

/// The left and right counts in squares.
#[inline(always)]
pub(super) fn follow_all<S: Simd>(simd: S, mazes: &[SmallMaze<'_>]) -> Vec<[Option<u64>; 2]> {
    let mut counts = vec![[None; 2]; mazes.len()];
    if mazes.is_empty() {
        return counts;
    }
    let Aligned::<Maps>(maps) = &mut Aligned([0; _]);
    maps[place(IDLE)] = EXIT;
    let Aligned(open) = &mut Aligned([0; 66 * ROW]);
    let mut walkers = [IDLE; LANES];
    let mut walks: [Option<Job>; LANES] = [None; LANES];
    let mut waiting = 0..mazes.len();
    loop {
        for lane in 0..LANES {
            let arrived = maps[place(walkers[lane])] == EXIT;
            let squares = u64::from((walkers[lane] >> 16) as u32);
            let mut next = None;
            if let Some(walk) = walks[lane] {
                if !arrived && squares <= walk.limit {
                    continue;
                }
                counts[walk.maze][walk.hand as usize] = arrived.then_some(squares);
                next = (walk.hand == Hand::Left).then_some(Job { hand: Hand::Right, ..walk });
            }
            if next.is_none()
                && let Some(maze) = waiting.next()
            {
                write_map(simd, &mazes[maze], open, &mut maps[lane * MAP..]);
                let limit = 4 * mazes[maze].maze.layout().area() as u64 + 64;
                next = Some(Job { maze, hand: Hand::Left, limit });
            }
            walks[lane] = next;
            walkers[lane] = match next {
                Some(walk) => start_walker(mazes[walk.maze].maze, walk.hand, lane),
                None => IDLE,
            };
        }
        if walks.iter().all(Option::is_none) {
            return counts;
        }
        advance(maps, &mut walkers);
    }
}

/// Steps every walker many times. It is not inlined, so that each walker gets a register.
#[inline(never)]
fn advance(maps: &Maps, lanes: &mut [u64; LANES]) {
    let mut walkers = *lanes;
    for _ in 0..STEPS_BETWEEN_CHECKS {
        for walker in &mut walkers {
            let step = STEPS[usize::from(maps[place(*walker)]) | (*walker >> 56) as usize];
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
fn start_walker(maze: &Maze, hand: Hand, lane: usize) -> u64 {
    let (walker, squares) = Walker::at_wall(maze, hand);
    let place = (lane * MAP + offset(walker.square)) as u64;
    (hand as u64) << 63 | (walker.heading as u64) << 61 | squares << 16 | place
}

/// Writes the map of a maze. `open` is scratch space, with a byte for each bit of the floor.
#[inline(always)]
fn write_map<S: Simd>(simd: S, small: &SmallMaze<'_>, open: &mut [u8; 66 * ROW], map: &mut [u8]) {
    let floor = small.maze.floor();
    let (all, none) = (u8x64::splat(simd, 0xFF), u8x64::splat(simd, 0));
    for (&word, bytes) in floor.words().iter().zip(open.as_chunks_mut::<ROW>().0) {
        mask8x64::from_bitmask(simd, word).select(all, none).store_array(bytes);
    }
    let double_step = if small.end_cells.is_some() { DOUBLE_STEP } else { 0 };
    let on_cells = u8x64::from_fn(simd, |col| if col % 2 == 1 { double_step } else { 0 });
    for (row, bytes) in map.as_chunks_mut::<ROW>().0[..floor.height()].iter_mut().enumerate() {
        let around = &open[row * ROW..][..3 * ROW];
        let side = |at: usize, bit: u8| u8x64::from_slice(simd, &around[at..][..ROW]) & bit;
        let sides = side(0, 1) | side(ROW + 1, 2) | side(2 * ROW, 4) | side(ROW - 1, 8);
        (sides | if row % 2 == 1 { on_cells } else { none }).store_array(bytes);
    }
    // A double step from one of these cells could pass a door.
    for &cell in small.end_cells.iter().flatten().flat_map(|end| &end.cells) {
        map[offset(cell)] &= !DOUBLE_STEP;
    }
    for &exit in small.maze.exit_squares() {
        map[offset(exit)] = EXIT;
    }
}
