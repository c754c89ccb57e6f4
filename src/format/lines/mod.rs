//! Thin walls drawn in text: `+--+` art, box drawing, and micromouse files with `o---o`.

mod art;
mod regular;

use std::io::Write;

use super::codec::{Codec, Decode, Decoder, Encode, NamePlace, Note, Recovery, no_maze};
use super::encode::{as_cells, check_marks, spill};
use super::ends::{Draft, Fallback, reads_back};
use super::entry::Entry;
use super::kind::Format;
use super::options::Options;
use super::sheet::title_or_row;
use super::stream::{Line, Source};
use super::title::{self, Title};
use crate::error::Result;
use crate::maze::{Exits, Layout, Square};
use art::{Art, is_art, is_post_line};

pub(super) const CODEC: Codec = Codec {
    recognise,
    decode: Decode::Text(|_, _| Ok(Box::new(Lines::default()))),
    fallback: Fallback::Micromouse,
    encode: Some(Encode {
        write,
        separator: Some("\n"),
        name: NamePlace::Above,
        has_heading: false,
    }),
};

fn recognise(input: &mut Source<'_>, options: &Options) -> Result<bool> {
    let first = title::first_line(input, &options.walls, is_post_line)?;
    Ok(first.is_some_and(|line| {
        let is_own_wall = line.text.trim_start().starts_with(&options.walls[..]);
        !is_own_wall
            && (is_post_line(&line.text)
                || is_art(&line.text) && !line.text.trim_start().starts_with('|'))
    }))
}

#[derive(Default)]
struct Lines {
    found: bool,
    /// Whether the last call to `next` read a drawing to its end.
    is_past_art: bool,
}

fn is_text(text: &str) -> bool {
    !is_art(text)
        && (title::is_rule(text)
            || title::is_heading(text, &[])
            || text.trim().chars().all(char::is_alphanumeric))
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
        loop {
            if !input.take_line(&mut line)? {
                return if self.found { Ok(None) } else { Err(no_maze()) };
            }
            if is_post_line(&line.text) || !is_text(&line.text) {
                break;
            } else if !line.is_blank() {
                title.push(&line)?;
            }
        }

        let mut art = Art::default();
        art.push(&line)?;
        while input.next_line(&mut line)? {
            if line.is_blank() {
                // A row of cells with a door at each end and no wall between is blank too.
                let mut after = line.clone();
                let is_row = art.may_go_on(&line)
                    && input.next_line(&mut after)?
                    && is_post_line(&after.text);
                if !is_row {
                    break;
                }
            } else if !art.takes(&line) && is_text(&line.text) {
                if !art.is_whole() {
                    return Err(title_or_row(line.place()));
                }
                break;
            }
            art.push(&line)?;
            input.consume(&line);
        }
        (self.found, self.is_past_art) = (true, true);
        Ok(Some(Draft { name: title.into_name(), ..art.finish(options)? }))
    }

    fn recover(&mut self, input: &mut Source<'_>) -> Result<Recovery> {
        self.found = true;
        if !self.is_past_art {
            input.skip_lines_until(Line::is_blank)?;
        }
        Ok(Recovery::PastMaze)
    }
}

/// The fewest marks that read back as these ends. Doors that say it all stay plain gaps.
fn marks(layout: &Layout, start: Option<Square>, exits: &[Square]) -> (Option<Square>, Exits) {
    let all = (start, Exits::from_slice(exits));
    let in_cell = start.and_then(|start| layout.square(layout.position(start)));
    let fewer = [(None, Exits::new()), (in_cell, Exits::new()), (in_cell, all.1.clone())];
    let is_distinct = |(start, exits): &(Option<Square>, Exits)| {
        start.is_none_or(|start| !exits.contains(&start))
    };
    // A row without a wall is blank, and may be taken for the end of the drawing.
    let floor = layout.floor();
    if (1..floor.height()).step_by(2).any(|row| floor.runs(row, false).next().is_none()) {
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
    let (start, exits) = marks(&layout, entry.ends().0, entry.ends().1);
    check_marks(Format::Lines, start, &exits)?;
    // Micromouse tools expect G.
    let exit_letter = if exits.iter().all(|exit| exit.is_cell()) { b'G' } else { b'E' };
    let mut marks: Vec<(Square, u8)> = exits.iter().map(|&exit| (exit, exit_letter)).collect();
    marks.extend(start.map(|start| (start, b'S')));
    marks.sort_unstable();
    let mut marks = marks.into_iter().peekable();

    let (floor, mut text) = (layout.floor(), Vec::with_capacity(1024));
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
        while let Some((square, letter)) = marks.next_if(|(square, _)| square.row == row) {
            text[first + 2 * square.col] = letter;
        }
        text.push(b'\n');
        spill(&mut text, out)?;
    }
    out.write_all(&text)?;
    Ok(note)
}
