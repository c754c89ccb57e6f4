//! Both wall followers of one maze of any size, straight from its bits.
//!
//! A step looks up the heading and the four neighbours in a table, so it has no branch to
//! mispredict. The two walkers step in turn, and each runs while the other waits on its loads.

use super::walker::{Walker, choose};
use crate::maze::bits::around;
use crate::maze::{Direction, Hand, Maze};

/// The left and right counts in squares.
#[inline(always)]
pub(super) fn follow_both(maze: &Maze) -> [Option<u64>; 2] {
    let floor = maze.floor();
    match *maze.exit_squares() {
        [exit] => {
            let exit = floor.index(exit);
            race(maze, |index| index == exit)
        }
        ref exits => {
            let exits: Vec<usize> = exits.iter().map(|&exit| floor.index(exit)).collect();
            let span = exits[0]..=exits[exits.len() - 1];
            race(maze, |index| span.contains(&index) && exits.binary_search(&index).is_ok())
        }
    }
}

/// A square's bit index, and the heading times 16.
type State = (usize, usize);

/// For each heading and set of neighbours, the change in bit index and the new heading times 16.
struct Steps([(i32, u8); 64]);

impl Steps {
    fn new(hand: Hand, stride: usize) -> Self {
        Self(std::array::from_fn(|index| {
            choose(hand, Direction::ALL[index / 16], index % 16).map_or((0, 0), |way| {
                let (down, across) = way.offset();
                ((down * 64 * stride as isize + across) as i32, way as u8 * 16)
            })
        }))
    }

    #[inline(always)]
    fn after(&self, words: &[u64], stride: usize, (index, heading): State) -> State {
        let (shift, heading) = self.0[(heading + around(words, stride, index)) % 64];
        (index.wrapping_add_signed(shift as isize), usize::from(heading))
    }
}

#[inline(always)]
fn race(maze: &Maze, is_exit: impl Fn(usize) -> bool) -> [Option<u64>; 2] {
    let (words, stride) = (maze.floor().words(), maze.floor().stride());
    let steps = Hand::BOTH.map(|hand| Steps::new(hand, stride));
    let step = |hand: usize, state| steps[hand].after(words, stride, state);

    // Each walker makes its first move along the wall here; to make it again is to loop.
    let mut squares = [0; 2];
    let first = [0, 1].map(|hand| {
        let walker;
        (walker, squares[hand]) = Walker::at_wall(maze, Hand::BOTH[hand]);
        let state = (maze.floor().index(walker.square), walker.heading as usize * 16);
        if is_exit(state.0) {
            return state;
        }
        squares[hand] += 1;
        step(hand, state)
    });

    let [mut left, mut right] = first;
    let mut together = 0;
    while !is_exit(left.0) && !is_exit(right.0) {
        let next = (step(0, left), step(1, right));
        if next.0 == first[0] || next.1 == first[1] {
            break;
        }
        (left, right) = next;
        together += 1;
    }

    let mut counts = [None; 2];
    'hands: for (hand, mut state) in [left, right].into_iter().enumerate() {
        let mut squares = squares[hand] + together;
        while !is_exit(state.0) {
            state = step(hand, state);
            if state == first[hand] {
                continue 'hands;
            }
            squares += 1;
        }
        counts[hand] = Some(squares);
    }
    counts
}
