//! Drawings of a maze and its routes: as text for a terminal, as SVG and PNG, as animations, and as
//! pages of a PDF.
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

mod animation;
#[cfg(feature = "pdf")]
mod binder;
#[cfg(feature = "pdf")]
mod book;
mod canvas;
pub(crate) mod chart;
mod figure;
#[cfg(feature = "pdf")]
mod fitting;
#[cfg(feature = "pictures")]
mod gif;
mod layer;
mod legend;
mod length;
#[cfg(any(feature = "pdf", feature = "pictures"))]
mod lettering;
mod look;
mod medium;
#[cfg(feature = "pictures")]
mod on_picture;
#[cfg(feature = "pdf")]
mod pages;
mod painter;
#[cfg(feature = "pdf")]
mod pdf;
mod plan;
#[cfg(feature = "pictures")]
mod png;
#[cfg(feature = "pictures")]
mod raster;
mod scene;
#[cfg(feature = "pictures")]
mod smooth;
mod svg;
mod terminal;
mod track;
mod trail;
mod walls;

#[cfg(feature = "pdf")]
pub use binder::Binder;
#[cfg(feature = "pdf")]
pub use book::Book;
pub use length::Length;
pub use look::Look;
pub use medium::Medium;
#[cfg(feature = "pdf")]
pub use pages::{Pages, Paper};
pub use scene::Scene;
pub use terminal::Screen;

pub use crate::solve::Walk;
