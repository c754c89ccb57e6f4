//! The `S` and the `E` of one maze, which both the fast and the plain reader look for.

use crate::format::stream::Cursor;
use crate::maze::Square;

/// The first `S` and the first `E`.
pub(super) struct ContestMarks {
    pub found: [Option<(Square, Cursor)>; 2],
    /// Whether an option replaces each mark, in which case a second one does no harm.
    pub replaced: [bool; 2],
}

pub(super) enum BadMark {
    NoSquare,
    Second { first: Cursor },
}

impl ContestMarks {
    /// Takes in a character that is neither `#` nor `.`. Noting the same one again is harmless.
    #[inline]
    pub fn note(&mut self, byte: u8, square: Square, cursor: Cursor) -> Result<(), BadMark> {
        let kind = match byte {
            b'S' | b's' => 0,
            b'E' | b'e' => 1,
            _ => return Err(BadMark::NoSquare),
        };
        match *self.found[kind].get_or_insert((square, cursor)) {
            (first, _) if first == square || self.replaced[kind] => Ok(()),
            (_, first) => Err(BadMark::Second { first }),
        }
    }
}
