//! A route as a lazy iterator, in the maze's unit.

use std::borrow::Cow;
use std::iter::FusedIterator;

use super::seeker::Seeker;
use super::shortest_route::ShortestRoute;
use super::walk::Walk;
use super::walker::Walker;
use crate::maze::{Direction, Hand, Maze, Position, Square, Unit};
use crate::message::Result;

/// The positions that a walk visits, from the start to the exit, repeats included.
///
/// Made by [`Maze::route`], [`Maze::follow`] and [`Maze::shortest_route`].
#[derive(Clone, Debug)]
pub struct Route<'a> {
    maze: Cow<'a, Maze>,
    stepper: Option<Stepper>,
    /// The square that was returned last.
    last: Option<Square>,
}

#[derive(Clone, Debug)]
enum Stepper {
    Wall(Walker),
    Shortest(ShortestRoute),
    Seeker(Box<Seeker>),
}

impl<'a> Route<'a> {
    pub(super) fn following(maze: &'a Maze, hand: Hand) -> Self {
        let stepper = Some(Stepper::Wall(Walker::new(maze, hand)));
        Self { maze: Cow::Borrowed(maze), stepper, last: None }
    }

    pub(super) fn of(maze: &'a Maze, walk: Walk) -> Result<Self> {
        let stepper = match walk.hand() {
            Some(hand) => return Ok(Self::following(maze, hand)),
            None if walk == Walk::Seeker => Some(Stepper::Seeker(Box::new(Seeker::new(maze)?))),
            None => ShortestRoute::new(maze)?.map(Stepper::Shortest),
        };
        Ok(Self { maze: Cow::Borrowed(maze), stepper, last: None })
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
        Route { maze: Cow::Owned(self.maze.into_owned()), stepper: self.stepper, last: self.last }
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

    /// Every square of the route, including doors and the openings between cells.
    pub(crate) fn squares(mut self) -> impl Iterator<Item = Square> + Clone + 'a {
        std::iter::from_fn(move || self.next_square())
    }

    #[inline(always)]
    fn next_square(&mut self) -> Option<Square> {
        let square = match (self.stepper.as_mut()?, self.last) {
            (_, None) => self.maze.start_square(),
            (Stepper::Wall(walker), _) => walker.step(&self.maze)?,
            (Stepper::Shortest(shortest), Some(last)) => shortest.step(last)?,
            (Stepper::Seeker(seeker), Some(last)) => seeker.step(&self.maze, last)?,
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
