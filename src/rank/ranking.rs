//! The best of a stream of mazes.

use std::num::NonZeroUsize;

use super::order::Key;
use crate::maze::{Layout, Unit};
use crate::message::{Error, PAST_MEMORY, Result, Setting};
use crate::system::memory;

/// Lists mazes by their [`Key`], with ties in the order in which they came.
///
/// `T` is whatever the caller wants back for each maze.
///
/// ```
/// use std::num::NonZeroUsize;
///
/// use candycorn::generate::Recipe;
/// use candycorn::rank::{Measure, Order, Ranking};
///
/// let (generator, order) = (Recipe::cells(9, 9).seeded(1)?, Order::by(Measure::Lost));
/// let mut ranking = Ranking::top(NonZeroUsize::new(3).unwrap());
/// for number in 1..=100 {
///     let maze = generator.maze(number)?;
///     ranking.push(order.key(&maze, maze.solve()), maze.layout(), number)?;
/// }
/// assert_eq!(ranking.finish().len(), 3);
/// # Ok::<(), candycorn::Error>(())
/// ```
#[derive(Debug)]
pub struct Ranking<T> {
    top: usize,
    /// Each item, after its key and its number in the order of arrival.
    held: Vec<(Key, u64, T)>,
    /// Once `top` mazes are known, a maze whose key is this or worse cannot be among them.
    cutoff: Option<Key>,
    pushed: u64,
    /// The unit of the first maze.
    unit: Option<Unit>,
    /// The bytes that were added since the free memory was last checked.
    unchecked: usize,
}

impl<T> Ranking<T> {
    /// Keeps every maze.
    pub fn all() -> Self {
        Self::top(NonZeroUsize::MAX)
    }

    /// Keeps the first `top`, and holds at most twice as many.
    pub fn top(top: NonZeroUsize) -> Self {
        Self { top: top.get(), held: Vec::new(), cutoff: None, pushed: 0, unit: None, unchecked: 0 }
    }

    /// Offers `item`, which stands for a maze with this key and layout.
    ///
    /// # Errors
    ///
    /// As for [`Ranking::check_unit`], and if the mazes that are held leave too little memory.
    pub fn push(&mut self, key: Key, layout: &Layout, item: T) -> Result<()> {
        self.check_unit(layout)?;
        self.pushed += 1;
        if self.cutoff.is_some_and(|cutoff| key >= cutoff) {
            return Ok(());
        }
        self.make_room(layout).map_err(|_| self.too_many())?;
        self.held.push((key, self.pushed, item));
        if self.held.len() / 2 >= self.top {
            self.keep_best();
            self.cutoff = self.held.last().map(|&(key, ..)| key);
        }
        Ok(())
    }

    /// Checks that `layout` can be ranked with the earlier ones. [`Ranking::push`] calls this, so it
    /// is needed only before a maze is left out because of its counts.
    ///
    /// # Errors
    ///
    /// If its unit differs from theirs. A step from cell to cell is two squares, and many pixels.
    pub fn check_unit(&mut self, layout: &Layout) -> Result<()> {
        let (unit, first) = (layout.unit(), *self.unit.get_or_insert(layout.unit()));
        if unit == first {
            return Ok(());
        }
        let hint = if [unit, first].contains(&Unit::Pixels) {
            "a traced picture has no grid to convert, so rank such pictures by themselves"
        } else {
            "a step from cell to cell is two squares, so convert the thin walls to blocks first"
        };
        let message =
            format!("cannot rank a maze counted in {unit} against one counted in {first}");
        Err(Error::unsupported(message).with_hint(hint))
    }

    /// Reserves room for one more maze. The small allocations of the mazes that are still being
    /// read abort if they fail, so this also checks now and then that there is memory to spare for
    /// them.
    fn make_room(&mut self, layout: &Layout) -> Result<()> {
        const BYTES_BETWEEN_CHECKS: usize = 1 << 20;
        /// This is the size of the allocator's heap for one thread.
        const MOST_HEADROOM: usize = 64 << 20;
        /// A small allocation takes a whole page once the heap cannot grow.
        const HEADROOM_PER_MAZE: usize = 4 << 10;
        memory::reserve(&mut self.held, 1)?;
        self.unchecked += size_of::<(Key, u64, T)>() + size_of_val(layout.floor().words());
        if self.unchecked >= BYTES_BETWEEN_CHECKS {
            self.unchecked = 0;
            let headroom = self.held.len().saturating_mul(HEADROOM_PER_MAZE);
            memory::check_room(headroom.min(MOST_HEADROOM))?;
        }
        Ok(())
    }

    fn too_many(&self) -> Error {
        let count = self.held.len();
        Error::limit(format!("holding {count} mazes is {PAST_MEMORY}"))
            .see("keep only the best few", &[Setting::Top])
    }

    /// Drops all but the best. An unstable sort needs no memory, and `arrival` keeps ties in order.
    fn keep_best(&mut self) {
        self.held.sort_unstable_by_key(|&(key, arrival, _)| (key, arrival));
        self.held.truncate(self.top);
    }

    /// The items that are kept, the best first.
    pub fn finish(mut self) -> Vec<T> {
        self.keep_best();
        self.held.into_iter().map(|(.., item)| item).collect()
    }
}
