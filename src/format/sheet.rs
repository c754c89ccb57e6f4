//! A text drawing as one bit a character, and the marks in it.
//!
//! What a character's column means is known only once the whole drawing is in, so `grid` and
//! `lines` gather it here first, at an eighth of the size of its text.

use std::ops::Range;

use super::ends::{Draft, two_starts};
use super::options::Options;
use super::stream::Line;
use crate::error::{Error, Place, Result};
use crate::maze::{Layout, Square};

/// Text past this much is not kept, and its errors have no excerpt.
const KEPT_TEXT: usize = 1 << 20;
const MOST_MARKS: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Sheet {
    pub rows: Vec<Row>,
    words: Vec<u64>,
    text: String,
    marks: Vec<Mark>,
}

pub(super) struct Row {
    pub line: u64,
    /// From the first character that is not blank to the last.
    pub ink: Range<usize>,
    /// With the blanks at its end.
    pub length: usize,
    first_word: usize,
    text: Range<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Mark {
    /// In capitals.
    pub letter: char,
    pub row: usize,
    pub col: usize,
    /// The column in its line of text, which differs where there are separators.
    pub column: usize,
}

pub(super) fn is_mark(c: char) -> bool {
    matches!(c.to_ascii_uppercase(), 'S' | 'A' | 'E' | 'G' | 'B')
}

pub(super) fn gcd(a: usize, b: usize) -> usize {
    let (mut a, mut b) = (a, b);
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

impl Sheet {
    /// Adds a row of these characters, with a bit for each one that `is_set`.
    pub fn push(
        &mut self,
        line: &Line,
        chars: &[char],
        is_set: impl Fn(char) -> bool,
    ) -> Result<()> {
        let start = chars.iter().position(|&c| c != ' ').unwrap_or(0);
        let end = chars.iter().rposition(|&c| c != ' ').map_or(0, |last| last + 1);
        let kept = self.text.len();
        if kept < KEPT_TEXT {
            self.text.push_str(&line.text);
        }
        let (first_word, text) = (self.words.len(), kept..self.text.len());
        self.rows.push(Row {
            line: line.number,
            ink: start..end,
            length: chars.len(),
            first_word,
            text,
        });
        crate::memory::reserve(&mut self.words, end.div_ceil(64))?;
        let pack = |chunk: &[char]| {
            chunk.iter().rev().fold(0, |word, &c| word << 1 | u64::from(is_set(c)))
        };
        self.words.extend(chars[..end].chunks(64).map(pack));
        Ok(())
    }

    /// Notes a mark in the last row.
    pub fn mark(&mut self, letter: char, col: usize, column: usize) -> Result<()> {
        let row = self.rows.len() - 1;
        if self.marks.len() == MOST_MARKS {
            let message = format!("the maze is past the limit of {MOST_MARKS} marks");
            return Err(Error::limit(message).at(self.place(row, column)));
        }
        self.marks.push(Mark { letter: letter.to_ascii_uppercase(), row, col, column });
        Ok(())
    }

    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// False past the end of the row.
    #[inline]
    pub fn get(&self, row: usize, col: usize) -> bool {
        let row = &self.rows[row];
        col < row.ink.end && self.words[row.first_word + col / 64] >> (col % 64) & 1 == 1
    }

    pub fn text(&self, row: usize) -> &str {
        &self.text[self.rows[row].text.clone()]
    }

    pub fn place(&self, row: usize, column: usize) -> Place {
        Place::within(self.rows[row].line, self.text(row), column..column + 1)
    }

    pub fn row_place(&self, row: usize) -> Place {
        Place::whole(self.rows[row].line, self.text(row))
    }

    /// The draft of `layout` with this sheet's marks, each on the square that `locate` gives.
    pub fn draft(
        &self,
        layout: Layout,
        options: &Options,
        locate: impl Fn(Mark) -> Result<Square>,
    ) -> Result<Draft> {
        let mut draft = Draft { line: Some(self.rows[0].line), ..Draft::new(layout) };
        let has_b = self.marks.iter().any(|mark| mark.letter == 'B');
        let place = |mark: Mark| self.place(mark.row, mark.column);
        let mut first = None;
        for &mark in &self.marks {
            let square = locate(mark)?;
            match mark.letter {
                'A' if !has_b => {
                    return Err(Error::invalid(
                        "'A' is the start only in a maze that also has a 'B'",
                    )
                    .with_hint("mark the start S, or the exit B")
                    .at(place(mark)));
                }
                'S' | 'A' => {
                    let first = *first.get_or_insert(mark);
                    if *draft.start.get_or_insert(square) != square && options.start.is_none() {
                        return Err(two_starts(&place(first), place(mark)));
                    }
                }
                _ => draft.exits.push(square),
            }
        }
        Ok(draft)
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
