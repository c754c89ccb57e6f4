//! Restoring an outer wall that was cropped off, so that inner walls run into the picture's edge.

use super::bounds::Bounds;
use super::ink::InkMap;
use crate::maze::{BitGrid, Direction};
use crate::message::Result;

/// An outer wall with two doors is in three pieces, so it takes four to show that it is gone.
const LEAST_STUBS: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Crop {
    pub side: Direction,
    /// The thickness of the thinnest wall that was cut.
    thickness: usize,
}

impl Crop {
    /// Returns `None` unless exactly one side is cropped.
    pub fn find(inked: &BitGrid) -> Option<Self> {
        let whole = Bounds::whole(inked);
        let mut crops = Direction::ALL.into_iter().filter_map(|side| {
            let line = whole.side(inked, side, 0);
            let stubs = line.chunk_by(|a, b| a == b).filter(|run| run[0]).map(<[bool]>::len);
            let thickness = stubs.clone().min().filter(|_| stubs.count() >= LEAST_STUBS)?;
            Some(Self { side, thickness })
        });
        crops.next().filter(|_| crops.next().is_none())
    }

    /// Where the picture's first pixel is in the mended one.
    pub fn origin(self) -> [usize; 2] {
        [Direction::West, Direction::North]
            .map(|side| if side == self.side { self.thickness } else { 0 })
    }

    /// The ink with a wall beyond that side, from its first stub to its last.
    pub fn restore(self, ink: &InkMap) -> Result<InkMap> {
        let line = Bounds::whole(&ink.inked).side(&ink.inked, self.side, 0);
        let first = line.iter().position(|&is_ink| is_ink).unwrap_or(0);
        let along = first..line.iter().rposition(|&is_ink| is_ink).map_or(0, |last| last + 1);
        let (width, height, more) = (ink.inked.width(), ink.inked.height(), self.thickness);
        let (size, wall) = match self.side {
            Direction::North => ([width, height + more], [along, 0..more]),
            Direction::East => ([width + more, height], [width..width + more, along]),
            Direction::South => ([width, height + more], [along, height..height + more]),
            Direction::West => ([width + more, height], [0..more, along]),
        };
        ink.with_wall(size, self.origin(), wall)
    }
}
