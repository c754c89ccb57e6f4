//! Choosing among rival readings of a file, by the mazes that they give.
//!
//! A reader proposes a few readings, and gives each points of *oddness* for the conventions that
//! it breaks, such as `0` as wall. A [`Survey`] adds points for what is odd about the maze itself:
//!
//! | The maze | Points, at most |
//! |---|---|
//! | Its border is open, or its floor is one room | 4, or 8 with floor all round |
//! | Its floor is in pieces that hold no end | 6 |
//! | It has hardly any floor, unless a route joins marks among usual walls | 9 |
//! | An end that was given is on a wall | 7 |
//! | It has no ends, or they had to be guessed | 3, or 6 with no outer wall |
//! | An end cannot be stepped off | 2 each |
//! | It has no route | 1, and up to 3 more for unusual walls or guessed ends |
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

/// One way to read a file. `T` is whatever the reader needs to describe it.
pub(crate) struct Rival<T> {
    /// `None` if this reading leaves an end missing.
    pub maze: Option<Maze>,
    pub points: f32,
    /// If not, it is only offered: where it beats the winner, or is close and that has no route.
    pub may_win: bool,
    pub reading: T,
}

/// The rivals that are still in the running.
pub(crate) struct Contest<T>(Vec<Rival<T>>);

impl<T> Contest<T> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    fn best(&self) -> f32 {
        self.0.iter().filter(|it| it.may_win).map(|it| it.points).fold(f32::INFINITY, f32::min)
    }

    /// Whether a reading with at least these `points` is worth building.
    pub fn has_room_for(&self, points: f32) -> bool {
        points < self.best() + MARGIN
    }

    pub fn enter(&mut self, rival: Rival<T>) {
        self.0.push(rival);
        let best = self.best();
        self.0.retain(|rival| rival.points < best + MARGIN);
    }

    /// The winner alone, or the close rivals that give different answers, best first.
    pub fn finish(mut self) -> Result<Vec<Rival<T>>> {
        if self.0.len() == 1 {
            return Ok(self.0);
        }
        self.0.sort_by(|a, b| b.may_win.cmp(&a.may_win).then(a.points.total_cmp(&b.points)));
        let (best, mut answers, mut rivals) =
            (self.best(), Vec::<Option<Counts>>::new(), Vec::new());
        for rival in self.0 {
            let answer = rival.maze.as_ref().map(Maze::try_solve).transpose()?;
            let has_route =
                matches!(answers.first(), Some(Some(winner)) if winner.shortest().is_some());
            if !answers.contains(&answer) && (rival.may_win || rival.points < best || !has_route) {
                answers.push(answer);
                rivals.push(rival);
            }
        }
        Ok(rivals)
    }
}

#[cfg(test)]
mod tests;
