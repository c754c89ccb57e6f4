//! PDF in vectors, with searchable text in embedded fonts. Each page is written as it is painted.

mod document;
mod file;
mod subset;

pub use document::Pdf;
