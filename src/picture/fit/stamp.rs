//! The text chunk in which our own PNGs say where their grid is.
//!
//! Pixels alone cannot tell the margin from the floor of a maze with no outer wall, nor wide
//! corridors from large squares. The chunk, called a stamp, only proposes a grid. The pixels must
//! still agree with it, so a picture that was edited is read as it looks.

use super::axis::Axis;
use super::fitted::{Fitted, can_be_end};
use super::ink::{HALF, InkMap, OtherPaint};
use super::{marks, sample};
use crate::maze::{BitGrid, Layout, Maze, Square, Unit};
use crate::message::Result;
use crate::picture::given::Given;
use crate::picture::palette::Palette;
use crate::picture::pixels::Pixels;
use crate::picture::reading::Reading;

const KEYWORD: &str = "candycorn grid 1";
/// This chunk holds what a mark's colour cannot say about the start: a heading, and [`ALSO_EXIT`].
const START_KEYWORD: &str = "candycorn start 1";
/// This chunk has the row, the first column and the length of each run of squares that are outside.
const OUTSIDE_KEYWORD: &str = "candycorn outside 1";
/// Where the marks have no colour, this chunk has the row and the column of each: the start's first.
const ENDS_KEYWORD: &str = "candycorn ends 1";
/// This chunk has the same, where routes are drawn.
const ROUTES_KEYWORD: &str = "candycorn routes 1";
const ALSO_EXIT: &str = "exit";

/// A stamp is written as its eight numbers in this order, with spaces between them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stamp {
    /// The picture's width and height.
    pub picture: [usize; 2],
    /// The grid's width and height in squares.
    pub squares: [usize; 2],
    /// The x and y of the grid's top left pixel.
    pub origin: [usize; 2],
    /// The pixels in an even square and in an odd one. They are equal for blocks.
    pub sizes: [usize; 2],
    /// Whether the marks are grey. This is no part of the eight numbers.
    pub is_mono: bool,
    /// Whether routes are drawn in it. Nor is this.
    pub has_routes: bool,
}

fn start_facts(maze: &Maze) -> Option<String> {
    let heading = maze.special_heading().map(|heading| heading.to_string());
    let also_exit = maze.is_exit(maze.start_square()).then(|| ALSO_EXIT.to_owned());
    let words: Vec<String> = heading.into_iter().chain(also_exit).collect();
    (!words.is_empty()).then(|| words.join(" "))
}

fn ends_text(maze: &Maze) -> String {
    let ends = [maze.start_square()].into_iter().chain(maze.exit_squares().iter().copied());
    ends.map(|end| format!("{} {}", end.row, end.col)).collect::<Vec<_>>().join(" ")
}

fn ends_in(text: &str) -> Vec<Square> {
    let numbers: Vec<usize> = text.split(' ').map_while(|word| word.parse().ok()).collect();
    numbers.as_chunks().0.iter().map(|&[row, col]| Square::new(row, col)).collect()
}

fn outside_text(outside: &BitGrid) -> String {
    let runs = outside.all_runs().map(|(row, cols)| format!("{row} {} {}", cols.start, cols.len()));
    runs.collect::<Vec<_>>().join(" ")
}

/// The layout with the outside that `text` gives. `None` if that does not fit it.
fn with_outside(layout: &Layout, text: &str) -> Result<Option<Layout>> {
    let numbers = text.split(' ').map(|word| word.parse::<u16>().ok().map(usize::from));
    let (floor, numbers) = (layout.floor(), numbers.collect::<Option<Vec<_>>>());
    let mut outside = BitGrid::new(floor.width(), floor.height())?;
    for &[row, first, length] in numbers.unwrap_or_default().as_chunks().0 {
        if row >= floor.height() || first + length > floor.width() {
            return Ok(None);
        }
        outside.fill_run(row, first..first + length);
    }
    let is_outside = |square: Square| outside.get(square) && floor.get(square);
    Ok(layout.with_outside(|at| layout.square(at).is_some_and(is_outside)).ok())
}

impl Stamp {
    /// The keyword and the text of each chunk that stamps a picture, whose `maze` may lack its ends.
    pub fn chunks(self, layout: &Layout, maze: Option<&Maze>) -> Vec<(&'static str, String)> {
        let numbers = [self.picture, self.squares, self.origin, self.sizes].concat();
        let grid = numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(" ");
        let start = maze.and_then(start_facts).map(|facts| (START_KEYWORD, facts));
        let outside = layout.outside().map(|outside| (OUTSIDE_KEYWORD, outside_text(outside)));
        let keyword = if self.has_routes { ROUTES_KEYWORD } else { ENDS_KEYWORD };
        let ends =
            maze.filter(|_| self.is_mono || self.has_routes).map(|it| (keyword, ends_text(it)));
        [(KEYWORD, grid)].into_iter().chain(start).chain(outside).chain(ends).collect()
    }

    pub(in crate::picture) fn first_pixel(self) -> Square {
        Square::new(self.origin[1], self.origin[0])
    }

    /// The grid's width and height in pixels.
    pub(in crate::picture) fn extent(self) -> [usize; 2] {
        self.squares.map(|squares| {
            squares / 2 * (self.sizes[0] + self.sizes[1]) + squares % 2 * self.sizes[0]
        })
    }

    /// The picture's stamp, if it has one that still fits it.
    pub(in crate::picture) fn of(pixels: &Pixels) -> Option<Self> {
        let number = |word: &str| word.parse().ok().filter(|&number: &usize| number <= 1 << 20);
        let numbers: Vec<usize> =
            pixels.text(KEYWORD)?.split(' ').map(number).collect::<Option<_>>()?;
        let (&[picture, squares, origin, sizes], []) = numbers.as_chunks() else { return None };
        let fits = |axis: usize| {
            // These products may be past 32 bits.
            let [count, even, odd] = [squares[axis], sizes[0], sizes[1]].map(|it| it as u64);
            let extent = count / 2 * (even + odd) + count % 2 * even;
            let is_whole = sizes[0] == sizes[1] && squares[axis] > 0
                || squares[axis] % 2 == 1 && squares[axis] > 1;
            is_whole
                && squares[axis] <= Layout::MAX_SIDE
                && sizes[axis] > 0
                && origin[axis] as u64 + extent <= picture[axis] as u64
        };
        let [is_mono, has_routes] =
            [ENDS_KEYWORD, ROUTES_KEYWORD].map(|it| pixels.text(it).is_some());
        let stamp = Self { picture, squares, origin, sizes, is_mono, has_routes };
        (picture == [pixels.width, pixels.height] && fits(0) && fits(1)).then_some(stamp)
    }

    /// Reads the maze by the stamp's grid, or returns `None` if the pixels do not agree with it.
    pub(in crate::picture) fn read(
        self,
        pixels: &Pixels,
        given: Given<'_>,
    ) -> Result<Option<Fitted>> {
        if !given.describes(Palette::BLACK_ON_WHITE) {
            return Ok(None);
        }
        let axes =
            [0, 1].map(|axis| Axis::regular(self.origin[axis], self.sizes, self.squares[axis]));
        let seen = match self.has_routes {
            true => Some(self.under_routes(pixels, &axes)?),
            false => self.bare(pixels, &axes)?,
        };
        let Some(Seen { floor, ends, ink }) = seen else { return Ok(None) };
        let unit = if self.sizes[0] == self.sizes[1] { Unit::Squares } else { Unit::Cells };
        let mut reading = Reading::of(Layout::new(floor, unit));
        if let Some(text) = pixels.text(OUTSIDE_KEYWORD) {
            let Some(shaped) = with_outside(&reading.layout, text)? else { return Ok(None) };
            reading.layout = shaped;
        }
        if !ends.iter().all(|&end| can_be_end(&reading.layout, end)) {
            return Ok(None);
        }
        (reading.start, reading.exits) =
            (ends.first().copied(), ends.iter().skip(1).copied().collect());
        if let Some(ink) = ink {
            marks::place_exactly(&mut reading, &ink.paint, axes.each_ref(), given)?;
        }
        for word in pixels.text(START_KEYWORD).unwrap_or_default().split(' ') {
            match word.parse() {
                Ok(heading) => reading.facing = Some(heading),
                Err(_) if word == ALSO_EXIT => reading.exits.extend(reading.start),
                Err(_) => {}
            }
        }
        Ok(Some(Fitted::new(reading, axes.map(|axis| axis.cuts))))
    }

    fn bare(self, pixels: &Pixels, axes: &[Axis; 2]) -> Result<Option<Seen>> {
        let ink = InkMap::of(pixels, Palette::BLACK_ON_WHITE, OtherPaint::ByLevel)?;
        // We draw marks only in green and red, so any other paint means that it was edited.
        let Some(mut ink) = ink.filter(|ink| !ink.has_dark_paint) else { return Ok(None) };
        let [xs, ys] =
            axes.each_ref().map(|axis| axis.cuts[0] as usize..axis.cuts[axis.squares()] as usize);
        ink.sharpen(&xs, &ys);
        let is_clear = |x: usize, y: usize| ink.level(x, y) < HALF;
        let is_clear_column = |x| is_clear(x, ys.start.wrapping_sub(1)) && is_clear(x, ys.end);
        let is_clear_row = |y| is_clear(xs.start.wrapping_sub(1), y) && is_clear(xs.end, y);
        if !xs.clone().all(is_clear_column) || !ys.clone().all(is_clear_row) {
            return Ok(None);
        }
        // The letter on a grey mark is as dark as a wall. Marks in colour were added since.
        let ends =
            ends_in(pixels.text(ENDS_KEYWORD).filter(|_| ink.paint.is_empty()).unwrap_or_default());
        let mut marked = ends.clone();
        marked.sort_unstable();
        let floor = match self.sizes[0] == self.sizes[1] {
            true => sample::blocks(&ink, axes.each_ref(), &marked)?,
            false => sample::thin(&ink, axes.each_ref(), &marked)?,
        };
        Ok(floor.map(|floor| Seen { floor, ends, ink: Some(ink) }))
    }

    /// No route, nor any blend of them, is as dark in every channel as a wall. So the pixel in the
    /// middle of a square says which it is.
    fn under_routes(self, pixels: &Pixels, axes: &[Axis; 2]) -> Result<Seen> {
        const WALL: u8 = 48;
        let [xs, ys] = axes.each_ref().map(|axis| {
            Vec::from_iter(axis.cuts.windows(2).map(|it| it[0].midpoint(it[1]) as usize))
        });
        let (mut floor, mut y) = (BitGrid::new(xs.len(), ys.len())?, 0);
        pixels.scan_colours(|colours| {
            if let Ok(row) = ys.binary_search(&y) {
                let is_post =
                    |col: usize| self.sizes[0] != self.sizes[1] && (row | col).is_multiple_of(2);
                let is_dark = |col: usize| colours[xs[col]][..3].iter().all(|&it| it < WALL);
                floor.fill_row(row, |col| !is_post(col) && !is_dark(col));
            }
            y += 1;
            Ok(())
        })?;
        let ends = ends_in(pixels.text(ROUTES_KEYWORD).unwrap_or_default());
        Ok(Seen { floor, ends, ink: None })
    }
}

/// What a stamped picture shows: its floor, the ends that a chunk gives, and any marks in colour.
struct Seen {
    floor: BitGrid,
    ends: Vec<Square>,
    ink: Option<InkMap>,
}
