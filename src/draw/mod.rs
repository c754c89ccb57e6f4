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

// Without one of the media, some of what the others share is unused.
#![cfg_attr(not(all(feature = "pdf", feature = "pictures")), allow(unused))]

#[cfg(feature = "pdf")]
mod book;
mod paint;
pub(crate) mod scene;
pub(crate) mod squares;
mod terminal;
mod write;

#[cfg(feature = "pdf")]
pub use book::{Binder, Book, pages::Pages, pages::Paper};
#[cfg(feature = "pictures")]
pub use scene::icon::Icon;
pub use scene::{Scene, length::Length, look::Look, look::Marks};
pub use terminal::screen::Screen;
pub use write::medium::Medium;

pub use crate::solve::Walk;
