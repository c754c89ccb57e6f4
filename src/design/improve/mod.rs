//! The search for a better layout.
//!
//! A fixed number of `chain`s anneal the draft side by side, each with its own dice, a `swap` at a
//! time. So the threads change only how long it takes.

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
use chain::{Chain, Found, Task};
use swap::Movable;

const CHAINS: u64 = 2;
/// A round looks at about this many squares in each chain, which is a few hundredths of a second.
const SQUARES_A_ROUND: usize = 1 << 21;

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
    task: Task,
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
        let (draft, measure, most_changes) = (draft.clone(), self.measure, self.changes);
        let task = Task {
            draft,
            movable,
            measure,
            min_shortest,
            most_changes,
            positions,
            before,
            ceiling,
        };
        let chain = |number: u64| {
            let tries = self.effort / CHAINS + u64::from(number < self.effort % CHAINS);
            Chain::new(&task, Rng::new(self.seed, number), tries)
        };
        let chains = (0..CHAINS).map(chain).collect::<Result<_>>()?;
        Ok(Search { task, chains, threads: threads::available(self.threads) })
    }
}

impl Search {
    /// Searches for a moment. False once the effort is spent or the ceiling is reached.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn advance(&mut self) -> Result<bool> {
        let tries = (SQUARES_A_ROUND / self.task.draft.layout().area()) as u64;
        if !self.is_over() {
            let advance = |chain: &mut Chain| chain.advance(&self.task, tries);
            threads::each(self.chains.iter_mut(), self.threads, advance)?;
        }
        Ok(!self.is_over())
    }

    /// Searches to the end.
    ///
    /// # Errors
    ///
    /// As for [`Search::best`].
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
            let (wanted, has) =
                (self.task.min_shortest, self.task.before.get(Measure::Shortest).unwrap_or(0));
            return Err(Error::unsupported(format!(
                "found no layout with a shortest count of {wanted}; the draft has {has}"
            ))
            .see("ask for less, or allow more changes or effort", &[Setting::MinShortest]));
        };
        Improvement::new(&self.task, &found.changed, self.tried())
    }

    fn found(&self) -> Option<&Found> {
        self.chains.iter().filter_map(|chain| chain.best.as_ref()).max_by_key(|found| found.merit())
    }

    fn is_over(&self) -> bool {
        self.chains.iter().all(|chain| chain.tried == chain.tries)
            || self
                .found()
                .zip(self.task.ceiling)
                .is_some_and(|(found, ceiling)| found.value + self.slack() >= ceiling)
    }

    /// What the best layout must fall short of the ceiling by. Each move changes a chessboard's colour,
    /// so two counts to the same exit differ by an even number.
    fn slack(&self) -> u64 {
        let is_even = matches!(self.task.measure, Measure::Lost | Measure::Wasted)
            && self.task.draft.exits().count() == 1;
        self.task.ceiling.filter(|_| is_even).map_or(0, |ceiling| ceiling % 2)
    }
}
