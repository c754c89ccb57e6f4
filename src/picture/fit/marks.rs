//! The ends that a fitted picture's paint shows.

use std::collections::{HashMap, HashSet};

use super::axis::Axis;
use super::blobs::{Blob, covered, square_at};
use super::fitted::{Fitted, can_be_end};
use super::grids::{Fit, GridKind};
use crate::maze::pieces::Run;
use crate::maze::{Direction, Gaps, Layout, Square};
use crate::message::{Advice, Error, Result, Setting, listed};
use crate::picture::ends::{self, Candidate, Chosen, Clue};
use crate::picture::given::Given;
use crate::picture::hue::{Hue, Paint};
use crate::picture::reading::{Reading, in_pixels};

/// More tiles of one colour than this show a route or a search, and are no marks.
const MOST_MARKED_TILES: usize = 4;
/// Among more marks and doors than this, no two stand out as the ends.
const MOST_CANDIDATES: usize = 64;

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

/// The marks that could be ends, in reading order, each with all the squares that it covers.
fn candidates(
    marks: &[&Blob],
    fit: &Fit,
    given: Given<'_>,
) -> Result<Vec<(Candidate, Vec<Square>)>> {
    let mut candidates: Vec<(Candidate, Vec<Square>)> = Vec::new();
    let mut marks = marks.to_vec();
    marks.retain(|blob| blob.kind.hue.marks_an_end() || blob.is_solid());
    // JPEG gives a green or red mark a fringe of other hues, which is no mark of its own.
    marks.sort_by_key(|blob| !blob.kind.hue.marks_an_end());
    let mut taken = HashSet::new();
    for blob in marks {
        let (hue, squares) = (blob.kind.hue, squares(blob, &fit.layout, fit.axes.each_ref()));
        let is_wanted =
            hue == Hue::Green && given.start.is_none() || hue == Hue::Red && given.exits.is_empty();
        match squares.first() {
            Some(&square) if !squares.iter().any(|it| taken.contains(it)) => {
                taken.extend(squares.iter().copied());
                candidates.push((Candidate { square, clue: Clue::Colour(hue) }, squares));
            }
            None if is_wanted => {
                let [x, y] = blob.centre().map(|at| at as usize);
                let (hue, pixel) = (hue.name(), in_pixels(Square::new(y, x)));
                return Err(Error::invalid(format!(
                    "the {hue} mark at {pixel} is on a wall, or between two cells"
                ))
                .see("give the ends instead", &[Setting::Start, Setting::Exit]));
            }
            _ => {}
        }
    }
    candidates.sort_by_key(|(mark, _)| mark.square);
    Ok(candidates)
}

/// Marks the ends that the paint shows, and says what was made of the rest of it. Returns whether
/// the marks and the doors give both ends.
pub(super) fn place(fitted: &mut Fitted, fit: &Fit, given: Given<'_>) -> Result<bool> {
    let (layout, (marks, routes)) = (&fit.layout, marks_and_routes(fit));
    let found = candidates(&marks, fit, given)?;
    let mut all: Vec<Candidate> = found.iter().map(|mark| mark.0).collect();
    for place in given.places() {
        let square = layout.square(fitted.end_at(place)?.position());
        all.extend(square.map(|square| Candidate { square, clue: Clue::Given }));
    }
    let gaps = Gaps::of(layout);
    all.extend(gaps.iter().map(|gap| Candidate { square: gap.0[0], clue: Clue::Door }));
    let is_in_door = |door: Square, end: Square| {
        let gap = gaps.iter().find(|gap| gap.0[0] == door);
        gap.is_some_and(|gap| gap.0.iter().any(|square| square.distance(end) <= 1))
    };
    let is_near = |a, b| a == b || is_in_door(a, b) || is_in_door(b, a);
    let is_plain = all.len() <= MOST_CANDIDATES;
    let chosen = is_plain.then(|| ends::choose(&all, given, is_near)).flatten();

    // Doors are left to the rules that every format has. On a grid, every red mark is an exit.
    let (reading, mut said) = (&mut fitted.reading, Vec::new());
    let is_chosen = |mark: &Candidate, pick: fn(&Chosen) -> Option<Candidate>| {
        chosen.as_ref().and_then(pick) == Some(*mark)
    };
    let are_reds_exits = found.iter().any(|it| it.0.clue == Clue::Colour(Hue::Green))
        || given.start.is_some()
        || !gaps.is_empty();
    for (mark, squares) in &found {
        let is_red = mark.clue == Clue::Colour(Hue::Red);
        let is_start = is_chosen(mark, |it| it.start) && !(is_red && are_reds_exits)
            || mark.clue == Clue::Colour(Hue::Green)
                && given.start.is_none()
                && !is_chosen(mark, |it| it.exit);
        if is_start && reading.start.replace(mark.square).is_some() {
            return Err(Error::invalid("the picture has two green marks")
                .see("choose the start", &[Setting::Start]));
        } else if !is_start && (is_red || is_chosen(mark, |it| it.exit)) {
            reading.exits.extend(squares.iter().copied());
        } else if !is_start {
            continue;
        }
        if mark.clue != Clue::Colour(if is_start { Hue::Green } else { Hue::Red }) {
            said.push(format!(
                "{} as the {}",
                mark.clue.name(),
                if is_start { "start" } else { "exit" }
            ));
        }
    }
    let has_ends = chosen.is_some()
        || !reading.exits.is_empty() && (reading.start.is_some() || gaps.iter().count() == 1);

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
    Ok(has_ends)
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
