//! Work on several threads whose results come out in order.
//!
//! Each thread takes a job, does it and delivers it itself, so a batch of mazes stays in the cache
//! of the core that read it, and memory is one job a thread. The right to deliver is a baton that
//! each job hands to the next; a thread that fails drops it, which stops the others.

use std::num::NonZeroUsize;
use std::panic::resume_unwind;
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::Result;

#[derive(clap::Args)]
pub struct Threads {
    /// Use at most this many threads [default: one a core]
    #[arg(long, value_name = "N", value_parser = crate::values::whole::<NonZeroUsize>)]
    threads: Option<NonZeroUsize>,
}

impl Threads {
    /// The limit, for work that the library spreads by itself.
    pub fn most(&self) -> NonZeroUsize {
        self.threads.unwrap_or(NonZeroUsize::MAX)
    }

    /// More threads than cores would only take memory.
    pub fn count(&self) -> usize {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.threads.map_or(cores, |threads| threads.get().min(cores))
    }

    /// Does `work` on each job, and passes the results to `deliver` in the order of the jobs.
    pub fn in_order<Job, Done>(
        &self,
        jobs: impl Iterator<Item = Job> + Send,
        work: impl Fn(Job) -> Done + Sync,
        mut deliver: impl FnMut(Done) -> Result<()> + Send,
    ) -> Result<()> {
        let (first, turn) = mpsc::sync_channel(1);
        // A baton that cannot be passed has nobody waiting for it.
        let _ = first.send(&mut deliver);
        let queue = Mutex::new((jobs.fuse(), turn));
        let worker = || loop {
            let (pass_on, next_turn) = mpsc::sync_channel(1);
            let Ok(mut queue) = queue.lock() else { return Ok(()) };
            let Some(job) = queue.0.next() else { return Ok(()) };
            let turn = std::mem::replace(&mut queue.1, next_turn);
            drop(queue);
            let done = work(job);
            let Ok(deliver) = turn.recv() else { return Ok(()) };
            deliver(done)?;
            let _ = pass_on.send(deliver);
        };
        thread::scope(|scope| {
            // If the system has no more threads to give, fewer do the same work.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, worker).ok();
            let others: Vec<_> = (1..self.count()).map_while(spawn).collect();
            let mut result = worker();
            for other in others {
                result = result.and(other.join().unwrap_or_else(|panic| resume_unwind(panic)));
            }
            result
        })
    }
}
