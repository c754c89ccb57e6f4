//! The outline and the fixed ends that a real field asks of its mazes.

use crate::maze::{End, Mask};
use crate::message::choices;

/// How to choose the doors that are not given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Doors {
    /// At random.
    #[default]
    Any,
    /// Far apart by route. Without loops they are the farthest two on the outline, unless those are
    /// side by side.
    Far,
    /// The start in the top row, and the exit in the bottom one.
    Opposite,
}

choices! {
    Doors:
    Any = "any", "Anywhere on the outline";
    Far = "far", "Far apart by route";
    Opposite = "opposite", "At the top and at the bottom";
}

/// The outline and the ends of the mazes to make. A site that sets nothing changes nothing.
///
/// ```
/// use candycorn::generate::{Recipe, Site};
/// use candycorn::{Direction, Position};
///
/// let site = Site::new().start(Position::new(0, 0)).exit(Position::new(8, 8));
/// let maze = Recipe::cells(9, 9).seeded(1)?.on(&site)?.maze(1)?;
/// assert_eq!(maze.start_end().side(), Some(Direction::North));
/// # Ok::<(), candycorn::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Site {
    pub(super) shape: Option<Mask>,
    pub(super) start: Option<End>,
    pub(super) exits: Vec<End>,
    pub(super) doors: Doors,
}

impl Site {
    /// The whole rectangle, with doors at random.
    pub fn new() -> Self {
        Self::default()
    }

    /// Fills this outline, scaled into the recipe's size with its proportions kept. What it marks as
    /// kept is left open.
    pub fn shape(self, outline: impl Into<Option<Mask>>) -> Self {
        Self { shape: outline.into(), ..self }
    }

    /// Starts here, which is a door if it touches the outline.
    pub fn start(self, start: impl Into<End>) -> Self {
        Self { start: Some(start.into()), ..self }
    }

    /// Adds an exit, which is a door if it touches the outline.
    pub fn exit(mut self, exit: impl Into<End>) -> Self {
        self.exits.push(exit.into());
        self
    }

    /// Sets how to choose the ends that are not given.
    pub fn doors(self, doors: Doors) -> Self {
        Self { doors, ..self }
    }
}
