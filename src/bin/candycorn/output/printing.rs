//! The options for how mazes look on a page, which `show` and `puzzles` share.

use std::fs::File;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result};
use candycorn::draw::{Book, Icon, Length, Look, Marks, Medium, Pages, Paper, Scene};

use crate::input::ReadFiles;
use crate::{report, values};

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Look")]
pub struct LookArgs {
    /// Use no colour; the routes differ by grey, width and dashes
    #[arg(long)]
    pub mono: bool,

    /// The walls' thickness, such as 0.8mm; a bare number is pixels, or points in a PDF
    #[arg(long, value_name = "LENGTH", value_parser = LineWidth::parse)]
    line_width: Option<LineWidth>,

    /// How to mark the start and the exit [default: letters, or arrows for puzzles]
    #[arg(long, value_name = "KIND", value_parser = values::choice::<Marks>())]
    marks: Option<Marks>,

    /// Put this picture at the start
    #[arg(long, value_name = "FILE")]
    start_icon: Option<PathBuf>,

    /// Put this picture at the exit
    #[arg(long, value_name = "FILE")]
    exit_icon: Option<PathBuf>,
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

/// The user's pictures for the start and the exit.
#[derive(Default)]
pub struct Icons([Option<Icon>; 2]);

impl Icons {
    pub fn put_in<'a>(&self, scene: Scene<'a>) -> Scene<'a> {
        let [start, exit] = self.0.clone();
        scene.icons(start, exit)
    }
}

impl LookArgs {
    /// Whether anything is set that a terminal cannot show.
    pub fn needs_file(&self) -> bool {
        *self != Self { mono: self.mono, ..Self::default() }
    }

    /// `look`, with whatever the user has set.
    pub fn over(&self, mut look: Look, medium: Option<Medium>) -> Look {
        let bare = if medium == Some(Medium::Pdf) { Length::points } else { Length::pixels };
        look = match self.line_width {
            Some(LineWidth::Bare(number)) => look.line_width(bare(number)),
            Some(LineWidth::Measured(length)) => look.line_width(length),
            None => look,
        };
        look = self.marks.into_iter().fold(look, Look::marks);
        if self.mono { look.mono() } else { look }
    }

    pub fn icons(&self, read_files: &ReadFiles) -> Result<Icons> {
        let read = |path: &PathBuf| {
            read_files.add(std::slice::from_ref(path));
            let icon = File::open(path).map_err(Into::into).and_then(Icon::read);
            icon.with_context(|| report::label(&path.to_string_lossy()))
        };
        let [start, exit] =
            [&self.start_icon, &self.exit_icon].map(|it| it.as_ref().map(read).transpose());
        Ok(Icons([start?, exit?]))
    }
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Pages")]
pub struct PageArgs {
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
    pub per_page: Option<NonZeroUsize>,

    /// Put the answers after the puzzles, with this many on a page
    #[arg(long, value_name = "N", value_parser = values::whole::<NonZeroUsize>)]
    pub answers_per_page: Option<NonZeroUsize>,
}

impl PageArgs {
    pub fn book(&self, look: Look) -> Book {
        let pages =
            self.margin.into_iter().fold(self.paper.unwrap_or(Paper::A4.into()), Pages::margin);
        let book = Book::new(pages.gutter(self.gutter.unwrap_or_default())).look(look);
        let book = book.per_page(self.per_page.unwrap_or(NonZeroUsize::MIN));
        self.answers_per_page.into_iter().fold(book, Book::answers_per_page)
    }
}

/// A maze's heading, in which `{}` stands for its number.
pub fn heading(pattern: &str, number: u64) -> String {
    pattern.replace("{}", &number.to_string())
}
