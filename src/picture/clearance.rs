//! A distance transform, which gives each pixel's distance from a set, to grow and shrink shapes.
//!
//! A distance is made of steps to the eight neighbours. A step costs 5, or 7 across a corner, which
//! is within 8% of the true distance. Steps may come in any order, so those along a row are taken
//! first, from its runs. Two sweeps then carry the distances down and up, a whole row at a time.

use fearless_simd::{Level, dispatch};

use crate::maze::{BitGrid, Square};
use crate::message::Result;
use crate::system::memory;

const STRAIGHT: u16 = 5;
const SLANTED: u16 = 7;

pub(crate) struct Clearance {
    width: usize,
    height: usize,
    steps: Vec<u16>,
}

/// A histogram of distances. Each is weighted by its square root, so that pinholes count for little.
pub(crate) struct HalfWidths(Vec<f64>);

impl HalfWidths {
    /// The least distance that `share` of the weight is within, or 0 if there is none.
    pub fn quantile(&self, share: f64) -> f32 {
        let (wanted, mut seen) = (share * self.0.iter().sum::<f64>(), 0.0);
        let is_reached = |weight: &f64| {
            seen += weight;
            seen >= wanted
        };
        self.0.iter().position(is_reached).unwrap_or(0) as f32 / f32::from(STRAIGHT)
    }
}

impl Clearance {
    /// The distances to the bits of `grid` that are `value`.
    pub fn to(grid: &BitGrid, value: bool) -> Result<Self> {
        let (width, height) = (grid.width(), grid.height());
        let (mut steps, level) = (memory::filled(0, width * height)?, Level::new());
        let along =
            |pixels: usize| u16::try_from(pixels * usize::from(STRAIGHT)).unwrap_or(u16::MAX);
        let rising: Vec<u16> = (1..=width).map(along).collect();
        let falling: Vec<u16> = (1..=width).rev().map(along).collect();
        for (y, row) in steps.chunks_mut(width).enumerate() {
            for gap in grid.runs(y, !value) {
                let nearer_left = match (gap.start > 0, gap.end < width) {
                    (true, true) => gap.len() / 2,
                    (true, false) => gap.len(),
                    (false, true) => 0,
                    (false, false) => {
                        row.fill(u16::MAX);
                        break;
                    }
                };
                let (left, right) = row[gap].split_at_mut(nearer_left);
                left.copy_from_slice(&rising[..left.len()]);
                right.copy_from_slice(&falling[width - right.len()..]);
            }
        }
        dispatch!(level, _simd => sweep(steps.chunks_mut(width)));
        dispatch!(level, _simd => sweep(steps.chunks_mut(width).rev()));
        Ok(Self { width, height, steps })
    }

    /// The distance at a pixel, in pixels. It is 0 outside the grid.
    #[inline]
    pub fn at(&self, Square { row, col }: Square) -> f32 {
        if row >= self.height || col >= self.width {
            return 0.0;
        }
        f32::from(self.steps[row * self.width + col]) / f32::from(STRAIGHT)
    }

    /// The pixels that are more than `distance` away.
    pub fn beyond(&self, distance: f32) -> Result<BitGrid> {
        let limit = (distance * f32::from(STRAIGHT)) as u16;
        let mut grid = BitGrid::new(self.width, self.height)?;
        for (y, row) in self.steps.chunks(self.width).enumerate() {
            grid.fill_row_from(y, row, |steps| steps > limit);
        }
        Ok(grid)
    }

    /// The pixels along the middle of every corridor. A pixel is in the middle if the distance peaks
    /// there, across or down, and falls away steeply. The steepness rules out the shallow ridges that
    /// run out from the corners of a shape.
    pub fn ridges(&self) -> Result<BitGrid> {
        let (width, mut ridges) = (self.width, BitGrid::new(self.width, self.height)?);
        let (none, mut is_ridge) = (vec![false; width], vec![false; width]);
        for y in (2..self.height.saturating_sub(2)).filter(|_| width > 4) {
            is_ridge.copy_from_slice(&none);
            let (first, inner) = (y * width + 2, &mut is_ridge[2..width - 2]);
            dispatch!(Level::new(), _simd => {
                self.mark_peaks(first, 1, inner);
                self.mark_peaks(first, width, inner);
            });
            ridges.fill_row_from(y, &is_ridge, |is_ridge| is_ridge);
        }
        Ok(ridges)
    }

    /// The distances at the pixels of `ridges`, which are half the widths of their corridors.
    pub fn half_widths(&self, ridges: &BitGrid) -> HalfWidths {
        let mut weights = Vec::new();
        for (y, xs) in ridges.all_runs() {
            for steps in self.steps[y * self.width..][xs].iter().map(|&steps| usize::from(steps)) {
                weights.resize(weights.len().max(steps + 1), 0.0);
                weights[steps] += (steps as f64).sqrt();
            }
        }
        HalfWidths(weights)
    }

    /// Marks the pixels from `first` on that peak among those that are one and two times `step` away.
    #[inline(always)]
    fn mark_peaks(&self, first: usize, step: usize, marks: &mut [bool]) {
        /// The least total fall over two pixels each way, which a slanted corridor just reaches.
        const LEAST_FALL: i32 = 9;
        let from = |at: usize| &self.steps[at..][..marks.len()];
        let (far_before, before) = (from(first - 2 * step), from(first - step));
        let (here, after, far_after) = (from(first), from(first + step), from(first + 2 * step));
        let mut x = 0;
        while x < marks.len() {
            let fall = |to: &[u16]| here[x] as i32 - to[x] as i32;
            marks[x] |= (fall(before) > 0)
                & (fall(after) >= 0)
                & (fall(far_after) > 0)
                & (fall(far_before) + fall(far_after) >= LEAST_FALL);
            x += 1;
        }
    }
}

/// Lowers each row's distances to those by way of the row before it.
#[inline(always)]
fn sweep<'a>(mut rows: impl Iterator<Item = &'a mut [u16]>) {
    // The loop has no calls, which an unoptimised build would spend most of its time in.
    #[inline(always)]
    fn least(a: u16, b: u16) -> u16 {
        if a < b { a } else { b }
    }
    let Some(mut last) = rows.next() else { return };
    for row in rows {
        let (end, above) = (row.len() - 1, &last[..row.len()]);
        let lowered = |here: u16, before: u16, beside: u16, after: u16| {
            let slanted = least(before, after).saturating_add(SLANTED);
            least(here, least(beside.saturating_add(STRAIGHT), slanted))
        };
        let mut x = 1;
        while x < end {
            row[x] = lowered(row[x], above[x - 1], above[x], above[x + 1]);
            x += 1;
        }
        for x in [0, end] {
            row[x] = lowered(row[x], above[x.saturating_sub(1)], above[x], above[end.min(x + 1)]);
        }
        last = row;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::rng::Rng;

    #[test]
    fn each_distance_is_the_fewest_steps_to_any_of_the_set() {
        let rng = &mut Rng::new(2, 0);
        for (width, share) in
            [1, 2, 9, 70].into_iter().flat_map(|it| [0.0, 0.02, 0.4].map(|share| (it, share)))
        {
            let grid = BitGrid::from_fn(width, 12, |_| rng.chance(share)).unwrap();
            let fewest = |from: Square| {
                let steps = |to: Square| {
                    let (down, across) =
                        (from.row.abs_diff(to.row) as u16, from.col.abs_diff(to.col) as u16);
                    SLANTED * down.min(across) + STRAIGHT * down.abs_diff(across)
                };
                grid.squares().filter(|&to| grid.get(to)).map(steps).min().unwrap_or(u16::MAX)
            };
            let clearance = Clearance::to(&grid, true).unwrap();
            assert_eq!(clearance.steps, Vec::from_iter(grid.squares().map(fewest)));
        }
    }

    #[test]
    fn distances_are_near_the_true_ones() {
        let maze = crate::generate::samples::field((70, 30), 0.01, &mut Rng::new(1, 0));
        let clearance = Clearance::to(maze.floor(), false).unwrap();
        let all = || maze.floor().squares();
        let walls: Vec<Square> = all().filter(|&square| !maze.floor().get(square)).collect();
        for square in all() {
            let apart = |wall: &Square| {
                (wall.row.abs_diff(square.row) as f32).hypot(wall.col.abs_diff(square.col) as f32)
            };
            let nearest = walls.iter().map(apart).fold(f32::MAX, f32::min);
            assert!((clearance.at(square) - nearest).abs() <= 0.08 * nearest, "{square:?}");
        }
    }
}
