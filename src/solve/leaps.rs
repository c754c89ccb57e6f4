//! Both hands' walks through a large maze without loops, in stretches that are walked side by side.
//!
//! One walker spends most of its time waiting for its own last step. But between them the two hands
//! pass every opening both ways, so it is known ahead that they will leave every stop by every side.
//! The stretch from each to the next stop, a *leap*, is walked first: four at a time, on every
//! thread. One walker then goes round by leaps, however unequal the hands are.
//!
//! ```text
//! S ──▶ ● ────▶ ● ─▶ ● ───▶ E ──▶ ● ────▶ S
//! └─────── left hand ───────┘└ right hand, backwards
//! ```
//!
//! If that round is twice the floor, there is no loop, so either hand's pruned route is the
//! shortest. To find it, the left hand's leaps are walked again and recorded, less those that come
//! back to the same stop, which are most.

use std::collections::HashMap;

use fearless_simd::{Level, dispatch};

use super::fast_walker::{FastWalker, Recorder, Stops};
use super::lattice::Lattice;
use super::pruned_route::PrunedRoute;
use crate::maze::{Direction, Hand, Maze, Square};
use crate::message::Result;
use crate::system::{memory, threads};

const LANES: usize = 4;
const LEAPS_A_JOB: usize = 128;

/// A cell, and the heading with which a walker has come into it.
type Pose = (Square, Direction);

struct Leap {
    from: Pose,
    to: Pose,
    squares: u64,
    /// What the recorder kept of it.
    record: Vec<u8>,
}

impl Leap {
    fn unwalked(from: Pose) -> Self {
        Self { from, to: from, squares: 0, record: Vec::new() }
    }
}

/// Whether both ends are dead ends, with no loop on the way to their cells. The right hand's walk
/// is then the left's from the exit.
pub(super) fn suits(maze: &Maze, lattice: &Lattice) -> bool {
    let ends = [maze.start_square(), maze.exit_squares()[0]];
    ends.iter().all(|&end| maze.floor().around(end).count_ones() == 1)
        && lattice.start.is_path()
        && lattice.exit.is_path()
}

/// The two hands' counts in squares, and the moves of the pruned route. `None` unless the maze is a
/// tree. `lattice` must [have a tree's count](Lattice::may_be_tree).
pub(super) fn follow(
    level: Level,
    maze: &Maze,
    lattice: &Lattice,
    threads: usize,
) -> Option<([u64; 2], u64)> {
    let (start, exit) = (maze.start_square(), maze.exit_squares()[0]);
    let backwards = Maze::from_squares(maze.layout().clone(), exit, [start].into()).ok()?;
    let stops = &Stops::of(&[&FastWalker::<()>::new(maze, Hand::Left, Some(lattice))]);
    let course = Course { level, maze, lattice, stops, threads };
    let leaps = course.walked::<()>(course.every_leap().ok()?).ok()?;
    let from_pose =
        |pose| leaps.binary_search_by_key(&pose, |it| it.from).ok().map(|at| &leaps[at]);
    let (left, taken) = course.by_leaps::<()>(from_pose)?;
    let (right, _) = Course { maze: &backwards, ..course }.by_leaps::<()>(from_pose)?;
    if left.squares + right.squares != 2 * maze.floor().count() {
        return None;
    }
    let leaps = course.walked::<PrunedRoute>(without_returns(&taken).ok()?).ok()?;
    let from_cell =
        |(cell, _)| leaps.binary_search_by_key(&cell, |it| it.from.0).ok().map(|at| &leaps[at]);
    let (route, _) = course.by_leaps::<PrunedRoute>(from_cell)?;
    Some(([left.squares, right.squares], route.recorder.moves()?))
}

/// The leaps that are left of a walk when all that lies between two visits to a stop is cut out.
fn without_returns(taken: &[Pose]) -> Result<Vec<Leap>> {
    let (mut kept, mut places) = (Vec::<Leap>::new(), HashMap::new());
    for &from in taken {
        let is_kept = |at: &usize| kept.get(*at).is_some_and(|leap| leap.from.0 == from.0);
        let place = places.get(&from.0).copied().filter(is_kept).unwrap_or(kept.len());
        kept.truncate(place);
        places.insert(from.0, place);
        memory::push(&mut kept, Leap::unwalked(from))?;
    }
    Ok(kept)
}

/// The left hand's way through one maze.
#[derive(Clone, Copy)]
struct Course<'a> {
    level: Level,
    maze: &'a Maze,
    lattice: &'a Lattice,
    stops: &'a Stops,
    threads: usize,
}

impl<'a> Course<'a> {
    fn walker<T: Recorder>(self) -> FastWalker<'a, T> {
        FastWalker::new(self.maze, Hand::Left, Some(self.lattice))
    }

    /// A leap for each way into each stop that is not by an end.
    fn every_leap(self) -> Result<Vec<Leap>> {
        let (floor, Lattice { start, exit }) = (self.maze.floor(), self.lattice);
        let is_by_end = |cell| start.cells.contains(&cell) || exit.cells.contains(&cell);
        let cells =
            self.stops.squares(floor).filter(|&it| it.is_cell() && floor.get(it) && !is_by_end(it));
        let poses = cells.flat_map(|cell| Direction::ALL.map(|way| (cell, way)));
        memory::collect(
            poses.filter(|(cell, way)| floor.get(cell.step(way.opposite()))).map(Leap::unwalked),
        )
    }

    /// Walks the leaps, and puts them in order.
    fn walked<T: Recorder>(self, mut leaps: Vec<Leap>) -> Result<Vec<Leap>> {
        leaps.sort_unstable_by_key(|leap| leap.from);
        let walk =
            |leaps: &mut [Leap]| dispatch!(self.level, _simd => self.walk_in_lanes::<T>(leaps));
        threads::each(leaps.chunks_mut(LEAPS_A_JOB), self.threads, walk)?;
        Ok(leaps)
    }

    #[inline(always)]
    fn walk_in_lanes<T: Recorder>(self, leaps: &mut [Leap]) -> Result<()> {
        let mut walkers = [(); LANES].map(|()| self.walker::<T>());
        let (mut waiting, mut lanes) = (leaps.iter_mut(), [const { None::<&mut Leap> }; LANES]);
        loop {
            for (walker, lane) in walkers.iter_mut().zip(&mut lanes) {
                if let Some(leap) = lane.take_if(|_| walker.is_at_stop(self.stops)) {
                    (leap.to, leap.squares) = (walker.pose(), walker.squares);
                    leap.record = walker.recorder.take_record()?;
                }
                if lane.is_none()
                    && let Some(leap) = waiting.next()
                {
                    walker.begin_at(leap.from);
                    walker.pass_stop();
                    *lane = Some(leap);
                }
            }
            if lanes.iter().all(Option::is_some) {
                FastWalker::run(walkers.each_mut(), self.stops);
            } else if let Some(last) = lanes.iter().position(Option::is_some) {
                FastWalker::run([&mut walkers[last]], self.stops);
            } else {
                return Ok(());
            }
        }
    }

    /// A walker that has come to the exit, by a leap wherever it can `find` one, and where it did.
    fn by_leaps<'b, T: Recorder>(
        self,
        find: impl Fn(Pose) -> Option<&'b Leap>,
    ) -> Option<(FastWalker<'a, T>, Vec<Pose>)> {
        let (mut fast, mut taken) = (self.walker::<T>(), Vec::new());
        while fast.pass_stop() {
            FastWalker::run([&mut fast], self.stops);
            while let Some(Leap { from, to, squares, record }) = find(fast.pose()) {
                (fast.walker.square, fast.walker.heading) = *to;
                fast.squares += squares;
                fast.recorder.add_record(record);
                memory::push(&mut taken, *from).ok()?;
            }
        }
        self.maze.is_exit(fast.walker.square).then_some((fast, taken))
    }
}
