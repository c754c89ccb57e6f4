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

pub(super) use convention::Points;
pub(super) use marks::arrow;
pub(super) use numbers::read_numbers;
pub(super) use outside::are_all_outside;
pub(super) use recognise::is_maze;
pub(super) use rivals::{Symbols, read};
pub(super) use table::{Table, Tally};
pub(super) use walls::{is_walled_in, likeliest_walls, may_be_inverted};
pub(super) use words::swap_doubt;
