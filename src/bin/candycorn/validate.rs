//! `candycorn validate`.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use candycorn::{Error, printable};

use crate::input::{FileArgs, is_standard};
use crate::output::ending;
use crate::report;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  candycorn validate test.in     List each breach with its line and column
  candycorn validate tests       Check a whole test set, and pass over its .ans files")]
pub struct Args {
    #[command(flatten)]
    paths: FileArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let is_wanted = |path: &PathBuf| args.paths.files.contains(path) || !is_beside_inputs(path);
    let paths = args.paths.expand();
    ensure!(paths.is_empty() || paths.iter().any(is_wanted), "there are answers, but no inputs");
    for path in paths.into_iter().filter(is_wanted) {
        check(&path).context("cannot write the verdict")?;
    }
    Ok(())
}

/// Whether a file in a folder is one of a test set's answers, or a problem package's other parts.
fn is_beside_inputs(path: &Path) -> bool {
    let is_in_package = || path.ancestors().any(|folder| folder.join("problem.yaml").is_file());
    ending(path) == "ans" || ending(path) != "in" && is_in_package()
}

/// Fails only if the output does.
fn check(path: &Path) -> io::Result<()> {
    let file = path.to_string_lossy();
    let (label, mut out) = (report::label(&file), BufWriter::new(io::stdout().lock()));
    let mut is_valid = true;
    let list = |breach: Error| {
        is_valid = false;
        report::negative_verdict();
        let (line, column) = breach.place().map_or((1, 1), |place| (place.line(), place.column()));
        writeln!(out, "{label}:{line}:{column}: {}", printable(breach.message()))
    };
    let mazes = if is_standard(path) {
        candycorn::validate(io::stdin(), list)
    } else {
        File::open(path).map_err(Error::from).and_then(|file| candycorn::validate(file, list))
    };
    // If it was the output that failed, it fails here again.
    out.flush()?;
    match mazes {
        Ok(1) if is_valid => writeln!(out, "{label}: valid, 1 maze")?,
        Ok(mazes) if is_valid => writeln!(out, "{label}: valid, {mazes} mazes")?,
        Ok(_) => {}
        Err(error) => report::error(&file, None, &error),
    }
    out.flush()
}
