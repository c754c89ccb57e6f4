//! Where generated mazes go: into a file of mazes, or into drawings of the bare puzzles.

use std::path::Path;

use anyhow::Result;
use candycorn::draw::{Book, Medium, Paper, Scene};
use candycorn::{Entry, Format};

use crate::input::ReadFiles;
use crate::output::{self, MazeFile, Output, Series};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Mazes(Format),
    Drawing(Medium),
}

impl Kind {
    /// Refuses `count` mazes of this size in squares, if the file or files at `path` cannot hold them.
    pub fn check_size(self, path: Option<&Path>, size: [usize; 2], count: u64) -> Result<()> {
        let in_a_file = if Series::of(path, &ReadFiles::default()).is_some() { 1 } else { count };
        match self {
            Self::Mazes(format) => format.check_size(size, in_a_file)?,
            Self::Drawing(medium) => medium.check_size(size, in_a_file)?,
        }
        Ok(())
    }
}

pub enum Target {
    Mazes(MazeFile),
    Book(Book, Output),
    /// A drawing of one maze.
    Picture(Medium, Output),
    Series(Kind, Series),
}

impl Target {
    pub fn create(kind: Kind, path: Option<&Path>, count: u64, inputs: &ReadFiles) -> Result<Self> {
        if let Some(series) = Series::of(path, inputs) {
            return Ok(Self::Series(kind, series));
        }
        if let Kind::Mazes(format) = kind {
            MazeFile::check_destination(format, path)?;
        }
        Ok(Self::new(kind, Output::create(path, inputs)?, count))
    }

    fn new(kind: Kind, out: Output, count: u64) -> Self {
        match kind {
            Kind::Mazes(format) => Self::Mazes(MazeFile::new(out, format, Some(count))),
            Kind::Drawing(Medium::Pdf) => Self::Book(Book::new(Paper::A4).routes(&[]), out),
            Kind::Drawing(medium) => Self::Picture(medium, out),
        }
    }

    pub fn write(&mut self, number: u64, entry: Entry) -> Result<()> {
        match self {
            Self::Mazes(file) => file.write(&entry)?,
            Self::Book(book, _) => book.push(entry, format!("Maze {number}"))?,
            Self::Picture(medium, out) => Scene::new(&entry).routes(&[]).write(*medium, out)?,
            Self::Series(kind, series) => {
                let mut one = Self::new(*kind, series.create(number)?, 1);
                one.write(number, entry)?;
                one.commit()?;
            }
        }
        Ok(())
    }

    pub fn commit(self) -> Result<()> {
        match self {
            Self::Mazes(file) => file.commit(),
            Self::Book(book, out) => output::commit_book(&book, out),
            Self::Picture(_, out) => out.commit(),
            Self::Series(..) => Ok(()),
        }
    }
}
