//! What one square is written as, and what people tend to mean by it.

use std::fmt;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthChar;

/// A character, or a number that takes more than one. An emoji of several code points is its first.
/// The two cases of a letter are two symbols, though convention treats them alike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Symbol {
    Char(char),
    /// Neither NaN nor a single digit.
    Number(f64),
}

/// These need no warning: they are the alphabet that the manual gives.
const USUAL_WALLS: &str = "#█X1";
const USUAL_FLOORS: &str = " .-0";
const USUAL_MARKS: &str = "SAEGB";

/// How far the full-width digits and letters of East Asian keyboards are from the ordinary ones.
const FULL_WIDTH: u32 = 0xFEE0;

/// Words that say what their square is.
const WORDS: [(char, &[&str]); 6] = [
    ('1', &["true"]),
    ('0', &["false"]),
    ('#', &["wall", "blocked", "obstacle"]),
    ('.', &["path", "floor", "empty", "open", "free", "passage", "space"]),
    ('S', &["start", "entrance", "entry"]),
    ('E', &["end", "exit", "goal", "finish", "target"]),
];

impl Symbol {
    pub const BLANK: Self = Self::Char(' ');
    pub const ZERO: Self = Self::Char('0');
    pub const ONE: Self = Self::Char('1');
    pub const INFINITY: Self = Self::Number(f64::INFINITY);

    /// `None` for NaN.
    pub fn of_number(number: f64) -> Option<Self> {
        let digit = (0..10).find(|&digit| f64::from(digit) == number);
        match digit.and_then(|digit| char::from_digit(digit, 10)) {
            Some(digit) => Some(Self::Char(digit)),
            None if number.is_infinite() => Some(Self::INFINITY),
            None => (!number.is_nan()).then_some(Self::Number(number)),
        }
    }

    /// What a field, or an item of a list, stands for. It may be quoted.
    pub fn of_field(field: &str) -> Option<Self> {
        let text = unquoted(field.trim()).trim();
        if let [byte] = text.as_bytes() {
            return Some(Self::Char(char::from(*byte)));
        }
        let mut symbols = Self::each(text);
        match (symbols.next(), symbols.next()) {
            (None, _) => Some(Self::BLANK),
            (only, None) => only,
            _ => Self::of_word(text).or_else(|| Self::of_numeral(text)),
        }
    }

    fn of_word(text: &str) -> Option<Self> {
        let is_it = |word: &&str| word.eq_ignore_ascii_case(text);
        WORDS.iter().find(|(_, words)| words.iter().any(is_it)).map(|&(c, _)| Self::Char(c))
    }

    /// `0110` and `1.1.1` are rows, not numbers. A decimal comma is a point.
    fn of_numeral(text: &str) -> Option<Self> {
        if let Some(digits) = text.strip_prefix("0x").or(text.strip_prefix("0X")) {
            return Self::of_number(u8::from_str_radix(digits, 16).ok()?.into());
        }
        let unsigned = text.strip_prefix('-').unwrap_or(text);
        if ["inf", "infinity", "np.inf", "math.inf"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(unsigned))
        {
            return Some(Self::INFINITY);
        }
        let digits = unsigned.as_bytes();
        if !digits.first()?.is_ascii_digit() || matches!(digits, [b'0', b'0'..=b'9', ..]) {
            return None;
        }
        // `0E0` is an exit between two walls.
        if text.contains(['e', 'E']) && !unsigned.contains(['.', '+', '-']) {
            return None;
        }
        Self::of_number(text.replace(',', ".").parse().ok()?)
    }

    /// The symbols of a row that has no separators.
    pub fn each(text: &str) -> impl Iterator<Item = Self> + '_ {
        let mut rest = text;
        std::iter::from_fn(move || {
            let mut chars = rest.chars();
            let first = chars.next()?;
            // Nothing joins onto a character from before the combining marks, or onto box drawing.
            let stands_alone = |c: char| c < '\u{300}' || ('\u{2500}'..='\u{25FF}').contains(&c);
            rest = if chars.clone().next().is_none_or(stands_alone) {
                chars.as_str()
            } else {
                &rest[rest.graphemes(true).next()?.len()..]
            };
            Some(Self::Char(match first {
                '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ' => {
                    char::from((first as u32 - FULL_WIDTH) as u8)
                }
                _ => first,
            }))
        })
    }

    /// The symbols that an option names: some characters, or numbers with spaces between them. Digits
    /// such as `12` may be either, so the number comes first and then its digits.
    pub fn named(text: &str) -> Vec<Self> {
        let numbers: Vec<Self> =
            text.split(' ').map(Self::of_numeral).collect::<Option<_>>().unwrap_or_default();
        let has_long_one = numbers.iter().any(|it| matches!(it, Self::Number(_)));
        if has_long_one && text.contains(|c: char| !c.is_ascii_digit() && c != ',') {
            return numbers;
        }
        numbers.into_iter().filter(|_| has_long_one).chain(Self::each(text)).collect()
    }

    /// The symbol as it is written, in a file or in an option.
    pub fn spelt(self) -> String {
        if self == Self::BLANK { " ".to_owned() } else { self.to_string() }
    }

    /// The value of an option that [names](Symbol::named) `symbols`.
    pub fn spell_all(symbols: &[Self]) -> String {
        let mut names: Vec<String> = symbols.iter().map(|symbol| symbol.spelt()).collect();
        names.sort();
        names.join(if symbols.iter().any(|it| it.letter().is_none()) { " " } else { "" })
    }

    /// Whether the two are one symbol, or the two cases of one letter.
    pub fn is_like(self, other: Self) -> bool {
        self == other || self.letter().is_some_and(|letter| other.letter() == Some(letter))
    }

    /// The character, in capitals if it is ASCII.
    #[inline]
    pub fn letter(self) -> Option<char> {
        match self {
            Self::Char(c) => Some(c.to_ascii_uppercase()),
            Self::Number(_) => None,
        }
    }

    /// The number that it is, if it is one.
    pub fn number(self) -> Option<f64> {
        match self {
            Self::Char(c) => c.to_digit(10).map(f64::from),
            Self::Number(number) => Some(number),
        }
    }

    /// `letters` are in capitals.
    #[inline]
    pub fn is_among(self, letters: &str) -> bool {
        self.letter().is_some_and(|c| letters.chars().any(|letter| letter == c))
    }

    pub fn is_usual_wall(self) -> bool {
        self.is_among(USUAL_WALLS)
    }

    pub fn is_usual_floor(self) -> bool {
        self.is_among(USUAL_FLOORS)
    }

    pub fn is_usual_mark(self) -> bool {
        self.is_among(USUAL_MARKS)
    }

    #[inline]
    pub fn is_usual(self) -> bool {
        self.is_usual_wall() || self.is_usual_floor() || self.is_usual_mark()
    }

    /// Whether it is a usual mark, or an arrow such as we write for a start with a heading.
    pub fn is_written_mark(self) -> bool {
        self.is_usual_mark() || self.is_among("^>V<")
    }

    /// Whether it is a piece of a drawn line.
    pub fn is_stroke(self) -> bool {
        self.is_among("+-|=_") || matches!(self, Self::Char('\u{2500}'..='\u{257F}'))
    }

    /// Whether it takes two columns of a terminal, as an emoji does.
    pub fn is_wide(self) -> bool {
        matches!(self, Self::Char(c) if c.width() == Some(2))
    }

    /// Whether it can only come from a damaged file, or from one that is no text.
    pub fn is_noise(self) -> bool {
        self.letter().is_some_and(|c| c.is_control() || c == char::REPLACEMENT_CHARACTER)
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Char(' ') => f.write_str("blank"),
            Self::Char(c) => c.fmt(f),
            Self::Number(number) => number.fmt(f),
        }
    }
}

fn unquoted(text: &str) -> &str {
    let inside = |&quote: &char| text.strip_prefix(quote)?.strip_suffix(quote);
    ['"', '\''].iter().find_map(inside).unwrap_or(text)
}
