//! `candycorn generate`.

mod target;

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use candycorn::draw::Medium;
use candycorn::generate::{Algorithm, Doors, Goal, Recipe, Site};
use candycorn::tiling::{TiledRecipe, Tiling};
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
  candycorn generate --tiling round --rings 9 -o round.svg   A round maze, drawn
  candycorn generate --cells 30x30 --shape field.png --doors far")]
pub struct Args {
    /// The width and height in squares, such as 39x39
    #[arg(long, value_name = "WxH", group = "extent", value_parser = values::size)]
    size: Option<(usize, usize)>,

    /// The width and height in cells, for thin walls
    #[arg(long, value_name = "WxH", group = "extent", value_parser = values::size)]
    cells: Option<(usize, usize)>,

    /// The number of rings, for a round maze
    #[arg(long, value_name = "N", group = "extent", value_parser = values::whole::<NonZeroUsize>)]
    rings: Option<NonZeroUsize>,

    /// The shape of the cells [default: round for --rings, and otherwise square]
    #[arg(long, value_name = "CELLS", value_parser = values::choice::<Tiling>())]
    tiling: Option<Tiling>,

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

    /// Where the exit is [default: centre for a round maze, and otherwise edge]
    #[arg(long, value_name = "PLACE", value_parser = values::choice::<Goal>())]
    goal: Option<Goal>,

    /// Fill this outline: heart, star, pumpkin, fish, tree or a file, where what is dark, coloured or #
    /// is the field, and red or o is kept open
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

    /// Make each maze again until its shortest count is at least N
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    #[arg(value_parser = values::whole::<u64>)]
    min_shortest: u64,

    /// The format to write [default: judge for --size, lines for square --cells, and otherwise graph]
    #[arg(long, value_name = "FORMAT", value_parser = values::written_format())]
    to: Option<Format>,

    /// Write to this file: .in, .txt, .json, .npy, .maz or .png, or .svg or .pdf for the drawn puzzle; {} in
    /// it makes a file a maze
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    threads: Threads,
}

type Maker = Box<dyn Fn(u64) -> candycorn::Result<Entry> + Sync>;

impl Args {
    fn recipe(&self) -> Recipe {
        let recipe = match (self.cells, self.size.unwrap_or_default()) {
            (Some((width, height)), _) => Recipe::cells(width, height),
            (None, (width, height)) => Recipe::squares(width, height),
        };
        recipe
            .algorithm(self.algorithm)
            .goal(self.goal.unwrap_or_default())
            .loops(self.loops)
            .density(self.density)
    }

    fn is_tiled(&self) -> bool {
        self.rings.is_some() || self.tiling.is_some_and(|tiling| tiling != Tiling::Square)
    }

    fn tiled_recipe(&self) -> Result<TiledRecipe> {
        let has_site = self.shape.is_some() || self.start.is_some() || !self.exit.is_empty();
        ensure!(
            !has_site && self.density.is_none(),
            "--shape, --start, --exit and --density need square cells"
        );
        let recipe = match (self.tiling.unwrap_or(Tiling::Round), self.rings, self.cells) {
            (Tiling::Round, Some(rings), _) => TiledRecipe::round(rings.get())?,
            (Tiling::Round, ..) => bail!("give the size of a round maze as --rings N"),
            (tiling, _, Some((width, height))) => TiledRecipe::new(tiling, width, height)?,
            (tiling, ..) => bail!("give the size of a maze of {tiling} cells as --cells WxH"),
        };
        let recipe = recipe.algorithm(self.algorithm).doors(self.doors).loops(self.loops);
        Ok(self.goal.into_iter().fold(recipe, TiledRecipe::goal).min_shortest(self.min_shortest))
    }

    /// What makes the maze of each number, and the squares in each. It refuses what `kind` cannot hold.
    fn maker(&self, kind: Kind, seed: u64, read_files: &ReadFiles) -> Result<(Maker, usize)> {
        let check =
            |size: [usize; 2]| kind.check_size(self.output.as_deref(), size, self.count.get());
        if self.is_tiled() {
            let recipe = self.tiled_recipe()?;
            let side = 2 * recipe.cells().isqrt() + 1;
            check([side; 2])?;
            return Ok((
                Box::new(move |number| recipe.maze(seed, number)?.try_into()),
                side * side,
            ));
        }
        let generator = self.recipe().seeded(seed)?.min_shortest(self.min_shortest);
        // Laying out the site is work too, but an outline can make the mazes smaller.
        if self.shape.is_none() {
            check(generator.size_in_squares())?;
        }
        let generator = generator.on(&self.site(read_files)?)?;
        check(generator.size_in_squares())?;
        report::advise(generator.warnings());
        let squares = generator.size_in_squares().iter().product();
        Ok((Box::new(move |number| generator.maze(number).map(Entry::from)), squares))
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
                Ok(Medium::Png) if self.is_tiled() => Kind::Drawing(Medium::Png),
                _ => Kind::Mazes(Format::for_path(path, unit)?),
            },
            (None, None) if self.is_tiled() => Kind::Mazes(Format::Graph),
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
    let (read_files, kind, seed) = (ReadFiles::default(), args.kind()?, values::seed(args.seed)?);
    let (path, count) = (args.output.as_deref(), args.count.get());
    let (make, squares) = args.maker(kind, seed, &read_files)?;
    let mut target = Target::create(kind, path, count, &read_files)?;
    report::new_seed(args.seed, seed)?;

    // In a pipe, the bar is left to the command that reads it.
    let has_bar = path.is_some() || is_redirected_to_a_file();
    let progress =
        if has_bar { Progress::new(Some(count), "mazes made") } else { Progress::hidden() };
    let (batch, mut made) = ((BATCH_SQUARES / squares).clamp(1, 1024), 0);
    args.threads.in_order(
        (1..=count).step_by(batch),
        |first| {
            let numbers = (first..=count).take(batch);
            numbers.map(&make).collect::<Result<Vec<_>, _>>()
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
