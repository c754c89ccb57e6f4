//! What is written reads back as the same maze, or is refused.

use candycorn::generate::{Goal, Recipe};
use candycorn::{Choice, Entry, ErrorKind, Format, Layout, Maze, Position, Reader, Unit, Writer};

use proptest::prelude::*;

use crate::arbitrary;
use crate::rng::Rng;

fn write(maze: &Maze, format: Format) -> candycorn::Result<(Vec<u8>, Option<String>)> {
    let mut writer = Writer::new(Vec::new(), format);
    writer.write(&Entry::from(maze.clone()))?;
    let note = writer.warnings().first().map(ToString::to_string);
    Ok((writer.into_inner(), note))
}

fn read(bytes: &[u8]) -> Maze {
    let mut mazes = Reader::new(bytes).map(|entry| entry?.into_maze());
    let maze = mazes
        .next()
        .unwrap()
        .unwrap_or_else(|error| panic!("{}{error}", String::from_utf8_lossy(bytes)));
    assert!(mazes.next().is_none());
    maze
}

/// `layout` with a start and one or two other exits, if it has the floor for them.
fn with_ends(layout: Layout, rng: &mut Rng) -> Option<Maze> {
    let [start, first, second] = [(); 3].map(|()| {
        Position::new(rng.between(0, layout.height() - 1), rng.between(0, layout.width() - 1))
    });
    let exits = [first, if rng.one_in(3) { second } else { first }];
    Maze::new(layout, start, exits).ok().filter(|_| !exits.contains(&start))
}

/// Fields with no outer wall, thin walls with doors, and thin walls with marks.
pub fn assorted(count: u64) -> Vec<Maze> {
    let rng = &mut Rng::new(1);
    let mut mazes = Vec::new();
    for number in 0..count {
        let (width, height, walls) =
            (rng.pick(&[1, 2, 3, 4, 9, 64, 65]), rng.between(1, 6), rng.between(2, 9));
        mazes.extend(with_ends(
            Layout::from_squares(width, height, |_| !rng.one_in(walls)).unwrap(),
            rng,
        ));
        let cells = Recipe::cells(width, height)
            .loops(rng.pick(&[0.0, 0.5, 1.0]))
            .seeded(1)
            .unwrap()
            .maze(number)
            .unwrap();
        mazes.extend(with_ends(cells.layout().clone(), rng));
        mazes.push(cells);
    }
    mazes
}

#[test]
fn every_maze_reads_back_from_every_format_that_takes_it() {
    for maze in assorted(1500) {
        let is_thin = maze.layout().unit() == Unit::Cells;
        let as_blocks = read(&write(&maze, Format::Grid).unwrap().0);
        assert!(is_thin || as_blocks == maze, "{maze:?}");
        let formats =
            [Format::Judge, Format::Picture].into_iter().filter(|format| format.is_writable());
        for format in
            formats.filter(|&format| format != Format::Judge || as_blocks.exits().count() == 1)
        {
            let (bytes, note) = write(&maze, format).unwrap();
            assert_eq!((read(&bytes), note.is_some()), (as_blocks.clone(), is_thin), "{format}");
        }
        for source in [&maze, &as_blocks].into_iter().filter(|_| is_thin) {
            assert_eq!(read(&write(source, Format::Lines).unwrap().0), maze);
        }
    }
}

#[test]
fn several_drawings_read_back_with_their_names() {
    let thin: Vec<Maze> =
        assorted(300).into_iter().filter(|maze| maze.layout().unit() == Unit::Cells).collect();
    let blocks: Vec<Maze> =
        assorted(300).into_iter().filter(|maze| maze.layout().unit() == Unit::Squares).collect();
    for (mazes, format) in [(thin, Format::Lines), (blocks, Format::Grid)] {
        let name = |index: usize| index.is_multiple_of(2).then(|| format!("Draft {index}"));
        let mut writer = Writer::new(Vec::new(), format);
        for (index, maze) in mazes.iter().enumerate() {
            let entry = Entry::from(maze.clone());
            writer
                .write(&if let Some(name) = name(index) { entry.named(name) } else { entry })
                .unwrap();
        }
        let entries: Vec<Entry> =
            Reader::new(&writer.into_inner()[..]).map(Result::unwrap).collect();
        assert_eq!(entries.len(), mazes.len());
        for (index, (entry, maze)) in entries.iter().zip(&mazes).enumerate() {
            assert_eq!((entry.name(), entry.maze().unwrap()), (name(index).as_deref(), maze));
        }
    }
}

fn any_name() -> impl Strategy<Value = String> {
    let hard = vec![
        "type A",
        "type octile",
        "version 2",
        "version 1",
        "[draft]",
        "1984",
        "3 1",
        "S.E",
        "+-+-+",
        "---",
        "",
        "sep=;",
        "x = [[1]]",
        "\"Quoted\"",
        "Maze name: \"a\"",
        ",0,1,2",
        "{",
        "A",
        "```",
    ];
    prop_oneof![
        proptest::sample::select(hard).prop_map(str::to_owned),
        "[ -~é迷]{1,12}",
        "[SEa01#., \"]{1,6}"
    ]
}

proptest! {
    #![proptest_config(arbitrary::seeded(1500))]

    #[test]
    fn any_name_reads_back(maze in arbitrary::maze(), name in any_name()) {
        let format = if maze.layout().unit() == Unit::Cells { Format::Lines } else { Format::Grid };
        let (entry, mut writer) = (Entry::from(maze).named(&name), Writer::new(Vec::new(), format));
        if writer.write(&entry).is_ok() {
            writer.write(&entry)?;
            let text = writer.into_inner();
            let entries = Reader::new(&text[..]).collect::<Result<Vec<_>, _>>()?;
            prop_assert_eq!(entries.iter().map(Entry::name).collect::<Vec<_>>(), [Some(&*name); 2]);
        }
    }

    #[test]
    fn a_maze_reads_back_with_the_same_counts_unless_a_note_says_why_not(
        maze in arbitrary::turned_maze(),
    ) {
        for &format in Format::choices() {
            if let Ok((bytes, None)) = write(&maze, format) {
                let back = read(&bytes);
                prop_assert_eq!(back.solve(), maze.solve(), "{}", format);
                prop_assert!(back.start() == maze.start() && back.exit_ends().eq(maze.exit_ends()));
            }
        }
    }
}

#[test]
fn a_long_name_reads_back_or_is_refused() {
    let named = |name: &str| {
        let mut writer = Writer::new(Vec::new(), Format::Grid);
        writer.write(&Entry::from("S.E".parse::<Maze>()?).named(name))?;
        Reader::new(&writer.into_inner()[..]).next().unwrap()
    };
    let name = "x = [[1], ".repeat(1000);
    assert_eq!(named(&name).unwrap().name(), Some(&*name));
    assert!(named(&"name ".repeat(500_000)).unwrap_err().message().contains("name is too long"));
}

#[test]
fn micromouse_mazes_read_back_from_maz() {
    for side in [16, 32] {
        let maze = Recipe::cells(side, side).goal(Goal::Centre).seeded(1).unwrap().maze(1).unwrap();
        let (bytes, _) = write(&maze, Format::Maz).unwrap();
        assert_eq!((bytes.len(), bytes[0] & 12, bytes[side - 1] & 9), (side * side, 12, 9));
        assert_eq!(read(&bytes), maze);
    }
}

#[test]
fn what_would_be_lost_is_refused() {
    let parse = |text: &str| text.parse::<Maze>().unwrap();
    let corner = Position::new(0, 0);
    for (maze, format, expected) in [
        (parse("#S#\nE.E\n###"), Format::Judge, "2 exits"),
        (parse("#S##\n#..E\n####"), Format::Lines, "no lattice"),
        (parse("#S###\n#.E.#\n#####"), Format::Lines, "between two cells"),
        (parse("#S#\n..E\n###"), Format::Lines, "a gap that is no end"),
        (
            Recipe::cells(16, 16).seeded(1).unwrap().maze(1).unwrap(),
            Format::Maz,
            "start and exit would be lost",
        ),
        (Recipe::cells(9, 9).seeded(1).unwrap().maze(1).unwrap(), Format::Maz, "9x9 cells"),
        (
            Maze::new(parse("S.E").layout().clone(), corner, [corner]).unwrap(),
            Format::Grid,
            "also an exit",
        ),
        (parse("S.E"), Format::Num, "not written"),
    ] {
        let error = write(&maze, format).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Unsupported && error.message().contains(expected),
            "{error}"
        );
    }
}
