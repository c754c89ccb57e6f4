//! Layouts of any outline. What lies outside the outer wall is neither floor nor wall.

use std::borrow::Cow;
use std::sync::Arc;

use super::bits::{BitGrid, ones};
use super::compass::{Direction, Position, Square};
use super::layout::{Layout, Unit};
use crate::message::{Error, Result};

impl Layout {
    /// Whether `position` is beyond the outer wall, or in a hole that the maze goes round.
    pub fn is_outside(&self, position: Position) -> bool {
        self.square(position).is_none_or(|square| self.is_beyond(square))
    }

    /// The same layout, in which the positions that `is_outside` picks are outside, and no others.
    /// No route crosses them, and drawings leave them blank. A thin wall that is open to the outside
    /// is a door.
    ///
    /// ```
    /// use candycorn::{Layout, Position};
    ///
    /// let ell = Layout::from_cells(4, 4, |_, _| false)?.with_outside(|at| at.row() < 2 && at.col() >= 2)?;
    /// assert!(ell.is_outside(Position::new(0, 3)) && !ell.is_floor(Position::new(0, 3)));
    /// # Ok::<(), candycorn::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If everything would be outside, or if memory runs out.
    pub fn with_outside(&self, mut is_outside: impl FnMut(Position) -> bool) -> Result<Self> {
        let positions = BitGrid::from_fn(self.width(), self.height(), |at| {
            is_outside(Position::new(at.row, at.col))
        })?;
        if positions.count() == self.width() as u64 * self.height() as u64 {
            return Err(Error::invalid("the whole maze would be outside"));
        }
        let mut floor = self.floor().try_clone()?;
        let outside = match self.unit() {
            Unit::Cells => squares_outside(&positions, &mut floor)?,
            Unit::Squares | Unit::Pixels => positions,
        };
        floor.combine(&outside, |floor, outside| floor & !outside);
        let mut shaped = Self::new(floor, self.unit());
        shaped.outside = (outside.count() > 0).then(|| Arc::new(outside));
        Ok(shaped)
    }

    /// Whether a square is outside the grid, or outside the maze.
    #[inline]
    pub(crate) fn is_beyond(&self, square: Square) -> bool {
        let floor = self.floor();
        square.row >= floor.height()
            || square.col >= floor.width()
            || self.outside().is_some_and(|it| it.get(square))
    }

    /// Whether a square of the maze is in its outer wall, or where that would be.
    pub(crate) fn on_border(&self, square: Square) -> bool {
        let Square { row, col } = square;
        let (bottom, right) = (self.floor().height() - 1, self.floor().width() - 1);
        let is_by_outside = || Direction::ALL.iter().any(|&way| self.is_beyond(square.step(way)));
        match self.outside() {
            None => row == 0 || col == 0 || row == bottom || col == right,
            Some(outside) => !outside.get(square) && is_by_outside(),
        }
    }

    /// Each square that is [on the border](Layout::on_border), once. In a rectangle they come
    /// clockwise from the top left.
    pub(crate) fn border(&self) -> impl Iterator<Item = Square> + use<> {
        let (bottom, right) = (self.floor().height() - 1, self.floor().width() - 1);
        let has_inside = bottom > 0 && right > 0;
        let out = (0..=right).map(|col| Square::new(0, col));
        let down = (1..=bottom).map(move |row| Square::new(row, right));
        let back = (0..right).rev().map(move |col| Square::new(bottom, col));
        let up = (1..bottom).rev().map(|row| Square::new(row, 0));
        let ring = out.chain(down).chain(back.chain(up).filter(move |_| has_inside));
        let outside = self.outside.clone();
        let inner = outside.clone().into_iter().flat_map(beside);
        ring.filter(move |&square| !outside.as_ref().is_some_and(|it| it.get(square))).chain(inner)
    }

    /// The squares inside the outer wall: those that do not touch the outside even at a corner.
    pub(crate) fn unwalled_inside(&self) -> Result<BitGrid> {
        let is_inside = |square: Square| !square.surrounding().any(|next| self.is_beyond(next));
        BitGrid::from_fn(self.floor().width(), self.floor().height(), is_inside)
    }

    /// The squares that are not wall: the floor and the outside.
    pub(crate) fn unwalled(&self) -> Result<Cow<'_, BitGrid>> {
        let Some(outside) = self.outside() else { return Ok(Cow::Borrowed(self.floor())) };
        let mut unwalled = self.floor().try_clone()?;
        unwalled.combine(outside, |floor, outside| floor | outside);
        Ok(Cow::Owned(unwalled))
    }
}

/// The squares that are not set but have a neighbour that is, apart from those on the grid's edge.
fn beside(grid: Arc<BitGrid>) -> impl Iterator<Item = Square> {
    let (width, stride) = (grid.width(), grid.stride());
    let squares = (2 * stride..grid.height() * stride).flat_map(move |at| {
        let [north, east, south, west] = grid.words_around(at);
        ones((north | east | south | west) & !grid.words()[at])
            .map(move |bit| Square::new(at / stride - 1, at % stride * 64 + bit))
    });
    squares.filter(move |square| (1..width - 1).contains(&square.col))
}

/// Given the `cells` that are outside, returns the squares that touch no other cell. It also makes
/// the other cells floor.
fn squares_outside(cells: &BitGrid, floor: &mut BitGrid) -> Result<BitGrid> {
    let is_inside =
        |cell: Square| cell.row < cells.height() && cell.col < cells.width() && !cells.get(cell);
    let is_outside = |square: Square| !square.cells_touched().into_iter().any(is_inside);
    let outside = BitGrid::from_fn(floor.width(), floor.height(), is_outside)?;
    for row in 0..cells.height() {
        for col in cells.runs(row, false).flatten() {
            floor.set(Square::of_cell(row, col), true);
        }
    }
    Ok(outside)
}
