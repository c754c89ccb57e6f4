//! The fast path for art as programs write it: `+---+`, unmarked, unindented and faultless.
//!
//! Every line is as long as the first, so a post or a wall with what follows it is one of two
//! four-byte patterns. Anything else is left to [`Art`](super::art::Art).

use crate::format::stream::{Cursor, Source};
use crate::maze::{BitGrid, Layout, Unit};

/// The closed and the open pattern, in a line of posts and in a line of cells.
const PATTERNS: [[[u8; 4]; 2]; 2] = [[*b"+---", *b"+   "], [*b"|   ", *b"    "]];

/// Reads the drawing at the cursor and the empty line after it, if all of that has arrived.
pub(super) fn read(input: &mut Source<'_>) -> Option<Layout> {
    let text = input.rest();
    let length = memchr::memchr2(b'\n', b'\r', &text[..text.len().min(128)])?;
    let ending = if text[length] == b'\r' { &b"\r\n"[..] } else { b"\n" };
    if length % 4 != 1 || length == 1 {
        return None;
    }
    // Up to 31 cells, so a row is one word.
    let (mut rows, mut rest) = (smallvec::SmallVec::<[u64; 64]>::new(), text);
    while !rest.starts_with(ending) {
        let (line, has_cells) = (rest.get(..length)?, rows.len() % 2);
        rest = rest[length..].strip_prefix(ending)?;
        let ([closed, open], (chunks, last)) = (PATTERNS[has_cells], line.as_chunks::<4>());
        let mut is_regular = last[0] == closed[0] || last[0] == open[0];
        let mut bits = u64::from(last[0] == b' ');
        for &chunk in chunks.iter().rev() {
            is_regular &= (chunk == closed) | (chunk == open);
            let is_open = u64::from(chunk == open);
            bits = bits << 2 | if has_cells == 1 { 2 | is_open } else { is_open << 1 };
        }
        if !is_regular || bits.count_ones() as usize == length / 2 + 1 {
            return None;
        }
        rows.push(bits);
    }

    // Without a door above the last line, the empty line may be a row of cells.
    let (&last, above) = rows
        .split_last()
        .filter(|_| rows.len() % 2 == 1 && rows.len() > 1 && rows.len() <= Layout::MAX_SIDE)?;
    let has_door = above[0] != 0 || above.iter().any(|row| row & (1 | 1 << (length / 2)) != 0);
    if !has_door && !matches!(last.count_ones(), 0 | 2) {
        return None;
    }
    let mut floor = BitGrid::new(length / 2 + 1, rows.len()).ok()?;
    floor.rows_mut(0..rows.len()).copy_from_slice(&rows);
    let (cursor, used) = (input.cursor(), text.len() - rest.len() + ending.len());
    let offset = cursor.offset + used as u64;
    input.seek(Cursor { offset, line: cursor.line + rows.len() as u64 + 1, line_start: offset });
    Some(Layout::new(floor, Unit::Cells))
}

#[cfg(test)]
mod tests {
    use crate::generate::Recipe;
    use crate::generate::dice::Dice;
    use crate::samples::{self, Trickle};
    use crate::{Entry, Format, Maze, Reader, Writer};

    /// A byte at a time, no drawing has arrived whole, so the plain reader takes them all.
    fn read(bytes: &[u8], most: usize) -> Vec<Result<Maze, String>> {
        let entries = Reader::new(Trickle { bytes, most }).format(Format::Lines);
        entries
            .map(|entry| entry.and_then(Entry::into_maze).map_err(|error| error.to_string()))
            .collect()
    }

    #[test]
    fn it_agrees_with_the_plain_reader() {
        let dice = &mut Dice::new(1, 0);
        for number in 0..3000 {
            let mut writer = Writer::new(Vec::new(), Format::Lines);
            for _ in 0..4 {
                let recipe = Recipe::cells([1, 2, 3, 10, 31, 32][dice.below(6)], 1 + dice.below(3))
                    .loops(0.3);
                writer
                    .write(&recipe.seeded(dice.below(1000) as u64).unwrap().maze(1).unwrap().into())
                    .unwrap();
            }
            let text = String::from_utf8(writer.into_inner())
                .unwrap()
                .replace('\n', ["\n", "\r\n"][number % 2]);
            for bytes in [samples::mutated(text.as_bytes(), dice), text.into_bytes()] {
                assert_eq!(read(&bytes, usize::MAX), read(&bytes, 1), "{}", bytes.escape_ascii());
            }
        }
    }
}
