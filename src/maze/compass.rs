//! Positions, directions and hands.

use std::fmt;
use std::str::FromStr;

use crate::message::{Error, Result, choices};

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

    /// Its name on a plan with a grid, as in a spreadsheet: the column's letters, then the row from 1.
    ///
    /// ```
    /// assert_eq!(candycorn::Position::new(6, 27).reference(), "AB7");
    /// ```
    pub fn reference(self) -> String {
        format!("{}{}", column_letters(self.col), self.row as u128 + 1)
    }
}

/// A column's name: A to Z, then AA and so on.
pub(crate) fn column_letters(col: usize) -> String {
    let mut letters = (col / 26).checked_sub(1).map(column_letters).unwrap_or_default();
    letters.push(char::from(b'A' + (col % 26) as u8));
    letters
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some((row, col)) = text.split_once(',')
            && let (Ok(row), Ok(col)) = (row.trim().parse(), col.trim().parse())
        {
            return Ok(Self::new(row, col));
        }
        Err(Error::invalid("a position is ROW,COL, counted from 0, such as 7,1"))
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

    /// Whether it is where the corners of four cells meet.
    pub const fn is_post(self) -> bool {
        self.row.is_multiple_of(2) && self.col.is_multiple_of(2)
    }

    /// The moves to `other` in an empty room.
    pub const fn distance(self, other: Self) -> usize {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }

    /// The eight squares that touch it at a side or a corner.
    pub fn surrounding(self) -> impl Iterator<Item = Self> {
        Direction::ALL
            .into_iter()
            .flat_map(move |way| [self.step(way), self.step(way).step(way.clockwise(1))])
    }

    /// The cells that it is or touches, by their rows and columns among cells, with repeats.
    pub fn cells_touched(self) -> [Self; 4] {
        let [above, below] = [self.row.wrapping_sub(1) / 2, self.row / 2];
        let [left, right] = [self.col.wrapping_sub(1) / 2, self.col / 2];
        [(above, left), (above, right), (below, left), (below, right)]
            .map(|(row, col)| Self::new(row, col))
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
    /// The directions clockwise from north, which is the order that breaks every tie.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// `N`, `E`, `S` or `W`.
    pub const fn letter(self) -> char {
        ['N', 'E', 'S', 'W'][self as usize]
    }

    /// The change in row and in column. A table avoids a jump that would be hard to predict.
    #[inline]
    pub(crate) const fn offset(self) -> (isize, isize) {
        const OFFSETS: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
        OFFSETS[self as usize]
    }

    /// Its bit in a set of sides: north 1, east 2, south 4 and west 8.
    #[inline]
    pub(crate) const fn bit(self) -> u8 {
        1 << self as u8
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

choices! {
    Direction:
    North = "north" | "n";
    East = "east" | "e";
    South = "south" | "s";
    West = "west" | "w";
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
