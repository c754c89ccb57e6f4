//! `candycorn generate`.

mod target;

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use candycorn::draw::Medium;
use candycorn::generate::{Algorithm, Doors, Goal, Recipe, Site};
use candycorn::{End, Entry, Format, Unit};

use crate::input::{ReadFiles, read_mask};
use crate::output;
use crate::progress::Progress;
use crate::threads::Threads;
use crate::{report, values};
use target::{Kind, Target};

/// The squares in one thread's batch of mazes.
const BATCH_SQUARES: usize = 1 << 18;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("extent").required(true))]
#[command(after_help = "\
Examples:
  candycorn generate --cells 12x8                            One maze with thin walls
  candycorn generate --size 39x39 --count 100 -o tests.in    Contest input
  candycorn generate --cells 16x16 --goal centre --seed 7    A micromouse maze, the same every time
  candycorn generate --cells 30x30 --shape field.png --doors far")]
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

    /// Fill this outline: dark in a picture or # in text is the field, and red or o is kept open
    #[arg(long, value_name = "FILE")]
    shape: Option<PathBuf>,

    /// Start here, counted from 0 at the top left; on the outline it is a door
    #[arg(long, value_name = "ROW,COL")]
    start: Option<End>,

    /// End here, in the same form; repeat it for several exits
    #[arg(long, value_name = "ROW,COL")]
    exit: Vec<End>,

    /// How to place the doors that are not given
    #[arg(long, value_name = "PLACES", default_value = "any", value_parser = values::choice::<Doors>())]
    doors: Doors,

    /// The format to write [default: judge for --size, lines for --cells]
    #[arg(long, value_name = "FORMAT", value_parser = values::written_format())]
    to: Option<Format>,

    /// Write to this file: .in, .txt, .npy, .maz or .png, or .svg or .pdf for the drawn puzzle; {} in
    /// it makes a file a maze
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    threads: Threads,
}

impl Args {
    fn recipe(&self) -> Recipe {
        let recipe = match (self.cells, self.size.unwrap_or_default()) {
            (Some((width, height)), _) => Recipe::cells(width, height),
            (None, (width, height)) => Recipe::squares(width, height),
        };
        recipe.algorithm(self.algorithm).goal(self.goal).loops(self.loops).density(self.density)
    }

    fn site(&self, read_files: &ReadFiles) -> Result<Site> {
        let outline = self.shape.as_ref().map(|path| read_mask(path, read_files)).transpose()?;
        let mut site = Site::new().doors(self.doors).shape(outline);
        if let Some(start) = self.start {
            site = site.start(start);
        }
        Ok(self.exit.iter().fold(site, |site, &exit| site.exit(exit)))
    }

    fn kind(&self) -> Result<Kind> {
        let unit = if self.cells.is_some() { Unit::Cells } else { Unit::Squares };
        Ok(match (self.to, output::file(self.output.as_deref())) {
            (Some(format), _) => Kind::Mazes(format),
            (None, Some(path)) => match Medium::for_path(path) {
                Ok(medium @ (Medium::Svg | Medium::Pdf)) => Kind::Drawing(medium),
                _ => Kind::Mazes(Format::for_path(path, unit)?),
            },
            (None, None) if unit == Unit::Cells => Kind::Mazes(Format::Lines),
            // The contest's format has no way to show what is outside.
            (None, None) if self.shape.is_some() => Kind::Mazes(Format::Grid),
            (None, None) => Kind::Mazes(Format::Judge),
        })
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
    let read_files = ReadFiles::default();
    let (generator, kind) = (args.recipe().seeded(seed)?, args.kind()?);
    let (path, count) = (args.output.as_deref(), args.count.get());
    // Laying out the site is work too, but an outline can make the mazes smaller.
    if args.shape.is_none() {
        kind.check_size(path, generator.size_in_squares(), count)?;
    }
    let generator = generator.on(&args.site(&read_files)?)?;
    kind.check_size(path, generator.size_in_squares(), count)?;
    report::advise(generator.warnings());
    let mut target = Target::create(kind, path, count, &read_files)?;
    if args.seed.is_none() {
        writeln!(io::stderr(), "seed: {seed}")?;
    }

    // In a pipe, the bar is left to the command that reads it.
    let has_bar = path.is_some() || is_redirected_to_a_file();
    let progress =
        if has_bar { Progress::new(Some(count), "mazes made") } else { Progress::hidden() };
    let [width, height] = generator.size_in_squares();
    let (batch, mut made) = ((BATCH_SQUARES / (width * height)).clamp(1, 1024), 0);
    args.threads.in_order(
        (1..=count).step_by(batch),
        |first| {
            let numbers = (first..=count).take(batch);
            numbers.map(|it| generator.maze(it).map(Entry::from)).collect::<Result<Vec<_>, _>>()
        },
        |entries| {
            let (entries, before) = (entries?, made);
            for entry in entries {
                made += 1;
                target.write(made, entry)?;
            }
            progress.advance(made - before);
            Ok(())
        },
    )?;
    drop(progress);
    target.commit()?;
    if kind == Kind::Mazes(Format::Picture) && args.to.is_none() {
        report::note(
            "this PNG has one pixel a square, for programs to read; `candycorn show` draws one to look at",
        );
    }
    Ok(())
}
