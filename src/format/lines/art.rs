//! One drawing: lines of posts and lines of cells in turn, and the pitch that fits them all.

use crate::error::{Error, Result};
use crate::format::ends::Draft;
use crate::format::options::Options;
use crate::format::sheet::{Mark, Sheet, gcd, is_mark};
use crate::format::stream::Line;
use crate::maze::{Layout, Square, Unit, walled_cells};

#[derive(Clone, Copy, PartialEq)]
enum Glyph {
    Post,
    Across,
    Down,
    /// Blank, or the dots of a route that someone drew in.
    Open,
    Mark,
    Unknown,
}

#[inline]
fn glyph(c: char) -> Glyph {
    match c {
        ' ' | '.' | '*' | '·' => Glyph::Open,
        '-' | '─' | '━' | '═' => Glyph::Across,
        '|' | '│' | '┃' | '║' => Glyph::Down,
        '+'
        | 'o'
        | 'O'
        | '\u{250C}'..='\u{254B}'
        | '\u{2552}'..='\u{2570}'
        | '\u{2574}'..='\u{257F}' => Glyph::Post,
        _ if is_mark(c) => Glyph::Mark,
        _ => Glyph::Unknown,
    }
}

/// Whether `text` is a faultless line of posts, with room for a wall between them.
pub(super) fn is_post_line(text: &str) -> bool {
    let glyphs = || text.trim().chars().map(glyph);
    let mut pairs = glyphs().zip(glyphs().skip(1));
    matches!(glyphs().next(), Some(Glyph::Post | Glyph::Down))
        && glyphs().filter(|&glyph| glyph == Glyph::Post).nth(1).is_some()
        && glyphs().all(|glyph| glyph != Glyph::Unknown)
        && pairs.all(|pair| pair != (Glyph::Post, Glyph::Post))
}

/// Whether `text` is part of a drawing, allowing for a slip.
pub(super) fn is_art(text: &str) -> bool {
    let count = |wanted: &[Glyph]| text.chars().filter(|&c| wanted.contains(&glyph(c))).count();
    text.trim_start().starts_with(|c| matches!(glyph(c), Glyph::Post | Glyph::Down))
        && count(&[Glyph::Across, Glyph::Down]) > count(&[Glyph::Unknown])
}

#[derive(Default)]
pub(super) struct Art {
    /// A bit for each piece of wall: across in lines of posts, down in lines of cells.
    sheet: Sheet,
    /// For each column, the number of posts in it and the row of the first.
    posts: Vec<(usize, usize)>,
    chars: Vec<char>,
}

impl Art {
    fn height(&self) -> usize {
        self.sheet.rows.len()
    }

    /// Whether the drawing could end here, on a line of posts.
    pub fn is_whole(&self) -> bool {
        self.height() % 2 == 1 && self.height() > 1
    }

    /// Whether `line` has only what the next line may have, and some wall.
    pub fn takes(&self, line: &Line) -> bool {
        let is_wall = |c| !matches!(glyph(c), Glyph::Open | Glyph::Mark);
        let is_side_door = line.text.len() == self.posts.len();
        line.text.chars().all(|c| self.allows(glyph(c)))
            && (line.text.contains(is_wall) || is_side_door)
    }

    fn allows(&self, glyph: Glyph) -> bool {
        glyph != Glyph::Unknown
            && (self.height().is_multiple_of(2) || !matches!(glyph, Glyph::Post | Glyph::Across))
    }

    /// Whether `blank` is more likely a row of cells than the end of the drawing. As a row it has
    /// two doors, so the drawing above must not be a whole maze already.
    pub fn may_go_on(&self, blank: &Line) -> bool {
        let (rows, last) = (&self.sheet.rows, self.height() - 1);
        let openings =
            |row: usize| self.sheet.text(row).split_whitespace().count().saturating_sub(1);
        let has_ends = || {
            openings(0) > 0
                || rows.iter().any(|row| row.ink != rows[0].ink)
                || !self.sheet.marks().is_empty()
        };
        match openings(last) {
            _ if last % 2 == 1 => false,
            _ if last == 0 || blank.text.len() == rows[0].ink.end && !has_ends() => true,
            0 | 2 => false,
            _ => !has_ends(),
        }
    }

    pub fn push(&mut self, line: &Line) -> Result<()> {
        let (row, mut chars) = (self.height(), std::mem::take(&mut self.chars));
        if row == Layout::MAX_SIDE {
            return Err(Layout::too_large(Unit::Cells).at(line.place()));
        }
        chars.clear();
        let tabs = line.text.len() - line.text.trim_start_matches('\t').len();
        chars.extend(
            line.text
                .trim_end()
                .chars()
                .enumerate()
                .map(|(col, c)| if col < tabs { ' ' } else { c }),
        );
        let wall = if row % 2 == 0 { Glyph::Across } else { Glyph::Down };
        if self.posts.len() < chars.len() {
            self.posts.resize(chars.len(), (0, 0));
        }
        if let Some(col) = chars.iter().position(|&c| !self.allows(glyph(c))) {
            return Err(misplaced(chars[col]).at(line.at(col)));
        }
        self.sheet.push(line, &chars, |c| glyph(c) == wall)?;
        let mut posts = 0;
        for (col, &c) in chars.iter().enumerate() {
            match glyph(c) {
                Glyph::Mark => self.sheet.mark(c, col, col)?,
                Glyph::Post | Glyph::Down if row % 2 == 0 => {
                    let (count, first) = self.posts[col];
                    self.posts[col] = (count + 1, if count == 0 { row } else { first });
                    posts += 1;
                }
                _ => {}
            }
        }
        self.chars = chars;
        Layout::check_size(posts.max(2) - 1, 1, Unit::Cells).map_err(|error| error.at(line.place()))
    }

    /// The first column of posts, and the distance from one to the next.
    ///
    /// A wall that runs down has a post at each end, so only columns with two set the pitch. One
    /// post out of place is then an error, and cannot halve it.
    fn fit(&self) -> Result<(usize, usize)> {
        let columns = |least| (0..self.posts.len()).filter(move |&col| self.posts[col].0 >= least);
        let origin = columns(2).next().unwrap_or(0);
        let pitch = columns(2).fold(0, |pitch, col| gcd(col - origin, pitch));
        if pitch < 2 {
            return Err(out_of_line("the posts are not evenly spaced").at(self.sheet.row_place(0)));
        }
        match columns(1).find(|&col| col < origin || (col - origin) % pitch != 0) {
            Some(col) => Err(out_of_line("this post is out of line")
                .at(self.sheet.place(self.posts[col].1, col))),
            None => Ok((origin, pitch)),
        }
    }

    pub fn finish(self, options: &Options) -> Result<Draft> {
        let (sheet, last) = (&self.sheet, self.height() - 1);
        if !self.is_whole() {
            return Err(Error::invalid("the drawing ends without a bottom wall")
                .with_hint(
                    "lines of posts and lines of cells take turns, with posts first and last",
                )
                .at(sheet.row_place(last)));
        }
        let (origin, pitch) = self.fit()?;
        let end = self.posts.iter().rposition(|&(count, _)| count > 1).unwrap_or(origin);
        let width = (end - origin) / pitch;
        // Box drawing leaves a post out where no wall meets it. Other art has them all.
        let has_every_post = sheet.text(0).is_ascii();
        let mut floor =
            walled_cells(width, last / 2).map_err(|error| error.at(sheet.row_place(0)))?;
        for (row, ink) in sheet.rows.iter().map(|row| row.ink.clone()).enumerate() {
            let is_cut = row % 2 == 0 && has_every_post && ink != (origin..end + 1);
            if is_cut || !ink.is_empty() && (ink.start < origin || ink.end > end + 1) {
                return Err(
                    out_of_line("this line is not as wide as the others").at(sheet.row_place(row))
                );
            }
            for (index, post) in (origin..=end).step_by(pitch).enumerate() {
                let mut between = post + 1..(post + pitch).min(end);
                let (square, is_wall, fault) = if row % 2 == 1 {
                    (2 * index, sheet.get(row, post), between.find(|&col| sheet.get(row, col)))
                } else {
                    let is_wall = sheet.get(row, post + 1);
                    (2 * index + 1, is_wall, between.find(|&col| sheet.get(row, col) != is_wall))
                };
                if let Some(col) = fault {
                    let message =
                        ["this wall is only partly drawn", "this wall is not between two posts"]
                            [row % 2];
                    return Err(out_of_line(message).at(sheet.place(row, col)));
                }
                if square < floor.width() {
                    floor.set(Square::new(row, square), !is_wall);
                }
            }
        }
        let layout = Layout::new(floor, Unit::Cells);
        sheet.draft(layout.clone(), options, |Mark { row, col, column, .. }| {
            let square = Square::new(
                row,
                (col - origin) / pitch * 2 + usize::from((col - origin) % pitch != 0),
            );
            if square.is_cell() || layout.on_border(square) && layout.floor().get(square) {
                return Ok(square);
            }
            let error = Error::invalid("this mark is on the line between two cells");
            Err(error
                .with_hint("put it inside a cell, or in a door of the outer wall")
                .at(sheet.place(row, column)))
        })
    }
}

fn misplaced(c: char) -> Error {
    match glyph(c) {
        Glyph::Unknown => Error::invalid(format!("{c:?} is no part of a drawing"))
            .with_hint("posts are + or o, walls are - and |, and the ends are S and G or E"),
        _ => Error::invalid(format!("expected a line of cells, but found {c:?}")).with_hint(
            "lines of posts and lines of cells take turns; put a blank line between two mazes",
        ),
    }
}

fn out_of_line(message: &str) -> Error {
    Error::invalid(message).with_hint("every wall must have the same width, and posts must line up")
}
