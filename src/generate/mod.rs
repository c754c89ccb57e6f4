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
use crate::message::{Advice, Error, Result, Setting};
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
        Ok(Generator { recipe: self, seed, plan: None, min_shortest: 0 })
    }
}

/// An endless, numbered series of solvable mazes. Made by [`Recipe::seeded`].
#[derive(Clone, Debug)]
pub struct Generator {
    recipe: Recipe,
    seed: u64,
    /// This is `None` unless a [`Site`] sets something.
    plan: Option<SitePlan>,
    min_shortest: u64,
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

    /// Makes each maze again until its shortest count is at least `count`. One that is long enough
    /// at once is the same as without this.
    #[must_use]
    pub fn min_shortest(self, count: u64) -> Self {
        Self { min_shortest: count, ..self }
    }

    /// The maze with this number. The command line counts from 1.
    pub fn maze(&self, number: u64) -> Result<Maze> {
        let rng = &mut Rng::new(self.seed, number);
        let in_unit = |side: usize| if self.recipe.unit == Unit::Cells { side / 2 } else { side };
        let positions = self.size_in_squares().map(in_unit).iter().product();
        let shortest =
            |maze: &Maze| Ok(maze.shortest_squares()?.map(|squares| maze.count(squares)));
        long_enough(self.min_shortest, positions, || self.attempt(rng), shortest)
    }

    fn attempt(&self, rng: &mut Rng) -> Result<Maze> {
        let recipe = &self.recipe;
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

/// The first maze that `make` gives whose `shortest` count is at least `least`. A maze has so many
/// `positions`, and the tries are as many as take a second or two.
pub(crate) fn long_enough<M>(
    least: u64,
    positions: usize,
    mut make: impl FnMut() -> Result<M>,
    shortest: impl Fn(&M) -> Result<Option<u64>>,
) -> Result<M> {
    if least == 0 {
        return make();
    }
    let (tries, mut longest) = ((30_000_000 / positions).clamp(10, 100_000), 0);
    for _ in (0..tries).take_while(|_| least <= positions as u64) {
        let maze = make()?;
        longest = longest.max(shortest(&maze)?.unwrap_or(0));
        if longest >= least {
            return Ok(maze);
        }
    }
    let why = match longest {
        0 => format!("it has only {positions} positions"),
        _ => format!("the longest of {tries} tries was {longest}"),
    };
    Err(Error::unsupported(format!("no maze of this kind has a shortest count of {least}: {why}"))
        .see("ask for less, or make the mazes larger", &[Setting::MinShortest]))
}
