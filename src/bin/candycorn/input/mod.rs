//! Where mazes come from: the `options` that say how to read, the `files`, their `batch`es,
//! and the ones to `pick`.

mod batch;
mod files;
mod options;
mod pick;

pub use batch::{Batch, Inputs, Job, Need};
pub use files::{FileArgs, ReadFiles, is_standard, read_mask};
pub use options::ReadArgs;
pub use pick::Picker;
