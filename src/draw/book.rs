//! A book of numbered pages, each with one scene or several, as large as fits.

use std::io::Write;

use super::canvas::{Anchor, Canvas, Label, Point, Rect, text_width};
use super::fitting::{self, Tiles};
use super::legend::Legend;
use super::length::Length;
use super::look::Look;
use super::pages::{Pages, Paper};
use super::painter::{Finish, Painter};
use super::pdf::{Document, Page};
use super::scene::Scene;
use crate::message::{Advice, Error, Result};
use crate::system::memory;

/// A book is held in memory until it is written.
const MOST_PAGES: usize = 10_000;
const MOST_SQUARES: usize = 100_000_000;
/// The PDF library aborts when memory runs out, so room is asked for first. These are what it was
/// measured to take, with some to spare: for a panel while its page is drawn, and for an exit's mark.
const BYTES_A_SQUARE: usize = 48;
const BYTES_AN_EXIT: usize = 256;
/// In points, like every length here.
const FOLIO_SIZE: f32 = 9.0;
const FOLIO_ROOM: f32 = 18.0;
/// A pencil cannot follow a narrower corridor.
const NARROWEST: Length = Length::millimetres(1.5);

/// Refuses a book of so many pages and squares, if that is past the limit.
pub(super) fn check_extent(pages: usize, squares: usize) -> Result<()> {
    if pages > MOST_PAGES || squares > MOST_SQUARES {
        let message = "the PDF would be past the limit of 10,000 pages and 100 million squares";
        return Err(Error::limit(message).with_hint("draw fewer mazes, such as the best by rank"));
    }
    Ok(())
}

/// A PDF in the making, with numbered pages. [`Binder`](super::Binder) assembles a whole one.
///
/// ```
/// use candycorn::draw::{Book, Paper, Scene};
/// use candycorn::{Entry, generate::Recipe};
///
/// let entry = Entry::from(Recipe::cells(20, 20).seeded(1)?.maze(1)?);
/// let mut book = Book::new(Paper::A4);
/// book.add(&Scene::new(&entry).routes(&[]).title("Puzzle"))?;
/// book.add(&Scene::new(&entry).title("Answers"))?;
/// let mut pdf = Vec::new();
/// book.write(&mut pdf)?;
/// assert!(pdf.starts_with(b"%PDF"));
/// # Ok::<(), candycorn::Error>(())
/// ```
pub struct Book {
    document: Document,
    pages: Pages,
    page_count: usize,
    squares: usize,
    /// The narrowest corridor that is too narrow, and its page.
    narrowest: Option<(Length, usize)>,
}

impl std::fmt::Debug for Book {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Book").field("pages", &self.page_count).finish_non_exhaustive()
    }
}

impl Book {
    /// A book with no pages yet.
    pub fn new(paper: Paper) -> Self {
        Self::with_pages(paper.into())
    }

    /// The same, with pages of any size and margins.
    pub fn with_pages(pages: Pages) -> Self {
        Self { document: Document::new(), pages, page_count: 0, squares: 0, narrowest: None }
    }

    /// Adds a page with the scene on it, as large as fits. A plan with a [grid](Look::grid) that would
    /// be too small to read is followed by its parts, which overlap.
    ///
    /// # Errors
    ///
    /// If the page has no room, if the maze has more squares than 2,001×2,001, or if the book would
    /// have over 10,000 pages or 100 million squares. Also if memory runs out.
    pub fn add(&mut self, scene: &Scene<'_>) -> Result<()> {
        self.add_several(std::slice::from_ref(scene), 1)
    }

    /// The pages that [`Book::add`] would take.
    pub(super) fn pages_for(&self, scene: &Scene<'_>) -> Result<usize> {
        Ok(1 + Tiles::of(scene, self.room_size()?)?.map_or(0, |tiles| tiles.views.len()))
    }

    /// Adds a page that is divided into so many `places`, of which the scenes take the first.
    pub(super) fn add_several(&mut self, scenes: &[Scene<'_>], places: usize) -> Result<()> {
        let (room, mut squares) = (self.room_size()?, self.squares);
        for scene in scenes {
            scene.check_vector_size()?;
            squares += scene.squares_drawn();
            let exits = scene.entry.ends().1.len() * scene.panels().len();
            memory::check_room(BYTES_A_SQUARE * scene.squares_drawn() + BYTES_AN_EXIT * exits)?;
        }
        let tiles = if places == 1 { Tiles::of(&scenes[0], room)? } else { None };
        check_extent(self.page_count + 1 + tiles.as_ref().map_or(0, |it| it.views.len()), squares)?;
        let legends = scenes.iter().map(Legend::of).collect::<Result<Vec<_>>>()?;
        let placed = fitting::arrange(scenes, &legends, places, room)?;
        let painters =
            scenes.iter().map(|it| Painter::new(it, Finish::Lines)).collect::<Result<Vec<_>>>()?;
        self.squares = squares;

        let (look, number) = (scenes[0].look, self.page_count + 1);
        self.add_page(look, |page| {
            for ((figure, at), painter) in placed.iter().zip(&painters) {
                page.shifted(*at, |page| {
                    painter.paint(page, figure);
                    if let Some(tiles) = &tiles {
                        tiles.paint_key(page, figure, number + 1);
                    }
                });
            }
        })?;
        if let Some(tiles) = tiles {
            for (figure, at) in tiles.figures(number, room)? {
                self.add_page(look, |page| {
                    page.shifted(at, |page| painters[0].paint(page, &figure))
                })?;
            }
            return Ok(());
        }
        for (figure, _) in placed.iter().filter(|it| !it.0.scene.is_on_picture()) {
            let corridor = Length(figure.scale.sizes[1]);
            if corridor < self.narrowest.map_or(NARROWEST, |it| it.0) {
                self.narrowest = Some((corridor, number));
            }
        }
        Ok(())
    }

    /// Adds a page with nothing but `title`, in lines that are as large as fits.
    pub(super) fn add_title(&mut self, title: &str, look: Look) -> Result<()> {
        const LARGEST: f32 = 40.0;
        let [width, height] = self.room_size()?;
        let mut size = LARGEST.min(width / 9.0);
        let lines = loop {
            let lines = wrapped(title, width / size);
            let widest = lines.iter().map(|line| text_width(line, size)).fold(0.0, f32::max);
            if widest <= width && 1.3 * size * lines.len() as f32 <= 0.6 * height {
                break lines;
            }
            size *= 0.9;
        };
        self.page_count += 1;
        self.document.set_title(title);
        let [left, top, ..] = self.pages.room(self.page_count);
        self.document.add_page(self.pages.size(), look, |page| {
            for (number, text) in lines.iter().enumerate() {
                let y = top
                    + 0.4 * height
                    + 1.3 * size * (number as f32 + 1.0 - lines.len() as f32 / 2.0);
                page.text(Label {
                    text,
                    at: [left + width / 2.0, y],
                    size,
                    anchor: Anchor::Middle,
                    colour: look.ink(),
                });
            }
        })
    }

    /// Adds a numbered page, on which `paint` has the top left of the room as its origin.
    fn add_page(&mut self, look: Look, paint: impl FnOnce(&mut Page<'_>)) -> Result<()> {
        self.page_count += 1;
        let ([left, top, right, bottom], text): (Rect, _) =
            (self.pages.room(self.page_count), &self.page_count.to_string());
        self.document.add_page(self.pages.size(), look, |page| {
            page.shifted([left, top], paint);
            let (at, colour) = ([(left + right) / 2.0, bottom - 1.0], look.ink());
            page.text(Label { text, at, size: FOLIO_SIZE, anchor: Anchor::Middle, colour });
        })
    }

    /// What is left of a page for scenes.
    fn room_size(&self) -> Result<Point> {
        self.pages.check()?;
        let [left, top, right, bottom] = self.pages.room(1);
        Ok([right - left, bottom - top - FOLIO_ROOM])
    }

    /// What to tell the user if a maze has come out too small to print.
    pub fn warnings(&self) -> Vec<Advice> {
        Vec::from_iter(self.narrowest.map(|(corridor, page)| {
            Advice::new(format!(
                "the corridors on page {page} are only {corridor} wide, and under {NARROWEST} is too small \
                 to print well; use larger paper, or fewer routes or mazes a page"
            ))
        }))
    }

    /// Writes the book.
    ///
    /// # Errors
    ///
    /// If memory runs out, or if writing fails.
    pub fn write(self, mut out: impl Write) -> Result<()> {
        /// The pages, compressed, are copied twice into a buffer that doubles.
        const BYTES_A_WRITTEN_SQUARE: usize = 8;
        memory::check_room(BYTES_A_WRITTEN_SQUARE * self.squares)?;
        Ok(out.write_all(&self.document.finish()?)?)
    }
}

/// `text` in lines of at most so many ems, but for words that are longer.
fn wrapped(text: &str, ems: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if text_width(&format!("{line} {word}"), 1.0) <= ems => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
