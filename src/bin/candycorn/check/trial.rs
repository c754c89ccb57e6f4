//! Judging one run of the program on some cases.

use std::sync::RwLock;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::case::{self, Answer, Case};
use super::child::{self, Launch, OUTPUT_LIMIT, Run};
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

pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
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

    /// Its first maze, and whether it passed.
    pub fn outcome(&self) -> (Case, bool) {
        (self.cases[0].clone(), self.verdict == Verdict::Accepted)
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
    pub limit: Duration,
    pub interrupt: Interrupt,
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
    launch: &'a Launch,
    pub limit: Duration,
    settings: &'a Settings,
    progress: &'a Progress,
    /// The time of the quickest run that ended by itself, which is what it takes to start.
    quickest: Option<Duration>,
    /// The time of the slowest run that passed.
    slowest: Duration,
    /// Whether it has ever used up the whole time limit.
    has_hung: bool,
}

impl<'a> Judge<'a> {
    pub fn new(launch: &'a Launch, settings: &'a Settings, progress: &'a Progress) -> Self {
        Self {
            launch,
            limit: settings.limit,
            settings,
            progress,
            quickest: None,
            slowest: Duration::ZERO,
            has_hung: false,
        }
    }

    pub fn run(&mut self, cases: Vec<Case>) -> Result<Trial> {
        self.settings.sharing(|| self.run_unshared(cases))
    }

    /// For a caller that already holds the lock on the CPU.
    pub fn run_unshared(&mut self, cases: Vec<Case>) -> Result<Trial> {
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
        let run = child::run(self.launch, input, limit, &self.settings.interrupt)?;
        if run.status.is_some() {
            self.quickest = Some(self.quickest.map_or(run.time, |quickest| quickest.min(run.time)));
        }
        self.has_hung |= run.status.is_none() && run.time >= self.limit;
        self.progress.advance(0);
        Ok(Trial::new(cases, run, limit))
    }

    /// Runs a failing input again, to see whether it always fails: ten times if that is quick.
    pub fn repeat(&mut self, failed: &Trial) -> Result<Repeats> {
        let (began, mut repeats) = (Instant::now(), Repeats { failures: 1, runs: 1 });
        while repeats.runs < 10 && began.elapsed() < Duration::from_millis(300) {
            repeats.runs += 1;
            repeats.failures +=
                usize::from(self.run(failed.cases.clone())?.verdict != Verdict::Accepted);
        }
        Ok(repeats)
    }
}
