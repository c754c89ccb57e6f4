//! Reading the squares of a proposed grid from the pixels. One square that is neither plainly wall
//! nor plainly floor rejects the grid.

use std::ops::Range;

use super::axis::Axis;
use super::ink::{InkMap, NOISE};
use crate::maze::{BitGrid, Square, walled_cells};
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
    let (range, middle) = (
        (start + margin).round() as usize..(end - margin).round() as usize,
        ((start + end) / 2.0) as usize,
    );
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
pub(super) fn blocks(
    ink: &InkMap,
    [across, down]: [&Axis; 2],
    marks: &[Square],
) -> Result<Option<BitGrid>> {
    let mut floor = BitGrid::new(across.squares(), down.squares())?;
    if across.pitch == 1.0 && ink.is_sharp() {
        let (x, y) = (across.cuts[0] as usize, down.cuts[0] as usize);
        for (row, word) in (0..floor.height())
            .flat_map(|row| (0..across.squares().div_ceil(64)).map(move |word| (row, word)))
        {
            let pixels = &ink.inked.row(y + row)[x / 64 + word..];
            let pair =
                u128::from(pixels[0]) | u128::from(pixels.get(1).copied().unwrap_or(0)) << 64;
            floor.row_mut(row)[word] = !(pair >> (x % 64)) as u64 & floor.mask(word);
        }
        return Ok(Some(floor));
    }
    let margin = |axis: &Axis| if ink.is_sharp() { axis.overhang } else { BLOCK_BLUR * axis.pitch };
    for row in 0..floor.height() {
        for col in 0..floor.width() {
            let (xs, ys) = (core(across, col, margin(across)), core(down, row, margin(down)));
            let spread = LevelRange::of_area(ink, xs.clone(), ys.clone());
            let square = Square::new(row, col);
            let is_marked = || marks.binary_search(&square).is_ok().then_some(true);
            let Some(is_floor) = spread.is_floor(255.0).or_else(is_marked) else { return Ok(None) };
            floor.set(square, is_floor);
            // Two like squares must have no line between them, since that would be a thin wall.
            let is_joined = |other: Square, xs: Range<usize>, ys: Range<usize>| {
                let is_marked =
                    [square, other].iter().any(|square| marks.binary_search(square).is_ok());
                floor.get(other) != is_floor
                    || is_marked
                    || LevelRange::of_area(ink, xs, ys).is_floor(255.0) == Some(is_floor)
            };
            if col > 0
                && !is_joined(
                    Square::new(row, col - 1),
                    core(across, col - 1, margin(across)).start..xs.end,
                    ys.clone(),
                )
                || row > 0
                    && !is_joined(
                        Square::new(row - 1, col),
                        xs,
                        core(down, row - 1, margin(down)).start..ys.end,
                    )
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
        let slots = |lines: Vec<usize>| {
            lines
                .into_iter()
                .flat_map(|line| (1..along.squares()).step_by(2).map(move |cell| (line, cell)))
        };
        for lines in [vec![0], vec![last], (2..last).step_by(2).collect()] {
            let wall = usual_wall(
                slots(lines.clone())
                    .take(WALLS_SAMPLED)
                    .map(|(line, cell)| measure(line, cell, margin(along)).mean),
            );
            for (line, cell) in slots(lines) {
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

    let cells = (1..floor.height())
        .step_by(2)
        .flat_map(|row| (1..across.squares()).step_by(2).map(move |col| Square::new(row, col)));
    let is_clear = |cell: Square| {
        let spread = LevelRange::of_area(
            ink,
            core(across, cell.col, margin(across)),
            core(down, cell.row, margin(down)),
        );
        spread.mean <= CLEAR_CELL[0] && spread.most <= CLEAR_CELL[1] || marked(cell)
    };
    Ok(cells.into_iter().all(is_clear).then_some(floor))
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
