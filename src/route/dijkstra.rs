//! The general search: Dijkstra's, over states.
//!
//! A state is a position and, if turning costs anything, the way that it was entered. Each has its
//! cost and a mark, which begins with the number of the search that wrote it. So the next search
//! has nothing to clear.
//!
//! ```text
//! | search: 12 | is expanded: 1 | way back: 3 |
//! ```
//!
//! The way back is the last move or, where the state itself says that, the heading before it.

use super::costs::{Costs, Values, overflow};
use super::moves::{LENGTHS, STEPS, open_ways, quarter_turns, way_of};
use super::queue::{Buckets, Heap, Queue};
use super::rules::Rules;
use crate::maze::{BitGrid, Direction, Layout, Position};
use crate::message::{Error, Result};
use crate::system::memory;

const WAY_BACK: u16 = 7;
const EXPANDED: u16 = 8;
const ONE_SEARCH: u16 = 16;

#[derive(Debug)]
pub(super) struct Dijkstra {
    width: usize,
    ways: Vec<u8>,
    turn: f64,
    /// How many of a state's low bits are its heading: 0, 2 or 3.
    heading_bits: usize,
    costs: Vec<f64>,
    marks: Vec<u16>,
    /// The least mark that the latest search can have written.
    search: u16,
}

/// What one search is to do.
struct Job {
    /// The states that cost nothing.
    sources: Vec<u32>,
    /// The sorted positions to stop at, by their indices.
    targets: Vec<usize>,
    /// Whether routes run towards the sources, and so pay for the position that the search leaves.
    is_backward: bool,
}

/// The cheapest state on a target, and how many states were expanded.
type Reached = (Option<usize>, u64);

impl Dijkstra {
    pub fn new(layout: &Layout, rules: Rules) -> Result<Self> {
        let heading_bits = if rules.turn == 0.0 { 0 } else { 2 + usize::from(rules.is_diagonal) };
        let states = ((layout.width() * layout.height()) as u64) << heading_bits;
        let states = u32::try_from(states).map_err(|_| {
            Error::limit(
                "the map is past the limit for routes with turns, which is 536 million positions",
            )
        })? as usize;
        let ways = open_ways(layout, rules)?;
        let (costs, marks) = (memory::zeroed(states)?, memory::zeroed(states)?);
        Ok(Self {
            width: layout.width(),
            ways,
            turn: rules.turn,
            heading_bits,
            costs,
            marks,
            search: 0,
        })
    }

    fn index(&self, position: Position) -> usize {
        position.row() * self.width + position.col()
    }

    fn position(&self, index: usize) -> Position {
        Position::new(index / self.width, index % self.width)
    }

    /// The state at the position `index` that was entered by `way`.
    fn state(&self, index: usize, way: usize) -> usize {
        index << self.heading_bits | way >> (3 - self.heading_bits)
    }

    fn states(&self, index: usize) -> std::ops::Range<usize> {
        index << self.heading_bits..(index + 1) << self.heading_bits
    }

    fn heading(&self, state: usize) -> usize {
        state << (3 - self.heading_bits) & 7
    }

    /// The cheapest state that the last search reached at the position `index`.
    fn cheapest(&self, index: usize) -> Option<usize> {
        let reached = self.states(index).filter(|&state| self.marks[state] >= self.search);
        reached.min_by(|&a, &b| self.costs[a].total_cmp(&self.costs[b]))
    }

    /// Searches until the cheapest of the sorted `exits` is found, or there is nowhere left to go.
    pub fn search(
        &mut self,
        costs: &Costs<'_>,
        start: Position,
        heading: Option<Direction>,
        exits: &[Position],
    ) -> Result<Reached> {
        let sources = match heading {
            Some(heading) => vec![self.state(self.index(start), way_of(heading)) as u32],
            None => self.states(self.index(start)).map(|state| state as u32).collect(),
        };
        let targets = exits.iter().map(|&exit| self.index(exit)).collect();
        self.run(costs, Job { sources, targets, is_backward: false })
    }

    pub fn write_costs(
        &mut self,
        costs: &Costs<'_>,
        exits: &[Position],
        field: &mut [f64],
    ) -> Result<()> {
        let states = exits.iter().flat_map(|&exit| self.states(self.index(exit)));
        let sources = memory::collect(states.map(|state| state as u32))?;
        self.run(costs, Job { sources, targets: Vec::new(), is_backward: true })?;
        for (index, cost) in field.iter_mut().enumerate() {
            *cost = match self.cheapest(index).map(|state| self.costs[state]) {
                Some(f64::INFINITY) => return Err(overflow()),
                cost => cost.unwrap_or(f64::INFINITY),
            };
        }
        Ok(())
    }

    /// Picks the queue and the way to look up a cost, so that the loop itself has neither choice.
    fn run(&mut self, costs: &Costs<'_>, job: Job) -> Result<Reached> {
        if self.search > u16::MAX - ONE_SEARCH {
            self.marks.fill(0);
            self.search = 0;
        }
        self.search += ONE_SEARCH;
        let [least, most] = costs.range;
        let Some(queue) = Buckets::new(least, most * LENGTHS[1] + 2.0 * self.turn) else {
            return self.expand(Heap::default(), |index| costs.at(index), job);
        };
        match &costs.values {
            Values::Even => self.expand(queue, |_| 1.0, job),
            Values::Bytes(values) => self.expand(queue, |index| values[index].into(), job),
            Values::Singles(values) => self.expand(queue, |index| values[index].into(), job),
            Values::Doubles(values) => self.expand(queue, |index| values[index], job),
        }
    }

    fn expand(
        &mut self,
        mut queue: impl Queue,
        cost_at: impl Fn(usize) -> f64,
        job: Job,
    ) -> Result<Reached> {
        for &source in &job.sources {
            (self.costs[source as usize], self.marks[source as usize]) = (0.0, self.search);
            queue.push(source, 0.0)?;
        }
        let offsets = STEPS.map(|[down, across]| down * self.width as isize + across);
        let turning: [[f64; 8]; 8] = std::array::from_fn(|from| {
            std::array::from_fn(|to| self.turn * quarter_turns(from, to))
        });
        let (mut batch, mut best, mut expanded) = (Vec::new(), None::<usize>, 0);
        while best.is_none() {
            queue.next_batch(&mut batch);
            if batch.is_empty() {
                break;
            }
            for state in batch.iter().map(|&state| state as usize) {
                if self.marks[state] & EXPANDED != 0 {
                    continue;
                }
                self.marks[state] |= EXPANDED;
                expanded += 1;
                let (here, heading, cost) =
                    (state >> self.heading_bits, self.heading(state), self.costs[state]);
                if job.targets.binary_search(&here).is_ok() {
                    best = best.filter(|&best| self.costs[best] <= cost).or(Some(state));
                }
                let mut ways = self.ways[here];
                while ways != 0 {
                    let way = ways.trailing_zeros() as usize;
                    ways &= ways - 1;
                    let there = here.wrapping_add_signed(offsets[way]);
                    let entering = cost_at(if job.is_backward { here } else { there });
                    let total = cost + entering * LENGTHS[way % 2] + turning[heading][way];
                    let next = self.state(there, way);
                    if self.marks[next] < self.search || total < self.costs[next] {
                        let way_back = if self.heading_bits == 0 { way } else { heading };
                        (self.costs[next], self.marks[next]) =
                            (total, self.search | way_back as u16);
                        queue.push(next as u32, total)?;
                    }
                }
            }
        }
        Ok((best, expanded))
    }

    /// After a search that found no exit, the cheapest of the states that are nearest to one.
    pub fn nearest(&self, exits: &[Position]) -> Option<usize> {
        let (mut best, mut least) = (None, (u64::MAX, f64::INFINITY));
        for (index, state) in (0..self.ways.len()).filter_map(|it| Some((it, self.cheapest(it)?))) {
            // The exits are in order, so those in rows that are too far away are passed over.
            let (here, reach) = (self.position(index), least.0.isqrt() as usize);
            let first = exits.partition_point(|exit| exit.row().saturating_add(reach) < here.row());
            for exit in
                exits[first..].iter().take_while(|it| it.row().saturating_sub(reach) <= here.row())
            {
                let sides = [exit.row().abs_diff(here.row()), exit.col().abs_diff(here.col())];
                let own = (sides.iter().map(|&side| (side as u64).pow(2)).sum(), self.costs[state]);
                if own < least {
                    (best, least) = (Some(state), own);
                }
            }
        }
        best
    }

    /// The positions of the route that the last search found from `start` to `state`.
    pub fn positions(&self, start: Position, mut state: usize) -> Result<Vec<Position>> {
        let mut positions = vec![self.position(state >> self.heading_bits)];
        while let Some(&here) = positions.last().filter(|&&here| here != start) {
            let way_back = usize::from(self.marks[state] & WAY_BACK);
            let [down, across] =
                STEPS[if self.heading_bits == 0 { way_back } else { self.heading(state) }];
            let before = Position::new(
                here.row().wrapping_add_signed(-down),
                here.col().wrapping_add_signed(-across),
            );
            state = self.state(self.index(before), way_back);
            memory::push(&mut positions, before)?;
        }
        positions.reverse();
        Ok(positions)
    }

    /// A bit for each position that the last search reached.
    pub fn reached(&self) -> Result<BitGrid> {
        let height = self.ways.len() / self.width;
        BitGrid::from_fn(self.width, height, |at| {
            self.cheapest(at.row * self.width + at.col).is_some()
        })
    }
}
