//! Which of a table's symbols may be its walls.
//!
//! Any set of the common symbols may be. A set has these points of oddness:
//!
//! | For | Points |
//! |---|---|
//! | `#` or `█` as floor, and `.` as wall | 5 each |
//! | Blank as wall | 3 |
//! | Another likely wall as floor, such as `X`, `%` or `W` | 2.5 |
//! | `1` as floor, unless there is a likelier wall | 1.5 |
//! | Another likely floor as wall, such as `0` or `O` | 2 |
//! | A second kind of wall, unless it is a likely one, is in the outer wall or is all that a frame holds | 3 |
//! | A frame with no wall inside, where it holds two common symbols that come in lines | 1.5 |
//! | No wall at all, beside a few of some symbol | 3 |
//!
//! The pieces of a drawn line are one kind, and so are letters that share the outer wall.

use super::table::{FEW, Table, Tally};
use crate::format::options::Options;
use crate::format::symbol::Symbol;
use crate::maze::{Layout, Square};

/// The symbols after so many kinds are wall or floor all together.
const MOST_KINDS: usize = 4;
/// So many squares of one kind show whether it comes in lines.
const SAMPLE: usize = 200;

pub(super) struct Walls {
    pub symbols: Vec<Symbol>,
    pub oddness: f32,
}

/// The walls that the options name, or that a table in the manual's alphabet has.
pub(super) fn plain(table: &Table, options: &Options) -> Option<Vec<Symbol>> {
    if !options.walls.is_empty() {
        return Some(table.named_walls(options));
    }
    let census = table.census();
    let is_wall = |it: &&Tally| it.symbol.is_usual_wall() && !options.is_named_floor(it.symbol);
    let wall = census.iter().find(is_wall).map(|tally| tally.symbol);
    let is_floor = |it: &Tally| it.symbol.is_usual_floor() && it.symbol != Symbol::BLANK;
    let floor = census.iter().find(|it| is_floor(it)).map_or(Symbol::BLANK, |it| it.symbol);
    let is_plain = |&Tally { symbol, count, .. }: &Tally| {
        let is_mark = symbol.is_usual_mark() || wall.is_some() && !symbol.is_likely_wall();
        let is_outside = symbol == Symbol::BLANK && wall.is_some() && floor.is_among(".");
        [wall, Some(floor)].contains(&Some(symbol))
            || is_outside
            || symbol.is_among("E")
            || count <= FEW && is_mark
    };
    census.iter().all(is_plain).then(|| Vec::from_iter(wall))
}

/// Whether the border is wall but for a few doors, which no inverted maze's is.
pub(in crate::format) fn is_walled_in(layout: &Layout) -> bool {
    let open = layout.border().filter(|&square| layout.floor().get(square)).count();
    (open <= 2 || open <= layout.border().count() / 16)
        && !corners(layout).into_iter().any(|corner| layout.floor().get(corner))
}

pub(super) fn corners(layout: &Layout) -> [Square; 4] {
    let (bottom, right) = (layout.floor().height() - 1, layout.floor().width() - 1);
    [(0, 0), (0, right), (bottom, 0), (bottom, right)].map(|(row, col)| Square::new(row, col))
}

/// Whether a grid of `#` and `.` has its `#` where a path would be: all over it, but for its border.
pub(in crate::format) fn may_be_inverted(layout: &Layout) -> bool {
    let floor = layout.floor();
    floor.width().min(floor.height()) >= 5
        && layout.border().filter(|&square| !floor.get(square)).nth(2).is_none()
        && 5 * floor.count() < 4 * layout.area() as u64
}

/// Symbols that are wall or floor together.
struct Kind {
    symbols: Vec<Symbol>,
    count: usize,
    on_border: usize,
    is_likely_wall: bool,
}

impl Kind {
    fn oddness(&self, as_wall: bool) -> f32 {
        let symbol = self.symbols[0];
        match (as_wall, self.is_likely_wall) {
            (true, false) if symbol.is_among(".") => 5.0,
            (true, false) if symbol == Symbol::BLANK => 3.0,
            (true, false) if symbol.is_likely_floor() => 2.0,
            (false, true) if symbol.is_sure_wall() => 5.0,
            (false, true) if self.count > 1 => 2.5 - f32::from(symbol == Symbol::ONE),
            _ => 0.0,
        }
    }
}

/// The kinds that may be wall, commonest first, and the length of the border.
fn kinds(table: &Table, options: &Options) -> (Vec<Kind>, usize) {
    let (census, border) = (table.census(), table.border());
    let on_border = |tallies: &[Tally]| tallies.iter().map(|it| border(it.symbol)).sum::<usize>();
    let may_be_mark = |it: &Tally| it.count == 1 || it.count <= FEW && it.symbol.is_usual_mark();
    let is_other =
        |it: &&Tally| it.symbol.is_sure_wall() || it.count > FEW && !it.symbol.is_likely_floor();
    let is_likely_wall = |it: &Tally| {
        let mut others = census.iter().filter(is_other).filter(|other| other.symbol != it.symbol);
        // Beside another wall, a `1` is a weight, a few `X` are marks, and more of them that run
        // from one mark to another are a route.
        let is_route = || {
            border(it.symbol) <= 2
                && census
                    .iter()
                    .filter(|end| end.count == 1 && table.touches(end.first, it.symbol))
                    .count()
                    > 1
        };
        let is_in_doubt = it.count == 1 || is_route();
        let may_be_weight = it.symbol == Symbol::ONE || it.count <= FEW;
        it.symbol.is_sure_wall()
            || it.symbol.is_likely_wall()
                && !others
                    .any(|other| is_in_doubt || may_be_weight && other.symbol.is_likely_wall())
    };
    let is_letter = |it: &&Tally| {
        let is_floor = it.symbol.is_likely_floor() || 3 * it.count > table.width() * table.height();
        it.symbol.letter().is_some_and(char::is_alphabetic)
            && !is_floor
            && !(may_be_mark(it) && it.symbol.is_usual_mark())
    };
    let letters: Vec<Tally> = census
        .iter()
        .filter(is_letter)
        .filter(|it| it.count > 1 || border(it.symbol) > 0)
        .copied()
        .collect();
    let has_letters = table.height() > 2
        && letters.iter().filter(|it| border(it.symbol) > 1).count() > 2
        && 4 * on_border(&letters) >= 3 * on_border(&census);
    let has_uprights = census.iter().any(|it| it.symbol.is_among("|│┃║") && it.count > 1);
    let is_joint = |it: &Tally| {
        has_uprights && it.symbol.is_stroke()
            || has_letters && letters.iter().any(|own| own.symbol == it.symbol)
    };

    let free = census.iter().filter(|it| !options.is_named_floor(it.symbol));
    let (joint, mut others): (Vec<Tally>, Vec<Tally>) = free.partition(|it| is_joint(it));
    others.retain(|it| !may_be_mark(it) || is_likely_wall(it));
    let (first, rest) = others.split_at(others.len().min(MOST_KINDS));
    let kind = |tallies: &[Tally]| Kind {
        symbols: tallies.iter().map(|it| it.symbol).collect(),
        count: tallies.iter().map(|it| it.count).sum(),
        on_border: on_border(tallies),
        is_likely_wall: tallies.iter().all(|it| is_joint(it) || is_likely_wall(it)),
    };
    let groups = first.chunks(1).chain([rest, &joint]).filter(|tallies| !tallies.is_empty());
    (groups.map(kind).collect(), on_border(&census))
}

/// Every set of symbols that may be the walls, likeliest first.
pub(super) fn proposals(table: &Table, options: &Options) -> Vec<Walls> {
    let (kinds, border) = kinds(table, options);
    let is_floor = |it: &Tally| it.count > 2 || it.symbol.is_likely_floor();
    let floors: Vec<Symbol> =
        table.census().into_iter().filter(is_floor).map(|it| it.symbol).collect();
    let is_bare_frame = |it: &Kind| 4 * it.on_border >= 3 * border && it.count <= it.on_border + 2;
    // Walls come in lines, and coins one by one.
    let is_drawn = |kind: &Kind| {
        let of_kind = |it: &Tally| kind.symbols.contains(&it.symbol);
        let squares = table
            .census()
            .into_iter()
            .filter(of_kind)
            .flat_map(|it| table.squares(it).map(move |at| (at, it.symbol)));
        let joined = squares.take(SAMPLE).filter(|&(at, symbol)| table.touches(at, symbol)).count();
        kind.count > 2
            && 12 * kind.count > table.width() * table.height()
            && 3 * joined >= 2 * kind.count.min(SAMPLE)
    };
    let may_fill_frame =
        kinds.len() == 3 && kinds.iter().any(is_bare_frame) && kinds.iter().all(is_drawn);
    let propose = |set: usize| {
        let is_chosen = |index: usize| set >> index & 1 == 1;
        let chosen =
            || (0..kinds.len()).filter(|&index| is_chosen(index)).map(|index| &kinds[index]);
        let symbols: Vec<Symbol> = chosen().flat_map(|kind| kind.symbols.clone()).collect();
        let is_frame = 4 * chosen().map(|kind| kind.on_border).sum::<usize>() >= 3 * border;
        let is_expected =
            |kind: &&Kind| kind.is_likely_wall || is_frame && kind.on_border > 1 || may_fill_frame;
        let (is_possible, unexpected) = match set {
            0 => (
                kinds.iter().skip(1).all(|it| it.count <= FEW)
                    && !kinds.iter().any(|it| it.is_likely_wall),
                usize::from(kinds.len() > 1),
            ),
            _ => (
                floors.iter().any(|it| !symbols.contains(it))
                    || chosen().all(|kind| kind.is_likely_wall),
                chosen().count() - chosen().filter(is_expected).count().max(1),
            ),
        };
        let points = kinds.iter().enumerate().map(|(index, kind)| kind.oddness(is_chosen(index)));
        let is_left_empty = may_fill_frame && chosen().all(is_bare_frame);
        let oddness =
            points.sum::<f32>() + 3.0 * unexpected as f32 + 1.5 * f32::from(is_left_empty);
        // An outer wall will be worth more than this once the maze is weighed.
        is_possible.then_some((oddness + 3.0 * f32::from(!is_frame), Walls { symbols, oddness }))
    };
    let mut proposals: Vec<(f32, Walls)> = (0..1 << kinds.len()).filter_map(propose).collect();
    proposals.sort_by(|a, b| a.0.total_cmp(&b.0));
    proposals.into_iter().map(|(_, walls)| walls).collect()
}

/// The best guess at the walls without weighing, for finding where a maze is among text.
pub(in crate::format) fn likeliest_walls(table: &Table, options: &Options) -> Vec<Symbol> {
    let proposed = || proposals(table, options).into_iter().map(|walls| walls.symbols);
    let guess = || proposed().find(|walls| !walls.contains(&Symbol::BLANK));
    plain(table, options).or_else(guess).unwrap_or_default()
}

/// Whether a table may be a maze, rather than words or figures that happen to line up. Its blanks
/// do not count if they `are_spacing`.
pub(in crate::format) fn is_maze(table: &Table, are_spacing: bool, options: &Options) -> bool {
    let is_known = |it: Symbol| {
        it.is_usual() || options.names(it) || it.is_written_mark() && table.count(it) == 1
    };
    if table.symbols().all(is_known) {
        return true;
    }
    let (mut census, walls) = (table.census(), likeliest_walls(table, options));
    census.retain(|tally| !are_spacing || tally.symbol != Symbol::BLANK);
    let count = |is_counted: &dyn Fn(Symbol) -> bool| -> usize {
        census.iter().filter(|tally| is_counted(tally.symbol)).map(|tally| tally.count).sum()
    };
    let wall = count(&|symbol| walls.contains(&symbol));
    let floor = census.iter().find(|it| !walls.contains(&it.symbol)).map_or(0, |it| it.count);
    // Up to two marks need no explaining.
    let unexplained = (count(&|_| true) - wall - floor).saturating_sub(2);
    let is_marked = count(&|it| it.is_among("S")) == 1 && count(&|it| it.is_among("EGFT")) > 0;
    let has_room = table.width() >= 3 && table.height() >= 3;
    let is_sure = walls.iter().any(|wall| wall.is_sure_wall());
    // Figures and code line up too, in many symbols or in brackets.
    let is_drawn = |it: &Symbol| it.is_stroke() || it.letter().is_some_and(char::is_alphabetic);
    let is_plain = (walls.len() == 1 || census.len() <= 6 || walls.iter().all(is_drawn))
        && !walls.iter().any(|it| it.is_among("{}()[]/;,\"'"));
    (!options.walls.is_empty() || walls.contains(&Symbol::INFINITY)) && wall > 0
        || is_marked && (unexplained <= wall.max(1) || is_sure)
        || has_room && is_sure && unexplained <= wall
        || has_room && is_plain && floor > 0 && wall > 1 && 2 * unexplained <= wall
}
