//! What kind of mazes to make, and which kinds cannot be made.

use super::cells::Cells;
use super::rng::Rng;
use super::{backtracker, kruskal, prim, wilson};
use crate::maze::{Layout, Unit};
use crate::message::{Error, Result, choices};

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

choices! {
    Algorithm:
    Backtracker = "backtracker", "Long, winding corridors";
    Wilson = "wilson", "Every maze without loops is equally likely";
    Kruskal = "kruskal", "Many short dead ends";
    Prim = "prim", "Direct routes among very many dead ends";
    Scatter = "scatter", "An open field with walls here and there";
}

impl Algorithm {
    /// Joins the cells into a tree. Scatter does not work on cells.
    pub(super) fn carve(self, cells: &mut Cells, rng: &mut Rng) -> Result<()> {
        match self {
            Self::Backtracker => backtracker::carve(cells, rng),
            Self::Wilson => wilson::carve(cells, rng),
            Self::Kruskal => kruskal::carve(cells, rng),
            Self::Prim => prim::carve(cells, rng),
            Self::Scatter => Ok(()),
        }
    }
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

choices! {
    Goal:
    Edge = "edge", "A door in the outer wall";
    Centre = "centre" | "center", "On an island, where both wall followers fail";
}

/// What kind of mazes to make.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Recipe {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) unit: Unit,
    pub(super) algorithm: Algorithm,
    pub(super) goal: Goal,
    pub(super) loops: f64,
    pub(super) density: Option<f64>,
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
    pub fn density(self, fraction: impl Into<Option<f64>>) -> Self {
        Self { density: fraction.into(), ..self }
    }

    pub(super) fn size_in_squares(&self) -> [usize; 2] {
        [self.width, self.height]
            .map(|side| if self.unit == Unit::Cells { 2 * side + 1 } else { side })
    }

    /// Refuses a recipe that no maze can meet.
    pub(super) fn check(&self) -> Result<()> {
        let (is_scatter, unit) = (self.algorithm == Algorithm::Scatter, self.unit);
        let (least, purpose) = match (self.goal, unit) {
            (Goal::Edge, Unit::Cells) => (1, "floor"),
            (Goal::Edge, _) => (3, "an outer wall and floor"),
            (Goal::Centre, Unit::Cells) => (3, "an island"),
            (Goal::Centre, _) => (if is_scatter { 5 } else { 7 }, "an island"),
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
            return Layout::check_size(self.width, self.height, unit);
        };
        Err(Error::unsupported(fault))
    }
}
