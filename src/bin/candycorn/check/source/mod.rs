//! From what was handed in to a program that can be run.

mod code;
mod files;
mod java;
mod language;
mod program;
mod submission;
mod tools;

pub use code::{dropped_result, opens_file};
pub use files::Unfit;
pub use language::Language;
pub use program::{Builder, Built, Program};
pub use submission::Submission;
