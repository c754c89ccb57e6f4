//! Mazes for a [`Site`].

use super::area::{Area, SIDES};
use super::cells::Cells;
use super::end_path::{EndPath, any_door, far_door, opposite_door};
use super::recipe::{Algorithm, Goal, Recipe};
use super::rng::Rng;
use super::site::{Doors, Site};
use super::{goal, kruskal, scatter};
use crate::maze::{BitGrid, Layout, Maze, Square, Unit};
use crate::message::{Error, Result, Setting};

/// What is worked out once for all the mazes of a site.
#[derive(Clone, Debug)]
pub(super) struct SitePlan {
    pub area: Area,
    /// The squares that are floor in every maze.
    pub open: BitGrid,
    start: Option<EndPath>,
    pub exits: Vec<EndPath>,
    doors: Doors,
}

impl SitePlan {
    pub fn of(recipe: &Recipe, site: &Site) -> Result<Self> {
        let area = Area::of(recipe, site.shape.as_ref())?;
        let start =
            site.start.map(|end| EndPath::of_end(&area, end, Setting::Start)).transpose()?;
        let exits = site.exits.iter().map(|&end| EndPath::of_end(&area, end, Setting::Exit));
        let mut exits = exits.collect::<Result<Vec<_>>>()?;
        if recipe.goal == Goal::Centre {
            if !exits.is_empty() {
                let message = "the goal in the centre is the exit, so no other can be given";
                return Err(Error::unsupported(message));
            }
            exits = match (recipe.unit, &area.shape) {
                (Unit::Cells, None) => {
                    area.walled.micromouse_ends().1.iter().map(|&it| EndPath(vec![it])).collect()
                }
                _ => vec![EndPath(vec![area.centre()?])],
            };
        }
        if start.as_ref().is_some_and(|start| exits.iter().any(|exit| exit.end() == start.end())) {
            return Err(Error::ends("the start and the exit are in the same place"));
        }
        if site.doors != Doors::Any && start.is_some() && !exits.is_empty() {
            let message = "both ends are fixed, so there is no door to place";
            return Err(Error::unsupported(message));
        }
        let mut open = area.clearing()?;
        for &square in start.iter().chain(&exits).flat_map(|path| &path.0) {
            open.set(square, true);
        }
        Ok(Self { area, open, start, exits, doors: site.doors })
    }

    pub fn maze(&self, recipe: &Recipe, rng: &mut Rng) -> Result<Maze> {
        let (mut start, mut exits) = self.any_ends(rng);
        let mut layout = match recipe.algorithm {
            Algorithm::Scatter => {
                scatter::in_area(recipe, &self.area, &self.open, [&start, &exits[0]], rng)?
            }
            _ => self.carved(recipe, rng)?,
        };
        if self.doors == Doors::Far {
            // In a tree, the place farthest from any one place is an end of the longest route.
            if self.start.is_none() {
                start = far_door(&self.area, &layout, &exits, &self.exits)?.unwrap_or(start);
            }
            let taken = std::slice::from_ref(&start);
            if self.exits.is_empty()
                && let Some(exit) = far_door(&self.area, &layout, taken, taken)?
            {
                exits = vec![exit];
            }
        }
        if self.start.is_none() && self.exits.is_empty() {
            // A reader takes the first gap as the start, so in this order no marks are needed.
            let order = |path: &EndPath| {
                let outward = path.cell().toward(path.end());
                (SIDES.iter().position(|&side| side == outward), path.end())
            };
            if order(&exits[0]) < order(&start) {
                std::mem::swap(&mut start, &mut exits[0]);
            }
        }
        for &square in exits.iter().chain([&start]).flat_map(|path| &path.0) {
            layout.set_square(square, true)?;
        }
        let exits = exits.iter().map(EndPath::end).collect();
        if recipe.goal == Goal::Centre && recipe.algorithm != Algorithm::Scatter {
            return goal::make_island(layout, start.end(), exits, rng);
        }
        Maze::from_squares(layout, start.end(), exits)
    }

    fn any_ends(&self, rng: &mut Rng) -> (EndPath, Vec<EndPath>) {
        let mut door = |taken: &[EndPath]| match self.doors {
            Doors::Opposite => opposite_door(&self.area, taken, rng),
            _ => any_door(&self.area, taken, rng),
        };
        let start = self.start.clone().unwrap_or_else(|| door(&self.exits));
        let mut exits = self.exits.clone();
        if exits.is_empty() {
            exits.push(door(std::slice::from_ref(&start)));
        }
        (start, exits)
    }

    fn carved(&self, recipe: &Recipe, rng: &mut Rng) -> Result<Layout> {
        let [width, height] = self.area.size;
        let mut cells = Cells::new(width, height)?;
        cells.keep_only(|cell| self.area.has(cell));
        recipe.algorithm.carve(&mut cells, rng)?;
        let is_open =
            |cell: Square, way| self.open.get(Square::of_cell(cell.row, cell.col).step(way));
        kruskal::open_first(&mut cells, is_open, rng)?;
        let standing = cells.all().map(|cell| cells.inner_walls(cell).count()).sum();
        cells.add_loops(recipe.loops, standing, rng);
        let mut floor = cells.into_squares(self.open.width(), self.open.height())?;
        floor.combine(&self.open, |floor, open| floor | open);
        Ok(self.area.walled.with_floor(floor))
    }
}
