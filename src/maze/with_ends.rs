//! A [`Maze`], which is a layout with its ends.

use std::hash::{Hash, Hasher};

use super::bits::BitGrid;
use super::compass::{Direction, Position, Square};
use super::end::End;
use super::layout::{Exits, Layout, Unit};
use crate::message::{Error, Result};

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
///
/// Two mazes are equal if their layouts, their ends and their [headings](Maze::heading) are. With
/// the feature `serde`, a maze is its `layout`, its `start`, its `exits` and its `facing`.
#[derive(Clone, Debug)]
pub struct Maze {
    pub(super) layout: Layout,
    pub(super) start: Square,
    /// The exits are sorted and have no repeats, and there is at least one.
    pub(super) exits: Exits,
    pub(super) facing: Option<Direction>,
}

impl Maze {
    /// Puts a start and exits on a layout. Any doors in a thin outer wall are closed; to have ends
    /// in them, use [`Maze::with_ends`].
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
        Self::with_ends(layout, start.into(), exits.into_iter().map(End::from))
    }

    /// Puts a start and exits on a layout, where each may be a door. The doors of the ends are
    /// opened, and any others in a thin outer wall are closed. One door that is both the start and
    /// an exit stands for the cell behind it.
    ///
    /// This rebuilds a maze from its parts:
    ///
    /// ```
    /// use candycorn::{Maze, generate::Recipe};
    ///
    /// let maze = Recipe::cells(5, 5).seeded(1)?.maze(1)?;
    /// let rebuilt = Maze::with_ends(maze.layout().clone(), maze.start_end(), maze.exit_ends())?;
    /// assert_eq!(rebuilt.facing(maze.heading()), maze);
    /// # Ok::<(), candycorn::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no exit, if an end is a wall or outside the grid, or if a door is not in a thin
    /// outer wall.
    pub fn with_ends(
        mut layout: Layout,
        start: End,
        exits: impl IntoIterator<Item = End>,
    ) -> Result<Self> {
        let start = layout.open_end(start, "start")?;
        let exits = exits.into_iter().map(|exit| layout.open_end(exit, "exit"));
        let exits = exits.collect::<Result<Exits>>()?;
        if exits.is_empty() {
            return Err(Error::ends("a maze needs an exit"));
        }
        Self::from_squares(layout, start, exits)
    }

    /// Makes a maze from ends that are known to be floor. With thin walls, each must be a cell or a
    /// door in the outer wall.
    #[inline]
    pub(crate) fn from_squares(
        mut layout: Layout,
        mut start: Square,
        mut exits: Exits,
    ) -> Result<Self> {
        if !layout.counts(start) && exits.contains(&start) {
            // A door is not counted, so a walk that began and ended in one would count nothing.
            let cell = layout.floor_at(layout.position(start), "start")?;
            exits.retain(|exit| *exit != start);
            exits.push(cell);
            start = cell;
        }
        if exits.len() > 1 {
            exits.sort_unstable();
            exits.dedup();
        }
        if layout.unit() == Unit::Cells {
            for gap in layout.border() {
                if layout.floor().get(gap) && gap != start && exits.binary_search(&gap).is_err() {
                    layout.set_square(gap, false)?;
                }
            }
        }
        Ok(Self { layout, start, exits, facing: None })
    }

    /// Sets the way that the wall followers face at the start.
    #[must_use]
    pub fn facing(mut self, direction: Direction) -> Self {
        self.facing = Some(direction);
        self
    }

    /// Makes the square at `position` floor or wall. Clones of the maze keep theirs.
    ///
    /// ```
    /// use candycorn::{Maze, Position};
    ///
    /// let mut maze: Maze = "3 2  S#E  ...".parse()?;
    /// maze.set_floor(Position::new(0, 1), true)?;
    /// assert_eq!(maze.solve().shortest(), Some(3));
    /// assert!(maze.set_floor(maze.start(), false).is_err());
    /// # Ok::<(), candycorn::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the position is outside the maze, if an end would become wall, if the walls are thin, or
    /// if memory runs out.
    pub fn set_floor(&mut self, position: Position, is_floor: bool) -> Result<()> {
        if self.layout.unit() == Unit::Cells {
            return Err(Error::unsupported(
                "every cell is floor, since thin walls lie between them",
            ));
        }
        let square = self.layout.inner_square(position, "square").map_err(Error::invalid)?;
        if !is_floor && self.is_end(square) {
            return Err(Error::ends(format!("{position} is an end, so it cannot be wall")));
        }
        self.set_square(square, is_floor)
    }

    /// The walls and floor.
    #[inline]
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

    /// The start, with the side of its door if it is one.
    pub fn start_end(&self) -> End {
        self.layout.end(self.start)
    }

    /// The exits in reading order, each with the side of its door if it is one.
    pub fn exit_ends(&self) -> impl Iterator<Item = End> + use<> {
        let mut ends: Vec<End> = self.exits.iter().map(|&exit| self.layout.end(exit)).collect();
        ends.sort_unstable();
        ends.into_iter()
    }

    /// The way that the wall followers face at the start.
    ///
    /// Unless [`Maze::facing`] set it, this is the first of north, east, south and west with the
    /// maze's edge behind it, else the first with any wall behind it, else north.
    #[inline]
    pub fn heading(&self) -> Direction {
        self.facing.unwrap_or_else(|| self.default_heading())
    }

    /// The heading, if the file or the user gave one.
    pub(crate) fn given_heading(&self) -> Option<Direction> {
        self.facing
    }

    /// The heading, unless it is the one that the rules would give anyway.
    pub(crate) fn special_heading(&self) -> Option<Direction> {
        self.facing.filter(|&facing| facing != self.default_heading())
    }

    #[inline]
    fn default_heading(&self) -> Direction {
        let (floor, Square { row, col }) = (self.floor(), self.start);
        let rim = usize::from(self.layout.unit() == Unit::Cells && self.start.is_cell());
        // `edge` has a bit for each heading that has the maze's edge behind it.
        let mut edge = usize::from(row + rim + 1 == floor.height())
            | usize::from(col == rim) << 1
            | usize::from(row == rim) << 2
            | usize::from(col + rim + 1 == floor.width()) << 3;
        if self.layout.outside().is_some() {
            let behind =
                |way: &Direction| (0..=rim).fold(self.start, |at, _| at.step(way.opposite()));
            let backed =
                Direction::ALL.into_iter().filter(|way| self.layout.is_beyond(behind(way)));
            edge = backed.map(|way| usize::from(way.bit())).sum();
        }
        let walls = !floor.around(self.start) & 15;
        let backed = if edge != 0 { edge } else { (walls >> 2 | walls << 2) & 15 };
        Direction::ALL[backed.trailing_zeros() as usize % 4]
    }

    #[inline]
    pub(crate) fn floor(&self) -> &BitGrid {
        self.layout.floor()
    }

    /// Makes a square floor or wall. The caller must not make an end into wall.
    pub(crate) fn set_square(&mut self, square: Square, is_floor: bool) -> Result<()> {
        self.layout.set_square(square, is_floor)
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

    pub(crate) fn is_end(&self, square: Square) -> bool {
        square == self.start || self.is_exit(square)
    }

    /// The parts that equality and hashing compare.
    fn identity(&self) -> (&Layout, Square, &[Square], Direction) {
        (&self.layout, self.start, &self.exits, self.heading())
    }

    /// Converts a route's number of squares to the maze's unit. Every second square is a cell.
    #[inline]
    pub(crate) fn count(&self, squares: u64) -> u64 {
        match self.layout.unit() {
            Unit::Squares | Unit::Pixels => squares,
            Unit::Cells => (squares + u64::from(self.start.is_cell())) / 2,
        }
    }
}

impl PartialEq for Maze {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Maze {}

impl Hash for Maze {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}
