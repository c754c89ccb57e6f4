//! `candycorn check`: run someone's program, shrink its failure and name its mistake.

mod case;
mod class;
mod evidence;
mod examine;
mod excerpt;
mod explain;
mod export;
mod findings;
mod marks;
mod mistakes;
mod package;
mod process;
mod sanitizer;
mod shrink;
mod sizes;
mod source;
mod suite;
mod summary;
mod trial;
mod usage;
mod variations;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::RwLock;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::interrupt::Interrupt;
use crate::output::{Output, ending, records};
use crate::progress::Progress;
use crate::threads::Threads;
use crate::values::quoted;
use crate::{report, values};
use examine::{Conclusion, Examiner, Report};
pub use process::serve_if_asked;
use process::{Launch, Limits, Runner};
use source::{Builder, Language, Submission, Unfit};
use summary::{ReportFormat, Summary};
use trial::Settings;

/// The bytes that one run may write to files.
const FILES_LIMIT: u64 = 16 << 20;

#[derive(clap::Args)]
#[command(after_help = "\
On Linux, source code and the submissions of a class are confined to a folder of their own.
Any other command runs as you typed it, with your rights.

Examples:
  candycorn check solution.cpp                            Compile a solution, and test it
  candycorn check -- ./a.out                              Test one that is compiled
  candycorn check --class homework --to csv               Mark every submission in a folder
  candycorn check --time-limit 5 -- python3 solution.py   Give a slow one more time
  candycorn check --export tests                          Write the tests as files")]
pub struct Args {
    /// A source file in C, C++, Java, Rust or Python, a folder or zip of such files, or a command and its arguments
    #[arg(value_name = "PROGRAM", trailing_var_arg = true, required_unless_present_any = ["export", "class"])]
    program: Vec<OsString>,

    /// Mark each submission in this folder: a source file, a program, a folder or a zip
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

    /// The memory that one run may take, in MiB, or as in 1G; enforced on Linux
    #[arg(long, value_name = "MIB", default_value = "512", value_parser = parse_mebibytes)]
    memory_limit: u64,

    /// Let the programs do whatever you can do, such as change your files
    #[arg(long)]
    unconfined: bool,

    /// Save a failing input and its right answers here, as failing.in and failing.ans; for a class, each one's report too
    #[arg(long, value_name = "DIR")]
    save_dir: Option<PathBuf>,

    /// The form of the report
    #[arg(long, value_name = "FORM", default_value = "plain")]
    to: ReportFormat,

    /// Run nothing, and write the whole test set here as numbered .in and .ans files
    #[arg(long, value_name = "DIR", conflicts_with_all = ["program", "save_dir", "to", "unconfined"])]
    export: Option<PathBuf>,

    /// Make the export a problem package for DOMjudge or Kattis, with a statement, limits and a solution
    #[arg(long, requires = "export", conflicts_with_all = ["program", "class"])]
    package: bool,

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

/// Gives bytes.
fn parse_mebibytes(text: &str) -> Result<u64, &'static str> {
    let (number, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let factor = match unit.trim().to_lowercase().as_str() {
        "" | "m" | "mb" | "mib" => 1,
        "g" | "gb" | "gib" => 1024,
        _ => 0,
    };
    let mebibytes = number.parse::<u64>().unwrap_or(0).saturating_mul(factor);
    let is_sound = (1..=1 << 20).contains(&mebibytes);
    is_sound
        .then_some(mebibytes << 20)
        .ok_or("expected whole mebibytes from 1 to 1048576, such as 256, or 2G")
}

pub fn run(args: &Args) -> Result<()> {
    let limits = Limits { time: args.time_limit, memory: args.memory_limit, files: FILES_LIMIT };
    if let Some(folder) = &args.export {
        return export::export(folder, args.seed, args.rounds, args.package.then_some(limits));
    }
    let interrupt = Interrupt::catch()?;
    // Every temporary file is gone by the time that this returns.
    let result = examine_all(args, limits, interrupt.clone());
    interrupt.obey()?;
    result
}

fn examine_all(args: &Args, limits: Limits, interrupt: Interrupt) -> Result<()> {
    let save_dir = args.save_dir.as_deref();
    let class = args.class.as_deref().map(|it| class::submissions(it, save_dir)).transpose()?;
    ensure!(
        class.is_some() || args.to != ReportFormat::Csv,
        "--to csv is for --class; for one program, give --to json"
    );
    usage::warn(&args.program);
    let submission = read_submission(&args.program)?;

    let mut runner = Runner::new(interrupt)?;
    if !args.unconfined && (class.is_some() || submission.is_some()) {
        let home = submission.as_ref().and_then(|_| std::path::absolute(&args.program[0]).ok());
        let private = [args.class.as_deref(), save_dir, home.as_deref().and_then(Path::parent)];
        match runner.confine(&Vec::from_iter(private.into_iter().flatten())) {
            Ok(()) => {}
            Err(why) if class.is_some() => bail!(
                "the submissions cannot be confined here: {why:#}; --unconfined runs them all the same, with your rights"
            ),
            Err(why) => report::warning(&format!(
                "the program runs with your rights, since it cannot be confined here: {why:#}"
            )),
        }
    }
    let cpu_lock = (class.is_some() && args.threads.count() > 1).then(RwLock::default);
    let settings = &Settings { seed: args.seed, rounds: args.rounds, limits, runner, cpu_lock };
    let examiner = Examiner {
        settings,
        builder: Builder::new(&settings.runner, limits),
        gives_marks: class.is_some(),
    };
    if let Some(submissions) = class {
        return class::mark(&submissions, &examiner, &args.threads, args.to, save_dir);
    }
    let progress = Progress::new(Some(suite::length(args.rounds)), "inputs passed");
    let report = match submission {
        Some(submission) => {
            let built = examiner.builder.build(submission, &args.program[1..]);
            built.and_then(|built| examiner.submission(built, &progress)).context("no verdict")
        }
        None => {
            let launch = Launch { command: &args.program, workplace: None };
            examiner
                .command(launch, &progress)
                .map_err(|it| usage::with_advice(it, args.program[0].as_ref()))
        }
    };
    drop(progress);
    print(args, &report?)
}

/// `None` if the words are a command to run as it is, or if there are none.
fn read_submission(words: &[OsString]) -> Result<Option<Submission>> {
    let Some(path) = words.first().map(Path::new) else { return Ok(None) };
    // A lone name with arguments is a command, even if a folder here has that name too.
    if path.is_dir() && (path.components().count() > 1 || words.len() == 1) {
        let advice = |error: anyhow::Error| match error.downcast::<Unfit>() {
            Ok(why) => anyhow::anyhow!(
                "{}: {why}; to mark a folder of submissions, give --class {}",
                path.display(),
                quoted(&words[0])
            ),
            Err(error) => error,
        };
        return Submission::read(path).map(Some).map_err(advice);
    }
    let submission = match Language::of(path) {
        _ if ending(path) == "zip" => Submission::read(path),
        Some(language) if !usage::is_command(path) => Submission::around(path, language),
        _ => return Ok(None),
    };
    submission.map(Some).with_context(|| format!("cannot test {}", path.display()))
}

fn print(args: &Args, report: &Report) -> Result<()> {
    let mut out = Output::stdout();
    let printed = if args.to == ReportFormat::Json {
        if let Conclusion::Passed { spacing_differs: true, .. } = report.conclusion {
            report::note(explain::SPACING_NOTE);
        }
        records::write_json(&mut out, &Summary::of(report)).map_err(Into::into)
    } else {
        explain::write(&mut out, report)
    };
    // A reader who closes the pipe changes neither the verdict nor the files.
    let printed = printed.and_then(|()| out.commit());
    if !matches!(report.conclusion, Conclusion::Passed { .. }) {
        report::negative_verdict();
    }
    match (&report.conclusion, &args.save_dir) {
        (Conclusion::Failed(failure), Some(folder)) => {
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
