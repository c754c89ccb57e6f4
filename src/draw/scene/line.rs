//! The line that shows a route.
//!
//! A wall follower's line runs to one side of the squares' centres, toward its hand. So it hugs
//! its wall, and the way into a dead end and the way back are two lines:
//!
//! ```text
//! ██████████
//! ──────╮ ██
//! ──────╯ ██
//! ██████████
//! ```

use std::ops::Range;

use super::grid::Grid;
use super::track::Track;
use crate::draw::paint::Point;
use crate::maze::{Direction, Hand, Square};
use crate::message::Result;
use crate::solve::Walk;
use crate::system::memory;

/// The whole line of one route.
#[derive(Clone, Debug, PartialEq)]
pub struct ChartLine {
    /// Whose route it is.
    pub walk: Walk,
    /// Its ends and its corners.
    pub points: Vec<[f32; 2]>,
    /// For each point, how many positions the walker has visited when it is there.
    pub steps: Vec<f32>,
}

impl ChartLine {
    /// The line of a route on `grid`, with each point moved by `place`.
    pub(super) fn along(track: &Track, grid: Grid, place: impl Fn(Point) -> Point) -> Result<Self> {
        let mut line = Self { walk: track.walk, points: Vec::new(), steps: Vec::new() };
        for (index, point) in corners(grid, track, 0..track.len()) {
            memory::push(&mut line.points, place(point))?;
            memory::push(&mut line.steps, track.step_at(index))?;
        }
        Ok(line)
    }
}

pub fn moved([x, y]: Point, way: Direction, distance: f32) -> Point {
    let (down, across) = way.offset();
    [x + across as f32 * distance, y + down as f32 * distance]
}

/// `point`, moved to the side of the corridor that `walk` keeps to when it faces `heading`.
fn beside(grid: Grid, walk: Walk, point: Point, heading: Direction) -> Point {
    let to_the_right = match walk {
        Walk::Left => -0.25,
        Walk::Right => 0.25,
        Walk::Shortest => 0.0,
        Walk::Seeker => 0.125,
    };
    moved(point, heading.side(Hand::Right), to_the_right * grid.corridor())
}

/// The ends and the corners of the line along a `stretch` of a route, each with the index of its
/// square. The line ends where that of the next stretch would begin.
pub fn corners(
    grid: Grid,
    track: &Track,
    stretch: Range<usize>,
) -> impl Iterator<Item = (usize, Point)> {
    let (first, last) = (stretch.start, stretch.end.saturating_sub(1));
    let beside = move |point, heading| beside(grid, track.walk, point, heading);
    let points = stretch.filter_map(move |index| {
        let square = track.get(index)?;
        let coming = track.get(index.wrapping_sub(1)).map(|before| before.toward(square));
        let (going, centre) =
            (track.get(index + 1).map(|it| square.toward(it)), grid.centre(square));
        let points = match (coming, going) {
            (None, None) => [Some(centre), None],
            (None, Some(way)) | (Some(way), None) => [Some(beside(centre, way)), None],
            (Some(before), Some(after)) if before == after => {
                [(index == first || index == last).then(|| beside(centre, after)), None]
            }
            (Some(before), Some(after)) if before == after.opposite() => {
                let far = moved(centre, before, grid.corridor() / 4.0);
                [(index != first).then(|| beside(far, before)), Some(beside(far, after))]
            }
            (Some(before), Some(after)) => [Some(beside(beside(centre, before), after)), None],
        };
        Some(points.into_iter().flatten().map(move |point| (index, point)))
    });
    points.flatten()
}

/// An arrowhead on the move from the square at `index`, halfway to the next.
pub fn arrowhead(grid: Grid, track: &Track, index: usize) -> Option<[Point; 3]> {
    let (from, to) = (track.get(index)?, track.get(index + 1)?);
    let (way, size) = (from.toward(to), grid.corridor() * 3.0 / 16.0);
    // Between two cells, the middle of the move is the opening.
    let is_opening = |square: Square| grid.sizes[0] != grid.sizes[1] && !square.is_cell();
    let middle = match [from, to].into_iter().find(|&square| is_opening(square)) {
        Some(opening) => grid.centre(opening),
        None => moved(grid.centre(from), way, grid.corridor() / 2.0),
    };
    let middle = beside(grid, track.walk, middle, way);
    let back = |turns| moved(moved(middle, way, -size), way.clockwise(turns), size);
    Some([moved(middle, way, size), back(1), back(3)])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::rng::Rng;
    use crate::generate::{Goal, Recipe};
    use crate::maze::{Maze, Unit};

    fn line(maze: &Maze, walk: Walk, grid: Grid) -> Vec<Point> {
        ChartLine::along(&Track::of(maze, walk).unwrap(), grid, |point| point).unwrap().points
    }

    /// The squares that a line passes through, found by moving along it a unit at a time.
    fn squares_under(grid: Grid, line: &[Point]) -> Vec<Square> {
        let index = |at: f32| (0..).find(|&index| grid.offset(index + 1) > at).unwrap();
        let mut points = line[..line.len().min(1)].to_vec();
        for pair in line.windows(2) {
            let ([x, y], [to_x, to_y]) = (pair[0], pair[1]);
            assert!((x == to_x) != (y == to_y), "{pair:?} is slanted, or a point");
            let length = (to_x - x + to_y - y).abs();
            points.extend((1..=length as usize).map(|step| {
                [x + (to_x - x) / length * step as f32, y + (to_y - y) / length * step as f32]
            }));
        }
        let mut squares =
            Vec::from_iter(points.iter().map(|&[x, y]| Square::new(index(y), index(x))));
        squares.dedup();
        squares
    }

    #[test]
    fn a_line_passes_through_exactly_its_routes_squares() {
        let (rng, centred) = (&mut Rng::new(1, 0), Recipe::cells(6, 6).goal(Goal::Centre));
        let recipes = [Recipe::cells(7, 5).loops(0.2), centred, Recipe::squares(12, 9)];
        let made = (0..90).map(|it| recipes[it % 3].seeded(1).unwrap().maze(it as u64).unwrap());
        for maze in made.chain((0..200).map(|_| crate::generate::samples::field((9, 7), 0.25, rng)))
        {
            let grid =
                Grid::new([if maze.layout().unit() == Unit::Cells { 2.0 } else { 16.0 }, 16.0]);
            for walk in [Walk::Left, Walk::Right, Walk::Shortest, Walk::Seeker] {
                let route = Vec::from_iter(maze.route(walk).unwrap().squares());
                assert_eq!(squares_under(grid, &line(&maze, walk, grid)), route);
            }
        }
    }

    #[test]
    fn a_follower_goes_into_a_dead_end_along_one_wall_and_back_along_the_other() {
        let line = |walk| line(&"4 1 S.#E".parse().unwrap(), walk, Grid::new([16.0; 2]));
        assert_eq!(line(Walk::Left), [[8.0, 4.0], [28.0, 4.0], [28.0, 12.0], [8.0, 12.0]]);
        assert_eq!(line(Walk::Right), [[8.0, 12.0], [28.0, 12.0], [28.0, 4.0], [8.0, 4.0]]);
    }

    #[test]
    fn arrowheads_point_the_way_of_the_walk() {
        let track = Track::of(&"1 3 S . E".parse().unwrap(), Walk::Left).unwrap();
        let head = arrowhead(Grid::new([16.0; 2]), &track, 1);
        assert_eq!(head, Some([[12.0, 35.0], [9.0, 29.0], [15.0, 29.0]]));
    }
}
