//! Cells that have a flag for each of their four sides, in an order that the file does not give.
//!
//! Neighbours must agree about the wall between them, which shows the order. The outer wall shows
//! whether a flag is a wall or an opening.

use super::ends::Draft;
use super::options::Options;
use super::symbol::Symbol;
use super::symbols::Table;
use super::wall_bits;
use crate::maze::{Layout, Unit};
use crate::message::Advice;
use crate::message::{Error, Result};

/// The bits for north, east, south and west in the array of a micromouse tool, whose rows are the
/// maze's columns from south to north.
const MICROMOUSE: [usize; 4] = [3, 0, 1, 2];
const MOST_DOORS: usize = 4;

/// The maze, if a table has a number below 16 for each cell, or four binary digits and a blank.
pub(super) fn read_table(table: &Table, options: &Options) -> Result<Option<Draft>> {
    let number = |symbol: Symbol| match symbol {
        Symbol::Char(c) => c.to_digit(10).map(|digit| digit as u8),
        Symbol::Number(number) => (10..16).find(|&it| f64::from(it) == number),
    };
    let (width, rows) = (table.width(), 0..table.height());
    let is_grouped = width > 5
        && width % 5 == 4
        && table.symbols().all(|it| it.is_among("01 "))
        && table.count(Symbol::BLANK) == width / 5 * rows.len()
        && rows
            .clone()
            .all(|row| (4..width).step_by(5).all(|col| table.get(row, col) == Symbol::BLANK));
    let is_numbers = table.symbols().nth(3).is_some()
        && table.symbols().all(|it| number(it).is_some())
        && table.symbols().any(|it| number(it) >= Some(8));
    if options.names_symbols() || !is_grouped && !is_numbers {
        return Ok(None);
    }
    let (step, value) =
        (if is_grouped { 5 } else { 1 }, |row, col| number(table.get(row, col)).unwrap_or(0));
    let cell = |row, col| (0..step.min(4)).map(|bit| value(row, col + bit) << bit).sum();
    let cells: Vec<u8> =
        rows.flat_map(|row| (0..width).step_by(step).map(move |col| cell(row, col))).collect();
    // One long row is a square maze, as in `maze[256]`.
    let width = if table.height() == 1 { cells.len().isqrt() } else { width.div_ceil(step) };
    match read(&cells, width)? {
        None if is_grouped => Err(disagreement()),
        draft => Ok(draft),
    }
}

pub(super) fn disagreement() -> Error {
    Error::invalid("these look like four flags for each cell, but they make no walled maze")
        .with_hint("neighbouring cells must agree about the wall between them")
}

/// The maze of `cells`, each with four bits, if some meaning of those bits makes one.
pub(super) fn read(cells: &[u8], width: usize) -> Result<Option<Draft>> {
    let height = cells.len() / width;
    if width < 2 || height < 2 || cells.len() < 6 || width * height != cells.len() {
        return Ok(None);
    }
    let flag = |row: usize, col: usize, bit: usize| cells[row * width + col] >> bit & 1;
    let agree = |[down, across]: [usize; 2], near: usize, far: usize| {
        let mut firsts =
            (0..height - down).flat_map(|row| (0..width - across).map(move |col| (row, col)));
        firsts.all(|(row, col)| flag(row, col, near) == flag(row + down, col + across, far))
    };
    // The usual order is tried first, since a tiny maze may fit several.
    let orders = (0..256).map(|code| [0, 1, 2, 3].map(|side| (side + (code >> (2 * side))) % 4));
    for order @ [north, east, south, west] in
        orders.filter(|it| (0..4).all(|bit| it.contains(&bit)))
    {
        let across = (0..width).map(|col| flag(0, col, north) + flag(height - 1, col, south));
        let down = (0..height).map(|row| flag(row, 0, west) + flag(row, width - 1, east));
        let set: usize = across.chain(down).map(usize::from).sum();
        let (are_walls, doors) = (set > width + height, set.min(2 * (width + height) - set));
        if doors > MOST_DOORS.min(width + height - 3)
            || !agree([0, 1], east, west)
            || !agree([1, 0], south, north)
        {
            continue;
        }
        if order == MICROMOUSE && are_walls && width == height && matches!(width, 16 | 32) {
            let layout =
                wall_bits::layout((width, width), |x, y| cells[x * width + y], |it, _, _| it)?;
            let (start, exits) = layout.micromouse_ends();
            return Ok(Some(Draft { start: Some(start), exits, ..Draft::new(layout) }));
        }
        let flip = if are_walls { 0 } else { 15 };
        let walls = |cell: &u8| (0..4).map(|side| ((cell ^ flip) >> order[side] & 1) << side).sum();
        let layout = Layout::from_bytes(
            Unit::Cells,
            width,
            height,
            &Vec::from_iter(cells.iter().map(walls)),
        )?;
        let sides = [0, 1, 2, 3].map(|bit| {
            ["north", "east", "south", "west"][order.iter().position(|&it| it == bit).unwrap_or(0)]
        });
        let what = if are_walls { "walls" } else { "openings" };
        let warning = Advice::new(format!(
            "read each cell's four flags as its {what} to the {}",
            sides.join(", ")
        ));
        return Ok(Some(Draft { warnings: vec![warning], ..Draft::new(layout) }));
    }
    Ok(None)
}
