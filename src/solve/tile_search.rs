//! Breadth-first search on tiles of 8×8 squares, each one word.
//!
//! The frontier is a list of tiles. Four shifts advance all of its squares within a tile, and only
//! those on the tile's rim touch another tile. A wide frontier moves many squares with each word,
//! and a narrow one costs no more than a queue. So time is linear in the squares, whatever the
//! maze's shape.

use std::mem::take;
use std::ops::Range;

use crate::maze::{BitGrid, Square};
use crate::message::Result;
use crate::system::memory;

/// A tile's first column. The square at (row, col) of a tile is its bit `8 * row + col`.
const WEST_RIM: u64 = 0x0101_0101_0101_0101;
const EAST_RIM: u64 = WEST_RIM << 7;

/// Converts between squares and the bits of tiles. A ring of empty tiles surrounds the grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct TileGrid {
    tiles_per_row: usize,
    tile_rows: usize,
}

impl TileGrid {
    fn of(floor: &BitGrid) -> Self {
        Self {
            tiles_per_row: floor.width().div_ceil(8) + 2,
            tile_rows: floor.height().div_ceil(8) + 2,
        }
    }

    pub fn len(self) -> usize {
        self.tiles_per_row * self.tile_rows
    }

    /// A square's tile and its bit there. The square may be one step outside the grid.
    #[inline]
    pub fn locate(self, square: Square) -> (usize, u64) {
        // Adding 8 skips the ring of empty tiles. It wraps because row -1 is `usize::MAX`.
        let (row, col) = (square.row.wrapping_add(8), square.col.wrapping_add(8));
        (row / 8 * self.tiles_per_row + col / 8, 1 << (row % 8 * 8 + col % 8))
    }

    /// The tiles that hold a row of squares.
    fn of_row(self, row: usize) -> Range<usize> {
        let (first, _) = self.locate(Square::new(row, 0));
        first..first + self.tiles_per_row - 2
    }

    /// The square at a tile's top left.
    #[inline]
    pub fn corner(self, tile: usize) -> Square {
        Square::new(tile / self.tiles_per_row * 8 - 8, tile % self.tiles_per_row * 8 - 8)
    }
}

#[derive(Clone, Copy, Default)]
struct Tile {
    /// The floor that the search has not yet spread from.
    unvisited: u64,
    /// The squares that the search reaches with its next step.
    next: u64,
}

pub(super) struct TileSearch {
    tile_grid: TileGrid,
    tiles: Vec<Tile>,
    /// The tiles of the next frontier are the first `queued_count` of these.
    queued: Vec<usize>,
    queued_count: usize,
    /// Scratch space for a step: the frontier's tiles, and its squares in each.
    frontier: Vec<(usize, u64)>,
}

/// A list of tiles with spare slots. To save a branch, [`reach`] writes a tile into the next slot
/// even if it is listed already, and adds to `count` only if it was not.
struct TileList<'a> {
    slots: &'a mut [usize],
    count: usize,
}

impl<'a> TileList<'a> {
    /// Takes the first `count` of `tiles` as the list, and makes room for `more`.
    #[inline(always)]
    fn of(tiles: &'a mut Vec<usize>, count: usize, more: usize) -> Result<Self> {
        if count + more > tiles.len() {
            memory::reserve(tiles, count + more - tiles.len())?;
            tiles.resize(count + more, 0);
        }
        Ok(Self { slots: tiles, count })
    }
}

impl TileSearch {
    pub fn new(floor: &BitGrid) -> Result<Self> {
        let tile_grid = TileGrid::of(floor);
        let mut tiles = memory::filled(Tile::default(), tile_grid.len())?;
        for row in 0..floor.height() {
            // A word of the row has a byte for each of eight tiles.
            let row_tiles = &mut tiles[tile_grid.of_row(row)];
            for (word_tiles, word) in row_tiles.chunks_mut(8).zip(floor.row(row)) {
                for (tile, byte) in word_tiles.iter_mut().zip(word.to_le_bytes()) {
                    tile.unvisited |= u64::from(byte) << (row % 8 * 8);
                }
            }
        }
        Ok(Self { tile_grid, tiles, queued: Vec::new(), queued_count: 0, frontier: Vec::new() })
    }

    pub fn tile_grid(&self) -> TileGrid {
        self.tile_grid
    }

    /// Counts the squares on a shortest route from any of `sources` to any of a few `targets`, both
    /// ends included. With no target, the search visits all that it can reach.
    ///
    /// For each tile of each frontier but the one with a target, `visit` gets the moves from the
    /// sources, the tile's number and the frontier's squares in it.
    #[inline(never)]
    pub fn search(
        &mut self,
        sources: &[Square],
        targets: &[Square],
        mut visit: impl FnMut(u64, usize, u64),
    ) -> Result<Option<u64>> {
        let targets: Vec<_> = targets.iter().map(|&target| self.tile_grid.locate(target)).collect();
        self.add_sources(sources)?;
        let mut distance = 0;
        while self.queued_count > 0 {
            if targets.iter().any(|&(tile, bit)| self.tiles[tile].next & bit != 0) {
                return Ok(Some(distance + 1));
            }
            self.step(|tile, bits| visit(distance, tile, bits))?;
            distance += 1;
        }
        Ok(None)
    }

    /// Searches between two squares from both at once, which visits about half as many squares.
    ///
    /// As in `flood`, the two frontiers keep to opposite colours of a chessboard. No two squares of
    /// one frontier are neighbours, so if any two are, the searches have met.
    #[inline(never)]
    pub fn search_from_both_ends(&mut self, start: Square, exit: Square) -> Result<Option<u64>> {
        if start == exit {
            return Ok(Some(1));
        }
        // This is the count if the frontiers touch now.
        let mut squares = 2;
        self.add_sources(&[exit])?;
        // If the ends have one colour, the search from the exit takes a step first.
        if start.distance(exit).is_multiple_of(2) {
            self.step(|_, _| {})?;
            squares += 1;
        }
        self.add_sources(&[start])?;
        while self.queued_count > 0 {
            if self.step(|_, _| {})? {
                return Ok(Some(squares));
            }
            squares += 2;
        }
        Ok(None)
    }

    /// Adds `sources` to the next frontier.
    fn add_sources(&mut self, sources: &[Square]) -> Result<()> {
        let mut queued = TileList::of(&mut self.queued, self.queued_count, sources.len())?;
        for (tile, bit) in sources.iter().map(|&source| self.tile_grid.locate(source)) {
            reach(&mut self.tiles, &mut queued, tile, bit);
        }
        self.queued_count = queued.count;
        Ok(())
    }

    /// Calls `visit` on each tile of the next frontier, and spreads from it. Returns whether any
    /// two squares of that frontier were neighbours.
    #[inline(always)]
    fn step(&mut self, mut visit: impl FnMut(usize, u64)) -> Result<bool> {
        let (tiles, queued, frontier) =
            (self.tiles.as_mut_slice(), &self.queued[..self.queued_count], &mut self.frontier);
        frontier.clear();
        memory::reserve(frontier, queued.len())?;
        // A square of the last frontier may have been queued again by a neighbour in that frontier.
        // Masking with `unvisited` removes it.
        frontier.extend(
            queued.iter().map(|&tile| (tile, take(&mut tiles[tile].next) & tiles[tile].unvisited)),
        );
        // A tile queues at most itself and its four neighbours.
        let mut queued = TileList::of(&mut self.queued, 0, 5 * frontier.len())?;
        let (tiles_per_row, mut touching) = (self.tile_grid.tiles_per_row, 0);
        for &(tile, bits) in frontier.iter() {
            visit(tile, bits);
            reach_around(tiles, &mut queued, tiles_per_row, tile, bits);
            touching |= tiles[tile].next & bits;
            tiles[tile].unvisited ^= bits;
        }
        self.queued_count = queued.count;
        Ok(touching != 0)
    }
}

/// Fails if a search of `floor` would not fit in memory, so that a caller can stop early.
pub(crate) fn check_room(floor: &BitGrid) -> Result<()> {
    memory::check_room(TileGrid::of(floor).len() * size_of::<Tile>())
}

/// The floor that can be reached from `source`.
pub(crate) fn reachable(floor: &BitGrid, source: Square) -> Result<BitGrid> {
    let (mut search, mut reached) = (TileSearch::new(floor)?, floor.try_clone()?);
    search.search(&[source], &[], |_, _, _| {})?;
    for row in 0..floor.height() {
        let row_tiles = &search.tiles[search.tile_grid.of_row(row)];
        for (word, word_tiles) in reached.row_mut(row).iter_mut().zip(row_tiles.chunks(8)) {
            for (index, tile) in word_tiles.iter().enumerate() {
                let unvisited = tile.unvisited >> (row % 8 * 8) & 0xFF;
                *word &= !(unvisited << (8 * index));
            }
        }
    }
    Ok(reached)
}

/// Calls [`reach`] for every neighbour of a tile's `bits`.
#[inline(always)]
fn reach_around(
    tiles: &mut [Tile],
    queued: &mut TileList<'_>,
    tiles_per_row: usize,
    tile: usize,
    bits: u64,
) {
    let sideways = (bits & !EAST_RIM) << 1 | (bits & !WEST_RIM) >> 1;
    reach(tiles, queued, tile, sideways | bits << 8 | bits >> 8);
    reach(tiles, queued, tile - tiles_per_row, bits << 56);
    reach(tiles, queued, tile + tiles_per_row, bits >> 56);
    reach(tiles, queued, tile - 1, (bits & WEST_RIM) << 7);
    reach(tiles, queued, tile + 1, (bits & EAST_RIM) >> 7);
}

/// Adds the unvisited squares among `bits` to the next frontier, whose tiles `queued` lists.
#[inline(always)]
fn reach(tiles: &mut [Tile], queued: &mut TileList<'_>, index: usize, bits: u64) {
    let tile = &mut tiles[index];
    let reached = bits & tile.unvisited;
    if reached != 0 {
        queued.slots[queued.count] = index;
        queued.count += usize::from(tile.next == 0);
        tile.next |= reached;
    }
}
