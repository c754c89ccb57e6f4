//! The inputs that a program is run on: the sample, designed cases, then random batches.

use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use candycorn::Reader;
use candycorn::generate::{Algorithm, Recipe};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::case::{Case, Rows, transposed, turned};

/// Few enough that a correct Python solution takes a small part of the time limit.
pub const BATCH: usize = 100;

pub const LARGEST_ASSORTED: usize = 11;

const DESIGNED: [fn() -> Vec<Case>; 8] = [
    sample,
    every_pair_of_sides,
    loops_and_rooms,
    extreme_sizes,
    large_before_small,
    long_walks,
    long_corridors,
    tiny,
];

pub fn length(rounds: u32) -> u64 {
    DESIGNED.len() as u64 + u64::from(rounds)
}

pub fn inputs(seed: u64, rounds: u32) -> impl Iterator<Item = Result<Vec<Case>>> {
    let mut random = RandomCases::new(seed);
    let random =
        (0..rounds).map(move |round| random.batch(BATCH, 3..=[10, 20, 40][round as usize % 3]));
    DESIGNED.into_iter().map(|design| Ok(design())).chain(random)
}

/// So many mazes, evenly from the designed inputs and from three random ones.
pub fn spread(seed: u64, count: usize) -> Result<Vec<Case>> {
    let all = inputs(seed, 3).collect::<Result<Vec<_>>>()?.concat();
    // A prime step takes them in a mixed order, so that the first few are of every kind.
    Ok((0..count).map(|index| all[index * 101 % all.len()].clone()).collect())
}

/// Seeded random cases.
pub struct RandomCases(SplitMix64);

impl RandomCases {
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + (self.0.next_u64() % (range.end() - range.start() + 1) as u64) as usize
    }

    /// A maze without loops, a maze with some, or an open field with scattered walls.
    pub fn case(&mut self, width: usize, height: usize) -> Result<Case> {
        let recipe = Recipe::squares(width, height);
        let recipe = match self.within(0..=7) {
            0 => recipe,
            1 => recipe.algorithm(Algorithm::Kruskal),
            2 => recipe.loops(0.15),
            3 => recipe.algorithm(Algorithm::Prim).loops(0.4),
            kind => recipe.algorithm(Algorithm::Scatter).density((kind - 3) as f64 / 10.0),
        };
        Case::of_maze(recipe.seeded(self.0.next_u64())?.maze(1)?)
            .context("a generated maze breaks the contest's rules")
    }

    /// Small cases that differ in every feature that a finding can name: a third are square, and
    /// many are too narrow for a dead end or a loop.
    pub fn assorted(&mut self, count: usize) -> Result<Vec<Case>> {
        let mut one = |number: usize| {
            let sides = 3..=[5, 8, LARGEST_ASSORTED, 8][number % 4];
            let (width, height) = (self.within(sides.clone()), self.within(sides));
            self.case(width, if number.is_multiple_of(5) { width } else { height })
        };
        (0..count).map(&mut one).collect()
    }

    pub fn batch(&mut self, count: usize, sides: RangeInclusive<usize>) -> Result<Vec<Case>> {
        let mut one = |_| {
            let (width, height) = (self.within(sides.clone()), self.within(sides.clone()));
            self.case(width, height)
        };
        (0..count).map(&mut one).collect()
    }
}

/// A walled rectangle whose inner squares are floor where `is_floor` says so.
fn field(width: usize, height: usize, is_floor: impl Fn(usize, usize) -> bool) -> Rows {
    let is_inner = |row, col| (1..height - 1).contains(&row) && (1..width - 1).contains(&col);
    let square = |row, col| if is_inner(row, col) && is_floor(row, col) { b'.' } else { b'#' };
    (0..height).map(|row| (0..width).map(|col| square(row, col)).collect()).collect()
}

fn with_doors(rows: &Rows, start: (usize, usize), exit: (usize, usize)) -> Rows {
    let mut rows = rows.clone();
    (rows[start.0][start.1], rows[exit.0][exit.1]) = (b'S', b'E');
    rows
}

/// A start near one end of each side, against an exit near the other end of each side.
fn with_all_sides(rows: &Rows) -> Vec<Case> {
    let (bottom, right) = (rows.len() - 1, rows[0].len() - 1);
    let starts = [(0, 1), (1, right), (bottom, right - 1), (bottom - 1, 0)];
    let exits = [(0, right - 1), (bottom - 1, right), (bottom, 1), (1, 0)];
    starts
        .into_iter()
        .flat_map(|start| exits.map(|exit| Case::new(with_doors(rows, start, exit))))
        .flatten()
        .collect()
}

/// Each turn of `rows`, and of its mirror image.
fn every_way_up(rows: Rows) -> Vec<Case> {
    let turns = |rows| std::iter::successors(Some(rows), |rows| Some(turned(rows))).take(4);
    turns(transposed(&rows)).chain(turns(rows)).filter_map(Case::new).collect()
}

fn sample() -> Vec<Case> {
    let entries = Reader::new(&include_bytes!("../../../../samples/contest.in")[..]);
    entries.filter_map(|entry| Case::of_maze(entry.ok()?.into_maze().ok()?)).collect()
}

fn every_pair_of_sides() -> Vec<Case> {
    let comb = field(7, 5, |row, col| row == 2 || col % 2 == 1);
    [with_all_sides(&comb), with_all_sides(&transposed(&comb))].concat()
}

fn loops_and_rooms() -> Vec<Case> {
    let ring = field(7, 6, |row, col| !(2..4).contains(&row) || !(2..5).contains(&col));
    let pillars = field(9, 7, |row, col| row % 2 == 1 || col % 2 == 1);
    [field(6, 5, |_, _| true), ring, pillars].iter().flat_map(with_all_sides).collect()
}

fn extreme_sizes() -> Vec<Case> {
    [(3, 3), (3, 40), (40, 3), (40, 40)]
        .into_iter()
        .flat_map(|(width, height)| with_all_sides(&field(width, height, |_, _| true)))
        .collect()
}

/// If a program does not clear its grid, a large room opens the walls of the small maze after it.
fn large_before_small() -> Vec<Case> {
    let room = |side| with_all_sides(&field(side, side, |_, _| true));
    let rooms = [40, 3, 25, 5, 12, 4].map(room);
    (0..6)
        .flat_map(|index| rooms.iter().map(move |cases| cases[index % cases.len()].clone()))
        .collect()
}

/// A maze of branching dead ends, where two squares in three are floor. The doors are close
/// together, so one hand walks nearly all of it twice: about 1,900 squares at full size.
pub fn dead_ends(side: usize) -> Vec<Case> {
    let rows =
        field(side, side, |row, col| col == 1 || row % 3 == 2 || col > 2 && col % 2 == row % 3);
    every_way_up(with_doors(&rows, (1, 0), (3, 0)))
}

fn long_walks() -> Vec<Case> {
    dead_ends(40)
}

/// One corridor that winds through the whole maze, for the longest shortest route.
pub fn long_corridors() -> Vec<Case> {
    let rows = field(40, 39, |row, col| row % 2 == 1 || col == if row % 4 == 2 { 38 } else { 1 });
    every_way_up(with_doors(&rows, (1, 0), (37, 39)))
}

/// An empty room with its doors at opposite corners, so that a search covers all of it.
pub fn open_room(side: usize) -> Option<Case> {
    Case::new(with_doors(&field(side, side, |_, _| true), (0, 1), (side - 1, side - 2)))
}

/// A passage two squares wide from one side to the other. It has few squares, but very many routes
/// for a search that may step back.
pub fn passage(length: usize) -> Option<Case> {
    Case::new(with_doors(&field(length, 4, |_, _| true), (1, 0), (2, length - 1)))
}

/// A narrow staircase from corner to corner. It has few squares, but the number of shortest routes
/// doubles with each row.
pub fn staircase(side: usize) -> Option<Case> {
    let rows = field(side, side, |row, col| row.abs_diff(col) <= 1);
    Case::new(with_doors(&rows, (0, 1), (side - 1, side - 2)))
}

/// Empty rooms from small to middling, with their doors on every pair of sides. A search has more
/// squares in its queue there than anywhere.
pub fn rooms() -> Vec<Case> {
    let of_side = |side: usize| {
        let room = field(side, side, |_, _| true);
        let from_the_middle = with_doors(&room, (0, side / 2), (side - 1, 1));
        [with_all_sides(&room), every_way_up(from_the_middle)].concat()
    };
    (6..=20).flat_map(of_side).collect()
}

/// Every way to put two doors on the smallest rooms.
pub fn tiny() -> Vec<Case> {
    let on = |(width, height): (usize, usize)| {
        let (rows, squares) = (field(width, height, |_, _| true), width * height);
        let at = move |index: usize| (index / width, index % width);
        (0..squares * squares).filter_map(move |pair| {
            Case::new(with_doors(&rows, at(pair / squares), at(pair % squares)))
        })
    };
    [(3, 3), (4, 3), (3, 4)].into_iter().flat_map(on).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn designed_cases_cover_what_they_are_meant_to() {
        assert_eq!(
            sample().iter().map(|case| case.truth).collect::<Vec<_>>(),
            [[37, 5, 5], [17, 17, 9]]
        );
        assert_eq!((every_pair_of_sides().len(), loops_and_rooms().len()), (2 * 16, 3 * 16));
        for size in [(3, 3), (3, 40), (40, 3), (40, 40)] {
            assert!(extreme_sizes().iter().any(|case| (case.width(), case.height()) == size));
        }
        for hand in 0..2 {
            assert!(long_walks().iter().any(|case| case.truth[hand] > 1800));
        }
        assert!(long_corridors().iter().all(|case| case.truth[2] > 700));
        assert!(DESIGNED.iter().all(|design| (2..=BATCH).contains(&design().len())));
    }
}
