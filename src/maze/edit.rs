//! Putting up and taking down walls.

use super::compass::{Direction, Position, Square};
use super::layout::{Layout, Unit};
use super::with_ends::Maze;
use crate::message::{Error, Result};

impl Layout {
    /// Makes the square at `position` floor or wall. Clones of the layout keep theirs.
    ///
    /// # Errors
    ///
    /// If the position is outside the grid, if the walls are thin, or if memory runs out.
    pub fn set_floor(&mut self, position: Position, is_floor: bool) -> Result<()> {
        self.set_square(self.block(position)?, is_floor)
    }

    /// Opens or closes the thin wall on one side of a cell. Clones of the layout keep theirs.
    ///
    /// # Errors
    ///
    /// If the cell is outside the grid, if the walls are blocks, or if memory runs out.
    pub fn set_open(&mut self, cell: Position, side: Direction, is_open: bool) -> Result<()> {
        self.set_square(self.thin_wall(cell, side)?, is_open)
    }

    fn block(&self, position: Position) -> Result<Square> {
        if self.unit() == Unit::Cells {
            return Err(Error::unsupported(
                "every cell is floor, since thin walls lie between them",
            ));
        }
        self.inner(position, "square")
    }

    fn thin_wall(&self, cell: Position, side: Direction) -> Result<Square> {
        if self.unit() != Unit::Cells {
            return Err(Error::unsupported("these walls are whole squares, not sides of cells"));
        }
        Ok(self.inner(cell, "cell")?.step(side))
    }

    fn inner(&self, position: Position, role: &str) -> Result<Square> {
        let square =
            self.square(position).ok_or_else(|| Error::invalid(self.off_grid(role, position)))?;
        if self.is_beyond(square) {
            return Err(Error::invalid(format!(
                "the {role} {position} is outside the maze's outline"
            )));
        }
        Ok(square)
    }
}

impl Maze {
    /// [`Layout::set_floor`] on the maze's layout.
    ///
    /// ```
    /// use candycorn::{Maze, Position};
    ///
    /// let mut maze: Maze = "3 2  S#E  ...".parse()?;
    /// maze.set_floor(Position::new(0, 1), true)?;
    /// assert_eq!(maze.solve().shortest(), Some(3));
    /// assert!(maze.set_floor(maze.start(), false).is_err());
    /// # Ok::<(), candycorn::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for the layout, and if an end would become wall.
    pub fn set_floor(&mut self, position: Position, is_floor: bool) -> Result<()> {
        let square = self.layout.block(position)?;
        if !is_floor && self.is_end(square) {
            return Err(Error::ends(format!("{position} is an end, so it cannot be wall")));
        }
        self.layout.set_square(square, is_floor)
    }

    /// [`Layout::set_open`] on the maze's layout.
    ///
    /// # Errors
    ///
    /// As for the layout, and if the outer wall would change: its doors are the maze's ends, which
    /// [`Maze::with_ends`] moves.
    pub fn set_open(&mut self, cell: Position, side: Direction, is_open: bool) -> Result<()> {
        let wall = self.layout.thin_wall(cell, side)?;
        if self.layout.on_border(wall) && is_open != self.is_end(wall) {
            return Err(Error::ends("the outer wall is open at the ends, and nowhere else")
                .with_hint("move an end instead"));
        }
        self.layout.set_square(wall, is_open)
    }
}
