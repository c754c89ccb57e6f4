//! An animated GIF. Each frame after the first holds only the pixels that have changed.

use std::collections::HashMap;
use std::io::Write;

use super::animation;
use super::canvas::Colour;
use super::legend::Legend;
use super::painter::{Finish, Painter};
use super::raster::{Band, Budget};
use super::scene::Scene;
use crate::message::{Error, Result};
use crate::system::memory;

/// The index that lets the frame before show through.
const UNCHANGED: u8 = 255;
/// A slide's worth of pixels is usual. Past the most, the two pictures that are held take 500 MB.
const BUDGET: Budget =
    Budget { usual_pixels: 4e6, usual_side: 2600.0, most_pixels: 64e6, most_side: 65_535.0 };

impl Scene<'_> {
    /// Writes a GIF of the walkers on their way, with their running counts. It plays once, for about
    /// ten seconds, and stays on its last frame.
    ///
    /// # Errors
    ///
    /// If there is no route to show, if the scene is on a picture or has more squares than
    /// 2,001×2,001, or if writing fails.
    pub fn write_gif(&self, out: impl Write) -> Result<()> {
        self.check_animation()?;
        let legend = Legend::of(self)?;
        let figure = BUDGET.figure(self, &legend)?;
        let [width, height] = figure.size().map(|side| side as usize);
        let finish =
            if figure.has_room_for_lines() { Finish::Lines } else { Finish::FilledInStretches };
        let (painter, mut palette) = (Painter::new(self, finish)?, Palette::of(&self.colours()));
        let mut encoder =
            gif::Encoder::new(out, width as u16, height as u16, palette.colours.as_flattened())
                .map_err(gif_error)?;

        let mut band = Band::new([width, height], true, false)?;
        band.pixels_mut().fill([0xFF; 4]);
        painter.paint_ground(&mut band, &figure);
        let mut lasting = memory::filled([0; 4], width * height)?;
        let mut shown = memory::filled([0; 4], width * height)?;
        for frame in animation::frames(painter.steps()) {
            painter.paint_routes(&mut band, &figure, frame.steps.clone());
            lasting.copy_from_slice(band.pixels());
            painter.paint_captions(&mut band, &figure, frame.steps.end);
            painter.paint_ends(&mut band, &figure);
            let changes = palette.changes(&shown, band.pixels(), width)?;
            encoder
                .write_frame(&gif::Frame { delay: frame.time.len() as u16, ..changes })
                .map_err(gif_error)?;
            shown.copy_from_slice(band.pixels());
            band.pixels_mut().copy_from_slice(&lasting);
        }
        Ok(encoder.into_inner().map_err(gif_error)?.flush()?)
    }
}

fn gif_error(error: gif::EncodingError) -> Error {
    match error {
        gif::EncodingError::Io(error) => error.into(),
        error => Error::unsupported(error.to_string()),
    }
}

struct Palette {
    colours: Vec<Colour>,
    nearest: HashMap<Colour, u8>,
}

impl Palette {
    /// The scene's `colours`, of which the first is the paper's, and the blends along their edges.
    fn of(colours: &[Colour]) -> Self {
        let mut blends = colours.to_vec();
        for (index, a) in colours.iter().enumerate() {
            let steps = if index == 0 { 8 } else { 3 };
            for b in &colours[index + 1..] {
                let channel = |at: usize, step: u16| {
                    (u16::from(a[at]) * step + u16::from(b[at]) * (steps - step)) / steps
                };
                blends.extend((1..steps).map(|step| [0, 1, 2].map(|at| channel(at, step) as u8)));
            }
        }
        blends.resize(256, colours[0]);
        Self { colours: blends, nearest: HashMap::new() }
    }

    fn index(&mut self, [r, g, b, _]: [u8; 4]) -> u8 {
        *self.nearest.entry([r, g, b]).or_insert_with_key(|colour| {
            let off = |&index: &u8| -> u32 {
                self.colours[usize::from(index)]
                    .iter()
                    .zip(colour)
                    .map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2))
                    .sum()
            };
            (0..UNCHANGED).min_by_key(off).unwrap_or(0)
        })
    }

    /// The rows from the first that differs to the last.
    fn changes(
        &mut self,
        before: &[[u8; 4]],
        after: &[[u8; 4]],
        width: usize,
    ) -> Result<gif::Frame<'static>> {
        let rows = || before.chunks(width).zip(after.chunks(width));
        let top = rows().position(|(a, b)| a != b).unwrap_or(0);
        let bottom = rows().rposition(|(a, b)| a != b).unwrap_or(0) + 1;
        let mut indices = memory::filled(UNCHANGED, width * (bottom - top))?;
        for (indices, (before, after)) in indices.chunks_mut(width).zip(rows().skip(top)) {
            for (at, index) in
                indices.iter_mut().enumerate().filter(|&(at, _)| before[at] != after[at])
            {
                *index = self.index(after[at]);
            }
        }
        Ok(gif::Frame {
            top: top as u16,
            width: width as u16,
            height: (bottom - top) as u16,
            transparent: Some(UNCHANGED),
            buffer: indices.into(),
            ..gif::Frame::default()
        })
    }
}
