//! Bare rows of squares, as people type them and as spreadsheets and programs save them.
//!
//! `scanner` finds each maze among the text, with the help of `first_row`. `row` splits its lines,
//! `gather` makes a `block` of them and `alignment` finds the squares among them; or `list` reads it
//! from a program's source. `text_above`, `notes` and `labels` have what the text around it says.
//! `exact` and `drawing` read the mazes that are no bare rows. `tables` says what the squares mean.

mod alignment;
mod block;
mod drawing;
mod exact;
mod first_row;
mod gather;
mod labels;
mod list;
mod notes;
mod row;
mod scanner;
mod text_above;

use std::io::Write;

use super::codec::{Codec, Decode, Decoder, Encode, NamePlace, Note, Recovery};
use super::encode::{check_marks, start_mark, write_rows};
use super::ends::{Draft, Fallback};
use super::entry::Entry;
use super::kind::Format;
use super::options::Options;
use super::stream::{Line, Source};
use crate::message::{Error, ErrorKind, Result};
use scanner::Scanner;

pub(super) const CODEC: Codec = Codec {
    // Any text may have a grid in it, so this format is tried last.
    recognise: |_, _| Ok(true),
    decode: Decode::Many(|_, _| Ok(Box::new(GridDecoder::default()))),
    fallback: Fallback::Corners,
    encode: Some(Encode {
        write,
        head: None,
        separator: Some("\n"),
        name: NamePlace::Above,
        has_heading: true,
        has_outside: true,
    }),
};

#[derive(Default)]
pub(super) struct GridDecoder {
    found: bool,
    /// Whether the last call to `next` read a maze's rows to their end.
    is_past_rows: bool,
    has_met_maze: bool,
}

impl GridDecoder {
    /// Whether the last error was about a maze, rather than about text that has none.
    #[cfg(feature = "spreadsheets")]
    pub fn has_met_maze(&self) -> bool {
        self.has_met_maze
    }
}

impl Decoder for GridDecoder {
    fn next(&mut self, input: &mut Source<'_>, options: &Options) -> Result<Option<Draft>> {
        let mut scanner = Scanner::new(input, options, self.found);
        let draft = scanner.next_maze();
        (self.is_past_rows, self.has_met_maze) = (scanner.is_past_rows, scanner.has_met_maze);
        let draft = match draft {
            Err(error) if !self.found && scanner.is_deep_in_text() => Err(as_nearest(error)),
            draft => draft,
        };
        let draft = match draft? {
            None if !self.found => Some(scanner.last_resort()?),
            draft => draft,
        };
        self.found = true;
        Ok(draft)
    }

    fn recover(&mut self, input: &mut Source<'_>) -> Result<Recovery> {
        self.found = true;
        if !self.is_past_rows {
            input.skip_lines_until(Line::is_blank)?;
        }
        Ok(Recovery::PastMaze)
    }
}

/// The error for a fault deep in some text, which more likely has no maze at all.
fn as_nearest(error: Error) -> Error {
    if error.kind() != ErrorKind::Invalid || error.message().contains("no maze") {
        return error;
    }
    error.after("no maze was found, unless this is a damaged one")
}

fn write(entry: &Entry, out: &mut dyn Write) -> Result<Note> {
    let (start, exits) = entry.ends();
    check_marks(Format::Grid, start, exits)?;
    write_rows(entry, b' ', start_mark(entry), exact::heading(entry)?.into_bytes(), out)
}
