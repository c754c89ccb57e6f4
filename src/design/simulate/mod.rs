//! Sending visitors who choose at random through a maze.
//!
//! Each visitor has its own random numbers, so it makes no difference which thread walks it.
//!
//! A mean that leaves out the longest walks is too low. So unless a patience is set, everyone walks
//! to the exit. If that would take too long, the walks are made again with a lower limit, and the
//! outcome has no mean.

mod outcome;
mod paths;
#[cfg(test)]
mod tests;
mod visitor;
mod walks;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

pub use outcome::Outcome;
pub use visitor::Visitor;

use super::traced::refuse_traced;
use crate::maze::Maze;
use crate::message::{Advice, Choice, Error, Result, Setting};
use crate::solve::Walk;
use crate::system::threads;
use paths::Paths;
use walks::{Limits, Results, Walks};

/// Each visitor takes eight bytes until the median is found.
const MOST_VISITORS: u64 = 100_000_000;

/// The visitors to send through a maze.
///
/// ```
/// use candycorn::design::{Crowd, Visitor};
///
/// let corridor = "5 1 S...E".parse()?;
/// let simulation = Crowd::new(100).seed(7).send(&corridor)?;
/// assert_eq!(simulation.of(Visitor::Wanderer).mean, Some(5.0));
/// # Ok::<(), candycorn::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Crowd {
    visitors: u64,
    seed: u64,
    patience: Option<u64>,
    has_heat: bool,
    threads: Option<NonZeroUsize>,
}

impl Crowd {
    /// So many visitors of each kind, from the seed 1.
    pub fn new(visitors: u64) -> Self {
        Self { visitors, seed: 1, patience: None, has_heat: false, threads: None }
    }

    /// The same seed gives the same visitors, on any machine and any number of threads.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// A visitor gives up after this many moves, and the mean is then of those who arrived. Without
    /// this, a mean is everyone's, and is left out if the walks are too long to finish.
    pub fn patience(self, moves: impl Into<Option<u64>>) -> Self {
        Self { patience: moves.into(), ..self }
    }

    /// Also counts the visits to each position, for [`Simulation::heat`].
    pub fn with_heat(self) -> Self {
        Self { has_heat: true, ..self }
    }

    /// Uses at most this many threads, and not one for each core.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Sends them through `maze`. Memory goes with the positions and the visitors, not the moves.
    ///
    /// # Errors
    ///
    /// If there is no visitor or over 100 million, if the maze is a traced picture, or if memory
    /// runs out.
    pub fn send(&self, maze: &Maze) -> Result<Simulation> {
        self.send_watched(maze, |_| ControlFlow::Continue(()))
    }

    /// [`Crowd::send`], which many times a second tells `watch` how many more visitors are through.
    /// It also fails if `watch` breaks off.
    pub fn send_watched(
        &self,
        maze: &Maze,
        mut watch: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Simulation> {
        refuse_traced(maze, "send visitors through")?;
        if !(1..=MOST_VISITORS).contains(&self.visitors) {
            return Err(Error::limit("the number of visitors must be from 1 to 100 million"));
        }
        let counts = maze.try_solve()?;
        let mut fixed = Vec::new();
        for &walk in Walk::choices() {
            let mut count = maze.count_of(walk, counts)?;
            fixed.push(Outcome::of(walk.name(), 1, count.as_mut_slice()));
        }
        let paths = Paths::of(maze)?;
        let Self { visitors, seed, has_heat, .. } = *self;
        let threads = threads::available(self.threads);
        let mut send = |visitor: Visitor| {
            let walks = Walks { paths: &paths, visitor, visitors, seed, has_heat, threads };
            walks.run(self.patience, counts.shortest().is_some(), Limits::USUAL, &mut watch)
        };
        Ok(Simulation { fixed, random: [send(Visitor::Explorer)?, send(Visitor::Wanderer)?] })
    }
}

/// How a [`Crowd`] fared in one maze.
#[derive(Clone, Debug, PartialEq)]
pub struct Simulation {
    fixed: Vec<Outcome>,
    /// The results of each kind of [`Visitor`], in the order of the kinds.
    random: [Results; 2],
}

impl Simulation {
    /// How far the visitors of one kind walked.
    pub fn of(&self, visitor: Visitor) -> Outcome {
        self.random[visitor as usize].outcome
    }

    /// Each fixed [`Walk`], and then each kind of [`Visitor`].
    pub fn outcomes(&self) -> impl Iterator<Item = Outcome> + '_ {
        self.fixed.iter().copied().chain(Visitor::choices().iter().map(|&kind| self.of(kind)))
    }

    /// How often each position was stepped on, row by row, if [`Crowd::with_heat`] asked for that.
    /// Where the walks were too long to finish, it has only their first steps, and a warning says so.
    pub fn heat(&self, visitor: Visitor) -> Option<&[u64]> {
        self.random[visitor as usize].heat.as_deref()
    }

    /// The moves after which some visitors were stopped although no patience was set, if any were.
    pub(crate) fn stopped_after(&self, visitor: Visitor) -> Option<u64> {
        self.random[visitor as usize].stopped_after
    }

    /// A warning for each kind of visitor whose figures do not cover every walk to its end.
    pub fn warnings(&self) -> Vec<Advice> {
        let warning = |results: &Results| {
            let Outcome { visitor, visitors, gave_up, mean, .. } = results.outcome;
            let some = format!("{gave_up} of {visitors} {visitor}s");
            let text = match results.stopped_after {
                Some(moves) => {
                    let heat =
                        results.heat.as_ref().map(|_| ", and the heat map has only those steps");
                    let result = format!("so there is no mean{}", heat.unwrap_or_default());
                    format!("{some} were still walking after {moves} steps, {result}")
                }
                None if gave_up > 0 && mean.is_some() => {
                    format!("{some} gave up, and the mean leaves them out")
                }
                None => return None,
            };
            Some(Advice::new(text).see(&[Setting::Patience]))
        };
        self.random.iter().filter_map(warning).collect()
    }
}
