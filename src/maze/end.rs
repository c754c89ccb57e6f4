//! A start or an exit.

use std::fmt;
use std::str::FromStr;

use super::compass::{Direction, Position};
use crate::message::{Error, Result};

/// The green that marks the start, in drawings and in the pictures that we write.
pub(crate) const START_COLOUR: [u8; 3] = [0x00, 0x96, 0x3C];
/// The red that marks an exit.
pub(crate) const EXIT_COLOUR: [u8; 3] = [0xD0, 0x20, 0x20];

/// A start or an exit: a position and, for a door in a thin outer wall, the side that it is on.
///
/// A wall follower may pass through the cell behind a door without leaving by it, so the two ends
/// `2,0` and `2,0,south` can give different counts. Where walls are blocks, a door is a square like
/// any other and has no side.
///
/// ```
/// use candycorn::{Direction, End, Position};
///
/// let door = End::door(Position::new(2, 0), Direction::South);
/// assert_eq!("2,0,south".parse::<End>()?, door);
/// assert_eq!("2,0".parse::<End>()?, End::from(door.position()));
/// # Ok::<(), candycorn::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct End {
    position: Position,
    side: Option<Direction>,
}

impl End {
    /// The door on the `side` of the cell at `position`.
    pub const fn door(position: Position, side: Direction) -> Self {
        Self { position, side: Some(side) }
    }

    /// The position. For a door, this is the cell behind it.
    pub const fn position(self) -> Position {
        self.position
    }

    /// The side that the door is on, or `None` if the position itself is the end.
    pub const fn side(self) -> Option<Direction> {
        self.side
    }
}

impl From<Position> for End {
    fn from(position: Position) -> Self {
        Self { position, side: None }
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.side {
            Some(side) => write!(f, "{},{side}", self.position),
            None => write!(f, "{}", self.position),
        }
    }
}

impl FromStr for End {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.rsplit_once(',') {
            Some((position, side)) if position.contains(',') => {
                Ok(Self::door(position.parse()?, side.trim().parse()?))
            }
            _ => text.parse::<Position>().map(Self::from),
        }
    }
}
