//! The two wall followers and the shortest route.
//!
//! | | Positions | Counts, up to 63×64 squares | Counts, any size |
//! |---|---|---|---|
//! | Wall follower | `walker` | `lanes` | `pair` |
//! | Shortest route | `descent` | `flood` | `wave` |

mod descent;
mod flood;
mod lanes;
mod lattice;
mod pair;
mod route;
#[cfg(test)]
mod tests;
#[cfg(test)]
pub(crate) mod twin;
mod walker;
pub(crate) mod wave;

use std::thread;

use fearless_simd::{Level, dispatch};

pub use route::Route;

use crate::maze::{Hand, Maze};
use lattice::Lattice;
use wave::Wave;

/// How far each of the three walks is, in the maze's [`Unit`](crate::Unit).
///
/// A count takes in repeats and both ends. `None` means that the walk never arrives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Counts {
    left: Option<u64>,
    right: Option<u64>,
    shortest: Option<u64>,
}

impl Counts {
    fn from_squares(maze: &Maze, [left, right]: [Option<u64>; 2], shortest: Option<u64>) -> Self {
        let count = |squares: Option<u64>| squares.map(|squares| maze.count(squares));
        Self { left: count(left), right: count(right), shortest: count(shortest) }
    }

    /// With the left hand on the wall.
    pub fn left(self) -> Option<u64> {
        self.left
    }

    /// With the right hand on the wall.
    pub fn right(self) -> Option<u64> {
        self.right
    }

    /// By a shortest route.
    pub fn shortest(self) -> Option<u64> {
        self.shortest
    }
}

/// The contest's answer line, with `-1` for a walk that never arrives.
impl std::fmt::Display for Counts {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [left, right, shortest] =
            [self.left, self.right, self.shortest].map(|count| count.map_or(-1, i128::from));
        write!(f, "{left} {right} {shortest}")
    }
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
    pub fn solve(&self) -> Counts {
        let level = Level::new();
        Counts::from_squares(self, follow_both(level, self), shortest(level, self))
    }

    /// [`Maze::solve`] with the wall followers on a second thread, which pays from about a
    /// million squares.
    pub fn solve_parallel(&self) -> Counts {
        let level = Level::new();
        thread::scope(|scope| {
            let follow = move || follow_both(level, self);
            let walkers = thread::Builder::new().spawn_scoped(scope, follow);
            let shortest = shortest(level, self);
            let hands = walkers.ok().and_then(|walkers| walkers.join().ok()).unwrap_or_else(follow);
            Counts::from_squares(self, hands, shortest)
        })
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
    pub fn shortest_route(&self) -> Route<'_> {
        Route::shortest(self)
    }

    pub(crate) fn is_solvable(&self) -> bool {
        shortest(Level::new(), self).is_some()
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
pub fn solve_all<'a>(mazes: impl IntoIterator<Item = &'a Maze>) -> Vec<Counts> {
    solve_all_at(Level::new(), &mazes.into_iter().collect::<Vec<_>>())
}

fn solve_all_at(level: Level, mazes: &[&Maze]) -> Vec<Counts> {
    let small: Vec<&Maze> = mazes.iter().copied().filter(|maze| is_small(maze)).collect();
    let mut walked = dispatch!(level, simd => lanes::follow_all(simd, &small)).into_iter();
    let solve = |maze: &&Maze| {
        let hands = if is_small(maze) { walked.next() } else { None };
        let hands = hands.unwrap_or_else(|| follow_both(level, maze));
        Counts::from_squares(maze, hands, shortest(level, maze))
    };
    mazes.iter().map(solve).collect()
}

/// Whether each row is one word, and the rows fit in vector registers.
fn is_small(maze: &Maze) -> bool {
    maze.floor().stride() == 1 && maze.floor().height() <= 64
}

fn follow_both(level: Level, maze: &Maze) -> [Option<u64>; 2] {
    let lattice = Lattice::of(maze);
    dispatch!(level, _simd => pair::follow_both(maze, lattice.as_ref()))
}

fn shortest(level: Level, maze: &Maze) -> Option<u64> {
    let (start, exits) = (maze.start_square(), maze.exit_squares());
    if is_small(maze) && exits.len() == 1 {
        dispatch!(level, simd => flood::shortest(simd, maze))
    } else if let Some(lattice) = Lattice::of(maze) {
        let cells =
            Wave::new(maze.floor()).search_cells(&lattice.exit.cells, &lattice.start.cells)?;
        Some(lattice.start.depth + 2 * cells - 1 + lattice.exit.depth)
    } else {
        Wave::new(maze.floor()).search(exits, start, |_, _, _| {})
    }
}
