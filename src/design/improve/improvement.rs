//! A better layout, and the walls to change to get it.

use super::chain::Problem;
use crate::maze::{Direction, Maze, Position, Square, Unit};
use crate::message::Result;
use crate::rank::{Measure, Measures};
use crate::system::memory;

/// What to do with a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Action {
    /// Take it down.
    Open,
    /// Put it up.
    Close,
}

/// One wall to open or to close.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Change {
    /// What to do.
    pub action: Action,
    /// The square or, for a thin wall, the cell to the north or west of it.
    pub position: Position,
    /// For a thin wall, the side of that cell: east or south.
    pub side: Option<Direction>,
    /// Its name on a plan with a grid: `C7` for a square, and `C7-D7` for the wall between two cells.
    pub reference: String,
}

impl Change {
    fn at(maze: &Maze, square: Square) -> Self {
        let layout = maze.layout();
        let action = if layout.floor().get(square) { Action::Open } else { Action::Close };
        if layout.unit() != Unit::Cells {
            let position = layout.position(square);
            return Self { action, position, side: None, reference: position.reference() };
        }
        let side = if square.row % 2 == 1 { Direction::East } else { Direction::South };
        let [position, other] =
            [side.opposite(), side].map(|way| layout.position(square.step(way)));
        let reference = format!("{}-{}", position.reference(), other.reference());
        Self { action, position, side: Some(side), reference }
    }
}

/// The best layout that a [`Search`](super::Search) found. With the feature `serde`, it serialises as
/// the command line's JSON does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Improvement {
    by: Measure,
    before: Measures,
    after: Measures,
    ceiling: Option<u64>,
    tries: u64,
    changes: Vec<Change>,
    #[cfg_attr(feature = "serde", serde(skip))]
    maze: Maze,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) changed: Vec<Square>,
}

impl Improvement {
    pub(super) fn new(problem: &Problem, changed: &[Square], tries: u64) -> Result<Self> {
        let mut maze = problem.draft.clone();
        for &square in changed {
            maze.set_square(square, !maze.floor().get(square))?;
        }
        Ok(Self {
            by: problem.measure,
            before: problem.before,
            after: Measures::try_of(&maze, maze.try_solve()?)?,
            ceiling: problem.ceiling,
            tries,
            changes: memory::collect(changed.iter().map(|&square| Change::at(&maze, square)))?,
            maze,
            changed: memory::collect(changed.iter().copied())?,
        })
    }

    /// The improved maze. It is the draft itself if nothing better was found.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// The measure that was to be raised.
    pub fn by(&self) -> Measure {
        self.by
    }

    /// The draft's measures.
    pub fn before(&self) -> Measures {
        self.before
    }

    /// The improved maze's measures.
    pub fn after(&self) -> Measures {
        self.after
    }

    /// What no layout can pass in that measure, where that is proven: for a maze without loops that
    /// is entered from its outer wall. It may be more than any layout reaches.
    pub fn ceiling(&self) -> Option<u64> {
        self.ceiling
    }

    /// The walls that differ from the draft's, in reading order.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }
}
