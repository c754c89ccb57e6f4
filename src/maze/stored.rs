//! The forms that serde gives layouts and mazes. People store them, so they may only gain fields.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::compass::{Direction, Position, Square};
use super::end::End;
use super::layout::{Layout, Unit};
use super::with_ends::Maze;
use crate::message::{Error, Result};
use crate::system::memory;

/// The character for a position that is outside.
const OUTSIDE: char = ' ';

fn alphabet(unit: Unit) -> &'static [u8] {
    match unit {
        Unit::Squares | Unit::Pixels => b".#",
        Unit::Cells => b"0123456789abcdef",
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Layout")]
struct StoredLayout {
    unit: Unit,
    rows: Vec<String>,
}

impl StoredLayout {
    fn of(layout: &Layout) -> Result<Self> {
        let (unit, bytes) = (layout.unit(), layout.to_bytes()?);
        // Each row is a small allocation, which cannot fail softly.
        memory::check_room(bytes.len())?;
        let symbol = |row: usize, col: usize| {
            let symbol = alphabet(unit)[usize::from(bytes[row * layout.width() + col])];
            if layout.is_outside(Position::new(row, col)) { OUTSIDE } else { char::from(symbol) }
        };
        let line = |row: usize| (0..layout.width()).map(|col| symbol(row, col)).collect();
        Ok(Self { unit, rows: (0..layout.height()).map(line).collect() })
    }

    fn into_layout(self) -> Result<Layout> {
        let (width, mut bytes) = (self.rows.first().map_or(0, String::len), Vec::new());
        memory::reserve(&mut bytes, self.rows.iter().map(String::len).sum())?;
        for (number, row) in self.rows.iter().enumerate() {
            if row.len() != width {
                return Err(Error::invalid(format!("row {number} is not as long as the first")));
            }
            for symbol in row.chars() {
                let byte = alphabet(self.unit).iter().position(|&it| char::from(it) == symbol);
                let stray = || Error::invalid(format!("row {number} has a stray {symbol:?}"));
                bytes.push(byte.or((symbol == OUTSIDE).then_some(0)).ok_or_else(stray)? as u8);
            }
        }
        let symbol = |at: Position| self.rows.get(at.row())?.as_bytes().get(at.col()).copied();
        let is_outside = |at: Position| symbol(at) == Some(OUTSIDE as u8);
        if !self.rows.iter().any(|row| row.contains(OUTSIDE)) {
            return Layout::from_bytes(self.unit, width, self.rows.len(), &bytes);
        }
        // A cell that is outside is stored without walls, so copy them from its neighbours.
        for at in (0..bytes.len())
            .filter(|_| self.unit == Unit::Cells)
            .map(|at| Square::new(at / width, at % width))
        {
            for side in Direction::ALL {
                let next = at.step(side);
                if is_outside(Position::new(next.row, next.col))
                    && bytes[at.row * width + at.col] & side.bit() != 0
                {
                    bytes[next.row * width + next.col] |= side.opposite().bit();
                }
            }
        }
        Layout::from_bytes(self.unit, width, self.rows.len(), &bytes)?.with_outside(is_outside)
    }
}

impl Serialize for Layout {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredLayout::of(self).map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Layout {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        StoredLayout::deserialize(deserializer)?.into_layout().map_err(de::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Maze")]
struct StoredMaze {
    layout: Layout,
    start: End,
    exits: Vec<End>,
    facing: Option<Direction>,
}

impl Serialize for Maze {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (layout, start, exits) = (self.layout.clone(), self.start_end(), self.exit_ends());
        StoredMaze { layout, start, exits: exits.collect(), facing: self.facing }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Maze {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredMaze { layout, start, exits, facing } = StoredMaze::deserialize(deserializer)?;
        let maze = Self::with_ends(layout, start, exits).map_err(de::Error::custom)?;
        Ok(Self { facing, ..maze })
    }
}

/// `[row, col]`.
impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.row(), self.col()].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let [row, col] = Deserialize::deserialize(deserializer)?;
        Ok(Self::new(row, col))
    }
}
