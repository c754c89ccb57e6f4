//! The shortest route without a search, from the threads that the two wall followers leave.
//!
//! A walker lets out thread as it goes, and winds it in when it steps straight back. What is left at
//! the exit is its route without the dead ends. Two walkers who began with their backs to one wall
//! hold that same wall all the way. So if their threads are the same, every move of it has that wall
//! on both sides, no other way leads round it, and it is the shortest route.

use super::runner::Tally;

#[derive(Default)]
pub(super) struct Thread {
    /// The way back for each move, from the index 1. The one before them is no way at all.
    ways_back: Vec<u8>,
    length: usize,
    /// Memory ran out, and so a search will have to say so.
    has_snapped: bool,
}

impl Tally for Thread {
    fn make_room(&mut self, moves: usize) {
        let more = (self.length + moves + 2).saturating_sub(self.ways_back.len());
        if self.ways_back.try_reserve(more).is_ok() {
            self.ways_back.resize(self.ways_back.len() + more, u8::MAX);
        } else {
            self.has_snapped = true;
        }
    }

    #[inline(always)]
    fn note(&mut self, way: u8) {
        if let Some([last, next]) = self.ways_back.get_mut(self.length..self.length + 2) {
            *next = way ^ 2;
            self.length = self.length + 1 - 2 * usize::from(*last == way);
        }
    }
}

impl Thread {
    /// This thread, and then backwards along one that ends in the same place.
    pub fn tied_to(mut self, other: &Self) -> Self {
        self.make_room(other.length);
        for &way in other.ways_back.iter().take(other.length + 1).skip(1).rev() {
            self.note(way);
        }
        Self { has_snapped: self.has_snapped || other.has_snapped, ..self }
    }

    /// The number of moves, if the two threads are the same.
    pub fn shared_with(&self, other: &Self) -> Option<u64> {
        let [ours, theirs] =
            [self, other].map(|it| it.ways_back.get(..=it.length).filter(|_| !it.has_snapped));
        (ours? == theirs?).then_some(self.length as u64)
    }
}
