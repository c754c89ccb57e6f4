//! A stream as lines of text, which can be looked at before they are consumed.

use std::io::Read;
use std::ops::Range;

use super::{Cursor, Stream};
use crate::message::{Error, Place, Result};

/// Room for a row of the greatest width, with each square written as NumPy writes a float.
const LONGEST_LINE: usize = 2 << 20;

/// A line of text without its ending, with every kind of no-break space made plain.
#[derive(Clone, Debug)]
pub(in crate::format) struct Line {
    pub number: u64,
    pub text: String,
    /// Its bytes in the stream, with the ending.
    span: Range<u64>,
    /// Whether only its beginning has been looked at.
    is_cut: bool,
}

impl Line {
    /// A copy of a line for use in messages, which cannot be consumed.
    pub fn detached(number: u64, text: String) -> Self {
        Self { number, text, span: 0..0, is_cut: false }
    }

    pub fn is_cut(&self) -> bool {
        self.is_cut
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }

    pub fn place(&self) -> Place {
        Place::whole(self.number, &self.text)
    }

    /// The place of the character number `column`, from 0.
    pub fn at(&self, column: usize) -> Place {
        Place::within(self.number, &self.text, column..column + 1)
    }

    /// The place of `word`, which is a slice of this line's text.
    pub fn of(&self, word: &str) -> Place {
        let before = &self.text[..word.as_ptr().addr() - self.text.as_ptr().addr()];
        let start = before.chars().count();
        Place::within(self.number, &self.text, start..start + word.chars().count())
    }
}

/// What a character reads as: nothing for invisible marks, such as the byte-order mark in the
/// middle of two joined files, and a plain space for the other spaces.
pub(in crate::format) fn plain(c: char) -> Option<char> {
    match c {
        '\u{1A}' | '\u{200B}' | '\u{FE0F}' | '\u{FEFF}' => None,
        '\t' => Some(c),
        _ if c.is_whitespace() => Some(' '),
        _ => Some(c),
    }
}

impl<R: Read + ?Sized> Stream<R> {
    /// An empty line that ends at the cursor, to start [`Stream::next_line`] from.
    pub fn lines(&self) -> Line {
        let Cursor { line, offset, .. } = self.cursor;
        Line { number: line - 1, text: String::new(), span: offset..offset, is_cut: false }
    }

    /// Makes `line` the one after it, and consumes nothing. False at the end of the stream.
    pub fn next_line(&mut self, line: &mut Line) -> Result<bool> {
        let found = self.look_at_line(line, LONGEST_LINE)?;
        if found && line.is_cut {
            return Err(Error::limit("the line is too long for a maze within the size limit")
                .with_hint("a maze has at most 65,535 squares a side, and a line at most 2 MiB")
                .at(line.at(0)));
        }
        Ok(found)
    }

    /// Gives `line` the rest of its text, if it was cut.
    pub fn complete(&mut self, line: &mut Line) -> Result<()> {
        if line.is_cut {
            (line.number, line.span.end) = (line.number - 1, line.span.start);
            self.next_line(line)?;
        }
        Ok(())
    }

    /// Whether the stream stops in `line`, before any line ending. It must not have been consumed.
    pub fn stops_in(&self, line: &Line) -> bool {
        !matches!(self.bytes_of(line).last(), Some(b'\n' | b'\r'))
    }

    /// The bytes of `line` as they came, with its ending. It must not have been consumed.
    pub fn bytes_of(&self, line: &Line) -> &[u8] {
        let ahead = |offset: u64| (offset - self.cursor.offset) as usize;
        &self.rest()[ahead(line.span.start)..ahead(line.span.end)]
    }

    /// [`Stream::next_line`] for no more than the first `most` bytes. A line that this cuts must be
    /// completed before it is consumed or looked past.
    pub fn look_at_line(&mut self, line: &mut Line, most: usize) -> Result<bool> {
        let start = (line.span.end - self.cursor.offset) as usize;
        let mut length = 0;
        let ending = loop {
            let unseen = &self.rest()[start + length..];
            let unseen = &unseen[..unseen.len().min(most - length)];
            if let Some(found) = memchr::memchr2(b'\n', b'\r', unseen) {
                length += found;
                // Python's `csv` on Windows ends its lines in CR CR LF.
                let mut returns = 0;
                while returns < 2 && self.peek(start + length + returns)? == Some(b'\r') {
                    returns += 1;
                }
                break if self.peek(start + length + returns)? == Some(b'\n') {
                    returns + 1
                } else {
                    1
                };
            }
            length += unseen.len();
            if length == most || !self.more()? {
                break 0;
            }
        };
        if length + ending == 0 {
            return Ok(false);
        }
        let bytes = &self.rest()[start..start + length];
        line.text.clear();
        match str::from_utf8(bytes) {
            Ok(text) if bytes.iter().fold(true, |all, b| all & (b' '..0x7F).contains(b)) => {
                line.text.push_str(text);
            }
            _ => line.text.extend(String::from_utf8_lossy(bytes).chars().filter_map(plain)),
        }
        line.number += 1;
        line.span = line.span.end..line.span.end + (length + ending) as u64;
        line.is_cut = length == most;
        Ok(true)
    }

    /// Consumes everything up to the line after `line`.
    pub fn consume(&mut self, line: &Line) {
        let offset = line.span.end;
        self.cursor = Cursor { offset, line: line.number + 1, line_start: offset };
    }

    /// Makes `line` the one after it, and consumes it. False at the end of the stream.
    pub fn take_line(&mut self, line: &mut Line) -> Result<bool> {
        let found = self.next_line(line)?;
        if found {
            self.consume(line);
        }
        Ok(found)
    }

    /// Consumes lines up to the first that `is_wanted`, or to the end of the stream.
    pub fn skip_lines_until(&mut self, is_wanted: impl Fn(&Line) -> bool) -> Result<()> {
        let mut line = self.lines();
        while self.next_line(&mut line)? && !is_wanted(&line) {
            self.consume(&line);
        }
        Ok(())
    }
}
