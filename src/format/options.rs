//! What the user says about a file.

use std::path::PathBuf;
use std::str::FromStr;

use unicode_segmentation::UnicodeSegmentation;

use super::costs::{GivenCost, SymbolCosts};
use super::kind::Format;
use super::symbol::Symbol;
use crate::maze::{Direction, End, Position};
use crate::message::{Error, Result, Setting};

/// The options of a [`Reader`](crate::Reader), which every face fills. Each field means what the
/// reader's method of the same name does.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs)]
pub struct ReadOptions {
    pub format: Option<Format>,
    pub start: Option<GivenEnd>,
    pub exits: Vec<GivenEnd>,
    pub facing: Option<Direction>,
    pub wall: String,
    pub floor: String,
    pub costs: Vec<GivenCost>,
    pub keep_going: bool,
    pub self_contained: bool,
}

/// Where the user says that an end is.
#[derive(Clone, Debug)]
pub enum GivenEnd {
    /// At a position, or at a door.
    At(End),
    /// At a pixel of a picture, whatever unit its maze is in.
    Pixel(Position),
    /// Wherever the file has this symbol.
    Symbol(String),
}

impl FromStr for GivenEnd {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.graphemes(true).count() == 1 || text.parse::<i32>().is_ok() {
            return Ok(Self::Symbol(text.to_owned()));
        }
        let end = match text.strip_suffix("px") {
            Some(pixel) => pixel.trim_end().parse().map(Self::Pixel),
            None => text.parse().map(Self::At),
        };
        end.map_err(|error| Error::invalid(format!("{error}, or give one symbol")))
    }
}

impl GivenEnd {
    fn end(&self) -> Option<End> {
        match self {
            Self::At(end) => Some(*end),
            _ => None,
        }
    }

    fn pixel(&self) -> Option<Position> {
        match self {
            Self::Pixel(pixel) => Some(*pixel),
            _ => None,
        }
    }

    fn symbol(&self) -> Option<Symbol> {
        match self {
            Self::Symbol(text) => Symbol::named(text).first().copied(),
            _ => None,
        }
    }
}

/// [`ReadOptions`] with their text turned into symbols, as the decoders use them.
#[derive(Clone, Debug, Default)]
pub(super) struct Options {
    pub format: Option<Format>,
    pub start: Option<End>,
    pub exits: Vec<End>,
    pub start_pixel: Option<Position>,
    pub exit_pixels: Vec<Position>,
    pub start_symbol: Option<Symbol>,
    pub exit_symbols: Vec<Symbol>,
    pub facing: Option<Direction>,
    pub walls: Vec<Symbol>,
    pub floors: Vec<Symbol>,
    /// The wall and the floor as they were given, which a picture takes as colours.
    #[cfg(feature = "pictures")]
    pub colours: [String; 2],
    pub costs: SymbolCosts,
    /// The folder of the file, which a scenario's maps are found from.
    pub folder: PathBuf,
    /// Whether files that the input names must be left unopened.
    pub is_self_contained: bool,
}

impl Options {
    pub fn resolve(given: &ReadOptions, folder: PathBuf) -> Self {
        Self {
            format: given.format,
            start: given.start.as_ref().and_then(GivenEnd::end),
            exits: given.exits.iter().filter_map(GivenEnd::end).collect(),
            start_pixel: given.start.as_ref().and_then(GivenEnd::pixel),
            exit_pixels: given.exits.iter().filter_map(GivenEnd::pixel).collect(),
            start_symbol: given.start.as_ref().and_then(GivenEnd::symbol),
            exit_symbols: given.exits.iter().filter_map(GivenEnd::symbol).collect(),
            facing: given.facing,
            walls: Symbol::named(&given.wall),
            floors: Symbol::named(&given.floor),
            #[cfg(feature = "pictures")]
            colours: [given.wall.clone(), given.floor.clone()],
            costs: SymbolCosts::of(&given.costs),
            folder,
            is_self_contained: given.self_contained,
        }
    }

    /// Whether the user has said that `symbol` is floor, or an end.
    pub fn is_named_floor(&self, symbol: Symbol) -> bool {
        self.floors.contains(&symbol)
            || self.costs.named(symbol).is_some()
            || self.start_symbol == Some(symbol)
            || self.exit_symbols.contains(&symbol)
    }

    /// Whether the user has given `symbol` a role, in either of its cases.
    pub fn names(&self, symbol: Symbol) -> bool {
        let ends = self.start_symbol.iter().chain(&self.exit_symbols);
        self.walls.iter().chain(&self.floors).chain(ends).any(|named| named.is_like(symbol))
            || self.costs.named(symbol).or(self.costs.number(symbol)).is_some()
    }

    /// Refuses an end that is a pixel, for a file that is no picture.
    pub fn check_no_pixels(&self) -> Result<()> {
        let Some(pixel) = self.start_pixel.iter().chain(&self.exit_pixels).next() else {
            return Ok(());
        };
        let error =
            Error::unsupported(format!("the end {pixel}px is a pixel, but this is no picture"));
        Err(error.see("give it as ROW,COL", &[Setting::Start, Setting::Exit]))
    }

    pub fn names_end_symbols(&self) -> bool {
        self.start_symbol.is_some() || !self.exit_symbols.is_empty()
    }

    /// Whether any symbol has been given a role.
    pub fn names_symbols(&self) -> bool {
        self.names_end_symbols()
            || !self.walls.is_empty()
            || !self.floors.is_empty()
            || self.costs.are_given()
    }
}
