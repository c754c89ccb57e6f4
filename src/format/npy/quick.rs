//! The fast path for the commonest arrays: 0 and 1 with two doors, or walled in with a 2 and a 3.
//!
//! It turns 64 values into 64 bits by one vector compare, and gives up on anything else.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::header::Header;
use super::value::{EXIT, START};
use crate::format::ends::Draft;
use crate::format::options::Options;
use crate::format::stream::PADDING;
use crate::format::symbols::is_walled_in;
use crate::maze::bits::{low_bits, ones};
use crate::maze::{BitGrid, Layout, Square, Unit};
use crate::message::Result;

/// A larger maze is read a row at a time, so that it is never held as bytes.
const MOST_BYTES: usize = 1 << 20;

/// The bytes of one maze, if it may be read here.
pub(super) fn length(header: &Header) -> Option<usize> {
    let bytes = header.height.checked_mul(header.width)?.checked_mul(header.value.size)?;
    (header.value.is_low_byte_first() && !header.is_column_major && bytes <= MOST_BYTES)
        .then_some(bytes)
}

/// `bytes` begin with a whole maze, and end in [`PADDING`].
pub(super) fn read(
    level: Level,
    bytes: &[u8],
    header: &Header,
    options: &Options,
) -> Result<Option<Draft>> {
    let (height, width, size) = (header.height, header.width, header.value.size);
    let narrowed: Vec<u8>;
    let bytes = if size == 1 {
        bytes
    } else {
        let narrow =
            |value: &[u8]| if value[1..].iter().all(|&it| it == 0) { value[0] } else { u8::MAX };
        let values = bytes.chunks(size).take(height * width).map(narrow);
        narrowed = values.chain([0; PADDING]).collect();
        &narrowed
    };
    let mut floor = BitGrid::new(width, height)?;
    let words = floor.rows_mut(0..height);
    let marks = dispatch!(level, simd => pack(simd, bytes, width, words));
    let layout = Layout::new(floor, Unit::Squares);
    let is_corner = |it: &Square| layout.floor().corners().contains(it);
    let ends = match marks {
        Some([Some(start), Some(exit)]) if header.is_ours || is_walled_in(&layout) => {
            Some([start, exit])
        }
        // With one end given, it may be either door that is the other.
        Some([None, None]) if options.start.is_none() && options.exits.is_empty() => {
            doors(layout.floor()).filter(|doors| header.is_ours || !doors.iter().any(is_corner))
        }
        _ => None,
    };
    Ok(ends.map(|[start, exit]| Draft {
        start: Some(start),
        exits: [exit].into(),
        ..Draft::new(layout)
    }))
}

/// Fills the rows of `floor`, and returns the start and the exit if they are marked.
#[inline(always)]
fn pack<S: Simd>(
    simd: S,
    bytes: &[u8],
    width: usize,
    floor: &mut [u64],
) -> Option<[Option<Square>; 2]> {
    let (stride, mut marks) = (width / 64 + 1, [None; 2]);
    for (row, words) in floor.chunks_exact_mut(stride).enumerate() {
        for (index, word) in words.iter_mut().enumerate() {
            let values = &bytes[row * width + 64 * index..][..64];
            let chunk = u8x64::from_slice(simd, values);
            *word = !chunk.simd_eq(1).to_bitmask() & low_bits(width - 64 * index);
            for bit in ones(*word & !chunk.simd_eq(0).to_bitmask()) {
                let mark = match values[bit] {
                    START => &mut marks[0],
                    EXIT => &mut marks[1],
                    _ => return None,
                };
                if mark.replace(Square::new(row, 64 * index + bit)).is_some() {
                    return None;
                }
            }
        }
    }
    Some(marks)
}

/// The start and the exit, if the outer wall is whole but for two squares that are apart.
pub(super) fn doors(floor: &BitGrid) -> Option<[Square; 2]> {
    let (bottom, right) = (floor.height() - 1, floor.width() - 1);
    if bottom < 2 || right < 2 {
        return None;
    }
    let across = |row: usize| {
        let words = floor.row(row).iter().enumerate();
        words.flat_map(move |(index, &word)| {
            ones(word).map(move |bit| Square::new(row, 64 * index + bit))
        })
    };
    let down = |col: usize, rows: std::ops::Range<usize>| {
        rows.map(move |row| Square::new(row, col)).filter(|&square| floor.get(square))
    };
    // In the order that picks the start: top, left, bottom, right.
    let mut open = smallvec::SmallVec::<[Square; 3]>::new();
    open.extend(across(0).take(3));
    open.extend(down(0, 1..bottom + 1).take(3));
    open.extend(across(bottom).filter(|square| square.col > 0).take(3));
    open.extend(down(right, 1..bottom).take(3));
    match *open {
        [a, b] if a.row.abs_diff(b.row) + a.col.abs_diff(b.col) > 1 => Some([a, b]),
        _ => None,
    }
}
