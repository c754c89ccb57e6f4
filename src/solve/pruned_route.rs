//! Finding the shortest route without a search, from the routes of the two wall followers.
//!
//! Each follower pushes its moves on a stack, and pops one when it steps straight back. At the
//! exit, the stack holds its route with the dead ends pruned. Two followers who start with their
//! backs to one wall keep a hand on that same wall all the way. So if their pruned routes are
//! equal, that wall is on both sides of every move, there is no way round it, and the route is the
//! shortest.

use super::fast_walker::Recorder;
use crate::message::{Error, Result};
use crate::system::memory;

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

    fn take_record(&mut self) -> Result<Vec<u8>> {
        let ways_back = self.ways_back().ok_or_else(Error::out_of_memory)?;
        let mut record = memory::room_for(ways_back.len())?;
        record.extend_from_slice(ways_back);
        self.length = 0;
        Ok(record)
    }

    /// The record has been pruned already, so only its first moves can step back.
    fn add_record(&mut self, record: &[u8]) {
        self.make_room(record.len());
        let Some(ours) = self.ways_back() else { return };
        let undone = ours.iter().rev().zip(record).take_while(|(a, b)| *a ^ *b == 2).count();
        let (kept, added) = (self.length - undone, &record[undone..]);
        self.ways_back[kept + 1..][..added.len()].copy_from_slice(added);
        self.length = kept + added.len();
    }
}

impl PrunedRoute {
    fn ways_back(&self) -> Option<&[u8]> {
        self.ways_back.get(1..=self.length).filter(|_| !self.is_incomplete)
    }

    /// The number of moves, unless memory ran out.
    pub fn moves(&self) -> Option<u64> {
        Some(self.ways_back()?.len() as u64)
    }

    /// The number of moves, if the two routes are equal.
    pub fn shared_with(&self, other: &Self) -> Option<u64> {
        (self.ways_back()? == other.ways_back()?).then_some(self.length as u64)
    }
}
