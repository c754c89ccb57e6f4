//! Every text format, as people save it, and what is said when it is damaged.

use candycorn::{Choice, Direction, Entry, Error, ErrorKind, Format, Maze, Position, Reader};

use crate::rng::Rng;

const JUDGE: &str = "2\n5 4\n#S###\n#..##\n#.#.E\n#...#\n3 1\nS.E\n";
const GRID: &str = "#S###\n#..##\n#.#.E\n#...#\n";
const SPACES: &str = "# #####\n#   # #\n# #    \n#######\n";
const CSV: &str = "1,0,1,1,1\n1,0,0,0,1\n1,0,1,0,1\n1,1,1,0,1\n";
const LIST: &str = "[[1, 0, 1, 1],\n [1, 0, 0, 1],\n [1, 1, 0, 1]]\n";
const LINES: &str = "+  +--+--+\n|     |  |\n+--+  +  +\n|        |\n+--+--+  +\n";
const MOUSE: &str = "o---o---o---o\n|       | G |\no   o   o   o\n| S |       |\no---o---o---o\n";
const BOXES: &str = "╷ ╶───┐\n│     │\n├─╴ ╷ │\n│   │ │\n└───┘ ╵\n";
const NUM: &str = "0 0 1 0 1 1\n1 0 1 0 1 0\n2 0 1 1 1 0\n";
const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n.S@\nTG.\n";

const PACMAN: &str = "%%%%%%\n%P  .%\n% %% %\n%%%%%%\n";
const BRACES: &str = "int maze[3][4] = {\n {1, 0, 1, 1},\n {1, 0, 0, 1},\n {1, 1, 0, 1}\n};\n";
const UNDERSCORES: &str = "   ___\n|_  | |\n|___  |\n";
const HEX: &str = "D53\nD56\n\n0,0\n0,1\n";
const PYAMAZE: &str = "  cell  ,E,W,N,S\n\"(1, 1)\",1,0,0,0\n\"(1, 2)\",0,1,0,0\n";

pub const SAMPLES: [(&str, Format, &str); 15] = [
    (JUDGE, Format::Judge, "10 8 8;3 3 3"),
    (GRID, Format::Grid, "10 8 8"),
    (SPACES, Format::Grid, "10 10 8"),
    (CSV, Format::Grid, "6 8 6"),
    (LIST, Format::Grid, "4 4 4"),
    (LINES, Format::Lines, "6 6 4"),
    (MOUSE, Format::Lines, "6 6 6"),
    (BOXES, Format::Lines, "4 8 4"),
    (NUM, Format::Num, "2 2 2"),
    (MAP, Format::MovingAi, "4 4 4"),
    (PACMAN, Format::Grid, "4 6 4"),
    (BRACES, Format::Grid, "4 4 4"),
    (UNDERSCORES, Format::Lines, "6 6 4"),
    (HEX, Format::Hex, "6 6 6"),
    (PYAMAZE, Format::Pyamaze, "2 2 2"),
];

fn entries(bytes: &[u8], format: Format) -> Result<Vec<Entry>, Error> {
    let reader = Reader::new(bytes);
    let is_map = format == Format::MovingAi;
    if is_map { reader.start(Position::new(0, 0)).exit(Position::new(1, 2)) } else { reader }
        .collect()
}

pub fn answers(entries: &[Entry]) -> String {
    entries
        .iter()
        .map(|entry| entry.maze().unwrap().solve().to_string())
        .collect::<Vec<_>>()
        .join(";")
}

pub fn refusal(input: impl AsRef<[u8]>) -> String {
    let bytes = input.as_ref();
    let error = Reader::new(bytes).find_map(|entry| entry.and_then(Entry::into_maze).err());
    error.unwrap_or_else(|| panic!("{} was read", bytes.escape_ascii())).to_string()
}

/// The only maze of a file.
#[track_caller]
pub fn only(input: impl AsRef<[u8]>) -> Entry {
    let (bytes, text) = (input.as_ref(), String::from_utf8_lossy(input.as_ref()));
    let entries: Result<Vec<Entry>, Error> = Reader::new(bytes).collect();
    let mut entries = entries.unwrap_or_else(|error| panic!("{text}\n{error}"));
    assert_eq!(entries.len(), 1, "{text}");
    if let Err(error) = entries[0].maze() {
        panic!("{text}\n{error}");
    }
    entries[0].check_route();
    entries.remove(0)
}

/// The warnings, with their settings as the command line has them.
pub fn warnings(entry: &Entry) -> Vec<String> {
    let spell = |setting: candycorn::Setting, value: Option<&str>| match value {
        Some(value) => format!("--{} {value}", setting.name()),
        None => format!("--{}", setting.name()),
    };
    entry.warnings().iter().map(|advice| advice.worded(spell)).collect()
}

/// Reads `bytes` cut off at every length, and with random bytes changed. Some must be refused.
pub fn survives_damage(bytes: &[u8], changes: usize) {
    let is_refused = |bytes: &[u8]| {
        Reader::new(bytes).any(|entry| entry.and_then(|it| it.maze()?.try_solve()).is_err())
    };
    assert!((0..bytes.len()).filter(|&length| is_refused(&bytes[..length])).count() > 0);
    let rng = &mut Rng::new(1);
    for _ in 0..changes {
        let mut changed = bytes.to_vec();
        for _ in 0..rng.between(1, 3) {
            let (like, any) = (rng.pick(bytes), rng.between(0, 255) as u8);
            changed[rng.between(0, bytes.len() - 1)] = rng.pick(&[like, any, b'9']);
        }
        is_refused(&changed);
    }
}

fn as_people_save(text: &str) -> Vec<Vec<u8>> {
    let each_line = |change: &dyn Fn(&str) -> String| {
        text.lines().map(|line| change(line) + "\n").collect::<String>()
    };
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{text}").replace('\n', "\r\n").encode_utf16().flat_map(bytes).collect()
    };
    let texts = [
        text.to_owned(),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', "\r\r\n"),
        format!("\u{FEFF}{text}"),
        format!("{text}\u{1A}"),
        text.trim_end().to_owned(),
        format!("\n \n{text}\n\n"),
        format!("```\n{text}```\n"),
        each_line(&|line| format!("    {line}")),
        each_line(&|line| format!("\t{line}")),
        each_line(&|line| format!("{line}  ")),
        each_line(&|line| line.trim_end().to_owned()),
        text.replace(' ', "\u{A0}"),
        text.to_lowercase(),
        text.to_uppercase(),
    ];
    texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        .collect()
}

#[test]
fn every_text_format_reads_alike_however_it_was_saved() {
    for (text, format, expected) in SAMPLES {
        for bytes in as_people_save(text) {
            let entries = entries(&bytes, format)
                .unwrap_or_else(|error| panic!("{}: {error}", bytes.escape_ascii()));
            assert_eq!(
                (&*answers(&entries), entries[0].format()),
                (expected, Some(format)),
                "{}",
                bytes.escape_ascii()
            );
        }
    }
}

#[test]
fn a_title_becomes_the_name() {
    for (text, format, expected) in SAMPLES {
        for title in [
            "North field",
            "Maze 1",
            "2024 finals",
            "Sage",
            "Version 1",
            "# Level two",
            "Лабиринт",
            "one, two",
            "=1+1",
        ] {
            for between in ["\n", "\n\n", "\n=====\n", "\n---\n\n"] {
                if title == "Version 1" && format == Format::MovingAi {
                    continue;
                }
                let titled = format!("{title}{between}{text}");
                let entries = entries(titled.as_bytes(), format)
                    .unwrap_or_else(|error| panic!("{titled}{error}"));
                assert_eq!(
                    (&*answers(&entries), entries[0].name()),
                    (expected, Some(title)),
                    "{titled}"
                );
            }
        }
    }
}

#[test]
fn a_file_holds_several_drawings() {
    for (text, format, expected) in &SAMPLES[1..8] {
        let entries =
            entries(format!("{text}\n{text}\nThird one\n{text}").as_bytes(), *format).unwrap();
        assert_eq!(answers(&entries), [*expected; 3].join(";"));
        assert_eq!(
            entries.iter().map(|entry| (entry.number(), entry.name())).collect::<Vec<_>>(),
            [(1, None), (2, None), (3, Some("Third one"))]
        );
    }
}

#[test]
fn faults_are_named_with_their_place() {
    for (text, expected) in [
        ("", "no maze"),
        ("just\nwords\n", "not a maze in any known format"),
        ("1\n3 5\n#####\nS...E\n#####\n", "line 2, column 1: the size is \"3 5\""),
        ("1\n3 2\nS.E\n##\n", "line 4, column 1: this row has 2 squares, not 3"),
        ("1\n3 1\nS.E\n###\n", "line 4, column 1: maze 1 has more rows"),
        ("2\n3 2\nS.E\n3 1\nS.E\n", "line 4, column 1: the maze at line 2 has 1 row, not 2"),
        ("1\n5 1\n\u{A0}S.?.E\n", "line 3, column 4: '?' is not a square"),
        ("1\n3 1\nSEE\n", "line 3, column 3: a second exit (E); the first is at line 3, column 2"),
        ("1\n-3 1\nS.E\n", "line 2, column 1: expected the width"),
        ("1\n70000 1\nS.E\n", "size limit of 65,535"),
        ("99999999999999999999999\n3 1\nS.E\n", "far past the limit"),
        ("+--+--+\n|    ||\n+--+--+\n", "line 2, column 6: this wall is not between two posts"),
        (
            "+---+---+\n|       |\n+-+-+---+\n|       |\n+---+---+\n",
            "line 3, column 3: this post is out of line",
        ),
        ("+---+---+\n|       |\n+-- +---+\n", "line 3, column 4: this wall is only partly drawn"),
        (
            "+--+--+\n|  |  |\n+--+--+\n|  |  |\n",
            "line 4, column 1: the drawing ends without a bottom wall",
        ),
        (
            "+--+--+\n|  |  |\n+--+--+\n|  |  |\n+--+\n",
            "line 5, column 1: this line is not as wide",
        ),
        ("+--+--+\n|  S E|\n+--+--+\n", "line 2, column 4: this mark is on the line"),
        (
            "0 0 1 0 1 1\n1 0 1 1 1 0\n2 0 1 1 1 0\n",
            "x=1 y=0 (position 0,1) and x=2 y=0 (position 0,2) disagree",
        ),
        ("0 0 1 0 1 1\n2 0 1 1 1 0\n", "x=1 y=0 is missing"),
        ("2 0 1 1 1 0\n2 0 1 1 1 0\n", "line 2, column 1: the cell x=2 y=0 is also on line 1"),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n", "the map ends after 1 row, not 3"),
        ("type octile\nheight 1\nwidth 2\nmap\n.?\n", "line 5, column 2: '?'"),
        (MAP, "no start (S) and exit (E)"),
        ("\x01\x02\x03", "256 or 1,024 bytes, but this has 3"),
        ("D53\nD56\nD56\n", "disagree"),
    ] {
        assert!(refusal(text).contains(expected), "{text:?} gave {:?}", refusal(text));
    }
}

fn ends(text: &str, reader: impl Fn(Reader<&[u8]>) -> Reader<&[u8]>) -> (String, usize) {
    let entry = reader(Reader::new(text.as_bytes())).next().unwrap().unwrap();
    let maze = entry.maze().unwrap();
    let ends: Vec<String> =
        [maze.start()].into_iter().chain(maze.exits()).map(|end| end.to_string()).collect();
    (ends.join(" "), entry.warnings().len())
}

#[test]
fn ends_come_from_options_then_marks_then_gaps_then_the_micromouse_rule() {
    assert_eq!(ends(GRID, |reader| reader.start(Position::new(3, 1))), ("3,1 2,4".into(), 0));
    assert_eq!(ends(LINES, |reader| reader.start(Position::new(1, 2))), ("1,2 0,0".into(), 0));
    for (text, expected, warnings) in [
        ("#####\nB...A\n#####", "1,4 1,0", 0),
        ("#####\n....S\n#####", "1,4 1,0", 0),
        ("#####\n....#\n#..##", "1,0 2,1 2,2", 0),
        ("..###\n....#\n#....\n####.", "0,0 2,4 3,4", 0),
        ("##.##\n....#\n#...#\n###.#", "0,2 3,3", 1),
        ("+-+-+-+\n|     |\n+ + + +\n|     |\n+-+-+-+", "1,0 0,1 1,1", 1),
        ("+-+-+\n|   |\n+ +-+\n\n+-+ +\n|   |\n+-+-+", "1,0 1,1", 0),
    ] {
        assert_eq!(ends(text, |reader| reader), (expected.into(), warnings), "{text}");
    }
    assert!(
        refusal("#.#.#\n#...#\n#.###").contains("3 gaps, at 0,1 (top), 0,3 (top), 2,1 (bottom)")
    );
    assert!(refusal("#....\n..#..\n.....").contains("swapped"));
    let error = Reader::new(GRID.as_bytes()).exit(Position::new(0, 0)).next().unwrap().unwrap_err();
    assert_eq!((error.kind(), error.message()), (ErrorKind::Ends, "the exit 0,0 is a wall"));
}

#[test]
fn facing_sets_the_first_heading() {
    let read = |way| {
        Reader::new(&b"3 3 ... .S. ..E"[..])
            .facing(way)
            .next()
            .unwrap()
            .unwrap()
            .into_maze()
            .unwrap()
    };
    assert_eq!(Direction::ALL.map(|way| read(way).solve().left()), [5, 3, 9, 7].map(Some));
}

#[test]
fn parse_takes_exactly_one_maze() {
    assert!(JUDGE.parse::<Maze>().unwrap_err().message().contains("more than one"));
}

#[test]
fn an_endless_input_is_refused() {
    use std::io::{Read, repeat};
    for start in ["", "1\n5 3\n#", "[[", "+-+\n|", "type octile\n"] {
        for filler in *b"#1y" {
            let error = Reader::new(start.as_bytes().chain(repeat(filler))).find_map(Result::err);
            assert!(error.is_some_and(|error| error.kind() != ErrorKind::Io));
        }
    }
}

#[test]
fn damaged_and_arbitrary_bytes_read_the_same_one_by_one_and_in_batches() {
    const LIKELY: &[u8] = b"#.SEAB0129x \t\r\n,;+-|o[]\"\\\xC2\xA0\xE2\0";
    let rng = &mut Rng::new(1);
    for _ in 0..30_000 {
        let mut bytes = rng.pick(&SAMPLES).0.as_bytes().to_vec();
        for _ in 0..rng.pick(&[1, 2, 3, 60]) {
            let (at, any) = (rng.between(0, bytes.len()), rng.between(0, 255) as u8);
            let added =
                [rng.pick(LIKELY), rng.pick(LIKELY), rng.pick(LIKELY), any][rng.between(0, 3)];
            let removed = at..bytes.len().min(at + rng.pick(&[0, 0, 1, 1, 1, 5, 1000]));
            bytes.splice(removed, Some(added).filter(|_| !rng.one_in(4)));
        }
        let forced = rng.one_in(4).then(|| rng.pick(Format::choices()));
        let reader = || match forced {
            Some(format) => Reader::new(&bytes[..]).format(format),
            None => Reader::new(&bytes[..]),
        };
        let outcome = |entry: Result<Entry, Error>| {
            entry
                .and_then(Entry::into_maze)
                .map(|maze| maze.solve())
                .map_err(|error| error.to_string())
        };
        let (mut batches, mut batched) = (reader(), Vec::new());
        while let Some(batch) = batches.next_batch() {
            match batch {
                Ok(entries) => batched.extend(entries.into_iter().map(Ok).map(outcome)),
                Err(error) => batched.push(outcome(Err(error))),
            }
        }
        assert_eq!(reader().map(outcome).collect::<Vec<_>>(), batched, "{}", bytes.escape_ascii());
    }
}
