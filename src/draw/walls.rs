//! Walls as few rectangles.

use std::ops::Range;

use crate::maze::{BitGrid, Square};

/// A rectangle's first and last square.
type Run = (Square, Square);

/// The stretches along `rows` whose bits are `value`.
pub(super) fn level_runs(
    grid: &BitGrid,
    rows: Range<usize>,
    value: bool,
) -> impl Iterator<Item = Run> + '_ {
    rows.flat_map(move |row| {
        grid.runs(row, value)
            .map(move |cols| (Square::new(row, cols.start), Square::new(row, cols.end - 1)))
    })
}

/// Every wall, in runs across and runs down that may cross.
pub(super) fn runs(floor: &BitGrid) -> impl Iterator<Item = Run> + '_ {
    let is_wall = move |row, col: usize| col < floor.width() && !floor.get(Square::new(row, col));
    let is_alone =
        move |row, col: usize| !is_wall(row, col.wrapping_sub(1)) && !is_wall(row, col + 1);
    let down = (0..floor.width()).flat_map(move |col| {
        let mut row = 0;
        std::iter::from_fn(move || {
            let top = (row..floor.height()).find(|&row| is_wall(row, col))?;
            row = (top..floor.height()).find(|&row| !is_wall(row, col)).unwrap_or(floor.height());
            Some(top..row)
        })
        .filter(move |rows| rows.clone().any(|row| is_alone(row, col)))
        .map(move |rows| (Square::new(rows.start, col), Square::new(rows.end - 1, col)))
    });
    level_runs(floor, 0..floor.height(), false).filter(|(first, last)| first != last).chain(down)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::dice::Dice;

    #[test]
    fn runs_cover_the_walls_and_nothing_else() {
        let dice = &mut Dice::new(1, 0);
        for width in [1, 5, 64, 70] {
            let maze = crate::samples::field((width, 20), 0.5, dice);
            let mut painted = BitGrid::new(width, 20).unwrap();
            (0..20).for_each(|row| painted.fill_row(row, |_| true));
            for (first, last) in runs(maze.floor()) {
                let squares = (first.row..=last.row)
                    .flat_map(|row| (first.col..=last.col).map(move |col| Square::new(row, col)));
                squares.for_each(|square| painted.set(square, false));
            }
            assert_eq!(&painted, maze.floor());
        }
    }
}
