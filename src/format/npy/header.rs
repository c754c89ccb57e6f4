//! The header of an `.npy` file, checked against our limits, and the values that it describes.

use std::io;

use npyz::{DType, Deserialize, Endianness, NpyHeader, Order, TypeChar, TypeRead, WriterBuilder};

use crate::format::stream::Source;
use crate::format::symbol::Symbol;
use crate::maze::{Layout, Unit};
use crate::message::{Error, Result};

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";
/// As in NumPy itself.
const LONGEST_HEADER: usize = 10_000;
const MOST_MAZES: u64 = u32::MAX as u64;
/// A value is a number, or a string as long as a word.
const LARGEST_VALUE: usize = 64;

pub(super) struct Header {
    pub count: u64,
    pub height: usize,
    pub width: usize,
    /// Of one value, in bytes.
    pub size: usize,
    pub is_column_major: bool,
    /// Whether a small value is its first byte, followed by zeros.
    pub is_low_byte_first: bool,
    pub is_of_bytes: bool,
    dtype: DType,
}

type SymbolReader = Box<dyn Fn(&[u8]) -> Option<Symbol>>;

impl Header {
    pub fn read(input: &mut Source<'_>) -> Result<Self> {
        let length = Self::checked_length(input)?;
        let header = NpyHeader::from_reader(&input.rest()[..length]).map_err(|_| damaged())?;
        input.skip(length);
        let dtype = header.dtype();
        let DType::Plain(kind) = &dtype else { return Err(no_numbers("records")) };
        if header.uses_pickled_array() {
            return Err(no_numbers("Python objects"));
        }
        let (count, height, width) = match *header.shape() {
            [height, width] => (1, height, width),
            [count, height, width] | [count, 1, height, width] | [count, height, width, 1] => {
                (count, height, width)
            }
            ref shape => {
                return Err(Error::invalid(format!(
                    "this array has the shape {shape:?}, which is no maze's"
                ))
                .with_hint("a maze is (rows, columns), and many are (mazes, rows, columns)"));
            }
        };
        let [height, width] = [height, width].map(|it| usize::try_from(it).unwrap_or(usize::MAX));
        Layout::check_size(width, height, Unit::Squares)?;
        if count == 0 {
            return Err(Error::invalid("no maze: the array is empty"));
        }
        let is_whole = matches!(kind.type_char(), TypeChar::Bool | TypeChar::Int | TypeChar::Uint);
        let size = kind.num_bytes().filter(|size| (1..=LARGEST_VALUE).contains(size));
        let size = size.ok_or_else(|| no_numbers(&format!("values of the type {kind}")))?;
        let header = Self {
            count,
            height,
            width,
            size,
            is_column_major: header.order() == Order::Fortran,
            is_low_byte_first: is_whole && (size == 1 || kind.endianness() == Endianness::Little),
            is_of_bytes: size == 1 && kind.type_char() == TypeChar::Uint,
            dtype: dtype.clone(),
        };
        header.symbol_reader().map(|_| header)
    }

    /// The header's length in bytes, once it has arrived and is safe to parse: the parser trusts
    /// that length, takes exponential time over nested brackets, and multiplies out the shape.
    fn checked_length(input: &mut Source<'_>) -> Result<usize> {
        input.peek(11)?.filter(|_| input.rest().starts_with(MAGIC)).ok_or_else(damaged)?;
        let (start, length) = match input.rest()[MAGIC.len()..] {
            [1, _, a, b, ..] => (10, u32::from_le_bytes([a, b, 0, 0])),
            [_, _, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d])),
            _ => return Err(damaged()),
        };
        if length as usize > LONGEST_HEADER {
            return Err(Error::limit("the .npy header is past the limit of 10,000 bytes"));
        }
        let end = start + length as usize;
        input.peek(end - 1)?.ok_or_else(damaged)?;
        let text = String::from_utf8_lossy(&input.rest()[start..end]);
        if text.matches(['(', '[', '{']).count() > 2 {
            return Err(no_numbers("records"));
        }
        let shape =
            text.split_once('(').and_then(|(_, rest)| rest.split_once(')')).ok_or_else(damaged)?.0;
        let sides = shape.split([',', ' ', 'L']).filter(|side| !side.is_empty());
        let sides: Vec<f64> =
            sides.map(|side| side.parse().map_err(|_| damaged())).collect::<Result<_>>()?;
        let (outer, inner) = sides.split_at(sides.len().saturating_sub(2));
        if inner.iter().any(|&side| side > Layout::MAX_SIDE as f64) {
            return Err(Layout::too_large(Unit::Squares));
        }
        if outer.iter().map(|side| side.max(1.0)).product::<f64>() > MOST_MAZES as f64 {
            return Err(Error::limit("the array is past the limit of 4,294,967,295 mazes"));
        }
        Ok(end)
    }

    /// What turns one value's bytes into its symbol.
    pub fn symbol_reader(&self) -> Result<SymbolReader> {
        fn reader<T: Deserialize + 'static>(
            dtype: &DType,
            symbol: fn(T) -> Option<Symbol>,
        ) -> Option<SymbolReader> {
            let reader = T::reader(dtype).ok()?;
            Some(Box::new(move |bytes| symbol(reader.read_one(bytes).ok()?)))
        }
        fn number(value: impl Into<f64>) -> Option<Symbol> {
            Symbol::of_number(value.into())
        }
        let dtype = &self.dtype;
        reader::<bool>(dtype, number)
            .or_else(|| reader::<u8>(dtype, number))
            .or_else(|| reader::<i8>(dtype, number))
            .or_else(|| reader::<u16>(dtype, number))
            .or_else(|| reader::<i16>(dtype, number))
            .or_else(|| reader::<u32>(dtype, number))
            .or_else(|| reader::<i32>(dtype, number))
            .or_else(|| reader::<u64>(dtype, |value| number(value as f64)))
            .or_else(|| reader::<i64>(dtype, |value| number(value as f64)))
            .or_else(|| reader::<f32>(dtype, number))
            .or_else(|| reader::<f64>(dtype, number))
            .or_else(|| reader::<npyz::half::f16>(dtype, number))
            .or_else(|| reader::<String>(dtype, |text| Symbol::of_field(&text)))
            .ok_or_else(|| no_numbers(&format!("values of the type {}", dtype.descr())))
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
    let dtype = DType::Plain("|u1".parse().map_err(io::Error::other)?);
    let options = npyz::WriteOptions::new_header_only().dtype(dtype);
    options.shape(&shape[usize::from(count == 1)..]).writer(Vec::new()).write_header_only()
}
