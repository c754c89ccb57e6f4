//! Taking a maze apart, changing it and putting it together.

use std::hash::{BuildHasher, RandomState};

use candycorn::generate::Recipe;
use candycorn::{Direction, End, Entry, ErrorKind, Layout, Maze, Position, Record, Unit, Walk};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::arbitrary::{self, positions};

fn from_bytes(layout: &Layout) -> Layout {
    let bytes = layout.to_bytes().unwrap();
    Layout::from_bytes(layout.unit(), layout.width(), layout.height(), &bytes).unwrap()
}

proptest! {
    #![proptest_config(arbitrary::seeded(1000))]

    #[test]
    fn a_maze_is_rebuilt_from_its_bytes_and_its_ends(maze in arbitrary::turned_maze()) {
        let reparsed = |end: End| end.to_string().parse::<End>().unwrap();
        let (start, exits) = (reparsed(maze.start_end()), maze.exit_ends().map(reparsed));
        let rebuilt = Maze::with_ends(from_bytes(maze.layout()), start, exits)?.facing(maze.heading());
        let hasher = RandomState::new();
        prop_assert_eq!(hasher.hash_one(&rebuilt), hasher.hash_one(&maze));
        prop_assert_eq!(rebuilt.solve(), maze.solve());
        prop_assert_eq!(rebuilt, maze);
    }

    #[test]
    fn a_layout_is_rebuilt_from_its_answers(layout in arbitrary::layout()) {
        let (width, height) = (layout.width(), layout.height());
        let rebuilt = match layout.unit() {
            Unit::Cells => Layout::from_cells(width, height, |at, side| layout.is_open(at, side)),
            _ => Layout::from_squares(width, height, |at| layout.is_floor(at)),
        };
        prop_assert_eq!(&rebuilt?, &layout);
        prop_assert_eq!(from_bytes(&layout), layout);
    }

    #[cfg(feature = "serde")]
    #[test]
    fn a_maze_is_rebuilt_from_json(maze in arbitrary::turned_maze()) {
        prop_assert_eq!(serde_json::from_str::<Maze>(&serde_json::to_string(&maze)?)?, maze);
    }

    #[test]
    fn the_ends_in_a_record_give_its_counts_again(maze in arbitrary::turned_maze()) {
        let entry = Entry::from(maze.clone());
        let record = Record::new("-", &entry, maze.solve())?;
        let start = match record.start_door {
            Some(side) => End::door(record.start, side),
            None => record.start.into(),
        };
        let has_door = |at: &Position| record.exit_doors.iter().any(|door| door.position() == *at);
        let plain = record.exits.iter().copied().filter(|at| !has_door(at)).map(End::from);
        let exits = plain.chain(record.exit_doors.iter().copied());
        let again = Maze::with_ends(maze.layout().clone(), start, exits)?.facing(record.heading.unwrap());
        prop_assert_eq!(again.solve(), record.counts);
    }

    #[test]
    fn an_edit_changes_one_square_of_one_copy(maze in arbitrary::maze(), index: Index) {
        let (layout, mut edited) = (maze.layout(), maze.clone());
        let at = *index.get(&positions(layout).collect::<Vec<_>>());
        let (was_floor, before) = (layout.is_floor(at), layout.to_bytes()?);
        match edited.set_floor(at, !was_floor) {
            Ok(()) => {
                let after = edited.layout().to_bytes()?;
                prop_assert_eq!(before.iter().zip(after).filter(|&(&old, new)| old != new).count(), 1);
                prop_assert_ne!(edited.layout().is_floor(at), was_floor);
                edited.set_floor(at, was_floor)?;
            }
            Err(_) if layout.unit() == Unit::Cells => {}
            Err(error) => prop_assert_eq!(error.kind(), ErrorKind::Ends),
        }
        prop_assert_eq!(layout.to_bytes()?, before);
        prop_assert_eq!(edited, maze);
    }

    #[test]
    fn a_distance_is_one_less_than_the_shortest_count(maze in arbitrary::maze(), index: Index) {
        let at = *index.get(&positions(maze.layout()).collect::<Vec<_>>());
        let from_there = Maze::with_ends(maze.layout().clone(), at.into(), maze.exit_ends());
        let shortest = from_there.ok().and_then(|maze| maze.solve().shortest());
        prop_assert_eq!(maze.distances()?.get(at).map(|moves| u64::from(moves) + 1), shortest);
    }

    #[test]
    fn an_owned_route_goes_on_where_it_was(maze in arbitrary::turned_maze(), taken in 0..4_usize) {
        for walk in Walk::CONTEST {
            let (copy, whole) = (maze.clone(), maze.route(walk)?);
            let mut route = copy.route(walk)?;
            let first: Vec<Position> = route.by_ref().take(taken).collect();
            let rest = route.into_owned();
            drop(copy);
            prop_assert!(first.into_iter().chain(rest).eq(whole));
        }
    }
}

#[test]
fn doors_make_a_difference() {
    let maze = Recipe::cells(5, 5).seeded(1).unwrap().maze(1).unwrap();
    let in_cells = Maze::new(maze.layout().clone(), maze.start(), maze.exits()).unwrap();
    let in_doors = Maze::with_ends(in_cells.layout().clone(), maze.start_end(), maze.exit_ends());
    assert_eq!(in_doors.unwrap().solve().to_string(), "47 3 3");
    assert_eq!(in_cells.solve().to_string(), "3 3 3");
}

#[test]
fn parts_that_do_not_fit_are_refused() {
    let corner = Position::new(0, 0);
    let cells = Layout::from_cells(2, 2, |_, _| false).unwrap();
    let blocks = Layout::from_squares(2, 2, |_| true).unwrap();
    let with_door = |layout: &Layout, side| {
        Maze::with_ends(layout.clone(), End::door(corner, side), [corner.into()]).map(drop)
    };
    let cleared =
        |layout: &Layout, at| Maze::new(layout.clone(), corner, [corner])?.set_floor(at, true);
    for (result, expected) in [
        (with_door(&cells, Direction::East), "0,0,east is not on the outer wall"),
        (with_door(&blocks, Direction::North), "the walls are blocks"),
        (Layout::from_bytes(Unit::Squares, 2, 2, &[0; 3]).map(drop), "4 bytes, not 3"),
        (Layout::from_bytes(Unit::Squares, 0, 2, &[]).map(drop), "has no squares"),
        (Layout::from_bytes(Unit::Cells, 1, 1, &[16]).map(drop), "go up to 15"),
        (Layout::from_bytes(Unit::Cells, 2, 1, &[15, 7]).map(drop), "0,0 and 0,1 disagree"),
        (Layout::from_bytes(Unit::Cells, 1, 2, &[11, 15]).map(drop), "0,0 and 1,0 disagree"),
        (blocks.write_bytes(&mut [0; 5]), "4 bytes, not 5"),
        (cleared(&blocks, Position::new(2, 0)), "outside the maze"),
        (cleared(&cells, corner), "every cell is floor"),
    ] {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[cfg(feature = "serde")]
#[test]
fn the_stored_form_is_fixed_and_checked() {
    let stored = r#"{"layout":{"unit":"cells","rows":["c3"]},"start":{"position":[0,0],"side":"north"},"exits":[{"position":[0,1],"side":"south"}],"facing":null}"#;
    let maze: Maze = "+ +-+\n|   |\n+-+ +".parse().unwrap();
    assert_eq!(serde_json::to_string(&maze).unwrap(), stored);
    for (good, bad) in
        [("c3", "cb"), ("c3", "cé"), ("\"c3\"", ""), ("\"c3\"", "\"c3\",\"9\""), ("[0,1]", "[0,2]")]
    {
        assert!(serde_json::from_str::<Maze>(&stored.replace(good, bad)).is_err(), "{bad}");
    }
}
