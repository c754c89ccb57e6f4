//! Finding the mazes in a JSON value, whatever its keys are called.

use std::rc::Rc;

use serde_json::value::RawValue;

use super::cells;
use super::object::{Object, items, number, pair, string};
use crate::format::ends::Draft;
use crate::format::options::Options;
use crate::format::stated::{Role, Stated};
use crate::format::symbol::Symbol;
use crate::format::symbols::{self, Table};
use crate::format::title::GLANCE;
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
        let draft = match cells::read(&items, context.width) {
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
            Some(Err(error)) if context.is_named => {
                self.found.push(Err(error.at(Place::bare(self.line, 1))))
            }
            Some(Err(_)) => {}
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
        for (key, value) in &object.0 {
            let suffixes = ["position", "point", "cell", "pos", "row", "y", "s", ""];
            let mut stems = suffixes.iter().filter_map(|suffix| key.strip_suffix(suffix));
            let Some((stem, role)) = stems.find_map(|stem| Some((stem, Role::of(stem)?))) else {
                continue;
            };
            let end = match role {
                Role::Start => &mut context.stated.start,
                Role::Exit => &mut context.stated.exit,
            };
            *end = pair(value).or_else(|| object.position(stem)).or(*end);
            context.stated.is_labelled = true;
        }
        let before = self.found.len();
        for value in GRID_KEYS.iter().filter_map(|key| object.get(&[key])) {
            self.value(value, &Context { is_named: true, ..context.clone() });
            if self.found.len() > before {
                return;
            }
        }
        context.is_named = false;
        for (_, value) in object.0.iter().filter(|(key, _)| !GRID_KEYS.contains(&key.as_str())) {
            self.value(value, &context);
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
        let is_square = |item: &&RawValue| !item.get().starts_with(['[', '{']);
        let table = if let Some(text) = string(value) {
            table(text.trim_matches(['\r', '\n']).lines().map(each))
        } else if let Some(width @ 1..) = context.width
            && list.len() > width
            && list.iter().all(|item| is_square(item) && item.get().len() <= 5)
        {
            table(list.chunks(width).map(squares))
        } else {
            let first = list.first()?;
            let is_row = |row: Vec<&RawValue>| {
                let is_text_row =
                    row.len() > 1 && string(row[0]).is_some() && symbol(row[0]).is_none();
                row.iter().all(is_square) && !is_text_row
            };
            (string(first).is_some() || items(first).is_some_and(is_row)).then_some(())?;
            table(list.iter().map(|row| match (string(row), items(row)) {
                (Some(text), _) => each(&text),
                (_, Some(row)) => squares(&row),
                _ => Err(Error::invalid("expected a row, as a list or a string")),
            }))
        };
        let table = match table {
            Ok(table) => table,
            Err(error) => return Some(Err(error)),
        };
        // Such as a list of positions.
        let is_thin = table.width().min(table.height()) <= 2;
        let is_marked = table.symbols().filter(|symbol| symbol.is_usual_mark()).count() >= 2;
        let is_wanted = context.is_named && table.width() != 2 && table.height() > 1;
        if is_thin && !is_marked && !is_wanted || !symbols::is_maze(&table, self.options) {
            return None;
        }
        Some(symbols::read(&table, self.options, &context.stated, &|_| Place::bare(self.line, 1)))
    }
}

fn symbol(value: &RawValue) -> Option<Symbol> {
    Symbol::of_field(&string(value).unwrap_or_else(|| value.get().to_owned()))
}

fn squares(row: &[&RawValue]) -> Result<Vec<Symbol>> {
    let stray = |item: &RawValue| {
        let text: String = item.get().chars().take(20).collect();
        Error::invalid(format!("{text} is not a square"))
            .with_hint("a square is one character, or a number")
    };
    row.iter().map(|item| symbol(item).ok_or_else(|| stray(item))).collect()
}

fn table(rows: impl Iterator<Item = Result<Vec<Symbol>>>) -> Result<Table> {
    let mut table = Table::default();
    for row in rows {
        let pushed = row.and_then(|row| table.push_even(&row));
        pushed.map_err(|error| error.within(&format!("row {}", table.height())))?;
    }
    Ok(table)
}
