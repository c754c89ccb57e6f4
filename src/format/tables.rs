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
    if options.costs.are_numbers {
        return symbols::read_numbers(table, options, stated, place);
    }
    if let Some(ruled) = Ruled::of(table) {
        return read(&ruled.squares(table)?, options, stated, &|it| place(ruled.source(it)));
    }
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
    if !symbols::is_maze(table, false, options) {
        return Ok(None);
    }
    let draft = symbols::read(table, options, stated, place)?;
    let terrain = options.costs.terrain(&draft.layout, |at| table.get(at.row(), at.col()))?;
    Ok(Some(Draft { terrain, ..draft }))
}
