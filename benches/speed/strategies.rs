//! Each counting strategy by itself, on its own workload, against what would run without it.

use candycorn::generate::{Algorithm, Recipe};
use candycorn::internal::strategies::*;
use candycorn::{Format, Hand, Maze, Writer};

use crate::{row, seconds, textbook};

type Job<'a> = Box<dyn Fn() -> Option<u64> + 'a>;

fn mazes(recipe: Recipe, count: u64) -> Vec<Maze> {
    let generator = recipe.seeded(1).unwrap();
    (1..=count).map(|number| generator.maze(number).unwrap()).collect()
}

fn each(mazes: &[Maze], count: fn(&Maze) -> Option<u64>) -> Job<'_> {
    Box::new(move || mazes.iter().map(count).sum())
}

fn compare(name: &str, with: Job<'_>, without: Job<'_>) {
    assert_eq!(with().unwrap(), without().unwrap(), "{name}");
    // The two take turns and each keeps its best, so that a busy moment favours neither.
    let (mut ours, mut theirs) = (f64::MAX, f64::MAX);
    for _ in 0..15 {
        ours = ours.min(seconds(1, &with) * 1e3);
        theirs = theirs.min(seconds(1, &without) * 1e3);
    }
    row(name, format!("{ours:6.2} ms against {theirs:6.2}: {:.2}x", theirs / ours));
}

fn plain_hands(maze: &Maze) -> Option<u64> {
    Some((maze.follow(Hand::Left).count() + maze.follow(Hand::Right).count()) as u64)
}

fn textbook_search(mazes: &[Maze]) -> Job<'static> {
    let mut writer = Writer::with_count(Vec::new(), Format::Judge, mazes.len() as u64);
    for maze in mazes {
        writer.write(&maze.clone().into()).unwrap();
    }
    let mazes = textbook::parse(&String::from_utf8(writer.into_inner()).unwrap());
    Box::new(move || Some(mazes.iter().map(|maze| maze.shortest() as u64).sum()))
}

pub fn strategies() {
    let recipe = Recipe::squares(39, 39);
    let (carved, fields) =
        (&mazes(recipe, 2000), &mazes(recipe.algorithm(Algorithm::Scatter), 2000));
    let lanes = |as_lattices| Box::new(move || hands_in_lanes(carved, as_lattices));
    let flood = |mazes| each(mazes, |maze| shortest_by_flood(maze, false));
    compare("lanes", lanes(true), each(carved, |maze| hands_in_turn(maze, true)));
    compare("lanes, double steps", lanes(true), lanes(false));
    compare("flood", flood(fields), each(fields, shortest_by_two_way_search));
    compare("cell_flood", each(carved, |maze| shortest_by_flood(maze, true)), flood(carved));
    compare(
        "queue",
        each(fields, |it| distances(it, true)),
        each(fields, |it| distances(it, false)),
    );

    let recipe = Recipe::squares(2001, 2001);
    let (carved, fields) = (&mazes(recipe, 4), &mazes(recipe.algorithm(Algorithm::Scatter), 4));
    let in_turn = || each(carved, |maze| hands_in_turn(maze, true));
    let pruned = || each(carved, |maze| counts_without_search(maze, false));
    let one_way = || each(fields, shortest_by_one_way_search);
    compare("fast_walker", each(carved, each_hand_alone), each(carved, plain_hands));
    compare("both_hands", in_turn(), each(carved, each_hand_alone));
    compare("lattice", in_turn(), each(carved, |maze| hands_in_turn(maze, false)));
    compare("pruned_route", pruned(), each(carved, counts_with_search));
    compare(
        "leaps, on two threads",
        each(carved, |maze| counts_without_search(maze, true)),
        pruned(),
    );
    let slowly = each(carved, |maze| left_hand_squares(maze, false));
    compare("visited", each(carved, |maze| left_hand_squares(maze, true)), slowly);
    compare(
        "corridors",
        each(carved, distances_by_corridors),
        each(carved, |it| distances(it, false)),
    );
    compare("tile_search", one_way(), textbook_search(fields));
    compare("tile_search, two-way", each(fields, shortest_by_two_way_search), one_way());
}
