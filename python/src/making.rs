//! Generating mazes into arrays.

use candycorn::generate::{self, Recipe, Site};
use candycorn::tiling::{TiledRecipe, Tiling};
use numpy::{PyReadwriteArray2, PyReadwriteArray3, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::arrays::{END_LENGTH, end_numbers};
use crate::fault::Result;
use crate::maze::Maze;
use crate::values::{EndTuple, Mask, choice, end};
use crate::work::{detached, shares, spread};

/// The fields of the Python class `Recipe`.
#[derive(FromPyObject)]
pub struct RecipeFields {
    width: usize,
    height: usize,
    unit: String,
    seed: u64,
    algorithm: String,
    loops: f64,
    density: Option<f64>,
    goal: String,
    doors: String,
    start: Option<EndTuple>,
    exits: Vec<EndTuple>,
    min_shortest: u64,
}

#[pyclass(frozen, module = "candycorn._native")]
pub struct Generator(generate::Generator);

#[pymethods]
impl Generator {
    #[new]
    fn new(py: Python<'_>, recipe: RecipeFields, shape: Option<&Mask>) -> Result<Self> {
        let RecipeFields { width, height, seed, .. } = recipe;
        let sized = match choice("unit", &recipe.unit)? {
            candycorn::Unit::Cells => Recipe::cells(width, height),
            _ => Recipe::squares(width, height),
        };
        let made = sized
            .algorithm(choice("algorithm", &recipe.algorithm)?)
            .goal(choice("goal", &recipe.goal)?)
            .loops(recipe.loops)
            .density(recipe.density);
        let outline = shape.map(|shape| shape.0.clone());
        let mut site = Site::new().doors(choice("doors", &recipe.doors)?).shape(outline);
        if let Some(start) = &recipe.start {
            site = site.start(end("start", start)?);
        }
        for exit in &recipe.exits {
            site = site.exit(end("exit", exit)?);
        }
        detached(py, || Ok(Self(made.seeded(seed)?.min_shortest(recipe.min_shortest).on(&site)?)))
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings().iter().map(crate::fault::worded).collect()
    }

    /// The rows and columns of squares that each maze has, and its exits.
    fn shape(&self) -> (usize, usize, usize) {
        let [width, height] = self.0.size_in_squares();
        (height, width, self.0.exit_count())
    }

    fn maze(&self, py: Python<'_>, number: u64) -> Result<Maze> {
        detached(py, || Ok(Maze(self.0.maze(number)?.into())))
    }

    /// Writes the mazes from the number `first` on.
    fn fill(
        &self,
        first: u64,
        threads: usize,
        mut walls: PyReadwriteArray3<'_, u8>,
        mut starts: PyReadwriteArray2<'_, i64>,
        mut exits: PyReadwriteArray3<'_, i64>,
    ) -> Result<()> {
        let (py, count, area) = (walls.py(), walls.shape()[0], walls.shape()[1] * walls.shape()[2]);
        let ((share, ranges), exits_length) = (shares(count, area), END_LENGTH * exits.shape()[1]);
        let ends = starts
            .as_slice_mut()?
            .chunks_mut(END_LENGTH * share)
            .zip(exits.as_slice_mut()?.chunks_mut(exits_length * share));
        let jobs = walls.as_slice_mut()?.chunks_mut(area * share).zip(ends).zip(ranges);
        detached(py, || {
            spread(jobs, threads, |((walls, (starts, exits)), range)| {
                for (at, index) in range.enumerate() {
                    let maze = self.0.maze(first + index as u64)?;
                    maze.layout().to_squares().write_bytes(&mut walls[at * area..][..area])?;
                    let start = end_numbers(maze.start_end());
                    starts[END_LENGTH * at..][..END_LENGTH].copy_from_slice(&start);
                    // Where two exits fall together, the one fills both places.
                    let (mut ends, mut exit) = (maze.exit_ends().map(end_numbers), start);
                    for place in exits[at * exits_length..][..exits_length].as_chunks_mut().0 {
                        exit = ends.next().unwrap_or(exit);
                        *place = exit;
                    }
                }
                Ok(())
            })
        })
    }
}

/// The mazes of a tiling with these `numbers`. For a round one, the recipe's height is its rings.
#[pyfunction]
pub fn tiled_mazes(
    py: Python<'_>,
    tiling: &str,
    recipe: RecipeFields,
    numbers: Vec<u64>,
) -> Result<Vec<Maze>> {
    let sized = match choice("tiling", tiling)? {
        Tiling::Round => TiledRecipe::round(recipe.height)?,
        tiling => TiledRecipe::new(tiling, recipe.width, recipe.height)?,
    };
    let made = sized
        .algorithm(choice("algorithm", &recipe.algorithm)?)
        .goal(choice("goal", &recipe.goal)?)
        .doors(choice("doors", &recipe.doors)?)
        .loops(recipe.loops)
        .min_shortest(recipe.min_shortest);
    let make = |number| {
        py.check_signals()?;
        detached(py, || Ok(Maze(made.maze(recipe.seed, number)?.try_into()?)))
    };
    numbers.into_iter().map(make).collect()
}
