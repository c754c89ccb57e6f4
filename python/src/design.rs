//! Simulating visitors and improving a layout, both of which answer Ctrl-C.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use candycorn::design::{Brief, Crowd, Improvement, Visitor};
use candycorn::{Choice, Maze};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::fault::{Result, worded};
use crate::values::{Mask, choice};
use crate::work::{Signals, detached};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct SimulateOptions {
    visitors: u64,
    seed: u64,
    patience: Option<u64>,
    threads: NonZeroUsize,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct ImproveOptions {
    by: String,
    changes: Option<usize>,
    min_shortest: Option<u64>,
    seed: u64,
    effort: Option<u64>,
    threads: NonZeroUsize,
}

/// The outcomes as JSON, each kind's visits to each position, and the warnings.
pub type Simulated = (String, Vec<(&'static str, Py<PyArray1<u64>>)>, Vec<String>);

pub fn simulate(py: Python<'_>, maze: &Maze, options: &SimulateOptions) -> Result<Simulated> {
    let crowd =
        Crowd::new(options.visitors).seed(options.seed).patience(options.patience).with_heat();
    let simulation = detached(py, || {
        let (mut signals, mut interrupt) = (Signals::new(), Ok(()));
        let simulation = crowd.threads(options.threads).send_watched(maze, |_| {
            interrupt = signals.check();
            if interrupt.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        interrupt?;
        Ok(simulation?)
    })?;
    let heat = |&kind: &Visitor| {
        (kind.name(), PyArray1::from_slice(py, simulation.heat(kind).unwrap_or_default()).unbind())
    };
    let outcomes = serde_json::to_string(&simulation.outcomes().collect::<Vec<_>>())?;
    let warnings = simulation.warnings().iter().map(worded).collect();
    Ok((outcomes, Visitor::choices().iter().map(heat).collect(), warnings))
}

pub fn improve(
    py: Python<'_>,
    draft: &Maze,
    options: &ImproveOptions,
    keep: Option<&Mask>,
) -> Result<Improvement> {
    let brief = Brief::new()
        .by(choice("by", &options.by)?)
        .seed(options.seed)
        .threads(options.threads)
        .effort(options.effort.unwrap_or(Brief::EFFORT))
        .changes(options.changes.unwrap_or(usize::MAX))
        .min_shortest(options.min_shortest)
        .keep(keep.map(|keep| keep.0.clone()));
    detached(py, || {
        let (mut search, mut signals) = (brief.search(draft)?, Signals::new());
        while search.advance()? {
            signals.check()?;
        }
        Ok(search.best()?)
    })
}
