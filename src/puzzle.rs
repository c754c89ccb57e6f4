//! Puzzles to print: mazes of a size and a measured difficulty that suit a level.
//!
//! ```
//! use candycorn::puzzle::{Level, Pattern, Puzzles};
//!
//! let entry = Puzzles::new(Level::Easy, &Pattern::default(), 7)?.puzzle(1)?;
//! assert!(entry.maze()?.solve().shortest() >= Some(10 + 13));
//! # Ok::<(), candycorn::Error>(())
//! ```

// Users keep seeds, so the sizes, the bands and the order of the tries may never change.

use std::ops::RangeInclusive;

use crate::draw::{Length, Look, Marks};
use crate::format::Entry;
use crate::generate::{Algorithm, Doors, Generator, Recipe, Site};
use crate::maze::Mask;
use crate::message::{Advice, Error, Result, choices};
use crate::rank::Measure;
use crate::tiling::{TiledRecipe, Tiling};

/// So many mazes are tried for each puzzle. In a rectangle, one of the first few dozen will do.
const TRIES: u64 = 4096;
/// With fewer cells along its longer side, an outline cannot be recognised.
const LEAST_FOR_OUTLINE: f64 = 15.0;

/// How hard a puzzle is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// For a child's first maze.
    First,
    /// About 10×13 cells.
    Easy,
    /// About 15×20 cells.
    Medium,
    /// About 22×29 cells.
    Hard,
    /// About 32×43 cells.
    Expert,
}

choices! {
    Level:
    First = "first";
    Easy = "easy";
    Medium = "medium";
    Hard = "hard";
    Expert = "expert";
}

impl Level {
    /// The width and height of a rectangle of square cells, and the rings of a round maze.
    fn size(self) -> ([usize; 2], usize) {
        [([6, 8], 3), ([10, 13], 6), ([15, 20], 9), ([22, 29], 13), ([32, 43], 17)][self as usize]
    }

    /// How much [`Measure::Lost`] a puzzle has: the cells that the luckiest visitor walks in vain.
    pub fn band(self) -> RangeInclusive<u64> {
        [4..=20, 24..=60, 70..=160, 180..=380, 420..=1000][self as usize].clone()
    }

    /// How a puzzle is drawn: with arrows at its doors, and the bolder the easier it is.
    pub fn look(self) -> Look {
        let line = Length::points([3.0, 2.25, 1.75, 1.25, 1.0][self as usize]);
        Look::new().marks(Marks::Arrows).line_width(line)
    }

    /// The level of puzzle `index`, from 0, of `count` that grow evenly harder through `levels`.
    pub fn within(levels: &RangeInclusive<Self>, index: u64, count: u64) -> Self {
        let (first, last) = (*levels.start() as usize, *levels.end() as usize);
        let steps = (last + 1 - first) as u128;
        // With fewer puzzles than levels, the last is still of the hardest.
        let step = match u128::from(count) {
            count if count >= steps => u128::from(index) * steps / count,
            count => u128::from(index) * (steps - 1) / (count - 1).max(1),
        };
        <Self as crate::Choice>::choices()[first + step as usize]
    }
}

/// The cells of a puzzle, and its outline.
#[derive(Clone, Debug)]
pub enum Pattern {
    /// A rectangle of these cells, or a circle of rings.
    Tiling(Tiling),
    /// Square cells that fill an outline.
    Outline(Mask),
}

impl Default for Pattern {
    fn default() -> Self {
        Self::Tiling(Tiling::Square)
    }
}

#[derive(Clone, Debug)]
enum Source {
    Square(Box<Generator>),
    Tiled(TiledRecipe, u64),
}

/// An endless, numbered series of puzzles of one level and one pattern. Their doors are at the top
/// and the bottom, and their routes are at least as long as they are wide and high together.
#[derive(Clone, Debug)]
pub struct Puzzles {
    level: Level,
    source: Source,
    min_shortest: u64,
}

impl Puzzles {
    /// The series for `seed`.
    ///
    /// # Errors
    ///
    /// If the outline is empty.
    pub fn new(level: Level, pattern: &Pattern, seed: u64) -> Result<Self> {
        let ([width, height], rings) = level.size();
        // Long corridors suit a beginner, and many branches make the others think.
        let algorithm =
            if level < Level::Medium { Algorithm::Backtracker } else { Algorithm::Wilson };
        let square = |[width, height]: [usize; 2], outline: Option<&Mask>| {
            let site = Site::new().doors(Doors::Opposite).shape(outline.cloned());
            let generator =
                Recipe::cells(width, height).algorithm(algorithm).seeded(seed)?.on(&site)?;
            let min_shortest =
                generator.size_in_squares().iter().map(|side| *side as u64 / 2).sum();
            Ok(Self { level, source: Source::Square(Box::new(generator)), min_shortest })
        };
        let recipe = match pattern {
            Pattern::Outline(outline) => {
                return square(size_for(outline, width * height), Some(outline));
            }
            Pattern::Tiling(Tiling::Square) => return square([width, height], None),
            Pattern::Tiling(Tiling::Round) => TiledRecipe::round(rings)?,
            Pattern::Tiling(Tiling::Hex) => {
                TiledRecipe::new(Tiling::Hex, width, height + height / 8)?
            }
            Pattern::Tiling(Tiling::Triangle) => {
                TiledRecipe::new(Tiling::Triangle, 3 * width / 2, 7 * height / 8)?
            }
        };
        let min_shortest = recipe.span();
        let recipe = recipe.algorithm(algorithm).doors(Doors::Opposite);
        Ok(Self { level, source: Source::Tiled(recipe, seed), min_shortest })
    }

    /// What was left out of the outline.
    pub fn warnings(&self) -> &[Advice] {
        match &self.source {
            Source::Square(generator) => generator.warnings(),
            Source::Tiled(..) => &[],
        }
    }

    /// The puzzle with this number.
    ///
    /// # Errors
    ///
    /// If the outline leaves no room for a maze of the level.
    pub fn puzzle(&self, number: u64) -> Result<Entry> {
        for number in (0..TRIES).map(|attempt| number.wrapping_mul(TRIES) + attempt) {
            let entry = match &self.source {
                Source::Square(generator) => Entry::from(generator.maze(number)?),
                Source::Tiled(recipe, seed) => Entry::try_from(recipe.maze(*seed, number)?)?,
            };
            let counts = entry.solve()?;
            if counts.shortest() >= Some(self.min_shortest)
                && entry
                    .measures(counts)?
                    .get(Measure::Lost)
                    .is_some_and(|it| self.level.band().contains(&it))
            {
                return Ok(entry);
            }
        }
        Err(Error::unsupported(format!("this outline cannot reach the level {}", self.level))
            .with_hint("choose another level, or an outline that is less thin"))
    }
}

/// The size at which `outline` holds about so many `cells`. A thin one gets fewer, so that its
/// corridors stay wide enough to print.
fn size_for(outline: &Mask, cells: usize) -> [usize; 2] {
    let drawn = [outline.field.width(), outline.field.height()].map(|side| side as f64);
    let longer = drawn[0].max(drawn[1]);
    let wanted = longer * (cells as f64 / outline.field.count().max(1) as f64).sqrt();
    let side = wanted.min(2.0 * (cells as f64).sqrt()).max(LEAST_FOR_OUTLINE);
    [side.round() as usize; 2]
}
