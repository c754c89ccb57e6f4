//! The options that every command reads mazes with.

use candycorn::internal::{GivenEnd, ReadOptions};
use candycorn::{Direction, Format};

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
    /// for a door, as in 0,4,north, or px for a pixel of a picture, as in 113,54px
    #[arg(long, value_name = "ROW,COL", help_heading = "Reading", allow_hyphen_values = true)]
    start: Option<GivenEnd>,

    /// End here, in the same form; repeat it for several exits
    #[arg(long, value_name = "ROW,COL", help_heading = "Reading", allow_hyphen_values = true)]
    exit: Vec<GivenEnd>,

    /// The walkers' first heading: north, east, south or west
    #[arg(long, value_name = "DIRECTION", help_heading = "Reading")]
    facing: Option<Direction>,

    /// The characters that are wall in a grid, or the walls' colour in a picture: dark, light, a
    /// name such as red, or #c02020
    #[arg(long, value_name = "CHARS", help_heading = "Reading", allow_hyphen_values = true)]
    #[arg(value_parser = values::characters)]
    wall: Option<String>,

    /// The characters that are floor in a grid, or the floor's colour in a picture
    #[arg(long, value_name = "CHARS", help_heading = "Reading", allow_hyphen_values = true)]
    #[arg(value_parser = values::characters)]
    floor: Option<String>,

    /// Report a bad maze and go on to the next; the exit status is still 2
    #[arg(long, help_heading = "Reading")]
    pub keep_going: bool,
}

impl ReadArgs {
    pub fn options(&self) -> ReadOptions {
        ReadOptions {
            format: self.from,
            start: self.start.clone(),
            exits: self.exit.clone(),
            facing: self.facing,
            wall: self.wall.clone().unwrap_or_default(),
            floor: self.floor.clone().unwrap_or_default(),
            keep_going: self.keep_going,
            ..ReadOptions::default()
        }
    }
}
