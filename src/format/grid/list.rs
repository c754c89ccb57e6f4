//! A grid as a program's source has it: Python and JSON lists, C and Java braces, MATLAB rows.

use super::block::stray;
use crate::format::options::Options;
use crate::format::stream::{Cursor, Source};
use crate::format::symbol::Symbol;
use crate::format::symbols::{Points, Table};
use crate::format::{side_flags, title};
use crate::maze::{Layout, Unit};
use crate::message::{Error, ErrorKind, Place, Result};

const OPENING: [char; 2] = ['[', '{'];
/// A list that goes wrong before it has this many squares is some other piece of a program.
const LEAST_SQUARES: usize = 5;

/// The bracket that begins a list of rows.
#[derive(Clone, Copy)]
pub(super) struct Opening {
    /// How many come before it on its line, as in `int maze[7][11] =`.
    skipped: usize,
    /// Whether it is all that there is, rather than a part of a program.
    pub is_bare: bool,
    /// Whether it is assigned to a name such as `maze`.
    pub is_named: bool,
}

impl Opening {
    /// Whether the list's `table` may be a maze, rather than the four directions or some figures.
    /// `is_deep` if much text comes before it.
    pub fn may_hold_maze(self, table: &Table, is_deep: bool, options: &Options) -> Result<bool> {
        let has = |letters: &str| table.symbols().any(|symbol| symbol.is_among(letters));
        let side = table.width().min(table.height());
        let is_marked = has("S") && has("EG") && has("#.") && table.width() > 1;
        // Colours, steps and kernels come in threes, and a table of visits is one symbol throughout.
        let is_large = side > 4 || side > 3 && (!is_deep || table.symbols().all(is_common));
        let is_expected = self.is_named || is_large && table.symbols().nth(1).is_some();
        Ok(is_marked
            || self.is_bare && !is_deep && table.width() > 2 && table.height() > 1
            || side > 2 && is_expected
            || side_flags::read_table(table, options)?.is_some())
    }
}

/// Whether mazes in source code often have `symbol`.
fn is_common(symbol: Symbol) -> bool {
    let points = Points::of(symbol);
    points.wall != points.floor || symbol.is_usual_mark() || symbol.is_among("*23")
}

/// Whether a line begins a list of rows. `is_cut` if `text` is only the beginning of the line.
pub(super) fn opening(text: &str, is_cut: bool) -> Option<Opening> {
    let is_name = |c: char| c.is_alphanumeric() || c == '_';
    let is_dimension = |&(_, (at, bracket)): &(usize, (usize, &str))| {
        bracket == "["
            && text[..at].trim_end().ends_with(|c| is_name(c) || c == ']')
            && !text[..at].trim_end().ends_with("return")
    };
    let mut brackets = text.match_indices(OPENING).enumerate();
    let (skipped, (at, _)) = brackets.find(|bracket| !is_dimension(bracket))?;
    let (before, after) = (text[..at].trim(), text[at + 1..].trim_start());
    let is_placed = before.is_empty() || before.ends_with(|c| "=(:!]>".contains(c) || is_name(c));
    let has_rows = after.is_empty()
        || after.starts_with(['[', '{', '(', '"', '\'', '/'])
        || after.starts_with("vec![")
        || after.starts_with("# ");
    let (inside, is_closed) =
        after.split_once([']', '}']).map_or((after, false), |it| (it.0, true));
    let may_close_later = is_cut && before.is_empty();
    let has_flat_rows = after.starts_with(|c: char| c.is_ascii_digit() || c == '-')
        && (inside.contains(';') || !is_closed && !may_close_later);
    let name = before.split_once('=').map_or(String::new(), |(name, _)| name.to_lowercase());
    let is_named =
        ["maze", "grid", "map", "lab", "level", "board"].iter().any(|it| name.contains(it))
            && !after.contains(" for ");
    (is_placed && (has_rows || has_flat_rows) && !text.starts_with(title::NAME_LABEL)).then_some(
        Opening { skipped, is_named, is_bare: before.is_empty() && text[at..].starts_with('[') },
    )
}

pub(super) enum Listed {
    /// With the line of each row.
    Rows(Box<Table>, Vec<u64>),
    /// Something else, and what is wrong with it as a maze.
    Other(Error),
}

/// Reads the list that the line at the cursor opens, and the rest of its last line.
pub(super) fn read(input: &mut Source<'_>, opening: Opening) -> Result<Listed> {
    let mut list =
        ListReader { input, table: Table::default(), lines: Vec::new(), row: Vec::new() };
    for _ in 0..=opening.skipped {
        while !OPENING.contains(&list.take()?) {}
    }
    let opened = list.input.cursor();
    match list.rows() {
        Ok(()) => {}
        Err(error) if error.kind() != ErrorKind::Invalid => return Err(error),
        Err(error) if list.is_like_maze() => return Err(error),
        Err(error) => {
            list.leave(opened)?;
            return Ok(Listed::Other(error));
        }
    }
    let mut rest = list.input.lines();
    if list.input.take_line(&mut rest)? && rest.text.trim_start_matches([',', ' ']).starts_with('[')
    {
        return Err(malformed("more follows the list on its last line").at(rest.place()));
    }
    Ok(Listed::Rows(Box::new(list.table), list.lines))
}

struct ListReader<'a, 'b> {
    input: &'a mut Source<'b>,
    table: Table,
    lines: Vec<u64>,
    /// The row being read.
    row: Vec<Symbol>,
}

impl ListReader<'_, '_> {
    fn squares(&self) -> usize {
        self.table.width() * self.table.height() + self.row.len()
    }

    /// Whether what has been read so far is several squares, nearly all of them common in mazes.
    fn is_like_maze(&self) -> bool {
        let census = self.table.census().into_iter();
        let known = census.filter(|it| is_common(it.symbol)).map(|it| it.count).sum::<usize>()
            + self.row.iter().filter(|&&it| is_common(it)).count();
        self.squares() >= LEAST_SQUARES
            && self.table.width().max(self.row.len()) > 2
            && 10 * known >= 9 * self.squares()
    }

    /// Reads up to the closing bracket.
    fn rows(&mut self) -> Result<()> {
        loop {
            self.skip_between(&['#', '%'])?;
            let cursor = self.input.cursor();
            if self.input.peek(0)?.is_some_and(|byte| byte.is_ascii_digit() || byte == b'-') {
                self.flat_row()?;
            } else {
                match self.take()? {
                    ';' => continue,
                    ']' | '}' if self.table.height() > 0 => return Ok(()),
                    '[' | '(' | '{' => self.items()?,
                    quote @ ('"' | '\'') => self.row = Symbol::each(&self.string(quote)?).collect(),
                    _ if self.skip_call(cursor)? => continue,
                    _ => {
                        self.input.seek(cursor);
                        let error = malformed("expected a row, as a list or a string");
                        return Err(error.at(self.input.place(cursor, 1)));
                    }
                }
            }
            let place = Place::bare(cursor.line, cursor.offset - cursor.line_start + 1);
            self.table.push_even(&self.row).map_err(|error| error.at(place))?;
            self.lines.push(cursor.line);
            self.row.clear();
        }
    }

    /// Passes what a language puts before or after a row, if that is at `cursor`.
    fn skip_call(&mut self, cursor: Cursor) -> Result<bool> {
        const CALLS: [&str; 8] = [
            "vec!",
            "list",
            "new int[]",
            "new char[]",
            "new[]",
            ".toCharArray()",
            ".split('')",
            "...",
        ];
        self.input.seek(cursor);
        for call in CALLS {
            if self.input.has_ahead(call.as_bytes())? {
                self.input.skip(call.len());
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Passes spaces, commas and comments. `marks` begin a comment, as `//` and `/*` do.
    fn skip_between(&mut self, marks: &[char]) -> Result<()> {
        while self.input.skip_space()? {
            let next = char::from(self.input.rest()[0]);
            if next == ',' {
                self.input.skip(1);
            } else if self.input.has_ahead(b"/*")? {
                while self.input.skip_space()? && !self.input.has_ahead(b"*/")? {
                    self.take()?;
                }
                self.take()?;
                self.take()?;
            } else if marks.contains(&next) || self.input.has_ahead(b"//")? {
                self.input.take_line(&mut self.input.lines())?;
            } else {
                break;
            }
        }
        Ok(())
    }

    /// The squares of one row, after its opening bracket.
    fn items(&mut self) -> Result<()> {
        while self.row.len() <= Layout::MAX_SIDE {
            self.skip_between(&[])?;
            let cursor = self.input.cursor();
            let item = match self.take()? {
                ']' | ')' | '}' => return Ok(()),
                '[' | '(' | '{' => {
                    let error = malformed("a list is nested too deep");
                    return Err(error.at(self.input.place(cursor, 1)));
                }
                quote @ ('"' | '\'') => {
                    let text = self.string(quote)?;
                    let is_alone = matches!(self.input.peek(0)?, Some(b']' | b')' | b'}'));
                    if is_alone && self.row.is_empty() && text.chars().nth(1).is_some() {
                        self.row.extend(Symbol::each(&text));
                        continue;
                    }
                    text
                }
                first => self.word(first)?,
            };
            self.push(&item, cursor)?;
        }
        Err(Layout::too_large(Unit::Squares).at(self.input.place(self.input.cursor(), 1)))
    }

    /// Numbers with no brackets of their own, up to a semicolon or the end of the line.
    fn flat_row(&mut self) -> Result<()> {
        let mut line = self.input.cursor().line;
        while self.row.len() <= Layout::MAX_SIDE {
            self.skip_between(&['#', '%'])?;
            let cursor = self.input.cursor();
            if cursor.line > line || matches!(self.input.peek(0)?, Some(b';' | b']' | b'}')) {
                return Ok(());
            }
            let first = self.take()?;
            let word = self.word(first)?;
            // MATLAB's way to go on to the next line.
            if word == "..." {
                line = line.saturating_add(1);
            } else {
                // Bytes in hexadecimal are one long list, wherever its lines are broken.
                line = if word.starts_with("0x") { u64::MAX } else { line };
                self.push(&word, cursor)?;
            }
        }
        Err(Layout::too_large(Unit::Squares).at(self.input.place(self.input.cursor(), 1)))
    }

    fn push(&mut self, item: &str, cursor: Cursor) -> Result<()> {
        let symbol = Symbol::of_field(item);
        self.row.push(symbol.ok_or_else(|| stray(self.input.place(cursor, item.chars().count())))?);
        Ok(())
    }

    fn word(&mut self, first: char) -> Result<String> {
        const LONGEST: usize = 64;
        let mut word = String::from(first);
        while word.len() < LONGEST
            && self.input.peek(0)?.is_some_and(|byte| !b",;])} \t\r\n".contains(&byte))
        {
            word.push(self.take()?);
        }
        Ok(word)
    }

    /// A string's text, after its opening quote.
    fn string(&mut self, quote: char) -> Result<String> {
        let mut units: Vec<u16> = Vec::new();
        while units.len() <= 2 * Layout::MAX_SIDE {
            let cursor = self.input.cursor();
            if matches!(self.input.peek(0)?, Some(b'\n' | b'\r')) {
                return Err(malformed("a string is not closed").at(self.input.place(cursor, 1)));
            }
            match self.take()? {
                c if c == quote => return Ok(String::from_utf16_lossy(&units)),
                // This is how JSON writers escape `█`, and an emoji in two halves.
                '\\' if self.input.peek(0)? == Some(b'u') => {
                    let escape = (0..5).map(|_| self.take()).collect::<Result<String>>()?;
                    let bad = |_| malformed("a bad escape").at(self.input.place(cursor, 6));
                    units.push(u16::from_str_radix(&escape[1..], 16).map_err(bad)?);
                }
                '\\' if self.input.peek(0)? == Some(b'n') => self.input.skip(1),
                c => units.extend_from_slice(c.encode_utf16(&mut [0; 2])),
            }
        }
        Err(Layout::too_large(Unit::Squares).at(self.input.place(self.input.cursor(), 1)))
    }

    /// Moves on from a list that is no maze, so that its later rows are not taken for one. A bracket
    /// that has no row at all may open a block of code, which is still to be read.
    fn leave(&mut self, opened: Cursor) -> Result<()> {
        let mut line = self.input.lines();
        if self.input.cursor().line == opened.line || self.squares() > 0 {
            self.input.take_line(&mut line)?;
        }
        let is_row = |text: &str| text.trim_start().starts_with(['[', '{', '(', '"', '\'']);
        if self.squares() > 0 {
            self.input.skip_lines_until(|line| !is_row(&line.text))?;
        }
        Ok(())
    }

    fn take(&mut self) -> Result<char> {
        let Some((c, length)) = self.input.peek_char()? else {
            let place = self.input.place(self.input.cursor(), 1);
            return Err(malformed("the list is not closed").at(place));
        };
        self.input.skip(length);
        Ok(c)
    }
}

fn malformed(message: &str) -> Error {
    Error::invalid(message)
        .with_hint("write one list of rows for each maze, such as [[1, 0, 1], [1, 0, 1]]")
}
