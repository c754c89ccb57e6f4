//! `candycorn convert`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use candycorn::{Entry, Unit};

use crate::input::{Input, Work};
use crate::output::{self, MazeFile, Output, Target};
use crate::report::{self, Status};

#[derive(clap::Args)]
pub struct Args {
    /// The format to write
    #[arg(long, value_name = "FORMAT", required_unless_present = "output")]
    to: Option<Target>,

    /// Write to this file; without --to, it ends in .in, .txt, .maz or .png
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    input: Input,
}

impl Args {
    fn target(&self, unit: Unit) -> Result<Target> {
        self.to
            .map_or_else(|| Target::of_ending(&self.output.clone().unwrap_or_default(), unit), Ok)
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let path = args.output.as_deref();
    if args.target(Unit::Squares)?.is_binary() {
        Output::check_binary(path)?;
    }
    let (mut out, mut file) = (Some(Output::create(path, &args.input.files)?), None);
    let mut status = Status::Done;
    for batch in args.input.batches(Work::Layouts) {
        status = status.max(batch.report());
        for entry in &batch.entries {
            if let Some(out) = out.take() {
                file = Some(MazeFile::new(out, args.target(entry.layout().unit())?, None));
            }
            file.iter_mut().try_for_each(|file| write(file, &batch.file, entry))?;
        }
    }
    // A file with some of the mazes missing would pass for the whole.
    match (file, output::file(path)) {
        (Some(_), Some(path)) if status != Status::Done => {
            report::note(&format!("{} was not written", path.display()))
        }
        (Some(file), _) => file.commit()?,
        (None, _) if status == Status::Done => anyhow::bail!("no maze in the input"),
        (None, _) => {}
    }
    Ok(status)
}

fn write(file: &mut MazeFile, source: &str, entry: &Entry) -> Result<()> {
    match file.write(entry) {
        Err(error) if error.io().is_some() => return Err(error.into()),
        written => written.with_context(|| report::about(source, entry))?,
    }
    report::missing_ends(source, entry);
    Ok(())
}
