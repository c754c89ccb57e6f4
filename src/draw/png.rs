//! PNG, painted and compressed a band of rows at a time.

use std::io::Write;
use std::ops::Range;

use cosmic_text::skrifa::outline::OutlinePen;
use cosmic_text::skrifa::prelude::{FontRef, MetadataProvider, Size};
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};

use super::canvas::{Canvas, Colour, INK, Label, PAPER, Point, Rect};
use super::figure::{Figure, Scale};
use super::lettering::{self, Glyph, REGULAR};
use super::scene::Scene;
use crate::advice::Setting;
use crate::colours::{GREEN, RED};
use crate::error::{Error, Result};
use crate::format::picture::write::{encoder, png_error};
use crate::picture::{Picture, Rgba, Stamp};
use crate::solve::Walk;

/// The scale comes down until the picture has no more pixels than this, or is one pixel a square.
const USUAL_PIXELS: f32 = 48e6;
const MOST_PIXELS: f32 = 1e9;
/// Many viewers stop at this side.
const USUAL_SIDE: f32 = 32_000.0;
/// Corridors narrower than this many pixels have no room for lines and letters.
const FINE: f32 = 8.0;
const BAND_PIXELS: usize = 2 << 20;

impl Scene<'_> {
    /// Writes the scene as PNG. A large maze gets fewer pixels a square, down to one; under eight,
    /// a route fills its squares. A scene without routes reads back as the same maze.
    ///
    /// # Errors
    ///
    /// If the picture would have over 1,000 megapixels, or if writing fails.
    pub fn write_png(&self, out: impl Write) -> Result<()> {
        if let Some(picture) = self.picture {
            return self.write_png_on(picture, out);
        }
        let figure = self.figure_that_fits()?;
        let (Scale { sizes, .. }, size) = (figure.scale(), figure.size().map(|side| side as usize));
        let (as_lines, floor) = (sizes[1] >= FINE, self.layout().floor());
        let painter = figure.painter(as_lines)?;

        let stamp = self.walks.is_empty().then(|| Stamp {
            picture: size,
            squares: [floor.width(), floor.height()],
            origin: figure.grid(0).origin.map(|at| at as usize),
            sizes: sizes.map(|size| size as usize),
        });
        let mut encoder = encoder(out, size, self.entry, self.title.as_deref(), stamp)?;
        // Filled squares have few colours, and a palette makes a giant picture far smaller.
        let palette = [
            PAPER,
            INK,
            Walk::Left.colour(),
            Walk::Right.colour(),
            Walk::Shortest.colour(),
            GREEN,
            RED,
        ];
        encoder.set_color(if as_lines { png::ColorType::Rgb } else { png::ColorType::Indexed });
        if !as_lines {
            encoder.set_palette(palette.concat());
            encoder.set_depth(png::BitDepth::Four);
            encoder.set_deflate_compression(png::DeflateCompression::Level(2));
            encoder.set_filter(png::Filter::NoFilter);
        }
        let mut writer = encoder.write_header().map_err(png_error)?;
        let mut rows = writer.stream_writer().map_err(png_error)?;

        let [width, height] = size;
        let (mut band, mut bytes) = (Band::new(size, as_lines)?, Vec::new());
        for top in (0..height).step_by(band.pixmap.height() as usize) {
            band.top = top as f32;
            band.pixmap.data_mut().fill(0xFF);
            painter.paint(&mut band, width as f32);
            for pixels in band.pixmap.data().as_chunks::<4>().0.chunks(width).take(height - top) {
                bytes.clear();
                if as_lines {
                    bytes.extend(pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]));
                } else {
                    pack_indices(pixels, &palette, &mut bytes);
                }
                rows.write_all(&bytes)?;
            }
        }
        rows.finish().map_err(png_error)?;
        writer.finish().map_err(png_error)
    }

    /// The picture's own rows, with the routes laid over them.
    fn write_png_on(&self, picture: &Picture, out: impl Write) -> Result<()> {
        let (strokes, pixels) = (self.strokes(picture)?, picture.pixels()?);
        let mut info = png::Info::with_size(pixels.width as u32, pixels.height as u32);
        info.color_type = if pixels.has_alpha { png::ColorType::Rgba } else { png::ColorType::Rgb };
        // A profile says at this place which kind of colours it is for.
        let is_rgb = |profile: &&[u8]| profile.get(16..20) == Some(b"RGB ");
        info.icc_profile = pixels.profile.as_deref().filter(is_rgb).map(Into::into);
        let mut encoder = png::Encoder::with_info(out, info).map_err(png_error)?;
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header().map_err(png_error)?;
        let mut rows = writer.stream_writer().map_err(png_error)?;

        let (mut band, mut y) = (Band::new(picture.size, true)?, 0);
        let (mut colours, mut bytes) = (Vec::new(), Vec::new());
        pixels.scan_colours(|row| {
            let in_band = y % band.pixmap.height() as usize;
            if in_band == 0 {
                band.top = y as f32;
                band.pixmap.data_mut().fill(0);
                for stroke in &strokes {
                    stroke.paint(&mut band, [0.0; 2], 1.0);
                }
            }
            let above = &band.pixmap.data().as_chunks::<4>().0[in_band * row.len()..];
            colours.clear();
            colours.extend(row.iter().zip(above).map(|(&below, &above)| laid_over(below, above)));
            y += 1;
            if pixels.has_alpha {
                return Ok(rows.write_all(colours.as_flattened())?);
            }
            bytes.clear();
            bytes.extend(colours.iter().map(|&[r, g, b, _]| [r, g, b]));
            Ok(rows.write_all(bytes.as_flattened())?)
        })?;
        rows.finish().map_err(png_error)?;
        writer.finish().map_err(png_error)
    }

    fn figure_that_fits(&self) -> Result<Figure<'_>> {
        let too_large = || {
            Error::limit("the picture would be past the limit of 1,000 megapixels").see(
                "draw fewer panels, or convert the maze to a PNG of one pixel a square",
                &[Setting::Overlay, Setting::Routes],
            )
        };
        if self.layout().area() as f32 * self.panels().len() as f32 > MOST_PIXELS {
            return Err(too_large());
        }
        let mut figure = Figure::new(self, Scale::of_pixels(self, Scale::usual_corridor(self)))?;
        for corridor in [12, 8, 4, 3, 2, 1] {
            let [width, height] = figure.size();
            if width * height > USUAL_PIXELS || width.max(height) > USUAL_SIDE {
                figure = figure.rescaled(Scale::of_pixels(self, corridor));
            }
        }
        let [width, height] = figure.size();
        if width * height > MOST_PIXELS { Err(too_large()) } else { Ok(figure) }
    }
}

/// The colours of `above` are already multiplied by its alpha, and those of `below` are not.
#[inline]
fn laid_over(below: Rgba, above: Rgba) -> Rgba {
    if above[3] == 0 {
        return below;
    }
    let showing = u32::from(below[3]) * u32::from(255 - above[3]) / 255;
    let alpha = u32::from(above[3]) + showing;
    let channel =
        |at: usize| ((255 * u32::from(above[at]) + showing * u32::from(below[at])) / alpha) as u8;
    [channel(0), channel(1), channel(2), alpha as u8]
}

/// Two pixels a byte. The colours of `palette` differ in their green, which is enough to find them.
fn pack_indices(pixels: &[[u8; 4]], palette: &[Colour], bytes: &mut Vec<u8>) {
    let mut by_green = [0; 256];
    for (index, colour) in (0..).zip(palette) {
        by_green[usize::from(colour[1])] = index;
    }
    let index = |pixel: &[u8; 4]| by_green[usize::from(pixel[1])];
    bytes.extend(pixels.chunks(2).map(|pair| index(&pair[0]) << 4 | pair.get(1).map_or(0, index)));
}

struct Band {
    pixmap: Pixmap,
    top: f32,
    smooth: bool,
}

impl Band {
    /// The top band of a picture of this size.
    fn new([width, height]: [usize; 2], smooth: bool) -> Result<Self> {
        let pixmap = Pixmap::new(width as u32, (BAND_PIXELS / width).clamp(1, height) as u32);
        Ok(Self { pixmap: pixmap.ok_or_else(Error::out_of_memory)?, top: 0.0, smooth })
    }

    fn paint(&self, [r, g, b]: Colour) -> Paint<'static> {
        let mut paint = Paint { anti_alias: self.smooth, ..Paint::default() };
        paint.set_color_rgba8(r, g, b, 0xFF);
        paint
    }

    fn fill(&mut self, path: PathBuilder, colour: Colour) {
        if let Some(path) = path.finish() {
            let (paint, shift) = (self.paint(colour), Transform::from_translate(0.0, -self.top));
            self.pixmap.fill_path(&path, &paint, FillRule::Winding, shift, None);
        }
    }

    /// Whether anything within `reach` of the heights `a` to `b` can be seen.
    fn shows(&self, a: f32, b: f32, reach: f32) -> bool {
        a.max(b) + reach >= self.top && a.min(b) - reach <= self.top + self.pixmap.height() as f32
    }
}

impl Canvas for Band {
    fn band(&self) -> Option<Range<f32>> {
        Some(self.top..self.top + self.pixmap.height() as f32)
    }

    fn rects(&mut self, rects: &mut dyn Iterator<Item = Rect>, [r, g, b]: Colour) {
        let (width, height) = (self.pixmap.width() as usize, self.pixmap.height() as usize);
        let pixels = self.pixmap.data_mut().as_chunks_mut::<4>().0;
        for [left, top, right, bottom] in rects {
            let snap = |at: f32, end: usize| ((at + 0.5) as usize).min(end);
            for y in snap(top - self.top, height)..snap(bottom - self.top, height) {
                pixels[y * width..][snap(left, width)..snap(right, width)].fill([r, g, b, 0xFF]);
            }
        }
    }

    fn line(&mut self, points: &mut dyn Iterator<Item = Point>, width: f32, colour: Colour) {
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        let (paint, shift) = (self.paint(colour), Transform::from_translate(0.0, -self.top));
        let (mut path, mut points) = (PathBuilder::new(), points.peekable());
        while let Some([x, y]) = points.next() {
            let next = points.peek().filter(|next| self.shows(y, next[1], width));
            if let Some(&[to_x, to_y]) = next {
                if path.is_empty() {
                    path.move_to(x, y);
                }
                path.line_to(to_x, to_y);
            }
            // Short paths rasterise much faster than one long one.
            if (next.is_none() || path.len() > 64)
                && let Some(piece) = std::mem::take(&mut path).finish()
            {
                self.pixmap.stroke_path(&piece, &paint, &stroke, shift, None);
            }
        }
    }

    fn triangles(&mut self, triangles: &mut dyn Iterator<Item = [Point; 3]>, colour: Colour) {
        for [a, b, c] in triangles {
            if self.shows(a[1], b[1], (b[1] - c[1]).abs()) {
                let mut path = PathBuilder::new();
                path.move_to(a[0], a[1]);
                path.line_to(b[0], b[1]);
                path.line_to(c[0], c[1]);
                self.fill(path, colour);
            }
        }
    }

    fn disc(&mut self, [x, y]: Point, radius: f32, colour: Colour) {
        let mut path = PathBuilder::new();
        path.push_circle(x, y, radius);
        self.fill(path, colour);
    }

    fn text(&mut self, label: Label<'_>) {
        if self.shows(label.at[1], label.at[1], 1.5 * label.size) {
            for glyph in lettering::set(label) {
                self.fill(Outline::of(&glyph, label.size).unwrap_or_default(), label.colour);
            }
        }
    }
}

/// A glyph's path and its origin. Fonts have y pointing up.
struct Outline(PathBuilder, Point);

impl Outline {
    fn of(glyph: &Glyph, size: f32) -> Option<PathBuilder> {
        let font = FontRef::from_index(glyph.font.data(), glyph.font_index).ok()?;
        let weight = font.axes().location([("wght", REGULAR)]);
        let mut outline = Self(PathBuilder::new(), glyph.at);
        font.outline_glyphs().get(glyph.id)?.draw((Size::new(size), &weight), &mut outline).ok()?;
        Some(outline.0)
    }

    fn place<const N: usize>(&self, points: [Point; N]) -> [Point; N] {
        points.map(|[x, y]| [self.1[0] + x, self.1[1] - y])
    }
}

impl OutlinePen for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        let [[x, y]] = self.place([[x, y]]);
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let [[x, y]] = self.place([[x, y]]);
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let [[x1, y1], [x, y]] = self.place([[x1, y1], [x, y]]);
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let [[x1, y1], [x2, y2], [x, y]] = self.place([[x1, y1], [x2, y2], [x, y]]);
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
