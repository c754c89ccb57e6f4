//! One run of simulated annealing: it keeps each swap that helps, and some that do not, fewer and
//! fewer as it goes.

use super::swap::{Movable, Swapper};
use crate::generate::rng::Rng;
use crate::maze::{Maze, Square};
use crate::message::Result;
use crate::rank::{Measure, Measures, Order};
use crate::system::memory;

/// What each count that the shortest route lacks costs. A measure gains at most two by it.
const PENALTY: i64 = 4;
/// The loss that is first put up with, as a share of the square root of the positions. Found by trial.
const WARMTH: f64 = 0.1;
/// The same for a search with few changes, in which each change is worth much more.
const WARMTH_OF_FEW: f64 = 1.0;

/// What all chains share.
pub(super) struct Task {
    pub draft: Maze,
    pub movable: Movable,
    pub measure: Measure,
    pub min_shortest: u64,
    pub most_changes: usize,
    pub positions: u64,
    /// The draft's measures.
    pub before: Measures,
    pub ceiling: Option<u64>,
}

/// How good a layout is.
#[derive(Clone, Copy)]
struct Score {
    value: u64,
    /// What its shortest count lacks.
    shortfall: u64,
}

impl Task {
    fn score(&self, maze: &Maze) -> Result<Score> {
        let counts = maze.try_solve()?;
        Ok(Score {
            value: Order::by(self.measure).value(maze, counts)?.unwrap_or(0),
            shortfall: self.min_shortest.saturating_sub(counts.shortest().unwrap_or(0)),
        })
    }
}

/// A layout that meets the brief.
pub(super) struct Found {
    pub value: u64,
    /// The squares in which it differs from the draft.
    pub changed: Vec<Square>,
}

impl Found {
    /// Greater is better. Of two equals, the one with fewer changes wins.
    pub fn merit(&self) -> (u64, isize) {
        (self.value, -(self.changed.len() as isize))
    }
}

pub(super) struct Chain {
    maze: Maze,
    score: Score,
    changed: Vec<Square>,
    /// The squares changed by the try that is under way.
    undo: Vec<Square>,
    pub best: Option<Found>,
    swapper: Swapper,
    rng: Rng,
    pub tried: u64,
    pub tries: u64,
}

impl Chain {
    pub fn new(task: &Task, rng: Rng, tries: u64) -> Result<Self> {
        let (maze, score) = (task.draft.clone(), task.score(&task.draft)?);
        let (swapper, changed, undo) = (Swapper::new(&maze)?, Vec::new(), Vec::new());
        let mut chain =
            Self { maze, score, changed, undo, best: None, swapper, rng, tried: 0, tries };
        chain.remember()?;
        Ok(chain)
    }

    /// Makes up to so many of its tries.
    pub fn advance(&mut self, task: &Task, tries: u64) -> Result<()> {
        for _ in 0..tries.min(self.tries - self.tried) {
            self.tried += 1;
            self.undo.clear();
            self.propose(task)?;
            if !self.undo.is_empty() && !self.accept(task)? {
                while let Some(square) = self.undo.pop() {
                    self.maze.set_square(square, !self.maze.floor().get(square))?;
                    self.toggle_changed(square)?;
                }
            }
        }
        Ok(())
    }

    fn propose(&mut self, task: &Task) -> Result<()> {
        // With no change to spare, one is taken back first.
        if self.changed.len() + 2 > task.most_changes {
            let floor = self.maze.floor();
            let closed =
                memory::collect(self.changed.iter().copied().filter(|&it| !floor.get(it)))?;
            let (wall, is_whole) = (closed[self.rng.below(closed.len())], self.rng.chance(0.5));
            self.swap(task, wall, is_whole)?;
            if !is_whole {
                return Ok(());
            }
        }
        // A draw of floor is made again, though not for ever: there may be no wall at all.
        const DRAWS: usize = 16;
        let squares = &task.movable.squares;
        let mut draws = (0..DRAWS).map(|_| squares[self.rng.below(squares.len())]);
        match draws.find(|&square| !self.maze.floor().get(square)) {
            Some(wall) => self.swap(task, wall, false),
            None => Ok(()),
        }
    }

    fn swap(&mut self, task: &Task, wall: Square, restores: bool) -> Result<()> {
        let is_preferred = |square: Square| restores && !task.draft.floor().get(square);
        let closed =
            self.swapper.swap(&mut self.maze, &task.movable, wall, is_preferred, &mut self.rng)?;
        if let Some(closed) = closed {
            for square in [wall, closed] {
                self.undo.push(square);
                self.toggle_changed(square)?;
            }
        }
        Ok(())
    }

    /// Takes note that `square` has changed from what it was.
    fn toggle_changed(&mut self, square: Square) -> Result<()> {
        memory::reserve(&mut self.changed, 1)?;
        match self.changed.binary_search(&square) {
            Ok(at) => drop(self.changed.remove(at)),
            Err(at) => self.changed.insert(at, square),
        }
        Ok(())
    }

    fn accept(&mut self, task: &Task) -> Result<bool> {
        if self.changed.len() > task.most_changes {
            return Ok(false);
        }
        let score = task.score(&self.maze)?;
        let worth = |score: Score| score.value as i64 - PENALTY * score.shortfall as i64;
        let loss = worth(self.score) - worth(score);
        let is_few = task.most_changes < task.positions.isqrt() as usize;
        let warmth = if is_few { WARMTH_OF_FEW } else { WARMTH } * task.positions.isqrt() as f64;
        let temperature = warmth * (self.tries - self.tried + 1) as f64 / self.tries as f64;
        if loss > 0 && !self.rng.chance(decay(loss as f64 / temperature)) {
            return Ok(false);
        }
        self.score = score;
        self.remember()?;
        Ok(true)
    }

    fn remember(&mut self) -> Result<()> {
        let merit = (self.score.value, -(self.changed.len() as isize));
        if self.score.shortfall == 0 && self.best.as_ref().is_none_or(|best| merit > best.merit()) {
            let changed = memory::collect(self.changed.iter().copied())?;
            self.best = Some(Found { value: self.score.value, changed });
        }
        Ok(())
    }
}

/// Close to e⁻ˣ, by arithmetic alone, which gives the same bits on every machine.
fn decay(x: f64) -> f64 {
    (0..4).fold((1.0 - x / 16.0).max(0.0), |power, _| power * power)
}
