//! What the library tells its user: errors, hints and warnings, and the names of an option's values.

mod advice;
mod choice;
mod error;
mod place;
mod words;

pub use advice::{Advice, Setting};
pub use choice::Choice;
pub(crate) use choice::choices;
pub(crate) use error::PAST_MEMORY;
pub use error::{Error, ErrorKind, Result};
pub use place::Place;
pub use words::printable;
pub(crate) use words::{listed, plural};
