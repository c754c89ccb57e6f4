//! What a maze is: a layout, a start and its exits.

pub(crate) mod bits;
mod compass;
mod layout;

pub(crate) use bits::BitGrid;
pub(crate) use compass::Square;
pub use compass::{Direction, Hand, Position};
pub(crate) use layout::walled_cells;
pub use layout::{Layout, Unit};

use crate::error::{Error, Result};

/// Nearly always one square, which then needs no allocation.
pub(crate) type Exits = smallvec::SmallVec<[Square; 1]>;

/// A [`Layout`] with a start and one or more exits.
///
/// ```
/// use candycorn::{Maze, Position};
///
/// let maze: Maze = "######\nS....E\n######".parse()?;
/// assert_eq!(maze.start(), Position::new(1, 0));
/// assert_eq!(maze.solve().shortest(), Some(6));
/// # Ok::<(), candycorn::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    layout: Layout,
    start: Square,
    /// Sorted, without repeats, and never empty.
    exits: Exits,
    facing: Option<Direction>,
}

impl Maze {
    /// Puts a start and exits on a layout.
    ///
    /// ```
    /// use candycorn::{Layout, Maze, Position};
    ///
    /// let room = Layout::from_squares(4, 3, |_| true)?;
    /// let maze = Maze::new(room, Position::new(0, 0), [Position::new(2, 3)])?;
    /// assert_eq!(maze.solve().shortest(), Some(6));
    /// # Ok::<(), candycorn::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no exit, or if an end is a wall or outside the grid.
    pub fn new(
        layout: Layout,
        start: Position,
        exits: impl IntoIterator<Item = Position>,
    ) -> Result<Self> {
        let start = floor_at(&layout, start, "start")?;
        let exits = exits.into_iter().map(|exit| floor_at(&layout, exit, "exit"));
        let exits = exits.collect::<Result<Exits>>()?;
        if exits.is_empty() {
            return Err(Error::ends("a maze needs an exit"));
        }
        Ok(Self::from_squares(layout, start, exits))
    }

    /// The ends must be floor and, for cells, each a cell or a door in the outer wall.
    #[inline]
    pub(crate) fn from_squares(mut layout: Layout, start: Square, mut exits: Exits) -> Self {
        if exits.len() > 1 {
            exits.sort_unstable();
            exits.dedup();
        }
        if layout.unit() == Unit::Cells {
            for gap in layout.border() {
                if layout.floor().get(gap) && gap != start && exits.binary_search(&gap).is_err() {
                    layout.floor_mut().set(gap, false);
                }
            }
        }
        Self { layout, start, exits, facing: None }
    }

    /// Sets the way that the wall followers face at the start.
    #[must_use]
    pub fn facing(mut self, direction: Direction) -> Self {
        self.facing = Some(direction);
        self
    }

    /// The walls and floor.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The start. For a door in a thin outer wall, this is the cell behind it.
    pub fn start(&self) -> Position {
        self.layout.position(self.start)
    }

    /// The exits, in reading order. For a door in a thin outer wall, this is the cell behind it.
    pub fn exits(&self) -> impl Iterator<Item = Position> + '_ {
        let mut exits: Vec<_> = self.exits.iter().map(|&exit| self.layout.position(exit)).collect();
        exits.sort_unstable();
        exits.dedup();
        exits.into_iter()
    }

    /// The way that the wall followers face at the start.
    ///
    /// Unless [`Maze::facing`] set it, this is the first of north, east, south and west with the
    /// maze's edge behind it, else the first with any wall behind it, else north.
    #[inline]
    pub fn heading(&self) -> Direction {
        let (floor, Square { row, col }) = (self.floor(), self.start);
        let rim = usize::from(self.layout.unit() == Unit::Cells && self.start.is_cell());
        // A bit for each heading, set if the edge or a wall is behind it.
        let edge = usize::from(row + rim + 1 == floor.height())
            | usize::from(col == rim) << 1
            | usize::from(row == rim) << 2
            | usize::from(col + rim + 1 == floor.width()) << 3;
        let walls = !floor.around(self.start) & 15;
        let backed = if edge != 0 { edge } else { (walls >> 2 | walls << 2) & 15 };
        self.facing.unwrap_or(Direction::ALL[backed.trailing_zeros() as usize % 4])
    }

    #[inline]
    pub(crate) fn floor(&self) -> &BitGrid {
        self.layout.floor()
    }

    /// The ends must stay floor.
    pub(crate) fn floor_mut(&mut self) -> &mut BitGrid {
        self.layout.floor_mut()
    }

    #[inline]
    pub(crate) fn start_square(&self) -> Square {
        self.start
    }

    #[inline]
    pub(crate) fn exit_squares(&self) -> &[Square] {
        &self.exits
    }

    #[inline]
    pub(crate) fn is_exit(&self, square: Square) -> bool {
        match *self.exits {
            [exit] => exit == square,
            ref exits => exits.binary_search(&square).is_ok(),
        }
    }

    /// The count for a route of `squares` squares. Every second one is a cell.
    #[inline]
    pub(crate) fn count(&self, squares: u64) -> u64 {
        match self.layout.unit() {
            Unit::Squares => squares,
            Unit::Cells => (squares + u64::from(self.start.is_cell())) / 2,
        }
    }
}

/// The square for an end that was given by its position.
pub(crate) fn floor_at(layout: &Layout, position: Position, end: &str) -> Result<Square> {
    let fault = match layout.square(position) {
        Some(square) if layout.floor().get(square) => return Ok(square),
        Some(_) => "a wall".to_owned(),
        None => {
            let (width, height, unit) = (layout.width(), layout.height(), layout.unit());
            format!("outside the maze, which is {width} {unit} wide and {height} high")
        }
    };
    Err(Error::ends(format!("the {end} {position} is {fault}"))
        .with_hint("a position is ROW,COL, counted from 0 at the top left"))
}
