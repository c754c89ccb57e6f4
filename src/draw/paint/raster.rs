//! Painting in pixels.

use std::ops::Range;

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Transform};

use super::bitmap::Bitmap;
use super::canvas::{Canvas, Colour, Label, Pen, Point, Rect, Stroke};
use super::text::{self, Segment};
use crate::message::{Error, Result};

/// For each byte, a pixel of ones for each of its bits that is set.
static MASKS: [[u32; 8]; 256] = {
    let (mut masks, mut index) = ([[0; 8]; 256], 0);
    while index < 8 * 256 {
        masks[index / 8][index % 8] = u32::MAX * ((index / 8) >> (index % 8) & 1) as u32;
        index += 1;
    }
    masks
};

/// Some rows of a picture, so that a large one need never be held whole.
pub struct Band {
    pixmap: Pixmap,
    /// The picture's row that comes first in the band.
    top: f32,
    is_smooth: bool,
}

impl Band {
    pub fn new([width, height]: [usize; 2], is_smooth: bool) -> Result<Self> {
        let size = tiny_skia::IntSize::from_wh(width as u32, height as u32);
        let bytes = crate::system::memory::filled(0, 4 * width * height)?;
        let pixmap = size.and_then(|size| Pixmap::from_vec(bytes, size));
        Ok(Self { pixmap: pixmap.ok_or_else(Error::out_of_memory)?, top: 0.0, is_smooth })
    }

    /// Moves the band to begin at the row `top`, and fills it with `background`.
    pub fn reset(&mut self, top: usize, background: [u8; 4]) {
        self.top = top as f32;
        self.pixels().fill(background);
    }

    /// Red, green, blue and alpha, with the colours already multiplied by the alpha.
    pub fn pixels(&mut self) -> &mut [[u8; 4]] {
        self.pixmap.data_mut().as_chunks_mut().0
    }

    fn paint(&self, [r, g, b]: Colour) -> (Paint<'static>, Transform) {
        let mut paint = Paint { anti_alias: self.is_smooth, ..Paint::default() };
        paint.set_color_rgba8(r, g, b, 0xFF);
        (paint, Transform::from_translate(0.0, -self.top))
    }

    fn fill(&mut self, outline: impl IntoIterator<Item = Segment>, colour: Colour) {
        let mut path = PathBuilder::new();
        for segment in outline {
            match segment {
                Segment::Move([x, y]) => path.move_to(x, y),
                Segment::Line([x, y]) => path.line_to(x, y),
                Segment::Curve([a, b, [x, y]]) => path.cubic_to(a[0], a[1], b[0], b[1], x, y),
            }
        }
        self.fill_path(path.finish(), colour);
    }

    fn fill_path(&mut self, path: Option<tiny_skia::Path>, colour: Colour) {
        if let (Some(path), (paint, shift)) = (path, self.paint(colour)) {
            self.pixmap.fill_path(&path, &paint, FillRule::Winding, shift, None);
        }
    }

    /// Whether anything within `reach` of the heights `a` to `b` can be seen.
    fn shows(&self, a: f32, b: f32, reach: f32) -> bool {
        a.max(b) + reach >= self.top && a.min(b) - reach <= self.top + self.pixmap.height() as f32
    }

    /// The band's columns and rows whose middles are in a rectangle.
    #[inline]
    fn within(&self, [left, top, right, bottom]: Rect) -> [Range<usize>; 2] {
        let (width, height) = (self.pixmap.width(), self.pixmap.height());
        let snap = |at: f32, end: u32| ((at + 0.5) as u32).min(end) as usize;
        let rows = snap(top - self.top, height)..snap(bottom - self.top, height);
        [snap(left, width)..snap(right, width), rows]
    }
}

fn outline(pen: Pen) -> tiny_skia::Stroke {
    let dash = pen.dashes.and_then(|dashes| tiny_skia::StrokeDash::new(dashes.to_vec(), 0.0));
    let (width, line_cap, line_join) = (pen.width, LineCap::Round, LineJoin::Round);
    tiny_skia::Stroke { dash, width, line_cap, line_join, ..Default::default() }
}

impl Canvas for Band {
    fn band(&self) -> Option<Range<f32>> {
        Some(self.top..self.top + self.pixmap.height() as f32)
    }

    fn rects(&mut self, rects: &mut dyn Iterator<Item = Rect>, [r, g, b]: Colour) {
        let width = self.pixmap.width() as usize;
        for rect in rects {
            let ([xs, ys], pixels) = (self.within(rect), self.pixels());
            ys.for_each(|y| pixels[y * width..][xs.clone()].fill([r, g, b, 0xFF]));
        }
    }

    /// A word of bits is used as a mask over 64 pixels.
    fn bits(&mut self, [x, y]: Point, words: &[u64], count: usize, value: bool, [r, g, b]: Colour) {
        let [xs, mut ys] = self.within([x, y, x + count as f32, y + 1.0]);
        let Some(row) = ys.next().map(|y| y * self.pixmap.width() as usize) else { return };
        let (colour, flip) = (u32::from_ne_bytes([r, g, b, 0xFF]), if value { 0 } else { !0 });
        let words = self.pixels()[row..][xs].chunks_mut(64).zip(words);
        for (pixels, word) in words.filter(|(_, word)| **word != flip) {
            for (pixels, byte) in pixels.chunks_mut(8).zip((word ^ flip).to_le_bytes()) {
                for (pixel, mask) in pixels.iter_mut().zip(MASKS[usize::from(byte)]) {
                    *pixel = (u32::from_ne_bytes(*pixel) & !mask | colour & mask).to_ne_bytes();
                }
            }
        }
    }

    fn line(&mut self, points: &mut dyn Iterator<Item = Point>, pen: Pen) {
        let (width, (paint, shift), stroke) = (pen.width, self.paint(pen.colour), outline(pen));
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

    fn strokes(&mut self, strokes: &mut dyn Iterator<Item = Stroke>, pen: Pen) {
        let ((paint, shift), outline) = (self.paint(pen.colour), outline(pen));
        let (mut path, mut strokes, mut last) = (PathBuilder::new(), strokes.peekable(), [0.0; 2]);
        while let Some(stroke) = strokes.next() {
            let ([x, y], from) = (stroke.end(), std::mem::replace(&mut last, stroke.end()));
            // An arc bulges by less than the distance between its ends.
            let reach = pen.width + (x - from[0]).hypot(y - from[1]);
            let shows = !matches!(stroke, Stroke::Move(_)) && self.shows(from[1], y, reach);
            if shows && path.is_empty() {
                path.move_to(from[0], from[1]);
            }
            match stroke {
                Stroke::Line(_) if shows => path.line_to(x, y),
                _ if shows => stroke
                    .curves()
                    .for_each(|[a, b, c]| path.cubic_to(a[0], a[1], b[0], b[1], c[0], c[1])),
                _ => {}
            }
            if (!shows || path.len() > 64 || strokes.peek().is_none())
                && let Some(piece) = std::mem::take(&mut path).finish()
            {
                self.pixmap.stroke_path(&piece, &paint, &outline, shift, None);
            }
        }
    }

    fn triangles(&mut self, triangles: &mut dyn Iterator<Item = [Point; 3]>, colour: Colour) {
        for [a, b, c] in triangles {
            if self.shows(a[1], b[1], (b[1] - c[1]).abs()) {
                self.fill([Segment::Move(a), Segment::Line(b), Segment::Line(c)], colour);
            }
        }
    }

    fn disc(&mut self, [x, y]: Point, radius: f32, colour: Colour) {
        self.fill_path(PathBuilder::from_circle(x, y, radius), colour);
    }

    fn text(&mut self, label: Label<'_>) {
        if self.shows(label.at[1], label.at[1], 1.5 * label.size) {
            for glyph in text::glyphs(label) {
                match glyph.emoji() {
                    Some((bitmap, rect)) => self.bitmap(&bitmap, rect),
                    None => self.fill(glyph.outline(), label.colour),
                }
            }
        }
    }

    /// Each pixel becomes the mean of those of the bitmap that fall on it.
    fn bitmap(&mut self, Bitmap { size, pixels, .. }: &Bitmap, rect: Rect) {
        let ([xs, ys], width, top) = (self.within(rect), self.pixmap.width() as usize, self.top);
        let sources = |axis: usize, at: f32| {
            let scale = size[axis] as f32 / (rect[axis + 2] - rect[axis]);
            let source = |at: f32| (((at - rect[axis]) * scale) as usize).min(size[axis] - 1);
            source(at)..=source(at + 1.0)
        };
        for (x, y) in ys.flat_map(|y| xs.clone().map(move |x| (x, y))) {
            let (cols, rows) = (sources(0, x as f32), sources(1, y as f32 + top));
            let above = || rows.clone().flat_map(|row| &pixels[row * size[0]..][cols.clone()]);
            for (channel, below) in self.pixels()[y * width + x][..3].iter_mut().enumerate() {
                let blend = |it: &[u8; 4]| {
                    let [above, below, alpha] = [it[channel], *below, it[3]].map(usize::from);
                    above * alpha + below * (255 - alpha)
                };
                *below = (above().map(blend).sum::<usize>() / (255 * above().count())) as u8;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bits_as_a_mask_fill_what_rectangles_do() {
        let words = [0x9E37_79B9_7F4A_7C15, 0, !0];
        for (count, value) in [(1, true), (63, false), (64, true), (131, false), (192, true)] {
            let [mut masked, mut plain] = [(); 2].map(|()| Band::new([200, 3], false).unwrap());
            masked.bits([3.0, 1.0], &words, count, value, [1, 2, 3]);
            for at in (0..count).filter(|at| (words[at / 64] >> (at % 64) & 1 == 1) == value) {
                plain.rect([3.0 + at as f32, 1.0, 4.0 + at as f32, 2.0], [1, 2, 3]);
            }
            assert!(masked.pixels() == plain.pixels());
        }
    }
}
