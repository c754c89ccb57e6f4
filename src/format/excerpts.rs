//! The lines of a drawing, kept so that an error found at its end can show one of them.

use std::ops::Range;

use super::stream::Line;
use crate::message::{Error, Place};

/// Text past this much is not kept, and its errors have no excerpt.
const KEPT_TEXT: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Excerpts {
    text: String,
    /// Each line's number, and its part of the text.
    lines: Vec<(u64, Range<usize>)>,
}

impl Excerpts {
    pub fn push(&mut self, line: &Line) {
        let start = self.text.len();
        if start < KEPT_TEXT {
            self.text.push_str(&line.text);
        }
        self.lines.push((line.number, start..self.text.len()));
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
