//! The squares of a route, held so that any part of it can be drawn without walking the rest.

use std::ops::Range;

use super::figure::View;
use crate::maze::{Maze, Square};
use crate::message::Result;
use crate::solve::Walk;
use crate::system::memory;

/// The squares that share one box.
const CHUNK: usize = 256;

pub(super) struct Track {
    /// Rows and columns, which the size limit keeps within 16 bits.
    squares: Vec<[u16; 2]>,
    /// What each chunk of them lies within.
    boxes: Vec<View>,
    /// The squares before the first position, and from one position to the next.
    lead: usize,
    stride: usize,
}

impl Track {
    pub fn of(maze: &Maze, walk: Walk) -> Result<Self> {
        let mut squares = Vec::new();
        for square in maze.route(walk)?.squares() {
            memory::reserve(&mut squares, 1)?;
            squares.push([square.row as u16, square.col as u16]);
        }
        let boxed = |chunk: &[[u16; 2]]| {
            let [rows, cols] = [0, 1].map(|axis| {
                let places = || chunk.iter().map(|square| usize::from(square[axis]));
                places().fold(usize::MAX, usize::min)..places().fold(0, usize::max) + 1
            });
            View { rows, cols }
        };
        let boxes = squares.chunks(CHUNK).map(boxed).collect();
        let lead = usize::from(!maze.layout().counts(maze.start_square()));
        let stride = if maze.layout().unit() == crate::maze::Unit::Cells { 2 } else { 1 };
        Ok(Self { squares, boxes, lead, stride })
    }

    pub fn len(&self) -> usize {
        self.squares.len()
    }

    pub fn get(&self, index: usize) -> Option<Square> {
        self.squares.get(index).map(|&[row, col]| Square::new(row.into(), col.into()))
    }

    /// The positions that it visits.
    pub fn count(&self) -> usize {
        self.len().saturating_sub(self.lead).div_ceil(self.stride)
    }

    /// The squares that are behind a walker, or under it, once it has visited `count` positions.
    /// The door after the last cell is part of the step onto that cell.
    pub fn walked(&self, count: usize) -> usize {
        match count {
            0 => 0,
            _ if count >= self.count() => self.len(),
            _ => self.lead + (count - 1) * self.stride + 1,
        }
    }

    /// The positions visited on reaching the square at `index`. Between two cells it has a half.
    pub fn step_at(&self, index: usize) -> f32 {
        (1.0 + (index as f32 - self.lead as f32) / self.stride as f32)
            .clamp(1.0, self.count().max(1) as f32)
    }

    /// The unbroken stretches of the squares `within` that are in view.
    pub fn stretches(&self, within: Range<usize>, view: &View) -> Vec<Range<usize>> {
        let meet = |a: &Range<usize>, b: &Range<usize>| a.start < b.end && b.start < a.end;
        let mut stretches: Vec<Range<usize>> = Vec::new();
        for chunk in within.start / CHUNK..within.end.div_ceil(CHUNK) {
            if !(meet(&self.boxes[chunk].rows, &view.rows)
                && meet(&self.boxes[chunk].cols, &view.cols))
            {
                continue;
            }
            let indices = within.start.max(chunk * CHUNK)..within.end.min((chunk + 1) * CHUNK);
            for index in indices.filter(|&index| self.get(index).is_some_and(|it| view.holds(it))) {
                match stretches.last_mut() {
                    Some(last) if last.end == index => last.end += 1,
                    _ => stretches.push(index..index + 1),
                }
            }
        }
        stretches
    }
}
