//! `candycorn convert`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use candycorn::{Entry, Format, Unit};

use crate::input::{Inputs, Job, Need, Picker, ReadArgs};
use crate::output::{self, MazeFile, Output, Series};
use crate::{report, values};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  candycorn convert maze.png --to lines   See what was read from a picture
  candycorn convert drafts -o all.txt     Put a folder's mazes in one file
  candycorn convert maze.txt -o test.in   Make contest input")]
pub struct Args {
    /// The format to write
    #[arg(long, value_name = "FORMAT", required_unless_present = "output")]
    #[arg(value_parser = values::written_format())]
    to: Option<Format>,

    /// Write to this file; without --to, it ends in .in, .txt, .json, .npy, .maz or .png; {} in it makes a file a maze
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    input: ReadArgs,
}

impl Args {
    fn format(&self, unit: Unit) -> Result<Format> {
        match self.to {
            Some(format) => Ok(format),
            None => Ok(Format::for_path(self.output.clone().unwrap_or_default(), unit)?),
        }
    }
}

pub fn run(args: &Args) -> Result<()> {
    let (path, inputs) = (args.output.as_deref(), Inputs::new(&args.input));
    MazeFile::check_destination(args.format(Unit::Squares)?, path)?;
    if let Some(series) = Series::of(path, &inputs.read_files) {
        return series.for_each(
            &Picker { inputs, need: Need::Layouts, number: None },
            |_, entry, out| {
                let mut file = MazeFile::new(out, args.format(entry.layout().unit())?, Some(1));
                file.write(&entry)?;
                file.commit()
            },
        );
    }
    // The first maze's unit picks the format of a `.txt`.
    let (mut out, mut file) = (Some(Output::create(path, &inputs.read_files)?), None);
    for mut batch in inputs.jobs(Need::Layouts).map(Job::read) {
        batch.report();
        for entry in &batch.entries {
            if let Some(out) = out.take() {
                file = Some(MazeFile::new(out, args.format(entry.layout().unit())?, None));
            }
            if let Some(file) = &mut file {
                write(file, &batch.file, entry, inputs.keeps_going())?;
            }
        }
    }
    let Some(file) = file.filter(|file| !file.is_empty()) else {
        ensure!(report::has_trouble(), "no maze in the input");
        return Ok(());
    };
    if output::file(path).is_none_or(|path| inputs.may_save(path)) {
        file.commit()?;
    }
    Ok(())
}

fn write(file: &mut MazeFile, source: &str, entry: &Entry, keeps_going: bool) -> Result<()> {
    match file.write(entry) {
        Ok(()) => report::missing_ends(source, entry),
        Err(error) if error.io().is_some() => return Err(error.into()),
        Err(error) if keeps_going => report::error(source, Some(entry.number()), &error),
        Err(error) => return Err(error).with_context(|| report::about(source, entry)),
    }
    Ok(())
}
