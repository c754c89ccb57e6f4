//! How much wall there is in each pixel.

use std::ops::Range;

use fearless_simd::Level;

use super::levels::RowClassifier;
use crate::maze::pieces::{Run, push_run};
use crate::maze::{BitGrid, Square};
use crate::message::Result;
use crate::picture::hue::Paint;
use crate::picture::palette::Palette;
use crate::picture::pixels::{PixelRow, Pixels};
use crate::system::memory;

/// Larger pictures keep a bit a pixel only. Their walls are seldom thin enough to need more.
const MOST_GREY_PIXELS: usize = 16 << 20;
/// A picture with more runs of paint than this is a photograph, and not a maze with marks.
const MOST_PAINT_RUNS: usize = 1 << 20;
/// Levels this near to floor or to wall are noise.
pub(super) const NOISE: u8 = 40;
/// The level halfway between floor and wall.
pub(super) const HALF: u8 = 128;
/// A line that falls between two rows of pixels leaves less than half in each, but more than this.
const FAINT: u8 = 77;

/// How to read paint other than green and red, which are always floor.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum OtherPaint {
    /// Dark paint is wall, as in a maze with walls of several colours.
    ByLevel,
    Floor,
}

pub(super) struct InkMap {
    pub palette: Palette,
    /// The pixels with enough wall in them to be part of one.
    pub inked: BitGrid,
    /// Every pixel's level, row by row, if the picture is blurred.
    pub grey: Option<Vec<u8>>,
    pub paint: Vec<Run<Paint>>,
    /// Whether any paint was taken for some amount of wall.
    pub has_dark_paint: bool,
}

/// `range` with one more pixel at each end, as far as there are any before `end`.
pub(super) fn grown(range: &Range<usize>, end: usize) -> Range<usize> {
    range.start.saturating_sub(1)..end.min(range.end + 1)
}

fn is_blurred(level: u8) -> bool {
    (NOISE..255 - NOISE).contains(&level)
}

impl InkMap {
    /// Returns `None` if the picture is full of colours.
    pub fn of(pixels: &Pixels, palette: Palette, other: OtherPaint) -> Result<Option<Self>> {
        let keeps_grey = pixels.width.saturating_mul(pixels.height) <= MOST_GREY_PIXELS;
        let threshold = if keeps_grey { FAINT } else { HALF };
        let inked = BitGrid::new(pixels.width, 0)?;
        let mut ink = Self { palette, inked, grey: None, paint: Vec::new(), has_dark_paint: false };
        let (mut classifier, mut grey) = (RowClassifier::new(palette, Level::new()), Vec::new());
        pixels.scan(|row| {
            let y = ink.inked.height();
            ink.inked.grow(1)?;
            match row {
                PixelRow::Bits(bytes, two) => {
                    ink.take_bits(y, bytes, two.map(|it| palette.level(it).0 >= HALF))
                }
                PixelRow::Colours(_) if ink.paint.len() > MOST_PAINT_RUNS => {}
                PixelRow::Colours(row) => {
                    classifier.take_row(row);
                    let RowClassifier { levels, painted, .. } = &mut classifier;
                    for &mut (x, kind) in painted {
                        if kind.hue.marks_an_end() || other == OtherPaint::Floor {
                            levels[x] = 0;
                        }
                        ink.has_dark_paint |= levels[x] >= NOISE;
                        push_run(&mut ink.paint, Run { kind, y, xs: x..x + 1 })?;
                    }
                    ink.inked.fill_row_from(y, levels, |level| level >= threshold);
                    if keeps_grey {
                        memory::reserve(&mut grey, levels.len())?;
                        grey.extend_from_slice(levels);
                    }
                }
            }
            Ok(())
        })?;
        ink.grey = Some(grey).filter(|grey| grey.iter().copied().any(is_blurred));
        Ok(Some(ink).filter(|ink| ink.paint.len() <= MOST_PAINT_RUNS))
    }

    /// Copies a row of a one-bit picture. `is_wall` says whether a 0 is wall, and whether a 1 is.
    fn take_bits(&mut self, y: usize, bytes: &[u8], is_wall: [bool; 2]) {
        let [zero, one] = is_wall.map(|is_wall| if is_wall { u64::MAX } else { 0 });
        for (index, chunk) in bytes.chunks(8).enumerate() {
            let mut eight = [0; 8];
            eight[..chunk.len()].copy_from_slice(chunk);
            let bits = u64::from_be_bytes(eight).reverse_bits();
            self.inked.row_mut(y)[index] = (bits & one | !bits & zero) & self.inked.mask(index);
        }
    }

    /// A copy of this `size`, with the old pixels at `origin` and ink in the rectangle `wall`.
    pub fn with_wall(
        &self,
        size: [usize; 2],
        origin: [usize; 2],
        wall: [Range<usize>; 2],
    ) -> Result<Self> {
        let is_added = |x: usize, y: usize| wall[0].contains(&x) && wall[1].contains(&y);
        let old =
            |x: usize, y: usize| Square::new(y.wrapping_sub(origin[1]), x.wrapping_sub(origin[0]));
        let is_inked = |at: Square| is_added(at.col, at.row) || self.inked.get(old(at.col, at.row));
        let inked = BitGrid::from_fn(size[0], size[1], is_inked)?;
        let mut grey = None;
        if !self.is_sharp() {
            let level =
                |x, y| if is_added(x, y) { 255 } else { self.level(old(x, y).col, old(x, y).row) };
            let levels = grey.insert(memory::room_for(size[0] * size[1])?);
            levels.extend((0..size[0] * size[1]).map(|at| level(at % size[0], at / size[0])));
        }
        let moved = |run: &Run<Paint>| Run {
            kind: run.kind,
            y: run.y + origin[1],
            xs: run.xs.start + origin[0]..run.xs.end + origin[0],
        };
        Ok(Self { inked, grey, paint: memory::collect(self.paint.iter().map(moved))?, ..*self })
    }

    /// Drops the levels if every pixel in `xs` and `ys` is plainly wall or plainly floor, so that a
    /// smooth caption does not make a sharp maze count as blurred.
    pub fn sharpen(&mut self, xs: &Range<usize>, ys: &Range<usize>) {
        let width = self.inked.width();
        let (xs, ys) = (grown(xs, width), grown(ys, self.inked.height()));
        let is_sharp = |grey: &mut Vec<u8>| {
            !ys.flat_map(|y| &grey[y * width..][xs.clone()]).copied().any(is_blurred)
        };
        self.grey.take_if(is_sharp);
    }

    pub fn is_sharp(&self) -> bool {
        self.grey.is_none()
    }

    /// A pixel's level, from 0 for floor to 255 for wall. Outside the picture is floor.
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
