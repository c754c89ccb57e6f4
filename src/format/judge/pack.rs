//! The fast path for rows: 64 characters to 64 bits by vector compares.
//!
//! It takes whole, faultless rows from the buffer and stops before anything else, which leaves
//! waiting, unusual spaces and every error to the plain reader in `rows`.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::marks::ContestMarks;
use crate::format::stream::{Cursor, PADDING};
use crate::maze::Square;
use crate::maze::bits::low_bits;

/// Packs the rows that `text` begins with into `rows`, the first of which is number `first_row`.
/// `text` ends in [`PADDING`]. Moves `cursor` past the rows, and returns how many there were.
#[inline(always)]
pub(super) fn pack<S: Simd>(
    simd: S,
    text: &[u8],
    cursor: &mut Cursor,
    width: usize,
    first_row: usize,
    rows: &mut [u64],
    marks: &mut ContestMarks,
) -> usize {
    let (stride, end, base) = (width / 64 + 1, text.len() - PADDING, cursor.offset);
    let (mut at, mut packed) = (0, 0);
    'rows: while let Some(words) = rows.get_mut(packed * stride..(packed + 1) * stride) {
        let previous_end = at;
        loop {
            if at + width >= end {
                break 'rows;
            }
            match text[at] {
                b'\n' => (cursor.line, cursor.line_start) = (cursor.line + 1, base + at as u64 + 1),
                b' ' | b'\t' => {}
                b'\r' if text[at + 1] == b'\n' => {}
                _ => break,
            }
            at += 1;
        }
        if !text[at + width].is_ascii_whitespace() {
            break;
        }
        for (index, word) in words.iter_mut().enumerate() {
            let mut others;
            (*word, others) =
                classify(simd, &text[at + 64 * index..], low_bits(width - 64 * index));
            while others != 0 {
                let col = 64 * index + others.trailing_zeros() as usize;
                let here = Cursor { offset: base + (at + col) as u64, ..*cursor };
                if marks.note(text[at + col], Square::new(first_row + packed, col), here).is_err() {
                    break 'rows;
                }
                others &= others - 1;
            }
        }
        let ending = at - previous_end;
        at += width;
        packed += 1;
        if stride == 1 && matches!(ending, 1 | 2) {
            let count = pack_unmarked(simd, &text[at..], width, ending, &mut rows[packed..]);
            if count > 0 {
                at += count * (ending + width);
                packed += count;
                (cursor.line, cursor.line_start) =
                    (cursor.line + count as u64, base + (at - width) as u64);
            }
        }
    }
    cursor.offset = base + at as u64;
    packed
}

/// The commonest rows: one word each, no marks, and between line endings of `ending` bytes.
#[inline(always)]
fn pack_unmarked<S: Simd>(
    simd: S,
    text: &[u8],
    width: usize,
    ending: usize,
    rows: &mut [u64],
) -> usize {
    let (newline, newline_mask) = if ending == 1 { (0x0A, 0xFF) } else { (0x0A0D, 0xFFFF) };
    let is_ending =
        |bytes: &[u8]| u16::from_le_bytes([bytes[0], bytes[1]]) & newline_mask == newline;
    if !is_ending(text) {
        return 0;
    }
    let (mut rest, mask) = (&text[ending..], low_bits(width));
    for (count, word) in rows.iter_mut().enumerate() {
        if rest.len() < width + ending + PADDING {
            return count;
        }
        let (floor, others) = classify(simd, rest, mask);
        if others != 0 || !is_ending(&rest[width..]) {
            return count;
        }
        *word = floor;
        rest = &rest[width + ending..];
    }
    rows.len()
}

/// Of the first 64 characters within `mask`, those that are not `#`, and those not `.` either.
#[inline(always)]
fn classify<S: Simd>(simd: S, text: &[u8], mask: u64) -> (u64, u64) {
    let chunk = u8x64::from_slice(simd, &text[..64]);
    let floor = !chunk.simd_eq(b'#').to_bitmask() & mask;
    (floor, floor & !chunk.simd_eq(b'.').to_bitmask())
}
