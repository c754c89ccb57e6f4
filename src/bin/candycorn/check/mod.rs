//! `candycorn check`: run someone's program, shrink its failure and name its mistake.

mod case;
mod child;
mod class;
mod evidence;
mod examine;
mod excerpt;
mod explain;
mod export;
mod findings;
mod mistakes;
mod program;
mod sanitizer;
mod shrink;
mod sizes;
mod suite;
mod summary;
mod trial;
mod usage;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::RwLock;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::interrupt::Interrupt;
use crate::output::{Output, records};
use crate::progress::Progress;
use crate::threads::Threads;
use crate::{report, values};
use examine::Outcome;
use summary::{Form, Summary};
use trial::Settings;

#[derive(clap::Args)]
#[command(after_help = "\
The program runs with your rights. This is no sandbox.

Examples:
  candycorn check solution.cpp                            Compile a solution, and test it
  candycorn check -- ./a.out                              Test one that is compiled
  candycorn check --class homework --to csv               Mark every submission in a folder
  candycorn check --time-limit 5 -- python3 solution.py   Give a slow one more time
  candycorn check --export tests                          Write the tests as files")]
pub struct Args {
    /// A source file in C, C++, Java, Rust or Python, or a program and its arguments
    #[arg(value_name = "PROGRAM", trailing_var_arg = true, required_unless_present_any = ["export", "class"])]
    program: Vec<OsString>,

    /// Mark each submission in this folder: a source file, a program, or a folder that holds one
    #[arg(long, value_name = "DIR", conflicts_with_all = ["program", "export"])]
    class: Option<PathBuf>,

    /// The seed of the random mazes
    #[arg(long, value_name = "N", default_value_t = 3083, value_parser = values::whole::<u64>)]
    seed: u64,

    /// How many inputs of 100 random mazes follow the designed ones
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = values::whole::<u32>)]
    rounds: u32,

    /// The time that one run may take
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = parse_seconds)]
    time_limit: Duration,

    /// Save a failing input and its right answers here, as failing.in and failing.ans; for a class, each one's report too
    #[arg(long, value_name = "DIR")]
    save_dir: Option<PathBuf>,

    /// The form of the report
    #[arg(long, value_name = "FORM", default_value = "plain")]
    to: Form,

    /// Run nothing, and write the whole test set here as numbered .in and .ans files
    #[arg(long, value_name = "DIR", conflicts_with_all = ["program", "save_dir", "to", "time_limit"])]
    export: Option<PathBuf>,

    #[command(flatten)]
    threads: Threads,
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
    let settings = Settings {
        seed: args.seed,
        rounds: args.rounds,
        limit: args.time_limit,
        interrupt: Interrupt::catch()?,
        cpu_lock: (args.class.is_some() && args.threads.count() > 1).then(RwLock::default),
    };
    let result = match &args.class {
        Some(folder) => {
            class::mark(folder, &settings, &args.threads, args.to, args.save_dir.as_deref())
        }
        None => check_one(args, &settings),
    };
    settings.interrupt.obey()?;
    result
}

fn check_one(args: &Args, settings: &Settings) -> Result<()> {
    ensure!(args.to != Form::Csv, "--to csv is for --class; for one program, give --to json");
    usage::warn(&args.program);
    let progress = Progress::new(Some(suite::length(args.rounds)), "inputs passed");
    let report = settings.examine(&args.program, &progress)?;
    drop(progress);

    let mut out = Output::stdout();
    let printed = if args.to == Form::Json {
        if let Outcome::Passed { spacing_differs: true, .. } = report.outcome {
            report::note(explain::SPACING_NOTE);
        }
        records::write_json(&mut out, &Summary::of(&report)).map_err(Into::into)
    } else {
        explain::write(&mut out, &report)
    };
    // A reader who closes the pipe changes neither the verdict nor the files.
    let printed = printed.and_then(|()| out.commit());
    if !matches!(report.outcome, Outcome::Passed { .. }) {
        report::negative_verdict();
    }
    match (&report.outcome, &args.save_dir) {
        (Outcome::Failed(failure), Some(folder)) => {
            export::save(folder, "failing", &failure.trial.cases)?;
            report::note(&format!("saved failing.in and failing.ans in {}", folder.display()));
        }
        (_, Some(folder)) if folder.join("failing.in").exists() => {
            report::note(&format!("failing.in in {} is from an earlier run", folder.display()));
        }
        _ => {}
    }
    printed
}
