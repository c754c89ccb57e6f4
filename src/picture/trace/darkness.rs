//! How much darker each pixel is than the paper round it, and which pixels are painted.
//!
//! The paper is estimated by a morphological closing, which erases every dark stroke: each pixel
//! takes the brightest value within some reach, and then the darkest of those. Uneven light and the
//! edge of a sheet survive that, so they do not count as ink.
//!
//! ```text
//! picture  ▔▔╲╱▔▔╲╱▔╲__╲╱___      paper  ▔▔▔▔▔▔▔▔▔╲_______
//! ```

use super::reduced::Reduced;
use crate::maze::BitGrid;
use crate::maze::pieces::{Piece, Pieces, Run, Touch, push_run};
use crate::message::Result;
use crate::picture::hue::{Hue, Paint};
use crate::system::memory;

/// No wall is thicker than the picture's longer side over this, or than a few pixels if that is more.
const WALLS_PER_SIDE: usize = 14;
const LEAST_WINDOW: usize = 15;
/// Darker paper is mostly noise, so darkness is measured as if the paper were this bright.
const DIMMEST_PAPER: u32 = 64;
/// At least this share of any picture of a maze is bare paper, which shows its grain.
const BARE: f64 = 0.25;
/// A full wall's darkness is this quantile of the ink's, since thin lines are mostly blurred rim.
const FULL: f64 = 0.85;
/// Ink is darker than the paper's grain by at least this much, out of 255.
const LEAST_CONTRAST: u8 = 10;
/// Paint differs from the walls' tint by this share of its darkness, and by more than noise does.
const PAINT_SHARE: f32 = 0.4;
const LEAST_PAINT: f32 = 20.0;
/// Paint that differs by this much has a colour that can be named.
const VIVID: f32 = 60.0;
/// Paint that is this many times longer than a patch of its area is a line.
const LINE_LIKE: f64 = 3.0;

/// What paint is taken for, apart from marks.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PaintIs {
    /// Paint is wall, as in a maze with walls of several colours.
    Ink,
    /// Paint is floor, as a route that someone drew is.
    Floor,
}

pub(super) struct Darkness {
    width: usize,
    /// As [`Reduced::scale`].
    pub scale: usize,
    /// Each pixel's darkness, from 0 for paper to 255 for black.
    darkness: Vec<u8>,
    /// The darkness of bare paper, and of a full wall.
    grain: u8,
    full: u8,
    /// The share of the picture that is darker than halfway between those.
    pub cover: f64,
    painted: BitGrid,
    /// The paint that is in long lines, whatever their hues.
    lines: BitGrid,
    /// The paint that may be marks.
    pub patches: Vec<Piece<Paint>>,
}

/// Replaces each sample with the `pick` of those within `window` pixels of it, across and down.
fn sweep(samples: &mut [u8], row: usize, window: usize, pick: impl Fn(u8, u8) -> u8) -> Result<()> {
    // Each step doubles the reach, forward and then back, so a long window costs little more.
    let along = |line: &mut [u8], copy: &mut [u8], unit: usize| {
        let mut reach = 0;
        while reach < window / 2 {
            let step = (reach + 1).min(window / 2 - reach);
            let shift = (step * unit).min(line.len());
            copy.copy_from_slice(line);
            for (here, &later) in line.iter_mut().zip(&copy[shift..]) {
                *here = pick(*here, later);
            }
            for (here, &earlier) in line[shift..].iter_mut().zip(&*copy) {
                *here = pick(*here, earlier);
            }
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

/// The least darkness that `share` of the counted pixels are within.
fn quantile(counts: &[u64], share: f64) -> usize {
    let (wanted, mut seen) = (share * counts.iter().sum::<u64>() as f64, 0);
    let is_reached = |&count: &u64| {
        seen += count;
        seen as f64 >= wanted
    };
    counts.iter().position(is_reached).unwrap_or(0)
}

/// The darkness that best parts paper from ink, by Otsu's method.
fn split(counts: &[u64; 256]) -> usize {
    let totals = |range: std::ops::Range<usize>| {
        range.fold((0.0, 0.0), |(count, sum), at| {
            (count + counts[at] as f64, sum + (counts[at] * at as u64) as f64)
        })
    };
    let spread = |at: &usize| {
        let ((below, low), (above, high)) = (totals(0..*at), totals(*at..256));
        let pairs = below * above;
        if pairs == 0.0 { 0.0 } else { pairs * (high / above - low / below).powi(2) }
    };
    (1..256).max_by(|a, b| spread(a).total_cmp(&spread(b))).unwrap_or(1)
}

/// How far the red and blue channels are from the green one, in the light that a pixel absorbs.
fn chroma([r, g, b]: [u8; 3]) -> [f32; 2] {
    [r, b].map(|channel| f32::from(channel) - f32::from(g))
}

fn strongest([r, g, b]: [u8; 3]) -> f32 {
    r.max(g).max(b).into()
}

impl Darkness {
    /// Measures a picture. `is_light` says that the walls are lighter than the paper.
    pub fn of(picture: &Reduced, is_light: bool) -> Result<Self> {
        let Reduced { width, height, scale, ref colours } = *picture;
        let flip = if is_light { 0xFF } else { 0 };
        let mut absorbed = memory::room_for(3 * colours.len())?;
        absorbed.extend(colours.as_flattened().iter().map(|sample| sample ^ flip));
        let window = (width.max(height) / WALLS_PER_SIDE).max(LEAST_WINDOW);
        sweep(&mut absorbed, 3 * width, window, u8::max)?;
        sweep(&mut absorbed, 3 * width, window, u8::min)?;
        // From here on, `absorbed` holds the share of the paper's light that each sample lacks.
        let shares: [u32; 256] =
            std::array::from_fn(|paper| (255 << 8) / (paper as u32).max(DIMMEST_PAPER));
        for (paper, sample) in absorbed.iter_mut().zip(colours.as_flattened()) {
            *paper =
                ((u32::from(*paper - (sample ^ flip)) * shares[usize::from(*paper)]) >> 8) as u8;
        }
        let absorbed: &[[u8; 3]] = absorbed.as_chunks().0;

        let (mut darkness, mut counts) = (memory::room_for(absorbed.len())?, [0; 256]);
        let luma =
            |&[r, g, b]: &[u8; 3]| ((3 * u16::from(r) + 4 * u16::from(g) + u16::from(b)) / 8) as u8;
        darkness.extend(absorbed.iter().map(luma));
        for &dark in &darkness {
            counts[usize::from(dark)] += 1;
        }
        let (grain, split) = (quantile(&counts, BARE), split(&counts));
        let full = (split + quantile(&counts[split..], FULL)).max(grain);
        let cover = counts[(grain + full).div_ceil(2).max(1)..].iter().sum::<u64>() as f64
            / absorbed.len() as f64;

        let tint = wall_tint(absorbed, &darkness, split as u8)?;
        let (mut painted, mut runs) = (BitGrid::new(width, height)?, Vec::new());
        for (at, &absorbed) in absorbed
            .iter()
            .enumerate()
            .filter(|(_, absorbed)| strongest(**absorbed) > LEAST_PAINT / 2.0)
        {
            let ([red, blue], most) = (chroma(absorbed), strongest(absorbed));
            let apart = (red - most * tint[0]).abs().max((blue - most * tint[1]).abs());
            if apart > LEAST_PAINT.max(PAINT_SHARE * most) {
                let (x, y, colour) = (at % width, at / width, colours[at]);
                painted.fill_run(y, x..x + 1);
                if let Some(hue) = Hue::of(colour.map(f32::from)).filter(|_| apart > VIVID) {
                    push_run(&mut runs, Run { kind: Paint { hue, colour }, y, xs: x..x + 1 })?;
                }
            }
        }
        let strokes = Pieces::of(&painted, true, Touch::SidesOrCorners)?;
        let is_line = |stroke: &Piece| {
            stroke.length as f64 > LINE_LIKE * 2.0 * (stroke.area as f64).sqrt()
                && stroke.extent() > window
        };
        let lines = strokes.grid(&painted, |label| is_line(&strokes.all[label]))?;
        // A green or red mark may touch a drawn route. Any other hue on a route is part of it.
        let blobs = Pieces::of_runs(runs, Touch::SidesOrCorners)?;
        let in_lines = blobs.tally_in(&lines)?;
        let is_patch =
            |(blob, on): &(Piece<Paint>, usize)| blob.kind.hue.marks_an_end() || *on == 0;
        let patches = blobs.all.into_iter().zip(in_lines).filter(is_patch).map(|(blob, _)| blob);
        let (grain, full, patches) = (grain as u8, full as u8, memory::collect(patches)?);
        Ok(Self { width, scale, darkness, grain, full, cover, painted, lines, patches })
    }

    pub fn size(&self) -> [usize; 2] {
        [self.width, self.painted.height()]
    }

    /// The share of a wall's darkness by which the pixels within `reach` of one differ, along its row.
    pub fn step(&self, [x, y]: [isize; 2], reach: usize) -> f32 {
        let row = &self.darkness[y as usize * self.width..][..self.width];
        let near = &row[(x as usize).saturating_sub(reach)..self.width.min(x as usize + reach)];
        let step = near.iter().max().zip(near.iter().min()).map_or(0, |(most, least)| most - least);
        f32::from(step) / f32::from(self.full - self.grain)
    }

    /// Whether some paint could be walls.
    pub fn has_painted_lines(&self) -> bool {
        self.lines.count() > 0
    }

    /// The pixels that are `share` of the way from paper to wall. `None` if there are no walls.
    pub fn ink(&self, share: f32, paint: PaintIs) -> Result<Option<BitGrid>> {
        let contrast = self.full - self.grain;
        if contrast < 2 * LEAST_CONTRAST {
            return Ok(None);
        }
        let threshold = self.grain + ((share * f32::from(contrast)) as u8).max(LEAST_CONTRAST);
        let mut ink = BitGrid::new(self.width, self.painted.height())?;
        for (y, row) in self.darkness.chunks(self.width).enumerate() {
            ink.fill_row_from(y, row, |darkness| darkness >= threshold);
        }
        let mut floor = self.painted.try_clone()?;
        if paint == PaintIs::Ink {
            floor.combine(&self.lines, |painted, lines| painted & !lines);
        }
        ink.combine(&floor, |ink, floor| ink & !floor);
        Ok(Some(ink))
    }
}

/// The walls' chroma as a share of their darkness. Each stroke counts once where a row enters it,
/// so that walls outweigh a broad mark or route.
fn wall_tint(absorbed: &[[u8; 3]], darkness: &[u8], split: u8) -> Result<[f32; 2]> {
    let entered =
        (1..darkness.len()).filter(|&at| darkness[at] >= split && darkness[at - 1] < split);
    let tint = |at: usize| chroma(absorbed[at]).map(|chroma| chroma / strongest(absorbed[at]));
    let mut tints = memory::collect(entered.map(tint))?;
    Ok([0, 1].map(|axis| {
        let middle = tints.len() / 2;
        if tints.is_empty() {
            return 0.0;
        }
        tints.select_nth_unstable_by(middle, |a, b| a[axis].total_cmp(&b[axis])).1[axis]
    }))
}
