//! The ranked mazes as a table, as JSON or as CSV.

use std::io::{self, Write};

use std::sync::Arc;

use crate::output::records;
use crate::output::table::{self, Form};
use candycorn::rank::{Measure, Measures};
use candycorn::{Choice, Counts, Entry, printable};

pub struct Ranked {
    pub file: Arc<str>,
    pub entry: Entry,
    pub counts: Counts,
}

pub struct Listing<'a> {
    pub list: &'a [Ranked],
    pub measures: &'a [Measures],
}

impl Listing<'_> {
    pub fn write(&self, form: Form, out: &mut impl Write) -> anyhow::Result<()> {
        match form {
            Form::Table => return Ok(self.write_table(out)?),
            Form::Csv => out.write_all(records::csv_header(false, true).as_bytes())?,
            Form::Json => {}
        }
        let mut text = Vec::new();
        for (Ranked { file, entry, counts }, &measures) in self.list.iter().zip(self.measures) {
            let record = records::of(file, entry, *counts)?.with_measures(measures);
            text.clear();
            if form == Form::Json {
                records::write_json(&mut text, &record)?;
            } else {
                records::write_csv(&mut text, &record)?;
            }
            out.write_all(&text)?;
        }
        Ok(())
    }

    fn write_table(&self, out: &mut impl Write) -> io::Result<()> {
        let header = ["rank", "file", "maze", "size"]
            .into_iter()
            .chain(Measure::choices().iter().map(|measure| measure.name()));
        let header: Vec<String> = header.chain([""]).map(str::to_owned).collect();
        let rows = || {
            std::iter::once(header.clone()).chain((0..self.list.len()).map(|index| self.row(index)))
        };
        table::write(out, rows, |column| column == 1 || column == header.len() - 1)
    }

    /// The last cell has the maze's name and any flag.
    fn row(&self, index: usize) -> Vec<String> {
        let Ranked { file, entry, counts } = &self.list[index];
        let layout = entry.layout();
        let size = format!("{}x{} {}", layout.width(), layout.height(), layout.unit());
        let number = |&measure: &Measure| table::measure(&self.measures[index], measure);
        let flag = match (counts.shortest(), counts.left().or(counts.right())) {
            (None, _) => Some("UNSOLVABLE"),
            (_, None) => Some("defeats both hands"),
            _ => None,
        };
        let remark =
            printable(&flag.into_iter().chain(entry.name()).collect::<Vec<_>>().join(": "));
        let first = [(index + 1).to_string(), printable(file), entry.number().to_string(), size];
        first.into_iter().chain(Measure::choices().iter().map(number)).chain([remark]).collect()
    }
}
