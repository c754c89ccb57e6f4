//! Choosing the start and the exits: options, then marks, then stated positions, then gaps, and
//! then the format's own custom.

use std::sync::Arc;

use super::costs::Terrain;
use super::entry::{Entry, Unfinished};
use super::kind::Format;
use super::options::Options;
use super::stated::Stated;
use crate::maze::{Direction, Exits, Gaps, Layout, Maze, Position, Square, Unit};
use crate::message::{Advice, Error, ErrorKind, Place, Result, Setting};
use crate::reading::EndsFrom;
use crate::tiling::TiledMaze;

/// Where a format looks for an end that is neither given nor marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fallback {
    /// Nowhere. This is the hint to give.
    Refuse(&'static str),
    Gaps,
    /// Gaps, or from the top left corner to the bottom right one.
    Corners,
    /// Gaps, or in a closed thin-wall maze the corner and the centre.
    Micromouse,
}

/// A layout and its marks, as a format's reader finds them.
#[derive(Clone, Debug)]
pub(super) struct Draft {
    pub layout: Layout,
    pub start: Option<Square>,
    pub exits: Exits,
    pub facing: Option<Direction>,
    pub name: Option<String>,
    pub warnings: Vec<Advice>,
    /// The warning to give if there is no route.
    pub doubt: Option<Arc<Advice>>,
    pub stated: Option<Box<Stated>>,
    pub terrain: Option<Box<Terrain>>,
    /// A maze that is whole already. The layout is then only its size.
    pub tiled: Option<Arc<TiledMaze>>,
    /// Whether the symbols that the user named for the ends have been looked for.
    pub has_symbols: bool,
    /// The line where a text maze begins.
    pub line: Option<u64>,
    /// The maze's own format, where it was found inside a file of another.
    pub format: Option<Format>,
    /// Why its ends must not be guessed.
    pub refusal: Option<Arc<Error>>,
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
            doubt: None,
            stated: None,
            terrain: None,
            tiled: None,
            has_symbols: false,
            line: None,
            format: None,
            refusal: None,
        }
    }

    #[cfg(feature = "json")]
    pub fn of_maze(maze: &Maze) -> Self {
        let (start, exits) = (Some(maze.start_square()), maze.exit_squares().into());
        Self { start, exits, facing: maze.given_heading(), ..Self::new(maze.layout().clone()) }
    }

    #[cfg(feature = "json")]
    pub fn of_tiled(maze: TiledMaze) -> Result<Self> {
        let layout = maze.size_as_layout()?;
        Ok(Self { tiled: Some(Arc::new(maze)), ..Self::new(layout) })
    }

    /// Whether marks and options give both ends.
    pub fn has_ends(&self, options: &Options) -> bool {
        (self.start.is_some() || options.start.is_some())
            && !(self.exits.is_empty() && options.exits.is_empty())
    }

    /// The maze that it would give, if any, and how that comes by its ends.
    pub fn try_ends(
        self,
        options: &Options,
        fallback: Fallback,
    ) -> Result<(Option<Maze>, EndsFrom)> {
        let mut from = EndsFrom::Marks;
        match self.settle_from(options, fallback, &mut from) {
            Ok(entry) => Ok((entry.content.ok(), from)),
            Err(error) if error.kind() == ErrorKind::Ends => Ok((None, EndsFrom::Wall)),
            Err(error) => Err(error),
        }
    }

    /// Fails only for an option that does not fit; missing ends make an unfinished entry.
    #[inline]
    pub fn settle(self, options: &Options, fallback: Fallback) -> Result<Entry> {
        if let Some(maze) = self.tiled {
            let has_ends =
                options.start.is_some() || !options.exits.is_empty() || options.names_end_symbols();
            if has_ends || options.facing.is_some() {
                return Err(Error::unsupported("a tiled maze keeps its own ends and heading"));
            }
            return Ok(Entry { name: self.name, ..Entry::of_tiled(maze, self.layout) });
        } else if self.terrain.is_none() && options.costs.are_given() {
            return Err(Error::unsupported(
                "this maze has no symbols or numbers to take costs from",
            )
            .with_hint("convert it to a grid, and write the costs in that"));
        }
        self.settle_from(options, fallback, &mut EndsFrom::Marks)
    }

    #[inline]
    fn settle_from(
        mut self,
        options: &Options,
        fallback: Fallback,
        from: &mut EndsFrom,
    ) -> Result<Entry> {
        let line = self.line;
        let locate = |error: Error| match line {
            Some(line) => error.at(Place::bare(line, 1)),
            None => error,
        };
        if !self.has_symbols && options.names_end_symbols() {
            let error = Error::unsupported("this format has no symbols to name the ends by");
            return Err(error.see("give them as ROW,COL", &[Setting::Start, Setting::Exit]));
        }
        if let Some(start) = options.start {
            let start = Some(self.layout.open_end(start, "start").map_err(locate)?);
            // The file's heading belongs to the file's start.
            (self.facing, self.start) = (self.facing.filter(|_| self.start == start), start);
        }
        if !options.exits.is_empty() {
            let exits = options.exits.iter().map(|&exit| self.layout.open_end(exit, "exit"));
            let exits: Exits = exits.collect::<Result<_>>().map_err(locate)?;
            if options.exit_symbols.is_empty() {
                self.exits.clear();
            }
            self.exits.extend(exits);
        }
        let start = match self.start {
            Some(start) if !self.exits.is_empty() => Ok(start),
            _ => self.find_missing(fallback, from),
        };
        if self.doubt.is_none() && !self.warnings.is_empty() {
            let doubt = Advice::new("no route, so the walls or the ends may have been misread")
                .see(&[Setting::Start, Setting::Exit]);
            self.doubt = Some(Arc::new(doubt));
        }
        let Self { layout, mut exits, name, warnings, doubt, terrain, .. } = self;
        let content = match (start, options.facing.or(self.facing)) {
            (Ok(start), Some(way)) => Ok(Maze::from_squares(layout, start, exits)?.facing(way)),
            (Ok(start), None) => {
                let start = entrance(&layout, start, &exits);
                Ok(Maze::from_squares(layout, start, exits)?)
            }
            (Err(why), _) => {
                exits.sort_unstable();
                exits.dedup();
                Err(Box::new(Unfinished {
                    layout,
                    start: self.start,
                    exits,
                    why: locate(why),
                    tiled: None,
                }))
            }
        };
        Ok(Entry { name, warnings, doubt, terrain, ..Entry::of(content) })
    }

    /// Adds to the one warning that says how the maze was read.
    fn explain(&mut self, advice: Advice) {
        let whole = match self.warnings.pop() {
            Some(reading) => reading.merge(advice),
            None => advice,
        };
        self.warnings.push(whole);
    }

    fn take_stated(&mut self, mut stated: Stated) -> Result<EndsFrom> {
        stated.start = stated.start.filter(|_| self.start.is_none());
        stated.exits.retain(|_| self.exits.is_empty());
        let Some(found) = stated.find(&self.layout)? else { return Ok(EndsFrom::Marks) };
        self.start = self.start.or(found.start);
        self.exits.extend(found.exits);
        if let Some(warning) = found.warning {
            self.explain(warning);
        }
        Ok(if found.counts_from_one { EndsFrom::Guess } else { EndsFrom::Marks })
    }

    /// Fills in the exits if they are missing, and returns the start.
    fn find_missing(&mut self, fallback: Fallback, from: &mut EndsFrom) -> Result<Square> {
        if let Some(refusal) = &self.refusal {
            return Err(refusal.duplicate());
        }
        let has_other_end = self.stated.as_ref().is_some_and(|it| it.has_other_end(&self.layout));
        if let Some(stated) = self.stated.take() {
            *from = self.take_stated(*stated).inspect_err(|_| *from = EndsFrom::Wall)?;
        }
        let (missing, wanted) = match (self.start, self.exits.is_empty()) {
            (Some(start), false) => return Ok(start),
            (None, true) => ("start (S) and exit (E)", 2),
            (None, false) => ("start (S)", 1),
            (Some(_), true) => ("exit (E)", 1),
        };
        *from = EndsFrom::Nowhere;
        if let Fallback::Refuse(hint) = fallback {
            let error = Error::ends(format!("the maze has no {missing}"));
            return Err(error.see(hint, &[Setting::Start, Setting::Exit]));
        }
        let layout = self.layout.clone();
        let gaps = Gaps::of(&layout);
        if gaps.is_empty()
            && fallback == Fallback::Micromouse
            && layout.unit() == Unit::Cells
            && layout.outside().is_none()
            // Symbols that are no marks, such as a route that was drawn in, point to other ends.
            && (wanted == 1 || self.warnings.is_empty())
        {
            *from = EndsFrom::Guess;
            return Ok(self.follow_micromouse_rule());
        }
        let mut known: Vec<Square> = self.exits.iter().copied().chain(self.start).collect();
        known.sort_unstable();
        // With a mark to go by, a gap opposite it is a better guess than a corner.
        let guess = gaps.guess(wanted, &known);
        let chosen = if let Some(chosen) = gaps.exactly(wanted, &known) {
            *from = EndsFrom::Gaps;
            chosen
        } else if fallback == Fallback::Corners
            && !has_other_end
            && (known.is_empty() || guess.is_none())
            && let Some(start) = self.take_corners()
        {
            *from = if known.is_empty() { EndsFrom::Corners } else { EndsFrom::Guess };
            return Ok(start);
        } else {
            let (chosen, warning) = guess.ok_or_else(|| gaps.refusal(missing))?;
            self.explain(warning);
            *from = EndsFrom::Guess;
            chosen
        };
        if self.exits.is_empty() {
            self.exits = Exits::from_slice(&chosen[wanted - 1].0);
        }
        Ok(self.start.unwrap_or(chosen[0].0[0]))
    }

    /// Puts a missing start at the top left and a missing exit at the bottom right, if they are free.
    fn take_corners(&mut self) -> Option<Square> {
        let last = Position::new(self.layout.height() - 1, self.layout.width() - 1);
        let free = |position: Position| {
            let is_end =
                |square: &Square| self.start == Some(*square) || self.exits.contains(square);
            self.layout.floor_at(position, "end").ok().filter(|square| !is_end(square))
        };
        let start = self.start.or_else(|| free(Position::new(0, 0)))?;
        let mut taken = Vec::new();
        taken.extend(self.start.is_none().then_some("the top left corner as the start"));
        if self.exits.is_empty() {
            self.exits.push(free(last).filter(|&exit| exit != start)?);
            taken.push("the bottom right corner as the exit");
        }
        let text = format!("took {}", taken.join(" and "));
        self.explain(Advice::new(text).see(&[Setting::Start, Setting::Exit]));
        Some(start)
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
            self.explain(Advice::new(text).see(&[Setting::Start, Setting::Exit]));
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
