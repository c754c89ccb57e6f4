//! The walkers on their way, as frames that take about ten seconds whatever the maze.

use std::ops::Range;

use super::scene::Scene;
use crate::message::{Error, Result};

/// Times are in hundredths of a second, as in a GIF.
const WALKING: usize = 850;
const HOLDING: usize = 200;
const MOST_FRAMES: usize = 120;

pub(super) struct Frame {
    /// The positions that a walker has visited before it, and with it.
    pub steps: Range<usize>,
    /// When it is shown.
    pub time: Range<usize>,
}

/// The frames for a longest route of so many `steps`. The last is held.
pub(super) fn frames(steps: usize) -> Vec<Frame> {
    let moves = steps.saturating_sub(1);
    let last = moves.clamp(1, MOST_FRAMES - 1);
    let step = |frame: usize| 1 + (moves as u64 * frame as u64 / last as u64) as usize;
    let frame = |frame: usize| {
        let end = if frame == last { WALKING + HOLDING } else { WALKING * (frame + 1) / last };
        Frame {
            steps: frame.checked_sub(1).map_or(0, step)..step(frame),
            time: WALKING * frame / last..end,
        }
    };
    (0..=last).map(frame).collect()
}

impl Scene<'_> {
    pub(super) fn check_animation(&self) -> Result<()> {
        if self.is_on_picture() {
            return Err(Error::unsupported("routes on a picture cannot be animated")
                .with_hint("draw them as a still"));
        }
        if self.walks.is_empty() {
            return Err(Error::unsupported("there is no route to animate")
                .with_hint("draw it as an SVG, a PNG or a PDF"));
        }
        self.check_vector_size()
    }
}
