//! Records as lines of JSON and rows of CSV, in which a file's text stays text.

use std::io::{self, Write};

use candycorn::rank::Measure;
use candycorn::{Choice, Counts, Entry, Position, Record, printable};
use serde::Serialize;
use serde_json::Value;
use serde_json::ser::Formatter;

use crate::report;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum AnswerFormat {
    /// A line of numbers a maze, with -1 for never
    Plain,
    /// One object a line, with all that was inferred
    Json,
    /// A header, then one row a maze
    Csv,
}

/// The record of `entry`, with this program's options named in its warnings.
pub fn of<'a>(file: &'a str, entry: &'a Entry, counts: Counts) -> candycorn::Result<Record<'a>> {
    let mut record = Record::new(file, entry, counts)?;
    record.warnings = entry.warnings().iter().map(report::worded).collect();
    Ok(record)
}

pub fn write_json(mut out: impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut out, TerminalSafe))?;
    out.write_all(b"\n")
}

/// [`write_json`], which looks for odd characters in the whole line and not in each of its words.
pub fn push_json(text: &mut Buffer, value: &impl Serialize) -> io::Result<()> {
    let start = text.0.len();
    serde_json::to_writer(&mut *text, value)?;
    if text.0[start..].iter().fold(0, |most, &byte| byte.max(most)) < 0x7F {
        return text.write_all(b"\n");
    }
    text.0.truncate(start);
    write_json(text, value)
}

/// Also escapes the characters that JSON allows but a terminal would act on.
struct TerminalSafe;

impl Formatter for TerminalSafe {
    #[inline]
    fn write_string_fragment<W>(&mut self, out: &mut W, fragment: &str) -> io::Result<()>
    where
        W: ?Sized + Write,
    {
        // JSON has already escaped what is below a space.
        if fragment.bytes().all(|byte| byte < 0x7F) {
            return out.write_all(fragment.as_bytes());
        }
        write_escaped(out, fragment)
    }
}

#[cold]
fn write_escaped(out: &mut (impl Write + ?Sized), fragment: &str) -> io::Result<()> {
    for c in fragment.chars() {
        let text = c.to_string();
        if printable(&text) == text {
            out.write_all(text.as_bytes())?;
            continue;
        }
        for unit in text.encode_utf16() {
            write!(out, "\\u{unit:04x}")?;
        }
    }
    Ok(())
}

/// The header for records that have their moves, their measures, both or neither.
pub fn csv_header(has_moves: bool, has_measures: bool) -> String {
    let mut columns = vec![
        "file", "maze", "name", "format", "width", "height", "unit", "start", "exits", "left",
        "right", "shortest",
    ];
    if has_moves {
        columns.extend(["left_moves", "right_moves", "shortest_moves"]);
    }
    if has_measures {
        columns.extend(Record::measures().map(Measure::name));
        columns.push("solvable");
    }
    columns.join(",") + "\n"
}

pub fn write_csv(out: impl Write, record: &Record<'_>) -> io::Result<()> {
    let number = |number: Option<u64>| number.map(|number| number.to_string()).unwrap_or_default();
    let exits: Vec<String> = record.exits.iter().map(Position::to_string).collect();
    let fields = [
        without_formula(record.file),
        record.maze.to_string(),
        without_formula(record.name.unwrap_or_default()),
        record.format.map(|format| format.to_string()).unwrap_or_default(),
        record.width.to_string(),
        record.height.to_string(),
        record.unit.to_string(),
        record.start.to_string(),
        exits.join(" "),
        number(record.counts.left()),
        number(record.counts.right()),
        number(record.counts.shortest()),
    ];
    let moves = record.moves.iter().flat_map(|moves| [&moves.left, &moves.right, &moves.shortest]);
    let moves = moves.map(|letters| letters.as_deref().unwrap_or_default());
    let mut last = Vec::new();
    if let Some(measures) = &record.measures {
        last.extend(Record::measures().map(|measure| number(measures.get(measure))));
        last.push(record.counts.shortest().is_some().to_string());
    }
    let [fields, last] = [&fields[..], &last].map(|part| part.iter().map(String::as_str));
    write_fields(out, fields.chain(moves).chain(last))
}

/// One row of CSV, in which null is an empty field.
pub fn write_row(out: impl Write, values: impl Iterator<Item = Value>) -> io::Result<()> {
    let field = |value: Value| match value {
        Value::Null => String::new(),
        Value::String(text) => without_formula(&text),
        _ => value.to_string(),
    };
    write_fields(out, values.map(field))
}

fn write_fields(out: impl Write, fields: impl Iterator<Item: AsRef<[u8]>>) -> io::Result<()> {
    let mut row = csv::WriterBuilder::new().buffer_capacity(512).from_writer(out);
    // The kind of the stream's own error tells a closed pipe from a full disk.
    row.write_record(fields).map_err(|error| match error.into_kind() {
        csv::ErrorKind::Io(cause) => cause,
        other => io::Error::other(format!("{other:?}")),
    })?;
    row.flush()
}

/// Names and values as an object whose fields keep their order.
pub struct InOrder<'a>(pub &'a [(String, Value)]);

impl Serialize for InOrder<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

/// Puts an apostrophe before a formula, so that a spreadsheet shows it and does not run it.
fn without_formula(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && text != "-";
    format!("{}{}", if is_formula { "'" } else { "" }, printable(text))
}

/// A buffer of text that fails instead of aborting when it outgrows the memory.
#[derive(Default)]
pub struct Buffer(pub Vec<u8>);

impl Write for Buffer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len()).or_else(|_| self.0.try_reserve_exact(bytes.len()))?;
        self.0.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    /// JSON comes a few bytes at a time, so the usual loop round `write` would be much of its cost.
    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.write(bytes).map(drop)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
