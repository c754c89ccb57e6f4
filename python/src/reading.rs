//! The mazes of a file, or of bytes, one at a time.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use candycorn::Entry;
use pyo3::prelude::*;

use crate::fault::{Fault, Result, worded};
use crate::maze::Maze;
use crate::values::{EndTuple, choice, end};
use crate::work::detached;

#[derive(FromPyObject)]
enum Spot {
    Symbol(String),
    At(EndTuple),
}

/// The fields of the Python class `Reading`.
#[derive(FromPyObject)]
struct Options {
    format: Option<String>,
    start: Option<Spot>,
    exits: Vec<Spot>,
    facing: Option<String>,
    wall: Option<String>,
    floor: Option<String>,
}

type Entries = Box<dyn Iterator<Item = candycorn::Result<Entry>> + Send>;

impl Options {
    fn apply<R: std::io::Read + Send + 'static>(
        &self,
        mut reader: candycorn::Reader<R>,
    ) -> Result<Entries> {
        if let Some(format) = &self.format {
            reader = reader.format(choice("format", format)?);
        }
        reader = match &self.start {
            Some(Spot::Symbol(symbol)) => reader.start_symbol(symbol),
            Some(Spot::At(start)) => reader.start_at(end("start", start)?),
            None => reader,
        };
        for exit in &self.exits {
            reader = match exit {
                Spot::Symbol(symbol) => reader.exit_symbol(symbol),
                Spot::At(exit) => reader.exit_at(end("exit", exit)?),
            };
        }
        if let Some(facing) = &self.facing {
            reader = reader.facing(choice("facing", facing)?);
        }
        if let Some(wall) = &self.wall {
            reader = reader.wall(wall);
        }
        if let Some(floor) = &self.floor {
            reader = reader.floor(floor);
        }
        Ok(Box::new(reader))
    }
}

#[pyclass(frozen, module = "candycorn._native")]
pub struct Reader {
    entries: Mutex<std::iter::Enumerate<Entries>>,
    path: Option<PathBuf>,
}

#[pymethods]
impl Reader {
    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf, options: Options) -> Result<Self> {
        let entries = detached(py, || options.apply(candycorn::Reader::open(&path)?));
        let entries = entries.map_err(|fault| fault.in_file(Some(&path)))?;
        Ok(Self { entries: Mutex::new(entries.enumerate()), path: Some(path) })
    }

    #[staticmethod]
    fn parse(data: Vec<u8>, options: Options) -> Result<Self> {
        let entries =
            options.apply(candycorn::Reader::new(std::io::Cursor::new(data)).self_contained())?;
        Ok(Self { entries: Mutex::new(entries.enumerate()), path: None })
    }

    /// The next maze, and what was assumed in reading it.
    fn read(&self, py: Python<'_>) -> Result<Option<(Maze, Vec<String>)>> {
        let read = detached(py, || {
            let next = self.entries.lock().unwrap_or_else(PoisonError::into_inner).next();
            let Some((index, entry)) = next else { return Ok(None) };
            let entry = entry.and_then(|entry| entry.maze().map(drop).map(|()| entry));
            let entry = entry.map_err(|error| Fault::from(error).at(index))?;
            let warnings = entry.advice().map(worded).collect();
            Ok(Some((Maze(entry), warnings)))
        });
        read.map_err(|fault| fault.in_file(self.path.as_deref()))
    }
}
