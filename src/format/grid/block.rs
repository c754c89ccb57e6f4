//! The lines of one maze as they come in, and whether the next line is one of them.

use std::ops::Range;

use num_integer::gcd;

use super::notes;
use super::row::{RowStyle, Split, TextRow};
use crate::format::excerpts::{Excerpts, title_or_row};
use crate::format::options::Options;
use crate::format::stream::Line;
use crate::format::symbol::Symbol;
use crate::format::symbols::{Table, Tally, likeliest_walls};
use crate::format::title;
use crate::maze::{Layout, Unit};
use crate::message::{Error, Place, Result};

#[derive(Default)]
pub(super) struct Block {
    /// A symbol for each character or field, margins and all.
    pub table: Table,
    pub inks: Vec<RowExtent>,
    pub style: RowStyle,
    /// The greatest step that lands on every symbol of a row from its first one.
    pub spacing: usize,
    /// Whether two symbols anywhere have no blank between them.
    pub is_dense: bool,
    /// The end of the longest row, without its blanks.
    pub end: usize,
    /// Whether the input stops in the last row.
    pub is_unended: bool,
    /// Whether the rows differ in length, with their blanks.
    is_ragged: bool,
    excerpts: Excerpts,
}

/// The symbols of a row that are not blank.
pub(super) struct RowExtent {
    pub extent: Range<usize>,
    pub count: usize,
}

impl Block {
    pub fn new(style: RowStyle) -> Self {
        Self { style, ..Self::default() }
    }

    pub fn height(&self) -> usize {
        self.table.height()
    }

    pub fn push(&mut self, line: &Line, row: &TextRow) -> Result<()> {
        if self.style.split != row.split && !row.is_blank() {
            return Err(Error::invalid(
                "the squares of this row are not separated like those above it",
            )
            .with_hint("use one separator throughout; a tab in a row of spaces must be spaces")
            .at(line.place()));
        }
        if let Some(index) = row.stray() {
            let place = line.at(row.column(index));
            return Err(match self.style.has_numbers {
                true => Error::invalid("this field is no cost")
                    .with_hint("put a number, or 0 for a wall")
                    .at(place),
                false => stray(place),
            });
        }
        let (extent, count) = (row.extent(), row.ink().count());
        // Columns may be doubled.
        if count > 2 * Layout::MAX_SIDE {
            return Err(Layout::too_large(Unit::Squares).at(line.place()));
        }
        self.is_ragged |= self.height() > 0 && row.symbols.len() != self.table.width();
        self.table.push(&row.symbols).map_err(|error| error.at(line.place()))?;
        self.excerpts.push(line)?;
        if !self.is_dense {
            let mut columns = extent.clone().filter(|&col| row.symbols[col] != Symbol::BLANK);
            let mut previous = columns.next().unwrap_or(0);
            for col in columns {
                self.spacing = gcd(col - previous, self.spacing);
                self.is_dense |= col == previous + 1;
                previous = col;
            }
        }
        self.end = self.end.max(extent.end);
        self.inks.push(RowExtent { extent, count });
        Ok(())
    }

    /// Whether `row`, which is not blank, is the next of these rows, or a damaged one.
    pub fn goes_on_with(&self, line: &Line, row: &TextRow, options: &Options) -> bool {
        let length = row.ink().count();
        let known = row.ink().filter(|&symbol| self.table.has(symbol)).count();
        let is_as_wide = row.split == self.style.split
            && (row.extent().end == self.end
                || !self.is_dense && self.inks.last().is_some_and(|last| last.count == length));
        let has_costs =
            self.style.has_numbers && is_as_wide && row.ink().any(|it| it.number().is_some());
        if has_costs || known == length && (is_as_wide || !title::is_size(&line.text)) {
            return true;
        }
        // Blanks that fill a row out to the width of the others show that it is one of them.
        let is_padded = row.symbols.len() == self.table.width()
            && (self.end < row.symbols.len() || row.extent() != self.inks[0].extent);
        let is_below_mark = self.height() == 1
            && self.table.symbols().all(|it| it.is_among(" ABG"))
            && row.extent().start < self.indent();
        if (is_padded || is_below_mark)
            && row.split == Split::Characters
            && self.style.split == row.split
            && !row.has_word()
            && notes::numbers(&line.text).is_none()
        {
            return true;
        }
        if title::is_rule(&line.text) {
            let is_spaced_alike = row.is_dense() == self.is_dense;
            return is_as_wide && is_spaced_alike && row.ink().all(|symbol| symbol.is_among("-"));
        }
        if !is_as_wide && notes::numbers(&line.text).is_some() {
            return self.style.has_numbers;
        }
        // A word that happens to be as wide has none of the walls or the floor in it.
        let is_stranger = row.has_word() && row.ink().all(|symbol| self.table.count(symbol) <= 1);
        let is_capital = |it: Symbol| it.spelt().contains(char::is_uppercase);
        let is_lettered = is_capital(self.table.get(0, self.inks[0].extent.start))
            && row.ink().all(|it| is_capital(it) || it.is_usual_floor());
        row.is_usual(&line.text, options)
            || is_as_wide
                && is_lettered
                && row.symbols[row.extent()].iter().any(|it| it.is_usual_floor())
            || is_as_wide && (row.could_be_row() && !is_stranger || 2 * known >= length)
            || row.could_be_row() && 2 * known >= length
    }

    /// Whether a line is two numbers that are too few to be a row, and so may be a position.
    pub fn is_position(&self, line: &Line) -> bool {
        let row = TextRow::of(&line.text, self.style);
        notes::numbers(&line.text).is_some_and(|numbers| numbers.len() == 2)
            && (row.split != self.style.split || row.extent().end < self.end)
    }

    pub fn likeliest_walls(&self, options: &Options) -> Vec<Symbol> {
        let are_spacing = !self.is_dense && self.holes(self.spacing.max(1)) == 0;
        likeliest_walls(&self.table, are_spacing, options)
    }

    /// How many squares are blank between the rows' symbols, if a square is `step` columns.
    pub fn holes(&self, step: usize) -> usize {
        self.inks.iter().map(|ink| ink.extent.len().div_ceil(step) - ink.count).sum()
    }

    /// Whether every row is as long as the longest, with blanks if need be.
    pub fn is_padded(&self) -> bool {
        !self.is_ragged
    }

    /// How many symbols are a floor that is written out, given the `walls`.
    pub fn inked_floor(&self, walls: &[Symbol]) -> usize {
        let is_floor = |symbol: Symbol, count: usize| {
            symbol != Symbol::BLANK
                && !walls.contains(&symbol)
                && !symbol.is_usual_mark()
                && (symbol.is_usual_floor() || count > 2)
        };
        let census = self.table.census();
        census.iter().filter(|it| is_floor(it.symbol, it.count)).map(|it| it.count).sum()
    }

    /// Whether this is a table of empty fields and marks, as a sheet of coloured cells is saved.
    pub fn has_only_marks(&self, walls: &[Symbol]) -> bool {
        self.style.split != Split::Characters
            && self.height() > 2
            && walls.is_empty()
            && self.inked_floor(walls) == 0
    }

    /// Whether a blank line is as wide as the rows, and so may be a row of floor.
    pub fn fits_blank(&self, blank: &TextRow, options: &Options) -> bool {
        match self.style.split {
            _ if options.walls.contains(&Symbol::BLANK) => {
                blank.symbols.len() == self.table.width()
            }
            Split::Characters => {
                let length = blank.symbols.len();
                length == self.end || length == self.table.width() && self.is_padded()
            }
            split => blank.split == split,
        }
    }

    /// Whether the floor is blank, with no side wall that a row of floor would have to show.
    pub fn may_have_blank_rows(&self, walls: &[Symbol]) -> bool {
        let is_plain = self.style.split == Split::Characters;
        let is_sparse = is_plain
            && self.is_padded()
            && 2 * self.table.count(Symbol::BLANK) > self.table.width() * self.height();
        walls.contains(&Symbol::BLANK)
            || is_sparse && !self.table.has(Symbol::Char('.'))
            || self.inked_floor(walls) == 0
                && (is_plain || !self.is_walled_column(self.indent(), walls))
    }

    /// Whether these rows, above the line `blank`, are only the top of a maze. They have too few
    /// marks to stand by themselves, and no bottom wall.
    pub fn looks_cut_off(&self, blank: &TextRow, walls: &[Symbol], options: &Options) -> bool {
        let is_begun =
            self.is_walled_row(0, walls) || self.marks() == 1 || blank.split != Split::Characters;
        is_begun && !self.is_walled_row(self.height() - 1, walls) && !self.has_ends(options)
    }

    /// Whether it has a sure wall or a start, or a third of its symbols are the manual's.
    pub fn may_be_damaged_maze(&self) -> bool {
        let usual = self.table.symbols().filter(|it| it.is_usual() && *it != Symbol::BLANK);
        let all: usize = self.inks.iter().map(|ink| ink.count).sum();
        self.table.symbols().any(|it| it.is_among("#█S"))
            || 3 * usual.map(|it| self.table.count(it)).sum::<usize>() >= all
    }

    fn marks(&self) -> usize {
        let is_mark =
            |it: &Tally| it.symbol.is_usual_mark() || it.count == 1 && !it.symbol.is_usual();
        self.table.census().into_iter().filter(is_mark).map(|tally| tally.count).sum()
    }

    pub fn has_ends(&self, options: &Options) -> bool {
        self.marks() >= 2 || options.start.is_some()
    }

    /// Whether it is a lone line such as `1` or `A`, which numbers the maze below it.
    pub fn is_label(&self, options: &Options) -> bool {
        let text = self.excerpts.text(0).trim();
        self.height() == 1
            && text.len() <= 4
            && text.contains(char::is_alphanumeric)
            && !text.contains(['S', 's', 'E', 'e'])
            && options.start.is_none()
    }

    /// Refuses a line of text that touches the row `edge` if it may be a damaged row.
    pub fn check_neighbour(&self, line: &Line, edge: usize, walls: &[Symbol]) -> Result<()> {
        let row = TextRow::of(&line.text, self.style);
        let ink: Vec<Symbol> = row.ink().collect();
        let own = ink.iter().filter(|&&it| self.table.count(it) > 1 && !it.is_usual_mark()).count();
        let (end, is_walled) = (row.extent().end, self.is_walled_row(edge, walls));
        let is_doubtful = if end == self.end && row.split == self.style.split {
            2 * own >= ink.len() || ink.first().is_some_and(|it| walls.contains(it)) || !is_walled
        } else {
            2 * own > ink.len() && (end.abs_diff(self.end) <= 2 || !is_walled)
        };
        // A mark may stand alone in the first or the last row of a maze with no outer wall.
        let is_doubtful = is_doubtful
            || !is_walled
                && end <= self.end
                && matches!(ink[..], [mark] if !mark.is_among("\"'`{}[]();"));
        let is_underline =
            title::is_rule(&line.text) && (end != self.end || row.is_dense() != self.is_dense);
        let is_text = title::is_legend(&line.text) || line.text.trim().starts_with("```");
        if !is_doubtful || is_underline || is_text {
            return Ok(());
        }
        Err(match row.stray() {
            Some(index) => stray(line.at(row.column(index))).with_hint(
                "mend this row or, if it is a title, put a blank line between it and the maze",
            ),
            None => title_or_row(line.place()),
        })
    }

    /// Whether a line of digits or letters is as wide as these rows, and has mostly their symbols.
    pub fn resembles(&self, line: &Line) -> bool {
        let row = TextRow::of(&line.text, self.style);
        let own = row.ink().filter(|&symbol| self.table.count(symbol) > 1).count();
        (row.split, row.extent().end) == (self.style.split, self.end)
            && row.ink().all(|symbol| symbol.letter().is_none_or(char::is_alphanumeric))
            && 3 * own > 2 * row.ink().count()
            && row.ink().any(|symbol| Some(symbol) != row.ink().next())
            && notes::numbers(&line.text).is_none_or(|numbers| numbers.len() > 4)
    }

    pub fn indent(&self) -> usize {
        let extents = self.inks.iter().filter(|ink| ink.count > 0);
        extents.map(|ink| ink.extent.start).min().unwrap_or(0)
    }

    /// Whether a row looks like an outer wall, so that what is beyond it is outside the maze.
    pub fn is_walled_row(&self, row: usize, walls: &[Symbol]) -> bool {
        let step = if self.style.split == Split::Characters { self.spacing.max(1) } else { 1 };
        let columns = (self.indent()..self.end).step_by(step);
        let is_ragged = !self.is_dense && self.inks.iter().all(|it| it.count == self.inks[0].count);
        let total = if is_ragged { self.inks[0].count } else { columns.len() };
        let columns = 0..self.table.length(row);
        let count = columns.filter(|&col| walls.contains(&self.table.get(row, col))).count();
        count > 0 && (count + 2 >= total || 4 * count >= 3 * total)
    }

    pub fn is_walled_column(&self, col: usize, walls: &[Symbol]) -> bool {
        let rows = 0..self.height();
        2 * rows.filter(|&row| walls.contains(&self.table.get(row, col))).count() > self.height()
    }

    pub fn line(&self, row: usize) -> Line {
        self.excerpts.line(row)
    }

    pub fn row_place(&self, row: usize) -> Place {
        self.excerpts.line(row).place()
    }

    /// The place of a row's symbol number `index`.
    pub fn place(&self, row: usize, index: usize) -> Place {
        let line = self.excerpts.line(row);
        line.at(TextRow::of(&line.text, self.style).column(index))
    }
}

pub(super) fn stray(place: Place) -> Error {
    Error::invalid("this field is not a square")
        .with_hint("a square is one character, or a number")
        .at(place)
}
