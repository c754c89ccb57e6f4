//! The two wall followers and the shortest route.
//!
//! | | Positions | Counts, up to 63×64 squares | Counts, any size |
//! |---|---|---|---|
//! | Wall follower | `follower`, on `walker` | `lanes` | `leaps`, or else `both_hands` |
//! | Shortest route | `shortest_route` | `cell_flood`, or else `flood` | `pruned_route`, or else `tile_search` |
//!
//! `counting` chooses among them. `distances` takes its fields from `queue`, `corridors` or
//! `tile_search`. `strategies` lets the benchmark time each by itself.

mod ahead;
mod both_hands;
mod cell_flood;
mod corridors;
mod counting;
mod distances;
pub(crate) mod exit_wall;
mod fast_walker;
mod flood;
mod follower;
mod lanes;
mod lattice;
mod leaps;
mod pruned_route;
mod queue;
mod reason;
mod route;
mod seeker;
mod shortest_route;
mod small;
pub mod strategies;
#[cfg(test)]
mod tests;
pub(crate) mod tile_search;
#[cfg(test)]
pub(crate) mod twin;
mod visited;
mod walk;
mod walker;

use fearless_simd::{Level, dispatch};

pub use distances::Distances;
pub use route::Route;
pub use walk::{Counts, Walk};

use crate::maze::{BitGrid, Hand, Maze};
use crate::message::Result;
use crate::system::memory::or_panic;
use counting::{shortest, solve_all_at, solve_alone};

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
    pub fn try_solve(&self) -> Result<Counts> {
        solve_alone(Level::new(), self, false)
    }

    /// The route of any walk. A seeker who finds no exit ends where it began.
    pub fn route(&self, walk: Walk) -> Result<Route<'_>> {
        Route::of(self, walk)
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
        or_panic(self.route(Walk::Shortest))
    }

    /// The squares that `walk` steps on.
    pub(crate) fn visited_squares(&self, walk: Walk) -> Result<BitGrid> {
        match walk.hand() {
            Some(hand) => dispatch!(Level::new(), _simd => visited::of(self, hand)),
            None => visited::of_route(self, self.route(walk)?),
        }
    }

    /// Counts the squares on a shortest route, without following the walls.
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

/// [`Maze::try_solve`] with the wall followers on a second thread, if the maze is large enough for
/// that to pay.
pub fn solve_on_two_threads(maze: &Maze) -> Result<Counts> {
    solve_alone(Level::new(), maze, counting::is_large(maze))
}
