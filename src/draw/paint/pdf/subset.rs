//! The glyphs of one font that a PDF uses, which are embedded when all its pages are done.

use std::collections::BTreeMap;
use std::io;

use rustybuzz::ttf_parser::{GlyphId, RawFace, Tag, name_id};
use subsetter::GlyphRemapper;

use super::file::{File, hex};
use crate::draw::paint::font::Font;

pub struct Subset {
    pub font: &'static Font,
    /// False for a font of pictures, and for a variable font whose default weight is not regular.
    /// Their glyphs are painted as shapes.
    pub can_embed: bool,
    codes: GlyphRemapper,
    /// The text that searching and copying find for each code.
    texts: BTreeMap<u16, String>,
}

impl Subset {
    pub fn new(font: &'static Font) -> Self {
        let (face, codes) = (&font.face, GlyphRemapper::new());
        let can_embed = !face.has_non_default_variation_coordinates()
            && face.tables().sbix.is_none()
            && subsetter::subset(face.raw_face().data, font.index, &codes).is_ok();
        let mut subset = Self { font, can_embed, codes, texts: BTreeMap::new() };
        // A space also stands in for invisible characters, which must not become its text.
        face.glyph_index(' ').map(|space| subset.stands_for(space, " "));
        subset
    }

    /// The number by which pages refer to a glyph.
    pub fn code(&mut self, glyph: GlyphId) -> u16 {
        self.codes.remap(glyph.0)
    }

    /// Whether `text` is the glyph's text, which it becomes if the glyph has none yet.
    pub fn stands_for(&mut self, glyph: GlyphId, text: &str) -> bool {
        let code = self.code(glyph);
        self.texts.entry(code).or_insert_with(|| text.to_owned()) == text
    }

    /// A length in the font's units, in thousandths of an em.
    fn thousandths(&self, length: impl Into<f32>) -> f32 {
        length.into() * 1000.0 / self.font.face.units_per_em() as f32
    }

    /// The font's name, after the six capitals that tell one subset of it from another.
    fn name(&self, program: &[u8]) -> String {
        let hash = xxhash_rust::xxh3::xxh3_64(program).to_le_bytes();
        let tag = hash[..6].iter().map(|byte| char::from(b'A' + byte % 26));
        let mut names = self.font.face.names().into_iter();
        let name = names.find(|it| it.name_id == name_id::POST_SCRIPT_NAME).map(|it| it.name);
        // The name is ASCII, but may be stored as UTF-16.
        let name = name.unwrap_or(b"Font").iter().map(|&byte| char::from(byte));
        tag.chain(['+']).chain(name.filter(|&c| c.is_ascii_alphanumeric() || c == '-')).collect()
    }

    /// Writes the font, and returns the number of its object.
    pub fn write(&self, file: &mut File<'_>) -> io::Result<usize> {
        let face = &self.font.face;
        let program = subsetter::subset(face.raw_face().data, self.font.index, &self.codes)
            .map_err(|cause| io::Error::other(format!("cannot embed a font: {cause}")))?;
        let name = self.name(&program);
        let cff =
            RawFace::parse(&program, 0).ok().and_then(|it| it.table(Tag::from_bytes(b"CFF ")));
        let (kind, key, program) = match cff {
            Some(cff) => ("0", 3, file.compress("/Subtype/CIDFontType0C", cff)),
            None => {
                let length = format!("/Length1 {}", program.len());
                ("2/CIDToGIDMap/Identity", 2, file.compress(&length, &program))
            }
        };
        let bounds = face.global_bounding_box();
        let [left, bottom, right, top] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(|it| self.thousandths(it));
        let [ascent, descent] = [face.ascender(), face.descender()].map(|it| self.thousandths(it));
        let descriptor = format!(
            "/Type/FontDescriptor/FontName/{name}/Flags 4/FontBBox[{left} {bottom} {right} {top}]\
             /ItalicAngle 0/Ascent {ascent}/Descent {descent}/CapHeight {ascent}/StemV 80\
             /FontFile{key} {program} 0 R"
        );
        let descriptor = file.add(&descriptor, None);
        let width = |id| self.thousandths(face.glyph_hor_advance(GlyphId(id)).unwrap_or(0));
        let widths = self.codes.remapped_gids().map(|id| format!("{} ", width(id)));
        let glyphs = format!(
            "/Type/Font/Subtype/CIDFontType{kind}/BaseFont/{name}/FontDescriptor {descriptor} 0 R\
             /CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>/W[0[{}]]",
            String::from_iter(widths)
        );
        let (glyphs, texts) = (file.add(&glyphs, None), file.compress("", self.cmap().as_bytes()));
        let font = format!(
            "/Type/Font/Subtype/Type0/BaseFont/{name}/Encoding/Identity-H\
             /DescendantFonts[{glyphs} 0 R]/ToUnicode {texts} 0 R"
        );
        Ok(file.add(&font, None))
    }

    /// The table from codes to their text.
    fn cmap(&self) -> String {
        let pair = |(code, text): (&u16, &String)| {
            format!("1 beginbfchar\n<{code:04X}> <{}>\nendbfchar\n", hex(text))
        };
        format!(
            "/CIDInit /ProcSet findresource begin\n12 dict begin\nbegincmap\n\
             /CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n\
             /CMapName /Adobe-Identity-UCS def\n/CMapType 2 def\n\
             1 begincodespacerange\n<0000> <FFFF>\nendcodespacerange\n{}\
             endcmap\nCMapName currentdict /CMap defineresource pop\nend\nend\n",
            String::from_iter(self.texts.iter().map(pair))
        )
    }
}
