//! A user's own picture for the start or the exit.

use std::io::Read;
use std::sync::Arc;

use super::look::Look;
use crate::draw::paint::bitmap::Bitmap;
use crate::draw::paint::{Canvas, Point};
use crate::message::Result;
use crate::picture::Pixels;
use crate::system::memory;

/// An icon is printed under an inch wide, so more pixels a side than this would not show.
const LONGEST_SIDE: usize = 512;

/// A small picture that stands at the start or at the exit.
#[derive(Clone)]
pub struct Icon(Arc<Bitmap>);

impl std::fmt::Debug for Icon {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Icon").field(&self.0.size).finish()
    }
}

impl Icon {
    /// Reads a picture's file, and keeps only its pixels.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or is no picture.
    pub fn read(mut source: impl Read) -> Result<Self> {
        let mut file = Vec::new();
        source.read_to_end(&mut file)?;
        let picture = Pixels::decode(Arc::new(file))?;
        let step = picture.width.max(picture.height).div_ceil(LONGEST_SIDE);
        let size = [picture.width, picture.height].map(|side| side.div_ceil(step));
        // For each new pixel: its colours weighted by their alpha, that alpha, and how many there are.
        let (mut sums, mut y) = (memory::filled([0_u64; 5], size[0] * size[1])?, 0);
        picture.scan_colours(|row| {
            for (x, pixel) in row.iter().enumerate() {
                let [r, g, b, alpha] = pixel.map(u64::from);
                let sum = sums[y / step * size[0] + x / step].iter_mut();
                sum.zip([r * alpha, g * alpha, b * alpha, alpha, 1])
                    .for_each(|(sum, more)| *sum += more);
            }
            y += 1;
            Ok(())
        })?;
        let mean = |&[r, g, b, alpha, count]: &[u64; 5]| {
            let colour = |sum: u64| (sum / alpha.max(1)) as u8;
            [colour(r), colour(g), colour(b), (alpha / count.max(1)) as u8]
        };
        Ok(Self(Arc::new(Bitmap {
            size,
            pixels: sums.iter().map(mean).collect(),
            is_lossy: false,
        })))
    }

    /// Paints it as large as fits in a square of this `side`.
    pub(super) fn paint(&self, canvas: &mut dyn Canvas, [x, y]: Point, side: f32, look: Look) {
        let Bitmap { size, ref pixels, is_lossy } = *self.0;
        let [across, down] = size.map(|it| it as f32 * side / size[0].max(size[1]) as f32 / 2.0);
        let pixels = pixels.iter().map(|&pixel| look.toned_pixel(pixel)).collect();
        canvas.bitmap(
            &Bitmap { size, pixels, is_lossy },
            [x - across, y - down, x + across, y + down],
        );
    }
}
