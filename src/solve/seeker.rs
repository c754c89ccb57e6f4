//! The visitor who knows in which direction the exit lies, and remembers where it has been.
//!
//! It is a depth-first search that tries the most promising way first. Each position notes the way
//! back in two bits, so there is no stack.

use crate::maze::{BitGrid, Direction, Maze, Square, Unit};
use crate::message::Result;

/// The seeker's state. Each method must be given the maze that it was made for.
#[derive(Clone, Debug)]
pub(super) struct Seeker {
    /// The squares of the exits' positions, sorted.
    goals: Vec<Square>,
    home: Square,
    unvisited: BitGrid,
    /// The low and the high bit of the way by which each position was first entered.
    entered: [BitGrid; 2],
    heading: Direction,
}

impl Seeker {
    pub fn new(maze: &Maze) -> Result<Self> {
        let (layout, floor) = (maze.layout(), maze.floor());
        let home = layout.square(maze.start()).unwrap_or(maze.start_square());
        let mut unvisited = floor.try_clone()?;
        unvisited.set(home, false);
        let blank = || BitGrid::new(floor.width(), floor.height());
        Ok(Self {
            goals: maze.exits().filter_map(|exit| layout.square(exit)).collect(),
            home,
            unvisited,
            entered: [blank()?, blank()?],
            heading: maze.start_square().toward(home),
        })
    }

    /// The count of the whole walk, or `None` if it never arrives.
    pub fn count(mut self, maze: &Maze) -> Option<u64> {
        let (mut here, mut count) = (self.home, 1);
        while !self.is_goal(here) {
            here = self.choose(maze, here)?;
            count += 1;
        }
        Some(count)
    }

    /// The square after `here`, which is the one returned last or the start.
    pub fn step(&mut self, maze: &Maze, here: Square) -> Option<Square> {
        if maze.is_exit(here) {
            return None;
        }
        if maze.layout().counts(here) {
            if self.is_goal(here) {
                let mut doors = Direction::ALL.into_iter().map(|way| here.step(way));
                return doors.find(|&door| maze.is_exit(door));
            }
            self.choose(maze, here)?;
        }
        Some(here.step(self.heading))
    }

    #[inline]
    fn is_goal(&self, square: Square) -> bool {
        self.goals.binary_search(&square).is_ok()
    }

    /// Turns toward the next position and returns it, or `None` if all have been visited.
    #[inline]
    fn choose(&mut self, maze: &Maze, here: Square) -> Option<Square> {
        let is_thin = maze.layout().unit() == Unit::Cells;
        let beyond = |way| if is_thin { here.step(way).step(way) } else { here.step(way) };
        let open = maze.floor().around(here) as u8;
        let is_new = |way: &Direction| open & way.bit() != 0 && self.unvisited.get(beyond(*way));
        let ways = Direction::ALL.into_iter().filter(is_new);
        if let Some(way) = ways.min_by_key(|&way| squared_distance(beyond(way), &self.goals)) {
            self.heading = way;
            self.unvisited.set(beyond(way), false);
            for (bit, grid) in self.entered.iter_mut().enumerate() {
                grid.set(beyond(way), way as usize >> bit & 1 == 1);
            }
        } else if here == self.home {
            return None;
        } else {
            let [low, high] = self.entered.each_ref().map(|grid| usize::from(grid.get(here)));
            self.heading = Direction::ALL[low + 2 * high].opposite();
        }
        Some(beyond(self.heading))
    }
}

/// The square of the straight-line distance from `from` to the nearest of the sorted `goals`.
#[inline]
fn squared_distance(from: Square, goals: &[Square]) -> u64 {
    let squared = |a: usize, b: usize| (a.abs_diff(b) as u64).pow(2);
    let to = |goal: &Square| squared(goal.row, from.row) + squared(goal.col, from.col);
    if let [only] = goals {
        return to(only);
    }
    // The rows are taken outward from its own, until one is too far to hold anything nearer.
    let (mut above, mut below) = goals.split_at(goals.partition_point(|goal| goal.row < from.row));
    let mut least = u64::MAX;
    loop {
        let rows = [above.last(), below.first()].into_iter().flatten().map(|goal| goal.row);
        let row = rows.min_by_key(|row| row.abs_diff(from.row));
        let Some(row) = row.filter(|&row| squared(row, from.row) < least) else { return least };
        let in_row;
        if row < from.row {
            (above, in_row) = above.split_at(above.partition_point(|goal| goal.row < row));
        } else {
            (in_row, below) = below.split_at(below.partition_point(|goal| goal.row == row));
        }
        let (west, east) = in_row.split_at(in_row.partition_point(|goal| goal.col < from.col));
        for goal in [west.last(), east.first()].into_iter().flatten() {
            least = least.min(to(goal));
        }
    }
}
