//! A scene as an animated GIF.

use std::io::Write;

use super::animation;
use super::pixels::PixelLimits;
use crate::draw::paint::{gif::Gif, raster::Band};
use crate::draw::scene::Scene;
use crate::draw::scene::{marks::paint_ends, painter::Painter};
use crate::message::Result;
use crate::system::memory;

impl Scene<'_> {
    /// Writes a GIF of the walkers on their way, with their running counts. It plays once, for about
    /// ten seconds, and stays on its last frame.
    ///
    /// # Errors
    ///
    /// If there is no route to show, if the scene is on a picture or has more squares than
    /// 2,001×2,001, or if writing fails.
    pub fn write_gif(&self, mut out: impl Write) -> Result<()> {
        animation::check(self)?;
        self.check_vector_size()?;
        let figure = PixelLimits::GIF.figure(self)?;
        let (size, painter) = (figure.size().map(|it| it as usize), Painter::new(&figure, true)?);
        let mut band = Band::new(size, true)?;
        // The picture without the captions and the walkers, which are gone by the next frame.
        let mut lasting = memory::filled([0; 4], size[0] * size[1])?;
        let mut gif = Gif::new(&mut out, size, &figure.colours())?;
        band.reset(0, [0xFF; 4]);
        painter.paint_background(&mut band, &figure);
        for (steps, time) in animation::frames(painter.steps()) {
            painter.paint_routes(&mut band, &figure, steps.clone());
            lasting.copy_from_slice(band.pixels());
            painter.paint_captions(&mut band, &figure, steps.end);
            paint_ends(&mut band, &figure);
            gif.frame(band.pixels(), time.len())?;
            band.pixels().copy_from_slice(&lasting);
        }
        gif.finish()
    }
}
