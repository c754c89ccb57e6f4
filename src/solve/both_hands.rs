//! Both wall followers of a maze of any size, as two [`FastWalker`]s that step in turn.

use super::fast_walker::{FastWalker, Recorder, Stops};
use super::lattice::Lattice;
use crate::maze::{Hand, Maze};

/// The left and right counts in squares, and what each walker recorded.
#[inline(always)]
pub(super) fn follow_both<T: Recorder>(
    maze: &Maze,
    lattice: Option<&Lattice>,
) -> [(Option<u64>, T); 2] {
    let [mut left, mut right] = Hand::BOTH.map(|hand| FastWalker::<T>::new(maze, hand, lattice));
    let stops = Stops::of(&[&left, &right]);
    let mut are_going = [left.pass_stop(), right.pass_stop()];
    while are_going == [true, true] {
        FastWalker::run([&mut left, &mut right], &stops);
        are_going = [left.pass_stop(), right.pass_stop()];
    }
    for (fast, is_going) in [&mut left, &mut right].into_iter().zip(are_going) {
        if is_going {
            fast.finish(&stops);
        }
    }
    [left, right]
        .map(|fast| (maze.is_exit(fast.walker.square).then_some(fast.squares), fast.recorder))
}
