//! What an improvement is to aim for, what it must keep, and which requests cannot be met.

use std::num::NonZeroUsize;

use crate::design::traced::refuse_traced;
use crate::maze::{Mask, Maze, Unit};
use crate::message::{Error, Result};
use crate::rank::{Measure, Measures};

/// Every try solves the whole maze, so a larger one would take many minutes.
const MOST_SQUARES: usize = 401 * 401;

/// What to look for in improving a draft.
///
/// Every layout that is tried keeps the draft's outline, its ends and its number of loops, and no
/// floor is cut off.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Brief {
    pub(super) measure: Measure,
    pub(super) kept: Option<Mask>,
    pub(super) min_shortest: Option<u64>,
    pub(super) changes: usize,
    pub(super) seed: u64,
    pub(super) effort: u64,
    pub(super) threads: Option<NonZeroUsize>,
}

impl Default for Brief {
    fn default() -> Self {
        Self::new()
    }
}

impl Brief {
    /// The layouts that are tried, unless [`Brief::effort`] sets another number.
    pub const EFFORT: u64 = 200_000;

    /// More of [`Measure::Lost`], by any number of changes, from the seed 1.
    pub fn new() -> Self {
        Self {
            measure: Measure::Lost,
            kept: None,
            min_shortest: None,
            changes: usize::MAX,
            seed: 1,
            effort: Self::EFFORT,
            threads: None,
        }
    }

    /// Looks for more of this measure. A walk that never arrives counts as longer than any.
    pub fn by(self, measure: Measure) -> Self {
        Self { measure, ..self }
    }

    /// Leaves alone the walls in and around what `mask` marks as kept. It is stretched over the draft.
    pub fn keep(self, mask: impl Into<Option<Mask>>) -> Self {
        Self { kept: mask.into(), ..self }
    }

    /// The least that the shortest count may be. Unless this is set, it is the draft's own.
    pub fn min_shortest(self, count: impl Into<Option<u64>>) -> Self {
        Self { min_shortest: count.into(), ..self }
    }

    /// Alters at most this many walls.
    pub fn changes(self, walls: usize) -> Self {
        Self { changes: walls, ..self }
    }

    /// The seed and the effort fix the result, on any machine and any number of threads.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Tries this many layouts.
    pub fn effort(self, tries: u64) -> Self {
        Self { effort: tries, ..self }
    }

    /// Uses at most this many threads.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Refuses the requests that can be judged without looking at the walls.
    pub(super) fn check(&self, draft: &Maze) -> Result<()> {
        refuse_traced(draft, "improve")?;
        if draft.layout().area() > MOST_SQUARES {
            return Err(Error::limit(
                "the draft is past the limit for improving, which is the area of 200x200 cells \
                 or 401x401 squares",
            ));
        }
        if self.measure == Measure::Loops {
            let error = Error::unsupported("the number of loops is kept, so it cannot be improved");
            return Err(error.with_hint("generate the draft with more loops instead"));
        }
        if self.changes < 2 {
            return Err(Error::unsupported("nothing can be improved with fewer than 2 changes")
                .with_hint("each wall that is opened needs another to be closed"));
        }
        if self.kept.as_ref().is_some_and(|mask| !mask.has_marks()) {
            return Err(Error::invalid("nothing is marked to be kept")
                .with_hint("paint it red in a picture, or write o in text"));
        }
        Ok(())
    }
}

/// The most that `measure` can be in any layout of so many reachable `positions`, if that is proven.
///
/// Without loops, a route passes through each opening at most twice. Two wall followers who start
/// with their backs to the outer wall make one such tour between them, so the shorter of their
/// counts is at most the number of positions.
pub(super) fn ceiling(
    draft: &Maze,
    before: &Measures,
    measure: Measure,
    positions: u64,
    min_shortest: u64,
) -> Option<u64> {
    let (layout, start) = (draft.layout(), draft.start());
    let behind = draft.start_square().step(draft.heading().opposite());
    let is_backed = layout.is_beyond(behind)
        || layout.unit() == Unit::Cells && layout.on_border(behind) && !draft.is_end(behind);
    if before.get(Measure::Loops) != Some(0) || !is_backed {
        return None;
    }
    let moves =
        draft.exits().map(|it| it.row().abs_diff(start.row()) + it.col().abs_diff(start.col()));
    let least = min_shortest.max(moves.min()? as u64 + 1);
    match measure {
        Measure::Lost | Measure::Wasted => Some(positions - least),
        Measure::Hand | Measure::Shortest => Some(positions),
        Measure::Left | Measure::Right | Measure::Seeker => Some(2 * positions - least),
        Measure::DeadEnds | Measure::Junctions | Measure::Loops | Measure::Decisions => None,
    }
}
