//! Squares that are tinted to show something: where visitors went, or which walls changed.

use std::sync::Arc;

use super::canvas::Colour;
use super::scene::Scene;
use crate::choice::Choice;
use crate::design::{Improvement, Simulation, Visitor};
use crate::error::{Error, Result, plural};
use crate::maze::{BitGrid, Direction, Layout, Square};

const UNVISITED: Colour = [0xC6, 0xDB, 0xEF];
/// From the fewest visits to the most, darker as well as redder.
const HEAT: [Colour; 5] = [
    [0xFF, 0xF5, 0xB8],
    [0xFE, 0xD0, 0x66],
    [0xFD, 0x98, 0x3C],
    [0xEC, 0x5B, 0x24],
    [0xB8, 0x1C, 0x26],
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
    let band = |square: Square| {
        let at = layout.position(square);
        (u128::from(visits[at.row() * layout.width() + at.col()]) * HEAT.len() as u128)
            .div_ceil(most.into()) as usize
    };
    for square in layout.floor().squares().filter(|&square| layout.floor().get(square)) {
        // An opening is no busier than the quieter of its two cells.
        let cells = Direction::ALL
            .into_iter()
            .map(|way| square.step(way))
            .filter(|&it| layout.floor().get(it));
        let band =
            if layout.counts(square) { band(square) } else { cells.map(band).min().unwrap_or(0) };
        tints[band].squares.set(square, true);
    }
    let heading = Some(format!("Visits for each {}", visitor.name()));
    Ok(Layer { heading, tints, is_bold: false })
}
