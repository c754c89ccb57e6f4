//! SVG of plain paths and attributes, which editors show as browsers do.

use std::io::{self, BufWriter, Write};

use super::canvas::{Anchor, Canvas, Colour, Label, PAPER, Point, Rect};
use super::figure::{Figure, Scale};
#[cfg(feature = "pictures")]
use super::on_picture::Embedded;
use super::scene::Scene;
use crate::error::Result;

impl Scene<'_> {
    /// Writes the scene as SVG.
    ///
    /// # Errors
    ///
    /// If the maze has more squares than 2,001×2,001, or if writing fails.
    pub fn write_svg(&self, out: impl Write) -> Result<()> {
        #[cfg(feature = "pictures")]
        if let Some(picture) = self.picture {
            let (embedded, strokes) = (Embedded::of(picture)?, self.strokes(picture)?);
            let [width, height] = picture.size.map(|side| side as f32);
            return write(out, [width, height], |svg| {
                svg.picture(&embedded, [0.0, 0.0, width, height]);
                for stroke in &strokes {
                    stroke.paint(svg, [0.0; 2], 1.0);
                }
            });
        }
        self.check_vector_size()?;
        let figure = Figure::new(self, Scale::of_pixels(self, Scale::usual_corridor(self)))?;
        let ([width, height], painter) = (figure.size(), figure.painter(true)?);
        write(out, [width, height], |svg| {
            svg.rects(&mut [[0.0, 0.0, width, height]].into_iter(), PAPER);
            painter.paint(svg, width);
        })
    }
}

fn write<W: Write>(out: W, [width, height]: Point, paint: impl FnOnce(&mut Svg<W>)) -> Result<()> {
    let mut svg = Svg { out: BufWriter::new(out), id: String::new(), result: Ok(()) };
    writeln!(svg.out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        svg.out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="DejaVu Sans, Verdana, sans-serif">"#
    )?;
    paint(&mut svg);
    svg.result?;
    writeln!(svg.out, "</svg>")?;
    Ok(svg.out.flush()?)
}

struct Svg<W: Write> {
    out: BufWriter<W>,
    /// The attribute that names the next path, if it has a name.
    id: String,
    /// After the first error, nothing more is written.
    result: io::Result<()>,
}

fn hex([r, g, b]: Colour) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
}

impl<W: Write> Svg<W> {
    fn element(&mut self, write: impl FnOnce(&mut BufWriter<W>) -> io::Result<()>) {
        if self.result.is_ok() {
            self.result = write(&mut self.out);
        }
    }

    /// One path of `parts`, broken into lines for the sake of editors.
    fn path<T>(
        &mut self,
        paint: &str,
        parts: impl Iterator<Item = T>,
        mut write: impl FnMut(&mut BufWriter<W>, T) -> io::Result<()>,
    ) {
        let (id, mut parts) = (std::mem::take(&mut self.id), parts.peekable());
        if parts.peek().is_some() {
            self.element(|out| {
                write!(out, r#"<path{id} {paint} d=""#)?;
                for (index, part) in parts.enumerate() {
                    write(out, part)?;
                    out.write_all(if index % 256 == 255 { b"\n" } else { b"" })?;
                }
                writeln!(out, r#""/>"#)
            });
        }
    }
}

impl<W: Write> Canvas for Svg<W> {
    fn name(&mut self, name: &str) {
        self.id = format!(r#" id="{name}""#);
    }

    fn rects(&mut self, rects: &mut dyn Iterator<Item = Rect>, colour: Colour) {
        self.path(
            &format!(r#"fill="{}""#, hex(colour)),
            rects,
            |out, [left, top, right, bottom]| {
                write!(out, "M{left} {top}h{}v{}h{}z", right - left, bottom - top, left - right)
            },
        );
    }

    #[cfg(feature = "pictures")]
    fn picture(&mut self, picture: &Embedded, [left, top, right, bottom]: Rect) {
        use base64::{display::Base64Display, engine::general_purpose::STANDARD};
        let (width, height) = (right - left, bottom - top);
        let (kind, data) = (
            if picture.is_jpeg { "jpeg" } else { "png" },
            Base64Display::new(&picture.bytes, &STANDARD),
        );
        self.element(|out| {
            writeln!(
                out,
                r#"<image xmlns:xlink="http://www.w3.org/1999/xlink" x="{left}" y="{top}" width="{width}" height="{height}" xlink:href="data:image/{kind};base64,{data}"/>"#
            )
        });
    }

    fn line(&mut self, points: &mut dyn Iterator<Item = Point>, width: f32, colour: Colour) {
        let paint = format!(
            r#"fill="none" stroke="{}" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round""#,
            hex(colour)
        );
        let mut last: Option<Point> = None;
        self.path(&paint, points, |out, [x, y]| match last.replace([x, y]) {
            None => write!(out, "M{x} {y}"),
            Some([from_x, from_y]) if from_y == y => write!(out, "h{}", x - from_x),
            Some([from_x, from_y]) if from_x == x => write!(out, "v{}", y - from_y),
            Some(_) => write!(out, "L{x:.2} {y:.2}"),
        });
    }

    fn triangles(&mut self, triangles: &mut dyn Iterator<Item = [Point; 3]>, colour: Colour) {
        self.path(&format!(r#"fill="{}""#, hex(colour)), triangles, |out, [[x, y], b, c]| {
            write!(out, "M{x} {y}l{} {} {} {}z", b[0] - x, b[1] - y, c[0] - b[0], c[1] - b[1])
        });
    }

    fn disc(&mut self, [x, y]: Point, radius: f32, colour: Colour) {
        self.element(|out| {
            writeln!(out, r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{}"/>"#, hex(colour))
        });
    }

    fn text(&mut self, Label { text, at: [x, y], size, anchor, colour }: Label<'_>) {
        let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let anchor = if anchor == Anchor::Middle { r#" text-anchor="middle""# } else { "" };
        self.element(|out| {
            writeln!(
                out,
                r#"<text x="{x}" y="{y:.1}" font-size="{size:.1}" fill="{}"{anchor}>{text}</text>"#,
                hex(colour)
            )
        });
    }
}
