//! What comes out of the reading of a picture.

use crate::maze::{Direction, End, Exits, Layout, Square};
use crate::message::{Advice, Error, Setting};

/// A layout, and the ends that the picture shows.
pub(crate) struct Reading {
    pub layout: Layout,
    pub start: Option<Square>,
    pub exits: Exits,
    pub facing: Option<Direction>,
    pub warnings: Vec<Advice>,
    /// The ends of a fitted maze that replace those, in the layout's own unit.
    pub given_start: Option<End>,
    pub given_exits: Vec<End>,
    /// Whether a tracing has a mark at each of its ends.
    pub has_marks: bool,
    /// Why a traced picture has no answer. Its layout can still be shown and converted.
    pub refusal: Option<Error>,
}

impl Reading {
    pub fn of(layout: Layout) -> Self {
        Self {
            layout,
            start: None,
            exits: Exits::new(),
            facing: None,
            warnings: Vec::new(),
            given_start: None,
            given_exits: Vec::new(),
            has_marks: false,
            refusal: None,
        }
    }

    /// Whether the start and an exit are each shown or given.
    pub fn has_both_ends(&self) -> bool {
        (self.start.is_some() || self.given_start.is_some())
            && !(self.exits.is_empty() && self.given_exits.is_empty())
    }
}

/// Where a layout's squares are among the pixels.
#[derive(Clone)]
pub(crate) enum Placement {
    /// The lines between the squares: their x, and their y.
    Grid([Vec<f64>; 2]),
    /// Each pixel is a square, and a corridor is about this many wide.
    Traced { corridor: f32 },
}

/// The warning for a maze whose walls run into one edge of its picture.
pub(super) fn cropped(side: Direction) -> Advice {
    let side = match side {
        Direction::North => "top",
        Direction::East => "right",
        Direction::South => "bottom",
        Direction::West => "left",
    };
    Advice::new(format!(
        "the {side} side seems to be cropped off, so took the picture's edge there as wall"
    ))
}

/// A pixel as a message gives it, so that it can be pasted as an end.
pub(super) fn in_pixels(Square { row, col }: Square) -> String {
    format!("{row},{col}px")
}

pub(super) fn either_colour() -> Error {
    let choice = |tone| Advice::new(format!("{tone} walls")).suggest(Setting::Wall, tone);
    let advice = Advice::new("choose one").or_choose(["dark", "light"].map(choice).into());
    Error::invalid("either colour could be the walls of this maze").with_advice(advice)
}

/// The error for a maze that has no route, and whose floor is in many `pieces`.
pub(super) fn weave(pieces: usize) -> Error {
    Error::unsupported(format!(
        "found no route, and the floor is in {pieces} pieces; this may be a weave, whose passages \
         cross over one another, and such a maze is not read"
    ))
    .with_hint("convert the picture to see what was taken as wall")
}
