//! A picture as a mask: dark is the field, and red is kept.

use std::sync::Arc;

use super::Stamp;
use super::hue::Hue;
use super::palette::{brightness, on_grey};
use super::pixels::Pixels;
use crate::maze::{BitGrid, Mask};
use crate::message::Result;

/// A pixel whose brightness is under this is dark, which takes in all but the palest colours.
const DARK: f32 = 170.0;

pub(crate) fn read(bytes: Vec<u8>) -> Result<Mask> {
    let pixels = Pixels::decode(Arc::new(bytes))?;
    let mut mask =
        Mask { field: BitGrid::new(pixels.width, 0)?, kept: BitGrid::new(pixels.width, 0)? };
    pixels.scan_colours(|row| {
        let y = mask.field.height();
        let is_red = |x: usize| Hue::of(on_grey(255.0, row[x])) == Some(Hue::Red);
        mask.kept.grow(1)?;
        mask.kept.fill_row(y, is_red);
        mask.field.grow(1)?;
        mask.field.fill_row(y, |x| brightness(on_grey(255.0, row[x])) < DARK || is_red(x));
        Ok(())
    })?;
    // One of our own drawings has a title and marks outside its walls, so crop it to its grid.
    match Stamp::of(&pixels) {
        Some(stamp) => mask.cropped(stamp.first_pixel(), stamp.extent()),
        None => mask.framed(),
    }
}
