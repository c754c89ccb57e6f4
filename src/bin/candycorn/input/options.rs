//! The options that every command reads mazes with.

use std::io::Read;

use candycorn::{Direction, End, Format, Reader};
use unicode_segmentation::UnicodeSegmentation;

use super::files::FileArgs;
use crate::values;

#[derive(clap::Args)]
pub struct ReadArgs {
    #[command(flatten)]
    pub paths: FileArgs,

    /// Read this format, whatever the content looks like
    #[arg(long, value_name = "FORMAT", help_heading = "Reading")]
    #[arg(value_parser = values::choice::<Format>(), ignore_case = true)]
    from: Option<Format>,

    /// Start at this position, counted from 0 at the top left, or at a symbol such as @; add a side
    /// for a door, as in 0,4,north
    #[arg(value_parser = Spot::parse)]
    #[arg(long, value_name = "ROW,COL", help_heading = "Reading", allow_hyphen_values = true)]
    start: Option<Spot>,

    /// End here, in the same form; repeat it for several exits
    #[arg(long, value_name = "ROW,COL", help_heading = "Reading", allow_hyphen_values = true)]
    #[arg(value_parser = Spot::parse)]
    exit: Vec<Spot>,

    /// The walkers' first heading: north, east, south or west
    #[arg(long, value_name = "DIRECTION", help_heading = "Reading")]
    facing: Option<Direction>,

    /// The characters that are wall in a grid
    #[arg(long, value_name = "CHARS", help_heading = "Reading", allow_hyphen_values = true)]
    #[arg(value_parser = values::characters)]
    wall: Option<String>,

    /// The characters that are floor in a grid
    #[arg(long, value_name = "CHARS", help_heading = "Reading", allow_hyphen_values = true)]
    #[arg(value_parser = values::characters)]
    floor: Option<String>,

    /// Report a bad maze and go on to the next; the exit status is still 2
    #[arg(long, help_heading = "Reading")]
    pub keep_going: bool,
}

/// Where an end is.
#[derive(Clone)]
enum Spot {
    At(End),
    Symbol(String),
}

impl Spot {
    fn parse(text: &str) -> Result<Self, String> {
        if text.graphemes(true).count() == 1 || text.parse::<i32>().is_ok() {
            return Ok(Self::Symbol(text.to_owned()));
        }
        text.parse().map(Self::At).map_err(|error| format!("{error}, or give one symbol"))
    }
}

impl ReadArgs {
    pub fn configure<R: Read>(&self, mut reader: Reader<R>) -> Reader<R> {
        if let Some(format) = self.from {
            reader = reader.format(format);
        }
        reader = match &self.start {
            Some(Spot::At(start)) => reader.start_at(*start),
            Some(Spot::Symbol(symbol)) => reader.start_symbol(symbol),
            None => reader,
        };
        for exit in &self.exit {
            reader = match exit {
                Spot::At(exit) => reader.exit_at(*exit),
                Spot::Symbol(symbol) => reader.exit_symbol(symbol),
            };
        }
        if let Some(characters) = &self.floor {
            reader = reader.floor(characters);
        }
        if let Some(direction) = self.facing {
            reader = reader.facing(direction);
        }
        if let Some(characters) = &self.wall {
            reader = reader.wall(characters);
        }
        if self.keep_going {
            reader = reader.keep_going();
        }
        reader
    }
}
