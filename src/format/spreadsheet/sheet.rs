//! One sheet's cells, and the text of the maze that they show.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::rc::Rc;

use super::limits;
use crate::format::symbol::Symbol;
use crate::format::symbols::Points;
use crate::message::Result;

pub(super) type Colour = [u8; 3];

/// The symbols that stand for fills, so that options can name them. A second or third shade of one
/// colour takes the next symbol.
const COLOURS: [(Colour, &str); 9] = [
    ([40, 40, 40], "⬛⚫🖤"),
    ([235, 235, 225], "⬜⚪🤍"),
    ([230, 40, 40], "🟥🔴💗"),
    ([50, 180, 60], "🟩🟢💚"),
    ([50, 100, 220], "🟦🔵💙"),
    ([250, 230, 40], "🟨🟡💛"),
    ([250, 150, 30], "🟧🟠🧡"),
    ([140, 60, 170], "🟪🟣💜"),
    ([120, 70, 30], "🟫🟤🤎"),
];

#[derive(Clone, Default)]
pub(super) struct Cell {
    pub text: Option<Rc<str>>,
    pub fill: Option<Colour>,
}

impl Cell {
    pub fn new(text: &str, fill: Option<Colour>) -> Self {
        let text = text.replace([';', '\t', '\r', '\n'], " ");
        Self {
            text: (!text.trim().is_empty()).then(|| text.trim().into()),
            fill: fill.filter(|&it| it != [255; 3]),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_none() && self.fill.is_none()
    }

    fn symbol(&self) -> Option<Symbol> {
        Symbol::of_field(self.text.as_ref()?)
    }

    fn is_note(&self) -> bool {
        self.text.is_some() && self.symbol().is_none()
    }
}

/// The cells that have a value or a fill, by row and column.
#[derive(Default)]
pub(super) struct Sheet {
    pub name: String,
    pub is_hidden: bool,
    cells: BTreeMap<(usize, usize), Cell>,
    /// The height and the width, from the top left corner to the last cell.
    extent: (usize, usize),
    /// How many cells have been filled in, and the bytes of their text.
    written: (usize, usize),
}

impl Sheet {
    pub fn new(name: String, is_hidden: bool) -> Self {
        Self { name, is_hidden, ..Self::default() }
    }

    pub fn area(&self) -> usize {
        self.extent.0.saturating_mul(self.extent.1).max(self.written.0)
    }

    /// Gives a block of cells one value and one fill.
    pub fn fill(&mut self, rows: Range<usize>, cols: Range<usize>, cell: &Cell) -> Result<()> {
        if cell.is_empty() {
            return Ok(());
        }
        let (count, length) =
            (rows.len().saturating_mul(cols.len()), cell.text.as_deref().map_or(0, str::len));
        self.extent = (self.extent.0.max(rows.end), self.extent.1.max(cols.end));
        self.written = (
            self.written.0.saturating_add(count),
            self.written.1.saturating_add(count.saturating_mul(length)),
        );
        limits::check_cells(self.area())?;
        limits::check_bytes(self.written.1)?;
        let places = rows.flat_map(|row| cols.clone().map(move |col| (row, col)));
        self.cells.extend(places.map(|place| (place, cell.clone())));
        Ok(())
    }

    /// Gives every cell of a merged block what its first has, unless that is a note.
    pub fn merge(&mut self, rows: Range<usize>, cols: Range<usize>) -> Result<()> {
        match self.cells.get(&(rows.start, cols.start)).filter(|it| !it.is_note()).cloned() {
            Some(first) => self.fill(rows, cols, &first),
            None => Ok(()),
        }
    }

    /// Gives each empty cell the symbol of its fill, unless values already show the walls.
    fn spell_fills(&mut self) {
        let is_wall =
            |cell: &&Cell| cell.symbol().is_some_and(|it| Points::of(it).is_likely_wall());
        let mut counts: HashMap<Colour, usize> = HashMap::new();
        for fill in self.cells.values().filter(|it| it.text.is_none()).filter_map(|it| it.fill) {
            *counts.entry(fill).or_default() += 1;
        }
        let valued = self.cells.values().filter(|it| it.symbol().is_some()).count();
        if self.cells.values().filter(is_wall).nth(4).is_some()
            || counts.values().sum::<usize>() <= valued
        {
            counts.clear();
        }
        let mut fills = Vec::from_iter(counts);
        fills.sort_by_key(|&(fill, count)| (std::cmp::Reverse(count), fill));
        let (mut used, mut symbols) = ([0; COLOURS.len()], HashMap::new());
        for (fill, _) in fills {
            let distance = |to: Colour| {
                (0..3).map(|it| u32::from(fill[it].abs_diff(to[it])).pow(2)).sum::<u32>()
            };
            let is_grey = fill.iter().all(|it| it.abs_diff(fill[0]) < 16);
            let nearest = (0..COLOURS.len()).min_by_key(|&it| distance(COLOURS[it].0)).unwrap_or(0);
            let nearest = if is_grey { usize::from(fill[0] > 210) } else { nearest };
            let symbol = COLOURS[nearest].1.chars().take(used[nearest] + 1).last();
            used[nearest] += 1;
            symbols.insert(fill, Rc::<str>::from(String::from_iter(symbol)));
        }
        self.cells.retain(|_, cell| {
            cell.text = cell.text.take().or_else(|| symbols.get(&cell.fill?).cloned());
            cell.text.is_some()
        });
    }

    /// The columns of the maze. Beyond an empty column, squares that have words beside them are a
    /// legend or a figure, and are left out.
    fn columns(&self) -> Range<usize> {
        let (mut counts, mut is_labelled) = (vec![0; self.extent.1], vec![false; self.extent.1]);
        for (&(row, col), cell) in self.cells.iter().filter(|(_, cell)| !cell.is_note()) {
            let is_words = |cell: &Cell| {
                cell.text
                    .as_ref()
                    .is_some_and(|it| it.len() > 2 && it.contains(char::is_alphabetic))
            };
            let beside = [col.wrapping_sub(1), col + 1].map(|col| self.cells.get(&(row, col)));
            counts[col] += 1;
            is_labelled[col] |= is_words(cell) || beside.into_iter().flatten().any(is_words);
        }
        let columns = Vec::from_iter((0..counts.len()).filter(|&col| counts[col] > 0));
        let mut bands: Vec<&[usize]> = columns.chunk_by(|a, b| a + 1 == *b).collect();
        let size = |band: &[usize]| band.iter().map(|&col| counts[col]).sum::<usize>();
        let largest = bands.iter().map(|band| size(band)).max().unwrap_or(0);
        bands.retain(|band| 2 * size(band) > largest || !band.iter().any(|&col| is_labelled[col]));
        bands
            .first()
            .zip(bands.last())
            .map_or(0..0, |(first, last)| first[0]..last[last.len() - 1] + 1)
    }

    /// The sheet as CSV, in which a line's number is its row's. A row that has none of the maze is
    /// its words alone, and the notes beside the maze are left out. `None` if it has too few cells.
    pub fn into_csv(mut self) -> Option<String> {
        self.spell_fills();
        let (columns, mut csv, mut has_begun) = (self.columns(), String::new(), false);
        for row in 0..self.cells.keys().next_back()?.0 + 1 {
            let cells = || self.cells.range((row, 0)..(row + 1, 0));
            let text = |col: usize| self.cells.get(&(row, col)).and_then(|it| it.text.as_deref());
            let inside = || cells().filter(|((_, col), _)| columns.contains(col)).map(|it| it.1);
            let is_between = has_begun && inside().next().is_none();
            if is_between || 2 * inside().filter(|cell| cell.is_note()).count() < inside().count() {
                has_begun = true;
                csv +=
                    &Vec::from_iter(columns.clone().map(|col| text(col).unwrap_or(""))).join(";");
            } else {
                csv += &Vec::from_iter(cells().filter_map(|it| it.1.text.as_deref())).join(" ");
            }
            csv.push('\n');
        }
        // A start and an exit alone are no maze.
        (self.cells.len() > 2).then_some(csv)
    }
}
