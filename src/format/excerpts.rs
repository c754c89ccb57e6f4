//! The lines of a drawing, kept so that an error found at its end can show one of them.

use std::ops::Range;

use super::stream::Line;
use crate::message::{Error, Place, Result};

/// Text past this much is not kept, and its errors have no excerpt.
const KEPT_TEXT: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Excerpts {
    text: String,
    /// Each line's number, and its part of the text.
    lines: Vec<(u64, Range<usize>)>,
    /// The length of the longest line, and of all the lines together.
    longest: usize,
    total: usize,
}

impl Excerpts {
    /// For lines that will be filled out to `width`.
    pub fn with_width(width: usize) -> Self {
        Self { longest: width, ..Self::default() }
    }

    pub fn push(&mut self, line: &Line) -> Result<()> {
        let start = self.text.len();
        if start < KEPT_TEXT {
            self.text.push_str(&line.text);
        }
        self.lines.push((line.number, start..self.text.len()));
        self.longest = self.longest.max(line.text.len());
        self.total = self.total.saturating_add(line.text.len() + 1);
        check_growth(self.longest, self.lines.len(), self.total).map_err(|it| it.at(line.place()))
    }

    pub fn text(&self, row: usize) -> &str {
        &self.text[self.lines[row].1.clone()]
    }

    pub fn number(&self, row: usize) -> u64 {
        self.lines[row].0
    }

    pub fn line(&self, row: usize) -> Line {
        Line::detached(self.number(row), self.text(row).to_owned())
    }
}

/// The error for a line that touches a maze and may or may not be part of it.
pub(super) fn title_or_row(place: Place) -> Error {
    Error::invalid("this line touches the maze, and could be either a title or a damaged row")
        .with_hint(
            "if it is a title, put a blank line between it and the maze; if it is a row, mend it",
        )
        .at(place)
}

/// Refuses a rectangle that is far larger than the `written` squares that it is made from, as when
/// short rows are filled out to the longest. A small file could otherwise ask for minutes of work.
pub(super) fn check_growth(width: usize, height: usize, written: usize) -> Result<()> {
    if width.saturating_mul(height) <= written.saturating_mul(16).max(1 << 20) {
        return Ok(());
    }
    let message =
        format!("{width}x{height} is past the limit of 16 times what the file spells out");
    Err(Error::limit(message).with_hint("write every row in full"))
}
