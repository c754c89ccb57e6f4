//! The built-in font, and the machine's fonts for the letters that it lacks.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use rustybuzz::ttf_parser::{self, GlyphId, RasterGlyphImage, RasterImageFormat, Tag};
use rustybuzz::{Direction, Face, GlyphBuffer, Script, ShapePlan, UnicodeBuffer};

use crate::system::memory;

/// A font, which is loaded once and kept until the program ends.
pub struct Font {
    pub face: Face<'static>,
    /// Which of the fonts in its file this is.
    pub index: u32,
    /// Making a plan takes far longer than shaping a label with it.
    plans: Mutex<HashMap<(Direction, Script), ShapePlan>>,
}

pub static BUILT_IN: LazyLock<Font> =
    LazyLock::new(|| Font::new(dejavu::sans::regular(), 0).expect("DejaVu Sans is a valid font"));

impl Font {
    fn new(data: &'static [u8], index: u32) -> Option<Self> {
        let mut face = Face::from_slice(data, index)?;
        // A variable font may be thin or bold unless it is told otherwise.
        face.set_variation(Tag::from_bytes(b"wght"), 400.0);
        Some(Self { face, index, plans: Mutex::default() })
    }

    /// The font for one letter with its accents. The built-in font comes first, so that what it
    /// covers looks the same on every machine. Next is the `previous` letter's, which keeps a word
    /// in one font.
    pub fn for_letter(letter: &str, previous: &'static Self, in_colour: bool) -> &'static Self {
        let near = [&*BUILT_IN, previous].into_iter().find(|it| draws(&it.face, letter, in_colour));
        let installed = || {
            let mut installed = INSTALLED.lock().unwrap_or_else(PoisonError::into_inner);
            installed.find(letter, in_colour)
        };
        near.or_else(installed).unwrap_or(&BUILT_IN)
    }

    /// The glyphs of `text`, which is all in one script, from left to right.
    pub fn shape(&self, text: &str, is_rtl: bool) -> GlyphBuffer {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(if is_rtl { Direction::RightToLeft } else { Direction::LeftToRight });
        buffer.guess_segment_properties();
        let (direction, script) = (buffer.direction(), buffer.script());
        let mut plans = self.plans.lock().unwrap_or_else(PoisonError::into_inner);
        let new = || ShapePlan::new(&self.face, direction, Some(script), None, &[]);
        let plan = plans.entry((direction, script)).or_insert_with(new);
        rustybuzz::shape_with_plan(&self.face, plan, buffer)
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// The PNG that a font of emoji has in place of an outline.
pub fn png<'a>(face: &'a ttf_parser::Face<'_>, id: GlyphId) -> Option<RasterGlyphImage<'a>> {
    face.glyph_raster_image(id, u16::MAX).filter(|it| it.format == RasterImageFormat::PNG)
}

fn draws(face: &ttf_parser::Face<'_>, letter: &str, in_colour: bool) -> bool {
    // Joiners, marks of direction, variation selectors and tags need no glyph.
    let is_invisible = |c: char| matches!(c.into(), 0x200B_u32..=0x200F | 0x2060..=0x206F | 0xFE00..=0xFE0F | 0xE0000..=0xE0FFF);
    letter.chars().filter(|&c| !is_invisible(c)).all(|c| {
        face.glyph_index(c).is_some_and(|id| match png(face, id) {
            Some(_) => in_colour && cfg!(feature = "pictures"),
            None => c.is_ascii() || c.is_whitespace() || face.glyph_bounding_box(id).is_some(),
        })
    })
}

/// Listing the machine's fonts is slow, so it waits until a letter needs them.
static INSTALLED: LazyLock<Mutex<Installed>> = LazyLock::new(|| {
    let mut installed = Installed::default();
    installed.database.load_system_fonts();
    Mutex::new(installed)
});

#[derive(Default)]
struct Installed {
    database: fontdb::Database,
    loaded: HashMap<fontdb::ID, Option<&'static Font>>,
    found: HashMap<(String, bool), Option<fontdb::ID>>,
}

impl Installed {
    fn find(&mut self, letter: &str, in_colour: bool) -> Option<&'static Font> {
        let Self { database, loaded, found } = self;
        let id = (*found.entry((letter.to_owned(), in_colour)).or_insert_with(|| {
            // macOS's Last Resort font has a box for every letter.
            let faces = database.faces().filter(|it| !it.post_script_name.contains("LastResort"));
            let able = faces.filter(|it| {
                let is_able = database.with_face_data(it.id, |data, index| {
                    ttf_parser::Face::parse(data, index)
                        .is_ok_and(|it| draws(&it, letter, in_colour))
                });
                is_able == Some(true)
            });
            // The best is the most like the built-in font: upright, regular and without serifs.
            let best = able.min_by_key(|it| {
                let (name, is_slanted) = (&it.post_script_name, it.style != fontdb::Style::Normal);
                let unlike = (is_slanted, it.weight.0.abs_diff(400), !name.contains("Sans"));
                (!name.contains("ColorEmoji"), unlike, it.monospaced, it.index, name)
            });
            best.map(|it| it.id)
        }))?;
        let load = |data: &[u8], index| {
            let mut copy = memory::room_for(data.len()).ok()?;
            copy.extend_from_slice(data);
            Some(&*Box::leak(Box::new(Font::new(copy.leak(), index)?)))
        };
        *loaded.entry(id).or_insert_with(|| database.with_face_data(id, load).flatten())
    }
}
