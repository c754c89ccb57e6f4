//! The grids that could explain the edges along one axis. A grid is the *cuts* between its squares.
//!
//! ```text
//! thin walls   |#|     |#|     |#|     rises a pitch apart, and each fall a thickness after one
//! blocks       |###|   |###|###|   |   every rise and fall a whole number of pitches from the first
//! ```

use super::edges::{Edge, Edges, explains, snap, strong};

/// No more grids than this are tried along one axis, for each guess at the walls' thickness.
const MOST_CANDIDATES: usize = 6;
/// Two pitches are alike if their logarithms are within this.
const ALIKE: f64 = 0.08;
/// A grid of fewer squares than this can fit by chance.
pub(super) const LEAST_SIGNIFICANT_SQUARES: usize = 9;

// These are shares of the heaviest edge's weight.
/// The inner face of the outer wall has at least this share, although other walls interrupt it.
const INNER_FACE: f64 = 0.2;
/// An edge of blocks with this share is not noise, so the grid needs a square for each such edge.
const SURE_BLOCKS: f64 = 0.3;
/// For thin walls the share is higher, since a blurred line may make two peaks.
const SURE_WALLS: f64 = 0.5;
/// Edges with this much are used to measure thickness.
const HEAVY: f64 = 0.4;

/// How much of the edges' weight must lie on a grid of thin walls. The rest is the ends of walls.
const THIN_EXPLAINED: f64 = 0.75;
/// This much must lie on a grid of blurred blocks or of tiles. For sharp blocks, all of it must.
const BLOCKS_EXPLAINED: f64 = 0.9;
/// A place that is rounded to a pixel moves by this much.
const ROUNDING: f64 = 0.5;

/// How far an edge may be from its grid line. It is `share` of the pitch, but at least `pixels`,
/// and at most `most_share` of the pitch so that not every edge matches.
struct Slack {
    share: f64,
    pixels: f64,
    most_share: f64,
}

const THIN_SLACK: Slack = Slack { share: 0.02, pixels: 1.2, most_share: 0.2 };
const BLOCK_SLACK: Slack = Slack { share: 0.1, pixels: 1.0, most_share: 0.33 };
/// The lines between tiles have a width of their own.
const TILE_SLACK: Slack = Slack { share: 0.15, pixels: 1.5, most_share: 0.25 };

impl Slack {
    fn at(&self, pitch: f64) -> f64 {
        (self.share * pitch).max(self.pixels).min(self.most_share * pitch)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Axis {
    /// The places of the lines round and between the squares, ascending.
    pub cuts: Vec<f64>,
    /// The pixels from one cell to the next, or from one block to the next.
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

    /// `squares` equal squares from `start` to `end`.
    pub fn even(start: f64, end: f64, squares: usize) -> Self {
        let pitch = (end - start) / squares as f64;
        let cuts = (0..=squares).map(|k| start + k as f64 * pitch).collect();
        Self { cuts, pitch, overhang: 0.0 }
    }

    /// How many of the cuts have no edge on them.
    pub fn unused_cuts(&self, edges: &Edges) -> usize {
        let all = edges.all();
        let is_unused = |cut: &&f64| all.binary_search_by(|edge| edge.at.total_cmp(cut)).is_err();
        if self.overhang == 0.0 { self.cuts.iter().filter(is_unused).count() } else { 0 }
    }

    /// Whether a whole line of walls may have been lost. Shrinking without smoothing can drop a
    /// line that is one pixel thick, which leaves a cut with no edge.
    pub fn may_have_lost_line(&self, edges: &Edges) -> bool {
        /// A wall of one pixel measures up to this when it is blurred.
        const BLURRED_HAIRLINE: f64 = 1.3;
        /// A pitch this near to a whole number has not been resized.
        const WHOLE: f64 = 0.005;
        // A cut with no edge may lie between pixels, so a sharp wall under two pixels counts.
        let is_hairline =
            |width: f64| if edges.sharp { width < 2.0 } else { width <= BLURRED_HAIRLINE };
        self.cuts.chunks(2).all(|wall| is_hairline(wall[1] - wall[0]))
            && (self.pitch - self.pitch.round()).abs() > WHOLE
            && self.unused_cuts(edges) > 0
    }
}

/// The pairs of grids whose pitches could belong together, the coarsest first.
///
/// Squares are square unless the picture was stretched, and a stretch is believed only if every
/// line of both grids shows in the picture.
pub(super) fn pairs<'a, T>(
    grids: &'a [Vec<T>; 2],
    axis: impl Fn(&T) -> &Axis,
    edges: &[Edges; 2],
) -> Vec<[&'a T; 2]> {
    let all = grids[0].iter().flat_map(|across| grids[1].iter().map(move |down| [across, down]));
    let mut pairs: Vec<[&T; 2]> = all.collect();
    pairs.retain(|pair| {
        let [across, down] = pair.map(&axis);
        let is_plain = |axis: &Axis, edges: &Edges| {
            axis.squares() >= LEAST_SIGNIFICANT_SQUARES && axis.unused_cuts(edges) == 0
        };
        (across.pitch / down.pitch).ln().abs() < ALIKE
            || is_plain(across, &edges[0]) && is_plain(down, &edges[1])
    });
    pairs.sort_by_key(|pair| axis(pair[0]).squares() * axis(pair[1]).squares());
    pairs
}

/// How a grid's walls compare in thickness with its corridors.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Walls {
    Thin,
    /// The walls are thinner than the corridors, but they could be blocks that were resized.
    Doubtful,
}

/// The usual thickness of the inner walls, measured from each heavy rise to the next heavy fall.
fn thickness(rises: &[Edge], falls: &[Edge]) -> Option<f64> {
    let answer = |rise: &Edge| {
        let later = &falls[falls.partition_point(|fall| fall.at <= rise.at)..];
        later.iter().find(|fall| fall.weight >= HEAVY * rise.weight).map(|fall| fall.at - rise.at)
    };
    let mut widths: Vec<f64> = strong(rises, HEAVY).iter().filter_map(answer).collect();
    widths.sort_by(f64::total_cmp);
    let median = *widths.get(widths.len() / 2)?;
    widths.retain(|width| (width - median).abs() <= 2.0 * ROUNDING);
    Some(widths.iter().sum::<f64>() / widths.len() as f64)
}

/// Grids of thin walls, the coarsest first. The outer wall may have a thickness of its own.
pub(super) fn thin_grids(edges: &Edges) -> Vec<(Axis, Walls)> {
    /// A thicker outer wall is taken as centred on the grid only if the inner walls take less than
    /// this share of the pitch. That rules out the double wall at the side of a block maze.
    const THIN_IF_CENTRED: f64 = 0.3;
    /// A grid is tried only if its corridors are wider than its walls by this many pixels.
    const LEAST_SPARE: f64 = 0.45;
    let first = strong(&edges.falls, INNER_FACE * edges.outer_share).first().map(|edge| edge.at);
    let last = strong(&edges.rises, INNER_FACE * edges.outer_share).last().map(|edge| edge.at);
    let (Some((start, end)), Some(first), Some(last)) = (edges.extent(), first, last) else {
        return Vec::new();
    };
    if !(start < first && first < last && last < end) {
        return Vec::new();
    }
    let inside = |edges: &[Edge]| -> Vec<Edge> {
        let is_inside = |edge: &Edge| edge.at > first + ROUNDING && edge.at < last - ROUNDING;
        edges.iter().copied().filter(is_inside).collect()
    };
    let (rises, falls) = (inside(&edges.rises), inside(&edges.falls));
    // A thicker outer wall lines up with the grid by its inside, or by its middle.
    let (outer, measured) = ((first - start + end - last) / 2.0, thickness(&rises, &falls));
    let centred = measured
        .filter(|inner| outer > inner + ROUNDING)
        .map(|inner| (inner, (outer - inner) / 2.0));
    let guesses =
        measured.into_iter().chain([outer]).map(|thickness| (thickness, 0.0)).chain(centred);

    let mut grids = Vec::new();
    for (thickness, inset) in guesses {
        for cells in strong(&rises, SURE_WALLS).len() + 1.. {
            let pitch = (last - first + 2.0 * inset + thickness) / cells as f64;
            let is_thin = if inset > 0.0 {
                thickness < THIN_IF_CENTRED * pitch
            } else {
                pitch - 2.0 * thickness > LEAST_SPARE
            };
            if !is_thin || grids.len() == 3 * MOST_CANDIDATES {
                break;
            }
            let slack = THIN_SLACK.at(pitch);
            if !explains(&falls, first - inset, pitch, slack, THIN_EXPLAINED)
                || !explains(&rises, last + inset, pitch, slack, THIN_EXPLAINED)
            {
                continue;
            }
            let line = |k: usize| first - inset + k as f64 * pitch;
            let wall = |k| [snap(&rises, line(k) - thickness, slack), snap(&falls, line(k), slack)];
            let cuts =
                [start, first].into_iter().chain((1..cells).flat_map(wall)).chain([last, end]);
            let axis = Axis { cuts: cuts.collect(), pitch, overhang: 0.0 };
            if axis.cuts.is_sorted_by(|a, b| a < b) {
                grids.extend(walls(&axis, edges.sharp).map(|walls| (axis, walls)));
            }
        }
    }
    grids.sort_by_key(|(axis, _)| axis.squares());
    grids
}

/// Classifies the walls, or returns `None` if they are as thick as the corridors.
///
/// Resizing blocks without smoothing can make every wall a pixel thinner than its corridor. So a
/// difference of one pixel counts only in pixel art that is too small for a larger one.
fn walls(axis: &Axis, is_sharp: bool) -> Option<Walls> {
    /// Thin walls need corridors that are wider by `PLAIN`, and doubtful ones by `DOUBTFUL`.
    const PLAIN: Slack = Slack { share: 0.08, pixels: 1.25, most_share: f64::INFINITY };
    const DOUBTFUL: Slack = Slack { share: 0.06, pixels: 0.6, most_share: f64::INFINITY };
    let cuts = if axis.squares() > 3 { &axis.cuts[2..axis.cuts.len() - 2] } else { &axis.cuts[..] };
    let widths: Vec<f64> = cuts.as_chunks().0.iter().map(|[start, end]| end - start).collect();
    let spare = axis.pitch - 2.0 * widths.iter().sum::<f64>() / widths.len() as f64;
    let is_pixel_art = is_sharp
        && matches!(axis.pitch, 3.0 | 5.0)
        && widths.iter().all(|&width| width == widths[0]);
    if spare >= if is_pixel_art { 1.0 } else { PLAIN.at(axis.pitch) } {
        Some(Walls::Thin)
    } else {
        (spare > DOUBTFUL.at(axis.pitch)).then_some(Walls::Doubtful)
    }
}

/// Even grids that explain `share` of the edges, the coarsest first.
fn even_grids(edges: &Edges, least_pitch: f64, slack: &Slack, share: f64) -> Vec<Axis> {
    let (Some((start, end)), all) = (edges.extent(), edges.all()) else { return Vec::new() };
    let fit = |squares: usize| {
        let pitch = (end - start) / squares as f64;
        explains(&all, start, pitch, slack.at(pitch), share)
            .then(|| Axis::even(start, end, squares))
    };
    // Each tile has a line on both sides, so there is one more rise than there are tiles.
    let fewest = strong(&edges.rises, SURE_BLOCKS).len().saturating_sub(1).max(3);
    let most = ((end - start) / least_pitch) as usize;
    (fewest..=most).filter_map(fit).take(MOST_CANDIDATES).collect()
}

/// Grids of blocks, the coarsest first.
pub(super) fn block_grids(edges: &Edges) -> Vec<Axis> {
    /// A block is at least two pixels wide, less what resizing may take off.
    const LEAST_PITCH: f64 = 1.95;
    let share = if edges.sharp { 1.0 } else { BLOCKS_EXPLAINED };
    let (mut grids, all) = (even_grids(edges, LEAST_PITCH, &BLOCK_SLACK, share), edges.all());
    for Axis { cuts, pitch, .. } in &mut grids {
        for cut in cuts {
            *cut = snap(&all, *cut, BLOCK_SLACK.at(*pitch));
        }
    }
    grids
}

/// Grids of tiles with lines between them, the coarsest first.
pub(super) fn tile_grids(edges: &Edges) -> Vec<Axis> {
    /// A tile needs room for a line on each side of a plain middle.
    const LEAST_PITCH: f64 = 6.0;
    even_grids(edges, LEAST_PITCH, &TILE_SLACK, BLOCKS_EXPLAINED)
}
