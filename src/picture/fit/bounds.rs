//! The rectangle of a maze's outer wall, apart from margins, captions and arrows.

use std::ops::Range;

use crate::maze::bits::ones;
use crate::maze::{BitGrid, Direction, Square};

/// Blur can put an outer wall this many lines from the end of its band.
const BLUR: usize = 3;
/// A line that ends a band is an outer wall if this much of it is ink.
const SOLID: f64 = 0.7;
/// A side of the bounds is an outer wall if this much of it is ink. The rest may be doors.
const WALLED: f64 = 0.4;
/// The widths of two parts of a maze may differ by one pixel in this many, and by two at most.
const PIXELS_PER_MISMATCH: usize = 50;
/// Two walled bands are two mazes, unless one is more than so many times the size of the other.
const UNEQUAL: usize = 3;
/// One thing that sticks out of a side may be an arrow, but this many are walls.
const STUBS: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Bounds {
    pub xs: Range<usize>,
    pub ys: Range<usize>,
}

/// Consecutive lines of pixels that have ink, and how far their ink reaches across.
#[derive(Clone)]
struct InkBand {
    along: Range<usize>,
    across: Range<usize>,
}

impl InkBand {
    fn size(&self) -> usize {
        self.along.len().min(self.across.len())
    }
}

/// The largest band of lines, given each line's reach and its number of inked pixels. `None` if
/// another is nearly as large.
fn main_band(
    reaches: impl Iterator<Item = Option<Range<usize>>>,
    ink: impl Fn(usize) -> usize,
) -> Option<InkBand> {
    let join = |band: &mut InkBand, other: &InkBand| {
        band.along.end = other.along.end;
        band.across =
            band.across.start.min(other.across.start)..band.across.end.max(other.across.end);
    };
    let merge = |mut bands: Vec<InkBand>, belongs: &dyn Fn(&InkBand, &InkBand) -> bool| {
        bands.dedup_by(|next, band| belongs(band, next).then(|| join(band, next)).is_some());
        bands
    };
    let line =
        |(at, reach): (usize, Option<_>)| Some(InkBand { along: at..at + 1, across: reach? });
    let lines = reaches.enumerate().filter_map(line).collect();
    let bands = merge(lines, &|band, next| band.along.end == next.along.start);
    // A straight corridor from door to door is also a run of blank lines. So join two bands that
    // are equally wide and each have an outer wall on the far side, which a caption lacks.
    let bands = merge(bands, &|band, next| {
        let slack = (band.across.len() / PIXELS_PER_MISMATCH).min(2);
        let is_wall = |line: usize| ink(line) as f64 >= SOLID * band.across.len() as f64;
        let are_two_mazes = UNEQUAL * band.size().min(next.size()) > band.size().max(next.size())
            && band.along.clone().rev().take(BLUR).any(is_wall)
            && next.along.clone().take(BLUR).any(is_wall);
        !are_two_mazes
            && band.along.clone().take(BLUR).any(is_wall)
            && next.along.clone().rev().take(BLUR).any(is_wall)
            && band.across.start.abs_diff(next.across.start) <= slack
            && band.across.end.abs_diff(next.across.end) <= slack
    });
    let main = bands.iter().max_by_key(|band| band.size())?;
    (bands.iter().filter(|band| 2 * band.size() > main.size()).count() == 1).then(|| main.clone())
}

/// The range from the first ink in a row to the last.
fn reach(inked: &BitGrid, y: usize) -> Option<Range<usize>> {
    let row = inked.row(y);
    let first = row.iter().position(|&word| word != 0)?;
    let last = row.iter().rposition(|&word| word != 0)?;
    let start = 64 * first + row[first].trailing_zeros() as usize;
    Some(start..64 * last + 64 - row[last].leading_zeros() as usize)
}

impl Bounds {
    pub fn whole(inked: &BitGrid) -> Self {
        Self { xs: 0..inked.width(), ys: 0..inked.height() }
    }

    /// The box round all the ink.
    pub fn around(inked: &BitGrid) -> Option<Self> {
        let rows =
            (0..inked.height()).filter_map(|y| Some(Self { xs: reach(inked, y)?, ys: y..y + 1 }));
        rows.reduce(|all, row| Self {
            xs: all.xs.start.min(row.xs.start)..all.xs.end.max(row.xs.end),
            ys: all.ys.start..row.ys.end,
        })
    }

    /// Whether each side has a straight piece of wall along it. An outline made of squares has, and
    /// a curve or a photograph has not.
    pub fn may_be_outline(&self, inked: &BitGrid) -> bool {
        let is_straight = |side: Direction| {
            let [outer, inner] = [0, BLUR as isize].map(|depth| self.side(inked, side, depth));
            let count = |line: &[bool]| line.iter().filter(|&&is_ink| is_ink).count();
            count(&self.side(inked, side, 1)).max(count(&outer)) >= BLUR
                && count(&inner) < inner.len()
        };
        Direction::ALL.into_iter().all(is_straight)
    }

    pub fn shares_side(&self, other: &Self) -> bool {
        let shares_end = |a: &Range<usize>, b: &Range<usize>| a.start == b.start || a.end == b.end;
        shares_end(&self.xs, &other.xs) || shares_end(&self.ys, &other.ys)
    }

    /// The box round the largest thing in the picture.
    pub fn of_largest(inked: &BitGrid) -> Option<Self> {
        let in_row = |y| inked.runs(y, true).flatten().count();
        let rows = main_band((0..inked.height()).map(|y| reach(inked, y)), in_row)?.along;
        let ends =
            first_ink(inked, rows.clone()).into_iter().zip(first_ink(inked, rows.clone().rev()));
        let in_column = |x| rows.clone().filter(|&y| inked.get(Square::new(y, x))).count();
        let band = main_band(ends.map(|(top, bottom)| Some(top?..bottom? + 1)), in_column)?;
        Some(Self { xs: band.along, ys: band.across })
    }

    /// The ink along one side. `depth` counts inward, and is negative outside.
    pub fn side(&self, inked: &BitGrid, side: Direction, depth: isize) -> Vec<bool> {
        let row = |y: usize| self.xs.clone().map(|x| inked.get(Square::new(y, x))).collect();
        let column = |x: usize| self.ys.clone().map(|y| inked.get(Square::new(y, x))).collect();
        match side {
            Direction::North => row(self.ys.start.wrapping_add_signed(depth)),
            Direction::East => column((self.xs.end - 1).wrapping_add_signed(-depth)),
            Direction::South => row((self.ys.end - 1).wrapping_add_signed(-depth)),
            Direction::West => column(self.xs.start.wrapping_add_signed(depth)),
        }
    }

    /// Moves each side in to the outer wall. `None` if that is no rectangle.
    pub fn trimmed(mut self, inked: &BitGrid) -> Option<Self> {
        let least = (self.xs.len() / 2, self.ys.len() / 2);
        let is_wall = |line: Vec<bool>| {
            let ink = line.iter().filter(|&&ink| ink).count();
            // A side that is nearly all door still has its two corners.
            let runs = line.chunk_by(|a, b| a == b).count();
            ink as f64 >= WALLED * line.len() as f64 || runs == 3 && line[0]
        };
        let (mut side, mut settled) = (Direction::North, 0);
        while settled < 4 {
            settled += 1;
            if !is_wall(self.side(inked, side, 0)) {
                match side {
                    Direction::North => self.ys.start += 1,
                    Direction::East => self.xs.end -= 1,
                    Direction::South => self.ys.end -= 1,
                    Direction::West => self.xs.start += 1,
                }
                settled = 0;
            }
            if self.xs.len() <= least.0 || self.ys.len() <= least.1 {
                return None;
            }
            side = side.clockwise(1);
        }
        // Walls that stick out of a side show that it is no outer wall.
        let stubs = |side| {
            let lines = [-1, -2, -3].map(|depth| self.side(inked, side, depth));
            let touching =
                Vec::from_iter((0..lines[0].len()).map(|at| lines.iter().all(|it| it[at])));
            touching.chunk_by(|a, b| a == b).filter(|run| run[0]).count()
        };
        Direction::ALL.into_iter().all(|side| stubs(side) < STUBS).then_some(self)
    }
}

/// For each column, the first of `rows` that has ink in it.
fn first_ink(inked: &BitGrid, rows: impl Iterator<Item = usize>) -> Vec<Option<usize>> {
    let (mut found, mut seen) = (vec![None; inked.width()], vec![0; inked.stride()]);
    for y in rows {
        for (index, (&word, seen)) in inked.row(y).iter().zip(&mut seen).enumerate() {
            ones(word & !*seen).for_each(|bit| found[64 * index + bit] = Some(y));
            *seen |= word;
        }
    }
    found
}
