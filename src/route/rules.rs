//! How a route may move, and what turning costs.

use crate::message::{Error, Result};

/// How a route may move. By default it has four moves, and turns for nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Rules {
    pub(super) is_diagonal: bool,
    pub(super) corners: u8,
    pub(super) turn: f64,
    pub(super) is_nearest: bool,
}

impl Rules {
    /// The default rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether there are eight moves.
    pub fn diagonal(self, is_diagonal: bool) -> Self {
        Self { is_diagonal, ..self }
    }

    /// How many of the two squares beside a diagonal may be wall. Between thin walls it is how many
    /// of the two ways round the post may be closed, and 2 is taken as 1.
    pub fn corners(self, corners: u8) -> Self {
        Self { corners, ..self }
    }

    /// The cost of a quarter turn. An eighth costs half of it, and turning round double.
    pub fn turn(self, turn: f64) -> Self {
        Self { turn, ..self }
    }

    /// Whether, with no route, to go to the position that is nearest an exit as the crow flies.
    /// Of several, it is the cheapest.
    pub fn nearest(self, is_nearest: bool) -> Self {
        Self { is_nearest, ..self }
    }

    pub(super) fn check(self) -> Result<()> {
        if !(0.0..f64::INFINITY).contains(&self.turn) {
            return Err(Error::invalid(format!("a turn must cost 0 or more, not {}", self.turn)));
        } else if self.corners > 2 {
            return Err(Error::invalid(format!("corners must be 0, 1 or 2, not {}", self.corners)));
        }
        Ok(())
    }

    pub(super) fn suit_jumps(self) -> bool {
        self.is_diagonal && self.corners == 0 && self.turn == 0.0
    }
}
