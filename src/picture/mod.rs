//! From pixels to a layout.
//!
//! `fit` looks for an upright grid that explains every pixel, which gives exact counts in squares
//! or cells. Where there is none, `trace` takes the walls as they are drawn, and each pixel is a
//! square. Both stand on `pixels`, which decodes, and on `palette` and `hue`, which tell colours
//! apart.

pub(crate) mod clearance;
mod fit;
mod hue;
mod jpeg;
pub(crate) mod mask;
mod palette;
mod pixels;
mod reading;
mod trace;

pub(crate) use fit::stamp::Stamp;
pub(crate) use pixels::{Pixels, Rgba};
pub(crate) use reading::{Given, Placement, Reading};

use std::sync::Arc;

use crate::message::{Advice, Result, Setting};
use palette::Palette;

/// A picture's file, and where its maze lies on it.
#[derive(Clone)]
pub(crate) struct Picture {
    /// The file is decoded again for each drawing, since its pixels would take far more room.
    bytes: Arc<Vec<u8>>,
    pub size: [usize; 2],
    pub placement: Placement,
    pub title: Option<String>,
}

impl Picture {
    /// Reads the maze in a picture's file.
    pub fn read(bytes: Vec<u8>, given: Given<'_>) -> Result<(Self, Reading)> {
        let bytes = Arc::new(bytes);
        let pixels = Pixels::decode(Arc::clone(&bytes))?;
        let (mut reading, placement) = find_maze(&pixels, given)?;
        let title = pixels.text("Title").map(str::to_owned);
        let picture = Self { bytes, size: [pixels.width, pixels.height], placement, title };
        let lacks_an_end = reading.lacks_start(given) || reading.lacks_exit(given);
        if lacks_an_end && picture.may_have_lost_marks() {
            let doubt =
                "the corridors are so narrow that JPEG may have erased the marks of the ends";
            reading.warnings.push(Advice::new(doubt).see(&[Setting::Start, Setting::Exit]));
        }
        Ok((picture, reading))
    }

    /// JPEG keeps colour more coarsely than brightness, so walls can survive where marks do not.
    fn may_have_lost_marks(&self) -> bool {
        /// A mark keeps its colour in a corridor that is at least this many pixels wide.
        const ROOM_FOR_COLOUR: f32 = 5.0;
        matches!(self.placement, Placement::Grid(_))
            && self.is_lossy()
            && self.corridor() < ROOM_FOR_COLOUR
    }

    /// The x of the lines between the squares, and their y.
    pub fn cuts(&self) -> [Vec<f32>; 2] {
        match &self.placement {
            Placement::Grid(cuts) => {
                cuts.each_ref().map(|it| it.iter().map(|&cut| cut as f32).collect())
            }
            Placement::Traced { .. } => {
                self.size.map(|side| (0..=side).map(|cut| cut as f32).collect())
            }
        }
    }

    /// The width of a corridor in pixels.
    pub fn corridor(&self) -> f32 {
        // The second square is a cell, if there are cells.
        let second =
            |cuts: &Vec<f64>| cuts.windows(2).take(2).next_back().map_or(1.0, |it| it[1] - it[0]);
        match &self.placement {
            Placement::Grid(cuts) => second(&cuts[0]).min(second(&cuts[1])) as f32,
            Placement::Traced { corridor } => *corridor,
        }
    }

    pub fn file(&self) -> &[u8] {
        &self.bytes
    }

    pub fn pixels(&self) -> Result<Pixels> {
        Pixels::decode(Arc::clone(&self.bytes))
    }

    /// Whether it is a JPEG, and so loses little by being saved as one again.
    pub fn is_lossy(&self) -> bool {
        self.bytes.starts_with(jpeg::SIGNATURE)
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Picture").field("size", &self.size).finish_non_exhaustive()
    }
}

fn find_maze(pixels: &Pixels, given: Given<'_>) -> Result<(Reading, Placement)> {
    if let Some(stamp) = Stamp::of(pixels)
        && let Some(found) = stamp.read(pixels, given)?
    {
        return Ok(found);
    }
    let palette = Palette::of(pixels)?;
    if let Some(palette) = palette
        && let Some(found) = fit::read(pixels, palette, given)?
    {
        return Ok(found);
    }
    trace::read(pixels, palette.unwrap_or(Palette::BLACK_ON_WHITE).backdrop, given)
}
