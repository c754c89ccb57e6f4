//! The options that every command reads mazes with, and the stream of mazes that they give.

use std::io::{self, Read};
use std::iter;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use candycorn::{Direction, Entry, Error, Format, Layout, Maze, Position, Reader, Unit};
use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};

use crate::report::{self, Status};

#[derive(clap::Args)]
pub struct Input {
    /// Files of mazes; none, or -, is standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    pub files: Vec<PathBuf>,

    /// Read this format, whatever the content looks like
    #[arg(long, value_name = "FORMAT", help_heading = "Reading", value_parser = format_parser())]
    from: Option<Format>,

    /// Start here, not where the file says; counted from 0 at the top left
    #[arg(long, value_name = "ROW,COL", help_heading = "Reading")]
    start: Option<Position>,

    /// End here, not where the file says; repeat it for several exits
    #[arg(long, value_name = "ROW,COL", help_heading = "Reading")]
    exit: Vec<Position>,

    /// The walkers' first heading: north, east, south or west
    #[arg(long, value_name = "DIRECTION", help_heading = "Reading")]
    facing: Option<Direction>,

    /// The characters that are wall in a grid
    #[arg(long, value_name = "CHARS", help_heading = "Reading", allow_hyphen_values = true)]
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    wall: Option<String>,
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name()))
        .try_map(|name| name.parse::<Format>())
}

/// Consecutive entries of one file, and the error that ended the file after them.
pub struct Batch {
    pub file: Arc<str>,
    pub entries: Vec<Entry>,
    pub error: Option<Error>,
}

impl Batch {
    /// The entries that have ends, which is all of them unless they were read for [`Work::Layouts`].
    pub fn mazes(&self) -> impl Iterator<Item = &Maze> {
        self.entries.iter().filter_map(|entry| entry.maze().ok())
    }

    /// Whether [`Batch::report`] would print anything.
    pub fn has_news(&self) -> bool {
        self.error.is_some() || self.entries.iter().any(|entry| entry.warnings().next().is_some())
    }

    /// Prints the warnings and the error.
    pub fn report(&self) -> Status {
        self.entries.iter().for_each(|entry| report::warnings(&self.file, entry));
        self.error.as_ref().map_or(Status::Done, |error| report::error(&self.file, error))
    }
}

/// What a command does with the entries, which decides what makes one a bad maze.
#[derive(Clone, Copy, PartialEq)]
pub enum Work {
    /// Takes any layout, with or without ends.
    Layouts,
    Counts,
    Routes,
}

impl Work {
    /// A search needs ends, and room in memory.
    pub fn check(self, entry: &Entry) -> candycorn::Result<()> {
        let bits_a_square = match self {
            Self::Layouts => return Ok(()),
            Self::Counts => 2,
            Self::Routes => 6,
        };
        check_room(entry.maze()?.layout(), bits_a_square)
    }
}

/// Refuses a giant whose search would not fit in memory, since the searches cannot fail softly.
fn check_room(layout: &Layout, bits_a_square: usize) -> candycorn::Result<()> {
    let squares_each = if layout.unit() == Unit::Cells { 4 } else { 1 };
    let mebibytes = (layout.width() * layout.height() / 8 * squares_each * bits_a_square) >> 20;
    // The eighth on top is for the front of the search and for a second thread.
    let (bytes, mut room) = ((mebibytes + mebibytes / 8) << 20, Vec::<u8>::new());
    if bytes == 0 || std::hint::black_box(&mut room).try_reserve_exact(bytes).is_ok() {
        return Ok(());
    }
    let message = format!(
        "solving this maze takes {mebibytes} MiB more, which is past the limit of the memory available"
    );
    Err(io::Error::new(io::ErrorKind::OutOfMemory, message).into())
}

type Entries = Box<dyn Iterator<Item = candycorn::Result<Vec<Entry>>> + Send>;

impl Input {
    /// The mazes of every file, in order.
    pub fn batches(&self, work: Work) -> impl Iterator<Item = Batch> + Send {
        self.files.iter().flat_map(move |path| self.read(path, work))
    }

    /// The mazes of one file, up to its first bad one.
    pub fn read(&self, path: &Path, work: Work) -> impl Iterator<Item = Batch> + Send + use<> {
        let file: Arc<str> = path.to_string_lossy().into();
        let mut source = Some(if path == Path::new("-") {
            self.stream(Reader::new(io::stdin()))
        } else {
            match Reader::open(path) {
                Ok(reader) => self.stream(reader),
                Err(error) => Box::new(iter::once(Err(error))),
            }
        });
        iter::from_fn(move || {
            let (mut entries, mut error) = match source.as_mut()?.next()? {
                Ok(entries) => (entries, None),
                Err(error) => (Vec::new(), Some(error)),
            };
            let fault = |(index, entry)| Some((index, work.check(entry).err()?));
            if let Some((bad, why)) = entries.iter().enumerate().find_map(fault) {
                entries.truncate(bad);
                (error, source) = (Some(why), None);
            }
            Some(Batch { file: Arc::clone(&file), entries, error })
        })
    }

    fn stream(&self, mut reader: Reader<impl Read + Send + 'static>) -> Entries {
        reader = self.from.into_iter().fold(reader, Reader::format);
        reader = self.start.into_iter().fold(reader, Reader::start);
        reader = self.exit.iter().copied().fold(reader, Reader::exit);
        reader = self.facing.into_iter().fold(reader, Reader::facing);
        reader = self.wall.as_deref().into_iter().fold(reader, Reader::wall);
        Box::new(iter::from_fn(move || reader.next_batch()))
    }
}
