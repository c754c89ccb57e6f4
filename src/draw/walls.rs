//! Walls as few rectangles.

use super::figure::View;
use crate::maze::{BitGrid, Square};

/// A rectangle's first and last square.
pub(super) type Run = (Square, Square);

/// The stretches along the rows of `view` whose bits are `value`.
pub(super) fn level_runs<'a>(
    grid: &'a BitGrid,
    view: &'a View,
    value: bool,
) -> impl Iterator<Item = Run> + 'a {
    view.rows.clone().flat_map(move |row| {
        let runs = grid
            .runs_from(row, view.cols.start, value)
            .take_while(|cols| cols.start < view.cols.end);
        runs.map(move |cols| {
            (Square::new(row, cols.start), Square::new(row, cols.end.min(view.cols.end) - 1))
        })
    })
}

/// Every wall in `view`, in runs across and runs down that may cross.
pub(super) fn runs<'a>(floor: &'a BitGrid, view: &'a View) -> impl Iterator<Item = Run> + 'a {
    let is_wall =
        move |row, col: usize| view.cols.contains(&col) && !floor.get(Square::new(row, col));
    let is_alone =
        move |row, col: usize| !is_wall(row, col.wrapping_sub(1)) && !is_wall(row, col + 1);
    let down = view.cols.clone().flat_map(move |col| {
        let (mut row, end) = (view.rows.start, view.rows.end);
        std::iter::from_fn(move || {
            let top = (row..end).find(|&row| is_wall(row, col))?;
            row = (top..end).find(|&row| !is_wall(row, col)).unwrap_or(end);
            Some(top..row)
        })
        .filter(move |rows| rows.clone().any(|row| is_alone(row, col)))
        .map(move |rows| (Square::new(rows.start, col), Square::new(rows.end - 1, col)))
    });
    level_runs(floor, view, false).filter(|(first, last)| first != last).chain(down)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::rng::Rng;

    #[test]
    fn runs_cover_the_walls_and_nothing_else() {
        let dice = &mut Rng::new(1, 0);
        for width in [1, 5, 64, 70] {
            let maze = crate::generate::samples::field((width, 20), 0.5, dice);
            let mut painted = BitGrid::new(width, 20).unwrap();
            (0..20).for_each(|row| painted.fill_row(row, |_| true));
            for (first, last) in runs(maze.floor(), &View::of(maze.floor())) {
                let squares = (first.row..=last.row)
                    .flat_map(|row| (first.col..=last.col).map(move |col| Square::new(row, col)));
                squares.for_each(|square| painted.set(square, false));
            }
            assert_eq!(&painted, maze.floor());
        }
    }
}
