//! A scene as SVG, still or animated.

use std::io::Write;

use super::animation::{self, frames};
use crate::draw::paint::{Canvas, WHITE, svg::Svg};
use crate::draw::scene::Scene;
use crate::draw::scene::figure::Figure;
use crate::draw::scene::{marks::paint_ends, painter::Painter};
use crate::message::Result;

impl Scene<'_> {
    /// Writes the scene as SVG.
    ///
    /// # Errors
    ///
    /// If the maze has more squares than 2,001×2,001, or if writing fails.
    pub fn write_svg(&self, mut out: impl Write) -> Result<()> {
        write(self, &mut out, false)
    }

    /// Writes an SVG of the walkers on their way, with their running counts. It needs no script,
    /// plays once for about ten seconds, and stays on its last frame, which is all that a program
    /// without animation shows.
    ///
    /// # Errors
    ///
    /// If there is no route to show, if the scene is on a picture, and as for [`Scene::write_svg`].
    pub fn write_animated_svg(&self, mut out: impl Write) -> Result<()> {
        animation::check(self)?;
        write(self, &mut out, true)
    }
}

fn write(scene: &Scene<'_>, out: &mut dyn Write, is_animated: bool) -> Result<()> {
    scene.check_vector_size()?;
    #[cfg(feature = "pictures")]
    if let Some(picture) = crate::draw::scene::on_picture::OnPicture::of(scene)? {
        let bitmap = picture.bitmap()?;
        let [width, height] = bitmap.size.map(|side| side as f32);
        let mut svg = Svg::new(out, [width, height], scene.look.width);
        svg.bitmap(&bitmap, [0.0, 0.0, width, height]);
        picture.paint_routes(&mut svg, [0.0; 2], 1.0);
        return Ok(svg.finish()?);
    }
    let mut figure = Figure::new(scene)?;
    if let (Some(width), Some(line), true) =
        (scene.look.width, scene.look.line_width, scene.has_thin_walls())
    {
        // The line's width is meant as shown, after scaling. Changing it changes the figure's size
        // and so the scaling, so the right value is approached in a few rounds.
        for _ in 0..8 {
            let wanted = line.in_pixels() * figure.size()[0] / width as f32;
            figure.scale.sizes[0] = ((16.0 * wanted).ceil() / 16.0).min(figure.scale.sizes[1]);
        }
    }
    let ([width, height], painter) = (figure.size(), Painter::new(&figure, is_animated)?);
    let mut svg = Svg::new(out, [width, height], scene.look.width);
    svg.rect([0.0, 0.0, width, height], WHITE);
    if is_animated {
        painter.paint_background(&mut svg, &figure);
        for (steps, time) in frames(painter.steps()) {
            svg.timed(time.start, None, |svg| painter.paint_routes(svg, &figure, steps));
        }
        let mut frames = frames(painter.steps()).peekable();
        while let Some((steps, time)) = frames.next() {
            let end = frames.peek().map(|_| time.end);
            svg.timed(time.start, end, |svg| painter.paint_captions(svg, &figure, steps.end));
        }
        paint_ends(&mut svg, &figure);
    } else {
        painter.paint(&mut svg, &figure);
    }
    Ok(svg.finish()?)
}
