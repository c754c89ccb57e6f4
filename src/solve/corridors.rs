//! Every distance in a maze without loops, by following its corridors to their ends.
//!
//! Such a maze has one way to each square, so the squares may be visited in any order. A walker
//! that keeps to one corridor stays in the cache, and needs neither a queue nor a record of where
//! it has been.

use crate::maze::bits::around;
use crate::maze::{BitGrid, Direction, Square};
use crate::message::Result;
use crate::system::memory;

/// A square, and the ways out of it that are still to be taken.
#[derive(Clone, Copy)]
struct Branch {
    square: [u16; 2],
    distance: u32,
    ways: u8,
}

/// Gives `visit` each square that `source` reaches, with its distance. Returns false if the maze has
/// a loop, and then some of the distances that it gave may be too long.
#[inline]
pub(super) fn search(
    floor: &BitGrid,
    source: Square,
    mut visit: impl FnMut(Square, u32),
) -> Result<bool> {
    let mut unvisited = floor.count();
    if openings(floor) >= unvisited {
        return Ok(false);
    }
    let (words, stride) = (floor.words(), floor.stride());
    let steps = Direction::ALL.map(Direction::offset);
    let shifts = steps.map(|(down, across)| down * 64 * stride as isize + across);
    let packed = |square: Square| [square.row as u16, square.col as u16];
    visit(source, 0);
    let ways = floor.around(source) as u8;
    let mut branches = vec![Branch { square: packed(source), distance: 0, ways }];
    while let Some(Branch { square: [row, col], mut distance, mut ways }) = branches.pop() {
        let mut square = Square::new(row.into(), col.into());
        let mut index = floor.index(square);
        while ways != 0 {
            let (way, others) = (ways.trailing_zeros() as usize % 4, ways & (ways - 1));
            if others != 0 {
                memory::push(
                    &mut branches,
                    Branch { square: packed(square), distance, ways: others },
                )?;
            }
            // Where the floor is in several pieces, one may have a loop for all its few openings.
            unvisited -= 1;
            if unvisited == 0 {
                return Ok(false);
            }
            let (down, across) = steps[way];
            square = Square::new(
                square.row.wrapping_add_signed(down),
                square.col.wrapping_add_signed(across),
            );
            (index, distance) = (index.wrapping_add_signed(shifts[way]), distance + 1);
            visit(square, distance);
            ways = around(words, stride, index) as u8 & !(1 << (way ^ 2));
        }
    }
    Ok(true)
}

/// The pairs of neighbouring squares that are both floor.
fn openings(floor: &BitGrid) -> u64 {
    let words = floor.words();
    let pairs = words.iter().zip(&words[1..]).zip(&words[floor.stride()..]);
    let count = |((word, next), below): ((&u64, &u64), &u64)| {
        u64::from((word & (word >> 1 | next << 63)).count_ones() + (word & below).count_ones())
    };
    pairs.map(count).sum()
}
