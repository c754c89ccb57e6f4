//! Painting in pixels, and choosing how many.

use std::ops::Range;

use cosmic_text::skrifa::outline::OutlinePen;
use cosmic_text::skrifa::prelude::{FontRef, MetadataProvider, Size};
use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform,
};

use super::canvas::{Canvas, Colour, Label, Pen, Point, Rect};
use super::figure::{Figure, Scale, View, largest};
use super::legend::Legend;
use super::lettering::{self, Glyph, REGULAR};
use super::scene::Scene;
use super::trail::Grid;
use crate::maze::BitGrid;
use crate::message::{Error, Result, Setting};

/// Corridors narrower than this many pixels have no room for lines and letters.
const FINE: f32 = 8.0;
/// Smaller letters cannot be read.
const LEAST_FONT: f32 = 7.0;

/// Unless its width is given, a picture's scale comes down until it is within what is usual, or has
/// one pixel a square.
pub(super) struct Budget {
    pub usual_pixels: f32,
    pub usual_side: f32,
    pub most_pixels: f32,
    pub most_side: f32,
}

impl Budget {
    pub fn figure<'a>(&self, scene: &'a Scene<'a>, legend: &'a Legend) -> Result<Figure<'a>> {
        let mut figure =
            Figure::new(scene, legend, Scale::of_pixels(scene, Scale::usual_corridor(scene)));
        if let Some(width) = scene.look.width {
            let stacked = Figure { scale: Scale { columns: 1, ..figure.scale }, ..figure.clone() };
            figure = of_width(figure, width).or_else(|_| of_width(stacked, width))?;
        } else {
            for corridor in [12, 8, 4, 3, 2, 1] {
                let [width, height] = figure.size();
                if width * height > self.usual_pixels || width.max(height) > self.usual_side {
                    figure.scale = Scale::of_pixels(scene, corridor);
                }
            }
        }
        let [width, height] = figure.size();
        if width * height > self.most_pixels || width.max(height) > self.most_side {
            return Err(self.refusal());
        }
        Ok(figure)
    }

    pub fn refusal(&self) -> Error {
        let megapixels = (self.most_pixels / 1e6).to_string().replace("1000", "1,000");
        Error::limit(format!(
            "the picture would be past the limit of {megapixels} megapixels, and {} pixels a side",
            self.most_side
        ))
        .see(
            "draw fewer panels, or convert the maze to a PNG of one pixel a square",
            &[Setting::Overlay, Setting::Routes],
        )
    }
}

/// The figure with the most whole pixels a square that is no wider than `width`, and centred in that.
fn of_width(usual: Figure<'_>, width: u32) -> Result<Figure<'_>> {
    let font = (usual.scale.font * width as f32 / usual.body_size()[0]).round().max(LEAST_FONT);
    let with = |corridor: usize| {
        let scale =
            Scale { font, columns: usual.scale.columns, ..Scale::of_pixels(usual.scene, corridor) };
        Figure { scale, width: Some(width as f32), ..usual.clone() }
    };
    let font_for = |corridor| {
        // Rounding may leave a legend that is wider than its maze a little too wide.
        let mut figure = with(corridor);
        while figure.scale.font > (0.8 * font).max(LEAST_FONT)
            && figure.body_size()[0] > width as f32
        {
            figure.scale.font = (0.95 * figure.scale.font).floor();
        }
        figure
    };
    let most = (usual.scale.sizes[1] * width as f32 / usual.body_size()[0]) as usize + 1;
    let corridor =
        largest(most.max(2), |corridor| font_for(corridor).body_size()[0] <= width as f32);
    corridor.map(font_for).ok_or_else(|| {
        let least = font_for(1).body_size()[0].ceil();
        Error::unsupported(format!(
            "{width} pixels are too few for this drawing, which needs about {least}"
        ))
        .see("make it wider, or draw fewer panels", &[Setting::Overlay, Setting::Routes])
    })
}

impl Figure<'_> {
    pub(super) fn has_room_for_lines(&self) -> bool {
        self.scale.sizes[1] >= FINE
    }
}

/// For each byte, a pixel of ones for each of its bits that is set.
static MASKS: [[u32; 8]; 256] = {
    let (mut masks, mut index) = ([[0; 8]; 256], 0);
    while index < 8 * 256 {
        masks[index / 8][index % 8] = u32::MAX * ((index / 8) >> (index % 8) & 1) as u32;
        index += 1;
    }
    masks
};

/// Rows of a picture.
pub(super) struct Band {
    pixmap: Pixmap,
    pub top: f32,
    smooth: bool,
    takes_emoji: bool,
}

impl Band {
    pub fn new([width, height]: [usize; 2], smooth: bool, takes_emoji: bool) -> Result<Self> {
        let size = tiny_skia::IntSize::from_wh(width as u32, height as u32);
        let bytes = crate::system::memory::filled(0, 4 * width * height)?;
        let pixmap = size.and_then(|size| Pixmap::from_vec(bytes, size));
        Ok(Self { pixmap: pixmap.ok_or_else(Error::out_of_memory)?, top: 0.0, smooth, takes_emoji })
    }

    /// Red, green, blue and alpha, with the colours already multiplied by the alpha.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.pixmap.data().as_chunks().0
    }

    pub fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        self.pixmap.data_mut().as_chunks_mut().0
    }

    /// An emoji that is a small PNG in its font, shrunk to the letters' size.
    fn emoji(&mut self, glyph: &Glyph, png: &[u8], size: f32) -> Option<()> {
        /// The share of an emoji that is above the baseline.
        const ASCENT: f32 = 0.8;
        let width = glyph.advance.min(1.25 * size).round().max(1.0) as u32;
        let picture = image::load_from_memory_with_format(png, image::ImageFormat::Png).ok()?;
        let picture = picture.into_rgba8();
        let height = (width * picture.height() / picture.width()).max(1);
        let picture = image::imageops::resize(&picture, width, height, image::imageops::Triangle);
        let (left, top) = (glyph.at[0], glyph.at[1] - ASCENT * height as f32 - self.top);
        let across = self.pixmap.width() as usize;
        for (x, y, &image::Rgba([r, g, b, alpha])) in picture.enumerate_pixels() {
            let (x, y) = (left + x as f32, top + y as f32);
            let at = (x >= 0.0 && y >= 0.0 && (x as usize) < across)
                .then(|| y as usize * across + x as usize);
            if let Some(pixel) = at.and_then(|at| self.pixels_mut().get_mut(at)) {
                for (below, above) in pixel.iter_mut().zip([r, g, b]) {
                    *below = ((u16::from(above) * u16::from(alpha)
                        + u16::from(*below) * u16::from(255 - alpha))
                        / 255) as u8;
                }
            }
        }
        Some(())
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
    fn as_dyn(&mut self) -> &mut dyn Canvas {
        self
    }

    /// Where a square is a pixel, a word of bits is a mask over 64 of them.
    fn fill_bits(
        &mut self,
        grid: Grid,
        bits: &BitGrid,
        view: &View,
        value: bool,
        [r, g, b]: Colour,
    ) -> bool {
        if grid.sizes != [1.0; 2] || view.cols != (0..bits.width()) {
            return false;
        }
        let (width, top) = (self.pixmap.width() as usize, grid.origin[1] - self.top);
        let (colour, flip) =
            (u32::from_ne_bytes([r, g, b, 0xFF]), if value { 0 } else { u64::MAX });
        for (y, pixels) in self.pixels_mut().chunks_mut(width).enumerate() {
            let row = y as f32 - top;
            if row < 0.0 || !view.rows.contains(&(row as usize)) {
                continue;
            }
            let pixels = &mut pixels[grid.origin[0] as usize..][..bits.width()];
            let words = pixels
                .chunks_mut(64)
                .zip(bits.row(row as usize))
                .filter(|(_, word)| **word != flip);
            for (pixels, word) in words {
                for (pixels, byte) in pixels.chunks_mut(8).zip((word ^ flip).to_le_bytes()) {
                    for (pixel, mask) in pixels.iter_mut().zip(MASKS[usize::from(byte)]) {
                        *pixel = (u32::from_ne_bytes(*pixel) & !mask | colour & mask).to_ne_bytes();
                    }
                }
            }
        }
        true
    }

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

    fn line(
        &mut self,
        points: &mut dyn Iterator<Item = Point>,
        Pen { width, colour, dashes }: Pen,
    ) {
        let stroke = Stroke {
            dash: dashes.and_then(|dashes| StrokeDash::new(dashes.to_vec(), 0.0)),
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
            for glyph in lettering::set(label, self.takes_emoji) {
                if glyph.png().and_then(|png| self.emoji(&glyph, png, label.size)).is_none() {
                    self.fill(Outline::of(&glyph, label.size).unwrap_or_default(), label.colour);
                }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::rng::Rng;

    #[test]
    fn bits_as_a_mask_fill_what_rectangles_do() {
        let (dice, grid) = (&mut Rng::new(1, 0), Grid { origin: [3.0, 5.0], sizes: [1.0; 2] });
        for (width, value) in [(1, true), (63, false), (64, true), (131, false)] {
            let maze = crate::generate::samples::field((width, 9), 0.4, dice);
            let view = View::of(maze.floor());
            let [mut masked, mut plain] =
                [(); 2].map(|()| Band { top: 7.0, ..Band::new([140, 5], false, false).unwrap() });
            assert!(masked.fill_bits(grid, maze.floor(), &view, value, [1, 2, 3]));
            let runs = super::super::walls::level_runs(maze.floor(), &view, value);
            plain.rects(&mut runs.map(|(first, last)| grid.rect(first, last)), [1, 2, 3]);
            assert!(masked.pixels() == plain.pixels());
        }
    }
}
