//! Finding the next maze among lines of text.
//!
//! A line of the manual's symbols is a row wherever it stands. In any other alphabet, a maze begins
//! where a line could be a row and the next line is like it. All else is text, and is searched for
//! a name, a size and the positions of the ends.

use super::alignment::Alignment;
use super::block::Block;
use super::list::{self, Listed};
use super::notes::{self, Notes};
use super::row::{RowStyle, Split, TextRow};
use crate::format::codec::{no_maze, unknown_format};
use crate::format::ends::{Draft, Fallback};
use crate::format::options::Options;
use crate::format::stream::{Line, Source};
use crate::format::symbols::{self, Table, likeliest_walls};
use crate::format::title::{self, Title};
use crate::maze::{Layout, Square};
use crate::message::{Advice, Error, Place, Result};

/// A list may be one line of any length, so it is spotted by this much of its beginning.
const OPENING_BYTES: usize = 256;
/// How far below a maze its ends may be given.
const MOST_LINES_BELOW: usize = 100;

pub(in crate::format) const COLOURS_HINT: &str =
    "colours are not read, so fill the cells that are wall with a symbol, such as # or 1";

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
    /// The blank lines right above the cursor, which may be rows of floor.
    blanks: Vec<usize>,
    /// Whether the rows are numbered, as pandas numbers them under its header.
    has_index: bool,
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
            blanks: Vec::new(),
            has_index: false,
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
        let nearest = match list::read(self.input, opening)? {
            Listed::Other(error) => line.text.contains('=').then_some(Err(error)),
            Listed::Rows(table, lines) if symbols::is_maze(&table, self.options) => {
                self.is_past_rows = true;
                let place = |square: Square| Place::bare(lines[square.row], 1);
                // Such as the four directions, in the program that has the maze.
                let is_aside = !opening.is_bare && table.width().min(table.height()) <= 2;
                if !is_aside || table.symbols().any(|symbol| symbol.is_usual_mark()) {
                    return self.draft(&table, &place).map(Some);
                }
                self.is_past_rows = false;
                let draft = symbols::read(&table, self.options, &Default::default(), &place);
                Some(draft).filter(|it| {
                    it.as_ref().is_ok_and(|it| it.finds_ends(self.options, Fallback::Gaps))
                })
            }
            Listed::Rows(..) => None,
        };
        self.nearest = self.nearest.take().or(nearest);
        self.pass(line)?;
        self.notes.push(line);
        Ok(None)
    }

    /// Takes the line at the cursor, and the maze that it begins, if any.
    fn line(&mut self, line: Line) -> Result<Option<Draft>> {
        let row =
            TextRow::of(&line.text, RowStyle { has_index: self.has_index, ..RowStyle::default() });
        if row.is_blank() {
            if std::mem::take(&mut self.is_below_maze) {
                self.notes = Notes::default();
            }
            self.touching = None;
            self.blanks.truncate(Layout::MAX_SIDE);
            self.blanks.push(row.symbols.len());
        } else if title::is_ruler(&line.text) {
            self.has_index = self.is_above_index(&line)?;
            self.pass(&line)?;
        } else if self.begins_maze(&line, &row)? {
            return self.rows(line, &row);
        } else {
            self.text(&line)?;
        }
        self.input.consume(&line);
        Ok(None)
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
        let is_few =
            numbers.as_ref().is_some_and(|it| it.len() <= 2 && it.iter().all(|&n| n < 100));
        if is_usual && !is_rule && !is_few {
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
        if !row.could_be_row() || !self.input.next_line(&mut next)? {
            return Ok(false);
        }
        let below =
            TextRow::of(&next.text, RowStyle { split: row.split, has_index: self.has_index });
        let gap = row.extent().end.abs_diff(below.extent().end);
        if is_few {
            return Ok(gap == 0 && below.is_usual(&next.text, self.options));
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
        self.touching = None;
        self.blanks.clear();
        self.title.pass(line)
    }

    /// Reads the rows from `line` on. `None` if they turn out to be text.
    fn rows(&mut self, line: Line, first: &TextRow) -> Result<Option<Draft>> {
        let (options, style) =
            (self.options, RowStyle { split: first.split, has_index: self.has_index });
        self.has_met_maze = first.could_be_row();
        let (block, below) = self.gather(line, first, style)?;
        let is_maze = symbols::is_maze(&block.table, options)
            || !block.is_dense && symbols::is_spaced_maze(&block.table, options);
        self.has_met_maze = is_maze && !block.is_label(options);
        let is_scrap =
            !is_maze && (block.height() <= 3 || block.inks.iter().all(|it| it.count <= 3));
        if block.is_label(options) || is_scrap {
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
        let alignment = Alignment::of(&block, &walls, &self.blanks, options)?;
        let squares = alignment.squares()?;
        let mut draft =
            self.draft(squares.as_ref().unwrap_or(&block.table), &|it| alignment.place(it))?;
        let has_marks = draft.start.is_some() && !draft.exits.is_empty() || options.start.is_some();
        draft.warnings.extend(alignment.cut_off_warning(has_marks));
        if block.has_only_marks(&walls) {
            draft.warnings.push(Advice::new(format!("found no walls; {COLOURS_HINT}")));
        }
        Ok(Some(draft))
    }

    /// Consumes the rows from `line` on, and returns them with the line of text that ends them.
    fn gather(
        &mut self,
        mut line: Line,
        first: &TextRow,
        style: RowStyle,
    ) -> Result<(Block, Option<Line>)> {
        let (input, options, mut block) = (&mut *self.input, self.options, Block::new(style));
        // Finding this out takes a look at every row, so it is done only once.
        let mut has_blank_rows = false;
        block.push(&line, first)?;
        loop {
            block.is_unended = input.stops_in(&line);
            input.consume(&line);
            if !input.next_line(&mut line)? {
                return Ok((block, None));
            }
            let row = TextRow::of(&line.text, style);
            let walls = || likeliest_walls(&block.table, options);
            if !row.is_blank() {
                if !block.goes_on_with(&line, &row, options) {
                    return Ok((block, Some(line)));
                }
            } else if block.fits_blank(&row)
                && (has_blank_rows || block.may_have_blank_rows(&walls()))
            {
                has_blank_rows = true;
            } else {
                let place = line.at(0);
                if block.looks_cut_off(&walls(), options)
                    && input.next_line(&mut line)?
                    && TextRow::of(&line.text, style).ink().all(|symbol| block.table.has(symbol))
                    && !TextRow::of(&line.text, style).is_blank()
                {
                    return Err(Error::invalid(
                        "this blank line ends a maze that has no bottom wall",
                    )
                    .with_hint(
                        "remove it if it is inside the maze; if not, mark each maze's S and E",
                    )
                    .at(place));
                }
                return Ok((block, None));
            }
            block.push(&line, &row)?;
        }
    }

    fn draft(&mut self, table: &Table, place: &dyn Fn(Square) -> Place) -> Result<Draft> {
        let (width, height, options) = (table.width(), table.height(), self.options);
        let misfit = self.notes.check_size(width, height)?;
        let stated = self.notes.stated(width, height);
        let mut draft = symbols::read(table, options, &stated, place)?;
        // Someone may be typing, so what follows is waited for only if it may be needed.
        if !draft.is_sure_of_ends(options) {
            let notes = self.notes_below()?;
            let below = notes.stated(width, height);
            if below != stated {
                draft = symbols::read(table, options, &below, place)?;
            }
        }
        draft.warnings.extend(misfit);
        draft.line = Some(place(Square::new(0, 0)).line());
        let label = self.label.take().filter(|_| !self.notes.gives_size(width, height));
        draft.name = std::mem::take(&mut self.title).into_name().or(label);
        Ok(draft)
    }

    /// The notes, with those below the maze that do not belong to another. Consumes nothing.
    fn notes_below(&mut self) -> Result<Notes> {
        let (mut notes, mut touching, mut line) = (self.notes.clone(), None, self.input.lines());
        for _ in 0..MOST_LINES_BELOW {
            if !self.input.look_at_line(&mut line, title::GLANCE)? {
                break;
            }
            let row = TextRow::of(&line.text, RowStyle::default());
            let is_row = row.is_usual(&line.text, self.options) && !title::is_rule(&line.text);
            let is_few = notes::numbers(&line.text).is_some_and(|it| it.len() <= 2 && it[0] < 100);
            if line.is_cut() || is_row && !is_few {
                return Ok(touching.unwrap_or_else(|| self.notes.clone()));
            }
            if row.is_blank() {
                touching.get_or_insert_with(|| notes.clone());
            }
            notes.push(&line);
        }
        Ok(notes)
    }
}
