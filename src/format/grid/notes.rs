//! What the lines around a grid say about it: its size, and where its ends are.

use super::labels::Labels;
use crate::format::stated::{Pair, Stated};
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
    labels: Labels,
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
            _ => self.labels.push(&line.text),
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
        if let Some(stated) = self.labels.stated(width, height) {
            return stated;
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
