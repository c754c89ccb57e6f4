//! What is shown, whatever it is drawn on.
//!
//! A [`Scene`] says what to draw. Its `legend` has the text beneath each panel, a `figure` gives
//! every part a place and a size, and the `painter` turns those into a canvas's plain shapes.

pub mod chart;
pub mod figure;
pub mod grid;
#[cfg(feature = "pictures")]
pub mod icon;
mod layer;
pub mod legend;
pub mod length;
pub mod line;
pub mod look;
pub mod marks;
#[cfg(feature = "pictures")]
pub mod on_picture;
pub mod painter;
mod plan;
mod tiled;
pub mod track;

use std::borrow::Cow;
use std::sync::Arc;

use crate::design::{Improvement, Simulation, Visitor};
use crate::format::Entry;
use crate::maze::{Layout, Position, Square, Unit};
use crate::message::{Advice, Choice, Error, Result};
use crate::route::{Costs, Found};
use crate::solve::Walk;
use layer::Layer;
use look::Look;

/// What to draw: a maze, its title and some of its routes, each in a panel of its own.
#[derive(Clone, Debug)]
#[must_use]
pub struct Scene<'a> {
    pub(super) entry: Cow<'a, Entry>,
    pub(super) title: Option<String>,
    pub(super) walks: Vec<Walk>,
    pub(super) look: Look,
    /// A line beneath all the panels.
    pub(super) note: Option<String>,
    /// Each has a panel, before those of the routes.
    layers: Arc<[Layer]>,
    is_overlay: bool,
    pub(super) is_on_picture: bool,
    /// Whether the walls are blocks that the look's line width turns into lines.
    is_thinned: bool,
    /// The pictures for the start and the exit.
    #[cfg(feature = "pictures")]
    icons: [Option<icon::Icon>; 2],
}

/// A user's title, cut at 120 characters and with nothing that a terminal would act on.
pub(super) fn safe_title(title: &str) -> String {
    const LONGEST: usize = 120;
    let mut text: String = crate::printable(title).chars().take(LONGEST).collect();
    text.extend(title.chars().nth(LONGEST).map(|_| '…'));
    text
}

/// Refuses a maze of so many squares that programs could not open it as an SVG or a page.
pub(super) fn check_vector_area(squares: usize) -> Result<()> {
    if squares > 2001 * 2001 {
        let message = "the maze is past the limit for SVG, PDF and animations, which is the area of 2,001x2,001 squares";
        return Err(Error::limit(message).with_hint("draw it as a PNG"));
    }
    Ok(())
}

impl<'a> Scene<'a> {
    /// All three routes, under the entry's name. An entry without ends has no routes.
    pub fn new(entry: &'a Entry) -> Self {
        Self::of(Cow::Borrowed(entry))
    }

    pub(super) fn of(entry: Cow<'a, Entry>) -> Self {
        let title = entry.name().map(safe_title);
        let is_on_picture = entry.layout().unit() == Unit::Pixels && picture_size(&entry).is_some();
        let (walks, look, note, layers, is_overlay, is_thinned) = Default::default();
        let scene = Self {
            entry,
            title,
            walks,
            look,
            note,
            layers,
            is_overlay,
            is_on_picture,
            is_thinned,
            #[cfg(feature = "pictures")]
            icons: [None, None],
        };
        scene.routes(&Walk::CONTEST)
    }

    /// The same scene, of another copy of its entry.
    pub(super) fn with_entry<'b>(&self, entry: Cow<'b, Entry>) -> Scene<'b> {
        Scene {
            entry,
            title: self.title.clone(),
            walks: self.walks.clone(),
            look: self.look,
            note: self.note.clone(),
            layers: self.layers.clone(),
            is_overlay: self.is_overlay,
            is_on_picture: self.is_on_picture,
            is_thinned: self.is_thinned,
            #[cfg(feature = "pictures")]
            icons: self.icons.clone(),
        }
    }

    /// Puts pictures at the start and at the exit, beyond arrows as for [`Marks::Arrows`](look::Marks).
    #[cfg(feature = "pictures")]
    pub fn icons(self, start: Option<icon::Icon>, exit: Option<icon::Icon>) -> Self {
        Self { icons: [start, exit], ..self }
    }

    /// Whether it has a picture for the start, which is end 0, or for the exit.
    fn has_icon(&self, _end: usize) -> bool {
        #[cfg(feature = "pictures")]
        return self.icons[_end].is_some();
        #[cfg(not(feature = "pictures"))]
        false
    }

    pub(super) fn has_icons(&self) -> bool {
        self.has_icon(0) || self.has_icon(1)
    }

    /// The width and height of its maze, in corridors.
    fn extent(&self) -> [f32; 2] {
        match self.entry.tiled() {
            Some(maze) => maze.tiles.extent().map(|side| side as f32),
            None => [self.layout().width() as f32, self.layout().height() as f32],
        }
    }

    /// Draws these routes, in this order. With none, the scene is the bare puzzle.
    pub fn routes(mut self, walks: &[Walk]) -> Self {
        self.walks.clear();
        for walk in walks {
            if self.entry.check_ends().is_ok() && !self.walks.contains(walk) {
                self.walks.push(*walk);
            }
        }
        self
    }

    /// Draws all the routes in one panel.
    pub fn overlay(self) -> Self {
        Self { is_overlay: true, ..self }
    }

    /// Sets the title. It is cut at 120 characters, and control characters become U+FFFD.
    pub fn title(self, title: &str) -> Self {
        Self { title: Some(safe_title(title)), ..self }
    }

    /// Sets how it is drawn into a file.
    pub fn look(self, look: Look) -> Self {
        Self { look, is_thinned: look.line_width.is_some() && self.layout().is_lattice(), ..self }
    }

    /// Draws the routes on the picture that the maze was read from, as they always are for a
    /// traced one. As SVG or PNG, the drawing is that picture and its routes, and nothing else.
    ///
    /// ```
    /// use candycorn::draw::Scene;
    /// use candycorn::{Reader, Walk};
    ///
    /// # #[cfg(feature = "pictures")] {
    /// let entry = Reader::open("samples/round.jpg")?.next().unwrap()?;
    /// let mut png = Vec::new();
    /// Scene::new(&entry).routes(&[Walk::Shortest]).on_picture()?.write_png(&mut png)?;
    /// # }
    /// # Ok::<(), candycorn::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the maze was not read from a picture, or if the scene shows more than routes.
    pub fn on_picture(self) -> Result<Self> {
        if picture_size(&self.entry).is_none() {
            return Err(Error::unsupported("this maze is no picture, so there is none to draw on"));
        } else if !self.layers.is_empty() {
            return Err(Error::unsupported("only routes can be drawn on a picture"));
        }
        Ok(Self { is_on_picture: true, ..self })
    }

    /// A scene with a heat map for each kind of visitor. A terminal does not show it. The simulation
    /// must be of this maze, and have been run [with heat](crate::design::Crowd::with_heat).
    pub fn heat(entry: &'a Entry, simulation: &Simulation) -> Result<Self> {
        let layer = |&visitor| Layer::heat(entry.layout(), simulation, visitor);
        Ok(Self::layered(entry, Visitor::choices().iter().map(layer).collect::<Result<_>>()?))
    }

    /// A scene that shows how far each position is from the exits, which the entry must have.
    pub fn distances(entry: &'a Entry) -> Result<Self> {
        Ok(Self::layered(entry, Arc::from([Layer::distances(entry.maze()?)?])))
    }

    /// A scene of the walls to open and to close, with the grid that names them. The entry must be
    /// the improved maze.
    pub fn changes(entry: &'a Entry, improvement: &Improvement) -> Result<Self> {
        if entry.layout() != improvement.maze().layout() {
            return Err(Error::invalid("the changes are those of another maze"));
        }
        Self::changes_at(entry, &improvement.changed)
    }

    /// The same, given the indices of the squares that have changed, row by row.
    #[doc(hidden)]
    pub fn changed_squares(entry: &'a Entry, indices: &[usize]) -> Result<Self> {
        let width = entry.layout().floor().width();
        let within = indices.iter().filter(|&&index| index < entry.layout().area());
        Self::changes_at(
            entry,
            &Vec::from_iter(within.map(|it| Square::new(it / width, it % width))),
        )
    }

    fn changes_at(entry: &'a Entry, changed: &[Square]) -> Result<Self> {
        let layer = Layer::changes(entry.layout(), changed)?;
        Ok(Self::layered(entry, Arc::from([layer])).look(Look::new().grid()))
    }

    /// A scene of a cheapest route over the `costs` that it was found with.
    pub fn cheapest(entry: &'a Entry, costs: &Costs<'_>, found: &Found) -> Result<Self> {
        Ok(Self::layered(entry, Arc::from([Layer::cheapest(entry.maze()?, costs, found)?])))
    }

    /// A scene of a line through `positions`, which must be within the maze's grid.
    pub fn along(entry: &'a Entry, positions: &[Position]) -> Result<Self> {
        entry.check_square()?;
        Ok(Self::layered(entry, Arc::from([Layer::route(entry.layout(), positions)?])))
    }

    /// The number of positions on the route that was given to it.
    pub(super) fn given_steps(&self) -> usize {
        self.layers.iter().map(|layer| layer.route.len()).max().unwrap_or(0)
    }

    fn layered(entry: &'a Entry, layers: Arc<[Layer]>) -> Self {
        Self { layers, is_on_picture: false, ..Self::new(entry).routes(&[]) }
    }

    /// The warning that the look's line width does not apply, if it does not.
    pub(super) fn look_warning(&self) -> Option<Advice> {
        let text = "these walls are blocks that are not laid out as cells, so the line width does not change them";
        (self.look.line_width.is_some() && !self.has_thin_walls()).then(|| Advice::new(text))
    }

    /// Refuses a look that is impossible, or that a picture cannot take.
    pub(super) fn check_look(&self) -> Result<()> {
        let Look { line_width, has_grid, spacing, .. } = self.look;
        if self.is_on_picture && (line_width.is_some() || has_grid || spacing.is_some()) {
            let message =
                "a picture keeps its own walls, so it takes no line width, grid or spacing";
            return Err(Error::unsupported(message));
        }
        if has_grid || spacing.is_some() {
            self.entry.check_square()?;
        } else if self.entry.tiled().is_some() {
            self.check_vector_size()?;
        }
        self.look.check()
    }

    pub(super) fn check_vector_size(&self) -> Result<()> {
        check_vector_area(if self.is_on_picture { 0 } else { self.layout().area() })
    }

    /// Whether the squares between cells are drawn as lines.
    pub(super) fn has_thin_walls(&self) -> bool {
        !self.is_on_picture && (self.layout().unit() == Unit::Cells || self.is_thinned)
    }

    pub(super) fn layout(&self) -> &Layout {
        self.entry.layout()
    }

    /// The width and height of the picture that it is drawn on, if it is drawn on one.
    pub(super) fn picture_size(&self) -> Option<[usize; 2]> {
        picture_size(&self.entry).filter(|_| self.is_on_picture)
    }

    /// The walks of each panel. A layer's panel has none, and nor has the bare puzzle's.
    pub(super) fn panels(&self) -> Vec<&[Walk]> {
        self.panels_of(if self.is_overlay || self.is_on_picture { usize::MAX } else { 1 })
    }

    /// The same, if each panel had up to so many walks.
    pub(super) fn panels_of(&self, together: usize) -> Vec<&[Walk]> {
        let bare = self.layers.len().max(usize::from(self.walks.is_empty()));
        std::iter::repeat_n(&[][..], bare).chain(self.walks.chunks(together)).collect()
    }
}

#[cfg(feature = "pictures")]
fn picture_size(entry: &Entry) -> Option<[usize; 2]> {
    entry.picture.as_ref().map(|picture| picture.size)
}

#[cfg(not(feature = "pictures"))]
fn picture_size(_: &Entry) -> Option<[usize; 2]> {
    None
}
