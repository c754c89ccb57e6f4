//! Drawings of a maze and its routes: as text for a terminal, as SVG and PNG, and as pages of a PDF.
//!
//! Later releases may change how drawings look.
//!
//! ```
//! use candycorn::draw::{Scene, Walk};
//! use candycorn::{Entry, Maze};
//!
//! let entry = Entry::from("#####\nS...E\n##.##\n#####".parse::<Maze>()?);
//! let mut svg = Vec::new();
//! Scene::new(&entry).routes(&[Walk::Right, Walk::Shortest]).overlay().write_svg(&mut svg)?;
//! assert!(String::from_utf8_lossy(&svg).contains("Right hand: 7 squares"));
//! # Ok::<(), candycorn::Error>(())
//! ```

mod canvas;
mod figure;
#[cfg(any(feature = "pdf", feature = "pictures"))]
mod lettering;
#[cfg(feature = "pdf")]
mod pdf;
#[cfg(feature = "pictures")]
mod png;
mod svg;
mod terminal;
mod trace;
mod walls;

#[cfg(feature = "pdf")]
pub use pdf::{Book, Paper};
pub use terminal::Screen;

use crate::error::{Error, Result, plural};
use crate::format::Entry;
use crate::maze::{Hand, Layout, Maze, Unit};
use crate::solve::{Counts, Route};
use canvas::Colour;

/// One of the three ways through a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Walk {
    /// With the left hand on the wall.
    Left,
    /// With the right hand on the wall.
    Right,
    /// By the shortest route.
    Shortest,
}

impl Walk {
    fn hand(self) -> Option<Hand> {
        match self {
            Self::Left => Some(Hand::Left),
            Self::Right => Some(Hand::Right),
            Self::Shortest => None,
        }
    }

    fn name(self) -> &'static str {
        ["Left hand", "Right hand", "Shortest"][self as usize]
    }

    /// Blue, orange and plum: apart in lightness as well as in hue, for colour-blind readers and
    /// for grey print.
    fn colour(self) -> Colour {
        [[0x00, 0x72, 0xB2], [0xE6, 0x9F, 0x00], [0x5A, 0x0F, 0x50]][self as usize]
    }

    fn route(self, maze: &Maze) -> Route<'_> {
        self.hand().map_or_else(|| maze.shortest_route(), |hand| maze.follow(hand))
    }

    fn count(self, counts: Counts) -> Option<u64> {
        [counts.left(), counts.right(), counts.shortest()][self as usize]
    }
}

/// What to draw: a maze, its title and some of its routes, each in a panel of its own.
#[derive(Clone, Debug)]
#[must_use]
pub struct Scene<'a> {
    entry: &'a Entry,
    title: Option<String>,
    walks: Vec<Walk>,
    overlay: bool,
}

impl<'a> Scene<'a> {
    /// All three routes, under the entry's name. An entry without ends has no routes.
    pub fn new(entry: &'a Entry) -> Self {
        let scene = Self { entry, title: None, walks: Vec::new(), overlay: false };
        entry.name().into_iter().fold(scene, Self::title).routes(&[
            Walk::Left,
            Walk::Right,
            Walk::Shortest,
        ])
    }

    /// Draws these routes, in this order. With none, the scene is the bare puzzle.
    pub fn routes(mut self, walks: &[Walk]) -> Self {
        self.walks.clear();
        for &walk in walks.iter().filter(|_| self.entry.maze().is_ok()) {
            if !self.walks.contains(&walk) {
                self.walks.push(walk);
            }
        }
        self
    }

    /// Draws all the routes in one panel.
    pub fn overlay(self) -> Self {
        Self { overlay: true, ..self }
    }

    /// Sets the title. It is cut at 120 characters, and control characters become U+FFFD.
    pub fn title(self, title: &str) -> Self {
        const LONGEST: usize = 120;
        let mut text: String = crate::printable(title).chars().take(LONGEST).collect();
        text.extend(title.chars().nth(LONGEST).map(|_| '…'));
        Self { title: Some(text), ..self }
    }

    fn layout(&self) -> &'a Layout {
        self.entry.layout()
    }

    /// The walks of each panel. The bare puzzle is one panel with none.
    fn panels(&self) -> Vec<&[Walk]> {
        if self.overlay || self.walks.is_empty() {
            vec![&self.walks]
        } else {
            self.walks.chunks(1).collect()
        }
    }

    /// The maze and its counts, if there are routes to draw.
    fn solved(&self) -> Option<(&'a Maze, Counts)> {
        self.entry.maze().ok().filter(|_| !self.walks.is_empty()).map(|maze| (maze, maze.solve()))
    }

    fn amount(&self, count: u64) -> String {
        plural(count, if self.layout().unit() == Unit::Cells { "cell" } else { "square" })
    }

    fn label(&self, walk: Walk, counts: Counts) -> String {
        let can_move =
            self.entry.ends().0.is_some_and(|start| self.layout().floor().around(start) != 0);
        let never = if walk.hand().is_some() && can_move {
            "loops, never arrives"
        } else {
            "never arrives"
        };
        let outcome =
            walk.count(counts).map_or_else(|| never.to_owned(), |count| self.amount(count));
        format!("{}: {outcome}", walk.name())
    }

    /// Refuses a maze that would make an SVG or a page too large for programs to open.
    fn check_vector_size(&self) -> Result<()> {
        const MOST_SQUARES: usize = 2001 * 2001;
        if self.layout().area() > MOST_SQUARES {
            let message = "the maze is past the limit for SVG and PDF, which is the area of 2,001x2,001 squares";
            return Err(Error::limit(message).with_hint("draw it as a PNG"));
        }
        Ok(())
    }
}
