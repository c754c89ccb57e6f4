//! Choosing the quickest way to the three counts of each maze.

use fearless_simd::{Level, dispatch};

use super::lattice::Lattice;
use super::pruned_route::PrunedRoute;
use super::small::{SmallMaze, is_small};
use super::tile_search::TileSearch;
use super::walk::Counts;
use super::{both_hands, cell_flood, flood, lanes, leaps};
use crate::maze::Maze;
use crate::message::Result;
use crate::system::threads;

/// Whether a second thread, or walking by leaps, saves more than it costs.
pub(super) fn is_large(maze: &Maze) -> bool {
    maze.layout().area() >= 1_000_000
}

pub(super) fn solve_all_at(level: Level, mazes: &[&Maze]) -> Vec<Result<Counts>> {
    let mut small = Vec::with_capacity(mazes.len());
    dispatch!(level, _simd => for maze in mazes {
        small.extend(SmallMaze::of(maze));
    });
    let mut walked = small.iter().zip(follow_small(level, &small));
    let solve = |maze: &&Maze| match is_small(maze).then(|| walked.next()).flatten() {
        Some((small, hands)) => {
            Ok(Counts::from_squares(maze, hands, shortest_small(level, small)?))
        }
        None => solve_alone(level, maze, false),
    };
    mazes.iter().map(solve).collect()
}

pub(super) fn solve_alone(level: Level, maze: &Maze, on_two_threads: bool) -> Result<Counts> {
    match without_search(level, maze, is_large(maze), on_two_threads) {
        Some(counts) => Ok(counts),
        None => with_search(level, maze, on_two_threads),
    }
}

pub(super) fn with_search(level: Level, maze: &Maze, on_two_threads: bool) -> Result<Counts> {
    let hands = || follow_both(level, maze, Lattice::of(maze).as_ref());
    let (shortest, hands) = if on_two_threads {
        threads::both(|| shortest(level, maze), hands)
    } else {
        (Ok(shortest(level, maze)?), hands())
    };
    Ok(Counts::from_squares(maze, hands, shortest?))
}

/// All three counts from the two hands' walks, if those prove the shortest route: see `pruned_route`.
pub(super) fn without_search(
    level: Level,
    maze: &Maze,
    by_leaps: bool,
    on_two_threads: bool,
) -> Option<Counts> {
    let behind = maze.start_square().step(maze.heading().opposite());
    if is_small(maze) || maze.exit_squares().len() > 1 || maze.floor().get(behind) {
        return None;
    }
    let lattice = Lattice::of(maze)?;
    if !dispatch!(level, _simd => lattice.may_be_tree(maze.floor())) {
        return None;
    }
    let (hands, moves) = if by_leaps && leaps::suits(maze, &lattice) {
        leaps::follow(level, maze, &lattice, 1 + usize::from(on_two_threads))?
    } else {
        let [(left, left_route), (right, right_route)] =
            dispatch!(level, _simd => both_hands::follow_both::<PrunedRoute>(maze, Some(&lattice)));
        ([left?, right?], left_route.shared_with(&right_route)?)
    };
    // A recorded move covers two squares, except in the region of an end.
    let shortest = 2 * moves + 1 - lattice.start.depth - lattice.exit.depth;
    Some(Counts::from_squares(maze, hands.map(Some), Some(shortest)))
}

pub(super) fn follow_small(level: Level, mazes: &[SmallMaze<'_>]) -> Vec<[Option<u64>; 2]> {
    dispatch!(level, simd => lanes::follow_all(simd, mazes))
}

pub(super) fn follow_both(
    level: Level,
    maze: &Maze,
    lattice: Option<&Lattice>,
) -> [Option<u64>; 2] {
    dispatch!(level, _simd => both_hands::follow_both(maze, lattice)).map(|(squares, ())| squares)
}

pub(super) fn shortest(level: Level, maze: &Maze) -> Result<Option<u64>> {
    match SmallMaze::of(maze) {
        Some(small) => shortest_small(level, &small),
        None => shortest_by_tiles(maze),
    }
}

pub(super) fn shortest_small(
    level: Level,
    SmallMaze { maze, end_cells }: &SmallMaze<'_>,
) -> Result<Option<u64>> {
    if let Some(end_cells) = end_cells {
        Ok(dispatch!(level, simd => cell_flood::shortest(simd, maze.floor(), end_cells)))
    } else if maze.exit_squares().len() == 1 {
        Ok(dispatch!(level, simd => flood::shortest(simd, maze)))
    } else {
        shortest_by_tiles(maze)
    }
}

pub(super) fn shortest_by_tiles(maze: &Maze) -> Result<Option<u64>> {
    let mut search = TileSearch::new(maze.floor())?;
    match maze.exit_squares() {
        &[exit] => search.search_from_both_ends(maze.start_square(), exit),
        exits => search.search(exits, &[maze.start_square()], |_, _, _| {}),
    }
}
