//! Where generated mazes go: into a file of mazes, or into drawings of the bare puzzles.

use std::path::Path;

use anyhow::{Result, ensure};
use candycorn::draw::{Book, Medium, Paper, Scene};
use candycorn::{Entry, Format};

use crate::input::ReadFiles;
use crate::output::{self, MazeFile, Output, Series};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Mazes(Format),
    Drawing(Medium),
}

pub enum Target {
    Mazes(MazeFile),
    Book(Book, Output),
    /// Until its one maze has come.
    Picture(Medium, Option<Output>),
    Series(Kind, Series),
}

impl Target {
    pub fn create(kind: Kind, path: Option<&Path>, count: u64, inputs: &ReadFiles) -> Result<Self> {
        match Series::of(path, inputs) {
            Some(series) => Ok(Self::Series(kind, series)),
            None => {
                if let Kind::Mazes(format) = kind {
                    MazeFile::check_destination(format, path)?;
                }
                Self::new(kind, Output::create(path, inputs)?, count)
            }
        }
    }

    fn new(kind: Kind, out: Output, count: u64) -> Result<Self> {
        Ok(match kind {
            Kind::Mazes(format) => Self::Mazes(MazeFile::new(out, format, Some(count))),
            Kind::Drawing(Medium::Pdf) => Self::Book(Book::new(Paper::A4).routes(&[]), out),
            Kind::Drawing(medium) => {
                ensure!(
                    count == 1,
                    "an SVG holds one maze; give -o 'maze-{{}}.svg', or -o FILE.pdf"
                );
                Self::Picture(medium, Some(out))
            }
        })
    }

    pub fn write(&mut self, number: u64, entry: Entry) -> Result<()> {
        match self {
            Self::Mazes(file) => file.write(&entry)?,
            Self::Book(book, _) => book.push(entry, format!("Maze {number}"))?,
            Self::Picture(medium, out) => {
                if let Some(mut out) = out.take() {
                    Scene::new(&entry).routes(&[]).write(*medium, &mut out)?;
                    out.commit()?;
                }
            }
            Self::Series(kind, series) => {
                let mut one = Self::new(*kind, series.create(number)?, 1)?;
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
            Self::Picture(..) | Self::Series(..) => Ok(()),
        }
    }
}
