//! Where the squares are among a block's symbols: its margins, spacing and doubled columns.

use std::ops::Range;

use super::block::Block;
use super::row::Split;
use crate::format::excerpts::title_or_row;
use crate::format::options::Options;
use crate::format::symbol::Symbol;
use crate::format::symbols::Table;
use crate::maze::{Layout, Square, Unit};
use crate::message::{Advice, Error, Place, Result};

#[derive(Clone, Copy, PartialEq)]
enum Columns {
    /// Each symbol that is not blank is a square.
    Inked,
    /// Every `step`th symbol from `origin` is one.
    Spaced { origin: usize, step: usize },
    /// Two symbols are one, as `██` is drawn to look square.
    Doubled { origin: usize },
    /// Two blanks are one, as they are beside emoji.
    Wide,
}

pub(super) struct Alignment<'a> {
    block: &'a Block,
    walls: &'a [Symbol],
    columns: Columns,
    width: usize,
    /// Whether its rows differ in length because it is no rectangle.
    is_shaped: bool,
    /// The rows of the block that are in the maze, and the rows of floor above them.
    rows: usize,
    top: usize,
}

impl<'a> Alignment<'a> {
    /// `blanks` are the lengths of the blank lines right above the block.
    pub fn of(
        block: &'a Block,
        walls: &'a [Symbol],
        blanks: &[usize],
        options: &Options,
    ) -> Result<Self> {
        let mut alignment = Self {
            block,
            walls,
            columns: Columns::Inked,
            width: 0,
            is_shaped: false,
            rows: 0,
            top: 0,
        };
        if options.walls.contains(&Symbol::BLANK) {
            // Where blanks are wall, they are no margin.
            (alignment.columns, alignment.width) =
                (Columns::Spaced { origin: 0, step: 1 }, block.table.width());
            alignment.top = blanks.iter().rev().take_while(|&&it| it == alignment.width).count();
            return Ok(Self { rows: block.height(), ..alignment });
        }
        let inked_floor = block.inked_floor(walls);
        alignment.find_columns(inked_floor)?;

        // Blank rows beyond an outer wall are margin; where there is no such wall, they are floor.
        let last = block.inks.iter().rposition(|ink| ink.count > 0).unwrap_or(0);
        alignment.rows = if block.is_walled_row(last, walls) { last + 1 } else { block.height() };
        let is_open_above = inked_floor == 0 && !block.is_walled_row(0, walls);
        let wide = if alignment.is_plain() { block.end } else { block.table.length(0) };
        alignment.top = blanks.iter().rev().take_while(|&&it| is_open_above && it == wide).count();
        alignment.check_edges(last, options)?;
        Layout::check_size(alignment.width, alignment.top + alignment.rows, Unit::Squares)
            .map_err(|error| error.at(block.row_place(0)))?;
        Ok(alignment)
    }

    fn is_plain(&self) -> bool {
        self.block.style.split == Split::Characters
    }

    fn find_columns(&mut self, inked_floor: usize) -> Result<()> {
        let Self { block, walls, .. } = *self;
        let (inks, indent) = (&block.inks, block.indent());
        let step = if self.is_plain() { block.spacing.max(1) } else { 1 };
        let holes = block.holes(step);
        let is_aligned_loosely =
            self.is_plain() && !block.is_dense && inks.iter().all(|it| it.count == inks[0].count);
        let is_uneven = inks.iter().any(|ink| ink.extent != inks[0].extent || ink.count == 0);
        let is_drawn_out = self.is_plain() && block.is_dense && block.is_padded() && is_uneven;
        if inked_floor > 0 && (is_drawn_out || self.has_outline(step, holes)) {
            self.columns = Columns::Spaced { origin: indent, step };
            self.width = (block.end - indent).div_ceil(step);
            self.is_shaped = true;
            return Ok(());
        }
        if inked_floor > 0 && (holes == 0 || is_aligned_loosely) {
            self.width = usual(inks.iter().map(|ink| ink.count));
            return self.check_lengths(|row| inks[row].count);
        }
        if self.is_wide() {
            self.columns = Columns::Wide;
            self.width = (0..block.height()).map(|row| self.indices(row).len()).max().unwrap_or(0);
            return Ok(());
        }

        let (origin, end, step) = if self.is_plain() {
            let is_even =
                |row: usize| inks[row].count == 0 || (inks[row].extent.start - indent) % 2 == 0;
            let is_spaced = step % 2 == 0 && (0..block.height()).all(is_even);
            (indent, block.end, if is_spaced { 2 } else { 1 })
        } else {
            let is_walled = |col| block.is_walled_column(col, walls);
            let origin = if is_walled(indent) { indent } else { 0 };
            (origin, if is_walled(block.end - 1) { block.end } else { block.table.width() }, 1)
        };
        self.columns = Columns::Spaced { origin, step };
        self.width = (end - origin).div_ceil(step);
        self.check_sticking_out(origin, step)?;
        let may_be_trimmed = (inked_floor == 0 || holes > inked_floor)
            && matches!(block.style.split, Split::Characters | Split::Fields('\t'));
        if !may_be_trimmed {
            let length = |row| block.table.length(row).saturating_sub(origin).div_ceil(step);
            self.check_lengths(|row| length(row).min(self.width))?;
        }
        // A short row may have lost the blanks of a door, but with both ends marked it needs none.
        let has = |mark: char| block.table.has(Symbol::Char(mark));
        let is_unmarked = |row: &usize| {
            !inks[*row].extent.clone().any(|col| block.table.get(*row, col).is_usual_mark())
        };
        if has('S')
            && has('E')
            && block.is_walled_column(end - 1, walls)
            && let [row, _, ..] =
                self.damaged_rows(step).filter(is_unmarked).collect::<Vec<_>>()[..]
        {
            let found = (inks[row].extent.end - origin).div_ceil(step);
            return Err(Table::uneven(found, self.width).at(block.row_place(row)));
        }
        if inked_floor == 0 && step == 1 && self.is_doubled(origin) {
            self.columns = Columns::Doubled { origin };
            self.width /= 2;
        }
        Ok(())
    }

    /// Whether rows of a floor that is written out differ in length because they are walled in at
    /// different places.
    fn has_outline(&self, step: usize, holes: usize) -> bool {
        /// Each door in a side is a row that does not end in wall.
        const MOST_DOORS: usize = 4;
        let Self { block, walls, .. } = *self;
        let indent = block.indent();
        let is_wall = |row: usize, col: usize| walls.contains(&block.table.get(row, col));
        let rows = || block.inks.iter().enumerate().map(|(row, ink)| (row, ink.extent.clone()));
        let doors = rows().filter(|(row, own)| {
            own.is_empty() || !is_wall(*row, own.start) || !is_wall(*row, own.end - 1)
        });
        let is_loose = holes > 0 && !block.is_dense && step < 2;
        // A rectangle has had a slip if one or two rows stick out, with no wall round them, or if
        // only its first or its last row is short. A mark that sticks out is a door.
        let length = usual(rows().map(|(_, own)| own.len()));
        let sticks_out = |(row, own): &(usize, Range<usize>)| {
            let is_mark = |col: usize| block.table.get(*row, col).is_usual_mark();
            own.len() > length && !is_mark(own.start) && !is_mark(own.end - 1)
        };
        let is_slip = match &Vec::from_iter(rows().filter(|(_, own)| own.len() != length))[..] {
            [(row, own)] if own.len() < length => *row == 0 || row + 1 == block.height(),
            odd => odd.len() <= 2 && odd.iter().all(sticks_out),
        };
        block.height() > 3
            && !is_loose
            && !is_slip
            && rows().all(|(_, own)| own.is_empty() || (own.start - indent) % step == 0)
            && doors.count() <= MOST_DOORS
            && self.damaged_rows(step).next().is_none()
    }

    /// The rows that have lost squares. Each is shorter than the rows round it, and the outer wall
    /// does not turn in to meet it as it would at a notch.
    fn damaged_rows(&self, step: usize) -> impl Iterator<Item = usize> {
        let Self { block, walls, .. } = *self;
        let (inks, full) = (&block.inks, block.indent()..block.end);
        let is_rectangle = inks.iter().all(|ink| ink.extent.start == full.start || ink.count == 0)
            && 2 * inks.iter().filter(|ink| ink.extent.end == full.end).count() >= inks.len();
        let is_damaged = move |row: usize, above: usize, below: usize| {
            let extent = |row: usize| inks.get(row).map(|ink| ink.extent.clone());
            let end = inks[row].extent.end;
            let leaves_open = |next: usize| {
                let beyond = extent(next).map_or(0, |it| it.end);
                let is_floor = |col: &usize| !walls.contains(&block.table.get(next, *col));
                let mut floor = (end - 1..beyond).step_by(step).filter(is_floor);
                beyond > end
                    && (beyond == end + step
                        || floor.next() == Some(end - 1)
                        || floor.next().is_some())
            };
            (is_rectangle
                || extent(above) == extent(below)
                || below == inks.len() && block.is_unended)
                && (leaves_open(above) || leaves_open(below))
        };
        let is_short =
            move |row: &usize| inks[*row].count > 0 && block.table.length(*row) < block.end;
        (0..inks.len())
            .filter(is_short)
            .filter(move |&row| is_damaged(row, row.wrapping_sub(1), row + 1))
    }

    fn check_lengths(&self, length: impl Fn(usize) -> usize) -> Result<()> {
        match (0..self.block.height()).find(|&row| length(row) != self.width) {
            Some(row) => Err(Table::uneven(length(row), self.width).at(self.block.row_place(row))),
            None => Ok(()),
        }
    }

    /// Refuses one row that reaches past the wall at which the others end.
    fn check_sticking_out(&self, origin: usize, step: usize) -> Result<()> {
        let block = self.block;
        let mut longest =
            (0..block.height()).filter(|&row| block.inks[row].extent.end == block.end);
        let others = usual(block.inks.iter().map(|ink| ink.extent.end));
        if let (Some(row), None) = (longest.next(), longest.next())
            && block.height() > 2
            && !block.is_padded()
            && self.is_plain()
            && others > origin
            && block.is_walled_column(others - 1, self.walls)
        {
            let error = Table::uneven(self.width, (others - origin).div_ceil(step));
            return Err(error.at(block.row_place(row)));
        }
        Ok(())
    }

    /// Whether the walls are emoji, and the rows line up only if a floor is two blanks.
    fn is_wide(&self) -> bool {
        let (block, indent) = (self.block, self.block.indent());
        let width = |row: usize| {
            let ink = &block.inks[row];
            ink.count + ink.extent.end.saturating_sub(indent + ink.count) / 2
        };
        let widest = block.inks.iter().map(|ink| ink.count).max().unwrap_or(0);
        self.is_plain()
            && self.walls.iter().any(|wall| wall.is_wide())
            && block.is_dense
            && block.end - indent > widest + 2
            && (0..block.height()).all(|row| width(row) <= widest + 2)
    }

    /// Whether all walls come in pairs, and some of them stand upright, with floor beside them.
    fn is_doubled(&self, origin: usize) -> bool {
        let (table, rows) = (&self.block.table, 0..self.block.height());
        let pairs = |row: usize| {
            let pair = move |col: usize| [table.get(row, col), table.get(row, col + 1)];
            (origin..origin + self.width).step_by(2).map(pair)
        };
        let is_wall = |symbol: Symbol| self.walls.contains(&symbol);
        let is_one_square = |[a, b]: [Symbol; 2]| {
            is_wall(a) == is_wall(b) && (a == b || is_wall(a) || [a, b].contains(&Symbol::BLANK))
        };
        let has_upright = |row: usize| {
            pairs(row).any(|[a, _]| is_wall(a)) && pairs(row).any(|[a, _]| !is_wall(a))
        };
        self.is_plain()
            && self.width.is_multiple_of(2)
            && self.block.inks.iter().any(|ink| ink.count < self.width)
            && rows.clone().all(|row| pairs(row).all(is_one_square))
            && rows.clone().any(has_upright)
    }

    /// Refuses what would read as a maze, but is more likely something else.
    fn check_edges(&self, last: usize, options: &Options) -> Result<()> {
        let Self { block, walls, .. } = *self;
        if block.height() == 1 && !block.has_ends(options) {
            return Err(Error::invalid("a maze of one row, without a start and an exit")
                .with_hint("a blank line ends a maze, so leave none between its rows")
                .at(block.row_place(0)));
        }
        // A letter beyond the outer wall may be a label for the gap next to it.
        for (edge, inner) in [(0, 1.min(last)), (last, last.saturating_sub(1))] {
            let ink = &block.inks[edge];
            let has_room = self.is_shaped || block.inks[inner].extent.len() < self.width;
            if self.is_plain()
                && !(has_room && block.is_padded())
                && ink.count < self.width
                && !ink.extent.clone().any(|col| walls.contains(&block.table.get(edge, col)))
                && block.is_walled_row(inner, walls)
            {
                return Err(title_or_row(block.row_place(edge)));
            }
        }
        Ok(())
    }

    /// Where the squares of one of the block's rows are in it.
    fn indices(&self, row: usize) -> Vec<usize> {
        let (table, extent) = (&self.block.table, self.block.inks[row].extent.clone());
        let is_blank = |col: usize| table.get(row, col) == Symbol::BLANK;
        match self.columns {
            Columns::Inked => extent.filter(|&col| !is_blank(col)).collect(),
            Columns::Spaced { origin, step } => {
                (0..self.width).map(|col| origin + col * step).collect()
            }
            Columns::Doubled { origin } => {
                let firsts = (0..self.width).map(|col| origin + 2 * col);
                firsts.map(|col| col + usize::from(is_blank(col))).collect()
            }
            Columns::Wide => {
                let next =
                    |&col: &usize| Some(col + 1 + usize::from(is_blank(col) && is_blank(col + 1)));
                let columns = std::iter::successors(Some(self.block.indent()), next);
                columns.take_while(|&col| col < extent.end).collect()
            }
        }
    }

    /// The maze's squares alone. `None` if the block's table is just that already.
    pub fn squares(&self) -> Result<Option<Table>> {
        let table = &self.block.table;
        let is_whole = (self.top, self.rows) == (0, table.height())
            && (0..self.rows).all(|row| table.length(row) == self.width)
            && matches!(self.columns, Columns::Inked | Columns::Spaced { origin: 0, step: 1 });
        if is_whole {
            return Ok(None);
        }
        let (mut squares, mut symbols) = (Table::default(), Vec::new());
        for row in 0..self.top + self.rows {
            symbols.clear();
            if let Some(row) = row.checked_sub(self.top) {
                symbols.extend(self.indices(row).into_iter().map(|col| table.exact(row, col)));
            }
            symbols.resize(self.width, Symbol::BLANK);
            squares.push(&symbols)?;
        }
        Ok(Some(squares))
    }

    pub fn place(&self, square: Square) -> Place {
        let row = square.row.saturating_sub(self.top);
        self.block.place(row, self.indices(row).get(square.col).copied().unwrap_or(0))
    }

    /// The warning for a maze whose end seems to be missing. `has_marks` if marks give both ends.
    pub fn cut_off_warning(&self, has_marks: bool) -> Option<Advice> {
        let Self { block, walls, .. } = *self;
        let last = block.height() - 1;
        let has_three_walls = block.is_walled_row(0, walls)
            && [block.indent(), block.end - 1]
                .iter()
                .all(|&col| block.is_walled_column(col, walls));
        let is_short = self.columns != Columns::Inked
            && self.columns != Columns::Wide
            && block.table.length(last) < block.end;
        let why = if self.is_shaped {
            let is_open = |col: &usize| {
                block.table.get(last, *col).is_usual_floor()
                    && block.table.get(last, *col) != Symbol::BLANK
            };
            if block.inks[last].extent.clone().filter(is_open).count() <= 2 {
                return None;
            }
            "the maze has no bottom wall"
        } else if block.is_unended && is_short {
            "it stops in the last row, which is shorter than the others"
        } else if has_three_walls && !has_marks && !block.is_walled_row(self.rows - 1, walls) {
            "the maze has no bottom wall"
        } else {
            return None;
        };
        Some(Advice::new(format!("the file may have been cut off: {why}")))
    }
}

/// The value that most rows have, if more than half do.
fn usual(values: impl Iterator<Item = usize>) -> usize {
    let mut values: Vec<usize> = values.collect();
    values.sort_unstable();
    values[values.len() / 2]
}
