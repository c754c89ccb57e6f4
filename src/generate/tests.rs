use std::collections::HashMap;

use super::samples::made;
use super::*;
use crate::{Choice, Format, Writer};

fn as_contest_input(maze: Maze) -> Vec<u8> {
    let mut writer = Writer::with_count(Vec::new(), Format::Judge, 1);
    writer.write(&maze.into()).unwrap();
    writer.into_inner()
}

#[test]
fn edge_mazes_have_their_exact_size_and_pass_validate() {
    let sides = [3, 4, 5, 6, 9, 39, 40];
    for &algorithm in Algorithm::choices() {
        for (width, height) in sides.iter().flat_map(|&width| sides.map(|height| (width, height))) {
            for number in 0..12_u32 {
                let recipe = Recipe::squares(width, height).algorithm(algorithm);
                let maze = made(recipe.loops(f64::from(number % 3) / 4.0), 1, number.into());
                assert_eq!((maze.layout().width(), maze.layout().height()), (width, height));
                crate::validate(&as_contest_input(maze)[..], |breach| {
                    panic!("{recipe:?}: {breach}")
                })
                .unwrap();
            }
        }
    }
}

#[test]
fn carved_mazes_are_spanning_trees_at_every_width_around_a_word() {
    for algorithm in &Algorithm::choices()[..4] {
        for width in [1, 31, 32, 33, 64, 65] {
            let maze = made(Recipe::cells(width, 5).algorithm(*algorithm), 2, 1);
            let (counts, cells) = (maze.solve(), width * 5);
            assert!(maze.layout().is_lattice());
            assert_eq!(maze.floor().count() as usize, cells + (cells - 1) + 2);
            assert_eq!(counts.left().unwrap() + counts.right().unwrap(), 2 * cells as u64);
        }
    }
}

#[test]
fn loops_open_exactly_their_share_of_the_walls() {
    for (fraction, opened) in [(0.25, 25), (0.5, 50), (1.0, 100)] {
        let maze = made(Recipe::cells(11, 11).loops(fraction), 3, 1);
        assert_eq!(maze.floor().count() as usize, 121 + 120 + 2 + opened);
    }
}

#[test]
fn a_centre_goal_defeats_both_hands_and_can_be_reached() {
    for &algorithm in Algorithm::choices() {
        for number in 0..150 {
            let (width, height) = (number % 7, number % 11);
            let mut recipes = vec![Recipe::squares(7 + width, 7 + height)];
            recipes.push(match algorithm {
                Algorithm::Scatter => Recipe::squares(5 + width, 5 + height).density(0.8),
                _ => Recipe::cells(3 + width, 3 + height),
            });
            for recipe in recipes {
                let recipe =
                    recipe.algorithm(algorithm).goal(Goal::Centre).loops((number % 2) as f64 / 5.0);
                let counts = made(recipe, 4, number as u64).solve();
                assert_eq!((counts.left(), counts.right()), (None, None), "{recipe:?}");
                assert!(counts.shortest().is_some(), "{recipe:?}");
            }
        }
    }
}

#[test]
fn dense_fields_are_solvable_too() {
    let generator =
        Recipe::squares(30, 20).algorithm(Algorithm::Scatter).density(0.95).seeded(5).unwrap();
    assert!((0..100).all(|number| generator.maze(number).unwrap().solve().shortest().is_some()));
}

/// How many of the 192 spanning trees of 3×3 cells occur, and the chi-squared against uniform.
fn tally_trees(carve: fn(&mut Cells, &mut Rng) -> Result<()>) -> (usize, f64) {
    let mut tally = HashMap::new();
    for number in 0..192 * 500 {
        let mut cells = Cells::new(3, 3).unwrap();
        carve(&mut cells, &mut Rng::new(6, number)).unwrap();
        *tally.entry(cells.into_squares(7, 7).unwrap().words().to_vec()).or_insert(0.0) += 1.0;
    }
    (tally.len(), tally.values().map(|seen: &f64| (seen - 500.0).powi(2) / 500.0).sum())
}

#[test]
fn wilson_is_uniform_over_spanning_trees_and_kruskal_is_not() {
    // With 191 degrees of freedom, chance exceeds 257 once in a thousand.
    let (trees, chi_squared) = tally_trees(wilson::carve);
    assert_eq!(trees, 192);
    assert!(chi_squared < 257.0, "{chi_squared}");
    assert!(tally_trees(kruskal::carve).1 > 257.0);
}

#[test]
fn requests_that_cannot_be_met_are_refused() {
    let scatter = Recipe::squares(9, 9).algorithm(Algorithm::Scatter);
    for recipe in [
        Recipe::squares(2, 9),
        Recipe::cells(0, 1),
        Recipe::squares(65_536, 3),
        Recipe::cells(3, 32_768),
        Recipe::squares(6, 9).goal(Goal::Centre),
        Recipe::cells(2, 9).goal(Goal::Centre),
        Recipe::cells(9, 9).algorithm(Algorithm::Scatter),
        Recipe::squares(9, 9).density(0.2),
        Recipe::squares(9, 9).loops(f64::NAN),
        scatter.density(1.0),
        scatter.loops(1.5),
    ] {
        assert!(recipe.seeded(0).is_err(), "{recipe:?}");
    }
}
