//! Reading a maze of any shape as it is drawn, with each pixel a square.
//!
//! ```text
//! darkness         region             floor              ends
//! how much darker  the long pieces    the inside that    marks, or where
//! than the paper   of ink, closed up  is clear of ink    floor meets outside
//! ```
//!
//! Nothing in a photograph says for sure what is ink. So [`attempts`] tries several readings in
//! turn, those with the most ink first, until one is a sound maze. The order matters: too much ink
//! blocks the route, which can be detected, but too little opens a false route, which cannot.

mod darkness;
mod ends;
mod exit_wall;
mod floor;
mod reduced;
mod region;
mod rules;
mod tracing;
mod window;

use super::pixels::Pixels;
use super::reading::{Given, Placement, Reading};
use crate::maze::{Layout, Unit};
use crate::message::{Error, Result};
use darkness::{Darkness, PaintIs};
use reduced::Reduced;
use region::MazeRegion;
use rules::Rules;
use tracing::{Grade, Tracing};

const MOST_PIXELS: u64 = 64_000_000;
/// A picture is reduced to about so many pixels, which is enough for nearly any maze.
const USUAL_PIXELS: f64 = 2e6;
/// If its corridors then come out narrower than [`NARROW`], it is reduced less, to at most so many.
const MOST_REDUCED_PIXELS: f64 = 16e6;
const NARROW: f32 = 10.0;
/// The shares of a full wall's darkness from which a pixel is ink. The first keeps faint and thin
/// walls whole, and the later ones pass over ruled lines, shadows and pencil.
const THRESHOLDS: [f32; 4] = [0.18, 0.32, 0.5, 0.7];

pub(super) fn read(
    pixels: &Pixels,
    backdrop: f32,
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
    let scale_for = |wanted: f64| (area as f64 / wanted).sqrt().ceil() as usize;
    let (usual, least) = (scale_for(USUAL_PIXELS), scale_for(MOST_REDUCED_PIXELS));
    let mut best = best_tracing(&Reduced::of(pixels, usual, backdrop)?, given)?;
    if least < usual && best.as_ref().is_none_or(|tracing| tracing.region.corridor < NARROW) {
        let finer = best_tracing(&Reduced::of(pixels, least, backdrop)?, given)?;
        best = better(finer, best);
    }
    let no_maze = || {
        Error::invalid("found no maze in this picture")
            .with_hint("it must show one whole maze, with walls that stand out from its corridors")
    };
    best.ok_or_else(no_maze)?.into_reading([width, height], given)
}

/// The first, unless the second is better.
fn better(first: Option<Tracing>, second: Option<Tracing>) -> Option<Tracing> {
    match (first, second) {
        (Some(first), Some(second)) if second.is_better_than(&first) => Some(second),
        (first, second) => first.or(second),
    }
}

fn best_tracing(picture: &Reduced, given: Given<'_>) -> Result<Option<Tracing>> {
    /// Light walls are tried first only if they cover under this share of what dark walls would.
    const LIGHT_HANDICAP: f64 = 0.7;
    let mut shades = [Darkness::of(picture, false)?, Darkness::of(picture, true)?];
    // With the colours the wrong way round, the corridors are ink, and they cover more than walls.
    if shades[1].cover < LIGHT_HANDICAP * shades[0].cover {
        shades.swap(0, 1);
    }
    let [likelier, other] = shades;
    let best = attempts(&likelier, given)?;
    let is_final = |it: &Tracing| it.grade >= Grade::Straight || it.is_whole_without_ends();
    if best.as_ref().is_some_and(is_final) {
        return Ok(best);
    }
    if best.as_ref().is_none_or(Tracing::has_many_doors)
        && let Some(ink) = likelier.ink(THRESHOLDS[1], PaintIs::Floor)?
        && let Some(region) = MazeRegion::find(&ink, Rules::OPEN_FIELD)?
        && let Some(field) = Tracing::of(region, &likelier, given)?
        && field.grade == Grade::Sound
    {
        return Ok(Some(field));
    }
    let other = attempts(&other, given)?.filter(Tracing::has_thin_walls);
    Ok(better(best, other))
}

/// Adds fainter ink to a sound tracing, unless that blocks the route. A lower threshold may have
/// failed only because of what it showed outside the maze.
fn with_most_ink(
    sound: Tracing,
    shading: &Darkness,
    threshold: f32,
    given: Given<'_>,
) -> Result<Tracing> {
    for fainter in THRESHOLDS.into_iter().take_while(|&fainter| fainter < threshold) {
        if let Some(ink) = shading.ink(fainter, PaintIs::Floor)?
            && let Some(tracing) = Tracing::of(sound.region.with_more(&ink)?, shading, given)?
            && tracing.grade == Grade::Sound
        {
            return Ok(tracing);
        }
    }
    Ok(sound)
}

/// The first sound tracing, or else the best.
fn attempts(shading: &Darkness, given: Given<'_>) -> Result<Option<Tracing>> {
    let mut best: Option<Tracing> = None;
    let paints = [PaintIs::Ink, PaintIs::Floor];
    let paints = if shading.has_painted_lines() { &paints[..] } else { &paints[1..] };
    for threshold in THRESHOLDS {
        for &paint in paints {
            let Some(ink) = shading.ink(threshold, paint)? else { continue };
            for rules in Rules::WALLED {
                let Some(region) = MazeRegion::find(&ink, rules)? else { continue };
                best = better(best, Tracing::of(region, shading, given)?);
                if let Some(sound) = best.take_if(|tracing| tracing.grade == Grade::Sound) {
                    return with_most_ink(sound, shading, threshold, given).map(Some);
                }
            }
        }
        // Less ink would only give a whole maze false doors.
        if best.as_ref().is_some_and(Tracing::is_whole_without_ends) {
            break;
        }
    }
    Ok(best)
}
