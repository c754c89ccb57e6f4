//! The fast path for art as programs write it: `+---+`, unmarked, unindented and faultless.
//!
//! Every line is as long as the first, so a post or a wall with what follows it is one of two
//! four-byte patterns. Anything else is left to [`Art`](super::art::Art).

use smallvec::SmallVec;

use crate::format::stream::{Cursor, Source};
use crate::maze::bits::bit;
use crate::maze::{BitGrid, Layout, Unit};

/// The closed and the open pattern, in a line of posts and in a line of cells.
const PATTERNS: [[[u8; 4]; 2]; 2] = [[*b"+---", *b"+   "], [*b"|   ", *b"    "]];
/// A drawing with longer lines is seldom all in the buffer, which this path needs.
const LONGEST_LINE: usize = 4096;

/// Reads the drawing at the cursor and the empty line after it, if all of that has arrived.
pub(super) fn read(input: &mut Source<'_>) -> Option<Layout> {
    let text = input.rest();
    let length = memchr::memchr2(b'\n', b'\r', &text[..text.len().min(LONGEST_LINE)])?;
    let ending = if text[length] == b'\r' { &b"\r\n"[..] } else { b"\n" };
    if length % 4 != 1 || length == 1 {
        return None;
    }
    let (width, stride) = (length / 2 + 1, length / 128 + 1);
    let (mut words, mut height, mut rest) = (SmallVec::<[u64; 64]>::new(), 0, text);
    while !rest.starts_with(ending) {
        let line = rest.get(..length)?;
        rest = rest[length..].strip_prefix(ending)?;
        push_row(line, height % 2 == 1, &mut words)?;
        if count(&words[height * stride..]) == width {
            return None;
        }
        height += 1;
    }
    if height % 2 == 0 || height == 1 || height > Layout::MAX_SIDE {
        return None;
    }

    // Without a door above the last line, the empty line may be a row of cells.
    let (above, last) = words.split_at((height - 1) * stride);
    let has_side_door = |row: &[u64]| bit(row, 0) || bit(row, width - 1);
    let has_door = count(&above[..stride]) > 0 || above.chunks(stride).any(has_side_door);
    if !has_door && !matches!(count(last), 0 | 2) {
        return None;
    }
    let mut floor = BitGrid::new(width, height).ok()?;
    floor.rows_mut(0..height).copy_from_slice(&words);
    let (cursor, used) = (input.cursor(), text.len() - rest.len() + ending.len());
    let offset = cursor.offset + used as u64;
    input.seek(Cursor { offset, line: cursor.line + height as u64 + 1, line_start: offset });
    Some(Layout::new(floor, Unit::Cells))
}

/// Adds the floor of one line to `words`. `None` if it is not all patterns.
#[inline(always)]
fn push_row(line: &[u8], has_cells: bool, words: &mut SmallVec<[u64; 64]>) -> Option<()> {
    let [closed, open] = PATTERNS[usize::from(has_cells)];
    let (patterns, last) = line.as_chunks::<4>();
    let (whole_words, rest) = patterns.as_chunks::<32>();
    let mut is_regular = last[0] == closed[0] || last[0] == open[0];
    let mut word_of = |patterns: &[[u8; 4]], mut bits: u64| {
        for &pattern in patterns.iter().rev() {
            is_regular &= (pattern == closed) | (pattern == open);
            let is_open = u64::from(pattern == open);
            bits = bits << 2 | if has_cells { 2 | is_open } else { is_open << 1 };
        }
        bits
    };
    for patterns in whole_words {
        words.push(word_of(patterns, 0));
    }
    words.push(word_of(rest, u64::from(last[0] == b' ')));
    is_regular.then_some(())
}

fn count(words: &[u64]) -> usize {
    words.iter().map(|word| word.count_ones() as usize).sum()
}

#[cfg(test)]
mod tests {
    use crate::generate::Recipe;
    use crate::generate::rng::Rng;
    use crate::generate::samples::{self, Trickle};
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
        let rng = &mut Rng::new(1, 0);
        for number in 0..3000 {
            let mut writer = Writer::new(Vec::new(), Format::Lines);
            for _ in 0..4 {
                let recipe =
                    Recipe::cells([1, 2, 3, 10, 31, 32, 33, 64][rng.below(8)], 1 + rng.below(3))
                        .loops(0.3);
                writer
                    .write(&recipe.seeded(rng.below(1000) as u64).unwrap().maze(1).unwrap().into())
                    .unwrap();
            }
            let text = String::from_utf8(writer.into_inner())
                .unwrap()
                .replace('\n', ["\n", "\r\n"][number % 2]);
            for bytes in [samples::mutated(text.as_bytes(), rng), text.into_bytes()] {
                assert_eq!(read(&bytes, usize::MAX), read(&bytes, 1), "{}", bytes.escape_ascii());
            }
        }
    }
}
