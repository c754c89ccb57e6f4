//! Telling a grid's squares from what people type round them.
//!
//! ```text
//! | S | . |    +-----+    [S][ ]    1 S.    > S.    row 1: S.    |   | A | B |
//! |---|---|    | S . |    [#][E]    2 #.    > .E    row 2: #.    | 1 | S | . |
//! | # | E |    | # E |              3 E.            row 3: E.    | 2 | # | E |
//! ```

use std::ops::Range;

use super::options::Options;
use super::symbol::Symbol;
use super::symbols::Table;
use crate::maze::Square;
use crate::message::Result;

const BARS: &str = "|│┃║[]()";

/// The squares of a table, without what was typed round them.
pub(super) struct Ruled {
    pub squares: Table,
    kept: Kept,
}

/// The rows and the columns of a table that hold its squares.
struct Kept {
    rows: Vec<usize>,
    columns: Vec<usize>,
}

impl Ruled {
    /// `None` if the table has nothing but squares.
    pub fn of(table: &Table, options: &Options) -> Result<Option<Self>> {
        // Costs may count up by chance, so they have no labels. A margin may be on either side.
        let layers: &[fn(&Table) -> Option<Kept>] = match options.costs.are_numbers {
            true => &[between_bars],
            false => &[between_bars, beside_margin, beside_margin, between_bars, without_numbers],
        };
        let mut ruled: Option<Self> = None;
        for layer in layers {
            let outer = ruled.as_ref().map_or(table, |ruled| &ruled.squares);
            let Some(mut kept) = layer(outer) else { continue };
            let mut squares = Table::default();
            for &row in &kept.rows {
                squares
                    .push(&Vec::from_iter(kept.columns.iter().map(|&col| outer.exact(row, col))))?;
            }
            if let Some(Self { kept: before, .. }) = &ruled {
                kept.rows.iter_mut().for_each(|row| *row = before.rows[*row]);
                kept.columns.iter_mut().for_each(|col| *col = before.columns[*col]);
            }
            ruled = Some(Self { squares, kept });
        }
        Ok(ruled)
    }

    /// Where one of the squares is in the table.
    pub fn source(&self, square: Square) -> Square {
        Square::new(self.kept.rows[square.row], self.kept.columns[square.col])
    }
}

/// Whether a row is a line across the table, with no gap that a route could pass.
fn is_rule(table: &Table, row: usize) -> bool {
    let has = |col: usize, symbols: &str| table.get(row, col).is_among(symbols);
    (0..table.width()).all(|col| table.get(row, col).is_stroke())
        && (1..table.width()).any(|col| has(col - 1, "-=─━═") && has(col, "-=─━═"))
}

/// The squares at even steps among columns that are all bars, brackets or blanks.
fn between_bars(table: &Table) -> Option<Kept> {
    table.symbols().find(|it| it.is_among(BARS)).filter(|_| table.width() >= 5)?;
    let rows = Vec::from_iter((0..table.height()).filter(|&row| !is_rule(table, row)));
    let is_all =
        |col: usize, symbols: &str| rows.iter().all(|&row| table.get(row, col).is_among(symbols));
    let is_bar = Vec::from_iter((0..table.width()).map(|col| is_all(col, BARS)));
    let is_filler = Vec::from_iter((0..table.width()).map(|col| is_bar[col] || is_all(col, " ")));
    let inside = usize::from(is_bar[0])..table.width() - usize::from(is_bar[table.width() - 1]);
    let spaced = |step: usize, first: usize| {
        let columns = Vec::from_iter((inside.start + first..inside.end).step_by(step));
        let is_parted = |pair: &[usize]| is_bar[pair[0]..pair[1]].contains(&true);
        let has = |symbols: &str| symbols.chars().any(|c| table.has(Symbol::Char(c)));
        // In a bare frame, blanks part the squares only if there are other walls or floor.
        let is_framed = step == 2 && inside.len() + 2 == table.width() && has("#.01X");
        let fits = inside.clone().all(|col| match columns.binary_search(&col) {
            Ok(_) => !is_bar[col],
            Err(_) => is_filler[col],
        });
        (fits && columns.len() > 1 && (is_framed || columns.windows(2).all(is_parted)))
            .then_some(columns)
    };
    let columns = (2..=4).rev().find_map(|step| (0..2).find_map(|first| spaced(step, first)))?;
    (rows.len() > 1 || rows.len() == table.height()).then_some(Kept { rows, columns })
}

/// Whether each number is one more than the last. They are a label's, or a letter's place.
fn count_up(mut numbers: impl Iterator<Item = Option<usize>>) -> bool {
    let first = numbers.next().flatten();
    first.is_some_and(|first| numbers.zip(1..).all(|(it, step)| it == first.checked_add(step)))
}

/// The columns beside a margin, which says the same in every row but for the row's number or letter.
fn beside_margin(table: &Table) -> Option<Kept> {
    const WIDEST: usize = 40;
    table.symbols().find(|&it| it == Symbol::BLANK || !it.is_usual())?;
    let width = table.width();
    let widths = || (1..WIDEST.min(width.saturating_sub(2))).rev();
    let left = widths().find(|&it| is_margin(table, 0..it, it - 1)).map(|it| it..width);
    let right = || widths().map(|it| width - it).find(|&it| is_margin(table, it..width, it));
    let inside = left.or_else(|| Some(0..right()?))?;
    // The squares may be spaced, which the margin has kept from being seen.
    let is_gap = |col: usize| only_symbol(table, col) == Some(Symbol::BLANK);
    let step = if inside.clone().skip(1).step_by(2).all(is_gap) { 2 } else { 1 };
    Some(Kept { rows: (0..table.height()).collect(), columns: inside.step_by(step).collect() })
}

/// The symbol that fills a column, if one does.
fn only_symbol(table: &Table, col: usize) -> Option<Symbol> {
    let top = table.get(0, col);
    (1..table.height()).all(|row| table.get(row, col) == top).then_some(top)
}

/// Whether `columns` are a margin. `inner` is the one that is next to the squares.
fn is_margin(table: &Table, columns: Range<usize>, inner: usize) -> bool {
    let height = table.height();
    let Some(edge) = only_symbol(table, inner).filter(|_| height > 1) else { return false };
    let is_only_here = |symbol: Symbol| {
        let here = columns.clone().filter(|&col| table.get(0, col) == symbol).count();
        table.count(symbol) == here * height
    };
    if edge != Symbol::BLANK && !is_only_here(edge) {
        return false;
    }
    let label = |row: usize| {
        String::from_iter(columns.clone().map(|col| table.get(row, col).spelt())).replace(' ', "")
    };
    let first = label(0);
    if columns.clone().all(|col| only_symbol(table, col).is_some()) {
        // Where the floor is blank, one symbol and a gap may be a wall and a corridor.
        let has_floor = table.has(Symbol::Char('.')) || table.has(Symbol::ZERO);
        let is_comment = matches!(first.len(), 1 | 2) && edge == Symbol::BLANK && has_floor;
        let is_word = first.contains(|c| !first.starts_with(c));
        // Kotlin and Scala mark the margin of a string with a bar.
        return first == "|" && columns == (0..1)
            || is_comment
            || is_word && Symbol::each(&first).any(|it| !it.is_usual() && is_only_here(it));
    }
    let words = |label: &str| label.replace(char::is_numeric, "");
    let number = |label: String| match label.parse::<char>() {
        Ok(letter) if letter.is_alphabetic() => Some(letter as usize),
        _ if words(&label) != words(&first) => None,
        _ => label.replace(|c: char| !c.is_numeric(), "").parse().ok(),
    };
    height > 2 && count_up((0..height).map(label).map(number))
}

/// The squares without a first row or column that only numbers the others.
fn without_numbers(table: &Table) -> Option<Kept> {
    /// Fewer may count up by chance, as `0 1 2 3` does.
    const SURE: usize = 5;
    let (width, height) = (table.width(), table.height());
    let number = |row: usize, col: usize| match table.get(row, col) {
        Symbol::Char(letter) if letter.is_alphabetic() => Some(letter as usize),
        symbol => symbol.number().map(|it| it as usize),
    };
    let is_first = |row: usize, col: usize| table.get(row, col).is_among("01A");
    let across =
        |from: usize| is_first(0, from) && count_up((from..width).map(|col| number(0, col)));
    let down =
        |from: usize| is_first(from, 0) && count_up((from..height).map(|row| number(row, 0)));
    let least =
        if table.has(Symbol::Char('.')) || table.get(0, 0).is_among("A") { 3 } else { SURE };
    let (top, left) = if width.min(height) > 3 && across(1) && down(1) {
        (1, 1)
    } else {
        (
            usize::from(width >= least && height > 2 && across(0)),
            usize::from(height >= least && width > 2 && down(0)),
        )
    };
    (top + left > 0)
        .then(|| Kept { rows: (top..height).collect(), columns: (left..width).collect() })
}
