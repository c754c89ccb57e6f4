//! A union-find, which keeps track of which items have been joined into one region.

use crate::message::Result;
use crate::system::memory;

/// Each item holds the index of its parent. A region's first item is its root, and holds its own.
pub(crate) struct Regions(Vec<u32>);

impl Regions {
    /// The limits on size keep the number of `items` under 2³².
    pub fn new(items: usize) -> Result<Self> {
        memory::collect(0..items as u32).map(Self)
    }

    /// Joins the regions of two items, and returns whether they were separate.
    #[inline]
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b) as u32;
        a != b
    }

    /// Finds the root of `item`'s region, and halves the path to it on the way.
    pub fn root(&mut self, mut item: usize) -> usize {
        let parents = self.0.as_mut_slice();
        while parents[item] as usize != item {
            parents[item] = parents[parents[item] as usize];
            item = parents[item] as usize;
        }
        item
    }
}
