//! The walks through a maze, and how far each one is.

use std::fmt;

use super::seeker::Seeker;
use crate::maze::{Hand, Maze};
use crate::message::{Result, choices};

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
    /// Always to the unvisited neighbour that is nearest an exit as the crow flies, and back the way
    /// that it came where there is none.
    Seeker,
}

impl Walk {
    /// The three walks of the contest, in the order of its answers.
    pub const CONTEST: [Self; 3] = [Self::Left, Self::Right, Self::Shortest];

    pub(crate) fn hand(self) -> Option<Hand> {
        match self {
            Self::Left => Some(Hand::Left),
            Self::Right => Some(Hand::Right),
            Self::Shortest | Self::Seeker => None,
        }
    }
}

choices! {
    Walk:
    Left = "left";
    Right = "right";
    Shortest = "shortest";
    Seeker = "seeker";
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
    pub(crate) fn new(left: Option<u64>, right: Option<u64>, shortest: Option<u64>) -> Self {
        Self { left, right, shortest }
    }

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
}

impl Maze {
    /// The count of `walk`, in a maze whose three `counts` are known. `None` if it never arrives.
    ///
    /// ```
    /// use candycorn::{Maze, Walk};
    ///
    /// let maze: Maze = "4 3  S.#E  .##.  ....".parse()?;
    /// assert_eq!(maze.count_of(Walk::Seeker, maze.solve())?, Some(10));
    /// # Ok::<(), candycorn::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If memory runs out. The seeker needs three bits a square.
    pub fn count_of(&self, walk: Walk, counts: Counts) -> Result<Option<u64>> {
        Ok(match walk {
            Walk::Left => counts.left,
            Walk::Right => counts.right,
            Walk::Shortest => counts.shortest,
            Walk::Seeker if counts.shortest.is_none() => None,
            Walk::Seeker => Seeker::new(self)?.count(self),
        })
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
