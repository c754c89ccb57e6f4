//! The rows of one maze, and what can be inferred only from all of them: margins, spacing and
//! doubled columns.

use super::row::{Kind, NO_SQUARE, Split, Squares, kind};
use crate::advice::{Advice, Setting};
use crate::error::{Error, Place, Result, plural};
use crate::format::ends::Draft;
use crate::format::options::Options;
use crate::format::sheet::{Mark, Sheet, gcd, title_or_row};
use crate::format::stream::Line;
use crate::maze::{BitGrid, Layout, Square, Unit};

#[derive(Default)]
pub(super) struct Block {
    /// A bit for each wall.
    sheet: Sheet,
    split: Split,
    /// The first wall character, in lower case.
    wall: Option<char>,
    /// The floor characters other than blanks.
    floors: Vec<char>,
    /// The greatest step that lands on every character of a row from its first one.
    spacing: usize,
    /// The characters that are not blank in each row.
    inked: Vec<usize>,
    /// The end of the longest row, without its blanks.
    end: usize,
}

/// Where the squares are among the characters.
struct Columns {
    /// `None` if each row starts at its own first character.
    origin: Option<usize>,
    step: usize,
    width: usize,
}

impl Block {
    pub fn height(&self) -> usize {
        self.sheet.rows.len()
    }

    pub fn push(&mut self, line: &Line, squares: &Squares, options: &Options) -> Result<()> {
        let (walls, place) = (&options.walls[..], |index| line.at(squares.column(index)));
        if self.height() == Layout::MAX_SIDE {
            return Err(Layout::too_large(Unit::Squares).at(line.place()));
        }
        if self.height() == 0 {
            self.split = squares.split;
        } else if self.split != squares.split && !squares.is_blank() {
            return Err(Error::invalid(
                "the squares of this row are not separated like those above it",
            )
            .with_hint("use one separator throughout; a tab in a row of spaces must be spaces")
            .at(line.place()));
        }
        self.sheet.push(line, &squares.chars, |c| kind(c, walls) == Kind::Wall)?;
        let ink = self.sheet.rows[self.height() - 1].ink.clone();
        let mut inked = 0;
        for (col, &c) in squares.chars.iter().enumerate().filter(|&(_, &c)| c != ' ') {
            match kind(c, walls) {
                Kind::Wall if !walls.is_empty() => {}
                Kind::Wall => {
                    let first = *self.wall.get_or_insert(c.to_ascii_lowercase());
                    if first != c.to_ascii_lowercase() {
                        return Err(Error::invalid(format!(
                            "two kinds of wall character: {c:?} and {first:?}"
                        ))
                        .with_advice(Advice::new("say which are walls").set(Setting::Wall, first))
                        .at(place(col)));
                    }
                }
                Kind::Floor if !self.floors.contains(&c) => self.floors.push(c),
                Kind::Mark => self.sheet.mark(c, col, squares.column(col))?,
                Kind::Unknown => return Err(stray(c, place(col))),
                Kind::Floor | Kind::Blank => {}
            }
            if self.spacing != 1 {
                self.spacing = gcd(col - ink.start, self.spacing);
            }
            inked += 1;
        }
        // Only a maze whose floor is blank can have its columns doubled.
        if inked > Layout::MAX_SIDE * if self.floors.is_empty() { 2 } else { 1 } {
            return Err(Layout::too_large(Unit::Squares).at(line.place()));
        }
        self.inked.push(inked);
        self.end = self.end.max(ink.end);
        Ok(())
    }

    /// Whether a blank line is a row of floor, rather than the end of the maze.
    pub fn takes_blank(&self, blank: &Squares) -> bool {
        let fits = match self.split {
            Split::Characters => blank.chars.len() == self.end,
            _ => blank.split == self.split && !self.is_walled_column(self.indent()),
        };
        self.floors.is_empty() && fits
    }

    /// Whether these rows are the top of a walled maze, with too few marks to stand by themselves.
    pub fn looks_cut_off(&self, options: &Options) -> bool {
        self.is_walled_row(0) && !self.is_walled_row(self.height() - 1) && !self.has_ends(options)
    }

    fn has_ends(&self, options: &Options) -> bool {
        self.sheet.marks().len() >= 2 || options.start.is_some()
    }

    /// A lone line such as `1` or `A`, which numbers the maze below it and is none itself.
    pub fn as_label(&self, options: &Options) -> Option<Line> {
        let text = self.sheet.text(0).trim();
        let is_label = self.height() == 1
            && text.len() <= 4
            && text.contains(char::is_alphanumeric)
            && !text.contains(['S', 's', 'E', 'e'])
            && options.start.is_none();
        is_label.then(|| Line::detached(self.sheet.rows[0].line, text.to_owned()))
    }

    /// Refuses a line of text that touches the row `edge` if it may be a damaged row.
    pub fn check_neighbour(&self, line: &Line, edge: usize, options: &Options) -> Result<()> {
        let (squares, walls) = (Squares::of(&line.text), &options.walls[..]);
        let ink: Vec<char> = squares.chars.iter().copied().filter(|&c| c != ' ').collect();
        let is_wall = |c: &char| {
            kind(*c, walls) == Kind::Wall
                && self.wall.is_none_or(|wall| wall.eq_ignore_ascii_case(c))
        };
        let own = ink.iter().filter(|c| is_wall(c) || self.floors.contains(c)).count();
        let end = squares.chars.iter().rposition(|&c| c != ' ').map_or(0, |last| last + 1);
        let is_walled = self.is_walled_row(edge);
        let is_doubtful = if end == self.end && squares.split == self.split {
            2 * own >= ink.len() || ink.first().is_some_and(is_wall) || !is_walled
        } else {
            !is_walled && (edge > 0 || own > 0)
                || 2 * own > ink.len() && end.abs_diff(self.end) <= 2
        };
        let is_size = edge == 0 && crate::format::title::is_size(&line.text);
        if !is_doubtful || is_size || line.text.trim().starts_with("```") {
            return Ok(());
        }
        let unknown = squares.chars.iter().position(|&c| kind(c, walls) == Kind::Unknown);
        Err(match unknown.filter(|_| 2 * own >= ink.len()) {
            Some(index) => stray(squares.chars[index], line.at(squares.column(index))).with_hint(
                "mend this row or, if it is a title, put a blank line between it and the maze",
            ),
            None => title_or_row(line.place()),
        })
    }

    fn indent(&self) -> usize {
        let inks = self.sheet.rows.iter().filter(|row| !row.ink.is_empty());
        inks.map(|row| row.ink.start).min().unwrap_or(0)
    }

    /// Whether a row looks like an outer wall, so that what is beyond it is outside the maze.
    fn is_walled_row(&self, row: usize) -> bool {
        let step = if self.split == Split::Characters { self.spacing.max(1) } else { 1 };
        let squares = (self.indent()..self.end).step_by(step);
        let (total, walls) =
            (squares.len(), squares.filter(|&col| self.sheet.get(row, col)).count());
        walls > 0 && (walls + 2 >= total || 4 * walls >= 3 * total)
    }

    fn is_walled_column(&self, col: usize) -> bool {
        2 * (0..self.height()).filter(|&row| self.sheet.get(row, col)).count() > self.height()
    }

    fn columns(&self) -> Result<Columns> {
        let (rows, indent) = (&self.sheet.rows, self.indent());
        let longest = rows.iter().map(|row| row.length).max().unwrap_or(0);
        let is_plain = self.split == Split::Characters;
        let step = if is_plain { self.spacing.max(1) } else { 1 };
        let has_holes =
            rows.iter().zip(&self.inked).any(|(row, &inked)| inked < row.ink.len().div_ceil(step));
        let blank_is_floor = self.floors.is_empty() || has_holes;
        let columns = match self.split {
            Split::Items => Columns { origin: Some(0), step: 1, width: longest },
            _ if !blank_is_floor => Columns {
                origin: None,
                step,
                width: usual(rows.iter().map(|row| row.ink.len().div_ceil(step))),
            },
            Split::Fields(_) => {
                let origin = if self.is_walled_column(indent) { indent } else { 0 };
                let end = if self.is_walled_column(self.end - 1) { self.end } else { longest };
                Columns { origin: Some(origin), step: 1, width: end - origin }
            }
            Split::Characters => {
                let is_even = |row: &crate::format::sheet::Row| {
                    row.ink.is_empty() || (row.ink.start - indent).is_multiple_of(2)
                };
                let step = if self.spacing > 0
                    && self.spacing.is_multiple_of(2)
                    && rows.iter().all(is_even)
                {
                    2
                } else {
                    1
                };
                Columns { origin: Some(indent), step, width: (self.end - indent).div_ceil(step) }
            }
        };

        let may_be_trimmed =
            self.floors.is_empty() && matches!(self.split, Split::Characters | Split::Fields('\t'));
        let found = |row: usize| match columns.origin {
            None => rows[row].ink.len().div_ceil(step),
            Some(_) if may_be_trimmed => columns.width,
            Some(origin) => {
                rows[row].length.saturating_sub(origin).div_ceil(columns.step).min(columns.width)
            }
        };
        let mut full = (0..rows.len()).filter(|&row| rows[row].ink.end == self.end);
        let sticks_out =
            full.next().filter(|_| full.next().is_none() && rows.len() > 2 && is_plain);
        let others = usual(rows.iter().map(|row| row.ink.end));
        if let (Some(row), Some(origin)) = (sticks_out, columns.origin)
            && others > origin
            && self.is_walled_column(others - 1)
        {
            return Err(self.uneven(row, columns.width, (others - origin).div_ceil(columns.step)));
        }
        match (0..rows.len()).find(|&row| found(row) != columns.width) {
            Some(row) => Err(self.uneven(row, found(row), columns.width)),
            None => Ok(columns),
        }
    }

    fn uneven(&self, row: usize, found: usize, width: usize) -> Error {
        Error::invalid(format!("this row has {}, but others have {width}", plural(found, "square")))
            .with_hint("give every row the same length, and put a blank line between two mazes")
            .at(self.sheet.row_place(row))
    }

    /// Whether each square is drawn twice as wide, as `██` is to look square.
    fn is_doubled(&self, columns: &Columns) -> bool {
        let Columns { origin: Some(origin), step: 1, width } = *columns else { return false };
        let is_pair = |row, col| self.sheet.get(row, col) == self.sheet.get(row, col + 1);
        let clash = |[a, b]: &[Mark; 2]| {
            a.letter != b.letter && a.row == b.row && (a.col - origin) / 2 == (b.col - origin) / 2
        };
        self.split == Split::Characters
            && self.floors.is_empty()
            && width % 2 == 0
            && (0..self.height()).any(|row| self.inked[row] < width)
            && (0..self.height())
                .all(|row| (origin..origin + width).step_by(2).all(|col| is_pair(row, col)))
            && !self.sheet.marks().windows(2).any(|pair| clash(&[pair[0], pair[1]]))
    }

    /// `blanks` are the lengths of the blank lines right above the rows.
    pub fn finish(self, options: &Options, blanks: &[usize]) -> Result<Draft> {
        let rows = &self.sheet.rows;
        let mut columns = self.columns()?;
        if self.is_doubled(&columns) {
            (columns.step, columns.width) = (2, columns.width / 2);
        }

        // Blank rows beyond an outer wall are margin; where there is no such wall, they are floor.
        let last = rows.iter().rposition(|row| !row.ink.is_empty()).unwrap_or(0);
        let height = if self.split != Split::Items && self.is_walled_row(last) {
            last + 1
        } else {
            rows.len()
        };
        let is_open_above = self.floors.is_empty() && !self.is_walled_row(0);
        let wide = if self.split == Split::Characters { self.end } else { rows[0].length };
        let top =
            blanks.iter().rev().take_while(|&&length| is_open_above && length == wide).count();
        self.check_edges(last, &columns, options)?;

        Layout::check_size(columns.width, top + height, Unit::Squares)
            .map_err(|error| error.at(self.sheet.row_place(0)))?;
        let mut floor = BitGrid::new(columns.width, top + height)?;
        let origin = |row: usize| columns.origin.unwrap_or(rows[row].ink.start);
        for row in 0..top + height {
            let is_wall = |col| {
                row >= top && self.sheet.get(row - top, origin(row - top) + col * columns.step)
            };
            floor.fill_row(row, |col| !is_wall(col));
        }
        let locate = |mark: Mark| {
            Ok(Square::new(top + mark.row, (mark.col - origin(mark.row)) / columns.step))
        };
        self.sheet.draft(Layout::new(floor, Unit::Squares), options, locate)
    }

    /// Refuses what would read as a maze, but is more likely something else.
    fn check_edges(&self, last: usize, columns: &Columns, options: &Options) -> Result<()> {
        if self.height() == 1 && self.split != Split::Items && !self.has_ends(options) {
            return Err(Error::invalid("a maze of one row, without a start and an exit")
                .with_hint("a blank line ends a maze, so leave none between its rows")
                .at(self.sheet.row_place(0)));
        }
        // A letter beyond the outer wall may be a label for the gap next to it.
        for (edge, inner) in [(0, 1.min(last)), (last, last.saturating_sub(1))] {
            let ink = self.sheet.rows[edge].ink.clone();
            let is_label = self.split == Split::Characters && self.inked[edge] < columns.width;
            if is_label
                && !ink.clone().any(|col| self.sheet.get(edge, col))
                && self.is_walled_row(inner)
            {
                return Err(title_or_row(self.sheet.row_place(edge)));
            }
        }
        Ok(())
    }
}

/// The value that most rows have, if more than half do.
fn usual(values: impl Iterator<Item = usize>) -> usize {
    let mut values: Vec<usize> = values.collect();
    values.sort_unstable();
    values[values.len() / 2]
}

pub(super) fn stray(c: char, place: Place) -> Error {
    let message = match c {
        NO_SQUARE => "this field is not a square".to_owned(),
        char::REPLACEMENT_CHARACTER => "this is not UTF-8; save the file as UTF-8".to_owned(),
        _ => format!("{c:?} is not a square"),
    };
    Error::invalid(message)
        .see(
            "walls are # █ X 1, floor is . - 0 or blank, and the ends are S and E",
            &[Setting::Wall],
        )
        .at(place)
}
