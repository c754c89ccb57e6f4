//! The area that mazes are carved in: which cells it has, and where a door could be.

use super::cells::Cells;
use super::recipe::Recipe;
use crate::maze::pieces::{Piece, Pieces, Touch};
use crate::maze::{BitGrid, Direction, Layout, Mask, Square, Unit, walled_cells};
use crate::message::{Advice, Error, Result, plural};
use crate::system::memory;

/// A cell is part of the maze if the outline covers this share of it.
const COVERED: f64 = 0.5;

/// A cell at the edge, as a square, and the way out from it.
pub(super) type Doorway = (Square, Direction);

/// The sides, in the order in which a reader prefers a gap on them as the start.
pub(super) const SIDES: [Direction; 4] =
    [Direction::North, Direction::West, Direction::South, Direction::East];

#[derive(Clone, Debug)]
pub(super) struct Area {
    /// The outline, with a bit for each cell. It is `None` for a rectangle.
    pub shape: Option<Mask>,
    /// The width and height in cells.
    pub size: [usize; 2],
    /// The maze with every wall standing.
    pub walled: Layout,
    /// The places for doors, by side and then in reading order. None of them faces a hole.
    pub doorways: Vec<Doorway>,
    pub warnings: Vec<Advice>,
}

impl Area {
    pub fn of(recipe: &Recipe, outline: Option<&Mask>) -> Result<Self> {
        let [width, height] = recipe.size_in_squares();
        let room = [(width - 1) / 2, (height - 1) / 2];
        let Some(outline) = outline else {
            let cells = Cells::new(room[0], room[1])?;
            let walled = Layout::new(cells.into_squares(width, height)?, recipe.unit);
            let doorways = doorways(room, |_| true, |_| false)?;
            return Ok(Self { shape: None, size: room, walled, doorways, warnings: Vec::new() });
        };
        let (shape, warnings) = fitted(outline, room)?;
        let size = [shape.field.width(), shape.field.height()];
        let whole = Layout::new(walled_cells(size[0], size[1])?, Unit::Cells);
        let walled = whole.with_outside(|at| !shape.field.get(Square::new(at.row(), at.col())))?;

        let blanks = Pieces::of(&shape.field, false, Touch::Sides)?;
        let exterior = blanks.grid(&shape.field, |label| {
            let Piece { xs, ys, .. } = &blanks.all[label];
            xs.start == 0 || ys.start == 0 || xs.end == size[0] || ys.end == size[1]
        })?;
        let doorways = doorways(size, |cell| shape.field.get(cell), |cell| exterior.get(cell))?;
        let walled = walled.counted_in(recipe.unit);
        Ok(Self { shape: Some(shape), size, walled, doorways, warnings })
    }

    /// Whether the cell at this row and column of cells is part of the maze.
    pub fn has(&self, cell: Square) -> bool {
        match &self.shape {
            Some(shape) => shape.field.get(cell),
            None => cell.row < self.size[1] && cell.col < self.size[0],
        }
    }

    /// The squares that lie wholly within a part that is kept open: its cells and the walls between
    /// them. Its posts are included only if walls are blocks.
    pub fn clearing(&self) -> Result<BitGrid> {
        let floor = self.walled.floor();
        let Some(Mask { kept, .. }) = self.shape.as_ref().filter(|shape| shape.has_marks()) else {
            return BitGrid::new(floor.width(), floor.height());
        };
        BitGrid::from_fn(floor.width(), floor.height(), |square| {
            let is_thin_post = self.walled.unit() == Unit::Cells && square.is_post();
            !is_thin_post && square.cells_touched().into_iter().all(|cell| kept.get(cell))
        })
    }

    /// The square of the cell nearest the middle that has cells all round it.
    pub fn centre(&self) -> Result<Square> {
        let [width, height] = self.size;
        let is_surrounded =
            |cell: &Square| self.has(*cell) && cell.surrounding().all(|it| self.has(it));
        let off = |cell: &Square| {
            cell.row.abs_diff(height / 2).pow(2) + cell.col.abs_diff(width / 2).pow(2)
        };
        let cells = (0..height).flat_map(|row| (0..width).map(move |col| Square::new(row, col)));
        let cell = cells.filter(is_surrounded).min_by_key(off);
        let cell =
            cell.ok_or_else(|| Error::unsupported("the field has no 3x3 cells to hold an island"))?;
        Ok(Square::of_cell(cell.row, cell.col))
    }
}

fn doorways(
    [width, height]: [usize; 2],
    is_field: impl Fn(Square) -> bool,
    is_exterior: impl Fn(Square) -> bool,
) -> Result<Vec<Doorway>> {
    let mut doorways = Vec::new();
    for side in SIDES {
        for cell in (0..height).flat_map(|row| (0..width).map(move |col| Square::new(row, col))) {
            let next = cell.step(side);
            if (next.row >= height || next.col >= width || is_exterior(next)) && is_field(cell) {
                memory::push(&mut doorways, (Square::of_cell(cell.row, cell.col), side))?;
            }
        }
    }
    Ok(doorways)
}

/// Scales an outline to fit in `room` cells, and keeps only its largest connected part.
fn fitted(outline: &Mask, room: [usize; 2]) -> Result<(Mask, Vec<Advice>)> {
    if outline.field.count() == 0 {
        return Err(Error::invalid("the outline is empty")
            .with_hint("draw the field dark in a picture, or with # in text"));
    }
    let outline = outline.trimmed()?;
    let drawn = [outline.field.width(), outline.field.height()].map(|side| side as f64);
    let scale = (room[0] as f64 / drawn[0]).min(room[1] as f64 / drawn[1]);
    let mut shape =
        outline.scaled(drawn.map(|side| ((side * scale).round() as usize).max(1)), COVERED)?;

    let parts = Pieces::of(&shape.field, true, Touch::Sides)?;
    let Some(main) = (0..parts.all.len()).rev().max_by_key(|&label| parts.all[label].area) else {
        return Err(Error::invalid(
            "the outline is empty at this size, as its strokes are thinner than a cell",
        )
        .with_hint("fill the field in, or give it more cells"));
    };
    let mut warnings = Vec::new();
    if parts.all.len() > 1 {
        let cells = shape.field.count() - parts.all[main].area as u64;
        warnings.push(Advice::new(format!(
            "dropped {} of the outline, cut off from the rest at this size: {} in all",
            plural(parts.all.len() - 1, "part"),
            plural(cells, "cell")
        )));
    }
    if 2 * shape.kept.count() > shape.field.count() && outline.is_picture {
        warnings.push(Advice::new("the outline is mostly red, so red was not kept open"));
        shape.kept = BitGrid::new(shape.field.width(), shape.field.height())?;
    }
    shape.field = parts.grid(&shape.field, |label| label == main)?;
    shape.kept.combine(&shape.field, |kept, field| kept & field);
    Ok((shape.trimmed()?, warnings))
}
