//! Breadth-first search on tiles of 8×8 squares, each one word.
//!
//! The frontier is a list of tiles. Four shifts advance all of its squares within a tile, and only
//! those on the tile's rim touch another tile. A wide frontier moves many squares with each word,
//! and a narrow one costs no more than a queue. So time is linear in the squares, whatever the
//! maze's shape.

use std::mem::take;

use crate::maze::{BitGrid, Square};
use crate::message::Result;
use crate::system::memory;

const WEST_RIM: u64 = 0x0101_0101_0101_0101;
const EAST_RIM: u64 = WEST_RIM << 7;

/// Converts between squares and the bits of tiles. A ring of empty tiles surrounds the grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct TileIndex {
    across: usize,
    down: usize,
}

impl TileIndex {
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
    /// The floor that the search has not yet spread from.
    unvisited: u64,
    /// The squares that the search reaches with its next step.
    next: u64,
}

pub(super) struct TileSearch {
    tile_index: TileIndex,
    tiles: Vec<Tile>,
    /// The tiles of the next frontier are the first `queued_count` of these.
    queued: Vec<usize>,
    queued_count: usize,
    /// Scratch space for a step: the frontier's tiles, and its squares in each.
    frontier: Vec<(usize, u64)>,
}

/// A list of tiles with spare room. A tile is always written, and the count grows only if the tile
/// is new, which saves a branch.
struct TileList<'a> {
    room: &'a mut [usize],
    count: usize,
}

impl<'a> TileList<'a> {
    /// Takes the first `count` of `tiles` as the list, and makes room for `more`.
    #[inline(always)]
    fn of(tiles: &'a mut Vec<usize>, count: usize, more: usize) -> Result<Self> {
        if let Some(lacking @ 1..) = (count + more).checked_sub(tiles.len()) {
            memory::reserve(tiles, lacking)?;
            tiles.resize(count + more, 0);
        }
        Ok(Self { room: tiles, count })
    }
}

impl TileSearch {
    pub fn new(floor: &BitGrid) -> Result<Self> {
        let (tile_index, inner) = (TileIndex::of(floor), floor.width().div_ceil(8));
        let mut tiles = memory::filled(Tile::default(), tile_index.len())?;
        for row in 0..floor.height() {
            let band = &mut tiles[tile_index.locate(Square::new(row, 0)).0..][..inner];
            for (eight, word) in band.chunks_mut(8).zip(floor.row(row)) {
                for (tile, byte) in eight.iter_mut().zip(word.to_le_bytes()) {
                    tile.unvisited |= u64::from(byte) << (row % 8 * 8);
                }
            }
        }
        Ok(Self { tile_index, tiles, queued: Vec::new(), queued_count: 0, frontier: Vec::new() })
    }

    pub fn tile_index(&self) -> TileIndex {
        self.tile_index
    }

    /// Counts the squares on a shortest route from any of `sources` to any of a few `targets`, both
    /// ends included. With no target, the search visits all that it can reach.
    ///
    /// `visit` gets the distance, the tile's index and its squares, for each tile of each frontier.
    #[inline(never)]
    pub fn search(
        &mut self,
        sources: &[Square],
        targets: &[Square],
        mut visit: impl FnMut(u64, usize, u64),
    ) -> Result<Option<u64>> {
        let targets: Vec<_> =
            targets.iter().map(|&target| self.tile_index.locate(target)).collect();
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
    pub fn meet(&mut self, start: Square, exit: Square) -> Result<Option<u64>> {
        if start == exit {
            return Ok(Some(1));
        }
        let mut squares = 2;
        self.add_sources(&[exit])?;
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
        for (tile, bit) in sources.iter().map(|&source| self.tile_index.locate(source)) {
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
        // Squares of the last frontier may have queued one another, so those are masked out.
        frontier.extend(
            queued.iter().map(|&tile| (tile, take(&mut tiles[tile].next) & tiles[tile].unvisited)),
        );
        // A tile queues at most itself and its four neighbours.
        let mut queued = TileList::of(&mut self.queued, 0, 5 * frontier.len())?;
        let (across, mut reached_twice) = (self.tile_index.across, 0);
        for &(tile, bits) in frontier.iter() {
            visit(tile, bits);
            reach_around(tiles, &mut queued, across, tile, bits);
            reached_twice |= tiles[tile].next & bits;
            tiles[tile].unvisited ^= bits;
        }
        self.queued_count = queued.count;
        Ok(reached_twice != 0)
    }
}

/// Refuses at once a grid that there would be no memory to search.
pub(crate) fn check_room(floor: &BitGrid) -> Result<()> {
    memory::check_room(TileIndex::of(floor).len() * size_of::<Tile>())
}

/// The floor that can be reached from `source`.
pub(crate) fn reachable(floor: &BitGrid, source: Square) -> Result<BitGrid> {
    let (mut search, mut reached) = (TileSearch::new(floor)?, floor.try_clone()?);
    search.search(&[source], &[], |_, _, _| {})?;
    for row in 0..floor.height() {
        let band = &search.tiles[search.tile_index.locate(Square::new(row, 0)).0..]
            [..floor.width().div_ceil(8)];
        for (word, eight) in reached.row_mut(row).iter_mut().zip(band.chunks(8)) {
            for (index, tile) in eight.iter().enumerate() {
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
    across: usize,
    tile: usize,
    bits: u64,
) {
    let sideways = (bits & !EAST_RIM) << 1 | (bits & !WEST_RIM) >> 1;
    reach(tiles, queued, tile, sideways | bits << 8 | bits >> 8);
    reach(tiles, queued, tile - across, bits << 56);
    reach(tiles, queued, tile + across, bits >> 56);
    reach(tiles, queued, tile - 1, (bits & WEST_RIM) << 7);
    reach(tiles, queued, tile + 1, (bits & EAST_RIM) >> 7);
}

/// Adds the unvisited squares among `bits` to the next frontier, whose tiles `queued` lists.
#[inline(always)]
fn reach(tiles: &mut [Tile], queued: &mut TileList<'_>, index: usize, bits: u64) {
    let tile = &mut tiles[index];
    let reached = bits & tile.unvisited;
    if reached != 0 {
        queued.room[queued.count] = index;
        queued.count += usize::from(tile.next == 0);
        tile.next |= reached;
    }
}
