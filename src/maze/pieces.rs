//! Connected components, called pieces, of the runs of pixels in a grid.
//!
//! Each run is joined to those in the row above it that it overlaps, with a union-find. So the work
//! goes with the number of runs, which is far smaller than the number of pixels.

use std::ops::Range;

use super::bits::BitGrid;
use super::regions::Regions;
use crate::message::Result;
use crate::system::memory;

/// Consecutive pixels of a row that are of one `kind`, which is `()` for bits and paint in a picture.
#[derive(Clone, Debug)]
pub(crate) struct Run<K> {
    pub kind: K,
    pub y: usize,
    pub xs: Range<usize>,
}

/// Appends a run, or lengthens the last one if the new run continues it.
pub(crate) fn push_run<K: PartialEq>(runs: &mut Vec<Run<K>>, run: Run<K>) -> Result<()> {
    match runs.last_mut() {
        Some(last) if (&last.kind, last.y, last.xs.end) == (&run.kind, run.y, run.xs.start) => {
            // Paints of one hue are equal, whatever their exact colours. A run's first two pixels
            // may be blended with the background, so it takes the colour of its third.
            if last.xs.len() <= 2 {
                last.kind = run.kind;
            }
            last.xs.end = run.xs.end;
        }
        _ => memory::push(runs, run)?,
    }
    Ok(())
}

#[derive(Clone, Debug)]
pub(crate) struct Piece<K = ()> {
    /// The kind of its longest run.
    pub kind: K,
    pub xs: Range<usize>,
    pub ys: Range<usize>,
    pub area: usize,
    /// Half its perimeter, which is about the length of a level or upright line.
    pub length: usize,
    longest_run: usize,
}

impl<K> Piece<K> {
    /// The x and the y of the middle of its bounding box.
    pub fn centre(&self) -> [f64; 2] {
        [&self.xs, &self.ys].map(|range| (range.start + range.end) as f64 / 2.0)
    }

    /// The same piece, without its kind.
    pub fn plain(&self) -> Piece {
        let Self { xs, ys, area, length, longest_run, .. } = self;
        Piece {
            kind: (),
            xs: xs.clone(),
            ys: ys.clone(),
            area: *area,
            length: *length,
            longest_run: *longest_run,
        }
    }

    /// Makes another piece a part of this one.
    pub fn take_in(&mut self, other: &Self) {
        self.xs = self.xs.start.min(other.xs.start)..self.xs.end.max(other.xs.end);
        self.ys = self.ys.start.min(other.ys.start)..self.ys.end.max(other.ys.end);
        self.area += other.area;
        self.length += other.length;
    }

    /// The longer side of its bounding box.
    pub fn extent(&self) -> usize {
        self.xs.len().max(self.ys.len())
    }

    /// The shorter side of its bounding box.
    pub fn breadth(&self) -> usize {
        self.xs.len().min(self.ys.len())
    }

    /// The share of its bounding box that it covers.
    pub fn fill(&self) -> f64 {
        self.area as f64 / (self.xs.len() as f64 * self.ys.len() as f64)
    }
}

/// How two pixels must touch to be in one piece. Corners join a drawn line, so that a diagonal stays
/// whole. They do not join floor, since no move is diagonal.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Touch {
    Sides,
    SidesOrCorners,
}

/// Pieces in reading order, and their runs.
pub(crate) struct Pieces<K = ()> {
    pub all: Vec<Piece<K>>,
    runs: Vec<Run<K>>,
    /// The number of each run's piece.
    labels: Vec<usize>,
}

impl<K: Copy + PartialEq> Pieces<K> {
    /// Finds the pieces of `runs`, which must be in reading order.
    pub fn of_runs(runs: Vec<Run<K>>, touch: Touch) -> Result<Self> {
        let margin = usize::from(touch == Touch::SidesOrCorners);
        let mut regions = Regions::new(runs.len())?;
        let mut overlap_above = memory::filled(0, runs.len())?;
        let mut first_above = 0;
        for (index, run) in runs.iter().enumerate() {
            // This is true of a run that neither this run nor any later one can touch.
            let is_passed =
                |other: &Run<K>| (other.y + 1, other.xs.end + margin) <= (run.y, run.xs.start);
            while is_passed(&runs[first_above]) {
                first_above += 1;
            }
            for (other, above) in runs.iter().enumerate().skip(first_above) {
                if above.y + 1 != run.y || above.xs.start >= run.xs.end + margin {
                    break;
                }
                if above.kind == run.kind {
                    regions.join(other, index);
                    overlap_above[index] +=
                        (above.xs.start.max(run.xs.start)..above.xs.end.min(run.xs.end)).len();
                }
            }
        }

        let (mut all, mut labels) = (Vec::new(), memory::filled(0, runs.len())?);
        for (index, Run { kind, y, xs }) in runs.iter().enumerate() {
            let first = regions.root(index);
            if first == index {
                labels[index] = all.len();
                let (xs, ys) = (xs.clone(), *y..*y);
                let piece = Piece { kind: *kind, xs, ys, area: 0, length: 0, longest_run: 0 };
                memory::push(&mut all, piece)?;
            }
            labels[index] = labels[first];
            let piece: &mut Piece<K> = &mut all[labels[index]];
            piece.xs = piece.xs.start.min(xs.start)..piece.xs.end.max(xs.end);
            piece.ys.end = y + 1;
            piece.area += xs.len();
            // A run adds its width and 1 to the half perimeter, less what it shares with the row above.
            piece.length += 1 + xs.len() - overlap_above[index];
            if xs.len() > piece.longest_run {
                (piece.kind, piece.longest_run) = (*kind, xs.len());
            }
        }
        Ok(Self { all, runs, labels })
    }

    /// Each run, with the number of its piece.
    pub fn runs(&self) -> impl Iterator<Item = (usize, &Run<K>)> {
        self.labels.iter().copied().zip(&self.runs)
    }

    /// Counts the pixels of each piece for whose x and y `is_counted` holds.
    pub fn tally(&self, is_counted: impl Fn(usize, usize) -> bool) -> Result<Vec<usize>> {
        let mut tallies = memory::filled(0, self.all.len())?;
        for (label, run) in self.runs() {
            tallies[label] += run.xs.clone().filter(|&x| is_counted(x, run.y)).count();
        }
        Ok(tallies)
    }

    /// Counts the pixels of each piece that are set in `grid`, which must be of the same size.
    pub fn tally_in(&self, grid: &BitGrid) -> Result<Vec<usize>> {
        let mut tallies = memory::filled(0, self.all.len())?;
        for (label, run) in self.runs() {
            tallies[label] += grid.count_run(run.y, run.xs.clone());
        }
        Ok(tallies)
    }

    /// Draws the pieces whose numbers are wanted into a new grid as large as `like`.
    pub fn grid(&self, like: &BitGrid, is_wanted: impl Fn(usize) -> bool) -> Result<BitGrid> {
        let mut grid = BitGrid::new(like.width(), like.height())?;
        for (_, run) in self.runs().filter(|(label, _)| is_wanted(*label)) {
            grid.fill_run(run.y, run.xs.clone());
        }
        Ok(grid)
    }
}

impl Pieces {
    /// The pieces of the bits that are `value`.
    pub fn of(grid: &BitGrid, value: bool, touch: Touch) -> Result<Self> {
        let mut runs = Vec::new();
        for y in 0..grid.height() {
            memory::reserve(&mut runs, grid.width().div_ceil(2))?;
            runs.extend(grid.runs(y, value).map(|xs| Run { kind: (), y, xs }));
        }
        Self::of_runs(runs, touch)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::rng::Rng;
    use crate::maze::Square;
    use crate::solve::tile_search::reachable;

    #[test]
    fn a_piece_is_what_a_search_reaches() {
        let rng = &mut Rng::new(1, 0);
        for width in [1, 7, 64, 70] {
            let maze = crate::generate::samples::field((width, 20), 0.45, rng);
            let pieces = Pieces::of(maze.floor(), true, Touch::Sides).unwrap();
            for (label, run) in pieces.runs() {
                let reached = reachable(maze.floor(), Square::new(run.y, run.xs.start)).unwrap();
                assert_eq!(pieces.grid(maze.floor(), |other| other == label).unwrap(), reached);
                assert_eq!(pieces.all[label].area as u64, reached.count());
            }
        }
    }

    #[test]
    fn a_slanted_line_is_whole_only_by_its_corners() {
        let mut grid = BitGrid::new(5, 5).unwrap();
        (0..5).for_each(|step| grid.set(Square::new(step, 4 - step), true));
        assert_eq!(Pieces::of(&grid, true, Touch::Sides).unwrap().all.len(), 5);
        let [line] = &Pieces::of(&grid, true, Touch::SidesOrCorners).unwrap().all[..] else {
            panic!()
        };
        assert_eq!((line.area, line.length, line.extent()), (5, 10, 5));
    }
}
