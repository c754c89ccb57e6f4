//! Breadth-first search on tiles of 8×8 squares, each one word.
//!
//! The front is a list of tiles. Four shifts advance all of its squares within a tile, and only
//! those on the tile's rim touch another. A wide front moves many squares a word and a narrow one
//! costs no more than a queue, so time is linear in the squares whatever the maze's shape.

use std::mem::take;

use crate::maze::{BitGrid, Square};
use crate::message::Result;
use crate::system::memory;

const WEST_RIM: u64 = 0x0101_0101_0101_0101;
const EAST_RIM: u64 = WEST_RIM << 7;

/// Where each square is among the tiles. A ring of empty tiles surrounds the grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tiling {
    across: usize,
    down: usize,
}

impl Tiling {
    fn of(floor: &BitGrid) -> Self {
        Self { across: floor.width().div_ceil(8) + 2, down: floor.height().div_ceil(8) + 2 }
    }

    pub fn len(self) -> usize {
        self.across * self.down
    }

    /// A square's tile and its bit there. The square may be one step outside the grid.
    #[inline]
    pub fn locate(self, square: Square) -> (usize, u64) {
        let (row, col) = (square.row.wrapping_add(8), square.col.wrapping_add(8));
        (row / 8 * self.across + col / 8, 1 << (row % 8 * 8 + col % 8))
    }

    /// The square that is bit number `bit` of a tile.
    #[inline]
    pub fn square(self, tile: usize, bit: usize) -> Square {
        Square::new(tile / self.across * 8 + bit / 8 - 8, tile % self.across * 8 + bit % 8 - 8)
    }
}

#[derive(Clone, Copy, Default)]
struct Tile {
    /// Floor that the wave has not yet spread from.
    dry: u64,
    /// The squares that the wave reaches with its next step.
    next: u64,
}

pub(super) struct Wave {
    tiling: Tiling,
    tiles: Vec<Tile>,
    /// The tiles of the next front are the first `wet_count` of these.
    wet: Vec<usize>,
    wet_count: usize,
    /// Room for a step: the front's tiles, and its squares in each.
    front: Vec<(usize, u64)>,
}

/// Tiles, and room for more. Each is written down before it is known to count, which saves a branch.
struct List<'a> {
    room: &'a mut [usize],
    count: usize,
}

impl<'a> List<'a> {
    /// The first `count` of `tiles`, with room for `more`.
    #[inline(always)]
    fn of(tiles: &'a mut Vec<usize>, count: usize, more: usize) -> Result<Self> {
        if let Some(lacking @ 1..) = (count + more).checked_sub(tiles.len()) {
            memory::reserve(tiles, lacking)?;
            tiles.resize(count + more, 0);
        }
        Ok(Self { room: tiles, count })
    }
}

/// Whether any two squares of a front were neighbours.
#[derive(PartialEq)]
enum Front {
    Apart,
    Touching,
}

impl Wave {
    pub fn new(floor: &BitGrid) -> Result<Self> {
        let (tiling, inner) = (Tiling::of(floor), floor.width().div_ceil(8));
        let mut tiles = memory::filled(Tile::default(), tiling.len())?;
        for row in 0..floor.height() {
            let band = &mut tiles[tiling.locate(Square::new(row, 0)).0..][..inner];
            for (eight, word) in band.chunks_mut(8).zip(floor.row(row)) {
                for (tile, byte) in eight.iter_mut().zip(word.to_le_bytes()) {
                    tile.dry |= u64::from(byte) << (row % 8 * 8);
                }
            }
        }
        Ok(Self { tiling, tiles, wet: Vec::new(), wet_count: 0, front: Vec::new() })
    }

    pub fn tiling(&self) -> Tiling {
        self.tiling
    }

    /// The squares on a shortest route from any of `sources` to any of a few `targets`, both ends
    /// included. With no target, the wave runs as far as it can.
    ///
    /// `visit` gets each part of each front as its distance, its tile and its squares.
    #[inline]
    pub fn search(
        &mut self,
        sources: &[Square],
        targets: &[Square],
        mut visit: impl FnMut(u64, usize, u64),
    ) -> Result<Option<u64>> {
        let across = self.tiling.across;
        self.run(sources, targets, |tiles, wet, distance, tile, bits| {
            visit(distance, tile, bits);
            reach_around(tiles, wet, across, tile, bits);
        })
    }

    /// [`Wave::search`] between two squares, by a wave from each, which wets about half as much.
    ///
    /// As in `flood`, the two fronts keep to opposite colours of a chessboard. No two squares of one
    /// front are neighbours, so any that are show that the waves have met.
    #[inline(never)]
    pub fn meet(&mut self, start: Square, exit: Square) -> Result<Option<u64>> {
        if start == exit {
            return Ok(Some(1));
        }
        let across = self.tiling.across;
        let mut squares = 2;
        self.pour(&[exit])?;
        if start.distance(exit).is_multiple_of(2) {
            self.step(|tiles, wet, tile, bits| reach_around(tiles, wet, across, tile, bits))?;
            squares += 1;
        }
        self.pour(&[start])?;
        while self.wet_count > 0 {
            if self.step(|tiles, wet, tile, bits| reach_around(tiles, wet, across, tile, bits))?
                == Front::Touching
            {
                return Ok(Some(squares));
            }
            squares += 2;
        }
        Ok(None)
    }

    /// [`Wave::search`] from cell to cell of a lattice, counting cells.
    ///
    /// The openings between cells are stepped over, and so stay dry. Cells are on odd rows and
    /// columns, so those to the north and west of a cell are in its own tile.
    pub fn search_cells(&mut self, sources: &[Square], targets: &[Square]) -> Result<Option<u64>> {
        let across = self.tiling.across;
        self.run(sources, targets, |tiles, wet, _, tile, bits| {
            let open = tiles[tile].dry;
            let (north, west) = (bits >> 8 & open, bits >> 1 & open);
            let (south, east) = (bits << 8 & open, (bits & !EAST_RIM) << 1 & open);
            reach(tiles, wet, tile, north >> 8 | (west & !WEST_RIM) >> 1 | south << 8 | east << 1);
            reach(tiles, wet, tile - across, north << 56);
            reach(tiles, wet, tile - 1, (west & WEST_RIM) << 7);
            let south = bits >> 56 & tiles[tile + across].dry;
            reach(tiles, wet, tile + across, south << 8);
            let east = (bits & EAST_RIM) >> 7 & tiles[tile + 1].dry;
            reach(tiles, wet, tile + 1, east << 1);
        })
    }

    /// Calls `spread` on each tile of each front, until one of a few `targets` is in it.
    #[inline(never)]
    fn run(
        &mut self,
        sources: &[Square],
        targets: &[Square],
        mut spread: impl FnMut(&mut [Tile], &mut List<'_>, u64, usize, u64),
    ) -> Result<Option<u64>> {
        let targets: Vec<_> = targets.iter().map(|&target| self.tiling.locate(target)).collect();
        self.pour(sources)?;
        let mut distance = 0;
        while self.wet_count > 0 {
            if targets.iter().any(|&(tile, bit)| self.tiles[tile].next & bit != 0) {
                return Ok(Some(distance + 1));
            }
            self.step(|tiles, wet, tile, bits| spread(tiles, wet, distance, tile, bits))?;
            distance += 1;
        }
        Ok(None)
    }

    /// Adds `sources` to the next front.
    fn pour(&mut self, sources: &[Square]) -> Result<()> {
        let mut wet = List::of(&mut self.wet, self.wet_count, sources.len())?;
        for (tile, bit) in sources.iter().map(|&source| self.tiling.locate(source)) {
            reach(&mut self.tiles, &mut wet, tile, bit);
        }
        self.wet_count = wet.count;
        Ok(())
    }

    /// Calls `spread` on each tile of the next front, whose squares are then no longer dry.
    #[inline(always)]
    fn step(
        &mut self,
        mut spread: impl FnMut(&mut [Tile], &mut List<'_>, usize, u64),
    ) -> Result<Front> {
        let (tiles, wet, front) =
            (self.tiles.as_mut_slice(), &self.wet[..self.wet_count], &mut self.front);
        front.clear();
        memory::reserve(front, wet.len())?;
        // Squares of the last front may have reached one another.
        front.extend(wet.iter().map(|&tile| (tile, take(&mut tiles[tile].next) & tiles[tile].dry)));
        // A tile wets itself and its four neighbours at most.
        let mut wet = List::of(&mut self.wet, 0, 5 * front.len())?;
        let mut reached_twice = 0;
        for &(tile, bits) in front.iter() {
            spread(tiles, &mut wet, tile, bits);
            reached_twice |= tiles[tile].next & bits;
            tiles[tile].dry ^= bits;
        }
        self.wet_count = wet.count;
        Ok(if reached_twice == 0 { Front::Apart } else { Front::Touching })
    }
}

/// Refuses at once a grid that there would be no memory to search.
pub(crate) fn check_room(floor: &BitGrid) -> Result<()> {
    memory::check_room(Tiling::of(floor).len() * size_of::<Tile>())
}

/// The floor that can be reached from `source`.
pub(crate) fn reachable(floor: &BitGrid, source: Square) -> Result<BitGrid> {
    let (mut wave, mut reached) = (Wave::new(floor)?, floor.try_clone()?);
    wave.search(&[source], &[], |_, _, _| {})?;
    for row in 0..floor.height() {
        let band =
            &wave.tiles[wave.tiling.locate(Square::new(row, 0)).0..][..floor.width().div_ceil(8)];
        for (word, eight) in reached.row_mut(row).iter_mut().zip(band.chunks(8)) {
            for (index, tile) in eight.iter().enumerate() {
                let dry = tile.dry >> (row % 8 * 8) & 0xFF;
                *word &= !(dry << (8 * index));
            }
        }
    }
    Ok(reached)
}

/// [`reach`] for every neighbour of a tile's `bits`.
#[inline(always)]
fn reach_around(tiles: &mut [Tile], wet: &mut List<'_>, across: usize, tile: usize, bits: u64) {
    let sideways = (bits & !EAST_RIM) << 1 | (bits & !WEST_RIM) >> 1;
    reach(tiles, wet, tile, sideways | bits << 8 | bits >> 8);
    reach(tiles, wet, tile - across, bits << 56);
    reach(tiles, wet, tile + across, bits >> 56);
    reach(tiles, wet, tile - 1, (bits & WEST_RIM) << 7);
    reach(tiles, wet, tile + 1, (bits & EAST_RIM) >> 7);
}

/// Adds the dry squares among `bits` to the next front, whose tiles are listed in `wet`.
#[inline(always)]
fn reach(tiles: &mut [Tile], wet: &mut List<'_>, index: usize, bits: u64) {
    let tile = &mut tiles[index];
    let reached = bits & tile.dry;
    if reached != 0 {
        wet.room[wet.count] = index;
        wet.count += usize::from(tile.next == 0);
        tile.next |= reached;
    }
}
