//! The ends that a fitted picture's paint shows.
//!
//! Green is the start and red an exit. Marks of other colours fill an end that is still missing.

use std::collections::HashMap;

use super::axis::Axis;
use super::blobs::{Blob, covered, square_at};
use super::grids::{Fit, GridKind};
use crate::maze::pieces::Run;
use crate::maze::{Direction, Layout, Square, Unit};
use crate::message::{Advice, Error, Result, Setting, listed};
use crate::picture::hue::{Hue, Paint};
use crate::picture::reading::{Given, Reading};

/// More tiles of one colour than this show a route or a search, and are no marks.
const MOST_MARKED_TILES: usize = 4;

fn can_be_end(layout: &Layout, square: Square) -> bool {
    layout.floor().get(square)
        && (layout.unit() == Unit::Squares || square.is_cell() || layout.on_border(square))
}

/// The squares that a mark stands for.
fn squares(blob: &Blob, layout: &Layout, axes: [&Axis; 2]) -> Vec<Square> {
    let cols = covered(axes[0], &blob.xs);
    let all = covered(axes[1], &blob.ys)
        .flat_map(|row| cols.clone().map(move |col| Square::new(row, col)));
    let cells: Vec<Square> = all.filter(|&square| layout.counts(square)).collect();
    if cells.len() > 1 && cells.iter().all(|&square| layout.floor().get(square)) {
        return cells;
    }
    // A mark outside the maze points at the door next to it.
    let centre = layout.stand_in(blob.square(axes)).unwrap_or(blob.square(axes));
    let beside = Direction::ALL.map(|way| centre.step(way)).into_iter();
    let doors = beside.filter(|&next| layout.on_border(centre) && layout.on_border(next));
    let likeliest_first = [centre].into_iter().chain(cells).chain(doors);
    likeliest_first.filter(|&square| can_be_end(layout, square)).take(1).collect()
}

/// The blobs that are marks, and those that are routes.
fn marks_and_routes(fit: &Fit) -> (Vec<&Blob>, Vec<&Blob>) {
    let axes = fit.axes.each_ref();
    let blobs = fit.blobs.iter().filter(|blob| blob.counts(axes));
    let shade = |blob: &Blob| blob.kind.colour.map(|channel| channel >> 6);
    let mut tiles = HashMap::new();
    for blob in blobs.clone().filter(|_| fit.kind == GridKind::Tiles) {
        *tiles.entry(shade(blob)).or_insert(0) += 1;
    }
    let is_shading =
        |blob: &Blob| tiles.get(&shade(blob)).is_some_and(|&count| count > MOST_MARKED_TILES);
    blobs.partition(|blob| !blob.is_line(axes) && !is_shading(blob))
}

/// Marks the ends that the paint shows, and says what was made of the rest of it.
pub(super) fn place(reading: &mut Reading, fit: &Fit, given: Given<'_>) -> Result<()> {
    let (axes, (marks, routes)) = (fit.axes.each_ref(), marks_and_routes(fit));
    let is_wanted = |blob: &Blob| match blob.kind.hue {
        Hue::Green => given.start.is_none(),
        Hue::Red => given.exits.is_empty(),
        _ => false,
    };
    for blob in marks.iter().filter(|blob| is_wanted(blob)) {
        let ([x, y], hue) = (blob.centre(), blob.kind.hue);
        let refusal = |what: &str| {
            Error::invalid(format!("the {} mark at pixel x={x:.0} y={y:.0} {what}", hue.name()))
                .see("give the ends instead", &[Setting::Start, Setting::Exit])
        };
        let squares = squares(blob, &fit.layout, axes);
        let first =
            *squares.first().ok_or_else(|| refusal("is on a wall, or between two cells"))?;
        if hue == Hue::Red {
            reading.exits.extend(squares);
        } else if *reading.start.get_or_insert(first) != first {
            return Err(refusal("is a second start"));
        }
    }
    let mut said = fill_ends(reading, fit, &marks, given);

    // Paint that lies along thin walls is their own colour.
    let is_on_floor = |blob: &&Blob| blob.kind.hue.marks_an_end() || fit.is_paint_floor;
    let is_patch =
        |it: &&Blob| fit.kind != GridKind::Thin && it.is_solid() && !it.kind.hue.marks_an_end();
    let others = marks.iter().copied().filter(is_patch);
    let is_unused = said.is_empty();
    let mut hues: Vec<&str> = Vec::new();
    for blob in routes.into_iter().chain(others.filter(|_| is_unused)).filter(is_on_floor) {
        if !hues.contains(&blob.kind.hue.name()) {
            hues.push(blob.kind.hue.name());
        }
    }
    if !hues.is_empty() {
        said.push(format!("what is {} for a drawn route, and so for floor", listed(&hues, "and")));
    }
    if !said.is_empty() {
        let advice = Advice::new(format!("took {}", listed(&said, "and")));
        reading.warnings.push(advice.see(&[Setting::Start, Setting::Exit]));
    }
    Ok(())
}

/// Fills the missing ends with marks of other colours, and says which were taken for what.
fn fill_ends(reading: &mut Reading, fit: &Fit, marks: &[&Blob], given: Given<'_>) -> Vec<String> {
    let (layout, axes) = (&fit.layout, fit.axes.each_ref());
    let given_ends =
        given.start.iter().chain(given.exits).filter_map(|end| layout.square(end.position()));
    let mut taken: Vec<Square> =
        given_ends.chain(reading.start).chain(reading.exits.clone()).collect();
    let mut spare = Vec::new();
    for blob in marks.iter().filter(|blob| !blob.kind.hue.marks_an_end() && blob.is_solid()) {
        let squares = squares(blob, layout, axes);
        let is_taken = squares.iter().any(|square| taken.contains(square));
        if !squares.is_empty() && !is_taken && spare.len() <= 2 {
            taken.extend(&squares);
            spare.push((blob.kind.hue, squares));
        }
    }
    let (lacks_start, lacks_exit) = (reading.lacks_start(given), reading.lacks_exit(given));
    // Two doors are better evidence of the ends than one patch of colour.
    let prefers_doors = spare.len() == 1 && lacks_start && lacks_exit && fit.gaps() == 2;
    if spare.len() > usize::from(lacks_start) + usize::from(lacks_exit) || prefers_doors {
        return Vec::new();
    }
    let (mut said, is_lone) = (Vec::new(), spare.len() == 1);
    for (hue, squares) in spare {
        // If a lone mark could be either end, it is the exit, and the door is the start.
        let is_start = lacks_start && reading.start.is_none() && !(is_lone && lacks_exit);
        if is_start {
            reading.start = Some(squares[0]);
        } else {
            reading.exits.extend(squares);
        }
        let role = if is_start { "start" } else { "exit" };
        said.push(format!("the {} mark as the {role}", hue.name()));
    }
    said
}

/// Marks each square with green or red in it or just outside it, for a picture that we drew
/// ourselves, where marks may touch.
pub(super) fn place_exactly(
    reading: &mut Reading,
    runs: &[Run<Paint>],
    [across, down]: [&Axis; 2],
    given: Given<'_>,
) -> Result<()> {
    for Run { kind, y, xs } in runs.iter().filter(|run| run.kind.hue.marks_an_end()) {
        let cols = square_at(across, xs.start as f64)..=square_at(across, (xs.end - 1) as f64);
        let squares = cols.map(|col| Square::new(square_at(down, *y as f64), col));
        let squares = squares.filter_map(|square| {
            let doors = Direction::ALL.map(|way| square.step(way)).into_iter();
            let mut places =
                [square].into_iter().chain(doors.filter(|_| reading.layout.is_beyond(square)));
            places.find(|&square| can_be_end(&reading.layout, square))
        });
        for square in squares {
            if kind.hue == Hue::Red {
                reading.exits.push(square);
            } else if *reading.start.get_or_insert(square) != square && given.start.is_none() {
                return Err(Error::invalid("the picture has two green marks")
                    .see("choose the start", &[Setting::Start]));
            }
        }
    }
    Ok(())
}
