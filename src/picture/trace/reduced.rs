//! A picture at a size that is quick to work on.

use crate::message::Result;
use crate::picture::palette::{Rgb, distance};
use crate::picture::pixels::Pixels;
use crate::picture::smooth::{Point, under};
use crate::system::memory;

pub(super) struct Reduced {
    pub width: usize,
    pub height: usize,
    /// Each pixel is the mean of so many of the picture's, across and down.
    pub scale: usize,
    pub colours: Vec<[u8; 3]>,
}

impl Reduced {
    /// `backdrop` is the grey that shows through transparent pixels.
    pub fn of(pixels: &Pixels, scale: usize, backdrop: f32) -> Result<Self> {
        let (width, height) = (pixels.width.div_ceil(scale), pixels.height.div_ceil(scale));
        let mut colours = memory::room_for(width * height)?;
        // The sums down each column, of the rows so far that make the next reduced row.
        let (mut sums, mut rows, mut y) = (vec![[0_u32; 4]; pixels.width], 0, 0);
        let backdrop = backdrop as u32;
        pixels.scan_colours(|row| {
            if pixels.has_alpha {
                for (sum, pixel) in sums.iter_mut().zip(row) {
                    let alpha = u32::from(pixel[3]);
                    for (sum, &channel) in sum.iter_mut().zip(pixel) {
                        *sum += u32::from(channel) * alpha + backdrop * (255 - alpha);
                    }
                }
            } else {
                for (sum, &channel) in sums.as_flattened_mut().iter_mut().zip(row.as_flattened()) {
                    *sum += u32::from(u16::from(channel) * 255);
                }
            }
            (rows, y) = (rows + 1, y + 1);
            if rows == scale || y == pixels.height {
                colours.extend(sums.chunks(scale).map(|columns| {
                    let share = 1.0 / (255 * rows * columns.len()) as f32;
                    let [r, g, b] = columns
                        .iter()
                        .fold([0; 3], |[r, g, b], sum| [r + sum[0], g + sum[1], b + sum[2]]);
                    let mean = |total: u32| (total as f32 * share + 0.5) as u8;
                    [mean(r), mean(g), mean(b)]
                }));
                sums.fill([0; 4]);
                rows = 0;
            }
            Ok(())
        })?;
        Ok(Self { width, height, scale, colours })
    }

    /// The colour at a point, or at the nearest one in the picture.
    pub fn colour(&self, point: Point) -> Rgb {
        let (x, y) = (under(point).col.min(self.width - 1), under(point).row.min(self.height - 1));
        self.colours[y * self.width + x].map(f32::from)
    }

    /// The mean colour of the pixels with these indices.
    pub fn mean(&self, pixels: impl Iterator<Item = usize>) -> Rgb {
        let (mut sums, mut count) = ([0; 3], 0);
        for [r, g, b] in pixels.map(|at| self.colours[at]) {
            sums = [sums[0] + u64::from(r), sums[1] + u64::from(g), sums[2] + u64::from(b)];
            count += 1;
        }
        sums.map(|sum| sum as f32 / count.max(1) as f32)
    }

    /// The picture's own version of `colour`: one that is near to it, and common.
    pub fn main_colour_like(&self, colour: Rgb) -> Rgb {
        let bin = |at: usize| {
            let [r, g, b] = self.colours[at].map(|channel| usize::from(channel >> 4));
            r << 8 | g << 4 | b
        };
        let (sample, mut counts) = ((0..self.colours.len()).step_by(7), vec![0_u32; 1 << 12]);
        sample.clone().for_each(|at| counts[bin(at)] += 1);
        // A colour that is 30 farther away must be e times as common.
        let worth = |bin: &usize| {
            let middle = [bin >> 8, bin >> 4, *bin].map(|channel| (channel % 16 * 16 + 8) as f32);
            (counts[*bin] as f32).ln() - distance(middle, colour) / 30.0
        };
        let best = (0..counts.len()).max_by(|a, b| worth(a).total_cmp(&worth(b)));
        self.mean(sample.filter(|&at| Some(bin(at)) == best))
    }
}
