//! A wall follower that gives every square. It looks each move up, where `walker` works it out.

use super::ahead::{packed, unpacked};
use super::walker::{CHOICES, Walker};
use crate::maze::bits::around;
use crate::maze::{Direction, Hand, Maze};

/// What a move north, east, south and west adds to a [packed] square.
const STEPS: [i32; 4] = [-(1 << 16), 1, 1 << 16, -1];

#[derive(Clone, Debug)]
pub(super) struct Follower {
    walker: Walker,
    /// For each heading and set of open squares, the change in bit index.
    shifts: [i32; 64],
}

impl Follower {
    pub fn new(maze: &Maze, hand: Hand) -> Self {
        let row = 64 * maze.floor().stride() as i32;
        let shift = |way: Direction| [-row, 1, row, -1][way as usize];
        let shifts = CHOICES[hand as usize].map(|way| way.map_or(0, shift));
        Self { walker: Walker::new(maze, hand), shifts }
    }

    /// Writes the next squares, and returns how many. The plain walker takes the first step, and
    /// the others are those from squares where the walk cannot end.
    pub fn find<const N: usize>(&mut self, maze: &Maze, squares: &mut [u32; N]) -> usize {
        let (floor, walker) = (maze.floor(), &mut self.walker);
        let Some(square) = walker.step(maze) else { return 0 };
        let (mut here, mut count) = (packed(square), 1);
        squares[0] = here;
        let Some(first) = walker.first_index() else { return 1 };
        let (words, stride, exits) = (floor.words(), floor.stride(), maze.exit_squares());
        let exits = floor.index(exits[0])..floor.index(exits[exits.len() - 1]) + 1;
        let goes_on =
            |index: usize| index != first && index.wrapping_sub(exits.start) >= exits.len();
        let (mut index, mut way, choices) =
            (floor.index(square), walker.heading, &CHOICES[walker.hand as usize]);
        while count + 1 < N && goes_on(index) {
            let choice = (way as usize * 16 + around(words, stride, index)) % 64;
            way = choices[choice].unwrap_or(way);
            let mut step = |index: usize, here: u32| {
                squares[count] = here.wrapping_add_signed(STEPS[way as usize]);
                count += 1;
                (index.wrapping_add_signed(self.shifts[choice] as isize), squares[count - 1])
            };
            (index, here) = step(index, here);
            // In most mazes every second square is a plain passage. A branch for that is well
            // predicted, and lets the processor start on the next square before it has seen this one.
            let is_odd = (here >> 16 ^ here) % 2 == 1;
            let passage = 0b0101 << (way as usize % 2);
            if is_odd && goes_on(index) && around(words, stride, index) == passage {
                (index, here) = step(index, here);
            }
        }
        (walker.square, walker.heading) = (unpacked(here), way);
        count
    }
}
