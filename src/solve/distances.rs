//! How far every position is from the exits, and which way to go from it.

use super::tile_search::TileSearch;
use super::{corridors, queue};
use crate::maze::bits::ones;
use crate::maze::{Direction, Layout, Maze, Position, Square, Unit};
use crate::message::{Error, Result};
use crate::system::memory;

/// A distance field: each position's moves to the nearest exit, which is one less than the
/// shortest count from there.
///
/// ```
/// use candycorn::{Distances, Maze, Position};
///
/// let distances = "4 1  S.E#".parse::<Maze>()?.distances()?;
/// assert_eq!(distances.get(Position::new(0, 0)), Some(2));
/// assert_eq!(distances.as_slice(), [2, 1, 0, Distances::NEVER]);
/// # Ok::<(), candycorn::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distances {
    width: usize,
    moves: Vec<u32>,
}

impl Distances {
    /// The value for a wall, and for floor from which no exit can be reached. As an `i32` it is -1.
    pub const NEVER: u32 = u32::MAX;

    /// `None` for a wall, outside the grid, or if no exit can be reached from `position`.
    pub fn get(&self, position: Position) -> Option<u32> {
        let row = self.moves.chunks(self.width).nth(position.row())?;
        row.get(position.col()).copied().filter(|&moves| moves != Self::NEVER)
    }

    /// Every position's moves, row by row.
    pub fn as_slice(&self) -> &[u32] {
        &self.moves
    }
}

impl Layout {
    /// The distance field of `exits`. Time is linear in the squares, and the field takes four bytes
    /// a position.
    ///
    /// # Errors
    ///
    /// If an exit is a wall or outside the grid, or if memory runs out.
    pub fn distances(&self, exits: impl IntoIterator<Item = Position>) -> Result<Distances> {
        let mut moves = memory::filled(0, self.width() * self.height())?;
        self.write_distances(exits, &mut moves)?;
        Ok(Distances { width: self.width(), moves })
    }

    /// [`Layout::distances`] into a buffer of the caller's, as [`Distances::as_slice`] has them.
    ///
    /// # Errors
    ///
    /// As for [`Layout::distances`], and unless `moves` has one place for each position.
    pub fn write_distances(
        &self,
        exits: impl IntoIterator<Item = Position>,
        moves: &mut [u32],
    ) -> Result<()> {
        self.check_field(moves)?;
        moves.fill(Distances::NEVER);
        self.search_from(exits, |index, distance| moves[index] = distance)
    }

    /// The first move of a shortest route from each position, row by row: 0 for north, then
    /// clockwise, with ties as in [`Maze::shortest_route`]. It is 255, or -1 as an `i8`, on an exit,
    /// on a wall and where no exit can be reached.
    ///
    /// ```
    /// let maze: candycorn::Maze = "2 2  S.  #E".parse()?;
    /// let mut ways = [0; 4];
    /// maze.layout().write_next_moves(maze.exits(), &mut ways)?;
    /// assert_eq!(ways, [1, 2, 255, 255]);
    /// # Ok::<(), candycorn::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Layout::write_distances`].
    pub fn write_next_moves(
        &self,
        exits: impl IntoIterator<Item = Position>,
        ways: &mut [u8],
    ) -> Result<()> {
        self.write_best_moves(exits, ways)?;
        for way in ways {
            *way = if *way == 0 { u8::MAX } else { way.trailing_zeros() as u8 };
        }
        Ok(())
    }

    /// Every move that begins a shortest route from each position, row by row, as a sum of north 1,
    /// east 2, south 4 and west 8.
    ///
    /// ```
    /// let maze: candycorn::Maze = "2 2  S.  .E".parse()?;
    /// let mut ways = [0; 4];
    /// maze.layout().write_best_moves(maze.exits(), &mut ways)?;
    /// assert_eq!(ways, [2 + 4, 4, 2, 0]);
    /// # Ok::<(), candycorn::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Layout::write_distances`].
    pub fn write_best_moves(
        &self,
        exits: impl IntoIterator<Item = Position>,
        ways: &mut [u8],
    ) -> Result<()> {
        // The distances of two neighbours differ by at most one, so the distances modulo 3 tell
        // which is nearer. Each byte holds that remainder in its low bits, and then gets its
        // moves in the higher bits.
        const UNREACHED: u8 = 3;
        self.check_field(ways)?;
        ways.fill(UNREACHED);
        self.search_from(exits, |index, distance| ways[index] = (distance % 3) as u8)?;
        let (width, is_thin) = (self.width(), self.unit() == Unit::Cells);
        let offsets = [-(width as isize), 1, width as isize, -1];
        for row in 0..self.height() {
            for col in 0..width {
                let index = row * width + col;
                let square =
                    if is_thin { Square::of_cell(row, col) } else { Square::new(row, col) };
                if ways[index] == UNREACHED {
                    continue;
                }
                let (open, nearer) = (self.floor().around(square), (ways[index] + 2) % 3);
                let leads_nearer = |&way: &usize| {
                    // A door is open, but has no position behind it.
                    let (side, next) =
                        (Direction::ALL[way], index.wrapping_add_signed(offsets[way]));
                    let is_door = is_thin && self.is_beyond(square.step(side).step(side));
                    open >> way & 1 == 1 && !is_door && ways[next] & 3 == nearer
                };
                ways[index] |= (0..4).filter(leads_nearer).map(|way| 4 << way).sum::<u8>();
            }
        }
        for way in ways {
            *way >>= 2;
        }
        Ok(())
    }

    fn check_field<T>(&self, field: &[T]) -> Result<()> {
        let (wanted, found) = (self.width() * self.height(), field.len());
        if wanted != found {
            return Err(Error::invalid(format!("the layout has {wanted} positions, not {found}")));
        }
        Ok(())
    }

    /// Gives `visit` the index and the distance of each position from which an exit can be reached.
    /// If it gives a position twice, the last distance holds.
    #[inline]
    fn search_from(
        &self,
        exits: impl IntoIterator<Item = Position>,
        mut visit: impl FnMut(usize, u32),
    ) -> Result<()> {
        let exits = exits.into_iter().map(|exit| self.floor_at(exit, "exit"));
        let exits: Vec<Square> = exits.collect::<Result<_>>()?;
        if self.unit() != Unit::Cells && queue::suits(self.floor()) {
            return queue::search(self.floor(), &exits, visit);
        }
        if let [exit] = exits[..]
            && self.search_by_corridors(exit, &mut visit)?
        {
            return Ok(());
        }
        self.search_by_tiles(&exits, visit)
    }

    /// Returns false if the maze has a loop.
    #[inline]
    pub(super) fn search_by_corridors(
        &self,
        exit: Square,
        mut visit: impl FnMut(usize, u32),
    ) -> Result<bool> {
        let (width, halving) = (self.width(), usize::from(self.unit() == Unit::Cells));
        corridors::search(self.floor(), exit, |Square { row, col }, distance| {
            if row & col & halving == halving {
                visit((row >> halving) * width + (col >> halving), distance >> halving);
            }
        })
    }

    #[inline]
    pub(super) fn search_by_tiles(
        &self,
        exits: &[Square],
        mut visit: impl FnMut(usize, u32),
    ) -> Result<()> {
        // With thin walls, two squares make one position, and only those on odd lines count.
        let (halving, counted) = match self.unit() {
            Unit::Cells => (1, 0xAA00_AA00_AA00_AA00),
            Unit::Squares | Unit::Pixels => (0, u64::MAX),
        };
        let (width, mut search) = (self.width(), TileSearch::new(self.floor())?);
        let tile_grid = search.tile_grid();
        search.search(exits, &[], |distance, tile, bits| {
            let corner = tile_grid.corner(tile);
            for bit in ones(bits & counted) {
                let (row, col) = (corner.row + bit / 8, corner.col + bit % 8);
                visit((row >> halving) * width + (col >> halving), (distance >> halving) as u32);
            }
        })?;
        Ok(())
    }
}

impl Maze {
    /// [`Layout::distances`] to this maze's exits.
    pub fn distances(&self) -> Result<Distances> {
        self.layout().distances(self.exits())
    }
}
