//! The fast path for rows: 64 characters to 64 bits by vector compares.
//!
//! It takes whole, faultless rows from the buffer and stops before anything else, which leaves
//! waiting, unusual spaces and every error to the plain reader in `rows`.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::rows::Marks;
use crate::format::input::{Cursor, PADDING};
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
    marks: &mut Marks,
) -> usize {
    let (stride, end, base) = (width / 64 + 1, text.len() - PADDING, cursor.offset);
    let (mut at, mut line, mut line_start) = (0, cursor.line, cursor.line_start);
    let last_mask = low_bits(width % 64);
    let mut packed = 0;
    'rows: for words in rows.chunks_exact_mut(stride) {
        loop {
            if at + width >= end {
                break 'rows;
            }
            match text[at] {
                b'\n' => (line, line_start) = (line + 1, base + at as u64 + 1),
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
            let chunk = u8x64::from_slice(simd, &text[at + 64 * index..][..64]);
            let mask = if index + 1 == stride { last_mask } else { u64::MAX };
            *word = !chunk.simd_eq(b'#').to_bitmask() & mask;
            let mut others = *word & !chunk.simd_eq(b'.').to_bitmask();
            while others != 0 {
                let col = 64 * index + others.trailing_zeros() as usize;
                let here = Cursor { offset: base + (at + col) as u64, line, line_start };
                if marks.note(text[at + col], Square::new(first_row + packed, col), here).is_err() {
                    break 'rows;
                }
                others &= others - 1;
            }
        }
        at += width;
        packed += 1;
    }
    *cursor = Cursor { offset: base + at as u64, line, line_start };
    packed
}
