//! A drawing of a field, to be laid over a maze of any size.

use super::bits::BitGrid;
use super::compass::Square;
use crate::message::Result;

/// The outline of a field, and the parts of it that are to be kept as they are.
///
/// In a picture, what is dark or coloured is the field, and red is kept. In text, `#` is the field and `o` is kept.
///
/// ```
/// use candycorn::Mask;
/// use candycorn::generate::{Recipe, Site};
///
/// let ell = Mask::read("#\n##\n".as_bytes())?;
/// let maze = Recipe::cells(8, 8).seeded(1)?.on(&Site::new().shape(ell))?.maze(1)?;
/// assert!(maze.layout().is_outside(candycorn::Position::new(0, 7)));
/// # Ok::<(), candycorn::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mask {
    /// The whole field, including the parts that are kept.
    pub(crate) field: BitGrid,
    pub(crate) kept: BitGrid,
    /// In a picture, red may be only the colour of what is drawn.
    pub(crate) is_picture: bool,
}

impl Mask {
    pub(crate) fn empty(width: usize, height: usize, is_picture: bool) -> Result<Self> {
        Ok(Self {
            field: BitGrid::new(width, height)?,
            kept: BitGrid::new(width, height)?,
            is_picture,
        })
    }

    /// Whether it marks anything as kept.
    pub fn has_marks(&self) -> bool {
        self.kept.count() > 0
    }

    /// The part of the mask that begins at the square `first` and has this width and height.
    pub(crate) fn cropped(&self, first: Square, [width, height]: [usize; 2]) -> Result<Self> {
        let crop = |grid: &BitGrid| {
            BitGrid::from_fn(width, height, |at| {
                grid.get(Square::new(first.row + at.row, first.col + at.col))
            })
        };
        Ok(Self { field: crop(&self.field)?, kept: crop(&self.kept)?, ..*self })
    }

    /// Removes the margins, unless the mask has only marks. Then the margins are all that says
    /// where the marks are.
    pub(crate) fn framed(self) -> Result<Self> {
        if self.field == self.kept { Ok(self) } else { self.trimmed() }
    }

    /// Removes the empty rows and columns round the field.
    pub(crate) fn trimmed(&self) -> Result<Self> {
        let runs = || self.field.all_runs();
        let Some(((top, _), (bottom, _))) = runs().next().zip(runs().last()) else {
            return Ok(self.clone());
        };
        let left = runs().map(|(_, cols)| cols.start).min().unwrap_or(0);
        let right = runs().map(|(_, cols)| cols.end).max().unwrap_or(0);
        self.cropped(Square::new(top, left), [right - left, bottom + 1 - top])
    }

    /// The mask at another size. A square is set if `least` of what it covers is, or more.
    pub(crate) fn scaled(&self, [width, height]: [usize; 2], least: f64) -> Result<Self> {
        let scale = |grid: &BitGrid| -> Result<BitGrid> {
            // A new square covers the old ones whose middles it holds. If it is the smaller, it
            // covers the old one under its own middle.
            let under = |index: usize, to: usize, from: usize| {
                let edge =
                    |halves: usize| (halves as u64 * from as u64 + to as u64) / (2 * to as u64);
                let middle = ((2 * index + 1) as u64 * from as u64 / (2 * to as u64)) as usize;
                let covered = edge(2 * index) as usize..edge(2 * index + 2) as usize;
                if to > from { middle..middle + 1 } else { covered }
            };
            BitGrid::from_fn(width, height, |at| {
                let (rows, cols) =
                    (under(at.row, height, grid.height()), under(at.col, width, grid.width()));
                let set = |row: usize| {
                    cols.clone().filter(|&col| grid.get(Square::new(row, col))).count()
                };
                let count: usize = rows.clone().map(set).sum();
                count > 0 && count as f64 >= least * rows.len() as f64 * cols.len() as f64
            })
        };
        Ok(Self { field: scale(&self.field)?, kept: scale(&self.kept)?, ..*self })
    }
}
