//! Checking a route against the picture itself.
//!
//! A reading leaves some ink out of its walls: what is faint, painted or thin, and the figures. Too
//! little ink opens a false way, so all of it is put back, and is taken out again level by level only
//! until the ends are joined. The route that is found crosses the least that any route can, and what
//! it must cross counts against the reading. So does a change in the colour of the floor along it.

use super::figures::Figure;
use super::floor::Floor;
use super::ink::{Ink, LEVELS, Omit};
use super::places::nearest;
use super::region::Region;
use super::shapes::{both, either, grown, pieces_that, without};
use crate::maze::pieces::{Pieces, Touch};
use crate::maze::{BitGrid, Layout, Maze, Square, Unit};
use crate::message::Result;
use crate::picture::palette::distance;
use crate::picture::smooth::{self, Point, apart, centre, under};
use crate::solve::Walk;
use crate::solve::tile_search::reachable;

/// The points for crossing ink of each of the [`LEVELS`].
const CROSSING: [f32; LEVELS.len()] = [0.25, 0.8, 1.6, 2.5, 3.0];
/// The points for crossing a figure or paint, which are not like walls.
const CROSSING_OTHER: f32 = 1.75;

pub(super) struct Checked {
    /// The floor, less the ink that was put back.
    pub floor: BitGrid,
    /// The start and the exits, on that floor.
    pub ends: Vec<Square>,
    /// The route along the middle of its corridors, in the window.
    pub line: Vec<Point>,
    /// The points for the ink that it crosses, and a place where it does.
    pub crossing: f32,
    pub crossed_at: Option<Point>,
    /// The greatest change in colour along it as a share of the walls' contrast, and its place.
    pub change: (f32, Point),
}

pub(super) struct Checker<'a> {
    pub ink: Ink<'a>,
    pub region: &'a Region,
    pub floor: &'a Floor,
    /// The figures that mark the ends, which the route may cross.
    pub marks: Vec<&'a Figure>,
}

/// The share of the corridors whose colour is far from that of the floor a step or two away. A floor
/// is much of one colour, so this shows a broad wall that was missed.
pub(super) fn patchiness(ink: Ink<'_>, region: &Region, floor: &Floor) -> Result<f32> {
    let plain = without(floor.grid.try_clone()?, &region.window.cut(&ink.at_level(ink.level)?)?);
    let colour = |square: Square| ink.shading.picture.colour(region.window.global(centre(square)));
    let (contrast, step) =
        (distance(ink.colours()[0], ink.colours()[1]), (1.3 * floor.corridor) as usize + 2);
    let (mut pairs, mut unlike) = (0, 0);
    for (row, cols) in both(plain.try_clone()?, &floor.middles).all_runs() {
        for col in cols.step_by(2) {
            for other in [Square::new(row + step, col), Square::new(row, col + step)] {
                if plain.get(other) {
                    pairs += 1;
                    unlike += usize::from(
                        distance(colour(Square::new(row, col)), colour(other)) > 0.7 * contrast,
                    );
                }
            }
        }
    }
    Ok(unlike as f32 / pairs.max(1) as f32)
}

impl Checker<'_> {
    /// The boxes of the marks, in the window.
    fn spared(&self) -> Result<BitGrid> {
        let picture = self.ink.shading.picture;
        let mut boxes = BitGrid::new(picture.width, picture.height)?;
        for Figure { bounds, .. } in &self.marks {
            bounds.ys.clone().for_each(|y| boxes.fill_run(y, bounds.xs.clone()));
        }
        self.region.window.cut(&boxes)
    }

    /// The ends, moved onto `floor`, if it still joins them and most of the maze.
    fn joined(&self, floor: &BitGrid, ends: &[Square], before: u64) -> Result<Option<Vec<Square>>> {
        let moved = |&end: &Square| match floor.get(end) {
            true => Some(end),
            false => nearest(floor, centre(end)).filter(|&near| {
                apart(centre(near), centre(end)) <= self.floor.corridor / 3.0 + 1.0
            }),
        };
        let Some(ends) = ends.iter().map(moved).collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        let reached = reachable(floor, ends[0])?;
        let has_route = ends[1..].iter().any(|&exit| reached.get(exit));
        Ok((has_route && 3 * both(reached, &self.floor.middles).count() >= before).then_some(ends))
    }

    /// The ends must be joined on the reading's own floor, where they reach `length` of corridor.
    pub fn check(&self, ends: &[Square], length: u64) -> Result<Checked> {
        let (corridor, spared) = (self.floor.corridor, self.spared()?);
        let (mut found, mut crossing, mut crossed) = (None, 0.0, None);
        for (level, &points) in CROSSING.iter().enumerate().take(self.ink.level + 1) {
            let ink = without(self.region.window.cut(&self.ink.at_level(level)?)?, &spared);
            let ink = pieces_that(&ink, |piece| piece.extent() as f32 >= 0.4 * corridor)?;
            let more = without(ink.try_clone()?, &self.region.walls.spread(true)?);
            let floor = without(self.floor.grid.try_clone()?, &grown(&more, corridor / 12.0)?);
            // Ink that lies in bits all over the floor is grain or ruling, and a way round them is no better.
            let bits =
                Pieces::of(&both(more, &self.floor.grid), true, Touch::SidesOrCorners)?.all.len();
            let is_litter = bits as f32 > 4.0 + length as f32 / corridor;
            if !is_litter && let Some(ends) = self.joined(&floor, ends, length)? {
                found = Some((floor, ends));
                break;
            }
            crossing = match self.ink.omit {
                _ if level < self.ink.level => points,
                Omit::Surroundings => CROSSING[LEVELS.len() - 1],
                // This reading has already paid for taking the hairlines as ruling.
                Omit::Hairlines => CROSSING[1],
                _ => CROSSING_OTHER,
            };
            // Blur alone can close a corridor that is only a few pixels wide.
            crossing *= (corridor / 7.0).min(1.0);
            crossed = Some(ink);
        }
        let (floor, ends) = match found {
            Some(found) => found,
            None => (self.floor.grid.try_clone()?, ends.to_vec()),
        };
        let layout = Layout::new(floor.try_clone()?, Unit::Pixels);
        let maze = Maze::from_squares(layout, ends[0], ends[1..].into())?;
        let squares = maze.route(Walk::Shortest)?.squares();
        let is_crossed = |square: &Square| crossed.as_ref().is_some_and(|ink| ink.get(*square));
        let crossed_at = squares.clone().find(is_crossed).map(centre);
        let line = smooth::along_middle(&floor, squares, corridor)?;
        let explained =
            either(self.region.window.cut(&self.ink.at_level(self.ink.level)?)?, &spared);
        let change = self.greatest_change(&line, &explained);
        Ok(Checked { floor, ends, line, crossing, crossed_at, change })
    }

    /// A change must show in two pairs of points, so that a thin line or a speck is none.
    fn greatest_change(&self, line: &[Point], explained: &BitGrid) -> (f32, Point) {
        let shading = self.ink.shading;
        let colour = |point: Point| shading.picture.colour(self.region.window.global(point));
        let is_plain = |point: &Point| {
            let pixel = under(self.region.window.global(*point));
            !explained.get(under(*point)) && !shading.painted.get(pixel)
        };
        let contrast = distance(shading.colours[0], shading.colours[1]).max(1.0);
        let changes = line.windows(7).filter(|points| points.iter().all(is_plain)).map(|points| {
            let change = |from: usize| distance(colour(points[from]), colour(points[6 - from]));
            (change(0).min(change(1)) / contrast, points[3])
        });
        changes.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, line[0]))
    }
}
