//! Ends that prose or a program gives by name.
//!
//! A run of names takes the run of numbers that follows it, and any other word ends both runs.
//!
//! ```text
//! start: (1, 2)        int goalRow = 3, goalCol = 5;      start, end = (0, 0), (rows - 1, 4)
//! exit at 5 9          sx, sy = 1, 2                      solve(maze, 0, 0, 3, 5)
//! ```

use crate::format::stated::{AxisOrder, Pair, Role, Stated};
use crate::format::title::GLANCE;

/// These may stand between a name and its numbers.
const FILLERS: &str = "and or are at is the to position pos point cell node square state location \
    coord coordinates coords new int i32 usize tuple np array make pair vector vector2 vec2";
/// A number that is taken from one of these counts back from the far side of the maze.
const SIZES: &str = "n m h w rows cols columns height width size len length shape";
/// In a line with one of these, four numbers together are the two ends.
const SEARCHES: &str = "bfs dfs astar star solve search path from";

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|it| it == word)
}

#[derive(Clone, Copy, PartialEq)]
enum Coordinate {
    At(usize),
    FromEnd(usize),
}

enum Token {
    /// In lower case. `startRow` is two.
    Word(String),
    Number(Coordinate),
}

/// An end, or one of its two coordinates.
#[derive(Clone, Copy)]
struct Name {
    role: Role,
    axis: Option<AxisOrder>,
}

/// The numbers that one end has been given.
#[derive(Clone, Default)]
struct Given {
    pairs: Vec<[Coordinate; 2]>,
    row: Option<Coordinate>,
    col: Option<Coordinate>,
}

#[derive(Clone, Default)]
pub(super) struct Labels {
    start: Given,
    exit: Given,
    /// What searches are asked for, which counts if there is only one and no end is named.
    searched: Vec<[Coordinate; 4]>,
}

impl Labels {
    /// In a program the first of each end counts, since it may have other mazes. Elsewhere exits add up.
    pub fn push(&mut self, text: &str) {
        let (mut names, mut numbers) = (Vec::<Name>::new(), Vec::new());
        let (mut role, mut is_search, mut adds_up) = (None, false, false);
        for token in tokens(text).into_iter().chain([Token::Word(String::new())]) {
            let word = match token {
                Token::Number(number) => {
                    numbers.push(number);
                    continue;
                }
                Token::Word(word) if is_among(&word, FILLERS) => continue,
                Token::Word(word) => word,
            };
            if !numbers.is_empty() {
                let is_new = |it: &[Coordinate; 4]| is_search && self.searched.last() != Some(it);
                self.searched.extend(numbers[..].try_into().ok().filter(is_new));
                self.give(&std::mem::take(&mut names), &std::mem::take(&mut numbers), adds_up);
            }
            is_search |= is_among(&word, SEARCHES);
            if let Some(name) = Name::of(&word) {
                (role, adds_up) = (Some(name.role), word.ends_with('s') || !text.contains('='));
                names.push(name);
            } else if let Some((role, axis)) = role.zip(axis(&word)) {
                names.pop_if(|name| name.axis.is_none());
                names.push(Name { role, axis: Some(axis) });
            } else {
                (role, names) = (None, Vec::new());
            }
        }
    }

    /// Shares `numbers` among `names` if there are just enough. If not, they are the last name's.
    fn give(&mut self, names: &[Name], mut numbers: &[Coordinate], adds_up: bool) {
        let length = |name: &Name| if name.axis.is_some() { 1 } else { 2 };
        let are_enough = names.iter().map(length).sum::<usize>() == numbers.len();
        let names = if are_enough { names } else { &names[names.len().saturating_sub(1)..] };
        for name in names {
            let given = if name.role == Role::Start { &mut self.start } else { &mut self.exit };
            let own = if are_enough { numbers.split_off(..length(name)) } else { Some(numbers) };
            match (name.axis, own.unwrap_or_default()) {
                (Some(AxisOrder::RowFirst), &[row, ..]) => given.row = given.row.or(Some(row)),
                (Some(AxisOrder::ColumnFirst), &[col, ..]) => given.col = given.col.or(Some(col)),
                (_, own) if adds_up => given.pairs.extend(own.as_chunks().0),
                (_, &[first, second]) if given.pairs.is_empty() => {
                    given.pairs.push([first, second])
                }
                _ => {}
            }
        }
    }

    /// The ends in a maze of this size. `None` if the text has given none.
    pub fn stated(&self, width: usize, height: usize) -> Option<Stated> {
        let pair = |[first, second]: [Coordinate; 2], order| Pair {
            numbers: [first.within(height), second.within(width)],
            order,
        };
        let pairs = |given: &Given| match given.row.zip(given.col) {
            Some(both) => vec![pair(both.into(), Some(AxisOrder::RowFirst))],
            None => given.pairs.iter().map(|&both| pair(both, None)).collect(),
        };
        let (start, exits) = (pairs(&self.start).first().copied(), pairs(&self.exit));
        // Two ends that are both 0,0 are variables that the program has yet to set.
        let is_unset = start.is_some_and(|start| start.numbers == [0, 0] && exits == [start]);
        if (start.is_some() || !exits.is_empty()) && !is_unset {
            return Some(Stated { start, exits, is_labelled: true, ..Stated::default() });
        }
        let [[a, b, c, d]] = self.searched[..] else { return None };
        let (start, exits) = (Some(pair([a, b], None)), vec![pair([c, d], None)]);
        Some(Stated { start, exits, ..Stated::default() })
    }
}

impl Coordinate {
    fn within(self, length: usize) -> usize {
        match self {
            Self::At(number) => number,
            Self::FromEnd(back) => length.saturating_sub(back),
        }
    }
}

impl Name {
    /// Such as `goal`, or `sx` for the start's x.
    fn of(word: &str) -> Option<Self> {
        if let Some(role) = Role::of(word) {
            return Some(Self { role, axis: None });
        }
        let (role, letter) = match word.split_at_checked(1).filter(|_| word.len() == 2)? {
            ("s", letter) => (Role::Start, letter),
            ("e" | "g" | "t", letter) => (Role::Exit, letter),
            _ => return None,
        };
        Some(Self { role, axis: Some(axis(letter)?) })
    }
}

fn axis(word: &str) -> Option<AxisOrder> {
    match word {
        "row" | "r" | "y" | "i" => Some(AxisOrder::RowFirst),
        "col" | "column" | "c" | "x" | "j" => Some(AxisOrder::ColumnFirst),
        _ => None,
    }
}

/// The words and the numbers of `text`. `len(maze) - 1` is one number, and `-1` is none.
fn tokens(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    // In R, `c` makes a pair and names no column.
    let text = text[..text.floor_char_boundary(GLANCE)].replace(" c(", " (");
    for part in text.split([',', '=', ':', ';']) {
        let words = words(part);
        let back = part
            .rsplit_once('-')
            .and_then(|(_, back)| back.trim_matches([' ', ')', ']', '}']).parse().ok());
        match back.filter(|_| words.iter().any(|word| is_among(word, SIZES))) {
            Some(back) => tokens.push(Token::Number(Coordinate::FromEnd(back))),
            None => tokens.extend(words.into_iter().map(|word| match word.parse() {
                Ok(number) => Token::Number(Coordinate::At(number)),
                Err(_) => Token::Word(word),
            })),
        }
    }
    tokens
}

/// The runs of letters and of digits, in lower case. Digits belong to a filler such as `vec2`.
fn words(text: &str) -> Vec<String> {
    let (mut words, mut previous) = (Vec::<String>::new(), ' ');
    for c in text.chars() {
        let is_same_kind = previous.is_alphabetic() == c.is_alphabetic();
        let is_type = |word: &str| is_among(word, "i vec vector") && c.is_ascii_digit();
        let goes_on = |word: &str| {
            previous.is_alphanumeric()
                && (is_same_kind || is_type(word))
                && !(previous.is_lowercase() && c.is_uppercase())
        };
        match words.last_mut() {
            _ if !c.is_alphanumeric() => {}
            Some(word) if goes_on(word) => word.push(c.to_ascii_lowercase()),
            _ if previous == '-' && c.is_ascii_digit() => words.push(format!("-{c}")),
            _ => words.push(c.to_ascii_lowercase().into()),
        }
        previous = c;
    }
    words
}
