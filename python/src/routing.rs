//! Cheapest routes, over arrays of costs or through a block's own mazes.

use std::borrow::Cow;
use std::sync::{Mutex, PoisonError};

use candycorn::route::{Costs, Found, Router, Rules};
use candycorn::{Direction, Layout, Maze};
use numpy::{PyArray1, PyReadonlyArray3, PyReadwriteArrayDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::arrays::Mazes;
use crate::batch::Block;
use crate::fault::Result;
use crate::values::choice;
use crate::work::detached;

/// The fields of the Python class `Moving`.
#[derive(FromPyObject)]
pub struct Moving {
    diagonal: bool,
    corners: u8,
    turn: f64,
    facing: Option<String>,
    nearest: bool,
}

/// Maps of costs, as (maps, rows, cols). There is one for each maze, or one for all.
#[derive(FromPyObject)]
pub enum Numbers<'py> {
    Bytes(PyReadonlyArray3<'py, u8>),
    Singles(PyReadonlyArray3<'py, f32>),
    Doubles(PyReadonlyArray3<'py, f64>),
}

type Map<'a> = (Layout, Costs<'a>);
type MakeMap<'a> = Box<dyn Fn(usize) -> candycorn::Result<Map<'a>> + Sync + 'a>;

/// Where the map of each maze comes from.
enum Maps<'a> {
    Walls,
    Shared(Map<'a>),
    Own(MakeMap<'a>),
}

impl<'a> Maps<'a> {
    /// Also returns the squares in a map, or 0 if the maps are the block's walls.
    fn of(py: Python<'_>, numbers: Option<&'a Numbers<'_>>) -> Result<(Self, usize)> {
        fn maker<'a, T>(array: &'a PyReadonlyArray3<'_, T>) -> Result<(MakeMap<'a>, &'a [usize])>
        where
            T: candycorn::route::Number + numpy::Element + Sync,
        {
            let (numbers, shape) = (array.as_slice()?, array.shape());
            let area = shape[1] * shape[2];
            Ok((
                Box::new(move |index| {
                    Costs::of_numbers(shape[2], &numbers[index * area..][..area])
                }),
                shape,
            ))
        }
        let (make, shape) = match numbers {
            None => return Ok((Self::Walls, 0)),
            Some(Numbers::Bytes(array)) => maker(array)?,
            Some(Numbers::Singles(array)) => maker(array)?,
            Some(Numbers::Doubles(array)) => maker(array)?,
        };
        let maps = if shape[0] == 1 {
            Self::Shared(detached(py, || Ok(make(0)?))?)
        } else {
            Self::Own(make)
        };
        Ok((maps, shape[1] * shape[2]))
    }

    fn get(&self, mazes: &Mazes<'_>, index: usize) -> Result<Cow<'_, Map<'a>>> {
        Ok(match self {
            Self::Walls => Cow::Owned((mazes.layout(index)?, Costs::default())),
            Self::Shared(map) => Cow::Borrowed(map),
            Self::Own(make) => Cow::Owned(make(index)?),
        })
    }
}

/// Routers, each of which keeps its map prepared for whichever thread takes it next.
struct Routers {
    rules: Rules,
    facing: Option<Direction>,
    idle: Mutex<Vec<Router>>,
}

impl Routers {
    fn new(moving: &Moving) -> Result<Self> {
        let rules = Rules::new().diagonal(moving.diagonal).corners(moving.corners);
        let rules = rules.turn(moving.turn).nearest(moving.nearest);
        let facing = moving.facing.as_ref().map(|name| choice("facing", name)).transpose()?;
        Ok(Self { rules, facing, idle: Mutex::new(vec![Router::new(rules)?]) })
    }

    fn with<T>(&self, work: impl FnOnce(&mut Router) -> candycorn::Result<T>) -> Result<T> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let taken = idle().pop();
        let mut router = taken.map_or_else(|| Router::new(self.rules), Ok)?;
        let done = work(&mut router)?;
        idle().push(router);
        Ok(done)
    }

    fn route(&self, maze: Maze, costs: &Costs<'_>) -> Result<Found> {
        let maze = self.facing.into_iter().fold(maze, Maze::facing);
        self.with(|router| router.route(&maze, costs))
    }

    fn route_in(&self, maps: &Maps<'_>, mazes: &Mazes<'_>, index: usize) -> Result<Found> {
        let (layout, costs) = &*maps.get(mazes, index)?;
        self.route(mazes.maze_on(layout.clone(), index)?, costs)
    }
}

/// The cost, the positions as row, column, row and so on, whether it arrives, its turns and the
/// number of places that were expanded.
pub type RouteTuple<'py> = (f64, Bound<'py, PyArray1<i32>>, bool, f64, u64);

fn tuple<'py>(py: Python<'py>, found: &Found) -> RouteTuple<'py> {
    let numbers = found.positions().iter().flat_map(|at| [at.row() as i32, at.col() as i32]);
    let cost = found.cost().unwrap_or(f64::INFINITY);
    (cost, PyArray1::from_iter(py, numbers), found.arrives(), found.turns(), found.expanded())
}

pub fn through<'py>(py: Python<'py>, maze: &Maze, moving: &Moving) -> Result<RouteTuple<'py>> {
    let found = detached(py, || Routers::new(moving)?.route(maze.clone(), &Costs::default()))?;
    Ok(tuple(py, &found))
}

/// The route of a block's first maze.
#[pyfunction]
pub fn route<'py>(
    py: Python<'py>,
    moving: Moving,
    block: &Block,
    costs: Numbers<'_>,
) -> Result<RouteTuple<'py>> {
    let (routers, (maps, _)) = (Routers::new(&moving)?, Maps::of(py, Some(&costs))?);
    let found = block.with_mazes(py, |mazes| detached(py, || routers.route_in(&maps, mazes, 0)))?;
    Ok(tuple(py, &found))
}

#[pyfunction]
pub fn route_costs(
    moving: Moving,
    block: &Block,
    costs: Option<Numbers<'_>>,
    out: PyReadwriteArrayDyn<'_, f64>,
) -> Result<()> {
    let (routers, (maps, area)) = (Routers::new(&moving)?, Maps::of(out.py(), costs.as_ref())?);
    block.fill_each_of(area, out, |mazes, index, out| {
        out[0] = routers.route_in(&maps, mazes, index)?.cost().unwrap_or(f64::INFINITY);
        Ok(())
    })
}

#[pyfunction]
pub fn cost_fields(
    moving: Moving,
    block: &Block,
    costs: Option<Numbers<'_>>,
    out: PyReadwriteArrayDyn<'_, f64>,
) -> Result<()> {
    let (routers, (maps, area)) = (Routers::new(&moving)?, Maps::of(out.py(), costs.as_ref())?);
    block.fill_each_of(area, out, |mazes, index, out| {
        let ((layout, costs), exits) = (&*maps.get(mazes, index)?, mazes.exits(index)?);
        routers.with(|router| router.write_costs(layout, costs, &exits, out))
    })
}
