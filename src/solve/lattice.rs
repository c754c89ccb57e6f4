//! Mazes that can be solved two squares at a time.
//!
//! Call a square on an odd row and column a cell. In a lattice, whoever leaves a cell can only go
//! on to the next cell. Mazes with thin walls are lattices, and so are most generated block mazes,
//! except around their doors. So each end may have a small region of irregular squares, which is
//! walked one square at a time.

use crate::maze::bits::{EVEN_BITS, ones};
use crate::maze::{BitGrid, Direction, Maze, Square};

pub(super) struct Lattice {
    pub start: EndRegion,
    pub exit: EndRegion,
}

/// The squares between an end and the cells nearest to it.
pub(super) struct EndRegion {
    squares: Vec<Square>,
    pub cells: Vec<Square>,
    /// The moves from the end to each of those cells.
    pub depth: u64,
}

impl EndRegion {
    pub fn is_path(&self) -> bool {
        self.squares.len() as u64 == self.depth
    }

    fn of(floor: &BitGrid, ends: &[Square]) -> Option<Self> {
        const MOST_SQUARES: usize = 64;
        let (mut squares, mut cells, mut depth) = (Vec::new(), ends.to_vec(), 0);
        while !cells.iter().any(|square| square.is_cell()) {
            if cells.is_empty() || squares.len() + cells.len() > MOST_SQUARES {
                return None;
            }
            squares.extend(&cells);
            let around = cells.iter().flat_map(|square| Direction::ALL.map(|way| square.step(way)));
            cells = around.filter(|&next| floor.get(next) && !squares.contains(&next)).collect();
            cells.sort_unstable();
            cells.dedup();
            depth += 1;
        }
        cells.iter().all(|square| square.is_cell()).then_some(Self { squares, cells, depth })
    }
}

impl Lattice {
    /// Whether the number of openings is exactly that which joins the cells without a loop. An end
    /// region that touches several cells joins them too.
    pub fn may_be_tree(&self, floor: &BitGrid) -> bool {
        let words = (1..floor.height()).step_by(2).flat_map(|row| floor.row(row));
        let cells: u64 = words.map(|word| u64::from((word & !EVEN_BITS).count_ones())).sum();
        let near_ends = (self.start.squares.len() + self.exit.squares.len()) as u64;
        let joined = (self.start.cells.len() + self.exit.cells.len() - 2) as u64;
        floor.count() + 1 + joined == 2 * cells + near_ends
    }

    pub fn is_in_end_region(&self, square: Square) -> bool {
        self.start.squares.contains(&square) || self.exit.squares.contains(&square)
    }

    pub fn of(maze: &Maze) -> Option<Self> {
        let floor = maze.floor();
        let start = EndRegion::of(floor, &[maze.start_square()])?;
        let exit = EndRegion::of(floor, maze.exit_squares())?;
        let apart = !start.squares.iter().any(|square| exit.squares.contains(square));
        let lattice = Self { start, exit };
        (apart && irregular(floor).all(|square| lattice.is_in_end_region(square)))
            .then_some(lattice)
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
