//! The fast paths one at a time, and what would run without each, for `benches/speed/strategies.rs`.
//!
//! Each function returns a count or a sum of counts, so that the benchmark can check that the two
//! sides agree. It returns `None` for a maze that it does not apply to.
#![allow(missing_docs)]

use fearless_simd::{Level, dispatch};

use super::counting::{self, follow_both, follow_small, shortest_small};
use super::fast_walker::{FastWalker, Stops};
use super::lattice::Lattice;
use super::small::SmallMaze;
use super::tile_search::TileSearch;
use super::walk::{Counts, Walk};
use super::{queue, visited};
use crate::maze::{Hand, Maze};

fn small(maze: &Maze, as_lattice: bool) -> Option<SmallMaze<'_>> {
    if as_lattice { SmallMaze::of(maze) } else { Some(SmallMaze { maze, end_cells: None }) }
}

pub fn hands_in_lanes(mazes: &[Maze], as_lattices: bool) -> Option<u64> {
    let mazes: Option<Vec<_>> = mazes.iter().map(|maze| small(maze, as_lattices)).collect();
    follow_small(Level::new(), &mazes?).into_iter().flatten().sum()
}

pub fn hands_in_turn(maze: &Maze, as_lattice: bool) -> Option<u64> {
    let lattice = as_lattice.then(|| Lattice::of(maze)).flatten();
    follow_both(Level::new(), maze, lattice.as_ref()).into_iter().sum()
}

pub fn each_hand_alone(maze: &Maze) -> Option<u64> {
    let lattice = Lattice::of(maze);
    let follow = |hand| {
        let mut fast = FastWalker::<()>::new(maze, hand, lattice.as_ref());
        dispatch!(Level::new(), _simd => fast.finish(&Stops::of(&[&fast])));
        fast.squares
    };
    Some(follow(Hand::Left) + follow(Hand::Right))
}

pub fn left_hand_squares(maze: &Maze, is_fast: bool) -> Option<u64> {
    let plain = || visited::of_route(maze, maze.follow(Hand::Left));
    Some(if is_fast { maze.visited_squares(Walk::Left) } else { plain() }.ok()?.count())
}

pub fn shortest_by_flood(maze: &Maze, as_lattice: bool) -> Option<u64> {
    shortest_small(Level::new(), &small(maze, as_lattice)?).ok()?
}

pub fn shortest_by_two_way_search(maze: &Maze) -> Option<u64> {
    counting::shortest_by_tiles(maze).ok()?
}

pub fn shortest_by_one_way_search(maze: &Maze) -> Option<u64> {
    let mut search = TileSearch::new(maze.floor()).ok()?;
    search.search(maze.exit_squares(), &[maze.start_square()], |_, _, _| {}).ok()?
}

fn sum(counts: Counts) -> Option<u64> {
    Some(counts.left? + counts.right? + counts.shortest?)
}

pub fn counts_with_search(maze: &Maze) -> Option<u64> {
    sum(counting::with_search(Level::new(), maze, false).ok()?)
}

pub fn counts_without_search(maze: &Maze, by_leaps: bool) -> Option<u64> {
    sum(counting::without_search(Level::new(), maze, by_leaps, by_leaps)?)
}

pub fn distances_by_corridors(maze: &Maze) -> Option<u64> {
    let mut sum = 0;
    let add = |index: usize, moves: u32| sum += index as u64 * u64::from(moves);
    maze.layout().search_by_corridors(maze.exit_squares()[0], add).ok()?.then_some(sum)
}

pub fn distances(maze: &Maze, by_queue: bool) -> Option<u64> {
    let (mut sum, exits) = (0, maze.exit_squares());
    let add = |index: usize, moves: u32| sum += index as u64 * u64::from(moves);
    if by_queue {
        queue::search(maze.floor(), exits, add).ok()?;
    } else {
        maze.layout().search_by_tiles(exits, add).ok()?;
    }
    Some(sum)
}
