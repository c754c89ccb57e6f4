//! The report, for a learner to read.

use std::io::Write;
use std::process::ExitStatus;

use anyhow::Result;
use candycorn::Entry;
use candycorn::draw::{Scene, Walk};

use super::case;
use super::examine::{Conclusion, Failure, Report};
use super::excerpt::{self, lines};
use super::findings::Finding;
use super::process::{Exceeded, OUTPUT_LIMIT};
use super::sanitizer::Fault;
use super::trial::{Repeats, Trial, Verdict};
use crate::output::screen;

pub const SPACING_NOTE: &str = "the numbers are right, but the spacing differs from one line of three numbers a maze; \
    a strict judge calls that a presentation error";
/// The most lines of a program's output that are shown.
const SHOWN_LINES: usize = 12;
/// No search takes long in a maze of so few squares.
const TINY: usize = 64;

pub fn write(
    out: &mut impl Write,
    Report { commands, conclusion, fault, .. }: &Report,
) -> Result<()> {
    match conclusion {
        Conclusion::CompileError(_) => writeln!(out, "CE: compile error")?,
        Conclusion::Passed { mazes, runs, .. } => {
            writeln!(out, "AC: accepted on {mazes} mazes in {runs} runs")?
        }
        Conclusion::Failed(failure) => {
            writeln!(out, "{}: {}", failure.trial.verdict.code(), headline(&failure.trial))?
        }
    }
    if let Some(commands) = commands {
        writeln!(out, "Used: {commands}")?;
    }
    match conclusion {
        Conclusion::CompileError(errors) => writeln!(out, "\n{}", excerpt::beginning(errors))?,
        Conclusion::Failed(failure) => write_failure(out, failure, fault.as_ref())?,
        Conclusion::Passed { spacing_differs, .. } => {
            if *spacing_differs {
                paragraph(out, &format!("Note: {SPACING_NOTE}."))?;
            }
            if let Some(fault) = fault {
                paragraph(
                    out,
                    "Note: it overruns an array. That did no harm here, but it may on the judge.",
                )?;
                writeln!(out, "{}", fault.text)?;
            }
        }
    }
    Ok(())
}

fn write_failure(out: &mut impl Write, failure: &Failure, fault: Option<&Fault>) -> Result<()> {
    let Failure { trial, repeats, findings, .. } = failure;
    if repeats.is_flaky() {
        let Repeats { failures, runs } = repeats;
        let text = format!(
            "The program fails only sometimes: in {failures} of {runs} runs on this same input. \
             Look for a variable that is never initialised, a read outside an array, or a run that is close to the time limit."
        );
        paragraph(out, &text)?;
    }
    let unfinished =
        if failure.is_smallest { "" } else { " (as small as it got in the time for shrinking)" };
    write!(out, "\nInput{unfinished}:\n{}\n", case::input(&trial.cases))?;
    write_comparison(out, trial)?;
    if trial.verdict == Verdict::RuntimeError && !trial.run.errors.is_empty() {
        writeln!(out, "\nIts standard error:\n{}", excerpt::both_ends(&trial.run.errors))?;
    }
    if let Some(fault) = fault {
        // A fault is beside the point where something else accounts for every wrong answer.
        let has_model = failure.mistake.is_some_and(|it| it.name != "size-limit")
            && trial.verdict == Verdict::WrongAnswer
            && !failure.last_passes_alone;
        let has_cause = findings
            .iter()
            .any(|it| it.is_cause && !["missing-return", "capped"].contains(&it.name));
        let opening =
            if has_model || has_cause { "Apart from the cause below, the" } else { "The" };
        writeln!(out, "\n{opening} sanitizers object, on this input, to\n{}", fault.text)?;
    }
    if failure.last_passes_alone {
        paragraph(out, "The last maze passes alone. It fails only after what comes before it.")?;
    }
    if !findings.iter().any(|finding| finding.is_cause) {
        let advice = endless_advice(trial, fault).filter(|_| failure.mistake.is_none());
        write_routes(out, trial, advice)?;
    }
    for Finding { name, text, .. } in findings {
        paragraph(out, &format!("Finding: {name}\n{text}"))?;
    }
    if let Some(mistake) = failure.mistake {
        paragraph(out, &format!("Likely mistake: {}\n{}", mistake.name, mistake.advice))?;
    }
    Ok(())
}

fn headline(trial: &Trial) -> String {
    let limits = trial.limits;
    match (trial.verdict, trial.run.end) {
        (Verdict::RuntimeError, Ok(status)) => format!("runtime error, {}", describe(status)),
        (Verdict::RuntimeError, _) => {
            "runtime error, it started too many processes or threads".to_owned()
        }
        (Verdict::TimeLimit, _) => {
            format!("time limit exceeded, still running after {} s", limits.time.as_secs_f64())
        }
        (Verdict::MemoryLimit, _) => {
            format!("memory limit exceeded, it needs over {} MiB", limits.memory >> 20)
        }
        (_, Err(Exceeded::Files)) => "output limit exceeded, it wrote too much to files".to_owned(),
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

/// What to say of a run on a tiny maze, if it is known to have gone on without end.
fn endless_advice(trial: &Trial, fault: Option<&Fault>) -> Option<&'static str> {
    if !matches!(&trial.cases[..], [only] if only.area() <= TINY) {
        None
    } else if trial.has_overflowed_stack() || fault.is_some_and(|fault| fault.is_endless) {
        Some(
            "On so small a maze, a full stack means that a function calls itself without end. Either it goes \
            round in a circle, or it goes on after E for lack of a `return`. Follow it by hand, beside the right walk.",
        )
    } else if trial.verdict == Verdict::TimeLimit && fault.is_none() {
        Some(
            "A hang on so small a maze is usually a search or a walk that never ends. Follow yours by hand, \
            beside the right one.",
        )
    } else {
        None
    }
}

fn write_routes(out: &mut impl Write, trial: &Trial, advice: Option<&str>) -> Result<()> {
    let (index, wrong) = match (trial.first_wrong(), advice) {
        (_, Some(advice)) => {
            paragraph(out, advice)?;
            (0, vec![Walk::Left, Walk::Right])
        }
        (Some((index, right)), _) if trial.answers().is_some() => {
            let walks = Walk::CONTEST.into_iter().zip(right);
            (index, walks.filter_map(|(walk, is_right)| (!is_right).then_some(walk)).collect())
        }
        _ => return Ok(()),
    };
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
