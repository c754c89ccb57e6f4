//! `candycorn solve`.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result};
use candycorn::{Counts, Entry};

use crate::input::{Batch, Inputs, Need, ReadArgs};
use crate::output::records::{self, AnswerFormat, Buffer};
use crate::report;
use crate::threads::Threads;

pub const EXAMPLES: &str = "\
Examples:
  candycorn solve maze.png                          Left hand, right hand and shortest
  candycorn solve --to json --moves maze.txt        With the routes, and what was inferred
  candycorn solve --start 0,1 --exit 8,7 maze.txt   Between other ends
  candycorn solve --to csv --keep-going drafts      Every good maze in a folder";

#[derive(clap::Args)]
pub struct Args {
    /// The form of the answers
    #[arg(long, value_name = "FORM", default_value = "plain")]
    to: AnswerFormat,

    /// Also give each route, as one of N, E, S and W for each move
    #[arg(long)]
    moves: bool,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    input: ReadArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let inputs = Inputs::new(&args.input);
    let print = |text: &[u8]| io::stdout().write_all(text).context("cannot write the answers");
    if args.to == AnswerFormat::Csv {
        print(records::csv_header(args.moves, false).as_bytes())?;
    }
    let mut needs_legend =
        args.to == AnswerFormat::Plain && io::stdout().is_terminal() && io::stderr().is_terminal();
    let has_spare_thread = args.threads.count() > 1;
    args.threads.in_order(
        inputs.jobs(Need::Ends),
        |job| {
            let mut batch = job.read();
            (answers(args, &mut batch, has_spare_thread), batch)
        },
        |(answers, mut batch)| {
            if batch.follows_a_bad_maze() {
                return Ok(());
            }
            if needs_legend && !answers.is_empty() {
                needs_legend = false;
                report::note(
                    "how far you walk with your left hand on the wall, with your right, and by \
                     the shortest route (-1 is never):",
                );
            }
            let printed = print(&answers);
            batch.report();
            printed
        },
    )
}

fn answers(args: &Args, batch: &mut Batch, has_spare_thread: bool) -> Vec<u8> {
    let (mut text, file) =
        (Buffer(Vec::with_capacity(16 * batch.entries.len())), batch.file.clone());
    batch.solve_each(has_spare_thread, |entry, counts| {
        if args.to == AnswerFormat::Plain && !args.moves {
            write_counts(&mut text.0, counts);
            return Ok(());
        }
        let whole_answers = text.0.len();
        let written = write_record(args, &mut text, &file, entry, counts);
        if written.is_err() {
            text.0.truncate(whole_answers);
        }
        written
    });
    text.0
}

fn write_record(
    args: &Args,
    text: &mut Buffer,
    file: &str,
    entry: &Entry,
    counts: Counts,
) -> candycorn::Result<()> {
    let mut record = records::of(file, entry, counts)?;
    if args.moves {
        record = record.with_moves()?;
    }
    match args.to {
        AnswerFormat::Json => records::push_json(text, &record)?,
        AnswerFormat::Csv => records::write_csv(text, &record)?,
        AnswerFormat::Plain => {
            writeln!(text, "{counts}")?;
            if let Some(moves) = record.moves {
                let walks =
                    [("left", moves.left), ("right", moves.right), ("shortest", moves.shortest)];
                for (walk, letters) in walks {
                    writeln!(text, "{walk} {}", letters.as_deref().unwrap_or("never"))?;
                }
            }
        }
    }
    Ok(())
}

/// What `Counts` displays, without the formatting machinery.
fn write_counts(text: &mut Vec<u8>, counts: Counts) {
    let mut digits = itoa::Buffer::new();
    for (count, end) in [(counts.left(), b' '), (counts.right(), b' '), (counts.shortest(), b'\n')]
    {
        text.extend_from_slice(count.map_or("-1", |count| digits.format(count)).as_bytes());
        text.push(end);
    }
}
