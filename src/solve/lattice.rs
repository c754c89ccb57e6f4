//! Mazes that can be solved two squares at a time.
//!
//! Call a square on an odd row and column a cell. In a lattice, whoever leaves a cell can only go
//! on to the next one. That covers thin walls, and most generated block mazes too, except around
//! the doors. So each end may have a *porch* of irregular squares, which is walked plainly.

use crate::maze::bits::{EVEN_BITS, ones};
use crate::maze::{BitGrid, Direction, Maze, Square};

pub(super) struct Lattice {
    pub start: Porch,
    pub exit: Porch,
}

/// The squares between an end and the cells nearest to it.
pub(super) struct Porch {
    squares: Vec<Square>,
    pub cells: Vec<Square>,
    /// The moves from the end to each of those cells.
    pub depth: u64,
}

impl Porch {
    const MOST_SQUARES: usize = 64;

    fn of(floor: &BitGrid, ends: &[Square]) -> Option<Self> {
        let mut porch = Self { squares: Vec::new(), cells: ends.to_vec(), depth: 0 };
        while !porch.cells.iter().any(|square| square.is_cell()) {
            if porch.cells.is_empty()
                || porch.squares.len() + porch.cells.len() > Self::MOST_SQUARES
            {
                return None;
            }
            porch.squares.extend(&porch.cells);
            let around =
                porch.cells.iter().flat_map(|square| Direction::ALL.map(|way| square.step(way)));
            porch.cells =
                around.filter(|&next| floor.get(next) && !porch.squares.contains(&next)).collect();
            porch.cells.sort_unstable();
            porch.cells.dedup();
            porch.depth += 1;
        }
        porch.cells.iter().all(|square| square.is_cell()).then_some(porch)
    }
}

impl Lattice {
    /// Whether it has just the openings to join its cells without a loop. A porch may do for some.
    pub fn may_be_tree(&self, floor: &BitGrid) -> bool {
        let in_row = |row: usize| {
            floor
                .row(row)
                .iter()
                .map(|word| u64::from((word & !EVEN_BITS).count_ones()))
                .sum::<u64>()
        };
        let cells: u64 = (1..floor.height()).step_by(2).map(in_row).sum();
        let porches = (self.start.squares.len() + self.exit.squares.len()) as u64;
        let joined = (self.start.cells.len() + self.exit.cells.len() - 2) as u64;
        floor.count() + 1 + joined == 2 * cells + porches
    }

    pub fn is_porch(&self, square: Square) -> bool {
        self.start.squares.contains(&square) || self.exit.squares.contains(&square)
    }
    pub fn of(maze: &Maze) -> Option<Self> {
        let floor = maze.floor();
        let (start, exit) =
            (Porch::of(floor, &[maze.start_square()])?, Porch::of(floor, maze.exit_squares())?);

        let apart = !start.squares.iter().any(|square| exit.squares.contains(square));
        let lattice = Self { start, exit };
        (apart && irregular(floor).all(|square| lattice.is_porch(square))).then_some(lattice)
    }
}

/// The floor that is neither a cell nor an opening between two open cells.
fn irregular(floor: &BitGrid) -> impl Iterator<Item = Square> + '_ {
    let (words, stride) = (floor.words(), floor.stride());
    (0..floor.height()).flat_map(move |row| {
        (0..stride).flat_map(move |word| {
            let at = (row + 1) * stride + word;
            let regular = if row % 2 == 0 {
                !EVEN_BITS & words[at - stride] & words[at + stride]
            } else {
                !EVEN_BITS | (words[at] << 1 | words[at - 1] >> 63) & words[at] >> 1
            };
            ones(words[at] & !regular).map(move |bit| Square::new(row, 64 * word + bit))
        })
    })
}
