//! A seed gives the same mazes for good. If one of these fails, mend the code, not the test.

use candycorn::generate::{Algorithm, Goal, Recipe};
use candycorn::{Format, Writer};

fn text(recipe: Recipe, seed: u64, numbers: impl IntoIterator<Item = u64>) -> String {
    let (generator, mut writer) =
        (recipe.seeded(seed).unwrap(), Writer::new(Vec::new(), Format::Grid));
    for number in numbers {
        writer.write(&generator.maze(number).unwrap().into()).unwrap();
    }
    String::from_utf8(writer.into_inner()).unwrap()
}

/// FNV-1a.
fn fingerprint(text: &str) -> u64 {
    text.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)
    })
}

#[test]
fn the_first_maze_of_seed_one() {
    assert_eq!(
        text(Recipe::squares(9, 5), 1, [1]),
        "#########\nE...#...#\n#.###.#.#\n#.....#.#\n#S#######\n"
    );
}

#[test]
fn every_algorithm_goal_and_unit_keeps_its_mazes() {
    let algorithms = [
        Algorithm::Backtracker,
        Algorithm::Wilson,
        Algorithm::Kruskal,
        Algorithm::Prim,
        Algorithm::Scatter,
    ];
    let fingerprints = algorithms.map(|algorithm| {
        let last = if algorithm == Algorithm::Scatter {
            Recipe::squares(20, 20).density(0.6)
        } else {
            Recipe::cells(16, 9)
        };
        let sizes = [Recipe::squares(39, 39), Recipe::squares(70, 8), last]
            .map(|recipe| recipe.algorithm(algorithm));
        let recipes = sizes
            .into_iter()
            .flat_map(|recipe| [recipe, recipe.loops(0.25), recipe.goal(Goal::Centre)]);
        fingerprint(
            &recipes
                .map(|recipe| text(recipe, 1, 1..=5) + &text(recipe, u64::MAX, [u64::MAX]))
                .collect::<String>(),
        )
    });
    assert_eq!(
        fingerprints,
        [
            9048363794785622036,
            17656168328577643542,
            14001264640812703804,
            8523269723196523002,
            12247428004339909555
        ]
    );
}
