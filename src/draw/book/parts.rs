//! A plan that is too large to read on one page, as parts that overlap.

use std::ops::Range;

use super::fitting::{Placed, fits, fitted, no_room, sizes, unscaled};
use crate::draw::paint::{Canvas, Label, Pen, Point, WHITE, text_width};
use crate::draw::scene::figure::{Figure, largest};
use crate::draw::scene::{Scene, grid::View, length::Length};
use crate::maze::{Square, Unit};
use crate::message::Result;

/// A plan is divided if its positions would be closer than this.
const LEAST_PITCH: Length = Length::millimetres(3.0);
/// In its parts they are at least this far apart.
const PART_PITCH: Length = Length::millimetres(5.0);
/// The number of squares that neighbouring parts share.
const OVERLAP: usize = 5;

/// The parts that follow a scene on this `page`, in reading order and all at one scale.
/// There are none unless it is a plan that needs them, and has the only place on its page.
pub fn of<'a>(
    scene: &'a Scene,
    places: usize,
    page: usize,
    room: Point,
) -> Result<Vec<Placed<'a>>> {
    if places > 1 || !scene.look.has_grid {
        return Ok(Vec::new());
    }
    let whole = unscaled(Figure::new(scene)?, room);
    if fitted(whole.clone(), room).is_some_and(|it| it.0.pitch() >= LEAST_PITCH.0) {
        return Ok(Vec::new());
    }
    let mut figure = unscaled(Figure::of(scene, &scene.panels_of(usize::MAX))?, room);
    let plan = figure.title.get_or_insert_with(|| "Plan".into()).clone();
    figure.scale.sizes = sizes(scene, PART_PITCH.0);
    let mut divide = |side: usize, view: fn(usize) -> View| {
        let most = largest(side, |squares| {
            figure.view = view(squares);
            fits(&figure, room)
        });
        most.and_then(|most| spans(side, most)).ok_or_else(|| no_room(1, room))
    };
    let down = divide(whole.view.rows.end, |squares| View { rows: 0..squares, cols: 0..1 })?;
    let across = divide(whole.view.cols.end, |squares| View { rows: 0..1, cols: 0..squares })?;
    let part = |rows: &Range<usize>, cols: &Range<usize>| {
        // Among cells, a part begins and ends with a wall.
        let wall = usize::from(scene.layout().unit() == Unit::Cells);
        let name = |row, col| scene.layout().position(Square::new(row, col)).reference();
        let first = name(rows.start + wall, cols.start + wall);
        let last = name(rows.end - 1 - wall, cols.end - 1 - wall);
        let title = Some(format!("{plan}: {first} to {last} (see page {page})"));
        Figure { view: View { rows: rows.clone(), cols: cols.clone() }, title, ..figure.clone() }
    };
    // The first part is the largest.
    let (first, at) = fitted(part(&down[0], &across[0]), room).ok_or_else(|| no_room(1, room))?;
    let parts = down.iter().flat_map(|rows| across.iter().map(|cols| part(rows, cols)));
    Ok(parts.map(|part| (Figure { scale: first.scale, ..part }, at)).collect())
}

/// Outlines a part on the `overview`, with the number of its page.
pub fn paint_outline(canvas: &mut dyn Canvas, overview: &Figure<'_>, part: &View, page: usize) {
    let (colour, text) = (overview.scene.look.toned([0x00, 0x5A, 0xD0]), &format!("p. {page}"));
    let [left, top, right, bottom] = overview.grid(0).rect(part);
    let corners = [[left, top], [right, top], [right, bottom], [left, bottom], [left, top]];
    canvas.line(&mut corners.into_iter(), Pen { width: 0.8, colour, dashes: None });
    let size = ((right - left) / 1.5 / text_width(text, 1.0))
        .clamp(overview.scale.least_font(), overview.scale.font);
    let (x, y, half) = (left.midpoint(right), top.midpoint(bottom), 0.6 * text_width(text, size));
    canvas.rect([x - half, y - 0.8 * size, x + half, y + 0.8 * size], WHITE);
    canvas.text(Label::over(text, [x, y], size, colour));
}

/// The fewest overlapping stretches, of at most `most` squares, that cover `side`. Each begins on an
/// even square, and all but the last end on one.
fn spans(side: usize, most: usize) -> Option<Vec<Range<usize>>> {
    if side <= most {
        return Some(std::iter::once(0..side).collect());
    }
    let longest_stride = most.checked_sub(OVERLAP).map(|it| it / 2 * 2).filter(|&it| it > 0)?;
    let count = (side - OVERLAP).div_ceil(longest_stride);
    let stride = (side - OVERLAP).div_ceil(count).next_multiple_of(2);
    Some((0..count).map(|index| index * stride..side.min((index + 1) * stride + OVERLAP)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_cover_the_side_and_overlap() {
        for (side, most) in (1..200).flat_map(|side| (7..60).map(move |most| (side, most))) {
            let all = spans(side, most).unwrap();
            assert_eq!((all[0].start, all[all.len() - 1].end), (0, side));
            assert!(all.iter().all(|it| it.len() <= all[0].len().min(most) && it.start % 2 == 0));
            assert!(all.windows(2).all(|it| it[0].end - it[1].start == 5 && it[1].end > it[0].end));
        }
    }
}
