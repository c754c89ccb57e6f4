//! A drawing as one bit a character, and the symbols that are written in it.
//!
//! What a character's column means is known only once the whole drawing is in, so it is gathered
//! here first, at an eighth of the size of its text.

use std::ops::Range;

use crate::format::excerpts::Excerpts;
use crate::format::stream::Line;
use crate::format::symbol::Symbol;
use crate::message::{Error, Place, Result};

const MOST_MARKS: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Strokes {
    pub rows: Vec<StrokeRow>,
    words: Vec<u64>,
    excerpts: Excerpts,
    /// In reading order.
    marks: Vec<Mark>,
}

pub(super) struct StrokeRow {
    /// From the first character that is not blank to the last.
    pub ink: Range<usize>,
    first_word: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub symbol: Symbol,
    pub row: usize,
    pub col: usize,
}

impl Strokes {
    /// Adds a row of these characters, with a bit for each one that `is_set`.
    pub fn push(
        &mut self,
        line: &Line,
        chars: &[char],
        is_set: impl Fn(char) -> bool,
    ) -> Result<()> {
        let start = chars.iter().position(|&c| c != ' ').unwrap_or(0);
        let end = chars.iter().rposition(|&c| c != ' ').map_or(0, |last| last + 1);
        self.excerpts.push(line)?;
        self.rows.push(StrokeRow { ink: start..end, first_word: self.words.len() });
        crate::system::memory::reserve(&mut self.words, end.div_ceil(64))?;
        let pack = |chunk: &[char]| {
            chunk.iter().rev().fold(0, |word, &c| word << 1 | u64::from(is_set(c)))
        };
        self.words.extend(chars[..end].chunks(64).map(pack));
        Ok(())
    }

    /// Notes a symbol in the last row.
    pub fn mark(&mut self, c: char, col: usize) -> Result<()> {
        let row = self.rows.len() - 1;
        if self.marks.len() == MOST_MARKS {
            let message = format!("the maze is past the limit of {MOST_MARKS} marks");
            return Err(Error::limit(message).at(self.place(row, col)));
        }
        self.marks.push(Mark { symbol: Symbol::Char(c), row, col });
        Ok(())
    }

    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    pub fn is_marked(&self, row: usize, col: usize) -> bool {
        self.marks.binary_search_by_key(&(row, col), |mark| (mark.row, mark.col)).is_ok()
    }

    /// False past the end of the row.
    #[inline]
    pub fn get(&self, row: usize, col: usize) -> bool {
        let row = &self.rows[row];
        col < row.ink.end && self.words[row.first_word + col / 64] >> (col % 64) & 1 == 1
    }

    pub fn text(&self, row: usize) -> &str {
        self.excerpts.text(row)
    }

    pub fn first_line(&self) -> u64 {
        self.excerpts.number(0)
    }

    pub fn place(&self, row: usize, col: usize) -> Place {
        self.excerpts.line(row).at(col)
    }

    pub fn row_place(&self, row: usize) -> Place {
        self.excerpts.line(row).place()
    }
}
