//! Pictures that have more in them than a clean maze, and what can be said about a picture.

use candycorn::draw::{Look as DrawnLook, Scene};
use candycorn::generate::Recipe;
use candycorn::{Direction, Entry, Layout, Maze, Position, Reader, Record, Unit, Walk};
use image::{ImageFormat, Rgba, RgbaImage, imageops};

use crate::formats::{only, refusal, warnings};
use crate::painting::{BLACK, Look, SITE, WHITE, fill, jpeg, maze_for, paint, read, sample, save};
use crate::rng::Rng;
use crate::sketches::Point;
use crate::staging::{MARKS, Marks, SETTINGS, Setting, Stage};
use crate::tracing::{apart, is_true};

fn position([x, y]: Point) -> Position {
    Position::new(y as usize, x as usize)
}

fn waypoints(entry: &Entry) -> Vec<Point> {
    let corners = entry.waypoints().unwrap().unwrap();
    corners.iter().map(|at| [at.col() as f32 + 0.5, at.row() as f32 + 0.5]).collect()
}

/// Whether the waypoints follow the true route. Each link is cut short, as [`is_true`] needs.
fn is_right(entry: &Entry, stage: &Stage) -> bool {
    let mut corners = waypoints(entry);
    // A road into a field goes on beyond its door.
    let reach = (stage.sketch.radius + 0.5) * stage.camera.pitch;
    let steps = |link: &[Point]| {
        let (a, b, count) = (link[0], link[1], apart(link[0], link[1]) as usize / 3 + 1);
        (0..=count).map(move |step| {
            [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * step as f32 / count as f32)
        })
    };
    corners = corners.windows(2).flat_map(steps).collect();
    let doors = stage.sketch.ends.map(|end| stage.pixel(end));
    let is_by_a_door =
        |point: &Point| doors.iter().any(|&door| apart(door, *point) < 0.9 * stage.camera.pitch);
    let (Some(first), Some(last)) =
        (corners.iter().position(is_by_a_door), corners.iter().rposition(is_by_a_door))
    else {
        return false;
    };
    let is_out =
        |point: &Point| is_by_a_door(point) || apart(*point, stage.pixel([0.0; 2])) > 0.6 * reach;
    corners[..first].iter().chain(&corners[last..]).all(is_out)
        && is_true(corners[first..=last].to_vec(), &stage.sketch, stage.camera)
}

fn scene(seed: u64) -> (Stage, Vec<u8>, String) {
    let (rng, setting) = (&mut Rng::new(seed), SETTINGS[seed as usize % SETTINGS.len()]);
    let marks = match (setting, MARKS[seed as usize % MARKS.len()]) {
        // Ink is the crop itself in a field, and there is no room for a letter between hedges.
        (Setting::Corn, Marks::Arrows) => Marks::None,
        (Setting::Corn | Setting::Hedges, Marks::Badges | Marks::Letters) => Marks::DullDots,
        (_, marks) => marks,
    };
    let stage = Stage::new(setting, marks, rng);
    let bytes = jpeg(stage.photograph(rng), rng.between(60, 92) as u8);
    (stage, bytes, format!("seed {seed}, {setting:?}, {marks:?}"))
}

fn with_ends(bytes: &[u8], [start, exit]: [Point; 2]) -> candycorn::Result<Entry> {
    Reader::new(bytes).start_pixel(position(start)).exit_pixel(position(exit)).next().unwrap()
}

/// Set `CANDYCORN_SCENES` to `FIRST..END` for other seeds, and pass `--nocapture` to see the shares.
/// With `CANDYCORN_GALLERY`, each scene and its solution are saved in that folder.
#[test]
fn random_scenes_are_solved_or_refused() {
    let seeds = std::env::var("CANDYCORN_SCENES").unwrap_or_else(|_| "0..6".to_owned());
    let (first, end) = seeds.split_once("..").unwrap();
    let (mut right, mut right_with_ends, mut refused, mut wrong) = (0, 0, 0, 0);
    for seed in first.parse::<u64>().unwrap()..end.parse().unwrap() {
        let (stage, bytes, about) = scene(seed);
        let solved =
            |entry: candycorn::Result<Entry>| entry.and_then(|it| it.maze().map(drop).map(|()| it));
        let unaided = solved(Reader::new(&bytes[..]).next().unwrap());
        let is_unaided = unaided.is_ok();
        let ends = stage.sketch.ends.map(|end| stage.pixel(end));
        let entry = unaided
            .inspect_err(|why| println!("{about}: {why}"))
            .or_else(|_| solved(with_ends(&bytes, ends)));
        if let Some(folder) = std::env::var_os("CANDYCORN_GALLERY") {
            let path = std::path::Path::new(&folder).join(format!("{seed}.jpg"));
            std::fs::write(&path, &bytes).unwrap();
            if let Ok(entry) = &entry {
                let file = std::fs::File::create(path.with_extension("png")).unwrap();
                Scene::new(entry).routes(&[Walk::Shortest]).write_png(file).unwrap();
            }
        }
        match entry {
            Ok(entry) if !is_right(&entry, &stage) => {
                wrong += 1;
                println!("wrong: {about}");
            }
            Ok(_) if is_unaided => right += 1,
            Ok(_) => right_with_ends += 1,
            Err(_) => refused += 1,
        }
    }
    println!(
        "{right} right, {right_with_ends} right with the ends given, {refused} refused, {wrong} wrong"
    );
    assert!(right > 0 && right >= 8 * (right_with_ends + refused) && right >= 50 * wrong);
}

#[test]
fn narrow_paths_letters_and_sharp_corners_are_told_apart() {
    // These have dots on paths, long roads, letters by a wall, a sheet aslant, a decoy within,
    // and a sheet that fits a grid of one square.
    for seed in [104, 110, 114, 189, 398, 501] {
        let (stage, bytes, about) = scene(seed);
        assert!(is_right(&only(bytes), &stage), "{about}");
    }
}

#[test]
fn an_end_on_a_printed_mark_stays_in_its_corridor() {
    for marks in [Marks::Badges, Marks::Letters] {
        let rng = &mut Rng::new(3);
        let stage = Stage::new(Setting::Table, marks, rng);
        // Each end is on the mark's rim, toward the outer wall.
        let [[a, b], [c, d]] = stage.sketch.ends;
        let ends = [[a, b - 0.2], [c, d + 0.2]].map(|end| stage.pixel(end));
        let entry = with_ends(&save(stage.photograph(rng), ImageFormat::Png), ends).unwrap();
        assert!(is_right(&entry, &stage), "{marks:?}");
    }
}

#[test]
fn a_pixel_is_an_end_in_a_fitted_picture_too() {
    let bytes = save(paint(&sample(), Look { margin: 20, ..SITE }), ImageFormat::Png);
    let middle = |row: f32, col: f32| [29.0 + 16.0 * col, 29.0 + 16.0 * row];
    let entry = with_ends(&bytes, [middle(2.0, 3.0), middle(7.0, 10.4)]).unwrap();
    let maze = entry.maze().unwrap();
    assert_eq!(maze.layout().unit(), Unit::Cells);
    assert_eq!(
        (maze.start(), maze.exits().next()),
        (Position::new(2, 3), Some(Position::new(7, 10)))
    );
    assert!(
        with_ends(&bytes, [middle(2.0, 3.0), [999.0; 2]])
            .unwrap_err()
            .message()
            .contains("outside")
    );
    assert!(with_ends(b"S.E", [[0.0; 2]; 2]).unwrap_err().message().contains("no picture"));
}

#[test]
fn a_fitted_mazes_waypoints_are_its_turns() {
    let maze: Maze = "#.###\n#...#\n###.#\n###.#\n###.#".parse().unwrap();
    let entry = only(save(paint(&maze, Look { wall: 10, corridor: 10, ..SITE }), ImageFormat::Png));
    let record = Record::new("-", &entry, maze.solve()).unwrap().with_moves().unwrap();
    let turns = [(5, 15), (15, 15), (15, 35), (45, 35)].map(|(row, col)| Position::new(row, col));
    assert_eq!(record.waypoints.unwrap(), turns);
    assert_eq!(Entry::from(maze).waypoints().unwrap(), None);
}

#[test]
fn the_walls_can_be_named_by_their_colour() {
    // The blue blocks inside the white frame are a maze, and so are the white ones.
    let look = Look {
        wall: 8,
        corridor: 8,
        margin: 8,
        colours: [Rgba([30, 60, 200, 255]), WHITE],
        ..SITE
    };
    let maze = maze_for(look, &mut Rng::new(1));
    let bytes = save(paint(&maze, look), ImageFormat::Png);
    let layout = |reader: Reader<&[u8]>| Some(reader.last()?.ok()?.layout().clone());
    for wall in ["dark", "Blue", "#1e3cc8", "#23c"] {
        assert_eq!(
            layout(Reader::new(&bytes[..]).wall(wall)).as_ref(),
            Some(maze.layout()),
            "{wall}"
        );
    }
    assert_eq!(layout(Reader::new(&bytes[..]).floor("white")).as_ref(), Some(maze.layout()));
    assert_ne!(layout(Reader::new(&bytes[..]).floor("blue")).as_ref(), Some(maze.layout()));
    let entry = Reader::new(&bytes[..]).wall("bleu").next().unwrap().unwrap();
    assert!(warnings(&entry)[0].contains("is no colour"));
}

#[test]
fn a_marks_colour_opens_no_wall_in_a_coarse_jpeg() {
    let colours = [Rgba([20, 30, 140, 255]), Rgba([235, 240, 255, 255])];
    let (rng, mut right) = (&mut Rng::new(1), 0);
    for _ in 0..24 {
        let look = Look {
            wall: 1,
            corridor: rng.between(6, 9),
            margin: rng.between(0, 9),
            colours,
            ..SITE
        };
        let layout =
            Recipe::cells(6, 6).seeded(1).unwrap().maze(rng.between(1, 999) as u64).unwrap();
        let maze =
            Maze::new(layout.layout().clone(), Position::new(1, 1), [Position::new(4, 4)]).unwrap();
        let mut picture = paint(&maze, look);
        // These marks fill their cells, so that they touch the walls.
        for (cell, colour) in [(1, [0, 200, 0, 255]), (4, [230, 0, 0, 255])] {
            let at = look.margin + 1 + cell * (look.corridor + 1);
            fill(&mut picture, [at, at, at + look.corridor, at + look.corridor], Rgba(colour));
        }
        let Ok(found) = read(&jpeg(picture, rng.between(20, 35) as u8)) else { continue };
        assert_eq!(found.solve().shortest(), maze.solve().shortest(), "{look:?}");
        right += 1;
    }
    assert!(right >= 10, "only {right} of 24 were read");
}

#[test]
fn a_weave_is_refused_as_one() {
    // Five passages run down, and two run across above them. Each is three cells wide.
    let passage = |cell: Position| match (cell.row() % 8, cell.col() % 4) {
        (4..7, _) => 1,
        (_, 0..3) => 2,
        _ => 0,
    };
    let is_open = |cell: Position, side: Direction| {
        let next = match side {
            Direction::East if cell.col() < 18 => Position::new(cell.row(), cell.col() + 1),
            Direction::South if cell.row() < 18 => Position::new(cell.row() + 1, cell.col()),
            _ => return false,
        };
        passage(cell) == passage(next)
    };
    let (start, exit) = (Position::new(0, 5), Position::new(18, 5));
    let maze = Maze::new(Layout::from_cells(19, 19, is_open).unwrap(), start, [exit]).unwrap();
    let mut picture = paint(&maze, Look { wall: 1, corridor: 5, margin: 4, ..SITE });
    // A drawing has no posts where no wall meets them.
    for (x, y) in (1..19).flat_map(|col| (1..19).map(move |row| (4 + 6 * col, 4 + 6 * row))) {
        if [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].iter().all(|&it| picture[it] == WHITE) {
            picture[(x, y)] = WHITE;
        }
    }
    let bytes = save(picture, ImageFormat::Png);
    let error =
        with_ends(&bytes, [[37.0, 7.0], [37.0, 115.0]]).and_then(Entry::into_maze).unwrap_err();
    assert!(error.message().contains("weave"), "{error}");

    // Here the gaps between the passages are as wide as they are.
    let is_open = |cell: Position, side: Direction| match side {
        Direction::East => cell.row() % 4 == 2 && cell.col() < 8,
        Direction::South => {
            cell.col() % 2 == 1 && [0, 3].contains(&(cell.row() % 4)) && cell.row() < 8
        }
        _ => false,
    };
    let (layout, start) = (Layout::from_cells(9, 9, is_open).unwrap(), Position::new(0, 3));
    let maze = Maze::new(layout, start, [Position::new(8, 3)]).unwrap();
    let bytes = save(paint(&maze, SITE), ImageFormat::Png);
    let read = Reader::new(&bytes[..]).start(start).exit(Position::new(8, 3)).next().unwrap();
    assert!(read.unwrap_err().message().contains("weave"));
}

#[test]
fn a_traced_maze_that_is_walled_in_two_has_no_route() {
    let rng = &mut Rng::new(1);
    let mut sketch = crate::sketches::Sketch::new(crate::sketches::Shape::Round, 4, rng);
    sketch.walls.push(sketch.way[sketch.way.len() / 2].clone());
    let picture = crate::sketches::Camera { pitch: 16.0, ..crate::sketches::Camera::SCANNER }
        .take(&sketch, rng);
    let entry = only(save(picture, ImageFormat::Png));
    assert_eq!((entry.maze().unwrap().solve().shortest(), waypoints(&entry).len()), (None, 0));
}

#[test]
fn tilted_stripes_are_no_maze() {
    let stripes =
        RgbaImage::from_fn(160, 160, |x, y| if (3 * x + y) % 40 < 10 { BLACK } else { WHITE });
    assert_eq!(
        refusal(save(imageops::blur(&stripes, 0.5), ImageFormat::Png)),
        "found no maze in this picture"
    );
}

#[test]
fn a_mono_drawing_reads_back() {
    for recipe in [Recipe::squares(11, 9), Recipe::cells(6, 5)] {
        let doors: Maze = recipe.seeded(1).unwrap().maze(1).unwrap();
        let inner =
            Maze::new(doors.layout().clone(), Position::new(1, 1), [Position::new(3, 3)]).unwrap();
        for maze in [doors, inner] {
            let mut png = Vec::new();
            let entry = Entry::from(maze.clone());
            Scene::new(&entry)
                .routes(&[])
                .look(DrawnLook::new().mono())
                .write_png(&mut png)
                .unwrap();
            assert_eq!(read(&png).unwrap().solve(), maze.solve());
            assert_eq!(read(&png).unwrap().start(), maze.start());
        }
    }
}
