//! What is odd about a maze, in the points that the [module above](super) lists.

use crate::maze::{BitGrid, Layout, Maze, Square};
use crate::message::Result;
use crate::solve::tile_search::reachable;

/// How a reading came by its ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum EndsFrom {
    /// Marks, or positions that were given.
    Marks,
    /// Just as many gaps in the outer wall as there were ends to find.
    Gaps,
    /// Both are corners of the grid.
    Corners,
    Guess,
    Nowhere,
    /// A position was given, and in this reading it is no floor.
    Wall,
}

impl EndsFrom {
    /// Gaps say little about the ends unless the maze `is_walled` all round.
    fn oddness(self, is_walled: bool) -> f32 {
        match (self, is_walled) {
            (Self::Marks, _) | (Self::Gaps, true) => 0.0,
            (Self::Corners, _) => 0.5,
            (Self::Guess, true) => 1.5,
            (Self::Nowhere, true) => 3.0,
            (Self::Gaps | Self::Guess, false) => 4.0,
            (Self::Nowhere, false) => 6.0,
            (Self::Wall, _) => 7.0,
        }
    }
}

/// The facts about one layout, which the readings that differ only in their ends share.
pub(crate) struct Survey {
    layout: Layout,
    /// The length of the border, and its squares that are floor.
    border: f32,
    openings: Vec<Square>,
    has_wall_beyond: bool,
    floor: f32,
    /// The share of the floor that is in rooms rather than corridors.
    rooms: f32,
    /// The pieces of floor that have been flooded so far.
    pieces: Vec<BitGrid>,
}

impl Survey {
    /// A layout `has_wall_beyond` if what lies round the grid is wall too, as where blank is.
    pub fn of(layout: &Layout, has_wall_beyond: bool) -> Self {
        let grid = layout.floor();
        let (border, floor) = (layout.border().count() as f32, grid.count().max(1) as f32);
        let openings = layout.border().filter(|&it| grid.get(it)).collect();
        // This counts the places where two by two squares are all floor.
        let tall = grid.words().iter().zip(&grid.words()[grid.stride()..]).map(|(a, b)| a & b);
        let rooms = tall.map(|word| u64::from((word & word >> 1).count_ones())).sum::<u64>();
        let (layout, rooms) = (layout.clone(), rooms as f32 / floor);
        Self { layout, border, openings, has_wall_beyond, floor, rooms, pieces: Vec::new() }
    }

    /// The number of the piece of floor that `square` is in.
    fn piece(&mut self, square: Square) -> Result<usize> {
        if let Some(known) = self.pieces.iter().position(|piece| piece.get(square)) {
            return Ok(known);
        }
        self.pieces.push(reachable(self.layout.floor(), square)?);
        Ok(self.pieces.len() - 1)
    }

    /// The start and an exit. Without ends, the longest run of floor stands for the maze.
    fn seeds(&self, maze: Option<&Maze>) -> Vec<Square> {
        if let Some(maze) = maze {
            let ends = [maze.start()].into_iter().chain(maze.exits().take(1));
            return ends.filter_map(|end| self.layout.square(end)).collect();
        }
        let floor = self.layout.floor();
        let runs =
            (0..floor.height()).flat_map(|row| floor.runs(row, true).map(move |it| (row, it)));
        Vec::from_iter(
            runs.max_by_key(|it| it.1.len()).map(|(row, run)| Square::new(row, run.start)),
        )
    }

    /// The points for `maze`, whose walls break convention by the points `walls`.
    pub fn oddness(&mut self, maze: Option<&Maze>, ends: EndsFrom, walls: f32) -> Result<f32> {
        let seeds = self.seeds(maze);
        let mut numbers = seeds.iter().map(|&seed| self.piece(seed)).collect::<Result<Vec<_>>>()?;
        numbers.dedup();
        let (floor, has_route) = (self.layout.floor(), numbers.len() <= 1);
        let pieces = || numbers.iter().map(|&number| &self.pieces[number]);
        let reached = pieces().map(BitGrid::count).sum::<u64>() as f32 / self.floor;

        // A margin of floor round a closed maze is no gap in its wall.
        let is_reached = |gap: &Square| pieces().any(|piece| piece.get(*gap));
        let is_closed = reached > 0.5 && !self.openings.iter().any(is_reached);
        let gaps = if is_closed { 0.0 } else { self.openings.len() as f32 };
        let is_marked = ends == EndsFrom::Marks;
        let has_marked_corner = is_marked && floor.corners().iter().any(|it| seeds.contains(it));
        let openness = if !has_marked_corner && self.border - gaps <= (self.border / 16.0).max(2.0)
        {
            // A walled maze that is read inside out has floor all round it, but for its doors.
            8.0
        } else if self.has_wall_beyond {
            4.0 * self.rooms
        } else if has_marked_corner {
            // The grid has no outer wall, whichever way it is read.
            4.0
        } else {
            4.0 * ramp(gaps, 2.0, 2.0 + self.border / 8.0).max(self.rooms)
        };

        // A small maze is mostly outer wall, so its floor is scarce only if it is inside as well.
        let area =
            (self.layout.area() as u64 - self.layout.outside().map_or(0, BitGrid::count)) as f32;
        let inside = (area - self.border).max(1.0);
        let inner_share = (self.floor - self.openings.len() as f32) / inside;
        let scarcity =
            ramp(self.floor / area, 1.0 / 3.0, 1.0 / 6.0).min(ramp(inner_share, 0.75, 0.25));
        let scarcity = if is_marked && has_route && walls == 0.0 { 0.0 } else { 9.0 * scarcity };

        let (weight, scatter) = ((inside / 12.0).min(1.5), 6.0 * ramp(reached, 1.0, 0.375));
        let guessing = ends.oddness(gaps < 2.0 + self.border / 8.0 && 3.0 * gaps <= self.border);
        let stuck = seeds.iter().filter(|&&end| maze.is_some() && floor.around(end) == 0).count();
        let no_route = if has_route { 0.0 } else { 1.0 + (walls + guessing).min(3.0) };
        let shape = weight * (openness + scatter) + weight.max(1.0) * scarcity;
        Ok(shape + guessing + 2.0 * stuck as f32 + no_route)
    }
}

/// 0 where `value` is `none`, rising evenly to 1 where it is `full`.
fn ramp(value: f32, none: f32, full: f32) -> f32 {
    ((value - none) / (full - none)).clamp(0.0, 1.0)
}
