//! `candycorn validate`.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::report::{self, Status};

#[derive(clap::Args)]
pub struct Args {
    /// Files in the contest's format; none, or -, is standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Result<Status> {
    let mut status = Status::Done;
    let outcome = args.files.iter().try_for_each(|path| check(path, &mut status));
    match outcome.context("cannot write the verdict") {
        Err(error) if !report::is_closed_pipe(&error) => Err(error),
        _ => Ok(status),
    }
}

/// Fails only if the output does.
fn check(path: &Path, status: &mut Status) -> io::Result<()> {
    let file = path.to_string_lossy();
    let (label, mut out) = (report::label(&file), BufWriter::new(io::stdout().lock()));
    let source: io::Result<Box<dyn Read>> = if file == "-" {
        Ok(Box::new(io::stdin()))
    } else {
        File::open(path).map(|file| Box::new(file) as _)
    };
    let mut valid = true;
    let mazes = source.map_err(Into::into).and_then(|source| {
        candycorn::validate(source, |breach| {
            valid = false;
            *status = Status::Negative.max(*status);
            let (line, column) =
                breach.place().map_or((1, 1), |place| (place.line(), place.column()));
            writeln!(out, "{label}:{line}:{column}: {}", candycorn::printable(breach.message()))
        })
    });
    // If it was the output that failed, it fails here again.
    out.flush()?;
    match mazes {
        Ok(1) if valid => writeln!(out, "{label}: valid, 1 maze")?,
        Ok(mazes) if valid => writeln!(out, "{label}: valid, {mazes} mazes")?,
        Ok(_) => {}
        Err(error) => *status = report::error(&file, &error),
    }
    out.flush()
}
