//! NumPy's `.npy`: an array of two dimensions for one maze, or of three for many.
//!
//! We write 0 for floor, 1 for wall, 2 for the start and 3 for an exit. Such an array is taken at its
//! word if we wrote it or its border is wall. Any other is a table of symbols like a grid's.

mod header;
pub(super) mod image;
mod quick;
mod value;

use std::io::Write;
use std::sync::Arc;

use fearless_simd::Level;

use super::codec::{Codec, Decode, Decoder, Encode, NamePlace, Note, Recovery};
use super::encode::{blocks_note, check_marks, spill};
use super::ends::{Draft, Fallback};
use super::entry::Entry;
use super::kind::Format;
use super::options::Options;
use super::stated::Stated;
use super::stream::Source;
use super::symbol::Symbol;
use super::symbols::{Table, is_walled_in, swap_doubt};
use super::tables;
use crate::maze::{Layout, Unit};
use crate::message::{Advice, Error, Place, Result, Setting};
use header::{Header, MAGIC};
use value::{EXIT, START};

pub(super) const CODEC: Codec = Codec {
    recognise: |input, _| input.has_ahead(MAGIC),
    decode: Decode::Many(|input, _| Ok(Box::new(Npy::open(input, Some(Level::new()))?))),
    fallback: Fallback::Corners,
    encode: Some(Encode {
        write,
        head: Some(header::write),
        separator: Some(""),
        name: NamePlace::Nowhere,
        has_heading: false,
        has_outside: false,
    }),
};

struct Npy {
    header: Header,
    /// The mazes that have been passed, good or bad.
    done: u64,
    /// Whether the last fault was in a maze that has been passed.
    may_go_on: bool,
    doubt: Arc<Advice>,
    /// `None` reads every maze as a table.
    level: Option<Level>,
}

impl Npy {
    fn open(input: &mut Source<'_>, level: Option<Level>) -> Result<Self> {
        let doubt = swap_doubt(Symbol::ONE, Symbol::ZERO);
        Ok(Self { header: Header::read(input)?, done: 0, may_go_on: false, doubt, level })
    }

    fn wait_for(&self, input: &mut Source<'_>, bytes: usize) -> Result<()> {
        match input.peek(bytes - 1)? {
            Some(_) => Ok(()),
            None => Err(self.header.cut_off(self.done)),
        }
    }

    /// The next maze's symbols, and the first value that is none.
    fn table(&self, input: &mut Source<'_>) -> Result<Result<Table>> {
        let Header { count, height, width, value, is_column_major, .. } = self.header;
        let size = value.size;
        if is_column_major {
            // Every maze is spread over the whole file, so none of it is consumed.
            let all = usize::try_from(count)
                .ok()
                .and_then(|it| it.checked_mul(height)?.checked_mul(width)?.checked_mul(size));
            self.wait_for(input, all.ok_or_else(Error::out_of_memory)?)?;
        }
        let (mut table, mut symbols) = (Ok(Table::default()), Vec::new());
        for row in 0..height {
            let (first, step) = if is_column_major {
                (self.done as usize + row * count as usize, count as usize * height)
            } else {
                self.wait_for(input, width * size)?;
                (0, 1)
            };
            symbols.clear();
            let values = (0..width).map(|col| &input.rest()[(first + col * step) * size..][..size]);
            symbols.extend(values.map_while(|bytes| value.symbol(bytes)));
            table = table.and_then(|mut table| {
                if symbols.len() < width {
                    let col = symbols.len();
                    return Err(Error::invalid(format!(
                        "the value at {row},{col} is not a square"
                    ))
                    .with_hint("a square is a number, a boolean or one character"));
                }
                table.push(&symbols).map(|()| table)
            });
            if !is_column_major {
                input.skip(width * size);
            }
        }
        Ok(table)
    }

    fn draft(&self, table: &Table, options: &Options) -> Result<Draft> {
        let digit = |value: u8| Symbol::Char(char::from(b'0' + value));
        let tally = |value: u8| table.census().into_iter().find(|it| it.symbol == digit(value));
        let (start, exit) = (tally(START), tally(EXIT));
        let is_marked = start.is_some_and(|start| start.count == 1) && exit.is_some();
        if (is_marked || self.header.is_ours)
            && table.symbols().all(|symbol| symbol.is_among("0123"))
            && !options.names_symbols()
        {
            let layout = Layout::new(table.grid(|it| it.symbol != Symbol::ONE)?, Unit::Squares);
            if self.header.is_ours || is_walled_in(&layout) {
                let exits = exit.into_iter().flat_map(|exit| table.squares(exit)).collect();
                return Ok(self.with_doubt(Draft {
                    start: start.map(|it| it.first),
                    exits,
                    ..Draft::new(layout)
                }));
            }
        }
        let draft = tables::read(table, options, &Stated::default(), &|_| Place::bare(1, 1));
        draft.map_err(Error::unplaced)?.ok_or_else(|| {
            Error::invalid("no maze was found: this array's values are not walls and floor").see(
                "save it with 1 for wall and 0 for floor, name the value of its walls, or take its values for costs",
                &[Setting::Wall, Setting::Costs],
            )
        })
    }

    fn with_doubt(&self, draft: Draft) -> Draft {
        Draft { doubt: Some(Arc::clone(&self.doubt)), ..draft }
    }
}

impl Decoder for Npy {
    fn next(&mut self, input: &mut Source<'_>, options: &Options) -> Result<Option<Draft>> {
        self.may_go_on = false;
        if self.done == self.header.count {
            if self.header.is_column_major || input.peek(0)?.is_none() {
                return Ok(None);
            }
            return Err(Error::invalid("more follows the array")
                .with_hint("save many mazes as one array, with numpy.stack"));
        }
        if let Some(level) = self.level.filter(|_| !options.names_symbols())
            && let Some(bytes) = quick::length(&self.header)
        {
            self.wait_for(input, bytes)?;
            if let Some(draft) = quick::read(level, input.padded(), &self.header, options)? {
                input.skip(bytes);
                self.done += 1;
                return Ok(Some(self.with_doubt(draft)));
            }
        }
        let table = self.table(input)?;
        (self.done, self.may_go_on) = (self.done + 1, true);
        self.draft(&table?, options).map(Some)
    }

    fn recover(&mut self, _: &mut Source<'_>) -> Result<Recovery> {
        Ok(if self.may_go_on { Recovery::PastMaze } else { Recovery::Impossible })
    }
}

fn write(entry: &Entry, out: &mut dyn Write) -> Result<Note> {
    let (floor, (start, exits)) = (entry.layout().floor(), entry.ends());
    check_marks(Format::Npy, start, exits)?;
    // Most programs want only 0 and 1, so doors that imply the ends stay unmarked.
    let has_doors = quick::doors(floor)
        .is_some_and(|[way_in, out]| (Some(way_in), &[out][..]) == (start, exits));
    let (start, exits) = if has_doors { (None, &[][..]) } else { (start, exits) };
    let (mut bytes, mut exits) = (Vec::new(), exits.iter().peekable());
    for row in 0..floor.height() {
        let (first, words) = (bytes.len(), floor.row(row));
        bytes.extend((0..floor.width()).map(|col| (!words[col / 64] >> (col % 64)) as u8 & 1));
        if let Some(start) = start.filter(|start| start.row == row) {
            bytes[first + start.col] = START;
        }
        while let Some(exit) = exits.next_if(|exit| exit.row == row) {
            bytes[first + exit.col] = EXIT;
        }
        spill(&mut bytes, out)?;
    }
    out.write_all(&bytes)?;
    Ok(blocks_note(entry))
}

#[cfg(test)]
mod tests;
