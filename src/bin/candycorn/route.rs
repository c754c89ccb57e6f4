//! `candycorn route`.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use candycorn::draw::Scene;
use candycorn::internal::GivenCost;
use candycorn::route::{Found, Router, Rules};
use candycorn::{Entry, Position};
use serde_json::{Value, json};

use crate::input::{Inputs, Job, Need, Picker, ReadArgs};
use crate::output::Drawing;
use crate::output::records::{self, AnswerFormat, Buffer};
use crate::threads::Threads;
use crate::{report, values};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  candycorn route --diagonal maze.txt                 With eight moves
  candycorn route --cost '~=5' map.txt -o route.png   Through water only where that pays
  candycorn route --cost numbers --moves costs.csv    Over a grid of costs
  candycorn route --turn 2 japan.maz                  For a mouse that turns slowly
  candycorn route --to csv arena.map.scen             Beside a benchmark's published lengths")]
pub struct Args {
    /// Allow eight moves, where a diagonal costs √2 times as much [default for a Moving AI scenario]
    #[arg(long, overrides_with = "no_diagonal")]
    diagonal: bool,

    /// Allow only four moves
    #[arg(long)]
    no_diagonal: bool,

    /// How many of the two squares beside a diagonal may be wall
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u8).range(0..=2))]
    corners: u8,

    /// Make a symbol floor, at this cost; or, with `numbers`, take each number for its square's
    /// cost, and 0, a negative or inf for wall. Repeat it for several.
    #[arg(long, value_name = "SYMBOL=N", allow_hyphen_values = true)]
    cost: Vec<GivenCost>,

    /// The cost of a quarter turn
    #[arg(long, value_name = "N", default_value_t = 0.0, value_parser = values::cost)]
    turn: f64,

    /// With no route, go to the position that is nearest an exit as the crow flies
    #[arg(long)]
    nearest: bool,

    /// Also give the moves and, in JSON and CSV, the positions
    #[arg(long)]
    moves: bool,

    /// The form of the answers
    #[arg(long, value_name = "FORM", default_value = "plain")]
    to: AnswerFormat,

    /// Take only this maze of each file, counted from 1
    #[arg(long, value_name = "N", value_parser = values::whole::<NonZeroU64>)]
    maze: Option<NonZeroU64>,

    /// Also draw one maze's route over its costs, into a file that ends in .svg, .png, .pdf or .gif
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    input: ReadArgs,
}

/// The columns of CSV, of which the last two come only with `--moves`.
const COLUMNS: [&str; 17] = [
    "file",
    "maze",
    "name",
    "format",
    "width",
    "height",
    "unit",
    "start",
    "exits",
    "cost",
    "arrives",
    "count",
    "turns",
    "expanded",
    "published",
    "moves",
    "positions",
];

impl Args {
    fn is_diagonal(&self, entry: &Entry) -> bool {
        self.diagonal || entry.is_scenario() && !self.no_diagonal
    }

    fn rules(&self, entry: &Entry) -> Rules {
        let rules = Rules::new().diagonal(self.is_diagonal(entry)).corners(self.corners);
        rules.turn(self.turn).nearest(self.nearest)
    }

    /// Finds a route with `router`, which is replaced if it has other rules.
    fn find(&self, router: &mut Option<Router>, entry: &Entry) -> candycorn::Result<Found> {
        let rules = self.rules(entry);
        let router = match router {
            Some(router) if router.rules() == rules => router,
            _ => router.insert(Router::new(rules)?),
        };
        router.route(entry.maze()?, entry.costs())
    }

    fn columns(&self) -> &[&str] {
        &COLUMNS[..COLUMNS.len() - if self.moves { 0 } else { 2 }]
    }

    /// What a person should know about a route, beyond what was assumed in reading its maze.
    fn warning(&self, entry: &Entry, found: &Found) -> Option<String> {
        if let (Some(last), false) = (found.positions().last(), found.arrives()) {
            return Some(format!("there is no route to an exit, so this one ends at {last}"));
        }
        let published = entry.published_length().filter(|&it| !found.matches(it))?;
        let has_own_rules =
            self.no_diagonal || self.corners > 0 || self.turn > 0.0 || !self.cost.is_empty();
        let why = if has_own_rules { ", which is for other rules" } else { "" };
        Some(format!(
            "the cost {} differs from the published {published}{why}",
            found.cost_in_words()
        ))
    }

    fn write(
        &self,
        out: &mut Buffer,
        file: &str,
        entry: &Entry,
        found: &Found,
    ) -> candycorn::Result<()> {
        let has_route = found.cost().is_some();
        let moves =
            || Vec::from_iter(found.moves()).join(if self.is_diagonal(entry) { " " } else { "" });
        if self.to == AnswerFormat::Plain {
            write!(out, "{}", found.cost_in_words())?;
            if self.moves && found.positions().len() > 1 {
                write!(out, " {}", moves())?;
            }
            return Ok(writeln!(out)?);
        }
        let (maze, layout, is_csv) = (entry.maze()?, entry.layout(), self.to == AnswerFormat::Csv);
        let list = |positions: &[Position]| match is_csv {
            true => Vec::from_iter(positions.iter().map(Position::to_string)).join(" ").into(),
            false => json!(positions),
        };
        let number = |text: String| text.parse::<serde_json::Number>().ok().filter(|_| has_route);
        let mut values = vec![
            json!(file),
            json!(entry.number()),
            json!(entry.name()),
            json!(entry.format()),
            json!(layout.width()),
            json!(layout.height()),
            json!(layout.unit()),
            if is_csv { list(&[maze.start()]) } else { json!(maze.start()) },
            list(&Vec::from_iter(maze.exits())),
            json!(number(found.cost_in_words())),
            json!(found.arrives()),
            json!(has_route.then_some(found.positions().len())),
            json!(number(found.turns().to_string())),
            json!(found.expanded()),
            json!(entry.published_length()),
        ];
        if self.moves {
            values.extend(
                [moves().into(), list(found.positions())]
                    .map(|it| if has_route { it } else { Value::Null }),
            );
        }
        if is_csv {
            return Ok(records::write_row(out, values.into_iter())?);
        }
        let mut fields = Vec::from_iter(COLUMNS.map(str::to_owned).into_iter().zip(values));
        let warnings =
            entry.warnings().iter().map(report::worded).chain(self.warning(entry, found));
        fields.push(("warnings".to_owned(), warnings.collect()));
        Ok(records::write_json(out, &records::InOrder(&fields))?)
    }
}

/// The answers for some mazes, and the warnings about them.
#[derive(Default)]
struct Answers {
    text: Buffer,
    warnings: Vec<String>,
}

impl Answers {
    fn add(
        &mut self,
        args: &Args,
        file: &str,
        entry: &Entry,
        found: &Found,
    ) -> candycorn::Result<()> {
        let whole_answers = self.text.0.len();
        args.write(&mut self.text, file, entry, found)
            .inspect_err(|_| self.text.0.truncate(whole_answers))?;
        let warning = args.warning(entry, found);
        self.warnings.extend(warning.map(|text| format!("{}: {text}", report::about(file, entry))));
        Ok(())
    }

    fn print(&self) -> Result<()> {
        io::stdout().write_all(&self.text.0).context("cannot write the answers")?;
        self.warnings.iter().for_each(|warning| report::warning(warning));
        Ok(())
    }
}

pub fn run(args: &Args) -> Result<()> {
    let mut inputs = Inputs::new(&args.input);
    inputs.options.costs.clone_from(&args.cost);
    if args.to == AnswerFormat::Csv {
        writeln!(io::stdout(), "{}", args.columns().join(","))
            .context("cannot write the answers")?;
    }
    let picker = Picker { inputs, need: Need::Mazes, number: args.maze };
    if let Some(path) = &args.output {
        return draw(args, &picker, path);
    } else if args.maze.is_some() {
        return picker.for_each(|file, entry| answer(args, file, &entry).map(drop));
    }
    // A router keeps its map prepared, so each is handed on from one batch to the next.
    let routers = Mutex::new(Vec::new());
    let idle = || routers.lock().unwrap_or_else(PoisonError::into_inner);
    let work = |job: Job| {
        let mut batch = job.read();
        let (mut answers, file, mut router) =
            (Answers::default(), batch.file.clone(), idle().pop());
        batch.retain(|entry| {
            let found = args.find(&mut router, entry)?;
            entry.check_found(&found);
            answers.add(args, &file, entry, &found)
        });
        idle().extend(router);
        (answers, batch)
    };
    args.threads.in_order(picker.inputs.jobs(Need::Mazes), work, |(answers, mut batch)| {
        if batch.follows_a_bad_maze() {
            return Ok(());
        }
        let printed = answers.print();
        batch.report();
        printed
    })
}

/// Finds and prints the route of one maze.
fn answer(args: &Args, file: &str, entry: &Entry) -> Result<Found> {
    let (mut answers, about) = (Answers::default(), || report::about(file, entry));
    let found = args.find(&mut None, entry).with_context(about)?;
    answers.add(args, file, entry, &found).with_context(about)?;
    answers.print().map(|()| found)
}

fn draw(args: &Args, picker: &Picker, path: &Path) -> Result<()> {
    let drawing = Drawing::create_or_animate(path, &picker.inputs.read_files)?;
    let Some((file, entry)) = picker.only("")? else { return Ok(()) };
    let found = answer(args, &file, &entry)?;
    if picker.inputs.may_save(path) {
        drawing.commit(&Scene::cheapest(&entry, entry.costs(), &found)?)?;
    }
    Ok(())
}
