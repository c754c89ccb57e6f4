//! Tiled mazes from a seed.

// Users keep seeds, so neither the random draws in this module nor their order may ever change.

use std::sync::Arc;

use super::carve;
use super::maze::{TiledEnd, TiledMaze};
use super::tiles::{Tiles, Tiling};
use crate::generate::rng::Rng;
use crate::generate::{Algorithm, Doors, Goal, long_enough};
use crate::message::{Error, Result};

/// A cell, and its side in the outer wall.
type Doorway = (usize, usize);

/// What kind of tiled mazes to make. Its settings are those of a [`Recipe`](crate::generate::Recipe).
#[derive(Clone, Debug)]
#[must_use]
pub struct TiledRecipe {
    tiles: Arc<Tiles>,
    algorithm: Algorithm,
    goal: Goal,
    doors: Doors,
    loops: f64,
    min_shortest: u64,
}

impl TiledRecipe {
    /// Mazes of so many hexagons or triangles across and down, with two doors.
    ///
    /// # Errors
    ///
    /// For another tiling, for under 2×2 cells, or for over 16,777,216.
    pub fn new(tiling: Tiling, width: usize, height: usize) -> Result<Self> {
        if tiling == Tiling::Round {
            return Err(Error::unsupported("a round maze has rings, and no width or height"));
        }
        Ok(Self::of(Tiles::new(tiling, [width, height])?, Goal::Edge))
    }

    /// Round mazes of so many rings, which run from the rim to the cell in the middle.
    ///
    /// # Errors
    ///
    /// For no rings, or for over 16,777,216 cells.
    pub fn round(rings: usize) -> Result<Self> {
        Ok(Self::of(Tiles::new(Tiling::Round, [0, rings.saturating_add(1)])?, Goal::Centre))
    }

    fn of(tiles: Tiles, goal: Goal) -> Self {
        let (algorithm, doors) = Default::default();
        Self { tiles: Arc::new(tiles), algorithm, goal, doors, loops: 0.0, min_shortest: 0 }
    }

    /// Sets the algorithm, which cannot be scatter.
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Sets whether the exit is a door, or the cell in the middle.
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Sets how to choose the doors.
    pub fn doors(self, doors: Doors) -> Self {
        Self { doors, ..self }
    }

    /// Opens this share, from 0 to 1, of the inner walls that the algorithm leaves.
    pub fn loops(self, fraction: f64) -> Self {
        Self { loops: fraction, ..self }
    }

    /// Makes each maze again until its shortest count is at least `count`.
    pub fn min_shortest(self, count: u64) -> Self {
        Self { min_shortest: count, ..self }
    }

    /// The number of cells in each maze.
    pub fn cells(&self) -> usize {
        self.tiles.count()
    }

    /// Its width and its height together, in cells.
    pub(crate) fn span(&self) -> u64 {
        let [width, height] = self.tiles.size().map(|side| side as u64);
        if self.tiles.tiling == Tiling::Round { 2 * (2 * height - 1) } else { width + height }
    }

    /// The maze with this `number` for `seed`, which is the same on any machine and in any release.
    ///
    /// # Errors
    ///
    /// If no maze can meet the recipe, or if memory runs out.
    pub fn maze(&self, seed: u64, number: u64) -> Result<TiledMaze> {
        let rng = &mut Rng::new(seed, number);
        long_enough(
            self.min_shortest,
            self.cells(),
            || self.attempt(rng),
            TiledMaze::shortest_count,
        )
    }

    fn attempt(&self, rng: &mut Rng) -> Result<TiledMaze> {
        let carve = match self.algorithm {
            Algorithm::Backtracker => carve::backtracker,
            Algorithm::Wilson => carve::wilson,
            Algorithm::Kruskal => carve::kruskal,
            Algorithm::Prim => carve::prim,
            Algorithm::Scatter => {
                return Err(Error::unsupported("scatter makes mazes in squares only"));
            }
        };
        if !(0.0..=1.0).contains(&self.loops) {
            return Err(Error::unsupported("the fraction of loops must be from 0 to 1"));
        }
        let mut maze = TiledMaze::walled(Arc::clone(&self.tiles))?;
        carve(&mut maze, rng)?;
        carve::add_loops(&mut maze, self.loops, rng)?;
        let [start, exit] = self.ends(&maze, rng)?;
        maze.with_ends(start, exit)
    }

    fn ends(&self, maze: &TiledMaze, rng: &mut Rng) -> Result<[TiledEnd; 2]> {
        let (all, middle) = (Vec::from_iter(self.tiles.outer_wall()), self.tiles.middle());
        // Takes a door that is not in the cell `other`: the farthest from it, or else any that
        // is at the top or the bottom if the doors are opposite, or else any at all.
        let pick = |other: usize, is_top: bool, rng: &mut Rng| -> Result<TiledEnd> {
            let mut free = Vec::from_iter(all.iter().copied().filter(|doorway| doorway.0 != other));
            if self.doors == Doors::Far {
                let moves = maze.distances(other)?;
                free = Vec::from_iter(free.into_iter().max_by_key(|doorway| moves[doorway.0]));
            } else if self.doors == Doors::Opposite && free.iter().any(|&it| self.faces(it, is_top))
            {
                free.retain(|&doorway| self.faces(doorway, is_top));
            }
            let (cell, side) = free[rng.below(free.len())];
            Ok(TiledEnd { cell, door: Some(side) })
        };
        let start = pick(middle, true, rng)?;
        Ok(match self.goal {
            Goal::Centre => [start, TiledEnd { cell: middle, door: None }],
            Goal::Edge => [start, pick(start.cell, false, rng)?],
        })
    }

    /// Whether a doorway is at the top of the maze and faces up or, if not `is_top`, the reverse.
    fn faces(&self, (cell, side): Doorway, is_top: bool) -> bool {
        let (at, [width, height]) = (self.tiles.position(cell), self.tiles.size());
        let is_in_row = at.row() == if is_top { 0 } else { height - 1 };
        match (self.tiles.tiling, is_top) {
            (Tiling::Round, _) => at.col() == if is_top { 0 } else { width / 2 },
            (Tiling::Triangle, _) => {
                is_in_row
                    && (at.row() + at.col()) % 2 == usize::from(is_top)
                    && side == usize::from(!is_top)
            }
            (_, true) => is_in_row && [0, 5].contains(&side),
            (_, false) => is_in_row && [2, 3].contains(&side),
        }
    }
}
