//! A route as a lazy iterator, in the maze's unit.

use std::iter::FusedIterator;

use super::descent::Descent;
use super::walker::Walker;
use crate::maze::{Direction, Hand, Maze, Position, Square};

/// The positions that a walk visits, from the start to the exit, repeats included.
///
/// Made by [`Maze::follow`] and [`Maze::shortest_route`].
#[derive(Clone, Debug)]
pub struct Route<'a> {
    maze: &'a Maze,
    guide: Option<Guide<'a>>,
    /// The square given out last.
    last: Option<Square>,
}

#[derive(Clone, Debug)]
enum Guide<'a> {
    Wall(Walker<'a>),
    Shortest(Descent),
}

impl<'a> Route<'a> {
    pub(super) fn following(maze: &'a Maze, hand: Hand) -> Self {
        Self { maze, guide: Some(Guide::Wall(Walker::new(maze, hand))), last: None }
    }

    pub(super) fn shortest(maze: &'a Maze) -> Self {
        Self { maze, guide: Descent::new(maze).map(Guide::Shortest), last: None }
    }

    /// Whether the route reached an exit. Ask once the iterator has ended.
    pub fn arrived(&self) -> bool {
        self.last.is_some_and(|square| self.maze.is_exit(square))
    }

    /// The moves between the remaining positions: one fewer than there are positions.
    pub fn moves(self) -> impl Iterator<Item = Direction> + 'a {
        let mut squares = self.map(|position| Square::new(position.row(), position.col()));
        let first = squares.next();
        squares.scan(first, |from, to| from.replace(to).map(|from| from.toward(to)))
    }

    /// Every square of the route, doors and the openings between cells too.
    pub(crate) fn squares(mut self) -> impl Iterator<Item = Square> + Clone + 'a {
        std::iter::from_fn(move || self.next_square())
    }

    #[inline]
    fn next_square(&mut self) -> Option<Square> {
        let square = match (self.guide.as_mut()?, self.last) {
            (_, None) => self.maze.start_square(),
            (Guide::Wall(walker), _) => walker.step()?,
            (Guide::Shortest(descent), Some(last)) => descent.step(last)?,
        };
        self.last = Some(square);
        self.last
    }
}

impl Iterator for Route<'_> {
    type Item = Position;

    #[inline]
    fn next(&mut self) -> Option<Position> {
        let layout = self.maze.layout();
        loop {
            let square = self.next_square()?;
            if layout.counts(square) {
                return Some(layout.position(square));
            }
        }
    }
}

impl FusedIterator for Route<'_> {}
