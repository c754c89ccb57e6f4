//! Every distance in a small maze, by a queue with no branch to mispredict.
//!
//! Each of a square's four neighbours is written to the end of the queue, which then grows only if
//! that neighbour was unvisited. An entry in the queue is one word:
//!
//! ```text
//! | distance: 32 | index in the caller's field: 16 | index in the padded grid: 16 |
//! ```

use crate::maze::{BitGrid, Square};
use crate::message::Result;
use crate::system::memory;

/// Whether an index into the grid, with its padding, fits in 16 bits.
pub(super) fn suits(floor: &BitGrid) -> bool {
    (floor.width() + 1) * (floor.height() + 2) <= 1 << 16
}

/// Gives `visit` the index, row by row, and the distance of each square that `sources` reach.
#[inline]
pub(super) fn search(
    floor: &BitGrid,
    sources: &[Square],
    mut visit: impl FnMut(usize, u32),
) -> Result<()> {
    let (width, row) = (floor.width(), floor.width() + 1);
    let mut unvisited = memory::filled(0_u8, row * (floor.height() + 2))?;
    floor.unpack(&mut unvisited[row..], row, true);
    let mut queue = memory::filled(0_u64, floor.count() as usize + 1)?;
    let (mut head, mut tail) = (0, 0);
    let mut offer = |queue: &mut [u64], tail: &mut usize, place: u64| {
        queue[*tail] = place;
        *tail += usize::from(std::mem::take(&mut unvisited[usize::from(place as u16)]));
    };
    for source in sources {
        let (in_field, in_grid) =
            (source.row * width + source.col, (source.row + 1) * row + source.col);
        offer(&mut queue, &mut tail, (in_field << 16 | in_grid) as u64);
    }
    let (down, across) = ((width << 16 | row) as u64, 1 << 16 | 1);
    while head < tail {
        let place = queue[head];
        head += 1;
        visit(usize::from((place >> 16) as u16), (place >> 32) as u32);
        let next = place + (1 << 32);
        for neighbour in [next - down, next + across, next + down, next - across] {
            offer(&mut queue, &mut tail, neighbour);
        }
    }
    Ok(())
}
