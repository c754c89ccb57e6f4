//! `candycorn check --class`: a row for each submission in a folder.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use candycorn::printable;
use serde_json::Value;

use super::examine::{Conclusion, Examiner, Report};
use super::marks::Marks;
use super::source::{Submission, Unfit};
use super::summary::{ReportFormat, Summary};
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
    /// These are `None` where there is no verdict.
    left: Option<usize>,
    right: Option<usize>,
    shortest: Option<usize>,
}

impl Row {
    fn new(submission: String, report: &Result<Report>) -> Self {
        let summary = report.as_ref().map_or_else(Summary::of_error, Summary::of);
        let marks = summary
            .verdict
            .map(|_| report.as_ref().ok().and_then(|it| it.marks).unwrap_or_default());
        let count = |column: fn(Marks) -> usize| marks.map(column);
        Self {
            submission,
            summary,
            left: count(|it| it.left),
            right: count(|it| it.right),
            shortest: count(|it| it.shortest),
        }
    }
}

/// The entries of `folder` in order, less those that are hidden, and the folder for reports.
pub fn submissions(folder: &Path, save_dir: Option<&Path>) -> Result<Vec<PathBuf>> {
    let listing = fs::read_dir(folder)
        .with_context(|| format!("cannot read the folder {}", folder.display()))?;
    let mut paths = listing.map(|it| Ok(it?.path())).collect::<Result<Vec<PathBuf>>>()?;
    let is_ours = |path: &Path| {
        path.is_dir()
            && save_dir.is_some_and(|ours| same_file::is_same_file(ours, path).unwrap_or(false))
    };
    ensure!(
        !is_ours(folder),
        "the reports would be taken for submissions; give --save-dir another folder"
    );
    let is_hidden =
        |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX";
    paths.retain(|path| !path.file_name().is_some_and(is_hidden) && !is_ours(path));
    paths.sort();
    ensure!(!paths.is_empty(), "{} has no submissions", folder.display());
    Ok(paths)
}

fn examine(path: &Path, examiner: &Examiner<'_>) -> Result<Report> {
    // A link could lead to a classmate's work, or to any file of the teacher's.
    let kind = path.symlink_metadata()?.file_type();
    ensure!(
        kind.is_file() || kind.is_dir(),
        Unfit("it is a link or a device; put a copy in its place".into())
    );
    let built =
        examiner.settings.sharing(|| examiner.builder.build(Submission::read(path)?, &[]))?;
    examiner.submission(built, &Progress::hidden())
}

pub fn mark(
    submissions: &[PathBuf],
    examiner: &Examiner<'_>,
    threads: &Threads,
    form: ReportFormat,
    save_dir: Option<&Path>,
) -> Result<()> {
    let (progress, mut rows) =
        (Progress::new(Some(submissions.len() as u64), "submissions marked"), Vec::new());
    let work =
        |path: &PathBuf| (path.file_name().unwrap_or_default().to_owned(), examine(path, examiner));
    threads.in_order(submissions.iter(), work, |(name, report)| {
        ensure!(!examiner.settings.runner.interrupt.has_come(), "interrupted");
        match &report {
            Ok(Report { conclusion: Conclusion::Passed { .. }, .. }) => {}
            Err(error) if !error.is::<Unfit>() => {
                progress.aside(|| {
                    report::trouble(&format!("no verdict for {}: {error:#}", name.display()))
                });
            }
            _ => report::negative_verdict(),
        }
        // The marking goes on even if this report cannot be saved.
        if let Some(Err(error)) = save_dir.map(|it| save(&it.join(&name), &report)) {
            progress.aside(|| report::fatal(&error));
        }
        rows.push(Row::new(name.to_string_lossy().into_owned(), &report));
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
    if let Ok(Report { conclusion: Conclusion::Failed(failure), .. }) = report {
        export::save(folder, "failing", &failure.trial.cases)?;
    }
    out.commit()
}

fn write(out: &mut Output, rows: &[Row], form: ReportFormat) -> Result<()> {
    let header =
        ["submission", "verdict", "diagnosis", "findings", "note", "left", "right", "shortest"];
    let cells = |Row { submission, summary, left, right, shortest }: &Row| {
        let findings: Vec<&str> = summary.findings.iter().map(|finding| finding.name).collect();
        let (verdict, diagnosis) =
            (summary.verdict.unwrap_or_default(), summary.diagnosis.unwrap_or_default());
        let texts =
            [submission, verdict, diagnosis, &findings.join(" "), &summary.note()].map(printable);
        let marks =
            [left, right, shortest].map(|count| count.map(|it| it.to_string()).unwrap_or_default());
        [&texts[..], &marks].concat()
    };
    let lines =
        || std::iter::once(header.map(str::to_owned).to_vec()).chain(rows.iter().map(cells));
    match form {
        ReportFormat::Plain => {
            // People read the marks beside the verdict, and the long note last.
            let reordered = |mut line: Vec<String>| {
                line[2..].rotate_right(3);
                line
            };
            table::write(out, || lines().map(reordered), |column| !(2..5).contains(&column))?;
        }
        ReportFormat::Csv => lines().try_for_each(|line| {
            records::write_row(&mut *out, line.into_iter().map(Value::from))
        })?,
        ReportFormat::Json => {
            rows.iter().try_for_each(|row| records::write_json(&mut *out, row))?
        }
    }
    Ok(())
}
