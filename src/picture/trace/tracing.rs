//! One reading of a picture's ink: how good a maze it is, and that maze at the picture's own size.

use super::darkness::Darkness;
use super::ends::{EndCandidate, EndFinder, Reason, TracedEnds};
use super::exit_wall;
use super::floor::{Floor, nearest};
use super::region::MazeRegion;
use super::rules::Rules;
use crate::maze::{BitGrid, End, Layout, Maze, Square, Unit};
use crate::message::{Advice, Error, Result, Setting, listed};
use crate::picture::reading::{Given, Placement, Reading, cropped};
use crate::solve::tile_search::reachable;

/// A maze has this much of its floor in one piece, or in two if it has no route.
const LEAST_JOINED: f64 = 0.55;

/// A tracing with no ends is text or a texture if it has more doors than this, or if less than
/// [`WHOLE`] of it is connected.
const MOST_DOORS: usize = 8;
/// If this share of the floor is connected, no corridor seems to be blocked.
const WHOLE: f64 = 0.9;
/// Without marks, a maze has no more of its outline open than this.
const MOST_OPEN: f64 = 0.25;
/// Walls that cover no more than this share of the inside are no thicker than corridors.
const MOST_COVER: f64 = 0.6;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Grade {
    NoEnds,
    NoRoute,
    /// It has a route, but much of its floor is cut off.
    Partial,
    /// Its route hardly bends, so its doors may be the two ends of a gap beside the maze.
    Straight,
    Sound,
}

pub(super) struct Tracing {
    pub region: MazeRegion,
    floor: BitGrid,
    joined: f64,
    ends: TracedEnds,
    pub grade: Grade,
    /// Each pixel is so many of the picture's, across and down.
    scale: usize,
}

impl Tracing {
    /// Returns `None` if the region is not a maze.
    pub fn of(region: MazeRegion, shading: &Darkness, given: Given<'_>) -> Result<Option<Self>> {
        if !is_crisp(&region, shading) {
            return Ok(None);
        }
        let floor = Floor::of(&region)?;
        if floor.joined[1] < LEAST_JOINED {
            return Ok(None);
        }
        let scale = shading.scale;
        let reduced = |end: &End| [end.position().col() / scale, end.position().row() / scale];
        let finder = EndFinder { region: &region, floor: &floor, shading };
        let exits = Vec::from_iter(given.exits.iter().map(reduced));
        let ends = finder.ends(given.start.as_ref().map(reduced), &exits);
        let is_pointed_at =
            |candidate: &EndCandidate| matches!(candidate.reason, Reason::Given | Reason::Mark(_));
        if floor.openness > MOST_OPEN
            && !(ends.start.iter().any(is_pointed_at) && ends.exits.iter().any(is_pointed_at))
        {
            return Ok(None);
        }
        // These rules keep letters, and one may block the second door, so the middle must wait.
        let is_premature = |exit: &EndCandidate| {
            exit.reason == Reason::Middle && region.rules.shortest_wall < Rules::LETTER
        };
        if ends.exits.iter().any(is_premature) {
            return Ok(None);
        }
        let grade = match ends.start.filter(|_| !ends.exits.is_empty()) {
            None if floor.doors.len() > MOST_DOORS || floor.joined[1] < WHOLE => return Ok(None),
            None => Grade::NoEnds,
            Some(start) => self::grade(&floor.grid, start, &ends.exits)?,
        };
        Ok(Some(Self { region, floor: floor.grid, joined: floor.joined[0], ends, grade, scale }))
    }

    pub fn is_whole(&self) -> bool {
        self.joined >= WHOLE
    }

    /// Whether it is a whole maze with too few doors and marks to have ends.
    pub fn is_whole_without_ends(&self) -> bool {
        self.is_whole() && self.grade == Grade::NoEnds && self.ends.found.len() < 2
    }

    pub fn has_many_doors(&self) -> bool {
        self.grade == Grade::NoEnds && self.ends.found.len() > MOST_DOORS / 2
    }

    pub fn has_thin_walls(&self) -> bool {
        self.region.walls.count() as f64 <= MOST_COVER * self.region.inside.count() as f64
    }

    pub fn is_better_than(&self, other: &Self) -> bool {
        self.grade > other.grade
            || self.grade == other.grade && self.is_whole() && !other.is_whole()
    }

    /// The floor at the picture's own size.
    fn enlarged(&self, [width, height]: [usize; 2]) -> Result<BitGrid> {
        let mut floor = BitGrid::new(width, height)?;
        let edge = |at: isize, end: usize| (at.max(0) as usize * self.scale).min(end);
        for (row, cols) in self.floor.all_runs() {
            let [left, y] = self.region.window.pixel(Square::new(row, cols.start));
            for y in edge(y, height)..edge(y + 1, height) {
                floor.fill_run(y, edge(left, width)..edge(left + cols.len() as isize, width));
            }
        }
        Ok(floor)
    }

    /// The picture's pixel in the middle of a spot.
    fn pixel(&self, candidate: EndCandidate) -> Square {
        let enlarged = |at: isize| at.max(0) as usize * self.scale + self.scale / 2;
        let [x, y] = self.region.window.pixel(candidate.square).map(enlarged);
        Square::new(y, x)
    }

    pub fn into_reading(self, size: [usize; 2], given: Given<'_>) -> Result<(Reading, Placement)> {
        let traced = Layout::new(self.enlarged(size)?, Unit::Pixels);
        let mut said = Vec::new();
        let mut place =
            |candidate: EndCandidate, given: Option<&End>, role: &str| -> Result<Square> {
                let asked = given.map(|end| asked_square(&traced, *end, role)).transpose()?;
                let square = match asked.filter(|&asked| traced.floor().get(asked)) {
                    Some(asked) => asked,
                    None if traced.floor().get(self.pixel(candidate)) => self.pixel(candidate),
                    None => nearest(traced.floor(), self.pixel(candidate))
                        .ok_or_else(|| Error::invalid("the maze has no floor"))?,
                };
                let at = traced.position(square);
                if asked.is_none() {
                    said.push(format!("{} at {at} as the {role}", name(candidate.reason)));
                } else if asked != Some(square) {
                    said.push(format!("the nearest floor, {at}, as the {role}"));
                }
                Ok(square)
            };
        let start =
            self.ends.start.map(|start| place(start, given.start.as_ref(), "start")).transpose()?;
        let exits = self.ends.exits.iter().enumerate();
        let exits = exits.map(|(index, &exit)| place(exit, given.exits.get(index), "exit"));
        let exits: Vec<Square> = exits.collect::<Result<_>>()?;

        let (mut floor, corridor) =
            (traced.floor().try_clone()?, self.region.corridor * self.scale as f32);
        let ends: Vec<Square> = exits.iter().copied().chain(start).collect();
        for &exit in &exits {
            exit_wall::draw(&mut floor, exit, &ends, corridor)?;
        }
        let mut text =
            "no grid fits this picture, so it was traced, and counts are in pixels".to_owned();
        if !said.is_empty() {
            text += &format!("; took {}", listed(&said, "and"));
        }
        if self.grade == Grade::Partial {
            text += "; part of the maze is cut off, so something may be blocking a corridor";
        }
        let warning = Advice::new(text).see(&[Setting::OnPicture, Setting::Start, Setting::Exit]);
        let reading = Reading {
            start,
            exits: exits.into(),
            warnings: self.ends.cropped.map(cropped).into_iter().chain([warning]).collect(),
            no_ends: (self.grade == Grade::NoEnds).then(|| self.no_ends()),
            ..Reading::of(Layout::new(floor, Unit::Pixels))
        };
        Ok((reading, Placement::Traced { corridor }))
    }

    fn no_ends(&self) -> Error {
        const LISTED: usize = 8;
        let missing = match (self.ends.start, self.ends.exits.is_empty()) {
            (None, true) => "start and the exit",
            (None, false) => "start",
            (Some(_), _) => "exit",
        };
        let describe = |&end: &EndCandidate| {
            let Square { row, col } = self.pixel(end);
            format!("{} at {row},{col}", name(end.reason))
        };
        let mut found: Vec<String> = self.ends.found.iter().take(LISTED).map(describe).collect();
        found.extend((self.ends.found.len() > LISTED).then(|| "more".to_owned()));
        let found =
            if found.is_empty() { "no door and no mark".to_owned() } else { listed(&found, "and") };
        Error::ends(format!("cannot tell the {missing} of the traced maze: found {found}")).see(
            "give the ends as ROW,COL in pixels, or mark them in green and red",
            &[Setting::Start, Setting::Exit],
        )
    }
}

fn grade(floor: &BitGrid, start: EndCandidate, exits: &[EndCandidate]) -> Result<Grade> {
    /// A route through a maze is this many times as long as the way along the rows and columns.
    const WINDING: f64 = 1.3;
    let layout = Layout::new(floor.try_clone()?, Unit::Pixels);
    let maze =
        Maze::from_squares(layout, start.square, exits.iter().map(|exit| exit.square).collect())?;
    let Some(route) = maze.shortest_squares()? else { return Ok(Grade::NoRoute) };
    let direct = start.square.distance(exits[0].square);
    let has_two_doors = start.reason == Reason::Door && exits[0].reason == Reason::Door;
    Ok(if (reachable(floor, start.square)?.count() as f64) < WHOLE * floor.count() as f64 {
        Grade::Partial
    } else if has_two_doors && (route as f64) < WINDING * direct as f64 {
        Grade::Straight
    } else {
        Grade::Sound
    })
}

/// Whether the walls have sharp edges. Lines have them, and clouds and shadows do not.
fn is_crisp(region: &MazeRegion, shading: &Darkness) -> bool {
    /// Within this share of a corridor, or two pixels, an edge takes a step of at least `STEP`.
    const BLUR: f32 = 0.05;
    const STEP: f32 = 0.25;
    /// This share of the edges must be sharp. The rest may be faint, or nearly along a row.
    const LEAST_CRISP: f32 = 0.3;
    let reach = ((BLUR * region.corridor) as usize).max(2);
    let (mut edges, mut crisp) = (0, 0);
    for (row, cols) in region.walls.all_runs() {
        let edge = region.window.pixel(Square::new(row, cols.start));
        edges += 1;
        crisp += usize::from(shading.step(edge, reach) >= STEP);
    }
    crisp as f32 >= LEAST_CRISP * edges as f32
}

/// The pixel of an end that was given, which need not be floor.
fn asked_square(layout: &Layout, end: End, role: &str) -> Result<Square> {
    let hint =
        "in a traced picture, a position is a pixel's ROW,COL, counted from 0 at the top left";
    let square = match end.side() {
        Some(_) => Err(format!("the {role} {end} has a side, but the picture was traced")),
        None => layout.square(end.position()).ok_or_else(|| layout.off_grid(role, end.position())),
    };
    square.map_err(|fault| Error::ends(fault).with_hint(hint))
}

fn name(reason: Reason) -> String {
    match reason {
        Reason::Given => "the position".to_owned(),
        Reason::Mark(hue) => format!("the {} mark", hue.name()),
        Reason::Door => "the door".to_owned(),
        Reason::Middle => "the middle".to_owned(),
    }
}
