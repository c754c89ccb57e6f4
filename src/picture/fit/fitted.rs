//! A maze that was read by a grid, and the ends that the pixels of its picture stand for.

use crate::maze::{End, Layout, Position, Square, Unit};
use crate::message::{Error, Result};
use crate::picture::given::{Given, GivenPlace};
use crate::picture::reading::{Placement, Reading};

/// The end at a pixel is looked for within this many squares of the pixel's own.
const REACH: usize = 4;

pub(in crate::picture) struct Fitted {
    pub reading: Reading,
    /// The lines between the squares: their x, and their y.
    cuts: [Vec<f64>; 2],
    /// Whether its marks and doors give no ends, and the picture has something else that might.
    pub may_have_unread_marks: bool,
}

pub(super) fn can_be_end(layout: &Layout, square: Square) -> bool {
    layout.floor().get(square)
        && (layout.unit() == Unit::Squares || square.is_cell() || layout.on_border(square))
}

impl Fitted {
    pub(super) fn new(reading: Reading, cuts: [Vec<f64>; 2]) -> Self {
        Self { reading, cuts, may_have_unread_marks: false }
    }

    /// The square that holds a pixel, or the nearest.
    fn square_at(&self, pixel: Position) -> Square {
        let index = |cuts: &[f64], at: usize| {
            cuts.partition_point(|&cut| cut <= at as f64 + 0.5).clamp(1, cuts.len() - 1) - 1
        };
        Square::new(index(&self.cuts[1], pixel.row()), index(&self.cuts[0], pixel.col()))
    }

    /// Whether both ends are given as pixels of inner walls, so that wall and floor may be swapped.
    pub fn has_walls_at(&self, given: Given<'_>) -> bool {
        let is_wall = |place: GivenPlace| {
            let (layout, square) = (&self.reading.layout, self.square_at(place.position()));
            matches!(place, GivenPlace::Pixel(_))
                && !layout.floor().get(square)
                && !layout.on_border(square)
        };
        given.has_both() && given.wall.or(given.floor).is_none() && given.places().all(is_wall)
    }

    /// For a pixel, the nearest floor or door. From outside the maze, a door counts as nearer than it is.
    pub(super) fn end_at(&self, place: GivenPlace) -> Result<End> {
        let (layout, [xs, ys]) = (&self.reading.layout, &self.cuts);
        let pixel = match place {
            GivenPlace::Position(end) => return Ok(end),
            GivenPlace::Pixel(pixel) => pixel,
        };
        let gap = |cuts: &[f64], index: usize, at: usize| {
            let at = at as f64 + 0.5;
            (cuts[index] - at).max(at - cuts[index + 1]).max(0.0)
        };
        let distance =
            |at: Square| gap(xs, at.col, pixel.col()).hypot(gap(ys, at.row, pixel.row()));
        let own = self.square_at(pixel);
        let is_outside = distance(own) > 0.0 || layout.is_beyond(own);
        let cost = |at: &Square| {
            distance(*at) / if is_outside && layout.on_border(*at) { 3.0 } else { 1.0 }
        };
        let around = |at: usize| at.saturating_sub(REACH)..=at + REACH;
        let near =
            around(own.row).flat_map(|row| around(own.col).map(move |col| Square::new(row, col)));
        let nearest =
            near.filter(|&at| can_be_end(layout, at)).min_by(|a, b| cost(a).total_cmp(&cost(b)));
        let width = xs[xs.len() - 1] - xs[0];
        let reach = (1.5 * REACH as f64 * width / (xs.len() - 1) as f64).max(width / 8.0);
        nearest.filter(|&at| distance(at) <= reach).map(|at| layout.end(at)).ok_or_else(|| {
            Error::ends(format!("the end {pixel}px is far from the maze's floor"))
                .with_hint("a pixel is ROW,COL, counted from 0 at the top left")
        })
    }

    /// The reading, with the given ends in its own unit.
    pub fn with_ends(mut self, given: Given<'_>) -> Result<(Reading, Placement)> {
        self.reading.given_start = given.start.map(|start| self.end_at(start)).transpose()?;
        self.reading.given_exits =
            given.exits.iter().map(|&exit| self.end_at(exit)).collect::<Result<_>>()?;
        Ok((self.reading, Placement::Grid(self.cuts)))
    }
}
