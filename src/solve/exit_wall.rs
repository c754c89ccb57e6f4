//! Making sure that a hand on the wall meets an exit.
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

use crate::maze::{BitGrid, Square};
use crate::message::Result;
use crate::solve::tile_search::reachable;

/// The wall may run across, down or along either diagonal. These are the steps in rows and columns.
const LINES: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
/// A line that is shorter than this share of a corridor only cuts a corner of it.
const LEAST_SPAN: f32 = 0.3;

/// Draws the shortest wall through `exit` that cuts none of the other `ends` off from it.
pub(super) fn draw(
    floor: &mut BitGrid,
    exit: Square,
    ends: &[Square],
    corridor: f32,
) -> Result<()> {
    let line = |(down, across): (isize, isize)| {
        let ray = |sign: isize| {
            let step = move |at: &Square| {
                let row = at.row.wrapping_add_signed(sign * down);
                Some(Square::new(row, at.col.wrapping_add_signed(sign * across)))
            };
            std::iter::successors(step(&exit), step).take_while(|&square| floor.get(square))
        };
        let squares: Vec<Square> = ray(1).chain(ray(-1)).collect();
        (squares.len() as f32 * (down as f32).hypot(across as f32), squares)
    };
    let mut lines: Vec<_> =
        LINES.map(line).into_iter().filter(|(span, _)| *span >= LEAST_SPAN * corridor).collect();
    lines.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (_, squares) in lines {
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
