//! A buffer over a stream, with look-ahead and line numbers.
//!
//! Formats are recognised by looking ahead, so nothing here reads more than it is asked for: a
//! person typing a maze gets the answer without ending the input.

mod line;

use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::message::{Place, Result};
use crate::system::memory;
pub(super) use line::{Line, plain};

/// Readable bytes past the data, so that vector code can load a whole register anywhere in it.
pub(super) const PADDING: usize = 64;
/// The most that is held in memory to be parsed whole, as a workbook or a JSON value must be.
pub(super) const MOST_HELD_BYTES: usize = 128 << 20;
/// The size of a read: enough for a batch that is worth handing to a thread.
const CHUNK: usize = 1 << 20;
const ALIGNMENT: usize = 64;
/// Bytes kept behind the cursor, for the excerpts in errors.
const HISTORY: usize = 4 << 10;

pub(super) struct Stream<R: ?Sized> {
    buffer: Vec<u8>,
    /// The stream's offset of `buffer[0]`.
    base: u64,
    filled: usize,
    cursor: Cursor,
    ended: bool,
    may_read: bool,
    needed_more: bool,
    source: R,
}

pub(super) type Source<'a> = Stream<dyn Read + 'a>;

/// A stream as UTF-8.
pub(super) type Text<R> = Stream<DecodeReaderBytes<Stream<R>, Vec<u8>>>;

/// A point in the stream.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    pub offset: u64,
    pub line: u64,
    pub line_start: u64,
}

impl<R> Stream<R> {
    pub fn new(source: R) -> Self {
        let cursor = Cursor { offset: 0, line: 1, line_start: 0 };
        let (ended, may_read, needed_more) = (false, true, false);
        Self {
            buffer: vec![0; PADDING],
            base: 0,
            filled: 0,
            cursor,
            ended,
            may_read,
            needed_more,
            source,
        }
    }

    /// Forgets what has been read, and returns the source, which the caller moves to `offset`.
    /// Lines are counted from there.
    pub fn restart_at(&mut self, offset: u64) -> &mut R {
        self.filled = self.skew(offset).min(self.buffer.len() - PADDING).min(offset as usize);
        (self.base, self.ended) = (offset - self.filled as u64, false);
        self.cursor = Cursor { offset, line: 1, line_start: offset };
        &mut self.source
    }
}

impl<R: ?Sized> Stream<R> {
    /// Where in the buffer the byte at `offset` is best put. The kernel copies much faster if a
    /// byte's address and its place in the file are aligned alike.
    fn skew(&self, offset: u64) -> usize {
        (offset as usize).wrapping_sub(self.buffer.as_ptr().addr()) % ALIGNMENT
    }
}

impl<R: Read> Stream<R> {
    /// UTF-8 as it is, less its byte-order mark, or UTF-16 by its mark.
    pub fn into_text(self) -> Text<R> {
        Stream::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(self))
    }
}

impl<R: Read + ?Sized> Stream<R> {
    #[inline]
    fn at(&self) -> usize {
        (self.cursor.offset - self.base) as usize
    }

    /// What has arrived and is not yet consumed.
    #[inline]
    pub fn rest(&self) -> &[u8] {
        &self.buffer[self.at()..self.filled]
    }

    /// [`Stream::rest`], followed by [`PADDING`] bytes that mean nothing.
    #[inline]
    pub fn padded(&self) -> &[u8] {
        &self.buffer[self.at()..self.filled + PADDING]
    }

    #[inline]
    pub fn cursor(&self) -> Cursor {
        self.cursor
    }

    /// Moves to a point that is still in the buffer.
    #[inline]
    pub fn seek(&mut self, cursor: Cursor) {
        self.cursor = cursor;
    }

    /// Consumes bytes that hold no line ending.
    #[inline]
    pub fn skip(&mut self, bytes: usize) {
        self.cursor.offset += bytes as u64;
    }

    /// Consumes bytes that may hold line endings.
    #[cfg(feature = "json")]
    pub fn skip_text(&mut self, bytes: usize) {
        let (mut cursor, text) = (self.cursor, &self.rest()[..bytes]);
        for at in memchr::memchr_iter(b'\n', text) {
            (cursor.line, cursor.line_start) = (cursor.line + 1, cursor.offset + at as u64 + 1);
        }
        self.cursor = Cursor { offset: cursor.offset + bytes as u64, ..cursor };
    }

    /// Runs `read` on what has arrived. If that is not enough, nothing is consumed.
    pub fn without_waiting<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let cursor = self.cursor;
        (self.may_read, self.needed_more) = (false, false);
        let result = read(self);
        self.may_read = true;
        if self.needed_more {
            self.cursor = cursor;
        }
        (!self.needed_more).then_some(result)
    }

    /// Reads once. False at the end of the stream.
    #[inline(never)]
    pub fn more(&mut self) -> Result<bool> {
        if self.ended {
            return Ok(false);
        }
        if !self.may_read {
            self.needed_more = true;
            return Err(io::Error::from(io::ErrorKind::WouldBlock).into());
        }
        let stale = self.at().saturating_sub(HISTORY);
        if let Some(stale @ 1..) = stale.checked_sub(self.skew(self.base + stale as u64)) {
            self.buffer.copy_within(stale..self.filled, 0);
            self.base += stale as u64;
            self.filled -= stale;
        }
        // Reads grow with the stream, so that a small file costs a small buffer.
        let chunk = (self.base + self.filled as u64).clamp(8 << 10, CHUNK as u64) as usize;
        let length = self.filled + chunk + PADDING;
        if let Some(more) = length.checked_sub(self.buffer.len()) {
            memory::reserve(&mut self.buffer, more)?;
            self.buffer.resize(length, 0);
        }
        let count = loop {
            match self.source.read(&mut self.buffer[self.filled..][..chunk]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.filled += count;
        self.ended = count == 0;
        Ok(!self.ended)
    }

    /// The byte `ahead` of the cursor, or `None` past the end of the stream.
    #[inline]
    pub fn peek(&mut self, ahead: usize) -> Result<Option<u8>> {
        while self.at() + ahead >= self.filled {
            if !self.more()? {
                return Ok(None);
            }
        }
        Ok(Some(self.buffer[self.at() + ahead]))
    }

    /// Whether `bytes` are at the cursor. Reads no further than the first that differs.
    pub fn has_ahead(&mut self, bytes: &[u8]) -> Result<bool> {
        for (ahead, &byte) in bytes.iter().enumerate() {
            if self.peek(ahead)? != Some(byte) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The character at the cursor and its length. A byte that is not UTF-8 is U+FFFD.
    pub fn peek_char(&mut self) -> Result<Option<(char, usize)>> {
        let Some(first) = self.peek(0)? else { return Ok(None) };
        if first.is_ascii() {
            return Ok(Some((first.into(), 1)));
        }
        self.peek(first.leading_ones() as usize - 1)?;
        let bytes = &self.rest()[..self.rest().len().min(4)];
        let valid = bytes.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
        Ok(Some(valid.map_or((char::REPLACEMENT_CHARACTER, 1), |c| (c, c.len_utf8()))))
    }

    /// Consumes white space. False if the stream ends there.
    #[inline]
    pub fn skip_space(&mut self) -> Result<bool> {
        while let Some(byte) = self.peek(0)? {
            if byte == b'\n' || byte == b'\r' && self.peek(1)? != Some(b'\n') {
                self.skip(1);
                self.cursor.line += 1;
                self.cursor.line_start = self.cursor.offset;
            } else if byte.is_ascii_whitespace() {
                self.skip(1);
            } else if byte.is_ascii_graphic() {
                return Ok(true);
            } else {
                match self.peek_char()? {
                    Some((c, length)) if plain(c).is_none_or(|c| c == ' ') => self.skip(length),
                    _ => return Ok(true),
                }
            }
        }
        Ok(false)
    }

    /// The place of the `length` characters at `cursor`.
    #[cold]
    pub fn place(&self, cursor: Cursor, length: usize) -> Place {
        let Some(at) = cursor.offset.checked_sub(self.base) else {
            return Place::bare(cursor.line, cursor.offset - cursor.line_start + 1);
        };
        let start = cursor.line_start.max(self.base);
        let (before, after) = self.buffer[..self.filled].split_at(at as usize);
        let before = String::from_utf8_lossy(&before[(start - self.base) as usize..]);
        let end = memchr::memchr2(b'\n', b'\r', after).unwrap_or(after.len()).min(1024);
        let column = before.chars().count();
        let text = before + String::from_utf8_lossy(&after[..end]);
        Place::within(cursor.line, &text, column..column + length)
            .shifted(start - cursor.line_start)
    }
}

/// Gives what is buffered, and then reads straight from the source.
impl<R: Read + ?Sized> Read for Stream<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        if self.rest().is_empty() && !self.ended {
            return self.source.read(into);
        }
        let count = self.rest().read(into)?;
        self.skip(count);
        Ok(count)
    }
}
