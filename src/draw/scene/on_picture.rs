//! Routes as lines on the picture that their maze was read from.

use super::Scene;
use super::grid::Grid;
use super::line::ChartLine;
use super::look::Look;
use super::track::Track;
use crate::draw::paint::bitmap::Bitmap;
use crate::draw::paint::{Canvas, Pen, Point, Rect, WHITE};
use crate::format::Entry;
use crate::maze::{Maze, Square};
use crate::message::{Choice, Error, Result};
use crate::picture::{Picture, Placement, smooth};
use crate::solve::{Walk, exit_wall};
use crate::system::memory;

/// The widths of the shortest route's line and of the others, in corridors.
const SHORTEST_WIDTH: f32 = 0.25;
const OTHER_WIDTH: f32 = 0.1;
/// In corridors of this many pixels or more, the shortest route has a white rim, which shows it
/// on a dark picture.
const LEAST_FOR_RIM: f32 = 8.0;

pub struct OnPicture<'a> {
    pub picture: &'a Picture,
    /// In the picture's pixels.
    pub lines: Vec<ChartLine>,
    /// The patches over walls that have gone since it was read, and over those that are new.
    patches: [Vec<Rect>; 2],
    look: Look,
}

impl<'a> OnPicture<'a> {
    /// `None` unless the scene is drawn on its picture.
    pub fn of(scene: &'a Scene<'_>) -> Result<Option<Self>> {
        let picture = scene.entry.picture.as_deref().filter(|_| scene.is_on_picture);
        let Some(picture) = picture else { return Ok(None) };
        scene.check_look()?;
        let lines = scene.walks.iter().map(|&walk| line(scene.entry.maze()?, walk, picture));
        let (lines, patches) = (lines.collect::<Result<_>>()?, patches(&scene.entry, picture)?);
        Ok(Some(Self { picture, lines, patches, look: scene.look }))
    }

    /// The picture, upright and in the look's colours.
    pub fn bitmap(&self) -> Result<Bitmap> {
        let size @ [width, height] = self.picture.size;
        if width as u64 * height as u64 > 64_000_000 {
            let message = "the picture is past the limit for SVG and PDF, which is 64 megapixels";
            return Err(Error::limit(message).with_hint("draw it as a PNG"));
        }
        let mut pixels = memory::room_for(width * height)?;
        self.picture.pixels()?.scan_colours(|row| {
            pixels.extend(row.iter().map(|&pixel| self.look.toned_pixel(pixel)));
            Ok(())
        })?;
        Ok(Bitmap { size, pixels, is_lossy: self.picture.is_lossy() })
    }

    /// Paints the patches and the routes for a picture that is at `origin`, with pixels of the size
    /// `scale`.
    pub fn paint_routes(&self, canvas: &mut dyn Canvas, origin: Point, scale: f32) {
        let placed = |rect: &Rect| std::array::from_fn(|at| origin[at % 2] + rect[at] * scale);
        for (patches, colour) in self.patches.iter().zip([WHITE, self.look.ink()]) {
            if !patches.is_empty() {
                canvas.rects(&mut patches.iter().map(placed), colour);
            }
        }
        let corridor = self.picture.corridor();
        for &ChartLine { walk, ref points, .. } in &self.lines {
            let share = if walk == Walk::Shortest { SHORTEST_WIDTH } else { OTHER_WIDTH };
            let width = (corridor * share).max(1.0) * scale;
            let points =
                || points.iter().map(|[x, y]| [origin[0] + x * scale, origin[1] + y * scale]);
            if walk == Walk::Shortest && corridor >= LEAST_FOR_RIM {
                canvas.line(&mut points(), Pen { width: 1.4 * width, colour: WHITE, dashes: None });
            }
            canvas.name(walk.name());
            canvas.line(&mut points(), Pen { width, ..self.look.pen(walk, width / OTHER_WIDTH) });
        }
    }
}

fn patches(entry: &Entry, picture: &Picture) -> Result<[Vec<Rect>; 2]> {
    let mut patches = [Vec::new(), Vec::new()];
    let Some(pictured) = entry.as_pictured.as_deref() else { return Ok(patches) };
    let (before, now, [xs, ys]) = (pictured.floor(), entry.layout().floor(), picture.cuts());
    let is_traced = matches!(picture.placement, Placement::Traced { .. });
    for (patches, [floor, wall]) in patches.iter_mut().zip([[now, before], [before, now]]) {
        // The wall through a traced exit is no part of the picture.
        let is_patch =
            |at: Square| !(wall.get(at) || is_traced && exit_wall::is_hairline(wall, at));
        for (row, cols) in floor.all_runs() {
            for col in cols.filter(|&col| is_patch(Square::new(row, col))) {
                match patches.last_mut() {
                    Some([_, top, right, _]) if [*right, *top] == [xs[col], ys[row]] => {
                        *right = xs[col + 1];
                    }
                    _ => memory::push(patches, [xs[col], ys[row], xs[col + 1], ys[row + 1]])?,
                }
            }
        }
    }
    Ok(patches)
}

fn line(maze: &Maze, walk: Walk, picture: &Picture) -> Result<ChartLine> {
    let (track, corridor) = (Track::of(maze, walk)?, picture.corridor());
    let squares = (0..track.len()).filter_map(|index| track.get(index));
    let points = match &picture.placement {
        Placement::Grid(cuts) => {
            let placed = |[x, y]: Point| [between(&cuts[0], x), between(&cuts[1], y)];
            return ChartLine::along(&track, Grid::new([1.0; 2]), placed);
        }
        _ if walk == Walk::Shortest => smooth::along_middle(maze.floor(), squares, corridor)?,
        _ => smooth::along_wall(squares, corridor)?,
    };
    // A smoothed line has lost its squares, so its walker is taken to go at an even pace.
    let each =
        track.count().saturating_sub(1) as f32 / points.len().saturating_sub(1).max(1) as f32;
    let steps = memory::collect((0..points.len()).map(|at| (1.0 + each * at as f32).round()))?;
    Ok(ChartLine { walk, points, steps })
}

/// The pixel that is `squares` squares from the first of `cuts`.
fn between(cuts: &[f64], squares: f32) -> f32 {
    let index = (squares as usize).min(cuts.len() - 2);
    (cuts[index] + (cuts[index + 1] - cuts[index]) * (f64::from(squares) - index as f64)) as f32
}
