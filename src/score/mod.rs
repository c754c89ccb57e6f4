//! Marking someone's answer to a maze.

mod answer;

pub use answer::Answer;

use crate::maze::{Direction, Maze, Position, Square};
use crate::message::{Result, choices};

/// How good an answer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It ends on an exit, and no route is shorter.
    Optimal,
    /// It ends on an exit, by a longer way.
    Valid,
    /// It makes a move that is not open, ends elsewhere, or cannot be read.
    Invalid,
}

choices! {
    Verdict:
    Optimal = "optimal";
    Valid = "valid";
    Invalid = "invalid";
}

/// The marks for one answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    /// How good it is.
    pub verdict: Verdict,
    /// Its count of positions, with both ends, unless it cannot be read.
    pub length: Option<u64>,
    /// For an invalid answer, how many of its moves were good before the first that is wrong or missing.
    pub bad_step: Option<u64>,
}

impl Answer {
    /// Walks it through `maze`. Every shortest route is optimal, and not only the one that we give.
    pub fn score(&self, maze: &Maze) -> Result<Score> {
        let (length, good_moves, last) = match self {
            Self::Unreadable => (None, 0, None),
            Self::Moves(moves) => walk(maze, moves.len() + 1, |index, _| Some(moves[index])),
            Self::Positions(positions) if positions.first() != Some(&maze.start()) => {
                (Some(positions.len() as u64), 0, None)
            }
            Self::Positions(positions) => walk(maze, positions.len(), |index, from| {
                Direction::ALL.into_iter().find(|&way| step(from, way) == positions[index + 1])
            }),
        };
        if !last.is_some_and(|last| maze.exits().any(|exit| exit == last)) {
            return Ok(Score { verdict: Verdict::Invalid, length, bad_step: Some(good_moves) });
        }
        let shortest = maze.shortest_squares()?.map(|squares| maze.count(squares));
        let verdict = if length == shortest { Verdict::Optimal } else { Verdict::Valid };
        Ok(Score { verdict, length, bad_step: None })
    }
}

/// Follows a route of `length` positions, whose moves `way` gives. Returns that length, the number
/// of good moves, and the last position if they all were good.
fn walk(
    maze: &Maze,
    length: usize,
    way: impl Fn(usize, Position) -> Option<Direction>,
) -> (Option<u64>, u64, Option<Position>) {
    let (layout, mut here) = (maze.layout(), maze.start());
    for index in 0..length - 1 {
        // A door is open, but has no position behind it.
        let next = way(index, here).filter(|&way| layout.is_open(here, way));
        match next.map(|way| step(here, way)).filter(|&next| layout.is_floor(next)) {
            Some(next) => here = next,
            None => return (Some(length as u64), index as u64, None),
        }
    }
    (Some(length as u64), length as u64 - 1, Some(here))
}

fn step(from: Position, way: Direction) -> Position {
    let Square { row, col } = Square::new(from.row(), from.col()).step(way);
    Position::new(row, col)
}
