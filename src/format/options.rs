//! What the user says about a file.

use std::path::PathBuf;

use super::kind::Format;
use super::symbol::Symbol;
use crate::maze::{Direction, End};

#[derive(Clone, Debug, Default)]
pub(super) struct Options {
    pub format: Option<Format>,
    pub start: Option<End>,
    pub exits: Vec<End>,
    pub start_symbol: Option<Symbol>,
    pub exit_symbols: Vec<Symbol>,
    pub facing: Option<Direction>,
    pub walls: Vec<Symbol>,
    pub floors: Vec<Symbol>,
    /// The folder of the file, which a scenario's maps are found from.
    pub folder: PathBuf,
    /// Whether files that the input names must be left unopened.
    pub is_self_contained: bool,
}

impl Options {
    /// Whether the user has said that `symbol` is floor, or an end.
    pub fn is_named_floor(&self, symbol: Symbol) -> bool {
        self.floors.contains(&symbol)
            || self.start_symbol == Some(symbol)
            || self.exit_symbols.contains(&symbol)
    }

    pub fn names_end_symbols(&self) -> bool {
        self.start_symbol.is_some() || !self.exit_symbols.is_empty()
    }

    /// Whether any symbol has been given a role.
    pub fn names_symbols(&self) -> bool {
        self.names_end_symbols() || !self.walls.is_empty() || !self.floors.is_empty()
    }
}
