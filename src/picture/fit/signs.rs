//! The signs that tell a maze from a grid that merely fits its pixels.

use std::ops::Range;

use super::axis::{Axis, Walls};
use super::edges::Edges;
use crate::maze::{BitGrid, Gaps, Layout, Square};
use crate::message::Result;
use crate::solve::tile_search::reachable;

/// Whether the lines of `blocks` are also those of walls thinner than their corridors.
pub(super) fn may_be_thin(blocks: &Axis, thin_grids: &[(Axis, Walls)]) -> bool {
    /// Blocks under this many pixels leave no room for a plain difference, so a doubtful one counts.
    const TINY: f64 = 2.5;
    thin_grids.iter().any(|(thin, walls)| {
        thin.squares() == blocks.squares() && (*walls == Walls::Thin || blocks.pitch < TINY)
    })
}

/// Whether a grid of thin walls is a coarser one with its cells cut up. The coarser one was tried
/// first, so the picture has a flaw, such as half a wall, that the finer one happens to allow.
pub(super) fn is_subdivided(floor: &BitGrid) -> bool {
    /// A grid is a subdivision if at most one in this many of its visible walls and wall ends is
    /// off the coarser grid.
    const WALLS_PER_FLAW: usize = 10;
    // Counts, for each inner line, the walls that lie on it and the walls that end at it.
    let wall_counts = |lines: usize, length: usize, get: &dyn Fn(usize, usize) -> bool| {
        let shows = |line: usize, at: usize| {
            if at % 2 == 1 { !get(line, at) } else { get(line - 1, at) != get(line + 1, at) }
        };
        let count = |line| (0..length).filter(|&at| shows(line, at)).count();
        Vec::from_iter((2..lines - 1).step_by(2).map(count))
    };
    let is_coarser = |wall_counts: Vec<usize>| {
        let (cells, all) = (wall_counts.len() + 1, wall_counts.iter().sum::<usize>());
        (2..=cells).filter(|step| cells % step == 0).any(|step| {
            let on_coarser: usize = wall_counts.iter().skip(step - 1).step_by(step).sum();
            WALLS_PER_FLAW * (all - on_coarser) <= all
        })
    };
    let (width, height) = (floor.width(), floor.height());
    is_coarser(wall_counts(width, height, &|col, row| floor.get(Square::new(row, col))))
        && is_coarser(wall_counts(height, width, &|row, col| floor.get(Square::new(row, col))))
}

pub(super) fn has_outer_wall(layout: &Layout) -> bool {
    !Gaps::of(layout).is_mostly_open() && (layout.outside().is_some() || !is_margin(layout))
}

/// Whether the outer wall is two squares thick all round, and without a door, so that it must be
/// the margin of a maze in the other colour.
fn is_margin(layout: &Layout) -> bool {
    let floor = layout.floor();
    let is_inner = |(row, cols): (usize, Range<usize>)| {
        (2..floor.height() - 2).contains(&row) && cols.start >= 2 && cols.end <= floor.width() - 2
    };
    floor.width().min(floor.height()) > 4 && floor.all_runs().all(is_inner)
}

/// The share of the floor that is joined to its first square.
pub(super) fn joined_share(layout: &Layout) -> Result<f64> {
    let floor = layout.floor();
    let Some((row, cols)) = floor.all_runs().next() else { return Ok(0.0) };
    Ok(reachable(floor, Square::new(row, cols.start))?.count() as f64 / floor.count() as f64)
}

/// Whether blocks with corridors one block wide are a maze, which they are not if resizing has
/// doubled some of their lines. `None` if the floor is mostly open.
pub(super) fn is_labyrinth(layout: &Layout, axes: &[Axis; 2], edges: &[Edges; 2]) -> Option<bool> {
    /// Corridors make `SOME` of the floor in a maze with rooms, and `MOST` in a maze without.
    const SOME: f64 = 0.25;
    const MOST: f64 = 0.5;
    /// One line in so many may have no edge by chance.
    const LINES_PER_MISSING_EDGE: usize = 40;
    /// Blocks under this many pixels may be the pixels of larger ones that were resized.
    const SMALL: f64 = 3.0;
    let (floor, mut narrow) = (layout.floor(), 0);
    for at in floor.stride()..floor.words().len() - floor.stride() {
        let [north, east, south, west] = floor.words_around(at);
        narrow += u64::from((floor.words()[at] & !((east | west) & (north | south))).count_ones());
    }
    let share = narrow as f64 / floor.count().max(1) as f64;
    let is_doubled = |(axis, edges): (&Axis, &Edges)| {
        axis.unused_cuts(edges) > 1.max(axis.squares() / LINES_PER_MISSING_EDGE)
    };
    let is_resized =
        (share >= MOST || axes[0].pitch < SMALL) && axes.iter().zip(edges).all(is_doubled);
    (share >= SOME).then_some(!is_resized)
}
