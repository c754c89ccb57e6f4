//! Which of a table's symbols may be its walls.

use super::table::{Table, Tally};
use crate::format::options::Options;
use crate::format::symbol::Symbol;

/// Wherever these occur they are wall, unless the file's structure says otherwise. A `1` may as
/// well be a weight, a mark or the path.
const SURE_WALLS: &str = "#█X";

/// More of `A`, `B` or `G` than this may be wall, as `B` for brick is.
const MOST_MARKS: usize = 4;

pub(super) struct Proposal {
    pub walls: Vec<Symbol>,
    /// Whether it is taken only if it joins two ends and most of the floor.
    pub is_on_trial: bool,
}

/// The symbols round the edge of a table: the first and the last that are not blank in each row,
/// and all of the top and the bottom row.
struct Border(Vec<Symbol>);

impl Border {
    fn of(table: &Table) -> Self {
        let mut symbols = Vec::new();
        let is_ink = |symbol: &Symbol| *symbol != Symbol::BLANK;
        for row in 0..table.height() {
            let mut ink = (0..table.length(row)).map(|col| table.get(row, col)).filter(is_ink);
            if row != 0 && row + 1 != table.height() {
                symbols.extend(ink.next().into_iter().chain(ink.next_back()));
            } else {
                symbols.extend(ink);
            }
        }
        Self(symbols)
    }

    /// Whether such symbols are three quarters of it, which leaves room for wide doors.
    fn is_filled_by(&self, is_counted: impl Fn(Symbol) -> bool) -> bool {
        let count = self.0.iter().filter(|&&symbol| is_counted(symbol)).count();
        count > 0 && 4 * count >= 3 * self.0.len()
    }
}

/// The readings to try, in order. One of them is not on trial.
pub(super) fn proposals(table: &Table, options: &Options) -> Vec<Proposal> {
    let firm = |walls: Vec<Symbol>| Proposal { walls, is_on_trial: false };
    let on_trial = |wall: Symbol| Proposal { walls: vec![wall], is_on_trial: true };
    if !options.walls.is_empty() {
        return vec![firm(options.walls.clone())];
    }
    let census = table.census();
    let may_be_wall =
        |tally: &Tally| tally.symbol != Symbol::BLANK && !options.is_named_floor(tally.symbol);
    let inks: Vec<Tally> = census.iter().copied().filter(may_be_wall).collect();
    let border = Border::of(table);
    let inner = inner_wall(&inks, &census, options);

    let has_uprights = inks.iter().any(|tally| tally.symbol.is_among("|│┃║"));
    if has_uprights && border.is_filled_by(Symbol::is_stroke) {
        let is_wall = |symbol: &Symbol| symbol.is_stroke() || symbol.is_among(SURE_WALLS);
        let common = inks.iter().filter(|tally| tally.count > 1 || tally.symbol.is_stroke());
        return vec![firm(common.map(|tally| tally.symbol).filter(is_wall).collect())];
    }

    let fills = |wall: Symbol| border.is_filled_by(|symbol| symbol == wall);
    let outer = inks.iter().map(|tally| tally.symbol).find(|&symbol| fills(symbol));
    let is_mark = |symbol: Symbol| symbol.is_usual_mark() && table.count(symbol) <= MOST_MARKS;
    let outer = outer.filter(|&symbol| !symbol.is_among(".-SE") && !is_mark(symbol));
    let mut proposals = match (outer, inner) {
        (None, inner) => vec![firm(inner.into_iter().collect())],
        (Some(outer), None) if outer.is_likely_floor() && !has_floor(&census, outer, None) => {
            vec![firm(Vec::new())]
        }
        (Some(outer), None) => vec![firm(vec![outer])],
        (Some(outer), Some(inner)) if outer == inner => vec![firm(vec![outer])],
        // With a third symbol for floor, what lies inside the outer wall is marks or a route.
        (Some(outer), Some(inner)) if has_floor(&census, outer, Some(inner)) => {
            vec![firm(vec![outer])]
        }
        (Some(_), Some(inner)) if inner.is_among(SURE_WALLS) => vec![firm(vec![inner])],
        (Some(outer), Some(inner)) if outer.is_likely_floor() => {
            vec![on_trial(outer), firm(vec![inner])]
        }
        (Some(outer), Some(_)) => vec![firm(vec![outer])],
    };
    let is_walled_with_ones = outer == Some(Symbol::ONE);
    let has_zeros = inks.iter().any(|tally| tally.symbol == Symbol::ZERO);
    if inner == Some(Symbol::ONE) && has_zeros && !is_walled_with_ones && proposals.len() == 1 {
        proposals.push(on_trial(Symbol::ZERO));
    }
    proposals
}

/// The walls of the first reading that is not on trial.
pub(in crate::format) fn likeliest_walls(table: &Table, options: &Options) -> Vec<Symbol> {
    let firm = proposals(table, options).into_iter().find(|proposal| !proposal.is_on_trial);
    firm.map(|proposal| proposal.walls).unwrap_or_default()
}

/// Whether some symbol other than these two is common enough to be the floor.
fn has_floor(census: &[Tally], outer: Symbol, inner: Option<Symbol>) -> bool {
    let is_inner = |tally: &&Tally| Some(tally.symbol) == inner;
    // Two marks are no floor.
    let least = census.iter().find(is_inner).map_or(2, |tally| tally.count);
    census.iter().any(|tally| tally.symbol != outer && !is_inner(&tally) && tally.count > least)
}

/// The wall, judged without a look at the border. `inks` are the symbols that may be wall.
fn inner_wall(inks: &[Tally], census: &[Tally], options: &Options) -> Option<Symbol> {
    let has_named_floor = census.iter().any(|tally| options.is_named_floor(tally.symbol));
    let is_candidate = |tally: &&Tally| {
        let is_floor = tally.symbol.is_likely_floor() && !has_named_floor;
        !is_floor
            && (!tally.symbol.is_usual_mark()
                || tally.count > MOST_MARKS && !tally.symbol.is_among("SE"))
    };
    let candidates: Vec<&Tally> = inks.iter().filter(is_candidate).collect();
    // What occurs once is a mark, unless there is nothing else.
    let common: Vec<Symbol> =
        candidates.iter().filter(|tally| tally.count > 1).map(|tally| tally.symbol).collect();
    let first = |is_wanted: fn(Symbol) -> bool| common.iter().copied().find(|&it| is_wanted(it));
    let has_plain_floor = has_named_floor || census.iter().any(|it| it.symbol.is_likely_floor());
    first(|symbol| symbol.is_among(SURE_WALLS))
        .or_else(|| first(|symbol| symbol == Symbol::ONE))
        .or_else(|| first(Symbol::is_likely_wall))
        // With no outer wall there is more floor than wall.
        .or_else(|| common.get(usize::from(!has_plain_floor)).copied())
        .or_else(|| candidates.iter().map(|tally| tally.symbol).find(|it| it.is_usual_wall()))
}
