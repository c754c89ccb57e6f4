//! Choosing among the algorithms that carve cells.

use super::cells::Cells;
use super::recipe::Algorithm;
use super::rng::Rng;
use super::{backtracker, kruskal, prim, wilson};
use crate::message::Result;

/// Joins the cells into a tree by the recipe's algorithm. Scatter does not work on cells.
pub(super) fn carve(algorithm: Algorithm, cells: &mut Cells, rng: &mut Rng) -> Result<()> {
    match algorithm {
        Algorithm::Backtracker => backtracker::carve(cells, rng),
        Algorithm::Wilson => wilson::carve(cells, rng),
        Algorithm::Kruskal => kruskal::carve(cells, rng),
        Algorithm::Prim => prim::carve(cells, rng),
        Algorithm::Scatter => Ok(()),
    }
}
