//! From a whole drawing to a draft: the pitch that fits all its lines, its walls and its marks.

use num_integer::gcd;

use super::art::{Art, misplaced};
use super::outline;
use super::strokes::{Mark, Strokes};
use super::style::ArtStyle;
use crate::format::ends::{Draft, Fallback};
use crate::format::options::Options;
use crate::format::symbol::Symbol;
use crate::format::symbols::{Symbols, Tally};
use crate::maze::{Layout, Position, Square, Unit, walled_cells};
use crate::message::{Error, Result};

/// Where the posts are.
#[derive(Clone, Copy)]
struct Spacing {
    /// The first column of them, and the last.
    origin: usize,
    end: usize,
    pitch: usize,
    /// The lines of cells that make one row of them.
    lines: usize,
}

pub(super) fn finish(art: &Art, options: &Options) -> Result<Draft> {
    let strokes = &art.strokes;
    if !art.is_whole() {
        return Err(Error::invalid("the drawing ends without a bottom wall")
            .with_hint("lines of posts and lines of cells take turns, with posts first and last")
            .at(strokes.row_place(art.height() - 1)));
    }
    let (last, above) = (&strokes.rows[art.height() - 1], &strokes.rows[art.height() - 2]);
    let may_be_cut = art.is_unended && last.ink.end < above.ink.end;
    fit(art, options).map_err(|error| if may_be_cut { cut_off(art) } else { error })
}

fn cut_off(art: &Art) -> Error {
    Error::invalid("the drawing is cut off in this line, which is no bottom wall")
        .with_hint("a maze has its outer wall all round, but for its doors")
        .at(art.strokes.row_place(art.height() - 1))
}

fn fit(art: &Art, options: &Options) -> Result<Draft> {
    let widest = Spacing::of(art)?;
    let mut fit = widest.walls(art).map(|layout| (widest, layout));
    // With no posts to go by, the cells are as wide as the walls allow.
    let narrower = (2..=MOST_PITCH.min(widest.pitch / 2)).rev().filter(|it| widest.pitch % it == 0);
    for pitch in narrower {
        if fit.is_ok() || art.style.has_posts() {
            break;
        }
        let spacing = Spacing { pitch, ..widest };
        fit = spacing.walls(art).map(|layout| (spacing, layout));
    }
    let (spacing, layout) = fit?;
    let layout = spacing.outlined(art, layout)?;
    spacing.draft(&art.strokes, layout, options)
}

/// Nobody draws a cell wider than this, or taller.
const MOST_PITCH: usize = 16;
const MOST_LINES: usize = 4;

impl Spacing {
    /// A wall that runs down has a post at each end, so only columns with two set the pitch. One
    /// post out of place is then an error, and cannot halve it.
    fn of(art: &Art) -> Result<Self> {
        let (posts, strokes) = (&art.posts, &art.strokes);
        let columns = |least| (0..posts.len()).filter(move |&col| posts[col].0 >= least);
        let origin = columns(2).next().unwrap_or(0);
        let pitch = columns(2).fold(0, |pitch, col| gcd(col - origin, pitch));
        if pitch < 2 {
            let what = if art.style.has_posts() { "posts" } else { "upright walls" };
            return Err(
                out_of_line(&format!("the {what} are not evenly spaced")).at(strokes.row_place(0))
            );
        }
        if let Some(col) = columns(1).find(|&col| col < origin || (col - origin) % pitch != 0) {
            return Err(
                out_of_line("this post is out of line").at(strokes.place(posts[col].1, col))
            );
        }
        let end = columns(2).next_back().unwrap_or(origin);
        // Underscores may close a cell only on the last of several lines that have the same uprights.
        let is_tall = |&lines: &usize| {
            let is_inside = |row: usize| {
                strokes.rows[row].ink.is_empty()
                    && (origin..=end)
                        .all(|col| strokes.get(row - 1, col) == strokes.get(row + 1, col))
            };
            (art.height() / 2).is_multiple_of(lines)
                && art.height() / 2 > lines
                && (2..art.height()).step_by(2).all(|row| row % (2 * lines) == 0 || is_inside(row))
        };
        let lines =
            (2..=MOST_LINES).rev().find(is_tall).filter(|_| art.style == ArtStyle::Underscores);
        Ok(Self { origin, end, pitch, lines: lines.unwrap_or(1) })
    }

    /// The row of squares that a row of the strokes belongs to.
    fn square_row(self, row: usize) -> usize {
        row / (2 * self.lines) * 2 + usize::from(!row.is_multiple_of(2 * self.lines))
    }

    fn walls(self, art: &Art) -> Result<Layout> {
        let (Self { origin, end, pitch, lines }, strokes) = (self, &art.strokes);

        let mut floor = walled_cells((end - origin) / pitch, art.height() / 2 / lines)
            .map_err(|error| error.at(strokes.row_place(0)))?;
        // Walls may keep clear of their posts, as in `+ - +`.
        let is_clear =
            |row: usize| (origin + 1..end).step_by(pitch).all(|col| !strokes.get(row, col));
        let inset = usize::from(pitch > 3 && (0..art.height()).step_by(2).all(is_clear));
        for (row, ink) in strokes.rows.iter().map(|row| row.ink.clone()).enumerate() {
            if !ink.is_empty() && (ink.start < origin || ink.end > end + 1) {
                return Err(not_as_wide().at(strokes.row_place(row)));
            }
            if row % 2 != self.square_row(row) % 2 {
                continue;
            }
            // A mark in a cell takes the place of an underscore.
            let is_seen = |col: &usize| {
                art.style != ArtStyle::Underscores || row == 0 || !strokes.is_marked(row - 1, *col)
            };
            for (index, post) in (origin..=end).step_by(pitch).enumerate() {
                let mut between = post + 1..(post + pitch).min(end);
                let (col, is_wall, fault) = if row % 2 == 1 {
                    let is_hatch =
                        art.is_hatched && between.clone().all(|col| strokes.get(row, col));
                    let stray = between.find(|&col| strokes.get(row, col) && !is_hatch);
                    (
                        2 * index,
                        strokes.get(row, post),
                        stray.map(|col| (col, "this wall is not between two posts")),
                    )
                } else {
                    let mut seen = (between.start + inset..between.end - inset).filter(is_seen);
                    let is_wall = seen.next().is_some_and(|col| strokes.get(row, col));
                    let other = seen.find(|&col| strokes.get(row, col) != is_wall);
                    (
                        2 * index + 1,
                        is_wall,
                        other.map(|col| (col, "this wall is only partly drawn")),
                    )
                };
                if let Some((col, message)) = fault {
                    return Err(out_of_line(message).at(strokes.place(row, col)));
                }
                if col < floor.width() {
                    floor.set(Square::new(self.square_row(row), col), !is_wall);
                }
            }
        }
        Ok(Layout::new(floor, Unit::Cells))
    }

    /// The layout with its outside, if it has one.
    fn outlined(self, art: &Art, layout: Layout) -> Result<Layout> {
        let strokes = &art.strokes;
        if art.is_hatched {
            let first = |col: usize| self.origin + col * self.pitch + 1;
            return layout
                .with_outside(|at| strokes.get(2 * at.row() * self.lines + 1, first(at.col())));
        }
        let is_end = |mark: &&Mark| mark.symbol.is_written_mark();
        let marks: Vec<Square> =
            strokes.marks().iter().filter(is_end).map(|mark| self.square(mark)).collect();
        // Box drawing leaves a post out where no wall meets it. Other art has them all, or none.
        if !art.style.has_posts() || !strokes.text(0).is_ascii() {
            return Ok(layout.outlined(&marks)?.unwrap_or(layout));
        }
        let has_post =
            |post: Square| strokes.get(post.row, self.origin + post.col / 2 * self.pitch);
        let shaped = outline::by_posts(layout, has_post, &marks)?;
        let shaped = shaped.map_err(|row| not_as_wide().at(strokes.row_place(row)))?;
        if shaped.outside().is_some() && self.is_cut_off(art, &shaped, &marks) {
            return Err(cut_off(art));
        }
        Ok(shaped)
    }

    /// Whether the last line of a shaped drawing fails to close the cells above it, or begins others.
    fn is_cut_off(self, art: &Art, shaped: &Layout, marks: &[Square]) -> bool {
        let (strokes, last) = (&art.strokes, art.height() - 1);
        let is_loose = |col: usize| {
            let (above, post) =
                (Square::new(last - 1, 2 * col + 1), self.origin + col * self.pitch);
            strokes.get(last - 1, post) && !strokes.get(last, post)
                || strokes.get(last, post + 1) && shaped.is_beyond(above)
        };
        let doors = shaped
            .floor()
            .runs(last, true)
            .filter(|door| !marks.contains(&Square::new(last, door.start)));
        let most_doors = if art.is_unended && !marks.is_empty() { 0 } else { 2 };
        (0..=shaped.width()).any(is_loose) || doors.count() > most_doors
    }

    fn square(self, mark: &Mark) -> Square {
        let across = mark.col - self.origin;
        let col = across / self.pitch * 2 + usize::from(!across.is_multiple_of(self.pitch));
        Square::new(self.square_row(mark.row), col)
    }

    fn draft(self, strokes: &Strokes, layout: Layout, options: &Options) -> Result<Draft> {
        let is_place = |square: Square| {
            layout.floor().get(square) && (square.is_cell() || layout.on_border(square))
        };
        // A symbol that is written twice in one cell counts once.
        let place = |mark: &Mark| layout.stand_in(self.square(mark)).map(|square| (*mark, square));
        let mut marks: Vec<(Mark, Square)> = strokes.marks().iter().filter_map(place).collect();
        marks.dedup_by(|a, b| (a.0.symbol, a.1) == (b.0.symbol, b.1));
        marks.sort_by_key(|it| it.1);
        let marks = &marks;
        let of = |symbol: Symbol| marks.iter().filter(move |(mark, _)| mark.symbol == symbol);

        const MOST_SYMBOLS: usize = 64;
        let mut census: Vec<Tally> = Vec::new();
        for &(mark, first) in marks {
            if census.iter().any(|tally| tally.symbol == mark.symbol) {
                continue;
            }
            let (symbol, count) = (mark.symbol, of(mark.symbol).count());
            // A route that was drawn in crosses the lines between cells, but is mostly inside them.
            let astray: Vec<&Mark> =
                of(symbol).filter(|it| !is_place(it.1)).map(|it| &it.0).collect();
            let is_route =
                symbol.is_among("*") || !symbol.is_usual_mark() && 3 * astray.len() <= 2 * count;
            let error = match (astray.first(), symbol.letter()) {
                (Some(mark), _) if symbol.is_usual_mark() => Some((between_cells(), *mark)),
                (Some(mark), Some(c)) if !is_route => Some((misplaced(c), *mark)),
                (_, Some(c)) if census.len() == MOST_SYMBOLS => Some((misplaced(c), &mark)),
                _ => None,
            };
            if let Some((error, mark)) = error {
                return Err(error.at(strokes.place(mark.row, mark.col)));
            }
            census.push(Tally { symbol, count, first });
        }
        let is_starred_route =
            |it: &Tally| it.symbol.is_among("*") && (it.count > 1 || !is_place(it.first));
        census.retain(|tally| !is_starred_route(tally));

        let squares =
            |tally: Tally| of(tally.symbol).map(|it| it.1).filter(move |&it| is_place(it));
        for tally in &mut census {
            tally.first = squares(*tally).next().unwrap_or(tally.first);
        }
        let place = &|square: Square| match marks.iter().find(|it| it.1 == square) {
            Some((mark, _)) => strokes.place(mark.row, mark.col),
            None => strokes.row_place(0),
        };
        let in_cell = |at: Position| {
            let cell = Square::of_cell(at.row(), at.col());
            let found = marks.binary_search_by_key(&cell, |it| it.1);
            found.map_or(Symbol::BLANK, |index| marks[index].0.symbol)
        };
        let terrain = options.costs.terrain(&layout, in_cell)?;
        let bare =
            Draft { line: Some(strokes.first_line()), terrain, ..Draft::new(layout.clone()) };
        let squares = &|tally| Box::new(squares(tally)) as Box<_>;
        Symbols { census, squares, place, options, fallback: Fallback::Micromouse }
            .with_walls(Vec::new(), bare)
    }
}

fn not_as_wide() -> Error {
    out_of_line("this line is not as wide as the others")
}

fn between_cells() -> Error {
    Error::invalid("this mark is on the line between two cells")
        .with_hint("put it inside a cell, or in a door of the outer wall")
}

fn out_of_line(message: &str) -> Error {
    Error::invalid(message).with_hint("every wall must have the same width, and posts must line up")
}
