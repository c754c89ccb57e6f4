//! Independent pieces of work, spread over threads.

use std::num::NonZeroUsize;
use std::panic::resume_unwind;
use std::sync::{Mutex, PoisonError};
use std::thread;

use crate::error::Result;

/// The threads to use: as many as were asked for, but no more than there are cores.
pub(crate) fn threads(wanted: Option<NonZeroUsize>) -> usize {
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    wanted.map_or(cores, |wanted| wanted.get().min(cores))
}

/// Does `here` on this thread and `aside` on another, if the system has one to give.
pub(crate) fn both<Here, Aside: Send>(
    here: impl FnOnce() -> Here,
    aside: impl Fn() -> Aside + Sync,
) -> (Here, Aside) {
    thread::scope(|scope| {
        let other = thread::Builder::new().spawn_scoped(scope, &aside);
        let here = here();
        match other {
            Ok(other) => (here, other.join().unwrap_or_else(|panic| resume_unwind(panic))),
            Err(_) => (here, aside()),
        }
    })
}

/// Does `work` on each job, on up to `threads` threads, of which this is one.
pub(crate) fn each<Job>(
    jobs: impl ExactSizeIterator<Item = Job> + Send,
    threads: usize,
    work: impl Fn(Job) -> Result<()> + Sync,
) -> Result<()> {
    let threads = threads.min(jobs.len());
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    let worker = || std::iter::from_fn(next).try_for_each(&work);
    thread::scope(|scope| {
        // Where the system has no threads to give, as in a browser, fewer do the same work.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, worker).ok();
        let others: Vec<_> = (1..threads).map_while(spawn).collect();
        let mut result = worker();
        for other in others {
            result = result.and(other.join().unwrap_or_else(|panic| resume_unwind(panic)));
        }
        result
    })
}
