//! The order of mazes by one measure.

use super::measure::{Measure, Measures};
use crate::maze::Maze;
use crate::message::Result;
use crate::solve::Counts;
use crate::system::memory::or_panic;

/// This is larger than any count.
const NEVER: u64 = 1 << 48;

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

/// A number that sorts as the key does. Only its order means anything, and only within one release.
impl From<Key> for u64 {
    fn from(key: Key) -> Self {
        key.0
    }
}

impl Order {
    /// The largest `measure` first.
    pub fn by(measure: Measure) -> Self {
        Self { measure, reversed: false }
    }

    /// Puts the smallest first instead.
    pub fn reversed(self) -> Self {
        Self { reversed: !self.reversed, ..self }
    }

    /// The place of `maze`, whose `counts` are known. It takes no time if they give the measure.
    ///
    /// # Panics
    ///
    /// If memory runs out, which [`Order::try_key`] reports instead.
    pub fn key(self, maze: &Maze, counts: Counts) -> Key {
        or_panic(self.try_key(maze, counts))
    }

    /// [`Order::key`] for a maze that may be too large.
    pub fn try_key(self, maze: &Maze, counts: Counts) -> Result<Key> {
        Ok(self.key_of(self.value(maze, counts)?))
    }

    /// The place of a maze with these `measures`.
    pub(crate) fn key_by(self, measures: &Measures) -> Key {
        let shortest = measures.get(Measure::Shortest);
        self.key_of(shortest.map(|shortest| measures.get(self.measure).unwrap_or(NEVER + shortest)))
    }

    fn key_of(self, value: Option<u64>) -> Key {
        Key(value.map_or(u64::MAX, |value| if self.reversed { value } else { 2 * NEVER - value }))
    }

    /// The value to sort by: the measure, or more than any count if it rests on a walk that never
    /// arrives. It is `None` if there is no route.
    pub(crate) fn value(self, maze: &Maze, counts: Counts) -> Result<Option<u64>> {
        let Some(shortest) = counts.shortest() else { return Ok(None) };
        Ok(Some(self.measure.of(maze, counts)?.unwrap_or(NEVER + shortest)))
    }
}
