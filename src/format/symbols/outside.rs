//! Telling the blanks that are outside a grid's outline from those that are its floor.

use super::table::Table;
use crate::format::symbol::Symbol;
use crate::maze::{BitGrid, Layout, Square, Unit};
use crate::message::Result;

/// The layout in which all but `walls` is floor, unless it is blank and outside the outer wall.
pub(super) fn layout(table: &Table, walls: &[Symbol]) -> Result<Layout> {
    Layout::check_size(table.width(), table.height(), Unit::Squares)?;
    let layout = Layout::new(table.grid(|it| !walls.contains(&it.symbol))?, Unit::Squares);
    if !table.has(Symbol::BLANK) || walls.contains(&Symbol::BLANK) {
        return Ok(layout);
    }
    let blanks = table.grid(|it| it.symbol == Symbol::BLANK)?;
    let is_written = |symbol: Symbol| symbol != Symbol::BLANK && !walls.contains(&symbol);
    let is_floor = |symbol: Symbol, count: usize| {
        is_written(symbol) && (symbol.is_usual_floor() || count > 2 && !symbol.is_among("E"))
    };
    let census = table.census();
    if census.iter().any(|it| is_floor(it.symbol, it.count)) {
        let floor = table.grid(|it| is_floor(it.symbol, it.count))?;
        let marks = table.grid(|it| is_written(it.symbol) && !is_floor(it.symbol, it.count))?;
        if are_all_outside(&blanks, &floor, &marks)? {
            return layout.with_outside(|at| blanks.get(Square::new(at.row(), at.col())));
        }
    }
    let shaped = if census.iter().any(|it| it.count > 2 && is_written(it.symbol)) {
        layout.outlined_in_blank(&blanks)?
    } else if layout.floor().corners().iter().any(|it| is_written(table.get(it.row, it.col))) {
        // A shaped maze has wall or outside there, so this is an open field.
        None
    } else {
        layout.outlined_round_blank(&blanks)?
    };
    Ok(shaped.unwrap_or(layout))
}

/// Whether none of the `blanks` is floor: they meet the written `floor` only by way of `marks`,
/// which are then doors.
pub(in crate::format) fn are_all_outside(
    blanks: &BitGrid,
    floor: &BitGrid,
    marks: &BitGrid,
) -> Result<bool> {
    let (mut by_blanks, mut lost) = (blanks.spread(true)?, floor.spread(true)?);
    lost.combine(marks, |by_floor, marks| marks & !by_floor);
    lost.combine(floor, |lost, floor| lost | floor);
    by_blanks.combine(&lost, |by_blanks, lost| by_blanks & lost);
    Ok(by_blanks.count() == 0 && floor.count() > 0)
}
