//! Making mazes and puzzles, and improving one.

use candycorn::design::Brief;
use candycorn::draw::Scene;
use candycorn::generate::{Algorithm, Doors, Recipe, Site};
use candycorn::puzzle::{Level, Pattern, Puzzles};
use candycorn::tiling::Tiling;
use candycorn::{Choice, Entry, Format, Mask, Writer};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::board::{Board, check_size};
use crate::chart::Chart;
use crate::fault::{Fault, Result, worded};
use crate::saving::Exported;

/// The TypeScript type `Recipe`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct RecipeFields {
    width: usize,
    height: usize,
    is_thin: bool,
    algorithm: String,
    loops: f64,
    /// As text, since a JavaScript number has only 53 bits.
    seed: String,
    has_far_doors: bool,
}

fn parsed(seed: &str) -> Result<u64> {
    seed.trim().parse().map_err(|_| Fault::new("the seed must be a whole number, 0 or more"))
}

/// A graph file of puzzles. They fill `outline` if there is one, and otherwise `pattern` names an
/// outline or a tiling.
#[wasm_bindgen]
pub fn puzzles(
    level: &str,
    pattern: &str,
    outline: Option<Vec<u8>>,
    count: u32,
    seed: &str,
) -> Result<Exported> {
    let pattern = match outline.map(|file| Mask::read(&file[..])).or_else(|| Mask::named(pattern)) {
        Some(outline) => Pattern::Outline(outline?),
        None => Pattern::Tiling(Tiling::from_name(pattern)?),
    };
    let series = Puzzles::new(Level::from_name(level)?, &pattern, parsed(seed)?)?;
    let mut writer = Writer::new(Vec::new(), Format::Graph);
    for number in 1..=count {
        writer.write(&series.puzzle(number.into())?.named(format!("Puzzle {number}")))?;
    }
    Ok(Exported::new(writer.into_inner(), series.warnings()))
}

#[wasm_bindgen]
pub struct Generated {
    board: Board,
    #[wasm_bindgen(getter_with_clone)]
    pub warnings: Vec<String>,
}

#[wasm_bindgen]
impl Generated {
    #[wasm_bindgen(constructor)]
    pub fn new(recipe: &str, outline: Option<Vec<u8>>) -> Result<Generated> {
        let RecipeFields { width, height, is_thin, algorithm, loops, seed, has_far_doors } =
            serde_json::from_str(recipe)?;
        let side =
            |side: usize| if is_thin { side.saturating_mul(2).saturating_add(1) } else { side };
        check_size(side(width).saturating_mul(side(height)))?;
        let recipe =
            if is_thin { Recipe::cells(width, height) } else { Recipe::squares(width, height) };
        let outline = outline.map(|file| Mask::read(&file[..])).transpose()?;
        let doors = if has_far_doors { Doors::Far } else { Doors::Any };
        let site = Site::new().doors(doors).shape(outline);
        let generator = recipe
            .algorithm(Algorithm::from_name(&algorithm)?)
            .loops(loops)
            .seeded(parsed(&seed)?)?
            .on(&site)?;
        let warnings = generator.warnings().iter().map(worded).collect();
        Ok(Self { board: Board::of(generator.maze(1)?.into())?, warnings })
    }

    pub fn into_board(self) -> Board {
        self.board
    }
}

/// A search for a better layout, which the worker runs a moment at a time.
#[wasm_bindgen]
pub struct Search {
    search: candycorn::design::Search,
    draft: Entry,
}

#[wasm_bindgen]
impl Search {
    #[wasm_bindgen(constructor)]
    pub fn new(
        draft: &Board,
        changes: Option<usize>,
        may_shorten: bool,
        keep: Option<Vec<u8>>,
    ) -> Result<Search> {
        let maze = draft.entry.maze()?;
        let keep = keep.map(|file| Mask::read(&file[..])).transpose()?;
        let brief = Brief::new()
            .changes(changes.unwrap_or(usize::MAX))
            .min_shortest(may_shorten.then_some(1))
            .keep(keep.filter(Mask::has_marks));
        Ok(Self { search: brief.search(maze)?, draft: draft.entry.with_maze(maze.clone()) })
    }

    /// False once it is over.
    pub fn advance(&mut self) -> Result<bool> {
        Ok(self.search.advance()?)
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.search.tried() as f64 / Brief::EFFORT as f64
    }

    pub fn board(&self) -> Result<Board> {
        Board::of(self.draft.with_maze(self.search.best()?.maze().clone()))
    }

    /// The command line's JSON.
    pub fn report(&self) -> Result<String> {
        Ok(serde_json::to_string(&self.search.best()?)?)
    }

    pub fn changes(&self) -> Result<Chart> {
        let best = self.search.best()?;
        Ok(Chart(Scene::changes(&best.maze().clone().into(), &best)?.chart()?))
    }
}
