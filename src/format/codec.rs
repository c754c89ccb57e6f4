//! What each format provides: how it is recognised, read and written.

use std::io::Write;
use std::path::PathBuf;

use super::ends::{Draft, Fallback};
use super::entry::Entry;
use super::kind::Format;
use super::options::Options;
use super::stream::Source;
use crate::maze::Layout;
use crate::message::{Advice, Choice, Error, Result, Setting};

pub(super) struct Codec {
    /// Whether the input is in this format. Looks ahead no further than it must; consumes nothing.
    pub recognise: fn(&mut Source<'_>, &Options) -> Result<bool>,
    pub decode: Decode,
    pub fallback: Fallback,
    pub encode: Option<Encode>,
}

pub(super) enum Decode {
    /// One maze from the bytes as they are, with its ends settled.
    One(fn(&mut Source<'_>, &Options) -> Result<Entry>),
    /// Any number of mazes. Text comes as UTF-8, and other bytes as they are.
    Many(fn(&mut Source<'_>, &Options) -> Result<Box<dyn Decoder>>),
}

pub(super) trait Decoder: Send {
    /// The next maze. After an I/O error the call may be made again from the same point, so a
    /// decoder changes its state only once it has read all that it needs.
    fn next(&mut self, input: &mut Source<'_>, options: &Options) -> Result<Option<Draft>>;

    /// After an error from `next`, moves on to where another maze may begin.
    fn recover(&mut self, _input: &mut Source<'_>) -> Result<Recovery> {
        Ok(Recovery::Impossible)
    }

    /// The other files that it has read.
    fn opened(&self) -> &[PathBuf] {
        &[]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Recovery {
    Impossible,
    /// The fault was in a maze, which keeps its number.
    PastMaze,
    /// The fault was between two mazes.
    PastText,
}

pub(super) struct Encode {
    /// Makes every check before it writes a byte.
    pub write: fn(&Entry, &mut dyn Write) -> Result<Note>,
    /// Makes the start of a file from the number of mazes and the layout of the first.
    pub head: Option<Head>,
    /// What goes between two mazes, if a file can hold several.
    pub separator: Option<&'static str>,
    pub name: NamePlace,
    pub has_heading: bool,
    pub has_outside: bool,
}

pub(super) type Head = fn(u64, &Layout) -> std::io::Result<Vec<u8>>;

/// What changed in writing a maze, if anything did.
pub(super) type Note = Option<&'static str>;

/// Where a format has a maze's name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum NamePlace {
    Nowhere,
    /// On a line above it, which the writer adds.
    Above,
    #[cfg(any(feature = "json", feature = "pictures"))]
    Inside,
}

pub(super) fn unknown_format(options: &Options) -> Error {
    let error = Error::invalid("no maze was found: this is not a maze in any known format");
    if options.costs.are_numbers {
        return error.with_hint("a grid of costs is rows of numbers, all of one length");
    } else if options.walls.is_empty() {
        let names = Vec::from_iter(Format::choices().iter().map(|format| format.name())).join(", ");
        let hint = Advice::new(format!(
            "those are {names}; if it is a grid, name its walls, or take its numbers for costs"
        ));
        let hint = hint.or_plainly("if it is a grid, name its walls");
        return error.with_advice(hint.see(&[Setting::Wall, Setting::Costs]));
    }
    error.with_hint("a grid is two or more rows of one length, with the named walls in them")
}

/// The refusal of a format that was left out of this build.
#[cfg(not(all(feature = "json", feature = "pictures", feature = "spreadsheets")))]
pub(super) fn missing_feature(feature: &str) -> Error {
    Error::unsupported(format!("this build lacks the feature `{feature}`"))
}

pub(super) fn no_maze() -> Error {
    Error::invalid("no maze in the input").with_advice(
        Advice::new("give a file with a maze in it, or pipe one in").or_plainly("it is empty"),
    )
}
