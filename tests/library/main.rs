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
#[cfg(feature = "pictures")]
mod painting;
mod parts;
#[cfg(feature = "pictures")]
mod picture_files;
#[cfg(feature = "pictures")]
mod pictures;
mod ranking;
mod rng;
mod round_trips;
mod seeds;
#[cfg(feature = "pictures")]
mod sketches;
#[cfg(feature = "spreadsheets")]
mod spreadsheets;
mod streams;
mod thin_walls;
#[cfg(feature = "pictures")]
mod tracing;
