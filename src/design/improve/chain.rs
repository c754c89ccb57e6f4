//! One run of simulated annealing. It keeps every swap that helps. It also keeps some that do not,
//! with a chance that falls as the run goes on.

use super::swap::{Movable, Swapper};
use crate::generate::rng::Rng;
use crate::maze::{Maze, Square};
use crate::message::Result;
use crate::rank::{Measure, Measures, Order};
use crate::system::memory;

/// The cost of each step by which the shortest count is under its minimum. A measure gains at most
/// two from such a step.
const PENALTY: i64 = 4;
/// The starting temperature, as a share of the square root of the positions. It was found by trial.
const TEMPERATURE: f64 = 0.1;
/// The starting temperature when few changes are allowed, so that each is worth much more.
const TEMPERATURE_FOR_FEW_CHANGES: f64 = 1.0;

/// What all chains share.
pub(super) struct Problem {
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
    /// How far its shortest count is under the minimum.
    shortfall: u64,
}

impl Problem {
    fn score(&self, maze: &Maze) -> Result<Score> {
        let counts = maze.try_solve()?;
        Ok(Score {
            value: Order::by(self.measure).value(maze, counts)?.unwrap_or(0),
            shortfall: self.min_shortest.saturating_sub(counts.shortest().unwrap_or(0)),
        })
    }
}

/// A layout that meets the brief.
pub(super) struct BestLayout {
    pub value: u64,
    /// The squares in which it differs from the draft.
    pub changed: Vec<Square>,
}

impl BestLayout {
    /// A key that is greater for a better layout. If the values are equal, fewer changes win.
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
    pub best: Option<BestLayout>,
    swapper: Swapper,
    rng: Rng,
    pub tried: u64,
    pub tries: u64,
}

impl Chain {
    pub fn new(problem: &Problem, rng: Rng, tries: u64) -> Result<Self> {
        let (maze, score) = (problem.draft.clone(), problem.score(&problem.draft)?);
        let (swapper, changed, undo) = (Swapper::new(&maze)?, Vec::new(), Vec::new());
        let mut chain =
            Self { maze, score, changed, undo, best: None, swapper, rng, tried: 0, tries };
        chain.remember()?;
        Ok(chain)
    }

    /// Makes up to `tries` of its remaining tries.
    pub fn advance(&mut self, problem: &Problem, tries: u64) -> Result<()> {
        for _ in 0..tries.min(self.tries - self.tried) {
            self.tried += 1;
            self.undo.clear();
            self.propose(problem)?;
            if !self.undo.is_empty() && !self.accept(problem)? {
                while let Some(square) = self.undo.pop() {
                    self.maze.set_square(square, !self.maze.floor().get(square))?;
                    self.toggle_changed(square)?;
                }
            }
        }
        Ok(())
    }

    fn propose(&mut self, problem: &Problem) -> Result<()> {
        // If no more changes are allowed, take an earlier one back first.
        if self.changed.len() + 2 > problem.most_changes {
            let floor = self.maze.floor();
            let closed =
                memory::collect(self.changed.iter().copied().filter(|&it| !floor.get(it)))?;
            let (wall, is_whole) = (closed[self.rng.below(closed.len())], self.rng.chance(0.5));
            self.swap(problem, wall, is_whole)?;
            if !is_whole {
                return Ok(());
            }
        }
        // Draw again if the square is floor, but not for ever, since there may be no wall at all.
        const DRAWS: usize = 16;
        let squares = &problem.movable.squares;
        let mut draws = (0..DRAWS).map(|_| squares[self.rng.below(squares.len())]);
        match draws.find(|&square| !self.maze.floor().get(square)) {
            Some(wall) => self.swap(problem, wall, false),
            None => Ok(()),
        }
    }

    fn swap(&mut self, problem: &Problem, wall: Square, restores: bool) -> Result<()> {
        let is_preferred = |square: Square| restores && !problem.draft.floor().get(square);
        let closed = self.swapper.swap(
            &mut self.maze,
            &problem.movable,
            wall,
            is_preferred,
            &mut self.rng,
        )?;
        if let Some(closed) = closed {
            for square in [wall, closed] {
                self.undo.push(square);
                self.toggle_changed(square)?;
            }
        }
        Ok(())
    }

    /// Adds `square` to those that differ from the draft, or removes it if it was among them.
    fn toggle_changed(&mut self, square: Square) -> Result<()> {
        memory::reserve(&mut self.changed, 1)?;
        match self.changed.binary_search(&square) {
            Ok(at) => drop(self.changed.remove(at)),
            Err(at) => self.changed.insert(at, square),
        }
        Ok(())
    }

    fn accept(&mut self, problem: &Problem) -> Result<bool> {
        if self.changed.len() > problem.most_changes {
            return Ok(false);
        }
        let score = problem.score(&self.maze)?;
        let penalised = |score: Score| score.value as i64 - PENALTY * score.shortfall as i64;
        let loss = penalised(self.score) - penalised(score);
        let is_few = problem.most_changes < problem.positions.isqrt() as usize;
        let initial = if is_few { TEMPERATURE_FOR_FEW_CHANGES } else { TEMPERATURE }
            * problem.positions.isqrt() as f64;
        let temperature = initial * (self.tries - self.tried + 1) as f64 / self.tries as f64;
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
            self.best = Some(BestLayout { value: self.score.value, changed });
        }
        Ok(())
    }
}

/// Approximates e⁻ˣ by arithmetic alone, which gives the same bits on every machine.
fn decay(x: f64) -> f64 {
    (0..4).fold((1.0 - x / 16.0).max(0.0), |power, _| power * power)
}
