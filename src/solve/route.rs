//! A route as a lazy iterator, in the maze's unit.

use std::borrow::Cow;
use std::iter::FusedIterator;

use super::ahead::{Ahead, packed, unpacked};
use super::follower::Follower;
use super::seeker::Seeker;
use super::shortest_route::ShortestRoute;
use super::walk::Walk;
use crate::maze::{Direction, Hand, Maze, Position, Square, Unit};
use crate::message::Result;

/// The positions that a walk visits, from the start to the exit, repeats included.
///
/// Made by [`Maze::route`], [`Maze::follow`] and [`Maze::shortest_route`].
#[derive(Clone, Debug)]
pub struct Route<'a> {
    maze: Cow<'a, Maze>,
    stepper: Option<Stepper>,
    /// The square that was found last.
    last: Option<Square>,
    ahead: Ahead,
}

#[derive(Clone, Debug)]
enum Stepper {
    Wall(Box<Follower>),
    Shortest(ShortestRoute),
    Seeker(Box<Seeker>),
}

impl<'a> Route<'a> {
    pub(super) fn following(maze: &'a Maze, hand: Hand) -> Self {
        let stepper = Some(Stepper::Wall(Box::new(Follower::new(maze, hand))));
        Self { maze: Cow::Borrowed(maze), stepper, last: None, ahead: Ahead::EMPTY }
    }

    pub(super) fn of(maze: &'a Maze, walk: Walk) -> Result<Self> {
        let stepper = match walk.hand() {
            Some(hand) => return Ok(Self::following(maze, hand)),
            None if walk == Walk::Seeker => Some(Stepper::Seeker(Box::new(Seeker::new(maze)?))),
            None => ShortestRoute::new(maze)?.map(Stepper::Shortest),
        };
        Ok(Self { maze: Cow::Borrowed(maze), stepper, last: None, ahead: Ahead::EMPTY })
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
        let Self { maze, stepper, last, ahead } = self;
        Route { maze: Cow::Owned(maze.into_owned()), stepper, last, ahead }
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
        self.ahead.take().or_else(|| {
            self.look_ahead();
            self.ahead.take()
        })
    }

    fn look_ahead(&mut self) {
        let Self { maze, stepper: Some(stepper), last, ahead } = self else { return };
        let (maze, here) = (&**maze, *last);
        ahead.refill(|squares| {
            let count = match (stepper, here) {
                (_, None) => {
                    squares[0] = packed(maze.start_square());
                    1
                }
                (Stepper::Wall(follower), _) => follower.find(maze, squares),
                (Stepper::Shortest(shortest), Some(here)) => {
                    fill(squares, here, |at| shortest.step(at))
                }
                (Stepper::Seeker(seeker), Some(here)) => {
                    fill(squares, here, |at| seeker.step(maze, at))
                }
            };
            *last = squares[..count].last().map(|&square| unpacked(square)).or(here);
            count
        });
    }
}

/// Writes the squares that `step` goes to from `here`, and returns how many there were room for.
fn fill(
    squares: &mut [u32],
    mut here: Square,
    mut step: impl FnMut(Square) -> Option<Square>,
) -> usize {
    for (count, slot) in squares.iter_mut().enumerate() {
        let Some(next) = step(here) else { return count };
        (*slot, here) = (packed(next), next);
    }
    squares.len()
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
