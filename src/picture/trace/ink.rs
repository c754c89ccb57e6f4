//! One guess at which pixels could be walls.

use super::shading::Shading;
use super::shapes::{both, grown, inverse, pieces_that, without};
use crate::maze::BitGrid;
use crate::message::Result;
use crate::picture::clearance::Clearance;
use crate::picture::palette::Rgb;

/// The shares of a full stroke's strength at which ink is cut from paper. The first keep faint and
/// thin walls whole, and the later ones pass over ruled lines, shadows and pencil.
pub(super) const LEVELS: [f32; 5] = [0.09, 0.18, 0.32, 0.5, 0.7];

/// What is left out of the ink.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Omit {
    Nothing,
    /// Other colours than the walls', such as a drawn route.
    Paint,
    /// Paint, and what is much broader than the walls, such as the table under a sheet.
    Surroundings,
    /// The thinnest lines, such as those of squared paper or between tiles.
    Hairlines,
}

#[derive(Clone, Copy)]
pub(super) struct Ink<'a> {
    pub shading: &'a Shading<'a>,
    /// Whether the strokes are the floor and all else is wall, as in a corn maze from above.
    pub are_strokes_floor: bool,
    /// An index of [`LEVELS`]. Level 0 has the most ink.
    pub level: usize,
    pub omit: Omit,
}

impl Ink<'_> {
    /// The mean colours of the walls and of the floor.
    pub fn colours(self) -> [Rgb; 2] {
        let [strokes, paper] = self.shading.colours;
        if self.are_strokes_floor { [paper, strokes] } else { [strokes, paper] }
    }

    /// The ink at any level, with nothing left out.
    pub fn at_level(self, level: usize) -> Result<BitGrid> {
        if self.are_strokes_floor {
            inverse(&self.shading.strokes(LEVELS[LEVELS.len() - 1 - level])?)
        } else {
            self.shading.strokes(LEVELS[level])
        }
    }

    pub fn pixels(self) -> Result<BitGrid> {
        let ink = self.at_level(self.level)?;
        // This is the ink that is deeper than `radius` makes of the depth that `share` of it has.
        let broad = |ink: &BitGrid, share: f64, radius: fn(f32) -> f32| -> Result<BitGrid> {
            let depth = Clearance::to(ink, false)?;
            let radius = radius(depth.half_widths(&depth.ridges()?).quantile(share));
            Ok(both(grown(&depth.beyond(radius)?, 1.3 * radius + 1.0)?, ink))
        };
        // What is compact stays, since it may be a mark.
        let side = ink.width().max(ink.height());
        let long = |pixels: &BitGrid| pieces_that(pixels, |piece| 10 * piece.extent() > side);
        Ok(match self.omit {
            Omit::Nothing => ink,
            Omit::Paint => without(ink, &long(&self.shading.painted)?),
            Omit::Surroundings => {
                let broad = broad(&ink, 0.3, |depth| 2.5 * depth + 1.0)?;
                without(without(ink, &long(&broad)?), &long(&self.shading.painted)?)
            }
            // Where two lines cross, the ink is √2 times as deep.
            Omit::Hairlines => broad(&ink, 0.15, |depth| 1.55 * depth)?,
        })
    }
}
