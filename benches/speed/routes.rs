//! Cheapest routes with eight moves, against the crates `pathfinding` and `grid_pathfinding`.

use candycorn::generate::{Algorithm, Recipe};
use candycorn::route::{Costs, Router, Rules};
use candycorn::{Layout, Maze, Position};

use crate::{row, seconds};

const SIDE: usize = 512;
const ROUTES: usize = 50;
/// The length of a straight move and of a diagonal, for a search that needs whole numbers.
const LENGTHS: [usize; 2] = [1_000_000, 1_414_214];

fn maps() -> [(&'static str, Layout); 3] {
    let made = |recipe: Recipe| recipe.seeded(1).unwrap().maze(1).unwrap().layout().clone();
    let (corridors, rooms) =
        (made(Recipe::squares(65, 65)), made(Recipe::squares(33, 33).loops(0.5)));
    // A wall is one square thick, and has one square of door where the small maze is open.
    let in_rooms = |at: Position| {
        let small = |it: usize| it / 32 * 2 + usize::from(!it.is_multiple_of(32));
        let is_wall = at.row().is_multiple_of(32) || at.col().is_multiple_of(32);
        let is_middle = at.row() % 32 == 16 || at.col() % 32 == 16;
        !is_wall || is_middle && rooms.is_floor(Position::new(small(at.row()), small(at.col())))
    };
    let in_corridors = |at: Position| corridors.is_floor(Position::new(at.row() / 8, at.col() / 8));
    [
        ("rooms", Layout::from_squares(SIDE, SIDE, in_rooms).unwrap()),
        ("wide corridors", Layout::from_squares(SIDE, SIDE, in_corridors).unwrap()),
        ("20% walls", made(Recipe::squares(SIDE, SIDE).algorithm(Algorithm::Scatter).density(0.2))),
    ]
}

/// Mazes with their ends spread over `layout`, each of which has a route.
fn trips(layout: &Layout) -> Vec<Maze> {
    let end = |number: usize| Position::new(number * 7919 % SIDE, number * number * 104_729 % 509);
    let mazes =
        (1..).filter_map(|it| Maze::new(layout.clone(), end(2 * it), [end(2 * it + 1)]).ok());
    mazes.filter(|maze| maze.solve().shortest().is_some()).take(ROUTES).collect()
}

fn ours(mazes: &[Maze], corners: u8) -> f64 {
    let mut router = Router::new(Rules::new().diagonal(true).corners(corners)).unwrap();
    mazes.iter().map(|maze| router.route(maze, &Costs::default()).unwrap().cost().unwrap()).sum()
}

fn by_pathfinding(mazes: &[Maze]) -> f64 {
    let floor = mazes[0].layout().to_bytes().unwrap();
    let is_floor =
        |row: usize, col: usize| row < SIDE && col < SIDE && floor[row * SIDE + col] == 0;
    let length = |maze: &Maze| {
        let (start, exit) = (maze.start(), maze.exits().next().unwrap());
        let around = |&(row, col): &(usize, usize)| {
            let beside = |it: usize| [it.wrapping_sub(1), it, it + 1];
            let places =
                beside(row).into_iter().flat_map(move |r| beside(col).map(move |c| (r, c)));
            let open = places
                .filter(move |&(r, c)| is_floor(r, c) && is_floor(row, c) && is_floor(r, col));
            open.map(move |(r, c)| ((r, c), LENGTHS[usize::from(r != row && c != col)]))
        };
        let estimate = |&(row, col): &(usize, usize)| {
            let (rows, cols) = (row.abs_diff(exit.row()), col.abs_diff(exit.col()));
            rows.abs_diff(cols) * LENGTHS[0] + rows.min(cols) * LENGTHS[1]
        };
        let from = (start.row(), start.col());
        pathfinding::prelude::astar(&from, around, estimate, |it| estimate(it) == 0).unwrap().1
    };
    mazes.iter().map(length).sum::<usize>() as f64 / LENGTHS[0] as f64
}

/// Its diagonals may pass any corner, so its routes are those of `corners(2)`.
#[cfg(feature = "rival-routes")]
fn by_grid_pathfinding(mazes: &[Maze]) -> usize {
    use grid_util::{ValueGrid, point::Point};
    let mut grid = grid_pathfinding::PathingGrid::new(SIDE, SIDE, false);
    for (index, &wall) in mazes[0].layout().to_bytes().unwrap().iter().enumerate() {
        grid.set((index % SIDE) as i32, (index / SIDE) as i32, wall != 0);
    }
    grid.initialize();
    let point = |at: Position| Point::new(at.col() as i32, at.row() as i32);
    let path =
        |it: &Maze| grid.get_path_single_goal(point(it.start()), point(it.exits().next()?), false);
    mazes.iter().map(|maze| path(maze).unwrap().len()).sum()
}

pub fn routes() {
    for (name, layout) in maps() {
        let mazes = trips(&layout);
        assert!((ours(&mazes, 0) / by_pathfinding(&mazes) - 1.0).abs() < 1e-6);
        let time = seconds(9, || ours(&mazes, 0));
        row(&format!("{ROUTES} routes on 512x512, {name}"), format!("{:.1} ms", 1e3 * time));
        let against = |what: &str, theirs: f64| row(what, format!("{:.1}x", theirs / time));
        against("the same, against our general search", seconds(3, || ours(&mazes, 1)));
        against("the same, against pathfinding's A*", seconds(1, || by_pathfinding(&mazes)));
        #[cfg(feature = "rival-routes")]
        against("the same, against grid_pathfinding", seconds(3, || by_grid_pathfinding(&mazes)));
    }
}
