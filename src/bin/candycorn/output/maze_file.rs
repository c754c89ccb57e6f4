//! A file of mazes.

use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use anyhow::Result;
use candycorn::{Entry, Format, Writer};
use tempfile::SpooledTempFile;

use super::destination::Output;
use crate::report;

/// What is held back goes to a temporary file past this many bytes.
const HELD_IN_MEMORY: usize = 8 << 20;

/// Writes mazes to an [`Output`], and prints each note about them once.
pub struct MazeFile {
    body: Body,
    written: u64,
    notes_printed: usize,
}

enum Body {
    Direct(Writer<Output>),
    /// The mazes are held back until the last, because the file begins with their count, or because
    /// its format takes only one maze and a second must leave nothing written.
    Held(Writer<BufWriter<Spool>>, Output),
}

/// Text that is held back. Its errors name the temporary folder, which the user never asked for.
struct Spool(SpooledTempFile);

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).map_err(|error| {
            let folder = std::env::temp_dir();
            let text =
                format!("cannot write in the temporary folder {}: {error}", folder.display());
            io::Error::new(error.kind(), text)
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn is_binary(format: Format) -> bool {
    matches!(format, Format::Maz | Format::Npy | Format::Picture)
}

impl MazeFile {
    /// Refuses to send a binary format to a terminal.
    pub fn check_destination(format: Format, path: Option<&Path>) -> Result<()> {
        if is_binary(format) { Output::check_binary(path) } else { Ok(()) }
    }

    /// `count` is the number of mazes, if that is known beforehand.
    pub fn new(out: Output, format: Format, count: Option<u64>) -> Self {
        let body = match count {
            Some(count) => Body::Direct(Writer::with_count(out, format, count)),
            None if format == Format::Judge || is_binary(format) => {
                let held = BufWriter::new(Spool(SpooledTempFile::new(HELD_IN_MEMORY)));
                Body::Held(Writer::headless(held, format), out)
            }
            None => Body::Direct(Writer::new(out, format)),
        };
        Self { body, written: 0, notes_printed: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.written == 0
    }

    pub fn write(&mut self, entry: &Entry) -> candycorn::Result<()> {
        let notes = match &mut self.body {
            Body::Direct(writer) => writer.write(entry).map(|()| writer.warnings())?,
            Body::Held(writer, _) => writer.write(entry).map(|()| writer.warnings())?,
        };
        for note in &notes[self.notes_printed..] {
            report::note(note.text());
        }
        self.notes_printed = notes.len();
        self.written += 1;
        Ok(())
    }

    pub fn commit(self) -> Result<()> {
        match self.body {
            Body::Direct(writer) => writer.into_inner().commit(),
            Body::Held(writer, mut out) => {
                out.write_all(&writer.head()?)?;
                let Spool(mut held) =
                    writer.into_inner().into_inner().map_err(io::IntoInnerError::into_error)?;
                held.rewind()?;
                io::copy(&mut held, &mut out)?;
                out.commit()
            }
        }
    }
}
