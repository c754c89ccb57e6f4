//! Grids under a line such as `Maze grid: 7x5`, in which `#` is wall and every blank is outside.
//!
//! The writer adds that line where the rows alone could be read in another way.

use crate::format::ends::{Draft, Fallback};
use crate::format::entry::Entry;
use crate::format::excerpts::Excerpts;
use crate::format::options::Options;
use crate::format::stream::{Line, Source};
use crate::format::symbol::Symbol;
use crate::format::symbols::{Symbols, Table, are_all_outside, may_be_inverted};
use crate::maze::{BitGrid, Layout, Square, Unit};
use crate::message::{Error, Result};

const LABEL: &str = "Maze grid: ";

/// The line to write above a maze, which is empty unless its rows would leave a doubt.
pub(super) fn heading(entry: &Entry) -> Result<String> {
    let floor = entry.layout().floor();
    Ok(if is_in_doubt(entry)? {
        format!("{LABEL}{}x{}\n", floor.width(), floor.height())
    } else {
        String::new()
    })
}

fn is_in_doubt(entry: &Entry) -> Result<bool> {
    let (layout, (start, exits)) = (entry.layout(), entry.ends());
    let is_turned = entry.maze().is_ok_and(|maze| maze.special_heading().is_some());
    let (width, height) = (layout.floor().width(), layout.floor().height());
    // An arrow is no usual symbol, so a first row that has one may be taken for a title.
    let may_be_title = is_turned && start.is_some_and(|start| start.row == 0)
        || height == 1 && entry.maze().is_err();
    if may_be_title || may_be_inverted(layout) {
        return Ok(true);
    }
    let Some(outside) = layout.outside() else { return Ok(false) };
    let (mut floor, mut marks) = (layout.floor().try_clone()?, BitGrid::new(width, height)?);
    for &end in start.iter().chain(exits) {
        floor.set(end, false);
        marks.set(end, true);
    }
    let inside = |row: usize| outside.runs(row, false);
    let has_column = |col: usize| (0..height).any(|row| !outside.get(Square::new(row, col)));
    let fills_its_box = (0..height).all(|row| inside(row).next().is_some())
        && has_column(0)
        && has_column(width - 1);
    let is_dense = (0..height).any(|row| inside(row).any(|run| run.len() > 1));
    let has_walls = layout.unwalled()?.count() < layout.area() as u64;
    // A shape whose last row is open is taken for a file that was cut off.
    let has_bottom = floor.runs(height - 1, true).flatten().nth(2).is_none();
    Ok(!(has_bottom
        && fills_its_box
        && is_dense
        && has_walls
        && are_all_outside(outside, &floor, &marks)?))
}

/// The width and the height on such a line.
pub(super) fn size(text: &str) -> Option<(usize, usize)> {
    let (width, height) = text.trim().strip_prefix(LABEL)?.split_once('x')?;
    Some((width.parse().ok()?, height.parse().ok()?))
}

/// Reads the rows below `heading`, which is at the cursor.
pub(super) fn read(
    input: &mut Source<'_>,
    heading: &Line,
    (width, height): (usize, usize),
    options: &Options,
) -> Result<Draft> {
    input.consume(heading);
    Layout::check_size(width, height, Unit::Squares).map_err(|error| error.at(heading.place()))?;
    let indent = heading.text.chars().take_while(|c| c.is_whitespace()).count();
    let (mut table, mut excerpts, mut line) =
        (Table::default(), Excerpts::with_width(width), heading.clone());
    let misfit = |what: &str| {
        Error::invalid(format!("the maze has {what} rows than the {height} that this line gives"))
            .with_hint("mend the size, which is the width and then the height")
            .at(heading.place())
    };
    while table.height() < height {
        input.take_line(&mut line)?.then_some(()).ok_or_else(|| misfit("fewer"))?;
        excerpts.push(&line)?;
        let mut row: Vec<Symbol> = Symbol::each(line.text.trim_end()).skip(indent).collect();
        if row.len() > width {
            return Err(Table::uneven(row.len(), width).at(line.place()));
        }
        row.resize(width, Symbol::BLANK);
        table.push(&row)?;
    }
    if input.next_line(&mut line)? && line.text.trim_start().starts_with(['#', '.']) {
        return Err(misfit("more"));
    }
    let mut walls =
        if options.walls.is_empty() { vec![Symbol::Char('#')] } else { table.named_walls(options) };
    walls.retain(|&wall| options.costs.named(wall).is_none());
    let layout = Layout::new(table.grid(|it| !walls.contains(&it.symbol))?, Unit::Squares)
        .with_outside(|at| table.get(at.row(), at.col()) == Symbol::BLANK)?;
    let census = table.census();
    let squares = &|tally| Box::new(table.squares(tally)) as Box<_>;
    let place = &|square: Square| excerpts.line(square.row).at(indent + square.col);
    let symbols = Symbols { census, squares, place, options, fallback: Fallback::Corners };
    let terrain = options.costs.terrain(&layout, |at| table.get(at.row(), at.col()))?;
    let bare = Draft { line: Some(heading.number + 1), terrain, ..Draft::new(layout) };
    symbols.with_walls(walls, bare)
}
