//! Mazes whose rows are one word each and fit in vector registers.
//!
//! Many are lattices, and can be solved two squares at a time. There is no time here for the porches
//! of [`Lattice`](super::lattice::Lattice), so only the usual ends are taken:
//!
//! ```text
//! #####    ##S##    ###S###
//! #S...    #.c.#    #.c.c.#      c: the cells that the end leads to
//! in a     a door   a door onto
//! cell     onto one an opening
//! ```

use crate::maze::bits::EVEN_BITS;
use crate::maze::{BitGrid, Direction, Hand, Maze, Square};

pub(super) struct Small<'a> {
    pub maze: &'a Maze,
    /// Those of the start and of the one exit, if the rest is a lattice.
    pub doorways: Option<[Doorway; 2]>,
}

/// The way from an end to the lattice.
pub(super) struct Doorway {
    /// They may be one and the same.
    pub cells: [Square; 2],
    /// The moves to each of them.
    pub depth: u64,
}

#[inline]
pub(super) fn is_small(maze: &Maze) -> bool {
    maze.floor().stride() == 1 && maze.floor().height() <= 64
}

impl<'a> Small<'a> {
    #[inline(always)]
    pub fn of(maze: &'a Maze) -> Option<Self> {
        if is_small(maze) { Some(Self { maze, doorways: doorways(maze) }) } else { None }
    }
}

#[inline(always)]
fn doorways(maze: &Maze) -> Option<[Doorway; 2]> {
    let (floor, start) = (maze.floor(), maze.start_square());
    let &[exit] = maze.exit_squares() else { return None };
    // Between ends that are any nearer, a route may have no cell.
    let are_apart = start.distance(exit) > 2;
    // A door is a dead end, and so is irregular. Then nothing else may be.
    let doors = u32::from(!start.is_cell()) + u32::from(!exit.is_cell());
    if !are_apart || has_more_irregular(floor, doors) {
        return None;
    }
    Some([Doorway::of(floor, start)?, Doorway::of(floor, exit)?])
}

/// Whether over `most` squares of floor are neither a cell nor an opening between two open cells.
#[inline(always)]
fn has_more_irregular(floor: &BitGrid, most: u32) -> bool {
    // The frame below the grid completes the last pair of rows, if need be.
    let (mut above, mut irregular) = (0, 0);
    for &[openings, cells] in floor.words()[1..].as_chunks().0 {
        let upright = openings & !(above & cells & !EVEN_BITS);
        let level = cells & EVEN_BITS & !(cells << 1 & cells >> 1);
        irregular += upright.count_ones() + level.count_ones();
        if irregular > most {
            return true;
        }
        above = cells;
    }
    false
}

impl Doorway {
    #[inline(always)]
    fn of(floor: &BitGrid, end: Square) -> Option<Self> {
        if end.is_cell() {
            return Some(Self { cells: [end; 2], depth: 0 });
        }
        let around = floor.around(end);
        if around.count_ones() != 1 {
            return None;
        }
        let way = Direction::ALL[around.trailing_zeros() as usize];
        let inside = end.step(way);
        Some(if inside.is_cell() {
            Self { cells: [inside; 2], depth: 1 }
        } else {
            Self { cells: Hand::BOTH.map(|hand| inside.step(way.side(hand))), depth: 2 }
        })
    }
}
