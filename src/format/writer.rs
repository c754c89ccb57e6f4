//! Streaming entries out in one format.

use std::io::Write;

use super::codec::{Encode, NamePlace};
use super::encode::check_heading;
use super::entry::Entry;
use super::kind::Format;
use super::reader::Reader;
use super::stream::{Stream, plain};
use super::title;
use crate::maze::{Layout, Maze, Position};
use crate::message::{Advice, Error, Result};

const HEADING_NOTE: &str =
    "the format has no place for the heading, which makes no difference to the counts";
const OUTSIDE_NOTE: &str =
    "the format has no outside, so what lies beyond the outline was written as wall";
const NAME_NOTE: &str = "the format has no place for names, so they were left out";

/// Writes mazes so that a [`Reader`] gives the same ones back, or says what has changed.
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
    is_headless: bool,
    written: u64,
    /// The first maze's, where the format's head depends on it.
    first: Option<Layout>,
    warnings: Vec<Advice>,
}

impl Format {
    /// Asks, before they are made, whether one file can hold `count` mazes that are so many squares
    /// wide and high.
    ///
    /// # Errors
    ///
    /// If they are too large or too many.
    pub fn check_size(self, size: [usize; 2], count: u64) -> Result<()> {
        if self == Self::Maz && size.iter().any(|&squares| squares / 2 > 33) {
            let error = Error::unsupported("the maz format has only 16x16 and 32x32 cells");
            return Err(error.with_hint("write lines instead"));
        }
        self.check_count(count)
    }

    fn check_count(self, count: u64) -> Result<()> {
        if count > 1 && self.codec().encode.as_ref().is_some_and(|it| it.separator.is_none()) {
            let message = format!("a {self} file holds one maze, so the others would be lost");
            let hint = "write one maze at a time, or use judge, grid or lines";
            return Err(Error::unsupported(message).with_hint(hint));
        } else if self == Self::Npy && count > u32::MAX.into() {
            return Err(Error::limit("the array is past the limit of 4,294,967,295 mazes"));
        }
        Ok(())
    }
}

impl<W: Write> Writer<W> {
    /// Writes any number of mazes. The judge format then has no count on its first line, which
    /// candycorn reads but a contest solution does not. An array takes only one maze.
    pub fn new(out: W, format: Format) -> Self {
        Self {
            out,
            format,
            count: None,
            is_headless: false,
            written: 0,
            first: None,
            warnings: Vec::new(),
        }
    }

    /// Writes `count` mazes, and says so first in a format that has a count.
    pub fn with_count(out: W, format: Format, count: u64) -> Self {
        Self { count: Some(count), ..Self::new(out, format) }
    }

    /// Writes any number of mazes without what must go before them, which is [`Writer::head`].
    ///
    /// ```
    /// use candycorn::{Format, Maze, Writer};
    ///
    /// let mut writer = Writer::headless(Vec::new(), Format::Judge);
    /// writer.write(&"2 1 SE".parse::<Maze>()?.into())?;
    /// assert_eq!([writer.head()?, writer.into_inner()].concat(), b"1\n2 1\nSE\n");
    /// # Ok::<(), candycorn::Error>(())
    /// ```
    pub fn headless(out: W, format: Format) -> Self {
        Self { is_headless: true, ..Self::new(out, format) }
    }

    /// What goes before the mazes written so far: the judge format's count, or an array's header.
    ///
    /// # Errors
    ///
    /// If the header cannot be put together.
    pub fn head(&self) -> Result<Vec<u8>> {
        let head = self.format.codec().encode.as_ref().and_then(|encode| encode.head);
        match (head, &self.first) {
            (Some(head), Some(first)) => Ok(head(self.written, first)?),
            (Some(_), None) if self.format == Format::Judge => Ok(b"0\n".into()),
            _ => Ok(Vec::new()),
        }
    }

    /// Writes one maze.
    ///
    /// # Errors
    ///
    /// If the format cannot hold the maze, or another maze: the error says what would be lost, and
    /// nothing of this maze has been written. Also if writing fails.
    pub fn write(&mut self, entry: &Entry) -> Result<()> {
        let format = self.format;
        let Some(encode) = &format.codec().encode else {
            return Err(Error::unsupported(format!(
                "the {format} format is read, but not written"
            )));
        };
        if entry.tiled().is_some() && format != Format::Graph {
            return Err(Error::unsupported(format!("the {format} format holds only square cells"))
                .with_hint("write a graph, in a file whose name ends in .json"));
        }
        format.check_count(self.count.unwrap_or(self.written + 1))?;
        if self.count == Some(self.written) {
            return Err(Error::unsupported("more mazes than the count that was given"));
        }
        if let (Ok(maze), false) = (entry.maze(), encode.has_heading) {
            check_heading(maze, format)?;
        }
        let count = if format == Format::Npy { self.check_array(entry)? } else { self.count };
        let mut prefix = match (self.written, count, encode.head) {
            (0, Some(count), Some(head)) => head(count, entry.layout())?,
            (0, ..) => Vec::new(),
            _ => encode.separator.unwrap_or_default().into(),
        };
        if let (Some(name), NamePlace::Above) = (entry.name(), encode.name) {
            prefix.extend(title_line(name, format, encode)?.bytes());
        }
        let unit = (encode.write)(entry, &mut Prefixed { prefix: &prefix, out: &mut self.out })?;
        self.written += 1;
        if self.first.is_none() && encode.head.is_some() {
            self.first = Some(entry.layout().clone());
        }

        let is_turned = entry.maze().is_ok_and(|maze| maze.special_heading().is_some());
        let heading = (is_turned && !encode.has_heading).then_some(HEADING_NOTE);
        let name = entry.name().filter(|_| encode.name == NamePlace::Nowhere).map(|_| NAME_NOTE);
        let outside =
            entry.layout().outside().filter(|_| !encode.has_outside).map(|_| OUTSIDE_NOTE);
        for note in [unit, heading, name, outside].into_iter().flatten() {
            if !self.warnings.iter().any(|warning| warning.text() == note) {
                self.warnings.push(Advice::new(note));
            }
        }
        Ok(())
    }

    /// Refuses a maze that does not fit the array, and returns the count for its header.
    fn check_array(&self, entry: &Entry) -> Result<Option<u64>> {
        let size =
            |layout: &Layout| format!("{}x{}", layout.floor().width(), layout.floor().height());
        let shape = |layout: &Layout| (layout.floor().width(), layout.floor().height());
        match &self.first {
            Some(_) if self.count.is_none() && !self.is_headless => Err(Error::unsupported(
                "an array's header has its number of mazes, and none was given",
            )),
            Some(first) if shape(first) != shape(entry.layout()) => {
                let (found, first) = (size(entry.layout()), size(first));
                Err(Error::unsupported(format!(
                    "the mazes of an array have one size, but this has {found} squares and the first {first}"
                ))
                .with_hint("write each size to a file of its own, or use judge or grid"))
            }
            _ => Ok((!self.is_headless).then_some(self.count.unwrap_or(1))),
        }
    }

    /// Each thing that has been changed or left out so far, once, for the user to be told.
    pub fn warnings(&self) -> &[Advice] {
        &self.warnings
    }

    /// The stream, which is not flushed.
    pub fn into_inner(self) -> W {
        self.out
    }
}

/// The text above a maze that gives it `name`: the name alone if that reads back, else with a label.
fn title_line(name: &str, format: Format, encode: &Encode) -> Result<String> {
    let name: String = name.replace(char::is_control, " ").chars().filter_map(plain).collect();
    // Any format may claim a line, so the only sure test is to read the name back, both at the top
    // of a file and between two mazes.
    let corridor = Layout::from_cells(2, 1, |_, _| true)?;
    let sample = Entry::from(Maze::new(corridor, Position::new(0, 0), [Position::new(0, 1)])?);
    let mut maze = Vec::new();
    (encode.write)(&sample, &mut maze)?;
    let reads_back = |title: &String| {
        let twice = [title.as_bytes(), &maze, b"\n"].concat().repeat(2);
        let recognised =
            (format.codec().recognise)(&mut Stream::new(&twice[..]), &Default::default());
        if !recognised.unwrap_or(false) {
            return false;
        }
        let entries = Reader::new(&twice[..]).self_contained();
        entries.map(|entry| entry.is_ok_and(|entry| entry.name() == Some(&name))).eq([true, true])
    };
    let bare = name.contains(char::is_alphabetic).then(|| name.clone());
    let mut titles = bare.into_iter().chain([title::labelled(&name)]).map(|it| it + "\n\n");
    titles.find(reads_back).ok_or_else(|| {
        Error::limit("the name is too long for a line, which has at most 2 MiB")
            .with_hint("give the maze a shorter name")
    })
}

/// Holds a prefix back until the maze has passed its checks and begins to come.
struct Prefixed<'a, W> {
    prefix: &'a [u8],
    out: W,
}

impl<W: Write> Write for Prefixed<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.out.write_all(std::mem::take(&mut self.prefix))?;
        self.out.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.out.flush()
    }
}
