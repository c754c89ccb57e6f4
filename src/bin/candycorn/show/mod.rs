//! `candycorn show`.

mod animate;

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use candycorn::Entry;
use candycorn::draw::{Book, Paper, Scene, Screen, Walk};

use crate::input::{Input, Work};
use crate::output::{self, Output};
use crate::report::{self, Status};

#[derive(clap::Args)]
pub struct Args {
    /// Draw into this file, which ends in .svg, .png or .pdf
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The kind of file to draw, whatever its ending
    #[arg(long, value_name = "KIND")]
    to: Option<Kind>,

    /// The routes to draw, with commas between them; none gives the bare puzzle
    #[arg(
        long,
        value_name = "ROUTES",
        value_delimiter = ',',
        default_value = "left,right,shortest"
    )]
    routes: Vec<RouteName>,

    /// Draw the routes together, in one panel
    #[arg(long)]
    overlay: bool,

    /// Draw only this maze of each file, counted from 1
    #[arg(long, value_name = "N")]
    maze: Option<NonZeroU64>,

    /// Play the walks: space pauses, arrows step, + and - set the speed, q quits
    #[arg(long, conflicts_with_all = ["output", "to"])]
    animate: bool,

    /// The size of a PDF's pages [default: a4]
    #[arg(long, value_name = "SIZE", ignore_case = true)]
    paper: Option<PaperName>,

    /// In a PDF, put the bare puzzles first and their answers after them
    #[arg(long)]
    answers: bool,

    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kind {
    Svg,
    Png,
    Pdf,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum RouteName {
    Left,
    Right,
    Shortest,
    None,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum PaperName {
    A4,
    Letter,
}

/// A maze that was picked, and the file that it is from.
struct Picked {
    file: Arc<str>,
    entry: Entry,
}

impl Args {
    fn kind(&self) -> Result<Option<Kind>> {
        let by_ending = |path: &Path| {
            let kind = clap::ValueEnum::from_str(&output::ending(path), true).ok();
            kind.with_context(|| {
                format!(
                    "cannot tell what to draw from the name {}; end it in .svg, .png or .pdf",
                    path.display()
                )
            })
        };
        let kind = self.to.map(Ok).or_else(|| self.output.as_deref().map(by_ending)).transpose()?;
        if kind != Some(Kind::Pdf) && (self.answers || self.paper.is_some()) {
            bail!("--answers and --paper are for a PDF; give -o FILE.pdf");
        }
        if self.routes.contains(&RouteName::None)
            && (self.routes.len() > 1 || self.answers || self.animate)
        {
            bail!("--routes none goes with no other route, nor with --answers or --animate");
        }
        Ok(kind)
    }

    fn scene<'a>(&self, entry: &'a Entry) -> Scene<'a> {
        let walk = |name: &RouteName| {
            [Walk::Left, Walk::Right, Walk::Shortest].get(*name as usize).copied()
        };
        let scene =
            Scene::new(entry).routes(&self.routes.iter().filter_map(walk).collect::<Vec<_>>());
        if self.overlay { scene.overlay() } else { scene }
    }

    /// Passes each maze that `--maze` picks to `take`, and reports the bad ones.
    fn pick(&self, mut take: impl FnMut(Picked) -> Result<()>) -> Result<Status> {
        let work = if self.routes == [RouteName::None] { Work::Layouts } else { Work::Routes };
        let mut status = Status::Done;
        'files: for path in &self.input.files {
            let mut seen = 0;
            for batch in self.input.read(path, Work::Layouts) {
                for entry in batch.entries {
                    seen = entry.number();
                    if self.maze.is_some_and(|wanted| wanted.get() != seen) {
                        continue;
                    }
                    report::warnings(&batch.file, &entry);
                    if let Err(error) = work.check(&entry) {
                        status = report::error(&batch.file, &error);
                        continue 'files;
                    }
                    report::missing_ends(&batch.file, &entry);
                    take(Picked { file: Arc::clone(&batch.file), entry })?;
                    if self.maze.is_some() {
                        continue 'files;
                    }
                }
                if let Some(error) = &batch.error {
                    status = report::error(&batch.file, error);
                    continue 'files;
                }
            }
            if let Some(wanted) = self.maze {
                bail!(
                    "{}: there is no --maze {wanted}; the last is {seen}",
                    report::label(&path.to_string_lossy())
                );
            }
        }
        Ok(status)
    }

    /// The mazes of a drawing that is made whole or not at all. `None` if any was bad.
    fn gather(&self, most: usize, too_many: &str) -> Result<Option<Vec<Picked>>> {
        let mut all = Vec::new();
        let status = self.pick(|picked| {
            anyhow::ensure!(all.len() < most, "{too_many}");
            all.push(picked);
            Ok(())
        })?;
        anyhow::ensure!(!all.is_empty() || status != Status::Done, "no maze in the input");
        Ok((status == Status::Done).then_some(all))
    }
}

pub fn run(args: &Args) -> Result<Status> {
    const ONE_ONLY: &str =
        "the input has several mazes; pick one with --maze N, or draw them all with -o FILE.pdf";
    let Some(kind) = args.kind()? else {
        if !args.animate {
            return print(args);
        }
        let Some(picked) = args.gather(1, ONE_ONLY)? else { return Ok(Status::Trouble) };
        return animate::play(&args.scene(&picked[0].entry)).map(|()| Status::Done);
    };
    if kind != Kind::Svg {
        Output::check_binary(args.output.as_deref())?;
    }
    let mut out = Output::create(args.output.as_deref(), &args.input.files)?;
    let picked = match kind {
        Kind::Pdf => args.gather(
            if args.answers { 5_000 } else { 10_000 },
            "the PDF would be past the limit of 10,000 pages",
        )?,
        _ => args.gather(1, ONE_ONLY)?,
    };
    let Some(picked) = picked else { return Ok(Status::Trouble) };
    match kind {
        Kind::Svg => args.scene(&picked[0].entry).write_svg(&mut out)?,
        Kind::Png => args.scene(&picked[0].entry).write_png(&mut out)?,
        Kind::Pdf => book(args, &picked)?.write(&mut out)?,
    }
    out.commit().map(|()| Status::Done)
}

impl Picked {
    /// "Maze 2", with the file's name if there are several files, and the maze's own if it has one.
    fn title(&self, args: &Args) -> String {
        let number = self.entry.number();
        let place = if args.input.files.len() > 1 {
            format!("{}, maze {number}", self.file)
        } else {
            format!("Maze {number}")
        };
        self.entry.name().map_or_else(|| place.clone(), |name| format!("{place}: {name}"))
    }
}

fn book(args: &Args, mazes: &[Picked]) -> Result<Book> {
    let mut book = Book::new(match args.paper {
        Some(PaperName::Letter) => Paper::Letter,
        Some(PaperName::A4) | None => Paper::A4,
    });
    for picked in mazes.iter().filter(|_| args.answers) {
        book.add(&args.scene(&picked.entry).routes(&[]).title(&picked.title(args)))?;
    }
    for picked in mazes {
        let prefix = if args.answers { "Answer to " } else { "" };
        book.add(&args.scene(&picked.entry).title(&format!("{prefix}{}", picked.title(args))))?;
    }
    Ok(book)
}

/// Whether standard output wants colour, by `NO_COLOR` and its like.
pub fn wants_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// Draws for standard output. A terminal scrolls, and a pipe has no width, so only a drawing far
/// beyond what was asked for is too large.
pub fn text(scene: &Scene<'_>) -> candycorn::Result<String> {
    const TALLEST: usize = 130;
    const WIDEST_IN_A_PIPE: usize = 200;
    let real = io::stdout().is_terminal().then(crossterm::terminal::size).and_then(Result::ok);
    let real = real.map(|(columns, _)| usize::from(columns)).filter(|&columns| columns > 0);
    let known = real.or_else(|| std::env::var("COLUMNS").ok()?.parse().ok());
    let draw = |columns| scene.to_text(Screen::new(columns, TALLEST).colour(wants_colour()));
    known.map_or_else(|| draw(80).or_else(|_| draw(WIDEST_IN_A_PIPE)), draw)
}

fn print(args: &Args) -> Result<Status> {
    let (mut out, mut is_first) = (anstream::AutoStream::always(io::stdout()), true);
    args.pick(|picked| {
        let mut scene = args.scene(&picked.entry);
        if picked.entry.number() > 1 || args.input.files.len() > 1 {
            scene = scene.title(&picked.title(args));
        }
        match text(&scene) {
            Ok(text) => {
                write!(out, "{}{text}", if std::mem::take(&mut is_first) { "" } else { "\n" })?
            }
            Err(error) => {
                let about = report::about(&picked.file, &picked.entry);
                report::note(&format!("{about}: {error}; {}", error.hint().unwrap_or_default()));
            }
        }
        Ok(())
    })
}
