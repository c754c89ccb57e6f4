//! Taking an answer out of whatever Python object holds it.

use std::borrow::Cow;

use candycorn::internal::Answer;
use candycorn::{Direction, Position};
use numpy::{PyArray2, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

/// Text is parsed later, when the GIL has been released.
pub enum Given {
    Text(String),
    Read(Answer),
}

impl Given {
    pub fn read(&self) -> Cow<'_, Answer> {
        match self {
            Self::Text(text) => Cow::Owned(Answer::parse(text)),
            Self::Read(answer) => Cow::Borrowed(answer),
        }
    }
}

pub fn answer(object: &Bound<'_, PyAny>) -> Given {
    if let Ok(text) = object.cast::<PyString>() {
        Given::Text(text.to_string_lossy().into_owned())
    } else if let Ok(bytes) = object.cast::<PyBytes>() {
        Given::Text(String::from_utf8_lossy(bytes.as_bytes()).into_owned())
    } else if let Some(answer) = positions(object).or_else(|| moves(object)) {
        Given::Read(answer)
    } else if let Ok(words) = object.extract::<Vec<String>>() {
        Given::Text(words.join(" "))
    } else {
        Given::Read(Answer::Unreadable)
    }
}

/// A whole number that is not negative. Any other becomes one that is outside every maze.
fn whole(number: f64) -> usize {
    if number >= 0.0 && number.fract() == 0.0 { number as usize } else { usize::MAX / 2 }
}

/// Leaves off the padding that our own arrays have at their ends.
fn unpadded<T: PartialEq>(mut items: Vec<T>, padding: T) -> Vec<T> {
    while items.pop_if(|last| *last == padding).is_some() {}
    items
}

fn positions(object: &Bound<'_, PyAny>) -> Option<Answer> {
    let pairs: Vec<[f64; 2]> = match object.cast::<PyArray2<f64>>() {
        Ok(array) if array.shape()[1] == 2 && array.is_c_contiguous() => {
            array.readonly().as_slice().ok()?.as_chunks().0.to_vec()
        }
        _ => object.extract().ok()?,
    };
    let position = |[row, col]: [f64; 2]| Position::new(whole(row), whole(col));
    let positions = Vec::from_iter(unpadded(pairs, [-1.0; 2]).into_iter().map(position));
    // An empty list is no moves, which is right where the start is an exit.
    Some(if positions.is_empty() {
        Answer::Moves(Vec::new())
    } else {
        Answer::Positions(positions)
    })
}

/// Moves as `next_moves` numbers them.
fn moves(object: &Bound<'_, PyAny>) -> Option<Answer> {
    let numbers = unpadded(object.extract::<Vec<f64>>().ok()?, -1.0);
    let moves = numbers.into_iter().map(|number| Direction::ALL.get(whole(number)).copied());
    Some(moves.collect::<Option<_>>().map_or(Answer::Unreadable, Answer::Moves))
}
