//! Taking in the lines of one maze: its rows, and the notes below them.

use super::block::Block;
use super::notes::{self, Notes};
use super::row::{RowStyle, TextRow};
use crate::format::options::Options;
use crate::format::source::Statement;
use crate::format::stream::{Line, Source};
use crate::format::symbols;
use crate::format::title;
use crate::message::{Error, ErrorKind, Result};

/// How far below a maze its ends may be given.
const MOST_LINES_BELOW: usize = 100;
const CUT_OFF_HINT: &str =
    "remove the empty row if it is inside the maze; if not, mark each maze's S and E";

/// Consumes the rows from `line` on, and returns them with the line of text that ends them.
pub(super) fn gather(
    input: &mut Source<'_>,
    mut line: Line,
    first: &TextRow,
    style: RowStyle,
    options: &Options,
) -> Result<(Block, Option<Line>)> {
    let mut block = Block::new(style);
    // Finding this out takes a look at every row, so it is done only once.
    let mut has_blank_rows = false;
    block.push(&line, first)?;
    let top = line.text.clone();
    let statement = style.is_in_statement.then(|| Statement::of(&top)).flatten();
    let mut is_double_spaced = false;
    loop {
        block.is_unended = input.stops_in(&line);
        input.consume(&line);
        if !input.next_line(&mut line)? {
            return Ok((block, None));
        }
        if let Some(first) = &statement {
            let next = Statement::of(&line.text);
            if !next.as_ref().is_some_and(|it| it.is_like(first)) {
                let may_be_row = next.is_some_and(|it| it.row.len() == first.row.len());
                return Ok((block, may_be_row.then_some(line)));
            }
        }
        if line.is_blank()
            && (is_double_spaced || block.height() == 1 && !block.has_ends(options))
            && let Some(next) = row_after_blank(input, &block, &line, options)?
        {
            (is_double_spaced, line) = (true, next);
        }
        if title::is_table_rule(&line.text, &top) {
            continue;
        }
        let row = TextRow::of(&line.text, style);
        let walls = || block.likeliest_walls(options);
        if !row.is_blank() {
            if are_positions(input, &block, &line)? || !block.goes_on_with(&line, &row, options) {
                return Ok((block, Some(line)));
            }
        } else if block.fits_blank(&row, options)
            && (has_blank_rows || block.may_have_blank_rows(&walls()))
        {
            has_blank_rows = true;
        } else {
            let place = line.at(0);
            if block.looks_cut_off(&row, &walls(), options)
                && input.next_line(&mut line)?
                && TextRow::of(&line.text, style).ink().all(|symbol| block.table.has(symbol))
                && !TextRow::of(&line.text, style).is_blank()
            {
                return Err(Error::invalid("this blank line ends a maze that has no bottom wall")
                    .with_hint(CUT_OFF_HINT)
                    .at(place));
            }
            return Ok((block, None));
        }
        match block.push(&line, &row) {
            // A line that does not fit is a damaged row only if the rows above are a maze's.
            Err(error)
                if error.kind() == ErrorKind::Invalid
                    && !symbols::is_maze(&block.table, !block.is_dense, options) =>
            {
                return Ok((block, Some(line)));
            }
            pushed => pushed?,
        }
    }
}

/// The row below the line `blank`, if it stands alone as the rows do where each has a blank line
/// after it. Consumes nothing.
fn row_after_blank(
    input: &mut Source<'_>,
    block: &Block,
    blank: &Line,
    options: &Options,
) -> Result<Option<Line>> {
    let mut line = blank.clone();
    if !blank.text.is_empty() || !input.next_line(&mut line)? || line.is_blank() {
        return Ok(None);
    }
    let (row, mut below) = (TextRow::of(&line.text, block.style), line.clone());
    let is_row =
        row.extent().end.abs_diff(block.end) <= 1 && block.goes_on_with(&line, &row, options);
    Ok((is_row && (!input.next_line(&mut below)? || below.is_blank())).then_some(line))
}

/// Whether `line` and the next are a start and an exit below the rows. Consumes nothing.
fn are_positions(input: &mut Source<'_>, block: &Block, line: &Line) -> Result<bool> {
    if block.height() < 2 || line.text.len() > 16 || !block.is_position(line) {
        return Ok(false);
    }
    let mut next = line.clone();
    let is_pair = input.next_line(&mut next)? && block.is_position(&next);
    Ok(is_pair
        && !(input.next_line(&mut next)?
            && TextRow::of(&next.text, block.style).extent().end == block.end))
}

/// The notes `above`, with those below the maze that do not belong to another. In a program, all
/// before the next grid belong to this one. Consumes nothing.
pub(super) fn notes_below(
    input: &mut Source<'_>,
    above: &Notes,
    passes_blanks: bool,
    is_program: bool,
    options: &Options,
) -> Result<Notes> {
    let (mut notes, mut touching, mut line) = (above.clone(), None, input.lines());
    for _ in 0..MOST_LINES_BELOW {
        if !input.look_at_line(&mut line, title::GLANCE)? {
            break;
        }
        let row = TextRow::of(&line.text, RowStyle::default());
        let is_row = row.is_usual(&line.text, options) && !title::is_rule(&line.text);
        let is_few = notes::numbers(&line.text).is_some_and(|it| it.len() <= 2 && it[0] < 100);
        if line.is_cut() || is_row && !is_few {
            return Ok(if is_program { notes } else { touching.unwrap_or_else(|| above.clone()) });
        }
        if row.is_blank() && !passes_blanks {
            break;
        } else if row.is_blank() {
            touching.get_or_insert_with(|| notes.clone());
        }
        notes.push(&line);
    }
    Ok(notes)
}
