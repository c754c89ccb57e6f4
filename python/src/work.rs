//! Running the library without the GIL, so that Ctrl-C is heard and a panic is an ordinary exception.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::fault::{Fault, Result};

/// The squares in one thread's share of a batch, which is about a millisecond of work.
const SQUARES_A_SHARE: usize = 1 << 18;
/// Asking for signals takes the GIL, which other threads may be slow to give up.
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

pub fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    py.detach(|| catch_unwind(AssertUnwindSafe(work))).unwrap_or_else(|panic| {
        let text =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(PyRuntimeError::new_err(format!(
            "a bug in candycorn: {}",
            text.unwrap_or("it panicked")
        ))
        .into())
    })
}

/// Listens for Ctrl-C during long work.
pub struct Ear(Instant);

impl Ear {
    pub fn new() -> Self {
        Self(Instant::now())
    }

    pub fn listen(&mut self) -> Result<()> {
        if self.0.elapsed() > BETWEEN_LOOKS {
            Python::attach(|py| py.check_signals())?;
            self.0 = Instant::now();
        }
        Ok(())
    }
}

/// The ranges of a batch that threads take in turn.
pub fn shares(
    mazes: usize,
    squares: usize,
) -> (usize, impl ExactSizeIterator<Item = Range<usize>>) {
    let share = (SQUARES_A_SHARE / squares.max(1)).clamp(1, 1024);
    (share, (0..mazes).step_by(share).map(move |first| first..mazes.min(first + share)))
}

/// Does `work` on each job, on up to so many threads. Of several faults, that of the earliest job wins.
pub fn spread<Job>(
    jobs: impl ExactSizeIterator<Item = Job> + Send,
    threads: usize,
    work: impl Fn(Job) -> Result<()> + Sync,
) -> Result<()> {
    let threads =
        threads.min(jobs.len()).min(thread::available_parallelism().map_or(1, usize::from));
    let queue = Mutex::new(Some(jobs.enumerate()));
    let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
    let next = || lock().as_mut()?.next();
    let worker = |mut ear: Option<Ear>| -> Option<(usize, Fault)> {
        while let Some((number, job)) = next() {
            if let Err(fault) = work(job).and_then(|()| ear.as_mut().map_or(Ok(()), Ear::listen)) {
                *lock() = None;
                return Some((number, fault));
            }
        }
        None
    };
    thread::scope(|scope| {
        // If the system has no more threads to give, fewer do the same work.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, || worker(None)).ok();
        let others: Vec<_> = (1..threads).map_while(spawn).collect();
        let own = worker(Some(Ear::new()));
        let theirs = others
            .into_iter()
            .filter_map(|it| it.join().unwrap_or_else(|panic| resume_unwind(panic)));
        theirs.chain(own).min_by_key(|(number, _)| *number).map_or(Ok(()), |(_, fault)| Err(fault))
    })
}
