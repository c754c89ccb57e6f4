//! `candycorn simulate`.

use std::io::Write;
use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use candycorn::design::{Crowd, Outcome, Simulation, Visitor};
use candycorn::draw::Scene;
use candycorn::{Choice, Entry, printable};
use serde_json::Value;

use crate::input::{Inputs, Need, Picker, ReadArgs};
use crate::output::table::{self, TableFormat};
use crate::output::{Drawing, Output, records};
use crate::progress::Progress;
use crate::threads::Threads;
use crate::{report, values};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  candycorn simulate field.txt                          How far 1,000 visitors of each kind walk
  candycorn simulate field.txt --spacing 3 --pace 0.9   The same in metres and minutes
  candycorn simulate field.txt -o heat.png              Where they gather, and what nobody visits")]
pub struct Args {
    /// How many explorers to send, and as many wanderers
    #[arg(long, value_name = "N", default_value = "1000", value_parser = values::whole::<NonZeroU64>)]
    visitors: NonZeroU64,

    /// The same seed always gives the same visitors
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = values::whole::<u64>)]
    seed: u64,

    /// A visitor gives up after this many steps, and is left out of the mean
    #[arg(long, value_name = "STEPS", value_parser = values::whole::<u64>)]
    patience: Option<u64>,

    /// The distance from one cell or square to the next, which adds the counts in metres
    #[arg(long, value_name = "METRES", value_parser = values::positive)]
    spacing: Option<f64>,

    /// The visitors' speed in metres a second, which adds the counts in minutes
    #[arg(long, value_name = "M/S", requires = "spacing", value_parser = values::positive)]
    pace: Option<f64>,

    /// Take only this maze of each file, counted from 1
    #[arg(long, value_name = "N", value_parser = values::whole::<NonZeroU64>)]
    maze: Option<NonZeroU64>,

    /// The form of the results
    #[arg(long, value_name = "FORM", default_value = "table")]
    to: TableFormat,

    /// Also draw a heat map of one maze into this file, which ends in .svg, .png or .pdf
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    input: ReadArgs,
}

/// The names and values of one row, in the order of the columns.
type Fields = Vec<(String, Value)>;

impl Args {
    fn simulate(&self, entry: &Entry) -> candycorn::Result<Simulation> {
        let crowd = Crowd::new(self.visitors.get()).seed(self.seed).patience(self.patience);
        let crowd = if self.output.is_some() { crowd.with_heat() } else { crowd };
        let total = self.visitors.get().saturating_mul(Visitor::choices().len() as u64);
        let progress = Progress::new(Some(total), "visitors through");
        crowd.threads(self.threads.most()).send_watched(entry.maze()?, |visitors| {
            progress.advance(visitors);
            ControlFlow::Continue(())
        })
    }

    fn fields(&self, outcome: &Outcome) -> Fields {
        let mut fields: Fields = vec![
            ("visitor".to_owned(), outcome.visitor.into()),
            ("visitors".to_owned(), outcome.visitors.into()),
            ("gave_up".to_owned(), outcome.gave_up.into()),
        ];
        let mut add = |suffix: &str, values: [Value; 3]| {
            let names = ["mean", "median", "p90"].map(|name| format!("{name}{suffix}"));
            fields.extend(names.into_iter().zip(values));
        };
        add("", [outcome.mean.into(), outcome.median.into(), outcome.p90.into()]);
        if let Some(spacing) = self.spacing {
            add("_metres", outcome.metres(spacing).map(Value::from));
            if let Some(pace) = self.pace {
                add("_minutes", outcome.minutes(spacing, pace).map(Value::from));
            }
        }
        fields
    }
}

pub fn run(args: &Args) -> Result<()> {
    let picker = Picker { inputs: Inputs::new(&args.input), need: Need::Mazes, number: args.maze };
    let mut printer = Printer { args, out: Output::stdout(), is_first: true };
    if let Some(path) = &args.output {
        let drawing = Drawing::create(path, &picker.inputs.read_files)?;
        let Some((file, entry)) = picker.only("")? else { return Ok(()) };
        let simulation = args.simulate(&entry)?;
        if picker.inputs.may_save(path) {
            drawing.commit(&Scene::heat(&entry, &simulation)?)?;
        }
        return printer.print(&file, &entry, &simulation);
    }
    picker.for_each(|file, entry| match args.simulate(&entry) {
        Ok(simulation) => printer.print(file, &entry, &simulation),
        Err(error) if picker.inputs.keeps_going() => {
            report::error(file, Some(entry.number()), &error);
            Ok(())
        }
        Err(error) => Err(anyhow::Error::from(error).context(report::about(file, &entry))),
    })?;
    ensure!(!printer.is_first || report::has_trouble(), "no maze in the input");
    Ok(())
}

struct Printer<'a> {
    args: &'a Args,
    out: Output,
    is_first: bool,
}

impl Printer<'_> {
    fn print(&mut self, file: &str, entry: &Entry, simulation: &Simulation) -> Result<()> {
        let rows = simulation.outcomes().map(|outcome| self.args.fields(&outcome)).collect();
        match self.args.to {
            TableFormat::Table => self.print_table(file, entry, rows)?,
            TableFormat::Json | TableFormat::Csv => self.print_records(file, entry, rows)?,
        }
        self.is_first = false;
        self.out.flush()?;
        for warning in simulation.warnings() {
            let about = report::about(file, entry);
            report::warning(&format!("{about}: {}", report::worded(&warning)));
        }
        Ok(())
    }

    fn print_table(&mut self, file: &str, entry: &Entry, rows: Vec<Fields>) -> Result<()> {
        let caption = printable(&entry.caption(Some(&report::label(file))));
        let separator = if self.is_first { "" } else { "\n" };
        writeln!(self.out, "{separator}{caption}, in {}", entry.layout().unit())?;
        // A visitor who chooses at random arrives in the end, if it can and is not told to give up.
        let will_arrive =
            self.args.patience.is_none() && entry.maze()?.try_solve()?.shortest().is_some();
        let line = |row: &Fields| {
            let is_random = Visitor::choices().iter().any(|visitor| row[0].1 == visitor.name());
            let cell = |(_, value): &(String, Value)| match value {
                Value::Null => if will_arrive && is_random { "-" } else { "never" }.to_owned(),
                Value::String(text) => text.clone(),
                _ if value.is_f64() => format!("{:.1}", value.as_f64().unwrap_or_default()),
                _ => value.to_string(),
            };
            row.iter().map(cell).collect()
        };
        let header = || rows[0].iter().map(|(name, _)| name.clone()).collect();
        let lines = || std::iter::once(header()).chain(rows.iter().map(line));
        Ok(table::write(&mut self.out, lines, |column| column == 0)?)
    }

    fn print_records(&mut self, file: &str, entry: &Entry, rows: Vec<Fields>) -> Result<()> {
        let unit = entry.layout().unit().name();
        let values = [file.into(), entry.number().into(), entry.name().into(), unit.into()];
        let about = ["file", "maze", "name", "unit"].map(str::to_owned).into_iter().zip(values);
        for (index, row) in rows.into_iter().enumerate() {
            let fields: Fields = about.clone().chain(row).collect();
            if self.args.to == TableFormat::Json {
                records::write_json(&mut self.out, &records::InOrder(&fields))?;
                continue;
            }
            if self.is_first && index == 0 {
                let names = fields.iter().map(|(name, _)| name.as_str().into());
                records::write_row(&mut self.out, names)?;
            }
            records::write_row(&mut self.out, fields.into_iter().map(|(_, value)| value))?;
        }
        Ok(())
    }
}
