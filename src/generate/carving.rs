//! Choosing among the algorithms that carve cells.

use super::cells::Cells;
use super::dice::Dice;
use super::recipe::Algorithm;
use super::{backtracker, kruskal, prim, wilson};
use crate::message::Result;

/// Joins the cells without a loop. Scatter carves nothing.
pub(super) fn carve(algorithm: Algorithm, cells: &mut Cells, dice: &mut Dice) -> Result<()> {
    match algorithm {
        Algorithm::Backtracker => backtracker::carve(cells, dice),
        Algorithm::Wilson => wilson::carve(cells, dice),
        Algorithm::Kruskal => kruskal::carve(cells, dice),
        Algorithm::Prim => prim::carve(cells, dice),
        Algorithm::Scatter => Ok(()),
    }
}
