//! Finding the next maze among lines of text.
//!
//! A line of the manual's symbols is a row wherever it stands. In any other alphabet, a maze begins
//! where a line could be a row and the next line is like it. All else is text, and is searched for
//! a name, a size and the positions of the ends.

use super::alignment::Alignment;
use super::block::Block;
use super::gather::{gather, notes_below};
use super::list::{self, Listed};
use super::notes::{self, Notes};
use super::row::{RowStyle, Split, TextRow};
use super::{drawing, exact};
use crate::format::codec::{no_maze, unknown_format};
use crate::format::ends::{Draft, Fallback};
use crate::format::options::Options;
use crate::format::stream::{Line, Source};
use crate::format::symbol::Symbol;
use crate::format::symbols::{self, Table, likeliest_walls};
use crate::format::title::{self, Title};
use crate::format::{side_flags, source, tables};
use crate::maze::{Layout, Square, Unit};
use crate::message::{Advice, Error, Place, Result};
use crate::reading::EndsFrom;

/// A list may be one line of any length, so it is spotted by this much of its beginning.
const OPENING_BYTES: usize = 256;

/// The text from the last maze to the end of the next.
pub(super) struct Scanner<'a, 'b> {
    input: &'a mut Source<'b>,
    options: &'a Options,
    title: Title,
    notes: Notes,
    /// A number by itself, which is the name unless it is the size.
    label: Option<String>,
    /// The line of text right above the cursor.
    touching: Option<Line>,
    /// The line of text above the blank lines that are right above the cursor.
    parted: Option<Line>,
    /// The blank lines right above the cursor, which may be rows of floor.
    blanks: Vec<usize>,
    /// What the lines so far show about how to split the next.
    style: RowStyle,
    /// The last line that has been tried as part of a drawing.
    tried_as_drawing: u64,
    /// Whether the lines so far hang from the maze before.
    is_below_maze: bool,
    /// What to say if there turns out to be no maze: the first thing that came near to being one.
    nearest: Option<Result<Draft>>,
    first_text: Option<Place>,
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
            title: Title::default(),
            notes: Notes::default(),
            label: None,
            touching: None,
            parted: None,
            blanks: Vec::new(),
            style: RowStyle { has_numbers: options.costs.are_numbers, ..RowStyle::default() },
            tried_as_drawing: 0,
            is_below_maze,
            nearest: None,
            first_text: None,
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
    pub fn last_resort(self) -> Result<Draft> {
        let unknown = |place| unknown_format(self.options).at(place);
        self.nearest.unwrap_or_else(|| Err(self.first_text.map_or_else(no_maze, unknown)))
    }

    /// Whether it has gone through much text, as in a program or an article.
    pub fn is_deep_in_text(&self) -> bool {
        self.title.is_long()
    }

    fn opening(&mut self, line: &Line) -> Result<Option<list::Opening>> {
        let opening = list::opening(&line.text, line.is_cut());
        // `['#', 'S']` is a list of two rows, unless it is one of several such lines.
        let is_one_row = opening.is_some_and(|it| it.is_bare)
            && matches!(
                line.text.trim_start().chars().take(5).collect::<Vec<_>>()[..],
                [_, '"' | '\'', _, '"' | '\'', ',' | ' ']
            );
        if is_one_row {
            let mut next = line.clone();
            self.input.complete(&mut next)?;
            if self.input.next_line(&mut next)? && next.text.trim_start().starts_with('[') {
                return Ok(None);
            }
        }
        Ok(opening)
    }

    fn list(&mut self, line: &Line, opening: list::Opening) -> Result<Option<Draft>> {
        let is_all = opening.is_bare && self.first_text.is_none();
        let nearest = match list::read(self.input, opening)? {
            Listed::Other(error) => (is_all || opening.is_named).then_some(Err(error)),
            Listed::Rows(table, lines) => {
                let place = |square: Square| Place::bare(lines[square.row], 1);
                if is_all || opening.may_hold_maze(&table, self.title.is_long(), self.options)? {
                    self.is_past_rows = true;
                    if let Some(draft) = self.draft(&table, &place)? {
                        return Ok(Some(draft));
                    }
                    self.is_past_rows = false;
                }
                let is_near = opening.is_named && table.width() > 2 && table.height() > 1;
                is_near
                    .then(|| {
                        tables::read(&table, self.options, &Default::default(), &place).transpose()
                    })
                    .flatten()
            }
        };
        self.nearest = self.nearest.take().or(nearest);
        self.pass(line)?;
        self.notes.push(line);
        Ok(None)
    }

    /// Takes the line at the cursor, and the maze that it begins, if any.
    fn line(&mut self, mut line: Line) -> Result<Option<Draft>> {
        if let Some(draft) = self.exact_grid_or_drawing(&line)? {
            return Ok(Some(Draft { name: std::mem::take(&mut self.title).into_name(), ..draft }));
        }
        // The row on the line that opens a string lacks the indentation of the others.
        if let Some(first) =
            source::first_row(&line.text).filter(|it| !TextRow::of(it, self.style).has_word())
        {
            let mut next = line.clone();
            self.input.next_line(&mut next)?;
            line.text =
                next.text.chars().take_while(|c| c.is_whitespace()).chain(first.chars()).collect();
        }
        let row = TextRow::of(&line.text, self.style);
        if row.is_blank() {
            if std::mem::take(&mut self.is_below_maze) {
                self.notes = Notes::default();
            }
            self.parted = self.touching.take().or(self.parted.take());
            self.blanks.truncate(Layout::MAX_SIDE);
            self.blanks.push(row.symbols.len());
        } else if self.is_ruler(&line) {
            self.style.has_index = self.is_above_index(&line)?;
            self.pass(&line)?;
        } else if self.begins_maze(&line, &row)? {
            return self.rows(line, &row);
        } else {
            self.text(&line)?;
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

    /// Costs may count up by chance, so above those a ruler comes once and counts from 0.
    fn is_ruler(&self, line: &Line) -> bool {
        let may_be_costs = self.style.has_index || line.text.trim_start().starts_with('1');
        title::is_ruler(&line.text) && !(self.style.has_numbers && may_be_costs)
    }

    /// Whether a ruler leaves room for the rows' own numbers, and the row below begins with one.
    fn is_above_index(&mut self, ruler: &Line) -> Result<bool> {
        let mut next = ruler.clone();
        if !self.input.next_line(&mut next)? {
            return Ok(false);
        }
        let first_column =
            |line: &Line| TextRow::of(&line.text, RowStyle::default()).extent().start;
        let is_fields = TextRow::of(&ruler.text, RowStyle::default()).split != Split::Characters;
        let has_room =
            if is_fields { first_column(ruler) == 1 } else { ruler.text.starts_with(' ') };
        let indent = |line: &Line| line.text.len() - line.text.trim_start().len();
        Ok(has_room
            && if is_fields { first_column(&next) == 0 } else { indent(&next) < indent(ruler) })
    }

    fn begins_maze(&mut self, line: &Line, row: &TextRow) -> Result<bool> {
        let (is_usual, numbers) =
            (row.is_usual(&line.text, self.options), notes::numbers(&line.text));
        let is_rule = title::is_rule(&line.text);
        // Of lines such as `1 0`, only those this short may be a count or a position.
        let is_few = numbers.as_ref().is_some_and(|it| {
            it.len() <= 2 && it.iter().all(|&n| n < 100 || self.style.has_numbers)
        });
        let mut words = line.text.split(|c: char| !c.is_alphanumeric());
        let has_nan = self.style.has_numbers && words.any(|word| word.eq_ignore_ascii_case("nan"));
        if is_usual && !is_rule && !is_few || has_nan {
            return Ok(true);
        }
        let is_pair = numbers.as_ref().is_some_and(|it| it.len() == 2) && !is_usual;
        let is_underline = is_rule && self.touching.is_some() && line.text.contains('-');
        if is_pair || is_few && !is_usual || is_underline && !self.is_above_frame(line)? {
            return Ok(false);
        }
        let count = |letters: &str| row.ink().filter(|symbol| symbol.is_among(letters)).count();
        if count("S") == 1 && count("E") == 1 && !title::is_heading(&line.text, &[]) {
            return Ok(true);
        }
        let mut next = line.clone();
        if !self.input.next_line(&mut next)? {
            return Ok(false);
        }
        let below = TextRow::of(&next.text, RowStyle { split: row.split, ..self.style });
        let gap = row.extent().end.abs_diff(below.extent().end);
        let is_frame = gap == 0
            && row.ink().all(Symbol::is_stroke)
            && below.ink().next().is_some_and(|it| it.is_among("|│┃║"));
        if is_frame
            || row.is_lettered_wall(&below)
            || numbers.as_ref().is_none_or(|it| it.len() > 4)
                && !is_rule
                && row.is_lined_up_with(&below)
        {
            return Ok(true);
        } else if !row.could_be_row() {
            return Ok(false);
        } else if is_few {
            return Ok(gap == 0 && !self.is_below_maze && below.is_usual(&next.text, self.options));
        }
        if is_rule && gap == 0 && (is_usual || self.is_above_frame(line)?) {
            return Ok(below.could_be_row() && (below.is_dense() || !row.is_dense() || !is_usual));
        }
        let is_top_wall = !is_usual && row.extent().start == below.extent().start;
        let may_be_row = gap == 0 || below.could_be_row() && (!is_rule || is_top_wall);
        Ok(may_be_row && row.is_like(&below))
    }

    fn is_above_frame(&mut self, line: &Line) -> Result<bool> {
        let mut next = line.clone();
        Ok(self.input.next_line(&mut next)? && next.text.trim_start().starts_with('|'))
    }

    fn text(&mut self, line: &Line) -> Result<()> {
        self.notes.push(line);
        self.pass(line)?;
        self.style.is_in_comment =
            (self.style.is_in_comment || line.text.contains("/*")) && !line.text.contains("*/");
        match notes::numbers(&line.text).as_deref() {
            Some([number]) => self.label = self.label.take().or(Some(number.to_string())),
            Some(_) => {}
            None => {
                self.title.name_after(line);
                self.touching = Some(line.clone());
            }
        }
        Ok(())
    }

    /// Goes past a line that says nothing about the maze.
    fn pass(&mut self, line: &Line) -> Result<()> {
        self.first_text.get_or_insert_with(|| line.place());
        (self.touching, self.parted) = (None, None);
        self.blanks.clear();
        self.title.pass(line)
    }

    /// Reads the rows from `line` on. `None` if they turn out to be text.
    fn rows(&mut self, line: Line, first: &TextRow) -> Result<Option<Draft>> {
        let (options, style) = (self.options, RowStyle { split: first.split, ..self.style });
        self.has_met_maze = first.could_be_row();
        let (block, below) = gather(self.input, line, first, style, options)?;
        let is_maze = symbols::is_maze(&block.table, false, options)
            || (!block.is_dense || block.indent() > 0)
                && symbols::is_maze(&block.table, true, options)
            || has_side_flags(&block, options);
        self.has_met_maze = is_maze && !block.is_label(options);
        let is_small = block.height() <= 3 || block.inks.iter().all(|it| it.count <= 3);
        // Such as a line of `#` among a program's comments.
        let is_among_text = self.touching.is_some() && below.is_some() || self.title.is_long();
        let is_thin = block.height() <= 2 || block.inks.iter().all(|it| it.count <= 2);
        let is_lone = block.height() == 1 && (below.is_some() || block.inks[0].count <= 3);
        let is_ornament = (is_lone || is_thin && is_among_text) && !block.has_ends(options);
        // Deep in a program or an article, a few short lines line up by chance.
        let is_drawn = block.table.count(Symbol::Char('#')) >= 4
            && block.table.symbols().all(Symbol::is_usual);
        let is_chance = self.title.is_long()
            && (block.height() < 4 || block.end - block.indent() < 4)
            && !is_drawn;
        if block.is_label(options) || !is_maze && is_small || is_ornament || is_chance {
            for row in 0..block.height() {
                self.text(&block.line(row))?;
            }
            self.touching = None;
            return Ok(None);
        }
        self.is_past_rows = true;
        if !is_maze {
            return Err(unknown_format(options).at(block.row_place(0)));
        }
        let walls = likeliest_walls(&block.table, options);
        for (line, edge) in [(&self.touching, 0), (&below, block.height() - 1)] {
            if let Some(line) = line.as_ref().filter(|it| notes::numbers(&it.text).is_none()) {
                block.check_neighbour(line, edge, &walls)?;
            }
        }
        if let Some(line) = self.parted.as_ref().filter(|line| block.resembles(line)) {
            return Err(Error::invalid(
                "this may be a row, but a blank line parts it from the maze",
            )
            .with_hint("remove the empty row if it is inside the maze; if not, remove this line")
            .at(line.place()));
        }
        let alignment = Alignment::of(&block, &walls, &self.blanks, options)?;
        let squares = alignment.squares()?;
        let draft =
            self.draft(squares.as_ref().unwrap_or(&block.table), &|it| alignment.place(it))?;
        let mut draft = draft.ok_or_else(|| unknown_format(options).at(block.row_place(0)))?;
        let has_marks = draft.start.is_some() && !draft.exits.is_empty() || options.start.is_some();
        draft.warnings.extend(alignment.cut_off_warning(has_marks));
        if block.has_only_marks(&walls) && !options.costs.are_given() {
            draft.warnings.push(Advice::new(
                "found no walls; if they are colours, read the workbook itself and not its CSV",
            ));
        }
        Ok(Some(draft))
    }

    /// The maze in `table`, with what the text round it says. `None` if it is no maze.
    fn draft(&mut self, table: &Table, place: &dyn Fn(Square) -> Place) -> Result<Option<Draft>> {
        let (width, height, options) = (table.width(), table.height(), self.options);
        let stated = self.notes.stated(width, height);
        let mut draft = tables::read(table, options, &stated, place);
        let known = draft.as_ref().ok().and_then(Option::as_ref);
        if !known.is_some_and(|draft| draft.has_ends(options)) {
            // Someone may be typing, so the lines past a blank one are waited for only if they may
            // be needed. A matrix of numbers often has its ends there.
            let ends = known.map(|it| it.clone().try_ends(options, Fallback::Gaps)).transpose()?;
            let is_sure = matches!(ends, Some((_, EndsFrom::Marks | EndsFrom::Gaps)));
            let below =
                notes_below(self.input, &self.notes, !is_sure || table.has(Symbol::ZERO), options)?
                    .stated(width, height);
            if below != stated {
                draft = tables::read(table, options, &below, place);
            }
        }
        if draft.as_ref().is_ok_and(Option::is_none) {
            return Ok(None);
        }
        let misfit = self.notes.check_size(width, height)?;
        let Some(mut draft) = draft? else { return Ok(None) };
        draft.warnings.extend(misfit.filter(|_| draft.layout.unit() == Unit::Squares));
        draft.line = Some(place(Square::new(0, 0)).line());
        let label = self.label.take().filter(|_| !self.notes.gives_size(width, height));
        draft.name = std::mem::take(&mut self.title).into_name().or(label);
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
