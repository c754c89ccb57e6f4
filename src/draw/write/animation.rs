//! The walkers on their way, as frames that take about ten seconds whatever the maze.

use std::ops::Range;

use crate::draw::scene::Scene;
use crate::message::{Error, Result};

/// Times are in hundredths of a second, as in a GIF.
const WALKING: usize = 850;
const HOLDING: usize = 200;
const MOST_FRAMES: usize = 120;

/// For each frame, the steps that it adds to the walks and the time for which it is shown. The
/// longest route has `steps` positions.
pub fn frames(steps: usize) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
    let moves = steps.saturating_sub(1);
    let last = moves.clamp(1, MOST_FRAMES - 1);
    let step = move |frame: usize| 1 + (moves as u64 * frame as u64 / last as u64) as usize;
    (0..=last).map(move |frame| {
        let end = if frame == last { WALKING + HOLDING } else { WALKING * (frame + 1) / last };
        (frame.checked_sub(1).map_or(0, step)..step(frame), WALKING * frame / last..end)
    })
}

pub fn check(scene: &Scene<'_>) -> Result<()> {
    scene.entry.check_square()?;
    if scene.is_on_picture {
        let error = Error::unsupported("routes on a picture cannot be animated");
        return Err(error.with_hint("draw them as a still"));
    } else if scene.walks.is_empty() && scene.given_steps() == 0 {
        let error = Error::unsupported("there is no route to animate");
        return Err(error.with_hint("draw it as an SVG, a PNG or a PDF"));
    }
    Ok(())
}
