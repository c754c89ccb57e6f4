//! A Moving AI map: its land and its water.

use crate::format::costs::{SymbolCosts, Terrain};
use crate::format::excerpts::check_growth;
use crate::format::stream::{Line, Source};
use crate::format::symbol::Symbol;
use crate::format::title;
use crate::maze::{BitGrid, Layout, Position, Square, Unit};
use crate::message::{Error, Result, plural};
use crate::system::memory;

pub(super) const MAP_HINT: &str =
    "a map is the lines 'type octile', 'height H', 'width W' and 'map', then its rows";

/// The word after `key`, if those two are all of the line.
pub(super) fn value<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let mut words = text.split_whitespace();
    words.next().filter(|word| word.eq_ignore_ascii_case(key))?;
    words.next().filter(|_| words.next().is_none())
}

/// Water can be crossed only from water, so a walk keeps to one of the two.
#[derive(Clone)]
pub(super) struct Map {
    land: Layout,
    water: Layout,
    /// The costs of the land, if any were given.
    pub terrain: Option<Box<Terrain>>,
}

impl Map {
    pub fn size(&self) -> (usize, usize) {
        (self.land.width(), self.land.height())
    }

    /// The layout of a walk from `start` to `goals`.
    pub fn layout(&self, start: Option<Position>, goals: &[Position]) -> Result<Layout> {
        let is_afloat = start.is_some_and(|start| self.water.is_floor(start));
        if is_afloat && self.terrain.is_some() {
            return Err(Error::ends("the start is on water, which has no cost")
                .with_hint("give W a cost too"));
        }
        let (own, other) =
            if is_afloat { (&self.water, &self.land) } else { (&self.land, &self.water) };
        match goals.iter().find(|&&goal| other.is_floor(goal)) {
            Some(goal) if start.is_some_and(|start| own.is_floor(start)) => {
                let [start, end] = if is_afloat { ["water", "land"] } else { ["land", "water"] };
                Err(Error::ends(format!(
                    "the start is on {start}, but the goal {goal} is on {end}"
                ))
                .with_hint("water can be crossed only from water"))
            }
            _ => Ok(own.clone()),
        }
    }

    /// The map at another size. Each square is the one under its top left corner.
    pub fn scaled(&self, (width, height): (usize, usize)) -> Result<Self> {
        Layout::check_size(width, height, Unit::Squares)?;
        if self.terrain.is_some() {
            return Err(Error::unsupported(
                "a map with costs cannot be scaled to the scenario's size",
            ));
        }
        check_growth(width, height, self.land.area())?;
        let scale = |layout: &Layout| -> Result<Layout> {
            let (from, mut floor) = (layout.floor(), BitGrid::new(width, height)?);
            let source = |row: usize| row * from.height() / height;
            for row in 0..height {
                if row > 0 && source(row) == source(row - 1) {
                    let stride = floor.stride();
                    floor.rows_mut(row - 1..row + 1).copy_within(..stride, stride);
                } else {
                    floor.fill_row(row, |col| {
                        from.get(Square::new(source(row), col * from.width() / width))
                    });
                }
            }
            Ok(Layout::new(floor, Unit::Squares))
        };
        Ok(Self { land: scale(&self.land)?, water: scale(&self.water)?, terrain: None })
    }
}

/// Reads all that follows `type octile`.
pub(super) fn read(input: &mut Source<'_>, costs: &SymbolCosts) -> Result<Map> {
    let mut line = input.lines();
    let mut next = |line: &mut Line| loop {
        let found = input.take_line(line)?;
        if !found || !title::is_rule(&line.text) {
            return Ok::<_, Error>(found);
        }
    };
    let fault =
        |message: String, line: &Line| Error::invalid(message).with_hint(MAP_HINT).at(line.place());
    let (mut width, mut height) = (None, None);
    for _ in 0..2 {
        next(&mut line)?;
        let side = |key| value(&line.text, key).and_then(|number| number.parse::<u128>().ok());
        (width, height) = (width.or(side("width")), height.or(side("height")));
    }
    let (Some(width), Some(height)) = (width, height) else {
        return Err(fault("expected the height and the width".into(), &line));
    };
    let [width, height] = [width, height].map(|side| usize::try_from(side).unwrap_or(usize::MAX));
    Layout::check_size(width, height, Unit::Squares).map_err(|error| error.at(line.place()))?;
    if !next(&mut line)? || !line.text.trim().eq_ignore_ascii_case("map") {
        return Err(fault("expected the word 'map'".into(), &line));
    }

    let grounds: [Option<Ground>; 256] = std::array::from_fn(|byte| Ground::of(byte as u8, costs));
    let (mut floor, mut water) = (BitGrid::new(width, 0)?, BitGrid::new(width, 0)?);
    let mut symbols = Vec::new();
    while next(&mut line)? {
        let (row, text) = (floor.height(), line.text.trim());
        if row == height {
            return Err(fault(
                format!("more than the {} that the header gives", plural(height, "row")),
                &line,
            ));
        }
        let ground = |col: usize| grounds[usize::from(text.as_bytes()[col])];
        let stray = (0..text.len()).find(|&at| ground(at).is_none());
        if let Some((at, c)) = stray.and_then(|at| Some((at, text[at..].chars().next()?))) {
            let hint = "land is . G or S, water is W, and wall is @ O or T";
            return Err(Error::invalid(format!("{c:?} is not a square"))
                .with_hint(hint)
                .at(line.of(&text[at..at + c.len_utf8()])));
        }
        if text.len() != width {
            return Err(fault(
                format!("this row has {}, not {width}", plural(text.len(), "square")),
                &line,
            ));
        }
        for (grid, own) in [(&mut floor, Ground::Land), (&mut water, Ground::Water)] {
            grid.grow(1)?;
            grid.fill_row(row, |col| ground(col) == Some(own));
        }
        if costs.are_given() {
            memory::reserve(&mut symbols, width)?;
            symbols.extend(text.bytes());
        }
    }
    if floor.height() < height {
        return Err(fault(
            format!("the map ends after {}, not {height}", plural(floor.height(), "row")),
            &line,
        ));
    }
    let (land, water) = (Layout::new(floor, Unit::Squares), Layout::new(water, Unit::Squares));
    let terrain =
        costs.terrain(&land, |at| Symbol::Char(symbols[at.row() * width + at.col()].into()))?;
    Ok(Map { land, water, terrain })
}

#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Land,
    Water,
    Wall,
}

impl Ground {
    /// A symbol that has been given a cost is land.
    fn of(byte: u8, costs: &SymbolCosts) -> Option<Self> {
        match byte.to_ascii_uppercase() {
            _ if byte.is_ascii() && costs.named(Symbol::Char(byte.into())).is_some() => {
                Some(Self::Land)
            }
            b'.' | b'G' | b'S' => Some(Self::Land),
            b'W' => Some(Self::Water),
            b'@' | b'O' | b'T' => Some(Self::Wall),
            _ => None,
        }
    }
}
