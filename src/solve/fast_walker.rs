//! A fast wall follower for a maze of any size, which reads the maze's bits directly.
//!
//! A fast step looks up the heading and the four neighbours in a table, so it has no branch to
//! mispredict. On a [`Lattice`] it covers two squares. Several walkers can step in turn, so that one
//! runs while the others wait for their loads. At a *stop*, which is any square where the walk could
//! end, the plain [`Walker`] takes over.

use std::mem::take;

use super::lattice::Lattice;
use super::walker::{Walker, choose};
use crate::maze::bits::around;
use crate::maze::{BitGrid, Direction, Hand, Maze, Square};
use crate::message::Result;

/// The most fast steps that are taken between two calls of [`Recorder::make_room`].
const BURST: u64 = 4096;

/// A walker's square as a bit index, and its heading times 16.
type PackedPose = (usize, usize);

/// Keeps some record of a walk.
pub(super) trait Recorder: Default {
    /// Is called before at most this many calls of `record_move`.
    fn make_room(&mut self, _moves: usize) {}

    /// Records a move to a cell or within an end region. `way` is 0 for north, then clockwise.
    fn record_move(&mut self, _way: u8) {}

    /// Records a step onto the square with this bit index.
    fn record_square(&mut self, _index: usize) {}

    /// Takes out what it has recorded, for another to add.
    fn take_record(&mut self) -> Result<Vec<u8>> {
        Ok(Vec::new())
    }

    fn add_record(&mut self, _record: &[u8]) {}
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

    /// Every square of `floor`'s rows that is a stop, in no order. Some are past its width.
    pub fn squares(&self, floor: &BitGrid) -> impl Iterator<Item = Square> {
        let (slots, bits) = (self.0.len(), floor.index(Square::new(floor.height(), 0)));
        let indices =
            (0..slots).filter(|&it| self.0[it]).flat_map(move |it| (it..bits).step_by(slots));
        indices.filter(|&index| index >= 64 * floor.stride()).map(|index| floor.square(index))
    }

    #[inline(always)]
    fn has(&self, (index, _): PackedPose) -> bool {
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
                return true;
            }
        }
        false
    }

    /// Walks to the end by itself.
    #[inline(always)]
    pub fn finish(&mut self, stops: &Stops) {
        while self.pass_stop() {
            Self::run([&mut *self], stops);
        }
    }

    /// Lets the walkers take fast steps in turn until one is at a stop, but no more than a [`BURST`].
    #[inline(always)]
    pub fn run<const N: usize>(mut walkers: [&mut Self; N], stops: &Stops) {
        let floor = walkers[0].maze.floor();
        let (words, row_words) = (floor.words(), floor.stride());
        // What changes is moved into local variables, so that it can stay in registers.
        let mut poses = walkers.each_ref().map(|it| it.packed_pose());
        let mut recorders = walkers.each_mut().map(|it| take(&mut it.recorder));
        recorders.iter_mut().for_each(|recorder| recorder.make_room(BURST as usize));
        let mut steps = 0;
        while !poses.iter().fold(false, |any, &pose| any | stops.has(pose)) && steps < BURST {
            for at in 0..N {
                poses[at] = walkers[at].fast_step(&mut recorders[at], words, row_words, poses[at]);
            }
            steps += 1;
        }
        for ((walker, (index, heading)), recorder) in walkers.into_iter().zip(poses).zip(recorders)
        {
            walker.walker.square = floor.square(index);
            walker.walker.heading = Direction::ALL[heading / 16];
            walker.squares += steps * walker.step_length;
            walker.recorder = recorder;
        }
    }

    /// Its square and its heading.
    pub fn pose(&self) -> (Square, Direction) {
        (self.walker.square, self.walker.heading)
    }

    /// Begins a new walk, with its hand on the wall already.
    pub fn begin_at(&mut self, (square, heading): (Square, Direction)) {
        (self.walker, self.squares) = (Walker::along_wall(self.walker.hand, square, heading), 0);
    }

    pub fn is_at_stop(&self, stops: &Stops) -> bool {
        stops.has(self.packed_pose())
    }

    fn packed_pose(&self) -> PackedPose {
        (self.maze.floor().index(self.walker.square), self.walker.heading as usize * 16)
    }

    #[inline(always)]
    fn fast_step(
        &self,
        recorder: &mut T,
        words: &[u64],
        row_words: usize,
        (index, heading): PackedPose,
    ) -> PackedPose {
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
