//! `candycorn solve`.

use std::io::{self, Write};

use anyhow::{Context, Result};
use candycorn::{Counts, Maze};

use crate::input::{Batch, Input, Work};
use crate::ordered::Threads;
use crate::record::{self, Value};
use crate::report::Status;

#[derive(clap::Args)]
pub struct Args {
    /// The form of the answers
    #[arg(long, value_name = "FORM", default_value = "plain")]
    to: Form,

    /// Also give each route, as one of N, E, S and W for each move
    #[arg(long)]
    moves: bool,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Form {
    /// The contest's: left, right and shortest on one line, with -1 for never
    Plain,
    /// One object a line, with all that was inferred
    Json,
    /// A header, then one row a maze
    Csv,
}

pub fn run(args: &Args) -> Result<Status> {
    let mut status = Status::Done;
    let print = |text: &[u8]| io::stdout().write_all(text).context("cannot write the answers");
    if args.to == Form::Csv {
        let moves = if args.moves { ",left_moves,right_moves,shortest_moves" } else { "" };
        print(format!("{}{moves}\n", record::COLUMNS.join(",")).as_bytes())?;
    }
    let spare_thread = args.threads.count() > 1;
    args.threads.in_order(
        args.input.batches(if args.moves { Work::Routes } else { Work::Counts }),
        |batch| (answers(args, &batch, &counts(&batch, spare_thread)), batch),
        |(answers, batch)| {
            print(&answers?)?;
            status = status.max(batch.report());
            Ok(())
        },
    )?;
    Ok(status)
}

/// The counts of a batch's mazes. A giant comes in a batch of its own, and gets a second thread.
pub fn counts(batch: &Batch, spare_thread: bool) -> Vec<Counts> {
    let is_giant = |maze: &Maze| maze.layout().width() * maze.layout().height() >= 1 << 20;
    match batch.mazes().next() {
        Some(maze) if spare_thread && batch.entries.len() == 1 && is_giant(maze) => {
            vec![maze.solve_parallel()]
        }
        _ => candycorn::solve_all(batch.mazes()),
    }
}

fn answers(args: &Args, batch: &Batch, counts: &[Counts]) -> io::Result<Vec<u8>> {
    let mut text = Vec::with_capacity(16 * counts.len());
    let solved = batch.entries.iter().zip(batch.mazes()).zip(counts);
    let records = solved.map(|((entry, maze), &counts)| {
        let mut values = record::facts(&batch.file, entry, maze, counts);
        values.extend(args.moves.then(|| Value::Texts(record::moves(maze, counts))));
        values
    });
    match args.to {
        Form::Plain => {
            for (maze, &counts) in batch.mazes().zip(counts) {
                write_plain(&mut text, counts);
                for (walk, moves) in
                    args.moves.then(|| record::moves(maze, counts)).into_iter().flatten()
                {
                    writeln!(text, "{walk} {}", moves.as_deref().unwrap_or("never"))?;
                }
            }
        }
        Form::Json => {
            let columns = [&record::COLUMNS[..], &["moves"]].concat();
            for values in records {
                record::write_json(&mut text, &columns, &values)?;
            }
        }
        Form::Csv => record::write_csv(&mut text, records)?,
    }
    Ok(text)
}

/// What `Counts` displays, without the formatting machinery.
fn write_plain(text: &mut Vec<u8>, counts: Counts) {
    let mut digits = itoa::Buffer::new();
    for (count, end) in [(counts.left(), b' '), (counts.right(), b' '), (counts.shortest(), b'\n')]
    {
        text.extend_from_slice(count.map_or("-1", |count| digits.format(count)).as_bytes());
        text.push(end);
    }
}
