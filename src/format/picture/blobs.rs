//! The green and red marks in a picture, and the squares that they stand for.

use std::ops::Range;

use super::axis::Axis;
use super::ink::MarkRun;
use super::palette::Hue;
use crate::advice::{Advice, Setting};
use crate::error::{Error, Result};
use crate::format::ends::Draft;
use crate::format::options::Options;
use crate::maze::{Direction, Layout, Square, Unit};

/// Touching pixels of one hue.
#[derive(Clone, Debug)]
pub(super) struct Blob {
    hue: Hue,
    xs: Range<usize>,
    ys: Range<usize>,
    area: usize,
}

pub(super) fn find(runs: &[MarkRun]) -> Vec<Blob> {
    let mut parents: Vec<usize> = (0..runs.len()).collect();
    let root = |parents: &mut [usize], mut run: usize| {
        while parents[run] != run {
            parents[run] = parents[parents[run]];
            run = parents[run];
        }
        run
    };
    let mut above = 0;
    for (index, run) in runs.iter().enumerate() {
        while (runs[above].y + 1, runs[above].xs.end) < (run.y, run.xs.start) {
            above += 1;
        }
        let touches =
            |other: &usize| runs[*other].y + 1 == run.y && runs[*other].xs.start <= run.xs.end;
        for other in (above..index).take_while(touches).filter(|&other| runs[other].hue == run.hue)
        {
            let (a, b) = (root(&mut parents, other), root(&mut parents, index));
            parents[a.max(b)] = a.min(b);
        }
    }
    let mut blobs: Vec<Option<Blob>> = vec![None; runs.len()];
    for (index, MarkRun { hue, y, xs }) in runs.iter().enumerate() {
        let blob = blobs[root(&mut parents, index)].get_or_insert(Blob {
            hue: *hue,
            xs: xs.clone(),
            ys: *y..*y,
            area: 0,
        });
        blob.xs = blob.xs.start.min(xs.start)..blob.xs.end.max(xs.end);
        blob.ys.end = y + 1;
        blob.area += xs.len();
    }
    blobs.into_iter().flatten().collect()
}

/// The square that holds the pixel position `at`, or the nearest.
fn square_at(axis: &Axis, at: f64) -> usize {
    axis.cuts.partition_point(|&cut| cut <= at).clamp(1, axis.squares()) - 1
}

/// The squares whose middle pixels are among `pixels`.
fn covered(axis: &Axis, pixels: &Range<usize>) -> impl Iterator<Item = usize> + Clone {
    let near = square_at(axis, pixels.start as f64)..=square_at(axis, pixels.end as f64);
    near.filter(move |&index| {
        pixels.contains(&(((axis.cuts[index] + axis.cuts[index + 1]) / 2.0) as usize))
    })
}

impl Blob {
    fn centre(&self) -> [f64; 2] {
        [&self.xs, &self.ys].map(|range| (range.start + range.end) as f64 / 2.0)
    }

    /// The square under its centre.
    fn square(&self, [across, down]: [&Axis; 2]) -> Square {
        Square::new(square_at(down, self.centre()[1]), square_at(across, self.centre()[0]))
    }

    /// Specks are noise, and what is far outside the maze belongs to a caption.
    fn is_mark(&self, axes: [&Axis; 2]) -> bool {
        let is_near = |(axis, at): (&Axis, f64)| {
            at > axis.cuts[0] - 2.0 * axis.pitch
                && at < axis.cuts[axis.squares()] + 2.0 * axis.pitch
        };
        self.area as f64 >= 0.02 * axes[0].pitch * axes[1].pitch
            && axes.into_iter().zip(self.centre()).all(is_near)
    }

    pub fn is_one_square(&self, axes: [&Axis; 2]) -> bool {
        self.is_mark(axes) && self.xs.len().max(self.ys.len()) as f64 <= 1.3 * axes[0].pitch
    }

    /// Whether this is a route that someone drew, and no mark.
    fn is_line(&self, axes: [&Axis; 2]) -> bool {
        let spans = [self.xs.len() as f64 / axes[0].pitch, self.ys.len() as f64 / axes[1].pitch];
        let (longest, fill) =
            (spans[0].max(spans[1]), self.area as f64 / (self.xs.len() * self.ys.len()) as f64);
        longest > 4.5 || longest > 1.6 && (fill < 0.45 || spans[0].min(spans[1]) < 0.4)
    }

    fn squares(&self, layout: &Layout, axes: [&Axis; 2]) -> Vec<Square> {
        let cols = covered(axes[0], &self.xs);
        let all = covered(axes[1], &self.ys)
            .flat_map(|row| cols.clone().map(move |col| Square::new(row, col)));
        let (cells, centre): (Vec<Square>, _) =
            (all.filter(|&square| layout.counts(square)).collect(), self.square(axes));
        if cells.len() > 1 && cells.iter().all(|&square| layout.floor().get(square)) {
            return cells;
        }
        // A mark outside the maze points at the door next to it.
        let beside = Direction::ALL.map(|way| centre.step(way)).into_iter();
        let doors = beside.filter(|&next| layout.on_border(centre) && layout.on_border(next));
        [centre]
            .into_iter()
            .chain(cells)
            .chain(doors)
            .filter(|&square| can_be_end(layout, square))
            .take(1)
            .collect()
    }
}

/// The squares under the marks' centres, sorted.
pub(super) fn squares(blobs: &[Blob], axes: [&Axis; 2]) -> Vec<Square> {
    let mut squares: Vec<Square> =
        blobs.iter().filter(|blob| blob.is_mark(axes)).map(|blob| blob.square(axes)).collect();
    squares.sort_unstable();
    squares
}

fn can_be_end(layout: &Layout, square: Square) -> bool {
    layout.floor().get(square)
        && (layout.unit() == Unit::Squares || square.is_cell() || layout.on_border(square))
}

/// Marks the ends that `blobs` show.
pub(super) fn mark(
    draft: &mut Draft,
    blobs: &[Blob],
    axes: [&Axis; 2],
    options: &Options,
) -> Result<()> {
    let is_wanted = |blob: &&Blob| {
        if blob.hue == Hue::Green { options.start.is_none() } else { options.exits.is_empty() }
    };
    for blob in blobs.iter().filter(is_wanted).filter(|blob| blob.is_mark(axes)) {
        let ([x, y], hue) = (blob.centre(), if blob.hue == Hue::Green { "green" } else { "red" });
        let refusal = |what: &str| {
            Error::invalid(format!("the {hue} mark at pixel x={x:.0} y={y:.0} {what}"))
                .see("give the ends instead", &[Setting::Start, Setting::Exit])
        };
        if blob.is_line(axes) {
            if draft.warnings.len() < 3 {
                draft.warnings.push(Advice::new(format!("took the {hue} line around pixel x={x:.0} y={y:.0} for a drawn route, not a mark")));
            }
            continue;
        }
        let squares = blob.squares(&draft.layout, axes);
        let first =
            *squares.first().ok_or_else(|| refusal("is on a wall, or between two cells"))?;
        match blob.hue {
            Hue::Red => draft.exits.extend(squares),
            Hue::Green if *draft.start.get_or_insert(first) != first => {
                return Err(refusal("is a second start"));
            }
            Hue::Green => {}
        }
    }
    Ok(())
}

/// Marks each square with green or red in it or just outside it, for a picture that we drew
/// ourselves, where marks may touch.
pub(super) fn mark_exactly(
    draft: &mut Draft,
    runs: &[MarkRun],
    [across, down]: [&Axis; 2],
    options: &Options,
) -> Result<()> {
    for MarkRun { hue, y, xs } in runs {
        let cols = square_at(across, xs.start as f64)..=square_at(across, (xs.end - 1) as f64);
        let squares = cols.map(|col| Square::new(square_at(down, *y as f64), col));
        for square in squares.filter(|&square| can_be_end(&draft.layout, square)) {
            if *hue == Hue::Red {
                draft.exits.push(square);
            } else if *draft.start.get_or_insert(square) != square && options.start.is_none() {
                return Err(Error::invalid("the picture has two green marks")
                    .see("choose the start", &[Setting::Start]));
            }
        }
    }
    Ok(())
}
