//! A picture at a size that is quick to work on.

use crate::message::Result;
use crate::picture::pixels::Pixels;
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
}
