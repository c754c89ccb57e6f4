//! The facts about one maze, as a line of JSON or a row of CSV.

use std::io::{self, Write};

use candycorn::{Counts, Entry, Hand, Maze, Position, Route};

pub enum Value<'a> {
    Text(Option<&'a str>),
    Number(Option<u64>),
    Flag(bool),
    Position(Position),
    Positions(Vec<Position>),
    /// Named texts: an object in JSON, a column each in CSV.
    Texts([(&'static str, Option<String>); 3]),
}

/// The columns that `solve` and `rank` share.
pub const COLUMNS: [&str; 12] = [
    "file", "maze", "name", "format", "width", "height", "unit", "start", "exits", "left", "right",
    "shortest",
];

/// The values of [`COLUMNS`].
pub fn facts<'a>(file: &'a str, entry: &'a Entry, maze: &Maze, counts: Counts) -> Vec<Value<'a>> {
    let layout = maze.layout();
    vec![
        Value::Text(Some(file)),
        Value::Number(Some(entry.number())),
        Value::Text(entry.name()),
        Value::Text(entry.format().map(|format| format.name())),
        Value::Number(Some(layout.width() as u64)),
        Value::Number(Some(layout.height() as u64)),
        Value::Text(Some(layout.unit().name())),
        Value::Position(maze.start()),
        Value::Positions(maze.exits().collect()),
        Value::Number(counts.left()),
        Value::Number(counts.right()),
        Value::Number(counts.shortest()),
    ]
}

/// One of `NESW` for each move of each walk that arrives.
pub fn moves(maze: &Maze, counts: Counts) -> [(&'static str, Option<String>); 3] {
    let letters = |route: Route<'_>| route.moves().map(|way| way.letter()).collect();
    [
        ("left", counts.left().map(|_| letters(maze.follow(Hand::Left)))),
        ("right", counts.right().map(|_| letters(maze.follow(Hand::Right)))),
        ("shortest", counts.shortest().map(|_| letters(maze.shortest_route()))),
    ]
}

pub fn write_json(out: &mut Vec<u8>, columns: &[&str], values: &[Value<'_>]) -> io::Result<()> {
    use serde_json::to_writer;
    let pair = |position: &Position| [position.row(), position.col()];
    for (index, (column, value)) in columns.iter().zip(values).enumerate() {
        out.extend_from_slice(if index == 0 { b"{\"" } else { b",\"" });
        out.extend_from_slice(column.as_bytes());
        out.extend_from_slice(b"\":");
        match value {
            Value::Text(text) => to_writer(&mut *out, text)?,
            Value::Number(number) => to_writer(&mut *out, number)?,
            Value::Flag(flag) => to_writer(&mut *out, flag)?,
            Value::Position(position) => to_writer(&mut *out, &pair(position))?,
            Value::Positions(all) => {
                to_writer(&mut *out, &all.iter().map(pair).collect::<Vec<_>>())?
            }
            Value::Texts(texts) => {
                for (opening, (name, text)) in ['{', ',', ','].iter().zip(texts) {
                    write!(out, "{opening}\"{name}\":")?;
                    to_writer(&mut *out, text)?;
                }
                out.push(b'}');
            }
        }
    }
    out.write_all(b"}\n")
}

pub fn write_csv<'a>(
    out: &mut Vec<u8>,
    rows: impl IntoIterator<Item = Vec<Value<'a>>>,
) -> io::Result<()> {
    let mut out = csv::WriterBuilder::new().buffer_capacity(512).from_writer(out);
    rows.into_iter().try_for_each(|values| write_row(&mut out, &values))?;
    out.flush()
}

fn write_row(out: &mut csv::Writer<impl Write>, values: &[Value<'_>]) -> io::Result<()> {
    for value in values {
        match value {
            Value::Text(text) => out.write_field(inert(text.unwrap_or_default()))?,
            Value::Number(None) => out.write_field("")?,
            Value::Number(Some(number)) => out.write_field(itoa::Buffer::new().format(*number))?,
            Value::Flag(flag) => out.write_field(flag.to_string())?,
            Value::Position(position) => out.write_field(position.to_string())?,
            Value::Positions(all) => {
                out.write_field(all.iter().map(Position::to_string).collect::<Vec<_>>().join(" "))?;
            }
            Value::Texts(texts) => {
                for (_, text) in texts {
                    out.write_field(text.as_deref().unwrap_or_default())?;
                }
            }
        }
    }
    Ok(out.write_record(None::<&[u8]>)?)
}

/// `text` as a spreadsheet will show it and not run it: a formula gets an apostrophe in front.
fn inert(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && text != "-";
    format!("{}{}", if is_formula { "'" } else { "" }, candycorn::printable(text))
}
