//! Walls and floor, without a start or an exit.

use std::sync::Arc;

use super::bits::{BitGrid, EVEN_BITS};
use super::compass::{Direction, Position, Square};
use super::end::End;
use crate::message::{Error, Result, choices};

/// A maze's exits. There is nearly always just one, which needs no allocation.
pub(crate) type Exits = smallvec::SmallVec<[Square; 1]>;

/// What a maze's counts, sizes and positions are given in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unit {
    /// Walls take up whole squares, as in the contest.
    Squares,
    /// Walls are thin and lie between cells, as in micromouse.
    Cells,
    /// A picture that no grid fits was traced, and each of its pixels is a square.
    Pixels,
}

choices! {
    Unit:
    Squares = "squares";
    Cells = "cells";
    Pixels = "pixels";
}

/// The walls and floor of a maze, at one bit a square. Clones share the bits.
///
/// Thin walls are held as squares too: w×h cells take (2w+1)×(2h+1) squares, so that one engine
/// serves both units.
///
/// With the feature `serde`, it is its `unit` and its `rows`. A row of squares is a string of `#`
/// and `.`, and a row of cells has each one's byte of [`Layout::to_bytes`] as a hexadecimal digit.
/// A position that is [outside](Layout::is_outside) is a space.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    floor: Arc<BitGrid>,
    /// The squares beyond the outer wall, if there are any. None of them is floor.
    pub(super) outside: Option<Arc<BitGrid>>,
    unit: Unit,
}

impl Layout {
    /// The most squares along a side.
    pub(crate) const MAX_SIDE: usize = 65_535;

    /// A layout of squares, with floor wherever `is_floor` says so.
    ///
    /// # Errors
    ///
    /// If a side is 0 or over 65,535.
    pub fn from_squares(
        width: usize,
        height: usize,
        mut is_floor: impl FnMut(Position) -> bool,
    ) -> Result<Self> {
        Self::check_size(width, height, Unit::Squares)?;
        let floor = BitGrid::from_fn(width, height, |at| is_floor(Position::new(at.row, at.col)))?;
        Ok(Self::new(floor, Unit::Squares))
    }

    /// A layout of cells with thin walls, open wherever `is_open` says so.
    ///
    /// It is asked once about each wall: about every cell's east and south sides, and about the
    /// north and west sides on the outer wall.
    ///
    /// ```
    /// use candycorn::{Direction, Layout, Position};
    ///
    /// let corridor = Layout::from_cells(3, 1, |cell, side| side == Direction::East && cell.col() < 2)?;
    /// assert!(corridor.is_open(Position::new(0, 1), Direction::West));
    /// # Ok::<(), candycorn::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a side is 0 or over 32,767.
    pub fn from_cells(
        width: usize,
        height: usize,
        mut is_open: impl FnMut(Position, Direction) -> bool,
    ) -> Result<Self> {
        let mut floor = walled_cells(width, height)?;
        for row in 0..height {
            for col in 0..width {
                for side in Direction::ALL {
                    let was_asked =
                        side == Direction::North && row > 0 || side == Direction::West && col > 0;
                    if !was_asked && is_open(Position::new(row, col), side) {
                        floor.set(Square::of_cell(row, col).step(side), true);
                    }
                }
            }
        }
        Ok(Self::new(floor, Unit::Cells))
    }

    /// For cells, `floor` must be a lattice: see [`Layout::is_lattice`].
    pub(crate) fn new(floor: BitGrid, unit: Unit) -> Self {
        Self { floor: Arc::new(floor), outside: None, unit }
    }

    /// A layout with this outline and unit, and the part of `floor` that is not outside.
    pub(crate) fn with_floor(&self, mut floor: BitGrid) -> Self {
        if let Some(outside) = self.outside() {
            floor.combine(outside, |floor, outside| floor & !outside);
        }
        Self { floor: Arc::new(floor), ..self.clone() }
    }

    #[inline]
    pub(crate) fn outside(&self) -> Option<&BitGrid> {
        self.outside.as_deref()
    }

    /// Refuses a size, given in `unit`, that is empty or past the limit.
    #[inline]
    pub(crate) fn check_size(width: usize, height: usize, unit: Unit) -> Result<()> {
        let limit = match unit {
            Unit::Squares | Unit::Pixels => Self::MAX_SIDE,
            Unit::Cells => Self::MAX_SIDE / 2,
        };
        if width > limit || height > limit {
            Err(Self::too_large(unit))
        } else if width == 0 || height == 0 {
            Err(Error::invalid(format!("a maze of {width}x{height} has no {unit}")))
        } else {
            Ok(())
        }
    }

    pub(crate) fn too_large(unit: Unit) -> Error {
        let cells = if unit == Unit::Cells { " (32,767 cells)" } else { "" };
        Error::limit(format!("the maze is past the size limit of 65,535 squares{cells} a side"))
    }

    /// The unit of this layout's sizes and positions.
    #[inline]
    pub fn unit(&self) -> Unit {
        self.unit
    }

    /// The width, in [`Layout::unit`].
    pub fn width(&self) -> usize {
        self.in_unit(self.floor.width())
    }

    /// The height, in [`Layout::unit`].
    pub fn height(&self) -> usize {
        self.in_unit(self.floor.height())
    }

    /// Whether one can stand at `position`. Every cell is floor, unless it is outside.
    pub fn is_floor(&self, position: Position) -> bool {
        self.square(position).is_some_and(|square| self.floor.get(square))
    }

    /// Whether `position` is floor with no wall on its side `direction`.
    ///
    /// For cells, a door in the outer wall is such a side.
    pub fn is_open(&self, position: Position, direction: Direction) -> bool {
        let open = |square| self.floor.get(square);
        self.square(position).is_some_and(|square| open(square) && open(square.step(direction)))
    }

    fn in_unit(&self, squares: usize) -> usize {
        match self.unit {
            Unit::Squares | Unit::Pixels => squares,
            Unit::Cells => squares / 2,
        }
    }

    #[inline]
    pub(crate) fn floor(&self) -> &BitGrid {
        &self.floor
    }

    /// Makes one square floor or wall, in a copy of the bits if they are shared.
    pub(crate) fn set_square(&mut self, square: Square, is_floor: bool) -> Result<()> {
        if self.floor.get(square) != is_floor {
            if Arc::strong_count(&self.floor) > 1 {
                self.floor = Arc::new(self.floor.try_clone()?);
            }
            Arc::make_mut(&mut self.floor).set(square, is_floor);
        }
        Ok(())
    }

    /// The same squares, counted in another unit.
    pub(crate) fn counted_in(&self, unit: Unit) -> Self {
        Self { unit, ..self.clone() }
    }

    /// The number of squares, which measures the work that a maze takes.
    pub(crate) fn area(&self) -> usize {
        self.floor.width() * self.floor.height()
    }

    /// Counts the pairs of neighbouring positions that have no wall between them.
    pub(crate) fn links(&self) -> u64 {
        let is_position = |square: Square| self.counts(square) && self.floor.get(square);
        let leads_on = |from: Square, way| {
            let next = from.step(way);
            is_position(next) || self.floor.get(next) && is_position(next.step(way))
        };
        let links = |at| {
            u64::from(leads_on(at, Direction::East)) + u64::from(leads_on(at, Direction::South))
        };
        self.floor.squares().filter(|&square| is_position(square)).map(links).sum()
    }

    /// The square at `position`, if it is inside the grid.
    pub(crate) fn square(&self, position: Position) -> Option<Square> {
        let (row, col) = (position.row(), position.col());
        (row < self.height() && col < self.width()).then(|| match self.unit {
            Unit::Squares | Unit::Pixels => Square::new(row, col),
            Unit::Cells => Square::of_cell(row, col),
        })
    }

    /// The position of `square`; for a door in a thin outer wall, the cell behind it.
    pub(crate) fn position(&self, square: Square) -> Position {
        if self.unit != Unit::Cells {
            let (bottom, right) = (self.height() - 1, self.width() - 1);
            return Position::new(square.row.min(bottom), square.col.min(right));
        }
        // A wall has a cell on each side. Take the one south or east of it, unless that is outside.
        let back = usize::from(self.is_beyond(Square::new(square.row | 1, square.col | 1)));
        Position::new(square.row.saturating_sub(back) / 2, square.col.saturating_sub(back) / 2)
    }

    /// The end that `square` is: a position, or a door in a thin outer wall.
    pub(crate) fn end(&self, square: Square) -> End {
        let position = self.position(square);
        if self.counts(square) {
            return position.into();
        }
        End::door(position, Square::of_cell(position.row(), position.col()).toward(square))
    }

    /// The square at `position`, or the message that it is outside. `role` names it in the message.
    pub(super) fn inner_square(&self, position: Position, role: &str) -> Result<Square, String> {
        let square = self.square(position).ok_or_else(|| self.off_grid(role, position))?;
        if self.is_beyond(square) {
            return Err(format!("the {role} {position} is outside the maze's outline"));
        }
        Ok(square)
    }

    /// The square of floor at `position`. `role` names it in the error.
    pub(crate) fn floor_at(&self, position: Position, role: &str) -> Result<Square> {
        let fault = match self.inner_square(position, role) {
            Ok(square) if self.floor.get(square) => return Ok(square),
            Ok(_) => format!("the {role} {position} is a wall"),
            Err(outside) => outside,
        };
        Err(Error::ends(fault).with_hint("a position is ROW,COL, counted from 0 at the top left"))
    }

    /// The square of an end, whose door is opened if it is closed.
    pub(crate) fn open_end(&mut self, end: End, role: &str) -> Result<Square> {
        let square = self.floor_at(end.position(), role)?;
        let Some(side) = end.side() else { return Ok(square) };
        if self.unit != Unit::Cells {
            return Err(Error::ends(format!(
                "the {role} {end} has a side, but the walls are blocks"
            ))
            .with_hint("a door among blocks is a square, so give its position alone"));
        }
        let door = square.step(side);
        if !self.on_border(door) {
            return Err(Error::ends(format!("the {role} {end} is not on the outer wall"))
                .with_hint("a door is a cell at the edge, and the side of it that faces out"));
        }
        self.set_square(door, true)?;
        Ok(door)
    }

    /// The message for a `position` that is outside the grid.
    pub(crate) fn off_grid(&self, role: &str, position: Position) -> String {
        let (width, height, unit) = (self.width(), self.height(), self.unit);
        format!(
            "the {role} {position} is outside the maze, which is {width} {unit} wide and {height} high"
        )
    }

    /// Whether `square` is a position, and so adds to a route's count.
    #[inline]
    pub(crate) fn counts(&self, square: Square) -> bool {
        self.unit != Unit::Cells || square.is_cell()
    }

    /// The bottom-left cell, and the centre cells in reading order.
    pub(crate) fn micromouse_ends(&self) -> (Square, Exits) {
        let middle = |side: usize| (side - 1) / 2..=side / 2;
        let centre = middle(self.height())
            .flat_map(|row| middle(self.width()).map(move |col| Square::of_cell(row, col)));
        (Square::of_cell(self.height() - 1, 0), centre.collect())
    }

    /// Whether the squares can stand for cells: both sides are odd, every post is wall, and every
    /// cell is floor or outside.
    pub(crate) fn is_lattice(&self) -> bool {
        let floor = self.floor();
        let fits = |row: usize| {
            floor.row(row).iter().enumerate().all(|(word, &bits)| {
                let unwalled = bits | self.outside().map_or(0, |it| it.row(row)[word]);
                let misfits =
                    if row.is_multiple_of(2) { bits & EVEN_BITS } else { !unwalled & !EVEN_BITS };
                misfits & floor.mask(word) == 0
            })
        };
        let odd = |side: usize| side % 2 == 1 && side > 1;
        odd(floor.width()) && odd(floor.height()) && (0..floor.height()).all(fits)
    }
}

/// The squares of `width` by `height` cells with every wall standing.
pub(crate) fn walled_cells(width: usize, height: usize) -> Result<BitGrid> {
    Layout::check_size(width, height, Unit::Cells)?;
    let mut floor = BitGrid::new(2 * width + 1, 2 * height + 1)?;
    for word in 0..floor.stride() {
        let cells = !EVEN_BITS & floor.mask(word);
        for row in 0..height {
            floor.row_mut(2 * row + 1)[word] = cells;
        }
    }
    Ok(floor)
}
