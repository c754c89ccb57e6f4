//! Which of a maze's rare symbols may be its start and its exits.
//!
//! The manual's marks are taken as they are. Otherwise each end has these points of oddness:
//!
//! | The symbol | Points |
//! |---|---|
//! | `S` as the start, or `E` as an exit | 0 |
//! | One that often marks this end | 1 |
//! | One that means nothing | 2 |
//! | One that often marks the other end | 3 |
//!
//! A well-known pair has its own points instead. A start that comes before the exit is 1.5 points
//! better than one that comes after it, and a lone symbol that is left as floor costs 2 to 5.

use super::table::{FEW, Tally};
use crate::format::ends::Draft;
use crate::format::options::Options;
use crate::format::stated::Role;
use crate::format::symbol::Symbol;
use crate::maze::{Direction, End, Unit};
use crate::message::{Error, Result, Setting};
use crate::reading::MARGIN;

const STARTS: &str = "APR@O2M^>V<↑→↓←🟩🟢💚🐭🐁🚶🏃🙂😀🤖";
const EXITS: &str = "GBFT$*39XZD.🟥🔴💗🧀🏁🚪🎯🏆⭐";
/// Such as begin and end, in and out, and Pac-Man and his food.
const PAIRS: [&str; 7] = ["AB", "AZ", "BE", "IO", "12", "XY", "P."];
/// Pairs in which a usual mark means the other end: entry and exit, départ and sortie, and so on.
const CONTRARY_PAIRS: [&str; 6] = ["EX", "EF", "EA", "DS", "DF", "DA"];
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

/// The points for taking `symbol` as one end.
fn end_oddness(symbol: Symbol, role: Role) -> f32 {
    let (best, own, other) = match role {
        Role::Start => ("S", STARTS, symbol.is_among(EXITS) || symbol.is_among("E")),
        Role::Exit => ("E", EXITS, symbol.is_among(STARTS) || symbol.is_among("S")),
    };
    match (symbol.is_among(best), symbol.is_among(own), other) {
        (true, ..) => 0.0,
        (_, true, _) => 1.0,
        (.., false) => 2.0,
        _ => 3.0 + 0.5 * f32::from(symbol.is_among("S")),
    }
}

fn oddness(start: Option<Tally>, exit: Option<Tally>, rare: &[Tally]) -> f32 {
    let alone = |end: Option<Tally>, role| end.map_or(0.0, |it| end_oddness(it.symbol, role));
    let mut points = alone(start, Role::Start) + alone(exit, Role::Exit);
    if let (Some(start), Some(exit)) = (start, exit) {
        let is_it =
            |pair: &&str| start.symbol.is_among(&pair[..1]) && exit.symbol.is_among(&pair[1..]);
        let letter = |it: Tally| it.symbol.letter().filter(char::is_ascii_alphanumeric);
        points = match (PAIRS.iter().any(is_it), CONTRARY_PAIRS.iter().any(is_it)) {
            (true, _) => 0.5,
            (_, true) => 2.0,
            // Of two letters or digits that mean nothing, the earlier is the likelier start.
            _ => points + f32::from(points == 4.0 && letter(start) > letter(exit)),
        };
        let distance = |it: Tally| (it.first.row + it.first.col, it.first.row);
        points += if distance(start) < distance(exit) { -0.75 } else { 0.75 };
    }
    let is_used = |it: &&Tally| [start, exit].iter().flatten().any(|end| end.symbol == it.symbol);
    let left_over =
        |it: &Tally| match [Role::Start, Role::Exit].map(|role| end_oddness(it.symbol, role)) {
            _ if it.symbol.is_usual_floor() => 0.0,
            _ if it.count > 1 => 1.0,
            [2.0, 2.0] => 2.0,
            [start, exit] => 5.0 - start.min(exit),
        };
    let several = exit.is_some_and(|it| it.count > 1 && !it.symbol.is_among("E"));
    points + f32::from(several) + rare.iter().filter(|it| !is_used(it)).map(left_over).sum::<f32>()
}

/// The symbols among `open` that could mark an end of `draft`. The commonest comes first in `open`.
fn rare(open: &[Tally], walls: &[Symbol], draft: &Draft, options: &Options) -> Vec<Tally> {
    let has = |letters: &str| open.iter().any(|it| it.symbol.is_among(letters));
    let is_thin = draft.layout.unit() == Unit::Cells;
    let is_pacman = has("P") && walls.contains(&Symbol::Char('%'));
    let is_known = |it: &Tally| end_oddness(it.symbol, Role::Start) != 2.0;
    let is_crowded = open.iter().filter(|it| it.count == 1 && !is_known(it)).count() > FEW;
    // Many of `E` are exits, as we write them, unless they are the floor between other marks.
    let is_other_mark =
        |it: &Tally, own: Symbol| it.symbol != own && !it.symbol.is_among("S^>V< .-0");
    let may_be_empty =
        |own: &Tally| open.iter().any(|it| is_other_mark(it, own.symbol) && it.count < own.count);
    let is_ours = has("S^>V<") && walls.iter().all(|wall| wall.is_among("#"));
    let is_rare = |it: &&Tally| {
        let has_other_floor = is_thin || has(" .-0") || it.symbol != open[0].symbol;
        let most = match it.symbol.letter().unwrap_or('?') {
            // In a game of Pac-Man these are ghosts.
            'G' if is_pacman => 0,
            '.' => usize::from(has(" ")),
            'G' if is_thin => usize::MAX,
            'E' if !may_be_empty(it) && (has_other_floor || is_ours) => usize::MAX,
            'G' | 'B' if has_other_floor => MOST_EXITS,
            _ if it.symbol.is_usual_floor() || is_crowded && !is_known(it) => 0,
            _ if it.symbol.is_among(EXITS) || it.symbol.is_among("SE") => FEW,
            _ => 1,
        };
        it.count <= most && !options.is_named_floor(it.symbol)
    };
    let mut rare: Vec<Tally> = open.iter().filter(is_rare).copied().collect();
    // Several arrows are a route that someone has drawn in.
    if open.iter().filter(|it| heading(it.symbol).is_some()).map(|it| it.count).sum::<usize>() > 1 {
        rare.retain(|it| heading(it.symbol).is_none());
    }
    rare
}

/// The marks, if they are the manual's and are used as it says. `E` outranks `G`, and `G` `B`.
fn usual(rare: &[Tally]) -> Option<Marks> {
    let all = |letters| rare.iter().copied().filter(move |it: &Tally| it.symbol.is_among(letters));
    let has = |letters| all(letters).next().is_some();
    let starts = ["S", "^>V<", if has("B") { "A" } else { "" }].into_iter().find(|it| has(it));
    let exits = ["E", "G", "B"].into_iter().find(|it| has(it));
    let (start, exits) = (all(starts.unwrap_or("")).next(), all(exits.unwrap_or("")).collect());
    let has_both = has("E")
        && (all("S").count() == 1
            || starts == Some("^>V<")
                && rare.iter().all(|it| it.symbol.is_written_mark() || it.symbol.is_among(".")));
    let has_others = rare.len() > usize::from(start.is_some()) + all("EGB").count();
    // Without a start, `B` and `E` may be the beginning and the end.
    let may_be_pair = start.is_none() && all("EGB").count() > 1;
    (has_both || !has_others && !may_be_pair).then_some(Marks { start, exits, oddness: 0.0 })
}

/// The ways to take ends from `open`, which are the symbols that are not `walls`, least odd first.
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
    let mut rare = rare(open, walls, draft, options);
    rare.retain(|it| !named.has(it.symbol));
    if let Some(usual) = usual(&rare).filter(|_| !options.names_end_symbols()) {
        return Ok(vec![usual]);
    }

    // Where a position is given for an end, only the symbol that stands there can be its mark.
    let choices = |role: Role, named: Option<Tally>, given: &[End]| -> Vec<Option<Tally>> {
        let is_given =
            |it: &Tally| given.iter().any(|end| draft.layout.position(it.first) == end.position());
        let fits = |it: &&Tally| {
            let is_usual = end_oddness(it.symbol, role) == 0.0;
            let is_stated = draft
                .stated
                .as_ref()
                .is_none_or(|stated| stated.allows(role, draft.layout.position(it.first)));
            (role == Role::Exit || it.count == 1 || is_usual) && (is_usual || is_stated)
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
                let exits =
                    if named.exits.is_empty() { Vec::from_iter(exit) } else { named.exits.clone() };
                proposals.push(Marks { start, exits, oddness: oddness(start, exit, &rare) });
            }
        }
    }
    proposals.sort_by(|a, b| a.oddness.total_cmp(&b.oddness));
    // With both ends marked, nothing about the maze could make up for worse marks.
    if let Some(best) = proposals.first().filter(|it| it.start.is_some() && !it.exits.is_empty()) {
        let bound = best.oddness + MARGIN;
        proposals.retain(|marks| marks.oddness < bound);
    }
    Ok(if proposals.is_empty() { vec![named] } else { proposals })
}
