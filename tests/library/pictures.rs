//! Pictures painted here, apart from the product's own drawing code.

use std::io::Cursor;

use candycorn::generate::{Algorithm, Recipe};
use candycorn::{Direction, ErrorKind, Format, Maze, Position, Reader, Unit, Writer};
use image::codecs::jpeg::JpegEncoder;
use image::imageops::{self, FilterType};
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

use crate::dice::Dice;

const BLACK: Rgba<u8> = Rgba([0, 0, 0, 255]);
const WHITE: Rgba<u8> = Rgba([255; 4]);

#[derive(Clone, Copy, Debug)]
struct Look {
    wall: usize,
    corridor: usize,
    margin: usize,
    colours: [Rgba<u8>; 2],
    caption: bool,
    marks: bool,
}

const SITE: Look = Look {
    wall: 2,
    corridor: 14,
    margin: 0,
    colours: [BLACK, WHITE],
    caption: false,
    marks: false,
};

fn rows(maze: &Maze) -> Vec<Vec<u8>> {
    let mut writer = Writer::new(Vec::new(), Format::Grid);
    writer.write(&maze.clone().into()).unwrap();
    writer.into_inner().trim_ascii().split(|&byte| byte == b'\n').map(<[u8]>::to_vec).collect()
}

fn fill(picture: &mut RgbaImage, [x, y, right, bottom]: [usize; 4], colour: Rgba<u8>) {
    for (x, y) in (x..right).flat_map(|x| (y..bottom).map(move |y| (x, y))) {
        picture.put_pixel(x as u32, y as u32, colour);
    }
}

fn paint(maze: &Maze, look: Look) -> RgbaImage {
    let (rows, above) = (rows(maze), if look.caption { 24 } else { 0 });
    let cut = |index: usize| {
        look.margin + index / 2 * (look.wall + look.corridor) + index % 2 * look.wall
    };
    let (width, height) = (cut(rows[0].len()) + look.margin, above + cut(rows.len()) + look.margin);
    let mut picture = RgbaImage::from_pixel(width as u32, height as u32, look.colours[1]);
    let square =
        |row: usize, col: usize| [cut(col), above + cut(row), cut(col + 1), above + cut(row + 1)];
    for (row, text) in rows.iter().enumerate() {
        for col in (0..text.len()).filter(|&col| text[col] == b'#') {
            fill(&mut picture, square(row, col), look.colours[0]);
        }
    }
    for x in (width / 4..width * 2 / 3).step_by(5).filter(|_| look.caption) {
        fill(&mut picture, [x, 5 + x % 3, x + 2, 13], look.colours[0]);
    }
    let marks = [
        (maze.start(), Rgba([10, 200, 20, 255])),
        (maze.exits().next().unwrap(), Rgba([240, 20, 20, 255])),
    ];
    for (end, colour) in marks.into_iter().filter(|_| look.marks) {
        let at =
            |index: usize| if maze.layout().unit() == Unit::Cells { 2 * index + 1 } else { index };
        let ([x, y, right, bottom], inset) =
            (square(at(end.row()), at(end.col())), look.corridor / 5);
        fill(&mut picture, [x + inset, y + inset, right - inset, bottom - inset], colour);
    }
    picture
}

fn save(picture: RgbaImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn jpeg(picture: RgbaImage, quality: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    DynamicImage::from(picture)
        .into_rgb8()
        .write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, quality))
        .unwrap();
    bytes
}

fn read(bytes: &[u8]) -> candycorn::Result<Maze> {
    Reader::new(bytes).next().unwrap()?.into_maze()
}

/// A maze whose ends are what a picture of it says: random places if it is marked, else its gaps.
fn maze_for(look: Look, dice: &mut Dice) -> Maze {
    let (width, height, is_thin) =
        (dice.between(4, 22), dice.between(4, 22), look.wall != look.corridor);
    let algorithms =
        [Algorithm::Backtracker, Algorithm::Kruskal, Algorithm::Prim, Algorithm::Scatter];
    let recipe =
        if is_thin { Recipe::cells(width, height) } else { Recipe::squares(width + 5, height + 5) };
    let recipe = recipe.algorithm(dice.pick(&algorithms[..if is_thin { 3 } else { 4 }]));
    let maze = recipe
        .loops(dice.pick(&[0.0, 0.1, 0.3]))
        .seeded(1)
        .unwrap()
        .maze(dice.between(0, 1 << 30) as u64)
        .unwrap();
    let layout = maze.layout();
    if look.marks {
        let mut anywhere = || {
            Position::new(dice.between(1, layout.height() - 2), dice.between(1, layout.width() - 2))
        };
        let mut floor =
            std::iter::repeat_with(&mut anywhere).filter(|&position| layout.is_floor(position));
        let start = floor.next().unwrap();
        let exit = floor
            .find(|exit| exit.row().abs_diff(start.row()) + exit.col().abs_diff(start.col()) > 0)
            .unwrap();
        return Maze::new(layout.clone(), start, [exit]).unwrap();
    }
    if is_thin {
        return maze;
    }
    let unmarked = rows(&maze)
        .join(&b'\n')
        .iter()
        .map(|&byte| if b"SE".contains(&byte) { '.' } else { byte.into() })
        .collect::<String>();
    unmarked.parse().unwrap()
}

/// What the reader made of one random picture, and the pixels from one cell to the next in it.
fn trial(seed: u64) -> (Result<bool, candycorn::Error>, f64, String) {
    let dice = &mut Dice::new(seed);
    let colours = dice.pick(&[
        [BLACK, WHITE],
        [BLACK, WHITE],
        [Rgba([220, 220, 230, 255]), Rgba([30, 30, 40, 255])],
        [Rgba([20, 90, 30, 255]), Rgba([245, 235, 200, 255])],
        [Rgba([20, 30, 140, 255]), Rgba([235, 240, 255, 255])],
        [BLACK, Rgba([0; 4])],
    ]);
    let pitch = dice.between(4, 24);
    let (wall, corridor) = match dice.between(1, (pitch * 3 / 10).max(1)) {
        _ if dice.one_in(3) => (pitch / 2 - 1, pitch / 2 - 1),
        wall => (wall, pitch - wall),
    };
    let margin = dice.between(0, 30) * dice.between(0, 2).min(1);
    let look = Look {
        wall,
        corridor,
        margin,
        colours,
        caption: margin > 0 && dice.one_in(4),
        marks: corridor > 4 && dice.one_in(4),
    };
    let maze = maze_for(look, dice);

    let mut picture = paint(&maze, look);
    let scale = if dice.one_in(3) { 1.0 } else { dice.between(50, 200) as f64 / 100.0 };
    // Under three pixels or so a cell or a block, the pixels can be exactly those of the other kind.
    let is_decidable = (wall + corridor) as f64 * scale >= if wall == corridor { 5.4 } else { 3.0 };
    let scale = if is_decidable { scale } else { 1.0 };
    let filter = dice.pick(&[
        FilterType::Nearest,
        FilterType::Triangle,
        FilterType::CatmullRom,
        FilterType::Lanczos3,
    ]);
    let [width, height] =
        [picture.width(), picture.height()].map(|side| (f64::from(side) * scale).round() as u32);
    picture = imageops::resize(&picture, width, height, filter);
    let quality = (colours[1][3] == 255 && dice.one_in(2)).then(|| dice.between(40, 95) as u8);
    let bytes = quality.map_or_else(
        || save(picture.clone(), ImageFormat::Png),
        |quality| jpeg(picture.clone(), quality),
    );
    let about =
        format!("seed {seed}: {look:?}, scale {scale}, {filter:?}, JPEG quality {quality:?}");
    (read(&bytes).map(|found| found == maze), (wall + corridor) as f64 * scale, about)
}

/// Set `CANDYCORN_PICTURES` for a longer run, and pass `--nocapture` to see the rate.
#[test]
fn random_pictures_are_read_exactly_or_refused() {
    let count = std::env::var("CANDYCORN_PICTURES").map_or(300, |count| count.parse().unwrap());
    let (mut large, mut refused, mut misread) = (0, Vec::new(), Vec::new());
    // Tiny cells with marks, a double outer wall, a maze in either colour, and a dropped line.
    let hard = [7289, 23796, 9969, 50400, 74828];
    for seed in (0..count).chain(hard.into_iter().filter(|&seed| seed >= count)) {
        let (outcome, pitch, about) = trial(seed);
        large += usize::from(pitch >= 6.0);
        match outcome {
            Ok(false) => misread.push(about),
            Err(error) if pitch >= 6.0 => refused.push(format!("{about}: {error}")),
            Ok(true) | Err(_) => {}
        }
    }
    println!("{}", refused.join("\n"));
    println!("of {large} pictures with 6 pixels a cell or more, {} were refused", refused.len());
    assert!(misread.is_empty(), "misread:\n{}", misread.join("\n"));
    assert!(refused.len() * 20 < large);
}

fn sample() -> Maze {
    Recipe::cells(12, 9).seeded(5).unwrap().maze(1).unwrap()
}

#[test]
fn every_file_format_reads_alike() {
    for format in [ImageFormat::Png, ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::WebP] {
        assert_eq!(read(&save(paint(&sample(), SITE), format)).unwrap(), sample(), "{format:?}");
    }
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
    let (dice, mut right) = (&mut Dice::new(1), 0);
    for colours in [[BLACK, WHITE], [BLACK, Rgba([0; 4])], [WHITE, BLACK]] {
        for percent in (42..=66).flat_map(|percent| [percent; 6]) {
            let margin = dice.between(0, 24);
            let look = Look { wall: 3, corridor: 7, margin, colours, caption: false, marks: true };
            let maze = maze_for(look, dice);
            let picture = paint(&maze, look);
            let [width, height] = [picture.width(), picture.height()].map(|n| n * percent / 100);
            let small = imageops::resize(&picture, width, height, FilterType::CatmullRom);
            // A wrong layout is a misread even if it has no ends, and so gives no maze.
            if let Ok(entry) = Reader::new(&save(small, ImageFormat::Png)[..]).next().unwrap() {
                assert_eq!(entry.maze().ok(), Some(&maze), "{look:?} at {percent}%");
                right += 1;
            }
        }
    }
    assert!(right >= 150, "only {right} of 450 were read");
}

#[test]
fn blocks_that_are_drawn_a_pixel_too_long_are_read() {
    for (size, margin) in [(3, 0), (5, 0), (10, 0), (10, 20), (15, 20), (16, 20), (25, 7)] {
        let look = Look { wall: size, corridor: size, margin, ..SITE };
        let maze = maze_for(look, &mut Dice::new(size as u64));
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
    assert_eq!(entry.warnings().count(), 1);
    assert_eq!(entry.into_maze().unwrap(), maze);
}

#[test]
fn what_no_grid_explains_is_refused() {
    let mut slanted = paint(&sample(), SITE);
    (0..40)
        .for_each(|step| fill(&mut slanted, [20 + step, 20 + step, 22 + step, 22 + step], BLACK));
    let mut half_a_wall = paint(&sample(), SITE);
    fill(&mut half_a_wall, [0, 52, 2, 59], WHITE);
    let mut two = RgbaImage::from_pixel(420, 146, WHITE);
    [0, 221].into_iter().for_each(|x| imageops::overlay(&mut two, &paint(&sample(), SITE), x, 0));
    let dice = &mut Dice::new(1);
    let noise = RgbaImage::from_fn(200, 200, |_, _| Rgba([dice.between(0, 255) as u8; 4]));
    for picture in [slanted, half_a_wall, two, noise, RgbaImage::from_pixel(50, 50, WHITE)] {
        let error = read(&save(picture, ImageFormat::Png)).unwrap_err();
        assert!(error.message().contains("no rectangular grid"), "{error}");
    }
}

fn one_of_each() -> Vec<Vec<u8>> {
    let picture = paint(&Recipe::cells(4, 3).seeded(1).unwrap().maze(1).unwrap(), SITE);
    let formats = [ImageFormat::Png, ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::WebP];
    formats
        .map(|format| save(picture.clone(), format))
        .into_iter()
        .chain([jpeg(picture.clone(), 90)])
        .collect()
}

#[test]
fn a_picture_that_was_cut_short_is_refused() {
    for bytes in one_of_each() {
        for length in [14, bytes.len() / 2, bytes.len() * 3 / 4] {
            assert_eq!(read(&bytes[..length]).unwrap_err().kind(), ErrorKind::Invalid);
        }
    }
}

#[test]
fn a_damaged_picture_is_refused_or_read_as_it_now_looks() {
    let (dice, mut read_anyway) = (&mut Dice::new(2), 0);
    for original in one_of_each() {
        let (maze, pixels) =
            (read(&original).unwrap(), image::load_from_memory(&original).unwrap());
        for _ in 0..150 {
            let mut bytes = original.clone();
            let reach = dice.pick(&[60, bytes.len() - 1]);
            bytes[dice.between(12, reach)] = dice.between(0, 255) as u8;
            let Ok(found) = read(&bytes) else { continue };
            // A byte can move or crop the whole picture. While the walls stay put, so must the maze.
            let (before, after) =
                (pixels.to_luma8(), image::load_from_memory(&bytes).unwrap().to_luma8());
            let changed =
                before.iter().zip(after.iter()).filter(|(a, b)| a.abs_diff(**b) > 100).count();
            if before.dimensions() == after.dimensions() && changed < SITE.wall * SITE.corridor {
                assert_eq!(found, maze);
                read_anyway += 1;
            }
        }
    }
    assert!(read_anyway >= 100, "{read_anyway}");
}
