//! A maze with a byte a position, and the two kinds of visitor who walk it at random.

use crate::generate::rng::Rng;
use crate::maze::{Direction, Maze, Position, Square};
use crate::message::Result;
use crate::system::memory;

/// The low four bits of a position's byte say in which directions it leads to another position.
const WAYS: u8 = 15;
const EXIT: u8 = 16;

/// Positions are known by their index, row by row. Ways are 0 for north, then clockwise.
pub(super) struct Paths {
    bytes: Vec<u8>,
    offsets: [isize; 4],
    start: usize,
}

/// How a visit ended.
pub(super) struct Visit {
    pub count: u64,
    pub has_arrived: bool,
}

/// What an explorer remembers. It is blank between visits.
pub(super) struct ExplorerMemory {
    /// Each is 0 for an unvisited position, and otherwise one more than the way back from it.
    ways_back: Vec<u8>,
    visited: Vec<usize>,
}

impl Paths {
    pub fn of(maze: &Maze) -> Result<Self> {
        let (layout, width) = (maze.layout(), maze.layout().width());
        let index = |position: Position| position.row() * width + position.col();
        let mut bytes = memory::room_for(width * layout.height())?;
        for row in 0..layout.height() {
            let squares = (0..width).filter_map(|col| layout.square(Position::new(row, col)));
            bytes.extend(squares.map(|square: Square| layout.floor().around(square) as u8));
        }
        for end in maze.exit_ends().chain([maze.start_end()]) {
            bytes[index(end.position())] &= !end.side().map_or(0, Direction::bit);
        }
        for exit in maze.exits() {
            bytes[index(exit)] |= EXIT;
        }
        let offsets = [-(width as isize), 1, width as isize, -1];
        Ok(Self { bytes, offsets, start: index(maze.start()) })
    }

    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    pub fn explorer_memory(&self) -> Result<ExplorerMemory> {
        Ok(ExplorerMemory { ways_back: memory::filled(0, self.len())?, visited: Vec::new() })
    }

    #[inline]
    fn next(&self, position: usize, way: usize) -> usize {
        position.wrapping_add_signed(self.offsets[way % 4])
    }

    /// Walks from the start for at most `patience` moves, in the directions that `choose` returns.
    /// It calls `on_step` with each position.
    #[inline]
    fn visit(
        &self,
        patience: u64,
        mut on_step: impl FnMut(usize),
        mut choose: impl FnMut(usize, u8) -> Option<usize>,
    ) -> Visit {
        let (mut here, mut count) = (self.start, 1);
        loop {
            on_step(here);
            let byte = self.bytes[here];
            let has_arrived = byte & EXIT != 0;
            if has_arrived || count > patience {
                return Visit { count, has_arrived };
            }
            let Some(way) = choose(here, byte & WAYS) else { return Visit { count, has_arrived } };
            here = self.next(here, way);
            count += 1;
        }
    }

    pub fn wander(&self, patience: u64, rng: &mut Rng, on_step: impl FnMut(usize)) -> Visit {
        let mut back = 0;
        self.visit(patience, on_step, |_, ways| {
            let onward = if ways == back { ways } else { ways & !back };
            let way = (onward != 0).then(|| rng.among_four(onward.into()))?;
            back = 1 << (way ^ 2);
            Some(way)
        })
    }

    pub fn explore(
        &self,
        patience: u64,
        rng: &mut Rng,
        ExplorerMemory { ways_back, visited }: &mut ExplorerMemory,
        on_step: impl FnMut(usize),
    ) -> Result<Visit> {
        let most_visited = usize::try_from(patience).map_or(self.len(), |it| it.min(self.len()));
        memory::reserve(visited, most_visited)?;
        ways_back[self.start] = u8::MAX;
        let visit = self.visit(patience, on_step, |here, ways| {
            // A closed way is tested on this position, which is visited. That saves a branch.
            let ahead = |way: usize| if ways >> way & 1 == 1 { self.next(here, way) } else { here };
            let unvisited = (0..4).map(|way| usize::from(ways_back[ahead(way)] == 0) << way).sum();
            if unvisited == 0 {
                return (here != self.start).then(|| usize::from(ways_back[here] - 1));
            }
            let way = rng.among_four(unvisited);
            ways_back[self.next(here, way)] = 1 + (way ^ 2) as u8;
            visited.push(self.next(here, way));
            Some(way)
        });
        for position in visited.drain(..) {
            ways_back[position] = 0;
        }
        Ok(visit)
    }
}
