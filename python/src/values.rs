//! Small values on their way between Python and the library.

use candycorn::{Choice, End, Entry, Format, Layout, Likeness, Position, Unit, Walk, Writer};
use pyo3::prelude::*;

use crate::fault::{Fault, Result};
use crate::work::detached;

/// A row, a column and, for a door, its side.
pub type EndTuple = (i64, i64, Option<String>);

/// The value of the argument `role` that has this name.
pub fn choice<T: Choice>(role: &str, name: &str) -> Result<T> {
    T::from_name(name)
        .map_err(|error| Fault::Argument(format!("{role}={name:?} is not known: {error}")))
}

pub fn walks(names: &[String]) -> Result<Vec<Walk>> {
    names.iter().map(|name| choice("routes", name)).collect()
}

pub fn likeness(is_symmetric: bool) -> Likeness {
    if is_symmetric { Likeness::Symmetric } else { Likeness::Exact }
}

/// The maze in a format of text, which by default is that of a `.txt` file.
pub fn text(entry: &Entry, format: Option<&str>) -> Result<String> {
    let format = match format {
        Some(name) => choice("format", name)?,
        None => Format::for_path("maze.txt", entry.layout().unit())?,
    };
    if ![Format::Grid, Format::Lines, Format::Judge, Format::Graph].contains(&format) {
        return Err(Fault::Argument(
            "format= must be 'grid', 'lines', 'judge' or 'graph'".to_owned(),
        ));
    }
    let mut writer = Writer::with_count(Vec::new(), format, 1);
    writer.write(entry)?;
    Ok(String::from_utf8_lossy(&writer.into_inner()).into_owned())
}

/// Fills `out` with four flags for each position: whether each way begins a shortest route.
pub fn write_best_moves(layout: &Layout, exits: Vec<Position>, out: &mut [u8]) -> Result<()> {
    // The sums are put at the front, and spread out from the back so that none is overwritten.
    let positions = out.len() / 4;
    layout.write_best_moves(exits, &mut out[..positions])?;
    for index in (0..positions).rev() {
        let flags = [0, 1, 2, 3].map(|way| out[index] >> way & 1);
        out[4 * index..][..4].copy_from_slice(&flags);
    }
    Ok(())
}

pub fn position(role: &str, row: i64, col: i64) -> Result<Position> {
    match (row.try_into(), col.try_into()) {
        (Ok(row), Ok(col)) => Ok(Position::new(row, col)),
        _ => Err(Fault::Argument(format!(
            "the {role} ({row}, {col}) is negative; a position is (row, col), counted from 0 at the top left"
        ))),
    }
}

pub fn end(role: &str, (row, col, side): &EndTuple) -> Result<End> {
    let position = position(role, *row, *col)?;
    Ok(match side {
        Some(side) => End::door(position, choice("side", side)?),
        None => position.into(),
    })
}

pub fn end_tuple(end: End) -> EndTuple {
    let position = end.position();
    (position.row() as i64, position.col() as i64, end.side().map(|side| side.to_string()))
}

/// The layout of a byte for each square, which for cells includes the walls between them.
pub fn layout(unit: Unit, [height, width]: [usize; 2], walls: &[u8]) -> Result<Layout> {
    Ok(match unit {
        Unit::Cells => Layout::from_bytes(Unit::Squares, width, height, walls)?.to_cells()?,
        _ => Layout::from_bytes(unit, width, height, walls)?,
    })
}

/// An outline, or marks of what to keep.
#[pyclass(frozen, module = "candycorn._native")]
pub struct Mask(pub candycorn::Mask);

#[pymethods]
impl Mask {
    #[new]
    fn new(py: Python<'_>, file: &[u8]) -> Result<Self> {
        detached(py, || Ok(Self(candycorn::Mask::read(file)?)))
    }

    /// The outline that is built in under this name, if there is one.
    #[staticmethod]
    fn named(name: &str) -> Result<Option<Self>> {
        Ok(candycorn::Mask::named(name).transpose()?.map(Self))
    }
}
