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
//! [`Reader`] streams the mazes of a file in any [`Format`], and [`Writer`] writes them.
#![doc = include_str!("../docs/rules.md")]

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct ManualExamples;

mod advice;
mod choice;
mod colours;
pub mod design;
pub mod draw;
mod error;
mod format;
pub mod generate;
mod maze;
mod memory;
mod parallel;
#[cfg(feature = "pictures")]
mod picture;
mod printable;

mod record;
#[cfg(test)]
mod samples;
mod sketch;
mod solve;

pub use advice::{Advice, Setting};
pub use choice::Choice;
pub use design::rank;
pub use error::{Error, ErrorKind, Place, Result};
pub use format::{Entry, Format, Reader, Writer, validate};
pub use maze::{Direction, End, Hand, Layout, Likeness, Mask, Maze, Position, Unit};
pub use printable::printable;
pub use record::{Moves, Record};
pub use sketch::Sketch;
pub use solve::{Counts, Distances, Route, Walk, solve_all, try_solve_all};
