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
mod on_site;
mod plot;
mod porch;
mod prim;
mod recipe;
#[cfg(test)]
pub(crate) mod samples;
mod scatter;
mod site;
#[cfg(test)]
mod tests;
mod wilson;

pub use on_site::SiteGenerator;
pub use recipe::{Algorithm, Goal, Recipe};
pub use site::{Doors, Site};

use crate::maze::{Layout, Maze};
use crate::message::Result;
use cells::Cells;
use dice::Dice;

impl Recipe {
    /// The generator of this recipe's mazes for `seed`.
    ///
    /// # Errors
    ///
    /// If no maze can meet the recipe, or if it is past the size limit.
    pub fn seeded(self, seed: u64) -> Result<Generator> {
        self.check()?;
        Ok(Generator { recipe: self, seed })
    }
}

/// Joins the cells without a loop. Scatter carves nothing.
fn carve(algorithm: Algorithm, cells: &mut Cells, dice: &mut Dice) -> Result<()> {
    match algorithm {
        Algorithm::Backtracker => backtracker::carve(cells, dice),
        Algorithm::Wilson => wilson::carve(cells, dice),
        Algorithm::Kruskal => kruskal::carve(cells, dice),
        Algorithm::Prim => prim::carve(cells, dice),
        Algorithm::Scatter => Ok(()),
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
        if recipe.algorithm == Algorithm::Scatter {
            return scatter::make(recipe, dice);
        }
        let [width, height] = recipe.size_in_squares();
        let (across, down) = ((width - 1) / 2, (height - 1) / 2);
        let mut cells = Cells::new(across, down)?;
        carve(recipe.algorithm, &mut cells, dice)?;
        cells.add_loops(recipe.loops, (across - 1) * (down - 1), dice);
        let layout = Layout::new(cells.into_squares(width, height)?, recipe.unit);
        match recipe.goal {
            Goal::Edge => goal::with_doors(layout, dice),
            Goal::Centre => goal::with_island(layout, dice),
        }
    }
}
