//! Where a command writes: standard output, or a file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use atomic_write_file::AtomicWriteFile;
use candycorn::{Entry, Format, Unit, Writer};
use same_file::Handle;
use tempfile::SpooledTempFile;

use crate::report;

pub struct Output {
    sink: BufWriter<Sink>,
    name: String,
}

enum Sink {
    /// Standard output, or a device or a pipe, which cannot be replaced.
    Stream(Box<dyn Write + Send>),
    File(AtomicWriteFile),
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stream(stream) => stream.write(bytes),
            Self::File(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Stream(stream) => stream.flush(),
            Self::File(file) => file.flush(),
        }
    }
}

/// `None` for `-`, which is standard output.
pub fn file(path: Option<&Path>) -> Option<&Path> {
    path.filter(|&path| path != Path::new("-"))
}

/// A path's ending, in lower case.
pub fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Output {
    /// Refuses a path that is one of `inputs`, under any name.
    pub fn create(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Self> {
        let buffered = |sink, name| Self { sink: BufWriter::with_capacity(128 << 10, sink), name };
        let Some(path) = file(path) else {
            return Ok(buffered(
                Sink::Stream(Box::new(io::stdout())),
                "standard output".to_owned(),
            ));
        };
        let name = path.display().to_string();
        if path.is_file() && inputs.iter().any(|input| is_same_file(input, path)) {
            bail!("{name} is also an input, and would be overwritten; choose another name");
        }
        let sink = match fs::metadata(path) {
            Ok(found) if !found.is_file() => {
                File::create(path).map(|device| Sink::Stream(Box::new(device)))
            }
            // Writing to a link writes to its target.
            _ => AtomicWriteFile::open(fs::canonicalize(path).as_deref().unwrap_or(path))
                .map(Sink::File),
        };
        Ok(buffered(sink.with_context(|| format!("cannot write {name}"))?, name))
    }

    /// Refuses to send binary data to a terminal.
    pub fn check_binary(path: Option<&Path>) -> Result<()> {
        if file(path).is_none() && io::stdout().is_terminal() {
            bail!("this format is binary; give -o FILE, or redirect the output");
        }
        Ok(())
    }

    /// Until this, a file does not exist, or keeps what it held.
    pub fn commit(mut self) -> Result<()> {
        self.flush()?;
        match self.sink.into_parts().0 {
            Sink::File(file) => {
                file.commit().with_context(|| format!("cannot write {}", self.name))
            }
            Sink::Stream(_) => Ok(()),
        }
    }

    fn explain(&self, error: &io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("cannot write {}: {error}", self.name))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink.write(bytes).map_err(|error| self.explain(&error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush().map_err(|error| self.explain(&error))
    }
}

fn is_same_file(input: &Path, output: &Path) -> bool {
    let input = match input {
        _ if input == Path::new("-") => Handle::stdin().ok(),
        _ if input.is_file() => Handle::from_path(input).ok(),
        _ => None,
    };
    input.is_some() && input == Handle::from_path(output).ok()
}

/// A format that mazes can be written in.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Target {
    /// The contest's format
    Judge,
    /// Bare rows of #, ., S and E
    Grid,
    /// Thin walls drawn with +---+
    Lines,
    /// Binary micromouse, 16x16 or 32x32
    Maz,
    /// A PNG of one pixel a square
    #[value(alias = "picture")]
    Png,
}

impl Target {
    /// The format that a file's ending asks for, given the unit of what goes in it.
    pub fn of_ending(path: &Path, unit: Unit) -> Result<Self> {
        Ok(match &*ending(path) {
            "in" => Self::Judge,
            "txt" if unit == Unit::Cells => Self::Lines,
            "txt" => Self::Grid,
            "maz" => Self::Maz,
            "png" => Self::Png,
            _ => bail!(
                "cannot tell a format from the name {}; end it in .in, .txt, .maz or .png",
                path.display()
            ),
        })
    }

    pub fn format(self) -> Format {
        match self {
            Self::Judge => Format::Judge,
            Self::Grid => Format::Grid,
            Self::Lines => Format::Lines,
            Self::Maz => Format::Maz,
            Self::Png => Format::Picture,
        }
    }

    pub fn is_binary(self) -> bool {
        matches!(self, Self::Maz | Self::Png)
    }
}

/// Writes mazes to an [`Output`], and prints each note about them once.
pub struct MazeFile {
    body: Body,
    note: Option<&'static str>,
}

enum Body {
    Direct(Writer<Output>),
    /// Held back: a judge file begins with its count, and a binary one must not get a second maze.
    Held {
        writer: Writer<BufWriter<SpooledTempFile>>,
        out: Output,
        count: Option<u64>,
    },
}

impl MazeFile {
    pub fn new(out: Output, target: Target, count: Option<u64>) -> Self {
        let body = match (count, target) {
            (Some(count), _) => Body::Direct(Writer::with_count(out, target.format(), count)),
            (None, Target::Grid | Target::Lines) => Body::Direct(Writer::new(out, target.format())),
            (None, _) => {
                let writer =
                    Writer::new(BufWriter::new(SpooledTempFile::new(8 << 20)), target.format());
                Body::Held { writer, out, count: (target == Target::Judge).then_some(0) }
            }
        };
        Self { body, note: None }
    }

    pub fn write(&mut self, entry: &Entry) -> candycorn::Result<()> {
        let note = match &mut self.body {
            Body::Direct(writer) => writer.write(entry)?,
            Body::Held { writer, count, .. } => {
                writer.write(entry).inspect(|_| *count = count.map(|count| count + 1))?
            }
        };
        if let Some(text) = note.filter(|_| note != self.note) {
            report::note(text);
            self.note = note;
        }
        Ok(())
    }

    pub fn commit(self) -> Result<()> {
        match self.body {
            Body::Direct(writer) => writer.into_inner().commit(),
            Body::Held { writer, mut out, count } => {
                count.into_iter().try_for_each(|count| writeln!(out, "{count}"))?;
                let mut held =
                    writer.into_inner().into_inner().map_err(io::IntoInnerError::into_error)?;
                held.rewind()?;
                io::copy(&mut held, &mut out)?;
                out.commit()
            }
        }
    }
}
