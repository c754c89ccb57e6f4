//! Cutting a failing input down: fewer mazes, then fewer rows, columns and walls.
//!
//! Starting a program costs far more than one more maze does. So where one maze is enough to fail,
//! many candidates go into one input, and the first wrong answer shows which to keep.

use std::time::Duration;

use anyhow::Result;

use super::case::{Case, Rows, transposed};
use super::suite::{self, BATCH, RandomCases};
use super::trial::{Judge, Trial, Verdict};

/// Shrinking may take this long, plus three time limits for programs that are slow or that hang.
const BUDGET: Duration = Duration::from_secs(2);
/// The squares of a maze that is small enough to follow by hand.
const SMALL: usize = 36;

/// The smallest failure found, and whether the search ended within its time.
pub fn shrink(judge: &mut Judge<'_>, first: Trial) -> Result<(Trial, bool)> {
    let deadline = judge.spent + BUDGET + 3 * judge.limit;
    let mut shrinker = Shrinker { judge, best: first, earlier: Vec::new(), deadline };
    shrinker.drop_mazes()?;
    if shrinker.best.cases.len() > 1 {
        shrinker.shrink_sequence()?;
        shrinker.drop_mazes()?;
    }
    if shrinker.best.cases.len() == 1 {
        shrinker.shrink_one()?;
    }
    let in_time = !shrinker.is_late();
    Ok((shrinker.confirmed()?, in_time))
}

struct Shrinker<'a, 'b> {
    judge: &'a mut Judge<'b>,
    best: Trial,
    /// The failures that were the best before this one, oldest first.
    earlier: Vec<Trial>,
    deadline: Duration,
}

fn size(case: &Case) -> (usize, usize) {
    (case.area(), case.walls())
}

impl Shrinker<'_, '_> {
    /// Confirms an early time-out with the whole time limit. If the program is only slow, and now
    /// passes, this bisects the earlier, larger inputs for the smallest that still fails.
    fn confirmed(mut self) -> Result<Trial> {
        const MOST_RUNS: usize = 4;
        if self.best.verdict != Verdict::TimeLimit || self.best.limits.time == self.judge.limit {
            return Ok(self.best);
        }
        self.earlier.push(self.best);
        let (mut failing, mut passing, mut next) = (0, self.earlier.len(), self.earlier.len() - 1);
        for _ in 0..MOST_RUNS {
            let trial = self.judge.run(self.earlier[next].cases.clone())?;
            if trial.verdict == Verdict::Accepted {
                passing = next;
            } else {
                (failing, self.earlier[next]) = (next, trial);
            }
            next = failing.midpoint(passing);
            if next == failing {
                break;
            }
        }
        Ok(self.earlier.swap_remove(failing))
    }

    fn is_late(&self) -> bool {
        self.judge.spent > self.deadline
    }

    /// The trial of `cases`, if they fail. `None` too once time is up.
    fn failure(&mut self, cases: &[Case]) -> Result<Option<Trial>> {
        let trial = (!self.is_late()).then(|| self.judge.probe(cases.to_vec())).transpose()?;
        Ok(trial.filter(|trial| trial.verdict != Verdict::Accepted))
    }

    /// Takes `cases` as the best so far, if they fail in the same way.
    fn adopt(&mut self, cases: &[Case]) -> Result<bool> {
        match self.failure(cases)? {
            Some(trial) if trial.fails_like(&self.best) => {
                self.earlier.push(std::mem::replace(&mut self.best, trial));
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    fn drop_mazes(&mut self) -> Result<()> {
        if let (Some((wrong, _)), [_, _, ..]) = (self.best.first_wrong(), &self.best.cases[..]) {
            let cases = self.best.cases.clone();
            // A crash loses buffered output, which hides the failing maze. Try the most open one.
            let has_stopped = !self.best.has_ended_well() && self.best.run.output.is_empty();
            let roomiest =
                cases.iter().max_by_key(|case| (case.area() - case.walls(), case.truth[2]));
            let fails_alone = match roomiest.filter(|_| has_stopped) {
                Some(case) if self.adopt(std::slice::from_ref(case))? => true,
                _ => self.adopt(&cases[wrong..=wrong])?,
            };
            if !fails_alone && wrong + 1 < cases.len() {
                self.adopt(&cases[..=wrong])?;
            }
        }
        let mut chunk = self.best.cases.len();
        while chunk > 1 {
            chunk = chunk.div_ceil(2);
            let mut end = self.best.cases.len();
            while end > 0 && !self.is_late() {
                let start = end.saturating_sub(chunk);
                let rest = [&self.best.cases[..start], &self.best.cases[end..]].concat();
                if !rest.is_empty() {
                    self.adopt(&rest)?;
                }
                end = start;
            }
        }
        Ok(())
    }

    /// Adopts the first of `candidates` that is found to fail alone.
    fn adopt_first(&mut self, candidates: &[Case]) -> Result<bool> {
        let mut pending: Vec<&[Case]> = candidates.chunks(BATCH).rev().collect();
        while let Some(cases) = pending.pop() {
            if let [_] = cases {
                if self.adopt(cases)? {
                    return Ok(true);
                }
            } else if let Some(trial) = self.failure(cases)? {
                let wrong = trial.first_wrong().filter(|_| trial.verdict == Verdict::WrongAnswer);
                let parts = match wrong {
                    Some((wrong, _)) => [&cases[wrong + 1..], &cases[wrong..=wrong]],
                    None => [&cases[cases.len() / 2..], &cases[..cases.len() / 2]],
                };
                pending.extend(parts.into_iter().filter(|part| !part.is_empty()));
            }
        }
        Ok(false)
    }

    fn shrink_one(&mut self) -> Result<()> {
        // Cutting alone can get stuck on a large maze though a small one fails too.
        let mut small = [small_cases()?, suite::rooms()].concat();
        small.retain(|case| size(case) < size(&self.best.cases[0]));
        let deadline = self.deadline;
        self.deadline -= deadline.saturating_sub(self.judge.spent) / 2;
        self.adopt_first(&small)?;
        self.deadline = deadline;
        while !self.is_late() && self.adopt_first(&reductions(&self.best.cases[0]))? {}
        Ok(())
    }

    /// For mazes that fail only together.
    fn shrink_sequence(&mut self) -> Result<()> {
        let small = small_cases()?;
        for case in small.iter().step_by(small.len() / 8) {
            if self.adopt(std::slice::from_ref(case))? {
                return Ok(());
            }
        }
        // Cutting one maze at a time gets stuck where the two must line up. So small ones of all kinds
        // follow one another in one input, and whichever fail there are picked out.
        let (mut random, largest) =
            (RandomCases::new(1), |cases: &[Case]| cases.iter().map(Case::area).max());
        for most in [12, 16, 16, 25, 25, SMALL, SMALL] {
            let count = small.partition_point(|case| case.area() <= most);
            let mixed: Vec<Case> =
                (0..BATCH).map(|_| small[random.within(0..=count - 1)].clone()).collect();
            if largest(&self.best.cases) <= Some(most) || self.adopt(&mixed)? {
                break;
            }
        }
        self.drop_mazes()?;
        let mut has_shrunk = true;
        while std::mem::take(&mut has_shrunk) && !self.is_late() {
            for index in (0..self.best.cases.len()).rev() {
                let mut cases = self.best.cases.clone();
                for smaller in reductions(&cases[index]) {
                    cases[index] = smaller;
                    if self.adopt(&cases)? {
                        has_shrunk = true;
                        break;
                    }
                }
            }
        }
        Ok(())
    }
}

/// Assorted mazes of up to [`SMALL`] squares, the smallest first.
fn small_cases() -> Result<Vec<Case>> {
    let (mut cases, mut random) = (suite::tiny(), RandomCases::new(0));
    for (width, height) in (4..=12).flat_map(|width| {
        (3..=SMALL / width).flat_map(move |height| [(width, height), (height, width)])
    }) {
        for _ in 0..if width.min(height) == 3 { 3 } else { 30 } {
            cases.push(random.case(width, height)?);
        }
    }
    cases.sort_by(|a, b| (size(a), &a.rows).cmp(&(size(b), &b.rows)));
    cases.dedup_by(|a, b| a.rows == b.rows);
    Ok(cases)
}

/// Valid cases with rows, columns or walls taken out of `case`, the smallest first.
fn reductions(case: &Case) -> Vec<Case> {
    let halvings = |most: usize| {
        std::iter::successors(Some(most), |&count| (count > 1).then_some(count / 2))
            .filter(|&count| count > 0)
    };
    let without_rows = |rows: &Rows| -> Vec<Rows> {
        let cuts = halvings(rows.len() - 3).flat_map(|count| {
            (1..rows.len() - count).step_by(count.div_ceil(2)).map(move |top| top..top + count)
        });
        cuts.map(|cut| [&rows[..cut.start], &rows[cut.end..]].concat()).collect()
    };
    let without_cols =
        without_rows(&transposed(&case.rows)).into_iter().map(|rows| transposed(&rows));

    let inner =
        (1..case.height() - 1).flat_map(|row| (1..case.width() - 1).map(move |col| (row, col)));
    let walls: Vec<_> = inner.filter(|&(row, col)| case.rows[row][col] == b'#').collect();
    let without_walls =
        halvings(walls.len()).flat_map(|count| walls.chunks(count)).take(2 * BATCH).map(|gone| {
            let mut rows = case.rows.clone();
            for &(row, col) in gone.iter() {
                rows[row][col] = b'.';
            }
            rows
        });

    let all = without_rows(&case.rows).into_iter().chain(without_cols).chain(without_walls);
    let mut cases: Vec<Case> = all.filter_map(Case::new).collect();
    cases.sort_by_key(size);
    cases.dedup_by(|a, b| a.rows == b.rows);
    cases
}
