//! The ranked mazes as a table, as JSON or as CSV.

use std::io::{self, Write};

use candycorn::printable;
use candycorn::rank::{Measure, Measures};
use unicode_width::UnicodeWidthStr;

use super::Ranked;
use crate::record::{self, Value};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Form {
    /// Aligned columns, for people
    #[value(alias = "plain")]
    Table,
    /// One object a line
    Json,
    /// A header, then one row a maze
    Csv,
}

/// The measures that follow `solve`'s fields.
const ADDED: [Measure; 6] = [
    Measure::Hand,
    Measure::Wasted,
    Measure::DeadEnds,
    Measure::Junctions,
    Measure::Loops,
    Measure::Decisions,
];

pub struct Listing<'a> {
    pub list: &'a [Ranked],
    pub measures: &'a [Measures],
}

impl Listing<'_> {
    pub fn write(&self, form: Form, out: &mut impl Write) -> io::Result<()> {
        let columns = [&record::COLUMNS[..], &ADDED.map(Measure::name), &["solvable"]].concat();
        let mut text = Vec::new();
        match form {
            Form::Table => return self.write_table(out),
            Form::Csv => writeln!(out, "{}", columns.join(","))?,
            Form::Json => {}
        }
        for (Ranked { file, entry, counts, .. }, measures) in self.list.iter().zip(self.measures) {
            let Ok(maze) = entry.maze() else { continue };
            let mut values = record::facts(file, entry, maze, *counts);
            values.extend(ADDED.map(|measure| Value::Number(measures.get(measure))));
            values.push(Value::Flag(counts.shortest().is_some()));
            text.clear();
            match form {
                Form::Json => record::write_json(&mut text, &columns, &values)?,
                _ => record::write_csv(&mut text, [values])?,
            }
            out.write_all(&text)?;
        }
        Ok(())
    }

    fn write_table(&self, out: &mut impl Write) -> io::Result<()> {
        let header = ["rank", "file", "maze", "size"]
            .into_iter()
            .chain(Measure::ALL.iter().map(|measure| measure.name()));
        let header: Vec<String> = header.chain([""]).map(str::to_owned).collect();
        let rows = || {
            std::iter::once(header.clone()).chain((0..self.list.len()).map(|index| self.row(index)))
        };
        let mut widths = vec![0; header.len()];
        for row in rows() {
            widths.iter_mut().zip(row).for_each(|(width, cell)| *width = cell.width().max(*width));
        }
        for row in rows() {
            let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
                let (padding, is_text) =
                    (" ".repeat(width - cell.width()), column == 1 || column == row.len() - 1);
                if is_text { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
            });
            writeln!(out, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        Ok(())
    }

    /// The last cell has the maze's name and any flag.
    fn row(&self, index: usize) -> Vec<String> {
        let (Ranked { file, entry, counts, .. }, layout) =
            (&self.list[index], self.list[index].entry.layout());
        let size = format!("{}x{} {}", layout.width(), layout.height(), layout.unit());
        let number = |&measure: &Measure| match (self.measures[index].get(measure), measure) {
            (Some(value), _) => value.to_string(),
            (None, Measure::Wasted | Measure::Decisions) => "-".to_owned(),
            (None, _) => "never".to_owned(),
        };
        let flag = match (counts.shortest(), counts.left().or(counts.right())) {
            (None, _) => Some("UNSOLVABLE"),
            (_, None) => Some("defeats both hands"),
            _ => None,
        };
        let remark =
            printable(&flag.into_iter().chain(entry.name()).collect::<Vec<_>>().join(": "));
        let first = [(index + 1).to_string(), printable(file), entry.number().to_string(), size];
        first.into_iter().chain(Measure::ALL.iter().map(number)).chain([remark]).collect()
    }
}
