//! Making sure that a hand on the wall meets the exit of a traced picture.
//!
//! An exit is one pixel, and a wall follower would pass it by if it lay in the middle of a
//! corridor. So a wall one pixel thick is drawn across the corridor, with the exit as its only
//! opening.
//!
//! ```text
//! ███████████
//!      │
//!      E
//!      │
//! ███████████
//! ```

use super::tile_search::reachable;
use crate::maze::{BitGrid, Square};
use crate::message::Result;

/// The wall may run across, down or along either diagonal. These are the steps in rows and columns.
const LINES: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
/// A line that is shorter than this share of the next only cuts a corner of the corridor.
const LEAST_SPAN: f32 = 0.3;

/// The squares on both sides of `exit` along a line, for as far as they `are_on_it`.
fn line(
    exit: Square,
    (down, across): (isize, isize),
    are_on_it: impl Fn(Square) -> bool,
) -> Vec<Square> {
    let ray = |sign: isize| {
        let step = move |at: &Square| {
            let row = at.row.wrapping_add_signed(sign * down);
            Some(Square::new(row, at.col.wrapping_add_signed(sign * across)))
        };
        std::iter::successors(step(&exit), step).take_while(|&square| are_on_it(square))
    };
    ray(1).chain(ray(-1)).collect()
}

/// Whether `square` is wall that is one pixel thick. A traced wall is thicker, with its margins.
pub(crate) fn is_hairline(floor: &BitGrid, square: Square) -> bool {
    let is_between = |sides: usize| floor.around(square) & sides == sides;
    let is_inside = square.row < floor.height() && square.col < floor.width();
    is_inside && !floor.get(square) && (is_between(0b0101) || is_between(0b1010))
}

/// Takes away the wall that [`draw`] put through `exit`.
pub(crate) fn lift(floor: &mut BitGrid, exit: Square) {
    let lines = LINES.map(|steps| line(exit, steps, |square| is_hairline(floor, square)));
    lines.into_iter().flatten().for_each(|square| floor.set(square, true));
}

/// Draws the shortest wall through `exit` that cuts none of the other `ends` off from it.
pub(crate) fn draw(floor: &mut BitGrid, exit: Square, ends: &[Square]) -> Result<()> {
    let mut lines = LINES.map(|(down, across)| {
        let squares = line(exit, (down, across), |square| floor.get(square));
        (squares.len() as f32 * (down as f32).hypot(across as f32), squares)
    });
    lines.sort_by(|a, b| a.0.total_cmp(&b.0));
    let cuts_a_corner = lines[0].0 < LEAST_SPAN * lines[1].0;
    for (_, squares) in lines.into_iter().skip(usize::from(cuts_a_corner)) {
        for &square in &squares {
            floor.set(square, false);
        }
        let reached = reachable(floor, exit)?;
        if ends.iter().all(|&end| reached.get(end)) {
            break;
        }
        for &square in &squares {
            floor.set(square, true);
        }
    }
    Ok(())
}
