//! Pages, and the operators that paint on them.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};
use std::mem;

use super::file::{File, hex, references};
use super::subset::Subset;
use crate::draw::paint::canvas::{Canvas, Colour, Label, Pen, Point, Rect, Stroke};
use crate::draw::paint::font::Font;
use crate::draw::paint::text::{self, Glyph, Segment};

/// A page's operators are written out whenever there are this many bytes of them.
const BYTES_A_STREAM: usize = 1 << 20;
/// Viewers and printers slow down or fail on a longer path.
const PARTS_A_PATH: usize = 8192;

/// A PDF that is being written. As a canvas it is its present page, measured in points.
pub struct Pdf<'a> {
    file: File<'a>,
    /// The numbers of the objects that list all the pages and all the fonts.
    page_list: usize,
    font_list: usize,
    pages: Vec<usize>,
    fonts: Vec<Subset>,
    /// The width and height of every page.
    size: Point,
    /// The present page's operators that are not yet written, and its objects that are.
    operators: Vec<u8>,
    streams: Vec<usize>,
    images: BTreeSet<usize>,
    /// The object of each picture so far, by a hash, so that an icon on every page is stored once.
    pictures: HashMap<u128, usize>,
}

impl<'a> Pdf<'a> {
    pub fn new(out: &'a mut dyn Write, size: Point) -> Self {
        let mut file = File::new(out);
        let (page_list, font_list) = (file.reserve(), file.reserve());
        let (pages, fonts, operators, streams, images, pictures) = Default::default();
        Self {
            file,
            page_list,
            font_list,
            pages,
            fonts,
            size,
            operators,
            streams,
            images,
            pictures,
        }
    }

    /// The number of the next page, from 1.
    pub fn next_page(&self) -> usize {
        self.pages.len() + 1
    }

    pub fn begin_page(&mut self) {
        // This turns y to point down, and makes the ends and corners of lines round.
        self.operator(&[], &format!("q 1 0 0 -1 0 {} cm 1 J 1 j", self.size[1]));
    }

    pub fn end_page(&mut self) -> io::Result<()> {
        self.operators.extend(b"Q");
        self.write_operators();
        let images = mem::take(&mut self.images).into_iter().map(|it| format!("/I{it} {it} 0 R"));
        let images = Some(String::from_iter(images)).filter(|it| !it.is_empty());
        let [width, height] = self.size;
        let page = format!(
            "/Type/Page/Parent {} 0 R/MediaBox[0 0 {width} {height}]/Contents{}/Resources<</Font {} 0 R{}>>",
            self.page_list,
            references(&mem::take(&mut self.streams)),
            self.font_list,
            images.map(|images| format!("/XObject<<{images}>>")).unwrap_or_default()
        );
        self.pages.push(self.file.add(&page, None));
        mem::replace(&mut self.file.result, Ok(()))
    }

    pub fn finish(self, title: Option<&str>) -> io::Result<()> {
        let (mut file, mut fonts) = (self.file, String::new());
        for (index, subset) in self.fonts.iter().enumerate().filter(|it| it.1.can_embed) {
            fonts += &format!("/F{index} {} 0 R", subset.write(&mut file)?);
        }
        file.fill(self.font_list, &fonts, None);
        let (count, kids) = (self.pages.len(), references(&self.pages));
        file.fill(self.page_list, &format!("/Type/Pages/Count {count}/Kids{kids}"), None);
        let root = file.add(&format!("/Type/Catalog/Pages {} 0 R", self.page_list), None);
        let info = title.map(|title| file.add(&format!("/Title<FEFF{}>", hex(title)), None));
        let info = info.map(|info| format!("/Info {info} 0 R")).unwrap_or_default();
        file.finish(&format!("/Root {root} 0 R{info}"))
    }

    fn write_operators(&mut self) {
        self.streams.push(self.file.compress("", &self.operators));
        self.operators.clear();
    }

    /// Writes `numbers`, to a thousandth, and then the operator that takes them.
    fn operator(&mut self, numbers: &[f32], operator: &str) {
        for &number in numbers {
            // Writing to a vector cannot fail.
            let _ = match number as i32 {
                whole if whole as f32 == number => write!(self.operators, "{whole} "),
                _ => write!(self.operators, "{} ", (number * 1000.0).round() / 1000.0),
            };
        }
        self.operators.extend(operator.as_bytes());
        self.operators.push(b'\n');
        if self.operators.len() >= BYTES_A_STREAM {
            self.write_operators();
        }
    }

    /// A grey is given as one, so that a press prints it in black ink alone.
    fn colour(&mut self, colour: Colour, [grey, rgb]: [&str; 2]) {
        match colour.map(|channel| f32::from(channel) / 255.0) {
            [r, g, b] if r == g && g == b => self.operator(&[r], grey),
            channels => self.operator(&channels, rgb),
        }
    }

    /// Fills `shapes`, each of which `add` adds to the path.
    fn fill<T>(
        &mut self,
        shapes: impl Iterator<Item = T>,
        colour: Colour,
        add: impl Fn(&mut Self, T),
    ) {
        let mut shapes = shapes.peekable();
        while shapes.peek().is_some() {
            self.colour(colour, ["g", "rg"]);
            shapes.by_ref().take(PARTS_A_PATH).for_each(|shape| add(self, shape));
            self.operator(&[], "f");
        }
    }

    fn segment(&mut self, segment: Segment) {
        match segment {
            Segment::Move(point) => self.operator(&point, "m"),
            Segment::Line(point) => self.operator(&point, "l"),
            Segment::Curve(points) => self.operator(points.as_flattened(), "c"),
        }
    }

    /// The font's place in `self.fonts`.
    fn font(&mut self, font: &'static Font) -> usize {
        self.fonts.iter().position(|it| it.font == font).unwrap_or_else(|| {
            self.fonts.push(Subset::new(font));
            self.fonts.len() - 1
        })
    }

    /// Paints a glyph whose font cannot be embedded. Returns a space for each end of it, to carry
    /// its text, so that a search finds no gap before the next letter.
    fn paint_as_shape(&mut self, glyph: &Glyph, colour: Colour) -> [Glyph; 2] {
        self.fill(glyph.outline().into_iter(), colour, Self::segment);
        #[cfg(feature = "pictures")]
        if let Some((bitmap, rect)) = glyph.emoji() {
            self.bitmap(&bitmap, rect);
        }
        let (first, mut last) = (glyph.replaced_by(' '), glyph.replaced_by(' '));
        last.at[0] += (glyph.width() - last.width()).max(0.0);
        [first, last]
    }

    fn show(&mut self, glyphs: &[Glyph], size: f32) {
        for run in glyphs.chunk_by(|a, b| a.font == b.font && a.at[1] == b.at[1]) {
            let (font, [mut pen, y]) = (self.font(run[0].font), run[0].at);
            self.operator(&[], &format!("BT /F{font} {size} Tf"));
            self.operator(&[1.0, 0.0, 0.0, -1.0, pen, y], "Tm");
            let mut codes = String::new();
            for glyph in run {
                // A number before a glyph moves it left, by thousandths of an em.
                let left = ((pen - glyph.at[0]) * 1000.0 / size).round();
                if left != 0.0 {
                    codes += &format!(">{left}<");
                }
                codes += &format!("{:04X}", self.fonts[font].code(glyph.id));
                pen += glyph.width() - left * size / 1000.0;
            }
            self.operator(&[], &format!("[<{codes}>] TJ ET"));
        }
    }
}

impl Canvas for Pdf<'_> {
    fn begin_units(&mut self, [x, y]: Point, unit: f32) -> bool {
        self.operator(&[], &format!("q {unit} 0 0 {unit} {x} {y} cm"));
        true
    }

    fn end_units(&mut self) {
        self.operator(&[], "Q");
    }

    fn rects(&mut self, rects: &mut dyn Iterator<Item = Rect>, colour: Colour) {
        self.fill(rects, colour, |pdf, [left, top, right, bottom]| {
            pdf.operator(&[left, top, right - left, bottom - top], "re");
        });
    }

    fn line(&mut self, points: &mut dyn Iterator<Item = Point>, pen: Pen) {
        let Some(first) = points.next() else { return };
        self.strokes(&mut [Stroke::Move(first)].into_iter().chain(points.map(Stroke::Line)), pen);
    }

    fn strokes(&mut self, strokes: &mut dyn Iterator<Item = Stroke>, pen: Pen) {
        let dashes = pen.dashes.map(|[on, off]| format!("{on} {off}")).unwrap_or_default();
        self.colour(pen.colour, ["G", "RG"]);
        self.operator(&[pen.width], &format!("w [{dashes}] 0 d"));
        let (mut strokes, mut last) = (strokes.peekable(), None::<Point>);
        while strokes.peek().is_some() {
            last.into_iter().for_each(|point| self.segment(Segment::Move(point)));
            for stroke in strokes.by_ref().take(PARTS_A_PATH) {
                match stroke {
                    Stroke::Move(point) => self.segment(Segment::Move(point)),
                    Stroke::Line(point) => self.segment(Segment::Line(point)),
                    arc => arc.curves().for_each(|curve| self.segment(Segment::Curve(curve))),
                }
                last = Some(stroke.end());
            }
            self.operator(&[], "S");
        }
    }

    fn triangles(&mut self, triangles: &mut dyn Iterator<Item = [Point; 3]>, colour: Colour) {
        self.fill(triangles, colour, |pdf, [a, b, c]| {
            pdf.operator(&a, "m");
            pdf.operator(&b, "l");
            pdf.operator(&c, "l");
        });
    }

    /// A disc is a very short line with round ends.
    fn disc(&mut self, [x, y]: Point, radius: f32, colour: Colour) {
        let pen = Pen { width: 2.0 * radius, colour, dashes: None };
        self.line(&mut [[x, y], [x + 0.002, y]].into_iter(), pen);
    }

    fn text(&mut self, label: Label<'_>) {
        let mut glyphs = Vec::new();
        for glyph in text::glyphs(label) {
            let font = self.font(glyph.font);
            match self.fonts[font].can_embed {
                true => glyphs.push(glyph),
                false => glyphs.extend(self.paint_as_shape(&glyph, label.colour)),
            }
        }
        self.colour(label.colour, ["g", "rg"]);
        let (mut shown, mut end) = (0, 0);
        for cluster in glyphs.chunk_by(|a, b| a.source == b.source) {
            let (font, text) = (self.font(cluster[0].font), &label.text[cluster[0].source.clone()]);
            end += cluster.len();
            // A font has one text for each glyph. Any other text is given beside the glyphs.
            if cluster.len() > 1 || !self.fonts[font].stands_for(cluster[0].id, text) {
                self.show(&glyphs[shown..end - cluster.len()], label.size);
                self.operator(&[], &format!("/Span<</ActualText<FEFF{}>>>BDC", hex(text)));
                self.show(cluster, label.size);
                self.operator(&[], "EMC");
                shown = end;
            }
        }
        self.show(&glyphs[shown..], label.size);
    }

    #[cfg(feature = "pictures")]
    fn bitmap(
        &mut self,
        bitmap: &crate::draw::paint::bitmap::Bitmap,
        [left, top, right, bottom]: Rect,
    ) {
        let hash = xxhash_rust::xxh3::xxh3_128_with_seed(
            bitmap.pixels.as_flattened(),
            bitmap.size[0] as u64,
        );
        match self.pictures.get(&hash).map_or_else(|| self.file.image(bitmap), |&image| Ok(image)) {
            Ok(image) => {
                self.pictures.insert(hash, image);
                self.images.insert(image);
                self.operator(&[], "q");
                let place = [right - left, 0.0, 0.0, top - bottom, left, bottom];
                self.operator(&place, &format!("cm /I{image} Do Q"));
            }
            Err(error) => self.file.result = Err(error),
        }
    }
}
