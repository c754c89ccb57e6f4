//! A label's glyphs and their places, for the canvases that draw their own text.

use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex, Once, PoisonError};

use cosmic_text::fontdb::{Database, Source};
use cosmic_text::skrifa::bitmap::BitmapData;
use cosmic_text::skrifa::prelude::Size;
use cosmic_text::skrifa::{FontRef, GlyphId, MetadataProvider, Tag};
use cosmic_text::{
    Align, Attrs, AttrsList, Family, Font, FontSystem, Hinting, ShapeLine, Shaping, Wrap,
};

use super::canvas::{Anchor, Label, Point};

/// The weight that a variable font is set to.
pub(super) const REGULAR: f32 = 400.0;

/// DejaVu Sans is built in and comes first, so that what it covers looks alike on every machine.
static FONTS: LazyLock<Mutex<FontSystem>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_font_source(Source::Binary(Arc::new(dejavu::sans::regular())));
    Mutex::new(FontSystem::new_with_locale_and_db("en".to_owned(), fonts))
});

#[cfg_attr(not(feature = "pdf"), allow(dead_code, reason = "PNG needs only the outlines"))]
pub(super) struct Glyph {
    pub font: Arc<Font>,
    /// Which of the fonts in that font's file.
    pub font_index: u32,
    pub id: GlyphId,
    /// On the baseline.
    pub at: Point,
    pub advance: f32,
    /// The bytes of the label that it stands for.
    pub source: Range<usize>,
}

impl Glyph {
    fn face(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(self.font.data(), self.font_index).ok()
    }

    /// The picture that a font of emoji has in place of an outline.
    pub fn png(&self) -> Option<&[u8]> {
        match self.face()?.bitmap_strikes().glyph_for_size(Size::unscaled(), self.id)?.data {
            BitmapData::Png(png) => Some(png),
            _ => None,
        }
    }

    /// Whether its font is in colour, and so may have no outline for it.
    fn is_in_colour(&self) -> bool {
        let has = |table: &&[u8; 4]| {
            self.face().is_some_and(|it| it.table_data(Tag::new(table)).is_some())
        };
        [b"CBDT", b"sbix", b"COLR", b"SVG "].iter().any(has)
    }
}

/// The glyphs of a label, from left to right. An emoji in colour that cannot be taken is replaced by
/// the built-in font's own, or by a box.
pub(super) fn set(
    Label { text, at: [x, y], size, anchor, .. }: Label<'_>,
    takes_emoji: bool,
) -> Vec<Glyph> {
    /// Listing the machine's fonts is slow, and most drawings do without them.
    static INSTALLED: Once = Once::new();
    let fonts = &mut *FONTS.lock().unwrap_or_else(PoisonError::into_inner);
    if !text.is_ascii() {
        INSTALLED.call_once(|| fonts.db_mut().load_system_fonts());
    }
    let style = AttrsList::new(&Attrs::new().family(Family::Name("DejaVu Sans")));
    let shaped = ShapeLine::new(fonts, text, &style, Shaping::Advanced, 1);
    let lines = shaped.layout(size, None, Wrap::None, Some(Align::Left), None, Hinting::Disabled);
    let Some(mut line) = lines.into_iter().next() else { return Vec::new() };
    line.glyphs.sort_by(|a, b| a.x.total_cmp(&b.x));
    let left = if anchor == Anchor::Middle { x - line.w / 2.0 } else { x };
    let built_in = fonts.db().faces().next().map(|face| face.id);
    let placed = line.glyphs.iter().filter_map(|laid| {
        let mut glyph = Glyph {
            font: fonts.get_font(laid.font_id, laid.font_weight)?,
            font_index: fonts.db().face(laid.font_id)?.index,
            id: laid.glyph_id.into(),
            at: [left + laid.x + size * laid.x_offset, y + laid.y - size * laid.y_offset],
            advance: laid.w,
            source: laid.start..laid.end,
        };
        // A letter that no font has is glyph 0, which a PDF cannot map back to text. A box can be.
        if laid.glyph_id == 0 || glyph.is_in_colour() && !(takes_emoji && glyph.png().is_some()) {
            (glyph.font, glyph.font_index) = (fonts.get_font(built_in?, laid.font_weight)?, 0);
            let (letters, letter) = (glyph.face()?.charmap(), text[laid.start..].chars().next()?);
            glyph.id = letters.map(letter).filter(|_| laid.glyph_id != 0).or(letters.map('▯'))?;
        }
        Some(glyph)
    });
    placed.collect()
}

#[cfg(test)]
mod tests {
    use super::super::canvas::INK;
    use super::*;

    fn glyphs(text: &str, anchor: Anchor) -> Vec<Glyph> {
        set(Label { text, at: [100.0, 0.0], size: 10.0, anchor, colour: INK }, false)
    }

    #[test]
    fn each_script_runs_in_its_own_direction() {
        for (text, seen) in [("ab אבג 12", "ab 12 גבא"), ("אבג ab", "ab גבא")] {
            let glyphs = glyphs(text, Anchor::Start);
            assert_eq!(
                String::from_iter(glyphs.iter().map(|glyph| &text[glyph.source.clone()])),
                seen
            );
            assert!((glyphs[0].at[0] - 100.0).abs() < 0.01);
        }
    }

    #[test]
    fn a_centred_label_reaches_equally_far_each_way() {
        let glyphs = glyphs("SEW", Anchor::Middle);
        assert!((glyphs[0].at[0] + glyphs[2].at[0] + glyphs[2].advance - 200.0).abs() < 0.01);
    }

    #[test]
    fn every_letter_has_a_glyph_that_can_stand_for_it() {
        // The last is not assigned, so no machine has a font for it.
        let glyphs = glyphs("迷ไ\u{50000}", Anchor::Start);
        assert!(glyphs.len() == 3 && glyphs.iter().all(|glyph| glyph.id.to_u32() != 0));
    }
}
