//! The rows of a grid, in the many ways that JSON can hold them.

use serde_json::value::RawValue;

use super::object::{Object, items, string};
use crate::format::symbol::Symbol;
use crate::format::symbols::Table;
use crate::message::{Error, Result};

/// What a square is written as: a value, or an object such as `{"wall": true}`.
pub(super) fn symbol(value: &RawValue) -> Option<Symbol> {
    if !value.get().starts_with('{') {
        return Symbol::of_field(&string(value).unwrap_or_else(|| value.get().to_owned()));
    }
    let square = Object::of(value)?;
    let flag = |names: &[&str]| {
        let found = square.0.iter().find(|(key, _)| names.contains(&key.trim_start_matches("is")));
        found
            .and_then(|(_, value)| symbol(value))
            .filter(|it| it.is_among("01"))
            .map(|it| it == Symbol::ONE)
    };
    let is_open = flag(&["walkable", "passable", "open", "path"]);
    let Some(is_wall) = flag(&["wall", "blocked", "obstacle", "solid"]).or(is_open.map(|it| !it))
    else {
        return symbol(square.get(&["type", "kind", "value", "symbol"])?);
    };
    Some(Symbol::Char(
        match (flag(&["start"]), flag(&["end", "exit", "goal", "finish", "target"])) {
            (Some(true), _) => 'S',
            (_, Some(true)) => 'E',
            _ if is_wall => '#',
            _ => '.',
        },
    ))
}

pub(super) fn is_square(item: &RawValue) -> bool {
    !item.get().starts_with(['[', '{']) || item.get().starts_with('{') && symbol(item).is_some()
}

/// The row that an object such as `{"cells": [1, 0, 1]}` wraps, or else `row` itself.
pub(super) fn unwrapped(row: &RawValue) -> &RawValue {
    let object = Object::of(row).filter(|it| it.get(&["width"]).is_none());
    let inner = object.and_then(|it| {
        let keys = ["cells", "row", "columns", "cols", "tiles", "squares", "values"];
        let is_row =
            |value: &&RawValue| value.get().starts_with(['[', '"']) && !value.get().contains("\\n");
        keys.iter().filter_map(|key| it.get(&[key])).find(is_row)
    });
    inner.unwrap_or(row)
}

/// Whether `squares` lie along a row, as far as they give their own positions.
pub(super) fn run_across(squares: &[&RawValue]) -> bool {
    let row = |square: &&RawValue| Some(Object::of(square)?.position("")?.numbers[0]);
    squares.first().and_then(row) == squares.get(1).or(squares.first()).and_then(row)
}

/// Each cell's four flags as bits, and the width, if `list` is rows of such cells.
pub(super) fn side_flags(list: &[&RawValue]) -> Option<(Vec<u8>, usize)> {
    let flag = |(bit, flag): (usize, &RawValue)| match flag.get() {
        "true" | "1" => Some(1 << bit),
        "false" | "0" => Some(0),
        _ => None,
    };
    let cell = |cell: &RawValue| {
        items(cell).filter(|it| it.len() == 4)?.into_iter().enumerate().map(flag).sum()
    };
    let row = |row: &&RawValue| items(row)?.into_iter().map(cell).collect::<Option<Vec<u8>>>();
    let rows: Vec<Vec<u8>> = list.iter().map(row).collect::<Option<_>>()?;
    let width = rows.first()?.len();
    (width > 1 && rows.len() > 1 && rows.iter().all(|row| row.len() == width))
        .then(|| (rows.concat(), width))
}

pub(super) fn squares(row: &[&RawValue]) -> Result<Vec<Symbol>> {
    let stray = |item: &RawValue| {
        let text: String = item.get().chars().take(20).collect();
        Error::invalid(format!("{text} is not a square"))
            .with_hint("a square is one character, or a number")
    };
    row.iter().map(|item| symbol(item).ok_or_else(|| stray(item))).collect()
}

pub(super) fn table(rows: impl Iterator<Item = Result<Vec<Symbol>>>) -> Result<Table> {
    let mut table = Table::default();
    for row in rows {
        let pushed = row.and_then(|row| table.push_even(&row));
        pushed.map_err(|error| error.after(&format!("in row {}", table.height())))?;
    }
    Ok(table)
}
