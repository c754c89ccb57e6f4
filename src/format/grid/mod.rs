//! Bare rows of squares, as people type them and as spreadsheets and programs save them.

mod block;
mod list;
mod row;

use std::io::Write;

use super::codec::{Codec, Decode, Decoder, Encode, NamePlace, Note, Recovery, no_maze};
use super::encode::{check_marks, write_rows};
use super::ends::{Draft, Fallback};
use super::entry::Entry;
use super::kind::Format;
use super::options::Options;
use super::stream::{Line, Source};
use super::title::{self, Title};
use crate::advice::Setting;
use crate::error::{Error, Result};
use block::Block;
use row::{Split, Squares};

pub(super) const CODEC: Codec = Codec {
    recognise,
    decode: Decode::Text(|_, options| {
        if options.walls.iter().any(|wall| wall.is_whitespace()) {
            return Err(Error::unsupported("a space cannot be a wall")
                .see("name other characters", &[Setting::Wall]));
        }
        Ok(Box::new(Grid::default()))
    }),
    fallback: Fallback::Gaps,
    encode: Some(Encode {
        write,
        separator: Some("\n"),
        name: NamePlace::Above,
        has_heading: false,
    }),
};

fn recognise(input: &mut Source<'_>, options: &Options) -> Result<bool> {
    let walls = &options.walls;
    let is_row = |text: &str| list::opens(text) || Squares::of(text).is_row(text, walls);
    let is_first = |text: &str| is_row(text) && !title::is_rule(text);
    // A first row with a slip in it still makes a grid, so that the slip gets this format's error.
    let first = title::first_line(input, walls, is_first)?;
    Ok(first
        .is_some_and(|line| is_row(&line.text) || Squares::of(&line.text).is_mostly_squares(walls)))
}

#[derive(Default)]
struct Grid {
    found: bool,
    /// Whether the last call to `next` read a maze's rows to their end.
    is_past_rows: bool,
}

/// The lines since the last maze.
#[derive(Default)]
struct Above {
    title: Title,
    /// The line of text right above the rows.
    touching: Option<Line>,
    /// The blank lines right above the rows, which may be rows of floor.
    blanks: Vec<usize>,
    /// Whether the title has a header of column numbers, as pandas writes one with its index.
    has_index: bool,
}

impl Grid {
    fn read(&mut self, input: &mut Source<'_>, options: &Options) -> Result<Option<Draft>> {
        self.is_past_rows = false;
        let (mut above, mut line) = (Above::default(), input.lines());
        loop {
            // A list may be one line of any length, so it is spotted by its beginning.
            let mut peek = line.clone();
            if input.look_at_line(&mut peek, 256)? && list::opens(&peek.text) {
                let draft = list::read(input, options)?.finish(options, &[])?;
                return Ok(Some(Draft { name: above.title.into_name(), ..draft }));
            }
            if !input.take_line(&mut line)? {
                return Ok(None);
            }
            let squares = Squares::of(&line.text);
            let is_row = squares.is_row(&line.text, &options.walls);
            if squares.is_blank() {
                above.touching = None;
                above.blanks.truncate(crate::maze::Layout::MAX_SIDE);
                above.blanks.push(squares.chars.len());
                continue;
            }
            let is_text = match title::is_rule(&line.text) {
                true => above.touching.is_some() || !is_row,
                false => !is_row && title::is_heading(&line.text, &options.walls),
            };
            if !is_text {
                let block = Self::gather(input, &mut line, options, above.has_index)?;
                match block.as_label(options) {
                    Some(label) => above.title.push(&label)?,
                    None => {
                        self.is_past_rows = true;
                        if let Some(line) = &above.touching {
                            block.check_neighbour(line, 0, options)?;
                        }
                        let draft = block.finish(options, &above.blanks)?;
                        return Ok(Some(Draft { name: above.title.into_name(), ..draft }));
                    }
                }
                above.touching = None;
            } else {
                let header: String =
                    line.text.chars().filter(|c| !"\"' ".contains(*c)).take(6).collect();
                let header = header.replace([';', '\t'], ",");
                above.has_index = header == ",0,1,2";
                if above.has_index || header.starts_with("0,1,2") {
                    above.touching = None;
                } else {
                    above.title.push(&line)?;
                    above.touching = Some(line.clone());
                }
            }
            above.blanks.clear();
        }
    }

    /// The rows from `line` on. Leaves `line` at the last one that it consumes.
    fn gather(
        input: &mut Source<'_>,
        line: &mut Line,
        options: &Options,
        has_index: bool,
    ) -> Result<Block> {
        let mut block = Block::default();
        let first = Squares::of_fields(&line.text, usize::from(has_index), Split::Characters);
        let split = |text: &str| Squares::of_fields(text, usize::from(has_index), first.split);
        block.push(line, &first, options)?;
        let mut next = line.clone();
        while input.next_line(&mut next)? {
            let squares = split(&next.text);
            if squares.is_blank() {
                if !block.takes_blank(&squares) {
                    let (place, is_row) =
                        (next.at(0), |text: &str| split(text).is_row(text, &options.walls));
                    if block.looks_cut_off(options)
                        && input.next_line(&mut next)?
                        && is_row(&next.text)
                    {
                        return Err(Error::invalid(
                            "this blank line ends a maze that has no bottom wall",
                        )
                        .with_hint(
                            "remove it if it is inside the maze; if not, mark each maze's S and E",
                        )
                        .at(place));
                    }
                    break;
                }
            } else if !squares.is_row(&next.text, &options.walls)
                && (title::is_rule(&next.text) || title::is_heading(&next.text, &options.walls))
            {
                block.check_neighbour(&next, block.height() - 1, options)?;
                break;
            }
            block.push(&next, &squares, options)?;
            input.consume(&next);
            line.clone_from(&next);
        }
        Ok(block)
    }
}

impl Decoder for Grid {
    fn next(&mut self, input: &mut Source<'_>, options: &Options) -> Result<Option<Draft>> {
        let draft = self.read(input, options)?;
        self.found |= draft.is_some();
        if self.found { Ok(draft) } else { Err(no_maze()) }
    }

    fn recover(&mut self, input: &mut Source<'_>) -> Result<Recovery> {
        self.found = true;
        if !self.is_past_rows {
            input.skip_lines_until(Line::is_blank)?;
        }
        Ok(Recovery::PastMaze)
    }
}

fn write(entry: &Entry, out: &mut dyn Write) -> Result<Note> {
    let (start, exits) = entry.ends();
    check_marks(Format::Grid, start, exits)?;
    write_rows(entry, Vec::new(), out)
}
