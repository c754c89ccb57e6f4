//! The corners of the shortest route, in a picture's pixels.

use super::reading::Placement;
use super::smooth::{self, Point, apart, toward, under};
use crate::maze::{Maze, Position, Square};
use crate::message::Result;
use crate::solve::Walk;
use crate::system::memory;

/// The list is empty if there is no route.
pub(super) fn of(maze: &Maze, placement: &Placement, size: [usize; 2]) -> Result<Vec<Position>> {
    if maze.shortest_squares()?.is_none() {
        return Ok(Vec::new());
    }
    let squares = maze.route(Walk::Shortest)?.squares();
    let points = match placement {
        Placement::Grid(cuts) => {
            let middle = |cuts: &[f64], at: usize| ((cuts[at] + cuts[at + 1]) / 2.0) as f32;
            let pixel = |at: Square| [middle(&cuts[0], at.col), middle(&cuts[1], at.row)];
            memory::collect(turns(squares)?.into_iter().map(pixel))?
        }
        &Placement::Traced { corridor } => {
            let line = smooth::along_middle(maze.floor(), squares, corridor)?;
            corners(&line, corridor, |point| maze.floor().get(under(point)))?
        }
    };
    // The wall that was put back on a cropped side lies beyond the picture.
    let position = |Square { row, col }| Position::new(row.min(size[1] - 1), col.min(size[0] - 1));
    memory::collect(points.into_iter().map(under).map(position))
}

/// The first square, the last, and those where the route turns.
fn turns(squares: impl Iterator<Item = Square>) -> Result<Vec<Square>> {
    let mut turns: Vec<Square> = Vec::new();
    for square in squares {
        match &mut turns[..] {
            [.., from, to] if from.row == square.row || from.col == square.col => *to = square,
            _ => memory::push(&mut turns, square)?,
        }
    }
    Ok(turns)
}

/// The few points of `line` whose straight links stay near it and on the floor, by the method of
/// Douglas and Peucker.
fn corners(line: &[Point], corridor: f32, is_floor: impl Fn(Point) -> bool) -> Result<Vec<Point>> {
    let (mut kept, mut ahead, mut from) = (vec![line[0]], vec![line.len() - 1], 0);
    while let Some(&to) = ahead.last().filter(|&&to| to > from) {
        let (a, b) = (line[from], line[to]);
        let length = apart(a, b).max(f32::EPSILON);
        let stray = |at: usize| {
            let [x, y] = line[at];
            let along = ((x - a[0]) * (b[0] - a[0]) + (y - a[1]) * (b[1] - a[1])) / length.powi(2);
            apart(line[at], toward(a, b, along.clamp(0.0, 1.0)))
        };
        let is_clear =
            || (1..length as usize).all(|step| is_floor(toward(a, b, step as f32 / length)));
        match (from + 1..to).max_by(|&p, &q| stray(p).total_cmp(&stray(q))) {
            Some(at) if stray(at) > (corridor / 6.0).max(1.0) || !is_clear() => ahead.push(at),
            _ => {
                memory::push(&mut kept, b)?;
                (from, _) = (to, ahead.pop());
            }
        }
    }
    Ok(kept)
}
