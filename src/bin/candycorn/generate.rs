//! `candycorn generate`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use candycorn::generate::{Algorithm, Goal, Recipe};
use candycorn::{Entry, Unit};

use crate::ordered::Threads;
use crate::output::{self, MazeFile, Output, Target};
use crate::progress::Progress;
use crate::report::Status;

/// The squares in one thread's batch of mazes.
const BATCH_SQUARES: usize = 1 << 18;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("extent").required(true))]
pub struct Args {
    /// The width and height in squares, such as 39x39
    #[arg(long, value_name = "WxH", group = "extent", value_parser = parse_size)]
    size: Option<(usize, usize)>,

    /// The width and height in cells, for thin walls
    #[arg(long, value_name = "WxH", group = "extent", value_parser = parse_size)]
    cells: Option<(usize, usize)>,

    /// How many mazes to make
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,

    /// The same seed and options always give the same mazes [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// How to lay out the walls
    #[arg(long, value_name = "NAME", default_value = "backtracker")]
    algorithm: AlgorithmName,

    /// Open this share of the remaining inner walls, from 0 to 1
    #[arg(long, value_name = "FRACTION", default_value_t = 0.0, allow_negative_numbers = true)]
    loops: f64,

    /// For scatter, the share of inner squares that are wall [default: 0.3]
    #[arg(long, value_name = "FRACTION", allow_negative_numbers = true)]
    density: Option<f64>,

    /// Where the exit is
    #[arg(long, value_name = "PLACE", default_value = "edge")]
    goal: GoalName,

    /// The format to write [default: judge for --size, lines for --cells]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Target>,

    /// Write to this file; without --to, it ends in .in, .txt, .maz or .png
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    threads: Threads,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum AlgorithmName {
    /// Long, winding corridors
    Backtracker,
    /// Every maze without loops is equally likely
    Wilson,
    /// Many short dead ends
    Kruskal,
    /// Direct routes among very many dead ends
    Prim,
    /// An open field with walls here and there
    Scatter,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum GoalName {
    /// A door in the outer wall
    Edge,
    /// On an island, where both wall followers fail
    #[value(alias = "center")]
    Centre,
}

fn parse_size(text: &str) -> Result<(usize, usize), &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    let size =
        sides.and_then(|(width, height)| width.trim().parse().ok().zip(height.trim().parse().ok()));
    size.ok_or("expected a width and a height, such as 39x39")
}

impl Args {
    fn recipe(&self) -> Recipe {
        let (width, height) = self.cells.or(self.size).unwrap_or_default();
        let recipe = if self.cells.is_some() {
            Recipe::cells(width, height)
        } else {
            Recipe::squares(width, height)
        };
        let algorithm = match self.algorithm {
            AlgorithmName::Backtracker => Algorithm::Backtracker,
            AlgorithmName::Wilson => Algorithm::Wilson,
            AlgorithmName::Kruskal => Algorithm::Kruskal,
            AlgorithmName::Prim => Algorithm::Prim,
            AlgorithmName::Scatter => Algorithm::Scatter,
        };
        let goal = match self.goal {
            GoalName::Edge => Goal::Edge,
            GoalName::Centre => Goal::Centre,
        };
        self.density
            .into_iter()
            .fold(recipe.algorithm(algorithm).goal(goal).loops(self.loops), Recipe::density)
    }

    fn target(&self) -> Result<Target> {
        match (self.to, output::file(self.output.as_deref()), self.cells) {
            (Some(target), ..) => Ok(target),
            (None, Some(path), cells) => {
                Target::of_ending(path, cells.map_or(Unit::Squares, |_| Unit::Cells))
            }
            (None, None, Some(_)) => Ok(Target::Lines),
            (None, None, None) => Ok(Target::Judge),
        }
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let seed = args
        .seed
        .map_or_else(|| getrandom::u32().map(u64::from), Ok)
        .map_err(|cause| anyhow::anyhow!("cannot pick a seed: {cause}"))?;
    let (generator, target, path) =
        (args.recipe().seeded(seed)?, args.target()?, args.output.as_deref());
    if target.is_binary() {
        Output::check_binary(path)?;
    }
    let mut file = MazeFile::new(Output::create(path, &[])?, target, Some(args.count));
    if args.seed.is_none() {
        writeln!(io::stderr(), "seed: {seed}")?;
    }

    // In a pipe, the bar is left to the command that reads it.
    let is_redirected = || {
        same_file::Handle::stdout()
            .and_then(|out| out.as_file().metadata())
            .is_ok_and(|out| out.is_file())
    };
    let progress =
        (path.is_some() || is_redirected()).then(|| Progress::new(Some(args.count), "mazes made"));
    let squares = args
        .size
        .map(|(width, height)| width * height)
        .or(args.cells.map(|(width, height)| 4 * width * height));
    let batch = (BATCH_SQUARES / squares.unwrap_or(1)).clamp(1, 1024);
    args.threads.in_order(
        (1..=args.count).step_by(batch),
        |first| {
            let numbers = (first..=args.count).take(batch);
            numbers
                .map(|number| generator.maze(number).map(Entry::from))
                .collect::<Result<Vec<_>, _>>()
        },
        |entries| {
            let entries = entries?;
            entries.iter().try_for_each(|entry| file.write(entry))?;
            progress.iter().for_each(|progress| progress.advance(entries.len() as u64));
            Ok(())
        },
    )?;
    file.commit().map(|()| Status::Done)
}
