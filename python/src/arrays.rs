//! The mazes that a batch's arrays stand for.

use std::ops::Range;

use candycorn::{Direction, End, Layout, Maze, Position, Unit};

use crate::fault::{Fault, Result};
use crate::values;

/// An end of a `Batch` is its row, its column, and the side of its door or -1. Users' own arrays
/// have no side.
pub const END_LENGTH: usize = 3;

pub fn end_numbers(end: End) -> [i64; END_LENGTH] {
    let side = end.side().map_or(-1, |side| side as i64);
    [end.position().row() as i64, end.position().col() as i64, side]
}

/// A block's arrays as slices, which can be used without the GIL. All but `walls` have a part for
/// each maze, one part for all, or none.
pub struct Mazes<'a> {
    pub count: usize,
    pub walls: &'a [u8],
    /// The squares that are beyond the outline. For cells, the walls show that.
    pub outside: &'a [u8],
    /// The rows and columns of squares.
    pub size: [usize; 2],
    pub starts: &'a [i64],
    pub start_length: usize,
    pub exits: &'a [i64],
    /// How many exits a maze has, and how many numbers an exit.
    pub exits_shape: [usize; 2],
    pub unit: Unit,
    /// The index of the first maze in the whole batch.
    pub first: usize,
}

fn part<T>(array: &[T], length: usize, index: usize) -> &[T] {
    if array.len() <= length { array } else { &array[index * length..][..length] }
}

impl Mazes<'_> {
    pub fn area(&self) -> usize {
        self.size[0] * self.size[1]
    }

    pub fn layout(&self, index: usize) -> Result<Layout> {
        let layout = values::layout(self.unit, self.size, part(self.walls, self.area(), index))?;
        Ok(match part(self.outside, self.area(), index) {
            [] => layout,
            outside => {
                layout.with_outside(|at| outside[at.row() * self.size[1] + at.col()] != 0)?
            }
        })
    }

    fn exit_numbers(&self, index: usize) -> impl Iterator<Item = &[i64]> {
        let [count, length] = self.exits_shape;
        part(self.exits, count * length, index).chunks(length)
    }

    pub fn exits(&self, index: usize) -> Result<Vec<Position>> {
        self.exit_numbers(index).map(|exit| values::position("exit", exit[0], exit[1])).collect()
    }

    pub fn maze(&self, index: usize) -> Result<Maze> {
        self.maze_on(self.layout(index)?, index)
    }

    /// `layout` with the ends of the maze at `index`.
    pub fn maze_on(&self, layout: Layout, index: usize) -> Result<Maze> {
        let numbers = part(self.starts, self.start_length, index);
        let start = end(&layout, "start", numbers)?;
        let exits = self.exit_numbers(index).map(|exit| end(&layout, "exit", exit));
        let exits = exits.collect::<Result<Vec<End>>>()?;
        if self.unit == Unit::Cells && self.exits_shape[1].min(numbers.len()) < END_LENGTH {
            check_doors(&layout, start, &exits)?;
        }
        Ok(Maze::with_ends(layout, start, exits)?)
    }

    /// Gives `work` each maze of `range` and its part of `out`.
    pub fn each<T>(
        &self,
        range: Range<usize>,
        out: &mut [T],
        mut work: impl FnMut(usize, &mut [T]) -> Result<()>,
    ) -> Result<()> {
        let parts = out.chunks_mut(out.len() / range.len());
        range
            .zip(parts)
            .try_for_each(|(index, out)| work(index, out).map_err(|it| it.at(self.first + index)))
    }
}

/// An end that has no side is entered by its cell's door, if that has one.
fn end(layout: &Layout, role: &str, numbers: &[i64]) -> Result<End> {
    let [row, col, ref side @ ..] = *numbers else {
        return Err(Fault::Argument(format!("give its {role}")));
    };
    let position = values::position(role, row, col)?;
    Ok(match side.first().map(|&side| Direction::ALL.get(side as usize)) {
        None => layout.end_at(position),
        Some(None) => position.into(),
        Some(Some(&side)) => End::door(position, side),
    })
}

/// Refuses two ends in a cell with two doors, since their positions do not say which has which.
fn check_doors(layout: &Layout, start: End, exits: &[End]) -> Result<()> {
    let ends = || exits.iter().chain([&start]).map(|end| end.position());
    let is_shared = |cell: Position| ends().filter(|&other| other == cell).count() > 1;
    match ends().find(|&cell| layout.doors_at(cell).count() > 1 && is_shared(cell)) {
        None => Ok(()),
        Some(cell) => Err(Fault::Argument(format!(
            "two ends are in the cell ({}, {}), which has two doors, and a position does not give \
             a door's side; pass the Batch itself, or make a Maze with (row, col, side)",
            cell.row(),
            cell.col()
        ))),
    }
}
