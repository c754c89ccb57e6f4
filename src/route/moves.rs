//! The eight ways to move, and which of them are open from each position.

use std::f64::consts::SQRT_2;

use super::rules::Rules;
use crate::maze::{Direction, Layout, Position, Unit};
use crate::message::Result;
use crate::system::memory;

/// The change in row and in column of each way, clockwise from north. The odd ones are diagonals.
pub(super) const STEPS: [[isize; 2]; 8] =
    [[-1, 0], [-1, 1], [0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1]];
pub(super) const NAMES: [&str; 8] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
pub(super) const LENGTHS: [f64; 2] = [1.0, SQRT_2];
const STRAIGHT_WAYS: u8 = 0b0101_0101;

pub(super) fn way_of(direction: Direction) -> usize {
    2 * direction as usize
}

/// The way from one position to another that touches it.
pub(super) fn way_between(from: Position, to: Position) -> usize {
    const WAYS: [[usize; 3]; 3] = [[7, 0, 1], [6, 0, 2], [5, 4, 3]];
    WAYS[to.row() + 1 - from.row()][to.col() + 1 - from.col()]
}

/// The quarter turns from one way to another, of which an eighth is half.
pub(super) fn quarter_turns(from: usize, to: usize) -> f64 {
    let eighths = from.abs_diff(to);
    eighths.min(8 - eighths) as f64 / 2.0
}

/// For each position, row by row, a bit for each way that is open from it.
pub(super) fn open_ways(layout: &Layout, rules: Rules) -> Result<Vec<u8>> {
    let mut ways = match layout.unit() {
        Unit::Cells => between_cells(layout, rules.corners)?,
        Unit::Squares | Unit::Pixels => between_squares(layout, rules.corners)?,
    };
    if !rules.is_diagonal {
        ways.iter_mut().for_each(|ways| *ways &= STRAIGHT_WAYS);
    }
    Ok(ways)
}

fn between_squares(layout: &Layout, corners: u8) -> Result<Vec<u8>> {
    // The floor is unpacked to a byte a square, with wall all round it.
    let (width, pitch) = (layout.width(), layout.width() + 2);
    let mut floor = memory::filled(0, pitch * (layout.height() + 2))?;
    layout.floor().unpack(&mut floor[pitch + 1..], pitch, true);
    let mut ways = memory::filled(0, width * layout.height())?;
    for (row, ways) in ways.chunks_mut(width).enumerate() {
        let beside = |way: usize| {
            let [down, across] = STEPS[way].map(|step| (step + 1) as usize);
            &floor[(row + down) * pitch + across..][..width]
        };
        for way in (0..8).step_by(2) {
            let (straight, diagonal, next) = (beside(way), beside(way + 1), beside((way + 2) % 8));
            for col in 0..width {
                let has_room = u8::from(straight[col] + next[col] + corners >= 2);
                ways[col] |= (straight[col] | (diagonal[col] & has_room) << 1) << way;
            }
        }
    }
    Ok(ways)
}

/// A diagonal passes a post, and so stands for going round it in one of two ways.
fn between_cells(layout: &Layout, corners: u8) -> Result<Vec<u8>> {
    let next = |from: Position, way: Direction| {
        let (down, across) = way.offset();
        let to = Position::new(
            from.row().checked_add_signed(down)?,
            from.col().checked_add_signed(across)?,
        );
        (layout.is_open(from, way) && layout.is_floor(to)).then_some(to)
    };
    let width = layout.width();
    memory::collect((0..width * layout.height()).map(|index| {
        let here = Position::new(index / width, index % width);
        let goes_round = |first, then| next(here, first).and_then(|it| next(it, then)).is_some();
        let ways = Direction::ALL.map(|way| {
            let rounds = u8::from(goes_round(way, way.clockwise(1)))
                + u8::from(goes_round(way.clockwise(1), way));
            let is_diagonal_open = rounds + corners.min(1) >= 2;
            (u8::from(next(here, way).is_some()) | u8::from(is_diagonal_open) << 1) << way_of(way)
        });
        ways.into_iter().sum()
    }))
}
