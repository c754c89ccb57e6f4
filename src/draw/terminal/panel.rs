//! One maze in characters. A square is two columns wide, so that it looks square.
//!
//! A square that was left one way shows an arrow. One that was left several ways shows a double
//! line, for the way there and the way back.

use crate::draw::Walk;
use crate::format::Entry;
use crate::maze::{Direction, Layout, Square, Unit};

/// By the directions that they reach in: north 1, east 2, south 4, west 8.
const POSTS: [char; 16] =
    ['·', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼'];
const TRAILS: [char; 16] =
    [' ', '↑', '→', '╚', '↓', '║', '╔', '╠', '←', '╝', '═', '╩', '╗', '╣', '╦', '╬'];
const WALKERS: [char; 4] = ['▲', '►', '▼', '◄'];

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
            Self::Walk(walk) => ["38;5;33", "38;5;172", "38;5;170"][walk as usize],
            Self::Walker(walk) => ["1;7;38;5;33", "1;7;38;5;172", "1;7;38;5;170"][walk as usize],
        })
    }
}

pub(super) type Glyph = (char, Style);

const BLANK: Glyph = (' ', Style::Plain);

pub(super) struct Panel<'a> {
    entry: &'a Entry,
    is_overlay: bool,
    /// For each square and walk, the directions in which the square was left.
    leavings: Vec<[u8; 3]>,
    pub walkers: Vec<(Square, Walk, Direction)>,
}

impl<'a> Panel<'a> {
    pub fn new(entry: &'a Entry, is_overlay: bool) -> Self {
        Self {
            entry,
            is_overlay,
            leavings: vec![[0; 3]; entry.layout().area()],
            walkers: Vec::new(),
        }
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
        if self.is_overlay { ["l L   ", "r R   ", "L R • "][walk as usize] } else { "" }
    }

    pub fn trace(&mut self, walk: Walk, squares: impl Iterator<Item = Square>) {
        let (width, mut squares) = (self.entry.layout().floor().width(), squares.peekable());
        while let Some((square, &next)) = squares.next().zip(squares.peek()) {
            self.leavings[square.row * width + square.col][walk as usize] |=
                1 << square.toward(next) as u8;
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
        if !floor.get(square) {
            let is_wall = |next: Square| {
                next.row < floor.height() && next.col < floor.width() && !floor.get(next)
            };
            let joined: usize = Direction::ALL
                .iter()
                .map(|&way| usize::from(is_wall(square.step(way))) << way as u8)
                .sum();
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
            return [BLANK, (WALKERS[heading as usize], Style::Walker(walk)), BLANK];
        } else if start == Some(square) {
            return [BLANK, ('S', Style::Start), BLANK];
        } else if exits.binary_search(&square).is_ok() {
            return [BLANK, ('E', Style::Exit), BLANK];
        }
        let leavings = self.leavings[square.row * layout.floor().width() + square.col];
        if self.is_overlay {
            let is_shortest = leavings[Walk::Shortest as usize] != 0;
            let hand = |walk: Walk, letters: [char; 2]| match (
                leavings[walk as usize] != 0,
                is_shortest,
            ) {
                _ if !layout.counts(square) => BLANK,
                (true, false) => (letters[0], Style::Walk(walk)),
                (true, true) => (letters[1], Style::Walk(Walk::Shortest)),
                (false, true) => ('•', Style::Walk(Walk::Shortest)),
                (false, false) => BLANK,
            };
            return [BLANK, hand(Walk::Left, ['l', 'L']), hand(Walk::Right, ['r', 'R'])];
        }
        let walks = [Walk::Left, Walk::Right, Walk::Shortest];
        let Some((ways, walk)) = leavings.into_iter().zip(walks).find(|&(ways, _)| ways != 0)
        else {
            return [BLANK; 3];
        };
        let is_double = |way: Direction| {
            let next = square.step(way);
            let back = layout.floor().get(next).then(|| {
                self.leavings[next.row * layout.floor().width() + next.col][walk as usize]
            });
            ways >> way as u8 & 1 == 1
                && back.is_some_and(|back| back >> way.opposite() as u8 & 1 == 1)
        };
        let side = |way| if is_double(way) { ('═', Style::Walk(walk)) } else { BLANK };
        [
            side(Direction::West),
            (TRAILS[usize::from(ways)], Style::Walk(walk)),
            side(Direction::East),
        ]
    }
}
