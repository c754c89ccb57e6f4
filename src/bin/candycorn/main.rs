//! The `candycorn` command: one module a subcommand, over the library.
//!
//! No command imports another. What they share is `input`, `output` and the small modules here.

mod check;
mod completions;
mod convert;
mod generate;
mod help;
mod improve;
mod input;
mod interrupt;
mod output;
mod progress;
mod puzzles;
mod rank;
mod report;
mod route;
mod show;
mod simulate;
mod solve;
mod suggest;
mod threads;
mod validate;
mod values;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

/// How far you walk through a maze with your left hand on the wall, with your right hand, and by
/// the shortest route.
///
/// With no command, candycorn is `candycorn solve`, and so a drop-in for a solution of POJ 3083.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
#[command(after_help = "\
Examples:
  candycorn maze.txt                      Print the three counts
  candycorn show maze.png -o routes.svg   Draw the routes
  candycorn check -- ./a.out              Find out why a solution is wrong
  candycorn rank --help                   Read about one command")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Print the left-hand, right-hand and shortest counts of each maze
    #[command(after_help = solve::EXAMPLES)]
    Solve(solve::Args),
    /// Find the cheapest route, with diagonals, costs and turns
    Route(route::Args),
    /// List every breach of the contest's format and guarantees
    Validate(validate::Args),
    /// Write mazes in another format
    Convert(convert::Args),
    /// Draw the routes in the terminal, or as a picture, an animation, a plan or a book
    Show(show::Args),
    /// Make sheets of puzzles to print, with their answers
    Puzzles(puzzles::Args),
    /// Make mazes from a seed
    Generate(generate::Args),
    /// Measure layouts, and list them by how well they confound
    Rank(rank::Args),
    /// Send visitors who choose at random, and see how far they walk and where
    Simulate(simulate::Args),
    /// Search for walls to move in a draft, so that it confounds better
    Improve(improve::Args),
    /// Test a solution of POJ 3083, and explain its mistake
    Check(check::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

/// The whole command line. A negative number is a value, so that it gets its option's own message.
fn definition() -> clap::Command {
    let with_negatives = |command: clap::Command| {
        command.mut_args(|argument| {
            let takes_value = argument.get_action().takes_values() && !argument.is_positional();
            argument.allow_negative_numbers(takes_value)
        })
    };
    with_negatives(Cli::command()).mut_subcommands(with_negatives)
}

fn run(cli: Cli) -> Result<()> {
    match cli.command {
        None => solve::run(&cli.solve),
        Some(Command::Solve(args)) => solve::run(&args),
        Some(Command::Route(args)) => route::run(&args),
        Some(Command::Validate(args)) => validate::run(&args),
        Some(Command::Convert(args)) => convert::run(&args),
        Some(Command::Show(args)) => show::run(&args),
        Some(Command::Puzzles(args)) => puzzles::run(&args),
        Some(Command::Generate(args)) => generate::run(&args),
        Some(Command::Rank(args)) => rank::run(&args),
        Some(Command::Simulate(args)) => simulate::run(&args),
        Some(Command::Improve(args)) => improve::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Completions(args)) => completions::run(&args, definition()),
    }
}

fn parse_and_run() -> Result<()> {
    let words: Vec<OsString> = std::env::args_os().skip(1).collect();
    if words.is_empty() && io::stdin().is_terminal() {
        return Ok(help::grouped(definition()).print_help()?);
    }
    let has_command =
        || words.first().is_some_and(|word| definition().find_subcommand(word).is_some());
    let matches = help::grouped(definition()).try_get_matches();
    let suggestion = match matches.and_then(|found| Cli::from_arg_matches(&found)) {
        Ok(cli) => {
            run(cli)?;
            let may_be_misspelt = report::has_trouble() && !has_command();
            may_be_misspelt.then(|| suggest::misspelt(&definition(), &words)).flatten()
        }
        Err(error) if error.use_stderr() && !has_command() => {
            let cli = definition();
            let found = suggest::misspelt(&cli, &words).or_else(|| suggest::left_out(&cli, &words));
            let Some(suggestion) = found else { error.exit() };
            report::trouble("these arguments need a command before them");
            Some(suggestion)
        }
        Err(error) => error.exit(),
    };
    if let Some(suggestion) = suggestion {
        report::help(&suggestion);
    }
    Ok(io::stdout().flush()?)
}

fn main() -> ExitCode {
    check::serve_if_asked();
    if let Err(error) = parse_and_run() {
        report::fatal(&error);
    }
    report::exit_code()
}
