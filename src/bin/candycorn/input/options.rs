//! The options that every command reads mazes with.

use std::io::Read;

use candycorn::{Direction, End, Format, Reader};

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

    /// Start here, counted from 0 at the top left; add a side for a door, as in 0,4,north
    #[arg(long, value_name = "ROW,COL", help_heading = "Reading", allow_hyphen_values = true)]
    start: Option<End>,

    /// End here, in the same form; repeat it for several exits
    #[arg(long, value_name = "ROW,COL", help_heading = "Reading", allow_hyphen_values = true)]
    exit: Vec<End>,

    /// The walkers' first heading: north, east, south or west
    #[arg(long, value_name = "DIRECTION", help_heading = "Reading")]
    facing: Option<Direction>,

    /// The characters that are wall in a grid
    #[arg(long, value_name = "CHARS", help_heading = "Reading", allow_hyphen_values = true)]
    #[arg(value_parser = values::characters)]
    wall: Option<String>,

    /// Report a bad maze and go on to the next; the exit status is still 2
    #[arg(long, help_heading = "Reading")]
    pub keep_going: bool,
}

impl ReadArgs {
    pub fn configure<R: Read>(&self, mut reader: Reader<R>) -> Reader<R> {
        if let Some(format) = self.from {
            reader = reader.format(format);
        }
        if let Some(start) = self.start {
            reader = reader.start_at(start);
        }
        for &exit in &self.exit {
            reader = reader.exit_at(exit);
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
