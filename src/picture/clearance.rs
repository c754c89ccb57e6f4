//! How far each pixel is from the nearest of some set, which is how shapes are grown and shrunk.
//!
//! Two sweeps carry each distance along steps to the eight neighbours. A step costs 5, or 7 across
//! a corner, which is within 8% of the true distance.

use crate::error::Result;
use crate::maze::{BitGrid, Square};
use crate::memory;

const STRAIGHT: u16 = 5;
const SLANTED: u16 = 7;

pub(crate) struct Clearance {
    width: usize,
    height: usize,
    steps: Vec<u16>,
}

impl Clearance {
    /// The distances to the bits of `grid` that are `value`.
    pub fn to(grid: &BitGrid, value: bool) -> Result<Self> {
        let (width, height) = (grid.width(), grid.height());
        let mut steps = memory::filled(u16::MAX, width * height)?;
        for (y, row) in steps.chunks_mut(width).enumerate() {
            for xs in grid.runs(y, value) {
                row[xs].fill(0);
            }
        }
        let mut before = vec![u16::MAX; width];
        for row in steps.chunks_mut(width) {
            take_from(row, &before);
            carry(row.iter_mut());
            before.copy_from_slice(row);
        }
        for row in steps.chunks_mut(width).rev() {
            take_from(row, &before);
            carry(row.iter_mut().rev());
            before.copy_from_slice(row);
        }
        Ok(Self { width, height, steps })
    }

    /// In pixels. Outside the grid it is 0.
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
            grid.fill_row(y, |x| row[x] > limit);
        }
        Ok(grid)
    }

    /// The distances along the middle of every corridor, sorted. That is where they peak, across or
    /// down, and fall away steeply, which the creases that run out from a shape's outline do not.
    pub fn ridges(&self) -> Vec<f32> {
        /// Over two pixels to each side. It is the fall of a slanted corridor of even width.
        const LEAST_FALL: i32 = 9;
        let (steps, mut ridges) = (&self.steps, Vec::new());
        for y in 2..self.height.saturating_sub(2) {
            for at in (2..self.width.saturating_sub(2)).map(|x| y * self.width + x) {
                let here = steps[at];
                let fall = |to: usize| i32::from(here) - i32::from(steps[to]);
                let peaks = |step: usize| {
                    fall(at - step) > 0
                        && fall(at + step) >= 0
                        && fall(at + 2 * step) > 0
                        && fall(at - 2 * step) + fall(at + 2 * step) >= LEAST_FALL
                };
                if peaks(1) || peaks(self.width) {
                    ridges.push(here);
                }
            }
        }
        ridges.sort_unstable();
        ridges.into_iter().map(|steps| f32::from(steps) / f32::from(STRAIGHT)).collect()
    }
}

/// Lowers each distance to that by way of the row next to it.
fn take_from(row: &mut [u16], next: &[u16]) {
    for (here, beside) in row.iter_mut().zip(next) {
        *here = (*here).min(beside.saturating_add(STRAIGHT));
    }
    for (here, before) in row[1..].iter_mut().zip(next) {
        *here = (*here).min(before.saturating_add(SLANTED));
    }
    for (here, after) in row.iter_mut().zip(&next[1..]) {
        *here = (*here).min(after.saturating_add(SLANTED));
    }
}

/// Lowers each distance to that by way of the one before it.
fn carry<'a>(row: impl Iterator<Item = &'a mut u16>) {
    let mut last = u16::MAX;
    for here in row {
        last = (*here).min(last.saturating_add(STRAIGHT));
        *here = last;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::dice::Dice;

    #[test]
    fn distances_are_near_the_true_ones() {
        let maze = crate::samples::field((70, 30), 0.01, &mut Dice::new(1, 0));
        let clearance = Clearance::to(maze.floor(), false).unwrap();
        let all = || (0..30).flat_map(|row| (0..70).map(move |col| Square::new(row, col)));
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
