//! The micromouse simulator's format: a line `X Y N E S W` for each cell, with 1 for a wall.

use super::codec::{Codec, Decode, Decoder, no_maze};
use super::ends::{Draft, Fallback};
use super::options::Options;
use super::stream::Source;
use super::{title, wall_bits};
use crate::error::{Error, Place, Result};
use crate::maze::{Layout, Unit};

pub(super) const CODEC: Codec = Codec {
    recognise,
    decode: Decode::Text(|_, _| Ok(Box::new(Num { done: false }))),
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
    let Some(mut line) = title::first_line(input, &[], |text| parse(text).is_some())? else {
        return Ok(false);
    };
    let mut cells = Vec::new();
    while let Some((x, y, _)) = parse(&line.text) {
        if x > 1 || y > 1 {
            return Ok(true);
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

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Cell {
    x: u16,
    y: u16,
    line: u64,
    walls: u8,
}

impl Decoder for Num {
    fn next(&mut self, input: &mut Source<'_>, _: &Options) -> Result<Option<Draft>> {
        if self.done {
            return Ok(None);
        }
        let first =
            title::first_line(input, &[], |text| parse(text).is_some())?.ok_or_else(no_maze)?;
        let name = title::take_until(input, first.number)?;
        let (mut cells, mut line, mut width, mut height) = (Vec::new(), input.lines(), 0, 0);
        // With more lines than cells, some cell is there twice, and reading on is no use.
        while cells.len() <= width * height && input.take_line(&mut line)? {
            if title::is_rule(&line.text) {
                continue;
            }
            let malformed =
                || Error::invalid("expected six numbers").with_hint(HINT).at(line.place());
            let (x, y, walls) = parse(&line.text).ok_or_else(malformed)?;
            (width, height) = (width.max(x.saturating_add(1)), height.max(y.saturating_add(1)));
            Layout::check_size(width, height, Unit::Cells)
                .map_err(|error| error.at(line.place()))?;
            crate::memory::reserve(&mut cells, 1)?;
            cells.push(Cell { x: x as u16, y: y as u16, line: line.number, walls });
        }
        cells.sort_unstable();
        if let Some([first, second]) =
            cells.windows(2).find(|pair| (pair[0].x, pair[0].y) == (pair[1].x, pair[1].y))
        {
            let message =
                format!("the cell x={} y={} is also on line {}", first.x, first.y, first.line);
            return Err(Error::invalid(message).with_hint(HINT).at(Place::bare(second.line, 1)));
        }
        if cells.len() < width * height {
            let in_place = |(index, cell): &(usize, &Cell)| {
                usize::from(cell.x) * height + usize::from(cell.y) == *index
            };
            let missing = cells.iter().enumerate().take_while(in_place).count();
            let (x, y) = (missing / height, missing % height);
            let message =
                format!("the cell x={x} y={y} is missing from this maze of {width}x{height}");
            return Err(Error::invalid(message).with_hint(HINT));
        }
        let locate =
            |error: Error, x: usize, y: usize| error.at(Place::bare(cells[x * height + y].line, 1));
        let layout =
            wall_bits::layout((width, height), |x, y| cells[x * height + y].walls, locate)?;
        self.done = true;
        Ok(Some(Draft { name, ..Draft::new(layout) }))
    }
}
