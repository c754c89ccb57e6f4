//! Judging one run of the program on some cases.

use std::ffi::OsString;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::case::{self, Answer, Case};
use super::child::{self, OUTPUT_LIMIT, Run};
use crate::interrupt::Interrupt;
use crate::progress::Progress;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    OutputLimit,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::RuntimeError => "RE",
            Self::TimeLimit => "TLE",
            Self::OutputLimit => "OLE",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Trial {
    pub cases: Vec<Case>,
    pub run: Run,
    pub verdict: Verdict,
    pub limit: Duration,
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

impl Trial {
    fn new(cases: Vec<Case>, run: Run, limit: Duration) -> Self {
        let verdict = match run.status {
            _ if run.output.len() > OUTPUT_LIMIT => Verdict::OutputLimit,
            None => Verdict::TimeLimit,
            Some(status) if !status.success() => Verdict::RuntimeError,
            Some(_) if words(&run.output).eq(words(case::answers(&cases).as_bytes())) => {
                Verdict::Accepted
            }
            Some(_) => Verdict::WrongAnswer,
        };
        Self { cases, run, verdict, limit }
    }

    pub fn spacing_differs(&self) -> bool {
        String::from_utf8_lossy(&self.run.output).replace("\r\n", "\n")
            != case::answers(&self.cases)
    }

    /// The first case with a wrong or a missing count, and which of its three counts are right.
    pub fn first_wrong(&self) -> Option<(usize, [bool; 3])> {
        let mut words = words(&self.run.output);
        let right = |case: &Case| {
            case.truth.map(|count| words.next() == Some(count.to_string().as_bytes()))
        };
        self.cases.iter().map(right).enumerate().find(|(_, right)| right.contains(&false))
    }

    /// Whether there are three words of any kind for each case.
    pub fn is_complete(&self) -> bool {
        words(&self.run.output).count() == 3 * self.cases.len()
    }

    /// The answers, if the program ended well with three numbers for each case.
    pub fn answers(&self) -> Option<Vec<Answer>> {
        let numbers = words(&self.run.output).map(|word| str::from_utf8(word).ok()?.parse().ok());
        let numbers: Vec<i64> = numbers.collect::<Option<_>>()?;
        let ended_well = matches!(self.verdict, Verdict::Accepted | Verdict::WrongAnswer);
        (ended_well && self.is_complete()).then(|| numbers.as_chunks().0.to_vec())
    }
}

/// How often one input failed.
#[derive(Clone, Copy, Debug)]
pub struct Repeats {
    pub failures: usize,
    pub runs: usize,
}

impl Repeats {
    pub fn is_flaky(self) -> bool {
        self.failures < self.runs
    }
}

pub struct Judge<'a> {
    program: &'a [OsString],
    pub limit: Duration,
    interrupt: &'a Interrupt,
    progress: &'a Progress,
    /// Of the runs that ended by themselves.
    slowest: Option<Duration>,
}

impl<'a> Judge<'a> {
    pub fn new(
        program: &'a [OsString],
        limit: Duration,
        interrupt: &'a Interrupt,
        progress: &'a Progress,
    ) -> Self {
        Self { program, limit, interrupt, progress, slowest: None }
    }

    pub fn run(&mut self, cases: Vec<Case>) -> Result<Trial> {
        self.run_within(cases, self.limit)
    }

    /// A run that gives up on a hang early, once the program is far slower than it has ever been.
    /// Its time-out is a guide for the search, and no verdict.
    pub fn probe(&mut self, cases: Vec<Case>) -> Result<Trial> {
        let patience = self.slowest.map_or(self.limit / 4, |slowest| 5 * slowest);
        self.run_within(cases, patience.max(Duration::from_millis(100)).min(self.limit))
    }

    fn run_within(&mut self, cases: Vec<Case>, limit: Duration) -> Result<Trial> {
        let run = child::run(self.program, &case::input(&cases), limit, self.interrupt)?;
        self.slowest = self.slowest.max(run.status.map(|_| run.time));
        self.progress.advance(0);
        Ok(Trial::new(cases, run, limit))
    }

    /// Runs a failing input again, to see whether it always fails: ten times if that is quick.
    pub fn repeat(&mut self, failed: &Trial) -> Result<Repeats> {
        let (began, mut repeats) = (Instant::now(), Repeats { failures: 1, runs: 1 });
        while repeats.runs < 10 && began.elapsed() < Duration::from_millis(600) {
            repeats.runs += 1;
            repeats.failures +=
                usize::from(self.run(failed.cases.clone())?.verdict != Verdict::Accepted);
        }
        Ok(repeats)
    }
}
