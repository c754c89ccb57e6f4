//! The ranked mazes as a table, as JSON or as CSV.

use std::io::{self, Write};
use std::iter::once;
use std::sync::Arc;

use anyhow::Result;
use candycorn::rank::{Measure, Measures};
use candycorn::{Choice, Counts, Entry, printable};

use crate::output::table::{self, TableFormat};
use crate::output::{Output, records};

pub struct Ranked {
    pub file: Arc<str>,
    pub entry: Entry,
    pub counts: Counts,
}

pub fn write(
    out: &mut Output,
    form: TableFormat,
    list: &[Ranked],
    measures: &[Measures],
) -> Result<()> {
    match form {
        TableFormat::Table => return Ok(write_table(out, list, measures)?),
        TableFormat::Csv => out.write_all(records::csv_header(false, true).as_bytes())?,
        TableFormat::Json => {}
    }
    let mut text = Vec::new();
    for (Ranked { file, entry, counts }, &measures) in list.iter().zip(measures) {
        let record = records::of(file, entry, *counts)?.with_measures(measures);
        text.clear();
        if form == TableFormat::Json {
            records::write_json(&mut text, &record)?;
        } else {
            records::write_csv(&mut text, &record)?;
        }
        out.write_all(&text)?;
    }
    Ok(())
}

fn write_table(out: &mut Output, list: &[Ranked], measures: &[Measures]) -> io::Result<()> {
    let names = Measure::choices().iter().map(|measure| measure.name());
    let header = ["rank", "file", "maze", "size"].into_iter().chain(names).chain([""]);
    let header: Vec<String> = header.map(str::to_owned).collect();
    let row = |index: usize| row(index + 1, &list[index], &measures[index]);
    let rows = || once(header.clone()).chain((0..list.len()).map(row));
    table::write(out, rows, |column| column == 1 || column == header.len() - 1)
}

/// The last cell has the maze's name and any flag.
fn row(rank: usize, Ranked { file, entry, counts }: &Ranked, measures: &Measures) -> Vec<String> {
    let layout = entry.layout();
    let size = match entry.tiled() {
        Some(maze) => format!("{} {} cells", maze.cells(), maze.tiling()),
        None => format!("{}x{} {}", layout.width(), layout.height(), layout.unit()),
    };
    let number = |&measure: &Measure| table::measure(measures, measure);
    let flag = match (counts.shortest(), counts.left().or(counts.right())) {
        (None, _) => Some("UNSOLVABLE"),
        (_, None) => Some("defeats both hands"),
        _ => None,
    };
    let remark = printable(&flag.into_iter().chain(entry.name()).collect::<Vec<_>>().join(": "));
    let first = [rank.to_string(), printable(file), entry.number().to_string(), size];
    first.into_iter().chain(Measure::choices().iter().map(number)).chain([remark]).collect()
}
