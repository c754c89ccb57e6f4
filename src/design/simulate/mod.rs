//! Sending visitors who choose at random through a maze.
//!
//! Each visitor has dice of its own, so it makes no difference which thread walks it.

mod outcome;
mod paths;
#[cfg(test)]
mod tests;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

pub use outcome::Outcome;

use crate::generate::dice::Dice;
use crate::maze::Maze;
use crate::message::{Advice, Choice, Error, Result, Setting};
use crate::solve::Walk;
use crate::system::{memory, threads};
use paths::Paths;

/// A thread reports back after about this many moves, which is a few hundredths of a second.
const MOVES_A_ROUND: u64 = 1 << 22;
/// Each takes eight bytes until the median is found.
const MOST_VISITORS: u64 = 100_000_000;

/// A kind of visitor who chooses at random.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Visitor {
    /// Takes an unvisited neighbour. Where there is none, goes back the way that it first came.
    Explorer,
    /// Takes any way but the one that it came by, and turns round only in a dead end.
    Wanderer,
}

impl Choice for Visitor {
    fn choices() -> &'static [Self] {
        &[Self::Explorer, Self::Wanderer]
    }

    fn name(self) -> &'static str {
        match self {
            Self::Explorer => "explorer",
            Self::Wanderer => "wanderer",
        }
    }
}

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
    patience: u64,
    has_heat: bool,
    threads: Option<NonZeroUsize>,
}

impl Crowd {
    /// The moves after which a visitor gives up, unless [`Crowd::patience`] sets another number.
    pub const PATIENCE: u64 = 1_000_000;

    /// So many visitors of each kind, from the seed 1.
    pub fn new(visitors: u64) -> Self {
        Self { visitors, seed: 1, patience: Self::PATIENCE, has_heat: false, threads: None }
    }

    /// The same seed gives the same visitors, on any machine and any number of threads.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// A visitor gives up after this many moves.
    pub fn patience(self, moves: u64) -> Self {
        Self { patience: moves, ..self }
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
    ///
    /// # Errors
    ///
    /// As for [`Crowd::send`], and if `watch` breaks off.
    pub fn send_watched(
        &self,
        maze: &Maze,
        mut watch: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Simulation> {
        super::refuse_traced(maze, "send visitors through")?;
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
        let mut send = |visitor: Visitor| {
            if counts.shortest().is_none() && !self.has_heat {
                let outcome = Outcome::of(visitor.name(), self.visitors, &mut []);
                return Ok(Throng { outcome, heat: None });
            }
            self.send_kind(visitor, &paths, &mut watch)
        };
        let (explorers, wanderers) = (send(Visitor::Explorer)?, send(Visitor::Wanderer)?);
        Ok(Simulation { fixed, explorers, wanderers })
    }

    fn send_kind(
        &self,
        visitor: Visitor,
        paths: &Paths,
        watch: &mut impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Throng> {
        let threads = threads::available(self.threads);
        let mut gates = (0..threads).map(|_| Gate::new(self, paths)).collect::<Result<Vec<_>>>()?;
        let (queue, mut through) = (AtomicU64::new(0), 0);
        while through < self.visitors {
            threads::each(gates.iter_mut(), threads, |gate| gate.admit(visitor, &queue))?;
            let now = queue.load(Ordering::Relaxed).min(self.visitors);
            if watch(now - std::mem::replace(&mut through, now)).is_break() {
                return Err(Error::unsupported("the simulation was stopped"));
            }
        }
        let mut all = gates.swap_remove(0);
        for gate in gates {
            memory::reserve(&mut all.counts, gate.counts.len())?;
            all.counts.extend(gate.counts);
            for (total, visits) in all.heat.iter_mut().zip(gate.heat) {
                *total += visits;
            }
        }
        let outcome = Outcome::of(visitor.name(), self.visitors, &mut all.counts);
        Ok(Throng { outcome, heat: self.has_heat.then_some(all.heat) })
    }
}

/// One thread's share of the visitors.
struct Gate<'a> {
    crowd: &'a Crowd,
    paths: &'a Paths,
    memory: paths::Memory,
    /// Of those who arrived.
    counts: Vec<u64>,
    /// Empty unless it is wanted.
    heat: Vec<u64>,
}

impl<'a> Gate<'a> {
    fn new(crowd: &'a Crowd, paths: &'a Paths) -> Result<Self> {
        let heat = memory::filled(0, if crowd.has_heat { paths.len() } else { 0 })?;
        Ok(Self { crowd, paths, memory: paths.memory()?, counts: Vec::new(), heat })
    }

    /// Takes visitors by their numbers from `queue`, for one round.
    fn admit(&mut self, visitor: Visitor, queue: &AtomicU64) -> Result<()> {
        let Crowd { visitors, seed, patience, .. } = *self.crowd;
        let mut moves = 0;
        while moves < MOVES_A_ROUND {
            let number = queue.fetch_add(1, Ordering::Relaxed);
            if number >= visitors {
                break;
            }
            let tread = |position: usize| {
                if let Some(visits) = self.heat.get_mut(position) {
                    *visits += 1;
                }
            };
            let dice = &mut Dice::new(seed, number);
            let visit = match visitor {
                Visitor::Explorer => self.paths.explore(patience, dice, &mut self.memory, tread)?,
                Visitor::Wanderer => self.paths.wander(patience, dice, tread),
            };
            moves += visit.count;
            if visit.has_arrived {
                memory::reserve(&mut self.counts, 1)?;
                self.counts.push(visit.count);
            }
        }
        Ok(())
    }
}

/// All the visitors of one kind.
#[derive(Clone, Debug, PartialEq)]
struct Throng {
    outcome: Outcome,
    heat: Option<Vec<u64>>,
}

/// How a [`Crowd`] fared in one maze.
#[derive(Clone, Debug, PartialEq)]
pub struct Simulation {
    fixed: Vec<Outcome>,
    explorers: Throng,
    wanderers: Throng,
}

impl Simulation {
    fn throng(&self, visitor: Visitor) -> &Throng {
        match visitor {
            Visitor::Explorer => &self.explorers,
            Visitor::Wanderer => &self.wanderers,
        }
    }

    /// How far the visitors of one kind walked.
    pub fn of(&self, visitor: Visitor) -> Outcome {
        self.throng(visitor).outcome
    }

    /// Each fixed [`Walk`], and then each kind of [`Visitor`].
    pub fn outcomes(&self) -> impl Iterator<Item = Outcome> + '_ {
        self.fixed.iter().copied().chain(Visitor::choices().iter().map(|&kind| self.of(kind)))
    }

    /// How often each position was stepped on, row by row, if [`Crowd::with_heat`] asked for that.
    pub fn heat(&self, visitor: Visitor) -> Option<&[u64]> {
        self.throng(visitor).heat.as_deref()
    }

    /// A warning for each kind whose mean leaves out visitors who gave up.
    pub fn warnings(&self) -> Vec<Advice> {
        let partial = self.outcomes().filter(|it| it.gave_up > 0 && it.mean.is_some());
        let warn = |Outcome { visitor, visitors, gave_up, .. }| {
            let text =
                format!("{gave_up} of {visitors} {visitor}s gave up, and the mean leaves them out");
            Advice::new(text).see(&[Setting::Patience])
        };
        partial.map(warn).collect()
    }
}
