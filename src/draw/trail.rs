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

use super::canvas::{Point, Rect};
use super::track::Track;
use crate::maze::{Direction, Hand, Square};
use crate::solve::Walk;

/// Where a panel's squares are.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub origin: Point,
    /// The size of an even square and of an odd one: a thin wall and a corridor, or two blocks.
    pub sizes: [f32; 2],
}

impl Grid {
    /// From the grid's edge to the near side of square number `index`.
    pub fn reach(&self, index: usize) -> f32 {
        (index / 2) as f32 * (self.sizes[0] + self.sizes[1]) + (index % 2) as f32 * self.sizes[0]
    }

    /// From the square `first` to the square `last`, both included.
    pub fn rect(&self, first: Square, last: Square) -> Rect {
        let [x, y] = self.origin;
        [
            x + self.reach(first.col),
            y + self.reach(first.row),
            x + self.reach(last.col + 1),
            y + self.reach(last.row + 1),
        ]
    }

    pub fn centre(&self, square: Square) -> Point {
        let [left, top, right, bottom] = self.rect(square, square);
        [(left + right) / 2.0, (top + bottom) / 2.0]
    }

    pub fn corridor(&self) -> f32 {
        self.sizes[1]
    }

    /// `point`, moved into the lane of `walk` for a walker who faces `heading`.
    fn beside(&self, point: Point, heading: Direction, walk: Walk) -> Point {
        let to_the_right = match walk {
            Walk::Left => -0.25,
            Walk::Right => 0.25,
            Walk::Shortest => 0.0,
            Walk::Seeker => 0.125,
        };
        moved(point, heading.side(Hand::Right), to_the_right * self.corridor())
    }
}

pub(super) fn moved([x, y]: Point, way: Direction, distance: f32) -> Point {
    let (down, across) = way.offset();
    [x + across as f32 * distance, y + down as f32 * distance]
}

/// The two ends of the line along a `stretch` of a route, and its corners between them. It ends where
/// the next stretch would begin.
pub(super) fn corners(
    grid: Grid,
    track: &Track,
    stretch: Range<usize>,
    walk: Walk,
) -> impl Iterator<Item = Point> {
    numbered_corners(grid, track, stretch, walk).map(|(_, point)| point)
}

/// The same, each with the index of its square.
pub(super) fn numbered_corners(
    grid: Grid,
    track: &Track,
    stretch: Range<usize>,
    walk: Walk,
) -> impl Iterator<Item = (usize, Point)> {
    let (first, last) = (stretch.start, stretch.end.saturating_sub(1));
    let points = stretch.filter_map(move |index| {
        let square = track.get(index)?;
        let (centre, coming) =
            (grid.centre(square), track.get(index.wrapping_sub(1)).map(|it| it.toward(square)));
        let points = match (coming, track.get(index + 1).map(|next| square.toward(next))) {
            (None, None) => [Some(centre), None],
            (None, Some(way)) | (Some(way), None) => [Some(grid.beside(centre, way, walk)), None],
            (Some(before), Some(after)) if before == after => {
                [(index == first || index == last).then(|| grid.beside(centre, after, walk)), None]
            }
            (Some(before), Some(after)) if before == after.opposite() => {
                let far = moved(centre, before, grid.corridor() / 4.0);
                [
                    (index != first).then(|| grid.beside(far, before, walk)),
                    Some(grid.beside(far, after, walk)),
                ]
            }
            (Some(before), Some(after)) => {
                [Some(grid.beside(grid.beside(centre, before, walk), after, walk)), None]
            }
        };
        Some(points.into_iter().flatten().map(move |point| (index, point)))
    });
    points.flatten()
}

/// An arrowhead on the move from the square at `index`, halfway to the next.
pub(super) fn arrowhead(grid: Grid, track: &Track, index: usize, walk: Walk) -> Option<[Point; 3]> {
    let (from, to) = (track.get(index)?, track.get(index + 1)?);
    let (way, size) = (from.toward(to), grid.corridor() * 3.0 / 16.0);
    // Between two cells, the middle of the move is the opening.
    let is_opening = |square: Square| grid.sizes[0] != grid.sizes[1] && !square.is_cell();
    let middle = match [from, to].into_iter().find(|&square| is_opening(square)) {
        Some(opening) => grid.centre(opening),
        None => moved(grid.centre(from), way, grid.corridor() / 2.0),
    };
    let middle = grid.beside(middle, way, walk);
    let back = moved(middle, way, -size);
    Some([
        moved(middle, way, size),
        moved(back, way.clockwise(1), size),
        moved(back, way.clockwise(3), size),
    ])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::rng::Rng;
    use crate::generate::samples;
    use crate::generate::{Goal, Recipe};
    use crate::maze::{Maze, Unit};

    fn mazes() -> Vec<Maze> {
        let dice = &mut Rng::new(1, 0);
        let recipes = [
            Recipe::cells(7, 5).loops(0.2),
            Recipe::cells(6, 6).goal(Goal::Centre),
            Recipe::squares(12, 9),
        ];
        let made = (0..90)
            .map(|number| recipes[number % 3].seeded(1).unwrap().maze(number as u64).unwrap());
        made.chain((0..200).map(|_| samples::field((9, 7), 0.25, dice))).collect()
    }

    /// The squares that a line passes through, found by inching along it.
    fn squares_under(grid: Grid, line: &[Point]) -> Vec<Square> {
        let index = |at: f32| (0..).find(|&index| grid.reach(index + 1) > at).unwrap();
        let mut points = line[..line.len().min(1)].to_vec();
        for pair in line.windows(2) {
            let ([x, y], [to_x, to_y]) = (pair[0], pair[1]);
            assert!((x == to_x) != (y == to_y), "{pair:?} is slanted, or a point");
            let length = (to_x - x + to_y - y).abs();
            points.extend((1..=length as usize).map(|step| {
                [x + (to_x - x) / length * step as f32, y + (to_y - y) / length * step as f32]
            }));
        }
        let mut squares: Vec<Square> =
            points.iter().map(|&[x, y]| Square::new(index(y), index(x))).collect();
        squares.dedup();
        squares
    }

    #[test]
    fn a_line_passes_through_exactly_its_routes_squares() {
        for maze in mazes() {
            let grid = Grid {
                origin: [0.0; 2],
                sizes: [if maze.layout().unit() == Unit::Cells { 2.0 } else { 16.0 }, 16.0],
            };
            for walk in [Walk::Left, Walk::Right, Walk::Shortest, Walk::Seeker] {
                let (route, track) =
                    (maze.route(walk).unwrap().squares(), Track::of(&maze, walk).unwrap());
                let line: Vec<Point> = corners(grid, &track, 0..track.len(), walk).collect();
                assert_eq!(squares_under(grid, &line), route.collect::<Vec<_>>());
            }
        }
    }

    #[test]
    fn a_follower_goes_into_a_dead_end_along_one_wall_and_back_along_the_other() {
        let (grid, maze) =
            (Grid { origin: [0.0; 2], sizes: [16.0; 2] }, "4 1 S.#E".parse().unwrap());
        let line =
            |walk| corners(grid, &Track::of(&maze, walk).unwrap(), 0..3, walk).collect::<Vec<_>>();
        assert_eq!(line(Walk::Left), [[8.0, 4.0], [28.0, 4.0], [28.0, 12.0], [8.0, 12.0]]);
        assert_eq!(line(Walk::Right), [[8.0, 12.0], [28.0, 12.0], [28.0, 4.0], [8.0, 4.0]]);
    }

    #[test]
    fn arrowheads_point_the_way_of_the_walk() {
        let (grid, maze) =
            (Grid { origin: [0.0; 2], sizes: [16.0; 2] }, "1 3 S . E".parse().unwrap());
        let head = arrowhead(grid, &Track::of(&maze, Walk::Left).unwrap(), 1, Walk::Left);
        assert_eq!(head, Some([[12.0, 35.0], [9.0, 29.0], [15.0, 29.0]]));
    }
}
