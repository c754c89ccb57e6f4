//! One reading of a picture: its floor, its ends and its route.

use super::check::Checker;
use super::drawing::Drawing;
use super::floor::{Floor, MARGINS};
use super::oddness::{self, Oddness, ramp};
use super::places::Places;
use super::region::Region;
use super::shapes::{both, either};
use super::window::Window;
use crate::maze::{BitGrid, Direction, Square};
use crate::message::Result;
use crate::picture::ends::{self, Candidate, Clue};
use crate::picture::given::{Given, GivenPlace};
use crate::picture::palette::{Rgb, brightness};
use crate::picture::smooth::{Point, apart, centre, under};
use crate::solve::tile_search::reachable;

/// With fewer pixels from one corridor to the next, blur can take a wall away and leave no trace.
/// The second is for a JPEG of low quality.
pub(super) const LEAST_PITCH: [f32; 2] = [6.0, 12.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Outcome {
    Route,
    NoRoute,
    NoEnds,
}

pub(super) struct Tracing {
    pub window: Window,
    /// Each pixel is so many of the picture's, across and down.
    pub scale: usize,
    pub floor: BitGrid,
    pub corridor: f32,
    /// The pixels from one corridor to the next.
    pub pitch: f32,
    /// The start and then the exits, or nothing.
    pub ends: Vec<Candidate>,
    /// Every mark and door that could have been an end.
    pub found: Vec<Candidate>,
    pub cropped: Option<Direction>,
    pub outcome: Outcome,
    pub oddness: Oddness,
    /// Where the route crosses something.
    pub doubt: Option<Point>,
    /// How many pieces of floor are longer than a few corridors.
    pub pieces: usize,
    /// The length of the corridors that the ends reach.
    pub length: u64,
    pub openness: f32,
    pub sharpness: f32,
    /// The mean colours of the walls and of the floor.
    colours: [Rgb; 2],
}

impl Tracing {
    /// Returns `None` if the region is no maze, or if a given end is far from it.
    pub fn of(drawing: &Drawing<'_>, region: &Region, given: Given<'_>) -> Result<Option<Self>> {
        let tracing = Self::with_margins(drawing, region, given, &MARGINS)?;
        let is_blocked = |it: &Self| {
            it.outcome == Outcome::NoRoute && it.ends.iter().all(|end| end.clue.is_pointed_at())
        };
        // The margin may have closed the one narrow passage that an end lies behind.
        if tracing.as_ref().is_some_and(is_blocked)
            && let Some(mut open) = Self::with_margins(drawing, region, given, &[])?
            && open.outcome != Outcome::NoRoute
        {
            open.oddness.route += 1.0;
            return Ok(Some(open));
        }
        Ok(tracing)
    }

    fn with_margins(
        drawing: &Drawing<'_>,
        region: &Region,
        given: Given<'_>,
        margins: &[f32],
    ) -> Result<Option<Self>> {
        let Some(floor) = Floor::of(region, margins)? else { return Ok(None) };
        let (places, scale) =
            (Places { drawing, region, floor: &floor }, drawing.ink.shading.picture.scale);
        let point = |place: GivenPlace| {
            [place.position().col(), place.position().row()]
                .map(|at| (at as f32 + 0.5) / scale as f32)
        };
        let points: Vec<Point> = given.places().map(point).collect();
        let placed: Option<Vec<_>> = points.iter().map(|&point| places.given(point)).collect();
        let Some(mut ends) = placed else { return Ok(None) };
        let (marks, (doors, cropped)) = (places.marks(), places.doors());
        let found = Vec::from_iter(marks.iter().map(|mark| mark.0).chain(doors.iter().copied()));
        let choose = |more: &[Candidate]| {
            ends::choose(&[&ends, &found, more].concat(), given, |a, b| places.is_near(a, b))
        };
        let chosen = match (choose(&[]), doors.len()) {
            (None, 0) => choose(&places.porches()?),
            (None, 1) => choose(&places.porches()?).or_else(|| choose(places.middle().as_slice())),
            (chosen, _) => chosen,
        };
        ends = chosen.map_or(Vec::new(), |chosen| {
            chosen.start.into_iter().chain(ends).chain(chosen.exit).collect()
        });

        let (window, corridor) = (region.window, floor.corridor);
        let is_end = |square: Square| ends.iter().any(|end| places.is_near(end.square, square));
        let mut tracing = Self {
            window,
            scale,
            floor: floor.grid.try_clone()?,
            corridor,
            pitch: floor.pitch,
            ends: ends.clone(),
            found,
            cropped,
            outcome: Outcome::NoEnds,
            oddness: Oddness::default(),
            doubt: None,
            pieces: floor.lengths.iter().filter(|&&length| length as f32 >= corridor).count(),
            length: 0,
            openness: floor.openness,
            sharpness: drawing.sharpness,
            colours: drawing.ink.colours(),
        };
        let mut length = floor.lengths[0] as u64;
        if let [start, exits @ ..] = &ends[..] {
            let mut reached = reachable(&floor.grid, start.square)?;
            let has_route = exits.iter().any(|exit| reached.get(exit.square));
            if !has_route {
                reached = either(reached, &reachable(&floor.grid, exits[0].square)?);
                (tracing.outcome, tracing.oddness.route) = (Outcome::NoRoute, oddness::NO_ROUTE);
            }
            length = both(reached, &floor.middles).count();
            if has_route {
                let marks = marks.iter().filter(|mark| is_end(mark.0.square)).map(|mark| mark.1);
                let marks = marks.collect();
                tracing
                    .follow(&Checker { ink: drawing.ink, region, floor: &floor, marks }, length)?;
            }
        }

        let cells = length as f32 / corridor;
        if cells < 4.0 || ends.is_empty() && doors.len() > 8 {
            return Ok(None);
        }
        tracing.length = length;
        let spare_doors = doors.iter().filter(|door| !is_end(door.square)).count();
        tracing.oddness.smallness = oddness::smallness(cells);
        tracing.oddness.scatter = oddness::scatter(length as f32 / floor.middles.count() as f32);
        tracing.oddness.shape = oddness::shape(&places, &ends, spare_doors)?;
        tracing.oddness.ends += oddness::ends(&places, &ends, &marks, &points);
        Ok(Some(tracing))
    }

    /// Finds the route, and weighs what it crosses.
    fn follow(&mut self, checker: &Checker<'_>, length: u64) -> Result<()> {
        let squares: Vec<Square> = self.ends.iter().map(|end| end.square).collect();
        let checked = checker.check(&squares, length)?;
        let corridors = length as f32;
        let length: f32 = checked.line.windows(2).map(|link| apart(link[0], link[1])).sum();
        let direct = apart(centre(squares[0]), centre(squares[1]));
        // Such doors may be the two ends of a gap beside the maze.
        let is_straight =
            length < 1.25 * direct && self.ends.iter().all(|it| it.clue == Clue::Door);
        // A crack between two broad shapes is short, bends a little, and has few side turnings.
        let is_crack = checker.floor.cover > 0.8
            && length < 3.0 * direct
            && 3.0 * length > corridors
            && corridors < 250.0 * self.corridor
            && self.ends[0].clue == Clue::Door;
        let change = 4.0 * ramp(checked.change.0, 0.6, 1.0);
        // A puzzle's ends are far apart along its corridors.
        if self.ends.iter().any(|end| end.clue != Clue::Given) {
            let side = (checker.region.inside.count() as f32).sqrt();
            self.oddness.ends += 2.5 * ramp(length / side, 0.8, 0.2);
        }
        self.oddness.route =
            checked.crossing + change + f32::from(is_straight) + 4.0 * f32::from(is_crack);
        self.doubt =
            if change > checked.crossing { Some(checked.change.1) } else { checked.crossed_at };
        self.outcome = Outcome::Route;
        self.floor = checked.floor;
        self.ends.iter_mut().zip(checked.ends).for_each(|(end, square)| end.square = square);
        Ok(())
    }

    /// Whether it has few enough points to be a maze at all. Soft edges count here and not among
    /// rivals, where they would favour leaving out faint walls.
    pub fn is_maze(&self, given: Given<'_>) -> bool {
        let points = self.oddness.total() - self.oddness.reading / 2.0
            + 3.0 * ramp(self.sharpness, 0.6, 0.2);
        // Two gaps are easy to find by chance, two marks less so, and given ends vouch for the maze.
        points
            <= match self.ends.iter().all(|end| end.clue.is_pointed_at()) {
                _ if given.has_both() => 10.5,
                true => 7.0,
                false => 6.0,
            }
    }

    /// Whether it is a ragged shape full of letters, with nothing to show that it is a maze.
    pub fn is_like_text(&self) -> bool {
        self.outcome == Outcome::NoEnds && self.found.len() > 8 && self.oddness.shape >= 0.75
    }

    /// The picture's own pixel at a point of the window.
    pub fn pixel(&self, point: Point) -> Square {
        under(self.window.global(point).map(|at| at * self.scale as f32))
    }

    pub fn has_dark_walls(&self) -> bool {
        brightness(self.colours[0]) < brightness(self.colours[1])
    }

    /// Whether `other` has the same floor and much more of it, with a route between surer ends.
    pub fn is_part_of(&self, other: &Self) -> bool {
        other.outcome == Outcome::Route
            && self.has_dark_walls() == other.has_dark_walls()
            && 3 * self.length < 2 * other.length
            && other.oddness.ends < self.oddness.ends
    }

    /// Whether the two have the same outcome, the same colour of walls, and the same ends either way round.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let reach =
            2.0 * (self.corridor * self.scale as f32).max(other.corridor * other.scale as f32);
        let place = |it: &Self, end: &Candidate| centre(it.pixel(centre(end.square)));
        let is_shared = |end: &Candidate| {
            let is_near =
                |theirs: &Candidate| apart(place(self, end), place(other, theirs)) <= reach;
            end.clue == Clue::Given || other.ends.iter().any(is_near)
        };
        self.outcome == other.outcome
            && self.has_dark_walls() == other.has_dark_walls()
            && self.ends.iter().all(is_shared)
    }
}
