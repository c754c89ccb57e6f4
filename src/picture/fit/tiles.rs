//! Reading blocks that have grid lines between them, called tiles. Only the middle of each is read.
//!
//! These lines differ from thin walls in that they stand between *all* the tiles of one colour.

use std::ops::Range;

use super::axis::Axis;
use super::ink::{InkMap, NOISE};
use super::sample::{LevelRange, core};
use crate::maze::{BitGrid, Square};
use crate::message::Result;

/// The share of the pitch on each side of a tile that its lines may take.
const MARGIN: f64 = 0.25;
/// Of the borders between two tiles of a kind, at least this share has a line, or has none.
/// Marks may cover the rest.
const NEARLY_ALL: f64 = 0.9;
/// Fewer borders than this may all have a line by chance.
const LEAST_BORDERS: usize = 8;
/// If a smaller share of the tiles is dark, those are marks in a maze of thin walls.
const LEAST_WALL: f64 = 0.1;

/// The borders between two tiles of one kind.
#[derive(Default)]
struct Borders {
    all: usize,
    lined: usize,
}

impl Borders {
    fn are_lined(&self) -> bool {
        self.all >= LEAST_BORDERS && self.lined as f64 >= NEARLY_ALL * self.all as f64
    }

    fn are_plain(&self) -> bool {
        (self.all - self.lined) as f64 >= NEARLY_ALL * self.all as f64
    }
}

/// Reads the tiles' floor, or returns `None` if this grid is not that of the picture's tiles.
pub(super) fn sample(ink: &InkMap, [across, down]: [&Axis; 2]) -> Result<Option<BitGrid>> {
    let middle = |axis: &Axis, index: usize| core(axis, index, MARGIN * axis.pitch);
    let centre = |pixels: &Range<usize>| {
        let centre = (pixels.start + pixels.end) / 2;
        centre..centre + 1
    };
    let mut floor = BitGrid::new(across.squares(), down.squares())?;
    let (mut of_floor, mut of_wall) = (Borders::default(), Borders::default());
    for row in 0..floor.height() {
        for col in 0..floor.width() {
            let (xs, ys) = (middle(across, col), middle(down, row));
            let tile = LevelRange::of_area(ink, centre(&xs), ys.clone());
            let Some(is_floor) = tile.is_floor(255.0) else { return Ok(None) };
            if LevelRange::of_area(ink, xs.clone(), centre(&ys)).is_floor(255.0) != Some(is_floor) {
                return Ok(None);
            }
            floor.set(Square::new(row, col), is_floor);
            let mut count = |xs, ys| {
                let strip = LevelRange::of_area(ink, xs, ys);
                let borders = if is_floor { &mut of_floor } else { &mut of_wall };
                borders.all += 1;
                borders.lined += usize::from(strip.most - strip.least > f64::from(NOISE));
            };
            if col > 0 && floor.get(Square::new(row, col - 1)) == is_floor {
                count(middle(across, col - 1).end - 1..xs.start + 1, centre(&ys));
            }
            if row > 0 && floor.get(Square::new(row - 1, col)) == is_floor {
                count(centre(&xs), middle(down, row - 1).end - 1..ys.start + 1);
            }
        }
    }
    let has_lines = of_floor.are_lined() || of_floor.are_plain() && of_wall.are_lined();
    let wall_share = 1.0 - floor.count() as f64 / (floor.width() * floor.height()) as f64;
    Ok((has_lines && wall_share >= LEAST_WALL && of_floor.all > 0).then_some(floor))
}
