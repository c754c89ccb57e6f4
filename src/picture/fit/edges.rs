//! Where the edges in a picture are, along one axis.
//!
//! Walking along the axis, ink *rises* on entering a wall and *falls* on leaving it. Summed over
//! the whole picture, these make peaks at a grid's lines, which can be placed to a fraction of a
//! pixel.

use super::bounds::Bounds;
use super::ink::{InkMap, NOISE, grown};
use crate::maze::BitGrid;
use crate::maze::bits::{ones, run_bits};

/// A value under this share of the highest peak, or of the peak that it is part of, is noise.
const NOISE_SHARE: f64 = 0.04;
/// A dip does not end a peak while it stays above this share of the peak's height, since JPEG's
/// ringing makes such dips.
const CREST: f64 = 0.6;
/// The outside of the outer wall weighs at least this share of the heaviest edge, and specks do not.
const OUTER: f64 = 0.15;
/// An edge under this share of the heaviest is only a mark that covers a block's overhang.
const SLIGHT: f64 = 0.1;

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub at: f64,
    pub weight: f64,
}

#[derive(Debug)]
pub(super) struct Edges {
    pub rises: Vec<Edge>,
    pub falls: Vec<Edge>,
    pub sharp: bool,
    /// How much lighter the edges of the outer wall may be than those of a rectangle.
    pub outer_share: f64,
}

/// The edges across the picture, and those down it.
pub(super) fn edges(ink: &InkMap, bounds: &Bounds) -> [Edges; 2] {
    let zeros = |length: usize| Profile { rises: vec![0; length + 3], falls: vec![0; length + 3] };
    let (mut across, mut down) = (zeros(ink.inked.width()), zeros(ink.inked.height()));
    match &ink.grey {
        Some(grey) => sum_blurred(grey, ink.inked.width(), bounds, &mut across, &mut down),
        None => sum_sharp(&ink.inked, bounds, &mut across, &mut down),
    }
    let sharp = ink.is_sharp();
    let peaks_of = |sums: Vec<u32>| peaks(&Vec::from_iter(sums.into_iter().map(f64::from)), sharp);
    [across, down].map(|Profile { rises, falls }| Edges {
        rises: peaks_of(rises),
        falls: peaks_of(falls),
        sharp,
        outer_share: 1.0,
    })
}

/// By how much the ink rises and falls on entering each line of pixels.
struct Profile {
    rises: Vec<u32>,
    falls: Vec<u32>,
}

fn sum_sharp(inked: &BitGrid, bounds: &Bounds, across: &mut Profile, down: &mut Profile) {
    let word = |y: usize, index| {
        if bounds.ys.contains(&y) { inked.row(y)[index] & run_bits(&bounds.xs, index) } else { 0 }
    };
    for y in bounds.ys.start..=bounds.ys.end {
        let mut carry = 0;
        for index in 0..inked.stride() {
            let (here, above) = (word(y, index), word(y.wrapping_sub(1), index));
            let before = here << 1 | std::mem::replace(&mut carry, here >> 63);
            ones(here & !before).for_each(|bit| across.rises[64 * index + bit] += 1);
            ones(!here & before).for_each(|bit| across.falls[64 * index + bit] += 1);
            down.rises[y] += (here & !above).count_ones();
            down.falls[y] += (!here & above).count_ones();
        }
    }
}

fn sum_blurred(
    grey: &[u8],
    width: usize,
    bounds: &Bounds,
    across: &mut Profile,
    down: &mut Profile,
) {
    // Blur reaches a pixel past the bounds.
    let (xs, ys) = (grown(&bounds.xs, width), grown(&bounds.ys, grey.len() / width));
    // These hold the last row and this one, each with a pixel of floor at both ends.
    let (mut above, mut row) = (vec![0; xs.len() + 2], vec![0; xs.len() + 2]);
    let rise = |(before, here): (&u8, &u8)| u32::from(here.saturating_sub(*before));
    for y in ys.start..=ys.end {
        row.fill(0);
        if ys.contains(&y) {
            for (ink, &level) in row[1..].iter_mut().zip(&grey[y * width..][xs.clone()]) {
                *ink = level.clamp(NOISE, 255 - NOISE) - NOISE;
            }
        }
        for (sum, pair) in across.rises[xs.start..].iter_mut().zip(row.iter().zip(&row[1..])) {
            *sum += rise(pair);
        }
        for (sum, pair) in across.falls[xs.start..].iter_mut().zip(row[1..].iter().zip(&row)) {
            *sum += rise(pair);
        }
        down.rises[y] = above.iter().zip(&row).map(rise).sum();
        down.falls[y] = row.iter().zip(&above).map(rise).sum();
        std::mem::swap(&mut above, &mut row);
    }
}

fn peaks(profile: &[f64], sharp: bool) -> Vec<Edge> {
    let mut order: Vec<usize> = (0..profile.len()).filter(|&at| profile[at] > 0.0).collect();
    if sharp {
        return order.into_iter().map(|at| Edge { at: at as f64, weight: profile[at] }).collect();
    }
    order.sort_by(|&a, &b| profile[b].total_cmp(&profile[a]));
    let (mut taken, mut edges) = (vec![false; profile.len()], Vec::new());
    for &top in order.iter().take_while(|&&at| profile[at] >= NOISE_SHARE * profile[order[0]]) {
        if taken[top] {
            continue;
        }
        let (mut weight, mut moment) = (profile[top], profile[top] * top as f64);
        taken[top] = true;
        for step in [-1, 1] {
            // A peak takes in its shoulders, up to where the next one begins to climb.
            let mut at = top;
            while let Some(next) =
                at.checked_add_signed(step).filter(|&next| next < profile.len() && !taken[next])
                && profile[next] > NOISE_SHARE * profile[top]
                && (profile[next] < profile[at] || profile[at] > CREST * profile[top])
            {
                (weight, moment, taken[next], at) =
                    (weight + profile[next], moment + profile[next] * next as f64, true, next);
            }
        }
        edges.push(Edge { at: moment / weight, weight });
    }
    edges.sort_by(|a, b| a.at.total_cmp(&b.at));
    edges
}

/// The edges that weigh at least `share` of the heaviest.
pub(super) fn strong(edges: &[Edge], share: f64) -> Vec<Edge> {
    let most = edges.iter().map(|edge| edge.weight).fold(0.0, f64::max);
    edges.iter().copied().filter(|edge| edge.weight >= share * most).collect()
}

/// Whether `share` of the edges' weight lies within `slack` of the lines `origin + k * pitch`.
pub(super) fn explains(edges: &[Edge], origin: f64, pitch: f64, slack: f64, share: f64) -> bool {
    let is_off = |edge: &&Edge| {
        let lines = (edge.at - origin) / pitch;
        (lines - lines.round()).abs() * pitch > slack
    };
    let total: f64 = edges.iter().map(|edge| edge.weight).sum();
    let mut missed = 0.0;
    edges.iter().filter(is_off).all(|edge| {
        missed += edge.weight;
        missed <= (1.0 - share) * total
    })
}

/// The heaviest edge within `slack` of `at`, else `at` itself.
pub(super) fn snap(edges: &[Edge], at: f64, slack: f64) -> f64 {
    let near = edges[edges.partition_point(|edge| edge.at < at - slack)..]
        .iter()
        .take_while(|edge| edge.at <= at + slack);
    near.max_by(|a, b| a.weight.total_cmp(&b.weight)).map_or(at, |edge| edge.at)
}

impl Edges {
    /// The first rise and the last fall: the outside of the outer wall.
    pub fn extent(&self) -> Option<(f64, f64)> {
        let least = OUTER * self.outer_share;
        Some((strong(&self.rises, least).first()?.at, strong(&self.falls, least).last()?.at))
    }

    /// Every edge, ascending.
    pub fn all(&self) -> Vec<Edge> {
        let mut all = [&self.rises[..], &self.falls].concat();
        all.sort_by(|a, b| a.at.total_cmp(&b.at));
        all
    }

    /// The places of the edges of a sharp picture, from the first.
    pub fn offsets(&self) -> Vec<usize> {
        let all = self.all();
        let mut offsets: Vec<usize> =
            all.iter().map(|edge| (edge.at - all[0].at) as usize).collect();
        offsets.dedup();
        offsets
    }

    /// The places of the edges of a sharp picture, if each wall were a pixel shorter. Drawing a
    /// block from one grid line to the next, both included, makes it a pixel too long.
    pub fn offsets_without_overhang(&self) -> impl Iterator<Item = usize> {
        // The picture's border may have cut the last one short.
        let falls = strong(&self.falls, SLIGHT).into_iter().rev().skip(1).map(|fall| fall.at - 1.0);
        let rises = strong(&self.rises, SLIGHT).into_iter().map(|rise| rise.at);
        rises.chain(falls).map(|at| (at - self.rises[0].at) as usize)
    }
}
