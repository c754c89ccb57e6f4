//! The rules written out plainly, to test the fast paths against. It shares no logic with them.

use std::collections::{HashMap, HashSet, VecDeque};

use crate::maze::{Direction, Hand, Maze, Position, Square, Unit};

pub(crate) type RowCol = (i64, i64);

/// North, east, south, west.
pub(crate) const WAYS: [RowCol; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

pub(crate) struct Twin<'a> {
    maze: &'a Maze,
    pub start: RowCol,
    pub exits: Vec<RowCol>,
}

pub(crate) fn step((row, col): RowCol, way: usize) -> RowCol {
    (row + WAYS[way % 4].0, col + WAYS[way % 4].1)
}

impl<'a> Twin<'a> {
    pub fn new(maze: &'a Maze) -> Self {
        let point = |square: &Square| (square.row as i64, square.col as i64);
        let exits = maze.exit_squares().iter().map(point).collect();
        Self { maze, start: point(&maze.start_square()), exits }
    }

    pub fn is_open(&self, (row, col): RowCol) -> bool {
        row >= 0 && col >= 0 && self.maze.floor().get(Square::new(row as usize, col as usize))
    }

    pub fn open_around(&self, here: RowCol) -> impl Iterator<Item = RowCol> {
        (0..4).map(move |way| step(here, way)).filter(|&next| self.is_open(next))
    }

    pub fn is_counted(&self, (row, col): RowCol) -> bool {
        self.maze.layout().unit() == Unit::Squares || row % 2 == 1 && col % 2 == 1
    }

    pub fn first_heading(&self) -> usize {
        let (height, width) = (self.maze.floor().height() as i64, self.maze.floor().width() as i64);
        let thin = self.maze.layout().unit() == Unit::Cells && self.is_counted(self.start);
        let is_edge = |(row, col): RowCol| {
            let outside = row < 0 || col < 0 || row >= height || col >= width;
            outside || thin && (row == 0 || col == 0 || row == height - 1 || col == width - 1)
        };
        let behind = |way: &usize| step(self.start, way + 2);
        let against_wall = (0..4).find(|way| !self.is_open(behind(way)));
        (0..4).find(|way| is_edge(behind(way))).or(against_wall).unwrap_or(0)
    }

    /// The squares visited, up to the exit or to the first move that would be a repeat.
    pub fn follow(&self, hand: Hand, mut heading: usize) -> Vec<RowCol> {
        let order = if hand == Hand::Left { [3, 0, 1, 2] } else { [1, 0, 3, 2] };
        let (mut here, mut route) = (self.start, vec![self.start]);
        if self.is_open(step(here, heading + order[0])) && self.is_open(step(here, heading + 2)) {
            while !self.exits.contains(&here) && self.is_open(step(here, heading)) {
                here = step(here, heading);
                route.push(here);
            }
            heading += 2;
        }
        let mut made = HashSet::new();
        while !self.exits.contains(&here) {
            let mut ways = order.iter().map(|turn| (heading + turn) % 4);
            let way = ways.find(|&way| self.is_open(step(here, way)));
            let Some(way) = way.filter(|&way| made.insert((here, way))) else { break };
            (here, heading) = (step(here, way), way);
            route.push(here);
        }
        route
    }

    pub fn distances(&self, from: &[RowCol]) -> HashMap<RowCol, u64> {
        let mut distances: HashMap<RowCol, u64> = from.iter().map(|&point| (point, 0)).collect();
        let mut queue: VecDeque<RowCol> = from.iter().copied().collect();
        while let Some(here) = queue.pop_front() {
            for next in self.open_around(here) {
                if !distances.contains_key(&next) {
                    distances.insert(next, distances[&here] + 1);
                    queue.push_back(next);
                }
            }
        }
        distances
    }

    /// The squares of the shortest route, or none if there is no route.
    pub fn shortest(&self) -> Vec<RowCol> {
        let distances = self.distances(&self.exits);
        let first = Some(self.start).filter(|start| distances.contains_key(start));
        let nearer = |here: &RowCol| {
            let is_nearer =
                |next: &RowCol| distances.get(next).is_some_and(|far| far + 1 == distances[here]);
            (0..4).map(|way| step(*here, way)).find(is_nearer)
        };
        std::iter::successors(first, nearer).collect()
    }

    /// The start's position. This method and those below it work in the maze's unit.
    pub fn home(&self) -> RowCol {
        (self.maze.start().row() as i64, self.maze.start().col() as i64)
    }

    pub fn goals(&self) -> Vec<RowCol> {
        self.maze.exits().map(|exit| (exit.row() as i64, exit.col() as i64)).collect()
    }

    /// The position that one can step to, going this way.
    pub fn neighbour(&self, here: RowCol, way: usize) -> Option<RowCol> {
        let (layout, next) = (self.maze.layout(), step(here, way));
        let position = |(row, col): RowCol| Position::new(row as usize, col as usize);
        (layout.is_open(position(here), Direction::ALL[way]) && layout.is_floor(position(next)))
            .then_some(next)
    }

    /// The seeker's positions.
    pub fn seek(&self) -> Vec<RowCol> {
        let goals = self.goals();
        let squared_distance = |at: &RowCol| {
            goals.iter().map(|goal| (goal.0 - at.0).pow(2) + (goal.1 - at.1).pow(2)).min()
        };
        let (mut route, mut trail, mut seen) = (Vec::new(), vec![self.home()], HashSet::new());
        while let Some(&here) = trail.last() {
            route.push(here);
            seen.insert(here);
            if goals.contains(&here) {
                break;
            }
            let around = (0..4).filter_map(|way| self.neighbour(here, way));
            match around.filter(|next| !seen.contains(next)).min_by_key(squared_distance) {
                Some(next) => trail.push(next),
                None => drop(trail.pop()),
            }
        }
        route
    }

    pub fn count(&self, route: &[RowCol]) -> Option<u64> {
        let counted = route.iter().filter(|&&point| self.is_counted(point)).count() as u64;
        self.exits.contains(route.last()?).then_some(counted)
    }
}
