//! One line of a grid as one character a square, whatever separates them.

use crate::format::sheet::is_mark;
use crate::format::title::is_heading;

const WALLS: [char; 4] = ['#', '█', 'x', '1'];
/// Stands for a field that is no square.
pub(super) const NO_SQUARE: char = '\u{FFFF}';

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Wall,
    Floor,
    Blank,
    Mark,
    Unknown,
}

/// `walls` are those of `--wall`, if any.
#[inline]
pub(super) fn kind(c: char, walls: &[char]) -> Kind {
    match c.to_ascii_lowercase() {
        _ if walls.iter().any(|wall| wall.eq_ignore_ascii_case(&c)) => Kind::Wall,
        c if WALLS.contains(&c) && walls.is_empty() => Kind::Wall,
        '.' | '-' | '0' => Kind::Floor,
        c if WALLS.contains(&c) => Kind::Floor,
        ' ' => Kind::Blank,
        c if is_mark(c) => Kind::Mark,
        _ => Kind::Unknown,
    }
}

/// How the squares of a row are told apart.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Split {
    /// Each character is a square, unless the whole maze turns out to be spaced or doubled.
    #[default]
    Characters,
    /// Fields between this separator.
    Fields(char),
    /// The items of a list, which leave nothing to infer.
    Items,
}

pub(super) struct Squares {
    pub chars: Vec<char>,
    pub split: Split,
    /// Each square's column in the line. Empty if they follow one another from `first_column`.
    columns: Vec<usize>,
    first_column: usize,
}

/// The square that a field or a list's item stands for.
pub(super) fn square(field: &str) -> char {
    let text = unquoted(field.trim()).trim();
    let mut chars = text.chars();
    match (chars.next(), chars.next()) {
        (None, _) => ' ',
        (Some(c), None) => c,
        _ if text.eq_ignore_ascii_case("true") => '1',
        _ if text.eq_ignore_ascii_case("false") => '0',
        _ if !text.starts_with(['0', '1'])
            || !text[1..].starts_with(['.', ','])
                && !text[1..].to_ascii_lowercase().starts_with("e+") =>
        {
            NO_SQUARE
        }
        _ => match text.replace(',', ".").parse::<f64>() {
            Ok(0.0) => '0',
            Ok(1.0) => '1',
            _ => NO_SQUARE,
        },
    }
}

fn unquoted(text: &str) -> &str {
    ['"', '\'']
        .iter()
        .find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote))
        .unwrap_or(text)
}

impl Squares {
    pub fn of(text: &str) -> Self {
        Self::of_fields(text, 0, Split::Characters)
    }

    pub fn of_items(chars: Vec<char>) -> Self {
        Self { chars, split: Split::Items, columns: Vec::new(), first_column: 0 }
    }

    /// Leaves out the first `skipped` fields. `usual` is how the rows above are split.
    pub fn of_fields(text: &str, skipped: usize, usual: Split) -> Self {
        let is_between = |c: char| text.trim().contains(c) || c != '\t' && text.contains(c);
        let separator = ['\t', ';', ','].into_iter().find(|&c| is_between(c));
        let is_word = |word: &str| word.len() > 1 && word.is_ascii() && square(word) != NO_SQUARE;
        let has_words = || text.trim().contains(' ') && text.split_whitespace().all(is_word);
        // Tabs at the ends of a line are otherwise indentation.
        let all_tabs = || {
            !text.is_empty()
                && (usual == Split::Fields('\t') || text.bytes().all(|byte| byte == b'\t'))
        };
        let Some(separator) =
            separator.or_else(|| all_tabs().then_some('\t')).or_else(|| has_words().then_some(' '))
        else {
            return Self::of_characters(text, 0);
        };
        let mut squares = Self { split: Split::Fields(separator), ..Self::of_items(Vec::new()) };
        let (mut column, mut filled) = (0, Vec::new());
        for (index, field) in text.split(separator).enumerate() {
            if index >= skipped && (separator != ' ' || !field.is_empty()) {
                squares.chars.push(square(field));
                squares.columns.push(column);
                if filled.len() < 2 && !field.trim().is_empty() {
                    filled.push((field, column));
                }
            }
            column += field.chars().count() + 1;
        }
        match *filled {
            // A whole row in one cell of a spreadsheet.
            [(field, column)] if square(field) == NO_SQUARE => Self::of_characters(field, column),
            _ => squares,
        }
    }

    fn of_characters(text: &str, column: usize) -> Self {
        let (text, column) = match unquoted(text.trim()) {
            inner if inner.len() < text.trim().len() => (inner, column + 1),
            _ => (text, column),
        };
        // Tabs inside a row have made it fields, so these are indentation.
        let indent = text.len() - text.trim_start_matches('\t').len();
        let chars = std::iter::repeat_n(' ', 8 * indent);
        let chars =
            chars.chain(text[indent..].chars().map(|c| if c == '\t' { ' ' } else { c })).collect();
        Self {
            chars,
            split: Split::Characters,
            columns: Vec::new(),
            first_column: column.wrapping_sub(7 * indent),
        }
    }

    pub fn column(&self, index: usize) -> usize {
        self.columns.get(index).copied().unwrap_or(self.first_column.wrapping_add(index))
    }

    pub fn is_blank(&self) -> bool {
        self.chars.iter().all(|&c| c == ' ')
    }

    /// Whether these are all squares, and `text`, which they came from, is no word like "Sage".
    pub fn is_row(&self, text: &str, walls: &[char]) -> bool {
        !self.is_blank()
            && self.chars.iter().all(|&c| kind(c, walls) != Kind::Unknown)
            && (self.split != Split::Characters || text.len() > 80 || !is_heading(text, walls))
    }

    pub fn is_mostly_squares(&self, walls: &[char]) -> bool {
        let count = |wanted: Kind| self.chars.iter().filter(|&&c| kind(c, walls) == wanted).count();
        count(Kind::Wall) > count(Kind::Unknown)
    }
}
