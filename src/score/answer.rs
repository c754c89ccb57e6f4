//! An answer to a maze, and the ways in which people and models write one.

use crate::maze::{Direction, Position};

/// Each of these names the directions clockwise from north.
const WORDS: [[&str; 4]; 2] = [["north", "east", "south", "west"], ["up", "right", "down", "left"]];
const LETTERS: [&str; 2] = ["nesw", "urdl"];

/// A route that someone claims leads from the start to an exit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Its moves from the start.
    Moves(Vec<Direction>),
    /// Its positions, of which the first must be the start.
    Positions(Vec<Position>),
    /// Something that is neither.
    Unreadable,
}

impl Answer {
    /// Reads letters (`ESS` or `RDD`), words (`east, south` or `right down`) or pairs of numbers.
    /// Case and punctuation make no difference.
    pub fn parse(text: &str) -> Self {
        let answer = match text.contains(|c: char| c.is_ascii_digit()) {
            true => positions(text).map(Self::Positions),
            false => moves(text).map(Self::Moves),
        };
        answer.unwrap_or(Self::Unreadable)
    }
}

fn moves(text: &str) -> Option<Vec<Direction>> {
    let mut moves = Vec::new();
    for word in text.split(|c: char| !c.is_alphanumeric()) {
        let as_word = |names: &[&str; 4]| names.iter().position(|it| it.eq_ignore_ascii_case(word));
        if let Some(way) = WORDS.iter().find_map(as_word) {
            moves.push(Direction::ALL[way]);
        } else {
            let way = |letters: &str, c: char| letters.find(c.to_ascii_lowercase());
            let letters = LETTERS.iter().find(|it| word.chars().all(|c| way(it, c).is_some()))?;
            moves.extend(word.chars().filter_map(|c| way(letters, c)).map(|it| Direction::ALL[it]));
        }
    }
    Some(moves)
}

fn positions(text: &str) -> Option<Vec<Position>> {
    let (mut numbers, mut is_negative) = (Vec::new(), false);
    for piece in text.split_inclusive(|c: char| !c.is_alphanumeric()) {
        let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
        if !word.is_empty() {
            // A negative number is outside every maze.
            numbers
                .push(word.parse().ok().map(|it| if is_negative { usize::MAX / 2 } else { it })?);
        }
        is_negative = piece == "-";
    }
    let (pairs, rest) = numbers.as_chunks();
    rest.is_empty().then(|| pairs.iter().map(|&[row, col]| Position::new(row, col)).collect())
}
