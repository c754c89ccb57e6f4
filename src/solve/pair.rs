//! Both wall followers of one maze of any size, straight from its bits.
//!
//! A stride looks up the heading and the four neighbours in a table, so it has no branch to
//! mispredict, and on a [`Lattice`] it covers two squares. The two walkers stride in turn, and each
//! runs while the other waits on its loads. Wherever a walk could end, a *stop* hands the walker
//! back to the plain [`Walker`].

use std::mem::take;

use super::lattice::Lattice;
use super::thread::Tally;
use super::walker::{Walker, choose};
use crate::maze::bits::around;
use crate::maze::{Direction, Hand, Maze, Square};

/// A square's bit index, and the heading times 16.
type State = (usize, usize);

/// The stops, by their bit index modulo a power of two. A false stop only costs a plain step.
struct Stops([bool; 1 << 13]);

impl Stops {
    fn add(&mut self, index: usize) {
        self.0[index % self.0.len()] = true;
    }

    #[inline(always)]
    fn has(&self, (index, _): State) -> bool {
        self.0[index % self.0.len()]
    }
}

/// Strides between two looks at the room that a tally has.
const BURST: u64 = 4096;

struct Runner<'a, T> {
    maze: &'a Maze,
    tally: T,
    lattice: Option<&'a Lattice>,
    walker: Walker,
    squares: u64,
    /// Squares in a stride.
    reach: u64,
    /// For each heading and set of neighbours, the change in bit index and the next heading.
    strides: [(i32, u8); 64],
}

impl<'a, T: Tally> Runner<'a, T> {
    fn new(maze: &'a Maze, hand: Hand, lattice: Option<&'a Lattice>) -> Self {
        let reach = if lattice.is_some() { 2 } else { 1 };
        let (floor, (walker, squares)) = (maze.floor(), Walker::at_wall(maze, hand));
        let strides = std::array::from_fn(|index| {
            choose(hand, Direction::ALL[index / 16], index % 16).map_or((0, 0), |way| {
                let (down, across) = way.offset();
                let shift = down * 64 * floor.stride() as isize + across;
                (reach as i32 * shift as i32, way as u8 * 16)
            })
        });
        Self { maze, tally: T::default(), lattice, walker, squares, reach, strides }
    }

    /// Steps plainly to where striding can go on. `None` if the walk has ended.
    fn pass_stop(&mut self) -> Option<State> {
        loop {
            let square = self.walker.step(self.maze)?;
            self.squares += 1;
            if square.is_cell() || self.lattice.is_some_and(|it| it.is_porch(square)) {
                self.tally.make_room(1);
                self.tally.note(self.walker.heading as u8);
            }
            if self.reach == 1 || square.is_cell() {
                self.tally.make_room(BURST as usize);
                return Some(self.state());
            }
        }
    }

    fn state(&self) -> State {
        (self.maze.floor().index(self.walker.square), self.walker.heading as usize * 16)
    }

    /// Brings the walker up to date.
    fn strode(&mut self, strides: u64, (index, heading): State) {
        let row_bits = 64 * self.maze.floor().stride();
        self.walker.square = Square::new(index / row_bits - 1, index % row_bits);
        self.walker.heading = Direction::ALL[heading / 16];
        self.squares += strides * self.reach;
    }

    #[inline(always)]
    fn stride(
        &self,
        tally: &mut T,
        words: &[u64],
        row_words: usize,
        (index, heading): State,
    ) -> State {
        let (shift, heading) = self.strides[(heading + around(words, row_words, index)) % 64];
        tally.note(heading / 16);
        (index.wrapping_add_signed(shift as isize), usize::from(heading))
    }
}

/// The left and right counts in squares, and each one's tally of its moves to a cell or within a porch.
#[inline(always)]
pub(super) fn follow_both<T: Tally>(
    maze: &Maze,
    lattice: Option<&Lattice>,
) -> [(Option<u64>, T); 2] {
    let floor = maze.floor();
    let (words, row_words) = (floor.words(), floor.stride());
    let [mut left, mut right] = Hand::BOTH.map(|hand| Runner::<T>::new(maze, hand, lattice));

    let mut stops = Stops([false; _]);
    let porches =
        lattice.iter().flat_map(|lattice| lattice.start.cells.iter().chain(&lattice.exit.cells));
    let first_moves = [left.walker.square, right.walker.square];
    for &square in maze.exit_squares().iter().chain(porches).chain(&first_moves) {
        stops.add(floor.index(square));
    }

    let mut states = [left.pass_stop(), right.pass_stop()];
    while let [Some(mut a), Some(mut b)] = states {
        let mut strides = 0;
        // Taken out of their runners, the tallies can stay in registers.
        let (mut lefts, mut rights) = (take(&mut left.tally), take(&mut right.tally));
        while !(stops.has(a) | stops.has(b)) && strides < BURST {
            a = left.stride(&mut lefts, words, row_words, a);
            b = right.stride(&mut rights, words, row_words, b);
            strides += 1;
        }
        (left.tally, right.tally) = (lefts, rights);
        left.strode(strides, a);
        right.strode(strides, b);
        states = [left.pass_stop(), right.pass_stop()];
    }
    for (runner, mut next) in [&mut left, &mut right].into_iter().zip(states) {
        while let Some(mut state) = next {
            let mut strides = 0;
            let mut tally = take(&mut runner.tally);
            while !stops.has(state) && strides < BURST {
                state = runner.stride(&mut tally, words, row_words, state);
                strides += 1;
            }
            runner.tally = tally;
            runner.strode(strides, state);
            next = runner.pass_stop();
        }
    }
    [left, right]
        .map(|runner| (maze.is_exit(runner.walker.square).then_some(runner.squares), runner.tally))
}
