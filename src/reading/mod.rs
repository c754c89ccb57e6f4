//! Choosing among rival readings of a file, by the mazes that they give.
//!
//! A reader proposes a few readings, and gives each points of *oddness* for the conventions that
//! it breaks, such as `0` as wall. This module adds points for what is odd about the maze itself:
//!
//! | The maze | Points, at most |
//! |---|---|
//! | Its border is open, or its floor is one room | 4, or 8 with floor all round |
//! | Its floor is in pieces that hold no end | 6 |
//! | It has hardly any floor, unless a route joins marks among usual walls | 9 |
//! | An end that was given is on a wall | 7 |
//! | It has no ends, or they had to be guessed | 3, or 6 with no outer wall |
//! | An end cannot be stepped off | 2 each |
//! | It has no route | 1, or 4 if its ends are guessed or its walls unusual |
//!
//! The first two count for less in a tiny grid, where they happen by chance, and the first three
//! count half as much again in a grid of 7×7 or more.
//!
//! The reading with the fewest points wins, unless another is less than [`MARGIN`] behind and gives
//! other counts. Then the user must choose. For usual walls and known ends a route is worth less
//! than the margin, so a maze is never turned inside out only to get one.

mod survey;

use crate::maze::Maze;
use crate::message::Result;
use crate::solve::Counts;
pub(crate) use survey::{EndsFrom, Survey};

/// A reading that is this many points behind the best is out of the running.
pub(crate) const MARGIN: f32 = 2.0;

/// How readily a reading's walls are believed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Likelihood {
    Usual,
    /// They go against convention, which takes a maze with a route to justify.
    Unusual,
    /// They never win. They are offered if they beat the winner, or are close and it has no route.
    OnlyOffered,
}

/// One way to read a file. `T` is whatever the reader needs to describe it.
pub(crate) struct Rival<T> {
    /// `None` if this reading leaves an end missing.
    pub maze: Option<Maze>,
    pub ends: EndsFrom,
    /// The points for the conventions that it breaks.
    pub oddness: f32,
    pub walls: Likelihood,
    pub reading: T,
}

impl<T> Rival<T> {
    fn may_win(&self) -> bool {
        self.walls != Likelihood::OnlyOffered
    }
}

/// The rivals that are still in the running, each with its points.
pub(crate) struct Contest<T>(Vec<(f32, Rival<T>)>);

impl<T> Contest<T> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    fn best(&self) -> f32 {
        self.0.iter().filter(|it| it.1.may_win()).map(|it| it.0).fold(f32::INFINITY, f32::min)
    }

    /// Whether a reading with this `oddness` is worth building, since a maze only adds points.
    pub fn has_room_for(&self, oddness: f32) -> bool {
        oddness < self.best() + MARGIN
    }

    /// Weighs a rival, whose layout is the one that `survey` was made of.
    pub fn enter(&mut self, survey: &mut Survey, rival: Rival<T>) -> Result<()> {
        self.0.push((
            rival.oddness
                + survey.oddness(
                    rival.maze.as_ref(),
                    rival.ends,
                    rival.walls == Likelihood::Unusual,
                )?,
            rival,
        ));
        let best = self.best();
        self.0.retain(|(points, _)| *points < best + MARGIN);
        Ok(())
    }

    /// The winner alone, or the close rivals that give different answers, best first.
    pub fn finish(mut self) -> Result<Vec<Rival<T>>> {
        self.0.sort_by(|a, b| b.1.may_win().cmp(&a.1.may_win()).then(a.0.total_cmp(&b.0)));
        let (best, is_alone) = (self.best(), self.0.len() == 1);
        let (mut answers, mut rivals) = (Vec::<Option<Counts>>::new(), Vec::new());
        for (points, rival) in self.0 {
            let maze = rival.maze.as_ref().filter(|_| !is_alone);
            let answer = maze.map(Maze::try_solve).transpose()?;
            let winner_has_route =
                answers.first().copied().flatten().and_then(|it| it.shortest()).is_some();
            if !answers.contains(&answer) && (rival.may_win() || points < best || !winner_has_route)
            {
                answers.push(answer);
                rivals.push(rival);
            }
        }
        Ok(rivals)
    }
}

#[cfg(test)]
mod tests;
