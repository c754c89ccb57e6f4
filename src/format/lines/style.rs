//! The ways that thin walls are drawn, and how the top of a drawing shows which it is in.

use crate::format::source;
use crate::format::stream::{Line, Source};
use crate::format::symbol::Symbol;
use crate::format::title;
use crate::message::Result;

/// What may begin a comment that has a drawing in it.
pub(in crate::format) const COMMENT_MARKS: &[&str] =
    &["///", "//!", "//", "/*", "*", "#", "--", "%", ";;", ";"];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum ArtStyle {
    /// Posts are `+`, `o` or the joints of box drawing.
    #[default]
    Usual,
    /// Posts are this character.
    Posts(char),
    NoPosts,
    /// One line for each row of cells, in which `_` is a cell's south wall.
    Underscores,
}

/// The part that a character plays in a drawing.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Post,
    Across,
    Down,
    /// Blank, or the dots of a route that someone drew in.
    Open,
    /// A mark, or anything else that is written in a cell.
    Symbol,
}

/// What a character is in the usual style.
const fn usual_part(c: char) -> Part {
    match c {
        ' ' | '.' | '·' => Part::Open,
        '-' | '=' | '_' | '─' | '━' | '═' => Part::Across,
        '|' | '│' | '┃' | '║' => Part::Down,
        '+' | 'o' | 'O' | '\u{250C}'..='\u{254B}' | '\u{2552}'..='\u{2570}' => Part::Post,
        '\u{2574}'..='\u{257F}' => Part::Post,
        _ => Part::Symbol,
    }
}

/// A processor cannot predict where walls are, so a table is much faster than branches.
static ASCII_PARTS: [Part; 128] = {
    let (mut parts, mut byte) = ([Part::Symbol; 128], 0_u8);
    while byte < 128 {
        parts[byte as usize] = usual_part(byte as char);
        byte += 1;
    }
    parts
};

impl ArtStyle {
    #[inline(always)]
    pub fn part(self, c: char) -> Part {
        match self {
            Self::Posts(post) if post == c => Part::Post,
            Self::Posts(_) | Self::NoPosts | Self::Underscores if matches!(c, 'o' | 'O') => {
                Part::Symbol
            }
            _ => ASCII_PARTS.get(c as usize).copied().unwrap_or_else(|| usual_part(c)),
        }
    }

    pub fn has_posts(self) -> bool {
        matches!(self, Self::Usual | Self::Posts(_))
    }

    pub fn count(self, text: &str, wanted: &[Part]) -> usize {
        text.chars().filter(|&c| wanted.contains(&self.part(c))).count()
    }

    /// The symbols in `text` that are neither the manual's marks nor the stars of a route.
    fn unknown_symbols(self, text: &str) -> usize {
        let is_known = |c: char| c == '*' || Symbol::Char(c).is_written_mark();
        text.chars().filter(|&c| self.part(c) == Part::Symbol && !is_known(c)).count()
    }

    /// Whether `text` is a faultless line of posts, with room for a wall between them.
    pub fn is_post_line(self, text: &str) -> bool {
        let parts = || text.trim().chars().map(|c| self.part(c));
        if !self.has_posts() {
            return self.count(text, &[Part::Across])
                > self.count(text, &[Part::Post, Part::Symbol]);
        }
        let mut pairs = parts().zip(parts().skip(1));
        matches!(parts().next(), Some(Part::Post | Part::Down))
            && parts().filter(|&part| part == Part::Post).nth(1).is_some()
            && self.unknown_symbols(text) == 0
            && pairs.all(|pair| pair != (Part::Post, Part::Post))
    }

    /// Whether `text` is part of a drawing, allowing for a slip.
    pub fn is_art(self, text: &str) -> bool {
        text.trim_start().starts_with(|c| matches!(self.part(c), Part::Post | Part::Down))
            && self.count(text, &[Part::Across, Part::Down]) > self.unknown_symbols(text)
    }

    /// Whether `text` has upright walls, and no words.
    pub fn is_cell_line(self, text: &str) -> bool {
        let is_bare = self == Self::Underscores || self.count(text, &[Part::Across]) == 0;
        is_bare && self.count(text, &[Part::Down]) > 0 && !has_word(text)
    }

    /// The style of the drawing whose top is `line`, if it is one. Consumes nothing.
    pub fn of_top(input: &mut Source<'_>, line: &Line) -> Result<Option<Self>> {
        let text = line.text.trim();
        let Some(first) = text.chars().next() else { return Ok(None) };
        let usual = Self::Usual;
        let is_usual = usual.is_post_line(text) || usual.is_art(text) && first != '|';
        let is_comment =
            source::uncommented(text, COMMENT_MARKS).is_some_and(|it| usual.is_post_line(it));
        if !is_usual
            && (usual.count(text, &[Part::Across]) == 0
                || has_word(text)
                || is_comment
                || text.contains(['"', '\'']))
        {
            return Ok(None);
        }
        let (mut next, mut below) = (line.clone(), [String::new(), String::new()]);
        for text in &mut below {
            input.complete(&mut next)?;
            if input.look_at_line(&mut next, title::GLANCE)? {
                text.clone_from(&next.text);
            }
        }
        // A frame of lines round a grid of blocks, or a grid whose floor is `O`.
        let blocks = below.iter().map(|text| text.matches(['#', '█']).count()).sum::<usize>();
        let has_lines =
            [text, &below[0], &below[1]].map(|it| usual.count(it, &[Part::Across, Part::Down]));
        let is_framed = usual.count(text, &[Part::Post]) <= 2
            && blocks > 0
            && first != '#'
            && !usual.is_post_line(&below[1]);
        if is_framed
            || is_plain_frame(text, &below[1])
            || has_lines == [0; 3] && matches!(first, 'o' | 'O') && !text.contains(' ')
        {
            return Ok(None);
        }
        let [second, third] = &below;
        let fits = |style: &Self| {
            let has_third = match style {
                Self::Underscores => {
                    text.contains('_') && (second.contains('_') || style.is_cell_line(third))
                }
                _ => style.is_post_line(third) || third.trim().is_empty() && !style.has_posts(),
            };
            style.is_post_line(text) && style.is_cell_line(second) && has_third
        };
        // Large letters are drawn with underscores and bars too, but also with slants.
        if !is_usual && second.contains('\\') {
            return Ok(None);
        }
        let is_underscores = text.contains('_') && !third.trim().is_empty() && third.contains('|')
            || second.contains('_');
        let style = match usual.part(first) {
            _ if is_usual => return Ok(Some(usual)),
            _ if is_underscores && fits(&Self::Underscores) => Self::Underscores,
            Part::Open | Part::Symbol if fits(&Self::Posts(first)) => Self::Posts(first),
            _ => Self::NoPosts,
        };
        Ok(Some(style).filter(fits))
    }
}

/// Whether a drawing with this `top` and this `third` line has no posts but its corners, so that it
/// may be a frame round blocks.
pub(super) fn is_plain_frame(top: &str, third: &str) -> bool {
    top.trim_start().starts_with('+')
        && top.matches('+').count() == 2
        && third.trim_start().starts_with('|')
        && !third.contains('+')
}

/// Whether three letters stand together.
pub(super) fn has_word(text: &str) -> bool {
    let is_varied = |word: &str| word.chars().skip(1).any(|c| !word.starts_with(c));
    text.split(|c: char| !c.is_alphabetic())
        .any(|word| word.chars().nth(2).is_some() && is_varied(word))
}
