//! One drawing as it comes in: lines of posts and lines of cells in turn.

use super::strokes::Strokes;
use super::style::{ArtStyle, Part, has_word};
use crate::format::stream::Line;
use crate::format::symbol::Symbol;
use crate::maze::{Layout, Unit};
use crate::message::{Advice, Error, Result, Setting};

/// Fills a cell that is outside the maze.
pub(super) const HATCH: &str = "///";

#[derive(Default)]
pub(super) struct Art {
    pub style: ArtStyle,
    /// A bit for each piece of wall: across and the posts in lines of posts, down in lines of cells.
    pub strokes: Strokes,
    /// For each column, the number of posts in it and the row of the first. Where no posts are
    /// drawn, each upright wall stands for the two at its ends.
    pub posts: Vec<(usize, usize)>,
    /// Whether any cell has the [`HATCH`], whose characters then have a bit each.
    pub is_hatched: bool,
    /// Whether the input stops in the last line.
    pub is_unended: bool,
    chars: Vec<char>,
}

impl Art {
    pub fn new(style: ArtStyle) -> Self {
        Self { style, ..Self::default() }
    }

    pub fn height(&self) -> usize {
        self.strokes.rows.len()
    }

    /// Whether the drawing could end here, on a line of posts.
    pub fn is_whole(&self) -> bool {
        self.height() % 2 == 1 && self.height() > 1
    }

    /// Whether `line` has only what the next line may have, and some wall.
    pub fn takes(&self, line: &Line) -> bool {
        let (style, text) = (self.style, &line.text);
        let has_wall = style.count(text, &[Part::Down, Part::Across]) > 0
            || self.height().is_multiple_of(2) && style.count(text, &[Part::Post]) > 0;
        let is_side_door =
            text.len() == self.posts.len() && !text.contains(|c: char| c.is_ascii_digit());
        // In a shaped drawing, a row of cells may have nothing but the marks in its two doors.
        let marks = || {
            text.split_whitespace()
                .map(|word| word.len() == 1 && Symbol::each(word).all(Symbol::is_written_mark))
        };
        let has_only_marks = !has_wall
            && self.height() % 2 == 1
            && marks().count() > 1
            && marks().all(|is_mark| is_mark);
        let is_rule = style == ArtStyle::Underscores && text.contains(['-', '=']);
        text.trim().chars().all(|c| self.allows(c))
            && (has_wall || is_side_door || has_only_marks)
            && !has_word(text)
            && !is_rule
    }

    #[inline(always)]
    fn allows(&self, c: char) -> bool {
        let (has_cells, part) =
            (self.height() % 2 == 1 && self.style != ArtStyle::Underscores, self.part(c));
        if part == Part::Symbol {
            return !Symbol::Char(c).is_noise();
        }
        !(has_cells & matches!(part, Part::Post | Part::Across))
    }

    /// Within a line of cells, a post's character that is no line is a symbol like any other.
    #[inline(always)]
    fn part(&self, c: char) -> Part {
        let may_be_symbol = || matches!(c, 'o' | 'O') || self.style == ArtStyle::Posts(c);
        if may_be_symbol() && self.height() % 2 == 1 {
            ArtStyle::NoPosts.part(c)
        } else {
            self.style.part(c)
        }
    }

    /// Whether `blank` is a line of the drawing rather than its end, given the line `after` it.
    pub fn goes_on_past(
        &self,
        blank: &Line,
        after: impl FnOnce() -> Result<String>,
    ) -> Result<bool> {
        Ok(match self.style {
            ArtStyle::Underscores => false,
            // No wall runs across here.
            ArtStyle::NoPosts if self.height().is_multiple_of(2) => {
                self.style.is_cell_line(&after()?)
            }
            ArtStyle::NoPosts => {
                blank.text.len() == self.posts.len() && self.style.is_post_line(&after()?)
            }
            _ => self.may_be_open_row(blank) && self.style.is_post_line(&after()?),
        })
    }

    /// A row of cells with a door at each end and no wall between is blank. As it has two doors, the
    /// drawing above it must not be a whole maze already.
    fn may_be_open_row(&self, blank: &Line) -> bool {
        let (rows, last) = (&self.strokes.rows, self.height() - 1);
        let joined = |row: usize| self.strokes.text(row).replace(" - ", "---");
        let openings = |row: usize| joined(row).split_whitespace().count().saturating_sub(1);
        let has_ends = || {
            openings(0) > 0
                || rows.iter().any(|row| row.ink != rows[0].ink)
                || self.strokes.marks().iter().any(|mark| !mark.symbol.is_among("*"))
        };
        let is_as_wide = blank.text.len() == rows[0].ink.end;
        let is_one_cell_wide = self.posts.iter().filter(|(count, _)| *count > 0).count() == 2;
        match openings(last) {
            _ if last % 2 == 1 => false,
            _ if last == 0 || is_as_wide && !has_ends() => true,
            1 if is_as_wide && is_one_cell_wide => true,
            0 | 2 => false,
            _ => !has_ends(),
        }
    }

    pub fn push(&mut self, line: &Line) -> Result<()> {
        let mut chars = std::mem::take(&mut self.chars);
        chars.clear();
        let tabs = line.text.len() - line.text.trim_start_matches('\t').len();
        let text = line.text.trim_end();
        if text.is_ascii() {
            chars.extend(text.bytes().map(char::from));
        } else {
            chars.extend(text.chars());
        }
        chars.iter_mut().take(tabs).for_each(|tab| *tab = ' ');
        if let Some(col) = chars.iter().position(|&c| !self.allows(c) || c == '\t') {
            return Err(misplaced(chars[col]).at(line.at(col)));
        }
        if self.style == ArtStyle::Underscores && self.height() > 0 {
            // One line is a line of cells, and the line of posts below it.
            let keep = |is_south: bool| -> Vec<char> {
                chars.iter().map(|&c| if (c == '_') == is_south { c } else { ' ' }).collect()
            };
            self.push_chars(line, &keep(false))?;
            self.push_chars(line, &keep(true))?;
        } else {
            self.push_chars(line, &chars)?;
        }
        self.chars = chars;
        Ok(())
    }

    fn push_chars(&mut self, line: &Line, chars: &[char]) -> Result<()> {
        let (row, style) = (self.height(), self.style);
        if row == Layout::MAX_SIDE {
            return Err(Layout::too_large(Unit::Cells).at(line.place()));
        }
        if self.posts.len() < chars.len() {
            self.posts.resize(chars.len(), (0, 0));
        }
        let mut marks = Vec::new();
        let mut posts = 0;
        let has_hatch = row % 2 == 1 && line.text.contains('/') && line.text.contains(HATCH);
        self.is_hatched |= has_hatch;
        for (col, &c) in chars.iter().enumerate() {
            let part = self.part(c);
            if part == Part::Symbol && !(has_hatch && c == '/') {
                marks.push((c, col));
            }
            // This avoids a branch, since a processor cannot predict where walls are.
            let added = if style.has_posts() {
                usize::from((row % 2 == 0) & matches!(part, Part::Post | Part::Down))
            } else {
                2 * usize::from(part == Part::Down)
                    + usize::from((row % 2 == 0) & (part == Part::Post))
            };
            let (count, first) = self.posts[col];
            self.posts[col] = (count + added, if count == 0 { row } else { first });
            posts += added.min(1);
        }
        let is_drawn = |c: char| match row % 2 {
            0 => matches!(style.part(c), Part::Across | Part::Post | Part::Down),
            _ => style.part(c) == Part::Down || has_hatch && c == '/',
        };
        self.strokes.push(line, chars, is_drawn)?;
        for (c, col) in marks {
            self.strokes.mark(c, col)?;
        }
        Layout::check_size(posts.max(2) - 1, 1, Unit::Cells).map_err(|error| error.at(line.place()))
    }
}

pub(super) fn misplaced(c: char) -> Error {
    match ArtStyle::Usual.part(c) {
        Part::Symbol => Error::invalid(format!("{c:?} is no part of a drawing"))
            .with_hint("walls are - and |, and other symbols stand inside the cells"),
        _ => Error::invalid(format!("expected a line of cells, but found {c:?}")).with_advice(
            Advice::new(
                "lines of posts and lines of cells take turns; put a blank line between two mazes",
            )
            .suggest_if("each character is a square".into(), Setting::Format, "grid"),
        ),
    }
}
