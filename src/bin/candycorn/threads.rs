//! The option `--threads`.

use std::num::NonZeroUsize;

use anyhow::Result;
use candycorn::internal::threads;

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

    pub fn count(&self) -> usize {
        threads::available(self.threads)
    }

    /// [`threads::in_order`] on this many threads.
    pub fn in_order<Job, Done>(
        &self,
        jobs: impl Iterator<Item = Job> + Send,
        work: impl Fn(Job) -> Done + Sync,
        deliver: impl FnMut(Done) -> Result<()> + Send,
    ) -> Result<()> {
        threads::in_order(jobs, self.count(), work, deliver)
    }
}
