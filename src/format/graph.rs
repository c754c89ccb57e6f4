//! Any maze as NetworkX's node-link JSON, one to a line. It is how a tiled maze is stored.
//!
//! What version 1 writes must always be read. `docs/formats.md` describes it.

use std::collections::HashSet;
use std::io::Write;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::codec::Note;
use super::ends::Draft;
use super::entry::Entry;
use super::excerpts::check_growth;
use super::kind::Format;
use super::stream::MOST_HELD_BYTES;
use crate::maze::{Direction, End, Layout, Maze, Position, Unit};
use crate::message::{Error, Result};
use crate::system::memory;
use crate::tiling::{TiledEnd, TiledMaze, Tiles, Tiling};

/// How each line that we write begins.
pub(super) const BEGINNING: &[u8] =
    br#"{"directed":false,"multigraph":false,"graph":{"candycorn":"#;
const VERSION: u64 = 1;
/// A node and its edge take more than 50 bytes, so more nodes than this could not be read back.
const MOST_NODES: usize = MOST_HELD_BYTES / 50;

#[derive(Serialize, Deserialize)]
struct File {
    directed: bool,
    multigraph: bool,
    graph: About,
    nodes: Vec<Node>,
    /// NetworkX called these links before 3.4.
    #[serde(alias = "links")]
    edges: Vec<Edge>,
}

#[derive(Serialize, Deserialize)]
struct About {
    candycorn: u64,
    tiling: Tiling,
    unit: Unit,
    size: [usize; 2],
    #[serde(default, skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    start: usize,
    exits: Vec<usize>,
    /// The start and then each exit.
    doors: Vec<Door>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    facing: Option<Direction>,
    /// The squares that are beyond the outline. A cell that is has no node.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    outside: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
struct Door {
    node: usize,
    /// `None` where the node itself is the end.
    side: Option<usize>,
}

#[derive(Serialize, Deserialize)]
struct Node {
    id: usize,
    #[serde(skip_deserializing)]
    x: f64,
    #[serde(skip_deserializing)]
    y: f64,
}

#[derive(Serialize, Deserialize)]
struct Edge {
    source: usize,
    target: usize,
}

impl File {
    fn new(tiling: Tiling, unit: Unit, size: [usize; 2], doors: Vec<Door>) -> Self {
        let (start, mut exits) =
            (doors[0].node, Vec::from_iter(doors[1..].iter().map(|it| it.node)));
        exits.dedup();
        let (name, facing, outside, nodes, edges) = Default::default();
        let graph = About {
            candycorn: VERSION,
            tiling,
            unit,
            size,
            name,
            start,
            exits,
            doors,
            facing,
            outside,
        };
        Self { directed: false, multigraph: false, graph, nodes, edges }
    }

    fn add(
        &mut self,
        id: usize,
        [x, y]: [f64; 2],
        joined: impl Iterator<Item = usize>,
    ) -> Result<()> {
        if self.nodes.len() == MOST_NODES {
            return Err(too_large());
        }
        let [x, y] = [x, y].map(|it| (it * 1000.0).round() / 1000.0);
        memory::push(&mut self.nodes, Node { id, x, y })?;
        let mut later = joined.filter(|&target| target > id);
        later.try_for_each(|target| memory::push(&mut self.edges, Edge { source: id, target }))
    }

    fn of_tiled(maze: &TiledMaze) -> Result<Self> {
        let doors = [maze.start, maze.exit].map(|end| Door { node: end.cell, side: end.door });
        let mut file = Self::new(maze.tiling(), Unit::Cells, maze.tiles.size(), doors.into());
        for cell in 0..maze.cells() {
            file.add(cell, maze.tiles.point(maze.tiles.centre(cell)), maze.passages(cell))?;
        }
        Ok(file)
    }

    fn of_square(maze: &Maze) -> Result<Self> {
        let (layout, width) = (maze.layout(), maze.layout().width());
        let id = |at: Position| at.row() * width + at.col();
        let door =
            |end: End| Door { node: id(end.position()), side: end.side().map(|it| it as usize) };
        let doors = [maze.start_end()].into_iter().chain(maze.exit_ends()).map(door).collect();
        let mut file = Self::new(Tiling::Square, layout.unit(), [width, layout.height()], doors);
        file.graph.facing = maze.given_heading();
        for at in (0..width * layout.height()).map(|id| Position::new(id / width, id % width)) {
            if layout.is_floor(at) {
                file.add(
                    id(at),
                    [at.col() as f64, at.row() as f64],
                    later_passages(layout, at).map(id),
                )?;
            } else if layout.unit() != Unit::Cells && layout.is_outside(at) {
                memory::push(&mut file.graph.outside, id(at))?;
            }
        }
        Ok(file)
    }

    fn into_tiled(self) -> Result<TiledMaze> {
        let About { tiling, size, ref doors, .. } = self.graph;
        let count = Tiles::count_for(tiling, size)?;
        if self.nodes.len() != count {
            return Err(Error::invalid(format!(
                "its size has {count} cells, but it has {} nodes",
                self.nodes.len()
            )));
        }
        let mut maze = TiledMaze::walled(Arc::new(Tiles::new(tiling, size)?))?;
        for &Edge { source, target } in &self.edges {
            if source.max(target) >= count || !maze.join(source, target) {
                return Err(Error::invalid(format!(
                    "the nodes {source} and {target} do not touch"
                )));
            }
        }
        let end = |door: &Door| TiledEnd { cell: door.node, door: door.side };
        match &doors[..] {
            [start, exit] => maze.with_ends(end(start), end(exit)),
            _ => Err(Error::invalid("a tiled maze has one start and one exit")),
        }
    }

    fn into_square(self, length: usize) -> Result<Maze> {
        let About { unit, size: [width, height], ref doors, facing, ref outside, .. } = self.graph;
        Layout::check_size(width, height, unit)?;
        check_growth(width, height, length)?;
        let position = |id: usize| Position::new(id / width, id % width);
        let set = |ids: &mut dyn Iterator<Item = usize>| {
            HashSet::<Position>::from_iter(ids.map(position))
        };
        let (floor, outside) =
            (set(&mut self.nodes.iter().map(|it| it.id)), set(&mut outside.iter().copied()));
        let edge = |it: &Edge| [it.source.min(it.target), it.source.max(it.target)].map(position);
        let edges: HashSet<[Position; 2]> = self.edges.iter().map(edge).collect();
        let layout = if unit == Unit::Cells {
            let is_open = |at: Position, side: Direction| match side {
                Direction::East => edges.contains(&[at, Position::new(at.row(), at.col() + 1)]),
                Direction::South => edges.contains(&[at, Position::new(at.row() + 1, at.col())]),
                Direction::North | Direction::West => false,
            };
            Layout::from_cells(width, height, is_open)?.with_outside(|at| !floor.contains(&at))?
        } else {
            let squares = Layout::from_squares(width, height, |at| floor.contains(&at))?;
            squares.with_outside(|at| outside.contains(&at))?.counted_in(unit)
        };
        let passages =
            floor.iter().flat_map(|&at| later_passages(&layout, at).map(move |next| [at, next]));
        if !floor.iter().all(|&at| layout.is_floor(at)) || passages.collect::<HashSet<_>>() != edges
        {
            return Err(Error::invalid(
                "its edges are not those of its nodes on a grid of its size",
            ));
        }
        let end = |door: &Door| match door.side.map(|side| Direction::ALL.get(side)) {
            None => Ok(End::from(position(door.node))),
            Some(Some(&side)) => Ok(End::door(position(door.node), side)),
            Some(None) => Err(Error::invalid("a square has no such side")),
        };
        let ends = doors.iter().map(end).collect::<Result<Vec<End>>>()?;
        let maze = Maze::with_ends(layout, ends[0], ends[1..].iter().copied())?;
        Ok(facing.into_iter().fold(maze, Maze::facing))
    }
}

/// The positions east and south of `at` that can be stepped to.
fn later_passages(layout: &Layout, at: Position) -> impl Iterator<Item = Position> + '_ {
    let steps = [
        (Direction::East, Position::new(at.row(), at.col() + 1)),
        (Direction::South, Position::new(at.row() + 1, at.col())),
    ];
    steps
        .into_iter()
        .filter(move |&(way, next)| layout.is_open(at, way) && layout.is_floor(next))
        .map(|it| it.1)
}

fn too_large() -> Error {
    Error::limit("as a graph, the maze would be past the limit of 128 MiB")
}

pub(super) fn write(entry: &Entry, out: &mut dyn Write) -> Result<Note> {
    let mut file = match entry.tiled() {
        Some(maze) => File::of_tiled(maze)?,
        None => File::of_square(entry.maze()?)?,
    };
    file.graph.name = entry.name().map(str::to_owned);
    memory::check_room(100 * file.nodes.len())?;
    let mut line = serde_json::to_vec(&file).map_err(std::io::Error::from)?;
    if line.len() > MOST_HELD_BYTES {
        return Err(too_large());
    }
    check_growth(file.graph.size[0], file.graph.size[1], line.len())?;
    line.push(b'\n');
    out.write_all(&line)?;
    Ok(None)
}

/// The maze in one JSON value, or `None` if that is no graph of ours.
pub(super) fn read(json: &str) -> Option<Result<Draft>> {
    #[derive(Deserialize)]
    struct Ours {
        graph: Version,
    }
    #[derive(Deserialize)]
    struct Version {
        candycorn: serde_json::Value,
    }
    let version = serde_json::from_str::<Ours>(json).ok()?.graph.candycorn;
    if version.as_u64().is_some_and(|version| version > VERSION) {
        let error = Error::unsupported(format!(
            "this graph file has version {version}, which is from a later candycorn"
        ));
        return Some(Err(error.with_hint("upgrade to open it")));
    }
    let damaged = |error: Error| match error.kind() {
        crate::ErrorKind::Limit => error,
        _ => Error::invalid(format!("this graph file is damaged: {}", error.message())),
    };
    Some(draft(json).map_err(damaged))
}

fn draft(json: &str) -> Result<Draft> {
    let mut file: File =
        serde_json::from_str(json).map_err(|error| Error::invalid(error.to_string()))?;
    let About { candycorn, start, ref exits, ref doors, .. } = file.graph;
    let mut named = Vec::from_iter(doors.iter().skip(1).map(|door| door.node));
    named.dedup();
    if candycorn != VERSION || doors.first().map(|door| door.node) != Some(start) || named != *exits
    {
        return Err(Error::invalid(
            "its version, or its start and exits, are not those of its doors",
        ));
    }
    let name = file.graph.name.take();
    let draft = match file.graph.tiling {
        Tiling::Square => Draft::of_maze(&file.into_square(json.len())?),
        _ => Draft::of_tiled(file.into_tiled()?)?,
    };
    Ok(Draft { name, format: Some(Format::Graph), ..draft })
}
