//! `candycorn rank`.

mod listing;

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use candycorn::rank::{Key, Measure, Measures, Order};
use candycorn::{Counts, Entry, Unit};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use walkdir::WalkDir;

use crate::input::{Batch, Input, Work};
use crate::ordered::Threads;
use crate::output::{MazeFile, Output, Target};
use crate::progress::Progress;
use crate::report::{self, Status};
use listing::{Form, Listing};

#[derive(clap::Args)]
#[command(mut_arg("files", |files| files.help("Files of mazes, and folders of such files; none, or -, is standard input")))]
pub struct Args {
    /// Order by this, the largest first
    #[arg(long, value_name = "MEASURE", default_value = "wasted", value_parser = measure_parser())]
    by: Measure,

    /// Put the smallest first
    #[arg(long)]
    reverse: bool,

    /// List only the first N, and keep only those in memory
    #[arg(long, value_name = "N")]
    top: Option<NonZeroUsize>,

    /// Leave out mazes whose shortest count is under N
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    min_shortest: u64,

    /// Write the listed mazes, in order, to this file, which ends in .in, .txt, .maz or .png
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// The form of the list
    #[arg(long, value_name = "FORM", default_value = "table")]
    to: Form,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    input: Input,
}

fn measure_parser() -> impl TypedValueParser<Value = Measure> {
    let value = |measure: &Measure| {
        PossibleValue::new(measure.name())
            .aliases((*measure == Measure::DeadEnds).then_some("dead-ends"))
    };
    PossibleValuesParser::new(Measure::ALL.iter().map(value)).try_map(|name| {
        let found = Measure::ALL.iter().find(|measure| measure.name() == name.replace('-', "_"));
        found.copied().ok_or("no such measure")
    })
}

struct Ranked {
    key: Key,
    file: Arc<str>,
    entry: Entry,
    counts: Counts,
}

/// Keeps the best `top`. The sort is stable, so ties stay in input order.
fn keep_best(list: &mut Vec<Ranked>, top: usize) {
    list.sort_by_key(|ranked| ranked.key);
    list.truncate(top);
}

pub fn run(args: &Args) -> Result<Status> {
    let (files, mut status) = expand_folders(&args.input.files);
    let save = args.save.as_deref().map(|path| {
        Target::of_ending(path, Unit::Squares).and_then(|_| Output::create(Some(path), &files))
    });
    let save = save.transpose()?;

    let progress = Progress::new(None, "mazes ranked");
    let list = rank(args, &files, &progress, &mut status)?;
    // The file comes first, so that a reader who closes the pipe does not cost it.
    let saved = save
        .zip(args.save.as_deref())
        .map_or(Ok(()), |(out, path)| progress.aside(|| write_mazes(out, path, &list)));

    let mut measures = Vec::with_capacity(list.len());
    progress.say("measuring; mazes ranked");
    args.threads.in_order(
        list.chunks(64),
        |chunk| {
            chunk
                .iter()
                .flat_map(|ranked| Some(Measures::of(ranked.entry.maze().ok()?, ranked.counts)))
                .collect::<Vec<_>>()
        },
        |chunk| {
            measures.extend(chunk);
            progress.advance(0);
            Ok(())
        },
    )?;
    drop(progress);
    let mut out = Output::create(None, &[])?;
    let printed = Listing { list: &list, measures: &measures }
        .write(args.to, &mut out)
        .and_then(|()| out.flush());
    saved?;
    printed?;
    Ok(status)
}

/// Each folder's files in the order of their names, without hidden ones.
fn expand_folders(paths: &[PathBuf]) -> (Vec<PathBuf>, Status) {
    let (mut files, mut status) = (Vec::new(), Status::Done);
    for path in paths {
        if path == Path::new("-") || !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let before = files.len();
        let is_shown = |found: &walkdir::DirEntry| {
            found.depth() == 0 || !found.file_name().as_encoded_bytes().starts_with(b".")
        };
        for found in WalkDir::new(path)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_shown)
        {
            match found {
                Ok(found) => files.extend(found.file_type().is_file().then(|| found.into_path())),
                Err(error) => status = report::fatal(&error.into()),
            }
        }
        if files.len() == before {
            status = report::fatal(&anyhow::anyhow!(
                "{}: no maze, as the folder has no files",
                path.display()
            ));
        }
    }
    (files, status)
}

fn rank(
    args: &Args,
    files: &[PathBuf],
    progress: &Progress,
    status: &mut Status,
) -> Result<Vec<Ranked>> {
    let order = if args.reverse { Order::by(args.by).reversed() } else { Order::by(args.by) };
    let (top, spare_thread) =
        (args.top.map_or(usize::MAX, NonZeroUsize::get), args.threads.count() > 1);
    let score = |batch: Batch| {
        let counts = crate::solve::counts(&batch, spare_thread);
        let is_far =
            |counts: Counts| counts.shortest().is_none_or(|shortest| shortest >= args.min_shortest);
        let keys: Vec<_> = batch
            .mazes()
            .zip(counts)
            .map(|(maze, counts)| is_far(counts).then(|| (order.key(maze, counts), counts)))
            .collect();
        (batch, keys)
    };

    let (mut list, mut worst, mut units) = (Vec::new(), None, Vec::new());
    args.threads.in_order(
        files.iter().flat_map(|path| args.input.read(path, Work::Routes)),
        score,
        |(batch, keys)| {
            if batch.has_news() {
                *status = progress.aside(|| batch.report()).max(*status);
            }
            progress.advance(keys.len() as u64);
            for (entry, (key, counts)) in
                batch.entries.into_iter().zip(keys).filter_map(|(entry, key)| Some((entry, key?)))
            {
                if !units.contains(&entry.layout().unit()) {
                    units.push(entry.layout().unit());
                }
                if worst.is_none_or(|worst| key < worst) {
                    list.push(Ranked { key, file: Arc::clone(&batch.file), entry, counts });
                }
                if list.len() / 2 >= top {
                    keep_best(&mut list, top);
                    worst = list.last().map(|ranked| ranked.key);
                }
            }
            Ok(())
        },
    )?;
    if units.len() > 1 {
        let text = "some of these mazes count in squares and others in cells, which do not compare: a step from cell to cell is two squares";
        progress.aside(|| report::warning(text));
    }
    keep_best(&mut list, top);
    Ok(list)
}

fn write_mazes(out: Output, path: &Path, list: &[Ranked]) -> Result<()> {
    if list.is_empty() {
        report::warning(&format!("no maze is listed, so {} was not written", path.display()));
        return Ok(());
    }
    let all_cells = list.iter().all(|ranked| ranked.entry.layout().unit() == Unit::Cells);
    let target = Target::of_ending(path, if all_cells { Unit::Cells } else { Unit::Squares })?;
    let mut file = MazeFile::new(out, target, Some(list.len() as u64));
    for Ranked { file: source, entry, .. } in list {
        file.write(entry)
            .with_context(|| format!("cannot save {}", report::about(source, entry)))?;
    }
    file.commit()
}
