//! One line of a grid as symbols, whatever separates them.

use std::ops::Range;

use crate::format::options::Options;
use crate::format::source::{self, Statement};
use crate::format::symbol::Symbol;
use crate::format::title::{is_heading, is_legend};

/// Stands for a field that is no square.
const STRAY: Symbol = Symbol::Char('\u{FFFF}');
const TAB_WIDTH: usize = 8;

/// How the squares of a row are told apart.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Split {
    /// Each character is a square, unless the whole maze turns out to be spaced or doubled.
    #[default]
    Characters,
    /// Fields between this separator.
    Fields(char),
}

/// How to split a line, as far as the lines above it tell.
#[derive(Clone, Copy, Default)]
pub(super) struct RowStyle {
    pub split: Split,
    /// Whether each row begins with its number.
    pub has_index: bool,
    /// Whether a star before a row is the margin of a comment.
    pub is_in_comment: bool,
    /// Whether each row is inside a [`Statement`].
    pub is_in_statement: bool,
    /// Whether spaces part numbers, however many digits those have.
    pub has_numbers: bool,
}

#[cfg_attr(test, derive(Debug, PartialEq))]
pub(super) struct TextRow {
    pub symbols: Vec<Symbol>,
    pub split: Split,
    /// Each symbol's column in the line. Empty if they follow one another from `first_column`.
    columns: Vec<usize>,
    first_column: usize,
}

impl TextRow {
    pub fn of(text: &str, style: RowStyle) -> Self {
        Self::of_plain(text, style).unwrap_or_else(|| Self::of_any(text, style))
    }

    /// A row as programs write it, with no wrapping to look for: the manual's symbols, side by side
    /// or with a comma between each two.
    fn of_plain(text: &str, style: RowStyle) -> Option<Self> {
        let is_plain = |byte: &u8| matches!(byte, b'#' | b'.' | b'0' | b'1' | b'S' | b'E');
        let (bytes, symbol) = (text.as_bytes(), |byte: &u8| Symbol::Char(char::from(*byte)));
        if style.has_index || bytes.len() < 3 {
            return None;
        } else if bytes.iter().fold(true, |all, byte| all & is_plain(byte)) {
            return Some(Self::of_characters(text, 0));
        }
        let (pairs, [last]) = bytes.as_chunks::<2>() else { return None };
        let is_field = |[byte, comma]: &[u8; 2]| is_plain(byte) && *comma == b',';
        (is_plain(last) && pairs.iter().all(is_field)).then(|| Self {
            symbols: bytes.iter().step_by(2).map(symbol).collect(),
            split: Split::Fields(','),
            columns: (0..bytes.len()).step_by(2).collect(),
            first_column: 0,
        })
    }

    fn of_any(text: &str, style: RowStyle) -> Self {
        let (text, column) = unwrapped(text, style);
        if !style.has_numbers && is_legend(text) {
            // Its words might be taken for squares.
            return Self::of_characters(text, column);
        }
        let is_between = |c: char| text.trim().contains(c) || c != '\t' && text.contains(c);
        // Tabs at the ends of a line are otherwise indentation.
        let has_only_tabs = || {
            !text.is_empty()
                && (style.split == Split::Fields('\t') || text.bytes().all(|byte| byte == b'\t'))
        };
        let separator = ['\t', ';', ','].into_iter().find(|&c| is_between(c));
        match separator.or_else(|| has_only_tabs().then_some('\t')) {
            Some(separator) => Self::of_fields(text, column, separator, style),
            None => Self::of_words(text, column, style),
        }
    }

    fn of_fields(text: &str, mut column: usize, separator: char, style: RowStyle) -> Self {
        let (mut symbols, mut columns, mut filled) = (Vec::new(), Vec::new(), Vec::new());
        for (index, field) in text.split(separator).enumerate() {
            if index > 0 || !style.has_index {
                symbols.push(Symbol::of_field(field).unwrap_or(STRAY));
                columns.push(column);
                if filled.len() < 2 && !field.trim().is_empty() {
                    filled.push((field, column));
                }
            }
            column += field.chars().count() + 1;
        }
        match *filled {
            // A whole row in one cell of a spreadsheet.
            [(field, column)] if !matches!(Symbol::of_field(field), Some(Symbol::Char(_))) => {
                let (inner, skipped) = unwrapped(field, RowStyle::default());
                Self::of_words(inner, column + skipped, RowStyle { has_index: false, ..style })
            }
            _ => Self { symbols, split: Split::Fields(separator), columns, first_column: 0 },
        }
    }

    /// Numbers and words with spaces between them become symbols with one blank between them, like
    /// the rows around them that have only single digits.
    fn of_words(text: &str, column: usize, style: RowStyle) -> Self {
        let index = text.trim_start().bytes().take_while(u8::is_ascii_digit).count();
        let skipped =
            if style.has_index { text.len() - text.trim_start().len() + index } else { 0 };
        let (text, column) = (&text[skipped..], column + skipped);
        let words = || text.split_whitespace();
        let is_spaced = text.trim().contains(' ')
            && words().all(|word| word.len() == 1 || is_field(word))
            && (style.has_numbers
                || words().any(is_no_row)
                || words().any(|it| it == "11")
                    && words().filter(|it| matches!(it.as_bytes(), [b'2'..=b'9'])).count() > 2);
        if !is_spaced {
            let mut row = Self::of_characters(text, column);
            row.symbols.splice(..0, std::iter::repeat_n(Symbol::BLANK, skipped));
            row.first_column = row.first_column.wrapping_sub(skipped);
            return row;
        }
        let (mut symbols, mut columns, mut column) = (Vec::new(), Vec::new(), column);
        for word in text.split(' ') {
            if !word.is_empty() {
                symbols.extend([Symbol::of_field(word).unwrap_or(STRAY), Symbol::BLANK]);
                columns.extend([column; 2]);
            }
            column += word.chars().count() + 1;
        }
        symbols.pop();
        Self { symbols, split: Split::Characters, columns, first_column: 0 }
    }

    fn of_characters(text: &str, column: usize) -> Self {
        // Tabs inside a row have made it fields, so these are indentation.
        let tabs = text.len() - text.trim_start_matches('\t').len();
        let mut symbols = Vec::with_capacity(TAB_WIDTH * tabs + text.len());
        symbols.resize(TAB_WIDTH * tabs, Symbol::BLANK);
        let plain = |c: char| Symbol::Char(if c == '\t' { ' ' } else { c });
        if text.is_ascii() {
            symbols.extend(text.bytes().skip(tabs).map(|byte| plain(byte.into())));
        } else {
            symbols.extend(Symbol::each(&text[tabs..].replace('\t', " ")));
        }
        let first_column = column.wrapping_sub((TAB_WIDTH - 1) * tabs);
        Self { symbols, split: Split::Characters, columns: Vec::new(), first_column }
    }

    pub fn column(&self, index: usize) -> usize {
        self.columns.get(index).copied().unwrap_or(self.first_column.wrapping_add(index))
    }

    /// The symbols that are not blank.
    pub fn ink(&self) -> impl Iterator<Item = Symbol> + '_ {
        self.symbols.iter().copied().filter(|&symbol| symbol != Symbol::BLANK)
    }

    /// From the first symbol that is not blank to the last.
    pub fn extent(&self) -> Range<usize> {
        let is_ink = |symbol: &Symbol| *symbol != Symbol::BLANK;
        let start = self.symbols.iter().position(is_ink).unwrap_or(0);
        start..self.symbols.iter().rposition(is_ink).map_or(0, |last| last + 1)
    }

    pub fn is_blank(&self) -> bool {
        self.ink().next().is_none()
    }

    /// Whether two symbols have no blank between them.
    pub fn is_dense(&self) -> bool {
        self.symbols.windows(2).any(|pair| !pair.contains(&Symbol::BLANK))
    }

    /// The first field that is no square.
    pub fn stray(&self) -> Option<usize> {
        // Only a row that was split has any.
        (!self.columns.is_empty()).then(|| self.symbols.iter().position(|&it| it == STRAY))?
    }

    /// Whether it has only the manual's symbols and the user's, and `text`, which it came from, is
    /// no word like "Sage". Such a line is a row wherever it stands.
    pub fn is_usual(&self, text: &str, options: &Options) -> bool {
        const LONGEST_WORDS: usize = 80;
        let is_known = |symbol: Symbol| symbol.is_usual() || options.names(symbol);
        !self.is_blank()
            && self.symbols.iter().all(|&symbol| is_known(symbol))
            && (!self.columns.is_empty()
                || options.costs.are_numbers && text.contains(|c: char| c.is_ascii_digit())
                || text.len() > LONGEST_WORDS
                || !is_heading(text, &options.walls))
    }

    /// Whether it could be a row in some alphabet: it has no word, or few symbols that come often.
    pub fn could_be_row(&self) -> bool {
        let length = self.ink().count();
        if !self.columns.is_empty() {
            let count =
                |is_counted: fn(Symbol) -> bool| self.ink().filter(|&it| is_counted(it)).count();
            return length > 0 && 2 * count(|it| it == STRAY) <= count(Symbol::is_usual);
        }

        let commonest_two: usize = variety(&self.ink().collect::<Vec<_>>()).iter().take(2).sum();
        length > 0 && (!self.has_word() || length >= 4 && 5 * commonest_two >= 3 * length)
    }

    /// Whether three different letters stand together.
    pub fn has_word(&self) -> bool {
        let is_letter = |symbol: &Symbol| symbol.letter().is_some_and(char::is_alphabetic);
        self.symbols.split(|it| !is_letter(it)).any(|run| variety(run).len() >= 3)
    }

    /// Whether this is a wall of letters, as wide as the row `below`, which has letters at its ends
    /// and floor between them.
    pub fn is_lettered_wall(&self, below: &Self) -> bool {
        const LEAST_LETTERS: usize = 5;
        let is_letter = |it: &Symbol| it.letter().is_some_and(char::is_alphanumeric);
        let (own, next) = (&self.symbols[self.extent()], &below.symbols[below.extent()]);
        let floor = |row: &[Symbol]| row.iter().filter(|it| it.is_usual_floor()).count();
        self.extent() == below.extent()
            && own.len() >= LEAST_LETTERS
            && is_letter(&next[0])
            && floor(next) > 0
            && own.iter().filter(|it| !is_letter(it)).count() <= 1
            && !own.iter().any(|it| it.spelt().contains(char::is_lowercase))
    }

    /// Whether blanks line this up with the row `below`: between its symbols, or after them.
    pub fn is_lined_up_with(&self, below: &Self) -> bool {
        let (count, length) = (self.ink().count(), self.symbols.len());
        let is_spaced =
            count > 3 && count == below.ink().count() && !self.is_dense() && !below.is_dense();
        let is_numbers = count > 4
            && count == below.ink().count()
            && !self.columns.is_empty()
            && self.stray().is_none();
        let is_padded = self.extent().end < length || below.is_blank() && count < length;
        (self.split == Split::Characters || is_numbers)
            && below.split == self.split
            && length == below.symbols.len()
            && !self.has_word()
            && (below.could_be_row() || below.is_blank())
            && !below.has_word()
            && (is_spaced || is_padded || is_numbers)
    }

    /// Whether this and the row below it are about as wide, and most of this one's symbols are there too.
    pub fn is_like(&self, below: &Self) -> bool {
        // A door in a corner, whose blanks were trimmed.
        const MOST_TRIMMED: usize = 3;
        let (length, mut known) = (self.ink().count(), Vec::new());
        for symbol in below.ink() {
            if known.len() <= usize::from(u8::MAX) && !known.contains(&symbol) {
                known.push(symbol);
            }
        }
        self.split == below.split
            && 2 * self.ink().filter(|symbol| known.contains(symbol)).count() >= length
            && (self.extent().end.abs_diff(below.extent().end) <= MOST_TRIMMED
                || length == below.ink().count()
                || self.symbols.len() == below.symbols.len())
    }
}

/// How often each of the first few dozen different symbols occurs, commonest first.
fn variety(symbols: &[Symbol]) -> Vec<usize> {
    const MOST_COUNTED: usize = 64;
    let mut counts: Vec<(Symbol, usize)> = Vec::new();
    for &symbol in symbols {
        match counts.iter().position(|(known, _)| *known == symbol) {
            Some(index) => counts[index].1 += 1,
            None if counts.len() < MOST_COUNTED => counts.push((symbol, 1)),
            None => {}
        }
    }
    let mut counts: Vec<usize> = counts.into_iter().map(|(_, count)| count).collect();
    counts.sort_unstable_by(|a, b| b.cmp(a));
    counts
}

fn is_field(word: &str) -> bool {
    Symbol::of_field(word).is_some() || word.eq_ignore_ascii_case("nan")
}

/// Whether a field would make no sense as several squares. `111` and `2222` may be bits of wall.
fn is_no_row(field: &str) -> bool {
    if field.bytes().all(|byte| byte.is_ascii_digit()) {
        let is_one_digit = field.bytes().all(|byte| byte == field.as_bytes()[0]);
        return matches!(field.len(), 2 | 3) && (!is_one_digit || field.starts_with('9'));
    }
    field.is_ascii() && field.len() > 1
}

/// A row of the contest's symbols without the note that stands beside it, such as `<- start`.
fn without_note(text: &str) -> &str {
    const LONGEST: usize = 200;
    let is_word =
        |letters: &[u8]| letters.iter().all(u8::is_ascii_lowercase) && letters[0] != letters[1];
    let word = (text.len() <= LONGEST && text.contains(' '))
        .then(|| text.as_bytes().windows(4).position(is_word));
    let Some(before) = word.flatten().map(|at| &text[..at]) else { return text };
    let gap = ["  ", " <", " ←", " //"].iter().filter_map(|gap| before.rfind(gap)).max();
    let row = before[..gap.unwrap_or(0)].trim_end();
    // Three dots alone are how Python's prompt goes on.
    let is_row = row.trim_start().len() >= 3
        && row.trim_start() != "..."
        && row.chars().all(|c| "#.SE ".contains(c));
    if is_row { row } else { text }
}

/// The row inside what a program puts round it, and its column.
fn unwrapped(text: &str, style: RowStyle) -> (&str, usize) {
    let statement = style.is_in_statement.then(|| Statement::of(text)).flatten();
    let row = statement.map_or(text, |statement| statement.row);
    let starred = source::uncommented(row, &["*"]).filter(|_| style.is_in_comment);
    let inner = starred.unwrap_or_else(|| source::unwrapped(without_note(row)));
    (inner, text[..inner.as_ptr().addr() - text.as_ptr().addr()].chars().count())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_row_is_split_as_any_other() {
        let mut plain = 0;
        for (length, code) in
            (3..=5).flat_map(|it| (0..7_usize.pow(it)).map(move |code| (it, code)))
        {
            let character = |at: u32| char::from(b"#.01SE,"[code / 7_usize.pow(at) % 7]);
            let text = String::from_iter((0..length).map(character));
            for has_numbers in [false, true] {
                let style = RowStyle { has_numbers, ..RowStyle::default() };
                if let Some(row) = TextRow::of_plain(&text, style) {
                    assert_eq!(row, TextRow::of_any(&text, style), "{text}");
                    plain += 1;
                }
            }
        }
        assert_eq!(plain, 2 * (216 + 1296 + 7776 + 36 + 216));
    }
}
