//! Where mazes come from: the `options` that say how to read, the `files`, and their `batch`es.

mod batch;
mod files;
mod options;

pub use batch::{Batch, Inputs, Need};
pub use files::{FileArgs, ReadFiles, is_standard};
pub use options::ReadArgs;
