//! SVG of plain paths and attributes, which editors show as browsers do.

use std::io::{self, BufWriter, Write};
use std::{fmt, mem};

use super::canvas::{Canvas, Colour, Label, Pen, Point, Rect, Stroke};

/// A larger drawing asks to be shown smaller, since librsvg and others paint it at the size it asks for.
const LONGEST_SIDE: f32 = 8192.0;
/// A longer path goes on in another, since libxml2 refuses an attribute of 10 MB.
const PARTS_A_PATH: usize = 8192;
const PARTS_A_LINE: usize = 256;
/// libxml2 also refuses 10 MB of long elements in a row, since it empties its buffer only if that
/// runs out between two of them. So many blanks between them make sure that it does.
const BLANKS: usize = 4096;

pub struct Svg<'a> {
    out: BufWriter<&'a mut dyn Write>,
    /// The attribute that names the next path, if it has a name.
    id: String,
    /// False once an animation has begun, since each of its frames would repeat the names.
    has_names: bool,
    /// After the first error, nothing more is written.
    result: io::Result<()>,
}

fn hex([r, g, b]: Colour) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
}

fn stroked(pen: Pen) -> String {
    let (colour, width) = (hex(pen.colour), pen.width);
    let dashes = pen.dashes.map(|[on, off]| format!(r#" stroke-dasharray="{on} {off}""#));
    format!(
        r#"fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round"{}"#,
        dashes.unwrap_or_default()
    )
}

impl<'a> Svg<'a> {
    /// Begins a drawing of this size, which is shown `shown_width` pixels wide if that is given.
    pub fn new(out: &'a mut dyn Write, [width, height]: Point, shown_width: Option<u32>) -> Self {
        let usual = (LONGEST_SIDE / width.max(height)).min(1.0);
        let zoom = shown_width.map_or(usual, |shown| shown as f32 / width);
        let [across, down] = [width, height].map(|side| (side * zoom).round().max(1.0));
        let out = BufWriter::new(out);
        let mut svg = Self { out, id: String::new(), has_names: true, result: Ok(()) };
        writeln!(svg, r#"<?xml version="1.0" encoding="UTF-8"?>"#);
        writeln!(
            svg,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" viewBox="0 0 {width} {height}" font-family="DejaVu Sans, Verdana, sans-serif">"#
        );
        svg
    }

    pub fn finish(mut self) -> io::Result<()> {
        writeln!(self, "</svg>");
        self.result.and_then(|()| self.out.flush())
    }

    /// What `write!` calls.
    fn write_fmt(&mut self, text: fmt::Arguments<'_>) {
        if self.result.is_ok() {
            self.result = self.out.write_fmt(text);
        }
    }

    /// A group that is shown from `start` until `end`, in hundredths of a second. A viewer that
    /// cannot animate shows only the groups that have no end.
    pub fn timed(&mut self, start: usize, end: Option<usize>, paint: impl FnOnce(&mut Self)) {
        let (usually, to, times) =
            end.map_or(("inline", "none", [0, start]), |end| ("none", "inline", [start, end]));
        let [begin, end] = times.map(|time| time as f32 / 100.0);
        writeln!(self, r#"<g display="{usually}">"#);
        if begin < end {
            let times = format_args!(r#"begin="{begin}s" end="{end}s""#);
            writeln!(self, r#"<set attributeName="display" to="{to}" {times}/>"#);
        }
        self.has_names = false;
        paint(self);
        writeln!(self, "</g>");
    }

    /// Paths of `parts`, broken into lines for the sake of editors. `write` is told if its part is the
    /// first of a path.
    fn path<T>(
        &mut self,
        paint: &str,
        parts: impl Iterator<Item = T>,
        mut write: impl FnMut(&mut Self, T, bool),
    ) {
        let (mut parts, mut id) = (parts.peekable(), mem::take(&mut self.id));
        while parts.peek().is_some() && self.result.is_ok() {
            write!(self, r#"<path{} {paint} d=""#, mem::take(&mut id));
            for (index, part) in parts.by_ref().take(PARTS_A_PATH).enumerate() {
                write(self, part, index == 0);
                if (index + 1) % PARTS_A_LINE == 0 {
                    writeln!(self);
                }
            }
            let blanks = if parts.peek().is_some() { BLANKS } else { 0 };
            writeln!(self, r#""/>{:blanks$}"#, "");
        }
    }
}

impl Canvas for Svg<'_> {
    fn name(&mut self, name: &str) {
        if self.has_names {
            self.id = format!(r#" id="{name}""#);
        }
    }

    fn rects(&mut self, rects: &mut dyn Iterator<Item = Rect>, colour: Colour) {
        self.path(&format!(r#"fill="{}""#, hex(colour)), rects, |svg, [x, y, right, bottom], _| {
            write!(svg, "M{x} {y}h{}v{}h{}z", right - x, bottom - y, x - right)
        });
    }

    fn line(&mut self, points: &mut dyn Iterator<Item = Point>, pen: Pen) {
        let (paint, mut last) = (stroked(pen), None);
        self.path(&paint, points, |svg, [x, y], is_first| match last.replace([x, y]) {
            None => write!(svg, "M{x} {y}"),
            Some([from_x, from_y]) if is_first => write!(svg, "M{from_x} {from_y}L{x} {y}"),
            Some([from_x, from_y]) if from_y == y => write!(svg, "h{}", x - from_x),
            Some([from_x, from_y]) if from_x == x => write!(svg, "v{}", y - from_y),
            Some(_) => write!(svg, "L{x:.2} {y:.2}"),
        });
    }

    fn strokes(&mut self, strokes: &mut dyn Iterator<Item = Stroke>, pen: Pen) {
        let mut last = [0.0; 2];
        self.path(&stroked(pen), strokes, |svg, stroke, is_first| {
            let ([x, y], [from_x, from_y]) = (stroke.end(), mem::replace(&mut last, stroke.end()));
            if is_first && !matches!(stroke, Stroke::Move(_)) {
                write!(svg, "M{from_x:.2} {from_y:.2}");
            }
            match stroke {
                Stroke::Move(_) => write!(svg, "M{x:.2} {y:.2}"),
                Stroke::Line(_) => write!(svg, "L{x:.2} {y:.2}"),
                Stroke::Arc { radius, angles: [from, to], .. } => {
                    write!(
                        svg,
                        "A{radius:.2} {radius:.2} 0 0 {} {x:.2} {y:.2}",
                        u8::from(to > from)
                    );
                }
            }
        });
    }

    fn triangles(&mut self, triangles: &mut dyn Iterator<Item = [Point; 3]>, colour: Colour) {
        self.path(&format!(r#"fill="{}""#, hex(colour)), triangles, |svg, [[x, y], b, c], _| {
            write!(svg, "M{x} {y}l{} {} {} {}z", b[0] - x, b[1] - y, c[0] - b[0], c[1] - b[1])
        });
    }

    fn disc(&mut self, [x, y]: Point, radius: f32, colour: Colour) {
        writeln!(self, r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{}"/>"#, hex(colour));
    }

    fn text(&mut self, Label { text, at: [x, y], size, colour, is_centred, .. }: Label<'_>) {
        let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let (fill, anchor) =
            (hex(colour), if is_centred { r#" text-anchor="middle""# } else { "" });
        let style = format_args!(r#"font-size="{size:.1}" fill="{fill}"{anchor}"#);
        writeln!(self, r#"<text x="{x}" y="{y:.1}" {style}>{text}</text>"#);
    }

    /// A picture whose file is too long for one attribute is cut into strips.
    #[cfg(feature = "pictures")]
    fn bitmap(&mut self, bitmap: &super::bitmap::Bitmap, [x, top, right, bottom]: Rect) {
        use base64::{display::Base64Display, engine::general_purpose::STANDARD};
        const MOST_BYTES: usize = 4 << 20;
        /// Each strip reaches this many rows under the next, or a seam would show when it is scaled.
        const OVERLAP: usize = 16;
        let (all, kind) = (bitmap.size[1], if bitmap.is_lossy { "jpeg" } else { "png" });
        let (mut first, mut count, row_height) = (0, all, (bottom - top) / all as f32);
        while first < all && self.result.is_ok() {
            let rows = first..all.min(first + count + OVERLAP.min(count / 2));
            let (y, height) = (top + first as f32 * row_height, rows.len() as f32 * row_height);
            match bitmap.encode(rows) {
                Err(error) => self.result = Err(error),
                Ok(file) if file.len() > MOST_BYTES && count > 1 => {
                    count = count.div_ceil(1 + file.len().div_ceil(MOST_BYTES));
                }
                Ok(file) => {
                    let (width, data) = (right - x, Base64Display::new(&file, &STANDARD));
                    writeln!(
                        self,
                        r#"<image xmlns:xlink="http://www.w3.org/1999/xlink" x="{x}" y="{y}" width="{width}" height="{height}" xlink:href="data:image/{kind};base64,{data}"/>{:BLANKS$}"#,
                        ""
                    );
                    first += count;
                }
            }
        }
    }
}
