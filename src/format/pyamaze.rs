//! The CSV that pyamaze saves: a line `"(row, col)",E,W,N,S` for each cell, with 1 for an opening.

use super::cell_list::CellList;
use super::codec::{Codec, Decode, Decoder, no_maze};
use super::ends::{Draft, Fallback};
use super::options::Options;
use super::stream::{Line, Source};
use super::title;
use crate::maze::{Direction, Gaps, Layout, Square, Unit};
use crate::message::{Error, Result};

pub(super) const CODEC: Codec = Codec {
    recognise: |input, _| Ok(header(input)?.is_some()),
    decode: Decode::Many(|_, _| Ok(Box::new(Pyamaze { done: false }))),
    fallback: Fallback::Gaps,
    encode: None,
};

const HINT: &str = "under the header cell,E,W,N,S, each cell has one line such as \"(1, 2)\",1,0,0,1, with 1 for open";

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\t', ',', ';', '"', '(', ')']).filter(|word| !word.is_empty())
}

/// The sides that a header names, in its order.
fn sides(text: &str) -> Option<[Direction; 4]> {
    let mut words = words(text);
    words.next().filter(|word| word.eq_ignore_ascii_case("cell"))?;
    let sides: Vec<Direction> =
        words.take(5).map(|word| word.parse().ok()).collect::<Option<_>>()?;
    sides
        .try_into()
        .ok()
        .filter(|sides: &[_; 4]| Direction::ALL.iter().all(|it| sides.contains(it)))
}

fn header(input: &mut Source<'_>) -> Result<Option<(Line, [Direction; 4])>> {
    let line = title::first_line(input, &[], |text| sides(text).is_some())?;
    Ok(line.and_then(|line| sides(&line.text).map(|sides| (line, sides))))
}

/// The row and the column from 0, and the walls.
fn parse(text: &str, sides: [Direction; 4]) -> Option<([usize; 2], u8)> {
    let numbers: Vec<usize> =
        words(text).take(7).map(|it| it.parse().ok()).collect::<Option<_>>()?;
    let [row, col, ref open @ ..] = numbers[..] else { return None };
    let closed = sides.iter().zip(open).filter(|(_, open)| **open == 0);
    if open.len() != 4 || open.iter().any(|&it| it > 1) {
        return None;
    }
    Some(([row.checked_sub(1)?, col.checked_sub(1)?], closed.map(|(side, _)| side.bit()).sum()))
}

struct Pyamaze {
    done: bool,
}

impl Decoder for Pyamaze {
    fn next(&mut self, input: &mut Source<'_>, _: &Options) -> Result<Option<Draft>> {
        if self.done {
            return Ok(None);
        }
        let missing = || Error::invalid("expected a header first").with_hint(HINT);
        let (mut line, sides) = header(input)?.ok_or_else(missing)?;
        let name = title::take_until(input, line.number)?;
        input.complete(&mut line)?;
        input.consume(&line);
        let mut list = CellList::default();
        while list.has_room() && input.take_line(&mut line)? {
            if !title::is_rule(&line.text) {
                let malformed =
                    || Error::invalid("expected a cell and its four sides").with_hint(HINT);
                let pushed = parse(&line.text, sides).ok_or_else(malformed);
                let pushed = pushed.and_then(|(at, walls)| list.push(at, walls, line.number));
                pushed.map_err(|error| error.at(line.place()))?;
            }
        }
        let [height, width] = list.extent;
        if height == 0 {
            return Err(no_maze());
        }
        let cells = list.into_sorted(|row, col| format!("({}, {})", row + 1, col + 1));
        let walls: Vec<u8> =
            cells.map_err(|it| it.with_hint(HINT))?.iter().map(|it| it.walls).collect();
        let mut draft = Draft::new(Layout::from_bytes(Unit::Cells, width, height, &walls)?);
        if !Gaps::of(&draft.layout).is_empty() {
            let error = Error::invalid("cells at the edge open onto cells that are missing");
            return Err(error.with_hint("the file may have been cut off"));
        }
        // pyamaze's agents start in the last cell, and its goal is the first.
        draft.start = Some(Square::of_cell(height - 1, width - 1));
        draft.exits.push(Square::of_cell(0, 0));
        self.done = true;
        Ok(Some(Draft { name, ..draft }))
    }
}
