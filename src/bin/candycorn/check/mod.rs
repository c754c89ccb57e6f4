//! `candycorn check`: run someone's program, shrink its failure and name its mistake.

mod case;
mod child;
mod evidence;
mod explain;
mod mistakes;
mod shrink;
mod suite;
mod trial;

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::interrupt::Interrupt;
use crate::output::Output;
use crate::progress::Progress;
use crate::report::{self, Status};
use explain::Finding;
use trial::{Judge, Verdict};

#[derive(clap::Args)]
#[command(after_help = "The program runs with your rights. This is no sandbox.")]
pub struct Args {
    /// The program and its arguments, such as ./a.out or python3 solution.py
    #[arg(value_name = "PROGRAM", trailing_var_arg = true, required_unless_present = "export")]
    program: Vec<OsString>,

    /// The seed of the random mazes
    #[arg(long, value_name = "N", default_value_t = 3083)]
    seed: u64,

    /// How many inputs of 100 random mazes follow the designed ones
    #[arg(long, value_name = "N", default_value_t = 50)]
    rounds: u32,

    /// The time that one run may take
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = parse_seconds)]
    time_limit: Duration,

    /// Save a failing input and its right answers here, as failing.in and failing.ans
    #[arg(long, value_name = "DIR")]
    save_dir: Option<PathBuf>,

    /// The form of the report
    #[arg(long, value_name = "FORM", default_value = "plain")]
    to: Form,

    /// Run nothing, and write the whole test set here as numbered .in and .ans files
    #[arg(long, value_name = "DIR", conflicts_with_all = ["program", "save_dir", "to", "time_limit"])]
    export: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Form {
    /// For people
    Plain,
    /// One object with verdict, input, expected, actual and diagnosis
    Json,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse::<f64>().ok();
    let seconds = seconds.filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected seconds from 0.001 to 86400, such as 2 or 0.5")
}

pub fn run(args: &Args) -> Result<Status> {
    if let Some(folder) = &args.export {
        return export(args, folder);
    }
    let interrupt = Interrupt::catch()?;
    let finding = examine(args, &interrupt);
    interrupt.obey()?;
    let finding = finding?;

    let mut out = Output::create(None, &[])?;
    let printed = match args.to {
        Form::Plain => finding.write_plain(&mut out),
        Form::Json => finding.write_json(&mut out),
    };
    match printed.and_then(|()| out.commit()) {
        Err(error) if !report::is_closed_pipe(&error) => return Err(error),
        _ => {}
    }
    let Finding::Failed { trial, .. } = &finding else { return Ok(Status::Done) };
    if let Some(folder) = &args.save_dir {
        save(folder, "failing", &trial.cases)?;
        report::note(&format!("saved failing.in and failing.ans in {}", folder.display()));
    }
    Ok(Status::Negative)
}

fn examine(args: &Args, interrupt: &Interrupt) -> Result<Finding> {
    let inputs = suite::inputs(args.seed, args.rounds);
    let progress = Progress::new(Some(suite::length(args.rounds)), "inputs passed");
    let mut judge = Judge::new(&args.program, args.time_limit, interrupt, &progress);
    let (mut mazes, mut runs, mut spacing_differs) = (0, 0, false);
    for cases in inputs {
        let first = judge.run(cases?)?;
        if first.verdict == Verdict::Accepted {
            (mazes, runs) = (mazes + first.cases.len(), runs + 1);
            spacing_differs |= first.spacing_differs();
            progress.advance(1);
            continue;
        }
        progress.say("shrinking a failure; inputs passed");
        let (mut trial, mut record) = (first.clone(), judge.repeat(&first)?);
        let (mut is_smallest, mut last_passes_alone, mut mistake) = (true, false, None);
        if !record.is_flaky() {
            (trial, is_smallest) = shrink::shrink(&mut judge, first)?;
            record = judge.repeat(&trial)?;
        }
        if !record.is_flaky() {
            progress.say("looking for the mistake; inputs passed");
            if let [_, .., last] = &trial.cases[..] {
                last_passes_alone = judge.run(vec![last.clone()])?.verdict == Verdict::Accepted;
            }
            mistake =
                mistakes::diagnose(&mut evidence::Evidence::new(&mut judge, &trial, args.seed))?;
        }
        return Ok(Finding::Failed { trial, record, is_smallest, last_passes_alone, mistake });
    }
    Ok(Finding::Passed { mazes, runs, spacing_differs })
}

fn save(folder: &Path, stem: &str, cases: &[case::Case]) -> Result<()> {
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    for (ending, text) in [("in", case::input(cases)), ("ans", case::answers(cases))] {
        let mut out = Output::create(Some(&folder.join(format!("{stem}.{ending}"))), &[])?;
        out.write_all(text.as_bytes())?;
        out.commit()?;
    }
    Ok(())
}

fn export(args: &Args, folder: &Path) -> Result<Status> {
    let count = suite::length(args.rounds);
    let (digits, progress) =
        (count.to_string().len().max(3), Progress::new(Some(count), "inputs written"));
    for (number, cases) in (1..).zip(suite::inputs(args.seed, args.rounds)) {
        save(folder, &format!("{number:0digits$}"), &cases?)?;
        progress.advance(1);
    }
    drop(progress);
    report::note(&format!("wrote {count} pairs of .in and .ans files in {}", folder.display()));
    Ok(Status::Done)
}
