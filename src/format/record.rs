//! The facts about one solved maze, as every face reports them.

use super::entry::Entry;
use super::kind::Format;
use crate::maze::{Direction, End, Maze, Position, Unit};
use crate::message::{Advice, Choice, Result};
use crate::rank::{Measure, Measures};
use crate::solve::{Counts, Walk};
use crate::system::memory;
use crate::tiling::{TiledMaze, Tiling};

/// The facts about one solved maze. With the feature `serde`, it serialises as the command line's
/// JSON does.
///
/// ```
/// use candycorn::{Entry, Maze, Record};
///
/// let entry = Entry::from("3 1 S.E".parse::<Maze>()?);
/// let record = Record::new("-", &entry, entry.maze()?.solve())?.with_moves()?;
/// assert_eq!((record.width, record.counts.shortest()), (3, Some(3)));
/// assert_eq!(record.moves.unwrap().left.as_deref(), Some("EE"));
/// # Ok::<(), candycorn::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Record<'a> {
    /// The name of its file.
    pub file: &'a str,
    /// Its place in that file, from 1.
    pub maze: u64,
    /// Its title.
    pub name: Option<&'a str>,
    /// The format that it was read from.
    pub format: Option<Format>,
    /// The width, in `unit`.
    pub width: usize,
    /// The height, in `unit`.
    pub height: usize,
    /// What the size, the positions and the counts are in.
    pub unit: Unit,
    /// As [`Maze::start`] gives it.
    pub start: Position,
    /// As [`Maze::exits`] gives them.
    pub exits: Vec<Position>,
    /// The fields `left`, `right` and `shortest`.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub counts: Counts,
    /// Set by [`Record::with_moves`].
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub moves: Option<Moves>,
    /// For a picture, [`Entry::waypoints`]. Set by [`Record::with_moves`].
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub waypoints: Option<Vec<Position>>,
    /// A field for each measure that is not a count, and `solvable`. Set by [`Record::with_measures`].
    #[cfg_attr(feature = "serde", serde(flatten, serialize_with = "serialize_measures"))]
    pub measures: Option<Measures>,
    /// The side of the start cell that has the entrance, if the start is a door.
    pub start_door: Option<Direction>,
    /// The exits that are doors. A position of `exits` that has none is an exit by itself.
    pub exit_doors: Vec<End>,
    /// The wall followers' first heading. A tiled maze has no compass, and so none, nor any door's side.
    pub heading: Option<Direction>,
    /// The shape of its cells, unless they are square.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub tiling: Option<Tiling>,
    /// What was assumed in reading it. A face may put these in its own words.
    pub warnings: Vec<String>,
    #[cfg_attr(feature = "serde", serde(skip))]
    source: Source<'a>,
}

/// The entry of a record. Two are equal if their mazes are.
#[derive(Clone, Copy, Debug)]
struct Source<'a>(&'a Entry);

impl PartialEq for Source<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.0.maze().ok(), self.0.tiled()) == (other.0.maze().ok(), other.0.tiled())
    }
}

impl Eq for Source<'_> {}

/// One of `NESW` for each move of each walk, or `None` for a walk that never arrives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Moves {
    /// With the left hand on the wall.
    pub left: Option<String>,
    /// With the right hand on the wall.
    pub right: Option<String>,
    /// By the shortest route.
    pub shortest: Option<String>,
}

impl<'a> Record<'a> {
    /// The measures that a record has beside its counts, in the order of its fields.
    pub fn measures() -> impl Iterator<Item = Measure> {
        let is_count =
            |it: &Measure| matches!(it, Measure::Left | Measure::Right | Measure::Shortest);
        Measure::choices().iter().copied().filter(move |measure| !is_count(measure))
    }

    /// The record of `entry`, which came from `file` and whose `counts` are known.
    ///
    /// # Errors
    ///
    /// If the entry lacks its start or its exit.
    pub fn new(file: &'a str, entry: &'a Entry, counts: Counts) -> Result<Self> {
        let (maze, layout) = (entry.maze().ok(), entry.layout());
        let (start, exits) = match entry.tiled() {
            Some(tiled) => (tiled.start(), vec![tiled.exit()]),
            None => entry.maze().map(|maze| (maze.start(), maze.exits().collect()))?,
        };
        // A walk ends at a cell that is an exit, and so never reaches a door behind it.
        let doors = |maze: &Maze| {
            let is_reached =
                |end: &End| layout.square(end.position()).is_some_and(|at| !maze.is_exit(at));
            maze.exit_ends().filter(is_reached).collect()
        };
        Ok(Self {
            file,
            maze: entry.number(),
            name: entry.name(),
            format: entry.format(),
            width: layout.width(),
            height: layout.height(),
            unit: layout.unit(),
            start,
            exits,
            counts,
            moves: None,
            waypoints: None,
            measures: None,
            start_door: maze.and_then(|maze| maze.start_end().side()),
            exit_doors: maze.map(doors).unwrap_or_default(),
            heading: maze.map(Maze::heading),
            tiling: entry.tiled().map(TiledMaze::tiling),
            warnings: entry.warnings().iter().map(Advice::to_string).collect(),
            source: Source(entry),
        })
    }

    /// Adds the routes.
    ///
    /// # Errors
    ///
    /// If the maze is tiled, or if memory runs out. The moves take a byte each.
    pub fn with_moves(self) -> Result<Self> {
        let maze = self.source.0.maze()?;
        let letters = |walk: Walk| -> Result<Option<String>> {
            let Some(count) = maze.count_of(walk, self.counts)? else { return Ok(None) };
            let mut letters = memory::room_for_text(count)?;
            letters.extend(maze.route(walk)?.moves().map(Direction::letter));
            Ok(Some(letters))
        };
        // The search goes first, so that its memory is free again for the other two.
        let shortest = letters(Walk::Shortest)?;
        let moves = Moves { left: letters(Walk::Left)?, right: letters(Walk::Right)?, shortest };
        Ok(Self { moves: Some(moves), waypoints: self.source.0.waypoints()?, ..self })
    }

    /// Adds the maze's measures.
    #[must_use]
    pub fn with_measures(self, measures: Measures) -> Self {
        Self { measures: Some(measures), ..self }
    }
}

#[cfg(feature = "serde")]
fn serialize_measures<S: serde::Serializer>(
    measures: &Option<Measures>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    use serde::ser::SerializeMap;
    let mut fields = serializer.serialize_map(None)?;
    if let Some(measures) = measures {
        for measure in Record::measures() {
            fields.serialize_entry(measure.name(), &measures.get(measure))?;
        }
        fields.serialize_entry("solvable", &measures.get(Measure::Shortest).is_some())?;
    }
    fields.end()
}
