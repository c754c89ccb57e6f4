//! The library, on one thread.

use candycorn::generate::{Algorithm, Recipe};
use candycorn::{Entry, Format, Hand, Layout, Maze, Position, Reader, Writer, solve_all};

use crate::{row, seconds, textbook};

/// Backtracker mazes, the same with loops, and fields with many walls and with few.
pub fn kinds(side: usize) -> [Recipe; 4] {
    let (carved, field) =
        (Recipe::squares(side, side), Recipe::squares(side, side).algorithm(Algorithm::Scatter));
    [carved, carved.loops(0.1), field, field.density(0.03)]
}

/// The four kinds in turn, in the contest's format.
pub fn write_batch(out: impl std::io::Write, count: u64, side: impl Fn(u64) -> usize) {
    let mut writer = Writer::with_count(out, Format::Judge, count);
    for number in 0..count {
        let maze =
            kinds(side(number))[number as usize % 4].seeded(1).unwrap().maze(number).unwrap();
        writer.write(&maze.into()).unwrap();
    }
}

fn read_and_solve(text: &str) -> usize {
    let mut reader = Reader::new(text.as_bytes());
    let solve =
        |batch: Vec<Entry>| solve_all(batch.iter().map(|entry| entry.maze().unwrap())).len();
    std::iter::from_fn(|| reader.next_batch()).map(Result::unwrap).map(solve).sum()
}

pub fn stages() {
    const COUNT: u64 = 20_000;
    let batch = |side: fn(u64) -> usize| {
        let mut bytes = Vec::new();
        write_batch(&mut bytes, COUNT, side);
        String::from_utf8(bytes).unwrap()
    };
    let text = batch(|_| 40);
    let ours: Vec<Maze> =
        Reader::new(text.as_bytes()).map(|entry| entry.unwrap().into_maze().unwrap()).collect();
    let theirs = textbook::parse(&text);
    for (counts, maze) in solve_all(&ours).iter().zip(&theirs) {
        assert_eq!(
            counts.to_string(),
            format!("{} {} {}", maze.hands()[0], maze.hands()[1], maze.shortest())
        );
    }

    let compare = |what: &str, ours: f64, theirs: f64| {
        let micros = |seconds: f64| seconds * 1e6 / COUNT as f64;
        row(
            what,
            format!(
                "{:5.2} µs a maze against {:6.2}: {:.1}x",
                micros(ours),
                micros(theirs),
                theirs / ours
            ),
        );
    };
    let each = |solve: fn(&textbook::Maze) -> usize| {
        seconds(3, || theirs.iter().map(solve).sum::<usize>())
    };
    let both = |maze: &textbook::Maze| maze.hands().iter().sum::<usize>() + maze.shortest();
    let follow = |maze: &Maze| maze.follow(Hand::Left).count() + maze.follow(Hand::Right).count();
    let shortest =
        seconds(3, || ours.iter().map(|maze| maze.shortest_route().count()).sum::<usize>());
    compare(
        "parsing, against the textbook",
        seconds(5, || Reader::new(text.as_bytes()).count()),
        seconds(3, || textbook::parse(&text)),
    );
    compare(
        "following, with every position",
        seconds(3, || ours.iter().map(follow).sum::<usize>()),
        each(|maze| maze.hands().iter().sum()),
    );
    compare("the shortest route, with every position", shortest, each(textbook::Maze::shortest));
    compare(
        "the same, against the pathfinding crate",
        shortest,
        each(textbook::Maze::shortest_by_pathfinding),
    );
    compare(
        "the three counts, by solve_all",
        seconds(5, || ours.chunks(256).map(solve_all).map(|counts| counts.len()).sum::<usize>()),
        each(both),
    );
    for (what, text) in [
        ("all together", text.clone()),
        ("all together, CRLF", text.replace('\n', "\r\n")),
        ("all together, sides of 3 to 40", batch(|number| 3 + number as usize * 7 % 38)),
    ] {
        compare(
            what,
            seconds(5, || read_and_solve(&text)),
            seconds(3, || textbook::parse(&text).iter().map(both).sum::<usize>()),
        );
    }
}

fn shape(name: &str, scale: usize) -> Maze {
    let side = if scale == 1 { 1001 } else { 3165 };
    let (width, height) = match name {
        "wide strip" => (6501 * scale, 5),
        "tall strip" => (5, 6501 * scale),
        _ => (side, side),
    };
    let is_floor = |position: Position| {
        let (row, col) = (position.row(), position.col());
        let ring = row.min(col).min(height - 1 - row).min(width - 1 - col);
        match name {
            // Rings, each cut beside its top left corner and joined there to the next.
            "spiral" => (ring % 2 == 0) != (col == ring && row == ring + 1),
            "serpentine" => row % 2 == 0 || col == if row % 4 == 1 { width - 1 } else { 0 },
            _ => true,
        }
    };
    let exit = if name == "spiral" {
        Position::new(side / 2, side / 2)
    } else {
        Position::new(height - 1, width - 1)
    };
    Maze::new(Layout::from_squares(width, height, is_floor).unwrap(), Position::new(0, 0), [exit])
        .unwrap()
}

pub fn shapes() {
    for name in ["spiral", "serpentine", "empty room", "wide strip", "tall strip"] {
        let [small, large] = [1, 10].map(|scale| {
            let maze = shape(name, scale);
            assert!(maze.solve().shortest().is_some());
            seconds(9, || maze.solve())
        });
        row(
            &format!("{name}, at ten times the squares"),
            format!("{:.1}x the time ({:.2} ms)", large / small, large * 1e3),
        );
    }
}
