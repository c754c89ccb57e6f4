//! The library, through its public interface.

mod alphabets;
mod arbitrary;
mod arrays;
mod designs;
mod drawings;
mod formats;
mod grids;
#[cfg(feature = "json")]
mod json;
mod movingai;
mod outlines;
#[cfg(feature = "pictures")]
mod painting;
mod parts;
#[cfg(feature = "pictures")]
mod picture_files;
#[cfg(feature = "pictures")]
mod pictures;
mod ranking;
mod readings;
mod rng;
mod round_trips;
#[cfg(feature = "pictures")]
mod scenes;
mod seeds;
#[cfg(feature = "pictures")]
mod sketches;
mod source_files;
#[cfg(feature = "spreadsheets")]
mod spreadsheets;
#[cfg(feature = "pictures")]
mod staging;
mod streams;
mod thin_walls;
#[cfg(feature = "pictures")]
mod tracing;
