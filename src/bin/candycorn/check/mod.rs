//! `candycorn check`: run someone's program, shrink its failure and name its mistake.

mod case;
mod child;
mod evidence;
mod explain;
mod export;
mod mistakes;
mod shrink;
mod suite;
mod trial;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use crate::interrupt::Interrupt;
use crate::output::Output;
use crate::progress::Progress;
use crate::{report, values};
use explain::Finding;
use trial::{Judge, Verdict};

#[derive(clap::Args)]
#[command(after_help = "\
The program runs with your rights. This is no sandbox.

Examples:
  candycorn check -- ./a.out                              Test a compiled solution
  candycorn check --time-limit 5 -- python3 solution.py   Give a slow one more time
  candycorn check --export tests                          Write the tests as files")]
pub struct Args {
    /// The program and its arguments, such as ./a.out or python3 solution.py
    #[arg(value_name = "PROGRAM", trailing_var_arg = true, required_unless_present = "export")]
    program: Vec<OsString>,

    /// The seed of the random mazes
    #[arg(long, value_name = "N", default_value_t = 3083, value_parser = values::whole::<u64>)]
    seed: u64,

    /// How many inputs of 100 random mazes follow the designed ones
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = values::whole::<u32>)]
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

pub fn run(args: &Args) -> Result<()> {
    if let Some(folder) = &args.export {
        return export::export(folder, args.seed, args.rounds);
    }
    let interrupt = Interrupt::catch()?;
    let finding = examine(args, &interrupt);
    interrupt.obey()?;
    let finding = finding?;

    let mut out = Output::stdout();
    let printed = match args.to {
        Form::Plain => finding.write_plain(&mut out),
        Form::Json => finding.write_json(&mut out),
    };
    // A reader who closes the pipe changes neither the verdict nor the files.
    let printed = printed.and_then(|()| out.commit());
    if let Finding::Failed { .. } = finding {
        report::negative_verdict();
    }
    match (&finding, &args.save_dir) {
        (Finding::Failed { trial, .. }, Some(folder)) => {
            export::save(folder, "failing", &trial.cases)?;
            report::note(&format!("saved failing.in and failing.ans in {}", folder.display()));
        }
        (Finding::Passed { .. }, Some(folder)) if folder.join("failing.in").exists() => {
            report::note(&format!("failing.in in {} is from an earlier run", folder.display()));
        }
        _ => {}
    }
    printed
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
        let (mut trial, mut repeats) = (first.clone(), judge.repeat(&first)?);
        let (mut is_smallest, mut last_passes_alone, mut mistake) = (true, false, None);
        if !repeats.is_flaky() {
            (trial, is_smallest) = shrink::shrink(&mut judge, first)?;
            repeats = judge.repeat(&trial)?;
        }
        if !repeats.is_flaky() {
            progress.say("looking for the mistake; inputs passed");
            if let [_, .., last] = &trial.cases[..] {
                last_passes_alone = judge.run(vec![last.clone()])?.verdict == Verdict::Accepted;
            }
            mistake =
                mistakes::diagnose(&mut evidence::Evidence::new(&mut judge, &trial, args.seed))?;
        }
        return Ok(Finding::Failed { trial, repeats, is_smallest, last_passes_alone, mistake });
    }
    Ok(Finding::Passed { mazes, runs, spacing_differs })
}
