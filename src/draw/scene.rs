//! What to draw, whatever it is drawn on.

use super::canvas::Colour;
use crate::error::{Error, Result, plural};
use crate::format::Entry;
use crate::maze::{Layout, Maze, Unit};
use crate::solve::{Counts, Walk};

/// How a walk is shown.
impl Walk {
    pub(super) fn caption(self) -> &'static str {
        match self {
            Self::Left => "Left hand",
            Self::Right => "Right hand",
            Self::Shortest => "Shortest",
        }
    }

    /// Blue, orange and plum: apart in lightness as well as in hue, for colour-blind readers and
    /// for grey print.
    pub(super) fn colour(self) -> Colour {
        match self {
            Self::Left => [0x00, 0x72, 0xB2],
            Self::Right => [0xE6, 0x9F, 0x00],
            Self::Shortest => [0x5A, 0x0F, 0x50],
        }
    }
}

/// What to draw: a maze, its title and some of its routes, each in a panel of its own.
#[derive(Clone, Debug)]
#[must_use]
pub struct Scene<'a> {
    pub(super) entry: &'a Entry,
    pub(super) title: Option<String>,
    pub(super) walks: Vec<Walk>,
    pub(super) overlay: bool,
    /// The picture to draw on, in place of the walls.
    #[cfg(feature = "pictures")]
    pub(super) picture: Option<&'a crate::picture::Picture>,
}

impl<'a> Scene<'a> {
    /// All three routes, under the entry's name. An entry without ends has no routes.
    pub fn new(entry: &'a Entry) -> Self {
        let scene = Self {
            entry,
            title: None,
            walks: Vec::new(),
            overlay: false,
            #[cfg(feature = "pictures")]
            picture: entry.picture.as_deref().filter(|_| entry.layout().unit() == Unit::Pixels),
        };
        match entry.name() {
            Some(name) => scene.routes(&Walk::CONTEST).title(name),
            None => scene.routes(&Walk::CONTEST),
        }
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

    pub(super) fn layout(&self) -> &'a Layout {
        self.entry.layout()
    }

    pub(super) fn is_on_picture(&self) -> bool {
        self.picture_size().is_some()
    }

    /// The width and height of the picture that it is drawn on.
    pub(super) fn picture_size(&self) -> Option<[usize; 2]> {
        #[cfg(feature = "pictures")]
        if let Some(picture) = self.picture {
            return Some(picture.size);
        }
        None
    }

    /// The squares that are drawn one by one, in all panels.
    #[cfg(feature = "pdf")]
    pub(super) fn squares_drawn(&self) -> usize {
        /// So many pixels of a picture take about the room of one square.
        const PIXELS_A_SQUARE: usize = 8;
        match self.picture_size() {
            Some([width, height]) => width.saturating_mul(height) / PIXELS_A_SQUARE,
            None => self.layout().area() * self.panels().len(),
        }
    }

    /// The walks of each panel. The bare puzzle is one panel with none.
    pub(super) fn panels(&self) -> Vec<&[Walk]> {
        if self.overlay || self.walks.is_empty() || self.is_on_picture() {
            vec![&self.walks]
        } else {
            self.walks.chunks(1).collect()
        }
    }

    /// The maze and its counts, if there are routes to draw.
    pub(super) fn solved(&self) -> Result<Option<(&'a Maze, Counts)>> {
        match self.entry.maze() {
            Ok(maze) if !self.walks.is_empty() => Ok(Some((maze, maze.try_solve()?))),
            _ => Ok(None),
        }
    }

    pub(super) fn amount(&self, count: u64) -> String {
        plural(count, self.layout().unit().name().trim_end_matches('s'))
    }

    pub(super) fn label(&self, walk: Walk, counts: Counts) -> String {
        let can_move =
            self.entry.ends().0.is_some_and(|start| self.layout().floor().around(start) != 0);
        let never = if walk.hand().is_some() && can_move {
            "loops, never arrives"
        } else {
            "never arrives"
        };
        let outcome = counts.of(walk).map_or_else(|| never.to_owned(), |count| self.amount(count));
        format!("{}: {outcome}", walk.caption())
    }

    /// Refuses a maze that would make an SVG or a page too large for programs to open.
    pub(super) fn check_vector_size(&self) -> Result<()> {
        const MOST_SQUARES: usize = 2001 * 2001;
        if self.layout().area() > MOST_SQUARES && !self.is_on_picture() {
            let message = "the maze is past the limit for SVG and PDF, which is the area of 2,001x2,001 squares";
            return Err(Error::limit(message).with_hint("draw it as a PNG"));
        }
        Ok(())
    }
}
