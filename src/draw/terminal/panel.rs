//! One maze in characters, under its captions. A square is two columns wide, so that it looks square.
//!
//! A square that was left one way shows an arrow. One that was left several ways shows a double
//! line, for the way there and the way back.

use std::iter::repeat_n;
use std::ops::Range;

use super::screen::{BLANK, Character, Meaning};
use crate::format::Entry;
use crate::maze::{Direction, Layout, Square, Unit};
use crate::message::Result;
use crate::solve::Walk;
use crate::system::memory;

/// Both are indexed by the directions that they reach in: north 1, east 2, south 4, west 8.
const POSTS: [char; 16] =
    ['·', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼'];
const ROUTES: [char; 16] =
    [' ', '↑', '→', '╚', '↓', '║', '╔', '╠', '←', '╝', '═', '╩', '╗', '╣', '╦', '╬'];

pub struct Panel<'a> {
    entry: &'a Entry,
    is_overlay: bool,
    pub captions: Vec<Vec<Character>>,
    /// The columns and the rows of the maze that are shown.
    pub window: [Range<usize>; 2],
    /// For each walk, the directions in which it left each square.
    departures: Vec<(Walk, Vec<u8>)>,
    pub walkers: Vec<(Square, Walk, Direction)>,
}

/// The columns and rows that a maze takes. A thin wall takes one column, and a cell three.
pub fn size(layout: &Layout) -> [usize; 2] {
    let floor = layout.floor();
    [2 * floor.width() - usize::from(layout.unit() == Unit::Cells), floor.height()]
}

impl<'a> Panel<'a> {
    pub fn new(entry: &'a Entry, is_overlay: bool) -> Self {
        let (captions, departures, walkers) = Default::default();
        let window = size(entry.layout()).map(|side| 0..side);
        Self { entry, is_overlay, captions, window, departures, walkers }
    }

    /// Adds a route and its caption, which in an overlay begins with the route's letters.
    pub fn add(
        &mut self,
        walk: Walk,
        caption: &str,
        squares: impl Iterator<Item = Square>,
    ) -> Result<()> {
        let (layout, mut squares) = (self.entry.layout(), squares.peekable());
        let mut ways = memory::filled(0, layout.area())?;
        while let Some((square, &next)) = squares.next().zip(squares.peek()) {
            ways[square.row * layout.floor().width() + square.col] |= square.toward(next).bit();
        }
        self.departures.push((walk, ways));
        let letters = match walk {
            _ if !self.is_overlay => "",
            Walk::Left => "l L   ",
            Walk::Right => "r R   ",
            Walk::Shortest => "L R • ",
            Walk::Seeker => "s     ",
        };
        self.captions
            .push(super::screen::characters(&format!("{letters}{caption}"), Meaning::Route(walk)));
        Ok(())
    }

    pub fn width(&self) -> usize {
        self.captions.iter().map(Vec::len).fold(self.window[0].len(), usize::max)
    }

    /// The lines are made one at a time, since together they take 16 bytes a square.
    pub fn lines(&self) -> impl Iterator<Item = Vec<Character>> {
        let ([columns, rows], width) = (&self.window, self.entry.layout().floor().width());
        self.captions.iter().cloned().chain(rows.clone().map(move |row| {
            let line = (0..width).flat_map(|col| self.square(Square::new(row, col)));
            line.take(columns.end).skip(columns.start).collect()
        }))
    }

    /// The directions in which `walk` left `square`.
    fn ways(&self, walk: Walk, square: Square) -> u8 {
        let floor = self.entry.layout().floor();
        let ways = self.departures.iter().find(|it| it.0 == walk && floor.get(square));
        ways.map_or(0, |(_, ways)| ways[square.row * floor.width() + square.col])
    }

    fn square(&self, square: Square) -> Vec<Character> {
        let (layout, is_thin) = (self.entry.layout(), self.entry.layout().unit() == Unit::Cells);
        let is_wall = |square: Square| !layout.is_beyond(square) && !layout.floor().get(square);
        let columns = if is_thin { [1..2, 0..3][square.col % 2].clone() } else { 1..3 };
        if !is_wall(square) {
            return self.floor(square)[columns].to_vec();
        }
        let joined = Direction::ALL.into_iter().filter(|&way| is_wall(square.step(way)));
        let post = POSTS[usize::from(joined.map(Direction::bit).sum::<u8>())];
        let wall = [post, '█', '─'][columns.len() - 1];
        repeat_n((wall, Meaning::Wall), columns.len()).collect()
    }

    /// What is in a square of floor, and on each side of that.
    fn floor(&self, square: Square) -> [Character; 3] {
        let (start, exits) = self.entry.ends();
        if let Some(&(_, walk, heading)) = self.walkers.iter().find(|walker| walker.0 == square) {
            let pointer = ['▲', '►', '▼', '◄'][heading.bit().trailing_zeros() as usize];
            return [BLANK, (pointer, Meaning::Walker(walk)), BLANK];
        } else if start == Some(square) {
            return [BLANK, ('S', Meaning::Start), BLANK];
        } else if exits.binary_search(&square).is_ok() {
            return [BLANK, ('E', Meaning::Exit), BLANK];
        } else if self.is_overlay {
            return self.letters(square);
        }
        let Some(&(walk, _)) = self.departures.first() else { return [BLANK; 3] };
        let left = |square, way: Direction| self.ways(walk, square) & way.bit() != 0;
        let is_double = |way| left(square, way) && left(square.step(way), way.opposite());
        let side = |way| if is_double(way) { ('═', Meaning::Route(walk)) } else { BLANK };
        let middle = (ROUTES[usize::from(self.ways(walk, square))], Meaning::Route(walk));
        [side(Direction::West), middle, side(Direction::East)]
    }

    /// The letters of the walks that pass a square. They are capitals on the shortest route.
    fn letters(&self, square: Square) -> [Character; 3] {
        let layout = self.entry.layout();
        let passes = |walk| layout.counts(square) && self.ways(walk, square) != 0;
        let hand = |walk: Walk, letter: char| match (passes(walk), passes(Walk::Shortest)) {
            (true, false) => (letter, Meaning::Route(walk)),
            (true, true) => (letter.to_ascii_uppercase(), Meaning::Route(Walk::Shortest)),
            (false, true) => ('•', Meaning::Route(Walk::Shortest)),
            (false, false) => BLANK,
        };
        let mut letters = [BLANK, hand(Walk::Left, 'l'), hand(Walk::Right, 'r')];
        // The seeker takes a place that the others leave free. A block shows only the last two.
        let places = letters.iter_mut().skip(usize::from(layout.unit() != Unit::Cells));
        let free = places.filter(|it| passes(Walk::Seeker) && [' ', '•'].contains(&it.0));
        if let Some(place) = free.min_by_key(|it| it.0) {
            *place = ('s', Meaning::Route(Walk::Seeker));
        }
        letters
    }
}
