//! Reading one part of a file without those before it, on a guess at where its first maze begins.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;

use fearless_simd::Level;

use super::rows::Rows;
use super::{JudgeDecoder, read_maze};
use crate::format::entry::Entry;
use crate::format::kind::Format;
use crate::format::options::Options;
use crate::format::stream::Stream;
use crate::maze::{Layout, Maze, Unit};

/// The mazes that begin in one part. They have no numbers yet.
pub(in crate::format) struct Mazes {
    pub entries: Vec<Entry>,
    /// From the first of them to whatever comes after the last. `None` if no maze begins here.
    pub span: Option<Range<u64>>,
    /// Whether nothing comes after the last.
    pub are_last: bool,
    /// The count at the top of the file, if this is the first part and there is one.
    pub promised: Option<u64>,
}

/// A file from some offset on. Several can share one file, since they leave its cursor alone.
struct FileAt {
    file: Arc<File>,
    offset: u64,
    /// Past this, only the rest of one maze is wanted, so reads begin small again.
    end: u64,
}

impl Read for FileAt {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let wanted = self.end.abs_diff(self.offset) + (4 << 10);
        let into = into.split_at_mut(wanted.min(into.len() as u64) as usize).0;
        let count = read_at(&self.file, into, self.offset)?;
        self.offset += count as u64;
        Ok(count)
    }
}

#[cfg(unix)]
fn read_at(file: &File, into: &mut [u8], offset: u64) -> io::Result<usize> {
    std::os::unix::fs::FileExt::read_at(file, into, offset)
}

/// This one does move the cursor, which the caller puts back.
#[cfg(windows)]
fn read_at(file: &File, into: &mut [u8], offset: u64) -> io::Result<usize> {
    std::os::windows::fs::FileExt::seek_read(file, into, offset)
}

#[cfg(not(any(unix, windows)))]
fn read_at(_: &File, _: &mut [u8], _: u64) -> io::Result<usize> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Reads any part of one file, and keeps its buffer from one to the next.
pub(in crate::format) struct PartReader(Stream<FileAt>);

impl PartReader {
    pub fn new(file: Arc<File>) -> Self {
        Self(Stream::new(FileAt { file, offset: 0, end: 0 }))
    }

    /// The mazes that begin within `bytes`, or `None` if anything else does, or one has a fault.
    pub fn read(&mut self, bytes: Range<u64>, is_first: bool) -> Option<Mazes> {
        let (input, options, level) = (&mut self.0, Options::default(), Some(Level::new()));
        // The byte before the part shows whether the part begins a line.
        let offset = bytes.start - u64::from(!is_first);
        let source = input.restart_at(offset);
        (source.offset, source.end) = (offset, bytes.end);
        let mut promised = None;
        if is_first {
            promised = JudgeDecoder::open(input, level).ok()?.promised.map(|(count, _)| count);
        } else {
            let length = (bytes.end - offset) as usize;
            input.peek(length - 1).ok()?;
            let text = &input.rest()[..length.min(input.rest().len())];
            let has_size = |at: &usize| text.get(at + 1).is_some_and(u8::is_ascii_digit);
            let Some(newline) = memchr::memchr_iter(b'\n', text).find(has_size) else {
                let entries = Vec::new();
                return Some(Mazes { entries, span: None, are_last: false, promised });
            };
            input.skip(newline + 1);
        }
        let first = if is_first { bytes.start } else { input.cursor().offset };
        let mut entries = Vec::new();
        while input.skip_space().ok()? && input.cursor().offset < bytes.end {
            let Rows { floor, ends: [start, exit] } = read_maze(input, &options, level).ok()?;
            let maze =
                Maze::from_squares(Layout::new(floor, Unit::Squares), start?, [exit?].into());
            if entries.is_empty() {
                let each = input.cursor().offset - first;
                entries.reserve(((bytes.end - first) / each).min(1024) as usize + 1);
            }
            entries.push(Entry { format: Some(Format::Judge), ..maze.ok()?.into() });
        }
        let span = Some(first..input.cursor().offset);
        Some(Mazes { entries, span, are_last: input.rest().is_empty(), promised })
    }
}
