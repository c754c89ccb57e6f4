//! A label as glyphs, for the media that draw their own text.

use std::collections::BTreeSet;
use std::ops::Range;

use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::canvas::{BLACK, Label, Point};
use super::font::{BUILT_IN, Font};
use crate::message::Advice;

#[derive(Clone)]
pub(super) struct Glyph {
    pub font: &'static Font,
    pub id: GlyphId,
    /// On the baseline.
    pub at: Point,
    /// The length of one of the font's units.
    pub scale: f32,
    /// The bytes of the label that it stands for. A letter and its accents share them.
    pub source: Range<usize>,
    /// Whether it is a box in place of a letter that no font has.
    is_box: bool,
}

/// The glyphs of a label, from left to right.
pub(super) fn glyphs(label: Label<'_>) -> Vec<Glyph> {
    let (mut glyphs, [mut x, y]) = (Vec::new(), label.at);
    for (bytes, font, is_rtl) in runs(label.text, label.has_colour_emoji) {
        let shaped = font.shape(&label.text[bytes.clone()], is_rtl);
        let starts = || shaped.glyph_infos().iter().map(|it| bytes.start + it.cluster as usize);
        let scale = label.size / font.face.units_per_em() as f32;
        let places = shaped.glyph_infos().iter().zip(shaped.glyph_positions());
        for ((info, place), start) in places.zip(starts()) {
            let source = start..starts().filter(|&next| next > start).min().unwrap_or(bytes.end);
            let at = [x + scale * place.x_offset as f32, y - scale * place.y_offset as f32];
            let id = GlyphId(info.glyph_id as u16);
            let glyph = Glyph { font, id, at, scale, source, is_box: id.0 == 0 };
            // Print shops reject a PDF that uses glyph 0, so the box is an ordinary character.
            glyphs.push(if glyph.is_box { glyph.replaced_by('▯') } else { glyph });
            x += scale * place.x_advance as f32;
        }
    }
    if label.is_centred {
        glyphs.iter_mut().for_each(|glyph| glyph.at[0] -= (x - label.at[0]) / 2.0);
    }
    glyphs
}

/// The pieces of `text` that have one font, one script and one direction, from left to right.
fn runs(text: &str, in_colour: bool) -> Vec<(Range<usize>, &'static Font, bool)> {
    let mut runs: Vec<(Range<usize>, &Font, bool)> = Vec::new();
    if text.is_empty() {
        return runs;
    }
    let (levels, parts) =
        unicode_bidi::ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
    for part in parts {
        let (first, is_rtl, mut script) = (runs.len(), levels[part.start].is_rtl(), None);
        for (at, letter) in text[part.clone()].grapheme_indices(true) {
            let bytes = part.start + at..part.start + at + letter.len();
            let previous = runs.last().map_or(&*BUILT_IN, |run| run.1);
            let font = Font::for_letter(letter, previous, in_colour);
            // Spaces, digits and punctuation belong to the script before them.
            let mut scripts = letter.chars().map(|c| c.script());
            let own = scripts.find(|it| !matches!(it, Script::Common | Script::Inherited));
            let is_same_script = own.zip(script).is_none_or(|(own, before)| own == before);
            script = own.or(script);
            match runs[first..].last_mut() {
                Some(run) if run.1 == font && is_same_script => run.0.end = bytes.end,
                _ => runs.push((bytes, font, is_rtl)),
            }
        }
        if is_rtl {
            runs[first..].reverse();
        }
    }
    runs
}

/// A warning that names the letters that no font has, if there are any. Each text comes with
/// whether its emoji may be in colour.
pub fn missing_letters<'a>(
    texts: impl Iterator<Item = (&'a Option<String>, bool)>,
) -> Option<Advice> {
    const MOST_NAMED: usize = 10;
    let mut letters = BTreeSet::new();
    for (text, has_colour_emoji) in texts {
        let Some(text) = text.as_ref().filter(|text| !text.is_ascii()) else { continue };
        let glyphs = glyphs(Label { has_colour_emoji, ..Label::left(text, [0.0; 2], 1.0, BLACK) });
        letters.extend(glyphs.into_iter().filter(|it| it.is_box).map(|it| &text[it.source]));
    }
    let name = |letter: &&str| {
        let codes = Vec::from_iter(letter.chars().map(|c| format!("U+{:04X}", u32::from(c))));
        format!("{letter} ({})", codes.join(" "))
    };
    let mut names = Vec::from_iter(letters.iter().take(MOST_NAMED).map(name)).join(", ");
    if letters.len() > MOST_NAMED {
        names += &format!(" or {} more", letters.len() - MOST_NAMED);
    }
    let text = format!("no installed font can draw {names} here, so a box is printed instead");
    (!letters.is_empty()).then(|| Advice::new(text))
}

/// One step along a glyph's outline. Each loop of it ends where it began.
pub(super) enum Segment {
    Move(Point),
    Line(Point),
    /// Two control points and the end.
    Curve([Point; 3]),
}

impl Glyph {
    /// A character of the built-in font, in the same place and for the same text.
    pub fn replaced_by(&self, character: char) -> Self {
        let id = BUILT_IN.face.glyph_index(character).unwrap_or_default();
        let ratio = self.font.face.units_per_em() as f32 / BUILT_IN.face.units_per_em() as f32;
        Self { font: &BUILT_IN, id, scale: self.scale * ratio, ..self.clone() }
    }

    pub fn width(&self) -> f32 {
        self.scale * f32::from(self.font.face.glyph_hor_advance(self.id).unwrap_or(0))
    }

    pub fn outline(&self) -> Vec<Segment> {
        let mut outline = Outline { origin: self.at, scale: self.scale, segments: Vec::new() };
        self.font.face.outline_glyph(self.id, &mut outline);
        outline.segments
    }

    /// The picture that an emoji has in place of an outline, and where it goes.
    #[cfg(feature = "pictures")]
    pub fn emoji(&self) -> Option<(super::bitmap::Bitmap, super::canvas::Rect)> {
        let png = super::font::png(&self.font.face, self.id)?;
        let image = image::load_from_memory_with_format(png.data, image::ImageFormat::Png).ok()?;
        let size = [image.width() as usize, image.height() as usize];
        let pixel =
            self.scale * self.font.face.units_per_em() as f32 / f32::from(png.pixels_per_em);
        let [width, height] = size.map(|side| side as f32 * pixel);
        let [x, y] = [self.at[0] + f32::from(png.x) * pixel, self.at[1] - f32::from(png.y) * pixel];
        let pixels = image.into_rgba8().as_chunks().0.to_vec();
        let bitmap = super::bitmap::Bitmap { size, pixels, is_lossy: false };
        Some((bitmap, [x, y - height, x + width, y]))
    }
}

struct Outline {
    origin: Point,
    scale: f32,
    segments: Vec<Segment>,
}

impl Outline {
    /// Where a point of the font, whose y points up, is on the canvas.
    fn place(&self, x: f32, y: f32) -> Point {
        [self.origin[0] + self.scale * x, self.origin[1] - self.scale * y]
    }
}

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.segments.push(Segment::Move(self.place(x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.segments.push(Segment::Line(self.place(x, y)));
    }

    /// PDF has only cubic curves, so a quadratic one is given as the same cubic.
    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let Some(&(Segment::Move(from) | Segment::Line(from) | Segment::Curve([.., from]))) =
            self.segments.last()
        else {
            return;
        };
        let (control, to) = (self.place(x1, y1), self.place(x, y));
        let near = |end: Point| [0, 1].map(|axis| (end[axis] + 2.0 * control[axis]) / 3.0);
        self.segments.push(Segment::Curve([near(from), near(to), to]));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let points = [self.place(x1, y1), self.place(x2, y2), self.place(x, y)];
        self.segments.push(Segment::Curve(points));
    }

    fn close(&mut self) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_script_runs_in_its_own_direction_and_arabic_is_joined() {
        let set = |text| glyphs(Label::left(text, [0.0; 2], 10.0, BLACK)).into_iter();
        for (text, seen) in [("ab אבג 12", "ab 12 גבא"), ("אבג ab", "ab גבא"), ("אב با", "اب בא")]
        {
            assert_eq!(String::from_iter(set(text).map(|glyph| &text[glyph.source])), seen);
        }
        // The letter has a form each for the start, the middle and the end of a word.
        assert_eq!(BTreeSet::from_iter(set("ببب").map(|glyph| glyph.id)).len(), 3);
    }
}
