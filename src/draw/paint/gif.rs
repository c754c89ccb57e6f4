//! An animated GIF. Each frame after the first holds only the pixels that have changed.

use std::collections::HashMap;
use std::io::Write;

use super::canvas::Colour;
use crate::message::{Error, Result};
use crate::system::memory;

/// The index that lets the frame before show through.
const UNCHANGED: u8 = 255;

pub struct Gif<'a> {
    encoder: gif::Encoder<&'a mut dyn Write>,
    width: usize,
    palette: Vec<Colour>,
    /// The index in the palette of each colour that has been met.
    indices: HashMap<[u8; 4], u8>,
    /// The pixels of the latest frame.
    shown: Vec<[u8; 4]>,
}

impl<'a> Gif<'a> {
    /// Its palette has `colours`, of which the first is the background, and the blends between them.
    pub fn new(
        out: &'a mut dyn Write,
        [width, height]: [usize; 2],
        colours: &[Colour],
    ) -> Result<Self> {
        let mut palette = colours.to_vec();
        for (index, a) in colours.iter().enumerate() {
            let steps = if index == 0 { 8 } else { 3 };
            for b in &colours[index + 1..] {
                let channel = |at: usize, step: u16| {
                    (u16::from(a[at]) * step + u16::from(b[at]) * (steps - step)) / steps
                };
                palette.extend((1..steps).map(|step| [0, 1, 2].map(|at| channel(at, step) as u8)));
            }
        }
        palette.resize(256, colours[0]);
        let shown = memory::filled([0; 4], width * height)?;
        let encoder = gif::Encoder::new(out, width as u16, height as u16, palette.as_flattened());
        let encoder = encoder.map_err(error)?;
        Ok(Self { encoder, width, palette, indices: HashMap::new(), shown })
    }

    /// Shows `pixels` for so many hundredths of a second.
    pub fn frame(&mut self, pixels: &[[u8; 4]], delay: usize) -> Result<()> {
        let rows = || self.shown.chunks(self.width).zip(pixels.chunks(self.width));
        let top = rows().position(|(a, b)| a != b).unwrap_or(0);
        let bottom = rows().rposition(|(a, b)| a != b).unwrap_or(0) + 1;
        let changed = top * self.width..bottom * self.width;
        let mut indices = memory::filled(UNCHANGED, changed.len())?;
        for (index, at) in indices.iter_mut().zip(changed) {
            if std::mem::replace(&mut self.shown[at], pixels[at]) != pixels[at] {
                let nearest = || nearest(&self.palette, pixels[at]);
                *index = *self.indices.entry(pixels[at]).or_insert_with(nearest);
            }
        }
        // The encoder aborts if it has no room for the compressed frame.
        memory::check_room(indices.len())?;
        let mut frame = gif::Frame { buffer: indices.into(), ..gif::Frame::default() };
        [frame.top, frame.width, frame.height, frame.delay] =
            [top, self.width, bottom - top, delay].map(|it| it as u16);
        frame.transparent = Some(UNCHANGED);
        self.encoder.write_frame(&frame).map_err(error)
    }

    pub fn finish(self) -> Result<()> {
        Ok(self.encoder.into_inner().map_err(error)?.flush()?)
    }
}

fn nearest(palette: &[Colour], pixel: [u8; 4]) -> u8 {
    let distance = |&index: &u8| -> u32 {
        let channels = palette[usize::from(index)].into_iter().zip(pixel);
        channels.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    (0..UNCHANGED).min_by_key(distance).unwrap_or(0)
}

fn error(error: gif::EncodingError) -> Error {
    match error {
        gif::EncodingError::Io(error) => error.into(),
        error => Error::unsupported(error.to_string()),
    }
}
