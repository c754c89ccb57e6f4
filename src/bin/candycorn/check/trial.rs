//! Judging one run of the program on some cases.

use std::sync::RwLock;
use std::time::Duration;

use anyhow::Result;

use super::case::{self, Answer, Case};
use super::process::{Exceeded, Launch, Limits, Run, Runner};
use crate::progress::Progress;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::RuntimeError => "RE",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Trial {
    pub cases: Vec<Case>,
    pub run: Run,
    pub verdict: Verdict,
    pub limits: Limits,
}

pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

impl Trial {
    fn new(cases: Vec<Case>, run: Run, limits: Limits) -> Self {
        // Java, C++, Python and Rust say these when they are refused memory, before it can be measured.
        let refusals = [
            "java.lang.OutOfMemoryError",
            "std::bad_alloc",
            "\nMemoryError",
            "memory allocation of",
        ];
        let verdict = match run.end {
            Err(Exceeded::Time) => Verdict::TimeLimit,
            Err(Exceeded::Memory) => Verdict::MemoryLimit,
            Err(Exceeded::Output | Exceeded::Files) => Verdict::OutputLimit,
            Ok(status) if status.success() => Verdict::WrongAnswer,
            Ok(_) if run.errors_mention(&refusals) => Verdict::MemoryLimit,
            Ok(_) | Err(Exceeded::Processes) => Verdict::RuntimeError,
        };
        let mut trial = Self { cases, run, verdict, limits };
        if verdict == Verdict::WrongAnswer && trial.has_right_output() {
            trial.verdict = Verdict::Accepted;
        }
        trial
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

    /// Its first maze, and whether it passed.
    pub fn outcome(&self) -> (Case, bool) {
        (self.cases[0].clone(), self.verdict == Verdict::Accepted)
    }

    pub fn has_right_output(&self) -> bool {
        words(&self.run.output).eq(words(case::answers(&self.cases).as_bytes()))
    }

    /// Which of time and memory runs out first depends on the machine, so the two are often one.
    pub fn is_out_of_resources(&self) -> bool {
        matches!(self.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
    }

    pub fn fails_like(&self, other: &Self) -> bool {
        self.verdict == other.verdict || self.is_out_of_resources() && other.is_out_of_resources()
    }

    /// Whether Python, Java or Rust said so. C and C++ only crash.
    pub fn has_overflowed_stack(&self) -> bool {
        self.run.errors_mention(&["RecursionError", "StackOverflowError", "overflowed its stack"])
    }

    /// Whether it neither crashed nor had to be stopped.
    pub fn has_ended_well(&self) -> bool {
        matches!(self.verdict, Verdict::Accepted | Verdict::WrongAnswer)
    }

    /// The answers, if the program ended well with three numbers for each case.
    pub fn answers(&self) -> Option<Vec<Answer>> {
        let numbers = words(&self.run.output).map(|word| str::from_utf8(word).ok()?.parse().ok());
        let numbers: Vec<i64> = numbers.collect::<Option<_>>()?;
        (self.has_ended_well() && self.is_complete()).then(|| numbers.as_chunks().0.to_vec())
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

/// The settings that all the programs of one command are tested with.
pub struct Settings {
    pub seed: u64,
    pub rounds: u32,
    pub limits: Limits,
    pub runner: Runner,
    /// Present when several programs are tested at once. Each run holds it for reading, and a run
    /// that confirms a time-out holds it for writing, so that nothing else runs meanwhile.
    pub cpu_lock: Option<RwLock<()>>,
}

impl Settings {
    pub fn sharing<T>(&self, work: impl FnOnce() -> T) -> T {
        let _shared = self.cpu_lock.as_ref().map(RwLock::read);
        work()
    }
}

pub struct Judge<'a> {
    launch: Launch<'a>,
    pub limit: Duration,
    pub settings: &'a Settings,
    pub progress: &'a Progress,
    /// The time of the quickest run that ended by itself, which is what it takes to start.
    quickest: Option<Duration>,
    /// The time of the slowest run that passed.
    slowest: Duration,
    /// Whether it has ever run out of time or memory.
    has_hung: bool,
    /// The time of all its runs so far. Searches are budgeted by this and not by the clock, so that
    /// neither a busy machine nor another submission cuts them short.
    pub spent: Duration,
}

impl<'a> Judge<'a> {
    pub fn new(launch: Launch<'a>, settings: &'a Settings, progress: &'a Progress) -> Self {
        Self {
            launch,
            limit: settings.limits.time,
            settings,
            progress,
            quickest: None,
            slowest: Duration::ZERO,
            has_hung: false,
            spent: Duration::ZERO,
        }
    }

    pub fn run(&mut self, cases: Vec<Case>) -> Result<Trial> {
        self.settings.sharing(|| self.run_unshared(cases))
    }

    /// Like `run`, but a time-out is tried again with nothing else running, since another submission
    /// may have had the cores.
    pub fn run_and_confirm(&mut self, cases: Vec<Case>) -> Result<Trial> {
        let trial = self.run(cases)?;
        match &self.settings.cpu_lock {
            Some(lock) if trial.verdict == Verdict::TimeLimit => {
                let _alone = lock.write();
                self.run_unshared(trial.cases)
            }
            _ => Ok(trial),
        }
    }

    fn run_unshared(&mut self, cases: Vec<Case>) -> Result<Trial> {
        let trial = self.run_within(&case::input(&cases), cases, self.limit)?;
        if trial.verdict == Verdict::Accepted {
            self.slowest = self.slowest.max(trial.run.time);
        }
        Ok(trial)
    }

    /// Like `run`, but a program that has hung before is stopped once it is far slower than usual.
    /// Such an early time-out guides a search, and is never reported as the verdict.
    pub fn probe(&mut self, cases: Vec<Case>) -> Result<Trial> {
        self.probe_with(&case::input(&cases), cases)
    }

    /// Like `probe`, with `input` in place of the usual text of the cases.
    pub fn probe_with(&mut self, input: &str, cases: Vec<Case>) -> Result<Trial> {
        const MARGIN: Duration = Duration::from_millis(60);
        let usual = self.quickest.map(|quickest| {
            if cases.len() > 3 { self.slowest.max(2 * quickest) } else { quickest }
        });
        // Until it is known to hang, a slow run is more likely due to a busy machine.
        let limit = match usual {
            _ if !self.has_hung => self.limit,
            Some(usual) => 4 * usual + MARGIN,
            None => self.limit / 4,
        };
        self.settings.sharing(|| self.run_within(input, cases, limit.min(self.limit)))
    }

    fn run_within(&mut self, input: &str, cases: Vec<Case>, limit: Duration) -> Result<Trial> {
        let limits = Limits { time: limit, ..self.settings.limits };
        let run = self.settings.runner.run(self.launch, input, limits)?;
        self.launch.workplace.inspect(|it| it.folder.sweep());
        self.spent += run.time - run.waited;
        if run.end.is_ok() {
            self.quickest = Some(self.quickest.map_or(run.time, |quickest| quickest.min(run.time)));
        }
        let trial = Trial::new(cases, run, limits);
        self.has_hung |= trial.is_out_of_resources();
        self.progress.advance(0);
        Ok(trial)
    }

    /// Runs a failing input again, to see whether it always fails: ten times if that is quick.
    pub fn repeat(&mut self, failed: &Trial) -> Result<Repeats> {
        let (began, mut repeats) = (self.spent, Repeats { failures: 1, runs: 1 });
        while repeats.runs < 10 && self.spent - began < Duration::from_millis(300) {
            repeats.runs += 1;
            repeats.failures +=
                usize::from(self.run(failed.cases.clone())?.verdict != Verdict::Accepted);
        }
        Ok(repeats)
    }
}
