//! A route as a lazy iterator, in the maze's unit.

use std::borrow::Cow;
use std::iter::FusedIterator;

use super::descent::Descent;
use super::seeker::Seeker;
use super::walker::Walker;
use crate::maze::{Direction, Hand, Maze, Position, Square, Unit};
use crate::message::Result;

/// The positions that a walk visits, from the start to the exit, repeats included.
///
/// Made by [`Maze::route`], [`Maze::follow`] and [`Maze::shortest_route`].
#[derive(Clone, Debug)]
pub struct Route<'a> {
    maze: Cow<'a, Maze>,
    guide: Option<Guide>,
    /// The square given out last.
    last: Option<Square>,
}

#[derive(Clone, Debug)]
enum Guide {
    Wall(Walker),
    Shortest(Descent),
    Seeker(Box<Seeker>),
}

impl<'a> Route<'a> {
    pub(super) fn following(maze: &'a Maze, hand: Hand) -> Self {
        let guide = Some(Guide::Wall(Walker::new(maze, hand)));
        Self { maze: Cow::Borrowed(maze), guide, last: None }
    }

    pub(super) fn shortest(maze: &'a Maze) -> Result<Self> {
        let guide = Descent::new(maze)?.map(Guide::Shortest);
        Ok(Self { maze: Cow::Borrowed(maze), guide, last: None })
    }

    pub(super) fn seeking(maze: &'a Maze) -> Result<Self> {
        let guide = Some(Guide::Seeker(Box::new(Seeker::new(maze)?)));
        Ok(Self { maze: Cow::Borrowed(maze), guide, last: None })
    }

    /// The rest of the route, with a maze of its own, so that it can outlive the one that it was
    /// made from. The two mazes share their walls, so this is cheap.
    ///
    /// ```
    /// use candycorn::{Hand, Maze};
    ///
    /// let route = "3 1 S.E".parse::<Maze>()?.follow(Hand::Left).into_owned();
    /// assert_eq!(std::thread::spawn(|| route.count()).join().unwrap(), 3);
    /// # Ok::<(), candycorn::Error>(())
    /// ```
    pub fn into_owned(self) -> Route<'static> {
        Route { maze: Cow::Owned(self.maze.into_owned()), guide: self.guide, last: self.last }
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

    #[inline(always)]
    fn next_square(&mut self) -> Option<Square> {
        let square = match (self.guide.as_mut()?, self.last) {
            (_, None) => self.maze.start_square(),
            (Guide::Wall(walker), _) => walker.step(&self.maze)?,
            (Guide::Shortest(descent), Some(last)) => descent.step(last)?,
            (Guide::Seeker(seeker), Some(last)) => seeker.step(&self.maze, last)?,
        };
        self.last = Some(square);
        self.last
    }
}

impl Iterator for Route<'_> {
    type Item = Position;

    #[inline(always)]
    fn next(&mut self) -> Option<Position> {
        loop {
            let square = self.next_square()?;
            if self.maze.layout().unit() != Unit::Cells {
                return Some(Position::new(square.row, square.col));
            } else if square.is_cell() {
                return Some(Position::new(square.row / 2, square.col / 2));
            }
        }
    }
}

impl FusedIterator for Route<'_> {}
