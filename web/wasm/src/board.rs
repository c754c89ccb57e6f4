//! One maze: its parts and its edits.

use candycorn::design::Crowd;
use candycorn::draw::Scene;
use candycorn::{Choice, Direction, Entry, Format, Position, Reader, Sketch, Unit, Walk};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::chart::Chart;
use crate::fault::{Fault, Result, sentence, worded};

/// A browser gives a page a few gigabytes at most, and the routes of a larger maze take too many.
const MOST_SQUARES: usize = 4001 * 4001;

/// The TypeScript type `Outline`: all of a maze but its squares.
#[derive(Serialize, Deserialize)]
struct Outline {
    unit: Unit,
    cols: usize,
    rows: usize,
    start: Option<Position>,
    exits: Vec<Position>,
    facing: Option<Direction>,
    name: Option<String>,
    /// A tiled maze is all in here, and has no squares.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    graph: Option<String>,
}

/// The TypeScript type `Edit`.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Edit {
    Wall { squares: Vec<Position> },
    Erase { squares: Vec<Position> },
    Start { at: Position },
    Exit { index: Option<usize>, at: Position },
    Face { facing: Option<Direction> },
}

#[wasm_bindgen]
pub struct Board {
    sketch: Sketch,
    #[wasm_bindgen(skip)]
    pub entry: Entry,
}

pub fn check_size(squares: usize) -> Result<()> {
    if squares > MOST_SQUARES {
        return Err(Fault::new(
            "the maze is past the page's limit, which is the area of 4,001×4,001 squares",
        ));
    }
    Ok(())
}

fn walks(names: &[String]) -> Result<Vec<Walk>> {
    Ok(names.iter().map(|name| Walk::from_name(name)).collect::<candycorn::Result<_>>()?)
}

impl Board {
    pub fn of(entry: Entry) -> Result<Self> {
        let sketch = Sketch::of(&entry);
        if sketch.unit() != Unit::Pixels {
            check_size(sketch.size()[0].saturating_mul(sketch.size()[1]))?;
        }
        Ok(Self { sketch, entry })
    }

    pub fn heat_scene(&self, visitors: u32) -> Result<Scene<'_>> {
        let simulation = Crowd::new(visitors.into()).with_heat().send(self.entry.maze()?)?;
        Ok(Scene::heat(&self.entry, &simulation)?)
    }

    pub fn scene(&self, routes: &[String], on_picture: bool) -> Result<Scene<'_>> {
        let scene = Scene::new(&self.entry).routes(&walks(routes)?).overlay();
        Ok(if on_picture && self.entry.picture_file().is_some() {
            scene.on_picture()?
        } else {
            scene
        })
    }
}

#[wasm_bindgen]
impl Board {
    #[wasm_bindgen(constructor)]
    pub fn new(outline: &str, squares: &[u8]) -> Result<Board> {
        let Outline { unit, cols, rows, start, exits, facing, name, graph } =
            serde_json::from_str(outline)?;
        if let Some(graph) = graph {
            let entry = Reader::new(graph.as_bytes()).format(Format::Graph).next();
            return Self::of(entry.ok_or_else(|| Fault::new("the maze is empty"))??);
        }
        let mut sketch = Sketch::from_parts(unit, [cols, rows], squares, start, &exits)?;
        sketch.set_facing(facing);
        let mut entry = sketch.to_entry(None)?;
        if let Some(name) = name {
            entry = entry.named(name);
        }
        Ok(Self { sketch, entry })
    }

    /// Takes `squares` for what its picture shows, since an earlier release may have read that.
    pub fn see(&mut self, squares: &[u8]) -> Result<()> {
        self.sketch =
            Sketch::from_parts(self.sketch.unit(), self.sketch.size(), squares, None, &[])?;
        self.entry = self.sketch.to_entry(Some(&self.entry))?.unedited();
        Ok(())
    }

    /// Takes the picture that `source` was read from.
    pub fn borrow_picture(&mut self, source: &Board) -> Result<()> {
        self.entry = self.sketch.to_entry(Some(&source.entry))?;
        Ok(())
    }

    pub fn outline(&self) -> Result<String> {
        let (sketch, [cols, rows]) = (&self.sketch, self.sketch.size());
        let (start, exits, facing) = (sketch.start(), sketch.exits().collect(), sketch.facing());
        let (unit, name) = (sketch.unit(), self.entry.name().map(candycorn::printable));
        let graph = self.is_tiled().then(|| self.text()).transpose()?;
        let graph = graph.map(|file| String::from_utf8_lossy(&file.bytes).into_owned());
        Ok(serde_json::to_string(&Outline { unit, cols, rows, start, exits, facing, name, graph })?)
    }

    pub fn squares(&self) -> Result<Vec<u8>> {
        Ok(if self.is_tiled() { Vec::new() } else { self.sketch.to_bytes()? })
    }

    pub fn is_tiled(&self) -> bool {
        self.entry.tiled().is_some()
    }

    /// Why it lacks an end, if it does.
    pub fn lack(&self) -> Option<String> {
        self.entry.check_ends().err().map(|error| sentence(&error.to_string()))
    }

    /// The format that it was read from.
    pub fn format(&self) -> Option<String> {
        self.entry.format().map(|format| format.to_string())
    }

    /// What was assumed in reading it.
    pub fn warnings(&self) -> Vec<String> {
        self.entry.warnings().iter().map(worded).collect()
    }

    pub fn edit(&mut self, edit: &str) -> Result<()> {
        self.entry.check_square()?;
        match serde_json::from_str(edit)? {
            Edit::Wall { squares } => self.sketch.paint(squares, false)?,
            Edit::Erase { squares } => self.sketch.paint(squares, true)?,
            Edit::Start { at } => self.sketch.move_start(at)?,
            Edit::Exit { index, at } => self.sketch.move_exit(index, at)?,
            Edit::Face { facing } => self.sketch.set_facing(facing),
        }
        self.entry = self.sketch.to_entry(Some(&self.entry))?;
        Ok(())
    }

    /// Each walk's count, or -1 for never. There are none until it has its ends.
    pub fn counts(&self) -> Result<Vec<f64>> {
        if self.entry.check_ends().is_err() {
            return Ok(Vec::new());
        }
        let counts = self.entry.solve()?;
        let mut all = vec![counts.left(), counts.right(), counts.shortest()];
        if let Ok(maze) = self.entry.maze() {
            all.push(maze.count_of(Walk::Seeker, counts)?);
        }
        Ok(all.into_iter().map(|count| count.map_or(-1.0, |count| count as f64)).collect())
    }

    pub fn chart(&self, routes: Vec<String>, on_picture: bool) -> Result<Chart> {
        Ok(Chart(self.scene(&routes, on_picture)?.chart()?))
    }

    pub fn distances(&self) -> Result<Chart> {
        Ok(Chart(Scene::distances(&self.entry)?.chart()?))
    }

    /// Each position's moves to an exit, row by row, or -1.
    pub fn moves_to_exit(&self) -> Result<Vec<i32>> {
        Ok(self.entry.maze()?.distances()?.as_slice().iter().map(|&moves| moves as i32).collect())
    }

    pub fn heat(&self, visitors: u32) -> Result<Chart> {
        Ok(Chart(self.heat_scene(visitors)?.chart()?))
    }

    pub fn reason(&self, walk: &str, count: u32) -> Result<String> {
        Ok(self.entry.maze()?.reason(Walk::from_name(walk)?, count.into())?)
    }
}
