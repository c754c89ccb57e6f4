//! Outlines, ends that are asked for, and the search for a better layout.

use std::num::NonZeroUsize;

use candycorn::design::{Action, Brief, Improvement};
use candycorn::generate::{Algorithm, Doors, Goal, Recipe, Site};
use candycorn::rank::{Measure, Measures};
use candycorn::{
    Choice, Direction, End, Entry, Format, Layout, Mask, Maze, Position, Reader, Unit, Writer,
};
use proptest::prelude::*;

const PUMPKIN: &str = include_str!("../../samples/pumpkin.txt");

fn mask(text: &str) -> Mask {
    Mask::read(text.as_bytes()).unwrap()
}

fn positions(layout: &Layout) -> impl Iterator<Item = Position> + use<> {
    let width = layout.width();
    (0..layout.height()).flat_map(move |row| (0..width).map(move |col| Position::new(row, col)))
}

fn reached(maze: &Maze) -> usize {
    let distances = maze.distances().unwrap();
    positions(maze.layout()).filter(|&at| distances.get(at).is_some()).count()
}

fn measure(maze: &Maze, measure: Measure) -> u64 {
    Measures::of(maze, maze.solve()).get(measure).unwrap()
}

fn read_back(maze: &Maze, format: Format) -> Maze {
    let mut writer = Writer::new(Vec::new(), format);
    writer.write(&Entry::from(maze.clone())).unwrap();
    Reader::new(&writer.into_inner()[..]).next().unwrap().unwrap().into_maze().unwrap()
}

#[test]
fn an_outline_is_filled_cell_for_cell_and_its_clearing_is_open() {
    let generator =
        Recipe::cells(18, 40).seeded(1).unwrap().on(&Site::new().shape(mask(PUMPKIN))).unwrap();
    let (maze, rows) =
        (generator.maze(1).unwrap(), Vec::from_iter(PUMPKIN.lines().map(str::as_bytes)));
    assert_eq!((maze.layout().width(), maze.layout().height()), (18, 14));
    for at in positions(maze.layout()) {
        let (row, col) = (rows[at.row()], at.col());
        assert_eq!(maze.layout().is_outside(at), row[col] == b'.', "{at}");
        assert!(!row[col..].starts_with(b"oo") || maze.layout().is_open(at, Direction::East));
    }
    // The clearing has five posts, and nothing else makes a loop.
    assert_eq!(measure(&maze, Measure::Loops), 5);
}

#[test]
fn every_algorithm_fills_every_outline_and_the_maze_reads_back() {
    let shapes =
        [PUMPKIN, "#..\n#..\n###", "#####\n#...#\n#...#\n#####", ".#.\n###\n.#.", "#.#.#\n#####"];
    for (number, shape) in (0..60).zip(shapes.into_iter().cycle()) {
        let (side, algorithm) = (9 + number % 13, Algorithm::choices()[number / 5 % 5]);
        let is_thin = number % 2 == 0 && algorithm != Algorithm::Scatter;
        let recipe = if is_thin {
            Recipe::cells(side, side)
        } else {
            Recipe::squares(2 * side, 2 * side + 1)
        };
        let site = Site::new().shape(mask(shape)).doors([Doors::Any, Doors::Far][number % 3 % 2]);
        let maze = recipe
            .algorithm(algorithm)
            .seeded(2)
            .unwrap()
            .on(&site)
            .unwrap()
            .maze(number as u64)
            .unwrap();
        let (counts, floor) =
            (maze.solve(), positions(maze.layout()).filter(|&at| maze.layout().is_floor(at)));
        assert!(counts.left().is_some() && counts.right().is_some(), "{maze:?}");
        assert!(algorithm == Algorithm::Scatter || reached(&maze) == floor.count());
        assert_eq!(
            read_back(&maze, if is_thin { Format::Lines } else { Format::Grid }),
            maze,
            "{number}"
        );
        #[cfg(feature = "pictures")]
        {
            let mut png = Vec::new();
            candycorn::draw::Scene::new(&maze.clone().into())
                .routes(&[])
                .write_png(&mut png)
                .unwrap();
            assert_eq!(
                Reader::new(&png[..]).next().unwrap().unwrap().into_maze().unwrap(),
                maze,
                "{number}"
            );
        }
    }
}

#[test]
fn walkers_stay_within_an_outline_whose_floor_is_as_blank_as_its_outside() {
    let ell = "#####\n#   #\n# # #\n# # S\n# #####E#\n#       #\n# ### # #\n#   # # #\n#########\n";
    assert_eq!(ell.parse::<Maze>().unwrap().solve().to_string(), "17 33 17");
}

#[test]
fn no_door_is_made_into_a_hole() {
    let ring = mask("########\n########\n##....##\n##....##\n########\n########");
    for (recipe, end) in [(Recipe::squares(17, 13), "4,7"), (Recipe::cells(8, 6), "1,3,south")] {
        let site = Site::new().shape(ring.clone()).start(end.parse::<End>().unwrap());
        assert!(recipe.seeded(1).unwrap().on(&site).unwrap_err().message().contains("hole"));
    }
}

#[test]
fn a_goal_in_the_middle_of_an_outline_defeats_both_hands() {
    let site = Site::new().shape(mask(".##.\n####\n####\n.##."));
    for recipe in [
        Recipe::cells(12, 12),
        Recipe::squares(25, 25),
        Recipe::squares(25, 25).algorithm(Algorithm::Scatter),
    ] {
        let generator = recipe.goal(Goal::Centre).seeded(1).unwrap().on(&site).unwrap();
        for number in 1..20 {
            let counts = generator.maze(number).unwrap().solve();
            assert!(counts.shortest().is_some() && counts.left().or(counts.right()).is_none());
        }
    }
}

#[test]
fn far_doors_are_as_far_apart_as_any_two_places_on_the_outline() {
    let generator =
        Recipe::cells(7, 6).seeded(1).unwrap().on(&Site::new().doors(Doors::Far)).unwrap();
    for number in 1..=50 {
        let maze = generator.maze(number).unwrap();
        let rim = || positions(maze.layout()).filter(|at| at.row() % 5 == 0 || at.col() % 6 == 0);
        let farthest = |from| {
            let distances = maze.layout().distances([from]).unwrap();
            rim()
                .map(|at| u64::from(distances.get(at).unwrap()))
                .zip(rim())
                .max()
                .map(|(moves, to)| (moves + 1, from, to))
        };
        let (count, a, b) = rim().filter_map(farthest).max().unwrap();
        let is_side_by_side = a.row().abs_diff(b.row()) + a.col().abs_diff(b.col()) == 1;
        assert!(is_side_by_side || maze.solve().shortest() == Some(count), "{maze:?}");
    }
}

#[test]
fn ends_are_where_they_were_asked_for() {
    let made = |recipe: Recipe, start: Position, exit: Position| {
        recipe.seeded(1).unwrap().on(&Site::new().start(start).exit(exit)).and_then(|it| it.maze(1))
    };
    let maze = made(Recipe::cells(5, 5), Position::new(2, 0), Position::new(2, 2)).unwrap();
    assert_eq!(maze.start_end(), End::door(Position::new(2, 0), Direction::West));
    assert!(maze.exit_ends().eq([Position::new(2, 2).into()]));
    for recipe in
        [Recipe::squares(9, 8), Recipe::squares(8, 9).algorithm(Algorithm::Scatter).density(0.8)]
    {
        let all = || positions(recipe.seeded(1).unwrap().maze(1).unwrap().layout());
        for start in all().filter(|&at| at != Position::new(3, 0)) {
            let maze = made(recipe, start, Position::new(3, 0)).unwrap();
            assert!(maze.start() == start && maze.solve().shortest().is_some(), "{maze:?}");
        }
    }
    assert!(
        made(Recipe::cells(5, 5), Position::new(5, 0), Position::new(0, 0))
            .unwrap_err()
            .message()
            .contains("outside")
    );
}

/// The draft's walls with the listed changes made to them, through the public interface.
fn applied(draft: &Layout, improvement: &Improvement) -> Vec<u8> {
    let squares = draft.to_squares();
    let mut walls = squares.to_bytes().unwrap();
    for change in improvement.changes() {
        let (row, col) = (change.position.row(), change.position.col());
        let (row, col) = match change.side {
            None => (row, col),
            Some(Direction::East) => (2 * row + 1, 2 * col + 2),
            Some(_) => (2 * row + 2, 2 * col + 1),
        };
        walls[row * squares.width() + col] = u8::from(change.action == Action::Close);
    }
    walls
}

proptest! {
    #![proptest_config(crate::arbitrary::seeded(150))]

    #[test]
    fn improving_keeps_what_it_promises(
        (seed, side, kind) in (0..1000_u64, 6..14_usize, 0..4_usize),
        (is_shaped, loops) in (any::<bool>(), prop::sample::select(&[0.0, 0.0, 0.2][..])),
        by in prop::sample::select(&[Measure::Lost, Measure::Wasted, Measure::Seeker, Measure::Shortest, Measure::Junctions][..]),
        changes in 2..30_usize,
    ) {
        let recipe = match kind {
            0 | 1 => Recipe::cells(side, side),
            2 => Recipe::squares(2 * side, 2 * side + 1),
            _ => Recipe::squares(2 * side, side).algorithm(Algorithm::Scatter),
        };
        let site = if is_shaped { Site::new().shape(mask("##.\n###\n###")) } else { Site::new() };
        let draft = recipe.loops(loops).seeded(seed)?.on(&site)?.maze(1)?;
        let brief = Brief::new().by(by).changes(changes).seed(seed).effort(300).keep(mask("o.\n.."));
        let Ok(search) = brief.search(&draft) else { return Err(TestCaseError::reject("no wall to move")) };
        let improvement = search.finish()?;
        let (maze, layout) = (improvement.maze(), draft.layout());

        prop_assert_eq!(applied(layout, &improvement), maze.layout().to_squares().to_bytes()?);
        prop_assert!(improvement.changes().len() <= changes);
        prop_assert_eq!((maze.start_end(), reached(maze)), (draft.start_end(), reached(&draft)));
        prop_assert_eq!(measure(maze, Measure::Loops), measure(&draft, Measure::Loops));
        prop_assert!(measure(maze, Measure::Shortest) >= measure(&draft, Measure::Shortest));
        prop_assert!(measure(maze, by) >= measure(&draft, by));
        prop_assert!(improvement.ceiling().is_none_or(|ceiling| measure(maze, by) <= ceiling));
        for at in positions(layout) {
            prop_assert_eq!(maze.layout().is_outside(at), layout.is_outside(at));
            let is_kept = at.row() < layout.height() / 2 && at.col() < layout.width() / 2;
            let is_same = |side| maze.layout().is_open(at, side) == layout.is_open(at, side);
            prop_assert!(!is_kept || Direction::ALL.into_iter().all(is_same));
        }
        prop_assert_eq!(brief.threads(NonZeroUsize::MIN).search(&draft)?.finish()?, improvement);
    }
}

#[test]
fn a_search_reaches_the_ceiling_and_can_be_made_to_lengthen_the_way_out() {
    let site = Site::new().start(Position::new(0, 0)).exit(Position::new(8, 8));
    let draft = Recipe::cells(9, 9).seeded(1).unwrap().on(&site).unwrap().maze(1).unwrap();
    let improved = |least| Brief::new().min_shortest(least).effort(20_000).search(&draft)?.finish();
    let best = improved(1).unwrap();
    assert_eq!((best.after().get(Measure::Lost), best.ceiling()), (Some(81 - 17), Some(81 - 17)));
    assert!(measure(improved(65).unwrap().maze(), Measure::Shortest) >= 65);
    assert!(improved(82).unwrap_err().message().contains("only 81 cells"));
    assert_eq!(best.maze().layout().unit(), Unit::Cells);
}
