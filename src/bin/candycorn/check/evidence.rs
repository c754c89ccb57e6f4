//! What the program does on many mazes, gathered only when a mistake asks for it.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::case::{self, Answer, Case};
use super::suite::{self, BATCH, RandomCases};
use super::trial::{Judge, Trial, Verdict};

/// Naming a mistake may take this long plus three time limits, and so may the survey. After that
/// nothing more is run, and only what has been shown is reported.
const BUDGET: Duration = Duration::from_secs(2);
/// The small mazes of a survey, if there is time for them all.
const SURVEYED: usize = 160;
/// A pattern in fewer wrong answers than this may be chance.
const FEWEST_WRONG: usize = 5;

/// What a program does on assorted mazes.
pub struct Survey {
    /// Each has one maze.
    pub alone: Vec<Trial>,
    pub together: Trial,
}

pub struct Evidence<'a, 'b> {
    judge: &'a mut Judge<'b>,
    /// The shrunk failure.
    pub failure: &'a Trial,
    pub random: RandomCases,
    /// Empty if the program did not answer them all.
    answers: Option<Vec<(Case, Answer)>>,
    /// Empty until `growing_trials` is first called.
    growing: Vec<Trial>,
    deadline: Instant,
}

impl<'a, 'b> Evidence<'a, 'b> {
    pub fn new(judge: &'a mut Judge<'b>, failure: &'a Trial, seed: u64) -> Self {
        let deadline = Instant::now() + BUDGET + 3 * judge.limit;
        Self {
            judge,
            failure,
            random: RandomCases::new(!seed),
            answers: None,
            growing: Vec::new(),
            deadline,
        }
    }

    /// Small mazes one at a time and, if those all pass, larger ones.
    pub fn survey(&mut self) -> Result<Survey> {
        self.deadline = Instant::now() + BUDGET + 3 * self.judge.limit;
        let cases = self.random.assorted(SURVEYED)?;
        let together = self.judge.probe(cases[..BATCH / 2].to_vec())?;
        let mut alone = self.alone(cases)?;
        if self.failure.cases.len() == 1 {
            if alone.iter().all(|trial| trial.verdict == Verdict::Accepted) {
                self.deadline += BUDGET;
                alone.extend_from_slice(self.growing_trials()?);
            }
            alone.push(self.failure.clone());
        }
        Ok(Survey { alone, together })
    }

    /// Whether the program is right on `case` when the input does not begin with the count.
    pub fn passes_without_count(&mut self, case: &Case) -> Result<bool> {
        let cases = vec![case.clone()];
        let input = case::input(&cases);
        Ok(self.judge.probe_with(input.split_once('\n').map_or("", |it| it.1), cases)?.verdict
            == Verdict::Accepted)
    }

    /// The trial of each case that there is time for.
    fn alone(&mut self, cases: Vec<Case>) -> Result<Vec<Trial>> {
        let in_time = cases.into_iter().take_while(|_| Instant::now() < self.deadline);
        in_time.map(|case| self.judge.probe(vec![case])).collect()
    }

    /// The trial of each of the [growing cases](Evidence::growing_cases).
    pub fn growing_trials(&mut self) -> Result<&[Trial]> {
        if self.growing.is_empty() {
            let cases = self.growing_cases()?;
            self.growing = self.alone(cases)?;
        }
        Ok(&self.growing)
    }

    /// Whether `fits` holds for each of the program's answers on assorted mazes, the shrunk
    /// failure among them, and enough of those answers are wrong to mean something.
    pub fn always(&mut self, fits: impl Fn(&Case, Answer) -> bool) -> Result<bool> {
        if self.answers.is_none() && self.failure.answers().is_some() {
            let assorted = self.judge.run(self.random.batch(BATCH, 5..=15)?)?;
            let answers = assorted
                .answers()
                .zip(self.failure.answers())
                .map(|(first, second)| [first, second].concat());
            let cases = assorted.cases.into_iter().chain(self.failure.cases.iter().cloned());
            self.answers = Some(cases.zip(answers.unwrap_or_default()).collect());
        }
        let answers = self.answers.iter().flatten();
        let wrong = answers.clone().filter(|(case, answer)| case.truth != *answer).count();
        Ok(wrong >= FEWEST_WRONG && answers.into_iter().all(|(case, answer)| fits(case, *answer)))
    }

    /// Whether the program is right on `cases` as one input. `None` once time is up.
    pub fn passes(&mut self, cases: Vec<Case>) -> Result<Option<bool>> {
        let trial =
            (Instant::now() < self.deadline).then(|| self.judge.probe(cases)).transpose()?;
        Ok(trial.map(|trial| trial.verdict == Verdict::Accepted))
    }

    /// Each case that there was time for, and whether the program is right on it alone.
    pub fn each_alone(&mut self, cases: Vec<Case>) -> Result<Vec<(Case, bool)>> {
        Ok(self.alone(cases)?.iter().map(Trial::outcome).collect())
    }

    /// Cases from the smallest to the largest in side, in area, in walk and in search.
    pub fn growing_cases(&mut self) -> Result<Vec<Case>> {
        let squares = (3..=10)
            .chain(4..=10)
            .chain((12..=40).step_by(2))
            .chain([39, 40])
            .map(|side| (side, side));
        let strips = [8, 16, 24, 32, 40, 40].into_iter().flat_map(|side| [(side, 5), (5, side)]);
        let mut cases = squares
            .chain(strips)
            .map(|(width, height)| self.random.case(width, height))
            .collect::<Result<Vec<_>>>()?;
        for (turn, side) in [12, 20, 26, 32, 36, 38, 39, 39, 40, 40, 40, 40].into_iter().enumerate()
        {
            cases.extend(suite::dead_ends(side).into_iter().nth(turn * 5 % 8));
        }
        cases.extend([20, 28, 34, 38, 39, 40].into_iter().filter_map(suite::open_room));
        cases.extend(suite::long_corridors().into_iter().take(3));
        Ok(cases)
    }
}
