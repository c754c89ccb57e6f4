//! The header of an `.npy` file, checked against our limits.

use std::io;

use super::value::ValueType;
use crate::format::stream::Source;
use crate::maze::{Layout, Unit};
use crate::message::{Error, Result};

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";
/// As in NumPy itself.
const LONGEST_HEADER: usize = 10_000;
const MOST_MAZES: u128 = u32::MAX as u128;

pub(super) struct Header {
    pub count: u64,
    pub height: usize,
    pub width: usize,
    pub value: ValueType,
    pub is_column_major: bool,
    pub dimensions: usize,
    /// The bytes before the data.
    pub length: usize,
    /// Whether we wrote it, so that its values mean what we say they do.
    pub is_ours: bool,
}

impl Header {
    /// Consumes the header of an array of mazes.
    pub fn read(input: &mut Source<'_>) -> Result<Self> {
        let mut header = Self::peek(input)?;
        input.skip(header.length);
        // The last dimension of (rows, columns, 1) is a channel, unless we wrote mazes one wide.
        if header.dimensions == 3 && header.width == 1 && !header.is_ours {
            (header.height, header.width, header.count) = (header.count as usize, header.height, 1);
            Layout::check_size(header.width, header.height, Unit::Squares)?;
        }
        Ok(header)
    }

    /// Reads a Python dictionary such as `{'descr': '<i8', 'fortran_order': False, 'shape': (5, 7)}`.
    pub fn peek(input: &mut Source<'_>) -> Result<Self> {
        let (text, length) = dictionary(input)?;
        // NumPy puts no comma after the last side, and we always have.
        let is_ours = text.starts_with("{'descr': '|u1'") && text.contains(", ), }");
        let after = |key: &str| {
            let value = text.split_once(key).and_then(|it| it.1.trim_start().strip_prefix(':'));
            value.map(str::trim_start).ok_or_else(damaged)
        };
        let between = |text, open, close| Some(str::strip_prefix(text, open)?.split_once(close)?.0);
        let value = match between(after("'descr'")?, '\'', '\'') {
            Some(name) if name.contains('O') => return Err(no_numbers("Python objects")),
            Some(name) => ValueType::named(name)
                .ok_or_else(|| no_numbers(&format!("values of the type {name:?}")))?,
            None => return Err(no_numbers("records")),
        };
        let sides = between(after("'shape'")?, '(', ')').ok_or_else(damaged)?;
        let sides = sides.split([',', ' ', 'L']).filter(|side| !side.is_empty());
        let shape: Vec<u128> =
            sides.map(|side| side.parse().map_err(|_| damaged())).collect::<Result<_>>()?;
        if shape.iter().any(|&side| side > MOST_MAZES) {
            return Err(Error::limit("the array is past the limit of 4,294,967,295 mazes"));
        }
        let (count, height, width) = match *shape {
            [height, width] => (1, height, width),
            [count, height, width] | [count, 1, height, width] | [count, height, width, 1] => {
                (count, height, width)
            }
            _ => {
                let message = format!("this array has the shape {shape:?}, which is no maze's");
                return Err(Error::invalid(message)
                    .with_hint("a maze is (rows, columns), and many are (mazes, rows, columns)"));
            }
        };
        let (count, height, width) = (count as u64, height as usize, width as usize);
        Layout::check_size(width, height, Unit::Squares)?;
        if count == 0 {
            return Err(Error::invalid("no maze: the array is empty"));
        }
        let order = after("'fortran_order'")?;
        let is_column_major = order.starts_with("True");
        if !is_column_major && !order.starts_with("False") {
            return Err(damaged());
        }
        Ok(Self {
            count,
            height,
            width,
            value,
            is_column_major,
            dimensions: shape.len(),
            length,
            is_ours,
        })
    }

    pub fn cut_off(&self, done: u64) -> Error {
        let Self { count, height, width, .. } = *self;
        let claimed = crate::message::plural(count, "maze");
        Error::invalid(format!(
            "the header claims {claimed} of {width}x{height}, but the data ends in maze {}",
            done + 1
        ))
        .with_hint("the file has been cut off, or its header is damaged")
    }
}

/// The text after the magic bytes, the version and the length, and where it ends. Consumes nothing.
fn dictionary(input: &mut Source<'_>) -> Result<(String, usize)> {
    input.peek(11)?.filter(|_| input.rest().starts_with(MAGIC)).ok_or_else(damaged)?;
    let (start, length) = match input.rest()[MAGIC.len()..] {
        [1, _, a, b, ..] => (10, u32::from_le_bytes([a, b, 0, 0])),
        [2 | 3, _, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d])),
        _ => return Err(damaged()),
    };
    if length as usize > LONGEST_HEADER {
        return Err(Error::limit("the .npy header is past the limit of 10,000 bytes"));
    }
    let end = start + length as usize;
    input.peek(end - 1)?.ok_or_else(damaged)?;
    Ok((String::from_utf8_lossy(&input.rest()[start..end]).replace('"', "'"), end))
}

fn damaged() -> Error {
    Error::invalid("the .npy header is damaged").with_hint("save the array again with numpy.save")
}

fn no_numbers(what: &str) -> Error {
    Error::unsupported(format!("this array holds {what}, which are not read"))
        .with_hint("save it as numbers: numpy.save(path, array.astype('uint8'))")
}

/// The header for `count` mazes of the size of `layout`'s squares.
pub(super) fn write(count: u64, layout: &Layout) -> io::Result<Vec<u8>> {
    let shape = [count, layout.floor().height() as u64, layout.floor().width() as u64];
    let sides: String =
        shape[usize::from(count == 1)..].iter().map(|it| format!("{it}, ")).collect();
    let text = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({sides}), }}");
    // The data must begin at a multiple of 64 bytes. Two such blocks hold the text of any shape.
    let text = format!("{text:117}\n");
    Ok([MAGIC, &[1, 0, text.len() as u8, 0], text.as_bytes()].concat())
}
