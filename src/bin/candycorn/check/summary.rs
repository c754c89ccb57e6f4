//! The forms that a report can take, and its fields as JSON.

use super::case;
use super::examine::{Conclusion, Report};
use super::excerpt;
use super::findings::Finding;
use super::sanitizer::Fault;
use super::source::Unfit;
use super::trial::Verdict;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum ReportFormat {
    /// For people
    #[value(alias = "table")]
    Plain,
    /// An object for each program, with verdict, input, expected, actual, diagnosis and findings
    Json,
    /// For a class: a header, then one row a submission
    Csv,
}

/// The most bytes of a program's output that are kept.
const KEPT_BYTES: usize = 16 << 10;

#[derive(Default, serde::Serialize)]
pub struct Summary {
    /// `None` if the machine was at fault.
    pub verdict: Option<&'static str>,
    input: Option<String>,
    expected: Option<String>,
    actual: Option<String>,
    pub diagnosis: Option<&'static str>,
    flaky: bool,
    pub findings: Vec<Finding>,
    /// How source code was compiled and run.
    command: Option<String>,
    /// What the compiler or the program wrote to standard error, or why it could not be run.
    errors: Option<String>,
    sanitizer: Option<Fault>,
}

impl Summary {
    pub fn of(report: &Report) -> Self {
        let base = Self {
            command: report.commands.clone(),
            sanitizer: report.fault.clone(),
            ..Self::default()
        };
        match &report.conclusion {
            Conclusion::CompileError(errors) => {
                Self { verdict: Some("CE"), errors: Some(excerpt::beginning(errors)), ..base }
            }
            Conclusion::Passed { .. } => Self { verdict: Some(Verdict::Accepted.code()), ..base },
            Conclusion::Failed(failure) => {
                let (cases, run) = (&failure.trial.cases, &failure.trial.run);
                Self {
                    verdict: Some(failure.trial.verdict.code()),
                    input: Some(case::input(cases)),
                    expected: Some(case::answers(cases)),
                    actual: Some(
                        String::from_utf8_lossy(&run.output[..run.output.len().min(KEPT_BYTES)])
                            .into_owned(),
                    ),
                    diagnosis: failure.mistake.map(|mistake| mistake.name),
                    flaky: failure.repeats.is_flaky(),
                    findings: failure.findings.clone(),
                    errors: (!run.errors.is_empty()).then(|| excerpt::both_ends(&run.errors)),
                    ..base
                }
            }
        }
    }

    /// For a submission that could not be run at all.
    pub fn of_error(error: &anyhow::Error) -> Self {
        let verdict = error.is::<Unfit>().then_some("CE");
        Self { verdict, errors: Some(format!("{error:#}")), ..Self::default() }
    }

    /// One line for a table, on what the names do not say.
    pub fn note(&self) -> String {
        let errors = self
            .errors
            .iter()
            .filter(|_| matches!(self.verdict, None | Some("CE")))
            .flat_map(|text| text.lines());
        let error = errors
            .clone()
            .find(|line| line.to_lowercase().contains("error"))
            .or(errors.clone().next());
        let fault = self.sanitizer.as_ref().and_then(|it| it.text.lines().next());
        error
            .or(fault)
            .or(self.flaky.then_some("fails only sometimes"))
            .unwrap_or_default()
            .to_owned()
    }
}
