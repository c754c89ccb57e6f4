//! A reading of symbols in words: the warning for the winner, and the options that pick a rival.

use std::sync::Arc;

use super::convention::Points;
use super::marks::Marks;
use super::table::{FEW, Tally};
use crate::format::ends::Draft;
use crate::format::options::Options;
use crate::format::symbol::Symbol;
use crate::maze::{Gaps, Unit};
use crate::message::{Advice, Error, Setting, listed};
use crate::reading::Rival;

/// The most symbols, exits or readings that a message lists.
const MOST_LISTED: usize = 8;

/// What each symbol is taken for, and the draft that comes of it.
pub(super) struct Reading {
    pub walls: Vec<Symbol>,
    /// The other symbols, commonest first.
    pub open: Vec<Tally>,
    pub marks: Marks,
    pub draft: Draft,
}

/// What to say if there is no route where `wall` was taken for wall, and `other` for floor.
pub(in crate::format) fn swap_doubt(wall: Symbol, other: Symbol) -> Arc<Advice> {
    let advice = Advice::new(format!("no route with {wall} as wall"));
    Arc::new(advice.suggest_if(format!("{wall} is the path"), Setting::Wall, other.spelt()))
}

fn names(symbols: &[Symbol]) -> String {
    let names = symbols.iter().take(MOST_LISTED).map(Symbol::to_string);
    let others = (symbols.len() > MOST_LISTED).then(|| "others".to_owned());
    listed(&Vec::from_iter(names.chain(others)), "and")
}

impl Reading {
    /// The symbols that were inferred to be wall, unusual floor, the start and the exits.
    fn roles(&self, options: &Options) -> [(Vec<Symbol>, &'static str, Setting); 4] {
        let is_told = !options.walls.is_empty();
        let is_plain_floor = |it: Symbol| {
            it.is_usual_floor() || options.is_named_floor(it) || is_told && it.is_usual_wall()
        };
        let floors = self.open.iter().map(|tally| tally.symbol);
        let floors = floors.filter(|&it| !self.marks.has(it) && !is_plain_floor(it));
        let inferred = |marks: &[Tally], is_given: bool| {
            marks.iter().filter(|_| !is_given).map(|tally| tally.symbol).collect()
        };
        let has_start = options.start.is_some() || options.start_symbol.is_some();
        let has_exit = !options.exits.is_empty() || !options.exit_symbols.is_empty();
        [
            (if is_told { Vec::new() } else { self.walls.clone() }, "wall", Setting::Wall),
            (floors.collect(), "floor", Setting::Floor),
            (inferred(self.marks.start.as_slice(), has_start), "the start", Setting::Start),
            (inferred(&self.marks.exits, has_exit), "the exit", Setting::Exit),
        ]
    }

    /// Such as "% as wall and P as the start".
    fn in_words(&self, options: &Options) -> String {
        let roles = self.roles(options).into_iter().filter(|role| !role.0.is_empty());
        let parts = roles.map(|(symbols, role, _)| format!("{} as {role}", names(&symbols)));
        listed(&Vec::from_iter(parts), "and")
    }

    /// The draft, with a warning unless it is all as the manual or the options say.
    pub fn into_draft(mut self, options: &Options) -> Draft {
        let roles @ [(walls, ..), (floors, ..), (start, ..), (exits, ..)] = &self.roles(options);
        let has_b = self.marks.has(Symbol::Char('B')) || self.marks.has(Symbol::Char('b'));
        let is_plain = floors.is_empty()
            && walls.iter().all(|it| it.is_usual_wall() && it.is_like(walls[0]))
            && start.iter().all(|it| it.is_among("S^>V<") || it.is_among("A") && has_b)
            && exits.iter().all(|it| it.is_among("EGB"));
        if !is_plain {
            let settings = roles.iter().filter(|role| !role.0.is_empty()).map(|role| role.2);
            let text = format!("read {}", self.in_words(options));
            self.draft.warnings.push(Advice::new(text).see(&Vec::from_iter(settings)));
        }
        if let (&[wall], Some(floor)) =
            (&walls[..], self.open.iter().find(|it| !self.marks.has(it.symbol)))
            && options.floors.is_empty()
            && !wall.is_among("#█X")
            && !floor.symbol.is_among(" .")
        {
            self.draft.doubt = Some(swap_doubt(wall, floor.symbol));
        }
        self.draft
    }

    /// This reading, with the settings that leave no other. `None` if it cannot be given both ends.
    pub fn choice(&self, has_ends: bool, options: &Options) -> Option<Advice> {
        let mut choice = Advice::new(self.in_words(options));
        let [(walls, ..), _, (start, ..), (exits, ..)] = self.roles(options);
        // A rare symbol must be named as floor, or it might be taken for an end again.
        let lacks_mark = self.marks.start.is_none() || self.marks.exits.is_empty();
        let is_in_doubt = |it: &&Tally| {
            let is_rare = lacks_mark && it.count <= FEW && it.symbol != Symbol::BLANK;
            let is_wall = Points::of(it.symbol).is_sure_wall()
                || self.walls.iter().any(|wall| wall.is_like(it.symbol));
            let has_no_wall = self.walls.is_empty()
                && options.walls.is_empty()
                && self.draft.layout.unit() != Unit::Cells;
            !self.marks.has(it.symbol)
                && (is_rare || is_wall || has_no_wall || options.floors.contains(&it.symbol))
        };
        let floors = self.open.iter().filter(is_in_doubt).map(|it| it.symbol).collect();
        for (symbols, setting) in [(walls, Setting::Wall), (floors, Setting::Floor)] {
            if !symbols.is_empty() {
                choice = choice.suggest(setting, Symbol::spell_all(&symbols));
            }
        }
        for (symbols, setting) in [(start, Setting::Start), (exits, Setting::Exit)] {
            choice = symbols.iter().fold(choice, |choice, it| choice.suggest(setting, it.spelt()));
        }
        if has_ends {
            return Some(choice);
        }
        // From a start inside, any of a few gaps may be the way out.
        let layout = &self.draft.layout;
        let gaps: Vec<_> = Gaps::of(layout).iter().flat_map(|gap| gap.0.clone()).collect();
        let is_inside = self.draft.start.is_some_and(|start| !layout.on_border(start));
        let exits = gaps.iter().take(MOST_LISTED).map(|&gap| layout.end(gap));
        (is_inside && self.draft.exits.is_empty() && (2..=MOST_LISTED).contains(&gaps.len()))
            .then(|| exits.fold(choice, |choice, exit| choice.suggest(Setting::Exit, exit)))
    }
}

/// The refusal of a maze whose `rivals` are too close to choose from.
pub(super) fn close_call(rivals: &[Rival<Reading>], options: &Options) -> Error {
    let error = if rivals.iter().all(|it| it.reading.walls == rivals[0].reading.walls) {
        Error::ends(
            "cannot tell the start and the exit: the marks can be read in more than one way",
        )
    } else {
        Error::invalid("cannot tell the walls: the symbols can be read in more than one way")
    };
    let choices = rivals.iter().filter_map(|it| it.reading.choice(it.maze.is_some(), options));
    let hint = Advice::new("say how to read it").or_choose(choices.take(MOST_LISTED).collect());
    let lacks_ends = rivals.iter().any(|rival| rival.maze.is_none());
    error.with_advice(hint.see(if lacks_ends { &[Setting::Start, Setting::Exit] } else { &[] }))
}
