//! Dead ends, junctions and loops, counted 64 squares at a time.

use crate::maze::bits::EVEN_BITS;
use crate::maze::{Maze, Unit};
use crate::message::Result;
use crate::solve::tile_search::reachable;
use crate::solve::{Distances, Walk};
use crate::system::memory;
use crate::tiling::TiledMaze;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Shape {
    pub dead_ends: u64,
    pub junctions: u64,
    pub loops: u64,
    pub decisions: Option<u64>,
}

impl Shape {
    pub fn of_tiled(maze: &TiledMaze) -> Result<Self> {
        let (moves, ends) = (maze.distances(maze.start.cell)?, [maze.start.cell, maze.exit.cell]);
        let cells = || (0..maze.cells()).filter(|&cell| moves[cell] != Distances::NEVER);
        let pairs = cells().map(|cell| maze.passages(cell).count()).sum::<usize>() / 2;
        let ((route, arrives), is_junction) =
            (maze.route(Walk::Shortest)?, |cell: &usize| maze.open_sides(*cell) >= 3);
        Ok(Self {
            dead_ends: cells()
                .filter(|cell| maze.open_sides(*cell) == 1 && !ends.contains(cell))
                .count() as u64,
            junctions: cells().filter(is_junction).count() as u64,
            loops: (pairs + 1 - cells().count()) as u64,
            decisions: arrives.then(|| route.into_iter().filter(is_junction).count() as u64),
        })
    }

    pub fn of(maze: &Maze) -> Result<Self> {
        let floor = reachable(maze.floor(), maze.start_square())?;
        let (stride, layout) = (floor.stride(), maze.layout());
        let count = |bits: u64| u64::from(bits.count_ones());
        let (mut squares, mut pairs, mut dead_ends, mut junctions) = (0, 0, 0, 0);
        for row in 0..floor.height() {
            let counted =
                if layout.unit() != Unit::Cells { u64::MAX } else { [0, !EVEN_BITS][row % 2] };
            for (at, &here) in ((row + 1) * stride..).zip(floor.row(row)) {
                let [north, east, south, west] = floor.words_around(at);
                let (upright, level) = (north | south, east | west);
                let (through, across) = (north & south, east & west);
                squares += count(here);
                pairs += count(here & east) + count(here & south);
                dead_ends += count(here & counted & (upright ^ level) & !(through | across));
                junctions += count(here & counted & (through & level | across & upright));
            }
        }

        let ways = |square| floor.around(square).count_ones();
        // The cell behind a door is that end's position, so it is no dead end either.
        let mut ends = memory::collect(maze.exits().chain([maze.start()]))?;
        ends.sort_unstable();
        ends.dedup();
        let ends = ends.into_iter().filter_map(|end| layout.square(end));
        dead_ends -= ends.filter(|&end| floor.get(end) && ways(end) == 1).count() as u64;

        let route = maze.route(Walk::Shortest)?.squares();
        let decisions = route.map(|square| u64::from(ways(square) >= 3)).reduce(|a, b| a + b);
        Ok(Self { dead_ends, junctions, loops: pairs + 1 - squares, decisions })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::generate::rng::Rng;
    use crate::generate::samples::{self, made};
    use crate::generate::{Goal, Recipe};
    use crate::solve::twin::{RowCol, Twin};

    fn plain(maze: &Maze) -> Shape {
        let twin = Twin::new(maze);
        let distances = twin.distances(&[twin.start]);
        let open = |point: RowCol| twin.open_around(point);
        let positions = || distances.keys().copied().filter(|&point| twin.is_counted(point));
        let is_junction = |point: &RowCol| twin.is_counted(*point) && open(*point).count() >= 3;
        let is_end = |point: &RowCol| {
            let mut ends = twin.exits.iter().chain([&twin.start]);
            ends.any(|end| {
                end == point || !twin.is_counted(*end) && open(*end).any(|cell| cell == *point)
            })
        };

        // Every pair of neighbours that a spanning tree leaves out closes one loop.
        let pair = |a: RowCol, b: RowCol| (a.min(b), a.max(b));
        let pairs = |&point: &RowCol| open(point).map(move |next| pair(point, next));
        let mut left_out: HashSet<_> = distances.keys().flat_map(pairs).collect();
        for (&point, distance) in &distances {
            if let Some(parent) = open(point).find(|next| distances[next] < *distance) {
                assert!(left_out.remove(&pair(point, parent)));
            }
        }
        let route = twin.shortest();
        Shape {
            dead_ends: positions()
                .filter(|point| open(*point).count() == 1 && !is_end(point))
                .count() as u64,
            junctions: positions().filter(is_junction).count() as u64,
            loops: left_out.len() as u64,
            decisions: (!route.is_empty())
                .then(|| route.into_iter().filter(is_junction).count() as u64),
        }
    }

    #[test]
    fn a_start_cell_that_is_walled_in_behind_its_door_is_no_dead_end() {
        let maze: Maze = "+ +-+\n| | |\n+-+ +".parse().unwrap();
        assert_eq!((Shape::of(&maze).unwrap().dead_ends, plain(&maze).dead_ends), (0, 0));
    }

    #[test]
    fn every_measure_agrees_with_the_twin() {
        let rng = &mut Rng::new(1, 0);
        for number in 0..300 {
            let width = [1, 6, 63, 64, 65, 129][number % 6];
            let goal = [Goal::Edge, Goal::Centre][rng.below(2)];
            let recipe =
                Recipe::cells(3 + width / 2, 6).goal(goal).loops(rng.below(3) as f64 / 5.0);
            let cells = made(recipe, 1, number as u64);
            let moved = samples::with_random_ends(cells.layout().clone(), rng);
            for maze in [samples::field((width, 9), 0.35, rng), cells, moved] {
                assert_eq!(Shape::of(&maze).unwrap(), plain(&maze), "{maze:?}");
            }
        }
    }
}
