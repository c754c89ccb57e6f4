//! Mazes of any outline read back whole, with their ends and their heading.

use candycorn::generate::{Recipe, Site};
use candycorn::{
    Direction, End, Entry, ErrorKind, Format, Layout, Mask, Maze, Position, Reader, Unit, Writer,
};

use crate::arbitrary::positions;
use crate::formats::refusal;
use crate::rng::Rng;

/// A maze that fills a random outline, which has notches, holes, stems and single cells.
fn generated(rng: &mut Rng, unit: Unit, [width, height]: [usize; 2]) -> Option<Maze> {
    let gaps = rng.between(3, 12);
    let mut row =
        || String::from_iter((0..width).map(|_| if rng.one_in(gaps) { '.' } else { '#' })) + "\n";
    let shape = Mask::read((0..height).map(|_| row()).collect::<String>().as_bytes()).ok()?;
    let recipe = match unit {
        Unit::Cells => Recipe::cells(width, height),
        _ => Recipe::squares(2 * width + 1, 2 * height + 1),
    };
    let recipe = recipe.loops(rng.pick(&[0.0, 0.3])).seeded(rng.between(0, 999) as u64).ok()?;
    recipe.on(&Site::new().shape(shape)).ok()?.maze(1).ok()
}

/// A layout whose walls and outside are both scattered, so that nothing need enclose its floor.
fn scattered(rng: &mut Rng, unit: Unit, [width, height]: [usize; 2]) -> Option<Layout> {
    let (walls, gaps) = (rng.between(2, 6), rng.pick(&[2, 4, 9, 1000]));
    let layout = match unit {
        Unit::Cells => Layout::from_cells(width, height, |_, _| !rng.one_in(walls)),
        _ => Layout::from_squares(width, height, |_| !rng.one_in(walls)),
    };
    layout.ok()?.with_outside(|_| rng.one_in(gaps)).ok()
}

/// `layout` with ends anywhere, each of which may be a door, and perhaps a heading.
fn with_any_ends(rng: &mut Rng, layout: Layout) -> Option<Maze> {
    let floor: Vec<Position> = positions(&layout).filter(|&at| layout.is_floor(at)).collect();
    let mut end = || {
        let at = *floor.get(rng.between(0, floor.len().max(1) - 1))?;
        let door = End::door(at, rng.pick(&Direction::ALL));
        Some(if Maze::with_ends(layout.clone(), door, [at.into()]).is_ok() {
            door
        } else {
            at.into()
        })
    };
    let (start, exits) = (end()?, [end()?, end()?]);
    let maze = Maze::with_ends(layout, start, exits[..rng.between(1, 2)].to_vec()).ok()?;
    Some(if rng.one_in(3) { maze.facing(rng.pick(&Direction::ALL)) } else { maze })
}

fn any_maze(rng: &mut Rng, unit: Unit, size: [usize; 2]) -> Option<Maze> {
    let layout = match rng.between(0, 2) {
        0 => return generated(rng, unit, size),
        1 => generated(rng, unit, size)?.layout().clone(),
        _ => scattered(rng, unit, size)?,
    };
    with_any_ends(rng, layout)
}

/// The mazes that `format` takes, and what their file reads back as.
fn round_trip(mazes: &[Maze], format: Format) -> Vec<(Maze, Maze)> {
    let (mut writer, mut taken) = (Writer::headless(Vec::new(), format), Vec::new());
    for maze in mazes {
        match writer.write(&maze.clone().into()) {
            Ok(()) => taken.push(maze.clone()),
            Err(error) => assert_eq!(error.kind(), ErrorKind::Unsupported, "{error}"),
        }
    }
    let bytes = [writer.head().unwrap(), writer.into_inner()].concat();
    let read = Reader::new(&bytes[..]).take(if taken.is_empty() { 0 } else { usize::MAX });
    let read: Result<Vec<Maze>, _> = read.map(|entry| entry.and_then(Entry::into_maze)).collect();
    let text = String::from_utf8_lossy(&bytes);
    let read = read.unwrap_or_else(|error| panic!("{text}{error}"));
    assert_eq!(read.len(), taken.len(), "{text}");
    for (maze, back) in
        taken.iter().zip(&read).filter(|(maze, back)| maze.layout().unit() == back.layout().unit())
    {
        let is_whole = matches!(format, Format::Grid | Format::Lines | Format::Picture);
        assert!(!is_whole || maze == back, "{text}{maze:?}");
        assert!(maze.solve() == back.solve() && maze.start() == back.start(), "{text}{maze:?}");
    }
    taken.into_iter().zip(read).collect()
}

#[test]
fn every_outline_reads_back_from_every_format() {
    let (rng, mut made, mut whole) = (&mut Rng::new(1), 0, 0);
    const ROUNDS: usize = 300;
    for round in 0..ROUNDS {
        let unit = [Unit::Cells, Unit::Squares][round % 2];
        let size = [rng.between(1, 8), rng.between(1, 7)];
        let mut mazes: Vec<Maze> = (0..5).filter_map(|_| any_maze(rng, unit, size)).collect();
        mazes.retain(|maze| maze.exits().all(|exit| exit != maze.start()));
        made += mazes.len();
        let grids = round_trip(&mazes, Format::Grid);
        whole +=
            if unit == Unit::Cells { round_trip(&mazes, Format::Lines).len() } else { grids.len() };
        let blocks: Vec<Maze> = grids.into_iter().map(|(_, back)| back).collect();
        for format in
            [Format::Judge, Format::Npy, Format::Picture].into_iter().filter(|it| it.is_writable())
        {
            round_trip(&blocks, format);
        }
    }
    assert!(made > 2 * ROUNDS && whole == made, "{whole} of {made}");
}

#[test]
fn a_heading_is_kept_or_the_maze_is_refused() {
    let maze: Maze = "#######\n#.....#\n#.#<#.#\n#...#E#\n#######".parse().unwrap();
    let mazes = [maze];
    assert_eq!(round_trip(&mazes, Format::Grid)[0].1.solve().to_string(), "12 6 6");
    assert!(
        round_trip(&mazes, Format::Judge).is_empty() && round_trip(&mazes, Format::Npy).is_empty()
    );
}

#[test]
fn a_row_of_cells_may_hold_only_its_two_doors() {
    let text = "    +---+---+\n    S       E\n+---+   +---+\n|           |\n+---+---+---+\n";
    assert_eq!(text.parse::<Maze>().unwrap().solve().shortest(), Some(2));
}

#[test]
fn a_door_may_open_on_a_notch_that_is_one_cell_wide() {
    let text = "+---+   +---+\n|   S   |   |\n+   +---+   +\nE           |\n+---+---+---+\n";
    assert!(text.parse::<Maze>().unwrap().layout().is_outside(Position::new(0, 1)));
}

#[test]
fn a_shaped_drawing_that_is_cut_off_in_a_line_names_it() {
    let text = "    +---+---+\n    | S   E |\n+---+   +---+---+\n|               |\n+---+---+   +---+\n    |       |\n    +---+---+";
    assert!(text.parse::<Maze>().is_ok());
    let ends = (text.find("+---+   +---+---+").unwrap() + 1..text.len()).filter(|&end| {
        !text[end..].starts_with('\n') && !text[..end].trim_end_matches(' ').ends_with('\n')
    });
    for end in ends {
        let line = text[..end].lines().count();
        assert!(
            refusal(&text[..end]).starts_with(&format!("line {line},")),
            "{}\n{}",
            &text[..end],
            refusal(&text[..end])
        );
    }
}

#[test]
fn what_is_no_outline_is_refused_as_one() {
    for text in [
        "Shopping\n- milk\n- 2 eggs\n- 1/2 l\n",
        "milk\n6\neggs\n12\n",
        "{\"type\": \"Polygon\", \"coordinates\": [\n[\n[\n12.5,\n41.9\n],\n[\n12.6,\n41.8\n]\n]\n]}\n",
        "12,40,7\n3,88,21\n65,9,14\n",
    ] {
        let error = Mask::read(text.as_bytes()).unwrap_err();
        assert!(error.message().contains("no outline"), "{text}{error}");
    }
    assert_eq!(
        Mask::read(&b"Our field\n\n##.\n###\n"[..]).unwrap(),
        Mask::read(&b"1,1,0\n1,1,1\n"[..]).unwrap()
    );
}
