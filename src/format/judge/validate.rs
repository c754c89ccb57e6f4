//! The strict check for problem setters.
//!
//! It works by lines, and a maze's rows are whatever lies between its size and the next one, so it
//! can go on checking after any breach.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytes;

use crate::format::stream::{Line, Stream};
use crate::format::title::{is_heading, is_rule};
use crate::maze::{BitGrid, Layout, Maze, Square, Unit};
use crate::message::{Error, ErrorKind, Place, Result, plural};

const SIDES: std::ops::RangeInclusive<u64> = 3..=40;

/// Checks that `source` keeps the contest's format and guarantees, and passes every breach to
/// `report`, each with its [`Place`]. Returns the number of mazes.
///
/// The layout is strict too: no title, blank line, stray space, lower case or byte-order mark.
/// Lines may end in CRLF, and the last needs no ending.
///
/// ```
/// let mut breaches = Vec::new();
/// candycorn::validate(&b"1\n3 3\nS##\n#.#\n#E#\n"[..], |breach| {
///     breaches.push(breach.to_string());
///     Ok(())
/// })?;
/// assert_eq!(breaches[0], "line 3, column 1: S is in a corner");
/// # Ok::<(), candycorn::Error>(())
/// ```
///
/// # Errors
///
/// If reading fails, if `report` does, or if the input is past the size limit.
pub fn validate(source: impl Read, mut report: impl FnMut(Error) -> io::Result<()>) -> Result<u64> {
    let mut bytes = Stream::new(source);
    let mut check = Check { report: &mut report, promised: None, mazes: 0, maze: None };
    if matches!(
        (bytes.peek(0)?, bytes.peek(1)?),
        (Some(0xEF), Some(0xBB)) | (Some(0xFE..), Some(0xFE..))
    ) {
        check.breach(Place::bare(1, 1), "a byte-order mark; save the file as plain ASCII")?;
    }
    let mut input = Stream::new(DecodeReaderBytes::new(bytes));
    let mut line = input.lines();
    while input.next_line(&mut line)? {
        // The line's text has unusual spaces made plain, so those are looked for in the bytes.
        let raw = input.bytes_of(&line);
        let raw = raw.strip_suffix(b"\r\n").or(raw.strip_suffix(b"\n")).unwrap_or(raw);
        if let Some(column) =
            raw.iter().zip(line.text.bytes().chain([0])).position(|(&a, b)| a != b)
        {
            let is_return = raw[column] == b'\r';
            let what = if is_return {
                "a line that ends in CR alone"
            } else {
                "a character that is not ASCII"
            };
            check.breach(line.at(column), what)?;
        }
        check.line(&line)?;
        input.consume(&line);
    }
    check.finish()
}

struct Check<'a> {
    report: &'a mut dyn FnMut(Error) -> io::Result<()>,
    promised: Option<(u64, Place)>,
    mazes: u64,
    maze: Option<CheckedMaze>,
}

struct CheckedMaze {
    header: Place,
    width: u64,
    height: u64,
    floor: BitGrid,
    /// The first `S` and the first `E`.
    ends: [Option<(Square, Place)>; 2],
    /// Whether every row has the width, so that the squares mean what they were meant to.
    regular: bool,
}

impl Check<'_> {
    fn breach(&mut self, place: Place, message: impl Into<String>) -> Result<()> {
        Ok((self.report)(Error::new(ErrorKind::Invalid, message).at(place))?)
    }

    fn line(&mut self, line: &Line) -> Result<()> {
        if line.is_blank() {
            return self.breach(line.at(0), "a blank line");
        }
        let words: Vec<&str> = line.text.split_whitespace().collect();
        let is_number = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
        let numbers = words.iter().all(is_number) && words.len() <= 3;
        let wants_rows =
            self.maze.as_ref().is_some_and(|maze| (maze.floor.height() as u64) < maze.height);
        if !numbers && !wants_rows && (is_heading(&line.text, &[]) || is_rule(&line.text)) {
            return self.breach(line.place(), "a title, or other text that is no part of a maze");
        }
        let indent = line.text.len() - line.text.trim_start().len();
        if indent > 0 {
            self.breach(line.at(0), "stray space at the start of the line")?;
        }
        if numbers {
            self.numbers(line, &words)?;
        } else {
            self.row(line, indent)?;
        }
        if line.text.ends_with([' ', '\t']) {
            self.breach(
                line.at(line.text.trim_end().chars().count()),
                "stray space at the end of the line",
            )?;
        }
        Ok(())
    }

    fn numbers(&mut self, line: &Line, words: &[&str]) -> Result<()> {
        let value = |word: &str| word.parse().unwrap_or(u64::MAX);
        self.end_maze()?;
        if words.join(" ") != line.text.trim() {
            self.breach(line.place(), "stray space between the numbers; one space parts them")?;
        }
        let is_first = self.promised.is_none() && self.mazes == 0;
        let size = match (words, is_first) {
            ([count], true) => {
                self.promised = Some((value(count), line.place()));
                return Ok(());
            }
            ([count, size @ ..], true) if size.len() == 2 => {
                self.promised = Some((value(count), line.of(count)));
                self.breach(line.of(size[0]), "the number of mazes needs a line of its own")?;
                size
            }
            ([_, _], _) => words,
            _ => return self.breach(line.place(), "expected a width and a height on one line"),
        };
        match self.promised {
            None if is_first => {
                self.breach(line.place(), "the number of mazes is missing before this line")?
            }
            Some((promised, _)) if promised == self.mazes => {
                self.breach(
                    line.place(),
                    format!("more than the {} promised", plural(promised, "maze")),
                )?;
            }
            _ => {}
        }
        for (word, side) in size.iter().zip(["width", "height"]) {
            if !SIDES.contains(&value(word)) {
                self.breach(
                    line.of(word),
                    format!("the {side} is {word}, outside the contest's 3 to 40"),
                )?;
            }
        }
        let (width, height) = (value(size[0]), value(size[1]));
        let floor = BitGrid::new(width.min(Layout::MAX_SIDE as u64) as usize, 0)?;
        self.maze = Some(CheckedMaze {
            header: line.place(),
            width,
            height,
            floor,
            ends: [None, None],
            regular: true,
        });
        self.mazes += 1;
        Ok(())
    }

    fn row(&mut self, line: &Line, indent: usize) -> Result<()> {
        let Some(mut maze) = self.maze.take() else {
            return self
                .breach(line.place(), "expected the number of mazes, or a width and a height");
        };
        let (row, length) = (maze.floor.height(), line.text.trim().chars().count());
        if row == Layout::MAX_SIDE || length > Layout::MAX_SIDE {
            return Err(Layout::too_large(Unit::Squares).at(line.place()));
        }
        if length as u64 != maze.width {
            maze.regular = false;
            let swapped =
                if length as u64 == maze.height { " (the width comes first)" } else { "" };
            let found = plural(length, "square");
            self.breach(
                line.place(),
                format!("this row has {found}, not {}{swapped}", maze.width),
            )?;
        }
        maze.floor.grow(1)?;
        let fits = length as u64 == maze.width && (row as u64) < maze.height;
        for (col, c) in line.text.trim().chars().enumerate().filter(|&(_, c)| c != '#') {
            let (square, place) = (Square::new(row, col), || line.at(indent + col));
            let edges = [row == 0 || row as u64 + 1 == maze.height, col == 0 || col + 1 == length];
            if col < maze.floor.width() {
                maze.floor.set(square, true);
            }
            match c.to_ascii_uppercase() {
                '.' if fits && edges != [false; 2] => {
                    self.breach(place(), "floor on the border, which must be wall")?
                }
                '.' => {}
                mark @ ('S' | 'E') => {
                    if mark != c {
                        self.breach(place(), format!("{c} must be a capital {mark}"))?;
                    }
                    match &mut maze.ends[usize::from(mark == 'E')] {
                        Some((_, first)) => self
                            .breach(place(), format!("a second {mark}; the first is at {first}"))?,
                        end => *end = Some((square, place())),
                    }
                    match edges {
                        [true, true] if fits => {
                            self.breach(place(), format!("{mark} is in a corner"))?
                        }
                        [false, false] if fits => {
                            self.breach(place(), format!("{mark} is not on the border"))?
                        }
                        _ => {}
                    }
                }
                _ => self.breach(place(), format!("{c:?} is not one of # . S E"))?,
            }
        }
        self.maze = Some(maze);
        Ok(())
    }

    fn end_maze(&mut self) -> Result<()> {
        let Some(CheckedMaze { header, height, floor, ends, regular, .. }) = self.maze.take()
        else {
            return Ok(());
        };
        if floor.height() as u64 != height {
            let found = plural(floor.height(), "row");
            self.breach(header.clone(), format!("this maze has {found}, not {height}"))?;
        }
        for (end, mark) in ends.iter().zip(['S', 'E']) {
            if end.is_none() {
                self.breach(header.clone(), format!("this maze has no {mark}"))?;
            }
        }
        if let ([Some((start, _)), Some((exit, place))], true) = (ends, regular) {
            let maze = Maze::from_squares(Layout::new(floor, Unit::Squares), start, [exit].into())?;
            match maze.try_solve()?.shortest() {
                None => self.breach(place, "E cannot be reached from S")?,
                Some(2) => self.breach(place, "S and E are side by side")?,
                Some(_) => {}
            }
        }
        Ok(())
    }

    fn finish(mut self) -> Result<u64> {
        self.end_maze()?;
        match self.promised.take() {
            Some((promised, place)) if promised > self.mazes => {
                self.breach(
                    place,
                    format!("{} promised, but {} found", plural(promised, "maze"), self.mazes),
                )?;
            }
            _ if self.mazes == 0 => self.breach(Place::bare(1, 1), "no maze in the file")?,
            _ => {}
        }
        Ok(self.mazes)
    }
}
