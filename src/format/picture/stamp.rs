//! The text chunk in which our own PNGs say where their grid is.
//!
//! Pixels alone cannot tell the margin from the floor of a maze with no outer wall, nor wide
//! corridors from large squares. The stamp only proposes a grid: the pixels must still bear it out,
//! so a picture that was edited reads as it looks.

use std::io::Write;

use super::axis::Axis;
use super::ink::Ink;
use super::palette::Palette;
use super::pixels::Pixels;
use super::{blobs, sample};
use crate::error::{Error, Result};
use crate::format::ends::Draft;
use crate::format::entry::Entry;
use crate::format::options::Options;
use crate::maze::{Layout, Maze, Unit};

const KEYWORD: &str = "candycorn grid 1";
/// What a mark's colour cannot say about the start: a heading, and [`ALSO_EXIT`].
const START_KEYWORD: &str = "candycorn start 1";
const ALSO_EXIT: &str = "exit";

/// Written as its eight numbers in this order, with spaces between them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stamp {
    /// The picture's width and height.
    pub picture: [usize; 2],
    /// The grid's width and height in squares.
    pub squares: [usize; 2],
    /// The x and y of the grid's top left pixel.
    pub origin: [usize; 2],
    /// The pixels in an even square and in an odd one. They are equal for blocks.
    pub sizes: [usize; 2],
}

fn start_facts(maze: &Maze) -> Option<String> {
    let heading = maze.special_heading().map(|heading| heading.to_string());
    let also_exit = maze.is_exit(maze.start_square()).then(|| ALSO_EXIT.to_owned());
    let words: Vec<String> = heading.into_iter().chain(also_exit).collect();
    (!words.is_empty()).then(|| words.join(" "))
}

/// Starts a PNG of `entry`, with its name and its stamp if it has them.
pub(crate) fn encoder<W: Write>(
    out: W,
    [width, height]: [usize; 2],
    entry: &Entry,
    name: Option<&str>,
    stamp: Option<Stamp>,
) -> Result<png::Encoder<'static, W>> {
    let mut encoder = png::Encoder::new(out, width as u32, height as u32);
    let stamp = stamp.map(|Stamp { picture, squares, origin, sizes }| {
        [picture, squares, origin, sizes]
            .as_flattened()
            .iter()
            .map(usize::to_string)
            .collect::<Vec<_>>()
            .join(" ")
    });
    let name = name.map(|name| name.replace('\0', " "));
    let start = entry.maze().ok().filter(|_| stamp.is_some()).and_then(start_facts);
    for (keyword, text) in [("Title", name), (KEYWORD, stamp), (START_KEYWORD, start)] {
        if let Some(text) = text {
            encoder.add_itxt_chunk(keyword.to_owned(), text).map_err(png_error)?;
        }
    }
    Ok(encoder)
}

pub(crate) fn png_error(error: png::EncodingError) -> Error {
    match error {
        png::EncodingError::IoError(error) => error.into(),
        error => Error::unsupported(error.to_string()),
    }
}

impl Stamp {
    /// The picture's stamp, if it has one that still fits it.
    pub(super) fn of(pixels: &Pixels) -> Option<Self> {
        let numbers = pixels
            .text(KEYWORD)?
            .split(' ')
            .map(|word| word.parse::<usize>().ok().filter(|&number| number <= 1 << 20));
        let numbers: Vec<usize> = numbers.collect::<Option<_>>()?;
        let (&[picture, squares, origin, sizes], []) = numbers.as_chunks() else { return None };
        let fits = |axis: usize| {
            let extent = squares[axis] / 2 * (sizes[0] + sizes[1]) + squares[axis] % 2 * sizes[0];
            let is_whole = sizes[0] == sizes[1] && squares[axis] > 0
                || squares[axis] % 2 == 1 && squares[axis] > 1;
            is_whole
                && squares[axis] <= Layout::MAX_SIDE
                && sizes[axis] > 0
                && origin[axis] + extent <= picture[axis]
        };
        (picture == [pixels.width, pixels.height] && fits(0) && fits(1)).then_some(Self {
            picture,
            squares,
            origin,
            sizes,
        })
    }

    /// `None` if the pixels do not bear the stamp out.
    pub(super) fn read(self, pixels: &Pixels, options: &Options) -> Result<Option<Draft>> {
        let mut ink = Ink::of(pixels, Palette::PLAIN)?;
        let axes =
            [0, 1].map(|axis| Axis::regular(self.origin[axis], self.sizes, self.squares[axis]));
        let [xs, ys] =
            axes.each_ref().map(|axis| axis.cuts[0] as usize..axis.cuts[axis.squares()] as usize);
        ink.sharpen(&xs, &ys);
        let is_clear = |x: usize, y: usize| ink.level(x, y) < 128;
        let has_moved = !xs
            .clone()
            .all(|x| is_clear(x, ys.start.wrapping_sub(1)) && is_clear(x, ys.end))
            || !ys.clone().all(|y| is_clear(xs.start.wrapping_sub(1), y) && is_clear(xs.end, y));
        let (floor, unit) = match self.sizes {
            _ if has_moved => return Ok(None),
            [even, odd] if even == odd => {
                (sample::blocks(&ink, axes.each_ref(), &[])?, Unit::Squares)
            }
            _ => (sample::thin(&ink, axes.each_ref(), &[])?, Unit::Cells),
        };
        let Some(floor) = floor else { return Ok(None) };
        let mut draft = Draft::new(Layout::new(floor, unit));
        blobs::mark_exactly(&mut draft, &ink.marks, axes.each_ref(), options)?;
        for word in pixels.text(START_KEYWORD).unwrap_or_default().split(' ') {
            match word.parse() {
                Ok(heading) => draft.facing = Some(heading),
                Err(_) if word == ALSO_EXIT => draft.exits.extend(draft.start),
                Err(_) => {}
            }
        }
        Ok(Some(draft))
    }
}
