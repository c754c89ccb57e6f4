//! One maze of a file, with what the file says about it.

use std::sync::{Arc, LazyLock};

use super::costs::Terrain;
use super::kind::Format;
use crate::maze::{Direction, Exits, Layout, Maze, Position, Square};
use crate::message::{Advice, Error, Result};
use crate::rank::{Key, Measures, Order};
use crate::route::{Costs, Found};
use crate::solve::Counts;
use crate::tiling::TiledMaze;

/// A layout as it was read: its name, any warnings, and its ends if they were found.
///
/// A drawing without ends can still be converted and shown, so reading it is no error; asking for
/// its [`maze`](Entry::maze) is. To write or draw a maze of your own, use `Entry::from(maze)`.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) content: Result<Maze, Box<Unfinished>>,
    pub(super) format: Option<Format>,
    pub(super) number: u64,
    pub(super) name: Option<String>,
    pub(super) warnings: Vec<Advice>,
    /// One more warning, which holds only if there is no route.
    pub(super) doubt: Option<Arc<Advice>>,
    pub(super) terrain: Option<Box<Terrain>>,
    /// The picture that it was read from.
    #[cfg(feature = "pictures")]
    pub(crate) picture: Option<Box<crate::picture::Picture>>,
    /// The layout that its picture shows, once it may have another.
    #[cfg(feature = "pictures")]
    pub(crate) as_pictured: Option<Box<Layout>>,
}

/// What is no whole maze of square cells: a layout that lacks an end, or a tiled maze.
#[derive(Debug)]
pub(super) struct Unfinished {
    pub layout: Layout,
    pub start: Option<Square>,
    /// Sorted.
    pub exits: Exits,
    pub why: Error,
    pub tiled: Option<Arc<TiledMaze>>,
}

impl Clone for Unfinished {
    fn clone(&self) -> Self {
        let (layout, exits) = (self.layout.clone(), self.exits.clone());
        Self {
            layout,
            start: self.start,
            exits,
            why: self.why.duplicate(),
            tiled: self.tiled.clone(),
        }
    }
}

impl Entry {
    #[inline]
    pub(super) fn of(content: Result<Maze, Box<Unfinished>>) -> Self {
        Self {
            content,
            format: None,
            number: 1,
            name: None,
            warnings: Vec::new(),
            doubt: None,
            terrain: None,
            #[cfg(feature = "pictures")]
            picture: None,
            #[cfg(feature = "pictures")]
            as_pictured: None,
        }
    }

    /// `size` is the maze's [size as a layout](TiledMaze::size_as_layout).
    pub(super) fn of_tiled(maze: Arc<TiledMaze>, size: Layout) -> Self {
        let why = Error::unsupported(format!(
            "this needs square cells, and the maze's tiling is {}",
            maze.tiling()
        ))
        .with_hint("a tiled maze can be solved, ranked, drawn into a file and stored as a graph");
        let (start, exits) = Default::default();
        Self::of(Err(Box::new(Unfinished { layout: size, start, exits, why, tiled: Some(maze) })))
    }

    /// The maze, if its cells are not square.
    pub fn tiled(&self) -> Option<&TiledMaze> {
        self.content.as_ref().err()?.tiled.as_deref()
    }

    /// Fails as [`Entry::maze`] does, but only for a tiled maze.
    pub fn check_square(&self) -> Result<()> {
        self.tiled().map_or(Ok(()), |_| self.maze().map(drop))
    }

    /// Fails as [`Entry::maze`] does, but not for a tiled maze.
    pub fn check_ends(&self) -> Result<()> {
        if self.tiled().is_some() { Ok(()) } else { self.maze().map(drop) }
    }

    /// The three counts, in any tiling. It fails as [`Entry::check_ends`] does, or if memory runs out.
    pub fn solve(&self) -> Result<Counts> {
        self.tiled().map_or_else(|| self.maze()?.try_solve(), TiledMaze::solve)
    }

    /// The measures, given its `counts`. It fails as [`Entry::solve`] does.
    pub fn measures(&self, counts: Counts) -> Result<Measures> {
        match self.tiled() {
            Some(maze) => Measures::of_tiled(maze, counts),
            None => Measures::try_of(self.maze()?, counts),
        }
    }

    /// Its place in `order`, given its `counts`. It fails as [`Entry::solve`] does.
    pub fn key(&self, order: Order, counts: Counts) -> Result<Key> {
        match self.tiled() {
            Some(_) => Ok(order.key_by(&self.measures(counts)?)),
            None => order.try_key(self.maze()?, counts),
        }
    }

    /// The maze.
    ///
    /// # Errors
    ///
    /// If its start or its exit was not found, or if it is [tiled](Entry::tiled); the error says why.
    #[inline]
    pub fn maze(&self) -> Result<&Maze> {
        self.content.as_ref().map_err(|unfinished| unfinished.why.duplicate())
    }

    /// Like [`Entry::maze`], by value.
    ///
    /// # Errors
    ///
    /// If its start or its exit was not found.
    pub fn into_maze(self) -> Result<Maze> {
        self.content.map_err(|unfinished| unfinished.why)
    }

    /// The walls and floor. For a tiled maze, this has only its size, and every wall stands.
    pub fn layout(&self) -> &Layout {
        self.content.as_ref().map_or_else(|unfinished| &unfinished.layout, Maze::layout)
    }

    /// The format that it was read from, if it was read.
    pub fn format(&self) -> Option<Format> {
        self.format
    }

    /// Its place in its file, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The title above it.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// What its positions cost. That is 1, unless the reader was [told of costs](crate::Reader::cost).
    pub fn costs(&self) -> &Costs<'static> {
        static EVEN: LazyLock<Costs<'static>> = LazyLock::new(Costs::default);
        self.terrain.as_ref().map_or(&EVEN, |terrain| &terrain.costs)
    }

    /// Whether it is a row of a Moving AI scenario, whose routes have eight moves.
    pub fn is_scenario(&self) -> bool {
        self.terrain.as_ref().is_some_and(|terrain| terrain.is_scenario)
    }

    /// The length that a scenario gives for its route, unless its ends were replaced.
    pub fn published_length(&self) -> Option<f64> {
        self.terrain.as_ref()?.published
    }

    /// The same entry under another name.
    #[must_use]
    pub fn named(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    /// An entry for `maze`, which was made from this one. It has this one's name and, if it has the
    /// same size, its picture.
    #[must_use]
    pub fn with_maze(&self, maze: Maze) -> Self {
        self.lend_to(maze.into())
    }

    /// `other`, with this one's name and, if it has the same size, its picture.
    pub(crate) fn lend_to(&self, other: Self) -> Self {
        #[cfg(feature = "pictures")]
        let size = |layout: &Layout| (layout.unit(), layout.width(), layout.height());
        Self {
            name: self.name.clone(),
            #[cfg(feature = "pictures")]
            picture: self.picture.clone().filter(|_| size(self.layout()) == size(other.layout())),
            #[cfg(feature = "pictures")]
            as_pictured: self.picture.as_ref().map(|_| {
                self.as_pictured.clone().unwrap_or_else(|| Box::new(self.layout().clone()))
            }),
            ..other
        }
    }

    /// The ends must be as [`Maze::from_squares`] needs them.
    pub(crate) fn of_parts(
        layout: Layout,
        start: Option<Square>,
        exits: &[Square],
        facing: Option<Direction>,
    ) -> Result<Self> {
        let mut exits = Exits::from(exits);
        if let (Some(start), false) = (start, exits.is_empty()) {
            let maze = Maze::from_squares(layout, start, exits)?;
            return Ok(Self::from(match facing {
                Some(facing) => maze.facing(facing),
                None => maze,
            }));
        }
        exits.sort_unstable();
        let why = Error::ends(if start.is_some() {
            "the maze has no exit"
        } else {
            "the maze has no start"
        });
        Ok(Self::of(Err(Box::new(Unfinished { layout, start, exits, why, tiled: None }))))
    }

    /// The file of the picture that it was read from.
    #[cfg(feature = "pictures")]
    pub fn picture_file(&self) -> Option<&[u8]> {
        self.picture.as_deref().map(crate::picture::Picture::file)
    }

    /// Takes its own layout to be what its picture shows, so that drawings show no edits.
    #[cfg(feature = "pictures")]
    #[doc(hidden)]
    #[must_use]
    pub fn unedited(self) -> Self {
        Self { as_pictured: None, ..self }
    }

    /// The corners of the shortest route, as pixels of the upright picture that it was read from.
    /// They are few and in the middle of the corridors, and the way between two is straight.
    ///
    /// It is `None` if the maze was not read from a picture, and empty if there is no route.
    ///
    /// # Errors
    ///
    /// If its start or its exit was not found.
    pub fn waypoints(&self) -> Result<Option<Vec<Position>>> {
        #[cfg(feature = "pictures")]
        if let Some(picture) = &self.picture {
            return picture.waypoints(self.maze()?).map(Some);
        }
        Ok(None)
    }

    /// What was assumed in reading it, for a person to check.
    pub fn warnings(&self) -> &[Advice] {
        &self.warnings
    }

    /// Adds a warning if its walls or ends were inferred and it has no route, since they may then
    /// have been misread. Finding that out takes a search.
    pub fn check_route(&mut self) {
        let Some(doubt) = self.doubt.take() else { return };
        // A maze that is too large to search fails where it is solved.
        if self.content.as_ref().is_ok_and(|maze| matches!(maze.shortest_squares(), Ok(None))) {
            self.warnings.push(Arc::unwrap_or_clone(doubt));
        }
    }

    /// [`Entry::check_route`] without the search, for a caller who has the maze's `counts`.
    #[inline]
    pub fn check_counts(&mut self, counts: Counts) {
        if let (Some(doubt), None) = (self.doubt.take(), counts.shortest()) {
            self.warnings.push(Arc::unwrap_or_clone(doubt));
        }
    }

    /// The same, for a caller who has looked for its cheapest route.
    pub fn check_found(&mut self, found: &Found) {
        self.warnings
            .extend(self.doubt.take().filter(|_| !found.arrives()).map(Arc::unwrap_or_clone));
    }

    /// "Maze 2", with the name of its `file` if that needs saying, and its own if it has one.
    pub fn caption(&self, file: Option<&str>) -> String {
        let place = match file {
            Some(file) => format!("{file}, maze {}", self.number),
            None => format!("Maze {}", self.number),
        };
        match self.name() {
            Some(name) => format!("{place}: {name}"),
            None => place,
        }
    }

    /// The start and the exits, as far as they are known.
    pub(crate) fn ends(&self) -> (Option<Square>, &[Square]) {
        match &self.content {
            Ok(maze) => (Some(maze.start_square()), maze.exit_squares()),
            Err(unfinished) => (unfinished.start, &unfinished.exits),
        }
    }
}

impl From<Maze> for Entry {
    fn from(maze: Maze) -> Self {
        Self::of(Ok(maze))
    }
}

impl From<Layout> for Entry {
    fn from(layout: Layout) -> Self {
        let why = Error::ends("the layout has no start and no exit");
        Self::of(Err(Box::new(Unfinished {
            layout,
            start: None,
            exits: Exits::new(),
            why,
            tiled: None,
        })))
    }
}

/// Fails only if memory runs out.
impl TryFrom<TiledMaze> for Entry {
    type Error = Error;

    fn try_from(maze: TiledMaze) -> Result<Self> {
        let size = maze.size_as_layout()?;
        Ok(Self::of_tiled(Arc::new(maze), size))
    }
}
