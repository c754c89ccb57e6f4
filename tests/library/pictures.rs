//! Pictures that a grid fits.

use candycorn::generate::Recipe;
use candycorn::{Direction, Maze, Position, Reader, Unit};
use image::imageops::{self, FilterType};
use image::{ImageFormat, Rgba, RgbaImage};

use crate::formats::{only, warnings};
use crate::painting::{BLACK, Look, SITE, WHITE, fill, jpeg, maze_for, paint, read, sample, save};
use crate::rng::Rng;

#[derive(Debug, PartialEq)]
enum Outcome {
    Right,
    /// The right walls with other ends, and a warning that marks may be lost.
    MarksLost,
    Misread,
    NotFitted(String),
}

fn outcome(bytes: &[u8], maze: &Maze) -> candycorn::Result<Outcome> {
    let entry = Reader::new(bytes).next().unwrap()?;
    let is_warned = warnings(&entry).iter().any(|it| it.contains("erased the marks"));
    Ok(match entry.into_maze()? {
        found if found.layout().unit() == Unit::Pixels => Outcome::NotFitted("traced".to_owned()),
        found if found == *maze => Outcome::Right,
        found if found.layout() == maze.layout() && is_warned => Outcome::MarksLost,
        _ => Outcome::Misread,
    })
}

/// What the reader made of one random picture, and the pixels from one cell to the next in it.
fn trial(seed: u64) -> (Outcome, f64, String) {
    let rng = &mut Rng::new(seed);
    let colours = rng.pick(&[
        [BLACK, WHITE],
        [BLACK, WHITE],
        [Rgba([220, 220, 230, 255]), Rgba([30, 30, 40, 255])],
        [Rgba([20, 90, 30, 255]), Rgba([245, 235, 200, 255])],
        [Rgba([20, 30, 140, 255]), Rgba([235, 240, 255, 255])],
        [BLACK, Rgba([0; 4])],
    ]);
    let pitch = rng.between(4, 24);
    let (wall, corridor) = match rng.between(1, (pitch * 3 / 10).max(1)) {
        _ if rng.one_in(3) => (pitch / 2 - 1, pitch / 2 - 1),
        wall => (wall, pitch - wall),
    };
    let margin = rng.between(0, 30) * rng.between(0, 2).min(1);
    let look = Look {
        wall,
        corridor,
        margin,
        colours,
        caption: margin > 0 && rng.one_in(4),
        marks: corridor > 4 && rng.one_in(4),
    };
    let maze = maze_for(look, rng);

    let mut picture = paint(&maze, look);
    let scale = if rng.one_in(3) { 1.0 } else { rng.between(50, 200) as f64 / 100.0 };
    // Under three pixels or so a cell or a block, the pixels can be exactly those of the other kind.
    let is_decidable = (wall + corridor) as f64 * scale >= if wall == corridor { 5.4 } else { 3.0 };
    let scale = if is_decidable { scale } else { 1.0 };
    let filter = rng.pick(&[
        FilterType::Nearest,
        FilterType::Triangle,
        FilterType::CatmullRom,
        FilterType::Lanczos3,
    ]);
    let [width, height] =
        [picture.width(), picture.height()].map(|side| (f64::from(side) * scale).round() as u32);
    picture = imageops::resize(&picture, width, height, filter);
    let quality = (colours[1][3] == 255 && rng.one_in(2)).then(|| rng.between(40, 95) as u8);
    let bytes = quality.map_or_else(
        || save(picture.clone(), ImageFormat::Png),
        |quality| jpeg(picture.clone(), quality),
    );
    let about =
        format!("seed {seed}: {look:?}, scale {scale}, {filter:?}, JPEG quality {quality:?}");
    let outcome = outcome(&bytes, &maze).unwrap_or_else(|why| Outcome::NotFitted(why.to_string()));
    (outcome, (wall + corridor) as f64 * scale, about)
}

/// Set `CANDYCORN_PICTURES` for a longer run, and pass `--nocapture` to see the rate.
#[test]
fn random_pictures_are_fitted_exactly_or_not_at_all() {
    let count = std::env::var("CANDYCORN_PICTURES").map_or(300, |count| count.parse().unwrap());
    let (mut large, mut refused, mut misread) = (0, Vec::new(), Vec::new());
    // Tiny cells with marks, a double outer wall, a maze in either colour, and a dropped line.
    let hard = [7289, 23796, 9969, 50400, 74828];
    for seed in (0..count).chain(hard.into_iter().filter(|&seed| seed >= count)) {
        let (outcome, pitch, about) = trial(seed);
        large += usize::from(pitch >= 6.0);
        match outcome {
            Outcome::Misread => misread.push(about),
            Outcome::MarksLost => println!("marks lost, with a warning: {about}"),
            Outcome::NotFitted(why) if pitch >= 6.0 => refused.push(format!("{about}: {why}")),
            Outcome::Right | Outcome::NotFitted(_) => {}
        }
    }
    println!("{}", refused.join("\n"));
    println!("of {large} pictures with 6 pixels a cell or more, {} were not fitted", refused.len());
    assert!(misread.is_empty(), "misread:\n{}", misread.join("\n"));
    assert!(refused.len() * 50 < large);
}

#[test]
fn a_jpeg_that_is_too_small_for_marks_warns_unless_the_ends_are_given() {
    assert_eq!(trial(58951).0, Outcome::MarksLost);

    let [small, large] = [4, 8].map(|size| Look { wall: size, corridor: size, ..SITE });
    let maze = maze_for(small, &mut Rng::new(1));
    let count = |reader: Reader<&[u8]>| warnings(&reader.last().unwrap().unwrap()).len();
    let bytes = jpeg(paint(&maze, small), 90);
    assert_eq!(count(Reader::new(&bytes[..])), 1);
    let exit = maze.exits().next().unwrap();
    assert_eq!(count(Reader::new(&bytes[..]).start(maze.start()).exit(exit)), 0);
    assert_eq!(count(Reader::new(&jpeg(paint(&maze, large), 90)[..])), 0);
    assert_eq!(count(Reader::new(&save(paint(&maze, small), ImageFormat::Png)[..])), 0);
}

#[test]
fn light_walls_on_nothing_are_read() {
    let look = Look { colours: [WHITE, Rgba([0; 4])], margin: 5, ..SITE };
    assert_eq!(read(&save(paint(&sample(), look), ImageFormat::Png)).unwrap(), sample());
}

#[test]
fn a_stretched_picture_is_read() {
    let picture = imageops::resize(&paint(&sample(), SITE), 400, 180, FilterType::Triangle);
    assert_eq!(read(&save(picture, ImageFormat::Png)).unwrap(), sample());
}

#[test]
fn small_marked_cells_are_not_taken_for_blocks() {
    let (rng, mut right) = (&mut Rng::new(1), 0);
    for colours in [[BLACK, WHITE], [BLACK, Rgba([0; 4])], [WHITE, BLACK]] {
        for percent in (42..=66).flat_map(|percent| [percent; 6]) {
            let margin = rng.between(0, 24);
            let look = Look { wall: 3, corridor: 7, margin, colours, caption: false, marks: true };
            let maze = maze_for(look, rng);
            let picture = paint(&maze, look);
            let [width, height] = [picture.width(), picture.height()].map(|n| n * percent / 100);
            let small = imageops::resize(&picture, width, height, FilterType::CatmullRom);
            // A wrong layout is a misread even if it has no ends, and so gives no maze.
            if let Ok(entry) = Reader::new(&save(small, ImageFormat::Png)[..]).next().unwrap()
                && entry.layout().unit() != Unit::Pixels
            {
                assert_eq!(entry.maze().ok(), Some(&maze), "{look:?} at {percent}%");
                right += 1;
            }
        }
    }
    assert!(right >= 190, "only {right} of 450 were read");
}

#[test]
fn blocks_that_are_drawn_a_pixel_too_long_are_read() {
    for (size, margin) in [(3, 0), (5, 0), (10, 0), (10, 20), (15, 20), (16, 20), (25, 7)] {
        let look = Look { wall: size, corridor: size, margin, ..SITE };
        let maze = maze_for(look, &mut Rng::new(size as u64));
        let exact = paint(&maze, look);
        let is_wall = |x: u32, y: u32| {
            [(0, 0), (1, 0), (0, 1), (1, 1)]
                .iter()
                .any(|&(left, up)| exact[(x.saturating_sub(left), y.saturating_sub(up))] == BLACK)
        };
        let long = RgbaImage::from_fn(exact.width(), exact.height(), |x, y| {
            if is_wall(x, y) { BLACK } else { WHITE }
        });
        assert_eq!(read(&save(long, ImageFormat::Png)).ok(), Some(maze), "{look:?}");
    }
}

#[test]
fn a_thicker_outer_wall_may_be_centred_on_the_grid() {
    for (wall, extra, scale) in [(1, 1, 1.3), (1, 1, 1.0), (3, 2, 1.0), (4, 3, 0.8)] {
        let thin = paint(&sample(), Look { wall, corridor: 28, margin: 20, ..SITE });
        let (mut picture, [right, bottom]) =
            (thin.clone(), [thin.width(), thin.height()].map(|side| side as usize - 20));
        for (x, y, _) in thin.enumerate_pixels().filter(|&(.., &colour)| colour == BLACK) {
            let (x, y) = (x as usize, y as usize);
            if x < 20 + wall || x >= right - wall {
                fill(&mut picture, [x - extra, y, x + extra + 1, y + 1], BLACK);
            }
            if y < 20 + wall || y >= bottom - wall {
                fill(&mut picture, [x, y - extra, x + 1, y + extra + 1], BLACK);
            }
        }
        let [width, height] =
            [thin.width(), thin.height()].map(|side| (f64::from(side) * scale) as u32);
        let picture = imageops::resize(&picture, width, height, FilterType::CatmullRom);
        assert_eq!(
            read(&save(picture, ImageFormat::Png)).unwrap(),
            sample(),
            "wall {wall}, scale {scale}"
        );
    }
}

#[test]
fn a_caption_as_wide_as_the_maze_is_no_part_of_it_but_a_straight_corridor_is() {
    let look = Look { margin: 30, ..SITE };
    let mut captioned = paint(&sample(), look);
    (30..224).step_by(6).for_each(|x| fill(&mut captioned, [x, 8, x + 2, 18], BLACK));
    assert_eq!(read(&save(captioned, ImageFormat::Png)).unwrap(), sample());

    let cut_in_two: Maze =
        "+-+-+-+\n| |   |\n+ + +-+\n       \n+-+ + +\n|   | |\n+-+-+-+".parse().unwrap();
    assert_eq!(read(&save(paint(&cut_in_two, look), ImageFormat::Png)).unwrap(), cut_in_two);
}

#[test]
fn a_route_drawn_in_red_is_no_exit() {
    let (maze, mut picture) = (sample(), paint(&sample(), SITE));
    let centre = |position: Position| (16 * position.col() + 8, 16 * position.row() + 8);
    for (from, way) in maze.shortest_route().zip(maze.shortest_route().moves()) {
        let (x, y) = centre(from);
        let reach = |toward| if way == toward { 16 } else { 0 };
        let line = [
            x - reach(Direction::West),
            y - reach(Direction::North),
            x + 2 + reach(Direction::East),
            y + 2 + reach(Direction::South),
        ];
        fill(&mut picture, line, Rgba([255, 0, 0, 255]));
    }
    let entry = Reader::new(&save(picture, ImageFormat::Png)[..]).next().unwrap().unwrap();
    assert_eq!(entry.warnings().len(), 1);
    assert_eq!(entry.into_maze().unwrap(), maze);
}

#[test]
fn what_no_grid_explains_is_not_fitted() {
    let mut slanted = paint(&sample(), SITE);
    (0..40)
        .for_each(|step| fill(&mut slanted, [20 + step, 20 + step, 22 + step, 22 + step], BLACK));
    let mut half_a_wall = paint(&sample(), SITE);
    fill(&mut half_a_wall, [0, 52, 2, 59], WHITE);
    let mut two = RgbaImage::from_pixel(420, 146, WHITE);
    [0, 221].into_iter().for_each(|x| imageops::overlay(&mut two, &paint(&sample(), SITE), x, 0));
    // A stub that ends in the middle of a cell is a whole wall of a grid twice as fine.
    let mut stub = paint(&sample(), SITE);
    fill(&mut stub, [0, 56, 10, 58], BLACK);
    for picture in [slanted, half_a_wall, two, stub] {
        let entry = Reader::new(&save(picture, ImageFormat::Png)[..]).next().unwrap();
        assert!(entry.is_err() || entry.unwrap().layout().unit() == Unit::Pixels);
    }
}

const BLOCKS: Look = Look { wall: 12, corridor: 12, ..SITE };
const PAINTS: [[u8; 4]; 5] = [
    [0, 0, 255, 255],
    [0, 0, 139, 255],
    [255, 255, 0, 255],
    [255, 0, 255, 255],
    [0, 200, 230, 255],
];

fn block(picture: &mut RgbaImage, at: Position, colour: [u8; 4]) {
    let [x, y] = [at.col(), at.row()].map(|index| 12 * index);
    fill(picture, [x, y, x + 12, y + 12], Rgba(colour));
}

#[test]
fn a_route_of_any_colour_is_floor() {
    let maze = maze_for(BLOCKS, &mut Rng::new(1));
    for colour in PAINTS {
        let mut picture = paint(&maze, BLOCKS);
        maze.shortest_route().for_each(|at| block(&mut picture, at, colour));
        let entry = only(save(picture, ImageFormat::Png));
        assert_eq!(entry.maze().unwrap(), &maze, "{colour:?}");
        assert!(warnings(&entry)[0].contains("for a drawn route"));
    }
}

#[test]
fn a_mark_of_any_colour_fills_a_missing_end() {
    let look = Look { marks: true, ..BLOCKS };
    let maze = maze_for(look, &mut Rng::new(2));
    for colour in PAINTS {
        let mut picture = paint(&maze, look);
        block(&mut picture, maze.start(), colour);
        let entry = only(save(picture, ImageFormat::Png));
        assert_eq!(entry.maze().unwrap(), &maze, "{colour:?}");
        assert!(warnings(&entry)[0].contains("mark as the start"));
    }
}

#[test]
fn thin_walls_may_be_of_two_colours() {
    let mut picture = paint(&sample(), SITE);
    for (x, _, pixel) in picture.enumerate_pixels_mut() {
        if *pixel == BLACK && (60..90).contains(&x) {
            *pixel = Rgba([0, 0, 200, 255]);
        }
    }
    let entry = only(save(picture, ImageFormat::Png));
    assert_eq!((entry.maze().unwrap(), warnings(&entry).len()), (&sample(), 0));
}

#[test]
fn tiles_may_have_lines_of_any_grey_between_them() {
    let maze = maze_for(BLOCKS, &mut Rng::new(3));
    for grey in [0, 128, 255] {
        let mut picture = paint(&maze, Look { wall: 20, corridor: 20, ..SITE });
        for (x, y, pixel) in picture.enumerate_pixels_mut() {
            if [x, y].iter().any(|at| matches!(at % 20, 0 | 19)) {
                *pixel = Rgba([grey, grey, grey, 255]);
            }
        }
        assert_eq!(read(&save(picture, ImageFormat::Png)).unwrap(), maze, "{grey}");
    }
}

#[test]
fn a_cropped_side_is_put_back_with_a_warning() {
    let is_shut = |maze: &Maze| {
        [maze.start_end()]
            .into_iter()
            .chain(maze.exit_ends())
            .all(|it| it.side() != Some(Direction::West))
    };
    let generator =
        Recipe::cells(12, 12).algorithm(candycorn::generate::Algorithm::Kruskal).seeded(1).unwrap();
    let maze = (1..).map(|number| generator.maze(number).unwrap()).find(is_shut).unwrap();
    let whole = paint(&maze, SITE);
    let cropped = imageops::crop_imm(&whole, 2, 0, whole.width() - 2, whole.height()).to_image();
    let entry = only(save(cropped, ImageFormat::Png));
    assert_eq!(entry.maze().unwrap(), &maze);
    assert!(warnings(&entry)[0].starts_with("the left side seems to be cropped off"));
}

#[test]
fn blocks_with_no_outer_wall_are_as_large_as_their_marks() {
    let maze: Maze = "S....\n####.\nE....".parse().unwrap();
    let mut picture = paint(&maze, BLOCKS);
    block(&mut picture, maze.start(), [0, 255, 0, 255]);
    block(&mut picture, Position::new(2, 0), [255, 0, 0, 255]);
    let entry = only(save(picture, ImageFormat::Png));
    assert_eq!((entry.maze().unwrap(), warnings(&entry).len()), (&maze, 1));
}

#[test]
fn no_route_in_a_picture_always_warns() {
    let maze: Maze = "#.###\n#.#.#\n#.#.#\n#.#.#\n###.#".parse().unwrap();
    assert!(
        warnings(&only(save(paint(&maze, BLOCKS), ImageFormat::Png)))[0].starts_with("no route")
    );
}
