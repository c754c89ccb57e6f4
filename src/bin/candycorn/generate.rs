//! `candycorn generate`.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use candycorn::generate::{Algorithm, Goal, Recipe};
use candycorn::{Entry, Format, Unit};

use crate::input::ReadFiles;
use crate::ordered::Threads;
use crate::output::{self, MazeFile, Output};
use crate::progress::Progress;
use crate::values;

/// The squares in one thread's batch of mazes.
const BATCH_SQUARES: usize = 1 << 18;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("extent").required(true))]
#[command(after_help = "\
Examples:
  candycorn generate --cells 12x8                            One maze with thin walls
  candycorn generate --size 39x39 --count 100 -o tests.in    Contest input
  candycorn generate --cells 16x16 --goal centre --seed 7    A micromouse maze, the same every time")]
pub struct Args {
    /// The width and height in squares, such as 39x39
    #[arg(long, value_name = "WxH", group = "extent", value_parser = values::size)]
    size: Option<(usize, usize)>,

    /// The width and height in cells, for thin walls
    #[arg(long, value_name = "WxH", group = "extent", value_parser = values::size)]
    cells: Option<(usize, usize)>,

    /// How many mazes to make
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::whole::<NonZeroU64>)]
    count: NonZeroU64,

    /// The same seed and options always give the same mazes [default: a new one, which is printed]
    #[arg(long, value_name = "N", value_parser = values::whole::<u64>)]
    seed: Option<u64>,

    /// How to lay out the walls
    #[arg(long, value_name = "NAME", default_value = "backtracker")]
    #[arg(value_parser = values::choice::<Algorithm>())]
    algorithm: Algorithm,

    /// Open this share of the remaining inner walls, from 0 to 1
    #[arg(long, value_name = "FRACTION", default_value_t = 0.0, value_parser = values::fraction)]
    loops: f64,

    /// For scatter, the share of inner squares that are wall [default: 0.3]
    #[arg(long, value_name = "FRACTION", value_parser = values::fraction)]
    density: Option<f64>,

    /// Where the exit is
    #[arg(long, value_name = "PLACE", default_value = "edge")]
    #[arg(value_parser = values::choice::<Goal>())]
    goal: Goal,

    /// The format to write [default: judge for --size, lines for --cells]
    #[arg(long, value_name = "FORMAT", value_parser = values::written_format())]
    to: Option<Format>,

    /// Write to this file; without --to, it ends in .in, .txt, .npy, .maz or .png
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    threads: Threads,
}

impl Args {
    fn extent(&self) -> (usize, usize, Unit) {
        match (self.cells, self.size.unwrap_or_default()) {
            (Some((width, height)), _) => (width, height, Unit::Cells),
            (None, (width, height)) => (width, height, Unit::Squares),
        }
    }

    fn recipe(&self) -> Recipe {
        let recipe = match self.extent() {
            (width, height, Unit::Cells) => Recipe::cells(width, height),
            (width, height, _) => Recipe::squares(width, height),
        };
        let recipe = recipe.algorithm(self.algorithm).goal(self.goal).loops(self.loops);
        match self.density {
            Some(density) => recipe.density(density),
            None => recipe,
        }
    }

    fn format(&self) -> Result<Format> {
        Ok(match (self.to, output::file(self.output.as_deref()), self.extent().2) {
            (Some(format), ..) => format,
            (None, Some(path), unit) => Format::for_path(path, unit)?,
            (None, None, Unit::Cells) => Format::Lines,
            (None, None, _) => Format::Judge,
        })
    }

    fn mazes_a_batch(&self) -> usize {
        let (width, height, unit) = self.extent();
        let squares = width * height * if unit == Unit::Cells { 4 } else { 1 };
        (BATCH_SQUARES / squares).clamp(1, 1024)
    }
}

fn is_redirected_to_a_file() -> bool {
    let out = same_file::Handle::stdout().and_then(|out| out.as_file().metadata());
    out.is_ok_and(|out| out.is_file())
}

pub fn run(args: &Args) -> Result<()> {
    let seed = match args.seed {
        Some(seed) => seed,
        None => getrandom::u32().map_err(|cause| anyhow!("cannot pick a seed: {cause}"))?.into(),
    };
    let (generator, format) = (args.recipe().seeded(seed)?, args.format()?);
    let (path, count) = (args.output.as_deref(), args.count.get());
    MazeFile::check_destination(format, path)?;
    let mut file = MazeFile::new(Output::create(path, &ReadFiles::default())?, format, Some(count));
    if args.seed.is_none() {
        writeln!(io::stderr(), "seed: {seed}")?;
    }

    // In a pipe, the bar is left to the command that reads it.
    let has_bar = path.is_some() || is_redirected_to_a_file();
    let progress = has_bar.then(|| Progress::new(Some(count), "mazes made"));
    let batch = args.mazes_a_batch();
    args.threads.in_order(
        (1..=count).step_by(batch),
        |first| {
            let numbers = (first..=count).take(batch);
            numbers
                .map(|number| generator.maze(number).map(Entry::from))
                .collect::<Result<Vec<_>, _>>()
        },
        |entries| {
            let entries = entries?;
            for entry in &entries {
                file.write(entry)?;
            }
            if let Some(progress) = &progress {
                progress.advance(entries.len() as u64);
            }
            Ok(())
        },
    )?;
    file.commit()
}
