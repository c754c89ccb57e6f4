//! One maze in characters. A square is two columns wide, so that it looks square.
//!
//! A square that was left one way shows an arrow. One that was left several ways shows a double
//! line, for the way there and the way back.

use crate::format::Entry;
use crate::maze::{Direction, Layout, Square, Unit};
use crate::solve::Walk;

/// By the directions that they reach in: north 1, east 2, south 4, west 8.
const POSTS: [char; 16] =
    ['·', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼'];
const TRAILS: [char; 16] =
    [' ', '↑', '→', '╚', '↓', '║', '╔', '╠', '←', '╝', '═', '╩', '╗', '╣', '╦', '╬'];
fn pointer(heading: Direction) -> char {
    match heading {
        Direction::North => '▲',
        Direction::East => '►',
        Direction::South => '▼',
        Direction::West => '◄',
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    Plain,
    Title,
    Wall,
    Start,
    Exit,
    Walk(Walk),
    Walker(Walk),
}

impl Style {
    /// Mid tones from the 256-colour palette, which show on dark and on light.
    pub fn ansi(self) -> Option<&'static str> {
        Some(match self {
            Self::Plain => return None,
            Self::Title => "1",
            Self::Wall => "38;5;244",
            Self::Start => "1;32",
            Self::Exit => "1;31",
            Self::Walk(Walk::Left) => "38;5;33",
            Self::Walk(Walk::Right) => "38;5;172",
            Self::Walk(Walk::Shortest) => "38;5;170",
            Self::Walk(Walk::Seeker) => "38;5;36",
            Self::Walker(Walk::Seeker) => "1;7;38;5;36",
            Self::Walker(Walk::Left) => "1;7;38;5;33",
            Self::Walker(Walk::Right) => "1;7;38;5;172",
            Self::Walker(Walk::Shortest) => "1;7;38;5;170",
        })
    }
}

pub(super) type Glyph = (char, Style);

const BLANK: Glyph = (' ', Style::Plain);

pub(super) struct Panel<'a> {
    entry: &'a Entry,
    is_overlay: bool,
    /// For each walk, the directions in which it left each of its squares.
    leavings: Vec<(Walk, Vec<u8>)>,
    pub walkers: Vec<(Square, Walk, Direction)>,
}

impl<'a> Panel<'a> {
    pub fn new(entry: &'a Entry, is_overlay: bool) -> Self {
        Self { entry, is_overlay, leavings: Vec::new(), walkers: Vec::new() }
    }

    /// Columns and rows. A thin wall takes one column, and a cell three.
    pub fn size(layout: &Layout) -> (usize, usize) {
        (
            2 * layout.floor().width() - usize::from(layout.unit() == Unit::Cells),
            layout.floor().height(),
        )
    }

    /// What stands for a walk in the drawing, if that needs saying.
    pub fn key(&self, walk: Walk) -> &'static str {
        match walk {
            _ if !self.is_overlay => "",
            Walk::Left => "l L   ",
            Walk::Right => "r R   ",
            Walk::Shortest => "L R • ",
            Walk::Seeker => "s     ",
        }
    }

    pub fn trace(&mut self, walk: Walk, squares: impl Iterator<Item = Square>) {
        let layout = self.entry.layout();
        let (mut leavings, mut squares) = (vec![0; layout.area()], squares.peekable());
        while let Some((square, &next)) = squares.next().zip(squares.peek()) {
            leavings[square.row * layout.floor().width() + square.col] |= square.toward(next).bit();
        }
        self.leavings.push((walk, leavings));
    }

    /// The directions in which `walk` left `square`.
    fn ways(&self, walk: Walk, square: Square) -> u8 {
        let floor = self.entry.layout().floor();
        match self.leavings.iter().find(|(traced, _)| *traced == walk) {
            Some((_, leavings)) if floor.get(square) => {
                leavings[square.row * floor.width() + square.col]
            }
            _ => 0,
        }
    }

    pub fn lines(&self) -> Vec<Vec<Glyph>> {
        let floor = self.entry.layout().floor();
        let line = |row| {
            (0..floor.width()).flat_map(move |col| self.glyphs(Square::new(row, col))).collect()
        };
        (0..floor.height()).map(line).collect()
    }

    fn glyphs(&self, square: Square) -> Vec<Glyph> {
        let layout = self.entry.layout();
        let (floor, is_thin) = (layout.floor(), layout.unit() == Unit::Cells);
        let is_wall = |square: Square| !layout.is_beyond(square) && !floor.get(square);
        if is_wall(square) {
            let joined = Direction::ALL.into_iter().filter(|&way| is_wall(square.step(way)));
            let joined = usize::from(joined.map(Direction::bit).sum::<u8>());
            let (glyph, columns) = match square.col % 2 {
                _ if !is_thin => ('█', 2),
                0 => (POSTS[joined], 1),
                _ => ('─', 3),
            };
            return vec![(glyph, Style::Wall); columns];
        }
        let [west, middle, east] = self.floor_glyphs(square);
        match square.col % 2 {
            _ if !is_thin => vec![middle, east],
            0 => vec![middle],
            _ => vec![west, middle, east],
        }
    }

    /// What is in a square of floor, and on each side of that.
    fn floor_glyphs(&self, square: Square) -> [Glyph; 3] {
        let (layout, (start, exits)) = (self.entry.layout(), self.entry.ends());
        if let Some(&(_, walk, heading)) = self.walkers.iter().find(|walker| walker.0 == square) {
            return [BLANK, (pointer(heading), Style::Walker(walk)), BLANK];
        } else if start == Some(square) {
            return [BLANK, ('S', Style::Start), BLANK];
        } else if exits.binary_search(&square).is_ok() {
            return [BLANK, ('E', Style::Exit), BLANK];
        }
        if self.is_overlay {
            let is_shortest = self.ways(Walk::Shortest, square) != 0;
            let hand = |walk: Walk, letters: [char; 2]| match (
                self.ways(walk, square) != 0,
                is_shortest,
            ) {
                _ if !layout.counts(square) => BLANK,
                (true, false) => (letters[0], Style::Walk(walk)),
                (true, true) => (letters[1], Style::Walk(Walk::Shortest)),
                (false, true) => ('•', Style::Walk(Walk::Shortest)),
                (false, false) => BLANK,
            };
            let mut glyphs = [BLANK, hand(Walk::Left, ['l', 'L']), hand(Walk::Right, ['r', 'R'])];
            // The seeker takes a place that the others leave. A block has only the last two.
            let places = glyphs.iter_mut().skip(usize::from(layout.unit() != Unit::Cells));
            let is_sought = layout.counts(square) && self.ways(Walk::Seeker, square) != 0;
            if let Some(place) =
                places.filter(|it| is_sought && [' ', '•'].contains(&it.0)).min_by_key(|it| it.0)
            {
                *place = ('s', Style::Walk(Walk::Seeker));
            }
            return glyphs;
        }
        let Some(&(walk, _)) = self.leavings.first() else { return [BLANK; 3] };
        let ways = self.ways(walk, square);
        let is_double = |way: Direction| {
            ways & way.bit() != 0 && self.ways(walk, square.step(way)) & way.opposite().bit() != 0
        };
        let side = |way| if is_double(way) { ('═', Style::Walk(walk)) } else { BLANK };
        [
            side(Direction::West),
            (TRAILS[usize::from(ways)], Style::Walk(walk)),
            side(Direction::East),
        ]
    }
}
