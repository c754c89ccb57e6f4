//! One maze: its parts, its edits, and the files that it makes.

use candycorn::design::Crowd;
use candycorn::draw::{Book, Medium, Pages, Scene};
use candycorn::{Choice, Direction, Entry, Format, Position, Sketch, Unit, Walk, Writer};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::chart::Chart;
use crate::fault::{Fault, Result, worded};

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

/// The TypeScript type `Output`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Output {
    kind: String,
    routes: Vec<String>,
    on_picture: bool,
    paper: String,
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
            "the maze is past the page's limit, which is the area of 4,001×4,001 squares; the command line takes larger ones",
        ));
    }
    Ok(())
}

fn walks(names: &[String]) -> Result<Vec<Walk>> {
    Ok(names.iter().map(|name| Walk::from_name(name)).collect::<candycorn::Result<_>>()?)
}

impl Board {
    pub fn of(entry: Entry) -> Result<Self> {
        entry.check_square()?;
        let sketch = Sketch::of(&entry);
        if sketch.unit() != Unit::Pixels {
            check_size(sketch.size()[0].saturating_mul(sketch.size()[1]))?;
        }
        Ok(Self { sketch, entry })
    }

    fn scene(&self, routes: &[String], on_picture: bool) -> Result<Scene<'_>> {
        let scene = Scene::new(&self.entry).routes(&walks(routes)?).overlay();
        Ok(if on_picture { scene.on_picture()? } else { scene })
    }
}

#[wasm_bindgen]
impl Board {
    #[wasm_bindgen(constructor)]
    pub fn new(outline: &str, squares: &[u8]) -> Result<Board> {
        let Outline { unit, cols, rows, start, exits, facing, name } =
            serde_json::from_str(outline)?;
        let mut sketch = Sketch::from_parts(unit, [cols, rows], squares, start, &exits)?;
        sketch.set_facing(facing);
        let mut entry = sketch.to_entry(None)?;
        if let Some(name) = name {
            entry = entry.named(name);
        }
        Ok(Self { sketch, entry })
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
        Ok(serde_json::to_string(&Outline { unit, cols, rows, start, exits, facing, name })?)
    }

    pub fn squares(&self) -> Result<Vec<u8>> {
        Ok(self.sketch.to_bytes()?)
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
        let Ok(maze) = self.entry.maze() else { return Ok(Vec::new()) };
        let counts = maze.try_solve()?;
        let count = |&walk| Ok(maze.count_of(walk, counts)?.map_or(-1.0, |count| count as f64));
        Walk::choices().iter().map(count).collect()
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
        let simulation = Crowd::new(visitors.into()).with_heat().send(self.entry.maze()?)?;
        Ok(Chart(Scene::heat(&self.entry, &simulation)?.chart()?))
    }

    pub fn reason(&self, walk: &str, count: u32) -> Result<String> {
        Ok(self.entry.maze()?.reason(Walk::from_name(walk)?, count.into())?)
    }

    pub fn export(&self, output: &str) -> Result<Exported> {
        let (Output { kind, routes, on_picture, paper }, mut bytes) =
            (serde_json::from_str(output)?, Vec::new());
        let warnings = match Medium::from_name(&kind) {
            Ok(Medium::Pdf) => {
                let book = Book::new(paper.parse::<Pages>()?);
                let mut book = if routes.is_empty() { book } else { book.answers() };
                let title = self.entry.name().unwrap_or("Maze");
                book.add(&self.scene(&routes, on_picture)?.title(title))?;
                book.write(&mut bytes)?
            }
            Ok(medium) => {
                let scene = self.scene(&routes, on_picture)?;
                scene.write(medium, &mut bytes)?;
                scene.warnings(medium)
            }
            Err(_) => {
                let format = Format::for_path("maze.txt", self.sketch.unit())?;
                let mut writer = Writer::new(&mut bytes, format);
                writer.write(&self.entry)?;
                writer.warnings().to_vec()
            }
        };
        Ok(Exported { bytes, warnings: warnings.iter().map(worded).collect() })
    }
}

/// A file's bytes, and warnings of what it could not hold.
#[wasm_bindgen(getter_with_clone)]
pub struct Exported {
    pub bytes: Vec<u8>,
    pub warnings: Vec<String>,
}
