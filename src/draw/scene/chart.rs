//! A scene as numbers, for a face that paints it by itself.

use super::Scene;
use super::grid::Grid;
use super::line::ChartLine;
use super::track::Track;
use crate::maze::Unit;
use crate::message::Result;
use crate::system::memory;

/// Where a scene's squares and routes lie, with x to the right and y down. On a picture the unit is
/// its pixel, and otherwise it is a corridor's width.
#[derive(Clone, Debug, PartialEq)]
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

/// Squares of a [`Chart`] that are tinted.
#[derive(Clone, Debug, PartialEq)]
pub struct ChartLayer {
    /// What the tints show.
    pub heading: Option<String>,
    /// Each tint's red, green and blue, and what it means.
    pub legend: Vec<([u8; 3], String)>,
    /// For each square, row by row, its tint's place in the legend from 1, or 0.
    pub tints: Vec<u8>,
}

impl Scene<'_> {
    /// The scene as numbers. It fails only if memory runs out.
    ///
    /// ```
    /// let entry = "3 1 S.E".parse::<candycorn::Maze>()?.into();
    /// let chart = candycorn::draw::Scene::new(&entry).chart()?;
    /// assert_eq!(chart.lines[2].points, [[0.5, 0.5], [2.5, 0.5]]);
    /// assert_eq!(chart.lines[2].steps, [1.0, 3.0]);
    /// # Ok::<(), candycorn::Error>(())
    /// ```
    #[doc(hidden)]
    pub fn chart(&self) -> Result<Chart> {
        self.entry.check_square()?;
        let (floor, mut layers) = (self.layout().floor(), Vec::new());
        #[cfg(feature = "pictures")]
        if let Some(it) = super::on_picture::OnPicture::of(self)? {
            let (cuts, corridor) = (it.picture.cuts(), it.picture.corridor());
            return Ok(Chart { cuts, corridor, lines: it.lines, layers });
        }
        for layer in self.layers.iter() {
            let mut tints = memory::filled(0, self.layout().area())?;
            for (number, tint) in (1..).zip(&layer.tints) {
                for (row, tints) in tints.chunks_mut(floor.width()).enumerate() {
                    tint.squares.runs(row, true).for_each(|cols| tints[cols].fill(number));
                }
            }
            let legend = layer.tints.iter().map(|tint| (tint.colour, tint.label.clone())).collect();
            layers.push(ChartLayer { heading: layer.heading.clone(), legend, tints });
        }
        let grid = Grid::new([if self.layout().unit() == Unit::Cells { 0.125 } else { 1.0 }, 1.0]);
        let along = |side: usize| (0..=side).map(|index| grid.offset(index)).collect();
        let cuts = [floor.width(), floor.height()].map(along);
        let line = |&walk| ChartLine::along(&Track::of(self.entry.maze()?, walk)?, grid, |it| it);
        let lines = self.walks.iter().map(line).collect::<Result<_>>()?;
        Ok(Chart { cuts, corridor: 1.0, lines, layers })
    }
}
