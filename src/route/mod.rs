//! The cheapest route, with diagonals, costs and turns.
//!
//! A route's cost is the sum, over its moves, of the cost of the position entered, times √2 for a
//! diagonal, plus [`Rules::turn`] for each quarter turn. Floor costs 1 unless [`Costs`] say otherwise.
//!
//! ```
//! use candycorn::route::{Costs, Router, Rules};
//! use candycorn::{Maze, Position};
//!
//! let (field, costs) = Costs::of_numbers(3, &[1_u8, 9, 1, 1, 2, 1])?;
//! let maze = Maze::new(field, Position::new(0, 0), [Position::new(0, 2)])?;
//! let found = Router::new(Rules::new())?.route(&maze, &costs)?;
//! assert_eq!((found.cost(), found.positions().len()), (Some(5.0), 5));
//! # Ok::<(), candycorn::Error>(())
//! ```

// `dijkstra` is the one general search. `jumps` is a fast path for even costs and eight moves.
mod costs;
mod dijkstra;
mod found;
mod jumps;
mod moves;
mod queue;
mod ripples;
mod rules;
#[cfg(test)]
mod tests;

pub use costs::{Costs, Number};
pub use found::Found;
pub use rules::Rules;

use crate::maze::{Layout, Maze, Position, Unit};
use crate::message::{Error, Result};
use dijkstra::Dijkstra;
use jumps::Jumps;
use ripples::Ripples;

/// Finds cheapest routes. It keeps what it has prepared for the last layout, so use one router for
/// many routes on one map.
#[derive(Debug)]
pub struct Router {
    rules: Rules,
    layout: Option<Layout>,
    dijkstra: Option<Dijkstra>,
    jumps: Option<Jumps>,
}

impl Router {
    /// A router that keeps to `rules`.
    ///
    /// # Errors
    ///
    /// If the cost of a turn is negative or no number, or if more than two corners may be wall.
    pub fn new(rules: Rules) -> Result<Self> {
        rules.check()?;
        Ok(Self { rules, layout: None, dijkstra: None, jumps: None })
    }

    /// The rules that it keeps to.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The cheapest route from the start of `maze` to any exit. The first heading is free, unless
    /// the maze has been [given one](Maze::facing).
    ///
    /// Without a cost for turns, a search takes at most 12 bytes a position.
    ///
    /// # Errors
    ///
    /// If `costs` are those of another size of map, if their sum overflows, or if memory runs out.
    pub fn route(&mut self, maze: &Maze, costs: &Costs<'_>) -> Result<Found> {
        self.move_to(maze.layout(), costs)?;
        if let Some((positions, expanded)) = self.by_fast_path(maze, costs)?
            && (!positions.is_empty() || !self.rules.is_nearest)
        {
            return Found::of(maze, costs, self.rules, positions, expanded);
        }
        let rules = self.rules;
        let search = self.dijkstra(maze.layout())?;
        let (start, exits) = (maze.start(), Vec::from_iter(maze.exits()));
        let (last, expanded) = search.search(costs, start, maze.given_heading(), &exits)?;
        let ends_short = last.is_none() && rules.is_nearest;
        let last = if ends_short { search.nearest(&exits) } else { last };
        let positions = last.map(|last| search.positions(start, last)).transpose()?;
        let mut found = Found::of(maze, costs, rules, positions.unwrap_or_default(), expanded)?;
        found.reached = ends_short.then(|| search.reached()).transpose()?;
        Ok(found)
    }

    /// Writes the cost from each position to its cheapest exit, row by row. It is infinite for a
    /// wall, and where no exit can be reached.
    ///
    /// # Errors
    ///
    /// As for [`Router::route`], if an exit is a wall, or unless `field` has a place for each position.
    pub fn write_costs(
        &mut self,
        layout: &Layout,
        costs: &Costs<'_>,
        exits: &[Position],
        field: &mut [f64],
    ) -> Result<()> {
        self.move_to(layout, costs)?;
        if field.len() != layout.width() * layout.height() {
            return Err(Error::invalid("the field is not the size of the layout"));
        }
        exits.iter().try_for_each(|&exit| layout.floor_at(exit, "exit").map(drop))?;
        self.dijkstra(layout)?.write_costs(costs, exits, field)
    }

    /// A route's positions and the places that were expanded, if a fast path suits.
    fn by_fast_path(
        &mut self,
        maze: &Maze,
        costs: &Costs<'_>,
    ) -> Result<Option<(Vec<Position>, u64)>> {
        if !self.rules.is_diagonal && self.rules.turn == 0.0 {
            return Ripples::new(maze, costs)?.map(Ripples::route).transpose();
        }
        let can_jump =
            self.rules.suit_jumps() && costs.is_even() && maze.layout().unit() != Unit::Cells;
        let (&[exit], true) = (maze.exit_squares(), can_jump) else { return Ok(None) };
        let jumps = match &mut self.jumps {
            Some(jumps) => jumps,
            empty => empty.insert(Jumps::new(maze.floor())?),
        };
        jumps.route(maze.start_square(), exit).map(Some)
    }

    /// Drops what was prepared, if it was for another layout.
    fn move_to(&mut self, layout: &Layout, costs: &Costs<'_>) -> Result<()> {
        if self.layout.as_ref() != Some(layout) {
            (self.layout, self.dijkstra, self.jumps) = (Some(layout.clone()), None, None);
        }
        costs.check_size(layout)
    }

    fn dijkstra(&mut self, layout: &Layout) -> Result<&mut Dijkstra> {
        Ok(match &mut self.dijkstra {
            Some(dijkstra) => dijkstra,
            empty => empty.insert(Dijkstra::new(layout, self.rules)?),
        })
    }
}
