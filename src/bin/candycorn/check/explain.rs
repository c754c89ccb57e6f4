//! The report: for a learner to read, or as JSON.

use std::io::Write;
use std::process::ExitStatus;

use anyhow::Result;
use candycorn::draw::{Scene, Walk};
use candycorn::{Entry, printable};

use super::case;
use super::child::OUTPUT_LIMIT;
use super::mistakes::Mistake;
use super::trial::{Repeats, Trial, Verdict};
use crate::output::{records, screen};
use crate::report;

const SPACING_NOTE: &str = "the numbers are right, but the spacing differs from one line of three numbers a maze; \
    a strict judge calls that a presentation error";
/// The most lines of a program's output that are shown.
const SHOWN_LINES: usize = 12;
/// The most bytes of it that JSON holds.
const KEPT_BYTES: usize = 16 << 10;

pub enum Finding {
    Passed {
        mazes: usize,
        runs: usize,
        spacing_differs: bool,
    },
    Failed {
        trial: Trial,
        repeats: Repeats,
        is_smallest: bool,
        last_passes_alone: bool,
        mistake: Option<&'static Mistake>,
    },
}

/// The report as JSON.
#[derive(Default, serde::Serialize)]
struct Summary {
    verdict: &'static str,
    input: Option<String>,
    expected: Option<String>,
    actual: Option<String>,
    diagnosis: Option<&'static str>,
    flaky: bool,
}

impl Finding {
    pub fn write_json(&self, out: &mut impl Write) -> Result<()> {
        let summary = match self {
            Self::Passed { spacing_differs, .. } => {
                if *spacing_differs {
                    report::note(SPACING_NOTE);
                }
                Summary { verdict: Verdict::Accepted.code(), ..Summary::default() }
            }
            Self::Failed { trial, repeats, mistake, .. } => {
                let kept = &trial.run.output[..trial.run.output.len().min(KEPT_BYTES)];
                Summary {
                    verdict: trial.verdict.code(),
                    input: Some(case::input(&trial.cases)),
                    expected: Some(case::answers(&trial.cases)),
                    actual: Some(String::from_utf8_lossy(kept).into_owned()),
                    diagnosis: mistake.map(|mistake| mistake.name),
                    flaky: repeats.is_flaky(),
                }
            }
        };
        Ok(records::write_json(out, &summary)?)
    }

    pub fn write_plain(&self, out: &mut impl Write) -> Result<()> {
        let (trial, repeats, is_smallest, last_passes_alone, mistake) = match *self {
            Self::Passed { mazes, runs, spacing_differs } => {
                writeln!(out, "AC: accepted on {mazes} mazes in {runs} runs")?;
                return if spacing_differs {
                    paragraph(out, &format!("Note: {SPACING_NOTE}."))
                } else {
                    Ok(())
                };
            }
            Self::Failed { ref trial, repeats, is_smallest, last_passes_alone, mistake } => {
                (trial, repeats, is_smallest, last_passes_alone, mistake)
            }
        };
        writeln!(out, "{}: {}", trial.verdict.code(), headline(trial))?;
        if repeats.is_flaky() {
            let Repeats { failures, runs } = repeats;
            paragraph(
                out,
                &format!(
                    "The program fails only sometimes: in {failures} of {runs} runs on this same input. \
                 Look for a variable that is never initialised, a read outside an array, or a run that is close to the time limit."
                ),
            )?;
        }
        let unfinished =
            if is_smallest { "" } else { " (as small as it got in the time for shrinking)" };
        write!(out, "\nInput{unfinished}:\n{}\n", case::input(&trial.cases))?;
        write_comparison(out, trial)?;
        if trial.verdict == Verdict::RuntimeError && !trial.run.errors.is_empty() {
            let errors = lines(&trial.run.errors);
            writeln!(
                out,
                "\nThe end of its standard error:\n{}",
                errors[errors.len().saturating_sub(SHOWN_LINES)..].join("\n")
            )?;
        }
        if last_passes_alone {
            paragraph(
                out,
                "The last maze passes alone. It fails only after what comes before it.",
            )?;
        }
        write_routes(out, trial)?;
        if let Some(mistake) = mistake {
            paragraph(out, &format!("Likely mistake: {}\n{}", mistake.name, mistake.advice))?;
        }
        Ok(())
    }
}

fn headline(trial: &Trial) -> String {
    match (trial.verdict, trial.run.status) {
        (Verdict::RuntimeError, Some(status)) => format!("runtime error, {}", describe(status)),
        (Verdict::TimeLimit, _) => {
            format!("time limit exceeded, still running after {} s", trial.limit.as_secs_f64())
        }
        (Verdict::OutputLimit, _) => {
            format!("output limit exceeded, over {} MiB", OUTPUT_LIMIT >> 20)
        }
        _ => "wrong answer".to_owned(),
    }
}

/// "exit status 1", or "signal 11 (SIGSEGV)".
fn describe(status: ExitStatus) -> String {
    status.to_string().replace(": ", " ")
}

fn lines(output: &[u8]) -> Vec<String> {
    let line = |line: &str| printable(&line.chars().take(200).collect::<String>());
    String::from_utf8_lossy(output).trim_end().lines().map(line).collect()
}

/// The lines around the first wrong answer.
fn write_comparison(out: &mut impl Write, trial: &Trial) -> Result<()> {
    let (expected, actual) =
        (lines(case::answers(&trial.cases).as_bytes()), lines(&trial.run.output));
    let first = trial.first_wrong().map_or(0, |(wrong, _)| wrong.saturating_sub(SHOWN_LINES / 2));
    let total = expected.len().max(actual.len());
    writeln!(out, "{:16}Actual", "Expected")?;
    if first > 0 {
        writeln!(out, "({first} lines before these)")?;
    }
    for line in first..total.min(first + SHOWN_LINES) {
        let actual = actual.get(line).map_or("(nothing)", String::as_str);
        writeln!(out, "{:16}{actual}", expected.get(line).map_or("", String::as_str))?;
    }
    if total > first + SHOWN_LINES {
        writeln!(out, "(and {} more lines)", total - first - SHOWN_LINES)?;
    }
    Ok(())
}

fn write_routes(out: &mut impl Write, trial: &Trial) -> Result<()> {
    let Some((index, right)) =
        trial.first_wrong().filter(|_| trial.verdict == Verdict::WrongAnswer)
    else {
        return Ok(());
    };
    let walks = [Walk::Left, Walk::Right, Walk::Shortest].into_iter().zip(right);
    let wrong: Vec<Walk> =
        walks.filter_map(|(walk, is_right)| (!is_right).then_some(walk)).collect();
    let entry = Entry::from(trial.cases[index].maze.clone());
    if let Ok(drawing) = screen::text(&Scene::new(&entry).routes(&wrong)) {
        let which =
            if trial.cases.len() > 1 { format!(" in maze {}", index + 1) } else { String::new() };
        write!(out, "\nHow it should go{which}:\n{drawing}")?;
    }
    Ok(())
}

fn paragraph(out: &mut impl Write, text: &str) -> Result<()> {
    Ok(writeln!(out, "\n{}", textwrap::fill(text, 80))?)
}
