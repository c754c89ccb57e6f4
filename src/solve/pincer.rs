//! One hand's walk, from both of its ends at once.
//!
//! Between two dead ends, such as doors, the left hand's walk from the start is the right hand's walk
//! from the exit, backwards. So two [`Runner`]s can do half of it each, however unequal the hands'
//! walks are.
//!
//! ```text
//! S ──left──▶ ● ◀──right── E      they have met when one would go on the way that the other came
//! ```

use super::lattice::Lattice;
use super::runner::{Runner, Stops};
use super::thread::Thread;
use super::walker::choose;
use crate::maze::{Hand, Maze};

/// The same maze with its ends exchanged, if it has two and both are dead ends.
pub(super) fn backwards(maze: &Maze) -> Option<Maze> {
    let (start, &[exit]) = (maze.start_square(), maze.exit_squares()) else { return None };
    if [start, exit].iter().any(|&end| maze.floor().around(end).count_ones() != 1) {
        return None;
    }
    Maze::from_squares(maze.layout().clone(), exit, [start].into()).ok()
}

/// The count in squares and the thread. `None` if the runners do not meet in a cell on their way.
#[inline(always)]
pub(super) fn follow(
    maze: &Maze,
    backwards: &Maze,
    lattice: &Lattice,
    hand: Hand,
) -> Option<(u64, Thread)> {
    let mut out = Runner::<Thread>::new(maze, hand, Some(lattice));
    let mut back = Runner::new(backwards, hand.other(), Some(lattice));
    let stops = Stops::of(&[&out, &back]);
    let have_met = |out: &Runner<'_, Thread>, back: &Runner<'_, Thread>| {
        let (out, back) = (&out.walker, &back.walker);
        let way = choose(hand, out.heading, maze.floor().around(out.square));
        out.square == back.square && way == Some(back.heading.opposite())
    };
    let mut are_going = out.pass_stop() && back.pass_stop();
    while are_going && !have_met(&out, &back) {
        // One moves to its next cell while the other waits in one, so they cannot pass unseen.
        are_going = out.pass_stop();
        if are_going && !have_met(&out, &back) {
            are_going = back.pass_stop();
            // Nor can they by strides, each of which brings them at most four squares nearer.
            let (here, there) = (out.walker.square, back.walker.square);
            let apart = here.row.abs_diff(there.row) + here.col.abs_diff(there.col);
            if are_going {
                out.run_beside(&mut back, &stops, apart as u64 / 4);
            }
        }
    }
    are_going.then(|| (out.squares + back.squares - 1, out.tally.tied_to(&back.tally)))
}
