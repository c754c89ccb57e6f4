//! Checking the ways out of a marked cell against the picture's own brightness.
//!
//! A fit reads paint as floor. JPEG spreads a mark's colour over the thin walls beside it, which then
//! look like paint too, but it leaves their brightness alone.

use std::ops::Range;

use super::blobs;
use super::grids::{Fit, GridKind};
use super::sample::core;
use crate::maze::{Direction, Square};
use crate::message::{Error, Result};
use crate::picture::palette::{brightness, on_grey};
use crate::picture::pixels::Pixels;
use crate::picture::reading::in_pixels;

/// Refuses a fit in which an opening beside a mark is more like a wall than the mark is.
pub(super) fn openings_by_marks(fit: &Fit, pixels: &Pixels) -> Result<()> {
    if !pixels.is_lossy || fit.kind != GridKind::Thin || fit.crop.is_some() {
        return Ok(());
    }
    let [across, down] = &fit.axes;
    let middle = |square: Square| {
        [(across, square.col), (down, square.row)]
            .map(|(axis, at)| core(axis, at, axis.pitch / 5.0))
    };
    let marks = blobs::squares(&fit.blobs, [across, down]).into_iter().filter(|it| it.is_cell());
    let sides = marks.flat_map(|cell| Direction::ALL.map(|way| [cell, cell.step(way)]));
    let openings = sides.filter(|[_, side]| fit.layout.floor().get(*side));
    let boxes: Vec<[Range<usize>; 2]> = openings.flatten().map(middle).collect();

    let (wall, floor) = (brightness(fit.palette.wall), brightness(fit.palette.floor));
    let (mut likeness, mut y) = (vec![0.0; boxes.len()], 0);
    if !boxes.is_empty() {
        pixels.scan_colours(|row| {
            for ([xs, ys], mean) in
                boxes.iter().zip(&mut likeness).filter(|it| it.0[1].contains(&y))
            {
                let shares = row
                    .iter()
                    .take(xs.end)
                    .skip(xs.start)
                    .map(|&it| (brightness(on_grey(255.0, it)) - floor) / (wall - floor));
                *mean += shares.sum::<f32>() / (xs.len() * ys.len()) as f32;
            }
            y += 1;
            Ok(())
        })?;
    }
    // An open side is at most as like a wall as the mark that may reach into it.
    let is_wall = |&at: &usize| likeness[at] > (likeness[at - 1] - 0.05).max(0.4) + 0.1;
    match (1..boxes.len()).step_by(2).find(is_wall).map(|at| &boxes[at]) {
        Some([xs, ys]) => {
            let pixel = in_pixels(Square::new(ys.start, xs.start));
            Err(Error::invalid(format!(
                "JPEG has spread a mark's colour over what may be a wall at {pixel}"
            ))
            .with_hint("use the picture as it was before it was compressed"))
        }
        None => Ok(()),
    }
}
