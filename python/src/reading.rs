//! The mazes of a file, or of bytes, one at a time.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use candycorn::Entry;
use candycorn::internal::{GivenEnd, ReadOptions};
use pyo3::prelude::*;

use crate::fault::{Fault, Result, worded};
use crate::maze::Maze;
use crate::values::{self, EndTuple, choice};
use crate::work::{abandonable, detached};

#[derive(FromPyObject)]
enum EndOrSymbol {
    Symbol(String),
    At(EndTuple),
}

/// The fields of the Python class `Reading`.
#[derive(FromPyObject)]
struct Options {
    format: Option<String>,
    start: Option<EndOrSymbol>,
    exits: Vec<EndOrSymbol>,
    facing: Option<String>,
    wall: Option<String>,
    floor: Option<String>,
}

type Entries = Box<dyn Iterator<Item = candycorn::Result<Entry>> + Send>;

impl Options {
    fn convert(self) -> Result<ReadOptions> {
        let given = |role, end: EndOrSymbol| match end {
            EndOrSymbol::Symbol(pixel) if pixel.ends_with("px") => Ok(pixel.parse()?),
            EndOrSymbol::Symbol(symbol) => Ok(GivenEnd::Symbol(symbol)),
            EndOrSymbol::At(at) => values::end(role, &at).map(GivenEnd::At),
        };
        Ok(ReadOptions {
            format: self.format.map(|name| choice("format", &name)).transpose()?,
            start: self.start.map(|start| given("start", start)).transpose()?,
            exits: self.exits.into_iter().map(|exit| given("exit", exit)).collect::<Result<_>>()?,
            facing: self.facing.map(|name| choice("facing", &name)).transpose()?,
            wall: self.wall.unwrap_or_default(),
            floor: self.floor.unwrap_or_default(),
            ..ReadOptions::default()
        })
    }
}

#[pyclass(frozen, module = "candycorn._native")]
pub struct Reader {
    entries: Arc<Mutex<std::iter::Enumerate<Entries>>>,
    has_begun: AtomicBool,
    path: Option<PathBuf>,
}

impl Reader {
    fn of(entries: Entries, path: Option<PathBuf>) -> Self {
        Self { entries: Arc::new(Mutex::new(entries.enumerate())), has_begun: false.into(), path }
    }
}

#[pymethods]
impl Reader {
    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf, options: Options) -> Result<Self> {
        let reader =
            detached(py, || Ok(candycorn::Reader::open(&path)?.with_options(options.convert()?)));
        let entries: Entries = Box::new(reader.map_err(|fault| fault.in_file(Some(&path)))?);
        Ok(Self::of(entries, Some(path)))
    }

    #[staticmethod]
    fn parse(data: Vec<u8>, options: Options) -> Result<Self> {
        let reader = candycorn::Reader::new(std::io::Cursor::new(data));
        let entries: Entries = Box::new(reader.with_options(options.convert()?).self_contained());
        Ok(Self::of(entries, None))
    }

    /// The next maze, and what was assumed in reading it.
    fn read(&self, py: Python<'_>) -> Result<Option<(Maze, Vec<String>)>> {
        let entries = Arc::clone(&self.entries);
        let read = move || {
            let next = entries.lock().unwrap_or_else(PoisonError::into_inner).next();
            let Some((index, entry)) = next else { return Ok(None) };
            let entry = entry.and_then(|entry| entry.check_ends().map(|()| entry));
            let mut entry = entry.map_err(|error| Fault::from(error).at(index))?;
            entry.check_route();
            let warnings = entry.warnings().iter().map(worded).collect();
            Ok(Some((Maze(entry), warnings)))
        };
        // Only the first can be a picture, which may take seconds.
        let is_first = !self.has_begun.swap(true, Ordering::Relaxed);
        let read = if is_first { abandonable(py, read) } else { detached(py, read) };
        read.map_err(|fault| fault.in_file(self.path.as_deref()))
    }
}
