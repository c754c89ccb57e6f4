//! Telling a grid's squares from what people type round them.
//!
//! ```text
//! | S | . |    +-----+    [S][ ]    1 S.    > S.
//! |---|---|    | S . |    [#][E]    2 #.    > .E
//! | # | E |    | # E |              3 E.
//! ```

use std::ops::Range;

use super::symbol::Symbol;
use super::symbols::Table;
use crate::maze::Square;
use crate::message::Result;

const BARS: &str = "|│┃║[]()";

/// The rows and the columns of a table that hold its squares.
pub(super) struct Ruled {
    rows: Vec<usize>,
    columns: Vec<usize>,
}

impl Ruled {
    /// `None` if the table has nothing but squares.
    pub fn of(table: &Table) -> Option<Self> {
        let with_all_rows = |columns| Self { rows: (0..table.height()).collect(), columns };
        between_bars(table).or_else(|| beside_labels(table).map(Vec::from_iter).map(with_all_rows))
    }

    pub fn squares(&self, table: &Table) -> Result<Table> {
        let mut squares = Table::default();
        for &row in &self.rows {
            squares.push(&Vec::from_iter(self.columns.iter().map(|&col| table.get(row, col))))?;
        }
        Ok(squares)
    }

    /// Where one of the squares is in the table.
    pub fn source(&self, square: Square) -> Square {
        Square::new(self.rows[square.row], self.columns[square.col])
    }
}

/// Whether a row is a line across the table, with no gap that a route could pass.
fn is_rule(table: &Table, row: usize) -> bool {
    let has = |col: usize, symbols: &str| table.get(row, col).is_among(symbols);
    let is_padding =
        |col: usize| has(col, " ") && (has(col.wrapping_sub(1), "|") || has(col + 1, "|"));
    (0..table.width())
        .all(|col| table.get(row, col).is_stroke() || has(col, ":") || is_padding(col))
        && (1..table.width()).any(|col| has(col - 1, "-=─━═") && has(col, "-=─━═"))
}

/// The squares at even steps among columns that are all bars, brackets or blanks.
fn between_bars(table: &Table) -> Option<Ruled> {
    table.symbols().find(|it| it.is_among(BARS)).filter(|_| table.width() >= 5)?;
    // A table in Markdown must have a header, which may be empty.
    let is_header = |row: usize| {
        row == 0
            && has_written_floor(table)
            && (0..table.width()).all(|col| table.get(0, col).is_among("| "))
    };
    let is_kept = |&row: &usize| !is_rule(table, row) && !is_header(row);
    let rows = Vec::from_iter((0..table.height()).filter(is_kept));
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
    (rows.len() > 1 || rows.len() == table.height()).then_some(Ruled { rows, columns })
}

fn has_written_floor(table: &Table) -> bool {
    table.has(Symbol::Char('.')) || table.has(Symbol::ZERO)
}

/// The columns beside a margin of labels: the rows' numbers or letters, or the mark of a comment.
fn beside_labels(table: &Table) -> Option<Range<usize>> {
    const WIDEST: usize = 4;
    let (width, rows) = (table.width(), 0..table.height());
    // The number of steps from each label to the next, if that is always 0 or always 1.
    let step = |columns: Range<usize>| {
        let place = |row: usize| {
            let text = String::from_iter(columns.clone().map(|col| table.get(row, col).spelt()));
            match Vec::from_iter(text.trim().chars())[..] {
                [mark] if !mark.is_ascii_digit() => Some(mark as usize),
                _ => text.trim().trim_end_matches([':', '.', ')']).parse().ok(),
            }
        };
        let first = place(0)?;
        (0..2).find(|step| rows.clone().all(|row| place(row) == Some(first + step * row)))
    };
    let is_gap = |col: usize| rows.clone().all(|row| table.get(row, col) == Symbol::BLANK);
    let are_labels = |columns: Range<usize>| match step(columns) {
        Some(0) => has_written_floor(table) && rows.len() > 1,
        step => step.is_some() && rows.len() > 2,
    };
    let widths = || (1..=WIDEST).take_while(move |labels| labels + 3 < width);
    let left = widths().find(|&it| is_gap(it) && are_labels(0..it)).map(|it| it + 1..width);
    let is_right = |&it: &usize| is_gap(width - it - 1) && are_labels(width - it..width);
    let right = || {
        let gap = width - widths().find(is_right)? - 1;
        Some(0..(0..gap).rfind(|&col| !is_gap(col))? + 1)
    };
    // Where the squares were spaced, no gap is left. A few digits may count up by chance.
    let is_numbered = || {
        let is_long = rows.len() >= 5 || rows.len() > 2 && table.has(Symbol::Char('.'));
        is_long && width > 2 && table.get(0, 0).is_among("01") && step(0..1) == Some(1)
    };
    left.or_else(right).or_else(|| is_numbered().then_some(1..width))
}
