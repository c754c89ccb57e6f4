//! The text above a maze, which may give its name, its size and the positions of its ends.

use super::block::Block;
use super::gather::notes_below;
use super::notes::{self, Notes};
use super::row::{RowStyle, TextRow};
use crate::format::ends::{Draft, Fallback};
use crate::format::options::Options;
use crate::format::stream::{Line, Source};
use crate::format::symbol::Symbol;
use crate::format::symbols::Table;
use crate::format::tables;
use crate::format::title::Title;
use crate::maze::{Layout, Square, Unit};
use crate::message::{Error, Place, Result};
use crate::reading::EndsFrom;

/// The lines from the last maze to the cursor.
#[derive(Clone, Default)]
pub(super) struct TextAbove {
    title: Title,
    pub notes: Notes,
    /// A number by itself, which is the name unless it is the size.
    label: Option<String>,
    /// The line of text right above the cursor.
    pub touching: Option<Line>,
    /// The line of text above the blank lines that are right above the cursor.
    parted: Option<Line>,
    /// The blank lines right above the cursor, which may be rows of floor.
    pub blanks: Vec<usize>,
    /// What the lines so far show about how to split the next.
    pub style: RowStyle,
    /// Whether the lines so far hang from the maze before.
    pub is_below_maze: bool,
    /// Whether a list has been assigned to something.
    pub is_program: bool,
    pub first_text: Option<Place>,
}

impl TextAbove {
    pub fn new(options: &Options, is_below_maze: bool) -> Self {
        let style = RowStyle { has_numbers: options.costs.are_numbers, ..RowStyle::default() };
        Self { style, is_below_maze, ..Self::default() }
    }

    /// Whether there is much text, as in a program or an article.
    pub fn is_long(&self) -> bool {
        self.title.is_long()
    }

    pub fn take_name(&mut self) -> Option<String> {
        std::mem::take(&mut self.title).into_name()
    }

    pub fn push_blank(&mut self, row: &TextRow) {
        if std::mem::take(&mut self.is_below_maze) {
            self.notes = Notes::default();
        }
        self.parted = self.touching.take().or(self.parted.take());
        self.blanks.truncate(Layout::MAX_SIDE);
        self.blanks.push(row.symbols.len());
    }

    pub fn push_text(&mut self, line: &Line) -> Result<()> {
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
    pub fn pass(&mut self, line: &Line) -> Result<()> {
        self.first_text.get_or_insert_with(|| line.place());
        (self.touching, self.parted) = (None, None);
        self.blanks.clear();
        self.title.pass(line)
    }

    /// Whether a `block` that reads as a maze is more likely a part of this text.
    pub fn is_likelier_text(&self, block: &Block, has_text_below: bool, options: &Options) -> bool {
        let (table, has_text_above) = (&block.table, self.touching.is_some());
        // Such as a line of `#` among a program's comments, or the top of a box round its title.
        let is_among_text = has_text_above && has_text_below || self.is_long();
        let is_box =
            (has_text_above || has_text_below) && table.symbols().all(|it| it.is_among("#* "));
        let is_thin = block.height() <= 2 || block.inks.iter().all(|it| it.count <= 2);
        let has_start =
            table.has(Symbol::Char('S')) && table.symbols().any(|it| it.is_among("01#."));
        let is_lone =
            block.height() == 1 && !has_start && (has_text_below || block.inks[0].count <= 3);
        let is_ornament =
            (is_lone || is_thin && (is_among_text || is_box)) && !block.has_ends(options);
        // Deep in a program or an article, a few short lines line up by chance.
        let is_drawn = table.count(Symbol::Char('#')) >= 4 && table.symbols().all(Symbol::is_usual);
        let is_short = block.height() < 4 || block.end - block.indent() < 4;
        block.is_label(options) || is_ornament || self.is_long() && is_short && !is_drawn
    }

    /// Refuses a `block` whose neighbours, this text and the line `below`, may be rows of it.
    pub fn check_neighbours(
        &self,
        block: &Block,
        below: Option<&Line>,
        walls: &[Symbol],
    ) -> Result<()> {
        for (line, edge) in [(self.touching.as_ref(), 0), (below, block.height() - 1)] {
            if let Some(line) = line.filter(|it| notes::numbers(&it.text).is_none()) {
                block.check_neighbour(line, edge, walls)?;
            }
        }
        if let Some(line) = self.parted.as_ref().filter(|line| block.resembles(line)) {
            return Err(Error::invalid(
                "this may be a row, but a blank line parts it from the maze",
            )
            .with_hint("remove the empty row if it is inside the maze; if not, remove this line")
            .at(line.place()));
        }
        Ok(())
    }

    /// The maze in `table`, with what the text round it says. `None` if it is no maze.
    pub fn draft(
        &mut self,
        input: &mut Source<'_>,
        table: &Table,
        options: &Options,
        place: &dyn Fn(Square) -> Place,
    ) -> Result<Option<Draft>> {
        let (width, height) = (table.width(), table.height());
        let stated = self.notes.stated(width, height);
        let mut draft = tables::read(table, options, &stated, place);
        let known = draft.as_ref().ok().and_then(Option::as_ref);
        if !known.is_some_and(|draft| draft.has_ends(options)) {
            // Someone may be typing, so the lines past a blank one are waited for only if they may
            // be needed. A matrix of numbers often has its ends there.
            let ends = known.map(|it| it.clone().try_ends(options, Fallback::Gaps)).transpose()?;
            let is_sure = matches!(ends, Some((_, EndsFrom::Marks | EndsFrom::Gaps)));
            let below = notes_below(
                input,
                &self.notes,
                !is_sure || table.has(Symbol::ZERO),
                self.is_program,
                options,
            )?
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
        draft.name = self.take_name().or(label);
        Ok(Some(draft))
    }
}
