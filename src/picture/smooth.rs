//! A route through the pixels of a traced picture, as a smooth line.
//!
//! The shortest route is a staircase that clings to every corner. It is drawn as an elastic band:
//! again and again, each point of it is nudged away from the walls and then toward its neighbours.
//! A nudge is small and stays on the floor, so the band keeps to the route's own corridors.

use super::clearance::Clearance;
use crate::maze::{BitGrid, Square};
use crate::message::Result;
use crate::system::memory;

/// The x and the y of a place among pixels.
pub(crate) type Point = [f32; 2];

// These lengths are in corridors.
/// From one point of the band to the next.
const SPACING: f32 = 0.2;
const NUDGE: f32 = 0.05;
/// A point that is this far from every wall is in the middle of its corridor, and is not pushed.
const MIDDLE: f32 = 0.5;
/// The stretch of a hand's route that makes one point of its line.
const HAND_SPACING: f32 = 0.12;
const ROUNDS: usize = 40;

pub(super) fn centre(square: Square) -> Point {
    [square.col as f32 + 0.5, square.row as f32 + 0.5]
}

pub(super) fn under([x, y]: Point) -> Square {
    Square::new(y as usize, x as usize)
}

pub(super) fn apart(a: Point, b: Point) -> f32 {
    let (x, y) = (a[0] - b[0], a[1] - b[1]);
    (x * x + y * y).sqrt()
}

pub(super) fn toward(a: Point, b: Point, share: f32) -> Point {
    [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * share)
}

/// The first point, the last, and those between that are `spacing` from the one kept before.
fn thinned(points: impl Iterator<Item = Point>, spacing: f32) -> Result<Vec<Point>> {
    let (mut kept, mut points) = (Vec::<Point>::new(), points.peekable());
    while let Some(point) = points.next() {
        if points.peek().is_none() || kept.last().is_none_or(|&last| apart(last, point) >= spacing)
        {
            memory::push(&mut kept, point)?;
        }
    }
    Ok(kept)
}

/// Moves each point halfway to the middle of its neighbours, where `may_stand` allows.
fn relax(points: &mut [Point], may_stand: impl Fn(Point) -> bool) {
    for index in 1..points.len().saturating_sub(1) {
        let moved = toward(points[index], toward(points[index - 1], points[index + 1], 0.5), 0.5);
        if may_stand(moved) {
            points[index] = moved;
        }
    }
}

/// A hand's route, without the jags of the pixels.
pub fn along_wall(squares: impl Iterator<Item = Square>, corridor: f32) -> Result<Vec<Point>> {
    let mut points = thinned(squares.map(centre), (HAND_SPACING * corridor).max(1.0))?;
    relax(&mut points, |_| true);
    Ok(points)
}

/// A route, moved to the middle of its corridors.
pub fn along_middle(
    floor: &BitGrid,
    squares: impl Iterator<Item = Square>,
    corridor: f32,
) -> Result<Vec<Point>> {
    let clearance = Clearance::to(floor, false)?;
    let room = |point: Point| clearance.at(under(point)).min(MIDDLE * corridor);
    let is_floor = |point: Point| floor.get(under(point));
    let (spacing, nudge) = ((SPACING * corridor).max(1.0), (NUDGE * corridor).max(1.0));
    let mut points = thinned(squares.map(centre), spacing)?;
    for _ in 0..ROUNDS {
        // The band stretches round corners, and must not grow a link that could span a wall.
        let links = points.windows(2).flat_map(|link| {
            let middle = toward(link[0], link[1], 0.5);
            [
                Some(link[0]),
                (apart(link[0], link[1]) > spacing && is_floor(middle)).then_some(middle),
            ]
        });
        points = thinned(links.flatten().chain(points.last().copied()), spacing / 2.0)?;
        for index in 1..points.len().saturating_sub(1) {
            let ([x, y], before, after) = (points[index], points[index - 1], points[index + 1]);
            let step = nudge / apart(before, after).max(f32::EPSILON);
            let across = [(before[1] - after[1]) * step, (after[0] - before[0]) * step];
            let [left, right] =
                [1.0, -1.0].map(|side| [x + side * across[0], y + side * across[1]]);
            // The slope across the band, which is level in the middle.
            let slope = (room(left) - room(right)) / (2.0 * nudge);
            let moved = toward([x, y], left, slope.clamp(-1.0, 1.0));
            if is_floor(moved) {
                points[index] = moved;
            }
        }
        relax(&mut points, is_floor);
        relax(&mut points, is_floor);
    }
    Ok(points)
}
