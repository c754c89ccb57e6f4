//! The points that count against a tracing. The rival with the fewest is the answer.
//!
//! | What is odd | Points, at most |
//! |---|---|
//! | The way of reading it, such as dark lines as floor | 4 |
//! | The maze is small, so that it could be there by chance | 3 |
//! | It is only a part of a rival | 2 |
//! | Its floor is in pieces that hold no end | 6 |
//! | Its outline is open, or has doors that are no ends | 6, or 3 if the ends are pointed at |
//! | Its walls are crumbs, or its floor has patches of another colour | 3 each |
//! | Its corridors differ in width, or its walls cover more than they do | 1.5 each |
//! | Most lines of the picture are no part of it | 3.5, or 2 if the ends are pointed at |
//! | Its ends are guessed or missing | 3 or so |
//! | A given end is on a wall, or far from the floor | 1 each |
//! | A mark is far from the end that it is taken for | 2.5 each |
//! | It has no route | 2.25 |
//! | Its route is short, or hardly bends between two doors | 2.5 and 1 |
//! | Its route crosses ink, or a change of colour | 3 and 4 |

use super::check::patchiness;
use super::figures::Figure;
use super::ink::Omit;
use super::places::Places;
use crate::maze::pieces::{Pieces, Touch};
use crate::message::Result;
use crate::picture::ends::{Candidate, Clue};
use crate::picture::hue::Hue;
use crate::picture::smooth::{Point, under};

/// This is less than crossing a clear line costs, so that no wall is dropped only to get a route.
pub(super) const NO_ROUTE: f32 = 2.25;
pub(super) const PART: f32 = 2.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Oddness {
    pub reading: f32,
    pub smallness: f32,
    pub part: f32,
    pub scatter: f32,
    pub shape: f32,
    pub ends: f32,
    pub route: f32,
}

impl Oddness {
    pub fn total(self) -> f32 {
        self.reading
            + self.smallness
            + self.part
            + self.scatter
            + self.shape
            + self.ends
            + self.route
    }
}

/// 0 where `value` is `none`, rising evenly to 1 where it is `full`.
pub(super) fn ramp(value: f32, none: f32, full: f32) -> f32 {
    ((value - none) / (full - none)).clamp(0.0, 1.0)
}

/// For corridors that are this many times as long as they are wide.
pub(super) fn smallness(cells: f32) -> f32 {
    3.0 * ramp(cells.log2(), 8.0, 2.0)
}

/// For ends that reach this share of the corridors.
pub(super) fn scatter(reached: f32) -> f32 {
    6.0 * ramp(reached, 0.95, 0.25)
}

pub(super) fn shape(places: &Places<'_>, ends: &[Candidate], spare_doors: usize) -> Result<f32> {
    let Places { drawing, region, floor } = places;
    let open = 3.0 * ramp(floor.openness, 0.15, 0.5) + 3.0 * ramp(spare_doors as f32, 0.0, 8.0);
    let is_pointed_at = !ends.is_empty() && ends.iter().all(|end| end.clue.is_pointed_at());
    let cells = region.inside.count() as f32 / floor.pitch.powi(2);
    let crumbs =
        Pieces::of(&region.walls, true, Touch::SidesOrCorners)?.all.len().saturating_sub(12);
    Ok(open * if is_pointed_at { 0.5 } else { 1.0 }
        + 3.0 * ramp(crumbs as f32 / cells, 0.1, 0.3)
        + 3.0 * ramp(patchiness(drawing.ink, region, floor)?, 0.03, 0.2)
        + 1.5 * ramp(floor.unevenness, 1.25, 2.25)
        + 1.5 * ramp(floor.cover, 0.5, 0.8)
        + ramp(region.share_of_lines, 0.6, 0.05) * if is_pointed_at { 2.0 } else { 3.5 })
}

/// `given` has the points of the picture where ends were given.
pub(super) fn ends(
    places: &Places<'_>,
    ends: &[Candidate],
    marks: &[(Candidate, &Figure)],
    given: &[Point],
) -> f32 {
    let guessing = ends.iter().map(|end| match end.clue {
        Clue::Given | Clue::Colour(_) => 0.0,
        Clue::Door => 0.25,
        Clue::Ink => 0.75,
        Clue::Porch | Clue::Middle => 1.0,
    });
    let together = match Vec::from_iter(ends.iter().map(|end| end.clue))[..] {
        // A route would have had to pay for crossing the hairlines.
        [] if places.drawing.ink.omit == Omit::Hairlines => 4.0,
        [] => 3.0,
        [Clue::Colour(Hue::Green), Clue::Colour(Hue::Red)] => -0.5,
        // Two marks of one colour may be parts of something else.
        [Clue::Colour(first), Clue::Colour(second)] if first == second => 0.5,
        // The way in and the way out are usually made alike.
        [Clue::Door, Clue::Porch] => 1.25,
        _ => 0.0,
    };
    let marks_astray = marks.iter().filter(|(mark, Figure { bounds, .. })| {
        let (point, radius) = (bounds.centre().map(|at| at as f32), bounds.extent() as f32 / 2.0);
        ends.contains(mark) && places.is_astray(point, radius, mark.square)
    });
    let placed = given.iter().zip(ends.iter().filter(|end| end.clue == Clue::Given));
    let given_astray = placed.filter(|(point, end)| places.is_astray(**point, 0.0, end.square));
    let on_walls = given.iter().filter(|point| places.drawing.lines.get(under(**point)));
    guessing.sum::<f32>()
        + together
        + 2.5 * marks_astray.count() as f32
        + (given_astray.count() + on_walls.count()) as f32
}
