//! The places on a traced floor that could be its ends.

use super::drawing::Drawing;
use super::figures::{Figure, directions, ray};
use super::floor::{Floor, peaks, spaced};
use super::region::Region;
use super::shapes::{both, closed, filled, shrunk, without};
use super::window::Window;
use crate::maze::{BitGrid, Direction, Square};
use crate::message::Result;
use crate::picture::clearance::Clearance;
use crate::picture::ends::{Candidate, Clue};
use crate::picture::hue::Hue;
use crate::picture::smooth::{Point, apart, centre, under};

/// Two places that are within this many corridors stand for one end.
const SAME_END: f32 = 1.2;

pub(super) struct Places<'a> {
    pub drawing: &'a Drawing<'a>,
    pub region: &'a Region,
    pub floor: &'a Floor,
}

/// The set bit that is nearest to a point.
pub(super) fn nearest(grid: &BitGrid, point: Point) -> Option<Square> {
    let col = under(point).col;
    let closest =
        grid.all_runs().map(|(row, cols)| Square::new(row, col.clamp(cols.start, cols.end - 1)));
    let distances = closest.map(|square| (apart(centre(square), point), square));
    distances.min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
}

impl Places<'_> {
    pub fn is_near(&self, a: Square, b: Square) -> bool {
        apart(centre(a), centre(b)) <= SAME_END * self.floor.corridor
    }

    fn is_inside(&self, point: Point) -> bool {
        point.iter().all(|&at| at >= 0.0) && self.region.inside.get(under(point))
    }

    /// How far from the maze a mark or a position can be, and still point at a place in it.
    fn reach(&self) -> f32 {
        let side = self.region.window.width.max(self.region.window.height);
        (2.5 * self.floor.corridor).max(side as f32 / 12.0)
    }

    /// The floor that belongs to a point, and the cost of the way there. The point may be on a letter
    /// or on a wall, so the way may begin in ink, but it keeps to this side of any further ink.
    fn floor_by(&self, point: Point) -> Option<(f32, Square)> {
        let (floor, walls) = (&self.floor.grid, &self.region.walls);
        if floor.get(under(point)) {
            return Some((0.0, under(point)));
        }
        let landing = |way: Point| {
            let (mut is_clear, mut cost) = (!walls.get(under(point)), 0.0);
            for square in ray(point, way, self.reach()).map(under) {
                if floor.get(square) {
                    return Some((cost, square));
                }
                is_clear |= !walls.get(square);
                cost += if is_clear && walls.get(square) { self.floor.corridor } else { 1.0 };
            }
            None
        };
        directions().filter_map(landing).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// The place that something of this `radius` at `point` stands on or points at. From outside it
    /// points at a door. Only if `may_cross` can it point through the outer wall.
    fn place(&self, point: Point, radius: f32, may_cross: bool) -> Option<Square> {
        let (beside, is_inside) = (self.floor_by(point), self.is_inside(point));
        if is_inside || beside.is_some_and(|(cost, _)| cost < self.floor.corridor / 2.0) {
            return beside.map(|it| it.1);
        }
        let distance = |square: &Square| apart(centre(*square), point) - radius;
        let is_in_reach = |square: &Square| distance(square) <= self.reach();
        let doors = self.floor.doors.iter().copied().filter(is_in_reach);
        let door = doors.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        door.or_else(|| may_cross.then(|| nearest(&self.floor.main, point))?.filter(is_in_reach))
    }

    /// Whether something of this `radius` at a point of the picture is far from the `square` that it
    /// was taken to mean. What points at a door may stand back from it.
    pub fn is_astray(&self, point: Point, radius: f32, square: Square) -> bool {
        let distance = apart(self.region.window.local(point), centre(square));
        let (corridor, is_door) = (self.floor.corridor, self.floor.doors.contains(&square));
        distance > radius + 2.0 + if is_door { corridor.max(radius) } else { corridor / 2.0 }
    }

    /// The place of an end that was given at this point of the picture.
    pub fn given(&self, point: Point) -> Option<Candidate> {
        let square = self.place(self.region.window.local(point), 0.0, true)?;
        Some(Candidate { square, clue: Clue::Given })
    }

    /// The marks in reading order, each with its figure.
    pub fn marks(&self) -> Vec<(Candidate, &Figure)> {
        // Where many patches are as large, colour is decoration and says no more than ink does.
        let is_decoration = |figure: &Figure| {
            let is_named = figure.hue.is_some_and(Hue::marks_an_end);
            let is_alike = |(hue, area): &(Hue, usize)| {
                3 * area >= figure.bounds.area && (!is_named || Some(*hue) == figure.hue)
            };
            let patches = self.drawing.ink.shading.patches.all.iter().map(|it| (it.kind, it.area));
            let figures =
                self.drawing.figures.iter().filter_map(|it| Some((it.hue?, it.bounds.area)));
            let as_large =
                self.drawing.figures.iter().filter(|it| 3 * it.bounds.area >= figure.bounds.area);
            let alike = patches.filter(is_alike).count().max(figures.filter(is_alike).count());
            if is_named { alike > 3 } else { alike > 5 || as_large.count() > 24 }
        };
        let clue =
            |it: &Figure| it.hue.filter(|_| !is_decoration(it)).map_or(Clue::Ink, Clue::Colour);
        let mut figures: Vec<&Figure> = self.drawing.figures.iter().collect();
        figures.sort_by_cached_key(|it| {
            (!clue(it).is_green_or_red(), clue(it) == Clue::Ink, std::cmp::Reverse(it.bounds.area))
        });
        // Among many coloured figures, one that is merely near the outer wall points at nothing.
        let is_plain = figures.iter().filter(|figure| figure.hue.is_some()).count() <= 4;
        let mut marks: Vec<(Candidate, &Figure)> = Vec::new();
        for figure in figures {
            let (bounds, clue) = (&figure.bounds, clue(figure));
            // Beside a mark, something much smaller of its kind is a speck.
            let is_speck = marks.iter().any(|(mark, larger)| {
                mark.clue.is_pointed_at() >= clue.is_pointed_at()
                    && larger.bounds.area > 8 * bounds.area
            });
            let point = self.region.window.local(bounds.centre().map(|at| at as f32));
            let may_cross = is_plain && self.floor.doors.len() < 2 && clue.is_green_or_red();
            let is_new = |square: &Square| {
                let is_same = |mark: &Candidate| {
                    let is_pair = mark.clue != clue && clue.is_green_or_red();
                    self.is_near(mark.square, *square) && !is_pair
                };
                !is_speck && !marks.iter().any(|(mark, _)| is_same(mark))
            };
            let square = self.place(point, bounds.extent() as f32 / 2.0, may_cross).filter(is_new);
            marks.extend(square.map(|square| (Candidate { square, clue }, figure)));
        }
        marks.sort_by_key(|(mark, _)| mark.square);
        marks
    }

    /// The doors in the order top, left, bottom, right, and the side that is cropped if one is.
    pub fn doors(&self) -> (Vec<Candidate>, Option<Direction>) {
        let (mut doors, lines) = (self.floor.doors.clone(), &self.drawing.lines);
        let is_on = |door: Square, side: Direction| {
            let [x, y] = self.region.window.global(centre(door));
            let inset = match side {
                Direction::North => y,
                Direction::East => lines.width() as f32 - x,
                Direction::South => lines.height() as f32 - y,
                Direction::West => x,
            };
            inset <= self.floor.corridor / 2.0
        };
        // More doors than a maze has, on just one edge of the picture, show that it was cropped.
        let is_cropped =
            |side: &Direction| doors.iter().filter(|&&it| is_on(it, *side)).count() > 2;
        let mut sides = Direction::ALL.into_iter().filter(is_cropped);
        let cropped = sides.next().filter(|_| sides.next().is_none());
        doors.retain(|&door| !cropped.is_some_and(|side| is_on(door, side)));

        // Gaps that are much narrower than two doors and than a corridor are flaws.
        let half = |door: usize| self.floor.clearance.at(doors[door]);
        if doors.len() > 2 && half(1).min(self.floor.corridor / 2.0) >= 1.7 * half(2) {
            doors.truncate(2);
        }
        (self.in_order(doors, Clue::Door), cropped)
    }

    fn in_order(&self, mut squares: Vec<Square>, clue: Clue) -> Vec<Candidate> {
        let (width, height) = (self.floor.grid.width(), self.floor.grid.height());
        let side = |Square { row, col }: Square| {
            let insets = [row, col, height - row, width - col];
            (0..4).min_by_key(|&side| insets[side])
        };
        squares.sort_by_key(|&square| (side(square), square));
        squares.into_iter().map(|square| Candidate { square, clue }).collect()
    }

    /// The places where the floor sticks out from the body of the maze, if one or two plainly do. They
    /// are the ways in and out of a maze whose outer wall cannot be told from what lies round it.
    pub fn porches(&self) -> Result<Vec<Candidate>> {
        let Floor { main, middles, clearance, corridor, pitch, .. } = self.floor;
        let radius = (0.6 * pitch).clamp(1.4 * corridor, 8.0 * corridor);
        let margin = radius as usize + 2;
        let (left, top) = (-(margin as isize), -(margin as isize));
        let wider = Window {
            left,
            top,
            width: main.width() + 2 * margin,
            height: main.height() + 2 * margin,
        };
        let wall = self.region.walls.count() as f32 / middles.count() as f32;
        let body = filled(closed(&wider.cut(main)?, radius.min(0.7 * wall + 0.3 * corridor))?)?;
        let core = Clearance::to(&wider.paste(&shrunk(&body, radius)?, main)?, true)?;
        let depth = |square: Square| core.at(square) / radius - 1.0;
        let tips = peaks(&both(core.beyond(1.25 * radius)?, main), depth)?;
        let mut tips = spaced(tips, 2.0 * radius);
        // A disc that rolls inside the body misses a square corner by 0.41 of its radius.
        let stands_out = |&count: &usize| {
            let next = tips.get(count).map_or(0.0, |&tip| depth(tip));
            count <= tips.len() && depth(tips[count - 1]) > (1.2 * next).max(0.55)
        };
        tips.truncate([2, 1].into_iter().find(stands_out).unwrap_or(0));
        // It misses a sharper corner of a thin outer wall by more, but only a porch has a neck.
        let hollows = wider.paste(&without(closed(&body, radius)?, &body), main)?;
        let has_neck = |tip: &Square| {
            let near = |at: usize| at.saturating_sub(2 * margin)..at + 2 * margin;
            let rows = near(tip.row).take_while(|&row| row < main.height());
            let cols = near(tip.col).start..near(tip.col).end.min(main.width());
            rows.map(|row| hollows.count_run(row, cols.clone())).sum::<usize>() as f32
                > 0.15 * radius * radius
        };
        if self.floor.cover < 0.5 && !tips.iter().all(has_neck) {
            tips.clear();
        }
        let roomiest = |tip: Square| {
            let near = directions().flat_map(|way| {
                ray(centre(tip), way, corridor / 2.0).map(under).take_while(|&it| main.get(it))
            });
            near.chain([tip]).max_by(|&a, &b| clearance.at(a).total_cmp(&clearance.at(b)))
        };
        Ok(self.in_order(tips.into_iter().filter_map(roomiest).collect(), Clue::Porch))
    }

    /// The roomiest place near the centre of the inside, if it is a room.
    pub fn middle(&self) -> Option<Candidate> {
        let Floor { main, clearance, corridor, .. } = self.floor;
        let (mut area, mut sums) = (0.0, [0.0; 2]);
        for (row, run) in self.region.inside.all_runs() {
            let length = run.len() as f64;
            area += length;
            sums[0] += length * (run.start + run.end) as f64 / 2.0;
            sums[1] += length * (row as f64 + 0.5);
        }
        let off_centre =
            |square: Square| apart(centre(square), sums.map(|sum| (sum / area) as f32));
        let squares =
            main.all_runs().flat_map(|(row, run)| run.map(move |col| Square::new(row, col)));
        let near = squares.filter(|&square| off_centre(square) <= area.sqrt() as f32 / 6.0);
        let worth = |square: Square| clearance.at(square) - off_centre(square) / 5.0;
        let square = near.max_by(|&a, &b| worth(a).total_cmp(&worth(b)))?;
        // A junction of plain corridors has room for 0.71 of one.
        (clearance.at(square) > 0.7 * corridor + 1.5)
            .then_some(Candidate { square, clue: Clue::Middle })
    }
}
