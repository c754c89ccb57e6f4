//! The part of a picture that a group of lines encloses, and the walls in it.
//!
//! The inside is all that a disc, somewhat wider than any corridor, cannot reach when it is rolled
//! round the lines.

use super::drawing::{Drawing, Group, bounds};
use super::shapes::{both, closed, filled, inverse};
use super::window::Window;
use crate::maze::BitGrid;
use crate::maze::pieces::{Pieces, Touch};
use crate::message::Result;

pub(super) struct Region {
    pub window: Window,
    pub inside: BitGrid,
    pub walls: BitGrid,
    /// The share of the drawing's lines that are among the walls.
    pub share_of_lines: f32,
}

impl Region {
    /// Returns `None` if the group is too small for a maze.
    pub fn within(drawing: &Drawing<'_>, group: &Group) -> Result<Option<Self>> {
        let (pieces, maze) = (&drawing.pieces, bounds(&drawing.pieces, &group.labels));
        if (maze.breadth() as f32) < 2.5 * drawing.corridor
            || (maze.length as f32) < 10.0 * drawing.corridor
        {
            return Ok(None);
        }
        let radius =
            (1.5 * drawing.corridor).max((0.8 * drawing.widest).min(maze.breadth() as f32 / 4.0));
        let window = Window::round(&maze, radius as usize + 2);
        let lines_of = |is_wanted: &dyn Fn(usize) -> bool| {
            window.cut(&both(pieces.grid(&drawing.lines, is_wanted)?, &drawing.lines))
        };
        let covered = closed(&lines_of(&|label| group.labels.contains(&label))?, radius)?;
        let parts = Pieces::of(&covered, true, Touch::SidesOrCorners)?;
        let largest = (0..parts.all.len()).max_by_key(|&label| parts.all[label].area);
        let inside = filled(parts.grid(&covered, |label| Some(label) == largest)?)?;

        // A short piece is a wall if it is mostly inside, unlike an arrow that pokes into a door.
        let inner = window.paste(&inside, &drawing.lines)?;
        let (all, within) =
            (pieces.tally_in(&drawing.lines)?, pieces.tally_in(&both(inner, &drawing.lines))?);
        let is_wall = |label: usize| {
            within[label] > 0
                && (5 * within[label] >= 4 * all[label] || group.labels.contains(&label))
        };
        let length = |is_counted: &dyn Fn(usize) -> bool| {
            (0..all.len())
                .filter(|&it| is_counted(it))
                .map(|it| pieces.all[it].length)
                .sum::<usize>()
        };
        let share_of_lines = length(&is_wall) as f32 / length(&|_| true) as f32;
        Ok(Some(Self { window, inside, walls: lines_of(&is_wall)?, share_of_lines }))
    }

    /// The whole picture, for obstacles that have no outer wall.
    pub fn whole(drawing: &Drawing<'_>) -> Result<Self> {
        let (width, height) = (drawing.lines.width(), drawing.lines.height());
        let window = Window { left: -2, top: -2, width: width + 4, height: height + 4 };
        let inside = window.cut(&inverse(&BitGrid::new(width, height)?)?)?;
        Ok(Self { window, inside, walls: window.cut(&drawing.lines)?, share_of_lines: 1.0 })
    }
}
