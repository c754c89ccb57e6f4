//! Any small maze, for the property tests that gain from shrinking.

use candycorn::{Direction, End, Layout, Maze, Position, Unit};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run, and no file of failures.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(3083), failure_persistence: None, ..Config::default() }
}

/// Blocks with floor in the top left corner, or thin walls. Some are wider than a word.
pub fn layout() -> impl Strategy<Value = Layout> {
    let width = prop_oneof![6 => 1..7_usize, 1 => select(vec![31, 32, 63, 64, 65])];
    (width, 1..6_usize, any::<bool>()).prop_flat_map(|(width, height, is_thin)| {
        let walls = if is_thin { 2 * width * height + width + height } else { width * height };
        prop::collection::vec(prop::bool::weighted(0.65), walls).prop_map(move |open| {
            let mut open = open.into_iter();
            let layout = if is_thin {
                Layout::from_cells(width, height, |_, _| open.next().unwrap())
            } else {
                let corner = Position::new(0, 0);
                Layout::from_squares(width, height, |at| open.next().unwrap() || at == corner)
            };
            layout.unwrap()
        })
    })
}

pub fn positions(layout: &Layout) -> impl Iterator<Item = Position> + use<> {
    let (width, height) = (layout.width(), layout.height());
    (0..height).flat_map(move |row| (0..width).map(move |col| Position::new(row, col)))
}

/// Every position of floor, and every place for a door.
fn possible_ends(layout: &Layout) -> Vec<End> {
    let mut ends = Vec::new();
    for at in positions(layout).filter(|&at| layout.is_floor(at)) {
        ends.push(at.into());
        let is_outer = [
            at.row() == 0,
            at.col() + 1 == layout.width(),
            at.row() + 1 == layout.height(),
            at.col() == 0,
        ];
        for (side, is_outer) in Direction::ALL.into_iter().zip(is_outer) {
            if is_outer && layout.unit() == Unit::Cells {
                ends.push(End::door(at, side));
            }
        }
    }
    ends
}

/// With any ends, which may coincide, and the heading that the rules give.
pub fn maze() -> impl Strategy<Value = Maze> {
    let exits = prop::collection::vec(any::<Index>(), 1..4);
    (layout(), any::<Index>(), exits).prop_map(|(layout, start, exits)| {
        let ends = possible_ends(&layout);
        let exits = exits.iter().map(|exit| *exit.get(&ends));
        Maze::with_ends(layout, *start.get(&ends), exits).unwrap()
    })
}

/// The same, with any heading.
pub fn turned_maze() -> impl Strategy<Value = Maze> {
    (maze(), prop::option::of(select(Direction::ALL.to_vec()))).prop_map(|(maze, facing)| {
        match facing {
            Some(direction) => maze.facing(direction),
            None => maze,
        }
    })
}
