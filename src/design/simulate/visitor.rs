//! The kinds of visitor who choose at random.

use crate::message::choices;

/// A kind of visitor who chooses at random.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Visitor {
    /// Takes an unvisited neighbour. Where there is none, goes back the way that it first came.
    Explorer,
    /// Takes any way but the one that it came by, and turns round only in a dead end.
    Wanderer,
}

choices! {
    Visitor:
    Explorer = "explorer";
    Wanderer = "wanderer";
}
