//! `candycorn improve`.

use std::io::Write;
use std::iter::once;
use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::{Context, Result};
use candycorn::design::{Action, Brief, Improvement};
use candycorn::draw::Scene;
use candycorn::rank::Measure;
use candycorn::{Choice, Format, Unit};

use crate::input::{Inputs, Need, Picker, ReadArgs, read_mask};
use crate::interrupt::Interrupt;
use crate::output::{self, Drawing, MazeFile, Output, records, table};
use crate::progress::Progress;
use crate::threads::Threads;
use crate::{report, values};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  candycorn improve draft.txt --save better.txt                 Move any walls
  candycorn improve draft.txt --changes 6 -o changes.pdf        Move only a few, and draw which
  candycorn improve draft.txt --keep logo.png --save better.txt Leave what is red in logo.png")]
pub struct Args {
    /// Look for more of this
    #[arg(long, value_name = "MEASURE", default_value = "lost")]
    #[arg(value_parser = values::choice::<Measure>())]
    by: Measure,

    /// Alter at most N walls
    #[arg(long, value_name = "N", value_parser = values::whole::<u32>)]
    changes: Option<u32>,

    /// Leave alone what is red in this picture of the field, or o in this text
    #[arg(long, value_name = "FILE")]
    keep: Option<PathBuf>,

    /// The least that the shortest count may be [default: the draft's]
    #[arg(long, value_name = "N", value_parser = values::whole::<u64>)]
    min_shortest: Option<u64>,

    /// How many layouts to try
    #[arg(long, value_name = "TRIES", default_value_t = Brief::EFFORT, value_parser = values::whole::<u64>)]
    effort: u64,

    /// The same seed and effort always give the same result
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = values::whole::<u64>)]
    seed: u64,

    /// Take this maze of the file, counted from 1
    #[arg(long, value_name = "N", value_parser = values::whole::<NonZeroU64>)]
    maze: Option<NonZeroU64>,

    /// Write the improved maze to this file, which ends in .in, .txt, .npy, .maz or .png
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Draw the changes into this file, which ends in .svg, .png or .pdf
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The form of the report
    #[arg(long, value_name = "FORM", default_value = "table")]
    to: ChangesFormat,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    input: ReadArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum ChangesFormat {
    /// Aligned columns, for people
    #[value(alias = "plain")]
    Table,
    /// One object
    Json,
}

impl Args {
    fn brief(&self, inputs: &Inputs) -> Result<Brief> {
        let kept = self.keep.as_ref().map(|it| read_mask(it, &inputs.read_files)).transpose()?;
        let changes = self.changes.map_or(usize::MAX, |walls| walls as usize);
        let brief = Brief::new().by(self.by).changes(changes).min_shortest(self.min_shortest);
        Ok(brief.keep(kept).effort(self.effort).seed(self.seed).threads(self.threads.most()))
    }
}

pub fn run(args: &Args) -> Result<()> {
    let picker = Picker { inputs: Inputs::new(&args.input), need: Need::Mazes, number: args.maze };
    let (brief, read_files) = (args.brief(&picker.inputs)?, &picker.inputs.read_files);
    let Some((file, draft)) = picker.only("")? else { return Ok(()) };
    if report::has_trouble() && !picker.inputs.keeps_going() {
        return Ok(());
    }
    let mut search = brief.search(draft.maze()?).with_context(|| report::about(&file, &draft))?;
    output::check_apart(args.save.as_deref(), args.output.as_deref())?;
    let drawing = args.output.as_ref().map(|path| Drawing::create(path, read_files)).transpose()?;
    let mut saving = None;
    if let Some(path) = &args.save {
        let format = Format::for_path(path, draft.layout().unit())?;
        // A format that cannot hold the draft would fail only after the search.
        candycorn::Writer::with_count(std::io::sink(), format, 1).write(&draft)?;
        saving = Some(MazeFile::new(Output::create(Some(path), read_files)?, format, Some(1)));
    }

    let interrupt = Interrupt::catch()?;
    let (progress, mut shown) = (Progress::new(Some(args.effort), "layouts tried"), 0);
    while !interrupt.has_come() && search.advance()? {
        progress.advance(search.tried() - std::mem::replace(&mut shown, search.tried()));
    }
    drop(progress);
    if interrupt.has_come() {
        report::note(&format!("stopped after {} tries; this is the best so far", search.tried()));
    }

    // The files come first, so that a reader who closes the pipe does not cost them.
    let improvement = search.best()?;
    let entry = draft.with_maze(improvement.maze().clone());
    if let Some(mut saving) = saving {
        saving.write(&entry)?;
        saving.commit()?;
    }
    if let Some(drawing) = drawing {
        drawing.commit(&Scene::changes(&entry, &improvement)?)?;
    }
    let mut out = Output::stdout();
    match args.to {
        ChangesFormat::Table => write_table(&mut out, &improvement)?,
        ChangesFormat::Json => records::write_json(&mut out, &improvement)?,
    }
    out.flush()?;
    Ok(interrupt.obey()?)
}

fn write_table(out: &mut impl Write, improvement: &Improvement) -> Result<()> {
    let words = |words: &[&str]| words.iter().copied().map(str::to_owned).collect::<Vec<_>>();
    let row = |&measure: &Measure| {
        let [before, after] =
            [improvement.before(), improvement.after()].map(|it| table::measure(&it, measure));
        let ceiling = improvement.ceiling().filter(|_| measure == improvement.by());
        let ceiling = ceiling.map(|it| it.to_string()).unwrap_or_default();
        vec![measure.name().to_owned(), before, after, ceiling]
    };
    let ceiling = if improvement.ceiling().is_some() { "ceiling" } else { "" };
    let header = || words(&["measure", "before", "after", ceiling]);
    let rows = || once(header()).chain(Measure::choices().iter().map(row));
    table::write(out, rows, |column| column == 0)?;

    if improvement.changes().is_empty() {
        return Ok(writeln!(out, "\nNo better layout was found.")?);
    }
    writeln!(out)?;
    let is_thin = improvement.maze().layout().unit() == Unit::Cells;
    let rows = || {
        let changes = improvement.changes().iter().map(|change| {
            let action = if change.action == Action::Open { "open" } else { "close" };
            let side = change.side.map(|side| format!(",{side}")).unwrap_or_default();
            words(&[action, &change.reference, &format!("{}{side}", change.position)])
        });
        once(words(&["change", if is_thin { "wall" } else { "square" }, "position"])).chain(changes)
    };
    Ok(table::write(out, rows, |_| true)?)
}
