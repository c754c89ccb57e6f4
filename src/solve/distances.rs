//! How far every position is from the exits.

use super::wave::Wave;
use crate::error::Result;
use crate::maze::bits::ones;
use crate::maze::{Layout, Maze, Position, Square, Unit};
use crate::memory;

/// A distance field: each position's moves to the nearest exit, which is one less than the
/// shortest count from there.
///
/// ```
/// use candycorn::{Distances, Maze, Position};
///
/// let distances = "4 1  S.E#".parse::<Maze>()?.distances()?;
/// assert_eq!(distances.get(Position::new(0, 0)), Some(2));
/// assert_eq!(distances.as_slice(), [2, 1, 0, Distances::NEVER]);
/// # Ok::<(), candycorn::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distances {
    width: usize,
    moves: Vec<u32>,
}

impl Distances {
    /// Stands for a wall, and for floor from which no exit can be reached. As an `i32` it is -1.
    pub const NEVER: u32 = u32::MAX;

    /// `None` for a wall, outside the grid, or if no exit can be reached from `position`.
    pub fn get(&self, position: Position) -> Option<u32> {
        let row = self.moves.chunks(self.width).nth(position.row())?;
        row.get(position.col()).copied().filter(|&moves| moves != Self::NEVER)
    }

    /// Every position's moves, row by row.
    pub fn as_slice(&self) -> &[u32] {
        &self.moves
    }
}

impl Layout {
    /// The distance field of `exits`. Time is linear in the squares, and the field takes four bytes
    /// a position.
    ///
    /// # Errors
    ///
    /// If an exit is a wall or outside the grid, or if memory runs out.
    pub fn distances(&self, exits: impl IntoIterator<Item = Position>) -> Result<Distances> {
        let exits = exits.into_iter().map(|exit| self.floor_at(exit, "exit"));
        let exits: Vec<Square> = exits.collect::<Result<_>>()?;
        let squares_a_move = if self.unit() == Unit::Cells { 2 } else { 1 };
        let width = self.width();
        let mut moves = memory::filled(Distances::NEVER, width * self.height())?;
        let mut wave = Wave::new(self.floor())?;
        let tiling = wave.tiling();
        wave.search(&exits, &[], |distance, tile, bits| {
            for square in ones(bits).map(|bit| tiling.square(tile, bit)) {
                if self.counts(square) {
                    let at = self.position(square);
                    moves[at.row() * width + at.col()] = (distance / squares_a_move) as u32;
                }
            }
        })?;
        Ok(Distances { width, moves })
    }
}

impl Maze {
    /// [`Layout::distances`] to this maze's exits.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn distances(&self) -> Result<Distances> {
        self.layout().distances(self.exits())
    }
}
