//! A grid of bits that is padded with zeros, so that looking at a neighbour needs no edge case.
//!
//! ```text
//! 0 0 0 0 0 0      a blank row above and below;
//! a b c d 0 0      each row is whole words with a spare bit at least, which
//! e f g h 0 0      is east of this row's last square and west of the next row's first
//! 0 0 0 0 0 0
//! ```

use std::ops::Range;

use super::compass::Square;
use crate::message::Result;
use crate::system::memory;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BitGrid {
    width: usize,
    height: usize,
    words: Vec<u64>,
}

impl BitGrid {
    /// A grid of zeros.
    pub fn new(width: usize, height: usize) -> Result<Self> {
        let mut grid = Self { width, height: 0, words: Vec::new() };
        grid.grow(height)?;
        Ok(grid)
    }

    /// A grid with each bit that `value` gives, which is asked in reading order.
    #[inline]
    pub fn from_fn(
        width: usize,
        height: usize,
        mut value: impl FnMut(Square) -> bool,
    ) -> Result<Self> {
        let mut grid = Self::new(width, height)?;
        for row in 0..height {
            grid.fill_row(row, |col| value(Square::new(row, col)));
        }
        Ok(grid)
    }

    pub fn try_clone(&self) -> Result<Self> {
        let mut words = memory::room_for(self.words.len())?;
        words.extend_from_slice(&self.words);
        Ok(Self { words, ..*self })
    }

    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of words in a row.
    #[inline]
    pub fn stride(&self) -> usize {
        self.width / 64 + 1
    }

    /// Every word, including the padding.
    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    pub fn upside_down(&self) -> Result<Self> {
        let mut flipped = Self::new(self.width, self.height)?;
        for row in 0..self.height {
            flipped.row_mut(row).copy_from_slice(self.row(self.height - 1 - row));
        }
        Ok(flipped)
    }

    /// A copy whose rows are this grid's columns.
    pub fn transposed(&self) -> Result<Self> {
        Self::from_fn(self.height, self.width, |at| self.get(Square::new(at.col, at.row)))
    }

    /// Every square, set or not, in reading order.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |row| (0..width).map(move |col| Square::new(row, col)))
    }

    pub fn corners(&self) -> [Square; 4] {
        let (bottom, right) = (self.height - 1, self.width - 1);
        [(0, 0), (0, right), (bottom, 0), (bottom, right)].map(|(row, col)| Square::new(row, col))
    }

    /// How many bits are set.
    pub fn count(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The index of a square's bit in [`BitGrid::words`].
    #[inline]
    pub fn index(&self, square: Square) -> usize {
        (square.row + 1) * self.stride() * 64 + square.col
    }

    /// The square whose bit has this [index](BitGrid::index).
    #[inline]
    pub fn square(&self, index: usize) -> Square {
        let row_bits = 64 * self.stride();
        Square::new(index / row_bits - 1, index % row_bits)
    }

    /// Adds rows of zeros. Readers grow a grid as rows arrive, never to the size a header claims.
    #[inline]
    pub fn grow(&mut self, rows: usize) -> Result<()> {
        let length = (self.height + rows + 2) * self.stride();
        let more = length - self.words.len();
        memory::reserve(&mut self.words, more)?;
        self.words.resize(length, 0);
        self.height += rows;
        Ok(())
    }

    /// Sets a whole row, a word at a time.
    #[inline]
    pub fn fill_row(&mut self, row: usize, mut value: impl FnMut(usize) -> bool) {
        let width = self.width;
        for (index, word) in self.row_mut(row).iter_mut().enumerate() {
            let cols = 64 * index..width.min(64 * index + 64);
            *word = cols.fold(0, |word, col| word | u64::from(value(col)) << (col % 64));
        }
    }

    /// Sets the bits of `cols` in one row.
    pub fn fill_run(&mut self, row: usize, cols: Range<usize>) {
        let words = self.row_mut(row).iter_mut().enumerate();
        for (index, word) in words.take(cols.end.div_ceil(64)).skip(cols.start / 64) {
            *word |= run_bits(&cols, index);
        }
    }

    /// How many bits are set in part of a row.
    pub fn count_run(&self, row: usize, cols: Range<usize>) -> usize {
        let indices = cols.start / 64..cols.end.div_ceil(64);
        let words = indices.map(|index| self.row(row)[index] & run_bits(&cols, index));
        words.map(|word| word.count_ones() as usize).sum()
    }

    /// Changes each word by `combine`, given the same word of `other`, which has the same size.
    pub fn combine(&mut self, other: &Self, combine: impl Fn(u64, u64) -> u64) {
        let (stride, last) = (self.stride(), self.mask(self.stride() - 1));
        let words = self.rows_mut(0..other.height);
        for (word, &theirs) in words.iter_mut().zip(&other.words[stride..]) {
            *word = combine(*word, theirs);
        }
        words.iter_mut().skip(stride - 1).step_by(stride).for_each(|word| *word &= last);
    }

    /// A copy in which `value` has spread to the four neighbours of each bit that has it. The bits
    /// outside the grid count as zeros.
    pub fn spread(&self, value: bool) -> Result<Self> {
        let (mut spread, stride) = (Self::new(self.width, self.height)?, self.stride());
        for at in stride..self.words.len() - stride {
            let (here, [north, east, south, west]) = (self.words[at], self.words_around(at));
            let word = if value {
                here | north | east | south | west
            } else {
                here & north & east & south & west
            };
            spread.words[at] = word & self.mask(at % stride);
        }
        Ok(spread)
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[(row + 1) * self.stride()..][..self.stride()]
    }

    /// One row's words. The caller must keep the bits past the width at zero.
    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        self.rows_mut(row..row + 1)
    }

    /// Whole rows, end to end. The bits past the width must stay zero.
    #[inline]
    pub fn rows_mut(&mut self, rows: Range<usize>) -> &mut [u64] {
        let stride = self.stride();
        &mut self.words[(rows.start + 1) * stride..(rows.end + 1) * stride]
    }

    /// The bit of `square`, which is false outside the grid.
    #[inline]
    pub fn get(&self, square: Square) -> bool {
        square.row < self.height && square.col < self.width && bit(&self.words, self.index(square))
    }

    #[inline]
    pub fn set(&mut self, square: Square, value: bool) {
        debug_assert!(square.row < self.height && square.col < self.width);
        let index = self.index(square);
        let word = &mut self.words[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(value) << (index % 64);
    }

    /// A square's four neighbours: bit 0 is north, then clockwise.
    #[inline(always)]
    pub fn around(&self, square: Square) -> usize {
        around(&self.words, self.stride(), self.index(square))
    }

    /// The north, east, south and west neighbours of the 64 squares in [`BitGrid::words`] at `at`.
    #[inline(always)]
    pub fn words_around(&self, at: usize) -> [u64; 4] {
        let (words, stride) = (&self.words, self.stride());
        let (east, west) =
            (words[at] >> 1 | words[at + 1] << 63, words[at] << 1 | words[at - 1] >> 63);
        [words[at - stride], east, words[at + stride], west]
    }

    /// The bits of a row's word number `word` that are inside the grid.
    #[inline]
    pub fn mask(&self, word: usize) -> u64 {
        low_bits(self.width.saturating_sub(word * 64))
    }

    /// Each run of set bits, with its row, in reading order.
    pub fn all_runs(&self) -> impl Iterator<Item = (usize, Range<usize>)> + '_ {
        (0..self.height).flat_map(|row| self.runs(row, true).map(move |cols| (row, cols)))
    }

    /// The longest stretches of one row whose bits are `value`.
    pub fn runs(&self, row: usize, value: bool) -> impl Iterator<Item = Range<usize>> + '_ {
        self.runs_from(row, 0, value)
    }

    /// The runs of [`BitGrid::runs`], from the column `first` on.
    pub fn runs_from(
        &self,
        row: usize,
        first: usize,
        value: bool,
    ) -> impl Iterator<Item = Range<usize>> + '_ {
        let words = self.row(row);
        let find = move |from: usize, value: bool| {
            let flip = if value { 0 } else { u64::MAX };
            let found = (from / 64..words.len()).find_map(|word| {
                let bits = (words[word] ^ flip) & !low_bits(from.saturating_sub(word * 64));
                (bits != 0).then(|| word * 64 + bits.trailing_zeros() as usize)
            });
            found.map_or(self.width, |col| col.min(self.width))
        };
        let mut end = first;
        std::iter::from_fn(move || {
            let start = find(end, value);
            end = find(start, !value);
            (start < end).then_some(start..end)
        })
    }
}

/// The even columns of a word.
pub(crate) const EVEN_BITS: u64 = 0x5555_5555_5555_5555;

/// A word whose lowest `count` bits are set.
#[inline]
pub(crate) fn low_bits(count: usize) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}

#[inline(always)]
pub(crate) fn bit(words: &[u64], index: usize) -> bool {
    words[index / 64] >> (index % 64) & 1 == 1
}

/// The places of a word's set bits, from the lowest.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

/// [`BitGrid::around`] for loops that hold a bit's index.
#[inline(always)]
pub(crate) fn around(words: &[u64], stride: usize, index: usize) -> usize {
    let near = &words[index / 64 - stride..][..=2 * stride];
    let (here, bit) = (near[stride], |word: u64| (word >> (index % 64) & 1) as usize);
    let (north, south) = (bit(near[0]), bit(near[2 * stride]));
    let east = bit(here >> 1 | near[stride + 1] << 63);
    let west = bit(here << 1 | near[stride - 1] >> 63);
    (north + 2 * east) + 4 * (south + 2 * west)
}

/// The bits of a row's word number `index` that are in `cols`.
#[inline]
pub(crate) fn run_bits(cols: &Range<usize>, index: usize) -> u64 {
    low_bits(cols.end.saturating_sub(64 * index)) & !low_bits(cols.start.saturating_sub(64 * index))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_cross_word_boundaries() {
        for width in [63, 64, 65, 127, 128, 129] {
            let mut grid = BitGrid::new(width, 1).unwrap();
            (0..2).chain(60..width).for_each(|col| grid.set(Square::new(0, col), true));
            assert_eq!(grid.runs(0, true).collect::<Vec<_>>(), [0..2, 60..width]);
            assert_eq!(grid.runs(0, false).flatten().collect::<Vec<_>>(), Vec::from_iter(2..60));
        }
    }

    #[test]
    fn a_run_counts_as_its_bits_do() {
        let mut grid = BitGrid::new(130, 1).unwrap();
        grid.fill_row(0, |col| col * col % 7 < 2);
        for cols in (0..=130).flat_map(|end| (0..=end).map(move |start| start..end)) {
            let set = cols.clone().filter(|&col| grid.get(Square::new(0, col)));
            assert_eq!(grid.count_run(0, cols), set.count());
        }
    }
}
