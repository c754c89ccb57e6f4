//! Jump point search: the fast path for eight moves on floor that costs the same everywhere.
//!
//! In the open, some shortest route always takes its diagonals first. So a route need only change
//! its mind at a *corner*, which is a square where a wall beside it has just ended:
//!
//! ```text
//! # # . .      Going east, C is a corner. Only there may the route turn north or north-east.
//! → → C .
//! ```
//!
//! The search is A* over corners. From each it goes down the diagonals, and looks along the row and
//! the column of every square on them for the next corner or wall. Those are bits, so it looks at
//! 64 squares a step.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::moves::STEPS;
use crate::maze::{BitGrid, Position, Square};
use crate::message::{Error, Result};
use crate::system::memory;

/// Lengths are whole numbers, so that routes of one length tie exactly.
const STRAIGHT: u64 = 1 << 31;
const DIAGONAL: u64 = (std::f64::consts::SQRT_2 * STRAIGHT as f64) as u64;

/// A corner's mark is the number of the search that reached it, and then the way that it came.
const ONE_SEARCH: u32 = 8;

/// The rows of the floor, or its columns.
#[derive(Debug)]
struct Lines {
    floor: BitGrid,
    /// The walls and the corners, for going backward along a line and for going forward.
    stops: [Vec<u64>; 2],
}

/// For the word at `at`, the bits of the squares that come before and after its own.
fn shifted(words: &[u64], at: usize) -> [u64; 2] {
    let word = |at: usize| words.get(at).copied().unwrap_or(0);
    [word(at) << 1 | word(at.wrapping_sub(1)) >> 63, word(at) >> 1 | word(at + 1) << 63]
}

impl Lines {
    fn new(floor: BitGrid) -> Result<Self> {
        let (words, stride) = (floor.words(), floor.stride());
        let stops_from = |side: usize| {
            let opens =
                |at: usize| words.get(at).map_or(0, |word| word & !shifted(words, at)[side]);
            let stops =
                |at: usize| !words[at] | opens(at.wrapping_sub(stride)) | opens(at + stride);
            memory::collect((0..words.len()).map(stops))
        };
        Ok(Self { stops: [stops_from(1)?, stops_from(0)?], floor })
    }

    /// The steps from `from` to the next stop along its line, and whether that is a corner.
    #[inline(always)]
    fn look(&self, from: Square, is_forward: bool) -> (usize, bool) {
        let (stops, index) = (&self.stops[usize::from(is_forward)], self.floor.index(from));
        let stop = if is_forward {
            let (mut at, mut bits) = (index / 64, stops[index / 64] & !1 << (index % 64));
            while bits == 0 {
                at += 1;
                bits = stops[at];
            }
            64 * at + bits.trailing_zeros() as usize
        } else {
            let (mut at, mut bits) = (index / 64, stops[index / 64] & !(!0 << (index % 64)));
            while bits == 0 {
                at -= 1;
                bits = stops[at];
            }
            64 * at + bits.ilog2() as usize
        };
        (stop.abs_diff(index), self.floor.words()[stop / 64] >> (stop % 64) & 1 == 1)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Corner {
    length: u64,
    parent: u32,
    mark: u32,
}

#[derive(Debug)]
pub(super) struct Jumps {
    rows: Lines,
    columns: Lines,
    /// For each word of the rows, its corners and how many come before them.
    ranks: Vec<(u64, usize)>,
    corners: Vec<Corner>,
    search: u32,
    /// Each entry is a route's least possible length, the part of that which is still to go, and its
    /// last corner.
    queue: BinaryHeap<Reverse<u128>>,
    exit: Square,
    /// The length of the shortest route so far, and its last corner.
    best: (u64, u32),
}

fn packed(square: Square) -> u32 {
    (square.row << 16 | square.col) as u32
}

fn unpacked(square: u32) -> Square {
    Square::new(square as usize >> 16, square as usize & 0xFFFF)
}

#[inline(always)]
fn stepped(from: Square, way: usize, steps: usize) -> Square {
    let [down, across] = STEPS[way % 8].map(|step| step * steps as isize);
    Square::new(from.row.wrapping_add_signed(down), from.col.wrapping_add_signed(across))
}

/// The length between two squares where there are no walls.
fn open_length(from: Square, to: Square) -> u64 {
    let (rows, cols) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
    rows.min(cols) as u64 * DIAGONAL + rows.abs_diff(cols) as u64 * STRAIGHT
}

impl Jumps {
    pub fn new(floor: &BitGrid) -> Result<Self> {
        let (words, stride, mut count) = (floor.words(), floor.stride(), 0);
        let ranks = memory::collect((0..words.len()).map(|at| {
            let beside = |line: usize| {
                let ([before, after], [west, east]) = (shifted(words, line), shifted(words, at));
                words.get(line).map_or(0, |word| word & (west & !before | east & !after))
            };
            let above = if at < stride { 0 } else { beside(at - stride) };
            let corners = words[at] & (above | beside(at + stride));
            count += corners.count_ones() as usize;
            (corners, count - corners.count_ones() as usize)
        }))?;
        Ok(Self {
            rows: Lines::new(floor.try_clone()?)?,
            columns: Lines::new(floor.transposed()?)?,
            ranks,
            corners: memory::filled(Corner::default(), count)?,
            search: 0,
            queue: BinaryHeap::new(),
            exit: Square::new(0, 0),
            best: (0, 0),
        })
    }

    #[inline(always)]
    fn corner(&mut self, square: Square) -> &mut Corner {
        let index = self.rows.floor.index(square);
        let (corners, before) = self.ranks[index / 64];
        &mut self.corners[before + (corners & !(!0 << (index % 64))).count_ones() as usize]
    }

    /// The positions of a shortest route, which are none if there is none, and how many corners
    /// were expanded.
    pub fn route(&mut self, start: Square, exit: Square) -> Result<(Vec<Position>, u64)> {
        if self.search > u32::MAX - ONE_SEARCH {
            self.corners.fill(Corner::default());
            self.search = 0;
        }
        self.search += ONE_SEARCH;
        self.queue.clear();
        (self.exit, self.best) = (exit, (if start == exit { 0 } else { u64::MAX }, packed(start)));
        for way in (0..8).step_by(2) {
            self.go_straight(start, way, 0, packed(start))?;
            self.go_diagonally(start, way + 1, 0)?;
        }
        let mut expanded = 1;
        while let Some(Reverse(entry)) = self.queue.pop()
            && let estimate = (entry >> 64) as u64
            && estimate < self.best.0
        {
            let here = unpacked(entry as u32);
            let Corner { length, mark, .. } = *self.corner(here);
            // A shorter way to this corner may have been found since.
            if length + open_length(here, exit) == estimate {
                self.expand(here, (mark % ONE_SEARCH) as usize, length)?;
                expanded += 1;
            }
        }
        Ok((if self.best.0 == u64::MAX { Vec::new() } else { self.positions(start)? }, expanded))
    }

    /// Goes on from a corner that was reached by `way`, and round each wall that has just ended.
    fn expand(&mut self, here: Square, way: usize, length: u64) -> Result<()> {
        self.go_straight(here, way, length, packed(here))?;
        for (side, diagonal, behind) in [(2, 1, 3), (6, 7, 5)] {
            let is_floor = |turn: usize| self.rows.floor.get(stepped(here, way + turn, 1));
            if is_floor(side) && !is_floor(behind) {
                self.go_straight(here, (way + side) % 8, length, packed(here))?;
                self.go_diagonally(here, (way + diagonal) % 8, length)?;
            }
        }
        Ok(())
    }

    fn go_diagonally(&mut self, mut here: Square, way: usize, mut length: u64) -> Result<()> {
        let (parent, [down, across]) = (packed(here), STEPS[way]);
        let (upright, level) = (if down > 0 { 4 } else { 0 }, if across > 0 { 2 } else { 6 });
        let is_floor = |jumps: &Self, from, way| jumps.rows.floor.get(stepped(from, way, 1));
        let mut has_room = is_floor(self, here, upright) && is_floor(self, here, level);
        while has_room && is_floor(self, here, way) {
            (here, length) = (stepped(here, way, 1), length + DIAGONAL);
            if here == self.exit {
                self.best = self.best.min((length, parent));
                break;
            }
            has_room = self.go_straight(here, upright, length, parent)?
                & self.go_straight(here, level, length, parent)?;
        }
        Ok(())
    }

    /// Queues the next corner along `way`, and notes the exit if it comes first. Returns whether the
    /// first square that way is floor.
    #[inline(always)]
    fn go_straight(&mut self, from: Square, way: usize, length: u64, parent: u32) -> Result<bool> {
        let turned = |square: Square| Square::new(square.col, square.row);
        let (lines, here, exit) = match way % 4 {
            0 => (&self.columns, turned(from), turned(self.exit)),
            _ => (&self.rows, from, self.exit),
        };
        let is_forward = way == 2 || way == 4;
        let (steps, is_corner) = lines.look(here, is_forward);
        let to_exit = exit.col.abs_diff(here.col);
        if exit.row == here.row && (exit.col > here.col) == is_forward && to_exit <= steps {
            self.best = self.best.min((length + to_exit as u64 * STRAIGHT, parent));
        } else if is_corner {
            self.reach(stepped(from, way, steps), way, length + steps as u64 * STRAIGHT, parent)?;
        }
        Ok(is_corner || steps > 1)
    }

    #[inline(always)]
    fn reach(&mut self, square: Square, way: usize, length: u64, parent: u32) -> Result<()> {
        let search = self.search;
        let corner = self.corner(square);
        if corner.mark < search || length < corner.length {
            *corner = Corner { length, parent, mark: search + way as u32 };
            let rest = open_length(square, self.exit);
            let entry = u128::from(length + rest) << 64 | u128::from(rest / STRAIGHT) << 32;
            self.queue.try_reserve(1).map_err(|_| Error::out_of_memory())?;
            self.queue.push(Reverse(entry | u128::from(packed(square))));
        }
        Ok(())
    }

    /// Goes back from the exit. Each corner was reached by diagonals and then a straight line.
    fn positions(&mut self, start: Square) -> Result<Vec<Position>> {
        let mut positions = memory::room_for((self.best.0 / STRAIGHT) as usize + 1)?;
        let (mut here, mut parent) = (self.exit, unpacked(self.best.1));
        while here != start {
            if here == parent {
                parent = unpacked(self.corner(here).parent);
            }
            positions.push(Position::new(here.row, here.col));
            let (rows, cols) = (here.row.abs_diff(parent.row), here.col.abs_diff(parent.col));
            let toward = |from: usize, to: usize, moves: bool| {
                from.wrapping_add_signed(isize::from(moves) * to.cmp(&from) as isize)
            };
            here = Square::new(
                toward(here.row, parent.row, rows >= cols),
                toward(here.col, parent.col, cols >= rows),
            );
        }
        positions.push(Position::new(start.row, start.col));
        positions.reverse();
        Ok(positions)
    }
}
