//! What `candycorn show` is asked for.

use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use anyhow::{Result, bail};
use candycorn::draw::{Book, Length, Look, Medium, Pages, Paper, Scene};
use candycorn::{Choice, Entry, Walk};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::input::ReadArgs;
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
    pub maze: Option<NonZeroU64>,

    /// Play the walks here, where space pauses and q quits, or save them as a GIF or an SVG
    #[arg(long)]
    pub animate: bool,

    /// The title of the drawing, or a title page for a PDF
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub title: Option<String>,

    #[command(flatten)]
    pub look: LookArgs,

    #[command(flatten)]
    book: BookArgs,

    #[command(flatten)]
    pub input: ReadArgs,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Files")]
pub struct LookArgs {
    /// Use no colour; the routes differ by grey, width and dashes
    #[arg(long)]
    pub mono: bool,

    /// The walls' thickness, such as 0.8mm; a bare number is pixels, or points in a PDF
    #[arg(long, value_name = "LENGTH", value_parser = LineWidth::parse)]
    line_width: Option<LineWidth>,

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

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Books")]
struct BookArgs {
    /// a3, a4, a5, letter, or any size, such as 6x9in or 148x210mm [default: a4]
    #[arg(long, value_name = "SIZE")]
    paper: Option<Pages>,

    /// The blank space on every side, such as 0.25in [default: 28pt]
    #[arg(long, value_name = "LENGTH")]
    margin: Option<Length>,

    /// More blank space at the binding, which changes sides on facing pages
    #[arg(long, value_name = "LENGTH")]
    gutter: Option<Length>,

    /// How many mazes go on a page [default: 1]
    #[arg(long, value_name = "N", value_parser = values::whole::<NonZeroUsize>)]
    per_page: Option<NonZeroUsize>,

    /// Put the bare puzzles first and their answers after them
    #[arg(long)]
    answers: bool,

    /// The same, with this many answers on a page [default: as many as puzzles]
    #[arg(long, value_name = "N", value_parser = values::whole::<NonZeroUsize>)]
    answers_per_page: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, PartialEq)]
enum LineWidth {
    Bare(f32),
    Measured(Length),
}

impl LineWidth {
    fn parse(text: &str) -> candycorn::Result<Self> {
        text.parse().map(Self::Bare).or_else(|_| text.parse().map(Self::Measured))
    }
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
        if medium != Some(Medium::Pdf) && self.book != BookArgs::default() {
            bail!(
                "--answers, --paper, --margin, --gutter and --per-page are for a PDF; give -o FILE.pdf"
            );
        }
        if medium == Some(Medium::Pdf) && self.look.width.is_some() {
            bail!("--width is for a picture; the size of a PDF is set by --paper");
        }
        if medium.is_none() && (LookArgs { mono: false, ..self.look }) != LookArgs::default() {
            bail!(
                "--grid, --spacing, --line-width and --width draw into a file; give -o FILE.png, .svg or .pdf"
            );
        }
        if medium.is_none() && self.on_picture {
            bail!("--on-picture draws into a file; give -o solved.png");
        }
        if self.animate && matches!(medium, Some(Medium::Png | Medium::Pdf)) {
            bail!("--animate saves a GIF or an SVG; give -o walk.gif or -o walk.svg");
        }
        let needs_routes =
            self.book.answers || self.book.answers_per_page.is_some() || self.animate;
        if self.routes.contains(&None) && (self.routes.len() > 1 || needs_routes) {
            bail!("--routes none goes with no other route, nor with --answers or --animate");
        }
        Ok(medium)
    }

    pub fn walks(&self) -> Vec<Walk> {
        self.routes.iter().copied().flatten().collect()
    }

    /// A line width without a unit is in points in a PDF, and otherwise in pixels.
    fn look(&self, medium: Option<Medium>) -> Look {
        let bare = if medium == Some(Medium::Pdf) { Length::points } else { Length::pixels };
        let args = &self.look;
        let line_width = args.line_width.map(|width| match width {
            LineWidth::Bare(number) => bare(number),
            LineWidth::Measured(length) => length,
        });
        let look = Look::new().line_width(line_width).width(args.width.map(NonZeroU32::get));
        let look = if args.mono { look.mono() } else { look };
        if args.grid { look.grid() } else { look }.spacing(args.spacing)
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
        let (args, mut pages) = (&self.book, self.book.paper.unwrap_or(Paper::A4.into()));
        if let Some(margin) = args.margin {
            pages = pages.margin(margin);
        }
        let pages = pages.gutter(args.gutter.unwrap_or_default());
        let mut book = Book::new(pages).look(self.look(Some(Medium::Pdf)));
        book = book.per_page(args.per_page.unwrap_or(NonZeroUsize::MIN));
        if let Some(title) = &self.title {
            book = book.title(title);
        }
        match args.answers_per_page {
            Some(answers) => book.answers_per_page(answers),
            None if args.answers => book.answers(),
            None => book,
        }
    }
}
