//! Designing a maze for visitors: how they would fare in it, and which walls to move.
//!
//! The visitors are models. They say how two layouts compare, and nothing about real people's times.
//!
//! ```
//! use candycorn::design::{Brief, Crowd, Visitor};
//! use candycorn::generate::Recipe;
//! use candycorn::rank::Measure;
//!
//! let draft = Recipe::cells(8, 8).seeded(1)?.maze(1)?;
//! let better = Brief::new().changes(4).effort(2000).search(&draft)?.finish()?;
//! assert!(better.after().get(Measure::Lost) > better.before().get(Measure::Lost));
//!
//! let simulation = Crowd::new(100).send(better.maze())?;
//! assert_eq!(simulation.of(Visitor::Explorer).gave_up, 0);
//! # Ok::<(), candycorn::Error>(())
//! ```

mod improve;
mod simulate;
mod traced;

pub use improve::{Action, Brief, Change, Improvement, Search};
pub use simulate::{Crowd, Outcome, Simulation, Visitor};
