//! Finding the next maze among lines of text.
//!
//! Each line opens a list, a drawing or some rows, or else it is text and goes to the [`TextAbove`].

use super::alignment::Alignment;
use super::block::Block;
use super::first_row::{
    begins_maze, begins_statements, is_above_index, is_ruler, rule_below_empty_header,
};
use super::gather::gather;
use super::list::{self, Listed};
use super::row::{RowStyle, TextRow};
use super::text_above::TextAbove;
use super::{drawing, exact};
use crate::format::codec::{no_maze, unknown_format};
use crate::format::ends::Draft;
use crate::format::options::Options;
use crate::format::stream::{Line, Source};
use crate::format::symbols;
use crate::format::{side_flags, source};
use crate::maze::Square;
use crate::message::{Advice, Error, Place, Result};

/// A list may be one line of any length, so it is spotted by this much of its beginning.
const OPENING_BYTES: usize = 256;

/// The text from the last maze to the end of the next.
pub(super) struct Scanner<'a, 'b> {
    input: &'a mut Source<'b>,
    options: &'a Options,
    above: TextAbove,
    /// The last line that has been tried as part of a drawing.
    tried_as_drawing: u64,
    /// The first two arrays that make a maze, but are more likely something else.
    unlikely: Vec<Draft>,
    /// What to say if there turns out to be no maze: the first thing that came near to being one.
    nearest: Option<Error>,
    /// Whether a maze's rows have been read to their end.
    pub is_past_rows: bool,
    /// Whether the last rows that were begun looked like a maze.
    pub has_met_maze: bool,
}

impl<'a, 'b> Scanner<'a, 'b> {
    pub fn new(input: &'a mut Source<'b>, options: &'a Options, is_below_maze: bool) -> Self {
        Self {
            input,
            options,
            above: TextAbove::new(options, is_below_maze),
            tried_as_drawing: 0,
            unlikely: Vec::new(),
            nearest: None,
            is_past_rows: false,
            has_met_maze: false,
        }
    }

    pub fn next_maze(&mut self) -> Result<Option<Draft>> {
        loop {
            let mut line = self.input.lines();
            if !self.input.look_at_line(&mut line, OPENING_BYTES)? {
                return Ok(None);
            }
            let found = match self.opening(&line)? {
                Some(opening) => self.list(&line, opening)?,
                None => {
                    self.input.complete(&mut line)?;
                    self.line(line)?
                }
            };
            if found.is_some() {
                return Ok(found);
            }
        }
    }

    /// What a whole file comes to when [`Scanner::next_maze`] has found nothing in it.
    pub fn last_resort(mut self) -> Result<Draft> {
        if self.unlikely.len() > 1 {
            return Err(Error::invalid("no maze was found, but several arrays could each be one")
                .with_hint("keep one, or put the word maze in the name of each that is"));
        }
        let unknown = |place| unknown_format(self.options).at(place);
        let refusal = || self.above.first_text.map_or_else(no_maze, unknown);
        self.unlikely.pop().ok_or_else(|| self.nearest.unwrap_or_else(refusal))
    }

    /// Whether it has gone through much text, as in a program or an article.
    pub fn is_deep_in_text(&self) -> bool {
        self.above.is_long()
    }

    fn opening(&mut self, line: &Line) -> Result<Option<list::Opening>> {
        let Some(opening) = list::opening(&line.text, line.is_cut()) else { return Ok(None) };
        // `['#', 'S']` is a list of two rows, unless it is one of several such lines.
        let head = Vec::from_iter(line.text.chars().skip_while(|&c| c != '[').take(5));
        if !matches!(head[..], [_, '"' | '\'', _, '"' | '\'', ',' | ' ']) {
            return Ok(Some(opening));
        }
        let mut next = line.clone();
        self.input.complete(&mut next)?;
        let is_row = begins_statements(self.input, &next)?
            || opening.is_bare
                && self.input.next_line(&mut next)?
                && next.text.trim_start().starts_with('[');
        Ok((!is_row).then_some(opening))
    }

    fn list(&mut self, line: &Line, opening: list::Opening) -> Result<Option<Draft>> {
        let is_all = opening.is_bare && self.above.first_text.is_none();
        self.above.is_program |= !opening.is_bare;
        let is_deep = self.above.is_long();
        let nearest = match list::read(self.input, opening)? {
            Listed::Other(error) => (is_all || opening.is_named).then_some(Err(error)),
            Listed::Rows(table, lines) => {
                let place = |square: Square| Place::bare(lines[square.row], 1);
                if is_all || opening.may_hold_maze(&table, is_deep, self.options)? {
                    self.is_past_rows = true;
                    if let Some(draft) =
                        self.above.draft(self.input, &table, self.options, &place)?
                    {
                        return Ok(Some(draft));
                    }
                    self.is_past_rows = false;
                }
                let is_near =
                    (opening.is_named || !is_deep) && table.width() > 2 && table.height() > 1;
                let draft = || self.above.clone().draft(self.input, &table, self.options, &place);
                is_near.then(draft).and_then(Result::transpose)
            }
        };
        if let Some(nearest) = nearest {
            self.keep_as_last_resort(nearest);
        }
        self.above.pass(line)?;
        self.above.notes.push(line);
        Ok(None)
    }

    /// Keeps what may be the maze, or why something is none, in case nothing better is found.
    fn keep_as_last_resort(&mut self, found: Result<Draft>) {
        match found {
            Ok(draft) if self.unlikely.len() < 2 => self.unlikely.push(draft),
            Ok(_) => {}
            Err(error) => _ = self.nearest.get_or_insert(error),
        }
    }

    /// Takes the line at the cursor, and the maze that it begins, if any.
    fn line(&mut self, mut line: Line) -> Result<Option<Draft>> {
        if let Some(draft) = self.exact_grid_or_drawing(&line)? {
            return Ok(Some(Draft { name: self.above.take_name(), ..draft }));
        }
        if let Some(rule) = rule_below_empty_header(self.input, &line)? {
            self.input.consume(&rule);
            return self.above.pass(&line).map(|()| None);
        }
        self.above.style.is_in_statement = begins_statements(self.input, &line)?;
        // The row on the line that opens a string lacks the indentation of the others.
        if let Some(first) = source::first_row(&line.text)
            && !self.above.style.is_in_statement
            && !TextRow::of(first, self.above.style).has_word()
        {
            let mut next = line.clone();
            self.input.next_line(&mut next)?;
            line.text =
                next.text.chars().take_while(|c| c.is_whitespace()).chain(first.chars()).collect();
        }
        let row = TextRow::of(&line.text, self.above.style);
        if row.is_blank() {
            self.above.push_blank(&row);
        } else if is_ruler(&line, self.above.style) {
            self.above.style.has_index = is_above_index(self.input, &line)?;
            self.above.pass(&line)?;
        } else if begins_maze(self.input, &line, &row, &self.above, self.options)? {
            return self.rows(line, &row);
        } else {
            self.above.push_text(&line)?;
        }
        self.input.consume(&line);
        Ok(None)
    }

    /// The maze that `line` begins, if that is no bare grid.
    fn exact_grid_or_drawing(&mut self, line: &Line) -> Result<Option<Draft>> {
        if let Some(size) = exact::size(&line.text) {
            return exact::read(self.input, line, size, self.options).map(Some);
        }
        if line.number <= self.tried_as_drawing {
            return Ok(None);
        }
        let Some(attempt) = drawing::attempt(self.input, line, self.options)? else {
            return Ok(None);
        };
        self.tried_as_drawing = attempt.last.number;
        if attempt.draft.is_some() {
            self.input.consume(&attempt.last);
            self.is_past_rows = true;
        }
        attempt.draft.transpose()
    }

    /// Reads the rows from `line` on. `None` if they turn out to be text.
    fn rows(&mut self, line: Line, first: &TextRow) -> Result<Option<Draft>> {
        let (options, style) = (self.options, RowStyle { split: first.split, ..self.above.style });
        self.has_met_maze = first.could_be_row();
        let (block, below) = gather(self.input, line, first, style, options)?;
        let is_maze = symbols::is_maze(&block.table, false, options)
            || (!block.is_dense || block.indent() > 0)
                && symbols::is_maze(&block.table, true, options)
            || has_side_flags(&block, options);
        self.has_met_maze = is_maze && !block.is_label(options);
        let is_small = block.height() <= 3 || block.inks.iter().all(|it| it.count <= 3);
        if !is_maze && is_small || self.above.is_likelier_text(&block, below.is_some(), options) {
            for row in 0..block.height() {
                self.above.push_text(&block.line(row))?;
            }
            // A statement may yet prove to be the first row of the ones below it.
            self.above.touching.take_if(|line| source::Statement::of(&line.text).is_none());
            return Ok(None);
        }
        let unknown = || unknown_format(options).at(block.row_place(0));
        if !is_maze && !block.may_be_damaged_maze() {
            // Such as a banner or a table of results, which a maze may stand beside.
            self.keep_as_last_resort(Err(unknown()));
            return self.above.pass(&block.line(0)).map(|()| None);
        }
        self.is_past_rows = true;
        if !is_maze {
            return Err(unknown());
        }
        let walls = block.likeliest_walls(options);
        self.above.check_neighbours(&block, below.as_ref(), &walls)?;
        let alignment = Alignment::of(&block, &walls, &self.above.blanks, options)?;
        let squares = alignment.squares()?;
        let table = squares.as_ref().unwrap_or(&block.table);
        let draft = self.above.draft(self.input, table, options, &|it| alignment.place(it))?;
        let mut draft = draft.ok_or_else(unknown)?;
        let has_marks = draft.start.is_some() && !draft.exits.is_empty() || options.start.is_some();
        draft.warnings.extend(alignment.cut_off_warning(has_marks));
        if block.has_only_marks(&walls) && !options.costs.are_given() {
            draft.warnings.push(Advice::new(
                "found no walls; if they are colours, read the workbook itself and not its CSV",
            ));
        }
        Ok(Some(draft))
    }
}

/// Whether a block of numbers is the wall bits of cells.
fn has_side_flags(block: &Block, options: &Options) -> bool {
    let squares = Alignment::of(block, &[], &[], options).and_then(|it| it.squares());
    let cells =
        squares.and_then(|it| side_flags::read_table(it.as_ref().unwrap_or(&block.table), options));
    cells.is_ok_and(|cells| cells.is_some())
}
