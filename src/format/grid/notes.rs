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
#[derive(Clone, Copy, Default)]
struct Labelled {
    pair: Option<[usize; 2]>,
    row: Option<usize>,
    col: Option<usize>,
}

impl Labelled {
    fn pair(self) -> Option<Pair> {
        let named =
            self.row.zip(self.col).map(|(row, col)| ([row, col], Some(AxisOrder::RowFirst)));
        let (numbers, order) = named.or(self.pair.map(|numbers| (numbers, None)))?;
        Some(Pair { numbers, order })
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

    /// Takes in such as `start: (1, 2)`, `exit at 5 9` and `int goalRow = 3`. The first of each counts.
    fn push_labelled(&mut self, text: &str) {
        const FILLERS: &str =
            "at is the position pos point cell node square location coordinates coords new int";
        let (mut role, mut axis, mut first) = (None, None, None);
        for word in words(text) {
            if let Some(named) = Role::of(&word) {
                (role, axis, first) = (Some(named), None, None);
                continue;
            }
            let labelled = match role {
                Some(Role::Start) => &mut self.start,
                Some(Role::Exit) => &mut self.exit,
                None => continue,
            };
            match (&*word, word.parse::<usize>(), axis.take()) {
                ("row" | "r" | "y", ..) => axis = Some(AxisOrder::RowFirst),
                ("col" | "column" | "c" | "x", ..) => axis = Some(AxisOrder::ColumnFirst),
                (_, Ok(row), Some(AxisOrder::RowFirst)) => {
                    labelled.row = labelled.row.or(Some(row))
                }
                (_, Ok(col), Some(AxisOrder::ColumnFirst)) => {
                    labelled.col = labelled.col.or(Some(col))
                }
                (_, Ok(number), None) => match first.replace(number) {
                    Some(first) => labelled.pair = labelled.pair.or(Some([first, number])),
                    None => continue,
                },
                _ if FILLERS.split(' ').any(|filler| filler == word) => {}
                _ => role = None,
            }
        }
    }

    /// The numbers that are not the maze's size, and whether its size was among them.
    fn beside_size(&self, width: usize, height: usize) -> (&[usize], bool) {
        // Thin walls that are drawn as blocks may have their size given in cells.
        let sizes =
            [[width, height], [height, width], [width / 2, height / 2], [height / 2, width / 2]];
        let is_size = |pair: [usize; 2]| sizes.contains(&pair);
        match self.numbers[..] {
            [a, b, ref rest @ ..] if is_size([a, b]) && rest.len() % 2 == 0 => (rest, true),
            [_count, a, b, ref rest @ ..] if is_size([a, b]) && rest.len() % 2 == 0 => (rest, true),
            [side, ref rest @ ..] if is_size([side, side]) => (rest, true),
            _ => (&self.numbers, false),
        }
    }

    pub fn gives_size(&self, width: usize, height: usize) -> bool {
        self.beside_size(width, height).1
    }

    pub fn stated(&self, width: usize, height: usize) -> Stated {
        let (start, exit) = (self.start.pair(), self.exit.pair());
        if start.is_some() || exit.is_some() {
            return Stated { start, exit, is_labelled: true };
        }
        let pair = |a: usize, b: usize| Some(Pair { numbers: [a, b], order: None });
        match self.beside_size(width, height) {
            (&[a, b, c, d], _) => {
                Stated { start: pair(a, b), exit: pair(c, d), is_labelled: false }
            }
            (&[a, b], true) => Stated { start: pair(a, b), ..Stated::default() },
            _ => Stated::default(),
        }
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
