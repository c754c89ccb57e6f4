//! The one kind of change: open a wall, and close the loop that this makes somewhere else.
//!
//! ```text
//! ┌───────┐    ┌───────┐    ┌───┬───┐
//! │   ╷   │    │       │    │   ╵   │
//! └───┴───┘    └───────┘    └───────┘
//! ```
//!
//! The square that is closed has as many ways as the one that was opened, so the numbers of
//! positions and of loops stay as they were.

use crate::generate::rng::Rng;
use crate::maze::bits::bit;
use crate::maze::{BitGrid, Direction, Mask, Maze, Position, Square};
use crate::message::Result;
use crate::solve::tile_search::reachable;
use crate::system::memory;

/// The squares of a draft that may change.
pub(super) struct Movable {
    grid: BitGrid,
    pub squares: Vec<Square>,
    /// The number of squares of floor that can be reached.
    reached: u64,
}

impl Movable {
    pub fn of(draft: &Maze, kept: Option<&Mask>) -> Result<Self> {
        let (layout, floor) = (draft.layout(), draft.floor());
        let reached = reachable(floor, draft.start_square())?;
        // Floor that is walled off stays so, since joining it on would change what is measured.
        let mut fixed = floor.try_clone()?;
        fixed.combine(&reached, |floor, reached| floor & !reached);
        if let Some(mask) = kept {
            let kept = mask.scaled([layout.width(), layout.height()], 0.0)?.kept;
            let positions = kept.squares().filter(|&at| kept.get(at));
            for square in positions.filter_map(|at| layout.square(Position::new(at.row, at.col))) {
                fixed.set(square, true);
            }
        }
        let fixed = fixed.spread(true)?;
        // A grid of blocks may lack an outer wall, and then its edge is left alone all the same.
        let inside = layout.unwalled_inside()?;
        let is_inner = |square: Square| inside.get(square);
        let inner = || floor.squares().filter(|&square| is_inner(square));

        // If the blocks are laid out as cells and walls, only the walls between cells may change.
        // Half of the posts may be missing, since a clearing has none.
        let posts = || inner().filter(|square| square.is_post());
        let is_lattice = inner().all(|square| !square.is_cell() || floor.get(square))
            && 2 * posts().filter(|&post| floor.get(post)).count() <= posts().count();
        let parts_cells = |square: Square| {
            let cells = Direction::ALL.map(|way| square.step(way)).into_iter();
            cells.filter(|&cell| cell.is_cell() && reached.get(cell) && is_inner(cell)).count() == 2
        };
        let may_change = |square: Square| {
            is_inner(square)
                && !fixed.get(square)
                && !draft.is_end(square)
                && (!is_lattice || parts_cells(square))
        };
        let grid = BitGrid::from_fn(floor.width(), floor.height(), may_change)?;
        let squares = memory::collect(grid.squares().filter(|&square| grid.get(square)))?;
        Ok(Self { grid, squares, reached: reached.count() })
    }
}

/// Makes swaps in one maze.
pub(super) struct Swapper {
    /// For each bit of the floor, the last search that reached it and the bit that it came from.
    marks: Vec<(u32, u32)>,
    searches: u32,
    queue: Vec<u32>,
}

impl Swapper {
    pub fn new(draft: &Maze) -> Result<Self> {
        let marks = memory::filled((0, 0), 64 * draft.floor().words().len())?;
        Ok(Self { marks, searches: 0, queue: memory::room_for(draft.layout().area())? })
    }

    /// Opens `wall` and closes another square, if possible one for which `is_preferred` holds.
    /// Returns the square that was closed, or `None` if the maze was left unchanged.
    pub fn swap(
        &mut self,
        maze: &mut Maze,
        movable: &Movable,
        wall: Square,
        is_preferred: impl Fn(Square) -> bool,
        rng: &mut Rng,
    ) -> Result<Option<Square>> {
        let around = maze.floor().around(wall);
        let ways = around.count_ones();
        let mut candidates = match ways {
            0 => return Ok(None),
            1 => {
                memory::collect(movable.squares.iter().copied().filter(|&it| maze.floor().get(it)))?
            }
            _ => {
                let first = rng.among_four(around);
                let sides = [first, rng.among_four(around & !(1 << first))];
                self.route(maze.floor(), sides.map(|way| wall.step(Direction::ALL[way])))?
            }
        };
        maze.set_square(wall, true)?;
        let floor = maze.floor();
        candidates.retain(|&it| movable.grid.get(it) && floor.around(it).count_ones() == ways);
        if candidates.iter().any(|&square| is_preferred(square)) {
            candidates.retain(|&square| is_preferred(square));
        }
        if !candidates.is_empty() {
            let closed = candidates[rng.below(candidates.len())];
            maze.set_square(closed, false)?;
            // Closing a dead end or a corridor of the loop cuts nothing off, but a junction may.
            if ways <= 2 || reachable(maze.floor(), maze.start_square())?.count() == movable.reached
            {
                return Ok(Some(closed));
            }
            maze.set_square(closed, true)?;
        }
        maze.set_square(wall, false)?;
        Ok(None)
    }

    /// The squares of a shortest route between two squares of floor, by a breadth-first search.
    fn route(&mut self, floor: &BitGrid, ends: [Square; 2]) -> Result<Vec<Square>> {
        let ([from, to], row) = (ends.map(|end| floor.index(end)), 64 * floor.stride());
        self.searches = self.searches.checked_add(1).unwrap_or_else(|| {
            self.marks.fill((0, 0));
            1
        });
        self.queue.clear();
        self.queue.push(from as u32);
        self.marks[from].0 = self.searches;
        let mut done = 0;
        while self.marks[to].0 != self.searches {
            let Some(&here) = self.queue.get(done) else { return Ok(Vec::new()) };
            let at = here as usize;
            for next in [at - row, at + 1, at + row, at - 1] {
                if bit(floor.words(), next) && self.marks[next].0 != self.searches {
                    self.marks[next] = (self.searches, here);
                    self.queue.push(next as u32);
                }
            }
            done += 1;
        }
        let back = |&at: &usize| (at != from).then(|| self.marks[at].1 as usize);
        let route = std::iter::successors(Some(to), back);
        memory::collect(route.map(|at| Square::new(at / row - 1, at % row)))
    }
}
