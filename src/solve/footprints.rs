//! The squares that a wall follower steps on, as a [`Runner`] leaves them.

use super::lattice::Lattice;
use super::runner::{Runner, Stops, Tally};
use crate::maze::{BitGrid, Hand, Maze};
use crate::message::Result;

/// The words of a [`BitGrid`], from its first row on.
#[derive(Default)]
struct Footprints<'a> {
    words: &'a mut [u64],
    /// The words of the frame above them.
    stride: usize,
}

impl Tally for Footprints<'_> {
    #[inline(always)]
    fn tread(&mut self, index: usize) {
        self.words[index / 64 - self.stride] |= 1 << (index % 64);
    }
}

#[inline(always)]
pub(super) fn of(maze: &Maze, hand: Hand) -> Result<BitGrid> {
    let (floor, lattice) = (maze.floor(), Lattice::of(maze));
    let mut trodden = BitGrid::new(floor.width(), floor.height())?;
    let mut runner = Runner::new(maze, hand, lattice.as_ref());
    // A runner begins at its wall, which it may have gone straight ahead to find.
    let mut square = maze.start_square();
    for _ in 0..runner.squares {
        trodden.set(square, true);
        square = square.step(maze.heading());
    }
    runner.tally =
        Footprints { words: trodden.rows_mut(0..floor.height()), stride: floor.stride() };
    let stops = Stops::of(&[&runner]);
    while runner.pass_stop() {
        runner.run(&stops);
    }
    Ok(trodden)
}
