//! What a maze is: a layout, a start and its exits.

pub(crate) mod bits;
mod built_in;
mod bytes;
mod compass;
mod end;
mod gaps;
mod key;
mod layout;
mod mask;
mod outline;
mod outside;
mod packing;
#[cfg_attr(
    not(feature = "pictures"),
    allow(dead_code, reason = "only pictures measure their pieces")
)]
pub(crate) mod pieces;
mod regions;
#[cfg(feature = "serde")]
mod stored;
mod with_ends;

pub(crate) use bits::BitGrid;
pub use compass::{Direction, Hand, Position};
pub(crate) use compass::{Square, column_letters};
pub use end::End;
pub(crate) use end::{EXIT_COLOUR, START_COLOUR};
pub(crate) use gaps::Gaps;
pub use key::Likeness;
pub(crate) use layout::{Exits, walled_cells};
pub use layout::{Layout, Unit};
pub use mask::Mask;
pub(crate) use regions::Regions;
pub use with_ends::Maze;
