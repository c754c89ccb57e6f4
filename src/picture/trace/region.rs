//! Which of the ink is the maze, how wide its corridors are, and what is inside it.
//!
//! Walls are long pieces of ink, and words, arrows and specks are short ones. The inside is all
//! that a disc, somewhat wider than a corridor, cannot reach when it is rolled round the walls.

use std::ops::Range;

use super::rules::Rules;
use super::window::Window;
use crate::maze::pieces::{Piece, Pieces, Touch};
use crate::maze::{BitGrid, Square};
use crate::message::Result;
use crate::picture::clearance::Clearance;
use crate::system::memory;

/// A piece is long if it has this share of the longest one's length.
const LONG: f64 = 0.1;
/// No maze is drawn with fewer pixels of line.
const LEAST_LENGTH: usize = 40;
/// A piece that is no longer than this many times its width and height together has no branches.
const PLAIN: f64 = 1.3;
/// A page border has no ink in this central share of the box of what it surrounds.
const CENTRE: f64 = 0.7;
/// A maze has at least this share of all the lines in its picture. One word of a text has less.
const LEAST_SHARE_OF_INK: f64 = 0.1;
/// This share of the corridors' length must be about as wide as their median, within [`EVEN`].
const REGULAR: f64 = 0.5;
const EVEN: Range<f32> = 0.6..1.6;
/// A short piece belongs to the maze if this much of it is inside, and a ring if this much is near.
const MOSTLY: f64 = 0.8;

// These lengths are in corridor widths.
/// A long piece that is narrower than this is a line of text or a ruled line.
const LEAST_BREADTH: f32 = 1.5;
/// A ring this near to the walls may be their outer wall.
const NEAR: f32 = 1.6;
/// A maze is at least this wide, and its walls are at least this long.
const LEAST_SIDE: f32 = 2.5;
const LEAST_WALLS: f32 = 15.0;

pub(super) struct MazeRegion {
    pub window: Window,
    pub inside: BitGrid,
    pub walls: BitGrid,
    /// The width of a corridor from wall to wall, in pixels.
    pub corridor: f32,
    pub rules: Rules,
}

/// The ink's pieces, and what is known of each.
struct InkPieces<'a> {
    ink: &'a BitGrid,
    /// The pieces of the ink after it is grown by a pixel, so that a faint line is one piece.
    pieces: Pieces,
    is_wall: Vec<bool>,
}

fn is_mostly(pixels: usize, piece: &Piece) -> bool {
    pixels as f64 >= MOSTLY * piece.area as f64
}

impl<'a> InkPieces<'a> {
    /// Finds the pieces. Each starts as a wall, until a test rules it out.
    fn of(ink: &'a BitGrid) -> Result<Self> {
        let pieces = Pieces::of(&ink.spread(true)?, true, Touch::SidesOrCorners)?;
        Ok(Self { ink, is_wall: memory::filled(true, pieces.all.len())?, pieces })
    }

    fn keep(&mut self, may_be_wall: impl Fn(&Piece) -> bool) {
        for (is_wall, piece) in self.is_wall.iter_mut().zip(&self.pieces.all) {
            *is_wall &= may_be_wall(piece);
        }
    }

    fn length(&self) -> usize {
        self.wall_pieces().map(|piece| piece.length).sum()
    }

    /// Returns the corridors' width, if most of them have about the same. It also rules out the
    /// pieces that are too narrow for a maze, and restores the `rings` that are near enough to be
    /// its outer wall.
    fn measure(&mut self, rings: &[usize], rules: Rules) -> Result<Option<f32>> {
        let clearance = Clearance::to(&self.walls()?, true)?;
        let Some((half, _)) = usual_half(&clearance.ridges()?).filter(|&(_, even)| even >= REGULAR)
        else {
            return Ok(None);
        };
        // Distances are between the centres of pixels.
        let corridor = 2.0 * half - 1.0;
        self.keep(|piece| piece.breadth() as f32 >= LEAST_BREADTH * corridor);
        if rules.drops_borders {
            self.keep(|piece| {
                piece.length as f64 >= PLAIN * (piece.xs.len() + piece.ys.len()) as f64
            });
        } else if !rings.is_empty() {
            let near =
                self.pieces.tally(|x, y| clearance.at(Square::new(y, x)) <= NEAR * corridor)?;
            for &ring in rings {
                self.is_wall[ring] = is_mostly(near[ring], &self.pieces.all[ring]);
            }
        }
        Ok(Some(corridor))
    }

    fn walls(&self) -> Result<BitGrid> {
        let mut walls = self.pieces.grid(self.ink, |label| self.is_wall[label])?;
        walls.combine(self.ink, |walls, ink| walls & ink);
        Ok(walls)
    }

    fn wall_pieces(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.all.iter().zip(&self.is_wall).filter(|(_, is_wall)| **is_wall).map(|it| it.0)
    }

    /// The long pieces that surround another and stay out of its middle, as a page border does.
    fn rings(&self) -> Result<Vec<usize>> {
        /// Only so many of the longest pieces are looked at.
        const MOST: usize = 12;
        let all = &self.pieces.all;
        let mut longest = memory::collect(0..all.len())?;
        longest.sort_unstable_by_key(|&label| std::cmp::Reverse(all[label].length));
        longest.truncate(MOST);
        let is_within = |inner: &Range<usize>, outer: &Range<usize>| {
            outer.start < inner.start && inner.end < outer.end
        };
        let centre = |range: &Range<usize>| {
            let margin = (range.len() as f64 * (1.0 - CENTRE) / 2.0) as usize;
            range.start + margin..range.end - margin
        };
        let is_ring = |&ring: &usize| {
            let is_inner =
                |it: &&Piece| is_within(&it.xs, &all[ring].xs) && is_within(&it.ys, &all[ring].ys);
            let Some(inner) = longest.iter().map(|&it| &all[it]).find(is_inner) else {
                return false;
            };
            let (xs, ys) = (centre(&inner.xs), centre(&inner.ys));
            let mut runs = self.pieces.runs().filter(|(label, _)| *label == ring).map(|it| it.1);
            inner.length as f64 >= 2.0 * LONG * all[ring].length as f64
                && !runs
                    .any(|it| ys.contains(&it.y) && it.xs.start < xs.end && xs.start < it.xs.end)
        };
        Ok(longest.iter().copied().filter(is_ring).collect())
    }

    /// The box round the walls, with `margin` to spare.
    fn window(&self, margin: usize) -> Option<Window> {
        let walls = || self.wall_pieces();
        let (left, right) =
            (walls().map(|it| it.xs.start).min()?, walls().map(|it| it.xs.end).max()?);
        let (top, bottom) =
            (walls().map(|it| it.ys.start).min()?, walls().map(|it| it.ys.end).max()?);
        Some(Window {
            left: left as isize - margin as isize,
            top: top as isize - margin as isize,
            width: right - left + 2 * margin,
            height: bottom - top + 2 * margin,
        })
    }
}

/// Returns half the width of the usual corridor, and the share of corridors that have about that
/// width. Each is weighted by the square root of its width, so that pinholes and scribbles count
/// for little.
fn usual_half(ridges: &[f32]) -> Option<(f32, f64)> {
    let weight = |ridge: &f32| f64::from(*ridge).sqrt();
    let (all, mut narrower) = (ridges.iter().map(weight).sum::<f64>(), 0.0);
    let half = *ridges.iter().find(|ridge| {
        narrower += weight(ridge);
        2.0 * narrower >= all
    })?;
    let usual = ridges.iter().filter(|&ridge| EVEN.contains(&(ridge / half)));
    Some((half, usual.map(weight).sum::<f64>() / all))
}

/// Removes the lines that are under half as thick as most. Returns `None` if all are thin.
fn without_hairlines(ink: &BitGrid) -> Result<Option<BitGrid>> {
    /// Most lines must be twice this thick for a thinner one to be told from them.
    const THICK: f32 = 2.5;
    let depth = Clearance::to(ink, false)?;
    let Some((half, _)) = usual_half(&depth.ridges()?).filter(|&(half, _)| half >= THICK) else {
        return Ok(None);
    };
    let mut kept = ink.try_clone()?;
    let far = Clearance::to(&depth.beyond(half / 2.0)?, true)?.beyond(half)?;
    kept.combine(&far, |ink, far| ink & !far);
    Ok(Some(kept))
}

/// The area round the largest group of `walls` that a disc of this `radius` cannot roll into.
fn inside(walls: &BitGrid, radius: f32) -> Result<BitGrid> {
    let room = Clearance::to(walls, true)?.beyond(radius)?;
    let closed = Clearance::to(&room, true)?.beyond(radius)?;
    let groups = Pieces::of(&closed, true, Touch::SidesOrCorners)?;
    let largest = (0..groups.all.len()).max_by_key(|&label| groups.all[label].area);
    let mut inside = groups.grid(walls, |label| Some(label) == largest)?;
    // The first piece is the surrounding ground, and the others are rooms inside the maze.
    let holes = Pieces::of(&inside, false, Touch::Sides)?.grid(walls, |label| label > 0)?;
    inside.combine(&holes, |inside, holes| inside | holes);
    Ok(inside)
}

impl MazeRegion {
    /// The same region, with the `ink` that is well inside it added to its walls.
    pub fn with_more(&self, ink: &BitGrid) -> Result<Self> {
        let mut walls = Clearance::to(&self.inside, false)?.beyond(self.corridor / 2.0)?;
        walls.combine(&self.window.cut(ink)?, |inside, ink| inside & ink);
        walls.combine(&self.walls, |more, walls| more | walls);
        let pieces = Pieces::of(&walls, true, Touch::SidesOrCorners)?;
        let shortest = self.corridor * Rules::LETTER;
        let mut walls =
            pieces.grid(&walls, |label| pieces.all[label].extent() as f32 >= shortest)?;
        walls.combine(&self.walls, |more, walls| more | walls);
        Ok(Self { walls, inside: self.inside.try_clone()?, ..*self })
    }

    /// Returns `None` if there is no maze in the ink.
    pub fn find(ink: &BitGrid, rules: Rules) -> Result<Option<Self>> {
        let thick = if rules.drops_hairlines { without_hairlines(ink)? } else { None };
        let mut ink_pieces = InkPieces::of(thick.as_ref().unwrap_or(ink))?;
        let rings = ink_pieces.rings()?;
        for &ring in &rings {
            ink_pieces.is_wall[ring] = false;
        }
        let all_length = ink_pieces.length() as f64;
        let longest = ink_pieces.wall_pieces().map(|piece| piece.length).max().unwrap_or(0);
        ink_pieces.keep(|piece| piece.length as f64 >= LONG * longest as f64);
        if longest < LEAST_LENGTH || (ink_pieces.length() as f64) < LEAST_SHARE_OF_INK * all_length
        {
            return Ok(None);
        }
        let Some(corridor) = ink_pieces.measure(&rings, rules)? else { return Ok(None) };

        let radius = rules.disc * corridor;
        let Some(mut window) = ink_pieces.window(radius as usize + 2) else { return Ok(None) };
        let inside = if rules.is_open_field {
            window = Window { left: 0, top: 0, width: ink.width(), height: ink.height() };
            let mut all = ink.try_clone()?;
            all.combine(ink, |_, _| u64::MAX);
            all
        } else {
            inside(&window.cut(&ink_pieces.walls()?)?, radius)?
        };
        let within = ink_pieces.pieces.tally(|x, y| inside.get(window.square(x, y)))?;
        for (label, piece) in ink_pieces.pieces.all.iter().enumerate() {
            let is_short_wall = is_mostly(within[label], piece)
                && piece.extent() as f32 >= rules.shortest_wall * corridor;
            ink_pieces.is_wall[label] =
                ink_pieces.is_wall[label] && within[label] > 0 || is_short_wall;
        }

        let side = ink_pieces.window(0).map_or(0, |window| window.width.min(window.height));
        let is_maze = side as f32 >= LEAST_SIDE * corridor
            && ink_pieces.length() as f32 >= LEAST_WALLS * corridor
            && ink_pieces.length() as f64 >= LEAST_SHARE_OF_INK * all_length;
        if !is_maze {
            return Ok(None);
        }
        Ok(Some(Self { window, inside, walls: window.cut(&ink_pieces.walls()?)?, corridor, rules }))
    }
}
