//! The contest's format: a count, then for each maze `width height` and its rows.
//!
//! Words are split on any white space, as `scanf` does. Without the count, mazes run to the end.

mod marks;
mod pack;
mod part;
mod rows;
mod validate;

use std::io::Write;

use fearless_simd::Level;

pub(super) use part::{Mazes, PartReader};
pub use validate::validate;

use super::codec::{Codec, Decode, Decoder, Encode, NamePlace, Note, Recovery, no_maze};
use super::encode::{check_marks, loss, write_rows};
use super::ends::{Draft, Fallback};
use super::entry::Entry;
use super::kind::Format;
use super::options::Options;
use super::stream::{Cursor, Line, Source};
use super::symbol::Symbol;
use super::title::{self, Title};
use crate::maze::{Layout, Unit};
use crate::message::{Advice, Error, Result, Setting, plural};
use rows::Rows;

pub(super) const CODEC: Codec = Codec {
    recognise,
    decode: Decode::Many(|input, _| Ok(Box::new(JudgeDecoder::open(input, Some(Level::new()))?))),
    fallback: Fallback::Refuse("mark the start S and the exit E, or give their positions"),
    encode: Some(Encode {
        write,
        head: Some(|count, _| Ok(format!("{count}\n").into_bytes())),
        separator: Some(""),
        name: NamePlace::Nowhere,
        has_heading: false,
        has_outside: false,
    }),
};

/// The numbers that a file opens with, and the word after them.
struct Preamble {
    line: u64,
    numbers: Vec<String>,
    word: Option<String>,
    /// The line that has the word, and whether a number is on it too.
    last: Line,
    is_run_together: bool,
}

fn is_number(word: &str) -> bool {
    word.strip_prefix(['-', '+']).unwrap_or(word).bytes().all(|byte| byte.is_ascii_digit())
        && word.ends_with(|c: char| c.is_ascii_digit())
}

/// Whether `word` is a row, allowing for a typing mistake, so that the mistake gets this format's error.
fn is_row(word: &str) -> bool {
    let count = |among: &str| word.chars().filter(|&c| among.contains(c)).count();
    let (squares, length) = (count("#.SEse"), word.chars().count());
    squares == length || 2 * squares > length && count("#.") > 0
}

/// Whether a line opens with numbers that are not the beginning of a title.
fn is_header(text: &str) -> bool {
    let mut words = text.split_whitespace();
    words.next().is_some_and(is_number) && words.find(|word| !is_number(word)).is_none_or(is_row)
}

fn preamble(input: &mut Source<'_>) -> Result<Option<Preamble>> {
    let Some(mut line) = title::first_line(input, &[], is_header)? else { return Ok(None) };
    let mut preamble = Preamble {
        line: line.number,
        numbers: Vec::new(),
        word: None,
        last: line.clone(),
        is_run_together: false,
    };
    loop {
        let before = preamble.numbers.len();
        for word in line.text.split_whitespace() {
            if !is_number(word) || preamble.numbers.len() == 3 {
                preamble.word = Some(word.to_owned());
                (preamble.last, preamble.is_run_together) =
                    (line.clone(), preamble.numbers.len() > before);
                return Ok(Some(preamble));
            }
            preamble.numbers.push(word.to_owned());
        }
        if line.is_cut() {
            // The same line comes again, whole.
            preamble.numbers.truncate(before);
        }
        if !title::glance(input, &mut line)? {
            return Ok(Some(preamble));
        }
    }
}

fn recognise(input: &mut Source<'_>, options: &Options) -> Result<bool> {
    let Some(Preamble { line, numbers, word, last, is_run_together }) = preamble(input)? else {
        return Ok(false);
    };
    let Some(word) = word else {
        // A file that was cut short, unless it is a grid of digits.
        let is_grid = numbers.iter().all(|it| it.len() > 1 && it.len() == numbers[0].len())
            && numbers.len() == 3;
        return Ok(numbers.iter().all(|number| number.len() == 1)
            || !is_grid && numbers.concat().contains(|c| !matches!(c, '0' | '1')));
    };
    // With other walls than `#`, this is a grid under a line that gives its size.
    if !is_row(&word) || !matches!(*options.walls, [] | [Symbol::Char('#')]) {
        return Ok(false);
    }
    // Such as `1 1 S 1 1`, whose numbers leave no room for two ends.
    let is_spaced_row = numbers.iter().all(|number| number == "0" || number == "1")
        && last.text.split_whitespace().count() > numbers.len() + 1;
    match &numbers[..] {
        _ if is_run_together && is_spaced_row => Ok(false),
        // The numbers of a grid's columns may stand above that of its first row.
        [first, _] if is_run_together => Ok(last.number == line || !title::is_ruler(first)),
        [_, _] if !options.floors.is_empty() || options.names_end_symbols() => Ok(false),
        [width, height] => match (width.parse(), height.parse()) {
            (Ok(width @ 1..=Layout::MAX_SIDE), Ok(height @ 1..=Layout::MAX_SIDE)) => {
                has_faultless_rows(input, last, width, height, options)
            }
            _ => Ok(true),
        },
        _ => Ok(numbers.len() == 3),
    }
}

/// Whether the rows from `line` on make a maze of this format. Without the count, anything else is
/// a grid under its size. A large maze is judged by its first rows.
fn has_faultless_rows(
    input: &mut Source<'_>,
    mut line: Line,
    width: usize,
    height: usize,
    options: &Options,
) -> Result<bool> {
    const MOST_BYTES: usize = 1 << 20;
    let (mut rows, mut bytes, mut starts, mut exits) = (0, 0, 0, 0);
    loop {
        if line.is_cut() && line.text.trim().contains(' ') {
            return Ok(true);
        }
        input.complete(&mut line)?;
        for word in line.text.split_whitespace().take(height - rows) {
            if word.len() != width || !word.bytes().all(|byte| b"#.SEse".contains(&byte)) {
                return Ok(false);
            }
            rows += 1;
            starts += word.matches(['S', 's']).count();
            exits += word.matches(['E', 'e']).count();
        }
        bytes += line.text.len() + 1;
        if rows == height {
            return Ok((starts == 1 || options.start.is_some())
                && (exits == 1 || !options.exits.is_empty()));
        }
        if bytes > MOST_BYTES || !input.look_at_line(&mut line, title::GLANCE)? {
            return Ok(bytes > MOST_BYTES);
        }
    }
}

struct JudgeDecoder {
    /// The count on the first line, and where that is.
    promised: Option<(u64, Cursor)>,
    found: u64,
    /// Whether the last call to `next` stopped inside a maze.
    is_in_maze: bool,
    name: Option<String>,
    /// `None` reads every row a character at a time.
    level: Option<Level>,
}

impl JudgeDecoder {
    fn open(input: &mut Source<'_>, level: Option<Level>) -> Result<Self> {
        let preamble = preamble(input)?.ok_or_else(no_maze)?;
        let name = title::take_until(input, preamble.line)?;
        let mut promised = None;
        if preamble.numbers.len() % 2 == 1 {
            input.skip_space()?;
            let cursor = input.cursor();
            promised = Some((number(input, "the number of mazes")?, cursor));
        }
        Ok(Self { promised, found: 0, is_in_maze: false, name, level })
    }

    /// Consumes the lines of words between two mazes, and returns the name among them.
    fn take_title(input: &mut Source<'_>) -> Result<Option<String>> {
        let mut title = Title::default();
        while input.skip_space()? && input.peek(0)?.is_some_and(|byte| !byte.is_ascii_digit()) {
            let mut line = input.lines();
            input.look_at_line(&mut line, title::GLANCE)?;
            let has_row = line
                .text
                .split_whitespace()
                .next()
                .is_some_and(|word| word.len() > 2 && is_row(word));
            if has_row || !title::is_rule(&line.text) && !title::is_heading(&line.text, &[]) {
                break;
            }
            input.complete(&mut line)?;
            title.push(&line)?;
            input.consume(&line);
        }
        Ok(title.into_name())
    }

    fn check_count(&self, input: &mut Source<'_>, more: bool) -> Result<()> {
        let (found, next) = (self.found, input.peek(0)?);
        let hint = "the first number in the file is the number of mazes";
        match self.promised {
            _ if found > 0 && next.is_some_and(|byte| b"#.SEse".contains(&byte)) => {
                Err(Error::invalid(format!("maze {found} has more rows than its height"))
                    .with_hint("a maze begins with its width, and then its height")
                    .at(rows::word_place(input)))
            }
            Some((promised, _)) if more && found == promised => {
                Err(Error::invalid(format!("more than the {} promised", plural(promised, "maze")))
                    .with_hint(hint)
                    .at(rows::word_place(input)))
            }
            Some((promised, cursor)) if !more && found < promised => Err(Error::invalid(format!(
                "{} promised, but {found} found",
                plural(promised, "maze")
            ))
            .with_hint(hint)
            .at(input.place(cursor, promised.to_string().len()))),
            _ => Ok(()),
        }
    }
}

impl Decoder for JudgeDecoder {
    fn next(&mut self, input: &mut Source<'_>, options: &Options) -> Result<Option<Draft>> {
        self.is_in_maze = false;
        let name = Self::take_title(input)?;
        let more = input.skip_space()?;
        self.check_count(input, more)?;
        if !more {
            return Ok(None);
        }
        let line = Some(input.cursor().line);
        self.is_in_maze = input.peek(0)?.is_some_and(|byte| byte.is_ascii_digit());
        let Rows { floor, ends: [start, exit] } = read_maze(input, options, self.level)?;
        let (exits, name) = (exit.into_iter().collect(), name.or(self.name.take()));
        self.found += 1;
        Ok(Some(Draft {
            start,
            exits,
            line,
            name,
            ..Draft::new(Layout::new(floor, Unit::Squares))
        }))
    }

    /// Goes on to the next line that is a width and a height.
    fn recover(&mut self, input: &mut Source<'_>) -> Result<Recovery> {
        let is_size = |line: &Line| {
            let sides = line.text.split_whitespace().map(|word| word.parse::<u64>().is_ok());
            sides.eq([true, true])
        };
        let before = input.cursor().offset;
        input.skip_lines_until(is_size)?;
        if self.is_in_maze {
            self.found += 1;
            return Ok(Recovery::PastMaze);
        }
        if input.cursor().offset == before {
            // Nothing was wrong but the count, which has now been said.
            self.promised = None;
        }
        Ok(Recovery::PastText)
    }
}

/// Reads the size at the cursor, and the rows below it.
#[inline]
fn read_maze(input: &mut Source<'_>, options: &Options, level: Option<Level>) -> Result<Rows> {
    let header = input.cursor();
    let (width, height) = (number(input, "the width")?, number(input, "the height")?);
    let [width, height] = [width, height].map(|side| usize::try_from(side).unwrap_or(usize::MAX));
    Layout::check_size(width, height, Unit::Squares).map_err(|error| {
        let length = (input.cursor().offset - header.offset) as usize;
        let hint = "a maze begins with its width and its height, each from 1 to 65,535";
        error.with_hint(hint).at(input.place(header, length))
    })?;
    rows::read(input, options, header, (width, height), level)
}

#[inline]
fn number(input: &mut Source<'_>, what: &str) -> Result<u64> {
    input.skip_space()?;
    let sign = usize::from(input.peek(0)? == Some(b'+'));
    let (mut value, mut length) = (0_u64, sign);
    while let Some(digit @ b'0'..=b'9') = input.peek(length)? {
        let next = value.checked_mul(10).and_then(|tens| tens.checked_add(u64::from(digit - b'0')));
        value = next.filter(|_| length < 64).ok_or_else(|| {
            Error::limit(format!("{what} is far past the limit")).at(rows::word_place(input))
        })?;
        length += 1;
    }
    if length == sign {
        let found = rows::word(input);
        let found =
            if found.is_empty() { "the input ends".into() } else { format!("found {found:?}") };
        return Err(Error::invalid(format!("expected {what}, but {found}"))
            .with_hint(
                "the file is the number of mazes, then for each its width, its height and its rows",
            )
            .at(rows::word_place(input)));
    }
    input.skip(length);
    Ok(value)
}

fn write(entry: &Entry, out: &mut dyn Write) -> Result<Note> {
    let maze = entry.maze()?;
    let (floor, exits) = (maze.floor(), maze.exit_squares());
    if exits.len() > 1 {
        let what = format!("it has {} exits, and all but one would be lost", exits.len());
        let hint = Advice::new("write a grid, or choose one of them").see(&[Setting::Exit]);
        return Err(loss(Format::Judge, what, hint));
    }
    check_marks(Format::Judge, Some(maze.start_square()), exits)?;
    write_rows(
        entry,
        b'#',
        b'S',
        format!("{} {}\n", floor.width(), floor.height()).into_bytes(),
        out,
    )
}

#[cfg(test)]
mod tests;
