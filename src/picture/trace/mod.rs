//! Reading a maze of any shape as it is drawn, with each pixel a square.
//!
//! Nothing in a photograph says for sure what is wall, or where the maze is. So `rivals` proposes
//! readings, `oddness` weighs each by the maze that it gives, and `answer` gives the best or says
//! where the doubt is. One reading goes through these steps:
//!
//! ```text
//! shading, ink    drawing, figures  region        floor       places     check
//! what stands     long lines, and   what a group  the inside  marks,     what the
//! out from paper  dots or letters   encloses      less walls  and doors  route crosses
//! ```

mod answer;
mod check;
mod drawing;
mod figures;
mod floor;
mod ink;
mod oddness;
mod places;
mod reduced;
mod region;
mod rivals;
mod shading;
mod shapes;
mod tracing;
mod window;

use super::given::{Given, GivenPlace};
use super::palette::Palette;
use super::pixels::Pixels;
use super::reading::{Placement, Reading};
use crate::maze::{Layout, Unit};
use crate::message::{Error, Result, Setting};
use reduced::Reduced;
use rivals::Rivals;

const MOST_PIXELS: u64 = 64_000_000;
/// A picture is reduced to at most so many pixels, which is enough for nearly any maze.
const USUAL_PIXELS: f64 = 0.7e6;
/// If its corridors then come out narrower than this many pixels, it is reduced less.
const NARROW: f32 = 6.5;

pub(super) fn read(
    pixels: &Pixels,
    palette: Palette,
    given: Given<'_>,
) -> Result<(Reading, Placement)> {
    let (width, height) = (pixels.width, pixels.height);
    let area = width as u64 * height as u64;
    if area > MOST_PIXELS || Layout::check_size(width, height, Unit::Pixels).is_err() {
        return Err(Error::limit(format!(
            "no grid fits this picture, and at {width}x{height} it is past the limit for tracing, \
             which is 64 megapixels and 65,535 pixels a side"
        ))
        .with_hint("scale it down, or crop it to the maze"));
    }
    given.places().try_for_each(|place| check_pixel(place, pixels))?;
    let rivals = weigh(pixels, palette, given)?;
    match &rivals.0[..] {
        [best, others @ ..] if !best.is_like_text() => best.reading(others, pixels, given),
        _ if given.places().next().is_some() => {
            let hint = "give ends that are on its floor, or name its colours";
            let error = Error::invalid("found no maze at the given ends in this picture");
            Err(error.see(hint, &[Setting::Start, Setting::Exit, Setting::Wall, Setting::Floor]))
        }
        _ => Err(Error::invalid("found no maze in this picture").see(
            "it must show one whole maze, with walls that stand out; it helps to give the ends",
            &[Setting::Start, Setting::Exit],
        )),
    }
}

/// Weighs the rivals on a small copy, and then on larger ones until the corridors are wide enough.
fn weigh(pixels: &Pixels, palette: Palette, given: Given<'_>) -> Result<Rivals> {
    let area = pixels.width as f64 * pixels.height as f64;
    let (mut scale, mut kept) = ((area / USUAL_PIXELS).sqrt().ceil() as usize, Rivals::default());
    loop {
        let rivals = Rivals::of(&Reduced::of(pixels, scale, palette.backdrop)?, palette, given)?;
        let corridor = rivals.0.first().map(|best| best.corridor);
        // Walls may have been lost from a smaller copy, so it counts only if a larger one has no maze.
        if corridor.is_some() {
            kept = rivals;
        }
        // A picture is worth looking at whole only if it has shown a maze, or is small.
        let most = if corridor.is_some() { 16e6 } else { (area / 3.0).clamp(3e6, 16e6) };
        let finer = scale.div_ceil(2);
        if scale == 1 || corridor >= Some(NARROW) || area / (finer * finer) as f64 > most {
            return Ok(kept);
        }
        scale = finer;
    }
}

/// Refuses a given end that is no pixel of the picture.
pub(super) fn check_pixel(place: GivenPlace, pixels: &Pixels) -> Result<()> {
    let (at, Pixels { width, height, .. }) = (place.position(), pixels);
    let fault = match place {
        GivenPlace::Position(end) if end.side().is_some() => {
            format!("the end {end} has a side, but the picture was traced")
        }
        _ if at.row() >= *height || at.col() >= *width => {
            format!(
                "the end {at} is outside the maze's picture, which is {width} pixels wide and {height} high"
            )
        }
        _ => return Ok(()),
    };
    Err(Error::ends(fault).with_hint("a pixel is ROW,COL, counted from 0 at the top left"))
}
