//! A fast wall follower for a maze of any size, which reads the maze's bits directly.
//!
//! A fast step looks up the heading and the four neighbours in a table, so it has no branch to
//! mispredict. On a [`Lattice`] it covers two squares. Two walkers can step in turn, so that each
//! runs while the other waits for its loads. At a *stop*, which is any square where the walk could
//! end, the plain [`Walker`] takes over.

use std::mem::take;

use super::lattice::Lattice;
use super::walker::{Walker, choose};
use crate::maze::bits::around;
use crate::maze::{Direction, Hand, Maze, Square};

/// The most fast steps that are taken between two calls of [`Recorder::make_room`].
pub(super) const BURST: u64 = 4096;

/// A walker's place as a bit index, and its heading times 16.
type Pose = (usize, usize);

/// Keeps some record of a walk.
pub(super) trait Recorder: Default {
    /// Is called before at most this many calls of `record_move`.
    fn make_room(&mut self, _moves: usize) {}

    /// Records a move to a cell or within an end region. `way` is 0 for north, then clockwise.
    fn record_move(&mut self, _way: u8) {}

    /// Records a step onto the square with this bit index.
    fn record_square(&mut self, _index: usize) {}
}

impl Recorder for () {}

/// The stops, by their bit index modulo a power of two. A false match only costs a plain step.
pub(super) struct Stops([bool; 1 << 13]);

impl Stops {
    /// The walkers must have the same floor and the same lattice, and must not have moved yet.
    pub fn of<T>(walkers: &[&FastWalker<'_, T>]) -> Self {
        let mut stops = [false; _];
        for FastWalker { maze, lattice, walker, .. } in walkers {
            let near_ends =
                lattice.iter().flat_map(|it| it.start.cells.iter().chain(&it.exit.cells));
            for &square in maze.exit_squares().iter().chain(near_ends).chain([&walker.square]) {
                stops[maze.floor().index(square) % stops.len()] = true;
            }
        }
        Self(stops)
    }

    #[inline(always)]
    fn has(&self, (index, _): Pose) -> bool {
        self.0[index % self.0.len()]
    }
}

pub(super) struct FastWalker<'a, T> {
    maze: &'a Maze,
    lattice: Option<&'a Lattice>,
    pub walker: Walker,
    /// The number of squares that it has visited.
    pub squares: u64,
    pub recorder: T,
    /// The squares that a fast step covers.
    step_length: u64,
    /// For each heading and set of neighbours, the change in bit index and the next heading.
    table: [(i32, u8); 64],
}

impl<'a, T: Recorder> FastWalker<'a, T> {
    pub fn new(maze: &'a Maze, hand: Hand, lattice: Option<&'a Lattice>) -> Self {
        let step_length = if lattice.is_some() { 2 } else { 1 };
        let (floor, (walker, squares)) = (maze.floor(), Walker::at_wall(maze, hand));
        let table = std::array::from_fn(|index| {
            choose(hand, Direction::ALL[index / 16], index % 16).map_or((0, 0), |way| {
                let (down, across) = way.offset();
                let shift = down * 64 * floor.stride() as isize + across;
                (step_length as i32 * shift as i32, way as u8 * 16)
            })
        });
        Self { maze, recorder: T::default(), lattice, walker, squares, step_length, table }
    }

    /// Takes plain steps until fast ones can go on. Returns false if the walk has ended.
    pub fn pass_stop(&mut self) -> bool {
        while let Some(square) = self.walker.step(self.maze) {
            self.squares += 1;
            self.recorder.record_square(self.maze.floor().index(square));
            if square.is_cell() || self.lattice.is_some_and(|it| it.is_in_end_region(square)) {
                self.recorder.make_room(1);
                self.recorder.record_move(self.walker.heading as u8);
            }
            if self.step_length == 1 || square.is_cell() {
                self.recorder.make_room(BURST as usize);
                return true;
            }
        }
        false
    }

    /// Walks to the end by itself.
    #[inline(always)]
    pub fn finish(&mut self, stops: &Stops) {
        while self.pass_stop() {
            self.run(stops);
        }
    }

    /// Takes fast steps up to a stop, but no more than a [`BURST`].
    #[inline(always)]
    fn run(&mut self, stops: &Stops) {
        let (words, row_words) = (self.maze.floor().words(), self.maze.floor().stride());
        // The recorder is moved into a local variable, so that it can stay in registers.
        let (mut pose, mut recorder, mut steps) = (self.pose(), take(&mut self.recorder), 0);
        while !stops.has(pose) && steps < BURST {
            pose = self.fast_step(&mut recorder, words, row_words, pose);
            steps += 1;
        }
        self.catch_up(steps, pose, recorder);
    }

    /// Takes up to `most` fast steps in turn with `other`, until a stop or the end of a [`BURST`].
    #[inline(always)]
    pub fn run_beside(&mut self, other: &mut Self, stops: &Stops, most: u64) {
        let (words, row_words) = (self.maze.floor().words(), self.maze.floor().stride());
        let (mut ours, mut our_recorder) = (self.pose(), take(&mut self.recorder));
        let (mut theirs, mut their_recorder) = (other.pose(), take(&mut other.recorder));
        let (most, mut steps) = (most.min(BURST), 0);
        while !(stops.has(ours) | stops.has(theirs)) && steps < most {
            ours = self.fast_step(&mut our_recorder, words, row_words, ours);
            theirs = other.fast_step(&mut their_recorder, words, row_words, theirs);
            steps += 1;
        }
        self.catch_up(steps, ours, our_recorder);
        other.catch_up(steps, theirs, their_recorder);
    }

    fn pose(&self) -> Pose {
        (self.maze.floor().index(self.walker.square), self.walker.heading as usize * 16)
    }

    /// Updates the plain walker and the count after some fast steps.
    fn catch_up(&mut self, steps: u64, (index, heading): Pose, recorder: T) {
        let row_bits = 64 * self.maze.floor().stride();
        self.walker.square = Square::new(index / row_bits - 1, index % row_bits);
        self.walker.heading = Direction::ALL[heading / 16];
        self.squares += steps * self.step_length;
        self.recorder = recorder;
    }

    #[inline(always)]
    fn fast_step(
        &self,
        recorder: &mut T,
        words: &[u64],
        row_words: usize,
        (index, heading): Pose,
    ) -> Pose {
        let (shift, heading) = self.table[(heading + around(words, row_words, index)) % 64];
        let next = index.wrapping_add_signed(shift as isize);
        recorder.record_move(heading / 16);
        if self.step_length == 2 {
            recorder.record_square((index + next) / 2);
        }
        recorder.record_square(next);
        (next, usize::from(heading))
    }
}
