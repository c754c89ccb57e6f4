//! Mazes of hexagonal, triangular and round cells.
//!
//! They are generated, counted, stored in a [graph file](crate::Format::Graph) and drawn. Everything
//! else needs square cells.
//!
//! ```
//! use candycorn::tiling::{TiledRecipe, Tiling};
//!
//! let maze = TiledRecipe::new(Tiling::Hex, 8, 6)?.maze(7, 1)?;
//! let counts = maze.solve()?;
//! assert_eq!(counts.left().zip(counts.right()).map(|(left, right)| left + right), Some(2 * 8 * 6));
//! # Ok::<(), candycorn::Error>(())
//! ```

mod carve;
mod geometry;
mod maze;
mod recipe;
#[cfg(test)]
mod tests;
mod tiles;
mod walks;

pub(crate) use geometry::Place;
pub(crate) use maze::TiledEnd;
pub use maze::TiledMaze;
pub use recipe::TiledRecipe;
#[cfg(feature = "json")]
pub(crate) use tiles::Tiles;
pub use tiles::Tiling;
