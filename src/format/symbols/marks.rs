//! Which of a maze's rare symbols may be its start and its exits.
//!
//! Any one of them may be the start and any other the exit, with the points that `convention` gives.
//! A start that is nearer the top left than the exit is 1.5 points better than one that is farther.
//! An exit that occurs several times adds 1, unless it is `E`. A rare symbol that is left as floor
//! adds 3 to 6, the more the likelier it is as an end, or 1 if it is an unusual one that repeats.

use super::convention::{self, Points};
use super::table::{FEW, Tally};
use crate::format::ends::Draft;
use crate::format::options::Options;
use crate::format::stated::Role;
use crate::format::symbol::Symbol;
use crate::maze::{Direction, End, Unit};
use crate::message::{Error, Result, Setting};
use crate::reading::MARGIN;

/// In the order of [`Direction::ALL`].
const ARROWS: [&str; 4] = ["^↑", ">→", "V↓", "<←"];
/// More of `G` or `B` than this is grass or bricks.
const MOST_EXITS: usize = 12;

/// The symbols that one reading takes for the ends.
#[derive(Clone, Default)]
pub(super) struct Marks {
    pub start: Option<Tally>,
    pub exits: Vec<Tally>,
    pub oddness: f32,
}

impl Marks {
    pub fn has(&self, symbol: Symbol) -> bool {
        self.start.iter().chain(&self.exits).any(|tally| tally.symbol == symbol)
    }
}

/// The way that an arrow points.
pub(super) fn heading(symbol: Symbol) -> Option<Direction> {
    ARROWS.iter().position(|arrows| symbol.is_among(arrows)).map(|way| Direction::ALL[way])
}

/// The arrow that is written for a start with this heading.
pub(in crate::format) fn arrow(heading: Direction) -> u8 {
    b"^>v<"[heading.bit().trailing_zeros() as usize]
}

fn oddness(start: Option<Tally>, exit: Option<Tally>, rare: &[Tally]) -> f32 {
    let distance = |it: Tally| (it.first.row + it.first.col, it.first.row);
    let ends = match (start, exit) {
        (Some(start), Some(exit)) => {
            let order = if distance(start) < distance(exit) { -0.75 } else { 0.75 };
            convention::pair(start.symbol, exit.symbol) + order
        }
        (Some(start), None) => Points::of(start.symbol).start,
        (None, Some(exit)) => Points::of(exit.symbol).exit,
        (None, None) => 0.0,
    };
    let is_used = |it: &&Tally| [start, exit].iter().flatten().any(|end| end.symbol == it.symbol);
    let as_floor = |it: &Tally| match Points::of(it.symbol).as_end() {
        _ if it.symbol.is_usual_floor() => 0.0,
        _ if it.count > 1 && !it.symbol.is_usual_mark() => 1.0,
        2.0.. => 3.0,
        points => 6.0 - points,
    };
    let several = f32::from(exit.is_some_and(|it| it.count > 1 && !it.symbol.is_among("E")));
    ends + several + rare.iter().filter(|it| !is_used(it)).map(as_floor).sum::<f32>()
}

/// The symbols among `open` that are few enough to mark an end. The commonest comes first in `open`.
fn rare(open: &[Tally], walls: &[Symbol], unit: Unit) -> Vec<Tally> {
    let has = |letters: &str| open.iter().any(|it| it.symbol.is_among(letters));
    let arrows: usize =
        open.iter().filter(|it| heading(it.symbol).is_some()).map(|it| it.count).sum();
    let is_crowded = open.iter().filter(|it| it.count == 1).count() > FEW + 2;
    let most = |symbol: Symbol| {
        let may_be_floor = unit == Unit::Squares && !has(" .-0") && symbol == open[0].symbol;
        let points = Points::of(symbol);
        match symbol.letter().unwrap_or('?') {
            // In a game of Pac-Man, these are ghosts and the last piece of food.
            'G' if has("P") && has(".") && walls.contains(&Symbol::Char('%')) => 0,
            '.' => usize::from(has(" -0")),
            'E' if !may_be_floor || open.len() == 2 => usize::MAX,
            'G' if unit == Unit::Cells => usize::MAX,
            'G' | 'B' if !may_be_floor => MOST_EXITS,
            // Several arrows are a route that someone has drawn in.
            _ if heading(symbol).is_some() && arrows > 2 => 0,
            _ if symbol.is_usual_floor() || is_crowded && points.as_end() >= 2.0 => 0,
            _ if points.exit <= 1.0 || points.start == 0.0 => FEW,
            _ => 1,
        }
    };
    open.iter().filter(|it| it.count <= most(it.symbol)).copied().collect()
}

/// The likeliest ways to take ends from `open`, which are the symbols that are not `walls`.
pub(super) fn proposals(
    open: &[Tally],
    walls: &[Symbol],
    draft: &Draft,
    options: &Options,
) -> Result<Vec<Marks>> {
    let named = |symbol: Symbol, setting: Setting| {
        let found = open.iter().find(|it| it.symbol == symbol);
        found.or(open.iter().find(|it| it.symbol.is_like(symbol))).copied().ok_or_else(|| {
            let role = setting.name();
            Error::ends(format!("the {role} is to be {symbol}, but no floor has that symbol"))
                .see("name a symbol of the maze, or give a position as ROW,COL", &[setting])
        })
    };
    let start = options.start_symbol.map(|it| named(it, Setting::Start)).transpose()?;
    let exits = options.exit_symbols.iter().map(|&symbol| named(symbol, Setting::Exit));
    let named = Marks { start, exits: exits.collect::<Result<_>>()?, oddness: 0.0 };
    let mut rare = rare(open, walls, draft.layout.unit());
    rare.retain(|it| !named.has(it.symbol) && !options.is_named_floor(it.symbol));

    // Where a position is given for an end, only the symbol that stands there can be its mark.
    let choices = |role: Role, named: Option<Tally>, given: &[End]| -> Vec<Option<Tally>> {
        let position = |it: &Tally| draft.layout.position(it.first);
        let is_given = |it: &Tally| given.iter().any(|end| position(it) == end.position());
        let fits = |it: &&Tally| {
            let is_stated =
                draft.stated.as_ref().is_none_or(|ends| ends.allows(role, position(it)));
            it.symbol.is_among(if role == Role::Start { "S" } else { "E" })
                || is_stated && (role == Role::Exit || it.count == 1)
        };
        match named.or(rare.iter().copied().find(is_given)) {
            Some(known) => vec![Some(known)],
            None => rare.iter().filter(fits).copied().map(Some).chain([None]).collect(),
        }
    };
    let mut proposals = Vec::new();
    for start in choices(Role::Start, named.start, options.start.as_slice()) {
        for exit in choices(Role::Exit, named.exits.first().copied(), &options.exits) {
            if start.zip(exit).is_none_or(|(start, exit)| start.symbol != exit.symbol) {
                let exits = exit.into_iter().chain(named.exits.iter().copied().skip(1)).collect();
                proposals.push(Marks { start, exits, oddness: oddness(start, exit, &rare) });
            }
        }
    }
    let best = proposals.iter().map(|it| it.oddness).fold(f32::INFINITY, f32::min);
    // Only the difference counts, so that a mark is never made wall to be rid of its points.
    proposals.iter_mut().for_each(|marks| marks.oddness -= best);
    proposals.retain(|marks| marks.oddness < MARGIN);
    Ok(if proposals.is_empty() { vec![named] } else { proposals })
}
