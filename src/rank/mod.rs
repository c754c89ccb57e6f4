//! How well a layout confounds its visitors: the measures, and their order.
//!
//! ```
//! use candycorn::Maze;
//! use candycorn::rank::{Measure, Measures, Order};
//!
//! let corridor: Maze = "#####\nS...E\n#####".parse()?;
//! let comb: Maze = "#####\n#.#.#\nS...E\n#.#.#\n#####".parse()?;
//! let measures = Measures::of(&comb, comb.solve());
//! assert_eq!(measures.get(Measure::Wasted), Some(4));
//! assert_eq!(measures.get(Measure::DeadEnds), Some(4));
//!
//! let mut mazes = [&corridor, &comb];
//! mazes.sort_by_cached_key(|maze| Order::by(Measure::Wasted).key(maze, maze.solve()));
//! assert_eq!(mazes, [&comb, &corridor]);
//! # Ok::<(), candycorn::Error>(())
//! ```

mod shape;

use crate::maze::Maze;
use crate::solve::Counts;
use shape::Shape;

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
        [
            "left",
            "right",
            "shortest",
            "hand",
            "wasted",
            "dead_ends",
            "junctions",
            "loops",
            "decisions",
        ][self as usize]
    }

    /// Calls `shape` only for a measure that the counts do not give.
    fn value(self, counts: Counts, shape: impl FnOnce() -> Shape) -> Option<u64> {
        let hand = counts.left().into_iter().chain(counts.right()).min();
        match self {
            Self::Left => counts.left(),
            Self::Right => counts.right(),
            Self::Shortest => counts.shortest(),
            Self::Hand => hand,
            Self::Wasted => Some(hand? - counts.shortest()?),
            Self::DeadEnds => Some(shape().dead_ends),
            Self::Junctions => Some(shape().junctions),
            Self::Loops => Some(shape().loops),
            Self::Decisions => shape().decisions,
        }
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
    pub fn of(maze: &Maze, counts: Counts) -> Self {
        Self { counts, shape: Shape::of(maze) }
    }

    /// `None` if the measure rests on a walk that never arrives.
    pub fn get(&self, measure: Measure) -> Option<u64> {
        measure.value(self.counts, || self.shape)
    }
}

/// An order of mazes, the most confounding first.
///
/// A walk that never arrives is longer than any other, and among those the longest shortest route
/// comes first. Mazes that cannot be solved come last, in either direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Order {
    measure: Measure,
    reversed: bool,
}

/// A maze's place in an [`Order`]. The smallest is first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u64);

impl Order {
    /// The largest `measure` first.
    pub fn by(measure: Measure) -> Self {
        Self { measure, reversed: false }
    }

    /// The other way round.
    pub fn reversed(self) -> Self {
        Self { reversed: !self.reversed, ..self }
    }

    /// The place of `maze`, whose `counts` are known. It takes no time if they give the measure.
    pub fn key(self, maze: &Maze, counts: Counts) -> Key {
        /// Above any count.
        const NEVER: u64 = 1 << 48;
        let Some(shortest) = counts.shortest() else { return Key(u64::MAX) };
        let value = self.measure.value(counts, || Shape::of(maze)).unwrap_or(NEVER + shortest);
        Key(if self.reversed { value } else { 2 * NEVER - value })
    }
}
