//! The media: SVG, pixels and PDF. Each is a [`Canvas`] of plain shapes, and knows nothing of mazes.

#[cfg(feature = "pictures")]
pub mod bitmap;
pub mod canvas;
#[cfg(any(feature = "pdf", feature = "pictures"))]
mod font;
#[cfg(feature = "pictures")]
pub mod gif;
#[cfg(feature = "pdf")]
pub mod pdf;
#[cfg(feature = "pictures")]
pub mod raster;
pub mod svg;
#[cfg(any(feature = "pdf", feature = "pictures"))]
pub mod text;

pub use canvas::{BLACK, Canvas, Colour, Label, Pen, Point, Rect, Stroke, WHITE, text_width};
