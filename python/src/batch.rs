//! Work on every maze of an array.

use std::ops::Range;

use candycorn::internal::{Verdict, paint_squares};
use candycorn::rank::{Measure, Measures, Order};
use candycorn::{Choice, Counts, Maze, Unit, Walk};
use numpy::{
    Element, PyArray2, PyArray3, PyArrayMethods, PyReadwriteArrayDyn, PyUntypedArrayMethods,
};
use pyo3::prelude::*;

use crate::answers::answer;
use crate::arrays::Mazes;
use crate::fault::{Fault, Result};
use crate::values::{self, choice};
use crate::work::{detached, shares, spread};

/// Consecutive mazes of a batch, as the contiguous arrays that [`Mazes`] describes.
#[pyclass(frozen, module = "candycorn._native")]
pub struct Block {
    walls: Py<PyArray3<u8>>,
    starts: Py<PyArray2<i64>>,
    exits: Py<PyArray3<i64>>,
    outside: Py<PyArray3<u8>>,
    unit: Unit,
    first: usize,
    threads: usize,
}

impl Block {
    pub fn with_mazes<T>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Mazes<'_>) -> Result<T>,
    ) -> Result<T> {
        let (walls, outside) = (self.walls.bind(py).readonly(), self.outside.bind(py).readonly());
        let (starts, exits) = (self.starts.bind(py).readonly(), self.exits.bind(py).readonly());
        work(&Mazes {
            count: walls.shape()[0],
            walls: walls.as_slice()?,
            outside: outside.as_slice()?,
            size: [walls.shape()[1], walls.shape()[2]],
            starts: starts.as_slice()?,
            start_length: starts.shape()[1],
            exits: exits.as_slice()?,
            exits_shape: [exits.shape()[1], exits.shape()[2]],
            unit: self.unit,
            first: self.first,
        })
    }

    /// Fills `out`, which has an equal part for each maze, on several threads. A maze is as much
    /// work as its walls have squares, or as `squares` if that is more.
    fn spread_over<T: Send>(
        &self,
        py: Python<'_>,
        squares: usize,
        out: &mut [T],
        work: impl Fn(&Mazes<'_>, Range<usize>, &mut [T]) -> Result<()> + Sync,
    ) -> Result<()> {
        if out.is_empty() {
            return Ok(());
        }
        self.with_mazes(py, |mazes| {
            let each = out.len() / mazes.count;
            let (share, ranges) = shares(mazes.count, mazes.area().max(squares).max(each / 16));
            let jobs = out.chunks_mut(each * share).zip(ranges);
            detached(py, || spread(jobs, self.threads, |(out, range)| work(mazes, range, out)))
        })
    }

    /// Gives `work` the index of each maze and its part of `out`.
    fn fill_each<T: Element + Send>(
        &self,
        out: PyReadwriteArrayDyn<'_, T>,
        work: impl Fn(&Mazes<'_>, usize, &mut [T]) -> Result<()> + Sync,
    ) -> Result<()> {
        self.fill_each_of(0, out, work)
    }

    /// The same, where each maze has a map of so many `squares` in place of its walls.
    pub fn fill_each_of<T: Element + Send>(
        &self,
        squares: usize,
        mut out: PyReadwriteArrayDyn<'_, T>,
        work: impl Fn(&Mazes<'_>, usize, &mut [T]) -> Result<()> + Sync,
    ) -> Result<()> {
        self.spread_over(out.py(), squares, out.as_slice_mut()?, |mazes, range, out| {
            mazes.each(range, out, |at, out| work(mazes, at, out))
        })
    }

    /// Gives `work` each maze with its counts. They are solved together, which is faster.
    fn fill_solved<T: Element + Send>(
        &self,
        mut out: PyReadwriteArrayDyn<'_, T>,
        work: impl Fn(&Maze, Counts, &mut [T]) -> Result<()> + Sync,
    ) -> Result<()> {
        self.spread_over(out.py(), 0, out.as_slice_mut()?, |mazes, range, out| {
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
        outside: Py<PyArray3<u8>>,
        unit: &str,
        first: usize,
        threads: usize,
    ) -> Result<Self> {
        Ok(Self { walls, starts, exits, outside, unit: choice("unit", unit)?, first, threads })
    }

    fn maze(&self, py: Python<'_>, index: usize) -> Result<crate::maze::Maze> {
        let maze = self.with_mazes(py, |mazes| detached(py, || mazes.maze(index)));
        Ok(crate::maze::Maze(maze.map_err(|fault| fault.at(self.first + index))?.into()))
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

    fn best_moves(&self, out: PyReadwriteArrayDyn<'_, u8>) -> Result<()> {
        self.fill_each(out, |mazes, index, out| {
            values::write_best_moves(&mazes.layout(index)?, mazes.exits(index)?, out)
        })
    }

    fn images(
        &self,
        routes: Vec<String>,
        scale: usize,
        out: PyReadwriteArrayDyn<'_, u8>,
    ) -> Result<()> {
        let walks = values::walks(&routes)?;
        self.fill_each(out, |mazes, index, out| {
            Ok(paint_squares(&mazes.maze(index)?, &walks, scale, out.as_chunks_mut().0)?)
        })
    }

    fn texts(&self, py: Python<'_>, format: Option<&str>) -> Result<Vec<String>> {
        let mut texts = vec![String::new(); self.walls.bind(py).shape()[0]];
        self.spread_over(py, 0, &mut texts, |mazes, range, out| {
            mazes.each(range, out, |index, out| {
                out[0] = values::text(&mazes.maze(index)?.into(), format)?;
                Ok(())
            })
        })?;
        Ok(texts)
    }

    /// Writes the index of each answer's verdict, its length and its bad step.
    fn score(
        &self,
        answers: Vec<Bound<'_, PyAny>>,
        out: PyReadwriteArrayDyn<'_, i64>,
    ) -> Result<()> {
        let answers = Vec::from_iter(answers.iter().map(answer));
        self.fill_each(out, |mazes, index, out| {
            let score = answers[index].read().score(&mazes.maze(index)?)?;
            let verdict = Verdict::choices().iter().position(|&it| it == score.verdict);
            out.copy_from_slice(
                &[verdict.map(|it| it as u64), score.length, score.bad_step].map(signed),
            );
            Ok(())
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
    fn keys(&self, symmetric: bool, doors: bool, out: PyReadwriteArrayDyn<'_, u64>) -> Result<()> {
        let likeness = values::likeness(symmetric);
        self.fill_each(out, |mazes, index, out| {
            out[0] = match mazes.starts {
                _ if !doors => mazes.layout(index)?.without_doors()?.key(likeness)?,
                [] => mazes.layout(index)?.key(likeness)?,
                _ => mazes.maze(index)?.key(likeness)?,
            };
            Ok(())
        })
    }
}
