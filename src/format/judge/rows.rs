//! The rows of one maze, and what can be wrong with them.

use fearless_simd::{Level, dispatch};

use super::marks::{BadMark, ContestMarks};
use super::pack::pack;
use crate::format::ends::two_starts;
use crate::format::kind::Format;
use crate::format::options::Options;
use crate::format::stream::{Cursor, Source, plain};
use crate::maze::{BitGrid, Layout, Square, Unit};
use crate::message::{Advice, Error, Place, Result, Setting, plural};

/// The floor of one maze, and its `S` and its `E`.
pub(super) struct Rows {
    pub floor: BitGrid,
    pub ends: [Option<Square>; 2],
}

struct RowReader {
    floor: BitGrid,
    done: usize,
    marks: ContestMarks,
    header: Cursor,
    height: usize,
}

#[inline]
pub(super) fn read(
    input: &mut Source<'_>,
    options: &Options,
    header: Cursor,
    (width, height): (usize, usize),
    level: Option<Level>,
) -> Result<Rows> {
    let marks = ContestMarks {
        found: [None; 2],
        replaced: [options.start.is_some(), !options.exits.is_empty()],
    };
    let in_buffer =
        |input: &Source<'_>, done: usize| height.min(done + input.rest().len() / width + 1);
    let floor = BitGrid::new(width, in_buffer(input, 0))?;
    let mut rows = RowReader { floor, done: 0, marks, header, height };
    loop {
        if let Some(level) = level {
            let (mut cursor, first) = (input.cursor(), rows.done);
            let (words, marks) = (rows.floor.rows_mut(first..rows.floor.height()), &mut rows.marks);
            let text = input.padded();
            rows.done +=
                dispatch!(level, simd => pack(simd, text, &mut cursor, width, first, words, marks));
            input.seek(cursor);
        }
        // A long row that is still arriving is worth the wait for the fast path.
        let is_arriving = width > 64 && level.is_some() && input.rest().len() <= width + 2;
        if rows.done < rows.floor.height() && !(is_arriving && input.more()?) {
            rows.read_row(input)?;
        }
        if rows.done == height {
            break;
        }
        rows.floor.grow(in_buffer(input, rows.done).saturating_sub(rows.floor.height()))?;
    }
    let ends = rows.marks.found.map(|mark| mark.map(|(square, _)| square));
    Ok(Rows { floor: rows.floor, ends })
}

impl RowReader {
    /// Reads one row a character at a time.
    #[inline(never)]
    fn read_row(&mut self, input: &mut Source<'_>) -> Result<()> {
        if !input.skip_space()?
            || input.peek(0)?.is_some_and(|byte| byte.is_ascii_digit()) && self.done > 0
        {
            let found = plural(self.done, "row");
            let message =
                format!("the maze at line {} has {found}, not {}", self.header.line, self.height);
            let hint = "a maze begins with its width, and then its height";
            return Err(Error::invalid(message).with_hint(hint).at(word_place(input)));
        }
        let first = input.cursor();
        self.floor.row_mut(self.done).fill(0);
        let mut length = 0;
        while let Some((c, bytes)) = input.peek_char()?
            && plain(c).is_some_and(|c| !c.is_whitespace())
        {
            let (square, here) = (Square::new(self.done, length), input.cursor());
            if c != '#' && c != '.' {
                let noted = self.marks.note(u8::try_from(c).unwrap_or(0), square, here);
                noted.map_err(|fault| refuse(input, c, fault))?;
            }
            if length < self.floor.width() {
                self.floor.set(square, c != '#');
            } else if length == Layout::MAX_SIDE {
                let hint = "each row is one word of #, ., S and E";
                return Err(Layout::too_large(Unit::Squares)
                    .with_hint(hint)
                    .at(input.place(here, 1)));
            }
            length += 1;
            input.skip(bytes);
        }
        if length != self.floor.width() {
            return Err(self.wrong_length(input, first, length));
        }
        self.done += 1;
        Ok(())
    }

    fn wrong_length(&self, input: &Source<'_>, row: Cursor, length: usize) -> Error {
        let (width, height) = (self.floor.width(), self.height);
        if self.done == 0 && length == height {
            let size = format!("{width} {height}");
            return Error::invalid(format!(
                "the size is {size:?}, but the first row has {}: the width comes first",
                plural(length, "square")
            ))
            .with_hint(format!("width and height look swapped; write \"{height} {width}\""))
            .at(input.place(self.header, size.len()));
        }
        let hint = if input.rest().first() == Some(&b' ') && length < width {
            Advice::new("a space ends a row here; write floor as '.', or read it as bare rows")
                .suggest(Setting::Format, Format::Grid)
        } else {
            Advice::new(format!("line {} gives the width as {width}", self.header.line))
        };
        Error::invalid(format!("this row has {}, not {width}", plural(length, "square")))
            .with_advice(hint)
            .at(input.place(row, length))
    }
}

fn refuse(input: &Source<'_>, c: char, fault: BadMark) -> Error {
    let here = input.place(input.cursor(), 1);
    match (fault, c) {
        (BadMark::NoSquare, _) => Error::invalid(format!("{c:?} is not a square"))
            .with_advice(
                Advice::new(
                    "a row holds # for wall, . for floor, S for the start and E for the exit",
                )
                .suggest_if(
                    "the maze has other symbols".into(),
                    Setting::Format,
                    "grid",
                ),
            )
            .at(here),
        (BadMark::Second { first }, 'S' | 's') => two_starts(&input.place(first, 1), here),
        (BadMark::Second { first }, _) => {
            Error::invalid(format!("a second exit (E); the first is at {}", input.place(first, 1)))
                .see("this format has one exit, so keep one or name several", &[Setting::Exit])
                .at(here)
        }
    }
}

/// The start of the word at the cursor, as far as it has arrived.
pub(super) fn word(input: &Source<'_>) -> String {
    let word = input.rest().iter().take(40).take_while(|byte| !byte.is_ascii_whitespace());
    String::from_utf8_lossy(&word.copied().collect::<Vec<_>>()).into_owned()
}

pub(super) fn word_place(input: &Source<'_>) -> Place {
    input.place(input.cursor(), word(input).chars().count())
}
