//! The ways in which a maze can be too large for a program.

use super::case::Case;

pub struct Size {
    /// Goes before "is 40 or more".
    pub name: &'static str,
    pub of: fn(&Case) -> usize,
    pub advice: &'static str,
    /// Whether a failure at this size means that an array is too small, rather than a slow search.
    pub is_capacity: bool,
}

const GRID: &str = "A side can be 40 squares. A row then takes 41 characters as a C string, and 42 with its newline, and a border round the grid takes two more.";
const QUEUE: &str =
    "Look at the size of the search's queue or stack, which may have to hold every square.";
const COUNT: &str = "A walk can be well over 1,600 squares. Look for a limit on the steps, a small integer type, a low starting value for a minimum, or deep recursion.";

const fn capacity(name: &'static str, of: fn(&Case) -> usize, advice: &'static str) -> Size {
    Size { name, of, advice, is_capacity: true }
}

pub const SIZES: [Size; 11] = [
    capacity("the width", Case::width, GRID),
    capacity("the height", Case::height, GRID),
    capacity("the longer side", |case| case.width().max(case.height()), GRID),
    capacity("the area", Case::area, GRID),
    capacity("the number of open squares", |case| case.distances().len(), QUEUE),
    capacity("the number of squares that a search meets before E", Case::searched, QUEUE),
    capacity("the left-hand count", |case| case.truth[0] as usize, COUNT),
    capacity("the right-hand count", |case| case.truth[1] as usize, COUNT),
    capacity("the shortest count", |case| case.truth[2] as usize, COUNT),
    capacity("the longer walk", |case| case.truth[0].max(case.truth[1]) as usize, COUNT),
    Size {
        name: "the number of loops, as in a large open area,",
        of: Case::loops,
        advice: "There a search must handle each square only once. Mark a square as it goes into the queue, and not as it comes out.",
        is_capacity: false,
    },
];

/// The cases that must pass below a size before it is called a limit.
pub const FEWEST_BELOW: usize = 12;

/// The size of the smallest failure, if many cases pass below it and most fail from there on. Not all
/// need to: writing past an array does not always show.
pub fn threshold(results: &[(Case, bool)], size: fn(&Case) -> usize) -> Option<usize> {
    let failures: Vec<usize> =
        results.iter().filter(|(_, passed)| !passed).map(|(case, _)| size(case)).collect();
    let least = failures.iter().copied().min()?;
    let below = results.iter().filter(|(case, _)| size(case) < least).count();
    (below >= FEWEST_BELOW
        && failures.len() >= 3
        && 4 * failures.len() >= 3 * (results.len() - below))
        .then_some(least)
}
