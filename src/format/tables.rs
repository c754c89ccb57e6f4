//! What a table of symbols holds: a drawing of thin walls, the wall bits of cells, or squares.

use super::ends::Draft;
use super::options::Options;
use super::ruling::Ruled;
use super::stated::Stated;
use super::symbol::Symbol;
use super::symbols::{self, Table};
use super::{lines, side_flags};
use crate::maze::Square;
use crate::message::{Place, Result};

/// The maze in a table of even rows, or `None` if it is only words or figures. `place` says where
/// a square is in the file.
pub(super) fn read(
    table: &Table,
    options: &Options,
    stated: &Stated,
    place: &dyn Fn(Square) -> Place,
) -> Result<Option<Draft>> {
    let ruled = Ruled::of(table, options)?;
    let table = ruled.as_ref().map_or(table, |ruled| &ruled.squares);
    let place = &|square| place(ruled.as_ref().map_or(square, |ruled| ruled.source(square)));
    let with_ends = |draft: Draft| Some(Draft { stated: stated.boxed(), ..draft });
    if "|│┃║".chars().any(|upright| table.has(Symbol::Char(upright))) {
        let row = |row| (0..table.width()).map(move |col| table.get(row, col).spelt());
        let text: String =
            (0..table.height()).flat_map(|it| row(it).chain(["\n".into()])).collect();
        if let Some(art) = lines::read_text(&text, place(Square::new(0, 0)).line(), options) {
            return art.map(with_ends);
        }
    }
    if let Some(cells) = side_flags::read_table(table, options)? {
        return Ok(with_ends(cells));
    }
    symbols::read(table, options, stated, place)
}
