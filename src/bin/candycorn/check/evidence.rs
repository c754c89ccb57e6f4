//! What the program does on many mazes, gathered only when a mistake asks for it.

use std::time::Duration;

use anyhow::Result;

use super::case::{self, Answer, Case};
use super::sanitizer::Sanitized;
use super::source::Submission;
use super::suite::{self, BATCH, LARGEST_ASSORTED, RandomCases};
use super::trial::{Judge, Trial, Verdict};
use super::variations;

/// Naming a mistake may take this long plus three time limits, and so may the survey. After that
/// nothing more is run, and only what has been shown is reported.
const BUDGET: Duration = Duration::from_secs(2);
/// The small mazes of a survey, if there is time for them all.
const SURVEYED: usize = 160;
/// A pattern in fewer wrong answers than this may be chance.
const FEWEST_WRONG: usize = 5;

/// With fewer failures than this in a survey, mazes like the failing ones are tried too.
const RARE: usize = 8;
const VARIATIONS: usize = 80;

/// What a program does on assorted mazes.
pub struct Survey {
    /// Each has one maze.
    pub alone: Vec<Trial>,
    pub together: Trial,
    /// Whether some of the mazes were made from failing ones, and so resemble them.
    pub has_variations: bool,
}

pub struct Evidence<'a, 'b> {
    judge: &'a mut Judge<'b>,
    /// The shrunk failure.
    pub failure: &'a Trial,
    /// `None` for the user's own command.
    pub submission: Option<&'a Submission>,
    /// The failing input under the sanitizers, for C and C++.
    pub sanitized: Option<&'a Sanitized>,
    pub random: RandomCases,
    /// Empty if the program did not answer them all.
    answers: Option<Vec<(Case, Answer)>>,
    /// Empty until `growing_trials` is first called.
    growing: Vec<Trial>,
    /// The result of `cap`, once it has been called.
    cap: Option<Option<usize>>,
    deadline: Duration,
}

impl<'a, 'b> Evidence<'a, 'b> {
    pub fn new(
        judge: &'a mut Judge<'b>,
        failure: &'a Trial,
        submission: Option<&'a Submission>,
        sanitized: Option<&'a Sanitized>,
    ) -> Self {
        let deadline = judge.spent + BUDGET + 3 * judge.limit;
        Self {
            random: RandomCases::new(!judge.settings.seed),
            judge,
            failure,
            submission,
            sanitized,
            cap: None,
            answers: None,
            growing: Vec::new(),
            deadline,
        }
    }

    /// Small mazes one at a time and, if those all pass, larger ones.
    pub fn survey(&mut self) -> Result<Survey> {
        self.deadline = self.judge.spent + BUDGET + 3 * self.judge.limit;
        let cases = self.random.assorted(SURVEYED)?;
        let together = self.judge.probe(cases[..BATCH / 2].to_vec())?;
        let mut alone = self.alone(cases)?;
        let mut has_variations = false;
        if let [failed] = &self.failure.cases[..] {
            if alone.iter().all(|trial| trial.verdict == Verdict::Accepted) {
                alone.extend_from_slice(self.growing_trials()?);
            }
            alone.push(self.failure.clone());
            if failed.width().max(failed.height()) <= LARGEST_ASSORTED {
                has_variations = self.add_variations(&mut alone)?;
            }
        }
        Ok(Survey { alone, together, has_variations })
    }

    /// If few of `trials` fail as the shrunk input does, adds mazes like those, and returns true.
    fn add_variations(&mut self, trials: &mut Vec<Trial>) -> Result<bool> {
        let alike = trials.iter().filter(|trial| trial.fails_like(self.failure));
        let mut failing: Vec<Case> = alike.map(|trial| trial.cases[0].clone()).collect();
        if failing.len() >= RARE || 2 * failing.len() > trials.len() {
            return Ok(false);
        }
        let (wanted, deadline) =
            (trials.len() + VARIATIONS, self.judge.spent + BUDGET + self.judge.limit);
        for _ in 0..20 * VARIATIONS {
            if trials.len() == wanted || self.judge.spent > deadline {
                break;
            }
            let parent = &failing[self.random.within(0..=failing.len() - 1)];
            let is_new = |case: &Case| trials.iter().all(|trial| trial.cases[0].rows != case.rows);
            if let Some(case) = variations::of(parent, &mut self.random).filter(is_new) {
                let trial = self.judge.probe(vec![case.clone()])?;
                failing.extend(trial.fails_like(self.failure).then_some(case));
                trials.push(trial);
            }
        }
        Ok(true)
    }

    /// The run on `case` when the input does not begin with the number of mazes.
    pub fn without_count(&mut self, case: &Case) -> Result<Trial> {
        let cases = vec![case.clone()];
        let input = case::input(&cases);
        self.judge.probe_with(input.split_once('\n').map_or("", |it| it.1), cases)
    }

    /// Whether the program fails on each of `cases` alone. There must be few of them.
    pub fn fails_each(&mut self, cases: impl IntoIterator<Item = Case>) -> Result<bool> {
        for case in cases {
            if self.judge.probe(vec![case])?.verdict == Verdict::Accepted {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the program passes each of `cases` alone. There must be few of them.
    pub fn passes_each(&mut self, cases: impl IntoIterator<Item = Case>) -> Result<bool> {
        for case in cases {
            if self.judge.run(vec![case])?.verdict != Verdict::Accepted {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// If the program fails just where a walk is longer than the maze's area, gives the number of
    /// mazes that show it.
    pub fn cap(&mut self) -> Result<Option<usize>> {
        if let Some(known) = self.cap {
            return Ok(known);
        }
        // A program may count its steps from 0 or from 1, and test before or after a step.
        let is_over = |case: &Case, hand: usize| case.truth[hand] + 2 >= case.area() as i64;
        let [failed] = &self.failure.cases[..] else { return Ok(None) };
        let Some(hand) = (0..2).find(|&hand| is_over(failed, hand)) else { return Ok(None) };
        let over = [26, 33, 40]
            .map(|side| suite::dead_ends(side).into_iter().find(|it| is_over(it, hand)));
        // A fixed limit that is low enough to fail those would fail these long corridors too.
        let under = suite::long_corridors().into_iter().take(2).chain(suite::open_room(40));
        let under: Vec<Case> = under.collect();
        let is_capped = failed.truth[hand] < under[0].truth[hand]
            && self.fails_each(over.iter().flatten().cloned())?
            && self.passes_each(under)?;
        Ok(*self.cap.insert(is_capped.then_some(over.iter().flatten().count() + 1)))
    }

    /// The trial of each case that there is time for.
    fn alone(&mut self, cases: Vec<Case>) -> Result<Vec<Trial>> {
        let in_time =
            |case| (self.judge.spent < self.deadline).then(|| self.judge.probe(vec![case]));
        cases.into_iter().map_while(in_time).collect()
    }

    /// The trial of each of the [growing cases](Evidence::growing_cases).
    pub fn growing_trials(&mut self) -> Result<&[Trial]> {
        if self.growing.is_empty() {
            // The long walks come last, and a program that is slow to start must reach them too.
            self.deadline = self.deadline.max(self.judge.spent + 2 * BUDGET + 6 * self.judge.limit);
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
            (self.judge.spent < self.deadline).then(|| self.judge.probe(cases)).transpose()?;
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
