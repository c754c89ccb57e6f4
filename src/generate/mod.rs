//! Mazes from a seed.
//!
//! Maze number k depends only on the recipe, the seed and k, on any machine and in any release.
//!
//! ```
//! use candycorn::generate::{Algorithm, Recipe};
//!
//! let generator = Recipe::squares(39, 39).algorithm(Algorithm::Wilson).loops(0.1).seeded(7)?;
//! let maze = generator.maze(1)?;
//! assert!(maze.solve().shortest().is_some());
//! assert_eq!(maze, generator.maze(1)?);
//! # Ok::<(), candycorn::Error>(())
//! ```

// Users keep seeds, so every draw of the dice in this module, and their order, is fixed for good.

mod backtracker;
mod cells;
pub(crate) mod dice;
mod goal;
mod kruskal;
mod prim;
mod scatter;
#[cfg(test)]
mod tests;
mod wilson;

use crate::error::{Error, Result};
use crate::maze::{Layout, Maze, Unit};
use cells::Cells;
use dice::Dice;

/// A way to lay out walls. All but `Scatter` leave exactly one route between any two places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Depth-first search: long, winding corridors and few junctions.
    #[default]
    Backtracker,
    /// Loop-erased random walks: every maze without loops is equally likely.
    Wilson,
    /// Walls fall in a random order: many short dead ends.
    Kruskal,
    /// Growth from one cell: direct routes among very many dead ends.
    Prim,
    /// An open field with walls here and there. In squares only.
    Scatter,
}

/// Where the exit is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// A door in the outer wall, like the start.
    #[default]
    Edge,
    /// On an island in the middle, which no wall follower reaches. In cells, the ends are those of
    /// micromouse: the bottom-left cell and the centre cells.
    Centre,
}

/// What kind of mazes to make.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Recipe {
    width: usize,
    height: usize,
    unit: Unit,
    algorithm: Algorithm,
    goal: Goal,
    loops: f64,
    density: Option<f64>,
}

impl Recipe {
    /// Mazes of exactly this many squares. An even side gets a double wall at its far end.
    pub fn squares(width: usize, height: usize) -> Self {
        let (algorithm, goal) = Default::default();
        Self { width, height, unit: Unit::Squares, algorithm, goal, loops: 0.0, density: None }
    }

    /// Thin-wall mazes of this many cells.
    pub fn cells(width: usize, height: usize) -> Self {
        Self { unit: Unit::Cells, ..Self::squares(width, height) }
    }

    /// Sets the algorithm.
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Sets where the exit is.
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Opens this share, from 0 to 1, of the inner walls that the algorithm leaves.
    pub fn loops(self, fraction: f64) -> Self {
        Self { loops: fraction, ..self }
    }

    /// For [`Algorithm::Scatter`], the chance that an inner square is wall: 0.3 unless set.
    pub fn density(self, fraction: f64) -> Self {
        Self { density: Some(fraction), ..self }
    }

    /// The generator of this recipe's mazes for `seed`.
    ///
    /// # Errors
    ///
    /// If no maze can meet the recipe, or if it is past the size limit.
    pub fn seeded(self, seed: u64) -> Result<Generator> {
        let (is_scatter, unit) = (self.algorithm == Algorithm::Scatter, self.unit);
        let (least, purpose) = match (self.goal, unit) {
            (Goal::Edge, Unit::Squares) => (3, "an outer wall and floor"),
            (Goal::Edge, Unit::Cells) => (1, "floor"),
            (Goal::Centre, Unit::Squares) => (if is_scatter { 5 } else { 7 }, "an island"),
            (Goal::Centre, Unit::Cells) => (3, "an island"),
        };
        let fault = if self.width.min(self.height) < least {
            format!("a maze needs at least {least}x{least} {unit} to have room for {purpose}")
        } else if is_scatter && unit == Unit::Cells {
            "scatter makes mazes in squares only, not in cells".to_owned()
        } else if !(0.0..=1.0).contains(&self.loops) {
            "the fraction of loops must be from 0 to 1".to_owned()
        } else if self.density.is_some() && !is_scatter {
            "only the scatter algorithm has a density".to_owned()
        } else if self.density.is_some_and(|density| !(0.0..1.0).contains(&density)) {
            "the density must be at least 0, and below 1 to leave room for a route".to_owned()
        } else {
            Layout::check_size(self.width, self.height, unit)?;
            return Ok(Generator { recipe: self, seed });
        };
        Err(Error::unsupported(fault))
    }
}

/// An endless, numbered series of solvable mazes. Made by [`Recipe::seeded`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Generator {
    recipe: Recipe,
    seed: u64,
}

impl Generator {
    /// The maze with this number. The command line counts from 1.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn maze(&self, number: u64) -> Result<Maze> {
        let (recipe, dice) = (&self.recipe, &mut Dice::new(self.seed, number));
        let carve = match recipe.algorithm {
            Algorithm::Backtracker => backtracker::carve,
            Algorithm::Wilson => wilson::carve,
            Algorithm::Kruskal => kruskal::carve,
            Algorithm::Prim => prim::carve,
            Algorithm::Scatter => return scatter::make(recipe, dice),
        };
        let (width, height) = match recipe.unit {
            Unit::Squares => (recipe.width, recipe.height),
            Unit::Cells => (2 * recipe.width + 1, 2 * recipe.height + 1),
        };
        let mut cells = Cells::new((width - 1) / 2, (height - 1) / 2)?;
        carve(&mut cells, dice)?;
        cells.add_loops(recipe.loops, dice);
        let layout = Layout::new(cells.into_squares(width, height)?, recipe.unit);
        Ok(match recipe.goal {
            Goal::Edge => goal::with_doors(layout, dice),
            Goal::Centre => goal::with_island(layout, dice),
        })
    }
}
