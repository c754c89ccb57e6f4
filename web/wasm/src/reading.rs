//! Opening a file.

use std::fmt::Write;

use candycorn::internal::{GivenEnd, ReadOptions};
use candycorn::{Choice, Format, Position, Reader};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::board::Board;
use crate::fault::{Fault, Result};

/// The TypeScript type `Reading`.
#[derive(Deserialize)]
struct Reading {
    format: Option<Format>,
    wall: String,
    floor: String,
    start: Option<Position>,
    exit: Option<Position>,
}

fn reader<'a>(file: &'a [u8], reading: &str) -> Result<Reader<&'a [u8]>> {
    let Reading { format, wall, floor, start, exit } = serde_json::from_str(reading)?;
    let given = |position: Position| GivenEnd::At(position.into());
    Ok(Reader::new(file).with_options(ReadOptions {
        format,
        start: start.map(given),
        exits: Vec::from_iter(exit.map(given)),
        wall,
        floor,
        keep_going: true,
        self_contained: true,
        ..ReadOptions::default()
    }))
}

/// One maze of a file, and how many the file has.
#[wasm_bindgen]
pub struct Opened {
    board: Board,
    pub count: usize,
}

#[wasm_bindgen]
impl Opened {
    /// Reads the maze with this index, from 0.
    #[wasm_bindgen(constructor)]
    pub fn new(file: &[u8], reading: &str, index: usize) -> Result<Opened> {
        let mut reader = reader(file, reading)?;
        let mut entry =
            reader.nth(index).ok_or_else(|| Fault::new("there is no such maze in the file"))??;
        entry.check_route();
        Ok(Self { board: Board::of(entry)?, count: index + 1 + reader.count() })
    }

    pub fn into_board(self) -> Board {
        self.board
    }
}

/// The three counts of every maze in a file, a line each.
#[wasm_bindgen]
pub fn answers(file: &[u8], reading: &str) -> Result<String> {
    let (mut reader, mut lines) = (reader(file, reading)?, String::new());
    while let Some(batch) = reader.next_batch() {
        let batch = batch?;
        let mazes =
            batch.iter().map(|entry| entry.maze()).collect::<candycorn::Result<Vec<_>>>()?;
        for counts in candycorn::try_solve_all(mazes) {
            // Writing to a string cannot fail.
            let _ = writeln!(lines, "{}", counts?);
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
    serde_json::json!({ "formats": of::<Format>(), "algorithms": of::<candycorn::generate::Algorithm>() }).to_string()
}
