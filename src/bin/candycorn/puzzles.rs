//! `candycorn puzzles`.

use std::collections::BTreeMap;
use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use candycorn::draw::{Medium, Scene};
use candycorn::puzzle::{Level, Pattern, Puzzles};
use candycorn::tiling::Tiling;
use candycorn::{Choice, Entry, Format, Unit, Walk};

use crate::input::{ReadFiles, read_mask};
use crate::output::printing::{self, LookArgs, PageArgs};
use crate::output::{self, MazeFile, Output, Series};
use crate::{report, values};

/// A PDF has at most 10,000 pages.
const MOST_PUZZLES: u64 = 10_000;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  candycorn puzzles --level easy --count 12 -o sheet.pdf        Ready to hand out, with the answers
  candycorn puzzles --level easy..hard --count 40 -o book.pdf   A book that grows harder
  candycorn puzzles --tiling round --tiling hex -o shapes.pdf   Two kinds of cell in turn
  candycorn puzzles --shape heart --title 'For Ada' -o ada.pdf")]
pub struct Args {
    /// first, easy, medium, hard or expert, or a range such as easy..hard
    #[arg(long, value_name = "LEVEL", default_value = "medium", value_parser = levels)]
    level: RangeInclusive<Level>,

    /// How many puzzles to make [default: one of each level, tiling and shape]
    #[arg(long, value_name = "N", value_parser = values::whole::<NonZeroU64>)]
    count: Option<NonZeroU64>,

    /// The same seed and options always give the same puzzles [default: a new one, which is printed]
    #[arg(long, value_name = "N", value_parser = values::whole::<u64>)]
    seed: Option<u64>,

    /// The shape of the cells; repeat it to take turns
    #[arg(long, value_name = "CELLS", value_parser = values::choice::<Tiling>())]
    tiling: Vec<Tiling>,

    /// Fill this outline with square cells: heart, star, pumpkin, fish, tree or a file; repeat it to take turns
    #[arg(long, value_name = "OUTLINE")]
    shape: Vec<PathBuf>,

    /// A title to head the first sheet
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,

    /// The line above each puzzle, with {} for its number
    #[arg(long, value_name = "TEXT", default_value = "Puzzle {}", allow_hyphen_values = true)]
    heading: String,

    /// Leave out the answers, which otherwise come last, four to a page
    #[arg(long, conflicts_with = "answers_per_page")]
    no_answers: bool,

    /// Write to this file: .pdf for sheets, .svg or .png for one bare puzzle, .txt or .json for the
    /// mazes themselves; {} in it makes a file a puzzle
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    #[command(flatten)]
    look: LookArgs,

    #[command(flatten)]
    pages: PageArgs,
}

fn levels(text: &str) -> Result<RangeInclusive<Level>> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let levels = Level::from_name(first)?..=Level::from_name(last)?;
    ensure!(!levels.is_empty(), "put the easier level first");
    Ok(levels)
}

/// A puzzle under its heading, and its level.
type Puzzle = (Entry, Level);

impl Args {
    fn patterns(&self, read_files: &ReadFiles) -> Result<Vec<Pattern>> {
        if self.shape.is_empty() {
            let tilings = if self.tiling.is_empty() { &[Tiling::Square] } else { &self.tiling[..] };
            return Ok(tilings.iter().copied().map(Pattern::Tiling).collect());
        }
        let is_square = self.tiling.iter().all(|&tiling| tiling == Tiling::Square);
        ensure!(
            is_square,
            "only square cells fill an outline; give --shape or --tiling, and not both"
        );
        self.shape.iter().map(|path| read_mask(path, read_files).map(Pattern::Outline)).collect()
    }

    fn count(&self, patterns: &[Pattern]) -> u64 {
        let levels = Level::choices().iter().filter(|level| self.level.contains(level)).count();
        self.count.map_or((levels * patterns.len()) as u64, NonZeroU64::get)
    }

    fn make(&self, patterns: &[Pattern], seed: u64) -> Result<Vec<Puzzle>> {
        let (count, mut series) = (self.count(patterns), BTreeMap::new());
        let make = |index: u64| {
            let (level, turn) =
                (Level::within(&self.level, index, count), index as usize % patterns.len());
            if let std::collections::btree_map::Entry::Vacant(place) = series.entry((level, turn)) {
                report::advise(
                    place.insert(Puzzles::new(level, &patterns[turn], seed)?).warnings(),
                );
            }
            let entry = series[&(level, turn)].puzzle(index + 1)?;
            Ok((entry.named(printing::heading(&self.heading, index + 1)), level))
        };
        (0..count).map(make).collect()
    }

    fn write(&self, puzzles: &[Puzzle], icons: &printing::Icons, mut out: Output) -> Result<()> {
        let Ok(medium) = Medium::for_path(&self.output) else {
            let format = Format::for_path(&self.output, Unit::Cells)?;
            let mut file = MazeFile::new(out, format, Some(puzzles.len() as u64));
            puzzles.iter().try_for_each(|(entry, _)| file.write(entry))?;
            return file.commit();
        };
        let look = |level: Level| self.look.over(level.look(), Some(medium));
        let mut scenes =
            puzzles.iter().map(|(entry, level)| icons.put_in(Scene::new(entry).look(look(*level))));
        if medium != Medium::Pdf {
            for scene in scenes
                .map(|scene| self.title.iter().fold(scene.routes(&[]), |it, title| it.title(title)))
            {
                scene.write(medium, &mut out)?;
                report::advise(&scene.warnings(medium));
            }
            return out.commit();
        }
        let mut book = self.pages.book(look(*self.level.start()));
        book = self.title.iter().fold(book, |book, title| book.heading(title));
        if !self.no_answers && self.pages.answers_per_page.is_none() {
            let answers =
                self.pages.per_page.map_or(0, NonZeroUsize::get).max(4).min(puzzles.len());
            book = book.answers_per_page(NonZeroUsize::new(answers).unwrap_or(NonZeroUsize::MIN));
        }
        let routes: &[Walk] = if self.no_answers { &[] } else { &[Walk::Shortest] };
        scenes.try_for_each(|scene| book.add(&scene.routes(routes)))?;
        output::commit_book(&book, out)
    }
}

pub fn run(args: &Args) -> Result<()> {
    let read_files = ReadFiles::default();
    let (patterns, icons) = (args.patterns(&read_files)?, args.look.icons(&read_files)?);
    let (count, series) = (args.count(&patterns), Series::of(Some(&args.output), &read_files));
    ensure!(count <= MOST_PUZZLES, "the limit is {MOST_PUZZLES} puzzles at a time");
    match (Medium::for_path(&args.output), Format::for_path(&args.output, Unit::Cells)) {
        (Ok(Medium::Pdf), _) => {}
        (Ok(Medium::Gif), _) | (Err(_), Err(_)) => {
            bail!("end the name in .pdf, .svg, .png, .txt or .json")
        }
        _ if args.pages != PageArgs::default() => {
            bail!("the options for pages are for a PDF; give -o FILE.pdf")
        }
        (Ok(medium), _) => medium.check_size([1; 2], if series.is_some() { 1 } else { count })?,
        (Err(_), Ok(_)) => {}
    }
    let seed = values::seed(args.seed)?;
    let puzzles = args.make(&patterns, seed)?;
    match series {
        None => args.write(&puzzles, &icons, Output::create(Some(&args.output), &read_files)?)?,
        Some(series) => {
            for (number, one) in (1..).zip(puzzles.chunks(1)) {
                args.write(one, &icons, series.create(number)?)?;
            }
        }
    }
    Ok(report::new_seed(args.seed, seed)?)
}
