//! What the writers of several formats share.

use std::io::Write;

use super::codec::Note;
use super::entry::Entry;
use super::kind::Format;
use super::symbols::arrow;
use crate::maze::{Layout, Maze, Square, Unit};
use crate::message::{Advice, Error, Result, Setting};

/// The refusal to write what `format` cannot hold.
pub(super) fn loss(format: Format, what: impl std::fmt::Display, hint: Advice) -> Error {
    Error::unsupported(format!("the {format} format cannot hold this maze: {what}"))
        .with_advice(hint)
}

/// Refuses a maze whose start is an exit, since a square takes one mark.
pub(super) fn check_marks(format: Format, start: Option<Square>, exits: &[Square]) -> Result<()> {
    if start.is_some_and(|start| exits.contains(&start)) {
        let what = "its start is also an exit, and one of the two marks would be lost";
        let hint = Advice::new("choose other ends").see(&[Setting::Start, Setting::Exit]);
        return Err(loss(format, what, hint));
    }
    Ok(())
}

/// `S`, or an arrow where the heading is not the one that the rules give.
pub(super) fn start_mark(entry: &Entry) -> u8 {
    entry.maze().ok().and_then(Maze::special_heading).map_or(b'S', arrow)
}

/// Refuses a maze whose wall followers would walk otherwise once `format` has lost its heading, or
/// the outside that its heading comes from.
pub(super) fn check_heading(maze: &Maze, format: Format) -> Result<()> {
    let (layout, heading) = (maze.layout(), maze.special_heading());
    if heading.is_none() && layout.outside().is_none() {
        return Ok(());
    }
    let unit = if format == Format::Maz { layout.unit() } else { Unit::Squares };
    let on = |layout| Maze::from_squares(layout, maze.start_square(), maze.exit_squares().into());
    let (whole, written) =
        (on(layout.counted_in(unit))?, on(Layout::new(layout.floor().try_clone()?, unit))?);
    let whole = heading.into_iter().fold(whole, Maze::facing);
    if whole.heading() == written.heading() || whole.try_solve()? == written.try_solve()? {
        return Ok(());
    }
    let what = format!(
        "its first heading, {}, would be lost, and the counts would change",
        whole.heading()
    );
    let hint = Advice::new("write grid, lines or png, which keep it");
    Err(loss(
        format,
        what,
        hint.suggest_if("it may change".into(), Setting::Facing, written.heading()),
    ))
}

/// The note for thin walls that are written as blocks.
pub(super) fn blocks_note(entry: &Entry) -> Note {
    match entry.layout().unit() {
        Unit::Squares => None,
        Unit::Cells => {
            Some("thin walls were written as blocks, so the result counts in squares, not cells")
        }
        Unit::Pixels => Some(
            "each traced pixel was written as a square, with the walls thickened and all outside them as wall",
        ),
    }
}

/// The layout as thin walls, which blocks can be only if they form a lattice.
pub(super) fn as_cells(entry: &Entry, format: Format) -> Result<(Layout, Note)> {
    let (layout, (start, exits)) = (entry.layout(), entry.ends());
    if layout.unit() == Unit::Cells {
        return Ok((layout.clone(), None));
    }
    let is_end = |square| start == Some(square) || exits.binary_search(&square).is_ok();
    let what = if !layout.is_lattice() {
        "its blocks are no lattice of cells and walls, so its shape would be lost"
    } else if !start.iter().chain(exits).all(|&end| end.is_cell() || layout.on_border(end)) {
        "an end lies between two cells, and its place would be lost"
    } else if entry.maze().is_ok()
        && layout.border().any(|square| layout.floor().get(square) && !is_end(square))
    {
        "it has a gap that is no end, which would be lost, since thin walls close such gaps"
    } else {
        let note = "blocks were written as thin walls, so the result counts in cells, not squares";
        return Ok((layout.counted_in(Unit::Cells), Some(note)));
    };
    Err(loss(format, what, Advice::new("write a grid instead")))
}

/// Writes `text` if it has grown large, so that a giant maze is never held as text.
pub(super) fn spill(text: &mut Vec<u8>, out: &mut dyn Write) -> Result<()> {
    if text.len() > 64 << 10 {
        out.write_all(text)?;
        text.clear();
    }
    Ok(())
}

/// Writes `text`, and then the squares as rows of `#.SE`.
pub(super) fn write_rows(
    entry: &Entry,
    outside: u8,
    start_mark: u8,
    mut text: Vec<u8>,
    out: &mut dyn Write,
) -> Result<Note> {
    static EIGHT_SQUARES: [[u8; 8]; 256] = {
        let mut table = [[b'#'; 8]; 256];
        let mut index = 0;
        while index < 256 * 8 {
            if (index / 8) >> (index % 8) & 1 == 1 {
                table[index / 8][index % 8] = b'.';
            }
            index += 1;
        }
        table
    };
    let (floor, (start, exits)) = (entry.layout().floor(), entry.ends());
    let mut exits = exits.iter().peekable();
    text.reserve((entry.layout().area() + floor.height() + 64).min(128 << 10));
    for row in 0..floor.height() {
        let first = text.len();
        for word in floor.row(row) {
            let squares = word.to_le_bytes().map(|byte| EIGHT_SQUARES[usize::from(byte)]);
            text.extend_from_slice(squares.as_flattened());
        }
        text.truncate(first + floor.width());
        for cols in entry.layout().outside().iter().flat_map(|outside| outside.runs(row, true)) {
            text[first..][cols].fill(outside);
        }
        if let Some(start) = start.filter(|start| start.row == row) {
            text[first + start.col] = start_mark;
        }
        while let Some(exit) = exits.next_if(|exit| exit.row == row) {
            text[first + exit.col] = b'E';
        }
        text.push(b'\n');
        spill(&mut text, out)?;
    }
    out.write_all(&text)?;
    Ok(blocks_note(entry))
}
