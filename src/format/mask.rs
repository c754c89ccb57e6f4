//! Reading a [`Mask`] from a picture or from text.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::excerpts::check_growth;
use super::kind::Format;
use super::options::Options;
use super::stream::{Line, Source, Stream};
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

/// The most kinds of symbol in an outline, where all pieces of line are one kind.
const MOST_KINDS: usize = 8;

fn no_outline(why: &str, line: &Line) -> Error {
    Error::invalid(format!("this is no outline: {why}"))
        .with_hint("draw the field with # and the rest with dots, or give a picture of it")
        .at(line.place())
}

/// The symbols of a line, or `None` if it has words.
fn row(text: &str) -> Option<Vec<Symbol>> {
    let symbols: Vec<Symbol> = match text.chars().find(|c| ",;\t".contains(*c)) {
        Some(separator) => text.split(separator).map(Symbol::of_field).collect::<Option<_>>()?,
        None => Symbol::each(text).collect(),
    };
    let is_word = |run: &[Symbol]| {
        let mut letters = run.iter().filter(|symbol| !symbol.is_among("OXSEG"));
        let kinds =
            run.iter().enumerate().take(40).filter(|(at, it)| !run[..*at].contains(it)).count();
        kinds > 2 || kinds > 1 && letters.nth(1).is_some()
    };
    let has_word = symbols.split(|it| !it.letter().is_some_and(char::is_alphabetic)).any(is_word);
    (!has_word && !text.contains(['[', ']', '{', '}']) && !text.trim_start().starts_with("```"))
        .then_some(symbols)
}

/// Any symbol but a blank, a dot or a zero is the field, so that a maze's own text will do. A few
/// lines of words may stand above and below it.
fn of_text(input: &mut Source<'_>) -> Result<Mask> {
    let (mut rows, mut line, mut width, mut written) = (Vec::new(), input.lines(), 0, 0);
    let (mut kinds, mut drawn, mut words, mut first_words) = (Vec::new(), 0, 0, None);
    // The line of words that has ended the drawing, if one has.
    let mut ending = None;
    while input.take_line(&mut line)? {
        let Some(symbols) = row(&line.text) else {
            words += usize::from(!line.text.contains("```"));
            first_words.get_or_insert_with(|| line.clone());
            ending = ending.or_else(|| (drawn > 0).then(|| line.clone()));
            continue;
        };
        Layout::check_size(symbols.len().max(1), rows.len() + 1, Unit::Squares)?;
        for symbol in symbols.iter().map(|&it| if it.is_stroke() { Symbol::Char('-') } else { it })
        {
            if !kinds.contains(&symbol) {
                kinds.push(symbol);
            }
            if kinds.len() > MOST_KINDS {
                return Err(no_outline("it has too many kinds of symbol", &line));
            }
        }
        if symbols.iter().any(|&symbol| symbol != Symbol::BLANK) {
            ending
                .as_ref()
                .map_or(Ok(()), |words| Err(no_outline("it has words among its rows", words)))?;
            drawn += 1;
        }
        let mut row = BitGrid::new(symbols.len(), 2)?;
        row.fill_row(0, |col| !symbols[col].is_among(" .0"));
        row.fill_row(1, |col| symbols[col].is_among("O"));
        rows.push(row);
        (width, written) = (width.max(symbols.len()), written + symbols.len());
        check_growth(width, rows.len(), written)?;
    }
    if let Some(first) = first_words.filter(|_| words > 0 && words >= drawn) {
        return Err(no_outline("it is mostly words or data", &first));
    }
    if width == 0 {
        return Err(Error::invalid("the outline is empty").with_hint("draw the field with #"));
    }
    let mut mask = Mask::empty(width, rows.len(), false)?;
    for (number, row) in rows.iter().enumerate() {
        mask.field.row_mut(number)[..row.stride()].copy_from_slice(row.row(0));
        mask.kept.row_mut(number)[..row.stride()].copy_from_slice(row.row(1));
    }
    Ok(mask)
}
