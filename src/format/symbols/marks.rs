//! Which of a maze's rare symbols are its start and its exits.

use super::table::Tally;
use crate::format::ends::{Draft, Fallback, two_starts};
use crate::format::options::Options;
use crate::format::symbol::Symbol;
use crate::maze::{Direction, Square};
use crate::message::{Error, Place, Result, Setting};
use crate::system::memory;

/// Likeliest first.
const STARTS: &str = "SAPR@O2^>V<M↑→↓←🟩🟢🐭🐁🚶🏃🙂😀🤖";
const EXITS: &str = "EGBFT$*39XZD🟥🔴🧀🏁🚪🎯🏆⭐";
/// A start and an exit that mean something else apart: begin and end, entry and exit, in and out.
const PAIRS: [(&str, &str); 4] = [("B", "E"), ("E", "X"), ("I", "O"), ("1", "2")];
const ARROWS: [(&str, Direction); 4] = [
    ("^↑", Direction::North),
    (">→", Direction::East),
    ("V↓", Direction::South),
    ("<←", Direction::West),
];
/// A goal in the middle of a maze may be two squares by two.
const MOST_GUESSED_EXITS: usize = 4;

/// How much is taken for a mark.
#[derive(Clone, Copy, PartialEq)]
enum Boldness {
    /// `S`, `A` with `B`, `E` and `G`.
    Usual,
    /// Also the other symbols that occur once.
    Lone,
    /// Also a lone dot, and a likely exit that occurs a few times.
    Any,
}

/// The symbols that were taken for the ends.
#[derive(Default)]
pub(in crate::format) struct Marks {
    pub start: Option<Tally>,
    pub exits: Vec<Tally>,
    facing: Option<Direction>,
}

impl Marks {
    /// Puts the marks among `symbols`, which are those that are no wall, on a `bare` draft. It takes
    /// the plainest marks that leave no end missing. `squares` finds all of one symbol.
    pub fn place<I: Iterator<Item = Square>>(
        bare: &Draft,
        symbols: &[Tally],
        options: &Options,
        fallback: Fallback,
        squares: impl Fn(Tally) -> I,
        place: impl Fn(Square) -> Place,
    ) -> Result<(Draft, Self)> {
        let attempt = |boldness: Boldness| -> Result<(Draft, Self)> {
            let marks = Self::choose(bare, symbols, options, boldness)?;
            let mut draft = Draft { facing: marks.facing, has_symbols: true, ..bare.clone() };
            if let Some(start) = marks.start {
                draft.start = Some(start.first);
                let second = (start.count > 1).then(|| squares(start).nth(1)).flatten();
                if let (Some(second), None) = (second, options.start) {
                    return Err(two_starts(&place(start.first), place(second)));
                }
            }
            let mut exits = memory::room_for(marks.exits.iter().map(|exit| exit.count).sum())?;
            for &exit in &marks.exits {
                match exit.count {
                    1 => exits.push(exit.first),
                    _ => exits.extend(squares(exit)),
                }
            }
            draft.exits = exits.into();
            Ok((draft, marks))
        };
        // A corner is a poorer guess at an end than any mark.
        let sure = if fallback == Fallback::Corners { Fallback::Gaps } else { fallback };
        let (first, fallback, second) = if Self::are_usual(symbols) {
            (Boldness::Usual, sure, Boldness::Lone)
        } else {
            (Boldness::Lone, fallback, Boldness::Usual)
        };
        let first = attempt(first)?;
        if !first.0.finds_ends(options, fallback) {
            for boldness in [second, Boldness::Any] {
                if let Ok(other) = attempt(boldness)
                    && other.0.finds_ends(options, Fallback::Gaps)
                {
                    return Ok(other);
                }
            }
        }
        Ok(first)
    }

    /// Whether these have only the manual's marks, used as it says.
    fn are_usual(symbols: &[Tally]) -> bool {
        let has = |letter: &str| symbols.iter().any(|tally| tally.symbol.is_among(letter));
        symbols.iter().all(|tally| tally.symbol.is_usual_floor() || tally.symbol.is_usual_mark())
            && (!has("A") || has("B") && !has("S"))
    }

    fn choose(
        bare: &Draft,
        symbols: &[Tally],
        options: &Options,
        boldness: Boldness,
    ) -> Result<Self> {
        let named = |symbol: Symbol, setting: Setting| {
            symbols.iter().copied().find(|tally| tally.symbol == symbol).ok_or_else(|| {
                let role = setting.name();
                Error::ends(format!("the {role} is to be {symbol}, but no floor has that symbol"))
                    .see("name a symbol of the maze, or give a position as ROW,COL", &[setting])
            })
        };
        let start = options.start_symbol.map(|it| named(it, Setting::Start)).transpose()?;
        let exits = options.exit_symbols.iter().map(|&symbol| named(symbol, Setting::Exit));
        let mut marks = Self { start, exits: exits.collect::<Result<_>>()?, facing: None };

        let is_free = |tally: &Tally| !options.is_named_floor(tally.symbol);
        let free: Vec<Tally> = symbols.iter().copied().filter(is_free).collect();
        if boldness == Boldness::Usual {
            marks.take_usual(&free);
        } else {
            marks.take_likely(&free, boldness);
            marks.take_lone(&free, bare, options, boldness);
        }
        Ok(marks)
    }

    fn take_usual(&mut self, free: &[Tally]) {
        let find = |letter: &str| free.iter().copied().find(|it| it.symbol.is_among(letter));
        self.start = self.start.or(find("S")).or(find("A").filter(|_| find("B").is_some()));
        if self.exits.is_empty() {
            self.exits = ["E", "G", "B"].into_iter().filter_map(find).collect();
        }
    }

    fn take_likely(&mut self, free: &[Tally], boldness: Boldness) {
        let find = |letter: &str| free.iter().copied().find(|it| it.symbol.is_among(letter));
        let lone = |letter: &str| find(letter).filter(|tally| tally.count == 1);
        let arrows = free.iter().filter(|tally| heading(tally.symbol).is_some());
        let has_one_arrow = arrows.map(|tally| tally.count).sum::<usize>() == 1;

        let pair = |&(start, exit): &(&str, &str)| lone(start).zip(lone(exit));
        let has_better = |(start, exit): &(Tally, Tally)| {
            let is_other = |it: &&Tally| it.symbol != start.symbol && it.symbol != exit.symbol;
            free.iter().filter(is_other).any(|it| it.count == 1 && it.symbol.is_among("SAPR@3"))
        };
        let is_unnamed = self.start.is_none() && self.exits.is_empty();
        if let Some((start, exit)) = PAIRS.iter().filter_map(pair).find(|it| !has_better(it))
            && is_unnamed
        {
            (self.start, self.exits) = (Some(start), vec![exit]);
            return;
        }

        let listed = |letters: &'static str| letters.split_inclusive(|_| true).filter_map(find);
        let is_common = |tally: &Tally| tally.count > MOST_GUESSED_EXITS;
        let is_start = |tally: &Tally| match heading(tally.symbol) {
            Some(_) => has_one_arrow,
            None => tally.count == 1 || tally.symbol.is_among("S") && !is_common(tally),
        };
        if self.start.is_none() {
            self.start = listed(STARTS).find(is_start);
            self.facing = self.start.and_then(|start| heading(start.symbol));
        }
        let most = if boldness == Boldness::Any { MOST_GUESSED_EXITS } else { 1 };
        let is_exit = |tally: &Tally| {
            let is_floor = tally.symbol == free[0].symbol && is_common(tally);
            tally.count <= most || tally.symbol.is_usual_mark() && !is_floor
        };
        if self.exits.is_empty() {
            self.exits.extend(listed(EXITS).find(is_exit));
        }
    }

    /// Fills the missing ends with the symbols that occur once, unless there are too many of those.
    fn take_lone(&mut self, free: &[Tally], bare: &Draft, options: &Options, boldness: Boldness) {
        let given = options.start.iter().chain(&options.exits);
        let given: Vec<Square> =
            given.filter_map(|end| bare.layout.square(end.position())).collect();
        let is_spare = |tally: &&Tally| {
            let is_floor = tally.symbol.is_usual_floor();
            tally.count == 1
                && tally.symbol != Symbol::BLANK
                && (!is_floor || boldness == Boldness::Any)
                && !self.has(tally.symbol)
                && !given.contains(&tally.first)
        };
        let mut spare: Vec<Tally> = free.iter().filter(is_spare).copied().collect();
        spare.sort_by_key(|tally| tally.first);
        let lacks_start = self.start.is_none() && options.start.is_none();
        let lacks_exit = self.exits.is_empty() && options.exits.is_empty();
        if spare.len() > usize::from(lacks_start) + usize::from(lacks_exit) {
            return;
        }
        let mut spare = spare.into_iter();
        if lacks_start {
            self.start = spare.next();
        }
        self.exits.extend(spare.next());
    }

    pub fn has(&self, symbol: Symbol) -> bool {
        self.start.iter().chain(&self.exits).any(|tally| tally.symbol == symbol)
    }
}

fn heading(symbol: Symbol) -> Option<Direction> {
    ARROWS.iter().find(|(arrows, _)| symbol.is_among(arrows)).map(|&(_, way)| way)
}
