//! Standard output, or a file that appears whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::replace::Replacement;
use crate::input::{ReadFiles, is_standard};

/// Linux gives up on a chain of links after as many.
const MOST_LINKS: usize = 40;

/// `None` for `-`, which is standard output.
pub fn file(path: Option<&Path>) -> Option<&Path> {
    path.filter(|path| !is_standard(path))
}

/// A path's ending, in lower case.
pub fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Refuses two names for one output, of which the second would replace the first. [`Output::commit`]
/// would refuse it too, but only after the work.
pub fn check_apart(first: Option<&Path>, second: Option<&Path>) -> Result<()> {
    let (Some(first), Some(second)) = (first, second) else { return Ok(()) };
    let is_same = matches!((resolve(first), resolve(second)), (Ok(a), Ok(b)) if a == b);
    ensure!(!is_same, "{} is named for two outputs; choose another name for one", first.display());
    Ok(())
}

pub struct Output {
    sink: BufWriter<Sink>,
    /// `None` for standard output.
    path: Option<PathBuf>,
    inputs: ReadFiles,
}

impl Output {
    pub fn stdout() -> Self {
        Self::new(Sink::Stream(Box::new(io::stdout())), None, ReadFiles::default())
    }

    /// Refuses a path that is one of `inputs`, under any name.
    pub fn create(path: Option<&Path>, inputs: &ReadFiles) -> Result<Self> {
        let Some(path) = file(path) else { return Ok(Self::stdout()) };
        inputs.check_unread(path)?;
        let sink = Sink::open(path).with_context(|| format!("cannot write {}", path.display()))?;
        if let Sink::File(_) = sink {
            inputs.check_unwritten(path)?;
        }
        Ok(Self::new(sink, Some(path.to_owned()), inputs.clone()))
    }

    fn new(sink: Sink, path: Option<PathBuf>, inputs: ReadFiles) -> Self {
        Self { sink: BufWriter::with_capacity(128 << 10, sink), path, inputs }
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
        if let (Sink::File(file), Some(path)) = (self.sink.into_parts().0, &self.path) {
            // Other files may have been read or written since the first check.
            self.inputs.check_unread(path)?;
            self.inputs.check_unwritten(path)?;
            file.commit().with_context(|| format!("cannot write {}", path.display()))?;
            self.inputs.add_written(path);
        }
        Ok(())
    }

    fn explain(&self, error: &io::Error) -> io::Error {
        let name = self.path.as_deref().unwrap_or(Path::new("standard output")).display();
        io::Error::new(error.kind(), format!("cannot write {name}: {error}"))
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

enum Sink {
    /// Standard output, a device, a pipe or an open descriptor, none of which can be replaced.
    Stream(Box<dyn Write + Send>),
    File(Replacement),
}

impl Sink {
    fn open(path: &Path) -> Result<Self> {
        let path = resolve(path)?;
        if is_descriptor(&path) {
            return Ok(Self::Stream(open_descriptor(&path)?));
        }
        if let Ok(found) = fs::metadata(&path) {
            if !found.is_file() {
                return Ok(Self::Stream(Box::new(File::create(path)?)));
            }
            // Replacing a file takes only the right to write to its folder, so its own is tried.
            ensure!(!found.permissions().readonly(), "it is read-only");
            OpenOptions::new().write(true).open(&path)?;
        }
        Ok(Self::File(Replacement::begin(&path)?))
    }
}

/// The absolute path of the file that writing to `path` would write, which need not exist yet.
fn resolve(path: &Path) -> Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let text = path.to_string_lossy();
        let last = text.rsplit(path::is_separator).next().unwrap_or_default();
        ensure!(
            !matches!(last, "" | "." | "..") && !path.is_dir(),
            "that names a folder; add the name of a file"
        );
        let folder = fs::canonicalize(path.with_file_name("."))?;
        path = folder.join(path.file_name().unwrap_or_default());
        match fs::read_link(&path) {
            Ok(target) if !is_descriptor(&path) => path = folder.join(target),
            _ => return Ok(path),
        }
    }
    bail!("its links go round in a circle")
}

/// Whether a resolved path stands for an open descriptor, as `/dev/fd/1` does.
fn is_descriptor(path: &Path) -> bool {
    path.parent().is_some_and(|folder| {
        folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd")
    })
}

/// The shell has opened the descriptor, and has already decided whether what it held is kept.
fn open_descriptor(path: &Path) -> io::Result<Box<dyn Write + Send>> {
    let is_ours = fs::canonicalize("/dev/fd").is_ok_and(|ours| Some(&*ours) == path.parent());
    Ok(match path.file_name().and_then(|name| name.to_str()) {
        Some("1") if is_ours => Box::new(io::stdout()),
        Some("2") if is_ours => Box::new(io::stderr()),
        _ => Box::new(OpenOptions::new().append(true).open(path)?),
    })
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stream(stream) => stream.write(bytes),
            Self::File(file) => file.content.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Stream(stream) => stream.flush(),
            Self::File(_) => Ok(()),
        }
    }
}
