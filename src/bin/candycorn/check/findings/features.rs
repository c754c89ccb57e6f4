//! What a maze can have, and what a program that fails only then is likely to have wrong.

use std::collections::HashSet;

use candycorn::{Direction, Position, Walk};

use crate::check::case::{Case, step};

pub struct Feature {
    /// Goes after "mazes where".
    pub clause: String,
    pub advice: &'static str,
    pub holds: Box<dyn Fn(&Case) -> bool>,
}

const START: &str =
    "Look at how it finds S and picks the first heading, and at the bounds test on that side.";
const EDGE: &str =
    "A step from a door can leave the grid, so look at the bounds test on that side.";
const SIZE: &str = "The first number is the width and the second the height. Look for the two being swapped in the reading, an array's size or a bounds test.";
const DEAD_END: &str =
    "There the walker must turn round, which is its fourth choice, and count each square again.";
const CHOICE: &str = "Look at the order in which the walkers try their turns, and at how the search marks its squares.";
const TURN: &str = "Look at the order of its choices when it is heading that first way.";
const WAY: &str =
    "Look at the code for that one direction, and at its entry in the table of moves.";

fn side_name(side: Direction) -> &'static str {
    match side {
        Direction::North => "top",
        Direction::East => "right",
        Direction::South => "bottom",
        Direction::West => "left",
    }
}

fn way_name(way: Direction) -> &'static str {
    match way {
        Direction::North => "up",
        Direction::East => "to the right",
        Direction::South => "down",
        Direction::West => "to the left",
    }
}

fn is_on(case: &Case, door: Position, sides: &[Direction]) -> bool {
    sides
        .iter()
        .map(|&side| step(door, side))
        .any(|it| it.row() >= case.height() || it.col() >= case.width())
}

fn positions(case: &Case, walk: Walk) -> Vec<Position> {
    case.maze.route(walk).map(Iterator::collect).unwrap_or_default()
}

pub fn turns_back(case: &Case, walk: Walk) -> usize {
    positions(case, walk).windows(3).filter(|it| it[0] == it[2]).count()
}

/// Whether each shortest route has a move this way.
fn needs(case: &Case, way: Direction) -> bool {
    let mut front = HashSet::from([case.maze.start()]);
    for _ in 1..case.truth[2] {
        front = front
            .iter()
            .flat_map(|&at| case.neighbours(at).filter(move |&next| next != step(at, way)))
            .collect();
    }
    !front.contains(&case.exit())
}

fn has_open_area(case: &Case) -> bool {
    let is_open =
        |rows: &[Vec<u8>], col: usize| rows.iter().all(|row| !row[col..col + 2].contains(&b'#'));
    case.rows.windows(2).any(|rows| (0..case.width() - 1).any(|col| is_open(rows, col)))
}

/// The simplest features come first, so that they win a tie.
pub fn all() -> Vec<Feature> {
    let mut all = Vec::new();
    let mut add = |clause: String, advice, holds: Box<dyn Fn(&Case) -> bool>| {
        all.push(Feature { clause, advice, holds })
    };
    let ways = Direction::ALL;
    let pairs =
        (0..4).flat_map(|first| (first + 1..4).map(move |second| vec![ways[first], ways[second]]));
    for sides in ways.map(|side| vec![side]).into_iter().chain(pairs) {
        let place = format!(
            "on the {} side",
            sides.iter().copied().map(side_name).collect::<Vec<_>>().join(" or the ")
        );
        let [a, b, c] = [(); 3].map(|()| sides.clone());
        add(
            format!("S is {place}"),
            START,
            Box::new(move |case| is_on(case, case.maze.start(), &a)),
        );
        add(format!("E is {place}"), EDGE, Box::new(move |case| is_on(case, case.exit(), &b)));
        add(
            format!("S or E is {place}"),
            EDGE,
            Box::new(move |case| {
                is_on(case, case.maze.start(), &c) || is_on(case, case.exit(), &c)
            }),
        );
    }
    add(
        "the maze is wider than it is high".into(),
        SIZE,
        Box::new(|case| case.width() > case.height()),
    );
    add(
        "the maze is higher than it is wide".into(),
        SIZE,
        Box::new(|case| case.width() < case.height()),
    );
    add(
        "the width and the height differ".into(),
        SIZE,
        Box::new(|case| case.width() != case.height()),
    );
    add(
        "a walker meets a dead end".into(),
        DEAD_END,
        Box::new(|case| turns_back(case, Walk::Left) + turns_back(case, Walk::Right) > 0),
    );
    add("there is a loop".into(), CHOICE, Box::new(|case| case.loops() > 0));
    add("there is an open area, of 2 by 2 squares or more".into(), CHOICE, Box::new(has_open_area));
    let is_opposite = |case: &Case| {
        let (start, exit) = (case.maze.start(), case.exit());
        start.row() == exit.row() || start.col() == exit.col()
    };
    add(
        "S and E are in one row or column".into(),
        "Look at the test for having arrived.",
        Box::new(is_opposite),
    );
    for (walk, name) in [(Walk::Left, "left-hand"), (Walk::Right, "right-hand")] {
        add(
            format!("the {name} walker meets a dead end"),
            DEAD_END,
            Box::new(move |case| turns_back(case, walk) > 0),
        );
        for way in ways {
            let goes = move |case: &Case| {
                positions(case, walk).windows(2).any(|it| step(it[0], way) == it[1])
            };
            add(format!("the {name} walker moves {}", way_name(way)), WAY, Box::new(goes));
            for then in ways.into_iter().filter(|&then| then != way) {
                let turns = move |case: &Case| {
                    positions(case, walk)
                        .windows(3)
                        .any(|it| step(it[0], way) == it[1] && step(it[1], then) == it[2])
                };
                add(
                    format!(
                        "the {name} walker moves {} and then {}",
                        way_name(way),
                        way_name(then)
                    ),
                    TURN,
                    Box::new(turns),
                );
            }
        }
    }
    for way in ways {
        add(
            format!("the shortest route has to move {}", way_name(way)),
            WAY,
            Box::new(move |case| needs(case, way)),
        );
    }
    all
}
