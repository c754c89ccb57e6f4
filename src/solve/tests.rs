use super::counting::{with_search, without_search};
use super::lattice::Lattice;
use super::small::SmallMaze;
use super::twin::{RowCol, Twin};
use super::*;
use crate::generate::rng::Rng;
use crate::generate::samples::{self, levels, made};
use crate::generate::{Algorithm, Goal, Recipe};
use crate::maze::{Direction, Layout, Position, Square};

/// Compares the routes, and every fast path at every vector level, with the twin.
fn compare_with_twin(mazes: &[Maze]) {
    let by_twin = |maze: &Maze| {
        let (twin, heading) = (Twin::new(maze), maze.heading() as usize);
        let routes =
            [twin.follow(Hand::Left, heading), twin.follow(Hand::Right, heading), twin.shortest()];
        let ours = [maze.follow(Hand::Left), maze.follow(Hand::Right), maze.shortest_route()];
        for (mut ours, route) in ours.into_iter().zip(&routes) {
            let squares: Vec<RowCol> =
                ours.clone().squares().map(|at| (at.row as i64, at.col as i64)).collect();
            assert_eq!(&squares, route, "{maze:?}");
            let count = ours.by_ref().count() as u64;
            assert_eq!(ours.arrived().then_some(count), twin.count(route), "{maze:?}");
        }
        for (walk, route) in [Walk::Left, Walk::Right].into_iter().zip(&routes) {
            let mut visited = BitGrid::new(maze.floor().width(), maze.floor().height()).unwrap();
            for &(row, col) in route {
                visited.set(Square::new(row as usize, col as usize), true);
            }
            assert_eq!(maze.visited_squares(walk).unwrap(), visited, "{maze:?}");
        }
        let (ours, theirs) = (maze.distances().unwrap(), twin.distances(&twin.exits));
        let (layout, mut ways) = (maze.layout(), vec![0; ours.as_slice().len()]);
        layout.write_next_moves(maze.exits(), &mut ways).unwrap();
        let scale = if layout.unit() == crate::Unit::Cells { 2 } else { 1 };
        for (index, (&moves, way)) in ours.as_slice().iter().zip(ways).enumerate() {
            let here = ((index / layout.width()) as i64, (index % layout.width()) as i64);
            let far = theirs.get(&(scale * here.0 + scale - 1, scale * here.1 + scale - 1));
            assert_eq!(
                moves,
                far.map_or(Distances::NEVER, |&far| far as u32 / scale as u32),
                "{maze:?}"
            );
            let far = |(row, col): RowCol| ours.get(Position::new(row as usize, col as usize));
            let is_nearer =
                |way: &usize| twin.neighbour(here, *way).is_some_and(|it| far(it) < far(here));
            assert_eq!(way, (0..4).find(is_nearer).map_or(255, |way| way as u8), "{maze:?}");
        }
        let [left, right, shortest] = routes.map(|route| twin.count(&route));
        let (counts, sought) = (Counts { left, right, shortest }, twin.seek());
        let mut seeker = maze.route(Walk::Seeker).unwrap();
        let positions = seeker.by_ref().map(|at| (at.row() as i64, at.col() as i64));
        assert!(positions.eq(sought.clone()), "{maze:?}");
        assert_eq!(seeker.arrived(), shortest.is_some());
        let count = maze.count_of(Walk::Seeker, counts).unwrap();
        assert_eq!(count, shortest.map(|_| sought.len() as u64));
        counts
    };
    let expected: Vec<Counts> = mazes.iter().map(by_twin).collect();
    for level in levels() {
        let batch = solve_all_at(level, &mazes.iter().collect::<Vec<_>>());
        for ((maze, expected), together) in mazes.iter().zip(&expected).zip(batch) {
            assert_eq!(together.unwrap(), *expected, "in a batch at {level:?}: {maze:?}");
            let alone = with_search(level, maze, false).unwrap();
            assert_eq!(alone, *expected, "alone at {level:?}: {maze:?}");
            for by_leaps in [false, true] {
                let unsearched = without_search(level, maze, by_leaps, false);
                assert!(unsearched.is_none_or(|counts| counts == alone), "{maze:?}");
            }
        }
    }
}

fn compare_every_maze(width: usize, height: usize, ends: impl Fn(usize, usize, usize) -> bool) {
    let mazes = samples::every_maze(width, height, ends);
    for maze in &mazes {
        assert_eq!(maze.heading() as usize, Twin::new(maze).first_heading(), "{maze:?}");
    }
    compare_with_twin(&mazes);
}

#[test]
fn every_maze_up_to_twelve_squares_agrees_with_the_twin() {
    for (width, height) in [(1, 1), (1, 5), (5, 1), (2, 4), (4, 2), (3, 3), (4, 3)] {
        compare_every_maze(width, height, |_, _, _| true);
    }
}

#[test]
fn every_maze_of_six_cells_agrees_with_the_twin() {
    compare_with_twin(&samples::every_maze_of_cells(3, 2));
}

#[test]
fn corridors_give_the_distances_of_a_search_or_give_up() {
    let mut mazes = samples::every_maze(4, 3, |_, start, _| start == 0);
    mazes.extend((1..=20).map(|number| made(Recipe::squares(131, 67), 7, number)));
    let mut answered = 0;
    for maze in &mazes {
        let (layout, exit) = (maze.layout(), maze.exit_squares()[0]);
        let [mut ours, mut searched] = [(); 2].map(|()| vec![None; layout.area()]);
        layout.search_by_tiles(&[exit], |index, moves| searched[index] = Some(moves)).unwrap();
        if layout.search_by_corridors(exit, |index, moves| ours[index] = Some(moves)).unwrap() {
            assert_eq!(ours, searched, "{maze:?}");
            answered += 1;
        } else {
            assert_eq!(layout.width(), 4, "a maze without loops is answered");
        }
    }
    assert!(2 * answered > mazes.len(), "{answered} of {}", mazes.len());
}

#[test]
fn a_loop_is_noticed_where_the_floor_is_in_pieces() {
    let maze: Maze = "8 2  SE#.#.#.  ..######".parse().unwrap();
    assert!(!maze.layout().search_by_corridors(maze.exit_squares()[0], |_, _| {}).unwrap());
}

#[test]
fn the_seeker_aims_for_the_nearest_of_many_exits() {
    let rng = &mut Rng::new(6, 0);
    let maze = |number| {
        let layout = made(Recipe::cells(30, 30), 6, number).layout().clone();
        let exits = [(); 12].map(|()| Position::new(rng.below(10) * 3, rng.below(30)));
        Maze::new(layout, Position::new(16, 15), exits).unwrap()
    };
    compare_with_twin(&(0..100).map(maze).collect::<Vec<_>>());
}

#[test]
fn every_layout_of_four_by_four_agrees_with_the_twin() {
    compare_every_maze(4, 4, |bits, start, exit| (bits + 16 * start + exit) % 211 == 0);
}

#[test]
fn random_fields_agree_with_the_twin_around_every_word_boundary() {
    let rng = &mut Rng::new(1, 0);
    let sides = [1, 7, 12, 13, 24, 25, 40, 41, 63, 64, 65, 127, 128, 129];
    let sizes = sides.iter().flat_map(|&width| sides.map(|height| (width, height)));
    let mazes: Vec<Maze> = sizes
        .flat_map(|size| [0.05, 0.3, 0.42].map(|walls| samples::field(size, walls, rng)))
        .collect();
    compare_with_twin(&mazes);
    let turned = mazes.into_iter().map(|maze| maze.facing(Direction::ALL[rng.below(4)]));
    compare_with_twin(&Vec::from_iter(turned));
}

#[test]
fn lattices_agree_with_the_twin_wherever_their_ends_are() {
    let rng = &mut Rng::new(2, 0);
    let mut mazes = Vec::new();
    for number in 0..600 {
        let (width, height) = (7 + rng.below(70), 7 + rng.below(70));
        let recipe =
            [Recipe::squares(width, height), Recipe::cells(width / 2, height / 2)][rng.below(2)];
        let recipe = recipe
            .loops([0.0, 0.1, 0.9][rng.below(3)])
            .goal([Goal::Edge, Goal::Centre][rng.below(2)]);
        let maze = made(recipe, 2, number);
        let moved = samples::with_random_ends(maze.layout().clone(), rng);
        assert_eq!(moved.heading() as usize, Twin::new(&moved).first_heading());

        // Put doors anywhere on the border, even at posts, and now and then open a stray square.
        let mut holed = maze.layout().counted_in(crate::Unit::Squares);
        let border: Vec<Square> = holed.border().collect();
        for &square in &border {
            holed.set_square(square, false).unwrap();
        }
        let [start, exit] = [(); 2].map(|()| border[rng.below(border.len())]);
        let stray = if rng.chance(0.2) { Square::new(rng.below(7), rng.below(7)) } else { start };
        for square in [start, exit, stray] {
            holed.set_square(square, true).unwrap();
        }
        mazes.extend([maze, moved, Maze::from_squares(holed, start, [exit].into()).unwrap()]);
    }
    assert!(mazes.iter().filter(|maze| Lattice::of(maze).is_some()).count() > 1250);
    compare_with_twin(&mazes);
}

#[test]
fn small_lattices_agree_with_the_twin_wherever_their_ends_are() {
    let (rng, mut mazes) = (&mut Rng::new(10, 0), Vec::new());
    for number in 0..4000 {
        let [width, height] =
            [(); 2].map(|()| [2, 3, 4, 8, 9, 20, 21, 31][rng.below([3, 8][number % 2])]);
        let recipe = Recipe::cells(width, height).loops([0.0, 0.2][rng.below(2)]);
        let maze = made(recipe, 10, number as u64);
        let mut layout = maze.layout().counted_in(crate::Unit::Squares);
        // Close the doors and one wall, which may cut the maze in two.
        let wall = Square::new(2 * rng.below(height) + 1, 2 * rng.below(width));
        for square in [maze.start_square(), maze.exit_squares()[0], wall] {
            layout.set_square(square, square.is_cell()).unwrap();
        }
        // Each end is a cell, an opening, a post or a door, on the border or inside.
        let [start, exit] = [(); 2].map(|()| {
            let [row, col] = [height, width].map(|side| rng.below(2 * side + 1));
            Square::new([row, row | 1, 0, 2 * height][rng.below(4)].min(2 * height), col)
        });
        for end in [start, exit] {
            layout.set_square(end, true).unwrap();
        }
        let maze = Maze::from_squares(layout, start, [exit].into()).unwrap();
        mazes.push(maze.facing(Direction::ALL[rng.below(4)]));
    }
    mazes.retain(|maze| SmallMaze::of(maze).is_some_and(|small| small.end_cells.is_some()));
    let without_route = mazes.iter().filter(|maze| maze.solve().shortest.is_none()).count();
    assert!(mazes.len() > 1350 && without_route > 125, "{} {without_route}", mazes.len());
    compare_with_twin(&mazes);
}

#[test]
fn only_a_route_of_bridges_is_taken_without_a_search() {
    let (rng, mut mazes) = (&mut Rng::new(7, 0), Vec::new());
    for number in 0..300 {
        let mut maze = made(Recipe::cells(33, 4), 7, number);
        assert!(without_search(Level::new(), &maze, false, false).is_some());
        // One wall opened and another closed keep the count of a tree, and often leave a loop.
        for is_floor in [true, false] {
            let walls = std::iter::repeat_with(|| Square::new(1 + rng.below(7), 1 + rng.below(65)));
            let wall = walls
                .filter(|it| (it.row + it.col) % 2 == 1)
                .find(|&it| maze.floor().get(it) != is_floor);
            maze.set_square(wall.unwrap(), is_floor).unwrap();
        }
        mazes.extend([samples::with_random_ends(maze.layout().clone(), rng), maze]);
    }
    compare_with_twin(&mazes);
}

#[test]
fn leaps_give_the_counts_of_a_search() {
    let rng = &mut Rng::new(9, 0);
    for number in 0..24 {
        let layout = made(Recipe::cells(120, 120), 9, number).layout().clone();
        let door = |col: usize| crate::End::door(Position::new(0, col), Direction::North);
        let mut maze = Maze::with_ends(layout, door(0), [door(1 + rng.below(40))]).unwrap();
        let counts = |maze: &Maze| with_search(Level::new(), maze, false).unwrap();
        assert_eq!(without_search(Level::new(), &maze, true, true), Some(counts(&maze)));
        // With a loop and a part that is cut off, it still has the count of a tree.
        for is_floor in [true, false] {
            let walls =
                std::iter::repeat_with(|| Square::new(1 + rng.below(238), 1 + rng.below(238)));
            let mut walls = walls.filter(|it| (it.row + it.col) % 2 == 1);
            let wall = walls.find(|&it| maze.floor().get(it) != is_floor);
            maze.set_square(wall.unwrap(), is_floor).unwrap();
        }
        let unsearched = without_search(Level::new(), &maze, true, true);
        assert!(unsearched.is_none_or(|found| found == counts(&maze)));
    }
}

#[test]
fn doors_onto_openings_need_no_search_either() {
    let mut mazes = Vec::new();
    for number in 0..50 {
        let walls = made(Recipe::cells(33, 4), 8, number);
        let inner =
            Maze::new(walls.layout().clone(), Position::new(1, 1), [Position::new(2, 2)]).unwrap();
        let mut layout = inner.layout().to_squares();
        let [start, exit] = [(0, 1), (8, 7)].map(|(row, inside)| {
            let mut cols =
                (2..).step_by(2).filter(|&col| layout.is_floor(Position::new(inside, col)));
            Square::new(row, cols.next().unwrap())
        });
        for door in [start, exit] {
            layout.set_square(door, true).unwrap();
        }
        mazes.push(Maze::from_squares(layout, start, [exit].into()).unwrap());
    }
    assert!(mazes.iter().all(|maze| without_search(Level::new(), maze, true, true).is_some()));
    compare_with_twin(&mazes);
}

#[test]
fn a_second_thread_changes_nothing() {
    for loops in [0.0, 0.05] {
        let maze = |side| made(Recipe::squares(side, 333).loops(loops), 3, 1);
        let large = maze(3011);
        assert_eq!(super::solve_on_two_threads(&large).unwrap(), large.solve());
        compare_with_twin(&[maze(501)]);
    }
}

#[test]
fn leaps_join_any_two_dead_ends() {
    let (rng, mut joined) = (&mut Rng::new(9, 0), 0);
    for number in 0..200 {
        let maze = made(Recipe::cells(32 + rng.below(70), 2 + rng.below(70)), 9, number);
        let layout = maze.layout().counted_in(crate::Unit::Squares);
        let is_dead_end =
            |&at: &Square| layout.floor().get(at) && layout.floor().around(at).count_ones() == 1;
        let cells = layout.floor().squares().filter(|it| it.is_cell());
        let dead_ends: Vec<Square> = cells.filter(is_dead_end).collect();
        let [start, exit] = [(); 2].map(|()| dead_ends[rng.below(dead_ends.len())]);
        let closed = Maze::from_squares(maze.layout().clone(), start, [exit].into()).unwrap();
        for maze in [maze, closed] {
            let Some(counts) = without_search(Level::new(), &maze, true, false) else { continue };
            assert_eq!(counts, with_search(Level::new(), &maze, false).unwrap(), "{maze:?}");
            joined += 1;
        }
    }
    assert!(joined > 380, "{joined} of 400");
}

fn contest_mazes(loops: f64) -> impl Iterator<Item = Maze> {
    let mut rng = Rng::new(4, 0);
    (0..500).map(move |number| {
        let algorithm =
            if loops > 0.0 && number % 2 == 0 { Algorithm::Scatter } else { Algorithm::Kruskal };
        let recipe = Recipe::squares(3 + rng.below(38), 3 + rng.below(38)).algorithm(algorithm);
        made(recipe.loops(loops), 4, number)
    })
}

/// `maze` with each position moved by `to`, on a grid of the given size.
fn moved(maze: &Maze, (width, height): (usize, usize), to: impl Fn(Position) -> Position) -> Maze {
    let layout = maze.layout();
    let all = (0..layout.area())
        .map(|index| Position::new(index / layout.width(), index % layout.width()));
    let floor: std::collections::HashSet<_> =
        all.filter(|&p| layout.is_floor(p)).map(&to).collect();
    let layout = Layout::from_squares(width, height, |p| floor.contains(&p)).unwrap();
    Maze::new(layout, to(maze.start()), maze.exits().map(&to)).unwrap()
}

#[test]
fn contest_mazes_keep_the_laws() {
    for maze in contest_mazes(0.15) {
        let (counts, width, height) = (maze.solve(), maze.layout().width(), maze.layout().height());
        let parities = [counts.left, counts.right, counts.shortest].map(|count| count.unwrap() % 2);
        assert_eq!(parities, [parities[0]; 3]);

        let back =
            Maze::new(maze.layout().clone(), maze.exits().next().unwrap(), [maze.start()]).unwrap();
        let mut reversed: Vec<_> = back.follow(Hand::Left).collect();
        reversed.reverse();
        assert_eq!(maze.follow(Hand::Right).collect::<Vec<_>>(), reversed);

        let mirrored =
            moved(&maze, (width, height), |p| Position::new(p.row(), width - 1 - p.col()));
        assert_eq!(mirrored.solve(), Counts { left: counts.right, right: counts.left, ..counts });
        let rotated =
            moved(&maze, (height, width), |p| Position::new(p.col(), height - 1 - p.row()));
        assert_eq!(rotated.solve(), counts);
    }
}

#[test]
fn without_loops_the_hands_add_up_to_twice_the_reachable_squares() {
    for maze in contest_mazes(0.0) {
        let (counts, twin) = (maze.solve(), Twin::new(&maze));
        let reachable = twin.distances(&[twin.start]).len() as u64;
        assert_eq!(counts.left.unwrap() + counts.right.unwrap(), 2 * reachable);
    }
}

#[test]
fn the_pathfinding_crate_finds_the_same_shortest_count() {
    for maze in contest_mazes(0.15) {
        let twin = Twin::new(&maze);
        let around = |&at: &RowCol| twin.open_around(at);
        let route =
            pathfinding::prelude::bfs(&twin.start, around, |point| twin.exits.contains(point));
        assert_eq!(maze.solve().shortest, route.map(|route| route.len() as u64));
    }
}
