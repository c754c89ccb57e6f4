//! The library, through its public interface.

mod arbitrary;
mod dice;
mod drawings;
mod formats;
mod grids;
mod parts;
#[cfg(feature = "pictures")]
mod pictures;
mod ranking;
mod released;
mod round_trips;
mod seeds;
mod streams;
