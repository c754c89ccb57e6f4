//! Grids in any alphabet: the roles that their symbols get, and what is said about it.

use candycorn::generate::Recipe;
use candycorn::{Direction, Format, Maze, Position, Reader, Writer};

use crate::formats::{only, refusal, warnings};

const ROWS: &str = "#######\n#S..#E#\n###.#.#\n#.....#\n#######\n";

/// `rows` with other symbols for the wall, the floor, the start and the exit.
fn spelt(rows: &str, symbols: [&str; 4]) -> String {
    rows.chars().map(|c| "#.SE".find(c).map_or("\n", |role| symbols[role])).collect()
}

const ALPHABETS: [[&str; 4]; 14] = [
    ["1 ", "0 ", "2 ", "3 "],
    ["* ", "_ ", "P ", "$ "],
    ["#", ".", "S", "F"],
    ["#", " ", "@", "$"],
    ["%", " ", "P", "."],
    ["*", " ", "S", "T"],
    ["X", "O", "A", "B"],
    ["W", ".", "R", "G"],
    ["1", "0", "2", "3"],
    ["1,", "0,", "2,", "9,"],
    ["0 ", "1 ", "S ", "E "],
    ["#", "_", "o", "*"],
    ["🧱", "⬜", "🐭", "🧀"],
    ["⬛\u{FE0F}", "⬜\u{FE0F}", "🚶\u{200D}♀\u{FE0F}", "🏁"],
];

#[test]
fn any_maze_is_the_same_in_every_alphabet() {
    for number in 1..=40 {
        let recipe = Recipe::squares(7 + number % 5 * 2, 5 + number % 7 * 2).loops(0.1);
        let maze = recipe.seeded(1).unwrap().maze(number as u64).unwrap();
        let mut writer = Writer::new(Vec::new(), Format::Grid);
        writer.write(&maze.clone().into()).unwrap();
        let rows = String::from_utf8(writer.into_inner()).unwrap();
        for symbols in ALPHABETS {
            let text = spelt(&rows, symbols);
            assert_eq!(only(&text).maze().unwrap(), &maze, "{text}");
        }
    }
}

#[test]
fn one_warning_gives_the_reading() {
    assert_eq!(
        warnings(&only(spelt(ROWS, ["%", " ", "P", "."]))),
        ["read % as wall, P as the start and . as the exit; see --wall, --start and --exit"]
    );
    for symbols in ALPHABETS {
        assert_eq!(warnings(&only(spelt(ROWS, symbols))).len(), 1, "{symbols:?}");
    }
    for symbols in [["#", ".", "S", "E"], ["1", "0", "S", "G"], ["X", " ", "A", "B"]] {
        assert!(warnings(&only(spelt(ROWS, symbols))).is_empty());
    }
}

#[test]
fn other_symbols_are_floor_and_are_named() {
    let entry = only(ROWS.replace("#.....#", "#c.c.c#"));
    assert_eq!(entry.maze().unwrap(), &ROWS.parse().unwrap());
    assert!(warnings(&entry)[0].contains("c as floor"));
    assert!(refusal("1,S,1\n1,nan,1\n1,E,1").contains("not a square"));
}

#[test]
fn an_arrow_gives_the_heading() {
    for (arrow, way) in ["^", ">", "v", "<"].into_iter().zip(Direction::ALL) {
        let entry = only(spelt(ROWS, ["#", ".", arrow, "E"]));
        assert_eq!(entry.maze().unwrap(), &ROWS.parse::<Maze>().unwrap().facing(way));
    }
}

#[test]
fn options_overrule_what_would_be_inferred() {
    let text = spelt(ROWS, ["k", "^", "z", "q"]);
    let reader = Reader::new(text.as_bytes()).wall("k").floor("^");
    let entry = reader.start_symbol("q").exit_symbol("z").next().unwrap().unwrap();
    let maze = entry.maze().unwrap();
    assert_eq!((maze.start(), maze.solve().shortest()), (Position::new(1, 5), Some(9)));
    assert!(warnings(&entry).is_empty());
    let error = Reader::new(text.as_bytes()).start_symbol("y").next().unwrap().unwrap_err();
    assert!(error.message().contains("no floor has that symbol"));
}

#[test]
fn sizes_and_prose_may_stand_round_a_maze() {
    for (above, below) in [
        ("7 5\n", ""),
        ("5 7\n", ""),
        ("5\n7\n", ""),
        ("Here is the maze for today:\n", "Good luck with it!\n"),
        ("Level 3\n-------------\n", "-------------\n"),
    ] {
        for symbols in [["#", ".", "S", "E"], ["*", " ", "S", "F"], ["1 ", "0 ", "2 ", "3 "]] {
            let text = format!("{above}{}{below}", spelt(ROWS, symbols));
            assert_eq!(only(&text).maze().unwrap(), &ROWS.parse().unwrap(), "{text}");
        }
    }
    assert!(refusal(format!("1\n5 7\n{ROWS}")).contains("the size is"));
    assert!(refusal(format!("9 7\n{}", ROWS.replace('#', "*"))).contains("only 5 rows"));
}

#[test]
fn ends_may_be_given_as_numbers() {
    let bare = spelt(ROWS, ["#", " ", " ", " "]);
    for text in [format!("7 5\n1 1\n5 1\n{bare}"), format!("{bare}start: (1, 1)\nend: (1, 5)\n")] {
        assert_eq!(only(&text).maze().unwrap(), &ROWS.parse().unwrap(), "{text}");
    }
}

#[test]
fn with_no_outer_wall_the_ends_are_the_corners() {
    let entry = only("0 0 1 0\n1 0 0 0\n0 0 1 0\n0 1 0 0\n");
    assert_eq!(entry.maze().unwrap().solve().shortest(), Some(7));
    assert!(warnings(&entry)[0].contains("top left corner"));
}

#[test]
fn no_route_is_doubted_where_the_walls_were_inferred() {
    let entry = only("S 0 1 0\n0 0 1 0\n0 0 1 0\n0 0 1 E\n");
    assert_eq!(entry.maze().unwrap().solve().shortest(), None);
    assert!(warnings(&entry).concat().contains("if 1 is the path, use --wall 0"));
    assert!(warnings(&only("#####\nS.#.E\n#####")).is_empty());
}

#[test]
fn ones_are_the_path_if_only_they_join_the_ends_that_would_be_guessed() {
    let entry = only("1 1 0 1 1\n0 1 0 1 0\n1 1 1 1 1\n0 1 0 0 1\n1 1 1 0 1\n");
    assert_eq!(entry.maze().unwrap().solve().shortest(), Some(9));
    assert!(warnings(&entry)[0].starts_with("read 0 as wall"));
}

#[test]
fn a_sparse_field_keeps_1_as_wall_though_0_fills_its_border() {
    let entry = only("000000\n0S0010\n0E1000\n000010\n000000\n");
    assert!(entry.layout().is_floor(Position::new(0, 0)));
}

#[test]
fn columns_are_halved_only_where_upright_walls_are_doubled() {
    assert_eq!(only("####\nS  E\n####").layout().width(), 4);
    assert_eq!(only("##  ####\n##    ##\n####  ##").layout().width(), 4);
}

#[test]
fn a_file_that_stops_in_its_last_row_is_not_answered_in_silence() {
    assert!(warnings(&only("#S###\n#   #\n#   E\n###")).concat().contains("cut off"));
    assert!(refusal("#S###\n#...#\n#...E\n###").contains("this row has 3 squares"));
}

#[test]
fn what_is_no_maze_is_refused() {
    for text in [
        "Dear all,\nthe maze opens on Friday.\nBring boots.\n",
        "item,price,stock\napple,1.20,14\npear,0.95,30\nplum,2.10,7\n",
        "12,40,7\n3,88,21\n65,9,14\n",
        "#include <stdio.h>\nint main() {\n  int dx[4] = {0, 1, 0, -1};\n  return 0;\n}\n",
        "import a\nimport b\n\ndef f():\n    x = 1\n    y = 2\n    z = 3\n    m = [[0, 0, 1], [0, 0, 0], [1, 0, 0]]\n",
        "def area(r):\n    return 3.14 * r * r\n\nprint(area(2))\n",
    ] {
        assert!(refusal(text).contains("not a maze"), "{text}: {}", refusal(text));
    }
}

#[test]
fn a_file_of_another_type_is_named_with_a_way_to_convert_it() {
    for (bytes, name, way) in [
        (&b"%PDF-1.7\n%\xE2\xE3\n"[..], "PDF", "pdftoppm"),
        (b"<?xml version=\"1.0\"?>\n<svg width=\"9\"></svg>\n", "SVG", "rsvg-convert"),
        (b"MATLAB 5.0 MAT-file, Platform: posix\0\0", "MATLAB", "csvwrite"),
        (b"PK\x03\x04\x14\0\0\0\0\0arr_0.npy", ".npz", "unzip"),
        (b"\x1F\x8B\x08\0\0\0\0\0", "gzip", "gunzip"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC", "heif-convert"),
    ] {
        let error = Reader::new(bytes).next().unwrap().unwrap_err();
        assert!(error.message().contains(name), "{error}");
        assert!(error.advice().unwrap().text().contains(way) && error.place().is_none());
    }
}
