//! Choosing a file's format, and streaming its entries.

use std::fs::File;
use std::io;
use std::path::Path;
use std::str::FromStr;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::ends::Draft;
use super::input::{Input, Source};
use super::{Decoder, Entry, Format, Options, Read, names, title};
use crate::error::{Error, Result};
use crate::maze::{Direction, Maze, Position};

/// Streams the mazes of a file in any [`Format`], holding one at a time.
///
/// The iterator ends after its first error. Input is buffered inside, and an entry is given out as
/// soon as its text has arrived.
///
/// ```
/// use candycorn::{Position, Reader};
///
/// let text = "2\n3 1\nS.E\n4 1\nS..E\n";
/// let mut shortest = Vec::new();
/// for entry in Reader::new(text.as_bytes()).start(Position::new(0, 1)) {
///     shortest.push(entry?.maze()?.solve().shortest());
/// }
/// assert_eq!(shortest, [Some(2), Some(3)]);
/// # Ok::<(), candycorn::Error>(())
/// ```
pub struct Reader<R> {
    options: Options,
    state: State<R>,
    entries: u64,
}

enum State<R> {
    Fresh(R),
    Text(Format, Box<dyn Decoder>, Box<Text<R>>),
    Failed(Error),
    Done,
}

type Text<R> = Input<DecodeReaderBytes<Input<R>, Vec<u8>>>;

/// UTF-8 as it is, less its byte-order mark, or UTF-16 by its mark.
pub(super) fn as_text<R: io::Read>(bytes: Input<R>) -> Text<R> {
    Input::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes))
}

impl Reader<File> {
    /// Reads the file at `path`.
    ///
    /// # Errors
    ///
    /// If it cannot be opened.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let mut reader = Self::new(File::open(&path)?);
        reader.options.folder = path.as_ref().parent().map(Path::to_owned).unwrap_or_default();
        Ok(reader)
    }
}

impl<R: io::Read> Reader<R> {
    /// Reads any stream. A Moving AI scenario's maps are looked for from the current folder.
    pub fn new(source: R) -> Self {
        Self { options: Options::default(), state: State::Fresh(source), entries: 0 }
    }

    /// Takes the input to be in `format`, whatever it looks like.
    #[must_use]
    pub fn format(mut self, format: Format) -> Self {
        self.options.format = Some(format);
        self
    }

    /// Replaces the start that the file marks.
    #[must_use]
    pub fn start(mut self, start: Position) -> Self {
        self.options.start = Some(start);
        self
    }

    /// Replaces the exits that the file marks. Each call adds one.
    #[must_use]
    pub fn exit(mut self, exit: Position) -> Self {
        self.options.exits.push(exit);
        self
    }

    /// Sets the way that the wall followers face at the start.
    #[must_use]
    pub fn facing(mut self, direction: Direction) -> Self {
        self.options.facing = Some(direction);
        self
    }

    /// Names the characters that are wall in a grid. The other wall characters become floor.
    #[must_use]
    pub fn wall(mut self, characters: &str) -> Self {
        self.options.walls = characters.chars().collect();
        self
    }

    /// The next entry, and those after it that need no waiting, up to a megabyte or so.
    ///
    /// With [`solve_all`](crate::solve_all), this is the fastest way through a large file, and it
    /// never holds back an answer from someone who is typing. A batch is never empty.
    ///
    /// ```
    /// let mut reader = candycorn::Reader::new(&b"2 1 SE 3 1 S.E\n"[..]);
    /// while let Some(batch) = reader.next_batch() {
    ///     let batch = batch?;
    ///     let mazes = batch.iter().map(|entry| entry.maze()).collect::<Result<Vec<_>, _>>()?;
    ///     for counts in candycorn::solve_all(mazes) {
    ///         println!("{counts}");
    ///     }
    /// }
    /// # Ok::<(), candycorn::Error>(())
    /// ```
    pub fn next_batch(&mut self) -> Option<Result<Vec<Entry>>> {
        const MOST_ENTRIES: usize = 1024;
        const MOST_SQUARES: usize = 1 << 20;
        let mut batch = match self.next()? {
            Ok(first) => vec![first],
            Err(error) => return Some(Err(error)),
        };
        let mut squares = batch[0].layout().area();
        batch.reserve((MOST_SQUARES / squares).min(MOST_ENTRIES).min(self.entries as usize));
        while let State::Text(format, decoder, input) = &mut self.state
            && squares < MOST_SQUARES
            && batch.len() < MOST_ENTRIES
            && let Some(draft) = input.without_waiting(|input| decoder.next(input, &self.options))
        {
            let format = *format;
            match self.admit(format, draft) {
                Some(Ok(entry)) => {
                    squares += entry.layout().area();
                    batch.push(entry);
                }
                Some(Err(error)) => self.state = State::Failed(error),
                None => {}
            }
        }
        Some(Ok(batch))
    }

    /// Makes an entry of a draft, or ends the stream.
    #[inline]
    fn admit(&mut self, format: Format, draft: Result<Option<Draft>>) -> Option<Result<Entry>> {
        let entry = draft.transpose().map(|draft| {
            let mut entry = draft?.settle(&self.options, format.codec().fallback)?;
            self.entries += 1;
            (entry.format, entry.number) = (Some(format), self.entries);
            Ok(entry)
        });
        if !matches!(entry, Some(Ok(_))) {
            self.state = State::Done;
        }
        entry
    }

    /// Finds the format, and reads the first entry.
    fn begin(&mut self, source: R) -> Result<Option<Entry>> {
        let options = &self.options;
        let is_in = |format: Format, input: &mut Source<'_>| match options.format {
            Some(given) => Ok(given == format),
            None => (format.codec().recognise)(input, options),
        };
        let mut bytes = Input::new(source);
        for &format in Format::ALL {
            if let Read::Binary(read) = format.codec().read
                && is_in(format, &mut bytes)?
            {
                let draft = read(&mut bytes, options).map(Some);
                return self.admit(format, draft).transpose();
            }
        }
        let mut text = Box::new(as_text(bytes));
        for &format in Format::ALL {
            if let Read::Text(open) = format.codec().read
                && is_in(format, &mut *text)?
            {
                self.state = State::Text(format, open(&mut *text, options)?, text);
                return self.next().transpose();
            }
        }
        Err(unknown_format(&mut *text)?)
    }
}

fn unknown_format(input: &mut Source<'_>) -> Result<Error> {
    let drawn = title::first_line(input, &[], |_| false)?;
    let Some(line) = drawn.or(title::first_line(input, &[], |text| !text.trim().is_empty())?)
    else {
        return Ok(no_maze());
    };
    let error = Error::invalid(format!("not a maze in any known format ({})", names()));
    Ok(if line.text.contains('\0') {
        error.with_hint(
            "this is binary data, or UTF-16 without a byte-order mark; save text as UTF-8",
        )
    } else {
        error
            .with_hint("if it is a grid of other characters, name its walls with --wall")
            .at(line.place())
    })
}

pub(super) fn no_maze() -> Error {
    Error::invalid("no maze in the input")
        .with_hint("give a file with a maze in it, or pipe one in")
}

impl<R: io::Read> Iterator for Reader<R> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Result<Entry>> {
        if let State::Text(format, decoder, input) = &mut self.state {
            let (format, draft) = (*format, decoder.next(&mut **input, &self.options));
            return self.admit(format, draft);
        }
        match std::mem::replace(&mut self.state, State::Done) {
            State::Fresh(source) => self.begin(source).transpose(),
            State::Failed(error) => Some(Err(error)),
            State::Text(..) | State::Done => None,
        }
    }
}

impl<R> std::fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").field("entries", &self.entries).finish_non_exhaustive()
    }
}

/// Reads exactly one maze, in any text format.
impl FromStr for Maze {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut reader = Reader::new(text.as_bytes());
        let maze = reader.next().ok_or_else(no_maze)??.into_maze()?;
        match reader.next().transpose()? {
            None => Ok(maze),
            Some(_) => {
                Err(Error::invalid("the text holds more than one maze").with_hint("use a Reader"))
            }
        }
    }
}
