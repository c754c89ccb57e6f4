//! One maze.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use candycorn::draw::{Length, Look, Medium, Scene, Screen};
use candycorn::internal::paint_squares;
use candycorn::tiling::{TiledMaze, Tiling};
use candycorn::{Choice, Direction, End, Entry, Format, Layout, Unit, Writer};
use numpy::{
    PyArray1, PyReadonlyArray2, PyReadwriteArray2, PyReadwriteArray3, PyUntypedArrayMethods,
};
use pyo3::prelude::*;

use crate::design::{self, ImproveOptions, SimulateOptions};
use crate::fault::{Fault, Result, worded};
use crate::routing::{self, Moving, RouteTuple};
use crate::values::{self, EndTuple, Mask, choice, end, end_tuple};
use crate::work::detached;

/// An entry whose start and exits are known. It may be tiled, and then `maze` fails.
#[pyclass(frozen, module = "candycorn._native")]
pub struct Maze(pub Entry);

/// A file's bytes, and warnings of what it could not hold.
type File = (Vec<u8>, Vec<String>);

/// The fields of the Python class `Drawing`.
#[derive(FromPyObject)]
struct Drawing {
    routes: Vec<String>,
    route: Option<Vec<[i64; 2]>>,
    overlay: bool,
    on_picture: bool,
    animate: bool,
    title: Option<String>,
    mono: bool,
    grid: bool,
    spacing: Option<f64>,
    width: Option<u32>,
    line_width: Option<f32>,
}

impl Drawing {
    fn scene<'a>(&self, entry: &'a Entry) -> Result<Scene<'a>> {
        let mut look = Look::new().spacing(self.spacing).width(self.width);
        look = look.line_width(self.line_width.map(Length::pixels));
        look = if self.mono { look.mono() } else { look };
        look = if self.grid { look.grid() } else { look };
        let scene = match &self.route {
            Some(route) => {
                let positions =
                    route.iter().map(|&[row, col]| values::position("position", row, col));
                Scene::along(entry, &positions.collect::<Result<Vec<_>>>()?)?
            }
            None => Scene::new(entry),
        };
        let mut scene = scene.routes(&values::walks(&self.routes)?).look(look);
        if self.overlay {
            scene = scene.overlay();
        }
        if let Some(title) = &self.title {
            scene = scene.title(title);
        }
        Ok(if self.on_picture { scene.on_picture()? } else { scene })
    }
}

impl Maze {
    fn maze(&self) -> Result<&candycorn::Maze> {
        Ok(self.0.maze()?)
    }

    fn identity(&self) -> (Option<&candycorn::Maze>, Option<&TiledMaze>) {
        (self.0.maze().ok(), self.0.tiled())
    }

    /// A cell that has a door is entered by it, unless the end names another.
    fn with_ends(
        layout: Layout,
        start: &EndTuple,
        exits: &[EndTuple],
        facing: Option<&str>,
    ) -> Result<Self> {
        let placed =
            |end: End| if end.side().is_some() { end } else { layout.end_at(end.position()) };
        let start = placed(end("start", start)?);
        let exits =
            exits.iter().map(|exit| end("exit", exit).map(placed)).collect::<Result<Vec<_>>>()?;
        let maze = candycorn::Maze::with_ends(layout, start, exits)?;
        Ok(Self(match facing {
            Some(facing) => maze.facing(choice("facing", facing)?).into(),
            None => maze.into(),
        }))
    }
}

#[pymethods]
impl Maze {
    #[staticmethod]
    fn from_walls(
        walls: PyReadonlyArray2<'_, u8>,
        unit: &str,
        start: EndTuple,
        exits: Vec<EndTuple>,
        facing: Option<&str>,
    ) -> Result<Self> {
        let (size, bytes) = ([walls.shape()[0], walls.shape()[1]], walls.as_slice()?);
        detached(walls.py(), || {
            let layout = values::layout(choice("unit", unit)?, size, bytes)?;
            Self::with_ends(layout, &start, &exits, facing)
        })
    }

    #[staticmethod]
    fn from_wall_bits(
        bits: PyReadonlyArray2<'_, u8>,
        start: EndTuple,
        exits: Vec<EndTuple>,
        facing: Option<&str>,
    ) -> Result<Self> {
        let (height, width, bytes) = (bits.shape()[0], bits.shape()[1], bits.as_slice()?);
        detached(bits.py(), || {
            let layout = Layout::from_bytes(Unit::Cells, width, height, bytes)?;
            Self::with_ends(layout, &start, &exits, facing)
        })
    }

    /// Rebuilds a pickled maze from what `to_json`, `name` and `picture` gave.
    #[staticmethod]
    fn restore(
        py: Python<'_>,
        json: &str,
        name: Option<&str>,
        picture: Option<&[u8]>,
    ) -> Result<Self> {
        detached(py, || {
            let maze: candycorn::Maze = serde_json::from_str(json)?;
            // The picture is read again only for where its maze lies on it.
            let source = picture.and_then(|file| {
                let reader = candycorn::Reader::new(file).self_contained().start(maze.start());
                maze.exits().fold(reader, candycorn::Reader::exit).next()?.ok()
            });
            let entry = match source {
                Some(source) => source.with_maze(maze),
                None => maze.into(),
            };
            Ok(Self(match name {
                Some(name) => entry.named(name),
                None => entry,
            }))
        })
    }

    #[staticmethod]
    fn from_graph(py: Python<'_>, graph: &str) -> Result<Self> {
        detached(py, || {
            let entry = candycorn::Reader::new(graph.as_bytes()).format(Format::Graph).next();
            Ok(Self(entry.ok_or_else(|| Fault::Argument("the graph is empty".to_owned()))??))
        })
    }

    fn to_json(&self, py: Python<'_>) -> Result<String> {
        detached(py, || Ok(serde_json::to_string(self.maze()?)?))
    }

    fn name(&self) -> Option<&str> {
        self.0.name()
    }

    fn picture(&self) -> Option<&[u8]> {
        self.0.picture_file()
    }

    fn unit(&self) -> &'static str {
        self.0.layout().unit().name()
    }

    fn tiling(&self) -> &'static str {
        self.0.tiled().map_or(Tiling::Square, TiledMaze::tiling).name()
    }

    /// The positions of the start and of each exit.
    fn positions(&self) -> Result<Vec<(usize, usize)>> {
        let positions = match self.0.tiled() {
            Some(maze) => vec![maze.start(), maze.exit()],
            None => [self.maze()?.start()].into_iter().chain(self.maze()?.exits()).collect(),
        };
        Ok(positions.iter().map(|at| (at.row(), at.col())).collect())
    }

    /// The rows and columns in the maze's unit, and then in squares.
    fn shapes(&self) -> [(usize, usize); 2] {
        [self.0.layout(), &self.0.layout().to_squares()]
            .map(|layout| (layout.height(), layout.width()))
    }

    fn ends(&self) -> Result<(EndTuple, Vec<EndTuple>)> {
        Ok((end_tuple(self.maze()?.start_end()), self.maze()?.exit_ends().map(end_tuple).collect()))
    }

    fn heading(&self) -> Result<&'static str> {
        Ok(Direction::name(self.maze()?.heading()))
    }

    fn equals(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }

    fn digest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.identity().hash(&mut hasher);
        hasher.finish()
    }

    fn key(&self, py: Python<'_>, symmetric: bool, doors: bool) -> Result<u64> {
        let likeness = values::likeness(symmetric);
        detached(py, || match doors {
            true => Ok(self.maze()?.key(likeness)?),
            false => Ok(self.maze()?.layout().without_doors()?.key(likeness)?),
        })
    }

    fn write_walls(&self, mut out: PyReadwriteArray2<'_, u8>) -> Result<()> {
        Ok(self.maze()?.layout().to_squares().write_bytes(out.as_slice_mut()?)?)
    }

    fn write_outside(&self, mut out: PyReadwriteArray2<'_, bool>) -> Result<()> {
        let layout = self.maze()?.layout();
        for ((row, col), out) in out.as_array_mut().indexed_iter_mut() {
            *out = layout.is_outside(candycorn::Position::new(row, col));
        }
        Ok(())
    }

    fn write_distances(&self, mut out: PyReadwriteArray2<'_, u32>) -> Result<()> {
        let (py, out) = (out.py(), out.as_slice_mut()?);
        detached(py, || Ok(self.0.layout().write_distances(self.maze()?.exits(), out)?))
    }

    fn write_next_moves(&self, mut out: PyReadwriteArray2<'_, u8>) -> Result<()> {
        let (py, out) = (out.py(), out.as_slice_mut()?);
        detached(py, || Ok(self.0.layout().write_next_moves(self.maze()?.exits(), out)?))
    }

    fn write_best_moves(&self, mut out: PyReadwriteArray3<'_, u8>) -> Result<()> {
        let (py, out) = (out.py(), out.as_slice_mut()?);
        detached(py, || {
            values::write_best_moves(self.0.layout(), self.maze()?.exits().collect(), out)
        })
    }

    fn write_image(
        &self,
        routes: Vec<String>,
        scale: usize,
        mut out: PyReadwriteArray3<'_, u8>,
    ) -> Result<()> {
        let (py, (pixels, _)) = (out.py(), out.as_slice_mut()?.as_chunks_mut());
        detached(py, || Ok(paint_squares(self.maze()?, &values::walks(&routes)?, scale, pixels)?))
    }

    fn text(&self, py: Python<'_>, format: Option<&str>) -> Result<String> {
        detached(py, || match self.0.tiled() {
            Some(_) => values::text(&self.0, format.or(Some("graph"))),
            None => values::text(&self.maze()?.clone().into(), format),
        })
    }

    fn solve(&self, py: Python<'_>) -> Result<(Option<u64>, Option<u64>, Option<u64>)> {
        let counts = detached(py, || match self.0.maze() {
            Ok(maze) => Ok(candycorn::internal::solve_on_two_threads(maze)?),
            Err(_) => Ok(self.0.solve()?),
        })?;
        Ok((counts.left(), counts.right(), counts.shortest()))
    }

    /// The positions of a route, as row, column, row, column and so on.
    fn route<'py>(&self, py: Python<'py>, walk: &str) -> Result<Bound<'py, PyArray1<i32>>> {
        let numbers = detached(py, || {
            let mut numbers = Vec::new();
            for position in self.maze()?.route(choice("walk", walk)?)? {
                numbers
                    .try_reserve(2)
                    .map_err(|cause| candycorn::Error::from(std::io::Error::from(cause)))?;
                numbers.extend([position.row() as i32, position.col() as i32]);
            }
            Ok(numbers)
        })?;
        Ok(PyArray1::from_vec(py, numbers))
    }

    fn waypoints(&self, py: Python<'_>) -> Result<Option<Vec<(usize, usize)>>> {
        let corners = detached(py, || Ok(self.0.waypoints()?))?;
        Ok(corners.map(|it| it.iter().map(|at| (at.row(), at.col())).collect()))
    }

    fn cheapest<'py>(&self, py: Python<'py>, moving: Moving) -> Result<RouteTuple<'py>> {
        routing::through(py, self.maze()?, &moving)
    }

    fn measures(&self, py: Python<'_>) -> Result<String> {
        detached(py, || Ok(serde_json::to_string(&self.0.measures(self.0.solve()?)?)?))
    }

    fn simulate(&self, py: Python<'_>, crowd: SimulateOptions) -> Result<design::Simulated> {
        design::simulate(py, self.maze()?, &crowd)
    }

    fn improve(
        &self,
        py: Python<'_>,
        brief: ImproveOptions,
        keep: Option<&Mask>,
    ) -> Result<(Self, String)> {
        let improvement = design::improve(py, self.maze()?, &brief, keep)?;
        let report = serde_json::to_string(&improvement)?;
        Ok((Self(self.0.with_maze(improvement.maze().clone())), report))
    }

    fn encode(&self, py: Python<'_>, format: Option<&str>, path: PathBuf) -> Result<File> {
        let format = match format {
            Some(name) => choice("format", name)?,
            None => Format::for_path(path, self.0.layout().unit()).map_err(|error| {
                Fault::Argument(format!("{error}, or for a drawing in .svg, .pdf or .gif"))
            })?,
        };
        detached(py, || {
            let mut writer = Writer::with_count(Vec::new(), format, 1);
            writer.write(&self.0)?;
            let notes = writer.warnings().iter().map(worded).collect();
            Ok((writer.into_inner(), notes))
        })
    }

    fn draw(&self, py: Python<'_>, medium: &str, drawing: Drawing) -> Result<File> {
        detached(py, || {
            let (scene, mut bytes) = (drawing.scene(&self.0)?, Vec::new());
            let medium = choice("medium", medium)?;
            match medium {
                Medium::Svg if drawing.animate => scene.write_animated_svg(&mut bytes)?,
                _ => scene.write(medium, &mut bytes)?,
            }
            Ok((bytes, scene.warnings(medium).iter().map(worded).collect()))
        })
    }

    fn show(&self, py: Python<'_>, columns: usize, rows: usize) -> Result<String> {
        detached(py, || Ok(Scene::new(&self.0).routes(&[]).to_text(Screen::new(columns, rows))?))
    }
}
