//! The squares of a shortest route, without a number for every square.
//!
//! The distances of two neighbours from the exits differ by at most one. So the distances modulo 3
//! are enough to tell which of them is nearer.

use std::sync::Arc;

use super::tile_search::{TileGrid, TileSearch};
use crate::maze::{Direction, Maze, Square};
use crate::message::Result;
use crate::system::memory;

#[derive(Clone, Debug)]
pub(super) struct ShortestRoute {
    tile_grid: TileGrid,
    /// For each tile, its squares whose distance leaves the remainder 0, 1 and 2.
    thirds: Arc<Vec<[u64; 3]>>,
    distance: u64,
}

impl ShortestRoute {
    /// Returns `None` if no exit can be reached.
    pub fn new(maze: &Maze) -> Result<Option<Self>> {
        let mut search = TileSearch::new(maze.floor())?;
        let tile_grid = search.tile_grid();
        let mut thirds = memory::filled([0; 3], tile_grid.len())?;
        let squares = search.search(
            maze.exit_squares(),
            &[maze.start_square()],
            |distance, tile, bits| {
                thirds[tile][(distance % 3) as usize] |= bits;
            },
        )?;
        Ok(squares.map(|squares| Self {
            tile_grid,
            thirds: Arc::new(thirds),
            distance: squares - 1,
        }))
    }

    /// The square after `square`, which is the one returned last or the start.
    #[inline]
    pub fn step(&mut self, square: Square) -> Option<Square> {
        self.distance = self.distance.checked_sub(1)?;
        Direction::ALL.into_iter().map(|way| square.step(way)).find(|&next| {
            let (tile, bit) = self.tile_grid.locate(next);
            self.thirds[tile][(self.distance % 3) as usize] & bit != 0
        })
    }
}
