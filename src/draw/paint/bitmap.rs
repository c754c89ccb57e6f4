//! A picture that is put inside a drawing.

use std::io;
use std::ops::Range;

use image::codecs::{jpeg::JpegEncoder, png::PngEncoder};
use image::{ExtendedColorType, ImageBuffer, ImageEncoder, Rgba};

use crate::system::memory;

/// Bare pixels, so that a drawing gets none of a file's metadata, such as where a photograph was
/// taken.
pub struct Bitmap {
    pub size: [usize; 2],
    /// Red, green, blue and alpha, row by row.
    pub pixels: Vec<[u8; 4]>,
    /// Whether it is to be saved as JPEG, which suits a photograph.
    pub is_lossy: bool,
}

impl Bitmap {
    /// Some of its rows as a JPEG file if it is lossy, and otherwise as a PNG.
    pub fn encode(&self, rows: Range<usize>) -> io::Result<Vec<u8>> {
        const JPEG_QUALITY: u8 = 90;
        let (width, height, mut file) = (self.size[0], rows.len() as u32, Vec::new());
        let samples = self.pixels[rows.start * width..rows.end * width].as_flattened();
        // The encoders abort when memory runs out, and hold up to two copies of what they write.
        memory::check_room(2 * samples.len()).map_err(|_| io::ErrorKind::OutOfMemory)?;
        match ImageBuffer::<Rgba<u8>, _>::from_raw(width as u32, height, samples) {
            Some(pixels) if self.is_lossy => {
                JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY).encode_image(&pixels)
            }
            _ => {
                let kind = ExtendedColorType::Rgba8;
                PngEncoder::new(&mut file).write_image(samples, width as u32, height, kind)
            }
        }
        .map_err(io::Error::other)?;
        Ok(file)
    }
}
