use super::*;
use crate::maze::{Layout, Position};

const MAZE: &str = "#######/#S..#E#/###.#.#/#.....#/#.###.#/#...#.#/#######";

/// The layout of `rows` in which `walls` are wall, and its maze from `S` to `E`.
fn read(rows: &str, walls: &str) -> (Layout, Option<Maze>) {
    let rows: Vec<&[u8]> = rows.split('/').map(str::as_bytes).collect();
    let is_floor = |at: Position| !walls.contains(char::from(rows[at.row()][at.col()]));
    let layout = Layout::from_squares(rows[0].len(), rows.len(), is_floor).unwrap();
    let find = |mark: u8| {
        let col = |row: usize| rows[row].iter().position(|&byte| byte == mark);
        (0..rows.len()).find_map(|row| Some(Position::new(row, col(row)?)))
    };
    let ends = find(b'S').zip(find(b'E'));
    let maze = ends.map(|(start, exit)| Maze::new(layout.clone(), start, [exit]).unwrap());
    (layout, maze)
}

fn points(rows: &str, walls: &str) -> f32 {
    let (layout, maze) = read(rows, walls);
    let ends = if maze.is_some() { EndsFrom::Marks } else { EndsFrom::Nowhere };
    Survey::of(&layout, false).oddness(maze.as_ref(), ends, 0.0).unwrap()
}

/// The walls of the readings that remain, each entered with its oddness and whether it may win.
fn remaining(rows: &str, readings: &[(&'static str, f32, bool)]) -> Vec<&'static str> {
    let mut contest = Contest::new();
    for &(reading, oddness, may_win) in readings {
        let (maze, points) = (read(rows, reading).1, oddness + points(rows, reading));
        contest.enter(Rival { maze, points, may_win, reading });
    }
    contest.finish().unwrap().iter().map(|rival| rival.reading).collect()
}

#[test]
fn a_walled_maze_has_no_points_and_its_inverse_has_many() {
    assert_eq!(points(MAZE, "#"), 0.0);
    assert!(points(MAZE, ".") >= 12.0);
}

#[test]
fn a_route_is_worth_less_than_the_margin() {
    let blocked = points(&MAZE.replace("#.....#", "#...#.#"), "#");
    assert!(blocked > 0.0 && blocked < MARGIN, "{blocked}");
}

#[test]
fn each_fault_of_a_maze_is_worth_the_margin() {
    for (fault, rows) in [
        ("an open border", ".......\n.S..#E.\n.##.#..\n...#...\n.#...#.\n...#...\n......."),
        ("one room", "#######\n#S...E#\n#.....#\n#.....#\n#.....#\n#.....#\n#######"),
        ("pockets", "#######\n#S...E#\n#######\n#.....#\n#######\n#.....#\n#######"),
        ("little floor", "#######\n#S.#.E#\n#######\n#######\n#######\n#######\n#######"),
        ("no ends", &MAZE.replace(['S', 'E'], ".")),
        ("a walled-in start", &MAZE.replace("S.", "S#")),
    ] {
        assert!(points(&rows.replace('\n', "/"), "#") >= MARGIN, "{fault}");
    }
}

#[test]
fn a_tiny_grid_is_little_evidence() {
    assert!(points("S#./.#./..E", "#") < 1.0);
}

#[test]
fn close_rivals_remain_only_if_their_answers_differ() {
    let on_the_way = MAZE.replace("#...#.#", "#..~#.#");
    assert_eq!(remaining(&on_the_way, &[("#~", 1.0, true), ("#", 0.0, true)]), ["#", "#~"]);
    assert_eq!(remaining(&on_the_way, &[("#~", MARGIN, true), ("#", 0.0, true)]), ["#"]);
    let in_a_corner = MAZE.replacen('#', "~", 1);
    assert_eq!(remaining(&in_a_corner, &[("#~", 1.0, true), ("#", 0.0, true)]), ["#"]);
}

#[test]
fn a_reading_that_may_not_win_is_offered_if_it_is_better() {
    assert_eq!(remaining(MAZE, &[("#", 0.0, false), (".", 0.0, true)]), [".", "#"]);
    let on_the_way = MAZE.replace("#...#.#", "#..~#.#");
    assert_eq!(remaining(&on_the_way, &[("#~", 1.0, false), ("#", 0.0, true)]), ["#"]);
}
