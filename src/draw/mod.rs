//! Drawings of a maze and its routes: as text for a terminal, as SVG and PNG, and as pages of a PDF.
//!
//! Later releases may change how drawings look.
//!
//! ```
//! use candycorn::draw::{Scene, Walk};
//! use candycorn::{Entry, Maze};
//!
//! let entry = Entry::from("#####\nS...E\n##.##\n#####".parse::<Maze>()?);
//! let mut svg = Vec::new();
//! Scene::new(&entry).routes(&[Walk::Right, Walk::Shortest]).overlay().write_svg(&mut svg)?;
//! assert!(String::from_utf8_lossy(&svg).contains("Right hand: 7 squares"));
//! # Ok::<(), candycorn::Error>(())
//! ```

#[cfg(feature = "pdf")]
mod binder;
mod canvas;
mod figure;
#[cfg(any(feature = "pdf", feature = "pictures"))]
mod lettering;
mod medium;
#[cfg(feature = "pictures")]
mod on_picture;
#[cfg(feature = "pdf")]
mod pdf;
#[cfg(feature = "pictures")]
mod png;
mod scene;
#[cfg(feature = "pictures")]
mod smooth;
mod svg;
mod terminal;
mod trail;
mod walls;

#[cfg(feature = "pdf")]
pub use binder::Binder;
pub use medium::Medium;
#[cfg(feature = "pdf")]
pub use pdf::{Book, Paper};
pub use scene::Scene;
pub use terminal::Screen;

pub use crate::solve::Walk;
