//! The `candycorn` command: one module a subcommand, over the library.

mod check;
mod convert;
mod generate;
mod input;
mod interrupt;
mod ordered;
mod output;
mod progress;
mod rank;
mod record;
mod report;
mod show;
mod solve;
mod validate;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use report::Status;

/// How far you walk through a maze with your left hand on the wall, with your right hand, and by
/// the shortest route.
///
/// With no command, candycorn is `candycorn solve`, and so a drop-in for a solution of POJ 3083.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Print the left-hand, right-hand and shortest counts of each maze
    Solve(solve::Args),
    /// List every breach of the contest's format and guarantees
    Validate(validate::Args),
    /// Write mazes in another format
    Convert(convert::Args),
    /// Draw the routes in the terminal, or as SVG, PNG or PDF
    Show(show::Args),
    /// Make mazes from a seed
    Generate(generate::Args),
    /// Measure layouts, and list them by how well they confound
    Rank(rank::Args),
    /// Test a solution of POJ 3083, and explain its mistake
    Check(check::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

fn run(cli: Cli) -> anyhow::Result<Status> {
    let bare = std::env::args_os().len() == 1 && io::stdin().is_terminal();
    match cli.command {
        None if bare => {
            Cli::command().print_help()?;
            Ok(Status::Done)
        }
        None => solve::run(&cli.solve),
        Some(Command::Solve(args)) => solve::run(&args),
        Some(Command::Validate(args)) => validate::run(&args),
        Some(Command::Convert(args)) => convert::run(&args),
        Some(Command::Show(args)) => show::run(&args),
        Some(Command::Generate(args)) => generate::run(&args),
        Some(Command::Rank(args)) => rank::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "candycorn", &mut script);
            io::stdout().write_all(&script)?;
            Ok(Status::Done)
        }
    }
}

fn main() -> ExitCode {
    let flushed = |status| io::stdout().flush().map(|()| status).map_err(Into::into);
    let status = run(Cli::parse()).and_then(flushed).unwrap_or_else(|error| report::fatal(&error));
    ExitCode::from(status as u8)
}
