//! Reading a picture as an upright grid of blocks or of thin walls.
//!
//! ```text
//! ink      bounds       edges          axis            sample
//! ▒█░░█▒   ┌──────┐     ╷╷  ╷╷  ╷╷     |#|  |#|  |#|   each square must be plainly
//! how much │ outer│     where ink      the grids that  wall or plainly floor, or
//! is wall  └ wall ┘     rises, falls   explain them    the grid is wrong
//! ```
//!
//! `grids` tries the kinds of grid in turn, `signs` tells a maze from a grid that fits by chance,
//! and `marks` finds the ends. This file chooses which colour is the wall.

mod axis;
mod blobs;
mod bounds;
mod check;
mod crop;
mod edges;
mod fitted;
mod grids;
mod ink;
mod levels;
mod marks;
mod sample;
mod signs;
pub(crate) mod stamp;
mod tiles;

use super::given::Given;
use super::palette::{Palette, brightness};
use super::pixels::Pixels;
use super::reading::{Reading, cropped, either_colour};
use crate::maze::Unit;
use crate::message::{ErrorKind, Result};
use crop::Crop;
pub(super) use fitted::Fitted;
use grids::{Fit, GridKind};
use ink::{InkMap, OtherPaint};
use signs::joined_share;

/// A maze has at most this many doors. Corridors that were mistaken for walls give more.
const MOST_DOORS: usize = 8;
/// A layout with more than two doors is a maze only if this share of its floor is connected.
const JOINED: f64 = 0.9;
/// Two readings have the same squares if the logarithms of their sizes are within this.
const SAME_SIZE: f64 = 0.05;

/// Returns `None` if no grid explains the picture.
pub(super) fn read(pixels: &Pixels, palette: Palette, given: Given<'_>) -> Result<Option<Fitted>> {
    let Some(fit) = likeliest(pixels, palette, given)? else { return Ok(None) };
    // At a low quality the true colours may fit no grid, and a light margin then passes for a wall.
    let is_light = brightness(fit.palette.wall) > brightness(fit.palette.floor);
    let is_closed = fit.kind == GridKind::Blocks && fit.fills && fit.gaps() == 0;
    if pixels.is_coarse && is_light && is_closed && given.wall.or(given.floor).is_none() {
        return Err(either_colour());
    }
    check::openings_by_marks(&fit, pixels)?;
    fit.into_reading(pixels.is_lossy, given).map(Some)
}

fn likeliest(pixels: &Pixels, palette: Palette, given: Given<'_>) -> Result<Option<Fit>> {
    if given.wall.or(given.floor).is_some() {
        let palette = [palette, palette.swapped()].into_iter().find(|&it| given.describes(it));
        return palette.map_or(Ok(None), |palette| fit_with(pixels, palette, given));
    }
    let dark = match fit_with(pixels, palette, given)? {
        Some(dark) if dark.is_beyond_doubt() => return Ok(Some(dark)),
        dark => dark,
    };
    let is_plausible = |dark: &Fit| matches!(dark.gaps(), 1 | 2) || !dark.fills;
    let fit = match (dark, fit_with(pixels, palette.swapped(), given)) {
        (Some(dark), Ok(Some(light))) => Some(likelier(dark, light)?),
        (Some(dark), Err(why)) if why.kind() == ErrorKind::Invalid && is_plausible(&dark) => {
            Some(dark)
        }
        (dark, light) => dark.or(light?),
    };
    match fit {
        Some(fit) if fit.is_maze_in_this_colour()? => Ok(Some(fit)),
        _ => Ok(None),
    }
}

/// Fits a grid, taking the palette's wall colour as the walls.
fn fit_with(pixels: &Pixels, palette: Palette, given: Given<'_>) -> Result<Option<Fit>> {
    let Some(ink) = InkMap::of(pixels, palette, OtherPaint::ByLevel)? else { return Ok(None) };
    if !ink.has_dark_paint {
        return fit_uncropped(ink, given);
    }
    let as_wall = fit_uncropped(ink, given);
    let Some(ink) = InkMap::of(pixels, palette, OtherPaint::Floor)? else { return as_wall };
    // Paint that lies only where thin walls do is wall. Anywhere else it is a mark or a route.
    match (as_wall, fit_uncropped(ink, given)) {
        (Ok(Some(wall)), Ok(Some(floor)))
            if wall.kind == GridKind::Thin && wall.layout.area() <= floor.layout.area() =>
        {
            Ok(Some(wall))
        }
        (_, Ok(Some(floor))) => Ok(Some(floor)),
        (as_wall, _) => as_wall,
    }
}

/// Fits a grid, and restores the outer wall if one side of it has been cropped off.
fn fit_uncropped(mut ink: InkMap, given: Given<'_>) -> Result<Option<Fit>> {
    let plain = Fit::of(&mut ink, given)?;
    let has_ends = |fit: &Fit| fit.gaps() <= 2 || given.has_both() || fit.is_marked();
    if !plain.as_ref().is_some_and(has_ends)
        && let Some(crop) = Crop::find(&ink.inked)
        && let Ok(Some(restored)) = Fit::of(&mut crop.restore(&ink)?, given)
        && restored.gaps() <= 2
    {
        return Ok(Some(Fit { crop: Some(crop), ..restored }));
    }
    Ok(plain)
}

impl Fit {
    /// Whether the walls could not be the corridors of a maze in the other colour.
    fn is_plainly_wall(&self) -> bool {
        /// A cell that takes this share of the pitch is too wide for a block.
        const ROOMY: f64 = 0.65;
        let is_roomy = |axis: &axis::Axis| {
            let mut cells = axis.cuts.windows(2).skip(1).step_by(2);
            cells.any(|cell| cell[1] - cell[0] >= ROOMY * axis.pitch)
        };
        match self.kind {
            GridKind::Thin => self.axes.iter().all(is_roomy),
            GridKind::Tiles | GridKind::Unwalled => true,
            GridKind::Blocks | GridKind::Room => false,
        }
    }

    /// Whether the other colour need not be tried. A wall that reaches the picture's edges and has
    /// a door cannot be a margin.
    fn is_beyond_doubt(&self) -> bool {
        self.is_plainly_wall() || self.fills && self.gaps() > 0
    }

    /// Whether this fit is a maze, and not the corridors of a maze in the other colour. Such
    /// corridors would show many gaps, or would have the picture's margin as a closed outer wall.
    fn is_maze_in_this_colour(&self) -> Result<bool> {
        let may_be_margin = self.kind == GridKind::Thin && self.fills && self.gaps() == 0;
        let has_few_doors =
            self.gaps() <= 2 || self.gaps() <= MOST_DOORS && joined_share(&self.layout)? > JOINED;
        Ok(self.is_plainly_wall() || !may_be_margin && has_few_doors)
    }

    fn into_reading(mut self, is_lossy: bool, given: Given<'_>) -> Result<Fitted> {
        // JPEG tints a patch of a few pixels at random, so only green and red count there.
        self.blobs.retain(|blob| !is_lossy || blob.kind.hue.marks_an_end() || blob.area >= 48);
        let mut reading = Reading::of(self.layout.clone());
        reading.warnings.extend(self.crop.map(|crop| cropped(crop.side)));
        reading.warnings.extend(self.warning());
        let origin = self.crop.map_or([0; 2], |crop| crop.origin());
        let cuts = |axis: usize| {
            self.axes[axis].cuts.iter().map(|cut| cut - origin[axis] as f64).collect()
        };
        let mut fitted = Fitted::new(reading, [cuts(0), cuts(1)]);
        let has_ends = marks::place(&mut fitted, &self, given)?;
        fitted.may_have_unread_marks = !has_ends
            && given.places().next().is_none()
            && (self.has_ink_beside || !self.blobs.is_empty());
        Ok(fitted)
    }
}

/// Chooses between the fits of the two colours. Both can succeed, since the corridors of a block
/// maze also look like a block maze, inside the true outer wall.
fn likelier(dark: Fit, light: Fit) -> Result<Fit> {
    if light.is_plainly_wall() {
        return Ok(light);
    }
    // A cell is two squares.
    let square =
        |fit: &Fit| fit.axes[0].pitch / if fit.layout.unit() == Unit::Cells { 2.0 } else { 1.0 };
    if (square(&dark) / square(&light)).ln().abs() > SAME_SIZE {
        return Ok(if square(&dark) > square(&light) { dark } else { light });
    }
    let is_light_inside = light.bounds.xs.len() < dark.bounds.xs.len();
    let (inner, outer) = if is_light_inside { (light, dark) } else { (dark, light) };
    let is_inner = match (outer.gaps(), inner.gaps()) {
        (1.., _) => false,
        (_, gaps) if gaps > MOST_DOORS => false,
        (_, 0) => true,
        (_, 1 | 2) if !is_light_inside => true,
        _ => match joined_share(&inner.layout)?.total_cmp(&joined_share(&outer.layout)?) {
            std::cmp::Ordering::Equal if is_light_inside => {
                return Err(either_colour());
            }
            order => order.is_ge(),
        },
    };
    Ok(if is_inner { inner } else { outer })
}
