//! The place in a text that an error points to.

use std::fmt;
use std::ops::Range;

/// A place in a text, with the text around it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    line: u64,
    column: u64,
    excerpt: String,
    span: Range<usize>,
}

impl Place {
    /// Characters kept on each side of the place, so that an endless line stays out of messages.
    const CONTEXT: usize = 70;

    /// A place whose text is no longer at hand.
    pub(crate) fn bare(line: u64, column: u64) -> Self {
        Self { line, column, excerpt: String::new(), span: 0..0 }
    }

    /// The characters `columns` (from 0) of the line `text`.
    pub(crate) fn within(line: u64, text: &str, columns: Range<usize>) -> Self {
        let skipped = columns.start.saturating_sub(Self::CONTEXT);
        let excerpt: String = text.chars().skip(skipped).take(2 * Self::CONTEXT).collect();
        let byte = |column: usize| {
            excerpt.char_indices().nth(column - skipped).map_or(excerpt.len(), |(at, _)| at)
        };
        let span = byte(columns.start)..byte(columns.end.max(columns.start));
        Self { line, column: columns.start as u64 + 1, excerpt, span }
    }

    /// The whole of the line `text`, less the blanks around it.
    pub(crate) fn whole(line: u64, text: &str) -> Self {
        let indent = text.chars().take_while(|c| c.is_whitespace()).count();
        Self::within(line, text, indent..text.trim_end().chars().count())
    }

    /// The same place in a line that began `columns` characters before the text at hand.
    pub(crate) fn shifted(mut self, columns: u64) -> Self {
        self.column += columns;
        self
    }

    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> u64 {
        self.column
    }

    /// The line's text, cut short if it is long, or empty if it is no longer known.
    pub fn excerpt(&self) -> &str {
        &self.excerpt
    }

    /// The offending bytes of [`Place::excerpt`].
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}
