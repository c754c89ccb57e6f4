//! The sheets of an OpenDocument workbook, which the library for workbooks reads without their fills.

use std::collections::HashMap;
use std::io::{BufReader, Read};

use quick_xml::events::{BytesStart, Event};

use super::limits::{check_bytes, damaged};
use super::sheet::{Cell, Colour, Sheet};
use crate::message::Result;

/// A fill that is repeated more often than this is the background of whole rows or columns.
const LONGEST_FILL: usize = 500;
const MOST_COLUMNS: usize = 1 << 14;

#[derive(Clone, Copy, Default)]
struct CellStyle {
    fill: Option<Colour>,
    is_hidden: bool,
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let value = tag.try_get_attribute(name).ok()??.value;
    Some(quick_xml::escape::unescape(&value).ok()?.into_owned())
}

fn count(tag: &BytesStart<'_>, name: &str) -> usize {
    attribute(tag, name).and_then(|it| it.parse().ok()).unwrap_or(1)
}

fn colour(text: &str) -> Option<Colour> {
    let [_, red, green, blue] =
        u32::from_str_radix(text.strip_prefix('#')?, 16).ok()?.to_be_bytes();
    Some([red, green, blue])
}

/// Calls `visit` with each sheet of `content.xml`.
pub(super) fn each_sheet(
    content: impl Read,
    mut visit: impl FnMut(Sheet) -> Result<()>,
) -> Result<()> {
    let (mut reader, mut buffer) =
        (quick_xml::Reader::from_reader(BufReader::new(content)), Vec::new());
    reader.config_mut().expand_empty_elements = true;
    let (mut styles, mut style_name) = (HashMap::<String, CellStyle>::new(), String::new());
    let (mut sheet, mut column_fills) = (Sheet::default(), Vec::new());
    let (mut rows, mut col) = (0..0_usize, 0_usize);
    // The open cell's tag and its text so far. Comments on it have paragraphs too.
    let (mut cell, mut text, mut is_comment) = (None::<BytesStart<'static>>, String::new(), false);
    loop {
        buffer.clear();
        let event = reader.read_event_into(&mut buffer).map_err(damaged)?;
        let style = |tag: &BytesStart<'_>, key: &str| styles.get(&attribute(tag, key)?).copied();
        match event {
            Event::Eof => return Ok(()),
            Event::Start(tag) => match tag.name().0 {
                "style:style" => style_name = attribute(&tag, "style:name").unwrap_or_default(),
                "style:table-cell-properties" | "style:table-properties" => {
                    let fill = attribute(&tag, "fo:background-color").and_then(|it| colour(&it));
                    let is_hidden =
                        attribute(&tag, "table:display").is_some_and(|it| it == "false");
                    styles.insert(style_name.clone(), CellStyle { fill, is_hidden });
                }
                "table:table" => {
                    let is_hidden = style(&tag, "table:style-name").is_some_and(|it| it.is_hidden);
                    sheet =
                        Sheet::new(attribute(&tag, "table:name").unwrap_or_default(), is_hidden);
                    (rows, column_fills) = (0..0, Vec::new());
                }
                "table:table-column" => {
                    let fill = style(&tag, "table:default-cell-style-name").and_then(|it| it.fill);
                    let repeats = count(&tag, "table:number-columns-repeated").min(MOST_COLUMNS);
                    column_fills.resize((column_fills.len() + repeats).min(MOST_COLUMNS), fill);
                }
                "table:table-row" => {
                    let repeats = count(&tag, "table:number-rows-repeated");
                    (rows, col) = (rows.end..rows.end.saturating_add(repeats), 0);
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    (cell, text) = (Some(tag.into_owned()), String::new())
                }
                "office:annotation" => is_comment = true,
                "text:s" | "text:p" if !is_comment => text.push(' '),
                _ => {}
            },
            Event::Text(more) if !is_comment => text += &more,
            Event::GeneralRef(name) if !is_comment => {
                text += &quick_xml::escape::unescape(&format!("&{};", &*name)).map_err(damaged)?;
            }
            Event::End(end) if end.name().0 == "office:annotation" => is_comment = false,
            Event::End(end) if end.name().0 == "table:table" => visit(std::mem::take(&mut sheet))?,
            Event::End(end) if end.name().0.ends_with("table-cell") => {
                let Some(tag) = cell.take() else { continue };
                let cols = col..col.saturating_add(count(&tag, "table:number-columns-repeated"));
                col = cols.end;
                if end.name().0 == "table:covered-table-cell" {
                    continue;
                }
                let keys = ["office:value", "office:boolean-value", "office:string-value"];
                let value =
                    keys.iter().find_map(|key| attribute(&tag, key)).unwrap_or(text.clone());
                if rows.len().max(cols.len()) > LONGEST_FILL {
                    sheet.fill(rows.clone(), cols, &Cell::new(&value, None))?;
                    continue;
                }
                let own = attribute(&tag, "table:style-name")
                    .map(|name| styles.get(&name).and_then(|it| it.fill));
                let mut filled = Cell::new(&value, None);
                for col in cols.clone() {
                    filled.fill = own
                        .unwrap_or(column_fills.get(col).copied().flatten())
                        .filter(|&it| it != [255; 3]);
                    sheet.fill(rows.clone(), col..col + 1, &filled)?;
                }
                let spanned =
                    |first: usize, key: &str| first..first.saturating_add(count(&tag, key));
                let (down, across) = (
                    spanned(rows.start, "table:number-rows-spanned"),
                    spanned(cols.start, "table:number-columns-spanned"),
                );
                if down.len() > 1 || across.len() > 1 {
                    sheet.merge(down, across)?;
                }
            }
            _ => {}
        }
        check_bytes(text.len())?;
    }
}
