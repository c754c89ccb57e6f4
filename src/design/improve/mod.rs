//! The search for a better layout.
//!
//! The search is simulated annealing. A fixed number of independent runs (`chain`) each change the
//! draft by one pair of walls at a time (`swap`). Each has its own random numbers, so the number of
//! threads changes only how long the search takes.

mod brief;
mod chain;
mod improvement;
mod swap;

pub use brief::Brief;
pub use improvement::{Action, Change, Improvement};

use crate::generate::rng::Rng;
use crate::maze::Maze;
use crate::message::{Error, Result, Setting};
use crate::rank::{Measure, Measures};
use crate::solve::tile_search::reachable;
use crate::system::threads;
use chain::{BestLayout, Chain, Problem};
use swap::Movable;

const CHAINS: u64 = 2;
/// A round looks at about this many squares in each chain, which is a few hundredths of a second.
const SQUARES_PER_ROUND: usize = 1 << 21;

/// A search that is under way, made by [`Brief::search`].
///
/// ```
/// use candycorn::design::Brief;
/// use candycorn::generate::Recipe;
///
/// let mut search = Brief::new().effort(5000).search(&Recipe::cells(9, 9).seeded(1)?.maze(1)?)?;
/// while search.advance()? {
///     println!("{} tried", search.tried());
/// }
/// for change in search.best()?.changes() {
///     println!("{:?} {}", change.action, change.reference);
/// }
/// # Ok::<(), candycorn::Error>(())
/// ```
pub struct Search {
    problem: Problem,
    chains: Vec<Chain>,
    threads: usize,
}

impl std::fmt::Debug for Search {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Search").field("tried", &self.tried()).finish_non_exhaustive()
    }
}

impl Brief {
    /// Begins a search from `draft`.
    ///
    /// # Errors
    ///
    /// If the draft has no route, is a traced picture or has more squares than 401×401, or if
    /// plainly nothing can meet the brief.
    pub fn search(&self, draft: &Maze) -> Result<Search> {
        self.check(draft)?;
        let counts = draft.try_solve()?;
        let Some(shortest) = counts.shortest() else {
            return Err(Error::unsupported("the draft is unsolvable: no route leads to an exit")
                .with_hint("open a way through first"));
        };
        let reached = reachable(draft.floor(), draft.start_square())?;
        let is_position = |&square: &_| reached.get(square) && draft.layout().counts(square);
        let positions = reached.squares().filter(is_position).count() as u64;
        let min_shortest = self.min_shortest.unwrap_or(shortest);
        if min_shortest > positions {
            let unit = draft.layout().unit();
            return Err(Error::unsupported(format!(
                "no layout can have a shortest count of {min_shortest}, as there are only {positions} {unit}"
            ))
            .see("ask for less", &[Setting::MinShortest]));
        }
        let movable = Movable::of(draft, self.kept.as_ref())?;
        if movable.squares.iter().all(|&square| draft.floor().get(square)) {
            return Err(Error::unsupported(match self.kept {
                Some(_) => "there is no wall to move: every inner wall is to be kept",
                None => "there is no wall to move: the draft has no inner wall",
            }));
        }

        let before = Measures::try_of(draft, counts)?;
        let ceiling = brief::ceiling(draft, &before, self.measure, positions, min_shortest);
        let problem = Problem {
            draft: draft.clone(),
            measure: self.measure,
            most_changes: self.changes,
            movable,
            min_shortest,
            positions,
            before,
            ceiling,
        };
        let chain = |number: u64| {
            let tries = self.effort / CHAINS + u64::from(number < self.effort % CHAINS);
            Chain::new(&problem, Rng::new(self.seed, number), tries)
        };
        let chains = (0..CHAINS).map(chain).collect::<Result<_>>()?;
        Ok(Search { problem, chains, threads: threads::available(self.threads) })
    }
}

impl Search {
    /// Searches for a moment. Returns false once the effort is spent or the ceiling is reached.
    pub fn advance(&mut self) -> Result<bool> {
        let tries = (SQUARES_PER_ROUND / self.problem.draft.layout().area()) as u64;
        if !self.is_over() {
            let advance = |chain: &mut Chain| chain.advance(&self.problem, tries);
            threads::each(self.chains.iter_mut(), self.threads, advance)?;
        }
        Ok(!self.is_over())
    }

    /// Searches to the end. It fails as [`Search::best`] does.
    pub fn finish(mut self) -> Result<Improvement> {
        while self.advance()? {}
        self.best()
    }

    /// How many layouts have been tried.
    pub fn tried(&self) -> u64 {
        self.chains.iter().map(|chain| chain.tried).sum()
    }

    /// The best layout so far.
    ///
    /// # Errors
    ///
    /// If the brief asks for a longer shortest route than the draft's, and none has been found.
    pub fn best(&self) -> Result<Improvement> {
        let Some(found) = self.found() else {
            let wanted = self.problem.min_shortest;
            let has = self.problem.before.get(Measure::Shortest).unwrap_or(0);
            return Err(Error::unsupported(format!(
                "found no layout with a shortest count of {wanted}; the draft has {has}"
            ))
            .see("ask for less, or allow more changes or effort", &[Setting::MinShortest]));
        };
        Improvement::new(&self.problem, &found.changed, self.tried())
    }

    fn found(&self) -> Option<&BestLayout> {
        self.chains.iter().filter_map(|chain| chain.best.as_ref()).max_by_key(|found| found.merit())
    }

    fn is_over(&self) -> bool {
        let is_best = |(found, ceiling): (&BestLayout, u64)| found.value + self.slack() >= ceiling;
        self.chains.iter().all(|chain| chain.tried == chain.tries)
            || self.found().zip(self.problem.ceiling).is_some_and(is_best)
    }

    /// The least by which any layout falls short of the ceiling. Each move goes to the other colour
    /// of a chessboard, so two counts to the same exit always differ by an even number.
    fn slack(&self) -> u64 {
        let is_even = matches!(self.problem.measure, Measure::Lost | Measure::Wasted)
            && self.problem.draft.exits().count() == 1;
        self.problem.ceiling.filter(|_| is_even).map_or(0, |ceiling| ceiling % 2)
    }
}
