//! Reading and writing mazes. Imports point down this list:
//!
//! - `split` shares the reading of one large file among threads.
//! - `reader` and `writer` are the public ends, and `registry` gives them each format's codec.
//! - A format is a module with a `CODEC`. `foreign` names the types of file that have none.
//! - `tables` reads a table of symbols for all the formats that have one. It stands on `lines`.
//! - `codec` is what a format must provide. `symbols`, `ruling`, `side_flags`, `title`, `source`, `excerpts`,
//!   `cell_list`, `wall_bits` and `encode` are what several of them share.
//! - `ends` makes an `entry` of a draft, with the help of `stated`.
//! - `stream` buffers the input, and `kind`, `options` and `symbol` are what the user can say about it.

mod cell_list;
mod codec;
mod costs;
mod encode;
mod ends;
mod entry;
mod excerpts;
mod foreign;
#[cfg(feature = "json")]
mod graph;
mod grid;
mod hex;
mod json;
mod judge;
mod kind;
mod lines;
mod mask;
mod maz;
mod movingai;
mod npy;
mod num;
mod options;
pub(crate) mod picture;
mod pyamaze;
mod reader;
mod record;
mod registry;
mod ruling;
mod side_flags;
mod source;
mod split;
mod spreadsheet;
mod stated;
mod stream;
mod symbol;
mod symbols;
mod tables;
mod title;
mod wall_bits;
mod writer;

pub use costs::GivenCost;
pub use entry::Entry;
pub use judge::validate;
pub use kind::Format;
pub use options::{GivenEnd, ReadOptions};
pub use reader::Reader;
pub use record::{Moves, Record};
pub use split::{Part, Share, SplitReader};
pub use writer::Writer;
