//! Whether a line is the first row of a maze, the numbers of its columns, or neither.
//!
//! A line of the manual's symbols is a row wherever it stands. In any other alphabet, a maze begins
//! where a line could be a row and the next line is like it.

use super::notes;
use super::row::{RowStyle, Split, TextRow};
use super::text_above::TextAbove;
use crate::format::options::Options;
use crate::format::source::{self, Statement};
use crate::format::stream::{Line, Source};
use crate::format::symbol::Symbol;
use crate::format::title;
use crate::message::Result;

/// Costs may count up by chance, so above those a ruler comes once and counts from 0.
pub(super) fn is_ruler(line: &Line, style: RowStyle) -> bool {
    let may_be_costs = style.has_index || line.text.trim_start().starts_with('1');
    title::is_ruler(&line.text) && !(style.has_numbers && may_be_costs)
}

/// Whether a ruler leaves room for the rows' own numbers, and the row below begins with one.
pub(super) fn is_above_index(input: &mut Source<'_>, ruler: &Line) -> Result<bool> {
    let mut next = ruler.clone();
    if !input.next_line(&mut next)? {
        return Ok(false);
    }
    let first_column = |line: &Line| TextRow::of(&line.text, RowStyle::default()).extent().start;
    let is_fields = TextRow::of(&ruler.text, RowStyle::default()).split != Split::Characters;
    let has_room = if is_fields { first_column(ruler) == 1 } else { ruler.text.starts_with(' ') };
    let indent = |line: &Line| line.text.len() - line.text.trim_start().len();
    Ok(has_room && if is_fields { first_column(&next) == 0 } else { indent(&next) < indent(ruler) })
}

/// The line below `line`, if the two head a Markdown table that has no use for a header.
pub(super) fn rule_below_empty_header(input: &mut Source<'_>, line: &Line) -> Result<Option<Line>> {
    if !line.text.contains('|') || line.text.contains(|c| c != '|' && c != ' ') {
        return Ok(None);
    }
    let mut next = line.clone();
    Ok((input.next_line(&mut next)? && title::is_table_rule(&next.text, &line.text))
        .then_some(next))
}

/// Whether `line` is the first of several like statements that each have a row in them.
pub(super) fn begins_statements(input: &mut Source<'_>, line: &Line) -> Result<bool> {
    const LEAST_ROWS: usize = 4;
    let row = |it: &Statement<'_>| TextRow::of(it.row, RowStyle::default());
    let first = Statement::of(&line.text).filter(|it| source::unwrapped(&line.text) != it.row);
    let may_be_row = |row: TextRow| row.ink().count() > 2 && !row.ink().any(|it| it.is_among("\\"));
    let Some(first) = first.filter(|it| may_be_row(row(it))) else { return Ok(false) };
    let (width, mut next) = (row(&first).symbols.len(), line.clone());
    let is_like = |it: Statement<'_>| {
        it.is_like(&first) && row(&it).symbols.len() == width && !row(&it).has_word()
    };
    for _ in 1..LEAST_ROWS {
        if !input.next_line(&mut next)? || !Statement::of(&next.text).is_some_and(is_like) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether `line`, which is split as `row`, is a maze's first. Consumes nothing.
pub(super) fn begins_maze(
    input: &mut Source<'_>,
    line: &Line,
    row: &TextRow,
    above: &TextAbove,
    options: &Options,
) -> Result<bool> {
    if title::is_legend(&line.text) && row.has_word() {
        return Ok(false);
    }
    let style = above.style;
    let (is_usual, numbers) = (row.is_usual(&line.text, options), notes::numbers(&line.text));
    let is_rule = title::is_rule(&line.text);
    // Of lines such as `1 0`, only those this short may be a count or a position.
    let is_few = numbers
        .as_ref()
        .is_some_and(|it| it.len() <= 2 && it.iter().all(|&n| n < 100 || style.has_numbers));
    let mut words = line.text.split(|c: char| !c.is_alphanumeric());
    let has_nan = style.has_numbers && words.any(|word| word.eq_ignore_ascii_case("nan"));
    if is_usual && !is_rule && !is_few || has_nan {
        return Ok(true);
    }
    let is_pair = numbers.as_ref().is_some_and(|it| it.len() == 2) && !is_usual;
    let is_underline = is_rule && above.touching.is_some() && line.text.contains('-');
    if is_pair || is_few && !is_usual || is_underline && !is_above_frame(input, line)? {
        return Ok(false);
    }
    let count = |letters: &str| row.ink().filter(|symbol| symbol.is_among(letters)).count();
    if count("S") == 1 && count("E") == 1 && !title::is_heading(&line.text, &[]) {
        return Ok(true);
    }
    let mut next = line.clone();
    if !input.next_line(&mut next)? {
        return Ok(false);
    }
    if title::is_table_rule(&next.text, &line.text) {
        return Ok(!row.has_word());
    }
    let below = TextRow::of(&next.text, RowStyle { split: row.split, ..style });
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
        return Ok(gap == 0 && !above.is_below_maze && below.is_usual(&next.text, options));
    }
    if is_rule && gap == 0 && (is_usual || is_above_frame(input, line)?) {
        return Ok(below.could_be_row() && (below.is_dense() || !row.is_dense() || !is_usual));
    }
    let is_top_wall = !is_usual && row.extent().start == below.extent().start;
    let may_be_row = gap == 0 || below.could_be_row() && (!is_rule || is_top_wall);
    Ok(may_be_row && row.is_like(&below))
}

fn is_above_frame(input: &mut Source<'_>, line: &Line) -> Result<bool> {
    let mut next = line.clone();
    Ok(input.next_line(&mut next)? && next.text.trim_start().starts_with('|'))
}
