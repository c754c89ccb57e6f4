//! Pictures that no grid fits, and routes drawn on pictures.

use candycorn::draw::Scene;
use candycorn::{Entry, ErrorKind, Maze, Position, Reader, Unit, Walk};
use image::{ImageFormat, Rgba, RgbaImage};

use crate::formats::{only, refusal, warnings};
use crate::painting::{BLACK, SITE, WHITE, fill, jpeg, paint, sample, save};
use crate::rng::Rng;
use crate::sketches::{Camera, Point, Shape, Side, Sketch, middle};

fn cross(a: [Point; 2], b: [Point; 2]) -> bool {
    let is_left = |[from, to]: [Point; 2], at: Point| {
        (to[0] - from[0]) * (at[1] - from[1]) > (to[1] - from[1]) * (at[0] - from[0])
    };
    is_left(a, b[0]) != is_left(a, b[1]) && is_left(b, a[0]) != is_left(b, a[1])
}

pub fn apart(a: Point, b: Point) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// Whether a line goes from door to door, through the true route's openings in order and through
/// no wall. It may go either way.
pub fn is_true(mut line: Vec<Point>, sketch: &Sketch, camera: Camera) -> bool {
    let seen =
        |side: &Side| -> Side { side.iter().map(|&point| camera.pixel(sketch, point)).collect() };
    let doors = sketch.doors.each_ref().map(|door| middle(&seen(door)));
    if line.first().is_some_and(|&first| apart(first, doors[1]) < apart(first, doors[0])) {
        line.reverse();
    }
    let crossing = |side: &Side| {
        let side = seen(side);
        let is_near = |step: &[Point]| apart(step[0], side[0]) < 3.0 * camera.pitch;
        line.windows(2).position(|step| {
            is_near(step) && side.windows(2).any(|it| cross([it[0], it[1]], [step[0], step[1]]))
        })
    };
    let is_at = |end: Option<&Point>, door: Point| {
        end.is_some_and(|&end| apart(end, door) < 1.5 * camera.pitch)
    };
    let crossings: Option<Vec<usize>> = sketch.way.iter().map(crossing).collect();
    is_at(line.first(), doors[0])
        && is_at(line.last(), doors[1])
        && crossings.is_some_and(|steps| steps.is_sorted())
        && sketch.walls.iter().all(|wall| crossing(wall).is_none())
}

pub fn shortest(maze: &Maze) -> Vec<Point> {
    maze.shortest_route().map(|at| [at.col() as f32 + 0.5, at.row() as f32 + 0.5]).collect()
}

/// Set `CANDYCORN_TRACINGS` to `FIRST..END` for other seeds, and pass `--nocapture` to see the shares.
#[test]
fn random_photographs_are_traced_along_their_true_routes() {
    let seeds = std::env::var("CANDYCORN_TRACINGS").unwrap_or_else(|_| "0..6".to_owned());
    let (first, end) = seeds.split_once("..").unwrap();
    let (mut right, mut refused, mut wrong) = (0, 0, 0);
    for seed in first.parse::<u64>().unwrap()..end.parse().unwrap() {
        let rng = &mut Rng::new(seed);
        let shape = [Shape::Round, Shape::Hexagonal, Shape::Diamond][seed as usize % 3];
        let (sketch, camera) =
            (Sketch::new(shape, rng.between(3, 8) as i32, rng), Camera::any(rng));
        let bytes = jpeg(camera.take(&sketch, rng), rng.between(40, 95) as u8);
        let entry = Reader::new(&bytes[..]).next().unwrap();
        assert!(entry.iter().all(|entry| !entry.warnings().is_empty()));
        match entry.and_then(Entry::into_maze) {
            Ok(maze) if is_true(shortest(&maze), &sketch, camera) => right += 1,
            Ok(_) => {
                wrong += 1;
                println!("wrong: seed {seed}, {shape:?}, {camera:?}");
            }
            Err(error) => {
                refused += 1;
                println!("refused: seed {seed}, {shape:?}, {camera:?}: {error}");
            }
        }
    }
    println!("{right} right, {refused} refused, {wrong} wrong");
    assert!(right > 0 && right >= 100 * (refused + wrong));
}

fn round() -> Sketch {
    Sketch::new(Shape::Round, 5, &mut Rng::new(1))
}

fn scan(sketch: &Sketch) -> RgbaImage {
    Camera::SCANNER.take(sketch, &mut Rng::new(1))
}

fn position(sketch: &Sketch, point: Point) -> Position {
    let [x, y] = Camera::SCANNER.pixel(sketch, point);
    Position::new(y as usize, x as usize)
}

fn with_doors_shut(doors: usize) -> Sketch {
    let mut sketch = round();
    sketch.walls.extend_from_slice(&sketch.doors[2 - doors..]);
    sketch
}

#[test]
fn a_tracing_counts_in_the_pictures_own_pixels_and_says_so() {
    // The second is large enough to be reduced.
    for pitch in [24.0, 90.0] {
        let (sketch, camera) = (round(), Camera { pitch, ..Camera::SCANNER });
        let picture = camera.take(&sketch, &mut Rng::new(1));
        let entry = only(save(picture.clone(), ImageFormat::Png));
        let (maze, layout) = (entry.maze().unwrap(), entry.layout());
        assert_eq!((layout.unit(), layout.width()), (Unit::Pixels, picture.width() as usize));
        assert!(is_true(shortest(maze), &sketch, camera));
        assert!(maze.solve().left().is_some() && maze.solve().right().is_some());
        assert!(
            warnings(&entry)[0].contains("traced") && warnings(&entry)[0].contains("--on-picture")
        );
    }
}

#[test]
fn a_traced_exit_takes_its_wall_along_when_it_is_moved() {
    let sketch = round();
    let entry = only(save(scan(&sketch), ImageFormat::Png));
    let mut edited = candycorn::Sketch::of(&entry);
    assert_eq!(edited.to_entry(None).unwrap().maze().unwrap(), entry.maze().unwrap());
    let route = Vec::from_iter(entry.maze().unwrap().shortest_route());
    for exit in [route[route.len() / 3], route[route.len() / 2], route[route.len() - 1]] {
        edited.move_exit(None, exit).unwrap();
        let moved = edited.to_entry(Some(&entry)).unwrap();
        let counts = moved.maze().unwrap().solve();
        assert!(counts.left().and(counts.right()).and(counts.shortest()).is_some(), "{exit}");
        edited = candycorn::Sketch::of(&moved);
    }
    assert_eq!(
        edited.to_entry(None).unwrap().maze().unwrap().solve(),
        entry.maze().unwrap().solve()
    );
}

#[test]
fn one_door_leads_to_the_middle() {
    let sketch = with_doors_shut(1);
    let maze = only(save(scan(&sketch), ImageFormat::Png)).into_maze().unwrap();
    let (exit, centre) = (maze.exits().next().unwrap(), position(&sketch, [0.0; 2]));
    assert!(exit.row().abs_diff(centre.row()).max(exit.col().abs_diff(centre.col())) < 12);
    assert!(maze.solve().left().is_some() && maze.solve().right().is_some());
}

#[test]
fn the_gap_between_a_maze_and_a_line_beside_it_is_no_way_through() {
    let mut sketch = with_doors_shut(1);
    sketch.walls.push(vec![[-8.0, -4.0], [-8.0, -7.6], [8.0, -7.6], [8.0, -9.0]]);
    assert!(warnings(&only(save(scan(&sketch), ImageFormat::Png)))[0].contains("the middle"));
}

#[test]
fn a_closed_maze_needs_marks_or_positions() {
    let sketch = with_doors_shut(2);
    let mut picture = scan(&sketch);
    let bytes = save(picture.clone(), ImageFormat::Png);
    assert!(refusal(&bytes).contains("found no door and no mark"));

    let (on_ink, on_floor) =
        (position(&sketch, middle(&sketch.doors[0])), position(&sketch, [0.0; 2]));
    let maze = Reader::new(&bytes[..])
        .start(on_ink)
        .exit(on_floor)
        .next()
        .unwrap()
        .unwrap()
        .into_maze()
        .unwrap();
    assert!(maze.start() != on_ink && maze.start().row().abs_diff(on_ink.row()) < 12);
    assert_eq!((maze.exits().next(), maze.solve().left().is_some()), (Some(on_floor), true));
    let outside =
        Reader::new(&bytes[..]).start(Position::new(9999, 0)).exit(on_floor).next().unwrap();
    assert!(outside.unwrap_err().message().contains("outside the maze"));

    let start = position(&sketch, [0.3, -5.5]);
    for (at, colour) in [(start, [0, 170, 0, 255]), (on_floor, [220, 0, 0, 255])] {
        fill(&mut picture, [at.col() - 4, at.row() - 4, at.col() + 4, at.row() + 4], Rgba(colour));
    }
    let maze = only(save(picture, ImageFormat::Png)).into_maze().unwrap();
    assert_eq!((maze.start(), maze.exits().next()), (start, Some(on_floor)));
}

#[test]
fn text_scenery_and_a_blank_page_are_refused() {
    let rng = &mut Rng::new(1);
    let noise = RgbaImage::from_fn(200, 200, |_, _| Rgba([rng.between(0, 255) as u8; 4]));
    let tiny =
        RgbaImage::from_fn(12, 9, |_, _| Rgba([0, 0, 0, 0].map(|_| rng.between(0, 255) as u8)));
    let clouds = image::imageops::resize(&tiny, 480, 360, image::imageops::FilterType::CatmullRom);
    // Lines of words, from the title of a drawing.
    let (entry, mut png) = (Entry::from("2 1 SE".parse::<Maze>().unwrap()), Vec::new());
    Scene::new(&entry)
        .routes(&[])
        .title("The farm opens at nine, and cider is served")
        .write_png(&mut png)
        .unwrap();
    let title = image::imageops::crop_imm(&image::load_from_memory(&png).unwrap(), 0, 16, 500, 26)
        .to_image();
    let mut text = RgbaImage::from_pixel(520, 300, WHITE);
    (0..10)
        .for_each(|line| image::imageops::overlay(&mut text, &title, line % 3 * 7, 20 + 26 * line));
    for picture in [
        noise,
        clouds,
        text,
        RgbaImage::from_pixel(50, 50, WHITE),
        RgbaImage::from_pixel(1, 1, BLACK),
    ] {
        assert_eq!(refusal(save(picture, ImageFormat::Png)), "found no maze in this picture");
    }
}

#[test]
fn a_picture_past_the_limit_is_not_traced() {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 8192, 8192);
    encoder.set_depth(png::BitDepth::One);
    encoder.write_header().unwrap().write_image_data(&vec![0xFF; 1024 * 8192]).unwrap();
    let error = Reader::new(&bytes[..]).next().unwrap().unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.message().contains("64 megapixels"));
}

fn drawn(entry: &Entry, walks: &[Walk]) -> RgbaImage {
    let mut png = Vec::new();
    Scene::new(entry).routes(walks).on_picture().unwrap().write_png(&mut png).unwrap();
    image::load_from_memory(&png).unwrap().into_rgba8()
}

#[test]
fn routes_change_nothing_else_in_the_picture_and_stay_off_its_walls() {
    for picture in [scan(&round()), paint(&sample(), SITE)] {
        let entry = only(save(picture.clone(), ImageFormat::Png));
        assert!(drawn(&entry, &[]) == picture);
        for walk in Walk::CONTEST {
            let solved = drawn(&entry, &[walk]);
            let changed =
                || picture.pixels().zip(solved.pixels()).filter(|(before, after)| before != after);
            assert!(solved.dimensions() == picture.dimensions() && changed().count() > 280);
            assert!(changed().all(|(before, _)| *before != BLACK), "{walk:?}");
        }
    }
    assert!(Scene::new(&sample().into()).on_picture().is_err());
}

#[test]
fn the_shortest_route_is_drawn_along_the_middle_of_its_corridors() {
    let (sketch, mut svg) = (round(), Vec::new());
    let entry = only(save(scan(&sketch), ImageFormat::Png));
    Scene::new(&entry).routes(&[Walk::Shortest]).write_svg(&mut svg).unwrap();
    let text = String::from_utf8(svg).unwrap();
    let svg = roxmltree::Document::parse(&text).unwrap();
    assert!(svg.descendants().any(|node| node.has_tag_name("image")));
    let path = svg.descendants().find(|node| node.attribute("id") == Some("shortest")).unwrap();
    let point = |text: &str| {
        text.trim().split_once(' ').and_then(|(x, y)| Some([x.parse().ok()?, y.parse().ok()?]))
    };
    let line: Vec<Point> =
        path.attribute("d").unwrap().split(['M', 'L', 'h', 'v']).filter_map(point).collect();
    // A corridor is 21 pixels wide, and the route itself passes within 5 of every corner.
    let (picture, around) =
        (scan(&sketch), || (-7..=7).flat_map(|x| (-7..=7).map(move |y| [x as f32, y as f32])));
    let is_central = |[x, y]: &&Point| {
        around()
            .filter(|&step| apart(step, [0.0; 2]) <= 7.0)
            .all(|[right, down]| picture[((x + right) as u32, (y + down) as u32)] != BLACK)
    };
    assert!(100 * line.iter().filter(is_central).count() > 99 * line.len());
    assert!(is_true(line, &sketch, Camera::SCANNER));
}

#[test]
fn the_sample_photograph_ends_in_its_middle_at_other_sizes() {
    let sample = image::load_from_memory(include_bytes!("../../samples/round.jpg")).unwrap();
    for width in [1000, 1400] {
        let resized = sample.resize(width, width, image::imageops::FilterType::CatmullRom);
        let mut file = std::io::Cursor::new(Vec::new());
        resized.write_to(&mut file, image::ImageFormat::Png).unwrap();
        let entry = candycorn::Reader::new(&file.get_ref()[..]).next().unwrap().unwrap();
        let exit = entry.maze().unwrap().exits().next().unwrap();
        let [row, col] = [exit.row(), exit.col()].map(|at| at * 640 / width as usize);
        assert!(row.abs_diff(214) < 9 && col.abs_diff(325) < 9, "{width}: {exit}");
    }
}
