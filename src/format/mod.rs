//! Reading and writing mazes. Imports point down this list:
//!
//! - `reader` and `writer` are the public ends, and `registry` gives them each format's codec.
//! - A format is a module with a `CODEC`.
//! - `codec` is what a format must provide. `title`, `sheet`, `wall_bits` and `encode` are what
//!   several of them share.
//! - `ends` makes an `entry` of a draft, with the help of `gaps`.
//! - `stream` buffers the input, and `kind` and `options` are what the user can say about it.

mod codec;
mod encode;
mod ends;
mod entry;
mod gaps;
mod grid;
mod judge;
mod kind;
mod lines;
mod maz;
mod movingai;
mod num;
mod options;
pub(crate) mod picture;
mod reader;
mod registry;
mod sheet;
mod stream;
mod title;
mod wall_bits;
mod writer;

pub use entry::Entry;
pub use judge::validate;
pub use kind::Format;
pub use reader::Reader;
pub use writer::Writer;
