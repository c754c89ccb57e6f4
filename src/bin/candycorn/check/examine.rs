//! The whole examination of one program: build it, test it, shrink its failure, and look for the cause.

use std::ffi::OsString;
use std::sync::RwLock;
use std::time::Duration;

use anyhow::Result;

use super::child::Launch;
use super::evidence::Evidence;
use super::findings::{self, Finding};
use super::mistakes::{self, Mistake};
use super::program::{Built, Program};
use super::sanitizer::{self, Objection};
use super::trial::{Judge, Repeats, Trial, Verdict};
use super::{shrink, suite};
use crate::interrupt::Interrupt;
use crate::progress::Progress;

/// What every program of one command is examined by.
pub struct Examiner {
    pub seed: u64,
    pub rounds: u32,
    pub limit: Duration,
    pub interrupt: Interrupt,
    /// Set where several programs are examined at once. A run shares it, and one that is to settle a
    /// time-out has it alone.
    pub machine: Option<RwLock<()>>,
}

pub struct Report {
    /// How it was compiled and run, if it was source code.
    pub recipe: Option<String>,
    pub outcome: Outcome,
    pub objection: Option<Objection>,
}

pub enum Outcome {
    /// With the compiler's errors.
    Refused(Vec<u8>),
    Passed {
        mazes: usize,
        runs: usize,
        spacing_differs: bool,
    },
    Failed(Box<Failure>),
}

pub struct Failure {
    pub trial: Trial,
    pub repeats: Repeats,
    pub is_smallest: bool,
    pub last_passes_alone: bool,
    pub findings: Vec<Finding>,
    pub mistake: Option<&'static Mistake>,
}

impl Examiner {
    pub fn examine(&self, given: &[OsString], progress: &Progress) -> Result<Report> {
        let program = match self.sharing(|| Program::build(given, &self.interrupt))? {
            Built::Program(program) => program,
            Built::Refused { recipe, errors } => {
                return Ok(Report {
                    recipe: Some(recipe),
                    outcome: Outcome::Refused(errors),
                    objection: None,
                });
            }
        };
        let sanitize = || self.sharing(|| program.sanitized(&self.interrupt));
        let (outcome, sanitized) = std::thread::scope(|scope| {
            // By itself, a program leaves a core free for the second compile.
            let has_spare_core = self.machine.is_none()
                && std::thread::available_parallelism().is_ok_and(|it| it.get() > 1);
            let early = has_spare_core
                .then(|| std::thread::Builder::new().spawn_scoped(scope, sanitize).ok())
                .flatten();
            let outcome = self.test(&program.launch, progress);
            (
                outcome,
                early.map_or_else(sanitize, |it| {
                    it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                }),
            )
        });
        let (outcome, sanitized) = (outcome?, sanitized?);
        let objection = match sanitized {
            Some(launch) => self.sharing(|| self.objection(&program, &launch, &outcome))?,
            None => None,
        };
        Ok(Report { recipe: program.recipe, outcome, objection })
    }

    pub fn sharing<T>(&self, work: impl FnOnce() -> T) -> T {
        let _shared = self.machine.as_ref().map(RwLock::read);
        work()
    }

    fn test(&self, launch: &Launch, progress: &Progress) -> Result<Outcome> {
        let mut judge = Judge::new(launch, self, progress);
        let (mut mazes, mut runs, mut spacing_differs) = (0, 0, false);
        for cases in suite::inputs(self.seed, self.rounds) {
            let mut trial = judge.run(cases?)?;
            if let (Verdict::TimeLimit, Some(machine)) = (trial.verdict, &self.machine) {
                let _alone = machine.write();
                trial = judge.run_unshared(trial.cases)?;
            }
            if trial.verdict != Verdict::Accepted {
                return Ok(Outcome::Failed(Box::new(
                    self.investigate(&mut judge, trial, progress)?,
                )));
            }
            (mazes, runs) = (mazes + trial.cases.len(), runs + 1);
            spacing_differs |= trial.spacing_differs();
            progress.advance(1);
        }
        Ok(Outcome::Passed { mazes, runs, spacing_differs })
    }

    fn investigate(
        &self,
        judge: &mut Judge<'_>,
        trial: Trial,
        progress: &Progress,
    ) -> Result<Failure> {
        progress.say("shrinking a failure; inputs passed");
        let (repeats, findings) = (judge.repeat(&trial)?, Vec::new());
        let mut failure = Failure {
            trial,
            repeats,
            is_smallest: true,
            last_passes_alone: false,
            findings,
            mistake: None,
        };
        if failure.repeats.is_flaky() {
            return Ok(failure);
        }
        (failure.trial, failure.is_smallest) = shrink::shrink(judge, failure.trial)?;
        failure.repeats = judge.repeat(&failure.trial)?;
        if failure.repeats.is_flaky() {
            return Ok(failure);
        }
        progress.say("looking for the mistake; inputs passed");
        if let [_, .., last] = &failure.trial.cases[..] {
            failure.last_passes_alone = judge.run(vec![last.clone()])?.verdict == Verdict::Accepted;
        }
        let mut evidence = Evidence::new(judge, &failure.trial, self.seed);
        failure.mistake = mistakes::diagnose(&mut evidence)?;
        failure.findings = findings::find(&mut evidence, failure.mistake.is_some())?;
        Ok(failure)
    }

    fn objection(
        &self,
        program: &Program,
        launch: &Launch,
        outcome: &Outcome,
    ) -> Result<Option<Objection>> {
        /// The sanitizers slow a program down, and are slow to name a line.
        const EXTRA_TIME: Duration = Duration::from_secs(1);
        let Some(source) = &program.source else { return Ok(None) };
        let examine = |cases: &[_]| {
            sanitizer::examine(launch, source, cases, self.limit + EXTRA_TIME, &self.interrupt)
        };
        match outcome {
            Outcome::Refused(_) => Ok(None),
            Outcome::Failed(failure) => examine(&failure.trial.cases),
            Outcome::Passed { .. } => {
                for cases in suite::inputs(self.seed, self.rounds.min(3)) {
                    if let Some(objection) = examine(&cases?)?.filter(|it| it.is_overrun) {
                        return Ok(Some(objection));
                    }
                }
                Ok(None)
            }
        }
    }
}
