//! The ends that a JSON object gives beside its grid.
//!
//! ```text
//! "start": [1, 1]      "goalRow": 3, "goalCol": 5      "things": [{"type": "exit", "x": 5, "y": 3}]
//! ```

use serde_json::value::RawValue;

use super::object::{Object, items, pair, pairs, string};
use crate::format::stated::{Role, Stated};

/// What may follow the name of an end in its key, as in `startNode`.
const KEY_ENDINGS: &str = "positions position points point cells cell pos node square tile state \
    location loc coordinates coords row y";
/// A longer member is such as a solution, and is not searched.
const LONGEST_MEMBER: usize = 1 << 16;
/// The other positions are copied for every object inside this one, so only so many are kept.
const MOST_OTHERS: usize = 64;

/// Adds the ends in `object` to `stated`. Its members but for the `grids` are searched too, to this `depth`.
pub(super) fn gather(object: &Object<'_>, depth: usize, grids: &[&str], stated: &mut Stated) {
    let members = || object.0.iter().filter(|(key, _)| !grids.contains(&key.as_str()));
    let is_unclear = stated.is_unclear;
    // The object's own keys come last, and so replace what its members give.
    for (_, value) in members().filter(|it| depth > 0 && it.1.get().len() <= LONGEST_MEMBER) {
        let mut exits = Vec::new();
        for item in items(value).unwrap_or(vec![value]) {
            let Some(inner) = Object::of(item) else { continue };
            let kind = inner.get(&["type", "kind", "name", "id"]).and_then(string);
            match kind.and_then(|it| Role::of(&it.to_lowercase())).zip(pair(item)) {
                Some((Role::Start, start)) => stated.start = Some(start),
                Some((Role::Exit, exit)) => exits.push(exit),
                None if value.get().starts_with('{') => gather(&inner, depth - 1, grids, stated),
                None => {}
            }
        }
        if !exits.is_empty() {
            stated.exits = exits;
        }
    }
    // A member's `start` that is no position is such as a time.
    stated.is_unclear = is_unclear;
    stated.start = object.position("s").or(stated.start);
    if let Some(exit) = ["e", "g", "t"].iter().find_map(|prefix| object.position(prefix)) {
        stated.exits = vec![exit];
    }
    for (key, value) in members() {
        take(object, key, value, stated);
    }
    stated.is_labelled |= stated.start.is_some() || !stated.exits.is_empty();
}

fn take(object: &Object<'_>, key: &str, value: &RawValue, stated: &mut Stated) {
    let role = |stem: &str| Role::of(stem).or_else(|| Role::of(stem.strip_prefix("player")?));
    let mut stems = KEY_ENDINGS.split(' ').chain([""]).filter_map(|it| key.strip_suffix(it));
    let Some((stem, role)) = stems.find_map(|stem| Some((stem, role(stem)?))) else {
        if stated.others.len() < MOST_OTHERS && value.get().len() <= LONGEST_MEMBER {
            stated.others.extend(pair(value));
        }
        return;
    };
    match (role, pairs(value).or_else(|| Some(vec![object.position(stem)?])).as_deref()) {
        (Role::Start, Some(&[start])) => stated.start = Some(start),
        (Role::Exit, Some(exits @ [_, ..])) => stated.exits = exits.to_vec(),
        // Such as the number of a square, or several starts.
        _ => {
            let is_numbers = string(value).is_none() && value.get().contains(char::is_numeric);
            stated.is_unclear |=
                is_numbers && ["start", "starts", "end", "exit", "goal"].contains(&key);
        }
    }
}
