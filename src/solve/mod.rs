//! The two wall followers and the shortest route.
//!
//! | | Positions | Counts, up to 63×64 squares | Counts, any size |
//! |---|---|---|---|
//! | Wall follower | `walker` | `lanes` | `pincer`, or else `pair` |
//! | Shortest route | `descent` | `cell_flood`, or else `flood` | `thread`, or else `wave` |

mod cell_flood;
mod descent;
mod distances;
mod flood;
mod footprints;
mod lanes;
mod lattice;
mod pair;
mod pincer;
mod queue;
mod reason;
mod route;
mod runner;
mod seeker;
mod small;
#[cfg(test)]
mod tests;
mod thread;
#[cfg(test)]
pub(crate) mod twin;
mod walk;
mod walker;
pub(crate) mod wave;

use fearless_simd::{Level, dispatch};

pub use distances::Distances;
pub use route::Route;
pub use walk::{Counts, Walk};

use crate::maze::{BitGrid, Hand, Maze};
use crate::message::Result;
use crate::system::memory::or_panic;
use crate::system::threads;
use lattice::Lattice;
use small::{Small, is_small};
use wave::Wave;

/// From this many squares, a second thread for the wall followers saves more than it costs.
const WORTH_A_THREAD: usize = 1 << 20;

/// The threads that one maze gets.
#[derive(Clone, Copy)]
enum Threads {
    One,
    Two,
}

impl Maze {
    /// The three counts. Time is linear in the squares, and memory is two bits a square.
    ///
    /// For many small mazes, [`solve_all`] is faster.
    ///
    /// ```
    /// let rows = ["#########", "#.#.#.#.#", "S.......E", "#.#.#.#.#", "#########"];
    /// let maze: candycorn::Maze = rows.join("\n").parse()?;
    /// let counts = maze.solve();
    /// assert_eq!((counts.left(), counts.right(), counts.shortest()), (Some(17), Some(17), Some(9)));
    /// # Ok::<(), candycorn::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If memory runs out, which [`Maze::try_solve`] reports instead.
    pub fn solve(&self) -> Counts {
        or_panic(self.try_solve())
    }

    /// [`Maze::solve`] for a maze that may be too large.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn try_solve(&self) -> Result<Counts> {
        solve_alone(Level::new(), self, Threads::One)
    }

    /// The route of any walk. A seeker who finds no exit ends where it began.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn route(&self, walk: Walk) -> Result<Route<'_>> {
        match walk {
            Walk::Left => Ok(self.follow(Hand::Left)),
            Walk::Right => Ok(self.follow(Hand::Right)),
            Walk::Shortest => Route::shortest(self),
            Walk::Seeker => Route::seeking(self),
        }
    }

    /// The route of the walker who keeps `hand` on the wall. It needs no memory and always ends:
    /// a walker who never arrives stops after one round of its loop.
    ///
    /// ```
    /// use candycorn::{Hand, Maze};
    ///
    /// let maze: Maze = "3 2  S.E  #.#".parse()?;
    /// let mut route = maze.follow(Hand::Right);
    /// let visited: Vec<String> = route.by_ref().map(|position| position.to_string()).collect();
    /// assert_eq!(visited, ["0,0", "0,1", "1,1", "0,1", "0,2"]);
    /// assert!(route.arrived());
    /// # Ok::<(), candycorn::Error>(())
    /// ```
    pub fn follow(&self, hand: Hand) -> Route<'_> {
        Route::following(self, hand)
    }

    /// A shortest route, which is empty if no exit can be reached. Each step takes the first of
    /// north, east, south and west that stays on a shortest route.
    ///
    /// The search runs at once, in linear time, and the route holds three bits a square.
    ///
    /// ```
    /// let maze: candycorn::Maze = "2 2  S.  .E".parse()?;
    /// let moves: String = maze.shortest_route().moves().map(|way| way.letter()).collect();
    /// assert_eq!(moves, "ES");
    /// # Ok::<(), candycorn::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If memory runs out, which [`Maze::route`] reports instead.
    pub fn shortest_route(&self) -> Route<'_> {
        or_panic(Route::shortest(self))
    }

    /// The squares that `walk` steps on.
    pub(crate) fn trodden(&self, walk: Walk) -> Result<BitGrid> {
        if let Some(hand) = walk.hand() {
            return dispatch!(Level::new(), _simd => footprints::of(self, hand));
        }
        let mut trodden = BitGrid::new(self.floor().width(), self.floor().height())?;
        for square in self.route(walk)?.squares() {
            trodden.set(square, true);
        }
        Ok(trodden)
    }

    /// The squares on a shortest route, without the hands' walks.
    pub(crate) fn shortest_squares(&self) -> Result<Option<u64>> {
        shortest(Level::new(), self)
    }
}

/// [`Maze::solve`] for each maze, in order, on this thread. Small mazes are walked eight at a time.
///
/// ```
/// let mazes: Vec<candycorn::Maze> = vec!["2 1 SE".parse()?, "3 1 S#E".parse()?];
/// let answers: Vec<String> = candycorn::solve_all(&mazes).iter().map(|c| c.to_string()).collect();
/// assert_eq!(answers, ["2 2 2", "-1 -1 -1"]);
/// # Ok::<(), candycorn::Error>(())
/// ```
///
/// # Panics
///
/// If memory runs out, which [`try_solve_all`] reports instead.
pub fn solve_all<'a>(mazes: impl IntoIterator<Item = &'a Maze>) -> Vec<Counts> {
    try_solve_all(mazes).into_iter().map(or_panic).collect()
}

/// [`solve_all`], with an error in the place of each maze that there is no memory to search.
pub fn try_solve_all<'a>(mazes: impl IntoIterator<Item = &'a Maze>) -> Vec<Result<Counts>> {
    solve_all_at(Level::new(), &mazes.into_iter().collect::<Vec<_>>())
}

fn solve_all_at(level: Level, mazes: &[&Maze]) -> Vec<Result<Counts>> {
    let mut small = Vec::with_capacity(mazes.len());
    dispatch!(level, _simd => for maze in mazes {
        small.extend(Small::of(maze));
    });
    let walked = dispatch!(level, simd => lanes::follow_all(simd, &small));
    let mut walked = small.iter().zip(walked);
    let solve = |maze: &&Maze| match is_small(maze).then(|| walked.next()).flatten() {
        Some((small, hands)) => {
            Ok(Counts::from_squares(maze, hands, shortest_small(level, small)?))
        }
        None => solve_alone(level, maze, Threads::One),
    };
    mazes.iter().map(solve).collect()
}

/// [`Maze::try_solve`] with the wall followers on a second thread, if the maze is large enough for
/// that to pay.
///
/// # Errors
///
/// If memory runs out.
pub fn solve_on_two_threads(maze: &Maze) -> Result<Counts> {
    let is_large = maze.layout().area() >= WORTH_A_THREAD;
    solve_alone(Level::new(), maze, if is_large { Threads::Two } else { Threads::One })
}

fn solve_alone(level: Level, maze: &Maze, threads: Threads) -> Result<Counts> {
    if let Some(counts) = without_search(level, maze, threads) {
        return Ok(counts);
    }
    let (shortest, hands) = match threads {
        Threads::One => (Ok(shortest(level, maze)?), follow_both(level, maze)),
        Threads::Two => threads::both(|| shortest(level, maze), || follow_both(level, maze)),
    };
    Ok(Counts::from_squares(maze, hands, shortest?))
}

/// All three counts from the two hands' walks, where those prove the shortest route: see `thread`.
fn without_search(level: Level, maze: &Maze, threads: Threads) -> Option<Counts> {
    let behind = maze.start_square().step(maze.heading().opposite());
    if is_small(maze) || maze.exit_squares().len() > 1 || maze.floor().get(behind) {
        return None;
    }
    let lattice = Lattice::of(maze)?;
    if !dispatch!(level, _simd => lattice.may_be_tree(maze.floor())) {
        return None;
    }
    let (left, right) = if let Some(backwards) = pincer::backwards(maze) {
        let follow =
            |hand| dispatch!(level, _simd => pincer::follow(maze, &backwards, &lattice, hand));
        match threads {
            Threads::One => (follow(Hand::Left), follow(Hand::Right)),
            Threads::Two => threads::both(|| follow(Hand::Left), || follow(Hand::Right)),
        }
    } else {
        let walks = dispatch!(level, _simd => pair::follow_both(maze, Some(&lattice)));
        walks.map(|(squares, thread)| Some((squares?, thread))).into()
    };
    let ((left, left_thread), (right, right_thread)) = (left?, right?);
    // A move is two squares, except in a porch.
    let moves = left_thread.shared_with(&right_thread)?;
    let shortest = 2 * moves + 1 - lattice.start.depth - lattice.exit.depth;
    Some(Counts::from_squares(maze, [Some(left), Some(right)], Some(shortest)))
}

fn follow_both(level: Level, maze: &Maze) -> [Option<u64>; 2] {
    let lattice = Lattice::of(maze);
    dispatch!(level, _simd => pair::follow_both(maze, lattice.as_ref()))
        .map(|(squares, ())| squares)
}

fn shortest(level: Level, maze: &Maze) -> Result<Option<u64>> {
    match Small::of(maze) {
        Some(small) => shortest_small(level, &small),
        None => shortest_by_wave(maze),
    }
}

fn shortest_small(level: Level, Small { maze, doorways }: &Small<'_>) -> Result<Option<u64>> {
    if let Some(doorways) = doorways {
        Ok(dispatch!(level, simd => cell_flood::shortest(simd, maze.floor(), doorways)))
    } else if maze.exit_squares().len() == 1 {
        Ok(dispatch!(level, simd => flood::shortest(simd, maze)))
    } else {
        shortest_by_wave(maze)
    }
}

fn shortest_by_wave(maze: &Maze) -> Result<Option<u64>> {
    let mut wave = Wave::new(maze.floor())?;
    if let Some(Lattice { start, exit }) = Lattice::of(maze) {
        let cells = wave.search_cells(&exit.cells, &start.cells)?;
        return Ok(cells.map(|cells| start.depth + 2 * cells - 1 + exit.depth));
    }
    match maze.exit_squares() {
        &[exit] => wave.meet(maze.start_square(), exit),
        exits => wave.search(exits, &[maze.start_square()], |_, _, _| {}),
    }
}
