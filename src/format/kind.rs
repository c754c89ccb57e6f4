//! The formats and their names.

use std::path::Path;

use crate::maze::Unit;
use crate::message::{Error, Result, choices};

/// A way to store mazes. The content of a file decides which it is in, never its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// PNG, JPEG, GIF, BMP, WebP or PGM, fitted to a grid or traced. Written as a PNG of one pixel a square.
    Picture,
    /// Binary micromouse: a byte of wall bits for each of 16×16 or 32×32 cells.
    Maz,
    /// A Moving AI map, or a scenario file of starts and goals on maps.
    MovingAi,
    /// The contest's: a count, then for each maze `width height` and rows of `#.SE`.
    Judge,
    /// The micromouse simulator's: a line `X Y N E S W` for each cell.
    Num,
    /// Thin walls drawn in text, with `+--+`, `o---o` or box drawing.
    Lines,
    /// Bare rows of squares in any alphabet, CSV, and arrays in a program's source.
    Grid,
    /// A NumPy array of one maze or of many.
    Npy,
    /// An `.xlsx` or `.ods` workbook, with a grid on each sheet.
    Spreadsheet,
    /// JSON objects that hold a grid, or cells with their walls.
    Json,
    /// The CSV that pyamaze saves.
    Pyamaze,
    /// A hexadecimal digit of wall bits for each cell.
    Hex,
    /// NetworkX's node-link JSON, one maze to a line. Only this holds a tiled maze.
    Graph,
}

impl Format {
    /// The format to write mazes of this unit in, by the ending of a file's name.
    ///
    /// ```
    /// use candycorn::{Format, Unit};
    ///
    /// assert_eq!(Format::for_path("best.txt", Unit::Cells)?, Format::Lines);
    /// # Ok::<(), candycorn::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no format has that ending. The error lists those that do.
    pub fn for_path(path: impl AsRef<Path>, unit: Unit) -> Result<Self> {
        let path = path.as_ref();
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match &*ending {
            "in" => Ok(Self::Judge),
            "txt" if unit == Unit::Cells => Ok(Self::Lines),
            "txt" => Ok(Self::Grid),
            "json" => Ok(Self::Graph),
            "maz" => Ok(Self::Maz),
            "npy" => Ok(Self::Npy),
            "png" => Ok(Self::Picture),
            _ => Err(Error::unsupported(format!(
                "cannot tell a format from the name {}; end it in .in, .txt, .json, .npy, .maz or .png",
                path.display()
            ))),
        }
    }
}

// A file is tried against the formats in this order.
choices! {
    Format:
    Picture = "picture" | "png", "A picture; written as a PNG of one pixel a square";
    Maz = "maz", "Binary micromouse, 16x16 or 32x32";
    Npy = "npy", "A NumPy array, with 1 for wall";
    Spreadsheet = "spreadsheet" | "xlsx" | "ods", "An .xlsx or .ods workbook";
    Json = "json", "JSON objects with a grid, or with cells";
    Graph = "graph", "Node-link JSON for NetworkX, in any tiling";
    MovingAi = "movingai", "A Moving AI map or scenario";
    Pyamaze = "pyamaze", "The CSV that pyamaze saves";
    Hex = "hex", "A hexadecimal digit of wall bits for each cell";
    Judge = "judge", "The contest's format";
    Num = "num", "The micromouse simulator's lines of numbers";
    Lines = "lines", "Thin walls drawn with +---+";
    Grid = "grid", "Bare rows of squares, such as #, ., S and E";
}
