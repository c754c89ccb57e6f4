//! Finding the ends of a traced maze. Those that the user gave come first, then marks, then doors,
//! then the middle.

use super::darkness::Darkness;
use super::floor::{Door, Floor, apart, nearest};
use super::region::MazeRegion;
use crate::maze::pieces::Piece;
use crate::maze::{Direction, Square};
use crate::picture::hue::{Hue, Paint};

// These lengths are in corridor widths, and the area is in their squares.
/// A smaller patch of paint is noise, and a longer one is a route or a drawing.
const LEAST_MARK_AREA: f32 = 0.03;
const LONGEST_MARK: f32 = 3.0;
/// A mark or a position outside the maze points at a door within this distance.
const MARK_REACH: f32 = 2.5;
/// Two marks, or a mark and a door, this near each other stand for one end.
const SAME_END: f32 = 1.2;

/// A mark covers at least this share of its box. Even an arrow does, but a bent line does not.
const LEAST_MARK_FILL: f64 = 0.25;
/// The other gaps are flaws if the two widest doors and a corridor are all this many times as wide.
const WIDER: f32 = 1.7;
/// The middle is looked for within this share of the way from the centre to the outline.
const MIDDLE: f32 = 0.3;
/// A maze with one door has its exit in the middle only if this share of its floor is connected.
const JOINED: f64 = 0.85;
/// So many doors on one edge of the picture show that it was cropped.
const CROPPED_DOORS: usize = 3;

/// Why a place was taken for an end.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reason {
    Given,
    Mark(Hue),
    Door,
    Middle,
}

#[derive(Clone, Copy)]
pub(super) struct EndCandidate {
    pub square: Square,
    pub reason: Reason,
}

#[derive(Default)]
pub(super) struct TracedEnds {
    pub start: Option<EndCandidate>,
    pub exits: Vec<EndCandidate>,
    /// Every mark and door that could have been an end.
    pub found: Vec<EndCandidate>,
    pub cropped: Option<Direction>,
}

/// The parts of a tracing in which the ends are looked for.
pub(super) struct EndFinder<'a> {
    pub region: &'a MazeRegion,
    pub floor: &'a Floor,
    pub shading: &'a Darkness,
}

impl EndFinder<'_> {
    fn is_near(&self, a: Square, b: Square, corridors: f32) -> bool {
        apart(a, b) <= corridors * self.region.corridor
    }

    /// The door that a square outside the maze points at.
    fn door_by(&self, square: Square) -> Option<Square> {
        let doors = self.floor.doors.iter().map(|door| door.square);
        let nearest = doors.min_by(|&a, &b| apart(a, square).total_cmp(&apart(b, square)));
        nearest.filter(|&door| self.is_near(door, square, MARK_REACH))
    }

    fn given(&self, [x, y]: [usize; 2]) -> Option<EndCandidate> {
        let square = self.region.window.square(x, y);
        let door = self.door_by(square).filter(|_| !self.region.inside.get(square));
        let square = door.or_else(|| nearest(&self.floor.grid, square))?;
        Some(EndCandidate { square, reason: Reason::Given })
    }

    /// The marks, or none if there are too many to be ends.
    fn marks(&self) -> Vec<EndCandidate> {
        /// Only the largest patches are considered, since a picture with more is decorated.
        const MOST: usize = 64;
        let corridor = self.region.corridor;
        let is_mark = |blob: &&Piece<Paint>| {
            blob.area as f32 >= LEAST_MARK_AREA * corridor * corridor
                && blob.extent() as f32 <= LONGEST_MARK * corridor
                && blob.fill() >= LEAST_MARK_FILL
        };
        let mut blobs: Vec<&Piece<Paint>> = self.shading.patches.iter().filter(is_mark).collect();
        blobs.sort_by_key(|blob| std::cmp::Reverse(blob.area));
        let mut marks: Vec<EndCandidate> = Vec::new();
        for blob in blobs.into_iter().take(MOST) {
            let centre =
                self.region.window.square(blob.centre()[0] as usize, blob.centre()[1] as usize);
            let is_inside = self.region.inside.get(centre);
            let square =
                if is_inside { nearest(&self.floor.grid, centre) } else { self.door_by(centre) };
            if let Some(square) = square
                && !marks.iter().any(|mark| self.is_near(mark.square, square, SAME_END))
            {
                marks.push(EndCandidate { square, reason: Reason::Mark(blob.kind.hue) });
            }
        }
        if marks.len() > 2 {
            marks.retain(|mark| matches!(mark.reason, Reason::Mark(hue) if hue.marks_an_end()));
        }
        marks.sort_by_key(|mark| mark.square);
        if marks.len() > 2 { Vec::new() } else { marks }
    }

    /// The doors in the order top, left, bottom, right, and the side that is cropped if one is.
    fn doors(&self) -> (Vec<EndCandidate>, Option<Direction>) {
        let mut doors = self.floor.doors.clone();
        let is_on = |door: &Door, side: Direction| {
            let [x, y] = self.region.window.pixel(door.square);
            let inset = match side {
                Direction::North => y,
                Direction::East => self.shading.size()[0] as isize - x,
                Direction::South => self.shading.size()[1] as isize - y,
                Direction::West => x,
            };
            inset as f32 <= self.region.corridor / 2.0
        };
        let is_cropped = |side: &Direction| {
            doors.iter().filter(|door| is_on(door, *side)).count() >= CROPPED_DOORS
        };
        let mut sides = Direction::ALL.into_iter().filter(is_cropped);
        let cropped = sides.next().filter(|_| sides.next().is_none());
        doors.retain(|door| !cropped.is_some_and(|side| is_on(door, side)));

        doors.sort_by(|a, b| b.clearance.total_cmp(&a.clearance));
        if doors.len() > 2
            && doors[1].clearance.min(self.region.corridor / 2.0) >= WIDER * doors[2].clearance
        {
            doors.truncate(2);
        }
        let (width, height) = (self.floor.grid.width(), self.floor.grid.height());
        let side = |&Door { square: Square { row, col }, .. }: &Door| {
            let insets = [row, col, height - row, width - col];
            (0..4).min_by_key(|&side| insets[side])
        };
        doors.sort_by_key(|door| (side(door), door.square));
        let candidate = |door: &Door| EndCandidate { square: door.square, reason: Reason::Door };
        (doors.iter().map(candidate).collect(), cropped)
    }

    /// The roomiest place near the centre of the inside.
    fn middle(&self) -> Option<EndCandidate> {
        /// Each pixel of distance from the centre costs as much as this much clearance gains.
        const CENTRE_WEIGHT: f32 = 0.2;
        let Floor { grid, clearance, .. } = self.floor;
        let (mut area, mut rows, mut cols) = (0, 0, 0);
        for (row, run) in self.region.inside.all_runs() {
            let length = run.len() as u64;
            area += length;
            rows += length * row as u64;
            cols += length * (run.start + run.end) as u64 / 2;
        }
        let centre = Square::new(rows.checked_div(area)? as usize, (cols / area) as usize);
        let reach = MIDDLE * (area as f32 / std::f32::consts::PI).sqrt();
        let squares =
            grid.all_runs().flat_map(|(row, run)| run.map(move |col| Square::new(row, col)));
        let worth = |square: Square| clearance.at(square) - CENTRE_WEIGHT * apart(square, centre);
        let near = squares.filter(|&square| apart(square, centre) <= reach);
        let square = near.max_by(|&a, &b| worth(a).total_cmp(&worth(b)))?;
        Some(EndCandidate { square, reason: Reason::Middle })
    }

    /// Chooses the ends. `start` and `exits` are the user's, as x and y in the reduced picture.
    pub fn ends(&self, start: Option<[usize; 2]>, exits: &[[usize; 2]]) -> TracedEnds {
        let (marks, (doors, cropped)) = (self.marks(), self.doors());
        let mut ends = TracedEnds {
            start: start.and_then(|start| self.given(start)),
            exits: exits.iter().filter_map(|&exit| self.given(exit)).collect(),
            found: [&marks[..], &doors].concat(),
            cropped,
        };
        let given: Vec<EndCandidate> = ends.start.iter().chain(&ends.exits).copied().collect();
        let is_free = |candidate: &EndCandidate, taken: &[EndCandidate]| {
            !taken.iter().any(|it| self.is_near(it.square, candidate.square, SAME_END))
        };
        let is_replaced = |mark: &EndCandidate| {
            mark.reason == Reason::Mark(Hue::Green) && start.is_some()
                || mark.reason == Reason::Mark(Hue::Red) && !exits.is_empty()
        };
        let marks: Vec<EndCandidate> =
            marks.into_iter().filter(|it| is_free(it, &given) && !is_replaced(it)).collect();
        let has_one_door = doors.len() == 1;
        let doors: Vec<EndCandidate> =
            doors.into_iter().filter(|door| is_free(door, &given)).collect();
        let unmarked: Vec<EndCandidate> =
            doors.iter().copied().filter(|door| is_free(door, &marks)).collect();

        let wanted = usize::from(ends.start.is_none()) + usize::from(ends.exits.is_empty());
        let mut chosen = if marks.len() == wanted {
            marks
        } else if marks.len() + unmarked.len() == wanted {
            [unmarked, marks].concat()
        } else if doors.len() == wanted {
            doors
        } else if has_one_door && doors.len() + 1 == wanted && self.floor.joined[0] >= JOINED {
            doors.into_iter().chain(self.middle()).collect()
        } else {
            Vec::new()
        };
        chosen.sort_by_key(|candidate| match candidate.reason {
            Reason::Mark(Hue::Green) => 0,
            Reason::Mark(Hue::Red) => 2,
            _ => 1,
        });
        if chosen.len() == wanted {
            let mut chosen = chosen.into_iter();
            ends.start = ends.start.or_else(|| chosen.next());
            ends.exits.extend(chosen);
        }
        ends
    }
}
