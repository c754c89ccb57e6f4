//! Squares that are tinted to show something: where visitors went, which walls changed, or what
//! they cost.

use crate::design::{Simulation, Visitor};
use crate::draw::paint::Colour;
use crate::maze::{BitGrid, Direction, Layout, Maze, Position, Square};
use crate::message::{Choice, Error, Result, plural};
use crate::route::{Costs, Found};
use crate::solve::Distances;
use crate::system::memory;

// The colours are written as in CSS.
const UNVISITED: u32 = 0xC6DBEF;
/// From the fewest visits to the most, darker as well as redder.
const HEAT: [u32; 5] = [0xFFF5B8, 0xFED066, 0xFD983C, 0xEC5B24, 0xB81C26];
/// From near an exit to far from one.
const NEAR: [u32; 6] = [0xFFFACC, 0xE3F2B0, 0xB8E2B4, 0x8CD0C0, 0x6FB8D0, 0x7B9AD4];
/// From cheap to dear.
const DEAR: [u32; 6] = [0xFFFCEB, 0xFCEFC0, 0xF7DA92, 0xEDBD6C, 0xDB9B56, 0xC07C4E];
const IN_REACH: u32 = 0xCDE6F7;
const OUT_OF_REACH: u32 = 0xD9D9D9;
const OPENED: u32 = 0x6CC4F5;
const CLOSED: u32 = 0xD54E00;

/// What one panel shows in place of routes.
#[derive(Debug)]
pub struct Layer {
    pub heading: Option<String>,
    pub tints: Vec<Tint>,
    /// Whether thin walls are drawn wider than they are, to catch the eye.
    pub is_bold: bool,
    /// The squares of a route that is drawn over the tints, and may have diagonals.
    pub route: Vec<Square>,
}

#[derive(Debug)]
pub struct Tint {
    pub colour: Colour,
    pub label: String,
    pub squares: BitGrid,
}

impl Tint {
    fn new(layout: &Layout, colour: u32, label: String) -> Result<Self> {
        let squares = BitGrid::new(layout.floor().width(), layout.floor().height())?;
        let [_, colour @ ..] = colour.to_be_bytes();
        Ok(Self { colour, label, squares })
    }
}

impl Layer {
    pub fn heat(layout: &Layout, simulation: &Simulation, visitor: Visitor) -> Result<Self> {
        let visits = simulation
            .heat(visitor)
            .filter(|visits| visits.len() == layout.width() * layout.height())
            .ok_or_else(|| Error::invalid("the simulation has no heat map of this maze"))?;
        let (most, visitors) =
            (visits.iter().copied().fold(1, u64::max), simulation.of(visitor).visitors);
        let mut tints = vec![Tint::new(layout, UNVISITED, "Nobody".to_owned())?];
        for (band, colour) in (1..).zip(HEAT) {
            let each = most as f64 / visitors as f64 * f64::from(band) / HEAT.len() as f64;
            let decimals = if most < 50 * visitors { 1 } else { 0 };
            tints.push(Tint::new(layout, colour, format!("Up to {each:.decimals$}"))?);
        }
        let band = |at: usize| (u128::from(visits[at]) * HEAT.len() as u128).div_ceil(most.into());
        let part = simulation.stopped_after(visitor).map(|it| format!(" in its first {it} steps"));
        let heading = format!("Visits for each {}{}", visitor.name(), part.unwrap_or_default());
        Ok(Self::of_floor(layout, heading, tints, |index| Some(band(index) as usize)))
    }

    pub fn distances(maze: &Maze) -> Result<Self> {
        let (layout, distances, mut tints) = (maze.layout(), maze.distances()?, Vec::new());
        let moves = |at: usize| Some(distances.as_slice()[at]).filter(|&it| it != Distances::NEVER);
        let most = (0..distances.as_slice().len()).filter_map(moves).fold(1, u32::max);
        let each = most.div_ceil(NEAR.len() as u32);
        for (band, colour) in (1..=most.div_ceil(each)).zip(NEAR) {
            tints.push(Tint::new(layout, colour, format!("Up to {}", (band * each).min(most)))?);
        }
        let band = |index| Some((moves(index)?.saturating_sub(1) / each) as usize);
        Ok(Self::of_floor(layout, "Moves to the exit".to_owned(), tints, band))
    }

    pub fn changes(layout: &Layout, changed: &[Square]) -> Result<Self> {
        let mut tints = Vec::new();
        for (is_floor, colour, verb) in [(true, OPENED, "Open"), (false, CLOSED, "Close")] {
            let changed = changed.iter().filter(|&&it| layout.floor().get(it) == is_floor);
            let label = format!("{verb} {}", plural(changed.clone().count(), "wall"));
            let mut tint = Tint::new(layout, colour, label)?;
            changed.for_each(|&square| tint.squares.set(square, true));
            tints.push(tint);
        }
        Ok(Self { heading: None, tints, is_bold: true, route: Vec::new() })
    }

    /// A cheapest route over the costs. If it only comes near an exit, what it can reach is shaded.
    pub fn cheapest(maze: &Maze, costs: &Costs<'_>, found: &Found) -> Result<Self> {
        let layout = maze.layout();
        costs.check_size(layout)?;
        let (width, mut tints) = (layout.width(), Vec::new());
        let bounds = if costs.is_even() { Vec::new() } else { cost_bands(layout, costs) };
        for (band, (_, label)) in bounds.iter().enumerate() {
            let shade = band * (DEAR.len() - 1) / (bounds.len() - 1).max(1);
            tints.push(Tint::new(layout, DEAR[shade], label.clone())?);
        }
        if found.reached.is_some() {
            if tints.is_empty() {
                tints.push(Tint::new(layout, IN_REACH, "Within reach".to_owned())?);
            }
            tints.push(Tint::new(layout, OUT_OF_REACH, "Out of reach".to_owned())?);
        }
        let last = tints.len().checked_sub(1);
        let band = |index: usize| match &found.reached {
            Some(reached) if !reached.get(Square::new(index / width, index % width)) => last,
            _ => last.map(|_| bounds.partition_point(|bound| bound.0 < costs.at(index))),
        };
        let heading = match (found.cost(), found.arrives()) {
            (None, _) => "No route".to_owned(),
            (_, true) => format!("Cheapest route: {}", found.cost_in_words()),
            (_, false) => format!("As near as it gets: {}", found.cost_in_words()),
        };
        let mut layer =
            Self::of_floor(layout, heading, tints, band).with_route(layout, found.positions())?;
        // The line runs on into the doors of a thin outer wall.
        if let Some(&last) = found.positions().last() {
            layer.route.extend(maze.exit_squares().iter().find(|&&it| layout.position(it) == last));
            layer.route.insert(0, maze.start_square());
            layer.route.dedup();
        }
        Ok(layer)
    }

    /// A route and nothing else.
    pub fn route(layout: &Layout, positions: &[Position]) -> Result<Self> {
        let bare = Self { heading: None, tints: Vec::new(), is_bold: false, route: Vec::new() };
        bare.with_route(layout, positions)
    }

    fn with_route(mut self, layout: &Layout, positions: &[Position]) -> Result<Self> {
        for &position in positions {
            let square = layout
                .square(position)
                .ok_or_else(|| Error::invalid(layout.off_grid("route's position", position)))?;
            memory::push(&mut self.route, square)?;
        }
        Ok(self)
    }

    /// Gives each square of floor the tint that `band` picks for its position's index.
    fn of_floor(
        layout: &Layout,
        heading: String,
        mut tints: Vec<Tint>,
        band: impl Fn(usize) -> Option<usize>,
    ) -> Self {
        let is_floor = |square: &Square| layout.floor().get(*square);
        let band = |square: Square| {
            let at = layout.position(square);
            band(at.row() * layout.width() + at.col())
        };
        for square in layout.floor().squares().filter(is_floor) {
            // An opening takes the earlier tint of its two cells.
            let cells = Direction::ALL.into_iter().map(|way| square.step(way)).filter(is_floor);
            let band =
                if layout.counts(square) { band(square) } else { cells.filter_map(band).min() };
            if let Some(band) = band {
                tints[band].squares.set(square, true);
            }
        }
        Self { heading: Some(heading), tints, is_bold: false, route: Vec::new() }
    }
}

/// The greatest cost of each band, with its label. A few different costs have a band each.
fn cost_bands(layout: &Layout, costs: &Costs<'_>) -> Vec<(f64, String)> {
    let (width, [least, most], mut different) = (layout.width(), costs.range, Vec::new());
    let floor = (0..width * layout.height())
        .filter(|it| layout.is_floor(Position::new(it / width, it % width)));
    for cost in floor.map(|index| costs.at(index)) {
        if different.len() <= DEAR.len() && !different.contains(&cost) {
            different.push(cost);
        }
    }
    if different.len() <= DEAR.len() {
        different.sort_by(f64::total_cmp);
        return different
            .into_iter()
            .map(|cost| (cost, format!("Costs {}", rounded(cost))))
            .collect();
    }
    let bound = |band: usize| most - (most - least) / DEAR.len() as f64 * band as f64;
    (0..DEAR.len())
        .rev()
        .map(bound)
        .map(|cost| (cost, format!("Up to {}", rounded(cost))))
        .collect()
}

/// To three digits.
fn rounded(cost: f64) -> String {
    let short = format!("{cost:.2e}");
    let plain = short.parse().ok().filter(|&it: &f64| it == 0.0 || (1e-4..1e9).contains(&it));
    plain.map_or(short, |it| it.to_string())
}
