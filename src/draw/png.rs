//! PNG, painted and compressed a band of rows at a time.

use std::io::Write;

use fearless_simd::{Level, dispatch};

use super::canvas::Colour;
use super::legend::Legend;
use super::look::Look;
use super::painter::{Finish, Painter};
use super::raster::{Band, Budget};
use super::scene::Scene;
use crate::format::picture::write::{encoder, png_error};
use crate::message::{Error, Result};
use crate::picture::{Picture, Rgba, Stamp};

/// Many viewers stop at a side of 32,767.
const BUDGET: Budget =
    Budget { usual_pixels: 48e6, usual_side: 32_000.0, most_pixels: 1e9, most_side: 1e6 };
const BAND_PIXELS: usize = 2 << 20;

/// The size of the bands that a picture of this size is painted in.
fn band_size([width, height]: [usize; 2]) -> [usize; 2] {
    [width, (BAND_PIXELS / width).clamp(1, height)]
}

impl Scene<'_> {
    /// Writes the scene as PNG. A large maze gets fewer pixels a square, down to one; under eight,
    /// a route fills its squares. A scene without routes reads back as the same maze.
    ///
    /// # Errors
    ///
    /// If the picture would have over 1,000 megapixels, or if writing fails.
    pub fn write_png(&self, out: impl Write) -> Result<()> {
        if let Some(picture) = self.picture {
            return self.write_png_on(picture, out);
        }
        if self.layout().area() as f32 * self.panels().len() as f32 > BUDGET.most_pixels {
            return Err(BUDGET.refusal());
        }
        let legend = Legend::of(self)?;
        let figure = BUDGET.figure(self, &legend)?;
        let (sizes, size) = (figure.scale.sizes, figure.size().map(|side| side as usize));
        let (as_lines, floor) = (figure.has_room_for_lines(), self.layout().floor());
        let painter = Painter::new(self, if as_lines { Finish::Lines } else { Finish::Filled })?;

        let is_plain = self.layers.is_empty() && Look { width: None, ..self.look } == Look::new();
        let stamp = (is_plain && self.walks.is_empty()).then(|| Stamp {
            picture: size,
            squares: [floor.width(), floor.height()],
            origin: figure.grid(0).origin.map(|at| at as usize),
            sizes: sizes.map(|size| size as usize),
        });
        let mut encoder = encoder(out, size, self.entry, self.title.as_deref(), stamp)?;
        // Filled squares have few colours, and a palette makes a giant picture far smaller.
        let palette = self.colours();
        encoder.set_color(if as_lines { png::ColorType::Rgb } else { png::ColorType::Indexed });
        if !as_lines {
            encoder.set_palette(palette.concat());
            encoder.set_depth(png::BitDepth::Four);
            encoder.set_deflate_compression(png::DeflateCompression::Level(1));
            encoder.set_filter(png::Filter::NoFilter);
        }
        let mut writer = encoder.write_header().map_err(png_error)?;
        let mut rows = writer.stream_writer().map_err(png_error)?;

        let [width, height] = size;
        let (mut band, mut bytes) =
            (Band::new(band_size(size), as_lines, as_lines && !self.look.is_mono)?, Vec::new());
        for top in (0..height).step_by(band_size(size)[1]) {
            band.top = top as f32;
            band.pixels_mut().fill([0xFF; 4]);
            painter.paint(&mut band, &figure);
            for pixels in band.pixels().chunks(width).take(height - top) {
                bytes.clear();
                if as_lines {
                    bytes.extend(pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]));
                } else {
                    pack_indices(pixels, &palette, &mut bytes);
                }
                rows.write_all(&bytes)?;
            }
        }
        rows.finish().map_err(png_error)?;
        writer.finish().map_err(png_error)
    }

    /// The picture's own rows, with the routes laid over them.
    fn write_png_on(&self, picture: &Picture, out: impl Write) -> Result<()> {
        self.check_look()?;
        if self.look.width.is_some_and(|width| width as usize != picture.size[0]) {
            let message =
                format!("as a PNG, this picture keeps its own width of {} pixels", picture.size[0]);
            return Err(Error::unsupported(message).with_hint("an SVG can have any width"));
        }
        let (strokes, pixels) = (self.strokes(picture)?, picture.pixels()?);
        let mut info = png::Info::with_size(pixels.width as u32, pixels.height as u32);
        info.color_type = if pixels.has_alpha { png::ColorType::Rgba } else { png::ColorType::Rgb };
        // A profile says at this place which kind of colours it is for.
        let is_rgb = |profile: &&[u8]| profile.get(16..20) == Some(b"RGB ");
        info.icc_profile = pixels.profile.as_deref().filter(is_rgb).map(Into::into);
        let mut encoder = png::Encoder::with_info(out, info).map_err(png_error)?;
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header().map_err(png_error)?;
        let mut rows = writer.stream_writer().map_err(png_error)?;

        let (mut band, mut y) = (Band::new(band_size(picture.size), true, false)?, 0);
        let (mut colours, mut bytes) = (Vec::new(), Vec::new());
        pixels.scan_colours(|row| {
            let in_band = y % band_size(picture.size)[1];
            if in_band == 0 {
                band.top = y as f32;
                band.pixels_mut().fill([0; 4]);
                for stroke in &strokes {
                    stroke.paint(&mut band, [0.0; 2], 1.0);
                }
            }
            let above = &band.pixels()[in_band * row.len()..];
            row.clone_into(&mut colours);
            if self.look.is_mono {
                colours.iter_mut().for_each(|colour| *colour = self.look.toned_pixel(*colour));
            }
            for (colour, &above) in colours.iter_mut().zip(above) {
                if above[3] != 0 {
                    *colour = laid_over(*colour, above);
                }
            }
            y += 1;
            if pixels.has_alpha {
                return Ok(rows.write_all(colours.as_flattened())?);
            }
            bytes.resize(colours.len(), [0; 3]);
            dispatch!(Level::new(), _simd => for (rgb, &[r, g, b, _]) in bytes.iter_mut().zip(&colours) {
                *rgb = [r, g, b];
            });
            Ok(rows.write_all(bytes.as_flattened())?)
        })?;
        rows.finish().map_err(png_error)?;
        writer.finish().map_err(png_error)
    }
}

/// The colours of `above` are already multiplied by its alpha, which is not 0, and those of `below`
/// are not.
#[inline]
fn laid_over(below: Rgba, above: Rgba) -> Rgba {
    let showing = u32::from(below[3]) * u32::from(255 - above[3]) / 255;
    let alpha = u32::from(above[3]) + showing;
    let channel =
        |at: usize| ((255 * u32::from(above[at]) + showing * u32::from(below[at])) / alpha) as u8;
    [channel(0), channel(1), channel(2), alpha as u8]
}

/// Two pixels a byte. The colours of `palette` differ in their green, which is enough to find them.
fn pack_indices(pixels: &[[u8; 4]], palette: &[Colour], bytes: &mut Vec<u8>) {
    let mut by_green = [0; 256];
    for (index, colour) in (0..).zip(palette) {
        by_green[usize::from(colour[1])] = index;
    }
    let index = |pixel: &[u8; 4]| by_green[usize::from(pixel[1])];
    let (pairs, last) = pixels.as_chunks();
    bytes.extend(pairs.iter().map(|[first, second]| index(first) << 4 | index(second)));
    bytes.extend(last.iter().map(|pixel| index(pixel) << 4));
}
