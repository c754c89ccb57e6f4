//! A maze as a bare array of colours, with a block of pixels for each square.

use super::paint::{BLACK, Colour, WHITE};
use super::scene::look::Look;
use crate::maze::{EXIT_COLOUR, Maze, START_COLOUR, Square};
use crate::message::{Error, Result};
use crate::solve::Walk;

/// Fills `pixels`, row by row, with `scale` by `scale` of them for each square of `maze`. Each of
/// the `walks` is painted over those before it, and the ends over them all.
///
/// # Errors
///
/// If `pixels` has another size, or if memory runs out.
pub fn paint_squares(
    maze: &Maze,
    walks: &[Walk],
    scale: usize,
    pixels: &mut [Colour],
) -> Result<()> {
    let unwalled = maze.layout().unwalled()?;
    let line = unwalled.width() * scale;
    if scale == 0 || pixels.len() != line * unwalled.height() * scale {
        return Err(Error::invalid("the picture is not the size of the maze at this scale"));
    }
    // Only the first line of each row of squares is painted. The others are then copied from it.
    for (row, pixels) in pixels.chunks_exact_mut(line * scale).enumerate() {
        for (col, block) in pixels[..line].chunks_exact_mut(scale).enumerate() {
            block.fill([BLACK, WHITE][usize::from(unwalled.get(Square::new(row, col)))]);
        }
    }
    let mut paint = |Square { row, col }: Square, colour: Colour| {
        pixels[(row * line + col) * scale..][..scale].fill(colour);
    };
    for &walk in walks {
        let colour = Look::new().colour(walk);
        maze.route(walk)?.squares().for_each(|square| paint(square, colour));
    }
    maze.exit_squares().iter().for_each(|&exit| paint(exit, EXIT_COLOUR));
    paint(maze.start_square(), START_COLOUR);
    for pixels in pixels.chunks_exact_mut(line * scale) {
        (1..scale).for_each(|copy| pixels.copy_within(..line, copy * line));
    }
    Ok(())
}
