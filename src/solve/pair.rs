//! Both wall followers of one maze of any size, as two [`Runner`]s in step.

use super::lattice::Lattice;
use super::runner::{BURST, Runner, Stops, Tally};
use crate::maze::{Hand, Maze};

/// The left and right counts in squares, and each one's tally.
#[inline(always)]
pub(super) fn follow_both<T: Tally>(
    maze: &Maze,
    lattice: Option<&Lattice>,
) -> [(Option<u64>, T); 2] {
    let [mut left, mut right] = Hand::BOTH.map(|hand| Runner::<T>::new(maze, hand, lattice));
    let stops = Stops::of(&[&left, &right]);
    let mut are_going = [left.pass_stop(), right.pass_stop()];
    while are_going == [true, true] {
        left.run_beside(&mut right, &stops, BURST);
        are_going = [left.pass_stop(), right.pass_stop()];
    }
    for (runner, mut is_going) in [&mut left, &mut right].into_iter().zip(are_going) {
        while is_going {
            runner.run(&stops);
            is_going = runner.pass_stop();
        }
    }
    [left, right]
        .map(|runner| (maze.is_exit(runner.walker.square).then_some(runner.squares), runner.tally))
}
