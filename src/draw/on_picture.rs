//! Routes as lines on the picture that their maze was read from.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{ImageFormat, RgbaImage, buffer::ConvertBuffer};

use super::canvas::{Canvas, PAPER, Pen, Point};
use super::chart::ChartLine;
use super::look::Look;
use super::scene::Scene;
use super::smooth;
use super::track::Track;
use super::trail::Grid;
use crate::maze::Maze;
use crate::message::{Error, Result};
use crate::picture::{Picture, Placement};
use crate::solve::Walk;
use crate::system::memory;

/// The widths of the shortest route's line and of a hand's, in corridors.
const WIDTHS: [f32; 2] = [0.25, 0.1];
/// In corridors of this many pixels or more, the shortest route has a white rim, which shows it
/// on a dark picture.
const RIMMED: f32 = 8.0;
const RIM: f32 = 1.4;

/// One route, in the picture's pixels.
pub(super) struct Stroke {
    pub line: ChartLine,
    corridor: f32,
    look: Look,
}

impl Stroke {
    pub fn of(maze: &Maze, walk: Walk, picture: &Picture, look: Look) -> Result<Self> {
        let (track, corridor) = (Track::of(maze, walk)?, picture.corridor());
        let squares = (0..track.len()).filter_map(|index| track.get(index));
        let line = match &picture.placement {
            Placement::Traced { .. } if walk != Walk::Shortest => {
                ChartLine::even(smooth::along_wall(squares, corridor)?, track.count(), walk)
            }
            Placement::Traced { .. } => ChartLine::even(
                smooth::along_middle(maze.floor(), squares, corridor)?,
                track.count(),
                walk,
            ),
            Placement::Grid(cuts) => {
                let placed = |[x, y]: Point| [between(&cuts[0], x), between(&cuts[1], y)];
                ChartLine::along(&track, Grid { origin: [0.0; 2], sizes: [1.0; 2] }, walk, placed)?
            }
        };
        Ok(Self { line, corridor, look })
    }

    /// Paints it on a picture that is at `origin`, with pixels of the size `scale`.
    pub fn paint(&self, canvas: &mut dyn Canvas, origin: Point, scale: f32) {
        let is_shortest = self.line.walk == Walk::Shortest;
        let width = (self.corridor * WIDTHS[usize::from(!is_shortest)]).max(1.0) * scale;
        let line = |canvas: &mut dyn Canvas, pen: Pen| {
            let placed = |[x, y]: &Point| [origin[0] + x * scale, origin[1] + y * scale];
            canvas.line(&mut self.line.points.iter().map(placed), pen);
        };
        if is_shortest && self.corridor >= RIMMED {
            line(canvas, Pen::solid(RIM * width, PAPER));
        }
        canvas.name(crate::message::Choice::name(self.line.walk));
        line(canvas, Pen { width, ..self.look.pen(self.line.walk, width / WIDTHS[1]) });
    }
}

/// The pixel that is `squares` squares from the first of `cuts`.
fn between(cuts: &[f64], squares: f32) -> f32 {
    let index = (squares as usize).min(cuts.len() - 2);
    (cuts[index] + (cuts[index + 1] - cuts[index]) * (f64::from(squares) - index as f64)) as f32
}

impl Scene<'_> {
    /// Draws the routes on the picture that the maze was read from, as they always are for a
    /// traced one. As SVG or PNG, the drawing is that picture and its routes, and nothing else.
    ///
    /// ```
    /// use candycorn::draw::Scene;
    /// use candycorn::{Reader, Walk};
    ///
    /// let entry = Reader::open("samples/round.jpg")?.next().unwrap()?;
    /// let mut png = Vec::new();
    /// Scene::new(&entry).routes(&[Walk::Shortest]).on_picture()?.write_png(&mut png)?;
    /// # Ok::<(), candycorn::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the maze was not read from a picture.
    pub fn on_picture(self) -> Result<Self> {
        let Some(picture) = self.entry.picture.as_deref() else {
            return Err(Error::unsupported("this maze is no picture, so there is none to draw on"));
        };
        Ok(Self { picture: Some(picture), ..self })
    }

    pub(super) fn strokes(&self, picture: &Picture) -> Result<Vec<Stroke>> {
        self.walks
            .iter()
            .map(|&walk| Stroke::of(self.entry.maze()?, walk, picture, self.look))
            .collect()
    }
}

/// A picture as a file to put inside a drawing. It is saved afresh, so that it is upright and has
/// none of the original's metadata, such as where a photograph was taken.
pub(super) struct Embedded {
    pub bytes: Vec<u8>,
    pub is_jpeg: bool,
}

impl Embedded {
    pub fn of(picture: &Picture, look: Look) -> Result<Self> {
        const MOST_PIXELS: u64 = 64_000_000;
        const JPEG_QUALITY: u8 = 90;
        let [width, height] = picture.size;
        if width as u64 * height as u64 > MOST_PIXELS {
            let message = "the picture is past the limit for SVG and PDF, which is 64 megapixels";
            return Err(Error::limit(message).with_hint("draw it as a PNG"));
        }
        let mut samples = memory::room_for(4 * width * height)?;
        picture.pixels()?.scan_colours(|row| {
            samples.extend(row.iter().flat_map(|&pixel| look.toned_pixel(pixel)));
            Ok(())
        })?;
        memory::check_room(samples.len())?;
        let pixels = RgbaImage::from_raw(width as u32, height as u32, samples)
            .ok_or_else(Error::out_of_memory)?;
        let (mut bytes, is_jpeg) = (Vec::new(), picture.is_lossy());
        let saved = if is_jpeg {
            let opaque: image::RgbImage = pixels.convert();
            opaque.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY))
        } else {
            pixels.write_to(&mut Cursor::new(&mut bytes), ImageFormat::Png)
        };
        saved.map_err(|cause| Error::unsupported(format!("cannot save the picture: {cause}")))?;
        Ok(Self { bytes, is_jpeg })
    }
}
