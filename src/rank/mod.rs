//! How well a layout confounds its visitors: the measures, and their order.
//!
//! ```
//! use candycorn::Maze;
//! use candycorn::rank::{Measure, Measures, Order};
//!
//! let corridor: Maze = "#####\nS...E\n#####".parse()?;
//! let comb: Maze = "#####\n#.#.#\nS...E\n#.#.#\n#####".parse()?;
//! let measures = Measures::of(&comb, comb.solve());
//! assert_eq!(measures.get(Measure::Wasted), Some(4));
//! assert_eq!(measures.get(Measure::DeadEnds), Some(4));
//!
//! let mut mazes = [&corridor, &comb];
//! mazes.sort_by_cached_key(|maze| Order::by(Measure::Wasted).key(maze, maze.solve()));
//! assert_eq!(mazes, [&comb, &corridor]);
//! # Ok::<(), candycorn::Error>(())
//! ```

mod measure;
mod order;
mod ranking;
mod shape;

pub use measure::{Measure, Measures};
pub use order::{Key, Order};
pub use ranking::Ranking;
