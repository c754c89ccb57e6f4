//! A wall follower of a maze of any size, straight from its bits.
//!
//! A stride looks up the heading and the four neighbours in a table, so it has no branch to
//! mispredict, and on a [`Lattice`] it covers two squares. Two runners stride in turn, and each runs
//! while the other waits on its loads. Wherever a walk could end, a *stop* hands the runner back to
//! the plain [`Walker`].

use std::mem::take;

use super::lattice::Lattice;
use super::walker::{Walker, choose};
use crate::maze::bits::around;
use crate::maze::{Direction, Hand, Maze, Square};

/// The most strides between two looks at the room that a tally has.
pub(super) const BURST: u64 = 4096;

/// A square's bit index, and the heading times 16.
type State = (usize, usize);

/// What a runner notes as it goes.
pub(super) trait Tally: Default {
    /// Comes before at most so many moves.
    fn make_room(&mut self, _moves: usize) {}

    /// A move to a cell or within a porch. Ways are 0 for north, then clockwise.
    fn note(&mut self, _way: u8) {}

    /// A step onto the square with this bit index.
    fn tread(&mut self, _index: usize) {}
}

impl Tally for () {}

/// The stops, by their bit index modulo a power of two. A false stop only costs a plain step.
pub(super) struct Stops([bool; 1 << 13]);

impl Stops {
    /// The runners have the same floor and the same lattice, and have not yet moved.
    pub fn of<T>(runners: &[&Runner<'_, T>]) -> Self {
        let mut stops = [false; _];
        for Runner { maze, lattice, walker, .. } in runners {
            let porches = lattice.iter().flat_map(|it| it.start.cells.iter().chain(&it.exit.cells));
            for &square in maze.exit_squares().iter().chain(porches).chain([&walker.square]) {
                stops[maze.floor().index(square) % stops.len()] = true;
            }
        }
        Self(stops)
    }

    #[inline(always)]
    fn has(&self, (index, _): State) -> bool {
        self.0[index % self.0.len()]
    }
}

pub(super) struct Runner<'a, T> {
    maze: &'a Maze,
    lattice: Option<&'a Lattice>,
    pub walker: Walker,
    /// The squares that it has visited.
    pub squares: u64,
    pub tally: T,
    /// Squares in a stride.
    reach: u64,
    /// For each heading and set of neighbours, the change in bit index and the next heading.
    strides: [(i32, u8); 64],
}

impl<'a, T: Tally> Runner<'a, T> {
    pub fn new(maze: &'a Maze, hand: Hand, lattice: Option<&'a Lattice>) -> Self {
        let reach = if lattice.is_some() { 2 } else { 1 };
        let (floor, (walker, squares)) = (maze.floor(), Walker::at_wall(maze, hand));
        let strides = std::array::from_fn(|index| {
            choose(hand, Direction::ALL[index / 16], index % 16).map_or((0, 0), |way| {
                let (down, across) = way.offset();
                let shift = down * 64 * floor.stride() as isize + across;
                (reach as i32 * shift as i32, way as u8 * 16)
            })
        });
        Self { maze, tally: T::default(), lattice, walker, squares, reach, strides }
    }

    /// Steps plainly to where striding can go on. False if the walk has ended.
    pub fn pass_stop(&mut self) -> bool {
        while let Some(square) = self.walker.step(self.maze) {
            self.squares += 1;
            self.tally.tread(self.maze.floor().index(square));
            if square.is_cell() || self.lattice.is_some_and(|it| it.is_porch(square)) {
                self.tally.make_room(1);
                self.tally.note(self.walker.heading as u8);
            }
            if self.reach == 1 || square.is_cell() {
                self.tally.make_room(BURST as usize);
                return true;
            }
        }
        false
    }

    /// Strides to a stop, or for a [`BURST`].
    #[inline(always)]
    pub fn run(&mut self, stops: &Stops) {
        let (words, row_words) = (self.maze.floor().words(), self.maze.floor().stride());
        // Taken out of its runner, a tally can stay in registers.
        let (mut state, mut tally, mut strides) = (self.state(), take(&mut self.tally), 0);
        while !stops.has(state) && strides < BURST {
            state = self.stride(&mut tally, words, row_words, state);
            strides += 1;
        }
        self.strode(strides, state, tally);
    }

    /// Strides in step with `other` until one is at a stop, or `most` times, or for a [`BURST`].
    #[inline(always)]
    pub fn run_beside(&mut self, other: &mut Self, stops: &Stops, most: u64) {
        let (words, row_words) = (self.maze.floor().words(), self.maze.floor().stride());
        let (mut ours, mut our_tally) = (self.state(), take(&mut self.tally));
        let (mut theirs, mut their_tally) = (other.state(), take(&mut other.tally));
        let (most, mut strides) = (most.min(BURST), 0);
        while !(stops.has(ours) | stops.has(theirs)) && strides < most {
            ours = self.stride(&mut our_tally, words, row_words, ours);
            theirs = other.stride(&mut their_tally, words, row_words, theirs);
            strides += 1;
        }
        self.strode(strides, ours, our_tally);
        other.strode(strides, theirs, their_tally);
    }

    fn state(&self) -> State {
        (self.maze.floor().index(self.walker.square), self.walker.heading as usize * 16)
    }

    /// Brings the walker up to date.
    fn strode(&mut self, strides: u64, (index, heading): State, tally: T) {
        let row_bits = 64 * self.maze.floor().stride();
        self.walker.square = Square::new(index / row_bits - 1, index % row_bits);
        self.walker.heading = Direction::ALL[heading / 16];
        self.squares += strides * self.reach;
        self.tally = tally;
    }

    #[inline(always)]
    fn stride(
        &self,
        tally: &mut T,
        words: &[u64],
        row_words: usize,
        (index, heading): State,
    ) -> State {
        let (shift, heading) = self.strides[(heading + around(words, row_words, index)) % 64];
        let next = index.wrapping_add_signed(shift as isize);
        tally.note(heading / 16);
        if self.reach == 2 {
            tally.tread((index + next) / 2);
        }
        tally.tread(next);
        (next, usize::from(heading))
    }
}
