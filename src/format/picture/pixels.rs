//! A picture file as rows of colours. PNG is decoded a row at a time, as often as needed.

use std::io::{Cursor, Read};

use image::{DynamicImage, GenericImageView, ImageDecoder, ImageFormat, ImageReader};
use png::{BitDepth, ColorType, Transformations};

use crate::error::{Error, Result};
use crate::format::stream::Source;
use crate::maze::Layout;

const MOST_BYTES: u64 = 640 << 20;
/// For the formats that are decoded whole.
const MOST_PIXELS: u64 = 200_000_000;
const MOST_PNG_PIXELS: u64 = (Layout::MAX_SIDE as u64).pow(2);
const LONGEST_SIDE: u32 = 1 << 20;

pub(super) type Rgba = [u8; 4];

pub(super) enum Row<'a> {
    Colours(&'a [Rgba]),
    /// A bit a pixel, the first in the highest bit of a byte, and the colours of 0 and 1.
    Bits(&'a [u8], [Rgba; 2]),
}

pub(super) struct Pixels {
    pub width: usize,
    pub height: usize,
    /// A PNG's text chunks, by keyword.
    texts: Vec<(String, String)>,
    store: Store,
}

enum Store {
    Png(Vec<u8>),
    Decoded(DynamicImage),
}

fn corrupt(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the picture is damaged or cut short: {cause}"))
        .with_hint("save or download it again")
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
    pub fn read(input: &mut Source<'_>) -> Result<Self> {
        let mut bytes = Vec::new();
        if input.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES {
            return Err(Error::limit(format!(
                "the picture is past the limit of {} MiB",
                MOST_BYTES >> 20
            )));
        }
        let format = image::guess_format(&bytes)
            .map_err(|_| Error::invalid("not a picture in PNG, JPEG, GIF, BMP or WebP"))?;
        let mut texts = Vec::new();
        if format == ImageFormat::Png {
            let reader = png_reader(&bytes, Transformations::IDENTITY)?;
            let info = reader.info();
            let plain = info.utf8_text.iter().filter(|chunk| !chunk.compressed);
            texts.extend(
                plain.filter_map(|chunk| Some((chunk.keyword.clone(), chunk.get_text().ok()?))),
            );
            // Some editors rewrite the chunks as Latin-1.
            texts.extend(
                info.uncompressed_latin1_text
                    .iter()
                    .map(|chunk| (chunk.keyword.clone(), chunk.text.clone())),
            );
            if !info.interlaced {
                let (width, height) = (info.width as usize, info.height as usize);
                drop(reader);
                return Ok(Self { width, height, texts, store: Store::Png(bytes) });
            }
        }
        let picture = decode(&bytes, format)?;
        let (width, height) = (picture.width() as usize, picture.height() as usize);
        Ok(Self { width, height, texts, store: Store::Decoded(picture) })
    }

    pub fn text(&self, keyword: &str) -> Option<&str> {
        self.texts.iter().find(|(key, _)| key == keyword).map(|(_, text)| text.as_str())
    }

    /// Passes every row to `visit`, from the top.
    pub fn scan(&self, mut visit: impl FnMut(Row<'_>) -> Result<()>) -> Result<()> {
        let mut colours = Vec::new();
        let bytes = match &self.store {
            Store::Png(bytes) => bytes,
            Store::Decoded(picture) => {
                return (0..picture.height()).try_for_each(|y| {
                    colours.clear();
                    colours.extend((0..picture.width()).map(|x| picture.get_pixel(x, y).0));
                    visit(Row::Colours(&colours))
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
                visit(Row::Bits(row.data(), two))?;
                continue;
            }
            colours.clear();
            colours.extend(row.data().chunks_exact(channels).map(|pixel| match *pixel {
                [r, g, b, alpha] => [r, g, b, alpha],
                [r, g, b] => [r, g, b, 255],
                [grey, alpha] => [grey, grey, grey, alpha],
                _ => [pixel[0], pixel[0], pixel[0], 255],
            }));
            visit(Row::Colours(&colours))?;
        }
        Ok(())
    }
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

fn decode(bytes: &[u8], format: ImageFormat) -> Result<DynamicImage> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.no_limits();
    let mut decoder = reader.into_decoder().map_err(corrupt)?;
    let (width, height) = decoder.dimensions();
    too_large(width, height, MOST_PIXELS)?;
    let area = width as usize * height as usize;
    // The JPEG decoder paints what is missing grey and reports nothing. A block of 64 pixels takes
    // a bit at least, and the last scan is followed by an end marker.
    if format == ImageFormat::Jpeg {
        let last_scan = memchr::memmem::rfind(bytes, b"\xFF\xDA").unwrap_or(0);
        let end = memchr::memmem::rfind(bytes, b"\xFF\xD9").unwrap_or(0);
        if end <= last_scan || area / 512 > bytes.len() {
            return Err(corrupt("the JPEG data ends early"));
        }
    }
    // The decoders abort when memory runs out, and some hold a second copy, so try it first.
    let needed = decoder.total_bytes() as usize + 4 * area;
    std::hint::black_box(Vec::<u8>::new())
        .try_reserve_exact(needed)
        .map_err(|_| {
        Error::limit(format!("the picture says that it is {width}x{height}, which is past the limit of the memory available"))
    })?;
    let mut limits = image::Limits::no_limits();
    limits.max_alloc = Some(needed as u64 + (16 << 20));
    decoder.set_limits(limits).map_err(corrupt)?;
    let orientation = decoder.orientation().map_err(corrupt)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(corrupt)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}
