//! Many mazes as one book: their pages, in order, and their answers after them.

use std::io::Write;

use super::pdf::{Book, Extent, Paper};
use super::scene::Scene;
use crate::error::{Error, Result};
use crate::format::Entry;
use crate::solve::Walk;

/// Gathers mazes, and makes a [`Book`] of them with a titled page each.
///
/// ```
/// use candycorn::draw::{Binder, Paper};
/// use candycorn::generate::Recipe;
///
/// let generator = Recipe::cells(12, 16).seeded(1)?;
/// let mut binder = Binder::new(Paper::A4).answers();
/// for number in 1..=3 {
///     binder.push(generator.maze(number)?.into(), format!("Puzzle {number}"))?;
/// }
/// let mut pdf = Vec::new();
/// binder.write(&mut pdf)?;
/// # Ok::<(), candycorn::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Binder {
    paper: Paper,
    walks: Vec<Walk>,
    overlay: bool,
    answers: bool,
    is_on_picture: bool,
    mazes: Vec<(Entry, String)>,
    extent: Extent,
}

impl Binder {
    /// No mazes yet. Each will be drawn with all three routes.
    pub fn new(paper: Paper) -> Self {
        let (walks, mazes, extent) = (Walk::CONTEST.to_vec(), Vec::new(), Extent::default());
        Self { paper, walks, overlay: false, answers: false, is_on_picture: false, mazes, extent }
    }

    /// As [`Scene::routes`], for every maze.
    pub fn routes(self, walks: &[Walk]) -> Self {
        Self { walks: walks.to_vec(), ..self }
    }

    /// As [`Scene::overlay`], for every maze.
    pub fn overlay(self) -> Self {
        Self { overlay: true, ..self }
    }

    /// As [`Scene::on_picture`], for every maze.
    #[cfg(feature = "pictures")]
    pub fn on_picture(self) -> Self {
        Self { is_on_picture: true, ..self }
    }

    /// Puts the bare puzzles first, and the pages with routes after them all.
    pub fn answers(self) -> Self {
        Self { answers: true, ..self }
    }

    /// Adds a maze under `title`.
    ///
    /// # Errors
    ///
    /// If it would take the book past a limit of [`Book::add`]. Nothing has been drawn yet.
    pub fn push(&mut self, entry: Entry, title: impl Into<String>) -> Result<()> {
        let title = title.into();
        let mut extent = self.extent.with(&self.solution(&entry, &title)?)?;
        if self.answers {
            extent = extent.with(&self.puzzle(&entry, &title)?)?;
        }
        self.extent = extent;
        self.mazes.push((entry, title));
        Ok(())
    }

    /// Draws the book and writes it.
    ///
    /// # Errors
    ///
    /// If it has no maze, if memory runs out, or if writing fails.
    pub fn write(&self, out: impl Write) -> Result<()> {
        if self.mazes.is_empty() {
            return Err(Error::invalid("no maze in the input"));
        }
        let mut book = Book::new(self.paper);
        if self.answers {
            for (entry, title) in &self.mazes {
                book.add(&self.puzzle(entry, title)?)?;
            }
        }
        for (entry, title) in &self.mazes {
            book.add(&self.solution(entry, title)?)?;
        }
        book.write(out)
    }

    fn puzzle<'a>(&self, entry: &'a Entry, title: &str) -> Result<Scene<'a>> {
        let scene = Scene::new(entry).routes(&[]).title(title);
        match self.is_on_picture {
            #[cfg(feature = "pictures")]
            true => scene.on_picture(),
            _ => Ok(scene),
        }
    }

    fn solution<'a>(&self, entry: &'a Entry, title: &str) -> Result<Scene<'a>> {
        let prefix = if self.answers { "Answer to " } else { "" };
        let scene = self.puzzle(entry, &format!("{prefix}{title}"))?.routes(&self.walks);
        Ok(if self.overlay { scene.overlay() } else { scene })
    }
}
