//! `.xlsx` and `.ods` workbooks. Each sheet is read as CSV, with a symbol for each colour of fill.

#[cfg(feature = "spreadsheets")]
mod limits;
#[cfg(feature = "spreadsheets")]
mod ods;
#[cfg(feature = "spreadsheets")]
mod sheet;
#[cfg(feature = "spreadsheets")]
mod workbook;

use super::codec::{Codec, Decode};
use super::ends::Fallback;
use super::options::Options;
use super::stream::{MOST_HELD_BYTES, Source};
use crate::message::Result;

pub(super) const CODEC: Codec = Codec {
    recognise,
    #[cfg(feature = "spreadsheets")]
    decode: Decode::Many(workbook::open),
    #[cfg(not(feature = "spreadsheets"))]
    decode: Decode::Many(|_, _| Err(super::codec::missing_feature("spreadsheets"))),
    fallback: Fallback::Corners,
    encode: None,
};

/// Both kinds of workbook are zip archives, in which the members' names are not compressed.
fn recognise(input: &mut Source<'_>, _: &Options) -> Result<bool> {
    if !input.has_ahead(b"PK\x03\x04")? {
        return Ok(false);
    }
    input.peek(MOST_HELD_BYTES)?;
    let has = |name: &&[u8]| memchr::memmem::find(input.rest(), name).is_some();
    let names: [&[u8]; 3] = [b"xl/workbook.xml", b"xl/worksheets/", b"opendocument.spreadsheet"];
    Ok(names.iter().any(has))
}
