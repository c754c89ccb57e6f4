//! The library, through its public interface.

mod dice;
mod drawings;
mod formats;
mod grids;
#[cfg(feature = "pictures")]
mod pictures;
mod round_trips;
mod seeds;
