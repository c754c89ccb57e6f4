//! Finding the mazes in a JSON value, whatever its keys are called.

use std::rc::Rc;

use serde_json::value::RawValue;

use super::object::{Object, items, number, string};
use super::rows::{self, is_square, squares, symbol, table};
use super::{cells, ends};
use crate::format::ends::Draft;
use crate::format::options::Options;
use crate::format::stated::Stated;
use crate::format::symbol::Symbol;
use crate::format::title::GLANCE;
use crate::format::{side_flags, tables};
use crate::message::{Error, Place, Result};

/// Where an object has one of these, its other lists are such as a solution or a distance field.
const GRID_KEYS: [&str; 11] =
    ["grid", "maze", "map", "layout", "cells", "board", "matrix", "tiles", "walls", "data", "rows"];

/// What the objects round a value say about it.
#[derive(Clone, Default)]
struct Context {
    /// It is shared, since a context is copied for every value.
    name: Option<Rc<str>>,
    stated: Stated,
    width: Option<usize>,
    /// Whether its key says that it is a maze, so that a fault in it is an error.
    is_named: bool,
}

/// The mazes in `value`, which begins on `line`.
pub(super) fn mazes(value: &RawValue, line: u64, options: &Options) -> Vec<Result<Draft>> {
    let mut search = MazeFinder { options, line, found: Vec::new() };
    search.value(value, &Context { is_named: true, ..Context::default() });
    search.found
}

struct MazeFinder<'a> {
    options: &'a Options,
    line: u64,
    found: Vec<Result<Draft>>,
}

impl MazeFinder<'_> {
    fn value(&mut self, value: &RawValue, context: &Context) {
        if let Some(object) = Object::of(value) {
            return self.object(&object, context);
        }
        let items = items(value).unwrap_or_default();
        let draft = match cells::read(&items, context.width).or_else(|| flagged_cells(&items)) {
            Some(draft) => Some(draft.map(|it| Draft { stated: context.stated.boxed(), ..it })),
            None => self.grid(value, &items, context),
        };
        match draft {
            Some(Ok(draft)) => {
                self.found.push(Ok(Draft {
                    name: context.name.as_deref().map(str::to_owned),
                    line: Some(self.line),
                    ..draft
                }));
            }
            Some(Err(error)) => self.found.push(Err(error.at(Place::bare(self.line, 1)))),
            None => {
                // A list's name would be copied to each of its mazes, however long it is.
                let name = context.name.clone().filter(|name| name.len() <= GLANCE);
                let context = &Context { name, ..context.clone() };
                for item in items.iter().filter(|item| item.get().starts_with(['[', '{'])) {
                    self.value(item, context);
                }
            }
        }
    }

    fn object(&mut self, object: &Object<'_>, outer: &Context) {
        let mut context = outer.clone();
        context.name =
            object.get(&["name", "title"]).and_then(string).map(Rc::from).or(context.name);
        context.width =
            object.get(&["width", "cols", "columns"]).and_then(number).or(context.width);
        // Beside a grid, the other members are no mazes with ends of their own.
        let depth = if object.get(&GRID_KEYS).is_some() { 2 } else { 0 };
        ends::gather(object, depth, &GRID_KEYS, &mut context.stated);
        let before = self.found.len();
        for value in GRID_KEYS.iter().filter_map(|key| object.get(&[key])) {
            self.value(value, &Context { is_named: true, ..context.clone() });
            if self.found.len() > before {
                return;
            }
        }
        context.is_named = false;
        let (mut grids, mut is_one_maze) =
            (0, context.stated.is_labelled && context.stated != outer.stated);
        for (key, value) in object.0.iter().filter(|(key, _)| !GRID_KEYS.contains(&key.as_str())) {
            let known = self.found.len();
            self.value(value, &context);
            if self.found.len() > known && value.get().starts_with('[') {
                grids += 1;
                is_one_maze |= ["v", "vertical", "east", "right"].contains(&key.as_str())
                    || key.contains("wall");
            }
        }
        // Such as one array of the walls that run across, and one of those that run down.
        if grids > 1 && is_one_maze {
            self.found.truncate(before);
            self.found.push(Err(Error::invalid(
                "this object has several arrays that make one maze, which is not read",
            )
            .with_hint("give one grid of squares, or cells that name their four walls")
            .at(Place::bare(self.line, 1))));
        }
    }

    /// The maze, if `value` is rows of squares: lists, strings, the lines of one string, or one
    /// list of a known width.
    fn grid(
        &self,
        value: &RawValue,
        list: &[&RawValue],
        context: &Context,
    ) -> Option<Result<Draft>> {
        let each = |text: &str| Ok(Symbol::each(text).collect());
        let table = if let Some(text) = string(value) {
            table(text.trim_matches(['\r', '\n']).lines().map(each))
        } else if let Some(width @ 1..) = context.width
            && list.len() > width
            && list.iter().all(|item| {
                is_square(item) && (item.get().len() <= 5 || item.get().starts_with('{'))
            })
            && rows::run_across(list)
        {
            table(list.chunks(width).map(squares))
        } else {
            let first =
                list.first().map(|row| if list.len() > 1 { rows::unwrapped(row) } else { row })?;
            let is_row = |row: Vec<&RawValue>| {
                let is_text_row =
                    row.len() > 1 && string(row[0]).is_some() && symbol(row[0]).is_none();
                row.iter().all(|item| is_square(item)) && !is_text_row && rows::run_across(&row)
            };
            (string(first).is_some() || items(first).is_some_and(is_row)).then_some(())?;
            table(list.iter().map(|row| rows::unwrapped(row)).map(|row| {
                match (string(row), items(row)) {
                    (Some(text), _) => each(&text),
                    (_, Some(row)) => squares(&row),
                    _ => Err(Error::invalid("expected a row, as a list or a string")),
                }
            }))
        };
        let table = match table {
            Ok(table) => table,
            Err(error) => return context.is_named.then_some(Err(error)),
        };
        // Such as a list of positions.
        let is_thin = table.width().min(table.height()) <= 2;
        let is_marked = table.symbols().filter(|symbol| symbol.is_usual_mark()).count() >= 2
            && (context.is_named
                || table.has(Symbol::Char('#')) && table.symbols().all(Symbol::is_usual));
        let is_wanted = context.is_named && table.width() != 2 && table.height() > 1;
        if is_thin && !is_marked && !is_wanted {
            return None;
        }
        tables::read(&table, self.options, &context.stated, &|_| Place::bare(self.line, 1))
            .transpose()
    }
}

/// The maze, if `list` is rows of cells that are each four flags. Where the flags make no maze, a
/// list of four such cells may still be a grid of four by four.
fn flagged_cells(list: &[&RawValue]) -> Option<Result<Draft>> {
    let (cells, width) = rows::side_flags(list)?;
    side_flags::read(&cells, width)
        .transpose()
        .or_else(|| (width != 4).then(|| Err(side_flags::disagreement())))
}
