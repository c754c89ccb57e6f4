//! What to draw, whatever it is drawn on.

use std::sync::Arc;

use super::layer::Layer;
use super::look::Look;
use crate::format::Entry;
use crate::maze::{Layout, Unit};
use crate::message::{Advice, Error, Result, plural};
use crate::solve::Walk;

/// How a walk is shown.
impl Walk {
    pub(super) fn caption(self) -> &'static str {
        match self {
            Self::Left => "Left hand",
            Self::Right => "Right hand",
            Self::Shortest => "Shortest",
            Self::Seeker => "Seeker",
        }
    }
}

/// A user's title, cut at 120 characters and with nothing that a terminal would act on.
pub(super) fn titled(title: &str) -> String {
    const LONGEST: usize = 120;
    let mut text: String = crate::printable(title).chars().take(LONGEST).collect();
    text.extend(title.chars().nth(LONGEST).map(|_| '…'));
    text
}

/// What to draw: a maze, its title and some of its routes, each in a panel of its own.
#[derive(Clone, Debug)]
#[must_use]
pub struct Scene<'a> {
    pub(super) entry: &'a Entry,
    pub(super) title: Option<String>,
    pub(super) walks: Vec<Walk>,
    pub(super) overlay: bool,
    pub(super) look: Look,
    /// Whether blocks can take the look's line width.
    pub(super) is_lattice: bool,
    /// A panel each, in place of routes.
    pub(super) layers: Arc<[Layer]>,
    /// A line beneath it all.
    pub(super) note: Option<String>,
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
            look: Look::new(),
            is_lattice: false,
            layers: Arc::from([]),
            note: None,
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
        self.layers = Arc::from([]);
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
        Self { title: Some(titled(title)), ..self }
    }

    /// Sets how it is drawn into a file.
    pub fn look(self, look: Look) -> Self {
        Self { look, is_lattice: look.line_width.is_some() && self.layout().is_lattice(), ..self }
    }

    /// What to tell the user if part of its look does not apply.
    pub fn warnings(&self) -> Vec<Advice> {
        let text = "these walls are blocks that are not laid out as cells, so the line width does not change them";
        let is_ignored = self.look.line_width.is_some() && !self.has_thin_walls();
        Vec::from_iter(is_ignored.then(|| Advice::new(text)))
    }

    /// Refuses a look that is impossible, or that a picture cannot take.
    pub(super) fn check_look(&self) -> Result<()> {
        let Look { line_width, has_grid, spacing, .. } = self.look;
        if self.is_on_picture() && (line_width.is_some() || has_grid || spacing.is_some()) {
            return Err(Error::unsupported(
                "a picture keeps its own walls, so it takes no line width, grid or spacing",
            ));
        }
        self.look.check()
    }

    /// Whether the squares between cells are drawn as lines.
    pub(super) fn has_thin_walls(&self) -> bool {
        !self.is_on_picture() && (self.layout().unit() == Unit::Cells || self.is_lattice)
    }

    /// Every colour that is painted in, the paper's first.
    #[cfg(feature = "pictures")]
    pub(super) fn colours(&self) -> Vec<super::canvas::Colour> {
        let mut colours = vec![super::canvas::PAPER, self.look.ink()];
        colours.extend(self.look.marks());
        colours.extend(self.walks.iter().map(|&walk| self.look.colour(walk)));
        colours.extend(
            self.layers.iter().flat_map(|it| &it.tints).map(|tint| self.look.toned(tint.colour)),
        );
        colours.extend(super::plan::COLOURS.iter().filter(|_| self.look.has_grid));
        let mut seen = std::collections::HashSet::new();
        colours.retain(|&colour| seen.insert(colour));
        colours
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
        if !self.layers.is_empty() {
            vec![&[]; self.layers.len()]
        } else if self.overlay || self.walks.is_empty() || self.is_on_picture() {
            vec![&self.walks]
        } else {
            self.walks.chunks(1).collect()
        }
    }

    /// Each walk's name and count.
    pub(super) fn labels(&self) -> Result<Vec<String>> {
        let Some(maze) = self.entry.maze().ok().filter(|_| !self.walks.is_empty()) else {
            return Ok(Vec::new());
        };
        let counts = maze.try_solve()?;
        self.walks.iter().map(|&walk| Ok(self.label(walk, maze.count_of(walk, counts)?))).collect()
    }

    pub(super) fn amount(&self, count: u64) -> String {
        plural(count, self.layout().unit().to_string().trim_end_matches('s'))
    }

    fn label(&self, walk: Walk, count: Option<u64>) -> String {
        let can_move =
            self.entry.ends().0.is_some_and(|start| self.layout().floor().around(start) != 0);
        let never = if walk.hand().is_some() && can_move {
            "loops, never arrives"
        } else {
            "never arrives"
        };
        let outcome = count.map_or_else(|| never.to_owned(), |count| self.amount(count));
        format!("{}: {outcome}", walk.caption())
    }

    /// Refuses a maze that would make an SVG or a page too large for programs to open.
    pub(super) fn check_vector_size(&self) -> Result<()> {
        const MOST_SQUARES: usize = 2001 * 2001;
        if self.layout().area() > MOST_SQUARES && !self.is_on_picture() {
            let message = "the maze is past the limit for SVG, PDF and animations, which is the area of 2,001x2,001 squares";
            return Err(Error::limit(message).with_hint("draw it as a PNG"));
        }
        Ok(())
    }
}
