//! Thin walls drawn in text: `+--+` art with any posts or none, box drawing, and underscores.

mod art;
mod fit;
mod outline;
mod regular;
mod strokes;
mod style;

use std::io::Write;

use super::codec::{Codec, Decode, Decoder, Encode, NamePlace, Note, Recovery, no_maze};
use super::encode::{as_cells, check_marks, spill, start_mark};
use super::ends::{Draft, Fallback, reads_back};
use super::entry::Entry;
use super::excerpts::title_or_row;
use super::kind::Format;
use super::options::Options;
use super::ruling::Ruled;
use super::source;
use super::stated::Stated;
use super::stream::{Cursor, Line, Source, Stream};
use super::symbol::Symbol;
use super::symbols::{self, Table};
use super::title::{self, Title};
use crate::maze::{Exits, Layout, Square};
use crate::message::Result;
use art::{Art, HATCH};
pub(super) use style::COMMENT_MARKS;
use style::{ArtStyle, Part, has_word, is_plain_frame};

pub(super) const CODEC: Codec = Codec {
    recognise,
    decode: Decode::Many(|_, _| Ok(Box::new(Lines::default()))),
    fallback: Fallback::Micromouse,
    encode: Some(Encode {
        write,
        head: None,
        separator: Some("\n"),
        name: NamePlace::Above,
        has_heading: true,
        has_outside: true,
    }),
};

fn recognise(input: &mut Source<'_>, options: &Options) -> Result<bool> {
    let mut line = input.lines();
    while title::glance(input, &mut line)? {
        let first = line.text.trim_start().chars().next();
        if first.is_some_and(|first| options.walls.contains(&Symbol::Char(first))) {
            break;
        }
        if ArtStyle::of_top(input, &line)?.is_some() {
            return Ok(true);
        }
        if !is_text(ArtStyle::Usual, &line.text) || is_grid_row(&line.text) {
            break;
        }
    }
    Ok(false)
}

/// Whether `text` could be the top of a drawing.
pub(super) fn may_be_top(text: &str) -> bool {
    let first = text.trim_start().chars().next().map(|first| ArtStyle::Usual.part(first));
    (first == Some(Part::Post) || text.trim_start().starts_with('_'))
        && ArtStyle::Usual.count(text, &[Part::Across]) > 1
        && !has_word(text)
}

/// Whether `text` could be a line of a drawing below its top.
pub(super) fn may_be_part(text: &str) -> bool {
    ArtStyle::Usual.count(text, &[Part::Post, Part::Down, Part::Across]) > 0 && !has_word(text)
}

/// The drawing that is all of `text`, which was found in another format from `line` on. `None` if
/// it is no drawing of thin walls.
pub(super) fn read_text(text: &str, line: u64, options: &Options) -> Option<Result<Draft>> {
    let (mut input, mut rows) = (Stream::new(text.as_bytes()), text.lines());
    let is_frame = is_plain_frame(rows.next()?, rows.nth(1)?) && options.walls.is_empty();
    if options.format == Some(Format::Grid) || !is_frame && !recognise(&mut input, options).ok()? {
        return None;
    }
    input.seek(Cursor { offset: 0, line, line_start: 0 });
    match Lines::default().next(&mut input, options).transpose()? {
        // One column of cells is a box, and a frame that holds no thin walls may hold blocks.
        Ok(draft) if draft.layout.width() == 1 => None,
        Err(_) if is_frame => None,
        draft => Some(draft.map(|draft| Draft { format: Some(Format::Lines), ..draft })),
    }
}

#[derive(Default)]
struct Lines {
    found: bool,
    /// Whether the last call to `next` read a drawing to its end.
    is_past_art: bool,
}

/// Whether a line of letters and digits alone is a row of a grid, and no label.
fn is_grid_row(text: &str) -> bool {
    const LONGEST_LABEL: usize = 4;
    text.trim().len() > LONGEST_LABEL && !title::is_rule(text) && !title::is_heading(text, &[])
}

/// Whether `text` has walls or posts and nothing that could be a word, as most of a drawing does.
fn is_only_lines(text: &str) -> bool {
    text.bytes().fold(true, |all, byte| all & matches!(byte, b' ' | b'+' | b'-' | b'|'))
        && text.contains(['+', '|'])
}

fn is_text(style: ArtStyle, text: &str) -> bool {
    let is_code = text.contains(['"', '\'', '`', '(', ')', '{', '}', ';'])
        || text.contains("/*")
        || text.contains("*/")
        || text.contains(" = ");
    !style.is_art(text)
        && (is_code
            || title::is_rule(text)
            || title::is_heading(text, &[])
            || text.trim().chars().all(|c| c.is_alphanumeric() || c == ' '))
}

impl Decoder for Lines {
    fn next(&mut self, input: &mut Source<'_>, options: &Options) -> Result<Option<Draft>> {
        self.is_past_art = false;
        // The plain reader stops before the empty line that ends a drawing.
        if input.rest().starts_with(b"\n") || input.rest().starts_with(b"\r\n") {
            input.take_line(&mut input.lines())?;
        }
        let first = input.cursor().line;
        if let Some(layout) = regular::read(input) {
            self.found = true;
            return Ok(Some(Draft { line: Some(first), ..Draft::new(layout) }));
        }
        let (mut title, mut line) = (Title::default(), input.lines());
        let style = loop {
            if !input.take_line(&mut line)? {
                return if self.found { Ok(None) } else { Err(no_maze()) };
            }
            match ArtStyle::of_top(input, &line)? {
                Some(style) => break style,
                // Such as the dot at the root of a listing of files.
                None if self.found && line.text.trim().len() == 1 => {}
                None if !is_text(ArtStyle::Usual, &line.text) => break ArtStyle::Usual,
                None if line.is_blank() => {}
                None => title.push(&line)?,
            }
        };

        let mut art = Art::new(style);
        art.push(&line)?;
        while input.next_line(&mut line)? {
            if line.text.ends_with(['"', '\'', '`', ';', ')', '#']) && style.is_art(&line.text) {
                // The last line of a string may have its closing quotes.
                line.text = source::unwrapped(&line.text).to_owned();
            }
            if line.is_blank() {
                let mut after = line.clone();
                let after =
                    || Ok(if input.next_line(&mut after)? { after.text } else { String::new() });
                if !art.goes_on_past(&line, after)? {
                    break;
                }
            } else if !is_only_lines(&line.text) && !art.takes(&line) && is_text(style, &line.text)
            {
                if !art.is_whole() {
                    return Err(title_or_row(line.place()));
                }
                break;
            }
            art.push(&line)?;
            art.is_unended = input.stops_in(&line);
            input.consume(&line);
        }
        (self.found, self.is_past_art) = (true, true);
        let draft = as_ruled_grid(&art, options)?.map_or_else(|| fit::finish(&art, options), Ok)?;
        Ok(Some(Draft { name: title.into_name(), ..draft }))
    }

    fn recover(&mut self, input: &mut Source<'_>) -> Result<Recovery> {
        self.found = true;
        if !self.is_past_art {
            input.skip_lines_until(Line::is_blank)?;
        }
        Ok(Recovery::PastMaze)
    }
}

/// The grid, if the drawing is only the ruling of a table that has squares in its cells.
fn as_ruled_grid(art: &Art, options: &Options) -> Result<Option<Draft>> {
    if art.strokes.marks().iter().all(|mark| mark.symbol.is_written_mark()) {
        return Ok(None);
    }
    let indent = art.strokes.rows[0].ink.start;
    let mut table = Table::default();
    for row in 0..art.height() {
        table.push(&Vec::from_iter(Symbol::each(art.strokes.text(row).trim_end()).skip(indent)))?;
    }
    let Some(ruled) = Ruled::of(&table, options)? else { return Ok(None) };
    let place = |square| {
        let Square { row, col } = ruled.source(square);
        art.strokes.place(row, indent + col)
    };
    let draft = symbols::read(&ruled.squares, options, &Stated::default(), &place)?;
    Ok(draft.map(|draft| Draft { format: Some(Format::Grid), ..draft }))
}

/// The fewest marks that read back as these ends. Doors that imply the ends stay unmarked.
fn marks(layout: &Layout, start: Option<Square>, exits: &[Square]) -> (Option<Square>, Exits) {
    let all = (start, Exits::from_slice(exits));
    let in_cell = start.and_then(|start| layout.square(layout.position(start)));
    let fewer = [(None, Exits::new()), (in_cell, Exits::new()), (in_cell, all.1.clone())];
    let is_distinct = |(start, exits): &(Option<Square>, Exits)| {
        start.is_none_or(|start| !exits.contains(&start))
    };
    // A row without a wall is blank, and may be taken for the end of the drawing.
    let floor = layout.floor();
    let has_open_row =
        (1..floor.height()).step_by(2).any(|row| floor.runs(row, false).next().is_none());
    // A narrow notch in an outline looks like one more door.
    if has_open_row || layout.outside().is_some() {
        return all;
    }
    fewer
        .into_iter()
        .filter(is_distinct)
        .find(|marks| reads_back(layout, (marks.0, &marks.1), (start, exits)))
        .unwrap_or(all)
}

fn write(entry: &Entry, out: &mut dyn Write) -> Result<Note> {
    let (layout, note) = as_cells(entry, Format::Lines)?;
    let ((start, exits), start_mark) = (entry.ends(), start_mark(entry));
    let (start, exits) =
        if start_mark == b'S' { marks(&layout, start, exits) } else { (start, exits.into()) };
    check_marks(Format::Lines, start, &exits)?;
    // Micromouse tools expect G.
    let exit_letter = if exits.iter().all(|exit| exit.is_cell()) { b'G' } else { b'E' };
    let mut marks: Vec<(Square, u8)> = exits.iter().map(|&exit| (exit, exit_letter)).collect();
    marks.extend(start.map(|start| (start, start_mark)));
    marks.sort_unstable();
    let squares: Vec<Square> = marks.iter().map(|mark| mark.0).collect();
    let is_hatched = layout.outside().is_some() && !outline::shows_by_posts(&layout, &squares)?;
    let mut marks = marks.into_iter().peekable();

    let (floor, mut text) = (layout.unwalled()?, Vec::with_capacity(1024));
    for row in 0..floor.height() {
        let (first, words) = (text.len(), floor.row(row));
        for col in (0..floor.width()).step_by(2) {
            let open = words[col / 64] >> (col % 64);
            text.extend_from_slice(match row % 2 {
                0 => [b"+---", b"+   "][usize::from(open & 2 != 0)],
                _ => [b"|   ", b"    "][usize::from(open & 1 != 0)],
            });
        }
        text.truncate(text.len() - 3);
        for col in layout.outside().iter().flat_map(|outside| outside.runs(row, true)).flatten() {
            match (is_hatched, row % 2, col % 2) {
                (true, 1, 1) => text[first + 2 * col - 1..][..3].copy_from_slice(HATCH.as_bytes()),
                (false, _, 0) => text[first + 2 * col] = b' ',
                _ => {}
            }
        }
        while let Some((square, letter)) = marks.next_if(|(square, _)| square.row == row) {
            text[first + 2 * square.col] = letter;
        }
        text.push(b'\n');
        spill(&mut text, out)?;
    }
    out.write_all(&text)?;
    Ok(note)
}
