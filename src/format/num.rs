//! The micromouse simulator's format: a line `X Y N E S W` for each cell, with 1 for a wall.

use super::cell_list::CellList;
use super::codec::{Codec, Decode, Decoder, no_maze};
use super::ends::{Draft, Fallback};
use super::options::Options;
use super::stream::Source;
use super::{title, wall_bits};
use crate::message::{Error, Place, Result};

pub(super) const CODEC: Codec = Codec {
    recognise,
    decode: Decode::Many(|_, _| Ok(Box::new(Num { done: false }))),
    fallback: Fallback::Micromouse,
    encode: None,
};

const HINT: &str = "each cell has one line, X Y N E S W, with 1 for a wall and 0 for none";

/// The x, the y and the wall bits on a line.
fn parse(text: &str) -> Option<(usize, usize, u8)> {
    let mut words = text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    let (x, y) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
    let mut walls = 0;
    for way in 0..4 {
        walls |= words.next()?.parse::<u8>().ok().filter(|&wall| wall <= 1)? << way;
    }
    words.next().is_none().then_some((x, y, walls))
}

/// A grid of ones and zeros may be six wide too, but has no 2 and does not list a rectangle.
fn recognise(input: &mut Source<'_>, _: &Options) -> Result<bool> {
    // Below a row of column numbers, the first number of each line is its own.
    let first =
        title::first_line(input, &[], |text| parse(text).is_some() || title::is_ruler(text))?;
    let Some(mut line) = first else { return Ok(false) };
    let mut cells = Vec::new();
    while let Some((x, y, _)) = parse(&line.text) {
        // A grid's 2 or 3 may stand in one of its first two columns.
        let is_grid = cells.len() > 1 && cells[1..].contains(&cells[0])
            || cells.contains(&(x, y)) && x.max(y) <= 1;
        if cells.is_empty() && matches!(x.max(y), 2 | 3) {
            let next = title::glance(input, &mut line)?.then(|| parse(&line.text)).flatten();
            return Ok(next.is_none_or(|(x, y, _)| x.max(y) > 1));
        }
        if x > 1 || y > 1 || is_grid {
            return Ok(!is_grid && (cells.is_empty() || x.max(y) > 3 || cells.contains(&(0, 0))));
        }
        cells.push((x, y));
        if !title::glance(input, &mut line)? {
            break;
        }
    }
    cells.sort_unstable();
    Ok(matches!(*cells, [(0, 0)] | [(0, 0), (0, 1) | (1, 0)] | [(0, 0), (0, 1), (1, 0), (1, 1)])
        && (line.is_blank() || parse(&line.text).is_some()))
}

struct Num {
    done: bool,
}

impl Decoder for Num {
    fn next(&mut self, input: &mut Source<'_>, _: &Options) -> Result<Option<Draft>> {
        if self.done {
            return Ok(None);
        }
        let first =
            title::first_line(input, &[], |text| parse(text).is_some())?.ok_or_else(no_maze)?;
        let name = title::take_until(input, first.number)?;
        let (mut list, mut line) = (CellList::default(), input.lines());
        while list.has_room() && input.take_line(&mut line)? {
            if title::is_rule(&line.text) {
                continue;
            }
            let malformed =
                || Error::invalid("expected six numbers").with_hint(HINT).at(line.place());
            let (x, y, walls) = parse(&line.text).ok_or_else(malformed)?;
            list.push([x, y], walls, line.number).map_err(|error| error.at(line.place()))?;
        }
        let [width, height] = list.extent;
        let cells = list.into_sorted(|x, y| format!("x={x} y={y}"));
        let cells = cells.map_err(|error| error.with_hint(HINT))?;
        let locate =
            |error: Error, x: usize, y: usize| error.at(Place::bare(cells[x * height + y].line, 1));
        let layout =
            wall_bits::layout((width, height), |x, y| cells[x * height + y].walls, locate)?;
        self.done = true;
        Ok(Some(Draft { name, ..Draft::new(layout) }))
    }
}
