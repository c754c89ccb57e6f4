//! The grids that could explain the edges along one axis of a picture.
//!
//! Walking along the axis, ink *rises* on entering a wall and *falls* on leaving it. Summed over
//! the whole picture, these make peaks at the grid's lines, which can be placed to a fraction of a
//! pixel. A grid is a list of *cuts* between its squares.
//!
//! ```text
//! thin walls   |#|     |#|     |#|     rises a pitch apart, and each fall a thickness after one
//! blocks       |###|   |###|###|   |   every rise and fall a whole number of pitches from the first
//! ```

use super::frame::Frame;
use super::ink::{Ink, NOISE};
use crate::maze::bits::{low_bits, ones};

#[derive(Clone, Copy, Debug)]
struct Edge {
    at: f64,
    weight: f64,
}

#[derive(Debug)]
pub(super) struct Edges {
    rises: Vec<Edge>,
    falls: Vec<Edge>,
    sharp: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Axis {
    /// One more than there are squares, ascending.
    pub cuts: Vec<f64>,
    /// From one cell to the next, or from one block to the next.
    pub pitch: f64,
    /// How far a block of wall reaches into the next square.
    pub overhang: f64,
}

impl Axis {
    pub fn squares(&self) -> usize {
        self.cuts.len() - 1
    }

    /// `squares` squares from `origin`, whose sizes alternate.
    pub fn regular(origin: usize, sizes: [usize; 2], squares: usize) -> Self {
        let cut = |index: usize| {
            (origin + index / 2 * (sizes[0] + sizes[1]) + index % 2 * sizes[0]) as f64
        };
        let pitch = if sizes[0] == sizes[1] { sizes[0] } else { sizes[0] + sizes[1] };
        Self { cuts: (0..=squares).map(cut).collect(), pitch: pitch as f64, overhang: 0.0 }
    }
}

/// The edges across the picture, and those down it.
pub(super) fn edges(ink: &Ink, frame: &Frame) -> [Edges; 2] {
    let zeros = |length: usize| [vec![0.0; length + 3], vec![0.0; length + 3]];
    let (mut across, mut down) = (zeros(ink.inked.width()), zeros(ink.inked.height()));
    if ink.is_sharp() {
        let within = |index: usize| {
            low_bits(frame.xs.end.saturating_sub(64 * index))
                & !low_bits(frame.xs.start.saturating_sub(64 * index))
        };
        let word = |y: usize, index| {
            if frame.ys.contains(&y) { ink.inked.row(y)[index] & within(index) } else { 0 }
        };
        for y in frame.ys.start..=frame.ys.end {
            let (mut carry, mut steps) = (0, [0; 2]);
            for index in 0..ink.inked.stride() {
                let (here, above) = (word(y, index), word(y.wrapping_sub(1), index));
                let before = here << 1 | std::mem::replace(&mut carry, here >> 63);
                ones(here & !before).for_each(|bit| across[0][64 * index + bit] += 1.0);
                ones(!here & before).for_each(|bit| across[1][64 * index + bit] += 1.0);
                steps[0] += (here & !above).count_ones();
                steps[1] += (!here & above).count_ones();
            }
            down.iter_mut().zip(steps).for_each(|(profile, steps)| profile[y] = f64::from(steps));
        }
    } else {
        // Blur reaches past the frame.
        let [xs, ys] =
            [&frame.xs, &frame.ys].map(|range| range.start.saturating_sub(1)..range.end + 1);
        let level = |x: usize, y: usize| match xs.contains(&x) && ys.contains(&y) {
            true => f64::from(ink.level(x, y).clamp(NOISE, 255 - NOISE) - NOISE),
            false => 0.0,
        };
        for (x, y) in (ys.start..=ys.end).flat_map(|y| (xs.start..=xs.end).map(move |x| (x, y))) {
            let here = level(x, y);
            let steps = [here - level(x.wrapping_sub(1), y), here - level(x, y.wrapping_sub(1))];
            across[usize::from(steps[0] < 0.0)][x] += steps[0].abs();
            down[usize::from(steps[1] < 0.0)][y] += steps[1].abs();
        }
    }
    let sharp = ink.is_sharp();
    [across, down].map(|[rises, falls]| Edges {
        rises: peaks(&rises, sharp),
        falls: peaks(&falls, sharp),
        sharp,
    })
}

fn peaks(profile: &[f64], sharp: bool) -> Vec<Edge> {
    let mut order: Vec<usize> = (0..profile.len()).filter(|&at| profile[at] > 0.0).collect();
    if sharp {
        return order.into_iter().map(|at| Edge { at: at as f64, weight: profile[at] }).collect();
    }
    order.sort_by(|&a, &b| profile[b].total_cmp(&profile[a]));
    let (mut taken, mut edges) = (vec![false; profile.len()], Vec::new());
    for &top in order.iter().take_while(|&&at| profile[at] >= 0.04 * profile[order[0]]) {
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
                && profile[next] > 0.04 * profile[top]
                && (profile[next] < profile[at] || profile[at] > 0.6 * profile[top])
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
fn strong(edges: &[Edge], share: f64) -> Vec<Edge> {
    let most = edges.iter().map(|edge| edge.weight).fold(0.0, f64::max);
    edges.iter().copied().filter(|edge| edge.weight >= share * most).collect()
}

/// Whether `share` of the edges' weight lies within `slack` of the lines `origin + k * pitch`.
fn explains(edges: &[Edge], origin: f64, pitch: f64, slack: f64, share: f64) -> bool {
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
fn snap(edges: &[Edge], at: f64, slack: f64) -> f64 {
    let near = edges[edges.partition_point(|edge| edge.at < at - slack)..]
        .iter()
        .take_while(|edge| edge.at <= at + slack);
    near.max_by(|a, b| a.weight.total_cmp(&b.weight)).map_or(at, |edge| edge.at)
}

/// How a grid of walls and corridors compares the two.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Walls {
    Thin,
    /// Thinner than the corridors, but by no more than resizing can do to blocks.
    Doubtful,
}

/// No more grids than this are tried along one axis.
const MOST_CANDIDATES: usize = 6;

impl Edges {
    /// The first rise and the last fall: the outside of the outer wall.
    fn extent(&self) -> Option<(f64, f64)> {
        Some((strong(&self.rises, 0.15).first()?.at, strong(&self.falls, 0.15).last()?.at))
    }

    /// Every edge, ascending.
    fn all(&self) -> Vec<Edge> {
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
        // The picture's border may have cut the last one short. Slight edges
        // are where a mark covers the overhang.
        let falls = strong(&self.falls, 0.1).into_iter().rev().skip(1).map(|fall| fall.at - 1.0);
        let rises = strong(&self.rises, 0.1).into_iter().map(|rise| rise.at);
        rises.chain(falls).map(|at| (at - self.rises[0].at) as usize)
    }

    /// The thickness of the inner walls, from each heavy rise to the fall that answers it.
    fn thickness(rises: &[Edge], falls: &[Edge]) -> Option<f64> {
        let answer = |rise: &Edge| {
            let later = &falls[falls.partition_point(|fall| fall.at <= rise.at)..];
            later.iter().find(|fall| fall.weight >= 0.4 * rise.weight).map(|fall| fall.at - rise.at)
        };
        let mut widths: Vec<f64> = strong(rises, 0.4).iter().filter_map(answer).collect();
        widths.sort_by(f64::total_cmp);
        let median = *widths.get(widths.len() / 2)?;
        widths.retain(|width| (width - median).abs() <= 1.0);
        Some(widths.iter().sum::<f64>() / widths.len() as f64)
    }

    /// Grids of thin walls, the coarsest first. The outer wall may have a thickness of its own.
    pub fn thin_grids(&self) -> Vec<(Axis, Walls)> {
        let inner = |edges: &[Edge], last: bool| {
            let strong = strong(edges, 0.2);
            if last { strong.last().copied() } else { strong.first().copied() }.map(|edge| edge.at)
        };
        let (Some((start, end)), Some(first), Some(last)) =
            (self.extent(), inner(&self.falls, false), inner(&self.rises, true))
        else {
            return Vec::new();
        };
        if !(start < first && first < last && last < end) {
            return Vec::new();
        }
        let inside = |edges: &[Edge]| -> Vec<Edge> {
            edges
                .iter()
                .copied()
                .filter(|edge| edge.at > first + 0.5 && edge.at < last - 0.5)
                .collect()
        };
        let (rises, falls) = (inside(&self.rises), inside(&self.falls));
        let mut grids = Vec::new();
        let outer = (first - start + end - last) / 2.0;
        // A thicker outer wall lines up with the grid by its inside, or by its middle.
        let measured = Self::thickness(&rises, &falls);
        let centred = measured
            .filter(|inner| outer > inner + 0.5)
            .map(|inner| (inner, (outer - inner) / 2.0));
        for (thickness, inset) in
            measured.into_iter().chain([outer]).map(|thickness| (thickness, 0.0)).chain(centred)
        {
            let fits = (strong(&rises, 0.5).len() + 1..).map_while(|cells| {
                let pitch = (last - first + 2.0 * inset + thickness) / cells as f64;
                // The double wall at the side of a block maze is not centred on anything.
                let is_thin = if inset > 0.0 {
                    thickness < 0.3 * pitch
                } else {
                    pitch - 2.0 * thickness > 0.45
                };
                is_thin.then_some((cells, pitch))
            });
            for (cells, pitch) in fits {
                let slack = (0.02 * pitch).max(1.2).min(pitch / 5.0);
                if grids.len() < 3 * MOST_CANDIDATES
                    && explains(&falls, first - inset, pitch, slack, 0.75)
                    && explains(&rises, last + inset, pitch, slack, 0.75)
                {
                    let line = |k: usize| first - inset + k as f64 * pitch;
                    let lines = (1..cells).flat_map(|k| {
                        [snap(&rises, line(k) - thickness, slack), snap(&falls, line(k), slack)]
                    });
                    let cuts: Vec<f64> =
                        [start, first].into_iter().chain(lines).chain([last, end]).collect();
                    let axis = Axis { cuts, pitch, overhang: 0.0 };
                    if axis.cuts.is_sorted_by(|a, b| a < b) {
                        grids.extend(self.walls(&axis).map(|walls| (axis, walls)));
                    }
                }
            }
        }
        grids.sort_by_key(|(axis, _)| axis.squares());
        grids
    }

    /// `None` if the walls are as thick as the corridors.
    ///
    /// Resizing blocks without smoothing can make every wall a pixel thinner than its corridor, so
    /// a difference that small counts only where pixel art has no room for more.
    fn walls(&self, axis: &Axis) -> Option<Walls> {
        let cuts =
            if axis.squares() > 3 { &axis.cuts[2..axis.cuts.len() - 2] } else { &axis.cuts[..] };
        let widths: Vec<f64> = cuts.as_chunks().0.iter().map(|[start, end]| end - start).collect();
        let spare = axis.pitch - 2.0 * widths.iter().sum::<f64>() / widths.len() as f64;
        let is_exact = self.sharp
            && matches!(axis.pitch, 3.0 | 5.0)
            && widths.iter().all(|&width| width == widths[0]);
        if spare >= if is_exact { 1.0 } else { (0.08 * axis.pitch).max(1.25) } {
            Some(Walls::Thin)
        } else {
            (spare > (0.06 * axis.pitch).max(0.6)).then_some(Walls::Doubtful)
        }
    }

    /// Grids of blocks that are two pixels or more, the coarsest first.
    pub fn block_grids(&self) -> Vec<Axis> {
        let (Some((start, end)), all) = (self.extent(), self.all()) else { return Vec::new() };
        let fit = |squares: usize| {
            let pitch = (end - start) / squares as f64;
            let slack = (0.1 * pitch).max(1.0).min(0.33 * pitch);
            explains(&all, start, pitch, slack, if self.sharp { 1.0 } else { 0.9 }).then(|| {
                let cuts =
                    (0..=squares).map(|k| snap(&all, start + k as f64 * pitch, slack)).collect();
                Axis { cuts, pitch, overhang: 0.0 }
            })
        };
        let fewest = strong(&self.rises, 0.3).len().max(3);
        (fewest..=((end - start) / 1.95) as usize).filter_map(fit).take(MOST_CANDIDATES).collect()
    }

    /// Whether resized walls of one pixel leave a cut without an edge. Shrinking without smoothing
    /// drops whole lines.
    pub fn may_have_lost_line(&self, axis: &Axis) -> bool {
        // A cut without an edge falls between pixels, so a sharp hairline is any wall short of two.
        let is_hairline = |width: f64| if self.sharp { width < 2.0 } else { width <= 1.3 };
        axis.cuts.chunks(2).all(|wall| is_hairline(wall[1] - wall[0]))
            && (axis.pitch - axis.pitch.round()).abs() > 0.005
            && self.unused_cuts(axis) > 0
    }

    /// How many of a grid's inner cuts have no edge on them.
    pub fn unused_cuts(&self, axis: &Axis) -> usize {
        let all = self.all();
        axis.cuts
            .iter()
            .filter(|&&cut| {
                all.binary_search_by(|edge| edge.at.total_cmp(&cut)).is_err()
                    && axis.overhang == 0.0
            })
            .count()
    }
}
