//! A route that was found, and the figures that describe it.

use super::costs::{Costs, overflow};
use super::moves::{LENGTHS, NAMES, quarter_turns, way_between, way_of};
use super::rules::Rules;
use crate::maze::{BitGrid, Maze, Position};
use crate::message::Result;

/// The cheapest route, or the news that there is none.
#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    positions: Vec<Position>,
    cost: f64,
    turns: f64,
    arrives: bool,
    expanded: u64,
    /// For a route that only comes near an exit, a bit for each position that can be reached.
    pub(crate) reached: Option<BitGrid>,
}

impl Found {
    /// Adds up the route. Straight moves and diagonals are summed apart, so that whole costs stay
    /// whole, and a route has one cost whichever search found it.
    pub(super) fn of(
        maze: &Maze,
        costs: &Costs<'_>,
        rules: Rules,
        positions: Vec<Position>,
        expanded: u64,
    ) -> Result<Self> {
        let (mut sums, mut turns, mut heading) = ([0.0; 2], 0.0, maze.given_heading().map(way_of));
        let width = maze.layout().width();
        for pair in positions.windows(2) {
            let way = way_between(pair[0], pair[1]);
            sums[way % 2] += costs.at(pair[1].row() * width + pair[1].col());
            turns += heading.replace(way).map_or(0.0, |before| quarter_turns(before, way));
        }
        let cost = sums[0] + sums[1] * LENGTHS[1] + turns * rules.turn;
        if cost.is_infinite() {
            return Err(overflow());
        }
        let arrives = positions.last().is_some_and(|&last| maze.exits().any(|exit| exit == last));
        Ok(Self { positions, cost, turns, arrives, expanded, reached: None })
    }

    /// Its cost, or `None` if there is no route.
    pub fn cost(&self) -> Option<f64> {
        (!self.positions.is_empty()).then_some(self.cost)
    }

    /// Whether it ends on an exit, and not only [near one](Rules::nearest).
    pub fn arrives(&self) -> bool {
        self.arrives
    }

    /// The positions that it visits, with both ends. There are none if there is no route.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// Each move, from `N` round to `NW`.
    pub fn moves(&self) -> impl Iterator<Item = &'static str> + '_ {
        self.positions.windows(2).map(|pair| NAMES[way_between(pair[0], pair[1])])
    }

    /// Its quarter turns, of which an eighth of a turn is half.
    pub fn turns(&self) -> f64 {
        self.turns
    }

    /// How many places the search went on from, which measures its work.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    /// Whether its cost is `length`, as far as the digits of a benchmark's files go.
    pub fn matches(&self, length: f64) -> bool {
        self.cost().is_some_and(|cost| (cost - length).abs() <= 0.006 + 1e-5 * length)
    }

    /// The cost as it is printed: to six decimals at most, or -1 if there is no route.
    pub fn cost_in_words(&self) -> String {
        let text = format!("{:.6}", self.cost().unwrap_or(-1.0));
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    }
}
