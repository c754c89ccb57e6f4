//! What `candycorn show` is asked for.

use std::num::{NonZeroU32, NonZeroU64};
use std::path::PathBuf;

use anyhow::{Result, bail};
use candycorn::draw::{Book, Look, Medium, Scene};
use candycorn::{Choice, Entry, Walk};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::input::ReadArgs;
use crate::output::printing::{LookArgs, PageArgs};
use crate::values;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  candycorn show maze.txt                                  Draw the three routes here
  candycorn show maze.txt --animate                        Watch the walkers
  candycorn show maze.txt --animate -o walk.gif            Save that for a slide
  candycorn show maze.txt --routes shortest -o solved.svg  Draw one route into a file
  candycorn show photo.jpg --on-picture -o solved.png      Draw the routes on the picture itself
  candycorn show mazes.txt --answers -o book.pdf           Print puzzles with their answers
  candycorn show field.txt --routes none --grid --spacing 3 -o plan.pdf")]
pub struct Args {
    /// Draw into this file, which ends in .svg, .png, .pdf or .gif; {} in it makes a file a maze
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// The kind of file to draw, whatever its ending
    #[arg(long, value_name = "KIND", value_parser = values::choice::<Medium>())]
    to: Option<Medium>,

    /// The routes to draw, with commas between them; none gives the bare puzzle [default:
    /// left,right,shortest, or shortest for answers]
    #[arg(long, value_name = "ROUTES", value_delimiter = ',', value_parser = route_parser())]
    routes: Vec<Option<Walk>>,

    /// Draw the routes together, in one panel
    #[arg(long)]
    overlay: bool,

    /// Draw the routes on the picture that the maze was read from; a traced one always is
    #[arg(long, conflicts_with = "animate")]
    on_picture: bool,

    /// Draw only this maze of each file, counted from 1
    #[arg(long, value_name = "N", value_parser = values::whole::<NonZeroU64>)]
    pub maze: Option<NonZeroU64>,

    /// Play the walks here, where space pauses and q quits, or save them as a GIF or an SVG
    #[arg(long)]
    pub animate: bool,

    /// The title of the drawing, or a title page for a PDF
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub title: Option<String>,

    /// The line above each maze, with {} for its number, as in 'Puzzle {}'
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub heading: Option<String>,

    /// In a PDF, put the bare puzzles first and their answers after them
    #[arg(long)]
    answers: bool,

    #[command(flatten)]
    pub look: LookArgs,

    #[command(flatten)]
    plan: PlanArgs,

    #[command(flatten)]
    pages: PageArgs,

    #[command(flatten)]
    pub input: ReadArgs,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Pictures and plans")]
struct PlanArgs {
    /// The width of a picture
    #[arg(long, value_name = "PIXELS", value_parser = values::whole::<NonZeroU32>)]
    width: Option<NonZeroU32>,

    /// Letter the columns and number the rows; in a PDF, a large plan goes onto several pages
    #[arg(long)]
    grid: bool,

    /// The distance from one cell or square to the next, which adds a scale and the path to cut
    #[arg(long, value_name = "METRES", value_parser = values::positive)]
    spacing: Option<f64>,
}

/// A walk, or `None` for the word `none`.
fn route_parser() -> impl TypedValueParser<Value = Option<Walk>> {
    let walks = Walk::choices().iter().copied().map(values::possible_value);
    PossibleValuesParser::new(walks.chain([PossibleValue::new("none")]))
        .map(|name| Walk::from_name(&name).ok())
}

impl Args {
    /// `None` for the terminal. Options that do not go with the medium are refused.
    pub fn medium(&self) -> Result<Option<Medium>> {
        let medium = match (self.to, &self.output) {
            (None, Some(path)) => Some(Medium::for_path(path)?),
            (given, _) => given,
        };
        if medium != Some(Medium::Pdf) && (self.answers || self.pages != PageArgs::default()) {
            bail!(
                "--answers, --paper, --margin, --gutter and --per-page are for a PDF; give -o FILE.pdf"
            );
        }
        if medium == Some(Medium::Pdf) && self.plan.width.is_some() {
            bail!("--width is for a picture; the size of a PDF is set by --paper");
        }
        if medium.is_none() && (self.look.needs_file() || self.plan != PlanArgs::default()) {
            bail!(
                "--grid, --spacing, --line-width, --width, --marks and icons draw into a file; give -o FILE.png, .svg or .pdf"
            );
        }
        if medium.is_none() && self.on_picture {
            bail!("--on-picture draws into a file; give -o solved.png");
        }
        if self.animate && matches!(medium, Some(Medium::Png | Medium::Pdf)) {
            bail!("--animate saves a GIF or an SVG; give -o walk.gif or -o walk.svg");
        }
        let needs_routes = self.has_answers() || self.animate;
        if self.routes.contains(&None) && (self.routes.len() > 1 || needs_routes) {
            bail!("--routes none goes with no other route, nor with --answers or --animate");
        }
        Ok(medium)
    }

    fn has_answers(&self) -> bool {
        self.answers || self.pages.answers_per_page.is_some()
    }

    pub fn walks(&self) -> Vec<Walk> {
        match &self.routes[..] {
            [] if self.has_answers() => vec![Walk::Shortest],
            [] => Walk::CONTEST.to_vec(),
            routes => routes.iter().copied().flatten().collect(),
        }
    }

    fn look(&self, medium: Option<Medium>) -> Look {
        let look =
            Look::new().width(self.plan.width.map(NonZeroU32::get)).spacing(self.plan.spacing);
        self.look.over(if self.plan.grid { look.grid() } else { look }, medium)
    }

    pub fn scene<'a>(
        &self,
        entry: &'a Entry,
        medium: Option<Medium>,
    ) -> candycorn::Result<Scene<'a>> {
        let mut scene = Scene::new(entry).routes(&self.walks()).look(self.look(medium));
        if self.overlay {
            scene = scene.overlay();
        }
        if let Some(title) = &self.title {
            scene = scene.title(title);
        }
        if self.on_picture { scene.on_picture() } else { Ok(scene) }
    }

    pub fn book(&self) -> Book {
        let book = self.pages.book(self.look(Some(Medium::Pdf)));
        let book = self.title.iter().fold(book, |book, title| book.title(title));
        if self.answers { book.answers() } else { book }
    }
}
