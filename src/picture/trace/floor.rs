//! The floor of a region, and the doors where it meets the outside.
//!
//! Floor keeps a margin from the walls. That seals pinholes, and the places where two strokes of a
//! pen fail to meet. Its pieces are measured by the length of their corridors and not by their area,
//! so that a big room or a closed field counts for little.

use super::region::Region;
use super::shapes::{both, without};
use crate::maze::pieces::{Piece, Pieces, Touch};
use crate::maze::{BitGrid, Square};
use crate::message::Result;
use crate::picture::clearance::Clearance;
use crate::picture::smooth::{apart, centre};

/// The margins to choose from, in narrow corridors. The widest that cuts off little floor is taken.
pub(super) const MARGINS: [f32; 4] = [0.22, 0.12, 0.06, 0.0];
/// No maze has more openings than this, and the time to merge them grows with their square.
const MOST_OPENINGS: usize = 200;

pub(super) struct Floor {
    pub grid: BitGrid,
    /// The two largest pieces, unless the second is slight. A maze with no route has two.
    pub main: BitGrid,
    pub clearance: Clearance,
    /// The lines along the middles of the corridors.
    pub middles: BitGrid,
    /// The usual width of a corridor from wall to wall, in pixels.
    pub corridor: f32,
    /// The pixels from one corridor to the next.
    pub pitch: f32,
    /// The share of the box round the largest piece that is wall.
    pub cover: f32,
    /// How many times as wide the wider corridors are as the narrower ones.
    pub unevenness: f32,
    /// The length of the corridors in each piece, longest first.
    pub lengths: Vec<usize>,
    /// The middles of the doors, widest first.
    pub doors: Vec<Square>,
    /// The share of the outline that is open.
    pub openness: f32,
}

/// The floor with one margin, and the length of the corridors in each of its pieces.
struct WithMargin {
    pieces: Pieces,
    lengths: Vec<usize>,
}

impl WithMargin {
    fn longest(&self) -> usize {
        self.lengths.iter().copied().max().unwrap_or(0)
    }
}

impl Floor {
    /// `margins` is [`MARGINS`] or its tail. Returns `None` if the region has no corridors.
    pub fn of(region: &Region, margins: &[f32]) -> Result<Option<Self>> {
        let clearance = Clearance::to(&region.walls, true)?;
        let ridges = both(clearance.ridges()?, &region.inside);
        let halves = clearance.half_widths(&ridges);
        let [narrow, corridor, wide] =
            [0.2, 0.5, 0.8].map(|share| 2.0 * halves.quantile(share) - 1.0);
        let unevenness = (wide + 2.0) / (narrow + 2.0);
        // The gap inside a wall that is drawn as two lines is no corridor.
        let narrow = narrow.max(corridor / 2.0);
        let middles = both(ridges, &clearance.beyond(0.3 * narrow)?);
        let mut rim = without(region.inside.try_clone()?, &region.inside.spread(false)?);

        let with_margin = |margin: f32| -> Result<WithMargin> {
            let clear = both(clearance.beyond(margin * narrow)?, &region.inside);
            let pieces = Pieces::of(&clear, true, Touch::Sides)?;
            Ok(WithMargin { lengths: pieces.tally_in(&middles)?, pieces })
        };
        let mut chosen = with_margin(0.0)?;
        for &margin in margins.iter().filter(|&&margin| margin * narrow >= 1.0) {
            let candidate = with_margin(margin)?;
            if 100 * candidate.longest() >= 95 * chosen.longest() {
                chosen = candidate;
                break;
            }
        }
        let (longest, WithMargin { pieces, lengths }) = (chosen.longest(), chosen);
        // A small piece that is open to the outside is a nook of the outline.
        let on_rim = pieces.tally_in(&rim)?;
        let is_kept = |label: usize| {
            let is_nook = on_rim[label] > 0
                && (lengths[label] as f32) < (3.0 * corridor).max(longest as f32 / 50.0);
            lengths[label] as f32 >= (corridor / 4.0).min(2.0) && !is_nook
        };
        let mut kept: Vec<usize> = (0..lengths.len()).filter(|&label| is_kept(label)).collect();
        kept.sort_by_key(|&label| std::cmp::Reverse(lengths[label]));
        if kept.is_empty() || corridor < 1.0 {
            return Ok(None);
        }
        let is_main =
            |label| kept.iter().take(2).any(|&it| it == label && 12 * lengths[it] > longest);
        let (grid, main) = (pieces.grid(&rim, is_kept)?, pieces.grid(&rim, is_main)?);

        let outline = rim.count().max(1) as f32;
        rim = both(rim, &grid);
        let openness = rim.count() as f32 / outline;
        // Two openings that are close together are one door, with something standing in it.
        let doors =
            spaced(peaks(&both(rim, &main), |square| clearance.at(square))?, 1.5 * corridor);
        let lengths = kept.iter().map(|&label| lengths[label]).collect();
        let middles = both(middles, &grid);
        let Piece { xs, ys, .. } = &pieces.all[kept[0]];
        let within = |grid: &BitGrid| {
            ys.clone().map(|y| grid.count_run(y, xs.clone())).sum::<usize>() as f32
        };
        let area = within(&region.inside);
        let (pitch, cover) = (area / within(&middles), within(&region.walls) / area);
        Ok(Some(Self {
            grid,
            main,
            clearance,
            middles,
            corridor,
            pitch,
            cover,
            unevenness,
            lengths,
            doors,
            openness,
        }))
    }
}

/// The squares that are farther than `least` from each that is kept before them.
pub(super) fn spaced(squares: Vec<Square>, least: f32) -> Vec<Square> {
    let mut kept: Vec<Square> = Vec::new();
    for square in squares.into_iter().take(MOST_OPENINGS) {
        if kept.iter().all(|&other| apart(centre(other), centre(square)) > least) {
            kept.push(square);
        }
    }
    kept
}

/// The square of each piece of `grid` that has the most `worth`, best first.
pub(super) fn peaks(grid: &BitGrid, worth: impl Fn(Square) -> f32) -> Result<Vec<Square>> {
    let pieces = Pieces::of(grid, true, Touch::SidesOrCorners)?;
    let mut peaks = vec![(f32::MIN, Square::new(0, 0)); pieces.all.len()];
    for (label, run) in pieces.runs() {
        for square in run.xs.clone().map(|x| Square::new(run.y, x)) {
            if worth(square) > peaks[label].0 {
                peaks[label] = (worth(square), square);
            }
        }
    }
    peaks.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ok(peaks.into_iter().map(|peak| peak.1).collect())
}
