//! A workbook's sheets as CSV, and the mazes in them.

use std::collections::VecDeque;
use std::io::Cursor;

use calamine::{Data, Reader, SheetVisible, Xlsx};

use super::limits::{self, damaged};
use super::ods;
use super::sheet::{Cell, Sheet};
use crate::format::codec::{Decoder, Recovery};
use crate::format::ends::Draft;
use crate::format::grid::GridDecoder;
use crate::format::options::Options;
use crate::format::stream::{MOST_HELD_BYTES, Source, Stream};
use crate::message::{Advice, Error, Result};

/// Calls `visit` with each sheet of an `.xlsx` workbook.
fn each_sheet(bytes: &[u8], mut visit: impl FnMut(Sheet) -> Result<()>) -> Result<()> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let span = |first: u32, last: u32| first as usize..(last as usize).saturating_add(1);
    for about in book.sheets_metadata().to_vec() {
        let mut cells = match book.worksheet_cells_reader(&about.name) {
            Err(calamine::XlsxError::NotAWorksheet(_)) => continue,
            cells => cells.map_err(damaged)?,
        };
        let mut sheet = Sheet::new(about.name.clone(), about.visible != SheetVisible::Visible);
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
            let fill = cells.styles().get(style).and_then(|style| style.fill.as_ref());
            let fill = fill.filter(|fill| fill.is_visible()).and_then(|fill| fill.get_color());
            let ((row, col), value) = (cell.get_position(), Data::from(cell.get_value().clone()));
            let cell = Cell::new(&value.to_string(), fill.map(|it| [it.red, it.green, it.blue]));
            sheet.fill(span(row, row), span(col, col), &cell)?;
        }
        drop(cells);
        for merged in book.merge_cells_by_sheet_name(&about.name).map_err(damaged)? {
            sheet.merge(span(merged.start.0, merged.end.0), span(merged.start.1, merged.end.1))?;
        }
        visit(sheet)?;
    }
    Ok(())
}

pub(super) fn open(input: &mut Source<'_>, options: &Options) -> Result<Box<dyn Decoder>> {
    input.peek(MOST_HELD_BYTES)?;
    let (mut drafts, mut refusal, mut hidden, mut area) = (VecDeque::new(), None, Vec::new(), 0);
    let mut read = |sheet: Sheet| {
        if sheet.is_hidden {
            return hidden.push(format!("{:?}", sheet.name));
        }
        let name = sheet.name.clone();
        let Some(csv) = sheet.into_csv() else { return };
        // "Sheet1", in any language.
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_named = name != "Sheet" && (stem == name || stem.ends_with(' '));
        let (mut text, mut grid) = (Stream::new(Cursor::new(csv)), GridDecoder::default());
        while let Some(draft) = grid.next(&mut text, options).transpose() {
            match draft.map_err(|error| error.after(&format!("in the sheet {name:?}"))) {
                Ok(draft) => {
                    let name = draft.name.clone().or(is_named.then(|| name.clone()));
                    drafts.push_back(Ok(Draft { name, ..draft }));
                }
                Err(error) if grid.has_met_maze() => return drafts.push_back(Err(error)),
                // A sheet of notes or figures.
                Err(error) => return refusal = refusal.take().or(Some(error)),
            }
        }
    };
    let visit = |sheet: Sheet| {
        area += sheet.area();
        limits::check_cells(area).map(|()| read(sheet))
    };
    match limits::archive(input.rest())?.by_name("content.xml") {
        Ok(content) => ods::each_sheet(content, visit)?,
        Err(_) => each_sheet(input.rest(), visit)?,
    }
    let note = (!hidden.is_empty())
        .then(|| format!("passed over what is hidden: the sheet {}", hidden.join(", ")));
    if drafts.is_empty() {
        let empty = || Error::invalid("no maze was found: no sheet has walls");
        let hint = "fill the cells that are wall with a colour, or with a symbol such as # or 1";
        return Err(refusal.unwrap_or_else(empty).with_hint(note.unwrap_or(hint.to_owned())));
    }
    if let Some(first) = drafts.iter_mut().flatten().next() {
        first.warnings.extend(note.map(Advice::new));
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
