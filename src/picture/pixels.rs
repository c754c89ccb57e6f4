//! A picture file as rows of colours. PNG is decoded a row at a time, as often as needed.

use std::io::Cursor;
use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use png::{BitDepth, ColorType, Transformations};

use super::jpeg;
use crate::maze::Layout;
use crate::message::{Error, Result};
use crate::system::memory;

/// The most pixels in a format that must be decoded whole.
const MOST_PIXELS: u64 = 200_000_000;
const MOST_PNG_PIXELS: u64 = (Layout::MAX_SIDE as u64).pow(2);
const LONGEST_SIDE: u32 = 1 << 20;

pub(crate) type Rgba = [u8; 4];

pub(super) enum PixelRow<'a> {
    Colours(&'a [Rgba]),
    /// A bit a pixel, the first in the highest bit of a byte, and the colours of 0 and 1.
    Bits(&'a [u8], [Rgba; 2]),
}

/// A picture's pixels, turned upright as the file's orientation says.
pub(crate) struct Pixels {
    pub width: usize,
    pub height: usize,
    pub has_alpha: bool,
    /// Whether it is a JPEG, which keeps colour more coarsely than brightness.
    pub(super) is_lossy: bool,
    /// Whether it is a JPEG of low quality.
    pub(super) is_coarse: bool,
    /// The ICC profile that its colours are in.
    pub profile: Option<Vec<u8>>,
    /// A PNG's text chunks, by keyword.
    texts: Vec<(String, String)>,
    store: Store,
}

enum Store {
    Png(Arc<Vec<u8>>),
    /// The samples of whole pixels, a byte each, and how many make a pixel.
    Decoded(Vec<u8>, usize),
}

fn corrupt(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the picture is damaged or cut short: {cause}"))
        .with_hint("save or download it again")
}

fn undecoded(cause: ImageError) -> Error {
    match cause {
        ImageError::Unsupported(what) => {
            Error::unsupported(format!("this kind of picture is not read: {what}"))
                .with_hint("open it, and save it as PNG")
        }
        cause => corrupt(cause),
    }
}

fn too_large(width: u32, height: u32, limit: u64) -> Result<()> {
    if u64::from(width) * u64::from(height) > limit || width.max(height) > LONGEST_SIDE {
        let megapixels = limit / 1_000_000;
        return Err(Error::limit(format!(
            "the picture is {width}x{height}, past the limit of {megapixels} megapixels and {LONGEST_SIDE} pixels a side"
        )));
    }
    Ok(())
}

fn png_reader(
    bytes: &[u8],
    transformations: Transformations,
) -> Result<png::Reader<Cursor<&[u8]>>> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    let header = decoder.read_header_info().map_err(corrupt)?;
    too_large(header.width, header.height, MOST_PNG_PIXELS)?;
    decoder.set_transformations(transformations);
    decoder.read_info().map_err(corrupt)
}

impl Pixels {
    pub fn decode(bytes: Arc<Vec<u8>>) -> Result<Self> {
        let format = image::guess_format(&bytes)
            .map_err(|_| Error::invalid("not a picture in PNG, JPEG, GIF, BMP, WebP or PGM"))?;
        if format != ImageFormat::Png {
            return Self::decode_whole(&bytes, format);
        }
        let reader = png_reader(&bytes, Transformations::IDENTITY)?;
        let info = reader.info();
        let texts = texts(info);
        let orientation = info.exif_metadata.as_deref().and_then(Orientation::from_exif_chunk);
        if info.interlaced || orientation.is_some_and(|it| it != Orientation::NoTransforms) {
            return Ok(Self { texts, ..Self::decode_whole(&bytes, format)? });
        }
        Ok(Self {
            width: info.width as usize,
            height: info.height as usize,
            has_alpha: info.trns.is_some() || matches!(info.color_type.samples(), 2 | 4),
            is_lossy: false,
            is_coarse: false,
            profile: info.icc_profile.as_deref().map(<[u8]>::to_vec),
            texts,
            store: Store::Png(Arc::clone(&bytes)),
        })
    }

    fn decode_whole(bytes: &[u8], format: ImageFormat) -> Result<Self> {
        let is_jpeg = format == ImageFormat::Jpeg;
        if is_jpeg && let Some(error) = jpeg::unsupported(bytes) {
            return Err(error);
        }
        let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
        reader.no_limits();
        let mut decoder = reader.into_decoder().map_err(undecoded)?;
        let (width, height) = decoder.dimensions();
        too_large(width, height, MOST_PIXELS)?;
        let area = width as usize * height as usize;
        if area == 0 {
            return Err(corrupt("it has no pixels"));
        }
        if is_jpeg && jpeg::is_cut_short(bytes, area) {
            return Err(corrupt("the JPEG data ends early"));
        }
        // The decoders abort when memory runs out, and some hold a second copy, so check first.
        let needed = decoder.total_bytes() + 4 * area as u64;
        memory::check_room(usize::try_from(needed).unwrap_or(usize::MAX)).map_err(|_| {
            Error::limit(format!(
                "the picture says that it is {width}x{height}, which is past the limit of the memory available"
            ))
        })?;
        let mut limits = image::Limits::no_limits();
        limits.max_alloc = Some(needed + (16 << 20));
        decoder.set_limits(limits).map_err(undecoded)?;
        let orientation = decoder.orientation().map_err(undecoded)?;
        let profile = decoder.icc_profile().ok().flatten();
        let mut picture = DynamicImage::from_decoder(decoder).map_err(undecoded)?;
        picture.apply_orientation(orientation);
        let (width, height, kind) =
            (picture.width() as usize, picture.height() as usize, picture.color());
        let samples = match kind.channel_count() {
            1 => picture.into_luma8().into_raw(),
            2 => picture.into_luma_alpha8().into_raw(),
            3 => picture.into_rgb8().into_raw(),
            _ => picture.into_rgba8().into_raw(),
        };
        let store = Store::Decoded(samples, kind.channel_count().into());
        Ok(Self {
            width,
            height,
            has_alpha: kind.has_alpha(),
            is_lossy: is_jpeg,
            is_coarse: is_jpeg && jpeg::is_coarse(bytes),
            profile,
            texts: Vec::new(),
            store,
        })
    }

    pub(super) fn text(&self, keyword: &str) -> Option<&str> {
        self.texts.iter().find(|(key, _)| key == keyword).map(|(_, text)| text.as_str())
    }

    /// Passes every row's colours to `visit`, from the top.
    pub fn scan_colours(&self, mut visit: impl FnMut(&[Rgba]) -> Result<()>) -> Result<()> {
        let mut colours = Vec::new();
        self.scan(|row| match row {
            PixelRow::Colours(colours) => visit(colours),
            PixelRow::Bits(bytes, two) => {
                colours.clear();
                let colour = |x: usize| two[usize::from(bytes[x / 8] >> (7 - x % 8) & 1)];
                colours.extend((0..self.width).map(colour));
                visit(&colours)
            }
        })
    }

    /// Passes every row to `visit`, from the top, as bits if that is how the file has it.
    pub(super) fn scan(&self, mut visit: impl FnMut(PixelRow<'_>) -> Result<()>) -> Result<()> {
        let mut colours = Vec::new();
        let bytes = match &self.store {
            Store::Png(bytes) => bytes,
            Store::Decoded(samples, channels) => {
                return samples.chunks(self.width * channels).try_for_each(|row| {
                    widen(row, *channels, &mut colours);
                    visit(PixelRow::Colours(&colours))
                });
            }
        };
        let mut reader = png_reader(bytes, Transformations::IDENTITY)?;
        let two = two_colours(reader.info());
        if two.is_none() {
            reader = png_reader(bytes, Transformations::normalize_to_color8())?;
        }
        let channels = reader.output_color_type().0.samples();
        while let Some(row) = reader.next_row().map_err(corrupt)? {
            if let Some(two) = two {
                visit(PixelRow::Bits(row.data(), two))?;
                continue;
            }
            widen(row.data(), channels, &mut colours);
            visit(PixelRow::Colours(&colours))?;
        }
        Ok(())
    }
}

/// Gives every pixel of a row all four channels.
fn widen(samples: &[u8], channels: usize, colours: &mut Vec<Rgba>) {
    #[inline(always)]
    fn each<const N: usize>(samples: &[u8], colours: &mut [Rgba], wide: impl Fn([u8; N]) -> Rgba) {
        for (colour, &pixel) in colours.iter_mut().zip(samples.as_chunks().0) {
            *colour = wide(pixel);
        }
    }
    colours.resize(samples.len() / channels, [0; 4]);
    dispatch!(Level::new(), _simd => match channels {
        1 => each(samples, colours, |[grey]| [grey, grey, grey, 255]),
        2 => each(samples, colours, |[grey, alpha]| [grey, grey, grey, alpha]),
        3 => each(samples, colours, |[r, g, b]| [r, g, b, 255]),
        _ => colours.copy_from_slice(samples.as_chunks().0),
    });
}

fn texts(info: &png::Info<'_>) -> Vec<(String, String)> {
    let plain = info.utf8_text.iter().filter(|chunk| !chunk.compressed);
    let plain = plain.filter_map(|chunk| Some((chunk.keyword.clone(), chunk.get_text().ok()?)));
    // Some editors rewrite the chunks as Latin-1.
    let latin = info.uncompressed_latin1_text.iter();
    plain.chain(latin.map(|chunk| (chunk.keyword.clone(), chunk.text.clone()))).collect()
}

/// The colours of an opaque PNG with one bit a pixel.
fn two_colours(info: &png::Info<'_>) -> Option<[Rgba; 2]> {
    match (info.bit_depth, info.color_type, info.palette.as_deref(), &info.trns) {
        (BitDepth::One, ColorType::Grayscale, _, None) => Some([[0, 0, 0, 255], [255; 4]]),
        (BitDepth::One, ColorType::Indexed, Some(&[a, b, c, d, e, f, ..]), None) => {
            Some([[a, b, c, 255], [d, e, f, 255]])
        }
        _ => None,
    }
}
