//! Mazes whose squares are symbols, in any alphabet.
//!
//! Text, lists, JSON, arrays and spreadsheets all become a [`Table`] of symbols, and one reading of
//! that table says what each symbol is: `walls` proposes the walls, `marks` picks the ends, and
//! `roles` tries the proposals and puts the one that it takes into words.

mod marks;
mod roles;
mod table;
mod walls;

pub(super) use marks::Marks;
pub(super) use roles::{describe, is_maze, is_spaced_maze, read, swap_doubt};
pub(super) use table::{Table, Tally};
pub(super) use walls::likeliest_walls;
