//! The many ways to write one grid.

use candycorn::{Entry, Maze, Reader};

const ROWS: [&str; 5] = ["#S#####", "#...#.#", "###.#.#", "#......", "#######"];

fn expected() -> Maze {
    ROWS.join("\n").parse().unwrap()
}

/// The maze with `[wall, floor, start]` for its squares, `between` them, and each row `framed`.
fn written(squares: [&str; 3], between: &str, framed: &str) -> String {
    let square = |c| squares["#.S".find(c).unwrap()];
    let row = |row: &str| {
        framed.replace("{}", &row.chars().map(square).collect::<Vec<_>>().join(between))
    };
    ROWS.map(row).concat()
}

#[test]
fn every_spelling_is_the_same_maze() {
    let digits = |between, framed| written(["1", "0", "0"], between, framed);
    let sheet = |between, framed| written(["x", "", "S"], between, framed);
    for text in [
        written(["█", " ", "S"], "", "{}\n"),
        written(["██", "  ", "S "], "", "{}\n"),
        written(["##", "  ", "SS"], "", "  {}\n"),
        written(["#", " ", " "], " ", "{}\n"),
        written(["X", "-", "s"], "  ", "{} \n"),
        written(["#", ".", "S"], "", "\"{}\",,\n"),
        written(["#", ".", "S"], "", "{}\n").replacen('\n', "\n    ", 4),
        written(["1.0", "0.0", "0.0"], ",", "{}\n"),
        written(["1,0", "0,0", "0,0"], ";", "{}\n"),
        written(["1.000000000000000000e+00", "0.000000000000000000e+00", "0E+00"], " ", "{}\n"),
        written(["True", "False", "False"], ",", "{}\n"),
        digits("", "{}\n"),
        digits(" ", "{}\n"),
        digits(", ", "{},\n"),
        digits("\t", "{}\n"),
        digits("\",\"", "\"{}\"\n"),
        format!("5 7\n{}", digits(" ", "{}\n")),
        format!("1\n\n{}", digits("", "{}\n")),
        format!("0,1,2,3,4,5,6\n{}", digits(",", "{}\n")),
        format!(",0,1,2,3,4,5,6\n{}", digits(",", "7,{}\n")),
        format!("sep=;\n{}", digits(";", "{}\n")),
        sheet(",", "{}\n"),
        sheet("\t", "{}\n").replace("\t\n", "\n"),
        format!("Field,,,,,,,,\n,,,,,,,,\n{},,,,,,,,\n", sheet(",", ",{},\n")),
        format!("[{}]", digits(",", "[{}],")),
        format!("[{}]", digits(" ", "[{}]\n ")),
        format!("maze = np.array([\n{}])\n", digits(", ", "  ({}),  # a row\n")),
        format!("[\n{}]", digits(",\n    ", "  [\n    {}\n  ],\n")),
        format!("[{}]", written(["'#'", "' '", "'S'"], ", ", "[{}],\n")),
        format!("[{}]", written(["\\u2588", " ", "S"], "", "\"{}\",\n")),
    ] {
        assert_eq!(
            text.parse::<Maze>().unwrap_or_else(|error| panic!("{text}{error}")),
            expected(),
            "{text}"
        );
    }
}

#[test]
fn wall_names_the_walls_and_makes_the_other_wall_characters_floor() {
    for (squares, wall) in [
        (["0", "1", "1"], "0"),
        (["*", " ", "S"], "*"),
        (["W", ".", "S"], "w"),
        (["o", "#", "S"], "o"),
        (["▓", "x", "S"], "▓"),
    ] {
        let text = written(squares, "", "{}\n");
        assert_eq!(
            Reader::new(text.as_bytes()).wall(wall).next().unwrap().unwrap().into_maze().unwrap(),
            expected(),
            "{text}"
        );
    }
}

#[test]
fn spaces_exactly_as_wide_as_the_maze_are_a_row() {
    let maze: Maze = "#S###\n     \n###E#".parse().unwrap();
    assert_eq!((maze.layout().height(), maze.solve().shortest()), (3, Some(5)));
}

#[test]
fn what_could_mean_two_things_is_refused() {
    let mut misses = Vec::new();
    for (text, expected) in [
        ("#S###\n#..#\n###E#", "line 2, column 1: this row has 4 squares, but others have 5"),
        ("#S###\n#.. .#\n###E#", "line 2, column 1: this row has 6 squares"),
        ("#S###\n#    #\n#   #\n###E#", "line 2, column 1: this row has 6 squares"),
        ("x,S,x\nx,\nx,E,x", "line 2, column 1: this row has 2 squares"),
        ("#S###\n#.\u{7}.#\n###E#", "line 2, column 3: '\\u{7}' is not a square"),
        ("#top#\n#S..#\n###E#", "line 1, column 1: this line touches the maze"),
        ("#S###\n#...#\nhello\n#...#\n###E#", "line 3, column 1: this line touches the maze"),
        (" S\n# ###\n#   #\n### #", "line 1, column 2: this line touches the maze"),
        ("#.#####\n#.....#\n\n#.....#\n#####.#", "line 3, column 1: this blank line ends a maze"),
        ("#S###\n#\t#\n###E#", "line 2, column 1: the squares of this row are not separated"),
        (
            "#S###\n#.S.#\n###E#",
            "line 2, column 3: a second start; the first is at line 1, column 2",
        ),
        ("[[1,0,1],\n [1,0]]", "line 2, column 2: this row has 2 squares"),
        ("[[1,0,1],\n [1,0,1]", "the list is not closed"),
    ] {
        let error = Reader::new(text.as_bytes()).find_map(|it| it.and_then(Entry::into_maze).err());
        let message = error.map(|error| error.to_string()).unwrap_or_default();
        if !message.contains(expected) {
            misses.push(format!("{text:?} gave {message:?}"));
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}
