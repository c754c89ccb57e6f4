//! What the user says about a file.

use std::path::PathBuf;

use super::kind::Format;
use crate::maze::{Direction, End};

#[derive(Clone, Debug, Default)]
pub(super) struct Options {
    pub format: Option<Format>,
    pub start: Option<End>,
    pub exits: Vec<End>,
    pub facing: Option<Direction>,
    pub walls: Vec<char>,
    /// The folder of the file, which a scenario's maps are found from.
    pub folder: PathBuf,
    /// Whether files that the input names must be left unopened.
    pub is_self_contained: bool,
}
