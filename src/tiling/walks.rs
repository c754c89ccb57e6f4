//! The walks through a tiled maze, which keep the rules of those through square cells.

use super::maze::TiledMaze;
use crate::maze::{Hand, bits::ones};
use crate::message::Result;
use crate::solve::{Counts, Distances, Walk};
use crate::system::memory;

impl TiledMaze {
    /// The three counts, in cells.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn solve(&self) -> Result<Counts> {
        let [left, right] = Hand::BOTH.map(|hand| {
            let mut count = 0;
            self.follow(hand, |_| count += 1).then_some(count)
        });
        Ok(Counts::new(left, right, self.shortest_count()?))
    }

    /// A ring of cells at a time, so that it needs no number for each.
    pub(crate) fn shortest_count(&self) -> Result<Option<u64>> {
        let mut unpassed = memory::collect(self.open.iter().copied())?;
        let (mut ring, mut next, mut count) = (vec![self.start.cell], Vec::new(), 1);
        while !ring.is_empty() && !ring.contains(&self.exit.cell) {
            for cell in ring.drain(..) {
                let sides = ones(std::mem::take(&mut unpassed[cell]).into());
                for other in sides.filter_map(|side| self.tiles.beyond(cell, side)) {
                    unpassed[other] &=
                        !(1 << self.tiles.side_toward(other, cell).unwrap_or_default());
                    memory::push(&mut next, other)?;
                }
            }
            std::mem::swap(&mut ring, &mut next);
            count += 1;
        }
        Ok((!ring.is_empty()).then_some(count))
    }

    /// The cells that `walk` visits, and whether it arrives.
    pub(crate) fn route(&self, walk: Walk) -> Result<(Vec<usize>, bool)> {
        let (mut cells, mut pushed) = (Vec::new(), Ok(()));
        let visit = |cell| {
            if pushed.is_ok() {
                pushed = memory::push(&mut cells, cell);
            }
        };
        let arrives = match walk.hand() {
            Some(hand) => self.follow(hand, visit),
            None if walk == Walk::Seeker => self.seek(visit)?,
            None => self.go_shortest(visit)?,
        };
        pushed.map(|()| (cells, arrives))
    }

    /// The sides of a cell in the order in which `hand` meets them, after coming in by `back`.
    #[inline]
    pub(crate) fn sides_after(
        &self,
        back: usize,
        hand: Hand,
    ) -> impl Iterator<Item = usize> + use<> {
        let degree = self.tiles.degree;
        (1..=degree).map(move |turn| {
            let side = if hand == Hand::Left { back + turn } else { back + degree - turn };
            if side >= degree { side - degree } else { side }
        })
    }

    /// A walker who finds no exit comes back to the entrance, so this always ends.
    #[inline]
    fn follow(&self, hand: Hand, mut visit: impl FnMut(usize)) -> bool {
        let (mut cell, mut back) = (self.start.cell, self.start.door.unwrap_or_default());
        // The way on, for each way in and each set of open sides.
        let ways: [[u8; 64]; 6] = std::array::from_fn(|back| {
            let sides = || self.sides_after(back % self.tiles.degree, hand);
            std::array::from_fn(|open| {
                sides().find(|side| open >> side & 1 == 1).unwrap_or(back) as u8
            })
        });
        loop {
            visit(cell);
            let side = usize::from(ways[back][usize::from(self.open[cell])]);
            if cell == self.exit.cell && self.exit.door.is_none_or(|door| door == side) {
                return true;
            }
            let Some(next) = self.tiles.beyond(cell, side) else { return false };
            (cell, back) = (next, self.tiles.side_toward(next, cell).unwrap_or_default());
        }
    }

    /// Each cell's moves to `from`.
    pub(crate) fn distances(&self, from: usize) -> Result<Vec<u32>> {
        let mut moves = memory::filled(Distances::NEVER, self.cells())?;
        let (mut queue, mut done) = (memory::room_for(self.cells())?, 0);
        queue.push(from as u32);
        moves[from] = 0;
        while let Some(&cell) = queue.get(done) {
            for next in self.passages(cell as usize) {
                if moves[next] == Distances::NEVER {
                    moves[next] = moves[cell as usize] + 1;
                    queue.push(next as u32);
                }
            }
            done += 1;
        }
        Ok(moves)
    }

    fn go_shortest(&self, visit: impl FnMut(usize)) -> Result<bool> {
        let moves = self.distances(self.exit.cell)?;
        let first = Some(self.start.cell).filter(|&start| moves[start] != Distances::NEVER);
        let nearer = |&cell: &usize| self.passages(cell).find(|&next| moves[next] < moves[cell]);
        std::iter::successors(first, nearer).for_each(visit);
        Ok(first.is_some())
    }

    fn seek(&self, mut visit: impl FnMut(usize)) -> Result<bool> {
        let point = |cell: usize| self.tiles.point(self.tiles.centre(cell));
        let ([x, y], mut is_visited) =
            (point(self.exit.cell), memory::filled(false, self.cells())?);
        // Rounding makes a tie the same on every machine.
        let remoteness = |&cell: &usize| {
            let [across, down] = point(cell);
            (4096.0 * ((across - x).powi(2) + (down - y).powi(2))).round() as u64
        };
        let mut way = vec![self.start.cell];
        while let Some(&cell) = way.last() {
            visit(cell);
            if cell == self.exit.cell {
                return Ok(true);
            }
            is_visited[cell] = true;
            match self.passages(cell).filter(|&next| !is_visited[next]).min_by_key(remoteness) {
                Some(next) => memory::push(&mut way, next)?,
                None => drop(way.pop()),
            }
        }
        Ok(false)
    }
}
