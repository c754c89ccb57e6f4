//! Reading and writing mazes. Each format is a module with a [`Codec`], and one line below.

mod ends;
mod entry;
mod gaps;
mod grid;
mod input;
mod judge;
mod lines;
mod maz;
mod movingai;
mod num;
pub(crate) mod picture;
mod reader;
mod sheet;
mod title;
mod wall_bits;
mod writer;

use std::fmt;
use std::io::Write;
use std::path::PathBuf;
use std::str::FromStr;

pub use entry::Entry;
pub use judge::validate;
pub use reader::Reader;
pub use writer::Writer;

use crate::error::{Error, Result};
use crate::maze::{Direction, Position};
use ends::{Draft, Fallback};
use input::Source;

macro_rules! formats {
    ($($variant:ident = $module:ident: $doc:literal,)*) => {
        /// A way to store mazes. The content of a file decides which it is in, never its name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Format {
            $(#[doc = $doc] $variant,)*
        }

        impl Format {
            /// Every format, in the order in which a file is tried against them.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that `--from` and `--to` take.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($module),)*
                }
            }

            fn codec(self) -> &'static Codec {
                match self {
                    $(Self::$variant => &$module::CODEC,)*
                }
            }
        }
    };
}

formats! {
    Picture = picture: "PNG, JPEG, GIF, BMP or WebP, of blocks or thin walls. Written as a PNG of one pixel a square.",
    Maz = maz: "Binary micromouse: a byte of wall bits for each of 16×16 or 32×32 cells.",
    MovingAi = movingai: "A Moving AI map, or a scenario file of starts and goals on maps.",
    Judge = judge: "The contest's: a count, then for each maze `width height` and rows of `#.SE`.",
    Num = num: "The micromouse simulator's: a line `X Y N E S W` for each cell.",
    Lines = lines: "Thin walls drawn in text, with `+--+`, `o---o` or box drawing.",
    Grid = grid: "Bare rows of squares, spreadsheets and nested lists.",
}

impl Format {
    /// Whether a [`Writer`] can write this format.
    pub fn is_writable(self) -> bool {
        self.codec().write.is_some()
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = Self::ALL.iter().find(|format| format.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| Error::invalid(format!("the formats are {}", names())))
    }
}

fn names() -> String {
    Format::ALL.iter().map(|format| format.name()).collect::<Vec<_>>().join(", ")
}

/// All that there is to a format.
struct Codec {
    /// Whether the input is in this format. Looks ahead no further than it must; consumes nothing.
    recognise: fn(&mut Source<'_>, &Options) -> Result<bool>,
    read: Read,
    fallback: Fallback,
    /// Makes every check before it writes a byte, and returns a note on what changed, if anything.
    write: Option<Encode>,
    /// What goes between two mazes, if a file can hold several.
    separator: Option<&'static str>,
}

type Note = Option<&'static str>;
type Encode = fn(&Entry, &mut dyn Write) -> Result<Note>;

enum Read {
    /// One maze from the bytes as they are.
    Binary(fn(&mut Source<'_>, &Options) -> Result<Draft>),
    /// Any number of mazes from UTF-8.
    Text(fn(&mut Source<'_>, &Options) -> Result<Box<dyn Decoder>>),
}

trait Decoder: Send {
    /// The next maze. After an I/O error the call may be made again from the same point, so a
    /// decoder changes its state only once it has read all that it needs.
    fn next(&mut self, input: &mut Source<'_>, options: &Options) -> Result<Option<Draft>>;
}

/// What the user says about a file.
#[derive(Clone, Debug, Default)]
struct Options {
    format: Option<Format>,
    start: Option<Position>,
    exits: Vec<Position>,
    facing: Option<Direction>,
    walls: Vec<char>,
    /// The folder of the file, which a scenario's maps are found from.
    folder: PathBuf,
}
