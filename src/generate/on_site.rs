//! Mazes for a [`Site`].

use super::carving::carve;
use super::cells::Cells;
use super::plot::{Plot, SIDES};
use super::porch::{Porch, any_door, far_door};
use super::recipe::{Algorithm, Goal, Recipe};
use super::rng::Rng;
use super::site::{Doors, Site};
use super::{goal, kruskal, scatter};
use crate::maze::{BitGrid, Layout, Maze, Square, Unit};
use crate::message::{Error, Result, Setting};

/// What is worked out once for all the mazes of a site.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub plot: Plot,
    /// The squares that are floor in every maze.
    pub open: BitGrid,
    start: Option<Porch>,
    pub exits: Vec<Porch>,
    doors: Doors,
}

impl Plan {
    pub fn of(recipe: &Recipe, site: &Site) -> Result<Self> {
        let plot = Plot::of(recipe, site.shape.as_ref())?;
        let start = site.start.map(|end| Porch::of_end(&plot, end, Setting::Start)).transpose()?;
        let exits = site.exits.iter().map(|&end| Porch::of_end(&plot, end, Setting::Exit));
        let mut exits = exits.collect::<Result<Vec<_>>>()?;
        if recipe.goal == Goal::Centre {
            if !exits.is_empty() {
                return Err(Error::unsupported(
                    "the goal in the centre is the exit, so no other can be given",
                ));
            }
            exits = match (recipe.unit, &plot.shape) {
                (Unit::Cells, None) => {
                    plot.walled.micromouse_ends().1.iter().map(|&it| Porch(vec![it])).collect()
                }
                _ => vec![Porch(vec![plot.centre()?])],
            };
        }
        if start.as_ref().is_some_and(|start| exits.iter().any(|exit| exit.end() == start.end())) {
            return Err(Error::ends("the start and the exit are in the same place"));
        }
        if site.doors == Doors::Far && start.is_some() && !exits.is_empty() {
            return Err(Error::unsupported(
                "both ends are fixed, so there is no door to put far away",
            ));
        }
        let mut open = plot.clearing()?;
        for &square in start.iter().chain(&exits).flat_map(|porch| &porch.0) {
            open.set(square, true);
        }
        Ok(Self { plot, open, start, exits, doors: site.doors })
    }

    pub fn maze(&self, recipe: &Recipe, rng: &mut Rng) -> Result<Maze> {
        let (mut start, mut exits) = self.any_ends(rng);
        let mut layout = match recipe.algorithm {
            Algorithm::Scatter => {
                scatter::on_plot(recipe, &self.plot, &self.open, [&start, &exits[0]], rng)?
            }
            _ => self.carved(recipe, rng)?,
        };
        if self.doors == Doors::Far {
            // The farthest place from anywhere is one end of the longest route.
            if self.start.is_none() {
                start = far_door(&self.plot, &layout, &exits, &self.exits)?.unwrap_or(start);
            }
            let taken = std::slice::from_ref(&start);
            if self.exits.is_empty()
                && let Some(exit) = far_door(&self.plot, &layout, taken, taken)?
            {
                exits = vec![exit];
            }
        }
        if self.start.is_none() && self.exits.is_empty() {
            // Unmarked art starts at its first gap, so in this order it needs no marks.
            let order = |porch: &Porch| {
                let outward = porch.cell().toward(porch.end());
                (SIDES.iter().position(|&side| side == outward), porch.end())
            };
            if order(&exits[0]) < order(&start) {
                std::mem::swap(&mut start, &mut exits[0]);
            }
        }
        for &square in exits.iter().chain([&start]).flat_map(|porch| &porch.0) {
            layout.set_square(square, true)?;
        }
        let exits = exits.iter().map(Porch::end).collect();
        if recipe.goal == Goal::Centre && recipe.algorithm != Algorithm::Scatter {
            return goal::make_island(layout, start.end(), exits, rng);
        }
        Maze::from_squares(layout, start.end(), exits)
    }

    fn any_ends(&self, rng: &mut Rng) -> (Porch, Vec<Porch>) {
        let start = self.start.clone().unwrap_or_else(|| any_door(&self.plot, &self.exits, rng));
        let mut exits = self.exits.clone();
        if exits.is_empty() {
            exits.push(any_door(&self.plot, std::slice::from_ref(&start), rng));
        }
        (start, exits)
    }

    fn carved(&self, recipe: &Recipe, rng: &mut Rng) -> Result<Layout> {
        let [width, height] = self.plot.size;
        let mut cells = Cells::new(width, height)?;
        cells.keep_only(|cell| self.plot.has(cell));
        carve(recipe.algorithm, &mut cells, rng)?;
        let is_open =
            |cell: Square, way| self.open.get(Square::of_cell(cell.row, cell.col).step(way));
        kruskal::open_first(&mut cells, is_open, rng)?;
        let standing = cells.all().map(|cell| cells.inner_walls(cell).count()).sum();
        cells.add_loops(recipe.loops, standing, rng);
        let mut floor = cells.into_squares(self.open.width(), self.open.height())?;
        floor.combine(&self.open, |floor, open| floor | open);
        Ok(self.plot.walled.with_floor(floor))
    }
}
