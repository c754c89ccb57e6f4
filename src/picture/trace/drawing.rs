//! The long lines in some ink, and the groups of them that could be a maze.
//!
//! The walls of a maze are in a few pieces that reach into one another. A page border, the edge of a
//! table and the axes of a plot are as long, but they stay outside. So the first group to try is the
//! longest piece with those that reach into its convex hull, and the others add what stands beside
//! it and then what surrounds it.

use std::ops::Range;

use super::figures::{self, Figure};
use super::ink::Ink;
use super::shapes::{both, grown};
use crate::maze::pieces::{Piece, Pieces, Touch};
use crate::maze::{BitGrid, Square};
use crate::message::Result;
use crate::picture::clearance::Clearance;
use crate::system::memory;

/// Only so many of the longest pieces can make up a maze's outline.
const MOST_LONG: usize = 64;
/// A narrower corridor than this many pixels cannot be told from noise.
const NARROWEST: f32 = 2.0;

pub(super) struct Drawing<'a> {
    pub ink: Ink<'a>,
    /// The ink without its figures.
    pub lines: BitGrid,
    /// The pieces of the lines after they are grown a little, so that a broken line is one piece.
    pub pieces: Pieces,
    pub figures: Vec<Figure>,
    /// The usual width of a corridor, and that of the widest few.
    pub corridor: f32,
    pub widest: f32,
    pub sharpness: f32,
}

/// Some long pieces, with the main one first, and the points that are counted against them.
pub(super) struct Group {
    pub labels: Vec<usize>,
    pub points: f32,
}

fn is_within(inner: &Piece, outer: &Piece) -> bool {
    let holds = |outer: &Range<usize>, inner: &Range<usize>| {
        outer.start <= inner.start && inner.end <= outer.end
    };
    holds(&outer.xs, &inner.xs) && holds(&outer.ys, &inner.ys)
}

/// The long pieces, longest first, and then apart from them those that surround another and stay
/// out of its middle, as a page border does.
fn long_pieces(pieces: &Pieces) -> Result<[Vec<usize>; 2]> {
    let all = &pieces.all;
    let mut long = memory::collect(0..all.len())?;
    long.sort_by_key(|&label| std::cmp::Reverse(all[label].length));
    long.truncate(MOST_LONG);
    let middle = |range: &Range<usize>| range.start + range.len() / 7..range.end - range.len() / 7;
    let is_ring = |&ring: &usize| {
        let is_inner = |&it: &usize| it != ring && is_within(&all[it], &all[ring]);
        let Some(inner) = long.iter().copied().find(is_inner).map(|it| &all[it]) else {
            return false;
        };
        let (xs, ys) = (middle(&inner.xs), middle(&inner.ys));
        let mut runs = pieces.runs().filter(|(label, _)| *label == ring).map(|it| it.1);
        8 * inner.length >= all[ring].length
            && !runs.any(|it| ys.contains(&it.y) && it.xs.start < xs.end && xs.start < it.xs.end)
    };
    let (rings, mut others): (Vec<_>, Vec<_>) = long.iter().copied().partition(is_ring);
    let longest = others.first().map_or(0, |&label| all[label].length);
    others.retain(|&label| 10 * all[label].length >= longest);
    Ok([others, rings])
}

/// Some pieces as one.
pub(super) fn bounds(pieces: &Pieces, labels: &[usize]) -> Piece {
    let mut whole = pieces.all[labels[0]].clone();
    labels[1..].iter().for_each(|&label| whole.take_in(&pieces.all[label]));
    whole
}

/// A convex hull, as the range that it covers along each of eight directions.
#[derive(Clone, Copy)]
struct Hull([[isize; 2]; 8]);

impl Hull {
    const EMPTY: Self = Self([[isize::MAX, isize::MIN]; 8]);

    fn along(x: usize, y: usize) -> [isize; 8] {
        let (x, y) = (x as isize, y as isize);
        [x, y, x + y, x - y, 2 * x + y, 2 * x - y, x + 2 * y, x - 2 * y]
    }

    fn add(&mut self, x: usize, y: usize) {
        for ([least, most], at) in self.0.iter_mut().zip(Self::along(x, y)) {
            (*least, *most) = (at.min(*least), at.max(*most));
        }
    }

    fn holds(&self, x: usize, y: usize) -> bool {
        self.0.iter().zip(Self::along(x, y)).all(|(&[least, most], at)| least <= at && at <= most)
    }
}

impl<'a> Drawing<'a> {
    /// Returns `None` if the ink has no sharp lines with room between them.
    pub fn of(ink: Ink<'a>, mut pixels: BitGrid) -> Result<Option<Self>> {
        let pieces = Pieces::of(&pixels.spread(true)?, true, Touch::SidesOrCorners)?;
        let [long, rings] = long_pieces(&pieces)?;
        if long.is_empty() {
            return Ok(None);
        }
        let is_long = |label: usize| long.contains(&label) || rings.contains(&label);
        let (lines, maze) = (both(pieces.grid(&pixels, is_long)?, &pixels), bounds(&pieces, &long));
        let mut within = BitGrid::new(pixels.width(), pixels.height())?;
        maze.ys.clone().for_each(|y| within.fill_run(y, maze.xs.clone()));
        let clearance = Clearance::to(&lines, true)?;
        let halves = clearance.half_widths(&both(within, &clearance.ridges()?));
        // Distances are between the centres of pixels.
        let [corridor, widest] = [0.5, 0.95].map(|share| 2.0 * halves.quantile(share) - 1.0);
        let sharpness = sharpness(&lines, ink, corridor);
        if corridor < NARROWEST || sharpness < 0.2 {
            return Ok(None);
        }
        let figures = figures::take_out(&mut pixels, ink, &maze, corridor)?;
        let pieces = Pieces::of(&grown(&pixels, corridor / 9.0)?, true, Touch::SidesOrCorners)?;
        Ok(Some(Self { ink, lines: pixels, pieces, figures, corridor, widest, sharpness }))
    }

    /// The `main` piece, and those of `others` that reach into its hull or into theirs.
    fn interlocked(&self, main: usize, others: &[usize]) -> Vec<usize> {
        let (mut group, mut hull, mut added) = (vec![main], Hull::EMPTY, 0);
        while added < group.len() {
            let mut inside = vec![0; self.pieces.all.len()];
            for (_, run) in self.pieces.runs().filter(|(label, _)| group[added..].contains(label)) {
                hull.add(run.xs.start, run.y);
                hull.add(run.xs.end - 1, run.y);
            }
            for (label, run) in self.pieces.runs() {
                let is_in = hull.holds(run.xs.start, run.y) && hull.holds(run.xs.end - 1, run.y);
                inside[label] += if is_in { run.xs.len() } else { 0 };
            }
            added = group.len();
            for &other in others {
                if 6 * inside[other] >= self.pieces.all[other].area && !group.contains(&other) {
                    group.push(other);
                }
            }
        }
        group
    }

    /// The rival groups, likeliest first.
    pub fn groups(&self) -> Result<Vec<Group>> {
        let [long, rings] = long_pieces(&self.pieces)?;
        let Some(&main) = long.first() else { return Ok(Vec::new()) };
        // Between narrow paths every piece of field is a wall, and leaving one out makes false doors.
        let area = self.lines.width() as u64 * self.lines.height() as u64;
        if 10 * self.lines.count() > 8 * area {
            return Ok(vec![Group { labels: [long, rings].concat(), points: 0.0 }]);
        }
        let tight = self.interlocked(main, &long);
        let others: Vec<usize> = long.iter().copied().filter(|it| !tight.contains(it)).collect();
        let mut groups = vec![Group { labels: tight, points: 0.0 }];
        if let Some(&second) = others.first() {
            groups.push(Group { labels: long.clone(), points: 0.5 });
            groups.push(Group { labels: self.interlocked(second, &others), points: 0.25 });
        }
        if !rings.is_empty() {
            groups.push(Group { labels: [long, rings].concat(), points: 0.75 });
        }
        Ok(groups)
    }
}

/// The mean step at the edges of the lines, as a share of a full stroke. Lines have sharp edges, and
/// clouds and shadows do not.
fn sharpness(lines: &BitGrid, ink: Ink<'_>, corridor: f32) -> f32 {
    let reach = (corridor as usize / 20).max(2) + 1;
    let (mut edges, mut sum) = (0, 0.0);
    for (row, cols) in lines.all_runs().filter(|(_, cols)| cols.start > 0) {
        edges += 1;
        sum += ink.shading.step(Square::new(row, cols.start), reach).min(1.0);
    }
    sum / edges.max(1) as f32
}
