//! Many mazes as one PDF: a title, their pages in order, and their answers after them.

mod fitting;
pub mod pages;
mod parts;
mod writer;

use std::borrow::Cow;
use std::io::Write;
use std::num::NonZeroUsize;

use crate::draw::paint::{pdf::Pdf, text::missing_letters};
use crate::draw::scene::{Scene, length::Length, look::Look, safe_title};
use crate::format::Entry;
use crate::message::{Advice, Error, Result};
use crate::solve::Walk;
use crate::system::memory;
use pages::Pages;
use writer::PageWriter;

/// A pencil cannot follow a narrower corridor.
const NARROWEST: Length = Length::millimetres(1.5);

/// Refuses a book of so many pages and squares, if that is past the limit.
pub(super) fn check_extent(pages: u64, squares: u64) -> Result<()> {
    if pages > 10_000 || squares > 100_000_000 {
        let message = "the PDF would be past the limit of 10,000 pages and 100 million squares";
        return Err(Error::limit(message).with_hint("draw fewer mazes, such as the best by rank"));
    }
    Ok(())
}

/// A PDF of numbered pages. It holds only its mazes, and draws each page as it is written.
///
/// ```
/// use std::num::NonZeroUsize;
///
/// use candycorn::draw::{Book, Look, Paper, Scene};
/// use candycorn::generate::Recipe;
///
/// let (generator, four) = (Recipe::cells(12, 16).seeded(1)?, NonZeroUsize::new(4).unwrap());
/// let mut book = Book::new(Paper::A4).title("Mazes").answers_per_page(four).look(Look::new().mono());
/// book.push(generator.maze(1)?.into(), "Puzzle 1")?;
/// book.add(&Scene::new(&generator.maze(2)?.into()).overlay().title("One in colour"))?;
/// let mut pdf = Vec::new();
/// let warnings = book.write(&mut pdf)?;
/// assert!(pdf.starts_with(b"%PDF") && warnings.is_empty());
/// # Ok::<(), candycorn::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Book {
    pages: Pages,
    title: Option<String>,
    heading: Option<String>,
    per_page: usize,
    has_answers: bool,
    answers_per_page: Option<usize>,
    scenes: Vec<Scene<'static>>,
    squares: u64,
    // How `push` makes a scene of a maze.
    look: Look,
    walks: Vec<Walk>,
}

/// Another name for [`Book`].
pub type Binder = Book;

impl Book {
    /// A book with no mazes yet. Each will have a page.
    pub fn new(pages: impl Into<Pages>) -> Self {
        Self {
            pages: pages.into(),
            title: None,
            heading: None,
            per_page: 1,
            has_answers: false,
            answers_per_page: None,
            scenes: Vec::new(),
            squares: 0,
            look: Look::new(),
            walks: Walk::CONTEST.to_vec(),
        }
    }

    /// Adds a title page.
    pub fn title(self, title: &str) -> Self {
        Self { title: Some(safe_title(title)), ..self }
    }

    /// Heads the first page of mazes with a title, which then needs no page of its own.
    pub fn heading(self, title: &str) -> Self {
        Self { heading: Some(safe_title(title)), ..self }
    }

    /// As [`Scene::look`], for the title page and every maze that is pushed.
    pub fn look(self, look: Look) -> Self {
        Self { look, ..self }
    }

    /// As [`Scene::routes`], for every maze that is pushed.
    pub fn routes(self, walks: &[Walk]) -> Self {
        Self { walks: walks.to_vec(), ..self }
    }

    /// Puts so many mazes on a page, up to 100.
    pub fn per_page(self, mazes: NonZeroUsize) -> Self {
        Self { per_page: mazes.get(), ..self }
    }

    /// Puts the bare puzzles first, each with the page of its answer, and the routes after them all.
    pub fn answers(self) -> Self {
        Self { has_answers: true, ..self }
    }

    /// [`Book::answers`], with so many on a page. Otherwise there are as many as there are puzzles.
    pub fn answers_per_page(self, mazes: NonZeroUsize) -> Self {
        Self { answers_per_page: Some(mazes.get()), ..self.answers() }
    }

    /// Adds a maze under `title`, with the book's own routes and look.
    ///
    /// # Errors
    ///
    /// If the pages have no room, if the maze has more squares than 2,001×2,001, or if the book
    /// would have over 10,000 pages or 100 million squares.
    pub fn push(&mut self, entry: Entry, title: impl Into<String>) -> Result<()> {
        let scene = Scene::of(Cow::Owned(entry)).title(&title.into());
        self.keep(scene.routes(&self.walks).look(self.look))
    }

    /// Adds a scene as it is. A plan with a [grid](Look::grid) that would be too small to read is
    /// followed by its parts, which overlap. It fails as [`Book::push`] does.
    pub fn add(&mut self, scene: &Scene<'_>) -> Result<()> {
        scene.check_vector_size()?;
        // A copy cannot fail softly. It takes up to two bits a square, and its exits.
        memory::check_room(scene.layout().area() / 4 + size_of_val(scene.entry.ends().1))?;
        self.keep(scene.with_entry(Cow::Owned(Entry::clone(&scene.entry))))
    }

    fn keep(&mut self, scene: Scene<'static>) -> Result<()> {
        /// So many pixels of a picture take about the room of one square.
        const PIXELS_A_SQUARE: u64 = 8;
        self.pages.check()?;
        if self.per_page.max(self.solved_per_page()) > 100 {
            return Err(Error::limit("the limit is 100 mazes a page"));
        }
        scene.check_vector_size()?;
        scene.check_look()?;
        let (count, puzzles) = (self.scenes.len() + 1, usize::from(self.has_answers));
        let pages =
            puzzles * count.div_ceil(self.per_page) + count.div_ceil(self.solved_per_page());
        let each = match scene.picture_size() {
            Some([width, height]) => width as u64 * height as u64 / PIXELS_A_SQUARE,
            None => scene.layout().area() as u64,
        };
        let squares = self.squares + each * (scene.panels().len() + puzzles) as u64;
        check_extent(u64::from(self.title.is_some()) + pages as u64, squares)?;
        memory::push(&mut self.scenes, scene)?;
        self.squares = squares;
        Ok(())
    }

    /// Draws the book and writes it. Returns its warnings, some of which only drawing can find.
    ///
    /// # Errors
    ///
    /// If it has no maze, if a maze does not fit on its page, if memory runs out, or if writing
    /// fails. The pages before that one have been written.
    pub fn write(&self, mut out: impl Write) -> Result<Vec<Advice>> {
        self.write_to(&mut out)
    }

    fn write_to(&self, out: &mut dyn Write) -> Result<Vec<Advice>> {
        if self.scenes.is_empty() {
            return Err(Error::invalid("no maze in the input"));
        }
        let answer_pages = self.answer_pages()?;
        let pdf = Pdf::new(out, self.pages.size());
        let heading = self.heading.as_deref().map(|heading| (heading, self.look));
        let mut writer = PageWriter { pdf, pages: self.pages, heading, narrowest: None };
        if let Some(title) = &self.title {
            writer.title_page(title, self.look)?;
        }
        let groups = self.scenes.chunks(self.per_page).zip(answer_pages.chunks(self.per_page));
        for (group, pages) in groups.filter(|_| self.has_answers) {
            let puzzles = group.iter().zip(pages).map(|(scene, &page)| puzzle(scene, page));
            writer.scenes(&Vec::from_iter(puzzles), self.per_page)?;
        }
        for group in self.scenes.chunks(self.solved_per_page()) {
            let solved = Vec::from_iter(group.iter().map(|scene| self.solved(scene)));
            writer.scenes(&solved, self.solved_per_page())?;
        }
        writer.pdf.finish(self.title.as_deref().or(self.heading.as_deref()))?;

        let mut warnings = Vec::from_iter(self.scenes.iter().find_map(Scene::look_warning));
        if let Some((corridor, page)) = writer.narrowest.filter(|it| it.0 < NARROWEST) {
            warnings.push(Advice::new(format!(
                "the corridors on page {page} are only {corridor} wide, and under {NARROWEST} is too small \
                 to print well; use larger paper, or fewer routes or mazes a page"
            )));
        }
        let titles = self.scenes.iter().map(|scene| (&scene.title, !scene.look.is_mono));
        warnings.extend(missing_letters(
            titles.chain([&self.title, &self.heading].map(|it| (it, !self.look.is_mono))),
        ));
        Ok(warnings)
    }

    fn solved_per_page(&self) -> usize {
        self.answers_per_page.unwrap_or(self.per_page)
    }

    /// The page that each scene's routes are on. Parts of plans may take the book past its limit.
    fn answer_pages(&self) -> Result<Vec<usize>> {
        let length = |scene: Scene<'_>, places| {
            parts::of(&scene, places, 0, self.pages.room()).map(|parts| 1 + parts.len())
        };
        let (mut last, mut pages) = (usize::from(self.title.is_some()), Vec::new());
        for group in self.scenes.chunks(self.per_page).filter(|_| self.has_answers) {
            // A note takes one line whatever it says, so any page number will do for measuring.
            last += length(puzzle(&group[0], 0), self.per_page)?;
        }
        for group in self.scenes.chunks(self.solved_per_page()) {
            memory::reserve(&mut pages, group.len())?;
            pages.extend(group.iter().map(|_| last + 1));
            last += length(self.solved(&group[0]), self.solved_per_page())?;
        }
        check_extent(last as u64, self.squares).map(|()| pages)
    }

    fn solved<'a>(&self, scene: &'a Scene<'_>) -> Scene<'a> {
        let mut solved = scene.with_entry(Cow::Borrowed(&scene.entry));
        if let Some(title) = solved.title.as_mut().filter(|_| self.has_answers) {
            title.insert_str(0, "Answer to ");
        }
        solved
    }
}

fn puzzle<'a>(scene: &'a Scene<'_>, answer_page: usize) -> Scene<'a> {
    let mut puzzle = scene.with_entry(Cow::Borrowed(&scene.entry)).routes(&[]);
    puzzle.note = Some(format!("Answer on page {answer_page}"));
    puzzle
}
