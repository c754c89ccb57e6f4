//! JSON taken apart a level at a time, so that a large grid is never a tree of values.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use crate::format::stated::{AxisOrder, Pair};

pub(super) fn items(value: &RawValue) -> Option<Vec<&RawValue>> {
    serde_json::from_str(value.get()).ok()
}

pub(super) fn string(value: &RawValue) -> Option<String> {
    serde_json::from_str(value.get()).ok()
}

pub(super) fn number(value: &RawValue) -> Option<usize> {
    let text = value.get().trim_matches('"');
    text.strip_suffix(".0").unwrap_or(text).parse().ok()
}

/// An object's members in the file's order, with their keys in lower case and without `_` or `-`.
pub(super) struct Object<'a>(pub Vec<(String, &'a RawValue)>);

impl<'a> Object<'a> {
    pub fn of(value: &'a RawValue) -> Option<Self> {
        let members: BTreeMap<String, &RawValue> = serde_json::from_str(value.get()).ok()?;
        let plain = |key: &str| key.to_lowercase().replace(['_', '-', ' '], "");
        let mut members: Vec<_> = members.iter().map(|(key, &value)| (plain(key), value)).collect();
        members.sort_by_key(|(_, value)| value.get().as_ptr());
        Some(Self(members))
    }

    /// The value of the first of `keys` that it has.
    pub fn get(&self, keys: &[&str]) -> Option<&'a RawValue> {
        keys.iter().find_map(|key| self.0.iter().find(|(known, _)| known == key)).map(|it| it.1)
    }

    /// The row and the column in the keys that begin with `prefix`, such as `startrow` or `x`.
    pub fn position(&self, prefix: &str) -> Option<Pair> {
        let axis = |names: &[&str]| {
            names.iter().find_map(|it| number(self.get(&[&format!("{prefix}{it}")])?))
        };
        let numbers =
            [axis(&["row", "r", "y", "i", "z"])?, axis(&["col", "column", "c", "x", "j"])?];
        Some(Pair { numbers, order: Some(AxisOrder::RowFirst) })
    }
}

/// A position, as two numbers or as an object.
pub(super) fn pair(value: &RawValue) -> Option<Pair> {
    match items(value).as_deref() {
        Some([first, second]) => {
            Some(Pair { numbers: [number(first)?, number(second)?], order: None })
        }
        Some([only]) => pair(only),
        None if value.get().starts_with('"') => {
            let words = value.get().trim_matches(['"', '(', ')']).split([',', ' ']);
            let numbers = words.filter(|word| !word.is_empty()).map(|word| word.parse().ok());
            let numbers: Vec<usize> = numbers.collect::<Option<_>>()?;
            Some(Pair { numbers: numbers.try_into().ok()?, order: None })
        }
        _ => Object::of(value)
            .and_then(|it| it.position("").or_else(|| pair(it.get(&["position", "pos"])?))),
    }
}

/// One position, or a list of them.
pub(super) fn pairs(value: &RawValue) -> Option<Vec<Pair>> {
    pair(value).map(|pair| vec![pair]).or_else(|| items(value)?.into_iter().map(pair).collect())
}
