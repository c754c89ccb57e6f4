//! The squares of a route, held so that any part of it can be drawn without walking the rest.

use std::ops::Range;

use super::grid::View;
use crate::maze::{Maze, Square, Unit};
use crate::message::Result;
use crate::solve::Walk;
use crate::system::memory;

/// So many squares share one bounding box.
const CHUNK: usize = 256;

pub struct Track {
    pub walk: Walk,
    /// Whether it ends at an exit.
    pub arrives: bool,
    /// Rows and columns, which the size limit keeps within 16 bits.
    squares: Vec<[u16; 2]>,
    boxes: Vec<View>,
    /// The number of squares before the first position, which is 1 for a route from a door.
    lead: usize,
    /// The number of squares from one position to the next.
    stride: usize,
}

impl Track {
    pub fn of(maze: &Maze, walk: Walk) -> Result<Self> {
        let route = maze.route(walk)?.squares();
        let squares = memory::collect(route.map(|square| [square.row as u16, square.col as u16]))?;
        let boxes = memory::collect(squares.chunks(CHUNK).map(|chunk| {
            let [rows, cols] = [0, 1].map(|axis| {
                let places = || chunk.iter().map(|square| usize::from(square[axis]));
                places().fold(usize::MAX, usize::min)..places().fold(0, usize::max) + 1
            });
            View { rows, cols }
        }))?;
        let lead = usize::from(!maze.layout().counts(maze.start_square()));
        let stride = if maze.layout().unit() == Unit::Cells { 2 } else { 1 };
        let last = squares.last().map(|&[row, col]| Square::new(row.into(), col.into()));
        let arrives = last.is_some_and(|last| maze.is_exit(last));
        Ok(Self { walk, arrives, squares, boxes, lead, stride })
    }

    /// The number of its squares.
    pub fn len(&self) -> usize {
        self.squares.len()
    }

    pub fn get(&self, index: usize) -> Option<Square> {
        self.squares.get(index).map(|&[row, col]| Square::new(row.into(), col.into()))
    }

    /// The number of positions that it visits.
    pub fn count(&self) -> usize {
        self.len().saturating_sub(self.lead).div_ceil(self.stride)
    }

    /// The number of squares that a walker has been on once it has visited `count` positions.
    /// The door after the last cell is part of the step onto that cell.
    pub fn walked(&self, count: usize) -> usize {
        match count {
            0 => 0,
            _ if count >= self.count() => self.len(),
            _ => self.lead + (count - 1) * self.stride + 1,
        }
    }

    /// The number of positions visited on reaching the square at `index`. Between two cells it
    /// ends in a half.
    pub fn step_at(&self, index: usize) -> f32 {
        let moves = (index as f32 - self.lead as f32) / self.stride as f32;
        (1.0 + moves).clamp(1.0, self.count().max(1) as f32)
    }

    /// The unbroken stretches of the squares `within` that are in view.
    pub fn stretches(
        &self,
        within: Range<usize>,
        view: &View,
    ) -> impl Iterator<Item = Range<usize>> {
        let meet = |a: &Range<usize>, b: &Range<usize>| a.start < b.end && b.start < a.end;
        let is_near = move |it: &View| meet(&it.rows, &view.rows) && meet(&it.cols, &view.cols);
        let mut indices = (within.start / CHUNK..within.end.div_ceil(CHUNK))
            .filter(move |&chunk| is_near(&self.boxes[chunk]))
            .flat_map(move |it| within.start.max(it * CHUNK)..within.end.min((it + 1) * CHUNK))
            .filter(|&index| self.get(index).is_some_and(|square| view.holds(square)))
            .peekable();
        std::iter::from_fn(move || {
            let start = indices.next()?;
            Some(start..(start + 1..).find(|next| indices.next_if_eq(next).is_none())?)
        })
    }
}
