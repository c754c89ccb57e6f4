//! A grid written as JSON or Python: a list of rows, each a list of squares or one string.

use super::block::{Block, stray};
use super::row::{Kind, Squares, kind, square};
use crate::error::{Error, Result};
use crate::format::options::Options;
use crate::format::stream::{Line, Source};
use crate::format::title;
use crate::maze::{Layout, Unit};

/// Whether a line begins a list of rows, perhaps after `maze =` or `np.array(`.
pub(super) fn opens(text: &str) -> bool {
    title::labelled_name(text).is_none()
        && text.split_once('[').is_some_and(|(before, after)| {
            let (before, after) = (before.trim(), after.trim_start());
            (before.is_empty() || before.ends_with(['=', '(']))
                && (after.is_empty() || after.starts_with(['[', '(', '"', '\'']))
        })
}

/// Reads the list that the line at the cursor [`opens`], and the rest of its last line.
pub(super) fn read(input: &mut Source<'_>, options: &Options) -> Result<Block> {
    while take(input)? != '[' {}
    let mut block = Block::default();
    loop {
        input.skip_space()?;
        let (cursor, c) = (input.cursor(), take(input)?);
        let chars = match c {
            ',' => continue,
            '#' | '/' => {
                input.take_line(&mut input.lines())?;
                continue;
            }
            ']' if block.height() > 0 => break,
            '[' | '(' => items(input, options)?,
            '"' | '\'' => string(input, c)?.chars().collect(),
            _ => {
                return Err(
                    malformed("expected a row, as a list or a string").at(input.place(cursor, 1))
                );
            }
        };
        let line = Line::detached(cursor.line, chars.iter().collect());
        block.push(&line, &Squares::of_items(chars), options)?;
    }
    let mut rest = input.lines();
    if input.take_line(&mut rest)? && rest.text.contains('[') {
        return Err(malformed("more follows the list on its last line").at(rest.place()));
    }
    Ok(block)
}

/// The squares of one row, after its opening bracket.
fn items(input: &mut Source<'_>, options: &Options) -> Result<Vec<char>> {
    let mut chars = Vec::new();
    while chars.len() <= Layout::MAX_SIDE {
        input.skip_space()?;
        let cursor = input.cursor();
        let item = match take(input)? {
            ',' => continue,
            ']' | ')' => return Ok(chars),
            '[' | '(' => {
                return Err(malformed("a list is nested too deep").at(input.place(cursor, 1)));
            }
            quote @ ('"' | '\'') => string(input, quote)?,
            first => {
                let mut word = String::from(first);
                while word.len() < 64
                    && input.peek(0)?.is_some_and(|byte| !b",]) \t\r\n".contains(&byte))
                {
                    word.push(take(input)?);
                }
                word
            }
        };
        let c = square(&item);
        if kind(c, &options.walls) == Kind::Unknown {
            return Err(stray(c, input.place(cursor, item.chars().count())));
        }
        chars.push(c);
    }
    Err(Layout::too_large(Unit::Squares).at(input.place(input.cursor(), 1)))
}

/// A string's text, after its opening quote.
fn string(input: &mut Source<'_>, quote: char) -> Result<String> {
    let mut text = String::new();
    for _ in 0..=Layout::MAX_SIDE {
        let cursor = input.cursor();
        text.push(match take(input)? {
            c if c == quote => return Ok(text),
            '\n' | '\r' => {
                return Err(malformed("a string is not closed").at(input.place(cursor, 1)));
            }
            // This is how JSON writers escape `█`.
            '\\' if input.peek(0)? == Some(b'u') => {
                let escape = (0..5).map(|_| take(input)).collect::<Result<String>>()?;
                let code = u32::from_str_radix(&escape[1..], 16).ok().and_then(char::from_u32);
                code.ok_or_else(|| malformed("a bad escape").at(input.place(cursor, 6)))?
            }
            c => c,
        });
    }
    Err(Layout::too_large(Unit::Squares).at(input.place(input.cursor(), 1)))
}

fn take(input: &mut Source<'_>) -> Result<char> {
    let Some((c, length)) = input.peek_char()? else {
        return Err(malformed("the list is not closed").at(input.place(input.cursor(), 1)));
    };
    input.skip(length);
    Ok(c)
}

fn malformed(message: &str) -> Error {
    Error::invalid(message)
        .with_hint("write one list of rows for each maze, such as [[1, 0, 1], [1, 0, 1]]")
}
