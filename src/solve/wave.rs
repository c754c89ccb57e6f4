//! Breadth-first search on tiles of 8×8 squares, each one word.
//!
//! The front is a list of tiles. Four shifts advance all of its squares within a tile, and only
//! those on the tile's rim touch another. A wide front moves many squares a word and a narrow one
//! costs no more than a queue, so time is linear in the squares whatever the maze's shape.

use crate::error::Result;
use crate::maze::{BitGrid, Square};
use crate::memory;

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
    /// Floor that the wave has not reached.
    dry: u64,
    /// The squares that the wave reaches with its next step.
    next: u64,
}

pub(super) struct Wave {
    tiling: Tiling,
    tiles: Vec<Tile>,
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
        Ok(Self { tiling, tiles })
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
            let sideways = (bits & !EAST_RIM) << 1 | (bits & !WEST_RIM) >> 1;
            reach(tiles, wet, tile, sideways | bits << 8 | bits >> 8);
            reach(tiles, wet, tile - across, bits << 56);
            reach(tiles, wet, tile + across, bits >> 56);
            reach(tiles, wet, tile - 1, (bits & WEST_RIM) << 7);
            reach(tiles, wet, tile + 1, (bits & EAST_RIM) >> 7);
        })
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
        mut spread: impl FnMut(&mut [Tile], &mut Vec<usize>, u64, usize, u64),
    ) -> Result<Option<u64>> {
        let targets: Vec<_> = targets.iter().map(|&target| self.tiling.locate(target)).collect();
        let tiles = self.tiles.as_mut_slice();
        let (mut wet, mut front) = (memory::room_for(sources.len())?, Vec::new());
        for (tile, bit) in sources.iter().map(|&source| self.tiling.locate(source)) {
            reach(tiles, &mut wet, tile, bit);
        }
        let mut distance = 0;
        while !wet.is_empty() {
            if targets.iter().any(|&(tile, bit)| tiles[tile].next & bit != 0) {
                return Ok(Some(distance + 1));
            }
            front.clear();
            memory::reserve(&mut front, wet.len())?;
            front.extend(wet.iter().map(|&tile| (tile, std::mem::take(&mut tiles[tile].next))));
            wet.clear();
            // A tile wets itself and its four neighbours at most.
            memory::reserve(&mut wet, 5 * front.len())?;
            for &(tile, bits) in &front {
                spread(tiles, &mut wet, distance, tile, bits);
            }
            distance += 1;
        }
        Ok(None)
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

/// Adds the dry squares among `bits` to the next front, whose tiles are listed in `wet`.
#[inline(always)]
fn reach(tiles: &mut [Tile], wet: &mut Vec<usize>, index: usize, bits: u64) {
    let tile = &mut tiles[index];
    let reached = bits & tile.dry;
    if reached != 0 {
        if tile.next == 0 {
            wet.push(index);
        }
        tile.dry ^= reached;
        tile.next |= reached;
    }
}
