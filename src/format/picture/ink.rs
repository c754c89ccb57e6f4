//! How much wall there is in each pixel.

use std::ops::Range;

use super::palette::{Hue, Palette};
use super::pixels::{Pixels, Row};
use crate::error::{Error, Result};
use crate::maze::{BitGrid, Square};

/// Larger pictures keep a bit a pixel only. Their walls are seldom thin enough to need more.
const MOST_GREY_PIXELS: usize = 16 << 20;
const MOST_MARK_RUNS: usize = 1 << 20;
/// Levels this near to floor or to wall are noise.
pub(super) const NOISE: u8 = 40;

/// Pixels of a mark's colour, side by side.
pub(super) struct MarkRun {
    pub hue: Hue,
    pub y: usize,
    pub xs: Range<usize>,
}

pub(super) struct Ink {
    /// The pixels with enough wall in them to be part of one.
    pub inked: BitGrid,
    /// Every pixel's level, if the picture is blurred.
    grey: Option<Vec<u8>>,
    pub marks: Vec<MarkRun>,
}

impl Ink {
    pub fn of(pixels: &Pixels, palette: Palette) -> Result<Self> {
        let width = pixels.width;
        let keeps_grey = width * pixels.height <= MOST_GREY_PIXELS;
        let threshold = if keeps_grey { 77 } else { 128 };
        let (mut inked, mut grey, mut marks) = (BitGrid::new(width, 0)?, Vec::new(), Vec::new());
        let (mut levels, mut is_blurred) = (Vec::new(), false);
        pixels.scan(|row| {
            let y = inked.height();
            inked.grow(1)?;
            match row {
                Row::Bits(bytes, two) => {
                    let [zero, one] =
                        two.map(|colour| if palette.level(colour).0 >= 128 { u64::MAX } else { 0 });
                    for (index, chunk) in bytes.chunks(8).enumerate() {
                        let mut eight = [0; 8];
                        eight[..chunk.len()].copy_from_slice(chunk);
                        let bits = u64::from_be_bytes(eight).reverse_bits();
                        inked.row_mut(y)[index] = (bits & one | !bits & zero) & inked.mask(index);
                    }
                }
                Row::Colours(row) => {
                    levels.clear();
                    for run in row.chunk_by(|a, b| a == b) {
                        let ((level, hue), xs) =
                            (palette.level(run[0]), levels.len()..levels.len() + run.len());
                        levels.resize(xs.end, level);
                        is_blurred |= (NOISE..255 - NOISE).contains(&level);
                        match (hue, marks.last_mut()) {
                            (Some(hue), Some(MarkRun { hue: last, y: row, xs: before }))
                                if (hue, y, xs.start) == (*last, *row, before.end) =>
                            {
                                before.end = xs.end
                            }
                            (Some(hue), _) => marks.push(MarkRun { hue, y, xs }),
                            (None, _) => {}
                        }
                    }
                    if marks.len() > MOST_MARK_RUNS {
                        return Err(Error::limit(
                            "the picture is past the limit of a million patches of red or green",
                        ));
                    }
                    inked.fill_row(y, |x| levels[x] >= threshold);
                    grey.extend_from_slice(if keeps_grey { &levels } else { &[] });
                }
            }
            Ok(())
        })?;
        Ok(Self { inked, grey: (keeps_grey && is_blurred).then_some(grey), marks })
    }

    /// Whether every pixel in `xs` and `ys` is plainly wall or plainly floor. If so, the levels
    /// are dropped, so that a smooth caption does not make a sharp maze count as blurred.
    pub fn sharpen(&mut self, xs: &Range<usize>, ys: &Range<usize>) {
        let width = self.inked.width();
        let grown = |range: &Range<usize>, end: usize| {
            range.start.saturating_sub(1)..end.min(range.end + 1)
        };
        let (xs, ys) = (grown(xs, width), grown(ys, self.inked.height()));
        let is_sharp = |grey: &mut Vec<u8>| {
            let mut levels = ys.flat_map(|y| &grey[y * width..][xs.clone()]);
            levels.all(|level| !(NOISE..255 - NOISE).contains(level))
        };
        self.grey.take_if(is_sharp);
    }

    pub fn is_sharp(&self) -> bool {
        self.grey.is_none()
    }

    /// From 0 to 255. Outside the picture is floor.
    #[inline]
    pub fn level(&self, x: usize, y: usize) -> u8 {
        match &self.grey {
            Some(grey) if x < self.inked.width() && y < self.inked.height() => {
                grey[y * self.inked.width() + x]
            }
            _ => 255 * u8::from(self.inked.get(Square::new(y, x))),
        }
    }
}
