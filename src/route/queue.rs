//! The states that a search has yet to expand, given out a batch at a time.
//!
//! No move costs less than the cheapest position. So states whose costs are closer together than
//! that cannot improve each other, and may be expanded in any order. A ring of buckets of that
//! width then does for a heap, unless the dearest move spans too many of them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::message::{Error, Result};
use crate::system::memory;

/// With more than this, passing over the empty ones costs more than a heap would.
const MOST_BUCKETS: f64 = 1024.0;

pub(super) trait Queue {
    /// `cost` is at least one move more than that of the batch that is being expanded.
    fn push(&mut self, state: u32, cost: f64) -> Result<()>;

    /// Replaces `batch` with the next states, whose costs are final. It is left empty at the end.
    fn next_batch(&mut self, batch: &mut Vec<u32>);
}

pub(super) struct Buckets {
    /// Its length is a power of two.
    ring: Vec<Vec<u32>>,
    per_cost: f64,
    /// The number of the first bucket that has not been given out.
    next: usize,
}

impl Buckets {
    /// Buckets for moves that cost from `least` to `most`, if few enough will do.
    pub fn new(least: f64, most: f64) -> Option<Self> {
        let (per_cost, span) = (least.recip(), most / least);
        let length = || (span as usize + 3).next_power_of_two();
        // Every sum must be finite too, or it would have no bucket.
        (span <= MOST_BUCKETS && per_cost.is_finite() && most < 1e290).then(|| Self {
            ring: vec![Vec::new(); length()],
            per_cost,
            next: 0,
        })
    }
}

impl Queue for Buckets {
    #[inline(always)]
    fn push(&mut self, state: u32, cost: f64) -> Result<()> {
        // Rounding must not put it in a bucket that has been given out.
        let (number, mask) =
            (((cost * self.per_cost) as i64 as usize).max(self.next), self.ring.len() - 1);
        memory::push(&mut self.ring[number & mask], state)
    }

    fn next_batch(&mut self, batch: &mut Vec<u32>) {
        batch.clear();
        let mask = self.ring.len() - 1;
        let mut numbers = self.next..=self.next + mask;
        if let Some(number) = numbers.find(|number| !self.ring[number & mask].is_empty()) {
            std::mem::swap(batch, &mut self.ring[number & mask]);
            self.next = number + 1;
        }
    }
}

/// Costs are never negative, so their bits are in the same order as they are.
#[derive(Default)]
pub(super) struct Heap(BinaryHeap<Reverse<(u64, u32)>>);

impl Queue for Heap {
    fn push(&mut self, state: u32, cost: f64) -> Result<()> {
        self.0.try_reserve(1).map_err(|_| Error::out_of_memory())?;
        self.0.push(Reverse((cost.to_bits(), state)));
        Ok(())
    }

    fn next_batch(&mut self, batch: &mut Vec<u32>) {
        batch.clear();
        batch.extend(self.0.pop().map(|Reverse((_, state))| state));
    }
}
