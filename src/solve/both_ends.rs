//! One hand's walk, from both of its ends at once.
//!
//! Between two dead ends, such as doors, the left hand's walk from the start is the reverse of the
//! right hand's walk from the exit. So two [`FastWalker`]s can do half of one walk each, and both
//! stay busy even if one hand's walk is much longer than the other's.
//!
//! ```text
//! S ──left──▶ ● ◀──right── E      they have met when one would go on the way that the other came
//! ```

use super::fast_walker::{FastWalker, Stops};
use super::lattice::Lattice;
use super::pruned_route::PrunedRoute;
use super::walker::choose;
use crate::maze::{Hand, Maze};

/// The same maze with its ends exchanged, if it has one exit and both ends are dead ends.
pub(super) fn backwards(maze: &Maze) -> Option<Maze> {
    let (start, &[exit]) = (maze.start_square(), maze.exit_squares()) else { return None };
    if [start, exit].iter().any(|&end| maze.floor().around(end).count_ones() != 1) {
        return None;
    }
    Maze::from_squares(maze.layout().clone(), exit, [start].into()).ok()
}

/// The count in squares and the pruned route, or `None` if the two walkers never meet in a cell.
#[inline(always)]
pub(super) fn follow(
    maze: &Maze,
    backwards: &Maze,
    lattice: &Lattice,
    hand: Hand,
) -> Option<(u64, PrunedRoute)> {
    let mut out = FastWalker::<PrunedRoute>::new(maze, hand, Some(lattice));
    let mut back = FastWalker::new(backwards, hand.other(), Some(lattice));
    let stops = Stops::of(&[&out, &back]);
    let have_met = |out: &FastWalker<'_, PrunedRoute>, back: &FastWalker<'_, PrunedRoute>| {
        let (out, back) = (&out.walker, &back.walker);
        let way = choose(hand, out.heading, maze.floor().around(out.square));
        out.square == back.square && way == Some(back.heading.opposite())
    };
    let mut are_going = out.pass_stop() && back.pass_stop();
    while are_going && !have_met(&out, &back) {
        // Only one walker moves at a time here, so that they cannot pass each other unnoticed.
        are_going = out.pass_stop();
        if are_going && !have_met(&out, &back) {
            are_going = back.pass_stop();
            // A pair of fast steps brings them at most four squares nearer, so only a few are safe.
            let apart = out.walker.square.distance(back.walker.square);
            if are_going {
                out.run_beside(&mut back, &stops, apart as u64 / 4);
            }
        }
    }
    are_going.then(|| (out.squares + back.squares - 1, out.recorder.joined_to(&back.recorder)))
}
