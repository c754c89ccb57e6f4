//! What people tend to mean by a symbol, as points of oddness for each role that it could have.

use crate::format::symbol::Symbol;

/// Letters stand for both their cases. The points are for wall, floor, the start and an exit.
#[rustfmt::skip]
const SYMBOLS: [(&str, [f32; 4]); 14] = [
    ("#█",                          [0.0, 5.0, 5.0, 5.0]),
    ("%W+=|■▓▒▇▉⬛⚫🧱🟫🌳🌲🌽",     [0.0, 2.5, 2.0, 2.0]),
    ("X",                           [0.0, 2.5, 2.5, 1.0]),
    ("@",                           [0.0, 2.5, 1.0, 3.0]),
    ("1",                           [0.0, 1.0, 2.0, 2.0]),
    (".",                           [5.0, 0.0, 3.0, 1.0]),
    ("C",                           [5.0, 0.0, 2.0, 2.0]),
    (" ",                           [3.0, 0.0, 5.0, 5.0]),
    ("0-_·□░⬜⚪🤍",                 [2.5, 0.0, 2.0, 2.0]),
    ("O",                           [2.5, 0.0, 1.0, 3.0]),
    ("S",                           [0.0, 0.0, 0.0, 3.5]),
    ("E",                           [0.0, 0.0, 3.0, 0.0]),
    ("APRM2^>V<↑→↓←🟩🟢💚🐭🐁🚶🏃🙂😀🤖起入", [0.0, 0.0, 1.0, 3.0]),
    ("GBFTZD$*39🟥🔴💗🧀🏁🚪🎯🏆⭐终終出", [0.0, 0.0, 3.0, 1.0]),
];
const OTHER_SYMBOLS: [f32; 4] = [0.0, 0.0, 2.0, 2.0];

/// Starts and exits that are known together, with their points as a pair.
const PAIRS: [(&str, f32); 3] = [
    ("SE", -2.5),
    // Such as begin and end, in and out, départ and arrivée, stairs, and Pac-Man and his food.
    ("SG AB AZ BE DA IF IO XY PE P. @> <> 12 23 34 45 56 67 78 89", -0.5),
    // Here a usual mark means the other end: entry and exit, départ and sortie, and so on.
    ("EX EF EA DS DF", 2.0),
];

#[derive(Clone, Copy)]
pub(in crate::format) struct Points {
    pub wall: f32,
    pub floor: f32,
    pub start: f32,
    pub exit: f32,
}

impl Points {
    pub fn of(symbol: Symbol) -> Self {
        // In a picture that was saved as numbers, 255 is white.
        let symbol = match symbol {
            Symbol::INFINITY => Symbol::Char('#'),
            Symbol::Number(-1.0) => Symbol::Char('%'),
            Symbol::Number(255.0) => Symbol::ZERO,
            other => other,
        };
        let row = SYMBOLS.iter().find(|(symbols, _)| symbol.is_among(symbols));
        let [wall, floor, start, exit] = row.map_or(OTHER_SYMBOLS, |row| row.1);
        Self { wall, floor, start, exit }
    }

    pub fn is_likely_wall(self) -> bool {
        self.floor > 0.0
    }

    pub fn is_sure_wall(self) -> bool {
        self.floor >= 5.0
    }

    /// The points for the end that it is the more likely to be.
    pub fn as_end(self) -> f32 {
        self.start.min(self.exit)
    }
}

/// The points for `start` and `exit` as the two ends.
pub(super) fn pair(start: Symbol, exit: Symbol) -> f32 {
    let is_it = |pair: &str| start.is_among(&pair[..1]) && exit.is_among(&pair[1..]);
    let known = PAIRS.iter().find(|(pairs, _)| pairs.split(' ').any(is_it));
    let apart = Points::of(start).start + Points::of(exit).exit;
    // Of two symbols that mean nothing, the earlier in the alphabet is the likelier start.
    let is_reversed = apart == 4.0 && start.letter() > exit.letter();
    known.map_or(apart + f32::from(is_reversed), |pair| pair.1)
}
