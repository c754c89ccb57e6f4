//! Each counting strategy by itself, on its own workload, against what would run without it.

use candycorn::Maze;
use candycorn::generate::{Algorithm, Recipe};
use candycorn::internal::STRATEGIES;

use crate::{row, seconds};

/// The mazes that a strategy is meant for, and a few words about them.
fn workload(strategy: &str) -> (&'static str, Vec<Maze>) {
    let (small, large) = (Recipe::squares(39, 39), Recipe::squares(2001, 2001));
    let (about, recipe, count) = match strategy {
        "flood" => ("39x39, 30% walls", small.algorithm(Algorithm::Scatter), 2000),
        "lanes" | "lanes, double steps" | "cell_flood" | "queue" => {
            ("39x39, backtracker", small, 2000)
        }
        "tile_search" | "tile_search, two-way" => {
            ("2001x2001, 30% walls", large.algorithm(Algorithm::Scatter), 4)
        }
        _ => ("2001x2001, backtracker", large, 4),
    };
    let generator = recipe.seeded(1).unwrap();
    (about, (1..=count).map(|number| generator.maze(number).unwrap()).collect())
}

pub fn strategies() {
    for (name, with, without) in STRATEGIES {
        let (about, mazes) = workload(name);
        assert_eq!(with(&mazes).unwrap(), without(&mazes).unwrap(), "{name}");
        // The two take turns and each keeps its best, so that a busy moment favours neither.
        let mut best = [f64::MAX; 2];
        for _ in 0..15 {
            for (best, job) in best.iter_mut().zip([with, without]) {
                *best = best.min(seconds(1, || job(&mazes)));
            }
        }
        let [with, without] = best.map(|seconds| seconds * 1e3);
        row(
            &format!("{name}: {about}"),
            format!("{with:6.2} ms against {without:6.2}: {:.2}x", without / with),
        );
    }
}
