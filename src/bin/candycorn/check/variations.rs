//! Mazes that are like a given one, for learning more about a failure that is rare.

use super::case::{Case, Rows, transposed, turned};
use super::suite::{LARGEST_ASSORTED, RandomCases};

/// `case` after a few random changes, if the contest still allows it.
pub fn of(case: &Case, random: &mut RandomCases) -> Option<Case> {
    let changes = random.within(1..=4);
    let rows = (0..changes).fold(case.rows.clone(), |rows, _| changed(rows, random));
    Case::new(rows).filter(|it| it.width().max(it.height()) <= LARGEST_ASSORTED)
}

/// Turns or mirrors the maze, changes a square, moves a door, or adds a row or a column.
fn changed(mut rows: Rows, random: &mut RandomCases) -> Rows {
    let (height, width) = (rows.len(), rows[0].len());
    let (row, col) = (random.within(1..=height - 2), random.within(1..=width - 2));
    match random.within(0..=7) {
        0 => return turned(&rows),
        1 => return transposed(&rows),
        2 => rows.reverse(),
        3 => rows[row][col] = if rows[row][col] == b'#' { b'.' } else { b'#' },
        4 => {
            // This moves a door that is on the top side.
            let other = random.within(1..=width - 2);
            rows[0].swap(col, other);
        }
        5 => {
            let mut copy = rows[row].clone();
            (copy[0], copy[width - 1]) = (b'#', b'#');
            rows.insert(row + random.within(0..=1), copy);
        }
        _ => rows.iter_mut().enumerate().for_each(|(index, squares)| {
            squares.insert(col, if (1..height - 1).contains(&index) { b'.' } else { b'#' });
        }),
    }
    rows
}
