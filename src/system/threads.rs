//! Spreading work over threads, for the library and for every face.
//!
//! The calling thread always takes part. So where the system has no more threads to give, as in a
//! browser, fewer do the same work.

use std::num::NonZeroUsize;
use std::panic::resume_unwind;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

/// The threads to use: as many as are wanted, but no more than there are cores.
pub fn available(wanted: Option<NonZeroUsize>) -> usize {
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    wanted.map_or(cores, |wanted| wanted.get().min(cores))
}

/// Does `here` on this thread, and `aside` once on each of up to `others` more.
fn run<Here, Aside: Send>(
    others: usize,
    here: impl FnOnce() -> Here,
    aside: &(impl Fn() -> Aside + Sync),
) -> (Here, Vec<Aside>) {
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, aside).ok();
        let others: Vec<_> = (0..others).map_while(spawn).collect();
        let here = here();
        let joined = others.into_iter().map(|other| other.join());
        (here, joined.map(|done| done.unwrap_or_else(|panic| resume_unwind(panic))).collect())
    })
}

/// Does two things at once.
pub fn both<Here, Aside: Send>(
    here: impl FnOnce() -> Here,
    aside: impl Fn() -> Aside + Sync,
) -> (Here, Aside) {
    let (here, mut others) = run(1, here, &aside);
    (here, others.pop().unwrap_or_else(aside))
}

/// Does `work` on each job, on up to `threads` threads.
///
/// # Errors
///
/// That of the earliest job that fails. No job is begun after one has failed.
pub fn each<Job, E: Send>(
    jobs: impl ExactSizeIterator<Item = Job> + Send,
    threads: usize,
    work: impl Fn(Job) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let others = threads.min(jobs.len()).saturating_sub(1);
    let queue = Mutex::new(Some(jobs.enumerate()));
    let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
    let next = || lock().as_mut()?.next();
    let worker = || {
        while let Some((number, job)) = next() {
            if let Err(error) = work(job) {
                *lock() = None;
                return Some((number, error));
            }
        }
        None
    };
    let (own, theirs) = run(others, worker, &worker);
    let earliest = theirs.into_iter().chain([own]).flatten().min_by_key(|(number, _)| *number);
    earliest.map_or(Ok(()), |(_, error)| Err(error))
}

/// Does `work` on each job, and passes the results to `deliver` in the order of the jobs.
///
/// The thread that takes a job also delivers it, so a batch of mazes stays in the cache of the core
/// that read it, and each thread holds one job at a time. To keep the order, each job is sent
/// `deliver` by the job before it, and sends it on to the next.
///
/// # Errors
///
/// The first that `deliver` gives. It is then not sent on, which stops the other threads.
pub fn in_order<Job, Done, E: Send>(
    jobs: impl Iterator<Item = Job> + Send,
    threads: usize,
    work: impl Fn(Job) -> Done + Sync,
    mut deliver: impl FnMut(Done) -> Result<(), E> + Send,
) -> Result<(), E> {
    let (first, turn) = mpsc::sync_channel(1);
    // Sending fails only where no later job is waiting.
    let _ = first.send(&mut deliver);
    let queue = Mutex::new((jobs.fuse(), turn));
    let worker = || loop {
        let (send_on, next_turn) = mpsc::sync_channel(1);
        let Ok(mut queue) = queue.lock() else { return Ok(()) };
        let Some(job) = queue.0.next() else { return Ok(()) };
        let turn = std::mem::replace(&mut queue.1, next_turn);
        drop(queue);
        let done = work(job);
        let Ok(deliver) = turn.recv() else { return Ok(()) };
        deliver(done)?;
        let _ = send_on.send(deliver);
    };
    let (own, theirs) = run(threads.saturating_sub(1), worker, &worker);
    theirs.into_iter().chain([own]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_earliest_failure_is_the_one_reported() {
        let work = |job: u32| if job % 10 == 7 { Err(job) } else { Ok(()) };
        assert_eq!(each(0..1000, 4, work), Err(7));
    }

    #[test]
    fn results_come_in_order_and_end_at_a_failure() {
        let mut delivered = Vec::new();
        let deliver = |square| {
            delivered.push(square);
            if square < 90_000 { Ok(()) } else { Err(square) }
        };
        assert_eq!(in_order(0_u32.., 4, |job| job * job, deliver), Err(90_000));
        assert!(delivered.into_iter().eq((0..=300).map(|job| job * job)));
    }
}
