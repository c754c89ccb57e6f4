//! Squares that are tinted to show something: where visitors went, or which walls changed.

use std::sync::Arc;

use super::canvas::Colour;
use super::scene::Scene;
use crate::design::{Improvement, Simulation, Visitor};
use crate::maze::{BitGrid, Direction, Layout, Square};
use crate::message::{Choice, Error, Result, plural};
use crate::solve::Distances;

const UNVISITED: Colour = [0xC6, 0xDB, 0xEF];
/// From the fewest visits to the most, darker as well as redder.
const HEAT: [Colour; 5] = [
    [0xFF, 0xF5, 0xB8],
    [0xFE, 0xD0, 0x66],
    [0xFD, 0x98, 0x3C],
    [0xEC, 0x5B, 0x24],
    [0xB8, 0x1C, 0x26],
];
/// From near an exit to far from one.
const NEAR: [Colour; 6] = [
    [0xFF, 0xFA, 0xCC],
    [0xE3, 0xF2, 0xB0],
    [0xB8, 0xE2, 0xB4],
    [0x8C, 0xD0, 0xC0],
    [0x6F, 0xB8, 0xD0],
    [0x7B, 0x9A, 0xD4],
];
const OPENED: Colour = [0x6C, 0xC4, 0xF5];
const CLOSED: Colour = [0xD5, 0x4E, 0x00];

/// What one panel shows in place of routes.
#[derive(Debug)]
pub(super) struct Layer {
    pub heading: Option<String>,
    pub tints: Vec<Tint>,
    /// Whether thin walls are drawn wider than they are, to catch the eye.
    pub is_bold: bool,
}

#[derive(Debug)]
pub(super) struct Tint {
    pub colour: Colour,
    pub label: String,
    pub squares: BitGrid,
}

impl Tint {
    fn new(layout: &Layout, colour: Colour, label: String) -> Result<Self> {
        Ok(Self {
            colour,
            label,
            squares: BitGrid::new(layout.floor().width(), layout.floor().height())?,
        })
    }
}

impl Scene<'_> {
    /// Shows a heat map for each kind of visitor, in place of routes. A terminal does not show it.
    ///
    /// # Errors
    ///
    /// Unless the simulation is of this maze, and was run [with heat](crate::design::Crowd::with_heat).
    pub fn heat(self, simulation: &Simulation) -> Result<Self> {
        let layers =
            Visitor::choices().iter().map(|&visitor| heat(self.layout(), simulation, visitor));
        Ok(Self { layers: layers.collect::<Result<_>>()?, ..self.routes(&[]) })
    }

    /// Shows how far each position is from the exits, in place of routes.
    ///
    /// # Errors
    ///
    /// If the entry has no ends, or if memory runs out.
    pub fn distances(self) -> Result<Self> {
        let (layout, distances) = (self.layout(), self.entry.maze()?.distances()?);
        let moves =
            |index: usize| Some(distances.as_slice()[index]).filter(|&it| it != Distances::NEVER);
        let most = (0..distances.as_slice().len()).filter_map(moves).fold(1, u32::max);
        let each = most.div_ceil(NEAR.len() as u32);
        let mut tints = Vec::new();
        for (band, colour) in (1..=most.div_ceil(each)).zip(NEAR) {
            tints.push(Tint::new(layout, colour, format!("Up to {}", (band * each).min(most)))?);
        }
        fill(layout, &mut tints, |index| Some((moves(index)?.saturating_sub(1) / each) as usize));
        let layer = Layer { heading: Some("Moves to the exit".to_owned()), tints, is_bold: false };
        Ok(Self { layers: Arc::from([layer]), ..self.routes(&[]) })
    }

    /// Shows the walls to open and to close, in place of routes, with the grid that names them.
    ///
    /// # Errors
    ///
    /// Unless the scene is of the improved maze.
    pub fn changes(self, improvement: &Improvement) -> Result<Self> {
        let layout = self.layout();
        if layout != improvement.maze().layout() {
            return Err(Error::invalid("the changes are those of another maze"));
        }
        let tint = |is_floor: bool, colour: Colour, verb: &str| {
            let changed =
                || improvement.changed.iter().filter(|&&it| layout.floor().get(it) == is_floor);
            let mut tint =
                Tint::new(layout, colour, format!("{verb} {}", plural(changed().count(), "wall")))?;
            for &square in changed() {
                tint.squares.set(square, true);
            }
            Ok::<_, Error>(tint)
        };
        let tints = vec![tint(true, OPENED, "Open")?, tint(false, CLOSED, "Close")?];
        let layers = Arc::from([Layer { heading: None, tints, is_bold: true }]);
        Ok(Self { layers, look: self.look.grid(), ..self.routes(&[]) })
    }
}

/// Gives each square of floor the tint that `band` picks, given its position's index.
fn fill(layout: &Layout, tints: &mut [Tint], band: impl Fn(usize) -> Option<usize>) {
    let band = |square: Square| {
        let at = layout.position(square);
        band(at.row() * layout.width() + at.col())
    };
    for square in layout.floor().squares().filter(|&square| layout.floor().get(square)) {
        // An opening takes the earlier tint of its two cells.
        let cells = Direction::ALL
            .into_iter()
            .map(|way| square.step(way))
            .filter(|&it| layout.floor().get(it));
        let band = if layout.counts(square) { band(square) } else { cells.filter_map(band).min() };
        if let Some(band) = band {
            tints[band].squares.set(square, true);
        }
    }
}

fn heat(layout: &Layout, simulation: &Simulation, visitor: Visitor) -> Result<Layer> {
    let visits = simulation.heat(visitor).filter(|it| it.len() == layout.width() * layout.height());
    let visits =
        visits.ok_or_else(|| Error::invalid("the simulation has no heat map of this maze"))?;
    let (most, visitors) =
        (visits.iter().copied().fold(1, u64::max), simulation.of(visitor).visitors);
    let mut tints = vec![Tint::new(layout, UNVISITED, "Nobody".to_owned())?];
    for (band, colour) in (1..).zip(HEAT) {
        let each = most as f64 / visitors as f64 * f64::from(band) / HEAT.len() as f64;
        let decimals = if most < 50 * visitors { 1 } else { 0 };
        tints.push(Tint::new(layout, colour, format!("Up to {each:.decimals$}"))?);
    }
    let band =
        |index: usize| (u128::from(visits[index]) * HEAT.len() as u128).div_ceil(most.into());
    fill(layout, &mut tints, |index| Some(band(index) as usize));
    let part =
        simulation.stopped_after(visitor).map(|moves| format!(" in its first {moves} steps"));
    let heading = Some(format!("Visits for each {}{}", visitor.name(), part.unwrap_or_default()));
    Ok(Layer { heading, tints, is_bold: false })
}
