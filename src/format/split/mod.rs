//! Reading one large file in the contest's format on several threads.
//!
//! The file is cut into parts of equal size, and each part is read by itself, from its first line
//! that begins with a digit. That is only a guess at where a maze begins. So each part then waits
//! for the [`Progress`] of the one before it, and gives out its mazes only if it began just where
//! that one ended.
//!
//! ```text
//! file     3\n4 1\nS..E\n3 1|\nS.E\n5 1\nS...|E\n
//! parts    └───── first ─────────┘ └─ second ───┘ the third is empty
//! ```
//!
//! At the first wrong guess or fault, the plain [`Reader`] skips the mazes that have been given out
//! and reads the rest. So it alone words the errors, and no maze is read more than twice.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};

use super::entry::Entry;
use super::judge::{Mazes, PartReader};
use super::kind::Format;
use super::reader::Reader;
use crate::message::Result;
use crate::system::memory;

/// A part takes one read. With smaller ones, the time goes on handing them over.
const PART_BYTES: u64 = 960 << 10;

/// A [`Reader`] that leaves the reading of its batches to whoever takes them, where it can.
pub struct SplitReader<R> {
    reader: Reader<R>,
    /// What the reader reads and the bytes of it, until the first batch shows whether to split it.
    file: Option<(File, Range<u64>)>,
    parts: Option<Parts>,
    part_bytes: u64,
    has_ended: bool,
}

/// Some consecutive entries.
pub enum Share {
    /// These have been read already.
    Read(Vec<Entry>),
    /// These are all whole mazes of squares, and there may be none.
    Unread(Part),
}

impl SplitReader<File> {
    /// For a reader that has not begun.
    pub fn of_file(reader: Reader<File>) -> Self {
        let file = reader.source().and_then(|file| file.try_clone().ok());
        Self::new(reader, file)
    }
}

impl<R: Read> SplitReader<R> {
    /// For a reader that has not begun, and whose source is another handle of `file`.
    pub fn new(reader: Reader<R>, file: Option<File>) -> Self {
        let with_bytes = |mut file: File| {
            let length = file.metadata().ok().filter(|it| it.is_file())?.len();
            file.stream_position().ok().map(|origin| (file, origin..length))
        };
        let file = file.and_then(with_bytes);
        Self { reader, file, parts: None, part_bytes: PART_BYTES, has_ended: false }
    }

    /// As [`Reader::files_opened`].
    pub fn files_opened(&self) -> &[PathBuf] {
        self.reader.files_opened()
    }

    /// As [`Reader::next_batch`]. Every part that it gives must be read, or the last call waits.
    pub fn next_share(&mut self) -> Option<Result<Share>> {
        if let Some(part) = self.parts.as_mut().and_then(Parts::next) {
            return Some(Ok(Share::Unread(part)));
        }
        if let Some(parts) = self.parts.take()
            && let Err(error) = self.take_over(&parts)
        {
            self.has_ended = true;
            return Some(Err(error));
        }
        if self.has_ended {
            return None;
        }
        let batch = self.reader.next_batch()?;
        if let (Some((file, bytes)), Ok(entries)) = (self.file.take(), &batch) {
            self.parts = self.split(file, bytes, entries);
        }
        Some(batch.map(Share::Read))
    }

    /// The parts of a file that begins with `entries`, if it is worth splitting.
    fn split(&self, mut file: File, bytes: Range<u64>, entries: &[Entry]) -> Option<Parts> {
        let last = entries.last()?;
        let is_worth_it = last.format == Some(Format::Judge)
            && !self.reader.changes_ends()
            && bytes.end.saturating_sub(bytes.start) > 2 * self.part_bytes
            && entries[0].layout().area() as u64 <= self.part_bytes / 2;
        let cursor = is_worth_it.then(|| file.stream_position().ok())??;
        // Once it has freed a block of this size, glibc stops giving each part's memory back to the
        // system, which would take a tenth of the time.
        memory::check_room(2 * PART_BYTES as usize).ok()?;
        let (send, turn) = sync_channel(1);
        send.send(Progress { end: bytes.start, mazes: 0, promised: None, state: State::Going })
            .ok()?;
        let shared = Arc::new(Shared {
            file: Arc::new(file),
            origin: bytes.start,
            given: last.number,
            reached: AtomicU64::new(0),
            idle: Mutex::default(),
        });
        Some(Parts { shared, rest: bytes, part_bytes: self.part_bytes, turn, cursor })
    }

    /// Waits for the parts, and brings the reader to where they stopped.
    fn take_over(&mut self, parts: &Parts) -> Result<()> {
        let progress = parts.turn.recv().ok();
        let unfinished = progress.filter(|it| it.state != State::Finished);
        self.has_ended = unfinished.is_none();
        let cursor = progress.filter(|_| self.has_ended).map_or(parts.cursor, |it| it.end);
        (&*parts.shared.file).seek(SeekFrom::Start(cursor))?;
        let known = unfinished.map_or(0, |it| it.mazes.saturating_sub(parts.shared.given));
        self.reader.by_ref().take(known as usize).try_for_each(|entry| entry.map(drop))
    }
}

/// What the parts of one file have in common.
struct Shared {
    file: Arc<File>,
    /// The offset of the first part.
    origin: u64,
    /// The mazes that the plain reader gave out before the file was split.
    given: u64,
    /// No part that begins before this offset is needed any longer.
    reached: AtomicU64,
    idle: Mutex<Vec<PartReader>>,
}

/// How far the parts so far have come.
#[derive(Clone, Copy)]
struct Progress {
    end: u64,
    mazes: u64,
    promised: Option<u64>,
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Going,
    Finished,
    Failed,
}

impl Progress {
    /// The progress after the `mazes` of the part that has these `bytes`, if they come next.
    fn after(self, mazes: &Mazes, bytes: &Range<u64>) -> Option<Self> {
        let Some(span) = &mazes.span else { return (self.end >= bytes.end).then_some(self) };
        let (count, promised) =
            (self.mazes + mazes.entries.len() as u64, self.promised.or(mazes.promised));
        let is_counted = promised.is_none_or(|all| count == all || count < all && !mazes.are_last);
        let state = if mazes.are_last { State::Finished } else { State::Going };
        (span.start == self.end && is_counted).then_some(Self {
            end: span.end,
            mazes: count,
            promised,
            state,
        })
    }
}

struct Parts {
    shared: Arc<Shared>,
    /// The bytes that are in no part yet.
    rest: Range<u64>,
    part_bytes: u64,
    /// This gets the progress of the last part that was given out.
    turn: Receiver<Progress>,
    /// Where the plain reader left the file's cursor.
    cursor: u64,
}

impl Parts {
    fn next(&mut self) -> Option<Part> {
        let start = self.rest.start.max(self.shared.reached.load(Ordering::Relaxed));
        (start < self.rest.end).then(|| {
            self.rest.start = start + self.part_bytes;
            let (send_on, next_turn) = sync_channel(1);
            let turn = std::mem::replace(&mut self.turn, next_turn);
            Part { shared: Arc::clone(&self.shared), bytes: start..self.rest.start, turn, send_on }
        })
    }
}

/// A part of a file that is still to be read.
pub struct Part {
    shared: Arc<Shared>,
    bytes: Range<u64>,
    turn: Receiver<Progress>,
    send_on: SyncSender<Progress>,
}

impl Part {
    /// Reads it, and then waits until the parts before it have been read.
    pub fn read(self) -> Vec<Entry> {
        let Self { shared, bytes, turn, send_on } = self;
        let idle = shared.idle.lock().ok().and_then(|mut idle| idle.pop());
        let mut reader = idle.unwrap_or_else(|| PartReader::new(Arc::clone(&shared.file)));
        let mazes = reader.read(bytes.clone(), bytes.start == shared.origin);
        if let Ok(mut idle) = shared.idle.lock() {
            idle.push(reader);
        }

        let Ok(before) = turn.recv() else { return Vec::new() };
        let taken = mazes.and_then(|it| Some((before.after(&it, &bytes)?, it.entries)));
        let (after, mut entries) = match before.state {
            State::Going => {
                taken.unwrap_or((Progress { state: State::Failed, ..before }, Vec::new()))
            }
            State::Finished | State::Failed => (before, Vec::new()),
        };
        let reached = if after.state == State::Going { after.end } else { u64::MAX };
        shared.reached.store(reached, Ordering::Relaxed);
        // Sending fails only if the reader has been dropped.
        let _ = send_on.send(after);
        for (entry, number) in entries.iter_mut().zip(before.mazes + 1..) {
            entry.number = number;
        }
        entries.drain(..entries.partition_point(|entry| entry.number <= shared.given));
        entries
    }
}

#[cfg(test)]
mod tests;
