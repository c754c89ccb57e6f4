//! The formats and their names.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::maze::Unit;
use crate::message::{Choice, Error, Result};

/// A way to store mazes. The content of a file decides which it is in, never its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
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
}

impl Format {
    /// Every format, in the order in which a file is tried against them.
    pub const ALL: &[Self] = &[
        Self::Picture,
        Self::Maz,
        Self::Npy,
        Self::Spreadsheet,
        Self::Json,
        Self::MovingAi,
        Self::Pyamaze,
        Self::Hex,
        Self::Judge,
        Self::Num,
        Self::Lines,
        Self::Grid,
    ];

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Picture => "picture",
            Self::Maz => "maz",
            Self::MovingAi => "movingai",
            Self::Judge => "judge",
            Self::Num => "num",
            Self::Lines => "lines",
            Self::Grid => "grid",
            Self::Npy => "npy",
            Self::Spreadsheet => "spreadsheet",
            Self::Json => "json",
            Self::Pyamaze => "pyamaze",
            Self::Hex => "hex",
        }
    }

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
            "maz" => Ok(Self::Maz),
            "npy" => Ok(Self::Npy),
            "png" => Ok(Self::Picture),
            _ => Err(Error::unsupported(format!(
                "cannot tell a format from the name {}; end it in .in, .txt, .npy, .maz or .png",
                path.display()
            ))),
        }
    }
}

impl Choice for Format {
    fn choices() -> &'static [Self] {
        Self::ALL
    }

    fn name(self) -> &'static str {
        self.name()
    }

    fn aliases(self) -> &'static [&'static str] {
        match self {
            Self::Picture => &["png"],
            Self::Spreadsheet => &["xlsx", "ods"],
            _ => &[],
        }
    }

    fn summary(self) -> Option<&'static str> {
        Some(match self {
            Self::Picture => "A picture; written as a PNG of one pixel a square",
            Self::Maz => "Binary micromouse, 16x16 or 32x32",
            Self::MovingAi => "A Moving AI map or scenario",
            Self::Judge => "The contest's format",
            Self::Num => "The micromouse simulator's lines of numbers",
            Self::Lines => "Thin walls drawn with +---+",
            Self::Grid => "Bare rows of squares, such as #, ., S and E",
            Self::Npy => "A NumPy array, with 1 for wall",
            Self::Spreadsheet => "An .xlsx or .ods workbook",
            Self::Json => "JSON objects with a grid, or with cells",
            Self::Pyamaze => "The CSV that pyamaze saves",
            Self::Hex => "A hexadecimal digit of wall bits for each cell",
        })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::from_name(name)
    }
}
