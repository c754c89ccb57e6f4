//! What a table of symbols holds: a drawing of thin walls, the wall bits of cells, or squares.

use super::ends::Draft;
use super::options::Options;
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
    let with_ends = |draft: Draft| Some(Draft { stated: stated.boxed(), ..draft });
    if "|│┃║".chars().any(|upright| table.has(Symbol::Char(upright))) {
        let row = |row| (0..table.width()).map(move |col| table.get(row, col).spelt());
        let text: String =
            (0..table.height()).flat_map(|it| row(it).chain(["\n".into()])).collect();
        if let Some(art) = lines::read_text(&text, place(Square::new(0, 0)).line(), options) {
            return art.map(with_ends);
        }
    }
    if let Some(columns) = columns_of_squares(table) {
        let mut squares = Table::default();
        for row in 0..table.height() {
            squares.push(&Vec::from_iter(columns.iter().map(|&col| table.get(row, col))))?;
        }
        return read(&squares, options, stated, &|it| place(Square::new(it.row, columns[it.col])));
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

/// The columns that hold squares, if others are bars between them or the margin of a `#` comment.
fn columns_of_squares(table: &Table) -> Option<Vec<usize>> {
    let is_all =
        |col: usize, c: char| (0..table.height()).all(|row| table.get(row, col) == Symbol::Char(c));
    let from = |first: usize, step: usize| (first..table.width()).step_by(step);
    if table.width() < 5 {
        None
    } else if let Some(bars) = (0..2).find(|&first| from(first, 2).all(|col| is_all(col, '|'))) {
        Some(from(1 - bars, 2).collect())
    } else {
        let has_written_floor = table.has(Symbol::Char('.')) || table.has(Symbol::ZERO);
        (is_all(0, '#') && is_all(1, ' ') && has_written_floor).then(|| from(2, 1).collect())
    }
}
