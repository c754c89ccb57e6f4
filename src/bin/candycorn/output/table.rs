//! Rows of text in aligned columns, and the other forms that a list can take.

use std::io::{self, Write};

use candycorn::rank::{Measure, Measures};
use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum TableFormat {
    /// Aligned columns, for people
    #[value(alias = "plain")]
    Table,
    /// One object a line
    Json,
    /// A header, then the rows
    Csv,
}

/// Aligns a column to the left if `is_text` says so, and otherwise to the right. `rows` is called
/// twice, first to measure them, so that a long list is never held as text.
pub fn write<Rows: Iterator<Item = Vec<String>>>(
    out: &mut impl Write,
    rows: impl Fn() -> Rows,
    is_text: impl Fn(usize) -> bool,
) -> io::Result<()> {
    let mut widths = Vec::new();
    for row in rows() {
        widths.resize(widths.len().max(row.len()), 0);
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.width().max(*width);
        }
    }
    for row in rows() {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            let padding = " ".repeat(width - cell.width());
            if is_text(column) { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
        });
        writeln!(out, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}

/// A measure's value as a cell.
pub fn measure(measures: &Measures, measure: Measure) -> String {
    match (measures.get(measure), measure) {
        (Some(value), _) => value.to_string(),
        (None, Measure::Wasted | Measure::Decisions | Measure::Lost) => "-".to_owned(),
        (None, _) => "never".to_owned(),
    }
}
