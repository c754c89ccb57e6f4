//! The floor of a traced maze, and the doors where it meets the outside.
//!
//! Floor keeps a margin from the walls. That seals pinholes, and the places where two strokes of a
//! pen fail to meet.

use super::region::MazeRegion;
use crate::maze::pieces::{Pieces, Touch};
use crate::maze::{BitGrid, Square};
use crate::message::Result;
use crate::picture::clearance::Clearance;

// These lengths are in corridor widths, and the area is in their squares.
/// The margins to choose from. The widest that leaves the maze in one piece is taken.
const MARGINS: [f32; 3] = [0.22, 0.11, 0.0];
/// The core is the floor this far from any wall. Every margin keeps it, so it measures the pieces.
const CORE: f32 = 0.3;
/// Two openings this near each other are one door, with something standing in it.
const SAME_DOOR: f32 = 1.5;
/// A smaller piece that is open to the outside is a nook of the outline.
const LEAST_PIECE: f32 = 3.0;

/// A margin may cut off at most this share of the floor that is connected without one.
const SPARE: f64 = 0.03;
/// A nook is also any piece open to the outside with under this share of the floor.
const LEAST_SHARE: f64 = 0.02;

#[derive(Clone, Copy)]
pub(super) struct Door {
    /// The pixel in the middle of the door.
    pub square: Square,
    /// Half of the door's width.
    pub clearance: f32,
}

pub(super) struct Floor {
    pub grid: BitGrid,
    pub clearance: Clearance,
    /// The shares of the floor that are in its largest piece, and in its two largest.
    pub joined: [f64; 2],
    /// The doors, in reading order.
    pub doors: Vec<Door>,
    /// The share of the outline that is open.
    pub openness: f64,
}

/// The floor with one margin.
struct FloorWithMargin {
    grid: BitGrid,
    /// The size of the core in each piece, largest first.
    sizes: Vec<usize>,
}

impl Floor {
    pub fn of(region: &MazeRegion) -> Result<Self> {
        let clearance = Clearance::to(&region.walls, true)?;
        let core = clearance.beyond(CORE * region.corridor)?;
        let mut rim = region.inside.spread(false)?;
        rim.combine(&region.inside, |inner, inside| inside & !inner);

        let with_margin = |margin: f32| -> Result<FloorWithMargin> {
            let mut clear = clearance.beyond(margin * region.corridor)?;
            clear.combine(&region.inside, |clear, inside| clear & inside);
            let pieces = Pieces::of(&clear, true, Touch::Sides)?;
            let cores = pieces.tally_in(&core)?;
            let on_rim = pieces.tally_in(&rim)?;
            let least = (LEAST_PIECE * region.corridor.powi(2))
                .max((LEAST_SHARE * clear.count() as f64) as f32);
            let is_kept = |label: usize| {
                cores[label] > 0 && (on_rim[label] == 0 || pieces.all[label].area as f32 >= least)
            };
            let mut sizes: Vec<usize> =
                (0..cores.len()).filter(|&label| is_kept(label)).map(|it| cores[it]).collect();
            sizes.sort_unstable_by(|a, b| b.cmp(a));
            Ok(FloorWithMargin { grid: pieces.grid(&clear, is_kept)?, sizes })
        };
        let largest =
            |floor: &FloorWithMargin| floor.sizes.first().map_or(0.0, |&size| size as f64);
        let [wider @ .., none] = MARGINS;
        let mut chosen = with_margin(none)?;
        for margin in wider {
            let candidate = with_margin(margin)?;
            if largest(&candidate) >= (1.0 - SPARE) * largest(&chosen) {
                chosen = candidate;
                break;
            }
        }
        let FloorWithMargin { grid, sizes } = chosen;
        let all = sizes.iter().sum::<usize>().max(1) as f64;
        let joined = [1, 2].map(|pieces| sizes.iter().take(pieces).sum::<usize>() as f64 / all);

        let outline = rim.count().max(1) as f64;
        rim.combine(&grid, |rim, floor| rim & floor);
        let (doors, openness) =
            (doors(&rim, &clearance, region.corridor)?, rim.count() as f64 / outline);
        Ok(Self { grid, clearance, joined, doors, openness })
    }
}

/// The doors among the `open` pixels of the outline.
fn doors(open: &BitGrid, clearance: &Clearance, corridor: f32) -> Result<Vec<Door>> {
    /// No maze has more openings than this, and the time to merge them grows with their square.
    const MOST: usize = 1000;
    let openings = Pieces::of(open, true, Touch::SidesOrCorners)?;
    let mut middles = vec![Door { square: Square::new(0, 0), clearance: 0.0 }; openings.all.len()];
    for (label, run) in openings.runs() {
        for square in run.xs.clone().map(|x| Square::new(run.y, x)) {
            if clearance.at(square) > middles[label].clearance {
                middles[label] = Door { square, clearance: clearance.at(square) };
            }
        }
    }
    middles.sort_by(|a, b| b.clearance.total_cmp(&a.clearance));
    let mut doors: Vec<Door> = Vec::new();
    for middle in middles.into_iter().take(MOST) {
        if doors.iter().all(|door| apart(door.square, middle.square) > SAME_DOOR * corridor) {
            doors.push(middle);
        }
    }
    doors.sort_by_key(|door| door.square);
    Ok(doors)
}

/// The distance between two squares, either of which may be above or left of the grid.
pub(super) fn apart(a: Square, b: Square) -> f32 {
    let along = |a: usize, b: usize| a.wrapping_sub(b) as isize as f32;
    along(a.row, b.row).hypot(along(a.col, b.col))
}

/// The set bit that is nearest to `square`.
pub(super) fn nearest(grid: &BitGrid, square: Square) -> Option<Square> {
    let col = (square.col as isize).max(0) as usize;

    let closest =
        grid.all_runs().map(|(row, cols)| Square::new(row, col.clamp(cols.start, cols.end - 1)));
    closest.min_by(|&a, &b| apart(a, square).total_cmp(&apart(b, square)))
}
