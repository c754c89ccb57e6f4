//! Mazes whose squares are symbols, in any alphabet.
//!
//! Text, lists, JSON, arrays and spreadsheets all become a [`Table`] of symbols. `walls` proposes
//! which are wall and `marks` which are the ends, each with points for breaking `convention`.
//! `rivals` has [`crate::reading`] weigh the mazes that they give, and `words` tells the user.

mod convention;
mod marks;
mod numbers;
mod outside;
mod recognise;
mod rivals;
mod table;
mod walls;
mod words;

use super::ends::Draft;
use super::options::Options;
use super::stated::Stated;
use crate::maze::Square;
use crate::message::{Place, Result};
pub(super) use convention::Points;
pub(super) use marks::arrow;
pub(super) use outside::are_all_outside;
pub(super) use recognise::is_maze;
pub(super) use rivals::Symbols;
pub(super) use table::{Table, Tally};
pub(super) use walls::{is_walled_in, likeliest_walls, may_be_inverted};
pub(super) use words::swap_doubt;

/// The maze whose squares a table of even rows has, with their costs. `None` if it is only words or
/// figures. `place` says where a square is in the file.
pub(super) fn read(
    table: &Table,
    options: &Options,
    stated: &Stated,
    place: &dyn Fn(Square) -> Place,
) -> Result<Option<Draft>> {
    if options.costs.are_numbers {
        return numbers::read(table, options, stated, place);
    } else if !is_maze(table, false, options) {
        return Ok(None);
    }
    let draft = rivals::read(table, options, stated, place)?;
    let terrain = options.costs.terrain(&draft.layout, |at| table.get(at.row(), at.col()))?;
    Ok(Some(Draft { terrain, ..draft }))
}
