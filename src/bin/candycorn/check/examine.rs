//! The whole examination of one program: build it, test it, shrink its failure, and look for the cause.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::Result;
use candycorn::internal::threads;

use super::child::Launch;
use super::evidence::Evidence;
use super::findings::{self, Finding};
use super::mistakes::{self, Mistake};
use super::program::{Built, Program};
use super::sanitizer::{self, Fault};
use super::trial::{Judge, Repeats, Settings, Trial, Verdict};
use super::{shrink, suite};
use crate::progress::Progress;

pub struct Report {
    /// How it was compiled and run, if it was source code.
    pub commands: Option<String>,
    pub outcome: Outcome,
    pub fault: Option<Fault>,
}

pub enum Outcome {
    CompileError(Vec<u8>),
    Passed { mazes: usize, runs: usize, spacing_differs: bool },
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

impl Settings {
    pub fn examine(&self, given: &[OsString], progress: &Progress) -> Result<Report> {
        let program = match self.sharing(|| Program::build(given, &self.interrupt))? {
            Built::Program(program) => program,
            Built::CompileError { commands, errors } => {
                return Ok(Report {
                    commands: Some(commands),
                    outcome: Outcome::CompileError(errors),
                    fault: None,
                });
            }
        };
        let sanitize = || self.sharing(|| program.sanitized(&self.interrupt));
        let test = || self.test(&program.launch, progress);
        // When only one program is tested, the build with sanitizers can use another core.
        let (outcome, sanitized) = if self.cpu_lock.is_none() {
            threads::both(test, sanitize)
        } else {
            (test(), sanitize())
        };
        let (outcome, sanitized) = (outcome?, sanitized?);
        let fault = match sanitized {
            Some(launch) => self.sharing(|| self.fault(&program, &launch, &outcome))?,
            None => None,
        };
        Ok(Report { commands: program.commands, outcome, fault })
    }

    fn test(&self, launch: &Launch, progress: &Progress) -> Result<Outcome> {
        let mut judge = Judge::new(launch, self, progress);
        let (mut mazes, mut runs, mut spacing_differs) = (0, 0, false);
        for cases in suite::inputs(self.seed, self.rounds) {
            let mut trial = judge.run(cases?)?;
            if let (Verdict::TimeLimit, Some(lock)) = (trial.verdict, &self.cpu_lock) {
                let _alone = lock.write();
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

    fn fault(
        &self,
        program: &Program,
        launch: &Launch,
        outcome: &Outcome,
    ) -> Result<Option<Fault>> {
        /// The sanitizers slow a program down, and are slow to name a line.
        const EXTRA_TIME: Duration = Duration::from_secs(1);
        let Some(source) = &program.source else { return Ok(None) };
        let examine = |cases: &[_]| {
            sanitizer::examine(launch, source, cases, self.limit + EXTRA_TIME, &self.interrupt)
        };
        match outcome {
            Outcome::CompileError(_) => Ok(None),
            Outcome::Failed(failure) => examine(&failure.trial.cases),
            Outcome::Passed { .. } => {
                for cases in suite::inputs(self.seed, self.rounds.min(3)) {
                    if let Some(fault) = examine(&cases?)?.filter(|it| it.is_overrun) {
                        return Ok(Some(fault));
                    }
                }
                Ok(None)
            }
        }
    }
}
