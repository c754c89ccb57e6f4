//! A hexadecimal digit for each cell, with the wall bits north 1, east 2, south 4 and west 8.
//!
//! The start and the exit may follow as `X,Y`, and then a route in the letters `NESW`.

use super::codec::{Codec, Decode, Decoder, no_maze};
use super::ends::{Draft, Fallback};
use super::options::Options;
use super::stream::{Line, Source};
use super::symbols::Table;
use super::title::{self, Title};
use crate::maze::{Direction, Layout, Position, Unit};
use crate::message::{Advice, Error, Result, Setting};
use crate::system::memory;

pub(super) const CODEC: Codec = Codec {
    recognise,
    decode: Decode::Many(|_, _| Ok(Box::new(Hex { found: false }))),
    fallback: Fallback::Corners,
    encode: None,
};

const SEPARATORS: [char; 4] = [' ', '\t', ',', ';'];

/// Each cell's walls: digits side by side, or numbers with separators.
fn cells(text: &str) -> Option<Vec<u8>> {
    let text = text.trim_matches([' ', '\t', ',', ';', '"']);
    let digit = |c: char| c.to_digit(16).map(|digit| digit as u8);
    let cells: Option<Vec<u8>> = if text.contains(SEPARATORS) {
        let words = text.split(SEPARATORS).filter(|word| !word.is_empty());
        words
            .map(|word| {
                word.parse().ok().filter(|&it| it < 16).or_else(|| digit(word.parse().ok()?))
            })
            .collect()
    } else {
        text.chars().map(digit).collect()
    };
    cells.filter(|cells| !cells.is_empty())
}

fn has(cell: u8, side: Direction) -> bool {
    cell & side.bit() != 0
}

/// Whether a line could be the top row: walled above and at its ends, and in agreement with itself.
fn is_top(text: &str) -> bool {
    cells(text).is_some_and(|cells| {
        let walled = cells.iter().filter(|&&cell| has(cell, Direction::North)).count();
        let is_closed =
            has(cells[0], Direction::West) || has(cells[cells.len() - 1], Direction::East);
        let agrees = |pair: &&[u8]| has(pair[0], Direction::East) == has(pair[1], Direction::West);
        let slips = cells.len() - 1 - cells.windows(2).filter(agrees).count();
        cells.len() >= 2
            && walled + 2 >= cells.len()
            && is_closed
            && slips <= usize::from(cells.len() > 4)
    })
}

/// Neighbouring cells agree about the wall between them, which the digits of a grid do only by
/// chance. One mistake is allowed, so that it gets this format's error.
fn recognise(input: &mut Source<'_>, options: &Options) -> Result<bool> {
    let first = title::first_line(input, &[], is_top)?;
    let Some(mut line) = first.filter(|line| is_top(&line.text) && !options.names_symbols()) else {
        return Ok(false);
    };
    input.complete(&mut line)?;
    let Some(top) = cells(&line.text) else { return Ok(false) };
    // The contest's count and first size may be such numbers, but they are not laid out alike.
    let is_spaced = line.text.trim().contains(SEPARATORS);
    let is_alike =
        input.next_line(&mut line)? && line.text.trim().contains(SEPARATORS) == is_spaced;
    let second = is_alike.then(|| cells(&line.text)).flatten();
    let Some(second) = second.filter(|it| it.len() == top.len()) else { return Ok(false) };
    // Two short numbers above a grid are its size.
    let is_size = top.len() == 2 && input.next_line(&mut line)? && !is_row_or_end(&line.text);
    let differs = |(above, below): &(&u8, &u8)| {
        has(**above, Direction::South) != has(**below, Direction::North)
    };
    let slips = top.iter().zip(&second).filter(differs).count();
    let is_walled = has(second[0], Direction::West) || has(second[top.len() - 1], Direction::East);
    let is_varied = top.iter().chain(&second).any(|&cell| !matches!(cell, 0..=3 | 14));
    Ok(!is_size && is_walled && is_varied && slips <= usize::from(top.len() > 4))
}

/// Whether `text` may follow two rows that are two cells wide.
fn is_row_or_end(text: &str) -> bool {
    text.trim().is_empty() || cells(text).is_some_and(|cells| cells.len() == 2)
}

struct Hex {
    found: bool,
}

fn position(text: &str) -> Option<Position> {
    let (x, y) = text.trim_matches([' ', '\t', '(', ')']).split_once(',')?;
    Some(Position::new(y.trim().parse().ok()?, x.trim().parse().ok()?))
}

impl Decoder for Hex {
    fn next(&mut self, input: &mut Source<'_>, options: &Options) -> Result<Option<Draft>> {
        let (mut title, mut line) = (Title::default(), input.lines());
        let is_route = |text: &str| text.trim().chars().all(|c| "NESWnesw".contains(c));
        let top = loop {
            if !input.take_line(&mut line)? {
                return if self.found { Ok(None) } else { Err(no_maze()) };
            }
            let is_text = title::is_heading(&line.text, &[]) && !is_top(&line.text);
            match cells(&line.text) {
                _ if is_route(&line.text) => title.pass(&line)?,
                Some(top) if !is_text => break top,
                _ => title.push(&line)?,
            }
        };
        let (first, width, mut walls) = (line.clone(), top.len(), top);
        while input.next_line(&mut line)? && !title::is_rule(&line.text) {
            let row = match cells(&line.text) {
                _ if width != 2 && position(&line.text).is_some() => break,
                Some(row) if row.len() == width => row,
                Some(row) => return Err(Table::uneven(row.len(), width).at(line.place())),
                None => {
                    return Err(
                        Error::invalid("expected a row of hexadecimal digits").at(line.place())
                    );
                }
            };
            Layout::check_size(width, walls.len() / width + 1, Unit::Cells)?;
            memory::reserve(&mut walls, width)?;
            walls.extend(row);
            input.consume(&line);
        }
        let layout = Layout::from_bytes(Unit::Cells, width, walls.len() / width, &walls);
        let mut draft = Draft::new(layout.map_err(|error| error.at(first.place()))?);
        take_ends(input, &mut draft, options)?;
        let bottom = &walls[walls.len() - width..];
        if bottom.iter().filter(|&&cell| !has(cell, Direction::South)).count() > 2 {
            let advice = Advice::new("the file may have been cut off: the maze has no bottom wall");
            draft.warnings.push(advice);
        }
        self.found = true;
        Ok(Some(Draft { name: title.into_name(), line: Some(first.number), ..draft }))
    }
}

fn take_ends(input: &mut Source<'_>, draft: &mut Draft, options: &Options) -> Result<()> {
    let mut line: Line = input.lines();
    for (role, is_given) in
        [("start", options.start.is_some()), ("exit", !options.exits.is_empty())]
    {
        input.skip_lines_until(|line| !line.is_blank())?;
        line.clone_from(&input.lines());
        let found = input.next_line(&mut line)?.then(|| position(&line.text)).flatten();
        let Some(position) = found else { break };
        input.consume(&line);
        if is_given {
            continue;
        }
        let square = draft.layout.floor_at(position, role).map_err(|error| {
            let hint = "the file gives each end as X,Y, counted from 0 at the top left";
            error.see(hint, &[Setting::Start, Setting::Exit]).at(line.place())
        })?;
        match role {
            "start" => draft.start = Some(square),
            _ => draft.exits.push(square),
        }
    }
    Ok(())
}
