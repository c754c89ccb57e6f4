//! Work on every maze of an array.

use std::ops::Range;

use candycorn::rank::{Measure, Measures, Order};
use candycorn::{Choice, Counts, Layout, Likeness, Maze, Position, Unit, Walk};
use numpy::{
    Element, PyArray2, PyArray3, PyArrayMethods, PyReadwriteArrayDyn, PyUntypedArrayMethods,
};
use pyo3::prelude::*;

use crate::fault::{Fault, Result};
use crate::values::{self, choice};
use crate::work::{detached, shares, spread};

/// Consecutive mazes of a batch, as contiguous arrays.
#[pyclass(frozen, module = "candycorn._native")]
pub struct Block {
    walls: Py<PyArray3<u8>>,
    /// With a row for each maze, or one for all.
    starts: Py<PyArray2<i64>>,
    exits: Py<PyArray3<i64>>,
    unit: Unit,
    /// The index of its first maze in the whole batch.
    first: usize,
    threads: usize,
}

/// A block's arrays as slices, which can be used without the GIL.
struct Mazes<'a> {
    block: &'a Block,
    walls: &'a [u8],
    size: [usize; 2],
    starts: &'a [i64],
    exits: &'a [i64],
    exits_each: usize,
}

impl Mazes<'_> {
    fn layout(&self, index: usize) -> Result<Layout> {
        let area = self.size[0] * self.size[1];
        values::layout(self.block.unit, self.size, &self.walls[index * area..][..area])
    }

    fn exits(&self, index: usize) -> Result<Vec<Position>> {
        let length = 2 * self.exits_each;
        let own = &self.exits[index * length % self.exits.len().max(1)..][..length];
        own.chunks(2).map(|exit| values::position("exit", exit[0], exit[1])).collect()
    }

    fn maze(&self, index: usize) -> Result<Maze> {
        let (layout, start) =
            (self.layout(index)?, &self.starts[2 * index % self.starts.len().max(1)..]);
        let [row, col, ..] = *start else {
            return Err(Fault::Argument("give its start".to_owned()));
        };
        let start = layout.end_at(values::position("start", row, col)?);
        let exits: Vec<_> =
            self.exits(index)?.into_iter().map(|exit| layout.end_at(exit)).collect();
        Ok(Maze::with_ends(layout, start, exits)?)
    }

    /// Gives `work` each maze of `range` and its part of `out`.
    fn each<T>(
        &self,
        range: Range<usize>,
        out: &mut [T],
        mut work: impl FnMut(usize, &mut [T]) -> Result<()>,
    ) -> Result<()> {
        let parts = out.chunks_mut(out.len() / range.len());
        range.zip(parts).try_for_each(|(index, out)| {
            work(index, out).map_err(|fault| fault.at(self.block.first + index))
        })
    }
}

impl Block {
    /// Fills `out`, which has an equal part for each maze.
    fn fill<T: Element + Send>(
        &self,
        mut out: PyReadwriteArrayDyn<'_, T>,
        work: impl Fn(&Mazes<'_>, Range<usize>, &mut [T]) -> Result<()> + Sync,
    ) -> Result<()> {
        let py = out.py();
        let walls = self.walls.bind(py).readonly();
        let (starts, exits) = (self.starts.bind(py).readonly(), self.exits.bind(py).readonly());
        let (count, size) = (walls.shape()[0], [walls.shape()[1], walls.shape()[2]]);
        let (walls, starts, exits_each, exits) =
            (walls.as_slice()?, starts.as_slice()?, exits.shape()[1], exits.as_slice()?);
        let (mazes, out) =
            (Mazes { block: self, walls, size, starts, exits, exits_each }, out.as_slice_mut()?);
        if out.is_empty() {
            return Ok(());
        }
        let (share, ranges) = shares(count, size[0] * size[1]);
        let jobs = out.chunks_mut(out.len() / count * share).zip(ranges);
        detached(py, || spread(jobs, self.threads, |(out, range)| work(&mazes, range, out)))
    }

    /// Gives `work` the index of each maze and its part of `out`.
    fn fill_each<T: Element + Send>(
        &self,
        out: PyReadwriteArrayDyn<'_, T>,
        work: impl Fn(&Mazes<'_>, usize, &mut [T]) -> Result<()> + Sync,
    ) -> Result<()> {
        self.fill(out, |mazes, range, out| mazes.each(range, out, |at, out| work(mazes, at, out)))
    }

    /// Gives `work` each maze with its counts. They are solved together, which is faster.
    fn fill_solved<T: Element + Send>(
        &self,
        out: PyReadwriteArrayDyn<'_, T>,
        work: impl Fn(&Maze, Counts, &mut [T]) -> Result<()> + Sync,
    ) -> Result<()> {
        self.fill(out, |mazes, range, out| {
            let mut made = Vec::with_capacity(range.len());
            mazes.each(range.clone(), out, |at, _| mazes.maze(at).map(|maze| made.push(maze)))?;
            let mut solved = made.iter().zip(candycorn::try_solve_all(&made));
            mazes.each(range, out, |_, out| {
                solved.next().map_or(Ok(()), |(maze, counts)| work(maze, counts?, out))
            })
        })
    }
}

fn signed(count: Option<u64>) -> i64 {
    count.map_or(-1, |count| count as i64)
}

#[pymethods]
impl Block {
    #[new]
    fn new(
        walls: Py<PyArray3<u8>>,
        starts: Py<PyArray2<i64>>,
        exits: Py<PyArray3<i64>>,
        unit: &str,
        first: usize,
        threads: usize,
    ) -> Result<Self> {
        Ok(Self { walls, starts, exits, unit: choice("unit", unit)?, first, threads })
    }

    fn solve(&self, out: PyReadwriteArrayDyn<'_, i64>) -> Result<()> {
        self.fill_solved(out, |_, counts, out| {
            out.copy_from_slice(&[counts.left(), counts.right(), counts.shortest()].map(signed));
            Ok(())
        })
    }

    fn measures(&self, out: PyReadwriteArrayDyn<'_, i64>) -> Result<()> {
        self.fill_solved(out, |maze, counts, out| {
            let measures = Measures::try_of(maze, counts)?;
            for (out, &measure) in out.iter_mut().zip(Measure::choices()) {
                *out = signed(measures.get(measure));
            }
            Ok(())
        })
    }

    fn order(&self, by: &str, reverse: bool, out: PyReadwriteArrayDyn<'_, u64>) -> Result<()> {
        let order = Order::by(choice("by", by)?);
        let order = if reverse { order.reversed() } else { order };
        self.fill_solved(out, |maze, counts, out| {
            out[0] = order.try_key(maze, counts)?.into();
            Ok(())
        })
    }

    fn distances(&self, out: PyReadwriteArrayDyn<'_, u32>) -> Result<()> {
        self.fill_each(out, |mazes, index, out| {
            Ok(mazes.layout(index)?.write_distances(mazes.exits(index)?, out)?)
        })
    }

    fn next_moves(&self, out: PyReadwriteArrayDyn<'_, u8>) -> Result<()> {
        self.fill_each(out, |mazes, index, out| {
            Ok(mazes.layout(index)?.write_next_moves(mazes.exits(index)?, out)?)
        })
    }

    fn shortest_routes(&self, out: PyReadwriteArrayDyn<'_, i32>) -> Result<()> {
        self.fill_each(out, |mazes, index, out| {
            let maze = mazes.maze(index)?;
            let mut route = maze.route(Walk::Shortest)?;
            for out in out.chunks_mut(2) {
                let pair = route.next().map_or([-1; 2], |at| [at.row() as i32, at.col() as i32]);
                out.copy_from_slice(&pair);
            }
            let needed = out.len() / 2 + route.count();
            if needed > out.len() / 2 {
                return Err(Fault::Argument(format!("its route needs length={needed} or more")));
            }
            Ok(())
        })
    }

    /// Writes each maze's key, which covers only the walls if the block has no starts.
    fn keys(&self, symmetric: bool, out: PyReadwriteArrayDyn<'_, u64>) -> Result<()> {
        let likeness = if symmetric { Likeness::Symmetric } else { Likeness::Exact };
        self.fill_each(out, |mazes, index, out| {
            out[0] = match mazes.starts {
                [] => mazes.layout(index)?.key(likeness)?,
                _ => mazes.maze(index)?.key(likeness)?,
            };
            Ok(())
        })
    }
}
