//! Positions, directions and hands.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};

/// A row and a column in a maze's [`Unit`](crate::Unit), from 0 at the top left.
///
/// ```
/// use candycorn::Position;
///
/// assert_eq!("7,1".parse::<Position>()?, Position::new(7, 1));
/// assert_eq!(Position::new(7, 1).to_string(), "7,1");
/// # Ok::<(), candycorn::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    row: usize,
    col: usize,
}

impl Position {
    /// The position at `row` and `col`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The row, from 0 at the top.
    pub const fn row(self) -> usize {
        self.row
    }

    /// The column, from 0 at the left.
    pub const fn col(self) -> usize {
        self.col
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.split_once(',')
            .and_then(|(row, col)| {
                Some(Self::new(row.trim().parse().ok()?, col.trim().parse().ok()?))
            })
            .ok_or_else(|| Error::invalid("a position is ROW,COL, counted from 0, such as 7,1"))
    }
}

/// One square of the grid. It differs from a [`Position`] where the unit is cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Square {
    pub row: usize,
    pub col: usize,
}

impl Square {
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The square that holds a thin-wall maze's cell.
    pub const fn of_cell(row: usize, col: usize) -> Self {
        Self::new(2 * row + 1, 2 * col + 1)
    }

    pub const fn is_cell(self) -> bool {
        self.row % 2 == 1 && self.col % 2 == 1
    }

    /// The next square. Stepping off the top or the left wraps to a square outside any grid.
    #[inline]
    pub const fn step(self, direction: Direction) -> Self {
        let (down, across) = direction.offset();
        Self::new(self.row.wrapping_add_signed(down), self.col.wrapping_add_signed(across))
    }

    /// The way to `other`, which is in the same row or column.
    pub fn toward(self, other: Self) -> Direction {
        match (other.row.cmp(&self.row), other.col > self.col) {
            (std::cmp::Ordering::Less, _) => Direction::North,
            (std::cmp::Ordering::Greater, _) => Direction::South,
            (_, true) => Direction::East,
            (_, false) => Direction::West,
        }
    }
}

/// A way to move or to face. North is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Toward row 0.
    North,
    /// Away from column 0.
    East,
    /// Away from row 0.
    South,
    /// Toward column 0.
    West,
}

impl Direction {
    /// Clockwise from north, which is the order that breaks every tie.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// `N`, `E`, `S` or `W`.
    pub const fn letter(self) -> char {
        ['N', 'E', 'S', 'W'][self as usize]
    }

    const fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }

    /// The change in row and in column.
    #[inline]
    pub(crate) const fn offset(self) -> (isize, isize) {
        [(-1, 0), (0, 1), (1, 0), (0, -1)][self as usize]
    }

    #[inline]
    pub(crate) const fn clockwise(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }

    #[inline]
    pub(crate) const fn opposite(self) -> Self {
        self.clockwise(2)
    }

    /// The side that `hand` is on when facing this way.
    #[inline]
    pub(crate) const fn side(self, hand: Hand) -> Self {
        match hand {
            Hand::Left => self.clockwise(3),
            Hand::Right => self.clockwise(1),
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Takes a name or its first letter, in either case.
impl FromStr for Direction {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = |way: &Self| {
            text.eq_ignore_ascii_case(way.name()) || text.eq_ignore_ascii_case(&way.name()[..1])
        };
        let found = Self::ALL.into_iter().find(named);
        found.ok_or_else(|| Error::invalid("a direction is north, east, south or west"))
    }
}

/// The hand that a walker keeps on the wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hand {
    /// Tries left, ahead, right, behind.
    Left,
    /// Tries right, ahead, left, behind.
    Right,
}

impl Hand {
    pub(crate) const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub(crate) const fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}
