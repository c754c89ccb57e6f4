//! The walks through a maze, and how far each one is.

use std::fmt;

use crate::choice::Choice;
use crate::maze::{Hand, Maze};

/// One of the ways through a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Walk {
    /// With the left hand on the wall.
    Left,
    /// With the right hand on the wall.
    Right,
    /// By the shortest route.
    Shortest,
}

impl Walk {
    /// The three walks of the contest, in the order of its answers.
    pub const CONTEST: [Self; 3] = [Self::Left, Self::Right, Self::Shortest];

    pub(crate) fn hand(self) -> Option<Hand> {
        match self {
            Self::Left => Some(Hand::Left),
            Self::Right => Some(Hand::Right),
            Self::Shortest => None,
        }
    }
}

impl Choice for Walk {
    fn choices() -> &'static [Self] {
        &Self::CONTEST
    }

    fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Shortest => "shortest",
        }
    }
}

/// How far each of the three walks is, in the maze's [`Unit`](crate::Unit).
///
/// A count takes in repeats and both ends. `None` means that the walk never arrives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Counts {
    pub(super) left: Option<u64>,
    pub(super) right: Option<u64>,
    pub(super) shortest: Option<u64>,
}

impl Counts {
    #[inline]
    pub(super) fn from_squares(
        maze: &Maze,
        [left, right]: [Option<u64>; 2],
        shortest: Option<u64>,
    ) -> Self {
        let count = |squares: Option<u64>| squares.map(|squares| maze.count(squares));
        Self { left: count(left), right: count(right), shortest: count(shortest) }
    }

    /// With the left hand on the wall.
    pub fn left(self) -> Option<u64> {
        self.left
    }

    /// With the right hand on the wall.
    pub fn right(self) -> Option<u64> {
        self.right
    }

    /// By a shortest route.
    pub fn shortest(self) -> Option<u64> {
        self.shortest
    }

    pub(crate) fn of(self, walk: Walk) -> Option<u64> {
        match walk {
            Walk::Left => self.left,
            Walk::Right => self.right,
            Walk::Shortest => self.shortest,
        }
    }
}

/// The contest's answer line, with `-1` for a walk that never arrives.
impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [left, right, shortest] =
            [self.left, self.right, self.shortest].map(|count| count.map_or(-1, i128::from));
        write!(f, "{left} {right} {shortest}")
    }
}
