//! Reading the squares of a proposed grid from the pixels. One square that is neither plainly wall
//! nor plainly floor rejects the grid.

use std::ops::Range;

use super::axis::Axis;
use super::ink::{InkMap, NOISE};
use crate::maze::{BitGrid, Direction, Square, walled_cells};
use crate::message::Result;

// These are shares of a whole wall's level. A square that is between the two rejects the grid.
/// The most that floor has on average, and in any one pixel.
const FLOOR: [f64; 2] = [0.27, 0.62];
/// The least that wall has on average, and in any one pixel.
const WALL: [f64; 2] = [0.6, 0.35];
/// The most level that a cell has on average, and in any one pixel.
const CLEAR_CELL: [f64; 2] = [50.0, 150.0];
/// The share of a block's pitch, on each side, that blur may reach.
const BLOCK_BLUR: f64 = 0.3;
/// Blur and the ends of lines spill this share of the pitch into a cell, and at least a pixel.
const SPILL: f64 = 0.06;
/// Sharp cells with a smaller pitch are pixel art, which has no spill and no room for any.
const PIXEL_ART: f64 = 7.0;
/// With a smaller pitch, a blurred mark reaches the walls round it.
const LEAST_MARKED_PITCH: f64 = 5.5;
/// A pixel that a wall covers less of than this is no part of it.
const SLIVER: f64 = 0.1;
/// This many places are enough to learn how dark a wall is.
const WALLS_SAMPLED: usize = 4096;

/// The pixels whose centres are in square `index`, less `margin` at each end, but one at least.
pub(super) fn core(axis: &Axis, index: usize, margin: f64) -> Range<usize> {
    let (start, end) = (axis.cuts[index], axis.cuts[index + 1]);
    let range = (start + margin).round() as usize..(end - margin).round() as usize;
    let middle = ((start + end) / 2.0) as usize;
    if range.is_empty() { middle..middle + 1 } else { range }
}

/// The least, the mean and the greatest of some levels.
#[derive(Clone, Copy)]
pub(super) struct LevelRange {
    pub least: f64,
    mean: f64,
    pub most: f64,
}

impl LevelRange {
    fn of(levels: impl Iterator<Item = f64>) -> Self {
        let (least, sum, most, count) =
            levels.fold((f64::MAX, 0.0, 0.0_f64, 0.0), |(least, sum, most, count), level| {
                (least.min(level), sum + level, most.max(level), count + 1.0)
            });
        Self { least, mean: sum / count, most }
    }

    pub fn of_area(ink: &InkMap, xs: Range<usize>, ys: Range<usize>) -> Self {
        Self::of(ys.flat_map(|y| xs.clone().map(move |x| f64::from(ink.level(x, y)))))
    }

    /// Whether this is floor, given the level of a whole wall. `None` if it is neither.
    pub fn is_floor(self, wall: f64) -> Option<bool> {
        if self.mean <= FLOOR[0] * wall && self.most <= FLOOR[1] * wall {
            Some(true)
        } else {
            (self.mean >= WALL[0] * wall && self.least >= WALL[1] * wall).then_some(false)
        }
    }
}

/// Reads the floor of a grid of blocks. `marks` are the sorted squares that hold a mark, whose
/// blurred rim may look like ink.
pub(super) fn blocks(ink: &InkMap, axes: [&Axis; 2], marks: &[Square]) -> Result<Option<BitGrid>> {
    let [across, down] = axes;
    let mut floor = BitGrid::new(across.squares(), down.squares())?;
    if across.pitch == 1.0 && ink.is_sharp() {
        let (x, y) = (across.cuts[0] as usize, down.cuts[0] as usize);
        for row in 0..floor.height() {
            for word in 0..across.squares().div_ceil(64) {
                let pixels = &ink.inked.row(y + row)[x / 64 + word..];
                let pair = u128::from(pixels[0]) | u128::from(*pixels.get(1).unwrap_or(&0)) << 64;
                floor.row_mut(row)[word] = !(pair >> (x % 64)) as u64 & floor.mask(word);
            }
        }
        return Ok(Some(floor));
    }
    let margin = |axis: &Axis| if ink.is_sharp() { axis.overhang } else { BLOCK_BLUR * axis.pitch };
    let xs_of = |col: usize| core(across, col, margin(across));
    let ys_of = |row: usize| core(down, row, margin(down));
    let read = |xs, ys| LevelRange::of_area(ink, xs, ys).is_floor(255.0);
    let is_marked = |square: Square| marks.binary_search(&square).is_ok();
    for row in 0..floor.height() {
        for col in 0..floor.width() {
            let (square, xs, ys) = (Square::new(row, col), xs_of(col), ys_of(row));
            let marked = || is_marked(square).then_some(true);
            let Some(is_floor) = read(xs.clone(), ys.clone()).or_else(marked) else {
                return Ok(None);
            };
            floor.set(square, is_floor);
            // Two like squares must have no line between them, since that would be a thin wall.
            let is_like =
                |other| floor.get(other) == is_floor && !is_marked(square) && !is_marked(other);
            let has_line = |xs, ys| read(xs, ys) != Some(is_floor);
            let (west, north) = (square.step(Direction::West), square.step(Direction::North));
            if col > 0 && is_like(west) && has_line(xs_of(west.col).start..xs.end, ys.clone())
                || row > 0 && is_like(north) && has_line(xs, ys_of(north.row).start..ys.end)
            {
                return Ok(None);
            }
        }
    }
    Ok(Some(floor))
}

/// Whether the cells are so small that a blurred mark cannot be told from the walls around it.
pub(super) fn marks_hide_walls(ink: &InkMap, [across, _]: [&Axis; 2], marks: &[Square]) -> bool {
    !marks.is_empty() && !ink.is_sharp() && across.pitch < LEAST_MARKED_PITCH
}

/// Reads the floor of a grid of thin walls. `marks` are as for [`blocks`]. If [`marks_hide_walls`],
/// the walls around them are not read.
pub(super) fn thin(ink: &InkMap, axes: [&Axis; 2], marks: &[Square]) -> Result<Option<BitGrid>> {
    let marked = |square: Square| marks.binary_search(&square).is_ok();
    let [across, down] = axes;
    let hides_walls = marks_hide_walls(ink, axes, marks);
    let mut floor = walled_cells(across.squares() / 2, down.squares() / 2)?;
    let margin = |axis: &Axis| {
        if ink.is_sharp() && axis.pitch < PIXEL_ART { 0.0 } else { (SPILL * axis.pitch).max(1.0) }
    };

    for (turned, (crossed, along)) in [(false, (across, down)), (true, (down, across))] {
        let rim = margin(crossed);
        // The ink across a wall adds up to the same wherever it falls among the pixels.
        let measure = |line: usize, cell: usize, margin: f64| {
            let (start, end) = (crossed.cuts[line], crossed.cuts[line + 1]);
            let width = (start + SLIVER) as usize..(end - SLIVER).ceil() as usize;
            let level = |a, b| f64::from(if turned { ink.level(b, a) } else { ink.level(a, b) });
            // What lies between the wall and the cells' cores counts too, so no pixel goes unread.
            let before = if line > 0 { core(crossed, line - 1, rim).end } else { width.start };
            let after = if line + 1 < crossed.squares() {
                core(crossed, line + 1, rim).start
            } else {
                width.end
            };
            let mass = |at| {
                let beside =
                    (before..width.start).chain(width.end..after).map(|depth| level(depth, at));
                let beside = beside.filter(|&level| level > 2.0 * f64::from(NOISE));
                width.clone().map(|depth| level(depth, at)).chain(beside).sum::<f64>()
                    / (end - start)
            };
            LevelRange::of(core(along, cell, margin).map(mass))
        };
        let last = crossed.squares() - 1;
        for lines in [vec![0], vec![last], (2..last).step_by(2).collect()] {
            let cells = || (1..along.squares()).step_by(2);
            let slots = || lines.iter().flat_map(|&line| cells().map(move |cell| (line, cell)));
            let mean = |(line, cell)| measure(line, cell, margin(along)).mean;
            let wall = usual_wall(slots().take(WALLS_SAMPLED).map(mean));
            for (line, cell) in slots() {
                let square =
                    |line| if turned { Square::new(line, cell) } else { Square::new(cell, line) };
                let is_by_mark = marked(square(line + 1)) || marked(square(line.wrapping_sub(1)));
                if is_by_mark && hides_walls {
                    continue;
                }
                let Some(is_floor) = measure(line, cell, margin(along)).is_floor(wall) else {
                    return Ok(None);
                };
                // A mark's rim fades toward the posts, and a wall does not.
                if !is_floor && is_by_mark && measure(line, cell, 0.0).least < WALL[0] * wall {
                    return Ok(None);
                }
                floor.set(square(line), is_floor);
            }
        }
    }

    let is_clear = |cell: Square| {
        let (xs, ys) = (core(across, cell.col, margin(across)), core(down, cell.row, margin(down)));
        let levels = LevelRange::of_area(ink, xs, ys);
        levels.mean <= CLEAR_CELL[0] && levels.most <= CLEAR_CELL[1] || marked(cell)
    };
    Ok(floor.squares().filter(|square| square.is_cell()).all(is_clear).then_some(floor))
}

/// The level of a whole wall, which is under 255 where it is thinner than a pixel.
fn usual_wall(levels: impl Iterator<Item = f64>) -> f64 {
    /// If no place is darker than `FAINTEST`, every place is open, and a wall's level is taken to
    /// be `UNSEEN`.
    const FAINTEST: f64 = 100.0;
    const UNSEEN: f64 = 200.0;
    let mut levels: Vec<f64> = levels.collect();
    levels.sort_by(f64::total_cmp);
    let heavy = &levels[levels.partition_point(|level| 2.0 * level < levels[levels.len() - 1])..];
    heavy.get(heavy.len() / 2).filter(|&&level| level >= FAINTEST).copied().unwrap_or(UNSEEN)
}
