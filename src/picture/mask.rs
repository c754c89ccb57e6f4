//! A picture as a mask: what is dark or coloured is the field, and red is kept.

use std::sync::Arc;

use super::Stamp;
use super::hue::Hue;
use super::palette::{brightness, on_grey};
use super::pixels::Pixels;
use crate::maze::Mask;
use crate::message::Result;

/// A pixel whose brightness is under this is dark, which takes in all but the palest colours.
const DARK: f32 = 170.0;
/// A pixel whose channels are this far apart is coloured.
const COLOURED: f32 = 50.0;

pub(crate) fn read(bytes: Vec<u8>) -> Result<Mask> {
    let pixels = Pixels::decode(Arc::new(bytes))?;
    // In ink, a mark's blurred edge may be orange. In clip art, orange and yellow are the field.
    let (mut ink, mut art) =
        (Mask::empty(pixels.width, 0, true)?, Mask::empty(pixels.width, 0, true)?);
    pixels.scan_colours(|row| {
        let (y, colour) = (ink.field.height(), |x: usize| on_grey(255.0, row[x]));
        let spread = |x: usize| {
            colour(x).into_iter().fold(0.0, f32::max) - colour(x).into_iter().fold(255.0, f32::min)
        };
        let is_reddish = |x: usize| Hue::of(colour(x)) == Some(Hue::Red);
        let is_red = |x: usize| is_reddish(x) && 4.0 * (colour(x)[1] - colour(x)[2]) < spread(x);
        let is_ink = |x: usize| brightness(colour(x)) < DARK || is_reddish(x);
        for grid in [&mut ink.field, &mut ink.kept, &mut art.field, &mut art.kept] {
            grid.grow(1)?;
        }
        ink.kept.fill_row(y, is_reddish);
        ink.field.fill_row(y, is_ink);
        art.kept.fill_row(y, is_red);
        art.field.fill_row(y, |x| is_ink(x) || spread(x) >= COLOURED);
        Ok(())
    })?;
    let different = art.field.count() - ink.field.count() + ink.kept.count() - art.kept.count();
    let mask = if 50 * different > art.field.count() { art } else { ink };
    // One of our own drawings has a title and marks outside its walls, so crop it to its grid.
    match Stamp::of(&pixels) {
        Some(stamp) => mask.cropped(stamp.first_pixel(), stamp.extent()),
        None => mask.framed(),
    }
}
