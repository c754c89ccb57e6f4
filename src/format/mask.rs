//! Reading a [`Mask`] from a picture or from text.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::excerpts::check_growth;
use super::kind::Format;
use super::options::Options;
use super::stream::{Source, Stream};
use super::symbol::Symbol;
use super::{foreign, picture};
use crate::maze::{BitGrid, Layout, Mask, Unit};
use crate::message::{Error, Result};

impl Mask {
    /// Reads the file at `path`.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or is neither a picture nor text.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::read(File::open(path)?)
    }

    /// Reads a picture's file, or text.
    ///
    /// # Errors
    ///
    /// If it is neither.
    pub fn read(source: impl Read) -> Result<Self> {
        let mut bytes = Stream::new(source);
        if (Format::Picture.codec().recognise)(&mut bytes, &Options::default())? {
            return picture::read_mask(&mut bytes);
        }
        let mut text = bytes.into_text();
        match foreign::identify(&mut text)? {
            Some(foreign) => Err(foreign.error),
            None => of_text(&mut text)?.framed(),
        }
    }
}

/// Any symbol but a blank, a dot or a zero is the field, so that a maze's own text will do.
fn of_text(input: &mut Source<'_>) -> Result<Mask> {
    let (mut rows, mut line, mut width, mut written) = (Vec::new(), input.lines(), 0, 0);
    while input.take_line(&mut line)? {
        let symbols: Vec<Symbol> = match line.text.chars().find(|c| ",;\t".contains(*c)) {
            Some(separator) => line
                .text
                .split(separator)
                .map(|it| Symbol::of_field(it).unwrap_or(Symbol::ONE))
                .collect(),
            None => Symbol::each(&line.text).collect(),
        };
        Layout::check_size(symbols.len().max(1), rows.len() + 1, Unit::Squares)?;
        let is_words = symbols
            .split(|it| !it.letter().is_some_and(char::is_alphabetic))
            .any(|word| word.iter().filter(|symbol| !symbol.is_among("OXSEG")).count() >= 2);
        if !is_words {
            let mut row = BitGrid::new(symbols.len(), 2)?;
            row.fill_row(0, |col| !symbols[col].is_among(" .0"));
            row.fill_row(1, |col| symbols[col].is_among("O"));
            rows.push(row);
            (width, written) = (width.max(symbols.len()), written + symbols.len());
            check_growth(width, rows.len(), written)?;
        }
    }
    if width == 0 {
        return Err(Error::invalid("the outline is empty").with_hint("draw the field with #"));
    }
    let mut mask =
        Mask { field: BitGrid::new(width, rows.len())?, kept: BitGrid::new(width, rows.len())? };
    for (number, row) in rows.iter().enumerate() {
        mask.field.row_mut(number)[..row.stride()].copy_from_slice(row.row(0));
        mask.kept.row_mut(number)[..row.stride()].copy_from_slice(row.row(1));
    }
    Ok(mask)
}
