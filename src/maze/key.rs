//! A hash of a maze that is the same everywhere. People store these, so they may never change.

use xxhash_rust::xxh3::Xxh3Default;

use super::bits::BitGrid;
use super::compass::{Direction, Square};
use super::layout::{Layout, Unit};
use super::with_ends::Maze;
use crate::message::{Choice, Result};

/// Which mazes share a key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Likeness {
    /// Only those that are the same as they stand.
    #[default]
    Exact,
    /// Also those that are turned or mirrored.
    Symmetric,
}

impl Layout {
    /// A hash of the unit and the walls, which is the same on every machine and in every release.
    /// What is outside counts as wall.
    pub fn key(&self, likeness: Likeness) -> Result<u64> {
        key(self, Vec::new(), likeness)
    }

    /// The same layout with its outer wall closed, so that its key is that of the interior alone.
    ///
    /// ```
    /// let (a, b): (candycorn::Maze, candycorn::Maze) = ("3 3 #S# #.# #E#".parse()?, "3 3 ### S.E ###".parse()?);
    /// assert_eq!(a.layout().without_doors()?, b.layout().without_doors()?);
    /// # Ok::<(), candycorn::Error>(())
    /// ```
    pub fn without_doors(&self) -> Result<Self> {
        let (floor, mut closed) = (self.floor(), self.floor().try_clone()?);
        self.border().for_each(|square| closed.set(square, false));
        // A side of even length has a double wall at one end, and a door there goes through both.
        let (width, height) = (floor.width(), floor.height());
        for way in Direction::ALL {
            let is_level = matches!(way, Direction::North | Direction::South);
            let (length, depth) = if is_level { (width, height) } else { (height, width) };
            if depth % 2 == 1 || depth < 4 {
                continue;
            }
            let line =
                if matches!(way, Direction::North | Direction::West) { 1 } else { depth - 2 };
            let square = |at| if is_level { Square::new(line, at) } else { Square::new(at, line) };
            let inner = (0..length).map(square);
            if inner.clone().all(|it| !floor.get(it) || floor.get(it.step(way))) {
                inner.for_each(|square| closed.set(square, false));
            }
        }
        Ok(self.with_floor(closed))
    }
}

impl Maze {
    /// [`Layout::key`] with the start and the exits too, but not the heading. Among ten million
    /// different mazes, the chance that any two share a key is about 3 in a million.
    ///
    /// ```
    /// use candycorn::{Likeness, Maze};
    ///
    /// let (level, upright): (Maze, Maze) = ("4 1 S.E#".parse()?, "1 4 # E . S".parse()?);
    /// assert_ne!(level.key(Likeness::Exact)?, upright.key(Likeness::Exact)?);
    /// assert_eq!(level.key(Likeness::Symmetric)?, upright.key(Likeness::Symmetric)?);
    /// # Ok::<(), candycorn::Error>(())
    /// ```
    pub fn key(&self, likeness: Likeness) -> Result<u64> {
        key(&self.layout, [&[self.start], &self.exits[..]].concat(), likeness)
    }
}

/// The first of `ends` is the start, and the others are sorted.
fn key(layout: &Layout, mut ends: Vec<Square>, likeness: Likeness) -> Result<u64> {
    let mut least = hash(layout.unit(), layout.floor(), &ends);
    if likeness == Likeness::Exact {
        return Ok(least);
    }
    // Alternately flipping and transposing the grid goes through all eight of its symmetries.
    let mut floor = layout.floor().try_clone()?;
    for step in 0..7 {
        let (is_flip, bottom) = (step % 2 == 0, floor.height() - 1);
        floor = if is_flip { floor.upside_down()? } else { floor.transposed()? };
        for Square { row, col } in &mut ends {
            (*row, *col) = if is_flip { (bottom - *row, *col) } else { (*col, *row) };
        }
        if let [_, exits @ ..] = &mut ends[..] {
            exits.sort_unstable();
        }
        least = least.min(hash(layout.unit(), &floor, &ends));
    }
    Ok(least)
}

fn hash(unit: Unit, floor: &BitGrid, ends: &[Square]) -> u64 {
    let mut hasher = Xxh3Default::new();
    hasher.update(unit.name().as_bytes());
    let ends = ends.iter().flat_map(|end| [end.row, end.col]);
    for number in [floor.width(), floor.height()].into_iter().chain(ends) {
        hasher.update(&(number as u32).to_le_bytes());
    }
    for row in 0..floor.height() {
        for word in &floor.row(row)[..floor.width().div_ceil(64)] {
            hasher.update(&word.to_le_bytes());
        }
    }
    hasher.digest()
}
