//! Fitting scenes onto a page, each as large as it can be. Lengths are in points.

use std::cmp::Reverse;

use crate::draw::paint::Point;
use crate::draw::scene::figure::{Figure, LEAST_PRINTED_FONT, LEAST_PRINTED_LINE, Scale, largest};
use crate::draw::scene::{Scene, length::Length};
use crate::message::{Error, Result};

/// A small maze stops growing at corridors of 25 mm.
const WIDEST_CORRIDOR: f32 = 72.0;
/// The space between two scenes.
const GAP: f32 = 12.0;

/// A figure, and its top left.
pub type Placed<'a> = (Figure<'a>, Point);

/// Divides `room` into equal `places`, in the rows and columns that suit the narrowest corridors
/// best, and puts the scenes in the first of them.
pub fn arrange<'a>(scenes: &'a [Scene], places: usize, room: Point) -> Result<Vec<Placed<'a>>> {
    let figures = scenes.iter().map(Figure::new).collect::<Result<Vec<_>>>()?;
    let in_columns = |columns: usize| -> Option<Vec<Placed<'a>>> {
        let rows = places.div_ceil(columns);
        let size = [(room[0] + GAP) / columns as f32 - GAP, (room[1] + GAP) / rows as f32 - GAP];
        let placed = |(index, figure)| {
            let (figure, [x, y]) = fitted(unscaled(figure, size), size)?;
            let [col, row] = [index % columns, index / columns].map(|it: usize| it as f32);
            Some((figure, [x + col * (size[0] + GAP), y + row * (size[1] + GAP)]))
        };
        figures.iter().cloned().enumerate().map(placed).collect()
    };
    let least =
        |all: &[Placed<'_>]| all.iter().map(|it| it.0.scale.sizes[1]).fold(f32::MAX, f32::min);
    // The last of equals wins, so those with no spare places and a squarer shape go last.
    let mut choices = Vec::from_iter(1..=places);
    choices.sort_by_key(|&it| Reverse((it * places.div_ceil(it), it.abs_diff(places.isqrt()))));
    let arrangements = choices.into_iter().filter_map(in_columns);
    arrangements.max_by(|a, b| least(a).total_cmp(&least(b))).ok_or_else(|| no_room(places, room))
}

pub fn no_room(places: usize, room: Point) -> Error {
    let what = if places == 1 { "the maze and its captions" } else { &format!("{places} mazes") };
    let hint = "use larger paper, smaller margins, thinner lines, or fewer routes or mazes a page";
    let [width, height] = room.map(Length);
    Error::unsupported(format!("no room for {what} in {width} by {height}")).with_hint(hint)
}

/// The figure for a place of this size on a page, with its corridors yet to be chosen.
pub fn unscaled(figure: Figure<'_>, size: Point) -> Figure<'_> {
    const EMS_A_PLACE: f32 = 26.0;
    let font = (size[0].min(size[1]) / EMS_A_PLACE).clamp(LEAST_PRINTED_FONT, 12.0);
    let scale = Scale { sizes: [0.0; 2], font, columns: 1, is_pixels: false };
    Figure { width: Some(size[0]), scale, ..figure }
}

/// The sizes of a wall and of a corridor.
pub fn sizes(scene: &Scene<'_>, corridor: f32) -> [f32; 2] {
    let usual = (corridor / 10.0).max(LEAST_PRINTED_LINE.min(corridor / 2.0));
    let line = scene.look.line_width.map_or(usual, |width| width.0);
    [if scene.has_thin_walls() { line } else { corridor }, corridor]
}

pub fn fits(figure: &Figure<'_>, size: Point) -> bool {
    figure.body_size().iter().zip(size).all(|(&used, room)| used <= room)
}

/// The arrangement of panels, and the widest corridors, that fit in `size`, centred in it.
pub fn fitted(mut figure: Figure<'_>, size: Point) -> Option<Placed<'_>> {
    const STEPS: usize = 1 << 18;
    let (scene, unscaled) = (figure.scene, figure.scale);
    let scale = |step: usize, columns| {
        let sizes = sizes(scene, WIDEST_CORRIDOR * step as f32 / STEPS as f32);
        Scale { sizes, columns, ..unscaled }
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
