//! Checks how large a workbook is when unpacked, before a library reads it into memory.

use std::io::{self, BufReader, Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use crate::format::stream::MOST_HELD_BYTES;
use crate::message::{Error, Result};

/// In a workbook's sheets, counted from each one's top left corner to its last value.
const MOST_CELLS: usize = 1 << 22;

pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the spreadsheet is damaged: {cause}"))
        .with_hint("open it, and save it again")
}

pub(super) fn check_cells(cells: usize) -> Result<()> {
    if cells > MOST_CELLS {
        return Err(Error::limit("the spreadsheet is past the limit of 4,194,304 cells")
            .with_hint("save the maze's sheet as CSV"));
    }
    Ok(())
}

pub(super) fn check_bytes(bytes: usize) -> Result<()> {
    if bytes > MOST_HELD_BYTES {
        return Err(Error::limit("the spreadsheet unpacks to more than the limit of 128 MiB")
            .with_hint("save the maze's sheet as CSV"));
    }
    Ok(())
}

/// Refuses a workbook that is too large, and says whether it is OpenDocument.
pub(super) fn check(bytes: &[u8]) -> Result<bool> {
    check_bytes(bytes.len())?;
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut unpacked = 0;
    for index in 0..archive.len() {
        let member = archive.by_index(index).map_err(damaged)?;
        // The size that an archive states may be false.
        check_bytes(usize::try_from(member.size()).unwrap_or(usize::MAX))?;
        let mut member = member.take((MOST_HELD_BYTES - unpacked + 1) as u64);
        unpacked += io::copy(&mut member, &mut io::sink()).map_err(damaged)? as usize;
        check_bytes(unpacked)?;
    }
    match archive.by_name("content.xml") {
        Ok(content) => check_repeats(content).map(|()| true),
        Err(_) => Ok(false),
    }
}

/// OpenDocument says how often a row, a cell or a space is repeated, so a short text can stand for
/// a huge sheet.
fn check_repeats(content: impl Read) -> Result<()> {
    let number = |tag: &BytesStart<'_>, name: &str| -> usize {
        let value = tag.try_get_attribute(name).ok().flatten();
        value.and_then(|it| it.value.parse().ok()).unwrap_or(1)
    };
    let (mut reader, mut buffer) =
        (quick_xml::Reader::from_reader(BufReader::new(content)), Vec::new());
    let (mut rows, mut cols, mut row_repeats, mut repeats) = (0_usize, 0_usize, 1, 1);
    let (mut earlier_cells, mut cells, mut width, mut bytes) = (0, 0, 0, 0_usize);
    loop {
        buffer.clear();
        let text = match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Eof => return Ok(()),
            Event::Start(tag) | Event::Empty(tag) => match tag.name().0 {
                "table:table" => {
                    (earlier_cells, cells, rows, width) = (earlier_cells + cells, 0, 0, 0);
                    0
                }
                "table:table-row" => {
                    row_repeats = number(&tag, "table:number-rows-repeated");
                    (rows, cols) = (rows.saturating_add(row_repeats), 0);
                    0
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    repeats = number(&tag, "table:number-columns-repeated");
                    cols = cols.saturating_add(repeats);
                    let is_filled = tag.contains("value") || tag.contains("formula");
                    if is_filled {
                        width = width.max(cols);
                        cells = rows.saturating_mul(width);
                        check_cells(cells.saturating_add(earlier_cells))?;
                    }
                    // Of its attributes, only a string or a formula is kept as text.
                    if tag.contains("string-value") || tag.contains("formula") {
                        tag.len()
                    } else {
                        0
                    }
                }
                "text:s" => number(&tag, "text:c"),
                _ => 0,
            },
            Event::Text(text) => text.trim().len(),
            _ => 0,
        };
        bytes = bytes.saturating_add(text.saturating_mul(repeats).saturating_mul(row_repeats));
        check_bytes(bytes)?;
    }
}
