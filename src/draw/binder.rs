//! Many mazes as one book: its title, their pages in order, and their answers after them.

use std::io::Write;
use std::num::NonZeroUsize;

use super::book::{Book, check_extent};
use super::look::Look;
use super::pages::Pages;
use super::scene::{Scene, titled};
use crate::format::Entry;
use crate::message::{Advice, Error, Result};
use crate::solve::Walk;

const MOST_A_PAGE: usize = 100;

/// Gathers mazes, and makes a [`Book`] of them.
///
/// ```
/// use std::num::NonZeroUsize;
///
/// use candycorn::draw::{Binder, Look, Paper};
/// use candycorn::generate::Recipe;
///
/// let (generator, four) = (Recipe::cells(12, 16).seeded(1)?, NonZeroUsize::new(4).unwrap());
/// let mut binder = Binder::new(Paper::A4).title("Mazes").answers_per_page(four).look(Look::new().mono());
/// for number in 1..=3 {
///     binder.push(generator.maze(number)?.into(), format!("Puzzle {number}"))?;
/// }
/// let mut pdf = Vec::new();
/// let warnings = binder.write(&mut pdf)?;
/// # Ok::<(), candycorn::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Binder {
    pages: Pages,
    title: Option<String>,
    look: Look,
    walks: Vec<Walk>,
    overlay: bool,
    is_on_picture: bool,
    per_page: usize,
    has_answers: bool,
    answers_per_page: Option<usize>,
    mazes: Vec<(Entry, String)>,
    squares: usize,
}

impl Binder {
    /// No mazes yet. Each will have a page, with all three routes.
    pub fn new(pages: impl Into<Pages>) -> Self {
        Self {
            pages: pages.into(),
            title: None,
            look: Look::new(),
            walks: Walk::CONTEST.to_vec(),
            overlay: false,
            is_on_picture: false,
            per_page: 1,
            has_answers: false,
            answers_per_page: None,
            mazes: Vec::new(),
            squares: 0,
        }
    }

    /// Adds a title page.
    pub fn title(self, title: &str) -> Self {
        Self { title: Some(titled(title)), ..self }
    }

    /// As [`Scene::look`], for every maze.
    pub fn look(self, look: Look) -> Self {
        Self { look, ..self }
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

    /// Puts so many mazes on a page, up to 100.
    pub fn per_page(self, mazes: NonZeroUsize) -> Self {
        Self { per_page: mazes.get(), ..self }
    }

    /// Puts the bare puzzles first, each with the page of its answer, and the routes after them all.
    pub fn answers(self) -> Self {
        Self { has_answers: true, ..self }
    }

    /// [`Binder::answers`], with so many on a page. Otherwise there are as many as there are puzzles.
    pub fn answers_per_page(self, mazes: NonZeroUsize) -> Self {
        Self { answers_per_page: Some(mazes.get()), ..self.answers() }
    }

    /// Adds a maze under `title`.
    ///
    /// # Errors
    ///
    /// If the pages have no room, or if the maze would take the book past a limit of [`Book::add`].
    /// Nothing has been drawn yet.
    pub fn push(&mut self, entry: Entry, title: impl Into<String>) -> Result<()> {
        self.pages.check()?;
        if self.per_page.max(self.solutions_per_page()) > MOST_A_PAGE {
            return Err(Error::limit("the limit is 100 mazes a page"));
        }
        let (title, count) = (title.into(), self.mazes.len() + 1);
        let solution = self.solution(&entry, &title)?;
        solution.check_vector_size()?;
        let mut squares = self.squares + solution.squares_drawn();
        let mut pages =
            usize::from(self.title.is_some()) + count.div_ceil(self.solutions_per_page());
        if self.has_answers {
            squares += self.puzzle(&entry, &title)?.squares_drawn();
            pages += count.div_ceil(self.per_page);
        }
        check_extent(pages, squares)?;
        self.squares = squares;
        self.mazes.push((entry, title));
        Ok(())
    }

    /// Draws the book and writes it. Returns what to tell the user of how it came out.
    ///
    /// # Errors
    ///
    /// If it has no maze, if a maze does not fit on its page, if memory runs out, or if writing fails.
    pub fn write(&self, out: impl Write) -> Result<Vec<Advice>> {
        if self.mazes.is_empty() {
            return Err(Error::invalid("no maze in the input"));
        }
        let mut book = Book::with_pages(self.pages);
        if let Some(title) = &self.title {
            book.add_title(title, self.look)?;
        }
        let solutions = self.mazes.iter().map(|(entry, title)| self.solution(entry, title));
        let solutions = solutions.collect::<Result<Vec<_>>>()?;
        if self.has_answers {
            let puzzles = self.mazes.iter().map(|(entry, title)| self.puzzle(entry, title));
            let mut puzzles = puzzles.collect::<Result<Vec<_>>>()?;
            // A note takes its line whatever its number, so a blank one tells how the puzzles fit.
            for puzzle in &mut puzzles {
                puzzle.note = Some(String::new());
            }
            let after =
                first_pages(&book, &puzzles, self.per_page, 1 + usize::from(self.title.is_some()))?;
            let answers =
                first_pages(&book, &solutions, self.solutions_per_page(), after[puzzles.len()])?;
            for (puzzle, page) in puzzles.iter_mut().zip(answers) {
                puzzle.note = Some(format!("Answer on page {page}"));
            }
            for page in puzzles.chunks(self.per_page) {
                book.add_several(page, self.per_page)?;
            }
        }
        for page in solutions.chunks(self.solutions_per_page()) {
            book.add_several(page, self.solutions_per_page())?;
        }
        let warnings =
            solutions.iter().flat_map(Scene::warnings).take(1).chain(book.warnings()).collect();
        book.write(out)?;
        Ok(warnings)
    }

    fn solutions_per_page(&self) -> usize {
        self.answers_per_page.unwrap_or(self.per_page)
    }

    fn puzzle<'a>(&self, entry: &'a Entry, title: &str) -> Result<Scene<'a>> {
        let scene = Scene::new(entry).routes(&[]).title(title).look(self.look);
        match self.is_on_picture {
            #[cfg(feature = "pictures")]
            true => scene.on_picture(),
            _ => Ok(scene),
        }
    }

    fn solution<'a>(&self, entry: &'a Entry, title: &str) -> Result<Scene<'a>> {
        let prefix = if self.has_answers { "Answer to " } else { "" };
        let scene = self.puzzle(entry, &format!("{prefix}{title}"))?.routes(&self.walks);
        Ok(if self.overlay { scene.overlay() } else { scene })
    }
}

/// The page that each scene would be on, from `page` onward, and then the page after them all.
fn first_pages(
    book: &Book,
    scenes: &[Scene<'_>],
    per_page: usize,
    mut page: usize,
) -> Result<Vec<usize>> {
    let mut pages = Vec::new();
    for together in scenes.chunks(per_page) {
        pages.extend(together.iter().map(|_| page));
        page += if per_page == 1 { book.pages_for(&together[0])? } else { 1 };
    }
    pages.push(page);
    Ok(pages)
}
