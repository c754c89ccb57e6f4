//! A PNG of one pixel a square: black walls and white floor, with green and red for ends that the
//! gaps do not imply.

use std::io::Write;

use crate::format::codec::Note;
use crate::format::encode::{blocks_note, check_marks};
use crate::format::ends::reads_back;
use crate::format::entry::Entry;
use crate::format::kind::Format;
use crate::maze::{EXIT_COLOUR, START_COLOUR, Square, Unit};
use crate::message::{Error, Result};
use crate::picture::Stamp;

/// Starts a PNG of `entry`, with its name and its stamp if it has them.
pub(crate) fn encoder<W: Write>(
    out: W,
    [width, height]: [usize; 2],
    entry: &Entry,
    name: Option<&str>,
    stamp: Option<Stamp>,
) -> Result<png::Encoder<'static, W>> {
    let mut encoder = png::Encoder::new(out, width as u32, height as u32);
    let title = name.map(|name| ("Title", name.replace('\0', " ")));
    let stamp =
        stamp.map(|stamp| stamp.chunks(entry.layout(), entry.maze().ok())).unwrap_or_default();
    for (keyword, text) in title.into_iter().chain(stamp) {
        encoder.add_itxt_chunk(keyword.to_owned(), text).map_err(png_error)?;
    }
    Ok(encoder)
}

pub(crate) fn png_error(error: png::EncodingError) -> Error {
    match error {
        png::EncodingError::IoError(error) => error.into(),
        error => Error::unsupported(error.to_string()),
    }
}

pub(super) fn write(entry: &Entry, out: &mut dyn Write) -> Result<Note> {
    let (floor, (start, exits)) = (entry.layout().unwalled()?, entry.ends());
    let is_plain = entry.ends() == (None, &[])
        || reads_back(&entry.layout().counted_in(Unit::Squares), (None, &[]), (start, exits));
    check_marks(Format::Picture, start, exits)?;

    let size = [floor.width(), floor.height()];
    let stamp = Stamp {
        picture: size,
        squares: size,
        origin: [0; 2],
        sizes: [1; 2],
        is_mono: false,
        has_routes: false,
    };
    let mut encoder = encoder(out, size, entry, entry.name(), Some(stamp))?;
    let depth = if is_plain { png::BitDepth::One } else { png::BitDepth::Two };
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(depth);
    encoder.set_filter(png::Filter::NoFilter);
    encoder
        .set_palette([[0; 3], [255; 3], START_COLOUR, EXIT_COLOUR][..1 << depth as usize].concat());
    let mut writer = encoder.write_header().map_err(png_error)?;
    let mut rows = writer.stream_writer().map_err(png_error)?;

    let mut marks: Vec<(Square, u8)> =
        exits.iter().map(|&exit| (exit, 3)).chain(start.map(|start| (start, 2))).collect();
    marks.sort_unstable();
    let (mut marks, mut bytes) = (marks.into_iter().filter(|_| !is_plain).peekable(), Vec::new());
    for row in 0..floor.height() {
        let eights = floor.row(row).iter().flat_map(|word| word.reverse_bits().to_be_bytes());
        bytes.clear();
        if is_plain {
            bytes.extend(eights);
        } else {
            let spread =
                |eight: u8| (0..8).map(|bit| u16::from(eight >> bit & 1) << (2 * bit)).sum::<u16>();
            bytes.extend(eights.flat_map(|eight| spread(eight).to_be_bytes()));
        }
        while let Some((Square { col, .. }, colour)) =
            marks.next_if(|(square, _)| square.row == row)
        {
            let shift = 6 - 2 * (col % 4);
            bytes[col / 4] = bytes[col / 4] & !(3 << shift) | colour << shift;
        }
        rows.write_all(&bytes[..(floor.width() * depth as usize).div_ceil(8)])?;
    }
    rows.finish().map_err(png_error)?;
    writer.finish().map_err(png_error)?;
    Ok(blocks_note(entry))
}
