//! Each fast path beside what would run without it, for the benchmark's section `strategies`.

use std::collections::VecDeque;

use fearless_simd::{Level, dispatch};

use super::counting::{
    follow_both, follow_small, shortest_by_tiles, shortest_small, with_search, without_search,
};
use super::fast_walker::{FastWalker, Stops};
use super::lattice::Lattice;
use super::small::SmallMaze;
use super::tile_search::TileSearch;
use super::walk::{Counts, Walk};
use super::{queue, visited};
use crate::maze::{Direction, Hand, Maze};

/// Does one job on every maze, and returns a sum of the results, or `None` if any maze has none.
type Measured = fn(&[Maze]) -> Option<u64>;

/// Each fast path's name, a job done with it, and the same job done without it.
pub const STRATEGIES: [(&str, Measured, Measured); 13] = [
    ("lanes", |all| in_lanes(all, SmallMaze::of), |all| sum(all, hands_in_turn)),
    ("lanes, double steps", |all| in_lanes(all, SmallMaze::of), |all| in_lanes(all, no_lattice)),
    ("flood", |all| sum(all, |it| flooded(no_lattice(it))), |all| sum(all, two_way_search)),
    (
        "cell_flood",
        |all| sum(all, |it| flooded(SmallMaze::of(it))),
        |all| sum(all, |it| flooded(no_lattice(it))),
    ),
    ("queue", |all| sum(all, distances_by_queue), |all| sum(all, distances_by_tiles)),
    ("fast_walker", |all| sum(all, each_hand_alone), |all| sum(all, plain_hands)),
    ("both_hands", |all| sum(all, hands_in_turn), |all| sum(all, each_hand_alone)),
    ("lattice", |all| sum(all, hands_in_turn), |all| sum(all, hands_in_single_steps)),
    ("pruned_route", |all| sum(all, |it| unsearched(it, false)), |all| sum(all, searched)),
    (
        "both_ends",
        |all| sum(all, |it| unsearched(it, true)),
        |all| sum(all, |it| unsearched(it, false)),
    ),
    ("visited", |all| sum(all, fast_visited), |all| sum(all, plain_visited)),
    ("tile_search", |all| sum(all, one_way_search), |all| sum(all, plain_search)),
    ("tile_search, two-way", |all| sum(all, two_way_search), |all| sum(all, one_way_search)),
];

fn sum(mazes: &[Maze], count: impl Fn(&Maze) -> Option<u64>) -> Option<u64> {
    mazes.iter().map(count).sum()
}

fn no_lattice(maze: &Maze) -> Option<SmallMaze<'_>> {
    Some(SmallMaze { maze, end_cells: None })
}

fn in_lanes<'a>(mazes: &'a [Maze], small: fn(&'a Maze) -> Option<SmallMaze<'a>>) -> Option<u64> {
    let small: Vec<SmallMaze<'_>> = mazes.iter().map(small).collect::<Option<_>>()?;
    follow_small(Level::new(), &small).into_iter().flatten().sum()
}

fn flooded(small: Option<SmallMaze<'_>>) -> Option<u64> {
    shortest_small(Level::new(), &small?).ok()?
}

fn distances_by_queue(maze: &Maze) -> Option<u64> {
    let mut sum = 0;
    queue::search(maze.floor(), maze.exit_squares(), |at, moves| {
        sum += at as u64 * u64::from(moves)
    })
    .ok()?;
    Some(sum)
}

fn distances_by_tiles(maze: &Maze) -> Option<u64> {
    let mut sum = 0;
    maze.layout()
        .search_by_tiles(maze.exit_squares(), |at, moves| sum += at as u64 * u64::from(moves))
        .ok()?;
    Some(sum)
}

fn hands_in_turn(maze: &Maze) -> Option<u64> {
    follow_both(Level::new(), maze, Lattice::of(maze).as_ref()).into_iter().sum()
}

fn hands_in_single_steps(maze: &Maze) -> Option<u64> {
    follow_both(Level::new(), maze, None).into_iter().sum()
}

fn each_hand_alone(maze: &Maze) -> Option<u64> {
    let lattice = Lattice::of(maze);
    let follow = |hand| {
        let mut fast = FastWalker::<()>::new(maze, hand, lattice.as_ref());
        let stops = Stops::of(&[&fast]);
        dispatch!(Level::new(), _simd => while fast.pass_stop() {
            fast.run(&stops);
        });
        fast.squares
    };
    Some(follow(Hand::Left) + follow(Hand::Right))
}

fn plain_hands(maze: &Maze) -> Option<u64> {
    Some(Hand::BOTH.iter().map(|&hand| maze.follow(hand).squares().count() as u64).sum())
}

fn total(counts: Counts) -> Option<u64> {
    Some(counts.left? + counts.right? + counts.shortest?)
}

fn unsearched(maze: &Maze, from_both_ends: bool) -> Option<u64> {
    total(without_search(Level::new(), maze, from_both_ends, false)?)
}

fn searched(maze: &Maze) -> Option<u64> {
    total(with_search(Level::new(), maze, false).ok()?)
}

fn fast_visited(maze: &Maze) -> Option<u64> {
    Some(maze.visited_squares(Walk::Left).ok()?.count())
}

fn plain_visited(maze: &Maze) -> Option<u64> {
    Some(visited::of_route(maze, maze.follow(Hand::Left)).ok()?.count())
}

fn two_way_search(maze: &Maze) -> Option<u64> {
    shortest_by_tiles(maze).ok()?
}

fn one_way_search(maze: &Maze) -> Option<u64> {
    let mut search = TileSearch::new(maze.floor()).ok()?;
    search.search(maze.exit_squares(), &[maze.start_square()], |_, _, _| {}).ok()?
}

fn plain_search(maze: &Maze) -> Option<u64> {
    let mut unvisited = maze.floor().try_clone().ok()?;
    let mut queue = VecDeque::from([(maze.exit_squares()[0], 1)]);
    loop {
        let (here, count) = queue.pop_front()?;
        if here == maze.start_square() {
            return Some(count);
        }
        for next in Direction::ALL.map(|way| here.step(way)) {
            if unvisited.get(next) {
                unvisited.set(next, false);
                queue.push_back((next, count + 1));
            }
        }
    }
}
