//! `candycorn show`.

mod animate;
mod pick;

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use candycorn::draw::{Binder, Medium, Paper, Scene};
use candycorn::{Choice, Entry, Walk};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::input::{Inputs, Need, ReadArgs};
use crate::output::{self, Output, screen};
use crate::{report, values};
use pick::Picker;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  candycorn show maze.txt                                  Draw the three routes here
  candycorn show maze.txt --animate                        Watch the walkers
  candycorn show maze.txt --routes shortest -o solved.svg  Draw one route into a file
  candycorn show photo.jpg --on-picture -o solved.png      Draw the routes on the picture itself
  candycorn show mazes.txt --answers -o book.pdf           Print puzzles with their answers")]
pub struct Args {
    /// Draw into this file, which ends in .svg, .png or .pdf
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The kind of file to draw, whatever its ending
    #[arg(long, value_name = "KIND", value_parser = values::choice::<Medium>())]
    to: Option<Medium>,

    /// The routes to draw, with commas between them; none gives the bare puzzle
    #[arg(long, value_name = "ROUTES", value_delimiter = ',', value_parser = route_parser())]
    #[arg(default_value = "left,right,shortest")]
    routes: Vec<Option<Walk>>,

    /// Draw the routes together, in one panel
    #[arg(long)]
    overlay: bool,

    /// Draw the routes on the picture that the maze was read from; a traced one always is
    #[arg(long, conflicts_with = "animate")]
    on_picture: bool,

    /// Draw only this maze of each file, counted from 1
    #[arg(long, value_name = "N", value_parser = values::whole::<NonZeroU64>)]
    maze: Option<NonZeroU64>,

    /// Play the walks: space pauses, arrows step, + and - set the speed, q quits
    #[arg(long, conflicts_with_all = ["output", "to"])]
    animate: bool,

    /// The size of a PDF's pages [default: a4]
    #[arg(long, value_name = "SIZE", ignore_case = true, value_parser = values::choice::<Paper>())]
    paper: Option<Paper>,

    /// In a PDF, put the bare puzzles first and their answers after them
    #[arg(long)]
    answers: bool,

    #[command(flatten)]
    input: ReadArgs,
}

/// A walk, or `None` for the word `none`.
fn route_parser() -> impl TypedValueParser<Value = Option<Walk>> {
    let walks = Walk::choices().iter().copied().map(values::possible_value);
    PossibleValuesParser::new(walks.chain([PossibleValue::new("none")]))
        .map(|name| Walk::from_name(&name).ok())
}

impl Args {
    /// `None` for the terminal.
    fn medium(&self) -> Result<Option<Medium>> {
        let medium = match (self.to, &self.output) {
            (None, Some(path)) => Some(Medium::for_path(path)?),
            (given, _) => given,
        };
        if medium != Some(Medium::Pdf) && (self.answers || self.paper.is_some()) {
            bail!("--answers and --paper are for a PDF; give -o FILE.pdf");
        }
        if medium.is_none() && self.on_picture {
            bail!("--on-picture draws into a file; give -o solved.png");
        }
        if self.routes.contains(&None) && (self.routes.len() > 1 || self.answers || self.animate) {
            bail!("--routes none goes with no other route, nor with --answers or --animate");
        }
        Ok(medium)
    }

    fn walks(&self) -> Vec<Walk> {
        self.routes.iter().copied().flatten().collect()
    }

    fn scene<'a>(&self, entry: &'a Entry) -> Scene<'a> {
        let scene = Scene::new(entry).routes(&self.walks());
        if self.overlay { scene.overlay() } else { scene }
    }

    fn binder(&self) -> Binder {
        let mut binder = Binder::new(self.paper.unwrap_or_default()).routes(&self.walks());
        if self.overlay {
            binder = binder.overlay();
        }
        if self.on_picture {
            binder = binder.on_picture();
        }
        if self.answers {
            binder = binder.answers();
        }
        binder
    }
}

pub fn run(args: &Args) -> Result<()> {
    let medium = args.medium()?;
    let need = if args.walks().is_empty() { Need::Layouts } else { Need::Mazes };
    let picker = Picker { inputs: Inputs::new(&args.input), need, number: args.maze };
    match medium {
        Some(medium) => draw(args, &picker, medium),
        None if args.animate => match only_maze(&picker)? {
            Some(entry) if picker.inputs.keeps_going() || !report::has_trouble() => {
                animate::play(&args.scene(&entry))
            }
            _ => Ok(()),
        },
        None => print(args, &picker),
    }
}

/// `None` if there was no good maze, which has been reported.
fn only_maze(picker: &Picker<'_>) -> Result<Option<Entry>> {
    let mut only = None;
    picker.for_each(|_, entry| {
        ensure!(
            only.replace(entry).is_none(),
            "the input has several mazes; pick one with --maze N, or draw them all with -o FILE.pdf"
        );
        Ok(())
    })?;
    ensure!(only.is_some() || report::has_trouble(), "no maze in the input");
    Ok(only)
}

fn draw(args: &Args, picker: &Picker<'_>, medium: Medium) -> Result<()> {
    let path = args.output.as_deref();
    if medium != Medium::Svg {
        Output::check_binary(path)?;
    }
    let mut out = Output::create(path, &picker.inputs.read_files)?;
    let may_save =
        || picker.inputs.may_save(output::file(path).unwrap_or(Path::new("the drawing")));
    if medium == Medium::Pdf {
        let (mut binder, mut is_empty) = (args.binder(), true);
        picker.for_each(|file, entry| {
            let (about, title) = (report::about(file, &entry), picker.caption(file, &entry));
            is_empty = false;
            binder.push(entry, title).context(about)
        })?;
        if is_empty && report::has_trouble() || !may_save() {
            return Ok(());
        }
        binder.write(&mut out)?;
    } else {
        let Some(entry) = only_maze(picker)?.filter(|_| may_save()) else { return Ok(()) };
        let scene = args.scene(&entry);
        let scene = if args.on_picture { scene.on_picture()? } else { scene };
        if medium == Medium::Svg {
            scene.write_svg(&mut out)?;
        } else {
            scene.write_png(&mut out)?;
        }
    }
    out.commit()
}

fn print(args: &Args, picker: &Picker<'_>) -> Result<()> {
    let (mut out, mut separator) = (anstream::AutoStream::always(io::stdout()), "");
    picker.for_each(|file, entry| {
        let mut scene = args.scene(&entry);
        if entry.number() > 1 || picker.inputs.paths.len() > 1 {
            scene = scene.title(&picker.caption(file, &entry));
        }
        match screen::text(&scene) {
            Ok(text) => {
                write!(out, "{separator}{text}")?;
                separator = "\n";
            }
            Err(error) => {
                let hint = error.advice().map(report::worded).unwrap_or_default();
                report::note(&format!("{}: {error}; {hint}", report::about(file, &entry)));
            }
        }
        Ok(())
    })
}
