//! A workbook's sheets as CSV, and the mazes in them.

use std::collections::VecDeque;
use std::io::Cursor;

use calamine::{Data, Ods, Reader, Xlsx};

use super::limits::{self, damaged};
use crate::format::codec::{Decoder, Recovery};
use crate::format::ends::Draft;
use crate::format::grid::{COLOURS_HINT, GridDecoder};
use crate::format::options::Options;
use crate::format::stream::{MOST_HELD_BYTES, Source, Stream};
use crate::message::{Error, Result};

/// A sheet's cells that have a value.
#[derive(Default)]
struct Sheet {
    name: String,
    /// Each one's row, its column, and the end of its part of `text`.
    cells: Vec<(u32, u32, usize)>,
    text: String,
    height: usize,
    width: usize,
}

impl Sheet {
    fn push(&mut self, (row, col): (u32, u32), value: &Data) -> Result<()> {
        if *value == Data::Empty {
            return Ok(());
        }
        (self.height, self.width) =
            (self.height.max(row as usize + 1), self.width.max(col as usize + 1));
        limits::check_cells(self.height.saturating_mul(self.width).max(self.cells.len()))?;
        self.text += &value.to_string().replace([';', '\t', '\r', '\n'], " ");
        self.cells.push((row, col, self.text.len()));
        limits::check_bytes(self.text.len())
    }

    /// From the first row, so that a line's number is its row's, and from the first column in use.
    fn into_csv(self) -> String {
        let starts = std::iter::once(0).chain(self.cells.iter().map(|cell| cell.2));
        let mut cells: Vec<(usize, usize, &str)> = (self.cells.iter().zip(starts))
            .map(|(&(row, col, end), start)| (row as usize, col as usize, &self.text[start..end]))
            .collect();
        cells.sort_by_key(|&(row, col, _)| (row, col));
        cells.dedup_by_key(|cell| (cell.0, cell.1));
        let top = cells.first().map_or(0, |cell| cell.0);
        let left = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
        let (mut csv, mut cells) = ("\n".repeat(top), cells.into_iter().peekable());
        for row in top..self.height {
            for col in left..self.width {
                csv.extend((col > left).then_some(';'));
                csv.extend(cells.next_if(|cell| (cell.0, cell.1) == (row, col)).map(|cell| cell.2));
            }
            csv.push('\n');
        }
        csv
    }
}

/// Calls `visit` with each sheet in turn.
fn each_sheet(bytes: &[u8], mut visit: impl FnMut(Sheet)) -> Result<()> {
    if limits::check(bytes)? {
        let mut book = Ods::new(Cursor::new(bytes)).map_err(damaged)?;
        for name in book.sheet_names() {
            let range = book.worksheet_range(&name).map_err(damaged)?;
            let (mut sheet, (top, left)) =
                (Sheet { name, ..Sheet::default() }, range.start().unwrap_or((0, 0)));
            for (row, col, value) in range.used_cells() {
                sheet.push((top + row as u32, left + col as u32), value)?;
            }
            visit(sheet);
        }
        return Ok(());
    }
    let (mut book, mut all_cells) = (Xlsx::new(Cursor::new(bytes)).map_err(damaged)?, 0);
    for name in book.sheet_names() {
        let mut cells = match book.worksheet_cells_reader(&name) {
            Err(calamine::XlsxError::NotAWorksheet(_)) => continue,
            cells => cells.map_err(damaged)?,
        };
        let mut sheet = Sheet { name: name.clone(), ..Sheet::default() };
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            sheet.push(cell.get_position(), &cell.get_value().clone().into())?;
        }
        all_cells += sheet.height * sheet.width;
        limits::check_cells(all_cells)?;
        visit(sheet);
    }
    Ok(())
}

pub(super) fn open(input: &mut Source<'_>, options: &Options) -> Result<Box<dyn Decoder>> {
    input.peek(MOST_HELD_BYTES)?;
    let (mut drafts, mut refusal) = (VecDeque::new(), None);
    each_sheet(input.rest(), |sheet| {
        // With at most a start and an exit, whatever walls it has are colours.
        if sheet.cells.len() <= 2 {
            return;
        }
        let name = sheet.name.clone();
        // "Sheet1", in any language.
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_named = name != "Sheet" && (stem == name || stem.ends_with(' '));
        let (mut text, mut grid) =
            (Stream::new(Cursor::new(sheet.into_csv())), GridDecoder::default());
        while let Some(draft) = grid.next(&mut text, options).transpose() {
            match draft.map_err(|error| error.within(&format!("the sheet {name:?}"))) {
                Ok(draft) => {
                    let name = draft.name.clone().or(is_named.then(|| name.clone()));
                    drafts.push_back(Ok(Draft { name, ..draft }));
                }
                Err(error) if grid.has_met_maze() => return drafts.push_back(Err(error)),
                // A sheet of notes or figures.
                Err(error) => return refusal = refusal.take().or(Some(error)),
            }
        }
    })?;
    if drafts.is_empty() {
        let empty = || Error::invalid("no maze: no wall in the spreadsheet has a value");
        return Err(refusal.unwrap_or_else(empty).with_hint(COLOURS_HINT));
    }
    Ok(Box::new(Workbook(drafts)))
}

struct Workbook(VecDeque<Result<Draft>>);

impl Decoder for Workbook {
    fn next(&mut self, _: &mut Source<'_>, _: &Options) -> Result<Option<Draft>> {
        self.0.pop_front().transpose()
    }

    fn recover(&mut self, _: &mut Source<'_>) -> Result<Recovery> {
        Ok(Recovery::PastMaze)
    }
}
