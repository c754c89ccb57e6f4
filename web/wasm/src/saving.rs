//! The files that mazes are saved as.

use std::num::NonZeroUsize;

use candycorn::draw::{Book, Look, Medium, Pages, Scene};
use candycorn::puzzle::Level;
use candycorn::{Advice, Choice, Format, Walk, Writer};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::board::Board;
use crate::fault::{Result, worded};

/// The TypeScript type `Output`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Output {
    kind: String,
    routes: Vec<String>,
    on_picture: bool,
    paper: String,
    width: Option<u32>,
    layer: Option<Layer>,
}

/// The TypeScript type `SavedLayer`.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Layer {
    Distances,
    Heat { visitors: u32 },
    Changes { squares: Vec<usize> },
}

/// A file's bytes, and warnings of what it could not hold.
#[wasm_bindgen(getter_with_clone)]
pub struct Exported {
    pub bytes: Vec<u8>,
    pub warnings: Vec<String>,
}

impl Exported {
    pub fn new(bytes: Vec<u8>, warnings: &[Advice]) -> Self {
        Self { bytes, warnings: warnings.iter().map(worded).collect() }
    }

    fn of_book(book: &Book) -> Result<Self> {
        let mut bytes = Vec::new();
        let warnings = book.write(&mut bytes)?;
        Ok(Self::new(bytes, &warnings))
    }
}

#[wasm_bindgen]
impl Board {
    /// The maze itself: as a grid, as line art or, if it is tiled, as a graph.
    pub fn text(&self) -> Result<Exported> {
        let name = if self.is_tiled() { "maze.json" } else { "maze.txt" };
        let mut writer =
            Writer::new(Vec::new(), Format::for_path(name, self.entry.layout().unit())?);
        writer.write(&self.entry)?;
        let warnings = writer.warnings().to_vec();
        Ok(Exported::new(writer.into_inner(), &warnings))
    }

    pub fn draw(&self, output: &str) -> Result<Exported> {
        let Output { kind, routes, on_picture, paper, width, layer } =
            serde_json::from_str(output)?;
        let has_answers = layer.is_none() && !routes.is_empty();
        let scene = match layer {
            None => self.scene(&routes, on_picture)?.look(Look::new().width(width)),
            Some(Layer::Distances) => Scene::distances(&self.entry)?,
            Some(Layer::Heat { visitors }) => self.heat_scene(visitors)?,
            Some(Layer::Changes { squares }) => Scene::changed_squares(&self.entry, &squares)?,
        };
        let (medium, mut bytes) = (Medium::from_name(&kind)?, Vec::new());
        if medium != Medium::Pdf {
            scene.write(medium, &mut bytes)?;
            return Ok(Exported::new(bytes, &scene.warnings(medium)));
        }
        let book = Book::new(paper.parse::<Pages>()?);
        let mut book = if has_answers { book.answers() } else { book };
        book.add(&scene.title(self.entry.name().unwrap_or("Maze")))?;
        Exported::of_book(&book)
    }
}

/// Puzzles to hand out, with their answers at the back.
#[wasm_bindgen]
pub struct Sheet {
    book: Book,
    look: Look,
}

#[wasm_bindgen]
impl Sheet {
    #[wasm_bindgen(constructor)]
    pub fn new(level: &str, paper: &str, count: usize) -> Result<Sheet> {
        let answers = NonZeroUsize::new(count.min(4)).unwrap_or(NonZeroUsize::MIN);
        let book = Book::new(paper.parse::<Pages>()?).answers_per_page(answers);
        Ok(Self { book, look: Level::from_name(level)?.look() })
    }

    pub fn add(&mut self, board: &Board) -> Result<()> {
        Ok(self.book.add(&Scene::new(&board.entry).look(self.look).routes(&[Walk::Shortest]))?)
    }

    pub fn write(&self) -> Result<Exported> {
        Exported::of_book(&self.book)
    }
}
