//! Which of a table's symbols may be its walls.
//!
//! Any set of its common symbols may be. A set has the points that `convention` gives each of them
//! as wall or as floor. A second kind of wall that is no part of the outer wall adds 3, or 1.5 if
//! the outer wall is a bare frame. A likely wall adds only 0.5, or 1.5 if it occurs once. Having no
//! wall adds 3, and is proposed only where one symbol is nearly all that there is.

use super::convention::Points;
use super::table::{FEW, Table, Tally};
use crate::format::options::Options;
use crate::format::symbol::Symbol;
use crate::maze::Layout;

/// The symbols after so many are wall or floor all together.
const MOST_KINDS: usize = 4;

pub(super) struct Walls {
    pub symbols: Vec<Symbol>,
    pub oddness: f32,
}

/// The walls that the options name, or that a table in the manual's alphabet has.
pub(super) fn plain(table: &Table, options: &Options) -> Option<Vec<Symbol>> {
    if !options.walls.is_empty() {
        return Some(table.named_walls(options));
    } else if options.costs.are_numbers {
        return Some(
            table.symbols().filter(|it| it.number().is_some_and(|it| it <= 0.0)).collect(),
        );
    }
    let census = table.census();
    let is_wall = |it: &&Tally| it.symbol.is_usual_wall() && !options.is_named_floor(it.symbol);
    let wall = census.iter().find(is_wall).map(|tally| tally.symbol);
    let is_floor = |it: &Tally| it.symbol.is_usual_floor() && it.symbol != Symbol::BLANK;
    let floor = census.iter().find(|it| is_floor(it)).map_or(Symbol::BLANK, |it| it.symbol);
    let is_plain = |&Tally { symbol, count, .. }: &Tally| {
        let is_mark =
            symbol.is_usual_mark() || wall.is_some() && !Points::of(symbol).is_likely_wall();
        let is_outside = symbol == Symbol::BLANK && wall.is_some() && floor.is_among(".");
        [wall, Some(floor)].contains(&Some(symbol))
            || options.costs.named(symbol).is_some()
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
        && !layout.floor().corners().into_iter().any(|corner| layout.floor().get(corner))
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
    points: Points,
}

/// The kinds that may be wall. Where there are upright strokes, all the strokes are one kind.
fn kinds(table: &Table, options: &Options, border: impl Fn(Symbol) -> usize) -> Vec<Kind> {
    let mut census = table.census();
    census.retain(|it| !options.is_named_floor(it.symbol));
    let upright = Symbol::Char('|');
    let has_uprights = census.iter().any(|it| it.symbol.is_among("|│┃║") && it.count > 1);
    let (strokes, mut others): (Vec<Tally>, Vec<Tally>) =
        census.into_iter().partition(|it| has_uprights && it.symbol.is_stroke());
    // A symbol that occurs once is a mark, unless there are too many such to be marks. A likely wall
    // is one too, if the maze has other walls and may need it as an end.
    let is_crowded = others.iter().filter(|it| it.count == 1).count() > FEW;
    let is_wall = |it: &Tally| Points::of(it.symbol).is_likely_wall();
    let has_wall = has_uprights || others.iter().any(|it| it.count > 1 && is_wall(it));
    let has_ends = others.iter().filter(|it| it.symbol.is_among("SE")).count() > 1;
    others.retain(|it| match it.count {
        _ if it.symbol.is_usual_mark() => it.count > FEW,
        1 => {
            is_crowded
                || Points::of(it.symbol).is_sure_wall()
                || is_wall(it) && (has_ends || !has_wall)
        }
        _ => true,
    });
    let kind = |tallies: &[Tally], like: Symbol| Kind {
        symbols: tallies.iter().map(|it| it.symbol).collect(),
        count: tallies.iter().map(|it| it.count).sum(),
        on_border: tallies.iter().map(|it| border(it.symbol)).sum(),
        points: Points::of(like),
    };
    let (first, rest) = others.split_at(others.len().min(MOST_KINDS));
    let groups = first.chunks(1).chain([rest]).filter(|tallies| !tallies.is_empty());
    let kinds = groups.map(|tallies| kind(tallies, tallies[0].symbol));
    kinds.chain(has_uprights.then(|| kind(&strokes, upright))).collect()
}

/// Every set of symbols that may be the walls, likeliest first.
pub(super) fn proposals(table: &Table, options: &Options) -> Vec<Walls> {
    let on_border = table.border();
    let kinds = kinds(table, options, &on_border);
    let border: usize = table.symbols().map(&on_border).sum();
    let has_named_floor =
        table.symbols().any(|it| options.floors.contains(&it) || options.costs.named(it).is_some());
    let propose = |set: usize| {
        let chosen = |bit: usize| (0..kinds.len()).filter(move |index| set >> index & 1 == bit);
        let [floors, walls] = [0, 1].map(|bit| Vec::from_iter(chosen(bit).map(|it| &kinds[it])));
        let is_likely = |kind: &&Kind| kind.points.is_likely_wall();
        let other_floors = floors.get(usize::from(!has_named_floor)..).unwrap_or_default();
        let is_possible = match walls.is_empty() {
            true => !floors.iter().any(is_likely) && other_floors.iter().all(|it| it.count <= FEW),
            false => !floors.is_empty() || has_named_floor || walls.iter().all(is_likely),
        };

        let is_enclosed = 4 * walls.iter().map(|it| it.on_border).sum::<usize>() >= 3 * border;
        let (outer, inner): (Vec<&Kind>, Vec<&Kind>) =
            walls.iter().partition(|it| is_enclosed && it.on_border > 0 && it.count > 1);
        let is_frame = is_enclosed && outer.iter().all(|it| it.count <= it.on_border + 2);
        let as_second = |it: &&Kind| match it.points.floor {
            2.0.. if it.count > 1 => 0.5,
            2.0.. => 1.5,
            _ if is_frame => 1.5,
            _ => 3.0,
        };
        let is_no_mark = |it: &&&Kind| it.count > 1 || it.points.is_sure_wall();
        let oddness = walls.iter().map(|it| it.points.wall).sum::<f32>()
            + floors.iter().filter(is_no_mark).map(|it| it.points.floor).sum::<f32>()
            + inner.iter().skip(usize::from(outer.is_empty())).map(as_second).sum::<f32>()
            + if walls.is_empty() && !other_floors.is_empty() { 3.0 } else { 0.0 };
        // With `#` as floor, the other symbol can only be the wall, so that adds no points.
        let has_sure_wall = floors.iter().any(|it| it.points.is_sure_wall());
        let oddness = if has_sure_wall && walls.len() == 1 { oddness.min(5.0) } else { oddness };
        let symbols = walls.iter().flat_map(|kind| kind.symbols.clone()).collect();
        // An outer wall will be worth more than this once the maze is weighed.
        let promise = oddness + if is_enclosed { 0.0 } else { 3.0 };
        is_possible.then_some((promise, Walls { symbols, oddness }))
    };
    let mut proposals = Vec::from_iter((0..1 << kinds.len()).filter_map(propose));
    proposals.sort_by(|a, b| a.0.total_cmp(&b.0));
    proposals.into_iter().map(|(_, walls)| walls).collect()
}

/// The best guess at the walls without weighing, for finding where a maze is among text. Blanks
/// that `are_spacing` cannot be its floor.
pub(in crate::format) fn likeliest_walls(
    table: &Table,
    are_spacing: bool,
    options: &Options,
) -> Vec<Symbol> {
    let lacks_floor = |walls: &Vec<Symbol>| {
        let is_floor =
            |it: Symbol| it != Symbol::BLANK && !walls.contains(&it) && table.count(it) > 2;
        are_spacing && !table.symbols().any(is_floor)
    };
    let proposed = || proposals(table, options).into_iter().map(|walls| walls.symbols);
    let guess =
        || proposed().filter(|walls| !walls.contains(&Symbol::BLANK)).min_by_key(lacks_floor);
    plain(table, options).or_else(guess).unwrap_or_default()
}
