//! How far each pixel stands out from the paper, and which pixels are painted.
//!
//! In a photograph the paper's colour changes from place to place. It is then estimated by a
//! morphological closing, which erases every dark stroke: each pixel takes the brightest value within
//! some reach, and then the darkest of those. Uneven light and the edge of a sheet survive that, so
//! they do not count as strokes.
//!
//! ```text
//! picture  ▔▔╲╱▔▔╲╱▔╲__╲╱___      paper  ▔▔▔▔▔▔▔▔▔╲_______
//! ```

use std::ops::Range;

use super::reduced::Reduced;
use crate::maze::pieces::{Piece, Pieces, Run, Touch, push_run};
use crate::maze::{BitGrid, Square};
use crate::message::Result;
use crate::picture::hue::Hue;
use crate::picture::palette::Rgb;
use crate::system::memory;

/// No stroke is thicker than the picture's longer side over this.
const STROKES_PER_SIDE: usize = 12;
/// Darker paper is mostly noise, so strokes are measured as if the paper were this bright.
const DIMMEST_PAPER: u32 = 24;
/// A stroke stands out from the paper's grain by at least this much, out of 255.
const LEAST_CONTRAST: u8 = 6;
/// Paint differs from the strokes' tint by this share of its strength, and by more than noise does.
const PAINT_SHARE: f32 = 0.4;
const LEAST_PAINT: f32 = 20.0;

/// What the strokes stand out from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Paper {
    /// Whatever is lighter round them.
    Lighter,
    Darker,
    /// One colour, so that everything else is a stroke, however broad.
    Flat(Rgb),
}

pub(super) struct Shading<'a> {
    pub picture: &'a Reduced,
    /// Each pixel's strength, from 0 for paper to 255.
    strengths: Vec<u8>,
    /// The strength of bare paper, and of a full stroke.
    grain: u8,
    full: u8,
    /// The mean colours of the strokes and of the paper.
    pub colours: [Rgb; 2],
    /// The pixels that have neither the paper's tint nor the strokes'.
    pub painted: BitGrid,
    /// The patches of those that have one hue, which is neither the paper's nor the strokes'.
    pub patches: Pieces<Hue>,
}

/// Replaces each sample with the greatest of those within `window` pixels of it, across and down.
fn spread_greatest(samples: &mut [u8], row: usize, window: usize) -> Result<()> {
    // An unoptimised build would spend most of its time in an iterator here.
    fn raise(samples: &mut [u8], others: &[u8]) {
        let (samples, mut at) = (&mut samples[..others.len()], 0);
        while at < others.len() {
            samples[at] = if others[at] > samples[at] { others[at] } else { samples[at] };
            at += 1;
        }
    }
    // Each step doubles the reach, so a long window costs little more.
    let along = |line: &mut [u8], copy: &mut [u8], unit: usize| {
        let mut reach = 0;
        while reach < window / 2 {
            let step = (reach + 1).min(window / 2 - reach);
            let shift = (step * unit).min(line.len());
            copy.copy_from_slice(line);
            raise(line, &copy[shift..]);
            raise(&mut line[shift..], &copy[..copy.len() - shift]);
            reach += step;
        }
    };
    let mut copy = memory::filled(0, samples.len())?;
    for line in samples.chunks_mut(row) {
        along(line, &mut copy[..row], 3);
    }
    along(samples, &mut copy, row);
    Ok(())
}

/// How far each sample of the picture is from the paper's.
fn offsets(picture: &Reduced, paper: Paper) -> Result<Vec<u8>> {
    let samples = picture.colours.as_flattened();
    let mut offsets = memory::room_for(samples.len())?;
    if let Paper::Flat(colour) = paper {
        let [red, green, blue] = colour.map(|channel| channel as u8);
        for &[r, g, b] in &picture.colours {
            offsets.extend_from_slice(&[r.abs_diff(red), g.abs_diff(green), b.abs_diff(blue)]);
        }
        return Ok(offsets);
    }
    let flip = if paper == Paper::Darker { 0xFF } else { 0 };
    offsets.extend(samples.iter().map(|sample| !sample ^ flip));
    let window = (picture.width.max(picture.height) / STROKES_PER_SIDE).max(15);
    // The first pass takes the darkest nearby, since the grain's bright specks are not the paper.
    for window in [3, window + 2, window] {
        spread_greatest(&mut offsets, 3 * picture.width, window)?;
        offsets.iter_mut().for_each(|sample| *sample = !*sample);
    }
    // Ink takes the same share of the light in a shadow as elsewhere.
    let shares: [u32; 256] =
        std::array::from_fn(|paper| (255 << 8) / (paper as u32).max(DIMMEST_PAPER));
    for (paper, sample) in offsets.iter_mut().zip(samples) {
        *paper = ((u32::from(paper.saturating_sub(sample ^ flip)) * shares[usize::from(*paper)])
            >> 8) as u8;
    }
    Ok(offsets)
}

/// The least strength that `share` of the counted pixels are within.
fn quantile(counts: &[u64], share: f64) -> usize {
    let (wanted, mut seen) = (share * counts.iter().sum::<u64>() as f64, 0);
    let is_reached = |&count: &u64| {
        seen += count;
        seen as f64 >= wanted
    };
    counts.iter().position(is_reached).unwrap_or(0)
}

/// The strength that best parts paper from strokes, by Otsu's method.
fn split(counts: &[u64; 256]) -> usize {
    let totals = |range: std::ops::Range<usize>| {
        range.fold((0.0, 0.0), |(count, sum), at| {
            (count + counts[at] as f64, sum + (counts[at] * at as u64) as f64)
        })
    };
    let spread = |at: usize| {
        let ((below, low), (above, high)) = (totals(0..at), totals(at..256));
        let pairs = below * above;
        if pairs == 0.0 { 0.0 } else { pairs * (high / above - low / below).powi(2) }
    };
    let spreads = (1..256).rev().map(|at| (at, spread(at)));
    spreads.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(1, |best| best.0)
}

/// How far the red and blue channels are from the green one.
fn chroma([r, g, b]: [u8; 3]) -> [f32; 2] {
    [f32::from(r) - f32::from(g), f32::from(b) - f32::from(g)]
}

fn strongest([r, g, b]: [u8; 3]) -> f32 {
    r.max(g).max(b).into()
}

impl<'a> Shading<'a> {
    /// Returns `None` if nothing stands out from the paper.
    pub fn of(picture: &'a Reduced, paper: Paper) -> Result<Option<Self>> {
        let (width, height, offsets) = (picture.width, picture.height, offsets(picture, paper)?);
        let offsets: &[[u8; 3]] = offsets.as_chunks().0;
        let (mut strengths, mut counts) = (memory::room_for(offsets.len())?, [0; 256]);
        let luma = |&[r, g, b]: &[u8; 3]| {
            ((5 * u16::from(r) + 9 * u16::from(g) + 2 * u16::from(b)) / 16) as u8
        };
        strengths.extend(offsets.iter().map(luma));
        for &strength in &strengths {
            counts[usize::from(strength)] += 1;
        }
        // A thin line is mostly blurred rim, so a full stroke is near the top of its class.
        let split = split(&counts);
        let (grain, full) = (
            quantile(&counts[..split], 0.3) as u8,
            (split + quantile(&counts[split..], 0.85)) as u8,
        );
        if full - grain < 3 * LEAST_CONTRAST {
            return Ok(None);
        }
        let halfway = grain + (full - grain) / 2;
        // The paper that counts is that beside the strokes, and not that of a table far from them.
        let is_stroke = |at: usize| strengths.get(at).is_some_and(|&strength| strength >= halfway);
        let is_beside =
            |&at: &usize| strengths[at] <= grain + (full - grain) / 4 && is_stroke(at + 3);
        let sample = (0..strengths.len()).step_by(3);
        let colours = [
            picture.mean(sample.clone().filter(|&at| is_stroke(at))),
            picture.mean(sample.filter(is_beside)),
        ];

        let tint = stroke_tint(offsets, &strengths, halfway)?;
        let (mut painted, mut runs) = (BitGrid::new(width, height)?, Vec::new());
        let own_hues = colours.map(Hue::of_dull);
        for (at, &offset) in offsets.iter().enumerate() {
            let most = strongest(offset);
            if most <= LEAST_PAINT + f32::from(grain) {
                continue;
            }
            let [red, blue] = chroma(offset);
            let apart = (red - most * tint[0]).abs().max((blue - most * tint[1]).abs());
            if apart > (LEAST_PAINT + f32::from(grain)).max(PAINT_SHARE * most) {
                let (x, y, colour) = (at % width, at / width, picture.colours[at].map(f32::from));
                painted.set(Square::new(y, x), true);
                let hue = Hue::of(colour).or(Hue::of_dull(colour).filter(|it| it.marks_an_end()));
                if let Some(kind) = hue.filter(|_| !own_hues.contains(&hue)) {
                    push_run(&mut runs, Run { kind, y, xs: x..x + 1 })?;
                }
            }
        }
        let patches = Pieces::of_runs(runs, Touch::SidesOrCorners)?;
        Ok(Some(Self { picture, strengths, grain, full, colours, painted, patches }))
    }

    /// The share of a full stroke by which the pixels within `reach` of one differ, along its row.
    pub fn step(&self, pixel: Square, reach: usize) -> f32 {
        let row = &self.strengths[pixel.row * self.picture.width..][..self.picture.width];
        let near = &row[pixel.col.saturating_sub(reach)..row.len().min(pixel.col + reach)];
        let step = near.iter().max().zip(near.iter().min()).map_or(0, |(most, least)| most - least);
        f32::from(step) / f32::from(self.full - self.grain)
    }

    /// The pixels in and near the wanted patches that are much stronger than their patch is. JPEG
    /// keeps brightness more finely than colour, so these are walls that a mark's colour ran over.
    pub fn strokes_under(&self, is_wanted: impl Fn(usize) -> bool) -> Result<BitGrid> {
        let Reduced { width, height, .. } = *self.picture;
        let mut strokes = BitGrid::new(width, height)?;
        let patches = self.patches.all.iter().enumerate().filter(|(label, _)| is_wanted(*label));
        for (_, Piece { xs, ys, .. }) in patches {
            let middle =
                |range: &Range<usize>| range.start + range.len() / 4..range.end - range.len() / 4;
            let rows = middle(ys).map(|y| &self.strengths[y * width..][middle(xs)]);
            let mut own = memory::collect(rows.flatten().copied())?;
            own.sort_unstable();
            // Much of a letter's or an arrow's box is paper.
            let own = own[own.len() * 3 / 4];
            let least = own.saturating_add((self.full.saturating_sub(own) / 4).max(12));
            let around = |range: &Range<usize>, end: usize| {
                range.start.saturating_sub(3)..end.min(range.end + 3)
            };
            for y in around(ys, height) {
                for x in around(xs, width).filter(|x| self.strengths[y * width + x] > least) {
                    strokes.set(Square::new(y, x), true);
                }
            }
        }
        Ok(strokes)
    }

    /// The pixels that are `share` of the way from paper to a full stroke.
    pub fn strokes(&self, share: f32) -> Result<BitGrid> {
        let contrast = f32::from(self.full - self.grain);
        let threshold = self.grain + ((share * contrast) as u8).max(LEAST_CONTRAST);
        let mut strokes = BitGrid::new(self.picture.width, self.picture.height)?;
        for (y, row) in self.strengths.chunks(self.picture.width).enumerate() {
            strokes.fill_row_from(y, row, |strength| strength >= threshold);
        }
        Ok(strokes)
    }
}

/// The strokes' chroma as a share of their strength. Each stroke counts once where a row enters it,
/// so that walls outweigh a broad mark or route.
fn stroke_tint(offsets: &[[u8; 3]], strengths: &[u8], halfway: u8) -> Result<[f32; 2]> {
    let entered =
        (1..strengths.len()).filter(|&at| strengths[at] >= halfway && strengths[at - 1] < halfway);
    let tint = |at: usize| chroma(offsets[at]).map(|chroma| chroma / strongest(offsets[at]));
    let mut tints = memory::collect(entered.map(tint))?;
    Ok([0, 1].map(|axis| {
        let middle = tints.len() / 2;
        if tints.is_empty() {
            return 0.0;
        }
        tints.select_nth_unstable_by(middle, |a, b| a[axis].total_cmp(&b[axis])).1[axis]
    }))
}
