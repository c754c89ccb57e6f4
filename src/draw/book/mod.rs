//! Many mazes as one PDF: a title, their pages in order, and their answers after them.

mod fitting;
pub mod pages;
mod parts;
mod printer;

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
use parts::PlanParts;
use printer::Printer;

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
    per_page: usize,
    has_answers: bool,
    answers_per_page: Option<usize>,
    scenes: Vec<Scene<'static>>,
    squares: u64,
    // How `push` makes a scene of a maze.
    look: Look,
    walks: Vec<Walk>,
    is_overlay: bool,
    is_on_picture: bool,
}

/// Another name for [`Book`].
pub type Binder = Book;

impl Book {
    /// A book with no mazes yet. Each will have a page.
    pub fn new(pages: impl Into<Pages>) -> Self {
        Self {
            pages: pages.into(),
            title: None,
            per_page: 1,
            has_answers: false,
            answers_per_page: None,
            scenes: Vec::new(),
            squares: 0,
            look: Look::new(),
            walks: Walk::CONTEST.to_vec(),
            is_overlay: false,
            is_on_picture: false,
        }
    }

    /// Adds a title page.
    pub fn title(self, title: &str) -> Self {
        Self { title: Some(safe_title(title)), ..self }
    }

    /// As [`Scene::look`], for the title page and every maze that is pushed.
    pub fn look(self, look: Look) -> Self {
        Self { look, ..self }
    }

    /// As [`Scene::routes`], for every maze that is pushed.
    pub fn routes(self, walks: &[Walk]) -> Self {
        Self { walks: walks.to_vec(), ..self }
    }

    /// As [`Scene::overlay`], for every maze that is pushed.
    pub fn overlay(self) -> Self {
        Self { is_overlay: true, ..self }
    }

    /// As [`Scene::on_picture`], for every maze that is pushed.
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
        let scene =
            Scene::of(Cow::Owned(entry)).title(&title.into()).routes(&self.walks).look(self.look);
        let scene = if self.is_overlay { scene.overlay() } else { scene };
        self.keep(if self.is_on_picture { scene.on_picture()? } else { scene })
    }

    /// Adds a scene as it is. A plan with a [grid](Look::grid) that would be too small to read is
    /// followed by its parts, which overlap.
    ///
    /// # Errors
    ///
    /// As for [`Book::push`].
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
        memory::reserve(&mut self.scenes, 1)?;
        self.scenes.push(scene);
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
        // A note takes one line whatever it says, so the puzzles can be measured without theirs.
        let (mut last_page, puzzles) =
            (usize::from(self.title.is_some()), |index| self.puzzle(index, 0));
        if self.has_answers {
            self.paginate(&mut last_page, self.per_page, puzzles)?;
        }
        let answer_pages =
            self.paginate(&mut last_page, self.solved_per_page(), |it| self.solved(it))?;
        check_extent(last_page as u64, self.squares)?;

        let mut printer =
            Printer { pdf: Pdf::new(out), pages: self.pages, count: 0, narrowest: None };
        if let Some(title) = &self.title {
            printer.title_page(title, self.look)?;
        }
        for indices in self.groups(self.per_page).filter(|_| self.has_answers) {
            let puzzle = |it: usize| self.puzzle(it, answer_pages[it / self.solved_per_page()]);
            printer.scenes(&Vec::from_iter(indices.map(puzzle)), self.per_page)?;
        }
        for indices in self.groups(self.solved_per_page()) {
            printer.scenes(
                &Vec::from_iter(indices.map(|it| self.solved(it))),
                self.solved_per_page(),
            )?;
        }
        printer.pdf.finish(self.title.as_deref())?;

        let narrow = printer.narrowest.filter(|it| it.0 < NARROWEST).map(|(corridor, page)| {
            Advice::new(format!(
                "the corridors on page {page} are only {corridor} wide, and under {NARROWEST} is too small \
                 to print well; use larger paper, or fewer routes or mazes a page"
            ))
        });
        let titles = self.scenes.iter().map(|scene| (&scene.title, scene.look));
        let letters = missing_letters(
            titles
                .chain([(&self.title, self.look)])
                .filter_map(|(title, look)| Some((title.as_deref()?, !look.is_mono))),
        );
        Ok([self.scenes.iter().find_map(Scene::look_warning), narrow, letters]
            .into_iter()
            .flatten()
            .collect())
    }

    fn solved_per_page(&self) -> usize {
        self.answers_per_page.unwrap_or(self.per_page)
    }

    /// The indices of the scenes on each page.
    fn groups(&self, per_page: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
        let count = self.scenes.len();
        (0..count).step_by(per_page).map(move |first| first..count.min(first + per_page))
    }

    /// The page of each group of scenes, if they come after `last_page`, which is moved past them.
    fn paginate<'a>(
        &self,
        last_page: &mut usize,
        per_page: usize,
        scene: impl Fn(usize) -> Scene<'a>,
    ) -> Result<Vec<usize>> {
        let page = |indices: std::ops::Range<usize>| {
            let (first, room) = (*last_page + 1, printer::room(self.pages));
            let parts =
                if per_page == 1 { PlanParts::of(&scene(indices.start), room)? } else { None };
            *last_page = first + parts.map_or(0, |parts| parts.views.len());
            Ok(first)
        };
        self.groups(per_page).map(page).collect()
    }

    fn puzzle(&self, index: usize, answer_page: usize) -> Scene<'_> {
        let scene = &self.scenes[index];
        let mut puzzle = scene.with_entry(Cow::Borrowed(&scene.entry)).routes(&[]);
        puzzle.note = Some(format!("Answer on page {answer_page}"));
        puzzle
    }

    fn solved(&self, index: usize) -> Scene<'_> {
        let scene = &self.scenes[index];
        let mut solved = scene.with_entry(Cow::Borrowed(&scene.entry));
        if self.has_answers {
            solved.title =
                Some(solved.title.map_or("Answer".into(), |it| format!("Answer to {it}")));
        }
        solved
    }
}
