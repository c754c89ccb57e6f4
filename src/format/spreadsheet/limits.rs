//! Checks how large a workbook is when unpacked, before a library reads it into memory.

use std::io::{self, Cursor, Read};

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

/// The archive of a workbook, unless it is too large.
pub(super) fn archive(bytes: &[u8]) -> Result<ZipArchive<Cursor<&[u8]>>> {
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
    Ok(archive)
}
