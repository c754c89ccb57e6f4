//! Running the library without the GIL, so that Ctrl-C works and a panic is an ordinary exception.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use candycorn::internal::threads;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::fault::Result;

/// A thread takes this many squares of a batch at a time, which is about a millisecond of work.
const SQUARES_A_SHARE: usize = 1 << 18;
/// Checking for signals takes the GIL, which may mean a wait, so it is done only this often.
const CHECK_INTERVAL: Duration = Duration::from_millis(50);

pub fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    py.detach(|| catch_unwind(AssertUnwindSafe(work))).unwrap_or_else(|panic| {
        let text =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        let message = format!("a bug in candycorn: {}", text.unwrap_or("it panicked"));
        Err(PyRuntimeError::new_err(message).into())
    })
}

/// As [`detached`], for work that cannot look for Ctrl-C. After one, it is left to end by itself.
pub fn abandonable<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    detached(py, || {
        let (running, ended) = mpsc::channel::<()>();
        let worker = thread::spawn(move || (work(), drop(running)).0);
        while ended.recv_timeout(CHECK_INTERVAL) == Err(mpsc::RecvTimeoutError::Timeout) {
            Python::attach(|py| py.check_signals())?;
        }
        worker.join().unwrap_or_else(|panic| resume_unwind(panic))
    })
}

/// Looks for Ctrl-C now and then, during long work.
pub struct Signals(Instant);

impl Signals {
    pub fn new() -> Self {
        Self(Instant::now())
    }

    pub fn check(&mut self) -> Result<()> {
        if self.0.elapsed() > CHECK_INTERVAL {
            Python::attach(|py| py.check_signals())?;
            self.0 = Instant::now();
        }
        Ok(())
    }
}

/// The ranges of a batch that threads take in turn.
pub fn shares(mazes: usize, squares: usize) -> (usize, Vec<Range<usize>>) {
    let share = (SQUARES_A_SHARE / squares.max(1)).clamp(1, 1024);
    (share, (0..mazes).step_by(share).map(|first| first..mazes.min(first + share)).collect())
}

/// [`threads::each`], with a look for Ctrl-C between jobs.
pub fn spread<Job>(
    jobs: impl ExactSizeIterator<Item = Job> + Send,
    threads: usize,
    work: impl Fn(Job) -> Result<()> + Sync,
) -> Result<()> {
    // Python runs signal handlers only on its own thread.
    let (caller, signals) = (thread::current().id(), Mutex::new(Signals::new()));
    threads::each(jobs, threads::available(NonZeroUsize::new(threads)), |job| {
        work(job)?;
        if thread::current().id() == caller {
            signals.lock().unwrap_or_else(PoisonError::into_inner).check()?;
        }
        Ok(())
    })
}
