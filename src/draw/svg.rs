//! SVG of plain paths and attributes, which editors show as browsers do.

use std::io::{self, BufWriter, Write};

use super::animation;
use super::canvas::{Anchor, Canvas, Colour, Label, PAPER, Pen, Point, Rect};
use super::figure::{Figure, Scale};
use super::legend::Legend;
#[cfg(feature = "pictures")]
use super::on_picture::Embedded;
use super::painter::{Finish, Painter};
use super::scene::Scene;
use crate::message::Result;

/// A larger drawing asks to be shown smaller, since librsvg and others paint it at the size it asks for.
const LONGEST_SIDE: f32 = 8192.0;
/// A longer path goes on in another, since libxml2 refuses an attribute of 10 MB.
const PARTS_A_PATH: usize = 8192;
const PARTS_A_LINE: usize = 256;

impl Scene<'_> {
    /// Writes the scene as SVG.
    ///
    /// # Errors
    ///
    /// If the maze has more squares than 2,001×2,001, or if writing fails.
    pub fn write_svg(&self, out: impl Write) -> Result<()> {
        #[cfg(feature = "pictures")]
        if let Some(picture) = self.picture {
            self.check_look()?;
            let (embedded, strokes) = (Embedded::of(picture, self.look)?, self.strokes(picture)?);
            let [width, height] = picture.size.map(|side| side as f32);
            return write(out, [width, height], self.look.width, |svg| {
                svg.picture(&embedded, [0.0, 0.0, width, height]);
                for stroke in &strokes {
                    stroke.paint(svg, [0.0; 2], 1.0);
                }
            });
        }
        self.check_vector_size()?;
        self.write_figure(out, |svg, painter, figure| painter.paint(svg, figure))
    }

    /// Writes an SVG of the walkers on their way, with their running counts. It needs no script,
    /// plays once for about ten seconds, and stays on its last frame, which is all that a program
    /// without animation shows.
    ///
    /// # Errors
    ///
    /// If there is no route to show, if the scene is on a picture, and as for [`Scene::write_svg`].
    pub fn write_animated_svg(&self, out: impl Write) -> Result<()> {
        self.check_animation()?;
        self.write_figure(out, |svg, painter, figure| {
            painter.paint_ground(svg, figure);
            svg.has_names = false;
            let frames = animation::frames(painter.steps());
            for frame in &frames {
                svg.shown(frame.time.start, None, |svg| {
                    painter.paint_routes(svg, figure, frame.steps.clone())
                });
            }
            for (index, frame) in frames.iter().enumerate() {
                let end = (index + 1 < frames.len()).then_some(frame.time.end);
                svg.shown(frame.time.start, end, |svg| {
                    painter.paint_captions(svg, figure, frame.steps.end)
                });
            }
            painter.paint_ends(svg, figure);
        })
    }

    fn write_figure<W: Write>(
        &self,
        out: W,
        paint: impl FnOnce(&mut Svg<W>, &Painter<'_>, &Figure<'_>),
    ) -> Result<()> {
        let legend = Legend::of(self)?;
        let mut figure =
            Figure::new(self, &legend, Scale::of_pixels(self, Scale::usual_corridor(self)));
        if let (Some(width), Some(line), true) =
            (self.look.width, self.look.line_width, self.has_thin_walls())
        {
            // The line is given as it is shown. Its width adds to the figure's, so this goes round a few times.
            for _ in 0..8 {
                let wanted = line.in_pixels() * figure.size()[0] / width as f32;
                figure.scale.sizes[0] = ((16.0 * wanted).ceil() / 16.0).min(figure.scale.sizes[1]);
            }
        }
        let ([width, height], painter) = (figure.size(), Painter::new(self, Finish::Lines)?);
        write(out, [width, height], self.look.width, |svg| {
            svg.rects(&mut [[0.0, 0.0, width, height]].into_iter(), PAPER);
            paint(svg, &painter, &figure);
        })
    }
}

fn write<W: Write>(
    out: W,
    [width, height]: Point,
    wanted: Option<u32>,
    paint: impl FnOnce(&mut Svg<W>),
) -> Result<()> {
    let zoom =
        wanted.map_or((LONGEST_SIDE / width.max(height)).min(1.0), |wanted| wanted as f32 / width);
    let [across, down] = [width, height].map(|side| (side * zoom).round().max(1.0));
    let mut svg =
        Svg { out: BufWriter::new(out), id: String::new(), has_names: true, result: Ok(()) };
    writeln!(svg.out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        svg.out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" viewBox="0 0 {width} {height}" font-family="DejaVu Sans, Verdana, sans-serif">"#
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
    /// False where a name would come more than once.
    has_names: bool,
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

    /// A group that shows from `start` until `end`, in hundredths of a second. At rest it is as it
    /// is when all is over.
    fn shown(&mut self, start: usize, end: Option<usize>, paint: impl FnOnce(&mut Self)) {
        let (rest, to, times) = match end {
            Some(end) => ("none", "inline", start..end),
            None => ("inline", "none", 0..start),
        };
        self.element(|out| {
            writeln!(out, r#"<g display="{rest}">"#)?;
            if times.is_empty() {
                return Ok(());
            }
            let [begin, end] = [times.start, times.end].map(|time| time as f32 / 100.0);
            writeln!(
                out,
                r#"<set attributeName="display" to="{to}" begin="{begin}s" end="{end}s"/>"#
            )
        });
        paint(self);
        self.element(|out| writeln!(out, "</g>"));
    }

    /// Paths of `parts`, broken into lines for the sake of editors. `write` is told if its part is the
    /// first of a path.
    fn path<T>(
        &mut self,
        paint: &str,
        parts: impl Iterator<Item = T>,
        mut write: impl FnMut(&mut BufWriter<W>, T, bool) -> io::Result<()>,
    ) {
        let mut parts = parts.peekable();
        while parts.peek().is_some() && self.result.is_ok() {
            let id = std::mem::take(&mut self.id);
            self.element(|out| {
                write!(out, r#"<path{id} {paint} d=""#)?;
                for (index, part) in parts.by_ref().take(PARTS_A_PATH).enumerate() {
                    write(out, part, index == 0)?;
                    out.write_all(if (index + 1) % PARTS_A_LINE == 0 { b"\n" } else { b"" })?;
                }
                writeln!(out, r#""/>"#)
            });
        }
        self.id.clear();
    }
}

impl<W: Write> Canvas for Svg<W> {
    fn as_dyn(&mut self) -> &mut dyn Canvas {
        self
    }

    fn name(&mut self, name: &str) {
        if self.has_names {
            self.id = format!(r#" id="{name}""#);
        }
    }

    fn rects(&mut self, rects: &mut dyn Iterator<Item = Rect>, colour: Colour) {
        self.path(
            &format!(r#"fill="{}""#, hex(colour)),
            rects,
            |out, [left, top, right, bottom], _| {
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

    fn line(
        &mut self,
        points: &mut dyn Iterator<Item = Point>,
        Pen { width, colour, dashes }: Pen,
    ) {
        let dashes = dashes
            .map(|[on, off]| format!(r#" stroke-dasharray="{on} {off}""#))
            .unwrap_or_default();
        let paint = format!(
            r#"fill="none" stroke="{}" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round"{dashes}"#,
            hex(colour)
        );
        let mut last: Option<Point> = None;
        self.path(&paint, points, |out, [x, y], is_first| match last.replace([x, y]) {
            None => write!(out, "M{x} {y}"),
            Some([from_x, from_y]) if is_first => write!(out, "M{from_x} {from_y}L{x} {y}"),
            Some([from_x, from_y]) if from_y == y => write!(out, "h{}", x - from_x),
            Some([from_x, from_y]) if from_x == x => write!(out, "v{}", y - from_y),
            Some(_) => write!(out, "L{x:.2} {y:.2}"),
        });
    }

    fn triangles(&mut self, triangles: &mut dyn Iterator<Item = [Point; 3]>, colour: Colour) {
        self.path(&format!(r#"fill="{}""#, hex(colour)), triangles, |out, [[x, y], b, c], _| {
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
