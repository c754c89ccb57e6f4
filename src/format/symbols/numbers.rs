//! A table whose numbers are costs.

use super::convention::Points;
use super::rivals::Symbols;
use super::table::Table;
use crate::format::ends::{Draft, Fallback};
use crate::format::options::Options;
use crate::format::stated::Stated;
use crate::format::symbol::Symbol;
use crate::maze::{BitGrid, Layout, Square, Unit};
use crate::message::{Error, Place, Result};

/// The maze in which 0, negative numbers, infinity and the likely walls are wall. `None` if the table
/// has no number.
pub(super) fn read(
    table: &Table,
    options: &Options,
    stated: &Stated,
    place: &dyn Fn(Square) -> Place,
) -> Result<Option<Draft>> {
    if !table.symbols().any(|symbol| symbol.number().is_some()) {
        return Ok(None);
    }
    table.check_text(place)?;
    let mut census = table.census();
    if let Some(blank) = census.iter().find(|it| it.symbol == Symbol::BLANK) {
        let error = Error::invalid("this square has no cost").with_hint("put 0 for a wall");
        return Err(error.at(place(blank.first)));
    }
    let named_walls = table.named_walls(options);
    let is_wall = |symbol: Symbol| match symbol.number() {
        _ if options.costs.named(symbol).is_some() => false,
        _ if named_walls.contains(&symbol) => true,
        Some(number) => number <= 0.0 || number.is_infinite(),
        None => Points::of(symbol).is_likely_wall() && !options.is_named_floor(symbol),
    };
    Layout::check_size(table.width(), table.height(), Unit::Squares)?;
    let is_floor = |at: Square| !is_wall(table.exact(at.row, at.col));
    let layout =
        Layout::new(BitGrid::from_fn(table.width(), table.height(), is_floor)?, Unit::Squares);
    let terrain = options.costs.terrain(&layout, |at| table.exact(at.row(), at.col()))?;

    // A number is a mark only if the user says so.
    let is_named =
        |it: Symbol| options.start_symbol == Some(it) || options.exit_symbols.contains(&it);
    census
        .retain(|it| is_named(it.symbol) || it.symbol.number().is_none() && !it.is_other_numbers());
    let walls = census.iter().map(|it| it.symbol).filter(|&it| is_wall(it)).collect();
    let squares = &|tally| Box::new(table.squares(tally)) as Box<_>;
    let symbols = Symbols { census, squares, place, options, fallback: Fallback::Corners };
    let draft =
        symbols.with_walls(walls, Draft { stated: stated.boxed(), ..Draft::new(layout) })?;
    Ok(Some(Draft { terrain, ..draft }))
}
