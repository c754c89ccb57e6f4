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

// Users keep seeds, so neither the random draws in this module nor their order may ever change.

mod area;
mod backtracker;
mod cells;
mod end_path;
mod goal;
mod kruskal;
mod on_site;
mod prim;
mod recipe;
pub(crate) mod rng;
#[cfg(test)]
pub(crate) mod samples;
mod scatter;
mod site;
#[cfg(test)]
mod tests;
mod wilson;

pub use recipe::{Algorithm, Goal, Recipe};
pub use site::{Doors, Site};

use crate::maze::{Layout, Maze, Unit};
use crate::message::{Advice, Result};
use cells::Cells;
use on_site::SitePlan;
use rng::Rng;

impl Recipe {
    /// The generator of this recipe's mazes for `seed`.
    ///
    /// # Errors
    ///
    /// If no maze can meet the recipe, or if it is past the size limit.
    pub fn seeded(self, seed: u64) -> Result<Generator> {
        self.check()?;
        Ok(Generator { recipe: self, seed, plan: None })
    }
}

/// An endless, numbered series of solvable mazes. Made by [`Recipe::seeded`].
#[derive(Clone, Debug)]
pub struct Generator {
    recipe: Recipe,
    seed: u64,
    /// This is `None` unless a [`Site`] sets something.
    plan: Option<SitePlan>,
}

impl Generator {
    /// The same kind of mazes, with the outline and the ends of `site`.
    ///
    /// # Errors
    ///
    /// If the outline is empty, if an end is outside it, or if the site and the recipe disagree.
    pub fn on(self, site: &Site) -> Result<Self> {
        let plan =
            (*site != Site::default()).then(|| SitePlan::of(&self.recipe, site)).transpose()?;
        Ok(Self { plan, ..self })
    }

    /// The maze with this number. The command line counts from 1.
    pub fn maze(&self, number: u64) -> Result<Maze> {
        let (recipe, rng) = (&self.recipe, &mut Rng::new(self.seed, number));
        if let Some(plan) = &self.plan {
            return plan.maze(recipe, rng);
        }
        if recipe.algorithm == Algorithm::Scatter {
            return scatter::make(recipe, rng);
        }
        let [width, height] = recipe.size_in_squares();
        let (across, down) = ((width - 1) / 2, (height - 1) / 2);
        let mut cells = Cells::new(across, down)?;
        recipe.algorithm.carve(&mut cells, rng)?;
        cells.add_loops(recipe.loops, (across - 1) * (down - 1), rng);
        let layout = Layout::new(cells.into_squares(width, height)?, recipe.unit);
        match recipe.goal {
            Goal::Edge => goal::with_doors(layout, rng),
            Goal::Centre => goal::with_island(layout, rng),
        }
    }

    /// The width and height of every maze, as [`Layout::to_squares`] has them.
    pub fn size_in_squares(&self) -> [usize; 2] {
        match &self.plan {
            Some(plan) => [plan.open.width(), plan.open.height()],
            None => self.recipe.size_in_squares(),
        }
    }

    /// How many exits each maze is given.
    pub fn exit_count(&self) -> usize {
        let recipe = self.recipe;
        match (&self.plan, recipe.goal, recipe.unit) {
            (Some(plan), ..) => plan.exits.len().max(1),
            (None, Goal::Centre, Unit::Cells) => (2 - recipe.width % 2) * (2 - recipe.height % 2),
            (None, ..) => 1,
        }
    }

    /// What was left out of the outline.
    pub fn warnings(&self) -> &[Advice] {
        self.plan.as_ref().map_or(&[], |plan| &plan.area.warnings)
    }
}
