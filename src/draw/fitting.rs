//! Fitting scenes onto a page: several side by side, or one over several pages.

use std::ops::Range;

use super::canvas::{Anchor, Canvas, Label, PAPER, Pen, Point, text_width};
use super::figure::{Figure, Scale, View, largest};
use super::legend::Legend;
use super::length::Length;
use super::painter::HALF_CAPITAL;
use super::scene::Scene;
use crate::maze::{Square, Unit};
use crate::message::{Error, Result};

/// In points, like every length here. A small maze stops growing at corridors of 25 mm.
const WIDEST_CORRIDOR: f32 = 72.0;
const LARGEST_FONT: f32 = 12.0;
const LEAST_FONT: f32 = 6.0;
/// Between two scenes.
const GAP: f32 = 12.0;
/// A plan is divided if its positions are closer than the first, into parts where they are the second.
const LEAST_PITCH: Length = Length::millimetres(3.0);
const TILE_PITCH: Length = Length::millimetres(5.0);
/// The squares that neighbouring parts share.
const OVERLAP: usize = 4;

/// A figure, and its top left.
type Placed<'a> = (Figure<'a>, Point);

/// The scenes in equal places of `room`, in the rows and columns that make the smallest largest.
pub(super) fn arrange<'a>(
    scenes: &'a [Scene<'a>],
    legends: &'a [Legend],
    places: usize,
    room: Point,
) -> Result<Vec<Placed<'a>>> {
    let in_columns = |columns: usize| -> Option<Vec<Placed<'a>>> {
        let rows = places.div_ceil(columns);
        let size = [(room[0] + GAP) / columns as f32 - GAP, (room[1] + GAP) / rows as f32 - GAP];
        let placed = |(index, (scene, legend))| {
            let (figure, [x, y]) = fitted(blank_figure(scene, legend, size), size)?;
            let [col, row] = [index % columns, index / columns].map(|it: usize| it as f32);
            Some((figure, [x + col * (size[0] + GAP), y + row * (size[1] + GAP)]))
        };
        scenes.iter().zip(legends).enumerate().map(placed).collect()
    };
    let least = |placed: &[Placed<'_>]| {
        placed.iter().map(|it| it.0.scale.sizes[1]).fold(f32::MAX, f32::min)
    };
    // Of two that are equal, the one that is nearer to a square of places wins.
    let mut choices: Vec<usize> = (1..=places).collect();
    choices.sort_by_key(|&columns| {
        std::cmp::Reverse((columns * places.div_ceil(columns), columns.abs_diff(places.isqrt())))
    });
    let best =
        choices.into_iter().filter_map(in_columns).max_by(|a, b| least(a).total_cmp(&least(b)));
    best.ok_or_else(|| no_room(places, room))
}

fn no_room(places: usize, [width, height]: Point) -> Error {
    let what = if places == 1 {
        "the maze and its captions".to_owned()
    } else {
        format!("{places} mazes")
    };
    Error::unsupported(format!("no room for {what} in {} by {}", Length(width), Length(height)))
        .with_hint(
            "use larger paper, smaller margins, thinner lines, or fewer routes or mazes a page",
        )
}

/// A figure for a place of this size, whose corridors are yet to be chosen.
fn blank_figure<'a>(scene: &'a Scene<'a>, legend: &'a Legend, size: Point) -> Figure<'a> {
    /// A place is about this many lines of text across.
    const EMS_A_PLACE: f32 = 26.0;
    let font = (size[0].min(size[1]) / EMS_A_PLACE).clamp(LEAST_FONT, LARGEST_FONT);
    let scale = Scale { sizes: [0.0; 2], font, columns: 1, is_picture: false };
    Figure { width: Some(size[0]), ..Figure::new(scene, legend, scale) }
}

fn sizes(scene: &Scene<'_>, corridor: f32) -> [f32; 2] {
    match scene.look.line_width {
        _ if !scene.has_thin_walls() => [corridor; 2],
        Some(width) => [width.0, corridor],
        None => [corridor / 10.0, corridor],
    }
}

fn fits(figure: &Figure<'_>, size: Point) -> bool {
    figure.body_size().iter().zip(size).all(|(&used, room)| used <= room)
}

/// The arrangement of panels, and the widest corridors, that fit in `size`, centred in it.
fn fitted(mut figure: Figure<'_>, size: Point) -> Option<Placed<'_>> {
    const STEPS: usize = 1 << 18;
    let (scene, blank) = (figure.scene, figure.scale);
    let scale = |step: usize, columns| Scale {
        sizes: sizes(scene, WIDEST_CORRIDOR * step as f32 / STEPS as f32),
        columns,
        ..blank
    };
    let widest = (1..=figure.legend.panels.len()).rev().filter_map(|columns| {
        let step = largest(STEPS, |step| {
            figure.scale = scale(step, columns);
            fits(&figure, size)
        });
        Some((step?, columns))
    });
    let (step, columns) = widest.max_by_key(|it| it.0)?;
    figure.scale = scale(step, columns);
    let top = (size[1] - figure.body_size()[1]) / 2.0;
    Some((figure, [0.0, top]))
}

/// The parts of a plan that is too large to read on one page.
pub(super) struct Tiles<'a> {
    /// With all its routes in one panel.
    scene: Scene<'a>,
    legend: Legend,
    /// In reading order.
    pub views: Vec<View>,
}

impl<'a> Tiles<'a> {
    /// `None` unless `whole` is a plan that needs them.
    pub fn of(whole: &Scene<'a>, room: Point) -> Result<Option<Self>> {
        if !whole.look.has_grid {
            return Ok(None);
        }
        let legend = Legend::of(whole)?;
        if fitted(blank_figure(whole, &legend, room), room)
            .is_some_and(|it| it.0.pitch() >= LEAST_PITCH.0)
        {
            return Ok(None);
        }
        let scene = whole.clone().overlay();
        let legend = Legend::of(&scene)?;
        let mut figure = blank_figure(&scene, &legend, room);
        figure.title.get_or_insert_default();
        figure.scale.sizes = sizes(&scene, TILE_PITCH.0);
        let all = figure.view.clone();
        let mut most = |side: usize, view: fn(usize) -> View| {
            let fitting = largest(side, |squares| {
                figure.view = view(squares);
                fits(&figure, room)
            });
            fitting.and_then(|most| spans(side, most)).ok_or_else(|| no_room(1, room))
        };
        let down = most(all.rows.end, |squares| View { rows: 0..squares, cols: 0..1 })?;
        let across = most(all.cols.end, |squares| View { rows: 0..1, cols: 0..squares })?;
        let views = down.iter().flat_map(|rows| {
            across.iter().map(|cols| View { rows: rows.clone(), cols: cols.clone() })
        });
        let views = views.collect();
        Ok(Some(Self { scene, legend, views }))
    }

    /// Each part, all at one scale. The whole is on the page `overview`.
    pub fn figures(
        &self,
        overview: usize,
        room: Point,
    ) -> Result<impl Iterator<Item = Placed<'_>>> {
        let (layout, blank) = (self.scene.layout(), blank_figure(&self.scene, &self.legend, room));
        let part = move |view: &View| {
            // Among cells, a part begins and ends with a wall.
            let wall = usize::from(layout.unit() == Unit::Cells);
            let first = Square::new(view.rows.start + wall, view.cols.start + wall);
            let last = Square::new(view.rows.end - 1 - wall, view.cols.end - 1 - wall);
            let span = format!(
                "{} to {}",
                layout.position(first).reference(),
                layout.position(last).reference()
            );
            let whole = blank.title.as_deref().unwrap_or("Plan");
            Figure {
                view: view.clone(),
                title: Some(format!("{whole}: {span} (see page {overview})")),
                ..blank.clone()
            }
        };
        // The first part is the largest.
        let (first, at) = fitted(part(&self.views[0]), room).ok_or_else(|| no_room(1, room))?;
        Ok(self.views.iter().map(move |view| (Figure { scale: first.scale, ..part(view) }, at)))
    }

    /// Outlines each part on the `overview`, with its page. The first is on `first_page`.
    pub fn paint_key(&self, canvas: &mut dyn Canvas, overview: &Figure<'_>, first_page: usize) {
        let (grid, colour) = (overview.grid(0), self.scene.look.toned([0x00, 0x5A, 0xD0]));
        for (page, View { rows, cols }) in (first_page..).zip(&self.views) {
            let [left, top, right, bottom] = grid
                .rect(Square::new(rows.start, cols.start), Square::new(rows.end - 1, cols.end - 1));
            let corners = [[left, top], [right, top], [right, bottom], [left, bottom], [left, top]];
            canvas.line(&mut corners.into_iter(), Pen::solid(0.8, colour));
            let text = &format!("p. {page}");
            let size = ((right - left) / 1.5 / text_width(text, 1.0)).min(overview.scale.font);
            let ([x, y], half) =
                ([(left + right) / 2.0, (top + bottom) / 2.0], 0.6 * text_width(text, size));
            canvas.rects(
                &mut [[x - half, y - 0.8 * size, x + half, y + 0.8 * size]].into_iter(),
                PAPER,
            );
            canvas.text(Label {
                text,
                at: [x, y + HALF_CAPITAL * size],
                size,
                anchor: Anchor::Middle,
                colour,
            });
        }
    }
}

/// The fewest overlapping stretches, of at most `most` squares, that cover `side`. Each begins on an
/// even square, and all but the last end on one.
fn spans(side: usize, most: usize) -> Option<Vec<Range<usize>>> {
    if side <= most {
        return Some(std::iter::once(0..side).collect());
    }
    let longest_stride = most.checked_sub(OVERLAP + 1).map(|it| it / 2 * 2).filter(|&it| it > 0)?;
    let count = (side - OVERLAP - 1).div_ceil(longest_stride);
    let stride = (side - OVERLAP - 1).div_ceil(count).next_multiple_of(2);
    Some(
        (0..count)
            .map(|index| index * stride..side.min((index + 1) * stride + OVERLAP + 1))
            .collect(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_cover_the_side_and_overlap() {
        for (side, most) in (1..200).flat_map(|side| (7..60).map(move |most| (side, most))) {
            let spans = spans(side, most).unwrap();
            assert_eq!((spans[0].start, spans[spans.len() - 1].end), (0, side));
            assert!(
                spans
                    .iter()
                    .all(|span| span.len() <= spans[0].len().min(most) && span.start % 2 == 0)
            );
            assert!(
                spans
                    .windows(2)
                    .all(|it| it[0].end - it[1].start == OVERLAP + 1 && it[1].end > it[0].end)
            );
        }
    }
}
