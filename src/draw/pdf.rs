//! A PDF of vector pages, one scene a page, with its text as text.

use std::collections::HashMap;
use std::io::Write;

use cosmic_text::fontdb;
use krilla::Document;
use krilla::color::rgb;
use krilla::geom::{PathBuilder, Transform};
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, LineJoin, Stroke};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph, Tag};

use super::canvas::{Anchor, Canvas, Colour, INK, Label, Point, Rect};
use super::figure::{Figure, Scale};
use super::lettering::{self, Glyph, REGULAR};
use super::scene::Scene;
use crate::choice::Choice;
use crate::error::{Error, Result};
use crate::maze::Unit;
use crate::memory;

/// In points, like every length here.
const MARGIN: f32 = 28.0;
const FONT_SIZE: f32 = 12.0;
/// A small maze stops growing at corridors of 25 mm.
const WIDEST_CORRIDOR: f32 = 72.0;
/// A book is held in memory until it is written.
const MOST_PAGES: usize = 10_000;
const MOST_SQUARES: usize = 100_000_000;
/// The PDF library aborts when memory runs out, so room is asked for first. These are what it was
/// measured to take, with some to spare: for a panel while its page is drawn, and for an exit's mark.
const BYTES_A_SQUARE: usize = 48;
const BYTES_AN_EXIT: usize = 256;

/// How much a book holds, which is what its limits are on.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Extent {
    pages: usize,
    squares: usize,
}

impl Extent {
    /// With one more page, for `scene`.
    pub fn with(self, scene: &Scene<'_>) -> Result<Self> {
        scene.check_vector_size()?;
        let squares = self.squares + scene.squares_drawn();
        if self.pages == MOST_PAGES || squares > MOST_SQUARES {
            let message = "the PDF would be past the limit of 10,000 pages and 100 million squares";
            return Err(
                Error::limit(message).with_hint("draw fewer mazes, such as the best by rank")
            );
        }
        Ok(Self { pages: self.pages + 1, squares })
    }
}

/// The size of a [`Book`]'s pages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paper {
    /// 210×297 mm.
    #[default]
    A4,
    /// 8.5×11 inches.
    Letter,
}

impl Choice for Paper {
    fn choices() -> &'static [Self] {
        &[Self::A4, Self::Letter]
    }

    fn name(self) -> &'static str {
        match self {
            Self::A4 => "a4",
            Self::Letter => "letter",
        }
    }
}

/// A PDF in the making, with numbered pages.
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
    fonts: Fonts,
    size: Point,
    extent: Extent,
}

/// The fonts used so far, or `None` for one that cannot be embedded.
type Fonts = HashMap<fontdb::ID, Option<Font>>;

impl std::fmt::Debug for Book {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Book").field("pages", &self.extent.pages).finish_non_exhaustive()
    }
}

fn failure(cause: impl std::fmt::Debug) -> Error {
    Error::unsupported(format!("cannot make the PDF: {cause:?}"))
}

impl Book {
    /// A book with no pages yet.
    pub fn new(paper: Paper) -> Self {
        let size = match paper {
            Paper::A4 => [595.276, 841.89],
            Paper::Letter => [612.0, 792.0],
        };
        Self { document: Document::new(), fonts: Fonts::new(), size, extent: Extent::default() }
    }

    /// Adds a page with the scene on it, as large as fits.
    ///
    /// # Errors
    ///
    /// If the maze has more squares than 2,001×2,001, or the book would have over 10,000 pages or
    /// 100 million squares. Also if memory runs out.
    pub fn add(&mut self, scene: &Scene<'_>) -> Result<()> {
        let extent = self.extent.with(scene)?;
        let exits = scene.entry.ends().1.len();
        memory::check_room(
            BYTES_A_SQUARE * scene.squares_drawn() + BYTES_AN_EXIT * exits * scene.panels().len(),
        )?;
        let [width, height] = self.size;
        let room = [width - 2.0 * MARGIN, height - 3.0 * MARGIN];
        let figure = largest_figure(scene, room)?;
        let painter = figure.painter(true)?;
        let used = figure.size()[0].min(room[0]);
        self.extent = extent;

        let mut page = self.document.start_page_with(
            PageSettings::from_wh(width, height).ok_or_else(|| failure(self.size))?,
        );
        let mut canvas = Page { surface: page.surface(), fonts: &mut self.fonts };
        canvas.surface.push_transform(&Transform::from_translate((width - used) / 2.0, MARGIN));
        painter.paint(&mut canvas, used);
        canvas.surface.pop();
        let (text, at) = (&extent.pages.to_string(), [width / 2.0, height - 1.3 * MARGIN]);
        canvas.text(Label { text, at, size: 10.0, anchor: Anchor::Middle, colour: INK });
        Ok(())
    }

    /// Writes the book.
    ///
    /// # Errors
    ///
    /// If memory runs out, or if writing fails.
    pub fn write(self, mut out: impl Write) -> Result<()> {
        /// The pages, compressed, are copied twice into a buffer that doubles.
        const BYTES_A_WRITTEN_SQUARE: usize = 8;
        memory::check_room(BYTES_A_WRITTEN_SQUARE * self.extent.squares)?;
        Ok(out.write_all(&self.document.finish().map_err(failure)?)?)
    }
}

/// The arrangement of panels, and the widest corridors, that fit in `room`.
fn largest_figure<'a>(scene: &'a Scene<'a>, room: Point) -> Result<Figure<'a>> {
    let wall = if scene.layout().unit() == Unit::Cells { 0.1 } else { 1.0 };
    let scale = |corridor: f32, columns| Scale {
        sizes: [wall * corridor, corridor],
        font: FONT_SIZE,
        columns,
    };
    let mut best = scale(0.001, 1);
    let mut figure = Figure::new(scene, best)?;
    for columns in 1..=scene.panels().len() {
        let mut corridor = WIDEST_CORRIDOR;
        while corridor > best.sizes[1] {
            figure = figure.rescaled(scale(corridor, columns));
            if figure.body_size().iter().zip(room).all(|(&used, room)| used <= room) {
                best = figure.scale();
            }
            corridor *= 0.99;
        }
    }
    Ok(figure.rescaled(best))
}

struct Page<'a> {
    surface: Surface<'a>,
    fonts: &'a mut Fonts,
}

impl Page<'_> {
    fn draw(&mut self, path: PathBuilder, [r, g, b]: Colour, line_width: Option<f32>) {
        let paint = rgb::Color::new(r, g, b);
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        self.surface.set_stroke(line_width.map(|width| Stroke {
            paint: paint.into(),
            width,
            line_cap,
            line_join,
            ..Stroke::default()
        }));
        self.surface.set_fill(
            line_width.is_none().then(|| Fill { paint: paint.into(), ..Fill::default() }),
        );
        if let Some(path) = path.finish() {
            self.surface.draw_path(&path);
        }
    }
}

fn through(path: &mut PathBuilder, points: impl IntoIterator<Item = Point>) {
    for (index, [x, y]) in points.into_iter().enumerate() {
        if index == 0 {
            path.move_to(x, y);
        } else {
            path.line_to(x, y);
        }
    }
}

impl Canvas for Page<'_> {
    fn rects(&mut self, rects: &mut dyn Iterator<Item = Rect>, colour: Colour) {
        let mut path = PathBuilder::new();
        for [left, top, right, bottom] in rects {
            if let Some(rect) = krilla::geom::Rect::from_ltrb(left, top, right, bottom) {
                path.push_rect(rect);
            }
        }
        self.draw(path, colour, None);
    }

    #[cfg(feature = "pictures")]
    fn picture(&mut self, picture: &super::on_picture::Embedded, [left, top, right, bottom]: Rect) {
        use krilla::image::Image;
        let decode = if picture.is_jpeg { Image::from_jpeg } else { Image::from_png };
        let size = krilla::geom::Size::from_wh(right - left, bottom - top);
        // The file is one that we have just made, and so is sound.
        if let (Ok(image), Some(size)) = (decode(picture.bytes.clone().into(), false), size) {
            self.surface.push_transform(&Transform::from_translate(left, top));
            self.surface.draw_image(image, size);
            self.surface.pop();
        }
    }

    fn line(&mut self, points: &mut dyn Iterator<Item = Point>, width: f32, colour: Colour) {
        let mut path = PathBuilder::new();
        through(&mut path, points);
        self.draw(path, colour, Some(width));
    }

    fn triangles(&mut self, triangles: &mut dyn Iterator<Item = [Point; 3]>, colour: Colour) {
        let mut path = PathBuilder::new();
        for corners in triangles {
            through(&mut path, corners);
        }
        self.draw(path, colour, None);
    }

    /// A round-capped line of next to no length.
    fn disc(&mut self, [x, y]: Point, radius: f32, colour: Colour) {
        self.line(&mut [[x, y], [x + 0.001, y]].into_iter(), 2.0 * radius, colour);
    }

    fn text(&mut self, label: Label<'_>) {
        self.draw(PathBuilder::new(), label.colour, None);
        for run in lettering::set(label).chunk_by(|a, b| a.font.id() == b.font.id()) {
            let Glyph { font, font_index, at: [x, y], .. } = &run[0];
            let embedded = self.fonts.entry(font.id()).or_insert_with(|| {
                let weight = (Tag::new(b"wght"), REGULAR);
                Font::new_variable(font.data().to_vec().into(), *font_index, &[weight])
            });
            let Some(font) = embedded.clone() else { continue };
            let mut pen = *x;
            let glyphs = run.iter().map(|glyph| {
                let [advance, right, up] = [glyph.advance, glyph.at[0] - pen, y - glyph.at[1]]
                    .map(|length| length / label.size);
                pen += glyph.advance;
                KrillaGlyph::new(
                    GlyphId::new(glyph.id.into()),
                    advance,
                    right,
                    up,
                    0.0,
                    glyph.source.clone(),
                    None,
                )
            });
            let (start, glyphs) = (krilla::geom::Point::from_xy(*x, *y), Vec::from_iter(glyphs));
            self.surface.draw_glyphs(start, &glyphs, font, label.text, label.size, false);
        }
    }
}
