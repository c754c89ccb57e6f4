//! What goes into the reading of a picture, and what comes out.

use crate::maze::{Direction, End, Exits, Layout, Square};
use crate::message::{Advice, Error};

/// The ends that the user gave.
#[derive(Clone, Copy)]
pub(crate) struct Given<'a> {
    pub start: Option<End>,
    pub exits: &'a [End],
}

impl Given<'_> {
    pub fn has_both(self) -> bool {
        self.start.is_some() && !self.exits.is_empty()
    }
}

/// A layout, and the ends that the picture shows.
pub(crate) struct Reading {
    pub layout: Layout,
    pub start: Option<Square>,
    pub exits: Exits,
    pub facing: Option<Direction>,
    pub warnings: Vec<Advice>,
    /// Why a traced picture has no ends. A fitted one may still get its ends from its gaps.
    pub no_ends: Option<Error>,
}

impl Reading {
    pub fn of(layout: Layout) -> Self {
        let (exits, warnings) = (Exits::new(), Vec::new());
        Self { layout, start: None, exits, facing: None, warnings, no_ends: None }
    }

    /// Whether the start is neither shown nor given.
    pub fn lacks_start(&self, given: Given<'_>) -> bool {
        self.start.is_none() && given.start.is_none()
    }

    /// Whether no exit is shown or given.
    pub fn lacks_exit(&self, given: Given<'_>) -> bool {
        self.exits.is_empty() && given.exits.is_empty()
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
