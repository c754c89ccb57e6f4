//! Where a maze's squares are on a canvas, and how to fill many of them with few rectangles.

use std::ops::Range;

use crate::draw::paint::{Canvas, Colour, Point, Rect};
use crate::maze::{BitGrid, Square};

/// A rectangle of squares.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl View {
    pub fn of(grid: &BitGrid) -> Self {
        Self { rows: 0..grid.height(), cols: 0..grid.width() }
    }

    pub fn square(Square { row, col }: Square) -> Self {
        Self { rows: row..row + 1, cols: col..col + 1 }
    }

    pub fn holds(&self, square: Square) -> bool {
        self.rows.contains(&square.row) && self.cols.contains(&square.col)
    }

    /// The stretches along its rows whose bits are `value`.
    pub fn runs(&self, bits: &BitGrid, value: bool) -> impl Iterator<Item = Self> {
        self.rows.clone().flat_map(move |row| {
            let (runs, end) = (bits.runs_from(row, self.cols.start, value), self.cols.end);
            let runs = runs.take_while(move |cols| cols.start < end);
            runs.map(move |cols| Self { rows: row..row + 1, cols: cols.start..cols.end.min(end) })
        })
    }

    /// All its walls, in runs across and runs down that may cross.
    pub fn walls(&self, floor: &BitGrid) -> impl Iterator<Item = Self> {
        let is_wall = move |row, col| self.cols.contains(&col) && !floor.get(Square::new(row, col));
        let down = self.cols.clone().flat_map(move |col| {
            let (mut row, end) = (self.rows.start, self.rows.end);
            let runs = std::iter::from_fn(move || {
                let top = (row..end).find(|&row| is_wall(row, col))?;
                row = (top..end).find(|&row| !is_wall(row, col)).unwrap_or(end);
                Some(Self { rows: top..row, cols: col..col + 1 })
            });
            // A run is needed only if it has a square that no run across covers.
            let is_alone = move |row| !is_wall(row, col.wrapping_sub(1)) && !is_wall(row, col + 1);
            runs.filter(move |run| run.rows.clone().any(is_alone))
        });
        self.runs(floor, false).filter(|run| run.cols.len() > 1).chain(down)
    }
}

/// Where one panel's squares are.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub origin: Point,
    /// The size of an even square and of an odd one: a thin wall and a corridor, or two blocks.
    pub sizes: [f32; 2],
}

impl Grid {
    pub fn new(sizes: [f32; 2]) -> Self {
        Self { origin: [0.0; 2], sizes }
    }

    /// From the grid's edge to the near side of square number `index`.
    pub fn offset(&self, index: usize) -> f32 {
        (index / 2) as f32 * (self.sizes[0] + self.sizes[1]) + (index % 2) as f32 * self.sizes[0]
    }

    pub fn rect(&self, View { rows, cols }: &View) -> Rect {
        let ([x, y], at) = (self.origin, |index| self.offset(index));
        [x + at(cols.start), y + at(rows.start), x + at(cols.end), y + at(rows.end)]
    }

    pub fn centre(&self, square: Square) -> Point {
        let [left, top, right, bottom] = self.rect(&View::square(square));
        [(left + right) / 2.0, (top + bottom) / 2.0]
    }

    pub fn corridor(&self) -> f32 {
        self.sizes[1]
    }

    pub fn fill(self, canvas: &mut dyn Canvas, parts: impl Iterator<Item = View>, colour: Colour) {
        canvas.rects(&mut parts.map(|part| self.rect(&part)), colour);
    }

    /// Fills the squares of `view` whose bits are `value`.
    pub fn fill_bits(
        self,
        canvas: &mut dyn Canvas,
        bits: &BitGrid,
        view: &View,
        value: bool,
        colour: Colour,
    ) {
        if self.sizes != [1.0; 2] || view.cols.start > 0 {
            return self.fill(canvas, view.runs(bits, value), colour);
        }
        for row in view.rows.clone() {
            let at = [self.origin[0], self.origin[1] + row as f32];
            canvas.bits(at, bits.row(row), view.cols.end, value, colour);
        }
    }

    /// The part of `view` that can show on the canvas.
    pub fn visible(self, canvas: &dyn Canvas, view: &View) -> View {
        /// A route's line reaches no more than this many squares from its own.
        const SPILL: usize = 3;
        let Some(band) = canvas.band() else { return view.clone() };
        let row = |y: f32| ((y - self.origin[1]) * 2.0 / self.offset(2)) as usize;
        let top = view.rows.start.max(row(band.start).saturating_sub(SPILL));
        View { rows: top..view.rows.end.min(row(band.end) + SPILL), cols: view.cols.clone() }
    }

    /// Calls `paint` with a grid that lies where this one does. If the canvas can change its units,
    /// that grid's sizes are whole numbers, which are shorter to write and compress better.
    pub fn in_whole_numbers(
        self,
        canvas: &mut dyn Canvas,
        paint: impl FnOnce(&mut dyn Canvas, Self),
    ) {
        let corridor = if self.sizes[0] == self.sizes[1] { 4.0 } else { 20.0 };
        let unit = self.corridor() / corridor;
        if !canvas.begin_units(self.origin, unit) {
            return paint(canvas, self);
        }
        let wall = self.sizes[0] / unit;
        let wall = if (wall - wall.round()).abs() < 1e-4 { wall.round() } else { wall };
        paint(canvas, Self::new([wall, corridor]));
        canvas.end_units();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::rng::Rng;

    #[test]
    fn runs_cover_the_walls_and_nothing_else() {
        let rng = &mut Rng::new(1, 0);
        for width in [1, 5, 64, 70] {
            let maze = crate::generate::samples::field((width, 20), 0.5, rng);
            let walls = Vec::from_iter(View::of(maze.floor()).walls(maze.floor()));
            for square in maze.floor().squares() {
                assert_ne!(walls.iter().any(|run| run.holds(square)), maze.floor().get(square));
            }
        }
    }
}
