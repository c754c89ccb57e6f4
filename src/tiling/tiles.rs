//! The cells of a tiling, and which of them touch.
//!
//! A cell's sides are numbered clockwise. Graph files and seeds depend on these numbers.
//!
//! | Cell | Its sides, from 0 |
//! |---|---|
//! | A hexagon, with a corner at the top; odd rows lie half a cell to the right | North-east, east, south-east, south-west, west, north-west |
//! | A triangle that points up, as the first does | Right, bottom, left |
//! | A triangle that points down | Top, right, left |
//! | A cell of a ring; those run clockwise from the top | Outward, outward again if the next ring divides, clockwise, inward, anticlockwise |
//! | The middle of the rings | The six cells of the first ring |

use crate::maze::bits::ones;
use crate::maze::{Layout, Position, Unit};
use crate::message::{Error, Result, choices};
use crate::system::memory;

/// The shape of a maze's cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tiling {
    /// The cells of a [`Maze`](crate::Maze).
    #[default]
    Square,
    /// Hexagons.
    Hex,
    /// Triangles, which point up and down in turn.
    Triangle,
    /// Rings round one cell. Their cells divide as the rings grow, so that they stay about square.
    Round,
}

choices! {
    Tiling:
    Square = "square", "Square cells";
    Hex = "hex" | "hexagon", "Hexagons";
    Triangle = "triangle", "Triangles";
    Round = "round", "Rings round a middle";
}

const MOST_CELLS: usize = 1 << 24;
/// What lies beyond a side of the outer wall.
const OUTSIDE: u32 = u32::MAX - 1;
/// Fills the places of a cell that has fewer sides than others.
const NO_SIDE: u32 = u32::MAX;

/// Cells are numbered row by row, or ring by ring from the middle.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tiles {
    pub tiling: Tiling,
    /// The first cell of each row or ring, and then the number of cells.
    starts: Vec<usize>,
    /// The most sides that a cell has.
    pub degree: usize,
    /// For each cell, its place in `kinds`. Most cells share theirs, which keeps a walk in the cache.
    kind_of: Vec<u32>,
    kinds: Vec<Kind>,
}

/// What is round a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Kind {
    /// For each side, what to add to the cell's number to get its neighbour's, or 0 if it has none.
    steps: [i32; 6],
    /// A bit for each side that is in the outer wall.
    outer: u8,
}

impl Kind {
    fn of(cell: usize, around: [u32; 6]) -> Self {
        Self {
            steps: around.map(|next| if next < OUTSIDE { next as i32 - cell as i32 } else { 0 }),
            outer: sides_where(around, |next| next == OUTSIDE),
        }
    }
}

/// A bit for each side that passes `test`. Which do is hard to predict, so it has no branch.
#[inline(always)]
fn sides_where<T>(sides: [T; 6], test: impl Fn(T) -> bool) -> u8 {
    sides.into_iter().enumerate().fold(0, |bits, (side, it)| bits | u8::from(test(it)) << side)
}

impl Tiles {
    /// Where each row begins, and where the last one ends. For rings, the width is not used.
    fn row_starts(tiling: Tiling, [width, height]: [usize; 2]) -> Result<Vec<usize>> {
        if tiling == Tiling::Square {
            return Err(Error::unsupported("square cells make a Maze, and not a TiledMaze"));
        } else if height < 2 || width < 2 && tiling != Tiling::Round {
            return Err(Error::unsupported("a tiled maze needs at least 2x2 cells, or one ring"));
        }
        let (mut starts, mut length) = (vec![0], 1);
        for row in 0..height {
            length = match (tiling, row) {
                (Tiling::Round, 0) => 1,
                (Tiling::Round, 1) => 6,
                // Cells divide once they would be half as wide again as a ring is deep.
                (Tiling::Round, _) if 88 * row >= 21 * length => 2 * length,
                (Tiling::Round, _) => length,
                _ => width,
            };
            if length > MOST_CELLS - starts[row] {
                return Err(Error::limit("a tiled maze is past the limit of 16,777,216 cells"));
            }
            Layout::check_size(length, row + 1, Unit::Cells)?;
            starts.push(starts[row] + length);
        }
        Ok(starts)
    }

    /// How many cells there are in a tiling of this size, which takes no time to find.
    #[cfg(feature = "json")]
    pub fn count_for(tiling: Tiling, size: [usize; 2]) -> Result<usize> {
        Ok(Self::row_starts(tiling, size)?[size[1]])
    }

    pub fn new(tiling: Tiling, size: [usize; 2]) -> Result<Self> {
        let starts = Self::row_starts(tiling, size)?;
        let degree = if tiling == Tiling::Triangle { 3 } else { 6 };
        let mut tiles = Self { tiling, starts, degree, kind_of: Vec::new(), kinds: Vec::new() };
        let (mut kind_of, mut kinds) = (memory::room_for(tiles.count())?, Vec::new());
        for row in 0..size[1] {
            let (first, length) = (kind_of.len(), tiles.length(row));
            // Away from its ends, a row repeats every two cells, unless it is beside a ring of
            // another length.
            let repeats = tiles.parts(row) == 1 && tiles.parts(row.saturating_sub(1)) == 1;
            for col in 0..length {
                if repeats && (3..length - 1).contains(&col) {
                    kind_of.push(kind_of[first + col - 2]);
                } else {
                    kind_of.push(kinds.len() as u32);
                    memory::push(&mut kinds, Kind::of(first + col, tiles.around(row, col)))?;
                }
            }
        }
        (tiles.kind_of, tiles.kinds) = (kind_of, kinds);
        Ok(tiles)
    }

    fn around(&self, row: usize, col: usize) -> [u32; 6] {
        let cell = |row: usize, col: usize| match row < self.size()[1] && col < self.length(row) {
            true => (self.starts[row] + col) as u32,
            false => OUTSIDE,
        };
        let (above, below, before) = (row.wrapping_sub(1), row + 1, col.wrapping_sub(1));
        let (left, right) = (cell(row, before), cell(row, col + 1));
        match self.tiling {
            Tiling::Triangle if (row + col).is_multiple_of(2) => {
                [right, cell(below, col), left, NO_SIDE, NO_SIDE, NO_SIDE]
            }
            Tiling::Triangle => [cell(above, col), right, left, NO_SIDE, NO_SIDE, NO_SIDE],
            Tiling::Round if row == 0 => [1, 2, 3, 4, 5, 6],
            Tiling::Round => {
                let (length, parts) = (self.length(row), self.parts(row));
                let second = if parts == 2 { cell(below, 2 * col + 1) } else { NO_SIDE };
                let (next, last) = ((col + 1) % length, (col + length - 1) % length);
                let inward = cell(above, col / self.parts(above));
                [
                    cell(below, parts * col),
                    second,
                    cell(row, next),
                    inward,
                    cell(row, last),
                    NO_SIDE,
                ]
            }
            Tiling::Hex | Tiling::Square => {
                let (west, east) = if row % 2 == 1 { (col, col + 1) } else { (before, col) };
                [
                    cell(above, east),
                    right,
                    cell(below, east),
                    cell(below, west),
                    left,
                    cell(above, west),
                ]
            }
        }
    }

    /// How many cells of the next ring each cell of this one touches.
    pub fn parts(&self, ring: usize) -> usize {
        if ring + 1 < self.size()[1] { self.length(ring + 1) / self.length(ring) } else { 1 }
    }

    pub fn count(&self) -> usize {
        self.starts[self.starts.len() - 1]
    }

    pub fn length(&self, row: usize) -> usize {
        self.starts[row + 1] - self.starts[row]
    }

    /// The length of the last row, which no other passes, and the number of rows.
    pub fn size(&self) -> [usize; 2] {
        let height = self.starts.len() - 1;
        [self.length(height - 1), height]
    }

    pub fn position(&self, cell: usize) -> Position {
        let row = self.starts.partition_point(|&start| start <= cell) - 1;
        Position::new(row, cell - self.starts[row])
    }

    /// The cell nearest the middle.
    pub fn middle(&self) -> usize {
        let [width, height] = self.size();
        if self.tiling == Tiling::Round { 0 } else { self.starts[height / 2] + width / 2 }
    }

    #[inline(always)]
    fn kind(&self, cell: usize) -> &Kind {
        &self.kinds[self.kind_of[cell] as usize]
    }

    /// The cell beyond a side, if there is one.
    #[inline]
    pub fn beyond(&self, cell: usize, side: usize) -> Option<usize> {
        let step = self.kind(cell).steps[side];
        (step != 0).then(|| cell.wrapping_add_signed(step as isize))
    }

    /// Each side of `cell` that has a cell beyond it, with that cell.
    #[inline]
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = (usize, usize)> + '_ {
        (0..self.degree).filter_map(move |side| Some((side, self.beyond(cell, side)?)))
    }

    /// Those of the cells beside `cell` that are wanted, and how many they are.
    #[inline(always)]
    pub fn beside(&self, cell: usize, is_wanted: impl Fn(usize) -> bool) -> ([usize; 6], usize) {
        let (mut wanted, mut count) = ([0; 6], 0);
        for step in self.kind(cell).steps {
            wanted[count] = cell.wrapping_add_signed(step as isize);
            count += usize::from((step != 0) & is_wanted(wanted[count]));
        }
        (wanted, count)
    }

    /// The side of `cell` that faces `other`, if they touch.
    #[inline(always)]
    pub fn side_toward(&self, cell: usize, other: usize) -> Option<usize> {
        let wanted = other as i32 - cell as i32;
        let sides = sides_where(self.kind(cell).steps, |step| step == wanted);
        (sides != 0 && wanted != 0).then_some(sides.trailing_zeros() as usize)
    }

    pub fn has_side(&self, cell: usize, side: usize) -> bool {
        let Kind { steps, outer } = self.kind(cell);
        side < self.degree && (steps[side] != 0 || outer >> side & 1 == 1)
    }

    /// The cells and sides of the outer wall, in the order of the cells.
    pub fn outer_wall(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let outer = (0..self.count()).filter(|&cell| self.kind(cell).outer != 0);
        outer.flat_map(|cell| ones(self.kind(cell).outer.into()).map(move |side| (cell, side)))
    }
}
