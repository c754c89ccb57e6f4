//! The resolution that a picture's file states, which sets the size that it prints at.

use std::io::Cursor;

use image::{ImageDecoder, ImageReader, metadata::Orientation};

const INCH: f64 = 0.0254;
const CENTIMETRE: f64 = 0.01;

/// The resolution of the picture once it is upright, as a PNG states it.
pub fn of(file: &[u8]) -> Option<png::PixelDimensions> {
    let reader = ImageReader::new(Cursor::new(file)).with_guessed_format().ok()?;
    let exif = reader.into_decoder().ok().and_then(|mut it| it.exif_metadata().ok()?);
    let exif = exif.unwrap_or_default();
    let (mut pixels, metres) = in_header(file).or_else(|| in_exif(&exif))?;
    // Exif's orientations 5 to 8 exchange the width and the height.
    if Orientation::from_exif_chunk(&exif).is_some_and(|it| it.to_exif() >= 5) {
        pixels.reverse();
    }
    let [xppu, yppu] = pixels.map(|pixels| (pixels / metres).round() as u32);
    (xppu > 0 && yppu > 0).then_some(png::PixelDimensions { xppu, yppu, unit: png::Unit::Meter })
}

/// The pixels across and down a certain length, and that length in metres.
type Density = ([f64; 2], f64);

/// The whole number in `length` bytes at `at`.
fn number(bytes: &[u8], at: usize, length: usize, is_big_endian: bool) -> Option<f64> {
    let (bytes, add) =
        (bytes.get(at..)?.get(..length)?.iter(), |sum, &byte| 256.0 * sum + f64::from(byte));
    Some(if is_big_endian { bytes.fold(0.0, add) } else { bytes.rfold(0.0, add) })
}

fn in_header(file: &[u8]) -> Option<Density> {
    let pair = |at, length, is_big| {
        Some([number(file, at, length, is_big)?, number(file, at + length, length, is_big)?])
    };
    match file {
        [0xFF, 0xD8, 0xFF, 0xE0, _, _, b'J', b'F', b'I', b'F', 0, _, _, unit @ (1 | 2), ..] => {
            Some((pair(14, 2, true)?, if *unit == 1 { INCH } else { CENTIMETRE }))
        }
        // A BMP's header has a resolution if it is 40 bytes or longer.
        [b'B', b'M', ..] if number(file, 14, 4, false)? >= 40.0 => Some((pair(38, 4, false)?, 1.0)),
        _ => {
            let stated = png::Decoder::new(Cursor::new(file)).read_info().ok()?.info().pixel_dims?;
            (stated.unit == png::Unit::Meter)
                .then(|| ([stated.xppu, stated.yppu].map(f64::from), 1.0))
        }
    }
}

/// Exif's first directory has a count and then entries of 12 bytes, each with its tag at byte 0
/// and its value, or the place of its value, at byte 8.
fn in_exif(exif: &[u8]) -> Option<Density> {
    let number = |at: f64, length| number(exif, at as usize, length, exif.starts_with(b"MM"));
    let directory = number(4.0, 4)?;
    let entries =
        (0..number(directory, 2)? as u16).map(|it| directory + 2.0 + 12.0 * f64::from(it));
    let value = |tag: u16, length| {
        number(entries.clone().find(|&at| number(at, 2) == Some(tag.into()))? + 8.0, length)
    };
    let ratio = |tag| Some(number(value(tag, 4)?, 4)? / number(value(tag, 4)? + 4.0, 4)?.max(1.0));
    let (x_resolution, y_resolution, unit) = (0x11A, 0x11B, 0x128);
    let metres = match value(unit, 2) {
        None | Some(2.0) => INCH,
        Some(3.0) => CENTIMETRE,
        _ => return None,
    };
    Some(([ratio(x_resolution)?, ratio(y_resolution)?], metres))
}
