//! Finding the shortest route without a search, from the routes of the two wall followers.
//!
//! Each follower pushes its moves on a stack, and pops one when it steps straight back. At the
//! exit, the stack holds its route with the dead ends pruned. Two followers who start with their
//! backs to one wall keep a hand on that same wall all the way. So if their pruned routes are
//! equal, that wall is on both sides of every move, there is no way round it, and the route is the
//! shortest.

use super::fast_walker::Recorder;

#[derive(Default)]
pub(super) struct PrunedRoute {
    /// The reverse of each move, from index 1. Index 0 holds a value that matches no direction.
    ways_back: Vec<u8>,
    length: usize,
    /// Memory ran out. The caller then falls back on a search, which can report that.
    is_incomplete: bool,
}

impl Recorder for PrunedRoute {
    fn make_room(&mut self, moves: usize) {
        let more = (self.length + moves + 2).saturating_sub(self.ways_back.len());
        if self.ways_back.try_reserve(more).is_ok() {
            self.ways_back.resize(self.ways_back.len() + more, u8::MAX);
        } else {
            self.is_incomplete = true;
        }
    }

    #[inline(always)]
    fn record_move(&mut self, way: u8) {
        if let Some([last, next]) = self.ways_back.get_mut(self.length..self.length + 2) {
            *next = way ^ 2;
            self.length = self.length + 1 - 2 * usize::from(*last == way);
        }
    }
}

impl PrunedRoute {
    /// Appends `other` backwards. The two routes must end in the same place.
    pub fn joined_to(mut self, other: &Self) -> Self {
        self.make_room(other.length);
        for &way in other.ways_back.iter().take(other.length + 1).skip(1).rev() {
            self.record_move(way);
        }
        Self { is_incomplete: self.is_incomplete || other.is_incomplete, ..self }
    }

    /// The number of moves, if the two routes are equal.
    pub fn shared_with(&self, other: &Self) -> Option<u64> {
        let [ours, theirs] =
            [self, other].map(|it| it.ways_back.get(..=it.length).filter(|_| !it.is_incomplete));
        (ours? == theirs?).then_some(self.length as u64)
    }
}
