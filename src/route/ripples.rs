//! The fast path for a long route of four moves, over costs that are small whole numbers.
//!
//! Every way into a square then costs the same, so the first to reach it is the cheapest. The search
//! spreads in ripples, one for each total cost, and needs only two bytes a square:
//!
//! ```text
//! | is an exit: 1 | unused: 5 | way in: 2 | cost, or 0 for a wall and once it is reached: 8 |
//! ```

use super::costs::Costs;
use crate::maze::{Maze, Position, Square, Unit};
use crate::message::Result;
use crate::system::memory;

const EXIT: u16 = 1 << 15;
/// One more than the dearest cost.
const RIPPLES: usize = 256;

pub(super) struct Ripples<'a> {
    maze: &'a Maze,
    /// Row by row, with wall all round.
    squares: Vec<u16>,
    pitch: usize,
}

impl<'a> Ripples<'a> {
    /// `None` if the costs do not suit, or if the route may be too short to repay copying the map.
    pub fn new(maze: &'a Maze, costs: &Costs<'_>) -> Result<Option<Self>> {
        let (floor, start, [least, most]) = (maze.floor(), maze.start_square(), costs.range);
        let (width, height) = (floor.width(), floor.height());
        let is_far = |exit: &Square| {
            let moves = (exit.row.abs_diff(start.row) + exit.col.abs_diff(start.col)) as u64;
            16 * moves * moves >= width as u64 * height as u64
        };
        let is_long = maze.exit_squares().iter().all(is_far);
        if maze.layout().unit() == Unit::Cells || least < 1.0 || most >= RIPPLES as f64 || !is_long
        {
            return Ok(None);
        }
        let pitch = width + 1;
        let mut ripples = Self { maze, squares: memory::zeroed(pitch * (height + 2))?, pitch };
        for (row, cols) in floor.all_runs() {
            let mut is_whole = true;
            for col in cols {
                let cost = costs.at(row * width + col);
                ripples.squares[(row + 1) * pitch + col] = cost as u16;
                is_whole &= f64::from(cost as u16) == cost;
            }
            if !is_whole {
                return Ok(None);
            }
        }
        Ok(Some(ripples))
    }

    fn index(&self, square: Square) -> usize {
        (square.row + 1) * self.pitch + square.col
    }

    fn steps(&self) -> [usize; 4] {
        [self.pitch.wrapping_neg(), 1, self.pitch, usize::MAX]
    }

    /// The positions of a cheapest route, which are none if there is none, and how many squares
    /// were expanded.
    pub fn route(mut self) -> Result<(Vec<Position>, u64)> {
        let (start, steps) = (self.index(self.maze.start_square()), self.steps());
        self.squares[start] = 0;
        for &exit in self.maze.exit_squares() {
            let exit = self.index(exit);
            self.squares[exit] |= EXIT;
        }
        let mut ripples = vec![Vec::new(); RIPPLES];
        ripples[0].push(start);
        let (mut total, mut queued, mut expanded, mut reached) = (0, 1, 0, Vec::new());
        while expanded < queued {
            let ripple = &mut ripples[total % RIPPLES];
            let (room, mut count) = ((4 * ripple.len()).saturating_sub(reached.len()), 0);
            memory::reserve(&mut reached, room)?;
            reached.resize(reached.len() + room, (0, 0));
            for here in ripple.drain(..) {
                expanded += 1;
                if self.squares[here] & EXIT != 0 {
                    return Ok((self.positions(start, here)?, expanded));
                }
                // Which neighbours are new is hard to predict, so this has no branch.
                for (way, there) in (0..).zip(steps.map(|step| here.wrapping_add(step))) {
                    let square = self.squares[there];
                    let is_new = square as u8 != 0;
                    self.squares[there] = if is_new { square & EXIT | way << 8 } else { square };
                    reached[count] = (there, square as u8);
                    count += usize::from(is_new);
                }
            }
            for &(there, cost) in &reached[..count] {
                memory::push(&mut ripples[(total + usize::from(cost)) % RIPPLES], there)?;
            }
            (total, queued) = (total + 1, queued + count as u64);
        }
        Ok((Vec::new(), expanded))
    }

    fn positions(&self, start: usize, exit: usize) -> Result<Vec<Position>> {
        let before = |&here: &usize| {
            let way = usize::from(self.squares[here] >> 8 & 3);
            (here != start).then(|| here.wrapping_sub(self.steps()[way]))
        };
        let position = |index: usize| Position::new(index / self.pitch - 1, index % self.pitch);
        let mut positions =
            memory::collect(std::iter::successors(Some(exit), before).map(position))?;
        positions.reverse();
        Ok(positions)
    }
}
