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
        Crowd::new(options.visitors).seed(options.seed).threads(options.threads).with_heat();
    let crowd = options.patience.map_or(crowd, |moves| crowd.patience(moves));
    let simulation = detached(py, || {
        let (mut signals, mut interrupt) = (Signals::new(), Ok(()));
        let simulation = crowd.send_watched(maze, |_| {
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
    Ok((
        outcomes,
        Visitor::choices().iter().map(heat).collect(),
        simulation.warnings().iter().map(worded).collect(),
    ))
}

pub fn improve(
    py: Python<'_>,
    draft: &Maze,
    options: &ImproveOptions,
    keep: Option<&Mask>,
) -> Result<Improvement> {
    let mut brief =
        Brief::new().by(choice("by", &options.by)?).seed(options.seed).threads(options.threads);
    brief = brief
        .effort(options.effort.unwrap_or(Brief::EFFORT))
        .changes(options.changes.unwrap_or(usize::MAX));
    if let Some(count) = options.min_shortest {
        brief = brief.min_shortest(count);
    }
    if let Some(keep) = keep {
        brief = brief.keep(keep.0.clone());
    }
    detached(py, || {
        let (mut search, mut signals) = (brief.search(draft)?, Signals::new());
        while search.advance()? {
            signals.check()?;
        }
        Ok(search.best()?)
    })
}
