//! Rows of symbols, at as few bits a square as each row needs.

use std::cmp::Reverse;

use super::convention::Points;
use crate::format::options::Options;
use crate::format::symbol::Symbol;
use crate::maze::{BitGrid, Layout, Square, Unit};
use crate::message::{Error, Place, Result};
use crate::system::memory;

const MOST_SYMBOLS: usize = 256;
/// Stands for the numbers that find no room among the symbols, as in an array of costs.
const OTHER_NUMBERS: Symbol = Symbol::Char('…');
/// A symbol that occurs no more often than this may be a mark, since a goal may be two by two.
pub(super) const FEW: usize = 4;

/// Rows may differ in length; past its end a row is blank.
pub(in crate::format) struct Table {
    /// A square holds an index into these. The first is the blank.
    tallies: Vec<Tally>,
    /// The index of each ASCII character, or 0 if it has none yet.
    ascii: [u8; 128],
    rows: Vec<PackedRow>,
    words: Vec<u64>,
    /// The numbers of the rows that have [`OTHER_NUMBERS`].
    numbers: Vec<f64>,
    width: usize,
    indices: Vec<u8>,
}

#[derive(Clone, Copy)]
struct PackedRow {
    first_word: usize,
    first_number: usize,
    length: usize,
    /// For each square: 1, 2, 4 or 8.
    bits: usize,
}

/// How often a symbol occurs, and where it first does.
#[derive(Clone, Copy, Debug)]
pub(in crate::format) struct Tally {
    pub symbol: Symbol,
    pub count: usize,
    pub first: Square,
}

impl Tally {
    pub fn is_other_numbers(&self) -> bool {
        self.symbol == OTHER_NUMBERS
    }
}

impl Default for Table {
    fn default() -> Self {
        let blank = Tally { symbol: Symbol::BLANK, count: 0, first: Square::new(0, 0) };
        let (rows, words, numbers, indices) = Default::default();
        Self { tallies: vec![blank], ascii: [0; 128], rows, words, numbers, width: 0, indices }
    }
}

impl Table {
    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// The length of the longest row.
    pub fn width(&self) -> usize {
        self.width
    }

    pub fn length(&self, row: usize) -> usize {
        self.rows[row].length
    }

    pub fn push(&mut self, symbols: &[Symbol]) -> Result<()> {
        if self.height() == Layout::MAX_SIDE {
            return Err(Layout::too_large(Unit::Squares));
        }
        let mut indices = std::mem::take(&mut self.indices);
        indices.clear();
        for (col, &symbol) in symbols.iter().enumerate() {
            let index = self.index(symbol)?;
            let tally = &mut self.tallies[usize::from(index)];
            if tally.count == 0 {
                tally.first = Square::new(self.rows.len(), col);
            }
            tally.count += 1;
            indices.push(index);
        }
        let highest = indices.iter().fold(1, |all, index| all | index);
        let bits = (highest.ilog2() as usize + 1).next_power_of_two();
        memory::reserve(&mut self.words, (indices.len() * bits).div_ceil(64))?;
        let (first_word, first_number) = (self.words.len(), self.numbers.len());
        if self.tallies.len() > MOST_SYMBOLS / 2 {
            memory::reserve(&mut self.numbers, symbols.len())?;
            self.numbers.extend(symbols.iter().map(|symbol| symbol.number().unwrap_or(f64::NAN)));
        }
        self.rows.push(PackedRow { first_word, first_number, length: indices.len(), bits });
        let pack = |chunk: &[u8]| {
            chunk.iter().rev().fold(0, |word, &index| word << bits | u64::from(index))
        };
        self.words.extend(indices.chunks(64 / bits).map(pack));
        self.width = self.width.max(indices.len());
        self.indices = indices;
        Ok(())
    }

    /// Adds a row that must be as long as the first.
    pub fn push_even(&mut self, symbols: &[Symbol]) -> Result<()> {
        if symbols.len() > Layout::MAX_SIDE {
            return Err(Layout::too_large(Unit::Squares));
        }
        if self.height() > 0 && symbols.len() != self.width {
            return Err(Self::uneven(symbols.len(), self.width));
        }
        self.push(symbols)
    }

    pub fn uneven(found: usize, width: usize) -> Error {
        let found = crate::message::plural(found, "square");
        Error::invalid(format!("this row has {found}, but others have {width}"))
            .with_hint("give every row the same length, and put a blank line between two mazes")
    }

    #[inline]
    fn index(&mut self, symbol: Symbol) -> Result<u8> {
        let slot = match symbol {
            Symbol::Char(' ') => return Ok(0),
            Symbol::Char(c) => self.ascii.get_mut(c as usize),
            Symbol::Number(_) => None,
        };
        if let Some(&mut index @ 1..) = slot {
            return Ok(index);
        }
        let known = self.tallies.iter().position(|tally| tally.symbol == symbol);
        let index = known.unwrap_or(self.tallies.len());
        if index >= MOST_SYMBOLS / 2 && matches!(symbol, Symbol::Number(it) if it.is_finite()) {
            return self.index(OTHER_NUMBERS);
        }
        if index == MOST_SYMBOLS {
            return Err(Error::invalid(format!(
                "not a maze: there are more than {MOST_SYMBOLS} different symbols, which is the limit"
            )));
        }
        if known.is_none() {
            self.tallies.push(Tally { symbol, count: 0, first: Square::new(0, 0) });
        }
        if let Some(slot) = slot {
            *slot = index as u8;
        }
        Ok(index as u8)
    }

    #[inline]
    fn index_at(&self, row: PackedRow, col: usize) -> usize {
        if col >= row.length {
            return 0;
        }
        let bit = col * row.bits;
        (self.words[row.first_word + bit / 64] >> (bit % 64)) as usize & ((1 << row.bits) - 1)
    }

    #[inline]
    pub fn get(&self, row: usize, col: usize) -> Symbol {
        self.tallies[self.index_at(self.rows[row], col)].symbol
    }

    /// [`Table::get`], but with the very number where that found no room among the symbols.
    #[inline]
    pub fn exact(&self, row: usize, col: usize) -> Symbol {
        let number = || Symbol::of_number(*self.numbers.get(self.rows[row].first_number + col)?);
        match self.get(row, col) {
            OTHER_NUMBERS => number().unwrap_or(OTHER_NUMBERS),
            symbol => symbol,
        }
    }

    #[inline]
    pub fn has(&self, symbol: Symbol) -> bool {
        let is_indexed = |c: char| self.ascii.get(c as usize).is_some_and(|&index| index > 0);
        matches!(symbol, Symbol::Char(c) if is_indexed(c)) || self.count(symbol) > 0
    }

    pub fn count(&self, symbol: Symbol) -> usize {
        self.tallies.iter().find(|tally| tally.symbol == symbol).map_or(0, |tally| tally.count)
    }

    /// The symbols that occur, in no order.
    pub fn symbols(&self) -> impl Iterator<Item = Symbol> + '_ {
        self.tallies.iter().filter(|tally| tally.count > 0).map(|tally| tally.symbol)
    }

    /// The symbols that occur, commonest first.
    pub fn census(&self) -> Vec<Tally> {
        let mut census: Vec<Tally> =
            self.tallies.iter().copied().filter(|tally| tally.count > 0).collect();
        census.sort_by_key(|tally| Reverse(tally.count));
        census
    }

    /// Every square that has the tally's symbol, in reading order.
    pub fn squares(&self, tally: Tally) -> impl Iterator<Item = Square> + '_ {
        let rows = tally.first.row..self.height();
        rows.flat_map(|row| (0..self.length(row)).map(move |col| Square::new(row, col)))
            .filter(move |square| self.get(square.row, square.col) == tally.symbol)
            .take(tally.count)
    }

    /// How often each symbol is on the border: in the top or the bottom row, or at either end of
    /// another once its blanks are left off.
    pub fn border(&self) -> impl Fn(Symbol) -> usize + '_ {
        let mut counts = vec![0; self.tallies.len()];
        for (number, &row) in self.rows.iter().enumerate() {
            let mut indices =
                (0..row.length).map(|col| self.index_at(row, col)).filter(|&it| it > 0);
            if number == 0 || number + 1 == self.height() {
                indices.for_each(|index| counts[index] += 1);
            } else {
                indices
                    .next()
                    .into_iter()
                    .chain(indices.next_back())
                    .for_each(|it| counts[it] += 1);
            }
        }
        move |symbol| {
            self.tallies.iter().position(|it| it.symbol == symbol).map_or(0, |it| counts[it])
        }
    }

    /// The symbols that the options name as wall. A letter names its other case too, if the table
    /// has only that, or if it is a likely wall as well.
    pub fn named_walls(&self, options: &Options) -> Vec<Symbol> {
        let named = match &options.walls[..] {
            [number, digits @ ..]
                if self.has(*number)
                    && Symbol::each(&number.spelt()).eq(digits.iter().copied()) =>
            {
                &options.walls[..1]
            }
            named => named,
        };
        let is_named = |symbol: &Symbol| {
            let is_wall = Points::of(*symbol).is_likely_wall() && self.count(*symbol) > 1;
            let has_its_case = |it: &Symbol| it.is_like(*symbol) && (is_wall || !self.has(*it));
            named.contains(symbol)
                || named.iter().any(has_its_case) && !options.is_named_floor(*symbol)
        };
        self.symbols().filter(is_named).collect()
    }

    /// Refuses a table that has what can only come from a damaged file.
    pub fn check_text(&self, place: &dyn Fn(Square) -> Place) -> Result<()> {
        let Some(noise) = self.tallies.iter().find(|it| it.symbol.is_noise()) else {
            return Ok(());
        };
        let message = match noise.symbol {
            Symbol::Char(c) if c.is_control() => format!("{c:?} is not a square"),
            _ => "this is not UTF-8; save the file as UTF-8".to_owned(),
        };
        Err(Error::invalid(message).at(place(noise.first)))
    }

    /// A bit for each square, set where its symbol is picked.
    pub fn grid(&self, is_picked: impl Fn(&Tally) -> bool) -> Result<BitGrid> {
        let picked: Vec<bool> = self.tallies.iter().map(is_picked).collect();
        let mut grid = BitGrid::new(self.width, self.height())?;
        for (number, &row) in self.rows.iter().enumerate() {
            grid.fill_row(number, |col| picked[self.index_at(row, col)]);
        }
        Ok(grid)
    }
}
