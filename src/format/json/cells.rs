//! Cells as JSON objects that name their four walls.

use serde_json::value::RawValue;

use super::object::{Object, items};
use crate::format::cell_list::CellList;
use crate::format::ends::Draft;
use crate::maze::{Gaps, Layout, Unit};
use crate::message::{Advice, Error, Result};

/// In the order of the wall bits.
const SIDES: [[&str; 4]; 4] = [
    ["top", "north", "up", "n"],
    ["right", "east", "right", "e"],
    ["bottom", "south", "down", "s"],
    ["left", "west", "left", "w"],
];

/// A cell's wall bits, from its own keys or from its `walls`.
fn walls(cell: &Object<'_>) -> Option<u8> {
    let flags = match cell.get(&["walls"]) {
        Some(inner) if inner.get().starts_with('{') => return walls(&Object::of(inner)?),
        Some(inner) => items(inner).filter(|flags| flags.len() == 4)?,
        None => {
            let side = |names: &[&str; 4]| {
                let is_it = |key: &str| {
                    names.contains(&key.trim_start_matches("has").replace("wall", "").as_str())
                };
                cell.0.iter().find(|(key, _)| is_it(key)).map(|member| member.1)
            };
            SIDES.iter().map(side).collect::<Option<_>>()?
        }
    };
    let bit = |(index, flag): (usize, &&RawValue)| match flag.get() {
        "true" | "1" => Some(1 << index),
        "false" | "0" => Some(0),
        _ => None,
    };
    flags.iter().enumerate().map(bit).sum()
}

/// The maze, if `list` is rows of cells, or is cells that give their positions or fill rows of `width`.
pub(super) fn read(list: &[&RawValue], width: Option<usize>) -> Option<Result<Draft>> {
    let first_row = items(list.first()?);
    let first = Object::of(first_row.as_deref().unwrap_or(list).first()?)?;
    walls(&first)?;
    let gather = || {
        let mut cells = CellList::default();
        let mut push = |cell: &RawValue, place: Option<[usize; 2]>| {
            let cell = Object::of(cell).and_then(|it| Some((walls(&it)?, it.position(""))));
            let (walls, stated) =
                cell.ok_or_else(|| Error::invalid("a cell does not give its four walls"))?;
            // A list of columns says so by its cells' own positions, which may count from 1.
            let base = first.position("").map_or(0, |it| it.numbers[0].min(it.numbers[1]).min(1));
            let stated = stated.map(|pair| pair.numbers.map(|number| number.saturating_sub(base)));
            let missing = || Error::invalid("a cell does not give its position");
            cells.push(stated.or(place).ok_or_else(missing)?, walls, 0)
        };
        for (index, item) in list.iter().enumerate() {
            match items(item) {
                Some(row) => {
                    (0..).zip(row).try_for_each(|(col, cell)| push(cell, Some([index, col])))?
                }
                None => push(item, width.filter(|&it| it > 0).map(|it| [index / it, index % it]))?,
            }
        }
        Ok(cells)
    };
    Some(gather().and_then(draft))
}

fn draft(cells: CellList) -> Result<Draft> {
    let [height, width] = cells.extent;
    let cells = cells.into_sorted(|row, col| format!("{row},{col}")).map_err(Error::unplaced)?;
    let layout = |flip: u8| {
        let by_row: Vec<u8> = cells.iter().map(|cell| cell.walls ^ flip).collect();
        // Some programs list columns, or call the column `i`. Only one way can the walls agree.
        Layout::from_bytes(Unit::Cells, width, height, &by_row).or_else(|error| {
            let turned = (0..width * height).map(|at| by_row[at % height * width + at / height]);
            Layout::from_bytes(Unit::Cells, height, width, &Vec::from_iter(turned)).or(Err(error))
        })
    };
    let plain = layout(0)?;
    if width.min(height) < 2 || !Gaps::of(&plain).is_mostly_open() {
        return Ok(Draft::new(plain));
    }
    let warning =
        Advice::new("read true as an opening, since it is false all round the outer wall");
    Ok(Draft { warnings: vec![warning], ..Draft::new(layout(15)?) })
}
