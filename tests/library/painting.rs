//! Upright mazes painted here, apart from the product's own drawing code.

use std::io::Cursor;

use candycorn::generate::{Algorithm, Recipe};
use candycorn::{Format, Maze, Position, Reader, Unit, Writer};
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

use crate::rng::Rng;

pub const BLACK: Rgba<u8> = Rgba([0, 0, 0, 255]);
pub const WHITE: Rgba<u8> = Rgba([255; 4]);

#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub wall: usize,
    pub corridor: usize,
    pub margin: usize,
    pub colours: [Rgba<u8>; 2],
    pub caption: bool,
    pub marks: bool,
}

pub const SITE: Look = Look {
    wall: 2,
    corridor: 14,
    margin: 0,
    colours: [BLACK, WHITE],
    caption: false,
    marks: false,
};

pub fn rows(maze: &Maze) -> Vec<Vec<u8>> {
    let mut writer = Writer::new(Vec::new(), Format::Grid);
    writer.write(&maze.clone().into()).unwrap();
    writer.into_inner().trim_ascii().split(|&byte| byte == b'\n').map(<[u8]>::to_vec).collect()
}

pub fn fill(picture: &mut RgbaImage, [x, y, right, bottom]: [usize; 4], colour: Rgba<u8>) {
    for (x, y) in (x..right).flat_map(|x| (y..bottom).map(move |y| (x, y))) {
        picture.put_pixel(x as u32, y as u32, colour);
    }
}

pub fn paint(maze: &Maze, look: Look) -> RgbaImage {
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

pub fn save(picture: RgbaImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn jpeg(picture: RgbaImage, quality: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    DynamicImage::from(picture)
        .into_rgb8()
        .write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, quality))
        .unwrap();
    bytes
}

pub fn read(bytes: &[u8]) -> candycorn::Result<Maze> {
    Reader::new(bytes).next().unwrap()?.into_maze()
}

/// A maze whose ends are what a picture of it says: random places if it is marked, else its gaps.
pub fn maze_for(look: Look, rng: &mut Rng) -> Maze {
    let (width, height, is_thin) =
        (rng.between(4, 22), rng.between(4, 22), look.wall != look.corridor);
    let algorithms =
        [Algorithm::Backtracker, Algorithm::Kruskal, Algorithm::Prim, Algorithm::Scatter];
    let recipe =
        if is_thin { Recipe::cells(width, height) } else { Recipe::squares(width + 5, height + 5) };
    let recipe = recipe.algorithm(rng.pick(&algorithms[..if is_thin { 3 } else { 4 }]));
    let maze = recipe
        .loops(rng.pick(&[0.0, 0.1, 0.3]))
        .seeded(1)
        .unwrap()
        .maze(rng.between(0, 1 << 30) as u64)
        .unwrap();
    let layout = maze.layout();
    if look.marks {
        let mut anywhere = || {
            Position::new(rng.between(1, layout.height() - 2), rng.between(1, layout.width() - 2))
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

pub fn sample() -> Maze {
    Recipe::cells(12, 9).seeded(5).unwrap().maze(1).unwrap()
}
