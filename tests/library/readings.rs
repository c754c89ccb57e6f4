//! Files that can be read in more than one way: the reading that wins, and the close calls.

use candycorn::generate::Recipe;
use candycorn::route::{Router, Rules};
use candycorn::{Advice, Entry, Format, Maze, Reader, Setting, Writer};

use crate::formats::{answers, only, refusal};

const ROWS: &str =
    "###########\n#S#.....#.#\n#.#.###.#.#\n#...#.....#\n#.###.###.#\n#...#...#E#\n###########\n";

/// `rows` with the four characters of `symbols` for the wall, the floor, the start and the exit.
fn spelt(rows: &str, symbols: &str) -> String {
    rows.chars()
        .map(|c| "#.SE".find(c).and_then(|role| symbols.chars().nth(role)).unwrap_or(c))
        .collect()
}

/// `rows` with each square changed by `change`, which is told whether it is on the border.
fn changed(rows: &str, mut change: impl FnMut(char, bool) -> char) -> String {
    let (height, mut text) = (rows.lines().count(), String::new());
    for (row, line) in rows.lines().enumerate() {
        let is_border =
            |col: usize| [0, height - 1].contains(&row) || [0, line.len() - 1].contains(&col);
        text.extend(line.chars().enumerate().map(|(col, c)| change(c, is_border(col))));
        text.push('\n');
    }
    text
}

/// Mazes of many sizes with their ends in the first and the last corner, inside the outer wall.
fn walled_mazes() -> impl Iterator<Item = String> {
    (1..=12).map(|number| {
        let recipe = Recipe::squares(11 + number % 4 * 4, 9 + number % 3 * 2).loops(0.05);
        let mut writer = Writer::new(Vec::new(), Format::Grid);
        writer.write(&recipe.seeded(1).unwrap().maze(number as u64).unwrap().into()).unwrap();
        let rows = String::from_utf8(writer.into_inner()).unwrap();
        let mut rows = changed(&rows, |c, is_border| if is_border { '#' } else { c });
        let (first, last) = (rows.find('.').unwrap(), rows.rfind('.').unwrap());
        rows.replace_range(first..=first, "S");
        rows.replace_range(last..=last, "E");
        rows
    })
}

/// The mazes that the choices in the refusal of `text` give, when each is set as it says.
fn choices(text: &str) -> Vec<Maze> {
    let error =
        Reader::new(text.as_bytes()).next().unwrap().and_then(Entry::into_maze).expect_err(text);
    let read = |choice: &Advice| {
        let reader = choice.settings().fold(
            Reader::new(text.as_bytes()),
            |reader, (setting, value)| match (setting, value.unwrap()) {
                (Setting::Wall, symbols) => reader.wall(symbols),
                (Setting::Floor, symbols) => reader.floor(symbols),
                (Setting::Start, symbol) => reader.start_symbol(symbol),
                (Setting::Exit, end) if end.contains(',') => {
                    reader.exit(end.parse::<candycorn::End>().unwrap())
                }
                (Setting::Exit, symbol) => reader.exit_symbol(symbol),
                other => panic!("{other:?}"),
            },
        );
        reader.into_iter().next().unwrap().and_then(Entry::into_maze).unwrap()
    };
    error.advice().unwrap().choices().iter().map(read).collect()
}

#[test]
fn the_reading_that_gives_the_best_maze_wins() {
    for rows in walled_mazes() {
        let mut letters = "TRWKTTR".chars().cycle();
        let alphabets = [
            "#GSE", "#eSE", "WESG", "0123", "10xy", "0 SE", "#.BE", "#.EX", "% P.", ". SE", "AaSE",
            "m0da", "#.@>", "%-P.",
        ];
        let framed = ["*#", "#T", "#X", "%|"].map(|walls| {
            changed(&rows, |c, is_border| {
                if c == '#' { walls.chars().nth(usize::from(!is_border)).unwrap() } else { c }
            })
        });
        let others = [
            changed(&rows, |c, _| if c == '#' { letters.next().unwrap() } else { c }),
            spelt(&rows, "■□ＳＧ"),
            rows.lines().map(|row| format!("# {row}\n")).collect(),
            rows.lines().map(|row| row.replace("", "|") + "\n").collect(),
            rows.replacen("..", ".B", 1),
            spelt(&rows, "% P.").replacen("  ", "GG", 1),
        ];
        for text in alphabets.map(|it| spelt(&rows, it)).into_iter().chain(framed).chain(others) {
            assert_eq!(only(&text).maze().unwrap(), &rows.parse().unwrap(), "{text}");
        }
    }
}

#[test]
fn a_close_call_offers_each_reading_with_settings_that_select_it() {
    for rows in walled_mazes() {
        let expected: Maze = rows.parse().unwrap();
        for symbols in [".#SE", " #SE"] {
            assert!(choices(&spelt(&rows, symbols)).contains(&expected), "{rows}{symbols}");
        }
        let framed = changed(&spelt(&rows, "0123"), |c, is_border| if is_border { '4' } else { c });
        assert!(
            framed.parse().is_ok_and(|it: Maze| it == expected)
                || choices(&framed).contains(&expected),
            "{framed}"
        );
    }
    let doors = "#########\nS...#...#\n###.#.#.#\n#...#.#.#\n#.###.#.#\n#.....#.E\n#########\n";
    assert!(choices(&spelt(doors, " #SE")).contains(&doors.parse().unwrap()));
    assert_eq!(spelt(ROWS, "2134").parse::<Maze>().unwrap(), ROWS.parse().unwrap());
    let starts = choices(&spelt(ROWS, "#.DS"))
        .iter()
        .map(|maze| maze.start().to_string())
        .collect::<Vec<_>>();
    assert_eq!(starts, ["1,1", "5,9"]);
    let ways_out = choices("**0**0*\n*00*00*\n00**0**\n*000P0*\n*******\n");
    assert_eq!(ways_out[0].exits().count(), 3);
}

#[test]
fn what_is_typed_round_the_squares_is_no_floor() {
    let expected: Maze = "S..\n##.\nE..".parse().unwrap();
    let rule = "+---+---+---+\n";
    for text in [
        "+-------+\n| S . . |\n| # # . |\n| E . . |\n+-------+\n",
        "-------\n|S . .|\n|# # .|\n|E . .|\n-------\n",
        "| S | . | . |\n|---|---|---|\n| # | # | . |\n| E | . | . |\n",
        &format!("{rule}| S |   |   |\n{rule}| # | # |   |\n{rule}| E |   |   |\n{rule}"),
        "| S | . | . |\n|:--|:-:|--:|\n| # | # | . |\n| E | . | . |\n",
        "[S][ ][ ]\n[#][#][ ]\n[E][ ][ ]\n",
        "1 S..\n2 ##.\n3 E..\n",
        "1. S..\n2. ##.\n3. E..\n",
        "A S..\nB ##.\nC E..\n",
        "> S..\n> ##.\n> E..\n",
        "S..  1\n##.  2\nE..  3\n",
        "|   |   |   |\n|---|---|---|\n| S | . | . |\n| # | # | . |\n| E | . | . |\n",
        "0 S . .\n1 # # .\n2 E . .\n",
        "  012\n0 S..\n1 ##.\n2 E..\n",
        "| S | . | . |\n| --- | --- | --- |\n| # | # | . |\n| E | . | . |\n",
        "S | . | .\n--+---+--\n# | # | .\n--+---+--\nE | . | .\n",
        "|   |   |   |\n|---|---|---|\n| S |   |   |\n| # | # |   |\n| E |   |   |\n",
        "|   | 1 | 2 | 3 |\n|---|---|---|---|\n| 1 | S |   |   |\n| 2 | X | X |   |\n| 3 | E |   |   |\n",
        "  A B C\n1 S . .\n2 # # .\n3 E . .\n",
        "-- S..\n-- ##.\n-- E..\n",
        "S..<br>\n##.<br>\nE..<br>\n",
        "S..\n\n##.\n\nE..\n",
        "S.. <- start\n##.\nE..   E = exit\n",
    ] {
        assert_eq!(text.parse::<Maze>().expect(text), expected, "{text}");
    }
    let labelled = ROWS.lines().enumerate().map(|(number, row)| format!("Row {number}: {row}\n"));
    assert_eq!(only(String::from_iter(labelled)).maze().unwrap(), &ROWS.parse().unwrap());
    assert!(choices("S..\n#X.\nE..\n").contains(&expected));
}

#[test]
fn a_ruled_table_has_costs_like_any_grid() {
    let rule = "+---+---+---+\n";
    let text = format!("{rule}| S | ~ | E |\n{rule}| . | # | . |\n{rule}");
    let entry = Reader::new(text.as_bytes()).cost("~=5").unwrap().next().unwrap().unwrap();
    let found = Router::new(Rules::new()).unwrap().route(entry.maze().unwrap(), entry.costs());
    assert_eq!(found.unwrap().cost(), Some(6.0));
}

#[test]
fn a_legend_is_neither_a_row_nor_a_maze() {
    for symbols in ["#.SE", "# PG", "X-AB"] {
        for line in ["{s} - {w}", "{s}: {w}", "{w} {s}", "{s},{w}", "- {s} {w}", "; {s} {w}"] {
            let entry = |(symbol, word): (char, &str)| {
                line.replace("{s}", &symbol.to_string()).replace("{w}", word) + "\n"
            };
            let words = ["wall", "Open space", "start", "goal"];
            let (legend, rows): (String, _) =
                (symbols.chars().zip(words).map(entry).collect(), spelt(ROWS, symbols));
            for text in [format!("{legend}\n{rows}"), format!("{rows}\n{legend}"), rows + &legend] {
                assert_eq!(only(&text).maze().unwrap(), &ROWS.parse().unwrap(), "{text}");
            }
        }
    }
}

#[test]
fn a_known_pair_of_marks_holds_wherever_the_two_stand() {
    let reversed = spelt(ROWS, "#.ES");
    for symbols in ["#.IF", "#.<>", "#.12", "% PG", "■□起终"] {
        let text = spelt(&reversed, symbols);
        assert_eq!(only(&text).maze().unwrap().start().to_string(), "5,9", "{text}");
    }
    let with_gold = spelt(ROWS, "#.SU").replace("#...#.", "#$..#.");
    assert_eq!(only(with_gold).maze().unwrap(), &ROWS.parse().unwrap());
}

#[test]
fn a_tiny_maze_may_have_two_kinds_of_wall() {
    let maze: Maze = "#####\n#S#E#\n#...#\n#####".parse().unwrap();
    assert_eq!(only("*****\n*S#E*\n*...*\n*****").maze().unwrap(), &maze);
}

#[test]
fn thick_walls_few_walls_and_coins_keep_the_usual_reading() {
    for (text, shortest) in [
        ("######B#\n###### #\n#####  #\n##### ##\n      ##\nA#######\n", 12),
        ("0 1 0 0 0\n0 0 0 1 0\n0 0 0 0 0\n0 1 1 1 0\n0 0 0 1 0\n", 9),
        ("11111111\n1P00C001\n10C00C01\n100C0CE1\n11111111\n", 8),
    ] {
        assert_eq!(only(text).maze().unwrap().solve().shortest(), Some(shortest), "{text}");
    }
}

#[test]
fn walls_and_floor_are_not_swapped_to_get_a_route() {
    for (row, rows) in [("0 0 1 0\n", 4), ("0 0 1 0 0\n", 5), ("0 0 0 0 1 0 0 0 0\n", 9)] {
        assert_eq!(answers(&[only(row.repeat(rows))]), "-1 -1 -1");
    }
}

#[test]
fn ends_that_the_file_gives_are_its_ends() {
    let matrix = spelt(ROWS, "1000").replace('1', "1 ").replace('0', "0 ");
    for ends in [
        "1,1\n5,9\n",
        "\n1 1\n5 9\n",
        "start: 1 1\nexits: (5, 9), (5, 9)\n",
        "入口: (1,1)\n出口: (5,9)\n",
    ] {
        assert_eq!(
            only(format!("{matrix}{ends}")).maze().unwrap(),
            &ROWS.parse().unwrap(),
            "{ends}"
        );
    }
    assert_eq!(answers(&[only("0 0 0 0\n0 1 1 0\n0 0 0 0\n0 0\n0 3\n")]), "4 8 4");
    assert!(
        refusal("0 0 0\n0 1 0\n0 0 0\nstart: 0 0\ngoal: 1 1\n").contains("the exit 1,1 is a wall")
    );
    assert!(refusal("0 0 0 0\n0 1 1 0\n0 0 0 0\n\n2 2\n").contains("may be its ends"));
}

#[test]
fn a_route_that_is_drawn_in_a_closed_maze_rules_out_the_micromouse_ends() {
    let text = "+---+---+---+\n| X   X |   |\n+---+   +   +\n|     X   X |\n+   +---+   +\n|       | X |\n+---+---+---+\n";
    assert!(refusal(text).contains("cannot tell the start"));
}

#[test]
fn options_tell_the_two_cases_of_a_letter_apart() {
    let expected: Maze = ROWS.parse().unwrap();
    let (floor, wall) = (spelt(ROWS, "#eSE"), spelt(ROWS, "AaSE"));
    for mut reader in
        [Reader::new(floor.as_bytes()).exit_symbol("E"), Reader::new(wall.as_bytes()).wall("A")]
    {
        assert_eq!(reader.next().unwrap().unwrap().maze().unwrap(), &expected);
    }
}

#[test]
fn nothing_that_may_be_a_row_is_taken_for_a_title() {
    let alone = "     B     \n ********  \n *      * *\n * **** * *\nA  *      *\n";
    assert_eq!(only(alone).maze().unwrap().solve().shortest(), Some(10));
    assert_eq!(only("@  # #\n      \n ##  #\n#    $\n").layout().height(), 4);
    assert_eq!(answers(&[only("2,0,0,0,0,0\n0,1,1,1,1,0\n0,0,0,0,0,3\n")]), "8 8 8");
    assert!(
        refusal("2,0,1,0\n1,0,0,0\n,,,\n0,1,0,0\n0,0,0,3\n").contains("blank line ends a maze")
    );
    assert!(
        refusal("0,2,0,0,3,0,0\n\n0,1,1,1,1,1,0\n0,1,0,1,0,1,0\n0,0,0,0,0,0,0\n")
            .contains("may be a row")
    );
    assert!(refusal("S,0,0\n\n1,1,0\nE,0,0\n").contains("a maze of one row"));
    assert!(refusal("M\n  ##\n# # #\n#   C\n").contains("touches the maze"));
}

#[test]
fn a_door_does_not_lead_through_the_outside() {
    let shaped = "  #####\n  S...#\n  ###.#\n  E...#\n#####.#\n#.....#\n#######\n";
    assert_eq!(only(shaped).maze().unwrap().solve().shortest(), Some(9));
}

#[test]
fn two_short_rows_are_an_error_and_no_notch() {
    let short = ROWS.replace("#.#.###.#.#\n#...#.....#", "#.#.###..#\n#...#....#");
    for text in [short.clone(), short.replace('.', " ")] {
        assert!(refusal(&text).starts_with("line 3, column 1: this row has 10 squares"), "{text}");
    }
}

#[test]
fn a_row_of_another_length_is_an_error_however_the_squares_are_parted() {
    let open = "S#.....#.\n.#.###.#.\n...#.....\n.###.###.\n...#...#E\n";
    for (rows, between) in [ROWS, open].into_iter().flat_map(|it| ["", " ", ","].map(|by| (it, by)))
    {
        let height = rows.lines().count();
        for (row, removed, added) in [(2, 1, ""), (2, 0, "."), (height - 1, 2, "")] {
            let mut lines = Vec::from_iter(rows.lines().map(str::to_owned));
            lines[row].replace_range(2..2 + removed, added);
            let parted =
                |line: &String| Vec::from_iter(line.chars().map(String::from)).join(between);
            let text = spelt(&Vec::from_iter(lines.iter().map(parted)).join("\n"), "10SE") + "\n";
            assert!(
                refusal(&text).starts_with(&format!("line {}, column 1: this row", row + 1)),
                "{text}"
            );
        }
    }
}

#[test]
fn a_notch_of_one_cell_may_lose_its_trailing_blanks() {
    let text = "#######\n#S....#\n#.#####\n#...#  \n###.###\n#E....#\n#######\n";
    assert_eq!(only(text.replace(' ', "")).maze().unwrap(), only(text).maze().unwrap());
}

#[test]
fn blocks_may_be_drawn_with_strokes() {
    let text = "+-------+\n|S |    |\n|  |  __|\n|  |    |\n|     |E|\n+-------+\n";
    let blocks = text.replace(['+', '-', '|', '_'], "#");
    assert_eq!(only(text).maze().unwrap(), &blocks.parse().unwrap());
}
