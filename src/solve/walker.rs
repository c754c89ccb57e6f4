//! One wall follower, a square at a time.
//!
//! The rule fixes a walker's next move from its last one, and its last move from its next. So the
//! moves form separate cycles, and the first move that a walker repeats is the first that it made
//! along the wall. Remembering that one move is enough to detect a loop.

use crate::maze::{Direction, Hand, Maze, Square};

/// The way that a walker goes, given the open squares around it (bit 0 north, then clockwise).
pub(super) const fn choose(hand: Hand, heading: Direction, around: usize) -> Option<Direction> {
    let mut way = heading.side(hand);
    let mut tries = 0;
    while tries < 4 {
        if around >> way as usize & 1 == 1 {
            return Some(way);
        }
        way = way.side(hand.other());
        tries += 1;
    }
    None
}

/// The result of [`choose`] for each hand, heading and set of open squares.
pub(super) static CHOICES: [[Option<Direction>; 64]; 2] = {
    let (mut choices, mut index) = ([[None; 64]; 2], 0);
    while index < 128 {
        choices[index / 64][index % 64] =
            choose(Hand::BOTH[index / 64], Direction::ALL[index / 16 % 4], index % 16);
        index += 1;
    }
    choices
};

/// A wall follower's state. Each method must be given the maze that it was made for.
#[derive(Clone, Debug)]
pub(super) struct Walker {
    pub hand: Hand,
    pub square: Square,
    pub heading: Direction,
    /// Whether the walker is still going straight to find a wall to hold.
    seeking: bool,
    /// The first move along the wall, as a bit index and a direction, or 0 before it is made.
    first_move: u64,
}

impl Walker {
    #[inline(always)]
    pub fn new(maze: &Maze, hand: Hand) -> Self {
        let (square, heading) = (maze.start_square(), maze.heading());
        let open = |way: Direction| maze.floor().around(square) >> way as usize & 1 == 1;
        let seeking = open(heading.side(hand)) & open(heading.opposite());
        Self { hand, square, heading, seeking, first_move: 0 }
    }

    pub fn along_wall(hand: Hand, square: Square, heading: Direction) -> Self {
        Self { hand, square, heading, seeking: false, first_move: 0 }
    }

    /// Returns a walker that has found its wall or an exit, and the count of its squares so far.
    #[inline(always)]
    pub fn at_wall(maze: &Maze, hand: Hand) -> (Self, u64) {
        let mut walker = Self::new(maze, hand);
        let mut squares = 1;
        while walker.seeking && !maze.is_exit(walker.square) && walker.seek(maze) {
            squares += 1;
        }
        (walker, squares)
    }

    /// The bit index of the square where its first move along the wall began, once it has made that.
    pub fn first_index(&self) -> Option<usize> {
        (self.first_move != 0).then_some((self.first_move / 4) as usize)
    }

    /// Takes a step in search of a wall, if the walker still needs one.
    #[inline]
    fn seek(&mut self, maze: &Maze) -> bool {
        if self.seeking {
            let ahead = self.square.step(self.heading);
            self.seeking = maze.floor().get(ahead);
            if self.seeking {
                self.square = ahead;
            } else {
                self.heading = self.heading.opposite();
            }
        }
        self.seeking
    }

    /// Moves one square, unless the walker is at an exit, is walled in, or would repeat a move.
    #[inline(always)]
    pub fn step(&mut self, maze: &Maze) -> Option<Square> {
        if maze.is_exit(self.square) {
            return None;
        }
        if !self.seek(maze) {
            let around = maze.floor().around(self.square);
            let way = CHOICES[self.hand as usize][self.heading as usize * 16 + around]?;
            let this_move = 4 * maze.floor().index(self.square) as u64 + way as u64;
            if self.first_move == this_move {
                return None;
            }
            if self.first_move == 0 {
                self.first_move = this_move;
            }
            (self.square, self.heading) = (self.square.step(way), way);
        }
        Some(self.square)
    }
}
