//! From symbols to a draft: building the rival readings, and taking the winner.

use std::sync::Arc;

use super::convention::Points;
use super::marks::{self, Marks, heading};
use super::outside;
use super::table::{Table, Tally};
use super::walls::{self, is_walled_in, may_be_inverted};
use super::words::{Reading, close_call};
use crate::format::ends::{Draft, Fallback, two_starts};
use crate::format::options::Options;
use crate::format::stated::Stated;
use crate::format::symbol::Symbol;
use crate::maze::{Layout, Square};
use crate::message::{Error, ErrorKind, Place, Result};
use crate::reading::{Contest, Rival, Survey};
use crate::system::memory;

/// The symbols of one maze, whatever it is written in.
pub(in crate::format) struct Symbols<'a> {
    /// The commonest comes first.
    pub census: Vec<Tally>,
    /// Finds every square that has one symbol.
    pub squares: &'a dyn Fn(Tally) -> Box<dyn Iterator<Item = Square> + 'a>,
    /// Says where a square is in the file.
    pub place: &'a dyn Fn(Square) -> Place,
    pub options: &'a Options,
    pub fallback: Fallback,
}

/// The maze that a table of even rows shows. `place` says where a square is in the file.
pub(super) fn read(
    table: &Table,
    options: &Options,
    stated: &Stated,
    place: &dyn Fn(Square) -> Place,
) -> Result<Draft> {
    table.check_text(place)?;
    let squares = &|tally| Box::new(table.squares(tally)) as Box<_>;
    let symbols =
        Symbols { census: table.census(), squares, place, options, fallback: Fallback::Corners };
    let bare = |layout: Layout| Draft { stated: stated.boxed(), ..Draft::new(layout) };
    if let Some(walls) = walls::plain(table, options) {
        let layout = outside::layout(table, &walls)?;
        let is_dotted = walls != [Symbol::ONE]
            && (table.has(Symbol::Char('.')) || !table.symbols().any(Symbol::is_usual_floor));
        let is_clear = if is_dotted { !may_be_inverted(&layout) } else { is_walled_in(&layout) };
        if is_clear || walls.is_empty() || !options.walls.is_empty() {
            return symbols.with_walls(walls, bare(layout));
        }
    }
    let (mut contest, mut fault) = (Contest::new(), None);
    for walls in walls::proposals(table, options) {
        if contest.has_room_for(walls.oddness) {
            let bare = bare(outside::layout(table, &walls.symbols)?);
            match symbols.propose(&walls.symbols, &bare) {
                Ok(readings) => symbols.enter(&mut contest, readings, walls.oddness)?,
                Err(error) => fault = fault.or(Some(error)),
            }
        }
    }
    symbols.choose(contest)?.ok_or_else(|| fault.unwrap_or(Error::invalid("cannot tell the walls")))
}

impl Symbols<'_> {
    /// Finds the ends of a `bare` draft, whose walls are known.
    pub fn with_walls(&self, walls: Vec<Symbol>, bare: Draft) -> Result<Draft> {
        let mut readings = self.propose(&walls, &bare)?;
        if readings.len() == 1 {
            return self.draft(readings.remove(0));
        }
        let mut contest = Contest::new();
        self.enter(&mut contest, readings, 0.0)?;
        Ok(self.choose(contest)?.unwrap_or(bare))
    }

    /// The readings that have these walls.
    fn propose(&self, walls: &[Symbol], bare: &Draft) -> Result<Vec<Reading>> {
        let (wall, open): (Vec<Tally>, Vec<Tally>) =
            self.census.iter().partition(|tally| walls.contains(&tally.symbol));
        let symbols: Vec<Symbol> = wall.iter().map(|tally| tally.symbol).collect();
        let reading = |marks: Marks| {
            let mut exits = memory::room_for(marks.exits.iter().map(|exit| exit.count).sum())?;
            for &exit in &marks.exits {
                match exit.count {
                    1 => exits.push(exit.first),
                    _ => exits.extend((self.squares)(exit)),
                }
            }
            let (start, facing) = marks.start.map(|it| (it.first, heading(it.symbol))).unzip();
            let (exits, facing) = (exits.into(), facing.flatten());
            let draft = Draft { start, exits, facing, has_symbols: true, ..bare.clone() };
            Ok(Reading { walls: symbols.clone(), open: open.clone(), marks, draft })
        };
        marks::proposals(&open, &symbols, bare, self.options)?.into_iter().map(reading).collect()
    }

    /// Weighs readings that share their walls, for which they have the points `walls`.
    fn enter(
        &self,
        contest: &mut Contest<Reading>,
        readings: Vec<Reading>,
        walls: f32,
    ) -> Result<()> {
        let Reading { draft, walls: symbols, open, .. } = &readings[0];
        let is_blank_wall = symbols.contains(&Symbol::BLANK);
        let mut survey = Survey::of(&draft.layout, is_blank_wall);
        // Blank as wall and `#` as floor are never assumed.
        let is_wall = |it: &Tally| {
            Points::of(it.symbol).is_sure_wall() && !self.options.is_named_floor(it.symbol)
        };
        let may_win = !self.options.walls.is_empty() || !is_blank_wall && !open.iter().any(is_wall);
        for reading in readings {
            let (maze, ends) = reading.draft.clone().try_ends(self.options, self.fallback)?;
            let points =
                walls + reading.marks.oddness + survey.oddness(maze.as_ref(), ends, walls)?;
            contest.enter(Rival { maze, points, may_win, reading });
        }
        Ok(())
    }

    fn choose(&self, contest: Contest<Reading>) -> Result<Option<Draft>> {
        let mut rivals = contest.finish()?;
        // A start inside and several gaps leave the way out in doubt, whatever else is clear.
        let is_lost = |it: &Rival<Reading>| {
            it.maze.is_none() && it.reading.choice(false, self.options).is_some()
        };
        if rivals.len() <= 1 && !rivals.iter().any(is_lost) {
            return rivals.pop().map(|winner| self.draft(winner.reading)).transpose();
        }
        let error = close_call(&rivals, self.options).at((self.place)(Square::new(0, 0)));
        if error.kind() != ErrorKind::Ends {
            return Err(error);
        }
        // The walls are known, so the layout can still be converted and shown.
        let layout = rivals.swap_remove(0).reading.draft.layout;
        Ok(Some(Draft { refusal: Some(Arc::new(error)), has_symbols: true, ..Draft::new(layout) }))
    }

    fn draft(&self, reading: Reading) -> Result<Draft> {
        let start = reading.marks.start.filter(|it| it.count > 1 && self.options.start.is_none());
        if let Some((first, second)) =
            start.and_then(|it| Some((it.first, (self.squares)(it).nth(1)?)))
        {
            return Err(two_starts(&(self.place)(first), (self.place)(second)));
        }
        Ok(reading.into_draft(self.options))
    }
}
