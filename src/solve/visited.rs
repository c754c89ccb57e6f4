//! Marking the squares that a wall follower steps on, with a [`FastWalker`].

use super::fast_walker::{FastWalker, Recorder, Stops};
use super::lattice::Lattice;
use super::route::Route;
use crate::maze::{BitGrid, Hand, Maze};
use crate::message::Result;

/// The words of a [`BitGrid`], from its first row on.
#[derive(Default)]
struct Visited<'a> {
    words: &'a mut [u64],
    /// The number of words in a row. A bit index counts one blank row that `words` lacks.
    stride: usize,
}

impl Recorder for Visited<'_> {
    #[inline(always)]
    fn record_square(&mut self, index: usize) {
        self.words[index / 64 - self.stride] |= 1 << (index % 64);
    }
}

#[inline(always)]
pub(super) fn of(maze: &Maze, hand: Hand) -> Result<BitGrid> {
    let (floor, lattice) = (maze.floor(), Lattice::of(maze));
    let mut visited = BitGrid::new(floor.width(), floor.height())?;
    let mut fast = FastWalker::new(maze, hand, lattice.as_ref());
    // The walker may already have gone straight ahead to find a wall, so mark those squares.
    let mut square = maze.start_square();
    for _ in 0..fast.squares {
        visited.set(square, true);
        square = square.step(maze.heading());
    }
    fast.recorder = Visited { words: visited.rows_mut(0..floor.height()), stride: floor.stride() };
    fast.finish(&Stops::of(&[&fast]));
    Ok(visited)
}

/// The squares of any route, marked one at a time.
pub(super) fn of_route(maze: &Maze, route: Route<'_>) -> Result<BitGrid> {
    let mut visited = BitGrid::new(maze.floor().width(), maze.floor().height())?;
    route.squares().for_each(|square| visited.set(square, true));
    Ok(visited)
}
