//! A scene as numbers, for a face that paints it by itself.

use super::canvas::Point;
use super::scene::Scene;
use super::track::Track;
use super::trail::{self, Grid};
use crate::maze::Unit;
use crate::message::Result;
use crate::solve::Walk;
use crate::system::memory;

/// Where a scene's squares and routes lie, with x to the right and y down. On a picture the unit is
/// its pixel, and otherwise it is a corridor's width.
///
/// ```
/// let entry = "3 1 S.E".parse::<candycorn::Maze>()?.into();
/// let chart = candycorn::draw::Scene::new(&entry).chart()?;
/// assert_eq!(chart.lines[2].points, [[0.5, 0.5], [2.5, 0.5]]);
/// assert_eq!(chart.lines[2].steps, [1.0, 3.0]);
/// # Ok::<(), candycorn::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chart {
    /// The x of each square's left side and then of the last one's right, and the same for y.
    pub cuts: [Vec<f32>; 2],
    /// The width of a corridor.
    pub corridor: f32,
    /// One for each of the scene's routes.
    pub lines: Vec<ChartLine>,
    /// The scene's heat maps, distances or changes.
    pub layers: Vec<ChartLayer>,
}

/// One route of a [`Chart`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ChartLine {
    /// Whose it is.
    pub walk: Walk,
    /// Its ends and its corners.
    pub points: Vec<[f32; 2]>,
    /// For each point, how many positions the walker has visited when it is there.
    pub steps: Vec<f32>,
}

/// Squares of a [`Chart`] that are tinted.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ChartLayer {
    /// What the tints show.
    pub heading: Option<String>,
    /// Each tint's red, green and blue, and what it means.
    pub legend: Vec<([u8; 3], String)>,
    /// For each square, row by row, its tint's place in the legend from 1, or 0.
    pub tints: Vec<u8>,
}

impl Scene<'_> {
    /// The scene as numbers.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn chart(&self) -> Result<Chart> {
        let mut chart = self.chart_of_walls()?;
        let width = self.layout().floor().width();
        for layer in self.layers.iter() {
            let mut tints = memory::filled(0, self.layout().area())?;
            for (number, tint) in (1..).zip(&layer.tints) {
                for (row, tints) in tints.chunks_mut(width).enumerate() {
                    tint.squares.runs(row, true).for_each(|cols| tints[cols].fill(number));
                }
            }
            let legend = layer.tints.iter().map(|tint| (tint.colour, tint.label.clone())).collect();
            chart.layers.push(ChartLayer { heading: layer.heading.clone(), legend, tints });
        }
        Ok(chart)
    }

    fn chart_of_walls(&self) -> Result<Chart> {
        #[cfg(feature = "pictures")]
        if let Some(picture) = self.picture {
            let lines = self.strokes(picture)?.into_iter().map(|stroke| stroke.line).collect();
            return Ok(Chart {
                cuts: picture.cuts(),
                corridor: picture.corridor(),
                lines,
                layers: Vec::new(),
            });
        }
        let wall = if self.layout().unit() == Unit::Cells { 0.125 } else { 1.0 };
        let (grid, floor) = (Grid { origin: [0.0; 2], sizes: [wall, 1.0] }, self.layout().floor());
        let cuts = [floor.width(), floor.height()]
            .map(|side| (0..=side).map(|it| grid.reach(it)).collect());
        let line = |&walk: &Walk| {
            ChartLine::along(&Track::of(self.entry.maze()?, walk)?, grid, walk, |point| point)
        };
        Ok(Chart {
            cuts,
            corridor: 1.0,
            lines: self.walks.iter().map(line).collect::<Result<_>>()?,
            layers: Vec::new(),
        })
    }
}

impl ChartLine {
    /// The line of a route on `grid`, with each point moved by `place`.
    pub(super) fn along(
        track: &Track,
        grid: Grid,
        walk: Walk,
        place: impl Fn(Point) -> Point,
    ) -> Result<Self> {
        let mut line = Self { walk, points: Vec::new(), steps: Vec::new() };
        for (index, point) in trail::numbered_corners(grid, track, 0..track.len(), walk) {
            memory::reserve(&mut line.points, 1)?;
            memory::reserve(&mut line.steps, 1)?;
            line.points.push(place(point));
            line.steps.push(track.step_at(index));
        }
        Ok(line)
    }

    /// A line along which a walker goes evenly, in so many steps.
    #[cfg(feature = "pictures")]
    pub(super) fn even(points: Vec<Point>, count: usize, walk: Walk) -> Self {
        let each = count.saturating_sub(1) as f32 / points.len().saturating_sub(1).max(1) as f32;
        let steps = (0..points.len()).map(|index| (1.0 + each * index as f32).round()).collect();
        Self { walk, points, steps }
    }
}
