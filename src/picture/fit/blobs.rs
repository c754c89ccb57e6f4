//! The patches of paint in a picture, measured against a grid.

use std::ops::Range;

use super::axis::Axis;
use crate::maze::Square;
use crate::maze::pieces::{Piece, Pieces, Run, Touch};
use crate::message::Result;
use crate::picture::hue::{Hue, Paint};
use crate::system::memory;

/// Touching pixels of one hue.
pub(super) type Blob = Piece<Paint>;

// These lengths are in pitches of the grid, and areas in its squares.
/// A smaller blob is noise.
const LEAST_AREA: f64 = 0.02;
/// A blob that is farther than this outside the maze belongs to a caption.
const FARTHEST: f64 = 2.0;
/// A mark of one square is at most this long, with its blur.
const ONE_SQUARE: f64 = 1.3;
/// A longer blob is a line, whatever its shape: no goal is more than four squares wide.
const LONGEST_MARK: f64 = 4.5;
/// A blob that reaches from one square to the next is a line if it is narrow or has a bend.
const SHORTEST_LINE: f64 = 1.6;
const NARROW: f64 = 0.4;
/// A bent line covers less of its box than this.
const BENT: f64 = 0.45;

pub(super) fn find(runs: &[Run<Paint>]) -> Result<Vec<Blob>> {
    Ok(Pieces::of_runs(memory::collect(runs.iter().cloned())?, Touch::SidesOrCorners)?.all)
}

/// The square that holds the pixel position `at`, or the nearest.
pub(super) fn square_at(axis: &Axis, at: f64) -> usize {
    axis.cuts.partition_point(|&cut| cut <= at).clamp(1, axis.squares()) - 1
}

/// The squares whose middle pixels are among `pixels`.
pub(super) fn covered(axis: &Axis, pixels: &Range<usize>) -> impl Iterator<Item = usize> + Clone {
    let near = square_at(axis, pixels.start as f64)..=square_at(axis, pixels.end as f64);
    near.filter(move |&index| {
        pixels.contains(&(((axis.cuts[index] + axis.cuts[index + 1]) / 2.0) as usize))
    })
}

impl Blob {
    /// The square under its centre.
    pub(super) fn square(&self, [across, down]: [&Axis; 2]) -> Square {
        Square::new(square_at(down, self.centre()[1]), square_at(across, self.centre()[0]))
    }

    /// Whether it is large enough, and near enough, to mean something.
    pub(super) fn counts(&self, axes: [&Axis; 2]) -> bool {
        let is_near = |(axis, at): (&Axis, f64)| {
            let reach = FARTHEST * axis.pitch;
            at > axis.cuts[0] - reach && at < axis.cuts[axis.squares()] + reach
        };
        self.area as f64 >= LEAST_AREA * axes[0].pitch * axes[1].pitch
            && axes.into_iter().zip(self.centre()).all(is_near)
    }

    pub(super) fn is_one_square(&self, axes: [&Axis; 2]) -> bool {
        self.kind.hue.marks_an_end()
            && self.counts(axes)
            && self.extent() as f64 <= ONE_SQUARE * axes[0].pitch
    }

    /// Whether this is a route that someone drew, and no mark.
    pub(super) fn is_line(&self, axes: [&Axis; 2]) -> bool {
        let spans = [self.xs.len() as f64 / axes[0].pitch, self.ys.len() as f64 / axes[1].pitch];
        let (longest, shortest) = (spans[0].max(spans[1]), spans[0].min(spans[1]));
        longest > LONGEST_MARK
            || longest > SHORTEST_LINE && (self.fill() < BENT || shortest < NARROW)
    }

    /// Whether it is a solid patch, unlike the fringe that JPEG leaves round another colour.
    pub(super) fn is_solid(&self) -> bool {
        self.fill() >= BENT && 2 * self.breadth() >= self.extent()
    }
}

/// The squares under the marks' centres, sorted.
pub(super) fn squares(blobs: &[Blob], axes: [&Axis; 2]) -> Vec<Square> {
    let is_mark = |blob: &&Blob| {
        blob.counts(axes)
            && (blob.kind.hue.marks_an_end() || blob.is_solid() && !blob.is_line(axes))
    };
    let mut squares: Vec<Square> =
        blobs.iter().filter(is_mark).map(|blob| blob.square(axes)).collect();
    squares.sort_unstable();
    squares
}

/// Whether there is a green mark and a red one.
pub(super) fn has_both_ends(blobs: &[Blob], axes: [&Axis; 2]) -> bool {
    let has = |hue: Hue| {
        blobs.iter().any(|it| it.kind.hue == hue && it.counts(axes) && !it.is_line(axes))
    };
    has(Hue::Green) && has(Hue::Red)
}
