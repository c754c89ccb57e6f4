//! How far do you walk through a maze with your left hand on the wall, with your right hand, and
//! by the shortest route?
//!
//! ```
//! use candycorn::{Hand, Maze};
//!
//! let rows = [
//!     "########",
//!     "#......#",
//!     "#.####.#",
//!     "#.####.#",
//!     "#.####.#",
//!     "#.####.#",
//!     "#...#..#",
//!     "#S#E####",
//! ];
//! let maze: Maze = rows.join("\n").parse()?;
//!
//! let counts = maze.solve();
//! assert_eq!((counts.left(), counts.right(), counts.shortest()), (Some(37), Some(5), Some(5)));
//!
//! for position in maze.follow(Hand::Right) {
//!     println!("{position}");
//! }
//! # Ok::<(), candycorn::Error>(())
//! ```
//!
//! [`Reader`] streams the mazes of a file in any [`Format`], and [`Writer`] writes them. Whatever
//! returns a [`Result`] fails with [`ErrorKind::Limit`] if memory runs out.
#![doc = include_str!("../docs/rules.md")]

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct ManualExamples;

pub mod design;
pub mod draw;
mod edit;
mod format;
pub mod generate;
mod maze;
mod message;
#[cfg(feature = "pictures")]
mod picture;
pub mod puzzle;
pub mod rank;
mod reading;
pub mod route;
mod score;
mod solve;
mod system;
pub mod tiling;

pub use edit::Sketch;
pub use format::{Entry, Format, Reader, Record, Writer, validate};
pub use maze::{Direction, End, Hand, Layout, Likeness, Mask, Maze, Position, Unit};
pub use message::{Advice, Choice, Error, ErrorKind, Place, Result, Setting, printable};
pub use solve::{Counts, Distances, Route, Walk, solve_all, try_solve_all};

/// What only the command, the Python package and the page use. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::draw::scene::{chart::Chart, chart::ChartLayer, line::ChartLine};
    pub use crate::draw::squares::paint_squares;
    pub use crate::format::{GivenCost, GivenEnd, Moves, Part, ReadOptions, Share, SplitReader};
    pub use crate::score::{Answer, Score, Verdict};
    pub use crate::solve::solve_on_two_threads;
    pub use crate::solve::strategies;
    pub use crate::system::threads;
}
