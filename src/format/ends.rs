//! Choosing the start and the exits: options, then marks, then gaps, then the micromouse rule.

use super::entry::{Entry, Unfinished};
use super::gaps::Gaps;
use super::options::Options;
use crate::advice::{Advice, Setting};
use crate::error::{Error, Place, Result};
use crate::maze::{Direction, Exits, Layout, Maze, Square, Unit};

/// Where a format looks for an end that is neither given nor marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fallback {
    /// Nowhere. This is the hint to give.
    Refuse(&'static str),
    Gaps,
    /// Gaps, or in a closed thin-wall maze the corner and the centre.
    Micromouse,
}

/// A layout and its marks, as a format's reader finds them.
#[derive(Debug)]
pub(super) struct Draft {
    pub layout: Layout,
    pub start: Option<Square>,
    pub exits: Exits,
    pub facing: Option<Direction>,
    pub name: Option<String>,
    pub warnings: Vec<Advice>,
    /// The line where a text maze begins.
    pub line: Option<u64>,
}

impl Draft {
    #[inline]
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            start: None,
            exits: Exits::new(),
            facing: None,
            name: None,
            warnings: Vec::new(),
            line: None,
        }
    }

    /// Fails only for an option that does not fit; missing ends make an unfinished entry.
    #[inline]
    pub fn settle(mut self, options: &Options, fallback: Fallback) -> Result<Entry> {
        let line = self.line;
        let locate = |error: Error| match line {
            Some(line) => error.at(Place::bare(line, 1)),
            None => error,
        };
        if let Some(start) = options.start {
            self.start = Some(self.layout.open_end(start, "start").map_err(locate)?);
            // The file's heading went with the file's start.
            self.facing = None;
        }
        if !options.exits.is_empty() {
            let exits = options.exits.iter().map(|&exit| self.layout.open_end(exit, "exit"));
            self.exits = exits.collect::<Result<_>>().map_err(locate)?;
        }
        let start = match self.start {
            Some(start) if !self.exits.is_empty() => Ok(start),
            _ => self.find_missing(fallback),
        };
        let Self { layout, mut exits, name, warnings, .. } = self;
        let content = match (start, options.facing.or(self.facing)) {
            (Ok(start), Some(way)) => Ok(Maze::from_squares(layout, start, exits)?.facing(way)),
            (Ok(start), None) => {
                let start = entrance(&layout, start, &exits);
                Ok(Maze::from_squares(layout, start, exits)?)
            }
            (Err(why), _) => {
                exits.sort_unstable();
                exits.dedup();
                Err(Box::new(Unfinished { layout, start: self.start, exits, why: locate(why) }))
            }
        };
        Ok(Entry { content, format: None, number: 1, name, warnings })
    }

    /// Fills in the exits if they are missing, and returns the start.
    fn find_missing(&mut self, fallback: Fallback) -> Result<Square> {
        let (missing, wanted) = match (self.start, self.exits.is_empty()) {
            (None, true) => ("start (S) and exit (E)", 2),
            (None, false) => ("start (S)", 1),
            (Some(_), _) => ("exit (E)", 1),
        };
        if let Fallback::Refuse(hint) = fallback {
            let error = Error::ends(format!("the maze has no {missing}"));
            return Err(error.see(hint, &[Setting::Start, Setting::Exit]));
        }
        let gaps = Gaps::of(&self.layout);
        if gaps.is_empty() && fallback == Fallback::Micromouse && self.layout.unit() == Unit::Cells
        {
            return Ok(self.follow_micromouse_rule());
        }
        let mut known: Vec<Square> = self.exits.iter().copied().chain(self.start).collect();
        known.sort_unstable();
        let chosen = gaps.choose(wanted, missing, &known, &mut self.warnings)?;
        if self.exits.is_empty() {
            self.exits = Exits::from_slice(&chosen[wanted - 1].0);
        }
        Ok(self.start.unwrap_or(chosen[0].0[0]))
    }

    fn follow_micromouse_rule(&mut self) -> Square {
        let (corner, centre) = self.layout.micromouse_ends();
        let mut chosen = Vec::new();
        if self.start.is_none() {
            chosen.push(format!(
                "the start is the bottom-left cell {}",
                self.layout.position(corner)
            ));
        }
        if self.exits.is_empty() {
            let cells: Vec<_> =
                centre.iter().map(|&cell| self.layout.position(cell).to_string()).collect();
            chosen.push(format!("the exit is the centre, {}", cells.join(" ")));
            self.exits = centre;
        }
        if !matches!((self.layout.width(), self.layout.height()), (16, 16) | (32, 32)) {
            let chosen = chosen.join(", and ");
            let text = format!("the maze is closed, so as in micromouse {chosen}");
            self.warnings.push(Advice::new(text).see(&[Setting::Start, Setting::Exit]));
        }
        self.start.unwrap_or(corner)
    }
}

/// The door that leads to a start cell, else the start itself. Walking in through the door gives
/// the same routes as standing with one's back to it, and keeps it open in drawings.
#[inline]
fn entrance(layout: &Layout, start: Square, exits: &[Square]) -> Square {
    let has_room = layout.unit() == Unit::Cells && layout.width() > 1 && layout.height() > 1;
    if !has_room || !start.is_cell() || exits.contains(&start) {
        return start;
    }
    let is_door = |next: &Square| {
        layout.on_border(*next) && layout.floor().get(*next) && !exits.contains(next)
    };
    Direction::ALL.into_iter().map(|way| start.step(way)).find(is_door).unwrap_or(start)
}

/// A start, if there is one, and sorted exits.
type Ends<'a> = (Option<Square>, &'a [Square]);

/// Whether `marks` and the gaps of `layout` give a reader exactly `ends`, without a warning.
pub(super) fn reads_back(layout: &Layout, marks: Ends<'_>, ends: Ends<'_>) -> bool {
    let draft =
        Draft { start: marks.0, exits: Exits::from_slice(marks.1), ..Draft::new(layout.clone()) };
    let entry = draft.settle(&Options::default(), Fallback::Gaps);
    entry.is_ok_and(|entry| entry.ends() == ends && entry.warnings.is_empty())
}

/// The error for a second start.
pub(super) fn two_starts(first: &Place, second: Place) -> Error {
    Error::invalid(format!("a second start; the first is at {first}"))
        .see("keep one of them, or choose one", &[Setting::Start])
        .at(second)
}
