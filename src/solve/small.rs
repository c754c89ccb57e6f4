//! Small mazes: those whose rows are one word each, and all fit in vector registers.
//!
//! Many are lattices, and can be solved two squares at a time. Finding a
//! [`Lattice`](super::lattice::Lattice)'s end regions would take too long here, so only these three
//! usual kinds of end are accepted:
//!
//! ```text
//! #####    ##S##    ###S###
//! #S...    #.c.#    #.c.c.#      c: the cells that the end leads to
//! in a     a door   a door onto
//! cell     onto one an opening
//! ```

use crate::maze::bits::EVEN_BITS;
use crate::maze::{BitGrid, Direction, Hand, Maze, Square};

pub(super) struct SmallMaze<'a> {
    pub maze: &'a Maze,
    /// The cells next to the start and to the only exit. It is `None` unless the maze is a lattice.
    pub end_cells: Option<[EndCells; 2]>,
}

/// The one or two cells by which an end joins the lattice.
pub(super) struct EndCells {
    /// If there is only one cell, it is here twice.
    pub cells: [Square; 2],
    /// The moves from the end to each of the cells.
    pub depth: u64,
}

#[inline]
pub(super) fn is_small(maze: &Maze) -> bool {
    maze.floor().stride() == 1 && maze.floor().height() <= 64
}

impl<'a> SmallMaze<'a> {
    #[inline(always)]
    pub fn of(maze: &'a Maze) -> Option<Self> {
        if is_small(maze) { Some(Self { maze, end_cells: end_cells(maze) }) } else { None }
    }
}

#[inline(always)]
fn end_cells(maze: &Maze) -> Option<[EndCells; 2]> {
    let (floor, start) = (maze.floor(), maze.start_square());
    let &[exit] = maze.exit_squares() else { return None };
    // If the ends are any nearer, the route between them may pass through no cell.
    let are_apart = start.distance(exit) > 2;
    // Each door counts as one irregular square, and a lattice has no others.
    let doors = u32::from(!start.is_cell()) + u32::from(!exit.is_cell());
    if !are_apart || has_more_irregular(floor, doors) {
        return None;
    }
    Some([EndCells::of(floor, start)?, EndCells::of(floor, exit)?])
}

/// Whether over `most` squares of floor are neither a cell nor an opening between two open cells.
#[inline(always)]
fn has_more_irregular(floor: &BitGrid, most: u32) -> bool {
    // If the height is odd, the blank row below the grid completes the last pair of rows.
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

impl EndCells {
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
