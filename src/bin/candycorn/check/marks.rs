//! Part marks: how many of each of the three counts a submission gets right.

use anyhow::Result;

use super::case::Case;
use super::suite;
use super::trial::{Judge, Trial};

const MAZES: usize = 100;
/// A program that has answered none of this many mazes is given no more.
const HOPELESS: usize = 10;

#[derive(Clone, Copy, Default, serde::Serialize)]
pub struct Marks {
    pub left: usize,
    pub right: usize,
    pub shortest: usize,
}

impl Marks {
    pub const FULL: Self = Self { left: MAZES, right: MAZES, shortest: MAZES };
}

/// Marks a program that failed, on the same mazes as the rest of its class.
pub fn give(judge: &mut Judge<'_>, failure: &Trial) -> Result<Marks> {
    let cases = suite::spread(judge.settings.seed, MAZES)?;
    let together = judge.run_and_confirm(cases.clone())?;
    let mut right = rightness(&together);
    if right.is_empty() {
        // One maze that makes it crash or hang should not cost it the others.
        for (tried, case) in cases.into_iter().enumerate() {
            if tried == HOPELESS && right.is_empty() {
                break;
            }
            right.extend(rightness(&judge.probe(vec![case])?));
        }
    }
    let in_failure = rightness(failure);
    let [left, right, shortest] = [0, 1, 2].map(|column| {
        // A count that is known to go wrong does not get full marks, however rarely it does.
        let has_failed = in_failure.is_empty() || in_failure.iter().any(|it| !it[column]);
        right.iter().filter(|it| it[column]).count().min(MAZES - usize::from(has_failed))
    });
    Ok(Marks { left, right, shortest })
}

/// Which counts of each maze are right. It is empty unless there is an answer for each maze.
fn rightness(trial: &Trial) -> Vec<[bool; 3]> {
    let compare = |(case, numbers): (&Case, Vec<i64>)| {
        // What comes before the last three numbers is a label, such as "Case 1:".
        let numbers = &numbers[numbers.len().saturating_sub(3)..];
        [0, 1, 2].map(|column| numbers.get(column) == Some(&case.truth[column]))
    };
    let numbers = |line: &str| -> Vec<i64> {
        let words = line.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
        // Python's None holds the place of a count.
        words.filter_map(|word| if word == "None" { Some(0) } else { word.parse().ok() }).collect()
    };
    let output = String::from_utf8_lossy(&trial.run.output);
    let mut answers: Vec<Vec<i64>> =
        output.lines().map(numbers).filter(|it| !it.is_empty()).collect();
    if answers.iter().all(|it| it.len() == 3) {
        // A loop that runs once too often has still answered every maze.
        answers.truncate(trial.cases.len());
    } else if answers.len() != trial.cases.len() {
        answers = answers.concat().chunks(3).map(<[i64]>::to_vec).collect();
    }
    if answers.len() != trial.cases.len() {
        return Vec::new();
    }
    trial.cases.iter().zip(answers).map(compare).collect()
}
