//! A scene as PNG, painted and compressed a band of rows at a time.

use std::io::Write;

use fearless_simd::{Level, dispatch};
use png::{BitDepth, ColorType, Encoder};

use super::pixels::PixelLimits;
use super::resolution;
use crate::draw::paint::{Colour, raster::Band};
use crate::draw::scene::{Scene, on_picture::OnPicture, painter::Painter};
use crate::format::picture::write::{encoder, png_error};
use crate::message::{Error, Result};
use crate::picture::{Rgba, Stamp};

impl Scene<'_> {
    /// Writes the scene as PNG. A large maze gets fewer pixels a square, down to one; under eight,
    /// a route fills its squares. A scene without routes, or with them in one panel,
    /// reads back as the same maze. A scene on a
    /// picture has that picture's pixels and resolution.
    ///
    /// # Errors
    ///
    /// If the picture would have over 1,000 megapixels, or if writing fails.
    pub fn write_png(&self, mut out: impl Write) -> Result<()> {
        match OnPicture::of(self)? {
            Some(routes) => write_on_picture(self, &routes, &mut out),
            None => write_figure(self, &mut out),
        }
    }
}

fn write_figure(scene: &Scene<'_>, out: &mut dyn Write) -> Result<()> {
    let squares = [scene.layout().floor().width(), scene.layout().floor().height()];
    PixelLimits::PNG.check([(squares[0] * scene.panels().len()) as f32, squares[1] as f32])?;
    let figure = PixelLimits::PNG.figure(scene)?;
    let (painter, has_lines) = (Painter::new(&figure, false)?, figure.has_room_for_lines());
    let [size, origin, sizes] = [figure.size(), figure.grid(0).origin, figure.scale.sizes]
        .map(|pair| pair.map(|length| length as usize));
    let is_plain = scene.look.is_plain() && !scene.has_icons() && scene.entry.tiled().is_none();
    let has_routes = figure.legend.panels.iter().any(|walks| !walks.is_empty());
    let is_mono = scene.look.is_mono;
    let is_readable = !has_routes || figure.legend.panels.len() == 1 && !is_mono;
    let stamp = Stamp { picture: size, squares, origin, sizes, is_mono, has_routes };
    let stamp = (is_plain && is_readable).then_some(stamp);
    let mut encoder = encoder(out, size, &scene.entry, scene.title.as_deref(), stamp)?;
    // Filled squares have few colours, and a palette makes a giant picture far smaller.
    let palette = figure.colours();
    encoder.set_color(if has_lines { ColorType::Rgb } else { ColorType::Indexed });
    if !has_lines {
        encoder.set_palette(palette.concat());
        encoder.set_depth(BitDepth::Four);
        encoder.set_deflate_compression(png::DeflateCompression::Level(1));
        encoder.set_filter(png::Filter::NoFilter);
    }
    let ([width, height], mut bytes) = (size, Vec::new());
    let mut band = Band::new(band_size(size), has_lines)?;
    write_rows(encoder, |rows| {
        for top in (0..height).step_by(band_size(size)[1]) {
            band.reset(top, [0xFF; 4]);
            painter.paint(&mut band, &figure);
            for pixels in band.pixels().chunks(width).take(height - top) {
                match has_lines {
                    true => pack_rgb(pixels, &mut bytes),
                    false => pack_indices(pixels, &palette, &mut bytes),
                }
                rows.write_all(&bytes)?;
            }
        }
        Ok(())
    })
}

/// The picture's own rows, with the routes laid over them.
fn write_on_picture(scene: &Scene<'_>, routes: &OnPicture<'_>, out: &mut dyn Write) -> Result<()> {
    let size @ [width, height] = routes.picture.size;
    if scene.look.width.is_some_and(|wanted| wanted as usize != width) {
        let message = format!("as a PNG, this picture keeps its own width of {width} pixels");
        return Err(Error::unsupported(message).with_hint("an SVG can have any width"));
    }
    let (pixels, mut info) =
        (routes.picture.pixels()?, png::Info::with_size(width as u32, height as u32));
    info.color_type = if pixels.has_alpha { ColorType::Rgba } else { ColorType::Rgb };
    info.pixel_dims = resolution::of(routes.picture.file());
    // Bytes 16 to 19 of a profile name the kind of colours that it is for.
    let is_rgb = |profile: &&[u8]| profile.get(16..20) == Some(b"RGB ");
    info.icc_profile = pixels.profile.as_deref().filter(is_rgb).map(Into::into);
    let mut encoder = Encoder::with_info(out, info).map_err(png_error)?;
    encoder.set_compression(png::Compression::Fast);
    let mut band = Band::new(band_size(size), true)?;
    let (mut y, mut colours, mut bytes) = (0, Vec::new(), Vec::new());
    write_rows(encoder, |rows| {
        pixels.scan_colours(|row| {
            let in_band = y % band_size(size)[1];
            if in_band == 0 {
                band.reset(y, [0; 4]);
                routes.paint_routes(&mut band, [0.0; 2], 1.0);
            }
            y += 1;
            row.clone_into(&mut colours);
            if scene.look.is_mono {
                colours.iter_mut().for_each(|colour| *colour = scene.look.toned_pixel(*colour));
            }
            let pairs = colours.iter_mut().zip(&band.pixels()[in_band * width..]);
            pairs.filter(|it| it.1[3] != 0).for_each(|(below, above)| lay_over(below, *above));
            if pixels.has_alpha {
                return Ok(rows.write_all(colours.as_flattened())?);
            }
            pack_rgb(&colours, &mut bytes);
            Ok(rows.write_all(&bytes)?)
        })
    })
}

/// The size of the bands that a picture of this size is painted in.
fn band_size([width, height]: [usize; 2]) -> [usize; 2] {
    const BAND_PIXELS: usize = 2 << 20;
    [width, (BAND_PIXELS / width).clamp(1, height)]
}

fn write_rows(
    encoder: Encoder<'_, &mut dyn Write>,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let mut writer = encoder.write_header().map_err(png_error)?;
    let mut rows = writer.stream_writer().map_err(png_error)?;
    write(&mut rows)?;
    rows.finish().map_err(png_error)?;
    writer.finish().map_err(png_error)
}

/// The colours of `above` are already multiplied by its alpha, which is not 0, and those of `below`
/// are not.
#[inline]
fn lay_over(below: &mut Rgba, above: Rgba) {
    let showing = u32::from(below[3]) * u32::from(255 - above[3]) / 255;
    let alpha = u32::from(above[3]) + showing;
    let channel = |at: usize| (255 * u32::from(above[at]) + showing * u32::from(below[at])) / alpha;
    *below = [channel(0), channel(1), channel(2), alpha].map(|it| it as u8);
}

fn pack_rgb(pixels: &[Rgba], bytes: &mut Vec<u8>) {
    bytes.resize(3 * pixels.len(), 0);
    dispatch!(Level::new(), _simd => for (rgb, &[r, g, b, _]) in bytes.as_chunks_mut().0.iter_mut().zip(pixels) {
        *rgb = [r, g, b];
    });
}

/// Two pixels a byte. The colours of `palette` differ in their green, which is enough to find them.
fn pack_indices(pixels: &[Rgba], palette: &[Colour], bytes: &mut Vec<u8>) {
    let mut by_green = [0; 256];
    (0..).zip(palette).for_each(|(index, colour)| by_green[usize::from(colour[1])] = index);
    let index = |pixel: &Rgba| by_green[usize::from(pixel[1])];
    let (pairs, last) = pixels.as_chunks();
    bytes.clear();
    bytes.extend(pairs.iter().map(|[first, second]| index(first) << 4 | index(second)));
    bytes.extend(last.iter().map(|pixel| index(pixel) << 4));
}
