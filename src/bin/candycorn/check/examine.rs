//! The whole examination of one program: test it, shrink its failure, and look for the cause.

use anyhow::Result;
use candycorn::internal::threads;

use super::evidence::Evidence;
use super::findings::{self, Finding};
use super::marks::{self, Marks};
use super::mistakes::{self, Mistake};
use super::process::Launch;
use super::sanitizer::{self, Fault};
use super::source::{Builder, Built, Program};
use super::trial::{Judge, Repeats, Settings, Trial, Verdict};
use super::{shrink, suite};
use crate::progress::Progress;

pub struct Report {
    /// How it was compiled and run, if it was source code.
    pub commands: Option<String>,
    pub conclusion: Conclusion,
    pub fault: Option<Fault>,
    pub marks: Option<Marks>,
}

pub enum Conclusion {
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

pub struct Examiner<'a> {
    pub settings: &'a Settings,
    pub builder: Builder<'a>,
    pub gives_marks: bool,
}

impl Examiner<'_> {
    /// Examines the user's own command.
    pub fn command(&self, launch: Launch<'_>, progress: &Progress) -> Result<Report> {
        let mut judge = Judge::new(launch, self.settings, progress);
        let mut conclusion = self.test(&mut judge, None)?;
        if let Conclusion::Failed(failure) = &mut conclusion {
            self.explain(&mut judge, failure, None, None)?;
        }
        Ok(Report { commands: None, conclusion, fault: None, marks: None })
    }

    pub fn submission(&self, built: Built, progress: &Progress) -> Result<Report> {
        let program = match built {
            Built::Program(program) => program,
            Built::CompileError { commands, errors } => {
                let (commands, conclusion) = (Some(commands), Conclusion::CompileError(errors));
                return Ok(Report { commands, conclusion, fault: None, marks: None });
            }
        };
        let mut judge = Judge::new(program.launch(), self.settings, progress);
        let sanitize = || self.settings.sharing(|| self.builder.sanitized(&program));
        let mut test = || self.test(&mut judge, Some(&program));
        // When only one program is tested, the build with sanitizers can use another core.
        let (conclusion, sanitized) = match self.settings.cpu_lock {
            None => threads::both(test, sanitize),
            Some(_) => (test(), sanitize()),
        };
        let (mut conclusion, sanitized) = (conclusion?, sanitized?);
        let (fault, marks) = match &mut conclusion {
            Conclusion::Failed(failure) => {
                let fault =
                    self.explain(&mut judge, failure, Some(&program), sanitized.as_ref())?;
                (
                    fault,
                    self.gives_marks
                        .then(|| marks::give(&mut judge, &failure.trial))
                        .transpose()?,
                )
            }
            _ => (
                sanitized.map(|it| self.harmless_overrun(&it)).transpose()?.flatten(),
                Some(Marks::FULL),
            ),
        };
        Ok(Report { commands: program.commands.clone(), conclusion, fault, marks })
    }

    /// Runs the inputs until one fails, and shrinks that one.
    fn test(&self, judge: &mut Judge<'_>, program: Option<&Program>) -> Result<Conclusion> {
        let (mut mazes, mut runs, mut spacing_differs) = (0, 0, false);
        for cases in suite::inputs(self.settings.seed, self.settings.rounds) {
            let trial = judge.run_and_confirm(cases?)?;
            if trial.verdict != Verdict::Accepted {
                // A program that crashes or hangs even on the sample may never have been started.
                if let Some(program) = program.filter(|_| runs == 0 && !trial.has_ended_well()) {
                    self.settings
                        .sharing(|| self.builder.check_machine(program.submission.language))?;
                }
                return Ok(Conclusion::Failed(Box::new(shrunk(judge, trial)?)));
            }
            (mazes, runs) = (mazes + trial.cases.len(), runs + 1);
            spacing_differs |= trial.spacing_differs();
            judge.progress.advance(1);
        }
        Ok(Conclusion::Passed { mazes, runs, spacing_differs })
    }

    /// Adds the mistake and the findings to `failure`, and returns what the sanitizers report.
    fn explain(
        &self,
        judge: &mut Judge<'_>,
        failure: &mut Failure,
        program: Option<&Program>,
        sanitized: Option<&Program>,
    ) -> Result<Option<Fault>> {
        let trial = &failure.trial;
        let checked =
            sanitized.map(|it| sanitizer::examine(it, &trial.cases, self.settings)).transpose()?;
        if !failure.repeats.is_flaky() {
            judge.progress.say("looking for the mistake; inputs passed");
            if let [_, .., last] = &trial.cases[..] {
                failure.last_passes_alone =
                    judge.run(vec![last.clone()])?.verdict == Verdict::Accepted;
            }
            let submission = program.map(|it| &it.submission);
            let mut evidence = Evidence::new(judge, trial, submission, checked.as_ref());
            failure.mistake = mistakes::diagnose(&mut evidence)?;
            failure.findings = findings::find(&mut evidence, failure.mistake.is_some())?;
        }
        Ok(checked.and_then(|it| it.fault))
    }

    fn harmless_overrun(&self, sanitized: &Program) -> Result<Option<Fault>> {
        for cases in suite::inputs(self.settings.seed, self.settings.rounds.min(3)) {
            let fault = sanitizer::examine(sanitized, &cases?, self.settings)?.fault;
            if fault.as_ref().is_some_and(|it| it.is_overrun) {
                return Ok(fault);
            }
        }
        Ok(None)
    }
}

fn shrunk(judge: &mut Judge<'_>, mut trial: Trial) -> Result<Failure> {
    judge.progress.say("shrinking a failure; inputs passed");
    let (mut repeats, mut is_smallest) = (judge.repeat(&trial)?, true);
    if !repeats.is_flaky() {
        (trial, is_smallest) = shrink::shrink(judge, trial)?;
        // The smallest maze that reaches a limit only just does, and so may pass another time.
        if !trial.is_out_of_resources() || trial.cases.len() > 1 {
            repeats = judge.repeat(&trial)?;
        }
    }
    Ok(Failure {
        trial,
        repeats,
        is_smallest,
        last_passes_alone: false,
        findings: Vec::new(),
        mistake: None,
    })
}
