//! Arrays of (rows, columns, channels), which are pictures and not many narrow mazes.

use super::header::{Header, MAGIC};
use crate::format::kind::Format;
use crate::format::stream::Source;
use crate::message::{Advice, Setting};
use crate::message::{Error, Result};

/// So many pixels are looked at to tell a picture from mazes.
const SAMPLE: usize = 1 << 18;

/// The height, the width and the channels that an array would have as a picture.
fn shape(header: &Header) -> Option<[usize; 3]> {
    let may_be =
        header.dimensions == 3 && header.value.is_number() && matches!(header.width, 1 | 3 | 4);
    may_be.then_some([header.count as usize, header.height, header.width])
}

/// The channels of the pixel that is stored in place number `index`, counting along the rows.
fn pixel<'a>(bytes: &'a [u8], header: &'a Header, index: usize) -> impl Iterator<Item = f64> + 'a {
    let (height, width, channels) = (header.count as usize, header.height, header.width);
    (0..channels).map(move |channel| {
        let at = match header.is_column_major {
            true => index / width + height * (index % width + width * channel),
            false => index * channels + channel,
        };
        header.value.number(&bytes[header.length + at * header.value.size..][..header.value.size])
    })
}

/// Waits for the first `pixels` of an array, which in column order takes all of it.
fn wait_for(input: &mut Source<'_>, header: &Header, pixels: usize) -> Result<()> {
    let all = (header.count as usize).checked_mul(header.height);
    let pixels = if header.is_column_major { all } else { Some(pixels) };
    let bytes = pixels.and_then(|it| {
        it.checked_mul(header.width * header.value.size)?.checked_add(header.length)
    });
    input
        .peek(bytes.ok_or_else(Error::out_of_memory)? - 1)?
        .map(drop)
        .ok_or_else(|| header.cut_off(0))
}

/// Whether the input is an array that is a picture. One that could be mazes as well is refused.
pub(in crate::format) fn is_picture(input: &mut Source<'_>) -> Result<bool> {
    if !input.has_ahead(MAGIC)? {
        return Ok(false);
    }
    let header = Header::peek(input)?;
    let Some([height @ (3..), width @ (3..), channels]) =
        shape(&header).filter(|_| !header.is_ours)
    else {
        return Ok(false);
    };
    let count = height.saturating_mul(width).min(SAMPLE);
    wait_for(input, &header, count)?;
    let pixels = || (0..count).map(|index| pixel(input.rest(), &header, index));
    let is_shade = |value: f64| value.is_finite() && (value > 9.0 || value.fract() != 0.0);
    let is_grey = |pixel: &Vec<f64>| pixel.iter().take(3).all(|&value| value == pixel[0]);
    if pixels().flatten().any(is_shade) {
        return Ok(true);
    } else if channels == 1 {
        return Ok(false);
    } else if 10 * pixels().map(Vec::from_iter).filter(is_grey).count() >= 9 * count {
        return Ok(true);
    }
    let choices = vec![
        Advice::new(format!("{height} mazes of {channels}x{width}"))
            .suggest(Setting::Format, Format::Npy),
        Advice::new(format!("a picture of {width}x{height}"))
            .suggest(Setting::Format, Format::Picture),
    ];
    let message =
        format!("an array of ({height}, {width}, {channels}) could be mazes or a picture");
    Err(Error::invalid(message).with_advice(Advice::new("say how to read it").or_choose(choices)))
}

/// The picture in the array at the cursor as a PNG, or `None` if the input is no array.
#[cfg(feature = "pictures")]
pub(in crate::format) fn as_png(input: &mut Source<'_>) -> Result<Option<Vec<u8>>> {
    if !input.has_ahead(MAGIC)? {
        return Ok(None);
    }
    let header = Header::peek(input)?;
    let [height, width, channels] = shape(&header).ok_or_else(|| {
        Error::invalid("this array is no picture")
            .with_hint("a picture is (rows, columns, channels), with 1, 3 or 4 channels")
    })?;
    let count = height.checked_mul(width).filter(|&count| count <= 200_000_000);
    let count =
        count.ok_or_else(|| Error::limit("the picture is past the limit of 200 megapixels"))?;
    wait_for(input, &header, count)?;
    let values = || (0..count).flat_map(|index| pixel(input.rest(), &header, index));
    let white =
        [1.0, 255.0].into_iter().find(|&white| values().all(|it| it <= white)).unwrap_or(65_535.0);
    let mut bytes = crate::system::memory::room_for(count * channels)?;
    bytes.extend(values().map(|value| (value / white * 255.0).round() as u8));

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(
        [png::ColorType::Grayscale, png::ColorType::Rgb, png::ColorType::Rgba]
            [channels.saturating_sub(2)],
    );
    encoder.set_compression(png::Compression::Fastest);
    let written =
        encoder.write_header().and_then(|mut it| it.write_image_data(&bytes).and(it.finish()));
    written.map_err(|error| Error::invalid(error.to_string()))?;
    Ok(Some(file))
}
