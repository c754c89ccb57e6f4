//! A program written against the release 5bbbd9b, which uses every public item with the types that
//! it had then. If it stops compiling or passing, mend the library, not the program.

use std::collections::HashSet;
use std::fmt::{Debug, Display};
use std::fs::File;
use std::hash::Hash;
use std::io;
use std::iter::FusedIterator;
use std::ops::Range;
use std::str::FromStr;

use candycorn::draw::{Scene, Screen, Walk};
use candycorn::generate::{Algorithm, Generator, Goal, Recipe};
use candycorn::rank::{Key, Measure, Measures, Order};
use candycorn::{
    Counts, Direction, Entry, Error, ErrorKind, Format, Hand, Layout, Maze, Place, Position,
    Reader, Result, Route, Unit, Writer, printable, solve_all, validate,
};

const COMB: &str = "#####\n#.#.#\nS...E\n#.#.#\n#####\n";

#[test]
fn the_types_keep_their_traits() {
    fn shared<T: Debug + Send + Sync + Unpin>() {}
    fn value<T: Clone + Debug + PartialEq + Send + Sync>() {}
    fn whole<T: Clone + Debug + Eq + Send + Sync>() {}
    fn small<T: Copy + Debug + Eq + Hash + Send + Sync>() {}
    fn ordered<T: Copy + Ord>() {}
    fn named<T: Display + FromStr<Err = Error>>() {}
    fn sent<T: Debug + Send>() {}
    fn route<T: Clone + Debug + FusedIterator<Item = Position> + Send + Sync>() {}
    fn error<T: std::error::Error + From<io::Error> + Send + Sync + 'static>() {}
    fn covariant<'a>(route: Route<'static>, scene: Scene<'static>) -> (Route<'a>, Scene<'a>) {
        (route, scene)
    }
    let checks: &[fn()] = &[
        small::<Position>,
        small::<Direction>,
        small::<Hand>,
        small::<Unit>,
        small::<Counts>,
        small::<Format>,
        small::<ErrorKind>,
        small::<Walk>,
        small::<Algorithm>,
        small::<Goal>,
        small::<Measure>,
        small::<Key>,
        ordered::<Position>,
        ordered::<Direction>,
        ordered::<Key>,
        named::<Position>,
        named::<Direction>,
        named::<Format>,
        whole::<Maze>,
        whole::<Layout>,
        whole::<Place>,
        whole::<Measures>,
        whole::<Order>,
        whole::<Screen>,
        value::<Recipe>,
        value::<Generator>,
        shared::<Entry>,
        shared::<Scene<'_>>,
        shared::<Writer<File>>,
        sent::<Reader<File>>,
        route::<Route<'_>>,
        error::<Error>,
    ];
    // The compiler has done the checking.
    let _ = (checks, covariant);
    assert_eq!((Algorithm::default(), Goal::default()), (Algorithm::Backtracker, Goal::Edge));
}

#[test]
fn mazes_are_built_and_solved() -> Result<()> {
    const CORNER: Position = Position::new(0, 0);
    const LETTER: char = Direction::East.letter();
    let layout: Layout = Layout::from_squares(3, 2, |at: Position| at.row() == 0 || at.col() == 1)?;
    assert_eq!((layout.width(), layout.height(), layout.unit()), (3, 2, Unit::Squares));
    assert!(layout.is_floor(CORNER) && layout.is_open(CORNER, Direction::East));
    assert_eq!((Unit::Cells.name(), Unit::Squares.to_string()), ("cells", "squares".into()));

    let maze: Maze = Maze::new(layout, CORNER, ["0,2".parse()?])?.facing("e".parse()?);
    let exits: Vec<Position> = maze.exits().collect();
    assert_eq!(
        (maze.start(), exits[0].to_string(), maze.layout().width()),
        (CORNER, "0,2".into(), 3)
    );
    // Neither of these two enums may grow.
    let (Direction::North | Direction::East | Direction::South | Direction::West) = maze.heading();
    let [Hand::Left | Hand::Right, _] = [Hand::Left, Hand::Right];
    assert_eq!((maze.heading(), Direction::ALL[1].to_string()), (Direction::East, "east".into()));

    let counts: Counts = maze.solve();
    let each: [Option<u64>; 3] = [counts.left(), counts.right(), counts.shortest()];
    assert_eq!((each, counts.to_string()), ([Some(3), Some(5), Some(3)], "3 5 3".into()));
    let all: Vec<Counts> = solve_all([&maze]);
    assert_eq!(all, [maze.solve_parallel()]);

    let mut route: Route<'_> = maze.follow(Hand::Right);
    assert_eq!((route.by_ref().count(), route.arrived()), (5, true));
    assert_eq!(
        maze.shortest_route().moves().map(Direction::letter).collect::<Vec<_>>(),
        [LETTER; 2]
    );
    Ok(())
}

#[test]
fn files_are_read_written_and_validated() -> Result<()> {
    let mut reader = Reader::new(&b"Top\n\n***\n...\n***\n"[..])
        .format("grid".parse()?)
        .start("1,0".parse()?)
        .exit("1,2".parse()?)
        .facing("east".parse()?)
        .wall("*");
    let mut batch: Vec<Entry> = reader.next_batch().unwrap()?;
    let entry = batch.remove(0);
    assert!(reader.next().is_none());
    assert_eq!(
        (entry.format(), entry.number(), entry.name()),
        (Some(Format::Grid), 1, Some("Top"))
    );
    let warnings: Vec<&str> = entry.warnings().collect();
    assert_eq!((warnings.len(), entry.layout()), (0, entry.maze()?.layout()));
    assert!(Entry::from(entry.layout().clone()).maze().is_err());

    let mut writer = Writer::with_count(Vec::new(), Format::Judge, 1);
    let note: Option<&'static str> = writer.write(&Entry::from(entry.into_maze()?))?;
    let text: Vec<u8> = writer.into_inner();
    assert_eq!((note, &text[..]), (None, &b"1\n3 3\n###\nS.E\n###\n"[..]));
    let mazes: u64 = validate(&text[..], |breach: Error| Err(io::Error::other(breach)))?;
    assert_eq!(mazes, 1);

    let mut writer = Writer::new(Vec::new(), Format::Grid);
    writer.write(&Entry::from(COMB.parse::<Maze>()?).named("Comb"))?;
    assert_eq!(writer.into_inner(), format!("Comb\n\n{COMB}").into_bytes());

    use Format::{Grid, Judge, Lines, Maz, MovingAi, Num, Picture};
    let formats = [Picture, Maz, MovingAi, Judge, Num, Lines, Grid];
    assert!(formats.iter().all(|format| Format::ALL.contains(format)));
    assert_eq!(formats.map(Format::name).join(" "), "picture maz movingai judge num lines grid");
    assert!(Lines.is_writable() && !Num.is_writable());
    Ok(())
}

#[test]
fn errors_say_what_and_where() {
    let error: Error = "1 4 1\nS?.E".parse::<Maze>().unwrap_err();
    let (message, hint): (&str, Option<&str>) = (error.message(), error.hint());
    assert!(error.to_string().ends_with(message) && hint.is_some() && error.io().is_none());
    let place: &Place = error.place().unwrap();
    let found: (u64, u64, &str, Range<usize>) =
        (place.line(), place.column(), place.excerpt(), place.span());
    assert_eq!((found, place.to_string()), ((2, 2, "S?.E", 1..2), "line 2, column 2".into()));

    let missing: Result<Reader<File>> = Reader::open("no such file");
    assert_eq!(missing.unwrap_err().io().map(io::Error::kind), Some(io::ErrorKind::NotFound));
    use ErrorKind::{Ends, Invalid, Io, Limit, Unsupported};
    assert!(HashSet::from([Io, Invalid, Ends, Limit, Unsupported]).contains(&error.kind()));
    assert_eq!(printable("a\tb"), "a b");
}

#[test]
fn mazes_are_generated_and_ranked() -> Result<()> {
    use Algorithm::{Backtracker, Kruskal, Prim, Scatter, Wilson};
    for algorithm in [Backtracker, Wilson, Kruskal, Prim] {
        let generator: Generator = Recipe::cells(5, 5).algorithm(algorithm).loops(0.1).seeded(1)?;
        assert!(generator.maze(1)?.solve().left().is_some());
    }
    let island = Recipe::squares(9, 9).algorithm(Scatter).density(0.2).goal(Goal::Centre);
    assert_eq!(island.seeded(1)?.maze(1)?.solve().left(), None);

    use Measure::{DeadEnds, Decisions, Hand, Junctions, Left, Loops, Right, Shortest, Wasted};
    let all = [Left, Right, Shortest, Hand, Wasted, DeadEnds, Junctions, Loops, Decisions];
    assert!(Measure::ALL.starts_with(&all) && DeadEnds.name() == "dead_ends");
    let (comb, corridor): (Maze, Maze) = (COMB.parse()?, "S.E".parse()?);
    let measures: Measures = Measures::of(&comb, comb.solve());
    assert_eq!(all.map(|measure| measures.get(measure)), [9, 9, 5, 9, 4, 4, 2, 0, 2].map(Some));
    let key = |order: Order, maze: &Maze| -> Key { order.key(maze, maze.solve()) };
    let (order, reversed) = (Order::by(Wasted), Order::by(Wasted).reversed());
    assert!(key(order, &comb) < key(order, &corridor));
    assert!(key(reversed, &comb) > key(reversed, &corridor));
    Ok(())
}

#[test]
fn scenes_are_drawn() -> Result<()> {
    let entry = Entry::from(COMB.parse::<Maze>()?);
    let walks = [Walk::Left, Walk::Right, Walk::Shortest];
    let scene: Scene<'_> = Scene::new(&entry).routes(&walks).overlay().title("Comb");
    let screen: Screen = Screen::new(80, 24).colour(false);
    let (text, frame): (String, String) = (scene.to_text(screen)?, scene.frame(1, screen)?);
    assert!(text.starts_with("Comb") && frame.starts_with("Comb") && scene.steps() == 9);
    let mut bytes = Vec::new();
    scene.clone().write_svg(&mut bytes)?;
    assert!(bytes.starts_with(b"<?xml"));
    #[cfg(feature = "pictures")]
    {
        bytes.clear();
        scene.write_png(&mut bytes)?;
        assert!(bytes.starts_with(b"\x89PNG"));
    }
    #[cfg(feature = "pdf")]
    {
        use candycorn::draw::{Book, Paper};
        assert_eq!(HashSet::from([Paper::default(), Paper::A4, Paper::Letter]).len(), 2);
        let mut book: Book = Book::new(Paper::Letter);
        book.add(&scene)?;
        assert!(format!("{book:?}").starts_with("Book"));
        bytes.clear();
        book.write(&mut bytes)?;
        assert!(bytes.starts_with(b"%PDF"));
    }
    Ok(())
}
