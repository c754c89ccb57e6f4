//! Finding the outside of a maze in a drawing that does not say where that is.
//!
//! The outside is open ground that a wall separates from the maze, apart from a few doors. It is
//! recognised by having room for a block of two by two squares, which a door or a corridor lacks.

use super::bits::BitGrid;
use super::compass::{Direction, Square};
use super::layout::{Layout, Unit};
use super::pieces::{Pieces, Touch};
use crate::message::Result;
use crate::system::memory;

/// A maze has no more doors than this.
const MOST_DOORS: usize = 8;
/// The outside must touch at least this many squares of wall for each of its doors.
const WALLS_PER_DOOR: usize = 3;
/// A region that has a door and fewer squares than this may itself be just a wide door. For blank
/// ground that is a corner square and its three neighbours, and for drawn ground it is three cells.
const LEAST_BLANK: usize = 4;
const LEAST_DRAWN: usize = 15;
/// If less than this share of the floor is left inside, the "outside" is only wide corridors.
const LEAST_INSIDE: f64 = 0.15;
/// A mark that is outside stands for a door within this many squares of it.
const MARK_REACH: usize = 2;

/// How the ground that may be outside differs from the floor.
#[derive(Clone, Copy, PartialEq)]
enum Ground {
    /// It is blank, and the floor is not.
    Blank,
    /// It is drawn like the floor, and is only more open.
    Drawn,
}

/// What one piece of the ground that may be outside touches.
#[derive(Clone, Copy, Default)]
struct Region {
    doors: usize,
    walls: usize,
    is_at_edge: bool,
}

impl Layout {
    /// Returns the layout with its outside set, if it has one. The `marks` must stay inside.
    pub(crate) fn outlined(&self, marks: &[Square]) -> Result<Option<Self>> {
        let floor = self.floor();
        let is_open = |square: Square| floor.get(square) || self.is_bare_post(square);
        let ring = memory::collect(self.border())?;
        let pairs = ring.iter().zip(ring.iter().cycle().skip(1));
        let pairs = pairs.filter(|(a, b)| is_open(**a) && is_open(**b));
        if floor.width().min(floor.height()) < 3 || pairs.clone().next().is_none() {
            return Ok(None);
        }
        let mut open = floor.try_clone()?;
        for row in (0..floor.height()).step_by(2).filter(|_| self.unit() == Unit::Cells) {
            open.fill_row(row, |col| is_open(Square::new(row, col)));
        }
        let mut open_ground = two_by_two(&open)?;
        for square in pairs.flat_map(|(a, b)| [*a, *b]) {
            open_ground.set(square, true);
        }
        self.outlined_by(&open_ground, Ground::Drawn, marks)
    }

    /// Finds the outside among the `blanks` of a grid whose floor is not blank.
    pub(crate) fn outlined_in_blank(&self, blanks: &BitGrid) -> Result<Option<Self>> {
        let mut inked = self.floor().try_clone()?;
        inked.combine(blanks, |floor, blanks| floor & !blanks);
        let shaped = self.outlined_by(blanks, Ground::Blank, &[])?;
        Ok(shaped.filter(|shaped| 2 * inked.count() > shaped.floor().count()))
    }

    /// Whether a shaped layout that was found in a picture is likely to be a maze. Any drawing has
    /// some outline, so this asks that it touches all four sides of the grid and that most of its
    /// corridors are one block wide.
    #[cfg(feature = "pictures")]
    pub(crate) fn is_plain_outline(&self) -> Result<bool> {
        let (floor, border) = (self.floor(), memory::collect(self.border())?);
        let reaches = |is_at_side: &dyn Fn(&Square) -> bool| border.iter().any(is_at_side);
        Ok(reaches(&|it| it.row == 0)
            && reaches(&|it| it.col == 0)
            && reaches(&|it| it.row + 1 == floor.height())
            && reaches(&|it| it.col + 1 == floor.width())
            && 2 * two_by_two(floor)?.count() < floor.count())
    }

    /// Finds the outside of a grid in which both it and the floor are blank, so that any other
    /// floor is a mark. It looks only if a corner is blank.
    pub(crate) fn outlined_round_blank(&self, blanks: &BitGrid) -> Result<Option<Self>> {
        let (bottom, right) = (blanks.height() - 1, blanks.width() - 1);
        let corners = [(0, 0), (0, right), (bottom, 0), (bottom, right)];
        if !corners.into_iter().any(|(row, col)| blanks.get(Square::new(row, col))) {
            return Ok(None);
        }
        let marks = memory::collect(
            blanks.squares().filter(|&it| self.floor().get(it) && !blanks.get(it)),
        )?;
        let shaped = self.outlined(&marks)?;
        Ok(shaped.filter(|shaped| marks.iter().all(|&mark| shaped.floor().get(mark))))
    }

    fn is_bare_post(&self, square: Square) -> bool {
        let is_wall = |way: &Direction| {
            !self.is_beyond(square.step(*way)) && !self.floor().get(square.step(*way))
        };
        self.unit() == Unit::Cells && square.is_post() && !Direction::ALL.iter().any(is_wall)
    }

    fn outlined_by(
        &self,
        ground: &BitGrid,
        kind: Ground,
        marks: &[Square],
    ) -> Result<Option<Self>> {
        let pieces = Pieces::of(ground, true, Touch::Sides)?;
        let mut regions = memory::filled(Region::default(), pieces.all.len())?;
        for (label, run) in pieces.runs() {
            let squares = run.xs.clone().map(|col| Square::new(run.y, col));
            for next in squares.flat_map(|square| Direction::ALL.map(|way| square.step(way))) {
                let region = &mut regions[label];
                region.is_at_edge |= self.is_beyond(next);
                let is_rim = !self.is_beyond(next) && !ground.get(next);
                region.doors += usize::from(is_rim && self.floor().get(next));
                region.walls += usize::from(is_rim && !self.floor().get(next));
            }
        }
        let is_outside = |label: usize| {
            let Region { doors, walls, is_at_edge } = regions[label];
            let is_hole = kind == Ground::Blank && doors == 0;
            (is_at_edge || is_hole) && doors <= MOST_DOORS && walls >= WALLS_PER_DOOR * doors.max(1)
        };
        let least_area = if kind == Ground::Blank { LEAST_BLANK } else { LEAST_DRAWN };
        let is_sure =
            |label: usize| regions[label].doors == 0 || pieces.all[label].area >= least_area;
        if !(0..regions.len()).any(|label| is_outside(label) && is_sure(label)) {
            return Ok(None);
        }
        let outside = pieces.grid(ground, is_outside)?;
        let shaped = match kind {
            // What is drawn as floor is floor, even where it is walled off.
            Ground::Blank => {
                self.with_outside(|at| self.square(at).is_some_and(|it| outside.get(it))).ok()
            }
            Ground::Drawn => self.less(&outside, marks)?,
        };
        Ok(shaped.filter(|shaped| {
            shaped.floor().count() as f64 >= LEAST_INSIDE * self.floor().count() as f64
        }))
    }

    /// Returns the layout with `outside` as its outside. Pockets of floor that this cuts off, such
    /// as holes and narrow notches in the outline, become outside too. Returns `None` if one of the
    /// `marks` would be outside.
    pub(crate) fn less(&self, outside: &BitGrid, marks: &[Square]) -> Result<Option<Self>> {
        let without = |layout: &Self, gone: &BitGrid| {
            layout.with_outside(|at| {
                layout.square(at).is_some_and(|it| gone.get(it) || layout.is_beyond(it))
            })
        };
        let Ok(shaped) = without(self, outside) else { return Ok(None) };
        let marks: Option<Vec<Square>> = marks.iter().map(|&mark| shaped.stand_in(mark)).collect();
        let Some(marks) = marks else { return Ok(None) };

        let pieces = Pieces::of(shaped.floor(), true, Touch::Sides)?;
        let Some(main) = (0..pieces.all.len()).max_by_key(|&label| pieces.all[label].area) else {
            return Ok(None);
        };
        let mut marked = BitGrid::new(outside.width(), outside.height())?;
        for &mark in &marks {
            marked.set(mark, true);
        }
        let marks_in = pieces.tally_in(&marked)?;
        let doors_in = pieces.tally(|col, row| shaped.on_border(Square::new(row, col)))?;
        // A main piece without two ends may be half of an unsolvable maze, so keep the rest.
        let has_ends = doors_in[main] + marks_in[main] >= 2;
        let pockets =
            pieces.grid(outside, |label| has_ends && label != main && marks_in[label] == 0)?;
        without(&shaped, &pockets).map(Some)
    }

    /// A mark's own square or, if that is outside, the door that it stands by.
    pub(crate) fn stand_in(&self, mark: Square) -> Option<Square> {
        if !self.is_beyond(mark) {
            return Some(mark);
        }
        let steps = (1..=MARK_REACH).flat_map(|steps| {
            Direction::ALL.map(|way| (0..steps).fold(mark, |at, _| at.step(way)))
        });
        steps.into_iter().find(|&square| self.floor().get(square) && self.on_border(square))
    }
}

/// The bits that are part of a fully set block of two by two.
fn two_by_two(grid: &BitGrid) -> Result<BitGrid> {
    let mut open_ground = BitGrid::new(grid.width(), grid.height())?;
    for row in 1..grid.height() {
        let tall = |word: usize| {
            grid.row(row - 1).get(word).map_or(0, |above| above & grid.row(row)[word])
        };
        for word in 0..grid.stride() {
            let east = tall(word) >> 1 | tall(word + 1) << 63;
            let west = tall(word) << 1 | tall(word.wrapping_sub(1)) >> 63;
            for row in [row - 1, row] {
                open_ground.row_mut(row)[word] |= tall(word) & (east | west);
            }
        }
    }
    Ok(open_ground)
}
