//! `candycorn rank`.

mod conversion;
mod listing;

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use candycorn::rank::{Key, Measure, Measures, Order, Ranking};
use candycorn::{Counts, Error, Format, Unit};

use crate::input::{Inputs, Job, Need, ReadArgs};
use crate::output::table::TableFormat;
use crate::output::{MazeFile, Output};
use crate::progress::Progress;
use crate::threads::Threads;
use crate::{report, values};
use listing::Ranked;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  candycorn rank drafts                                  List a folder, the most confounding first
  candycorn rank many.in --top 3 --save best.in          Keep the best three
  candycorn rank many.in --by shortest --reverse --to csv")]
pub struct Args {
    /// Order by this, the largest first
    #[arg(long, value_name = "MEASURE", default_value = "lost")]
    #[arg(value_parser = values::choice::<Measure>())]
    by: Measure,

    /// Put the smallest first
    #[arg(long)]
    reverse: bool,

    /// List only the first N, and keep only those in memory
    #[arg(long, value_name = "N", value_parser = values::whole::<NonZeroUsize>)]
    top: Option<NonZeroUsize>,

    /// Leave out mazes whose shortest count is under N
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    #[arg(value_parser = values::whole::<u64>)]
    min_shortest: u64,

    /// Write the listed mazes, in order, to this file, which ends in .in, .txt, .json, .npy, .maz or .png
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// The form of the list
    #[arg(long, value_name = "FORM", default_value = "table")]
    to: TableFormat,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    input: ReadArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let inputs = Inputs::new(&args.input);
    let mut saving = None;
    if let Some(path) = &args.save {
        Format::for_path(path, Unit::Squares)?;
        saving = Some((Output::create(Some(path), &inputs.read_files)?, path));
    }

    let progress = Progress::new(None, "mazes ranked");
    let Some(list) = rank(args, &inputs, &progress)? else { return Ok(()) };
    // The file comes first, so that a reader who closes the pipe does not cost it.
    if let Some((out, path)) = saving {
        progress.aside(|| {
            if inputs.may_save(path)
                && let Err(error) = save(out, path, &list)
            {
                report::fatal(&error);
            }
        });
    }
    progress.say("measuring; mazes ranked");
    let measures = measure(&list, &args.threads, &progress)?;
    drop(progress);

    let mut out = Output::stdout();
    listing::write(&mut out, args.to, &list, &measures)?;
    Ok(out.flush()?)
}

/// Returns `None` after it has reported that the mazes must be converted first.
fn rank(args: &Args, inputs: &Inputs, progress: &Progress) -> Result<Option<Vec<Ranked>>> {
    let order = if args.reverse { Order::by(args.by).reversed() } else { Order::by(args.by) };
    let has_spare_thread = args.threads.count() > 1;
    let score = |job: Job| {
        let mut batch = job.read();
        // `None` for a maze that is left out.
        let mut scores: Vec<Option<(Key, Counts)>> = Vec::with_capacity(batch.entries.len());
        batch.solve_each(has_spare_thread, |entry, counts| {
            let is_listed = counts.shortest().is_none_or(|count| count >= args.min_shortest);
            let key = if is_listed { Some(entry.key(order, counts)?) } else { None };
            scores.push(key.map(|key| (key, counts)));
            Ok(())
        });
        (batch, scores)
    };

    let mut ranking = args.top.map_or_else(Ranking::all, Ranking::top);
    let (mut lacks_grid, mut needs_conversion) = (false, false);
    let result = args.threads.in_order(inputs.jobs(Need::Ends), score, |(mut batch, scores)| {
        if batch.follows_a_bad_maze() {
            return Ok(());
        }
        if batch.has_messages() {
            progress.aside(|| batch.report());
        }
        progress.advance(scores.len() as u64);
        for (entry, score) in batch.entries.into_iter().zip(scores) {
            lacks_grid |= entry.layout().unit() == Unit::Pixels || entry.tiled().is_some();
            if let Err(error) = ranking.check_unit(entry.layout()) {
                needs_conversion = !lacks_grid;
                return Err(error).context(report::about(&batch.file, &entry));
            }
            if let Some((key, counts)) = score {
                let (layout, file) = (entry.layout().clone(), Arc::clone(&batch.file));
                ranking.push(key, &layout, Ranked { file, entry, counts })?;
            }
        }
        Ok(())
    });
    match result {
        Err(error) if needs_conversion => {
            progress.aside(|| {
                report::fatal(&error);
                report::help(&format!("run: {}", conversion::command(std::env::args_os().skip(2))));
            });
            Ok(None)
        }
        result => result.map(|()| Some(ranking.finish())),
    }
}

fn measure(list: &[Ranked], threads: &Threads, progress: &Progress) -> Result<Vec<Measures>> {
    const MAZES_PER_JOB: usize = 64;
    let mut measures = Vec::new();
    measures
        .try_reserve_exact(list.len())
        .map_err(|cause| Error::from(std::io::Error::from(cause)))?;
    let of_one = |ranked: &Ranked| {
        let measures = ranked.entry.measures(ranked.counts);
        measures.with_context(|| report::about(&ranked.file, &ranked.entry))
    };
    threads.in_order(
        list.chunks(MAZES_PER_JOB),
        |chunk| chunk.iter().map(of_one).collect::<Result<Vec<_>>>(),
        |chunk| {
            measures.extend(chunk?);
            progress.advance(0);
            Ok(())
        },
    )?;
    Ok(measures)
}

fn save(out: Output, path: &Path, list: &[Ranked]) -> Result<()> {
    if list.is_empty() {
        report::warning(&format!("no maze is listed, so {} was not written", path.display()));
        return Ok(());
    }
    let format = Format::for_path(path, list[0].entry.layout().unit())?;
    let mut file = MazeFile::new(out, format, Some(list.len() as u64));
    for Ranked { file: source, entry, .. } in list {
        file.write(entry)
            .with_context(|| format!("cannot save {}", report::about(source, entry)))?;
    }
    file.commit()
}
