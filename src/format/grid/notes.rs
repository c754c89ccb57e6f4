//! What the lines around a grid say about it: its size, and where its ends are.

use crate::format::stated::{AxisOrder, Pair, Role, Stated};
use crate::format::stream::Line;
use crate::message::{Advice, Error, Place, Result, plural};

/// A count, a size and two positions.
const MOST_NUMBERS: usize = 7;

/// The numbers on a line that has a few of them and nothing else.
pub(super) fn numbers(text: &str) -> Option<Vec<usize>> {
    let words = text.split([' ', '\t', ',', ';', '(', ')']).filter(|word| !word.is_empty());
    let number = |word: &str| {
        let is_plain = word == "0" || word.starts_with(|c| matches!(c, '1'..='9'));
        word.parse::<u16>().ok().filter(|_| is_plain).map(usize::from)
    };
    let numbers: Vec<usize> = words.take(MOST_NUMBERS).map(number).collect::<Option<_>>()?;
    (1..MOST_NUMBERS).contains(&numbers.len()).then_some(numbers)
}

#[derive(Clone, Default)]
pub(super) struct Notes {
    /// Those on lines of their own.
    numbers: Vec<usize>,
    /// The first such line, if it has two.
    pair_line: Option<u64>,
    start: Labelled,
    exit: Labelled,
}

/// The numbers after `start` or `exit`.
#[derive(Clone, Default)]
struct Labelled {
    pairs: Vec<[usize; 2]>,
    row: Option<usize>,
    col: Option<usize>,
}

impl Labelled {
    fn pairs(&self) -> Vec<Pair> {
        match self.row.zip(self.col) {
            Some((row, col)) => {
                vec![Pair { numbers: [row, col], order: Some(AxisOrder::RowFirst) }]
            }
            None => self.pairs.iter().map(|&numbers| Pair { numbers, order: None }).collect(),
        }
    }
}

impl Notes {
    pub fn push(&mut self, line: &Line) {
        match numbers(&line.text) {
            Some(numbers) if self.numbers.len() <= MOST_NUMBERS => {
                if self.numbers.is_empty() && numbers.len() == 2 {
                    self.pair_line = Some(line.number);
                }
                self.numbers.extend(numbers);
            }
            _ => self.push_labelled(&line.text),
        }
    }

    /// Takes in such as `start: (1, 2)`, `exit at 5 9` and `int goalRow = 3`. In a
    /// program the first of each counts, since it may have other mazes. Elsewhere exits add up.
    fn push_labelled(&mut self, text: &str) {
        const FILLERS: &str = "and or are at is the position pos point cell node square location coordinates coords new int";
        let (mut role, mut axis, mut first) = (None, None, None);
        let mut adds_up = false;
        for word in words(text) {
            if let Some(named) = Role::of(&word) {
                (role, axis, first) = (Some(named), None, None);
                adds_up = word.ends_with('s') || !text.contains('=');
                continue;
            }
            let labelled = match role {
                Some(Role::Start) => &mut self.start,
                Some(Role::Exit) => &mut self.exit,
                None => continue,
            };
            match (&*word, word.parse::<usize>(), axis.take()) {
                ("row" | "r" | "y" | "i", ..) => axis = Some(AxisOrder::RowFirst),
                ("col" | "column" | "c" | "x" | "j", ..) => axis = Some(AxisOrder::ColumnFirst),
                (_, Ok(row), Some(AxisOrder::RowFirst)) => {
                    labelled.row = labelled.row.or(Some(row))
                }
                (_, Ok(col), Some(AxisOrder::ColumnFirst)) => {
                    labelled.col = labelled.col.or(Some(col))
                }
                (_, Ok(number), None) => match first.take() {
                    Some(first) if adds_up || labelled.pairs.is_empty() => {
                        labelled.pairs.push([first, number])
                    }
                    Some(_) => {}
                    None => first = Some(number),
                },
                _ if FILLERS.split(' ').any(|filler| filler == word) => {}
                _ => role = None,
            }
        }
    }

    /// The numbers that are not the maze's size, and whether its size was among them.
    fn beside_size(&self, width: usize, height: usize) -> (&[usize], bool) {
        // Thin walls that are drawn as blocks may have their size given in cells, and a size may
        // leave out the outer wall.
        let sizes = [
            [width, height],
            [width / 2, height / 2],
            [width, height].map(|it| it.wrapping_sub(2)),
        ];
        let is_size = |[a, b]: [usize; 2]| sizes.contains(&[a, b]) || sizes.contains(&[b, a]);
        match self.numbers[..] {
            [a, b, ref rest @ ..] if is_size([a, b]) && rest.len() % 2 == 0 => (rest, true),
            [_count, a, b, ref rest @ ..] if is_size([a, b]) && rest.len() % 2 == 0 => (rest, true),
            [ref rest @ .., a, b] if is_size([a, b]) && rest.len() == 4 => (rest, true),
            [side, ref rest @ ..] if is_size([side, side]) => (rest, true),
            _ => (&self.numbers, false),
        }
    }

    pub fn gives_size(&self, width: usize, height: usize) -> bool {
        self.beside_size(width, height).1
    }

    pub fn stated(&self, width: usize, height: usize) -> Stated {
        let (start, exits) = (self.start.pairs().first().copied(), self.exit.pairs());
        if start.is_some() || !exits.is_empty() {
            return Stated { start, exits, is_labelled: true, is_unclear: false };
        }
        let pair = |a: usize, b: usize| Pair { numbers: [a, b], order: None };
        let (start, exits) = match self.beside_size(width, height) {
            (&[a, b, c, d], _) => (Some(pair(a, b)), vec![pair(c, d)]),
            (&[a, b], true) => (Some(pair(a, b)), Vec::new()),
            (&[a, b, ..], _) if a.max(b) < width.max(height) && a.min(b) < width.min(height) => {
                return Stated { is_unclear: true, ..Stated::default() };
            }
            _ => (None, Vec::new()),
        };
        Stated { start, exits, ..Stated::default() }
    }

    /// Refuses a maze that has fewer rows than its size line says, and warns of any other misfit.
    pub fn check_size(&self, width: usize, height: usize) -> Result<Option<Advice>> {
        let (Some(line), (&[a, b], false)) = (self.pair_line, self.beside_size(width, height))
        else {
            return Ok(None);
        };
        let found = format!("{} of {width}", plural(height, "row"));
        if a == width && b > height || b == width && a > height {
            return Err(Error::invalid(format!(
                "the size is \"{a} {b}\", but the maze has only {found}"
            ))
            .with_hint("the file may have been cut off; if the rows are whole, mend the size")
            .at(Place::bare(line, 1)));
        }
        Ok(Some(Advice::new(format!(
            "passed over \"{a} {b}\" on line {line}, which is not the size: the maze has {found}"
        ))))
    }
}

/// The runs of letters and of digits, in lower case. `startRow` is two, and `-1` is no number.
fn words(text: &str) -> Vec<String> {
    let (mut words, mut previous) = (Vec::<String>::new(), ' ');
    for c in text.chars().take(crate::format::title::GLANCE) {
        let goes_on = previous.is_alphanumeric()
            && previous.is_alphabetic() == c.is_alphabetic()
            && !(previous.is_lowercase() && c.is_uppercase());
        match words.last_mut() {
            _ if !c.is_alphanumeric() => {}
            Some(word) if goes_on => word.push(c.to_ascii_lowercase()),
            _ if previous == '-' && c.is_ascii_digit() => words.push(format!("-{c}")),
            _ => words.push(c.to_ascii_lowercase().into()),
        }
        previous = c;
    }
    words
}
