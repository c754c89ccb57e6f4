//! Finding the dots, arrows, badges and letters among the ink, and taking them out of the walls.
//!
//! A figure is compact, and is unlike the walls in one of three ways: it has another colour, it is
//! much thicker, or it stands alone and is shorter than a wall.

use std::f32::consts::TAU;
use std::ops::Range;

use super::ink::{Ink, Omit};
use super::shading::Shading;
use super::shapes::{both, either, grown, pieces_that, without};
use crate::maze::pieces::{Piece, Pieces, Touch};
use crate::maze::{BitGrid, Square};
use crate::message::Result;
use crate::picture::clearance::Clearance;
use crate::picture::hue::Hue;
use crate::picture::smooth::{Point, apart, under};
use crate::system::memory;

/// A piece of ink that is shorter than this many corridors is a letter and no wall.
const LETTER: f32 = 0.8;
/// More figures than this are a texture or a text, and none of them is looked at closely.
const MOST_FIGURES: usize = 200;

pub(super) struct Figure {
    pub bounds: Piece,
    pub hue: Option<Hue>,
}

/// The directions in which rays are cast, as unit vectors.
pub(super) fn directions() -> impl Iterator<Item = Point> {
    (0..48).map(|step| (step as f32 * TAU / 48.0).sin_cos().into())
}

/// The points a pixel apart along a ray, from one step after its origin.
pub(super) fn ray(
    [x, y]: Point,
    [dx, dy]: Point,
    reach: f32,
) -> impl Iterator<Item = Point> + Clone {
    let points = (1..=reach as usize).map(move |step| [x + dx * step as f32, y + dy * step as f32]);
    points.take_while(|point| point[0] >= 0.0 && point[1] >= 0.0)
}

fn centre(piece: &Piece) -> Point {
    piece.centre().map(|at| at as f32)
}

/// The compact parts of the ink that are much thicker than its lines.
fn blobs(
    pixels: &BitGrid,
    cells: usize,
    corridor: f32,
    is_compact: impl Fn(&Piece) -> bool,
) -> Result<BitGrid> {
    // A ring, or a badge with a letter in it, is as thick as its outline.
    let holes = Pieces::of(pixels, false, Touch::Sides)?;
    let is_small = |label: usize| (holes.all[label].extent() as f32) < LETTER * corridor;
    let solid = either(holes.grid(pixels, is_small)?, pixels);
    let depth = Clearance::to(&solid, false)?;
    let usual = depth.half_widths(&depth.ridges()?).quantile(0.5);
    // Where two walls cross, the ink is already half as thick again.
    let radius = (1.8 * usual + 1.0).max(corridor / 7.0);
    let thick = both(grown(&depth.beyond(radius)?, radius + 1.5)?, &solid);
    let blobs = Pieces::of(&thick, true, Touch::SidesOrCorners)?;
    // Thick places all over the maze are the posts or the blocks of the walls themselves.
    let are_figures = 2.0 * usual < corridor && blobs.all.len() <= 8 + cells / 12;
    blobs.grid(pixels, |label| are_figures && is_compact(&blobs.all[label]))
}

/// Carries each wall that runs into an `erased` figure straight on through it, so that the figure
/// leaves no hole. A wall that would cross the figure's middle ends there, as at a door.
fn mend(walls: &mut BitGrid, erased: &BitGrid, figures: &[Figure], corridor: f32) -> Result<()> {
    let contacts = Pieces::of(&both(erased.spread(true)?, walls), true, Touch::SidesOrCorners)?;
    let mut mended = BitGrid::new(walls.width(), walls.height())?;
    for contact in contacts.all.iter().take(MOST_FIGURES) {
        let from = centre(contact);
        let run = |way: Point| {
            ray(from, way, 2.0 * corridor).take_while(|&point| walls.get(under(point))).count()
        };
        let Some([dx, dy]) = directions().max_by_key(|&way| run(way)) else { continue };
        let is_hidden = |point: &Point| erased.get(under(*point));
        let hidden = ray(from, [-dx, -dy], 2.0 * corridor).skip(1).take_while(is_hidden);
        let is_central = |point: Point| {
            let reach = |figure: &Figure| figure.bounds.breadth() as f32 / 4.0;
            figures.iter().any(|figure| apart(point, centre(&figure.bounds)) < reach(figure))
        };
        if run([dx, dy]) as f32 >= corridor / 4.0 && !hidden.clone().any(is_central) {
            hidden.for_each(|point| mended.set(under(point), true));
        }
    }
    walls.combine(&mended.spread(true)?, |walls, mended| walls | mended);
    Ok(())
}

/// The pieces of `rest` that are shorter than a wall, or compact and beside the `maze`.
fn letters(
    rest: &BitGrid,
    ink: Ink<'_>,
    maze: &Piece,
    corridor: f32,
    longest: f32,
) -> Result<BitGrid> {
    let is_letter = |piece: &Piece| {
        let [x, y] = piece.centre().map(|at| at as usize);
        let is_beside = !maze.xs.contains(&x) || !maze.ys.contains(&y);
        (piece.extent() as f32) < if is_beside { longest } else { LETTER * corridor + 2.0 }
    };
    // The parts of a letter may be a pixel apart, but so may a letter and the wall beside it.
    let alone =
        either(pieces_that(&rest.spread(true)?, is_letter)?, &pieces_that(rest, is_letter)?);
    let mut letters = both(alone, rest);
    // The bits of a faint wall look the same, but fainter ink joins them up.
    if ink.level > 0 && letters.count() > 0 {
        let fainter = Ink { level: ink.level - 1, ..ink }.pixels()?;
        letters = both(letters, &pieces_that(&fainter, is_letter)?);
    }
    Ok(letters)
}

/// Joins the letters of a word and the parts of an arrow. What overlaps a figure of another hue, and
/// comes after it, is a part of that one.
fn joined(parts: Vec<Figure>) -> Vec<Figure> {
    let mut figures: Vec<Figure> = Vec::new();
    for part in parts {
        let gap = |figure: &Figure| {
            let (ours, theirs) = (&figure.bounds, &part.bounds);
            let gap = |a: &Range<usize>, b: &Range<usize>| {
                a.start.max(b.start).saturating_sub(a.end.min(b.end))
            };
            gap(&ours.xs, &theirs.xs).max(gap(&ours.ys, &theirs.ys))
        };
        let is_word = |it: &Figure| {
            it.hue == part.hue && 2 * gap(it) < it.bounds.breadth().min(part.bounds.extent())
        };
        if let Some(Figure { bounds, .. }) = figures.iter_mut().find(|it| is_word(it)) {
            bounds.take_in(&part.bounds);
        } else if figures.iter().all(|figure| gap(figure) > 0) {
            figures.push(part);
        }
    }
    figures
}

/// Takes the figures out of `pixels`, and returns those that are large enough to be marks. `maze` is
/// the box round the long lines.
pub(super) fn take_out(
    pixels: &mut BitGrid,
    ink: Ink<'_>,
    maze: &Piece,
    corridor: f32,
) -> Result<Vec<Figure>> {
    let Shading { picture, painted, patches, .. } = ink.shading;
    let longest = (2.0 * corridor).max(maze.extent() as f32 / 6.0);
    let is_compact = |piece: &Piece| {
        piece.extent() as f32 <= longest
            && piece.extent() <= 5 * piece.breadth()
            && piece.fill() >= 0.2
    };
    let is_large =
        |piece: &Piece, share: f32| piece.area as f32 >= (share * corridor * corridor).max(6.0);
    // A hue that is in patches all over the picture is that of walls or of their tiles.
    let mut counts = [0; 5];
    patches
        .all
        .iter()
        .filter(|it| is_large(&it.plain(), 0.1))
        .for_each(|it| counts[it.kind as usize] += 1);
    let is_patch = |label: usize| {
        counts[patches.all[label].kind as usize] <= 16 && is_compact(&patches.all[label].plain())
    };
    // A patch's blurred rim is painted too, but may have no hue.
    let paint = patches.grid(pixels, is_patch)?;
    let paint = either(both(grown(&paint, 3.0)?, painted), &paint);
    // On a narrow path, the rest of that rim would shut the mark in. The walls there are broad.
    let paint = if ink.are_strokes_floor { grown(&paint, 1.5)? } else { paint };
    let blobs = blobs(
        pixels,
        ((maze.xs.len() * maze.ys.len()) as f32 / corridor.powi(2)) as usize,
        corridor,
        is_compact,
    )?;
    // The dark rim of a square mark is the walls of its cell. That of another is its own outline.
    let is_square = |label: usize| is_patch(label) && patches.all[label].fill() > 0.81;
    let under = |is_wanted: &dyn Fn(usize) -> bool| {
        ink.shading.strokes_under(|label| !ink.are_strokes_floor && is_wanted(label))
    };
    let solid = either(
        without(paint, &under(&is_patch)?),
        &without(blobs.try_clone()?, &under(&is_square)?),
    );
    let rest = without(pixels.try_clone()?, &solid);
    let letters = letters(&rest, ink, maze, corridor, longest)?;
    *pixels = without(rest, &letters);

    let coloured = (0..patches.all.len())
        .filter(|&label| is_patch(label))
        .map(|label| &patches.all[label])
        .map(|it| Figure { bounds: it.plain(), hue: Some(it.kind) });
    let mut parts = memory::collect(coloured.filter(|it| is_large(&it.bounds, 0.01)))?;
    let inked = either(letters, &blobs);
    for bounds in Pieces::of(&inked, true, Touch::SidesOrCorners)?.all {
        if is_large(&bounds, 0.02) {
            // A dull dot may be too near the walls' tint to be paint, and still have a hue as a whole.
            let squares =
                bounds.ys.clone().flat_map(|y| bounds.xs.clone().map(move |x| Square::new(y, x)));
            let colour = picture.mean(
                squares.filter(|&it| inked.get(it)).map(|it| it.row * picture.width + it.col),
            );
            let is_foreign = |hue: &Hue| !ink.colours().map(Hue::of_dull).contains(&Some(*hue));
            memory::push(
                &mut parts,
                Figure { bounds, hue: Hue::of_dull(colour).filter(is_foreign) },
            )?;
        }
    }
    parts
        .sort_by_key(|it| std::cmp::Reverse(it.bounds.area * if it.hue.is_some() { 4 } else { 1 }));
    parts.truncate(MOST_FIGURES);
    let figures = joined(parts);
    let erased = match ink.omit {
        Omit::Surroundings => without(ink.at_level(ink.level)?, pixels),
        _ => solid,
    };
    if !ink.are_strokes_floor {
        mend(pixels, &erased, &figures, corridor)?;
    }
    Ok(figures)
}
