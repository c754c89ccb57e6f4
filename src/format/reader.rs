//! Choosing a file's format, and streaming its entries.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::codec::{Decode, Decoder, Recovery, no_maze};
use super::ends::Draft;
use super::entry::Entry;
use super::foreign;
use super::kind::Format;
use super::options::{GivenEnd, Options, ReadOptions};
use super::stream::{Source, Stream, Text};
use crate::maze::{Direction, End, Maze, Position};
use crate::message::{Choice, Error, ErrorKind, Result};

/// Streams the mazes of a file in any [`Format`], holding one at a time.
///
/// The iterator ends after its first error, unless it is told to [keep going](Reader::keep_going).
/// Input is buffered inside, and an entry is given out as soon as its text has arrived.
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
    given: ReadOptions,
    /// Resolved from `given` when the first entry is asked for.
    options: Options,
    /// The input, until the first entry is asked for.
    source: Option<R>,
    open: Option<Box<OpenText<R>>>,
    /// An error that was met at the end of a batch, and is given out next.
    pending: Option<Error>,
    entries: u64,
}

/// A text whose format is known.
struct OpenText<R> {
    format: Format,
    decoder: Box<dyn Decoder>,
    input: Text<R>,
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Reading,
    /// The decoder has failed, and must skip to the next maze before it reads on.
    Failed,
    Done,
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
    /// Reads any stream. A Moving AI scenario's maps are looked for from the current folder, so
    /// for input from elsewhere, add [`Reader::self_contained`].
    pub fn new(source: R) -> Self {
        Self {
            given: ReadOptions::default(),
            options: Options::default(),
            source: Some(source),
            open: None,
            pending: None,
            entries: 0,
        }
    }

    /// Sets all the options at once.
    #[doc(hidden)]
    #[must_use]
    pub fn with_options(self, given: ReadOptions) -> Self {
        Self { given, ..self }
    }

    /// Takes the input to be in `format`, whatever it looks like.
    #[must_use]
    pub fn format(mut self, format: Format) -> Self {
        self.given.format = Some(format);
        self
    }

    /// Replaces the start that the file marks. If the cell has a door, the walkers come in by it.
    #[must_use]
    pub fn start(mut self, start: impl Into<End>) -> Self {
        self.given.start = Some(GivenEnd::At(start.into()));
        self
    }

    /// Replaces the exits that the file marks. Each call adds one.
    #[must_use]
    pub fn exit(mut self, exit: impl Into<End>) -> Self {
        self.given.exits.push(GivenEnd::At(exit.into()));
        self
    }

    /// Takes the start to be at a pixel of a picture, whether that is fitted or traced.
    #[must_use]
    pub fn start_pixel(mut self, pixel: Position) -> Self {
        self.given.start = Some(GivenEnd::Pixel(pixel));
        self
    }

    /// Takes an exit to be at a pixel of a picture. Each call adds one.
    #[must_use]
    pub fn exit_pixel(mut self, pixel: Position) -> Self {
        self.given.exits.push(GivenEnd::Pixel(pixel));
        self
    }

    /// Sets the way that the wall followers face at the start.
    #[must_use]
    pub fn facing(mut self, direction: Direction) -> Self {
        self.given.facing = Some(direction);
        self
    }

    /// Takes the start to be where a grid or a drawing has `symbol`.
    ///
    /// ```
    /// let mut reader = candycorn::Reader::new(&b"#####\n#z.q#\n#####"[..]).start_symbol("q").exit_symbol("z");
    /// assert_eq!(reader.next().unwrap()?.maze()?.start().to_string(), "1,3");
    /// # Ok::<(), candycorn::Error>(())
    /// ```
    #[must_use]
    pub fn start_symbol(mut self, symbol: &str) -> Self {
        self.given.start = Some(GivenEnd::Symbol(symbol.to_owned()));
        self
    }

    /// Takes every square that has `symbol` to be an exit. Each call adds one.
    #[must_use]
    pub fn exit_symbol(mut self, symbol: &str) -> Self {
        self.given.exits.push(GivenEnd::Symbol(symbol.to_owned()));
        self
    }

    /// Names the symbols that are wall in a grid: some characters, or numbers such as `-1 255`.
    /// All others are then floor or marks. For a picture it is a colour: `dark`, `light`, a name
    /// such as `red`, or digits such as `#c02020`.
    #[must_use]
    pub fn wall(mut self, characters: &str) -> Self {
        self.given.wall = characters.to_owned();
        self
    }

    /// Names the floor in the same way. Its symbols are then neither wall nor marks.
    #[must_use]
    pub fn floor(mut self, characters: &str) -> Self {
        self.given.floor = characters.to_owned();
        self
    }

    /// Says what squares cost, for [`Entry::costs`]. With such as `~=5` the symbol is floor at that
    /// cost. With `numbers` each number is its square's cost, and 0, a negative or `inf` is wall.
    ///
    /// ```
    /// use candycorn::route::{Router, Rules};
    ///
    /// let entry = candycorn::Reader::new(&b"S~E\n..."[..]).cost("~=5")?.next().unwrap()?;
    /// let found = Router::new(Rules::new())?.route(entry.maze()?, entry.costs())?;
    /// assert_eq!(found.cost(), Some(4.0));
    /// # Ok::<(), candycorn::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `cost` is neither of those, or is negative.
    pub fn cost(mut self, cost: &str) -> Result<Self> {
        self.given.costs.push(cost.parse()?);
        Ok(self)
    }

    /// Opens no other file. Input that needs one, as a scenario needs its map, is refused.
    ///
    /// ```
    /// let scenario = "version 1\n0 private.map 3 2 0 0 2 1 3\n";
    /// let error = candycorn::Reader::new(scenario.as_bytes()).self_contained().next().unwrap();
    /// assert_eq!(error.unwrap_err().kind(), candycorn::ErrorKind::Unsupported);
    /// ```
    #[must_use]
    pub fn self_contained(mut self) -> Self {
        self.given.self_contained = true;
        self
    }

    /// After a bad maze, goes on to the next wherever one can be found. A bad maze keeps its number.
    ///
    /// ```
    /// let reader = candycorn::Reader::new(&b"2\n4 1\nS.?E\n2 1\nSE\n"[..]).keep_going();
    /// let numbers: Vec<_> = reader.map(|entry| Some(entry.ok()?.number())).collect();
    /// assert_eq!(numbers, [None, Some(2)]);
    /// ```
    #[must_use]
    pub fn keep_going(mut self) -> Self {
        self.given.keep_going = true;
        self
    }

    /// The input, until the first entry is asked for.
    pub(super) fn source(&self) -> Option<&R> {
        self.source.as_ref()
    }

    /// Whether an option replaces an end or the heading.
    pub(super) fn changes_ends(&self) -> bool {
        self.given.start.is_some() || !self.given.exits.is_empty() || self.given.facing.is_some()
    }

    /// The other files that have been read so far, such as a scenario's maps.
    pub fn files_opened(&self) -> &[PathBuf] {
        self.open.as_ref().map_or(&[], |open| open.decoder.opened())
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
        while let Some(OpenText { decoder, input, .. }) = self.open.as_deref_mut()
            && squares < MOST_SQUARES
            && batch.len() < MOST_ENTRIES
            && let Some(draft) = input.without_waiting(|input| decoder.next(input, &self.options))
        {
            match self.admit(draft) {
                Some(Ok(entry)) => {
                    squares += entry.layout().area();
                    batch.push(entry);
                }
                ending => {
                    self.pending = ending.and_then(Result::err);
                    break;
                }
            }
        }
        Some(Ok(batch))
    }

    /// Makes an entry of what the decoder gave, and notes whether the text goes on.
    #[inline]
    fn admit(&mut self, draft: Result<Option<Draft>>) -> Option<Result<Entry>> {
        let open = self.open.as_deref_mut()?;
        match draft {
            Ok(Some(draft)) => {
                self.entries += 1;
                let entry = finish(draft, open.format, self.entries, &self.options);
                if entry.is_err() && !self.given.keep_going {
                    open.state = State::Done;
                }
                Some(entry)
            }
            Ok(None) => {
                open.state = State::Done;
                None
            }
            Err(error) => {
                let goes_on = self.given.keep_going && error.kind() != ErrorKind::Io;
                open.state = if goes_on { State::Failed } else { State::Done };
                Some(Err(error))
            }
        }
    }

    /// Finds the format, and reads the first entry.
    fn begin(&mut self, source: R) -> Result<Option<Entry>> {
        self.options = Options::resolve(&self.given, std::mem::take(&mut self.options.folder));
        let options = &self.options;
        let is_in = |format: Format, input: &mut Source<'_>| match options.format {
            Some(given) => Ok(given == format),
            // These have no symbols to give costs to, and their files are grids as well.
            None if options.costs.are_given() && matches!(format, Format::Judge | Format::Num) => {
                Ok(false)
            }
            None => (format.codec().recognise)(input, options),
        };
        let mut bytes = Stream::new(source);
        for &format in Format::choices() {
            if let Decode::One(read) = format.codec().decode
                && is_in(format, &mut bytes)?
            {
                if format != Format::Picture {
                    options.check_no_pixels()?;
                }
                return Ok(Some(Entry { format: Some(format), ..read(&mut bytes, options)? }));
            }
        }
        options.check_no_pixels()?;
        let mut input = bytes.into_text();
        let is_ours = options.format.is_some()
            || is_in(Format::Npy, &mut input)?
            || is_in(Format::Spreadsheet, &mut input)?;
        let foreign = match if is_ours { None } else { foreign::identify(&mut input)? } {
            Some(foreign) if foreign.is_sure => return Err(foreign.error),
            foreign => foreign.map(|foreign| foreign.error),
        };
        for &format in Format::choices() {
            if let Decode::Many(open) = format.codec().decode
                && is_in(format, &mut input)?
            {
                let (decoder, state) = (open(&mut input, options)?, State::Reading);
                self.open = Some(Box::new(OpenText { format, decoder, input, state }));
                return self.next().transpose().map_err(|error| foreign.unwrap_or(error));
            }
        }
        Err(no_maze())
    }
}

#[inline]
fn finish(draft: Draft, format: Format, number: u64, options: &Options) -> Result<Entry> {
    let format = draft.format.unwrap_or(format);
    let mut entry = draft.settle(options, format.codec().fallback)?;
    (entry.format, entry.number) = (Some(format), number);
    Ok(entry)
}

impl<R: io::Read> Iterator for Reader<R> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Result<Entry>> {
        if let Some(source) = self.source.take() {
            return self.begin(source).transpose();
        }
        if let Some(error) = self.pending.take() {
            return Some(Err(error));
        }
        let open = self.open.as_deref_mut()?;
        if open.state == State::Failed {
            open.state = State::Done;
            match open.decoder.recover(&mut open.input) {
                Ok(Recovery::Impossible) => return None,
                Ok(Recovery::PastMaze) => self.entries += 1,
                Ok(Recovery::PastText) => {}
                Err(error) => return Some(Err(error)),
            }
            open.state = State::Reading;
        }
        if open.state == State::Done {
            return None;
        }
        let draft = open.decoder.next(&mut open.input, &self.options);
        self.admit(draft)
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
