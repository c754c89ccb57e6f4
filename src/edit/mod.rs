//! A maze that is being drawn, and so may lack its ends.

use crate::format::Entry;
use crate::maze::{Direction, Layout, Position, Square, Unit};
use crate::message::{Error, Result};
use crate::solve::exit_wall;

const OUTSIDE: u8 = 2;
/// How far a place is sought for an end that is dropped on a wall, in squares and in pixels.
const REACH_IN_SQUARES: usize = 2;
const REACH_IN_PIXELS: usize = 40;

/// A maze for an editor, in which everything is a square that can be pointed at.
///
/// Thin walls take squares as in [`Layout::to_squares`], so a door is a square of the outer wall.
///
/// ```
/// use candycorn::{Entry, Maze, Position, Sketch};
///
/// let mut sketch = Sketch::of(&Entry::from("#####\nS.#.E\n#####".parse::<Maze>()?));
/// sketch.paint([Position::new(1, 2)], true)?;
/// assert_eq!(sketch.to_entry(None)?.maze()?.solve().shortest(), Some(5));
/// # Ok::<(), candycorn::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sketch {
    layout: Layout,
    start: Option<Square>,
    exits: Vec<Square>,
    facing: Option<Direction>,
}

fn square(at: Position) -> Square {
    Square::new(at.row(), at.col())
}

fn position(square: Square) -> Position {
    Position::new(square.row, square.col)
}

impl Sketch {
    /// The layout of `entry`, and whatever ends it has.
    pub fn of(entry: &Entry) -> Self {
        let ((start, exits), layout) = (entry.ends(), entry.layout().clone());
        let facing = entry.maze().ok().and_then(|maze| maze.special_heading());
        Self { layout, start, exits: exits.to_vec(), facing }.without_exit_walls()
    }

    /// Rebuilds a sketch from its [bytes](Sketch::to_bytes), its size and its ends.
    ///
    /// # Errors
    ///
    /// If they do not make a layout in that unit, or if an end is where none can be.
    pub fn from_parts(
        unit: Unit,
        [width, height]: [usize; 2],
        bytes: &[u8],
        start: Option<Position>,
        exits: &[Position],
    ) -> Result<Self> {
        let stored_unit = if unit == Unit::Cells { Unit::Squares } else { unit };
        let mut layout = Layout::from_bytes(stored_unit, width, height, bytes)?.counted_in(unit);
        let has_whole_cells = width % 2 == 1 && height % 2 == 1 && width.min(height) > 1;
        if bytes.contains(&OUTSIDE) && (unit != Unit::Cells || has_whole_cells) {
            let is_outside =
                |at| layout.square(at).is_some_and(|it| bytes[it.row * width + it.col] == OUTSIDE);
            layout = layout.with_outside(is_outside)?;
        }
        if unit == Unit::Cells {
            layout = layout.to_cells()?;
        }
        let exits = exits.iter().copied().map(square).collect();
        let sketch = Self { layout, start: start.map(square), exits, facing: None };
        if !sketch.ends().all(|end| sketch.layout.floor().get(end) && sketch.may_hold_end(end)) {
            return Err(Error::ends("an end is on a wall, or outside the maze"));
        }
        Ok(sketch.without_exit_walls())
    }

    /// A traced picture has a wall through each exit, which must not stay behind when that moves.
    fn without_exit_walls(mut self) -> Self {
        if self.unit() == Unit::Pixels {
            let mut floor = self.layout.floor().clone();
            self.exits.iter().for_each(|&exit| exit_wall::lift(&mut floor, exit));
            self.layout = self.layout.with_floor(floor);
        }
        self
    }

    /// The unit that it counts in.
    pub fn unit(&self) -> Unit {
        self.layout.unit()
    }

    /// The width and the height, in squares.
    pub fn size(&self) -> [usize; 2] {
        [self.layout.floor().width(), self.layout.floor().height()]
    }

    /// A byte for each square, row by row: 0 for floor, 1 for wall and 2 for outside.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let (mut bytes, width) = (self.layout.to_squares().to_bytes()?, self.size()[0]);
        if let Some(outside) = self.layout.outside() {
            for (row, bytes) in bytes.chunks_mut(width).enumerate() {
                for cols in outside.runs(row, true) {
                    bytes[cols].fill(OUTSIDE);
                }
            }
        }
        Ok(bytes)
    }

    /// The start's square.
    pub fn start(&self) -> Option<Position> {
        self.start.map(position)
    }

    /// The exits' squares.
    pub fn exits(&self) -> impl Iterator<Item = Position> + '_ {
        self.exits.iter().copied().map(position)
    }

    /// The wall followers' first heading, unless it is left to the rules.
    pub fn facing(&self) -> Option<Direction> {
        self.facing
    }

    /// Sets that heading.
    pub fn set_facing(&mut self, facing: Option<Direction>) {
        self.facing = facing;
    }

    /// Makes floor or wall of those `squares` that can change. Ends and the outside cannot, and
    /// with thin walls, only the walls between two cells can.
    ///
    /// # Errors
    ///
    /// If the squares would change only the outer wall. Its doors are moved by moving the ends.
    pub fn paint(
        &mut self,
        squares: impl IntoIterator<Item = Position>,
        is_floor: bool,
    ) -> Result<()> {
        let (is_thin, mut has_changed, mut is_stopped) = (self.unit() == Unit::Cells, false, false);
        for square in squares.into_iter().map(square) {
            let is_wall_of_cell = (square.row ^ square.col) % 2 == 1;
            if self.layout.is_beyond(square)
                || is_thin && !is_wall_of_cell
                || self.layout.floor().get(square) == is_floor
            {
                continue;
            }
            if is_thin && self.layout.on_border(square) {
                is_stopped = true;
            } else if !self.ends().any(|end| end == square) {
                self.layout.set_square(square, is_floor)?;
                has_changed = true;
            }
        }
        if is_stopped && !has_changed {
            return Err(Error::ends("the outer wall is open at the ends, and nowhere else")
                .with_hint("move an end instead"));
        }
        Ok(())
    }

    /// Puts the start at the nearest place to `at`. On the outer wall it is a door, and the door that
    /// it leaves is closed.
    ///
    /// # Errors
    ///
    /// If there is no floor near.
    pub fn move_start(&mut self, at: Position) -> Result<()> {
        let mut moved = Self { start: None, ..self.clone() };
        moved.start = Some(moved.close_and_open(self.start.as_slice(), at)?);
        *self = moved;
        Ok(())
    }

    /// Moves the exit with this index as [`Sketch::move_start`] does. With no index, the new exit
    /// replaces all the others.
    pub fn move_exit(&mut self, index: Option<usize>, at: Position) -> Result<()> {
        let mut moved = self.clone();
        let indices =
            index.filter(|&it| it < self.exits.len()).map_or(0..self.exits.len(), |it| it..it + 1);
        let left = Vec::from_iter(moved.exits.drain(indices.clone()));
        let exit = moved.close_and_open(&left, at)?;
        moved.exits.insert(indices.start, exit);
        *self = moved;
        Ok(())
    }

    /// The maze, or the layout if an end is missing. It has the name and the picture of `source`.
    pub fn to_entry(&self, source: Option<&Entry>) -> Result<Entry> {
        let mut layout = self.layout.clone();
        if self.unit() == Unit::Pixels {
            let (mut floor, ends) = (layout.floor().try_clone()?, Vec::from_iter(self.ends()));
            self.exits.iter().try_for_each(|&exit| exit_wall::draw(&mut floor, exit, &ends))?;
            layout = layout.with_floor(floor);
        }
        let entry = Entry::of_parts(layout, self.start, &self.exits, self.facing)?;
        Ok(match source {
            Some(source) => source.lend_to(entry),
            None => entry,
        })
    }

    fn ends(&self) -> impl Iterator<Item = Square> + '_ {
        self.start.iter().chain(&self.exits).copied()
    }

    /// Whether a square is one of the outer wall with just one way in.
    fn is_doorway(&self, square: Square) -> bool {
        let leads_in = |way: &Direction| self.layout.floor().get(square.step(*way));
        let ways: Vec<Direction> = Direction::ALL.into_iter().filter(leads_in).collect();
        self.unit() != Unit::Pixels
            && !self.layout.is_beyond(square)
            && self.layout.on_border(square)
            && (self.unit() != Unit::Cells || (square.row + square.col) % 2 == 1)
            && matches!(ways[..], [way] if !self.layout.on_border(square.step(way)))
    }

    fn may_hold_end(&self, square: Square) -> bool {
        self.layout.floor().get(square) && self.layout.counts(square) || self.is_doorway(square)
    }

    fn place_near(&self, at: Position) -> Result<Square> {
        let reach = if self.unit() == Unit::Pixels { REACH_IN_PIXELS } else { REACH_IN_SQUARES };
        let around = |at: usize| at.saturating_sub(reach)..=at.saturating_add(reach);
        let near =
            around(at.row()).flat_map(|row| around(at.col()).map(move |col| Square::new(row, col)));
        let off = |it: &Square| it.row.abs_diff(at.row()).pow(2) + it.col.abs_diff(at.col()).pow(2);
        let place = near.filter(|&square| self.may_hold_end(square)).min_by_key(off);
        place.ok_or_else(|| {
            Error::ends("there is no floor there").with_hint("pick a place in a corridor")
        })
    }

    /// Closes the doors that ends have `left`, and then opens the place that is nearest to `at`. In
    /// that order, a door can move to the square beside it.
    fn close_and_open(&mut self, left: &[Square], at: Position) -> Result<Square> {
        for &square in left {
            if self.is_doorway(square) && !self.ends().any(|end| end == square) {
                self.layout.set_square(square, false)?;
            }
        }
        let end = self.place_near(at)?;
        self.layout.set_square(end, true)?;
        Ok(end)
    }
}
