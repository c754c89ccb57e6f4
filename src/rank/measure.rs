//! The numbers that describe a maze.

use super::shape::Shape;
use crate::maze::Maze;
use crate::message::{Result, choices};
use crate::solve::{Counts, Walk};
use crate::system::memory::or_panic;
use crate::tiling::TiledMaze;

/// One number about a maze, in its unit. Only what can be reached from the start is measured.
///
/// In a thin-wall maze, a door counts as an open side of its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Measure {
    /// The left-hand count.
    Left,
    /// The right-hand count.
    Right,
    /// The shortest count.
    Shortest,
    /// The smaller of `Left` and `Right`. A walk that never reaches an exit is left out.
    Hand,
    /// `Hand` minus `Shortest`.
    Wasted,
    /// Positions with exactly one open side, other than the start and the exits.
    DeadEnds,
    /// Positions with three or four open sides.
    Junctions,
    /// Independent cycles: pairs of open neighbours, minus positions, plus one.
    Loops,
    /// Junctions on the route of [`Maze::shortest_route`], its two ends included.
    Decisions,
    /// The count of [`Walk::Seeker`], who always heads for the nearest exit.
    Seeker,
    /// The smaller of `Hand` and `Seeker`, minus `Shortest`.
    Lost,
}

choices! {
    Measure:
    Left = "left";
    Right = "right";
    Shortest = "shortest";
    Hand = "hand";
    Wasted = "wasted";
    DeadEnds = "dead_ends" | "dead-ends";
    Junctions = "junctions";
    Loops = "loops";
    Decisions = "decisions";
    Seeker = "seeker";
    Lost = "lost";
}

impl Measure {
    /// This one measure of `maze`, with no more work than it needs.
    pub(super) fn of(self, maze: &Maze, counts: Counts) -> Result<Option<u64>> {
        let mut measures = Measures { counts, shape: Shape::default(), seeker: None };
        match self {
            Self::Left | Self::Right | Self::Shortest | Self::Hand | Self::Wasted => {}
            Self::DeadEnds | Self::Junctions | Self::Loops | Self::Decisions => {
                measures.shape = Shape::of(maze)?
            }
            Self::Seeker | Self::Lost => measures.seeker = maze.count_of(Walk::Seeker, counts)?,
        }
        Ok(measures.get(self))
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Measures {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(
            <Measure as crate::Choice>::choices()
                .iter()
                .map(|&measure| (measure, self.get(measure))),
        )
    }
}

/// Every [`Measure`] of one maze. With the feature `serde`, it is serialised as a map by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measures {
    counts: Counts,
    shape: Shape,
    seeker: Option<u64>,
}

impl Measures {
    /// Measures `maze`, whose `counts` are known. Time is linear in the squares.
    ///
    /// # Panics
    ///
    /// If memory runs out, which [`Measures::try_of`] reports instead.
    pub fn of(maze: &Maze, counts: Counts) -> Self {
        or_panic(Self::try_of(maze, counts))
    }

    /// [`Measures::of`] for a maze that may be too large.
    pub fn try_of(maze: &Maze, counts: Counts) -> Result<Self> {
        Ok(Self { counts, shape: Shape::of(maze)?, seeker: maze.count_of(Walk::Seeker, counts)? })
    }

    pub(crate) fn of_tiled(maze: &TiledMaze, counts: Counts) -> Result<Self> {
        let (cells, arrives) = maze.route(Walk::Seeker)?;
        Ok(Self {
            counts,
            shape: Shape::of_tiled(maze)?,
            seeker: arrives.then_some(cells.len() as u64),
        })
    }

    /// The value of `measure`, or `None` if it needs a walk that never reaches an exit.
    pub fn get(&self, measure: Measure) -> Option<u64> {
        let Self { counts, shape, seeker } = *self;
        let hand = [counts.left(), counts.right()].into_iter().flatten().min();
        match measure {
            Measure::Left => counts.left(),
            Measure::Right => counts.right(),
            Measure::Shortest => counts.shortest(),
            Measure::Hand => hand,
            Measure::Wasted => Some(hand? - counts.shortest()?),
            Measure::DeadEnds => Some(shape.dead_ends),
            Measure::Junctions => Some(shape.junctions),
            Measure::Loops => Some(shape.loops),
            Measure::Decisions => shape.decisions,
            Measure::Seeker => seeker,
            Measure::Lost => Some([hand, seeker].into_iter().flatten().min()? - counts.shortest()?),
        }
    }
}
