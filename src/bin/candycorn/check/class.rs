//! `candycorn check --class`: a row for each submission in a folder.

use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use candycorn::printable;
use serde_json::Value;
use walkdir::WalkDir;

use super::examine::{Outcome, Report};
use super::program::{Language, is_executable};
use super::summary::{Form, Summary};
use super::trial::Settings;
use super::{explain, export};
use crate::input::ReadFiles;
use crate::output::{Output, records, table};
use crate::progress::Progress;
use crate::report;
use crate::threads::Threads;

#[derive(serde::Serialize)]
struct Row {
    submission: String,
    #[serde(flatten)]
    summary: Summary,
}

fn is_hidden(name: &std::ffi::OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// The program of a submission, which is a file, or a folder that holds one.
fn program_of(submission: &Path) -> Result<OsString> {
    let found = WalkDir::new(submission)
        .into_iter()
        .filter_entry(|it| it.depth() == 0 || !is_hidden(it.file_name()));
    let files: Vec<PathBuf> =
        found.filter_map(|it| Some(it.ok()?.into_path())).filter(|it| it.is_file()).collect();
    let mut programs: Vec<&PathBuf> =
        files.iter().filter(|it| Language::of(it).is_some()).collect();
    if programs.is_empty() {
        programs.extend(files.iter().filter(|it| is_executable(it)));
    }
    match programs[..] {
        [only] => Ok(std::path::absolute(only)?.into()),
        [] => bail!("it is no program, nor source code in C, C++, Java, Rust or Python"),
        _ => bail!("it has {} programs, and must have one", programs.len()),
    }
}

pub fn mark(
    folder: &Path,
    settings: &Settings,
    threads: &Threads,
    form: Form,
    save_dir: Option<&Path>,
) -> Result<()> {
    let listing = fs::read_dir(folder)
        .with_context(|| format!("cannot read the folder {}", folder.display()))?;
    let mut submissions = listing.map(|it| Ok(it?.path())).collect::<Result<Vec<PathBuf>>>()?;
    let is_ours = |path: &Path| {
        save_dir.is_some_and(|ours| same_file::is_same_file(ours, path).unwrap_or(false))
    };
    ensure!(
        !is_ours(folder),
        "the reports would be taken for submissions; give --save-dir another folder"
    );
    submissions.retain(|path| !path.file_name().is_some_and(is_hidden) && !is_ours(path));
    submissions.sort();
    ensure!(!submissions.is_empty(), "{} has no submissions", folder.display());
    report::note("this is no sandbox: each submission runs with your rights");

    let (progress, mut rows) =
        (Progress::new(Some(submissions.len() as u64), "submissions marked"), Vec::new());
    let examine = |path: &PathBuf| {
        let report =
            program_of(path).and_then(|program| settings.examine(&[program], &Progress::hidden()));
        (path.file_name().unwrap_or_default().to_owned(), report)
    };
    threads.in_order(submissions.iter(), examine, |(name, report)| {
        ensure!(!settings.interrupt.has_come(), "interrupted");
        if !report.as_ref().is_ok_and(|it| matches!(it.outcome, Outcome::Passed { .. })) {
            report::negative_verdict();
        }
        // The marking goes on even if this report cannot be saved.
        if let Some(Err(error)) = save_dir.map(|it| save(&it.join(&name), &report)) {
            progress.aside(|| report::fatal(&error));
        }
        let summary = report.map_or_else(|error| Summary::of_error(&error), |it| Summary::of(&it));
        rows.push(Row { submission: name.to_string_lossy().into_owned(), summary });
        progress.advance(1);
        Ok(())
    })?;
    drop(progress);
    let mut out = Output::stdout();
    write(&mut out, &rows, form)?;
    out.commit()
}

fn save(folder: &Path, report: &Result<Report>) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let mut out = Output::create(Some(&folder.join("report.txt")), &ReadFiles::default())?;
    match report {
        Ok(report) => {
            explain::write(&mut anstream::StripStream::new(&mut out as &mut dyn Write), report)?
        }
        Err(error) => writeln!(out, "Not run: {}", printable(&format!("{error:#}")))?,
    }
    if let Ok(Report { outcome: Outcome::Failed(failure), .. }) = report {
        export::save(folder, "failing", &failure.trial.cases)?;
    }
    out.commit()
}

fn write(out: &mut Output, rows: &[Row], form: Form) -> Result<()> {
    let header =
        ["submission", "verdict", "diagnosis", "findings", "note"].map(str::to_owned).to_vec();
    let cells = |Row { submission, summary }: &Row| {
        let findings: Vec<&str> = summary.findings.iter().map(|finding| finding.name).collect();
        let texts = [
            submission,
            summary.verdict,
            summary.diagnosis.unwrap_or_default(),
            &findings.join(" "),
            &summary.note(),
        ];
        texts.map(printable).to_vec()
    };
    let lines = || std::iter::once(header.clone()).chain(rows.iter().map(cells));
    match form {
        Form::Plain => table::write(out, lines, |_| true)?,
        Form::Csv => lines().try_for_each(|line| {
            records::write_row(&mut *out, line.into_iter().map(Value::from))
        })?,
        Form::Json => rows.iter().try_for_each(|row| records::write_json(&mut *out, row))?,
    }
    Ok(())
}
