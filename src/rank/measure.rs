//! The numbers that describe a maze.

use super::shape::Shape;
use crate::choice::Choice;
use crate::error::Result;
use crate::maze::Maze;
use crate::memory::or_panic;
use crate::solve::Counts;

/// One number about a maze, in its unit. Only what can be reached from the start is measured.
///
/// A position's *ways* are its open sides; in a thin-wall maze, a door is one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Measure {
    /// The left-hand count.
    Left,
    /// The right-hand count.
    Right,
    /// The shortest count.
    Shortest,
    /// The smaller of left and right: what the luckier wall follower walks.
    Hand,
    /// `Hand` minus `Shortest`.
    Wasted,
    /// Positions with exactly one way, other than the start and the exits.
    DeadEnds,
    /// Positions with three ways or four.
    Junctions,
    /// Independent cycles: pairs of open neighbours, minus positions, plus one.
    Loops,
    /// Junctions on the route of [`Maze::shortest_route`], its two ends included.
    Decisions,
}

impl Measure {
    /// Every measure.
    pub const ALL: &[Self] = &[
        Self::Left,
        Self::Right,
        Self::Shortest,
        Self::Hand,
        Self::Wasted,
        Self::DeadEnds,
        Self::Junctions,
        Self::Loops,
        Self::Decisions,
    ];

    /// The name of its field in JSON and CSV.
    pub fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Shortest => "shortest",
            Self::Hand => "hand",
            Self::Wasted => "wasted",
            Self::DeadEnds => "dead_ends",
            Self::Junctions => "junctions",
            Self::Loops => "loops",
            Self::Decisions => "decisions",
        }
    }

    /// Whether the three counts give it, with no look at the maze.
    fn follows_from_counts(self) -> bool {
        match self {
            Self::Left | Self::Right | Self::Shortest | Self::Hand | Self::Wasted => true,
            Self::DeadEnds | Self::Junctions | Self::Loops | Self::Decisions => false,
        }
    }

    /// This one measure of `maze`, with no more work than it needs.
    pub(super) fn of(self, maze: &Maze, counts: Counts) -> Result<Option<u64>> {
        let shape = if self.follows_from_counts() { Shape::default() } else { Shape::of(maze)? };
        Ok(Measures { counts, shape }.get(self))
    }
}

impl Choice for Measure {
    fn choices() -> &'static [Self] {
        Self::ALL
    }

    fn name(self) -> &'static str {
        self.name()
    }

    fn aliases(self) -> &'static [&'static str] {
        if self == Self::DeadEnds { &["dead-ends"] } else { &[] }
    }
}

/// Every [`Measure`] of one maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measures {
    counts: Counts,
    shape: Shape,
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
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn try_of(maze: &Maze, counts: Counts) -> Result<Self> {
        Ok(Self { counts, shape: Shape::of(maze)? })
    }

    /// `None` if the measure rests on a walk that never arrives.
    pub fn get(&self, measure: Measure) -> Option<u64> {
        let Self { counts, shape } = self;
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
        }
    }
}
