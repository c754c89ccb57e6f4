//! From the best tracings to an answer at the picture's own size, or to the reason for giving none.

use super::places::nearest;
use super::tracing::{LEAST_PITCH, Outcome, Tracing};
use crate::maze::{BitGrid, Layout, Square, Unit};
use crate::message::{Advice, Error, Result, Setting, listed};
use crate::picture::ends::{Candidate, Clue};
use crate::picture::given::{Given, GivenPlace};
use crate::picture::pixels::Pixels;
use crate::picture::reading::{Placement, Reading, cropped, either_colour, in_pixels, weave};
use crate::picture::smooth::centre;
use crate::solve::exit_wall;

/// With this many points for its route, or for floor that is cut off, an answer cannot be trusted.
const DOUBTFUL: f32 = 2.5;

impl Tracing {
    /// The floor at the picture's own size.
    fn enlarged(&self, [width, height]: [usize; 2]) -> Result<BitGrid> {
        let mut floor = BitGrid::new(width, height)?;
        let edge = |at: usize, origin: isize, end: usize| {
            (at.saturating_add_signed(origin) * self.scale).min(end)
        };
        let (left, top) = (self.window.left, self.window.top);
        for (row, cols) in self.floor.all_runs() {
            for y in edge(row, top, height)..edge(row + 1, top, height) {
                floor.fill_run(y, edge(cols.start, left, width)..edge(cols.end, left, width));
            }
        }
        Ok(floor)
    }

    fn describe(&self, end: &Candidate) -> String {
        format!("{} at {}", end.clue.name(), in_pixels(self.pixel(centre(end.square))))
    }

    /// Why this tracing's answer cannot be given, where `rivals` are close to it.
    fn refusal(&self, rivals: &[Self], pixels: &Pixels, given: Given<'_>) -> Option<Error> {
        let settings = [Setting::Wall, Setting::Floor, Setting::Start, Setting::Exit];
        let unsure = |message: String| {
            let hint = "convert the picture to see what was taken as wall, and name the colours or give the ends";
            Some(Error::ends(message).see(hint, &settings))
        };
        // A rival casts no doubt if its ends are much more of a guess, or it has lost part of the maze.
        let is_weaker = |it: &Self| {
            it.oddness.ends > self.oddness.ends.max(0.0) + 1.2 || 10 * it.length < 9 * self.length
        };
        let is_other =
            |it: &&Self| it.outcome == Outcome::Route && !is_weaker(it) && !it.agrees_with(self);
        let rival = rivals.iter().find(is_other);
        let doubt = |it: &Self| it.doubt.map(|point| in_pixels(it.pixel(point)));
        match (self.outcome, rival) {
            _ if self.pitch * (self.scale as f32) < LEAST_PITCH[usize::from(pixels.is_coarse)] => Some(
                Error::invalid("the maze is too small in this picture, or too compressed, to be sure of its walls")
                    .with_hint("use the picture at its original size and quality"),
            ),
            (Outcome::NoEnds, _) => Some(self.no_ends(given)),
            (_, Some(rival)) if rival.has_dark_walls() != self.has_dark_walls() => {
                Some(either_colour())
            }
            (_, Some(rival)) => match doubt(self).or(doubt(rival)) {
                Some(place) => unsure(format!("cannot tell whether there is a wall at {place}")),
                None => {
                    let ends = |it: &Self| it.ends.iter().map(|end| it.describe(end)).collect::<Vec<_>>();
                    let [ours, theirs] = [self, rival].map(|it| ends(it).join(" to "));
                    unsure(format!("the picture has two readings: from {ours}, and from {theirs}"))
                }
            },
            (Outcome::NoRoute, None) if self.pieces > 2 && self.oddness.scatter > 0.0 => Some(weave(self.pieces)),
            // In all but the plainest picture, a misreading is likelier than a maze with no route.
            (Outcome::NoRoute, None) if self.oddness.reading + self.oddness.shape > 0.7 => {
                let ends = Vec::from_iter(self.ends.iter().map(|end| self.describe(end)));
                unsure(format!("found no route from {}, but may have misread the walls", ends.join(" to ")))
            }
            (Outcome::Route, None) if self.oddness.route >= DOUBTFUL => unsure(match doubt(self) {
                Some(place) => format!("the only route that was found crosses an edge at {place}"),
                None => "the only route that was found may run beside the maze".to_owned(),
            }),
            _ => None,
        }
    }

    fn no_ends(&self, given: Given<'_>) -> Error {
        let missing = match (given.start, given.exits.is_empty()) {
            (None, true) => "start and the exit",
            (None, false) => "start",
            (Some(_), _) => "exit",
        };
        let mut found: Vec<String> =
            self.found.iter().take(8).map(|end| self.describe(end)).collect();
        found.extend((self.found.len() > found.len()).then(|| "more".to_owned()));
        let found =
            if found.is_empty() { "no door and no mark".to_owned() } else { listed(&found, "and") };
        Error::ends(format!("cannot tell the {missing} of the traced maze: found {found}")).see(
            "give the ends as ROW,COLpx, or mark them in green and red",
            &[Setting::Start, Setting::Exit],
        )
    }

    /// The reading, which has its layout even if its answer is refused, so that it can be looked at.
    pub fn reading(
        &self,
        rivals: &[Self],
        pixels: &Pixels,
        given: Given<'_>,
    ) -> Result<(Reading, Placement)> {
        let (mut floor, corridor) =
            (self.enlarged([pixels.width, pixels.height])?, self.corridor * self.scale as f32);
        let refusal = self.refusal(rivals, pixels, given);
        let (mut ends, mut said) = (Vec::new(), Vec::new());
        let asked = [given.start].into_iter().chain(given.exits.iter().copied().map(Some));
        let ends_to_place = self.ends.iter().filter(|_| refusal.is_none());
        for (end, asked) in ends_to_place.zip(asked.chain([None])) {
            let role = if ends.is_empty() { "start" } else { "exit" };
            let asked = asked.map(GivenPlace::position).map(|at| Square::new(at.row(), at.col()));
            let found = self.pixel(centre(end.square));
            let is_there = |at: &Square| at.distance(found) <= 2 * self.scale && floor.get(*at);
            let square = asked.into_iter().chain([found]).find(is_there);
            let square = square.or_else(|| nearest(&floor, centre(found)));
            let square = square.ok_or_else(|| Error::invalid("the maze has no floor"))?;
            let name = if asked.is_some() { "the floor".to_owned() } else { end.clue.name() };
            if asked != Some(square) {
                said.push(format!("{name} at {} as the {role}", in_pixels(square)));
            }
            ends.push(square);
        }
        for &exit in ends.iter().skip(1) {
            exit_wall::draw(&mut floor, exit, &ends)?;
        }
        let mut text =
            "no grid fits this picture, so it was traced, and counts are in pixels".to_owned();
        if !said.is_empty() {
            text += &format!("; took {}", listed(&said, "and"));
        }
        if let Some(point) = self.doubt {
            text += &format!("; took the line at {} for no wall", in_pixels(self.pixel(point)));
        }
        if self.oddness.scatter >= DOUBTFUL / 2.0 {
            text += "; part of the maze is cut off, so something may be blocking a corridor";
        }
        let warning = Advice::new(text).see(&[Setting::OnPicture, Setting::Start, Setting::Exit]);
        let is_marked = |end: &Candidate| {
            let mut marks =
                self.found.iter().filter(|it| matches!(it.clue, Clue::Colour(_) | Clue::Ink));
            marks.any(|mark| mark.square.distance(end.square) as f32 <= 2.0 * self.corridor)
        };
        let reading = Reading {
            start: ends.first().copied(),
            exits: ends.iter().skip(1).copied().collect(),
            warnings: self.cropped.map(cropped).into_iter().chain([warning]).collect(),
            refusal,
            has_marks: self.ends.iter().all(is_marked),
            ..Reading::of(Layout::new(floor, Unit::Pixels))
        };
        Ok((reading, Placement::Traced { corridor }))
    }
}
