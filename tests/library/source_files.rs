//! Mazes in a program's source, and cells that are four flags or bits.

use candycorn::generate::{Goal, Recipe};
use candycorn::{Layout, Maze, Position, Reader};

use crate::formats::{only, refusal};

const GRID: &str = "#######\n#S  #E#\n### # #\n#     #\n#######";
const ART: &str = "+--+--+--+\n|S    |  |\n+--+  +  +\n|       E|\n+--+--+--+";

#[test]
fn a_maze_is_found_in_a_string_or_a_comment() {
    for maze in [GRID, ART] {
        let each = |line: &str| maze.lines().map(|row| line.replace("{}", row)).collect::<String>();
        for text in [
            format!("import sys\nmaze = \"\"\"{maze}\"\"\"\nprint(maze)\n"),
            format!("maze = \"\"\"\\\n{maze}\n\"\"\"\n\ndef go():\n    x = 2\n"),
            format!("class A {{\n  var map = @\"{}\";\n}}\n", maze.replace('\n', "\n    ")),
            format!("fn main() {{\n    let maze = r#\"{maze}\"#;\n}}\n"),
            format!("const maze = `\n{maze}\n`;\nrun(maze);\n"),
            format!("char *maze =\n{};\n", each("  \"{}\\n\"\n")),
            format!("maze = [\n{}]\n", each("  '{}',\n")),
            format!("<level>\n{}</level>\n", each("  <row>{}</row>\n")),
            format!("void draw() {{\n{}}}\n", each("\tprintf(\"{}\\n\");\n")),
            format!("Level()\n{{\n{}}}\n", each("\tmap += L\"{}\";\n")),
            format!("rows:\n{}", each("  - '{}'\n")),
            format!("{}db 0\n", each("db \"{}\", 13, 10\n")),
            format!("// The maze\n{}int main() {{}}\n", each("// {}\n")),
            format!("/*\n{} */\nint main() {{}}\n", each(" * {}\n")),
            format!("#include <stdio.h>\n/*\n{maze}\n*/\nint main() {{\n}}\n"),
        ] {
            assert_eq!(only(&text).maze().unwrap(), &maze.parse().unwrap(), "{text}");
        }
    }
    let quoted = |row: &str| Vec::from_iter(row.chars().map(|c| format!("'{c}'"))).join(",");
    let appended = GRID.lines().map(|row| format!("    maze.append([{}])\n", quoted(row)));
    let with_margin = GRID.lines().map(|row| format!("    |{row}\n"));
    for text in [String::from_iter(appended), String::from_iter(with_margin)] {
        assert_eq!(only(&text).maze().unwrap(), &GRID.parse().unwrap(), "{text}");
    }
    let commented: String = ART.lines().map(|row| format!("# {row}\n")).collect();
    assert_eq!(only(format!("{commented}import sys\n")).maze().unwrap(), &ART.parse().unwrap());
}

const MATRIX: &str =
    "maze = [\n  [0, 0, 0, 0, 0],\n  [0, 1, 1, 1, 0],\n  [0, 0, 0, 1, 0],\n  [1, 1, 0, 0, 0],\n]\n";

#[test]
fn a_program_gives_its_ends_in_many_ways() {
    for ends in [
        "start, goal = (2, 0), (0, 3)",
        "sr, sc = 2, 0\ner, ec = 0, 3",
        "startX, startY = 0, 2\nendX, endY = 3, 0",
        "int sx = 0, sy = 2, ex = 3, ey = 0;",
        "start = (rows - 2, 0)\ngoal = (0, len(maze[0]) - 2)",
        "start: tuple[int, int] = (2, 0)\ngoal = np.array([0, 3])",
        "var start = new Vector2(2, 0);\nvar goal = new Vector2(0, 3);",
        "start = (2, 0)\ndef go(start, goal=(0, 3)): pass",
        "start <- c(2, 0)\nend <- c(0, 3)",
        "START = (2, 0)\nGOAL = (0, 3)\nMOVES = [[-1, 0],\n  [1, 0],\n  [0, 1]]",
        "print(bfs(maze, (2, 0), (0, 3)))",
    ] {
        let maze = only(format!("{MATRIX}\n{ends}\n")).into_maze().unwrap();
        let found = (maze.start(), Vec::from_iter(maze.exits()));
        assert_eq!(found, (Position::new(2, 0), vec![Position::new(0, 3)]), "{ends}");
    }
}

#[test]
fn the_rest_of_a_program_changes_nothing() {
    let zeros = format!("seen = [\n{}]\n", "  [0, 0, 0, 0, 0],\n".repeat(4));
    for other in [
        &zeros,
        "colours = [[0, 0, 0], [1, 1, 1], [1, 0, 0], [0, 1, 0]]\n",
        "kernel = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]])\n",
        "##########\n#        #\n# SOLVER #\n#        #\n##########\n",
        " __  __    _\n|  \\/  |  / \\\n| |\\/| | / _ \\\n|_|  |_|/_/ \\_\\\n\n",
        "\n0 -1 6 7 8\n1 -1 5 -1 9\n2 3 4 -1 10\n-1 -1 5 -1 11\n8 7 6 -1 12\n\n",
        "sx, sy, ex, ey = 0, 0, 0, 0\n",
        "Move from (1, 0) to (2, 0)\nMove from (2, 0) to (2, 1)\n",
    ] {
        for text in [format!("{other}{MATRIX}"), format!("{MATRIX}{other}")] {
            assert_eq!(only(&text).maze().unwrap(), &MATRIX.parse().unwrap(), "{text}");
        }
    }
    let listing =
        format!("```\n{ART}\n```\n\nThe files:\n\n```\n.\n├── Cargo.toml\n└── src\n```\n");
    assert_eq!(only(listing).maze().unwrap(), &ART.parse().unwrap());
}

#[test]
fn a_small_array_with_any_name_is_the_maze_if_it_is_alone() {
    let array = "m = [[0, 0, 0], [0, 1, 0], [0, 0, 0]]\n";
    let maze = only(format!("{array}start = (0, 2)\ngoal = (1, 0)\n")).into_maze().unwrap();
    assert_eq!((maze.start(), maze.solve().shortest()), (Position::new(0, 2), Some(4)));
    assert!(refusal(array.repeat(2)).contains("several arrays"));
}

#[test]
fn an_array_that_is_named_like_a_maze_is_one_though_it_has_no_wall() {
    let text = format!("grid = [[0, 0, 0], [0, 0, 0], [0, 0, 0]]\n{MATRIX}");
    let widths = Reader::new(text.as_bytes()).map(|entry| entry.unwrap().layout().width());
    assert_eq!(Vec::from_iter(widths), [3, 5]);
}

#[test]
fn a_last_row_in_another_statement_is_not_dropped() {
    let text = "put(\"S..#.\")\n".to_owned()
        + &"put(\".#.#.\")\n".repeat(2)
        + "put(\".#.#E\")\nend(\".....\")\n";
    assert!(refusal(text).starts_with("line 5"));
}

/// Each cell's wall bits, by rows.
fn cells(layout: &Layout) -> Vec<Vec<u8>> {
    layout.to_bytes().unwrap().chunks(layout.width()).map(<[u8]>::to_vec).collect()
}

#[test]
fn a_micromouse_array_runs_up_its_columns() {
    let maze: Maze = Recipe::cells(16, 16).goal(Goal::Centre).seeded(1).unwrap().maze(1).unwrap();
    let cells = cells(maze.layout());
    let bytes: Vec<String> =
        (0..256).map(|at| format!("0x{:02X},", cells[15 - at % 16][at / 16])).collect();
    let lines = |length: usize, line: &str| {
        bytes.chunks(length).map(|it| line.replace("{}", &it.join(" "))).collect::<String>()
    };
    for text in [
        format!("const unsigned char maze[256] = {{\n{}}};\n", lines(16, "  {}\n")),
        format!("#include <stdint.h>\nuint8_t japan[] = {{\n{}}};\n", lines(12, "  {}\n")),
        format!("uint8_t maze[16][16] = {{\n{}}};\n", lines(16, "  { {} },\n")),
    ] {
        assert_eq!(only(&text).maze().unwrap(), &maze, "{text}");
    }
}

#[test]
fn four_flags_a_cell_are_read_in_any_order() {
    let maze = Recipe::cells(6, 4).seeded(2).unwrap().maze(1).unwrap();
    let written = |between: &str, cell: &dyn Fn(u8) -> String| {
        let row =
            |row: &Vec<u8>| Vec::from_iter(row.iter().map(|&bits| cell(bits))).join(between) + "\n";
        cells(maze.layout()).iter().map(row).collect::<String>()
    };
    let openings = |bits: u8| {
        [0, 2, 1, 3].iter().enumerate().map(|(bit, side)| (!bits >> side & 1) << bit).sum::<u8>()
    };
    for text in [
        written(" ", &|bits| format!("{:04b}", bits.reverse_bits() >> 4)),
        written(",", &|bits| openings(bits).to_string()),
        written(" ", &|bits| openings(bits).to_string()),
    ] {
        let entry = Reader::new(text.as_bytes()).next().unwrap().unwrap();
        assert_eq!(entry.layout(), maze.layout(), "{text}");
    }
    assert!(refusal("1101 1001 0110\n0011 0010 1111\n").contains("four flags"));
}

#[test]
fn a_program_without_a_maze_is_said_to_have_none() {
    for text in [
        include_str!("../../samples/first_found.py"),
        "fruits = [\"apple\", \"pear\", \"plum\"]\nprint(fruits)\n",
        "const ways = [[0, 1], [1, 0], [0, -1], [-1, 0]];\nconst names = ['N', 'S', 'E', 'W'];\n",
        "#\n# Sums\n#\nfn sum() {\n    for a in b {\n        if a {\n        }\n    }\n}\n",
        &format!(
            "{}{rule}\n### REAL PARTS ###\n{rule}\n",
            "import something\n".repeat(40),
            rule = "#".repeat(18)
        ),
        &format!("{}start,\nend,\n\nSEE\n\n", "import something\n".repeat(40)),
        &format!("{}{}", "import something\n".repeat(9), "join(name, '\\x01');\n".repeat(6)),
        "Try it:\n\n...     first()\n...     second()\n...     third()\n",
    ] {
        assert!(refusal(text).contains("no maze was found"), "{text}: {}", refusal(text));
    }
}
