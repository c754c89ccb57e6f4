use std::collections::HashMap;

use super::*;
use crate::generate::Recipe;
use crate::generate::rng::Rng;
use crate::generate::samples::{self, made};
use crate::maze::Position;
use crate::solve::twin::{Twin, step};

/// One of `ways`, by the draw that the fast walkers make.
fn pick(ways: &[usize], rng: &mut Rng) -> usize {
    ways[rng.below(12) % ways.len()]
}

/// The positions that a visitor steps on, by the rules as the manual words them.
fn plain(maze: &Maze, visitor: Visitor, patience: u64, rng: &mut Rng) -> Vec<Position> {
    let twin = Twin::new(maze);
    let (mut route, mut trail) = (vec![twin.home()], vec![twin.home()]);
    while route.len() as u64 <= patience && !twin.goals().contains(&route[route.len() - 1]) {
        let here = route[route.len() - 1];
        let ways = |is_wanted: &dyn Fn(_) -> bool| -> Vec<usize> {
            (0..4).filter(|&way| twin.neighbour(here, way).is_some_and(is_wanted)).collect()
        };
        let before = route.iter().rev().nth(1).copied();
        let choices = match visitor {
            Visitor::Explorer => ways(&|next| !route.contains(&next)),
            Visitor::Wanderer if ways(&|_| true).len() == 1 => ways(&|_| true),
            Visitor::Wanderer => ways(&|next| Some(next) != before),
        };
        if choices.is_empty() {
            trail.pop();
        } else {
            trail.push(step(here, pick(&choices, rng)));
        }
        let Some(&next) = trail.last() else { break };
        route.push(next);
    }
    route.into_iter().map(|(row, col)| Position::new(row as usize, col as usize)).collect()
}

fn compare_with_twin(maze: &Maze) {
    const VISITORS: u64 = 3;
    const PATIENCE: u64 = 40;
    let paths = Paths::of(maze).unwrap();
    for &visitor in Visitor::choices() {
        let (mut heat, mut counts) = (vec![0; paths.len()], Vec::new());
        for number in 0..VISITORS {
            let route = plain(maze, visitor, PATIENCE, &mut Rng::new(5, number));
            for at in &route {
                heat[at.row() * maze.layout().width() + at.col()] += 1;
            }
            if maze.exits().any(|exit| route.last() == Some(&exit)) {
                counts.push(route.len() as u64);
            }
        }
        let walks = Walks {
            paths: &paths,
            visitor,
            visitors: VISITORS,
            seed: 5,
            has_heat: true,
            threads: 1,
        };
        let results = walks
            .run(Some(PATIENCE), true, Limits::USUAL, &mut |_| ControlFlow::Continue(()))
            .unwrap();
        let expected = (Some(heat), Outcome::of(visitor.name(), VISITORS, &mut counts));
        assert_eq!((results.heat, results.outcome), expected, "{visitor:?} in {maze:?}");
    }
}

#[test]
fn the_visitors_agree_with_their_twins_in_every_tiny_maze() {
    for (width, height) in [(1, 1), (1, 4), (4, 2), (3, 3)] {
        samples::every_maze(width, height, |_, _, _| true).iter().for_each(compare_with_twin);
    }
    samples::every_maze_of_cells(3, 2).iter().for_each(compare_with_twin);
}

/// The wanderer's expected count, from the equations of its Markov chain, whose states are a
/// position and the one before it.
fn exact_mean(maze: &Maze) -> f64 {
    let twin = Twin::new(maze);
    let around = |here| (0..4).filter_map(|way| twin.neighbour(here, way)).collect::<Vec<_>>();
    let onward = |before, here| match around(here) {
        all if all.len() == 1 => all,
        all => all.into_iter().filter(|&next| next != before).collect(),
    };
    let (mut states, mut numbers) = (vec![(twin.home(), twin.home())], HashMap::new());
    let mut rows: Vec<Vec<(usize, f64)>> = Vec::new();
    while let Some(&(before, here)) = states.get(rows.len()) {
        let nexts = if twin.goals().contains(&here) { Vec::new() } else { onward(before, here) };
        let mut number = |next| {
            *numbers.entry((here, next)).or_insert_with(|| {
                states.push((here, next));
                states.len() - 1
            })
        };
        rows.push(nexts.iter().map(|&next| (number(next), 1.0 / nexts.len() as f64)).collect());
    }
    // Each count is one more than the mean of those after it. Gauss and Jordan solve for them.
    let size = rows.len();
    let mut matrix = vec![vec![0.0; size + 1]; size];
    for (state, row) in rows.iter().enumerate() {
        (matrix[state][state], matrix[state][size]) = (1.0, 1.0);
        row.iter().for_each(|&(next, chance)| matrix[state][next] -= chance);
    }
    for pivot in 0..size {
        let scaled: Vec<f64> = matrix[pivot].iter().map(|it| it / matrix[pivot][pivot]).collect();
        for row in &mut matrix {
            let factor = row[pivot];
            row.iter_mut().zip(&scaled).for_each(|(it, theirs)| *it -= factor * theirs);
        }
        matrix[pivot] = scaled;
    }
    matrix[0][size]
}

#[test]
fn the_wanderers_mean_is_that_of_its_markov_chain() {
    // At the fork, half go straight out, and of those in the stub, half go back to the start.
    assert!((exact_mean(&"3 2 S.E #.#".parse().unwrap()) - 5.0).abs() < 1e-9);
    for (number, recipe) in (1..).zip([
        Recipe::cells(4, 4),
        Recipe::cells(5, 4).loops(0.4),
        Recipe::squares(9, 7).loops(0.2),
    ]) {
        let maze = made(recipe, 3, number);
        let mean = Crowd::new(30_000).send(&maze).unwrap().of(Visitor::Wanderer).mean.unwrap();
        assert!((mean / exact_mean(&maze) - 1.0).abs() < 0.02, "{mean} in {maze:?}");
    }
}

#[test]
fn threads_change_nothing() {
    let maze = made(Recipe::cells(30, 30).loops(0.02), 1, 1);
    let crowd = Crowd::new(1500).patience(5000).with_heat();
    let all = crowd.send(&maze).unwrap();
    assert_eq!(all, crowd.threads(NonZeroUsize::MIN).send(&maze).unwrap());
    assert!(all.warnings().iter().any(|warning| warning.text().contains("wanderers gave up")));
}

#[test]
fn without_a_patience_a_mean_is_everyones_or_is_left_out() {
    let paths = Paths::of(&made(Recipe::cells(8, 8), 1, 1)).unwrap();
    let run = |patience, longest, mean, threads| {
        let (visitor, mut through) = (Visitor::Wanderer, 0);
        let walks =
            Walks { paths: &paths, visitor, visitors: 200, seed: 1, has_heat: true, threads };
        let results =
            walks.run(patience, true, Limits { longest, mean, fallback: 10 }, &mut |more| {
                through += more;
                ControlFlow::Continue(())
            });
        assert_eq!(through, 200);
        results.unwrap()
    };
    const AMPLE: u64 = 1 << 30;
    let (whole, mut cut_short) = (run(Some(AMPLE), 0, 0, 1), run(Some(10), 0, 0, 1));
    assert!(whole.outcome.gave_up == 0 && cut_short.outcome.mean < whole.outcome.mean);
    assert!(cut_short.outcome.mean.take().is_some());
    cut_short.stopped_after = Some(10);
    let mean = whole.outcome.mean.unwrap() as u64;
    for threads in [1, 2] {
        assert_eq!(run(None, AMPLE, mean + 1, threads), whole);
        assert_eq!(run(None, AMPLE, mean - 1, threads), cut_short);
        assert_eq!(run(None, mean, AMPLE, threads), cut_short);
    }
}
