//! Breadth-first search on tiles of 8×8 squares, each one word.
//!
//! The front is a list of tiles. Four shifts advance all of its squares within a tile, and only
//! those on the tile's rim touch another. A wide front moves many squares a word and a narrow one
//! costs no more than a queue, so time is linear in the squares whatever the maze's shape.

use crate::maze::{BitGrid, Square};

const WEST_RIM: u64 = 0x0101_0101_0101_0101;
const EAST_RIM: u64 = WEST_RIM << 7;

/// Where each square is among the tiles. A ring of empty tiles surrounds the grid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tiling {
    across: usize,
    down: usize,
}

impl Tiling {
    pub fn len(self) -> usize {
        self.across * self.down
    }

    /// A square's tile and its bit there. The square may be one step outside the grid.
    #[inline]
    pub fn locate(self, square: Square) -> (usize, u64) {
        let (row, col) = (square.row.wrapping_add(8), square.col.wrapping_add(8));
        (row / 8 * self.across + col / 8, 1 << (row % 8 * 8 + col % 8))
    }
}

#[derive(Clone, Copy, Default)]
struct Tile {
    /// Floor that the wave has not reached.
    dry: u64,
    /// The squares that the wave reaches with its next step.
    next: u64,
}

pub(crate) struct Wave {
    tiling: Tiling,
    tiles: Vec<Tile>,
}

impl Wave {
    pub fn new(floor: &BitGrid) -> Self {
        let inner = floor.width().div_ceil(8);
        let tiling = Tiling { across: inner + 2, down: floor.height().div_ceil(8) + 2 };
        let mut tiles = vec![Tile::default(); tiling.len()];
        for row in 0..floor.height() {
            let band = &mut tiles[tiling.locate(Square::new(row, 0)).0..][..inner];
            for (eight, word) in band.chunks_mut(8).zip(floor.row(row)) {
                for (tile, byte) in eight.iter_mut().zip(word.to_le_bytes()) {
                    tile.dry |= u64::from(byte) << (row % 8 * 8);
                }
            }
        }
        Self { tiling, tiles }
    }

    pub fn tiling(&self) -> Tiling {
        self.tiling
    }

    /// The squares on a shortest route from any of `sources` to `target`, both ends included.
    ///
    /// `visit` gets each part of each front as its distance, its tile and its squares.
    #[inline]
    pub fn search(
        &mut self,
        sources: &[Square],
        target: Square,
        mut visit: impl FnMut(u64, usize, u64),
    ) -> Option<u64> {
        let (target_tile, target_bit) = self.tiling.locate(target);
        let (tiles, across) = (self.tiles.as_mut_slice(), self.tiling.across);
        let (mut wet, mut front) = (Vec::new(), Vec::new());
        for (tile, bit) in sources.iter().map(|&source| self.tiling.locate(source)) {
            reach(tiles, &mut wet, tile, bit);
        }
        let mut distance = 0;
        while !wet.is_empty() {
            if tiles[target_tile].next & target_bit != 0 {
                return Some(distance + 1);
            }
            front.clear();
            front.extend(wet.drain(..).map(|tile| (tile, std::mem::take(&mut tiles[tile].next))));
            for &(tile, bits) in &front {
                visit(distance, tile, bits);
                let sideways = (bits & !EAST_RIM) << 1 | (bits & !WEST_RIM) >> 1;
                reach(tiles, &mut wet, tile, sideways | bits << 8 | bits >> 8);
                reach(tiles, &mut wet, tile - across, bits << 56);
                reach(tiles, &mut wet, tile + across, bits >> 56);
                reach(tiles, &mut wet, tile - 1, (bits & WEST_RIM) << 7);
                reach(tiles, &mut wet, tile + 1, (bits & EAST_RIM) >> 7);
            }
            distance += 1;
        }
        None
    }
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
