//! Walking all the visitors of one kind, on several threads and in a bounded time.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use super::outcome::Outcome;
use super::paths::{ExplorerMemory, Paths};
use super::visitor::Visitor;
use crate::generate::rng::Rng;
use crate::message::{Choice, Error, Result};
use crate::system::{memory, threads};

/// A thread reports back after about this many moves, which is a few hundredths of a second.
const MOVES_PER_ROUND: u64 = 1 << 22;

/// The numbers of moves that bound the time when no patience is set.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// The walks are too long to finish if any one is longer than this.
    pub longest: u64,
    /// They are also too long if their mean is over this. A group under 100 is given the total of 100.
    pub mean: u64,
    /// Each visitor is then stopped after this many.
    pub fallback: u64,
}

impl Limits {
    pub const USUAL: Self = Self { longest: 50_000_000, mean: 4_000_000, fallback: 1_000_000 };
}

/// The results of all the visitors of one kind.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Results {
    pub outcome: Outcome,
    pub heat: Option<Vec<u64>>,
    /// [`Limits::fallback`], if it stopped anyone.
    pub stopped_after: Option<u64>,
}

/// The walks to make.
pub(super) struct Walks<'a> {
    pub paths: &'a Paths,
    pub visitor: Visitor,
    pub visitors: u64,
    pub seed: u64,
    pub has_heat: bool,
    pub threads: usize,
}

impl Walks<'_> {
    /// Makes the walks, and tells `watch` how many more visitors are through after each round.
    pub fn run(
        &self,
        patience: Option<u64>,
        is_solvable: bool,
        limits: Limits,
        watch: &mut dyn FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Results> {
        if !is_solvable && !self.has_heat {
            return Ok(self.results(Totals::default()));
        }
        // A visitor who is walked twice is reported once.
        let mut reported = 0;
        let mut report = |through: u64| {
            let more = through.saturating_sub(reported);
            reported += more;
            match watch(more) {
                ControlFlow::Continue(()) => Ok(()),
                ControlFlow::Break(()) => Err(Error::unsupported("the simulation was stopped")),
            }
        };
        if patience.is_none() && is_solvable {
            // Neither test depends on the order of the walks, so the threads cannot change the result.
            let budget = limits.mean * self.visitors.max(100);
            let is_too_long = |totals: &Totals| totals.stopped > 0 || totals.moves > budget;
            let totals = self.walk(limits.longest, is_too_long, &mut report)?;
            if !is_too_long(&totals) {
                return Ok(self.results(totals));
            }
        }
        let totals = self.walk(patience.unwrap_or(limits.fallback), |_| false, &mut report)?;
        let is_cut_short = patience.is_none() && totals.stopped > 0;
        let mut results = self.results(totals);
        if is_cut_short {
            (results.outcome.mean, results.stopped_after) = (None, Some(limits.fallback));
        }
        Ok(results)
    }

    fn results(&self, mut totals: Totals) -> Results {
        let outcome = Outcome::of(self.visitor.name(), self.visitors, &mut totals.counts);
        Results { outcome, heat: self.has_heat.then_some(totals.heat), stopped_after: None }
    }

    /// Walks each visitor for at most `limit` moves. It ends early once `is_over` holds, which is
    /// given the moves and the stopped visitors so far.
    fn walk(
        &self,
        limit: u64,
        is_over: impl Fn(&Totals) -> bool,
        report: &mut impl FnMut(u64) -> Result<()>,
    ) -> Result<Totals> {
        let worker = |_| {
            let heat = memory::filled(0, if self.has_heat { self.paths.len() } else { 0 })?;
            Ok((Totals { heat, ..Totals::default() }, self.paths.explorer_memory()?))
        };
        let mut workers = (0..self.threads).map(worker).collect::<Result<Vec<_>>>()?;
        let (next, mut all) = (AtomicU64::new(0), Totals::default());
        while next.load(Ordering::Relaxed) < self.visitors && !is_over(&all) {
            threads::each(workers.iter_mut(), self.threads, |(totals, explored)| {
                self.walk_one_round(limit, &next, totals, explored)
            })?;
            all.moves = workers.iter().map(|(totals, _)| totals.moves).sum();
            all.stopped = workers.iter().map(|(totals, _)| totals.stopped).sum();
            report(next.load(Ordering::Relaxed).min(self.visitors))?;
        }
        for (Totals { counts, mut heat, .. }, _) in workers {
            memory::reserve(&mut all.counts, counts.len())?;
            all.counts.extend(counts);
            heat.iter_mut().zip(&all.heat).for_each(|(visits, earlier)| *visits += earlier);
            all.heat = heat;
        }
        Ok(all)
    }

    /// Walks visitors on one thread, taking their numbers from `next`.
    fn walk_one_round(
        &self,
        limit: u64,
        next: &AtomicU64,
        totals: &mut Totals,
        explored: &mut ExplorerMemory,
    ) -> Result<()> {
        let end_of_round = totals.moves + MOVES_PER_ROUND;
        while totals.moves < end_of_round {
            let number = next.fetch_add(1, Ordering::Relaxed);
            if number >= self.visitors {
                break;
            }
            let on_step = |position: usize| {
                if let Some(visits) = totals.heat.get_mut(position) {
                    *visits += 1;
                }
            };
            let rng = &mut Rng::new(self.seed, number);
            let visit = match self.visitor {
                Visitor::Explorer => self.paths.explore(limit, rng, explored, on_step)?,
                Visitor::Wanderer => self.paths.wander(limit, rng, on_step),
            };
            totals.moves += visit.count;
            totals.stopped += u64::from(!visit.has_arrived && visit.count > limit);
            if visit.has_arrived {
                memory::push(&mut totals.counts, visit.count)?;
            }
        }
        Ok(())
    }
}

/// What some walks add up to.
#[derive(Default)]
struct Totals {
    moves: u64,
    /// The visitors who were still walking at the limit.
    stopped: u64,
    /// The count of each visitor who arrived.
    counts: Vec<u64>,
    /// The visits to each position. It is empty unless a heat map is wanted.
    heat: Vec<u64>,
}
