//! Painting on the pages of a PDF, in vectors, with text as text in embedded fonts.

use std::collections::HashMap;

use cosmic_text::fontdb;
use krilla::color::{luma, rgb};
use krilla::geom::{PathBuilder, Transform};
use krilla::graphic::Graphic;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, LineJoin, Paint, Stroke, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph, Tag};

use super::canvas::{Canvas, Colour, Label, Part, Pen, Point, Rect};
use super::lettering::{self, Glyph, REGULAR};
use super::look::Look;
use super::trail::Grid;
use crate::message::{Error, Result};

/// The fonts used so far, or `None` for one that cannot be embedded.
type Fonts = HashMap<fontdb::ID, Option<Font>>;

pub(super) struct Document {
    document: krilla::Document,
    fonts: Fonts,
}

fn failure(cause: impl std::fmt::Debug) -> Error {
    Error::unsupported(format!("cannot make the PDF: {cause:?}"))
}

impl Document {
    pub fn new() -> Self {
        Self { document: krilla::Document::new(), fonts: Fonts::new() }
    }

    pub fn set_title(&mut self, title: &str) {
        self.document.set_metadata(Metadata::new().title(title.to_owned()));
    }

    pub fn add_page(
        &mut self,
        size: Point,
        look: Look,
        paint: impl FnOnce(&mut Page<'_>),
    ) -> Result<()> {
        let settings = PageSettings::from_wh(size[0], size[1]).ok_or_else(|| failure(size))?;
        let mut page = self.document.start_page_with(settings);
        let takes_emoji = cfg!(feature = "pictures") && !look.is_mono;
        paint(&mut Page {
            surface: page.surface(),
            fonts: &mut self.fonts,
            takes_emoji,
            forms: None,
            walls: Vec::new(),
        });
        Ok(())
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        self.document.finish().map_err(failure)
    }
}

pub(super) struct Page<'a> {
    surface: Surface<'a>,
    fonts: &'a mut Fonts,
    takes_emoji: bool,
    /// While a large maze is painted, the forms that have been made of it.
    forms: Option<Vec<Graphic>>,
    /// Those of the last large maze's walls.
    walls: Vec<Graphic>,
}

/// A page's own content is held as text until it is finished, and a form is compressed at once. So
/// a maze of more squares than this goes into forms, each of so many rectangles or points.
const LARGE: usize = 250_000;
const PARTS_A_FORM: usize = 32_768;

/// A grey is given as one, so that a press prints it in black ink alone.
fn paint_of([r, g, b]: Colour) -> Paint {
    if r == g && g == b { luma::Color::new(r).into() } else { rgb::Color::new(r, g, b).into() }
}

impl Page<'_> {
    /// Paints with the origin moved to `origin`.
    pub fn shifted(&mut self, [x, y]: Point, paint: impl FnOnce(&mut Self)) {
        self.surface.push_transform(&Transform::from_translate(x, y));
        paint(self);
        self.surface.pop();
    }

    fn draw(&mut self, path: PathBuilder, fill: Option<Fill>, stroke: Option<Stroke>) {
        let draw = |surface: &mut Surface<'_>| {
            surface.set_fill(fill);
            surface.set_stroke(stroke);
            if let Some(path) = path.finish() {
                surface.draw_path(&path);
            }
        };
        let Some(forms) = &mut self.forms else { return draw(&mut self.surface) };
        let mut builder = self.surface.stream_builder();
        draw(&mut builder.surface());
        let form = Graphic::new(builder.finish(), false);
        self.surface.draw_graphic(form.clone());
        forms.push(form);
    }

    fn fill(&mut self, path: PathBuilder, colour: Colour) {
        self.draw(path, Some(Fill { paint: paint_of(colour), ..Fill::default() }), None);
    }

    fn stroke(&mut self, path: PathBuilder, Pen { width, colour, dashes }: Pen) {
        let stroke = Stroke {
            paint: paint_of(colour),
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            dash: dashes.map(|dashes| StrokeDash { array: dashes.to_vec(), offset: 0.0 }),
            ..Stroke::default()
        };
        self.draw(path, None, Some(stroke));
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
    fn as_dyn(&mut self) -> &mut dyn Canvas {
        self
    }

    /// Whole numbers are shorter, and quicker to write and to compress.
    fn on_grid(
        &mut self,
        grid: Grid,
        squares: usize,
        part: Part,
        paint: &mut dyn FnMut(&mut dyn Canvas, Grid),
    ) {
        let corridor = if grid.sizes[0] == grid.sizes[1] { 4.0 } else { 20.0 };
        let (unit, [x, y]) = (grid.corridor() / corridor, grid.origin);
        let wall = grid.sizes[0] / unit;
        let wall = if (wall - wall.round()).abs() < 1e-4 { wall.round() } else { wall };
        self.surface.push_transform(&Transform::from_row(unit, 0.0, 0.0, unit, x, y));
        if squares > LARGE && part == Part::SameWalls {
            for form in &self.walls {
                self.surface.draw_graphic(form.clone());
            }
        } else {
            self.forms = (squares > LARGE).then(Vec::new);
            paint(self, Grid { origin: [0.0; 2], sizes: [wall, corridor] });
            if let (Some(forms), Part::FirstWalls) = (self.forms.take(), part) {
                self.walls = forms;
            }
        }
        self.surface.pop();
    }

    fn rects(&mut self, rects: &mut dyn Iterator<Item = Rect>, colour: Colour) {
        let rects = rects.filter_map(|[left, top, right, bottom]| {
            krilla::geom::Rect::from_ltrb(left, top, right, bottom)
        });
        let mut rects = rects.peekable();
        while rects.peek().is_some() {
            let mut path = PathBuilder::new();
            for rect in rects.by_ref().take(PARTS_A_FORM) {
                path.push_rect(rect);
            }
            self.fill(path, colour);
        }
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

    fn line(&mut self, points: &mut dyn Iterator<Item = Point>, pen: Pen) {
        let (mut points, mut last) = (points.peekable(), None);
        while points.peek().is_some() {
            let part: Vec<Point> =
                last.into_iter().chain(points.by_ref().take(PARTS_A_FORM)).collect();
            last = part.last().copied();
            let mut path = PathBuilder::new();
            through(&mut path, part);
            self.stroke(path, pen);
        }
    }

    fn triangles(&mut self, triangles: &mut dyn Iterator<Item = [Point; 3]>, colour: Colour) {
        let mut path = PathBuilder::new();
        for corners in triangles {
            through(&mut path, corners);
        }
        self.fill(path, colour);
    }

    /// A round-capped line of next to no length.
    fn disc(&mut self, [x, y]: Point, radius: f32, colour: Colour) {
        self.line(&mut [[x, y], [x + 0.001, y]].into_iter(), Pen::solid(2.0 * radius, colour));
    }

    fn text(&mut self, label: Label<'_>) {
        self.fill(PathBuilder::new(), label.colour);
        for run in
            lettering::set(label, self.takes_emoji).chunk_by(|a, b| a.font.id() == b.font.id())
        {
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
