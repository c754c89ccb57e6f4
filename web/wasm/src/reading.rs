//! Opening a file.

use std::fmt::Write;

use candycorn::internal::{GivenEnd, ReadOptions};
use candycorn::{Advice, Choice, Entry, Format, Position, Reader};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::board::Board;
use crate::fault::{Fault, Result, sentence};

/// The TypeScript type `Reading`.
#[derive(Deserialize)]
struct Reading {
    format: Option<Format>,
    wall: String,
    floor: String,
    start: Option<Position>,
    exit: Option<Position>,
    #[serde(default)]
    chosen: Vec<(String, String)>,
}

fn reader<'a>(file: &'a [u8], reading: &str) -> Result<Reader<&'a [u8]>> {
    let Reading { format, wall, floor, start, exit, chosen } = serde_json::from_str(reading)?;
    let given = |position: Position| GivenEnd::At(position.into());
    let mut options = ReadOptions {
        format,
        start: start.map(given),
        exits: Vec::from_iter(exit.map(given)),
        wall,
        floor,
        keep_going: true,
        self_contained: true,
        ..ReadOptions::default()
    };
    for (setting, value) in chosen {
        match &*setting {
            "format" => options.format = Some(Format::from_name(&value)?),
            "wall" => options.wall = value,
            "floor" => options.floor = value,
            "start" if start.is_none() => options.start = Some(value.parse()?),
            "exit" if exit.is_none() => options.exits.push(value.parse()?),
            _ => {}
        }
    }
    Ok(Reader::new(file).with_options(options))
}

/// One maze of a file, and how many the file has.
#[wasm_bindgen]
pub struct Opened {
    entry: candycorn::Result<Entry>,
    pub count: usize,
    /// Whether any maze of the file can be read.
    pub has_any: bool,
}

#[wasm_bindgen]
impl Opened {
    /// Reads the maze with this index, from 0.
    #[wasm_bindgen(constructor)]
    pub fn new(file: &[u8], reading: &str, index: usize) -> Result<Opened> {
        let (mut wanted, mut count, mut has_any) = (None, 0, false);
        for entry in reader(file, reading)? {
            has_any |= entry.is_ok();
            if count == index {
                wanted = Some(entry);
            }
            count += 1;
        }
        let entry = wanted.ok_or_else(|| Fault::new("there is no such maze in the file"))?;
        Ok(Self { entry, count, has_any })
    }

    /// The close readings that it was refused for, as JSON of the TypeScript type `Rival[]`.
    pub fn rivals(&self) -> String {
        let advice = self.entry.as_ref().err().and_then(candycorn::Error::advice);
        let rival = |it: &Advice| {
            let chosen = it.settings().filter_map(|(name, value)| Some((name.name(), value?)));
            serde_json::json!({ "text": sentence(it.text()), "chosen": Vec::from_iter(chosen) })
        };
        advice
            .iter()
            .flat_map(|it| it.choices())
            .map(rival)
            .collect::<serde_json::Value>()
            .to_string()
    }

    pub fn into_board(self) -> Result<Board> {
        let mut entry = self.entry?;
        entry.check_route();
        Board::of(entry)
    }
}

/// A line for every maze in a file: its three counts, or why it has none.
#[wasm_bindgen]
pub fn answers(file: &[u8], reading: &str) -> Result<String> {
    let (mut reader, mut lines) = (reader(file, reading)?, String::new());
    let mut add = |counts: candycorn::Result<candycorn::Counts>| {
        // Writing to a string cannot fail.
        let _ = match counts {
            Ok(counts) => writeln!(lines, "{counts}"),
            Err(error) => writeln!(lines, "{}", sentence(&error.to_string())),
        };
    };
    while let Some(batch) = reader.next_batch() {
        let Ok(batch) = batch.map_err(|error| add(Err(error))) else { continue };
        let mazes = batch.iter().filter_map(|entry| entry.maze().ok());
        let mut solved = candycorn::try_solve_all(mazes).into_iter();
        for entry in &batch {
            add(entry.maze().ok().and_then(|_| solved.next()).unwrap_or_else(|| entry.solve()));
        }
    }
    Ok(lines)
}

/// The names in each of the page's menus, with what they mean, as JSON.
#[wasm_bindgen]
pub fn menus() -> String {
    fn of<T: Choice>() -> Vec<[&'static str; 2]> {
        T::choices().iter().map(|it| [it.name(), it.summary().unwrap_or_default()]).collect()
    }
    let mut outlines = Vec::from_iter(candycorn::Mask::names());
    outlines.sort_unstable();
    serde_json::json!({
        "formats": of::<Format>(),
        "algorithms": of::<candycorn::generate::Algorithm>(),
        "levels": of::<candycorn::puzzle::Level>(),
        "outlines": outlines,
    })
    .to_string()
}
