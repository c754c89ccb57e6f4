//! Converting between a byte a square and a bit a square, 64 squares at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64};

use super::bits::{BitGrid, low_bits};

impl BitGrid {
    /// Sets each bit whose byte is 0, and clears the others. `bytes` has the rows end to end.
    pub fn pack_zeros(&mut self, bytes: &[u8]) {
        dispatch!(Level::new(), simd => pack_zeros(simd, self, bytes));
    }

    /// Sets each bit of a row to whether `is_set` holds for its item.
    #[cfg(feature = "pictures")]
    pub fn fill_row_from<T: Copy>(&mut self, row: usize, items: &[T], is_set: impl Fn(T) -> bool) {
        let words = self.row_mut(row).iter_mut();
        dispatch!(Level::new(), simd => for (word, items) in words.zip(items.chunks(64)) {
            let mut bytes = [0; 64];
            // An unoptimised build would spend most of its time in an iterator here.
            let (mut at, count) = (0, items.len().min(64));
            while at < count {
                bytes[at] = is_set(items[at]) as u8;
                at += 1;
            }
            *word = u8x64::from_slice(simd, &bytes).simd_eq(1).to_bitmask();
        });
    }

    /// Writes 1 for each bit that is `value`, and 0 for the others and for any bytes between the rows,
    /// which begin `pitch` bytes apart.
    pub fn unpack(&self, bytes: &mut [u8], pitch: usize, value: bool) {
        dispatch!(Level::new(), simd => unpack(simd, self, &mut bytes[..pitch * self.height()], pitch, value));
    }
}

#[inline(always)]
fn pack_zeros<S: Simd>(simd: S, grid: &mut BitGrid, bytes: &[u8]) {
    let width = grid.width();
    for row in 0..grid.height() {
        for (index, word) in grid.row_mut(row).iter_mut().enumerate() {
            let rest = &bytes[row * width + 64 * index..];
            let chunk = match rest.first_chunk::<64>() {
                Some(chunk) => u8x64::from_slice(simd, chunk),
                None => {
                    let mut padded = [0; 64];
                    padded[..rest.len()].copy_from_slice(rest);
                    u8x64::from_slice(simd, &padded)
                }
            };
            *word = chunk.simd_eq(0).to_bitmask() & low_bits(width - 64 * index);
        }
    }
}

/// A word's bytes may run on into the next row, which is written after it.
#[inline(always)]
fn unpack<S: Simd>(simd: S, grid: &BitGrid, bytes: &mut [u8], pitch: usize, value: bool) {
    let (one, zero) = (u8x64::splat(simd, 1), u8x64::splat(simd, 0));
    for row in 0..grid.height() {
        for (index, &word) in grid.row(row).iter().enumerate() {
            let bits = if value { word } else { !word & grid.mask(index) };
            let chunk = mask8x64::from_bitmask(simd, bits).select(one, zero);
            let rest = &mut bytes[row * pitch + 64 * index..];
            match rest.first_chunk_mut::<64>() {
                Some(whole) => chunk.store_slice(whole),
                None => {
                    let length = rest.len();
                    rest.copy_from_slice(&chunk.as_slice()[..length]);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::rng::Rng;
    use crate::generate::samples::levels;

    #[test]
    fn bytes_and_bits_agree_square_by_square() {
        let rng = &mut Rng::new(1, 0);
        let widths = |level| [1, 39, 63, 64, 65, 128].map(|width| (level, width));
        for (level, width) in levels().into_iter().flat_map(widths) {
            let bytes: Vec<u8> = (0..3 * width).map(|_| [0, 0, 1, 200][rng.below(4)]).collect();
            let (mut grid, mut back) = (BitGrid::new(width, 3).unwrap(), vec![9; bytes.len()]);
            dispatch!(level, simd => pack_zeros(simd, &mut grid, &bytes));
            dispatch!(level, simd => unpack(simd, &grid, &mut back, width, false));
            assert_eq!(grid.count(), bytes.iter().filter(|&&byte| byte == 0).count() as u64);
            #[cfg(feature = "pictures")]
            {
                let mut tested = BitGrid::new(width, 3).unwrap();
                for (row, bytes) in bytes.chunks(width).enumerate() {
                    tested.fill_row_from(row, bytes, |byte| byte == 0);
                }
                assert_eq!(tested, grid);
            }
            for (index, square) in grid.squares().enumerate() {
                let expected = (bytes[index] == 0, bytes[index].min(1));
                assert_eq!((grid.get(square), back[index]), expected);
            }
        }
    }
}
