use std::collections::HashMap;

use super::tiles::Tiles;
use super::*;
use crate::generate::{Algorithm, Doors, Goal};
use crate::solve::{Distances, Walk};

const ALGORITHMS: [Algorithm; 4] =
    [Algorithm::Backtracker, Algorithm::Wilson, Algorithm::Kruskal, Algorithm::Prim];

fn recipes() -> impl Iterator<Item = TiledRecipe> {
    let sizes = [(2, 2), (2, 5), (7, 2), (9, 8)];
    let flat = [Tiling::Hex, Tiling::Triangle].into_iter().flat_map(move |tiling| {
        sizes.map(|(width, height)| TiledRecipe::new(tiling, width, height).unwrap())
    });
    flat.chain([1, 2, 7].map(|rings| TiledRecipe::round(rings).unwrap().goal(Goal::Edge)))
}

#[test]
fn neighbours_share_a_side_and_sides_run_clockwise() {
    for recipe in recipes() {
        let tiles = recipe.maze(1, 1).unwrap().tiles;
        let ends = |cell, side| tiles.side(cell, side).map(|place| tiles.point(place));
        for cell in 0..tiles.count() {
            let [x, y] = tiles.point(tiles.centre(cell));
            for (side, next) in tiles.neighbours(cell) {
                let ([a, b], [c, d]) =
                    (ends(cell, side), ends(next, tiles.side_toward(next, cell).unwrap()));
                assert!(
                    [a, b]
                        .as_flattened()
                        .iter()
                        .zip([d, c].as_flattened())
                        .all(|(p, q)| (p - q).abs() < 1e-9)
                );
                assert!((a[0] - x) * (b[1] - y) - (a[1] - y) * (b[0] - x) > 0.0, "{cell} {side}");
            }
        }
    }
}

#[test]
fn the_cells_of_rings_stay_about_square() {
    let tiles = Tiles::new(Tiling::Round, [0, 200]).unwrap();
    for ring in 1..200 {
        let width = std::f64::consts::TAU * (ring as f64 + 0.5) / tiles.length(ring) as f64;
        assert!((0.7..1.6).contains(&width), "{ring}: {width}");
    }
}

#[test]
fn without_loops_the_hands_add_up_to_twice_the_cells() {
    for (recipe, algorithm) in
        recipes().flat_map(|it| ALGORITHMS.map(|algorithm| (it.clone(), algorithm)))
    {
        for (number, doors) in
            (0..9).zip([Doors::Any, Doors::Far, Doors::Opposite].into_iter().cycle())
        {
            let maze = recipe.clone().algorithm(algorithm).doors(doors).maze(1, number).unwrap();
            let counts = maze.solve().unwrap();
            assert_eq!(counts.left().unwrap() + counts.right().unwrap(), 2 * maze.cells() as u64);
            assert!(!maze.distances(0).unwrap().contains(&Distances::NEVER));
            let (route, arrives) = maze.route(Walk::Shortest).unwrap();
            assert!(arrives && counts.shortest() == Some(route.len() as u64));
        }
    }
}

#[test]
fn with_loops_the_shortest_count_is_that_of_the_distances() {
    for (recipe, number) in recipes().flat_map(|it| (0..9).map(move |number| (it.clone(), number)))
    {
        let maze = recipe.loops(number as f64 / 8.0).maze(1, number).unwrap();
        let moves = maze.distances(maze.start.cell).unwrap()[maze.exit.cell];
        assert_eq!(maze.shortest_count().unwrap(), Some(u64::from(moves) + 1));
    }
}

#[test]
fn the_left_hand_keeps_to_the_left_of_an_open_room() {
    for recipe in recipes().filter(|it| it.cells() > 50) {
        let maze = recipe.loops(1.0).doors(Doors::Opposite).maze(1, 1).unwrap();
        let x = |cell: &usize| maze.tiles.point(maze.tiles.centre(*cell))[0];
        let [left, right] = [Walk::Left, Walk::Right].map(|walk| maze.route(walk).unwrap().0);
        // The walker comes in at the top, so its left is the east.
        assert!(left.iter().map(x).fold(0.0, f64::max) > maze.tiles.extent()[0] - 1.5);
        assert!(right.iter().map(x).fold(99.0, f64::min) < 1.5);
    }
}

#[test]
fn a_loop_round_the_middle_defeats_both_hands() {
    let counts = TiledRecipe::round(4).unwrap().loops(1.0).maze(1, 1).unwrap().solve().unwrap();
    assert_eq!(counts.to_string(), "-1 -1 5");
}

#[test]
fn far_doors_are_the_farthest_two() {
    for recipe in recipes() {
        let maze = recipe.doors(Doors::Far).maze(1, 1).unwrap();
        let cells = || {
            maze.tiles.outer_wall().map(|(cell, _)| cell).filter(|&it| it != maze.tiles.middle())
        };
        let farthest = |from| cells().map(|to| maze.distances(from).unwrap()[to]).max();
        let most = cells().filter_map(farthest).max().unwrap();
        assert!(maze.shortest_count().unwrap().unwrap() > most.into());
    }
}

#[test]
fn wilson_is_uniform_over_spanning_trees() {
    // Kirchhoff's theorem gives these numbers of trees. Two rows of three triangles are one hexagon.
    let flat = |tiling, width| TiledRecipe::new(tiling, width, 2).unwrap();
    for (recipe, trees) in [
        (flat(Tiling::Hex, 3), 55),
        (flat(Tiling::Triangle, 3), 6),
        (TiledRecipe::round(1).unwrap(), 320),
    ] {
        let (recipe, mut seen) = (recipe.algorithm(Algorithm::Wilson), HashMap::new());
        for number in 0..50 * trees {
            let maze = recipe.maze(1, number).unwrap();
            let passages =
                Vec::from_iter((0..maze.cells()).map(|cell| Vec::from_iter(maze.passages(cell))));
            *seen.entry(passages).or_insert(0.0) += 1.0;
        }
        let chi_squared: f64 = seen.values().map(|count: &f64| (count - 50.0).powi(2) / 50.0).sum();
        assert_eq!(seen.len() as u64, trees);
        assert!(chi_squared < trees as f64 + 4.0 * (2.0 * trees as f64).sqrt(), "{chi_squared}");
    }
}
