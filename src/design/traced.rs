//! The refusal that simulating and improving share.

use crate::maze::{Maze, Unit};
use crate::message::{Error, Result};

/// Refuses a traced picture, whose pixels are neither a visitor's steps nor movable walls.
pub(super) fn refuse_traced(maze: &Maze, verb: &str) -> Result<()> {
    if maze.layout().unit() == Unit::Pixels {
        return Err(Error::unsupported(format!(
            "cannot {verb} a traced picture, which has pixels and no grid of walls"
        ))
        .with_hint("redraw the maze on a square grid, as a picture or as text"));
    }
    Ok(())
}
