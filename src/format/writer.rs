//! Streaming entries out in one format.

use std::io::Write;

use super::{Entry, Format, Note};
use crate::error::{Error, Result};
use crate::maze::{Layout, Square, Unit};

/// Writes mazes so that a [`Reader`](crate::Reader) gives the same ones back.
///
/// ```
/// use candycorn::{Format, Maze, Writer};
///
/// let maze: Maze = "3 2 S.# #.E".parse()?;
/// let mut text = Vec::new();
/// Writer::with_count(&mut text, Format::Judge, 1).write(&maze.into())?;
/// assert_eq!(text, b"1\n3 2\nS.#\n#.E\n");
/// # Ok::<(), candycorn::Error>(())
/// ```
#[derive(Debug)]
pub struct Writer<W> {
    out: W,
    format: Format,
    count: Option<u64>,
    written: u64,
}

impl<W: Write> Writer<W> {
    /// Writes any number of mazes. The judge format then has no count on its first line, which
    /// candycorn reads but a contest solution does not.
    pub fn new(out: W, format: Format) -> Self {
        Self { out, format, count: None, written: 0 }
    }

    /// Writes `count` mazes, and says so first in a format that has a count.
    pub fn with_count(out: W, format: Format, count: u64) -> Self {
        Self { count: Some(count), ..Self::new(out, format) }
    }

    /// Writes one maze. Returns a note for the user if it will count in another unit.
    ///
    /// # Errors
    ///
    /// If the format cannot hold the maze, or another maze: the error says what would be lost, and
    /// nothing of this maze has been written. Also if writing fails.
    pub fn write(&mut self, entry: &Entry) -> Result<Option<&'static str>> {
        let (format, codec) = (self.format, self.format.codec());
        let Some(write) = codec.write else {
            return Err(Error::unsupported(format!(
                "the {format} format is read, but not written"
            )));
        };
        if codec.separator.is_none() && self.count.unwrap_or(self.written + 1) > 1 {
            return Err(Error::unsupported(format!(
                "a {format} file holds one maze, so the others would be lost"
            ))
            .with_hint("write one maze at a time, or use judge, grid or lines"));
        }
        if self.count == Some(self.written) {
            return Err(Error::unsupported("more mazes than the count that was given"));
        }
        let count_line;
        let prefix = match (self.written, self.count, format) {
            (0, Some(count), Format::Judge) => {
                count_line = format!("{count}\n");
                &count_line
            }
            (0, ..) => "",
            _ => codec.separator.unwrap_or_default(),
        };
        let note = write(entry, &mut Prefixed { prefix, out: &mut self.out })?;
        self.written += 1;
        Ok(note)
    }

    /// The stream, which is not flushed.
    pub fn into_inner(self) -> W {
        self.out
    }
}

/// Holds a prefix back until the maze has passed its checks and begins to come.
struct Prefixed<'a, W> {
    prefix: &'a str,
    out: W,
}

impl<W: Write> Write for Prefixed<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.out.write_all(std::mem::take(&mut self.prefix).as_bytes())?;
        self.out.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.out.flush()
    }
}

/// The refusal to write what `format` cannot hold.
pub(super) fn loss(format: Format, what: impl std::fmt::Display, hint: &str) -> Error {
    Error::unsupported(format!("the {format} format cannot hold this maze: {what}")).with_hint(hint)
}

/// Refuses a maze whose start is an exit, since a square takes one mark.
pub(super) fn check_marks(format: Format, start: Option<Square>, exits: &[Square]) -> Result<()> {
    if start.is_some_and(|start| exits.contains(&start)) {
        let what = "its start is also an exit, and one of the two marks would be lost";
        return Err(loss(format, what, "choose other ends with --start and --exit"));
    }
    Ok(())
}

/// The note for thin walls that are written as blocks.
pub(super) fn blocks_note(entry: &Entry) -> Note {
    (entry.layout().unit() == Unit::Cells)
        .then_some("thin walls were written as blocks, so the result counts in squares, not cells")
}

/// The layout as thin walls, which blocks can be only if they form a lattice.
pub(super) fn as_cells(entry: &Entry, format: Format) -> Result<(Layout, Note)> {
    let (layout, (start, exits)) = (entry.layout(), entry.ends());
    if layout.unit() == Unit::Cells {
        return Ok((layout.clone(), None));
    }
    let is_end = |square| start == Some(square) || exits.contains(&square);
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
    Err(loss(format, what, "write a grid instead"))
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
pub(super) fn write_rows(entry: &Entry, mut text: Vec<u8>, out: &mut dyn Write) -> Result<Note> {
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
        if let Some(start) = start.filter(|start| start.row == row) {
            text[first + start.col] = b'S';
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
