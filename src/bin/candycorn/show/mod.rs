//! `candycorn show`.

mod animate;
mod captions;
mod options;

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use candycorn::Entry;
use candycorn::draw::Medium;

use crate::input::{Inputs, Need, Picker};
use crate::output::{self, Output, Series, screen};
use crate::report;
use captions::Captions;
pub use options::Args;

const FOR_SEVERAL: &str = ", or draw them all with -o FILE.pdf or -o 'maze-{}.png'";

pub fn run(args: &Args) -> Result<()> {
    let medium = args.medium()?;
    if args.look.mono {
        anstream::ColorChoice::Never.write_global();
    }
    let need = if args.walks().is_empty() { Need::Layouts } else { Need::Mazes };
    let picker = Picker { inputs: Inputs::new(&args.input), need, number: args.maze };
    let captions = &Captions::new(&picker.inputs.paths);
    match (medium, Series::of(args.output.as_deref(), &picker.inputs.read_files)) {
        (Some(medium), Some(series)) => series.for_each(&picker, |file, entry, out| {
            draw_one(args, medium, &entry, &captions.of(file, &entry), out)
        }),
        (Some(medium), None) => draw(args, &picker, captions, medium),
        (None, _) if args.animate => match picker.only("")? {
            Some((_, entry)) if picker.inputs.keeps_going() || !report::has_trouble() => {
                animate::play(&args.scene(&entry, None)?)
            }
            _ => Ok(()),
        },
        (None, _) => print(args, &picker, captions),
    }
}

fn draw(args: &Args, picker: &Picker, captions: &Captions, medium: Medium) -> Result<()> {
    let path = args.output.as_deref();
    if medium != Medium::Svg {
        Output::check_binary(path)?;
    }
    let out = Output::create(path, &picker.inputs.read_files)?;
    let may_save =
        || picker.inputs.may_save(output::file(path).unwrap_or(Path::new("the drawing")));
    if medium != Medium::Pdf {
        return match picker.only(FOR_SEVERAL)?.filter(|_| may_save()) {
            Some((_, entry)) => draw_one(args, medium, &entry, "", out),
            None => Ok(()),
        };
    }
    let (mut book, mut is_empty) = (args.book(), true);
    picker.for_each(|file, entry| {
        is_empty = false;
        let scene = args.scene(&entry, Some(medium)).map(|it| it.title(&captions.of(file, &entry)));
        scene.and_then(|scene| book.add(&scene)).with_context(|| report::about(file, &entry))
    })?;
    if is_empty && report::has_trouble() || !may_save() {
        return Ok(());
    }
    output::commit_book(&book, out)
}

/// Draws one maze into a file of its own. Only a PDF uses `title`.
fn draw_one(
    args: &Args,
    medium: Medium,
    entry: &Entry,
    title: &str,
    mut out: Output,
) -> Result<()> {
    let scene = args.scene(entry, Some(medium))?;
    match medium {
        Medium::Pdf => {
            let mut book = args.book();
            book.add(&scene.title(title))?;
            return output::commit_book(&book, out);
        }
        Medium::Svg if args.animate => scene.write_animated_svg(&mut out)?,
        _ => scene.write(medium, &mut out)?,
    }
    report::advise(&scene.warnings(medium));
    out.commit()
}

fn print(args: &Args, picker: &Picker, captions: &Captions) -> Result<()> {
    let (mut out, mut separator) = (anstream::AutoStream::always(io::stdout()), "");
    picker.for_each(|file, entry| {
        let mut scene = args.scene(&entry, None)?;
        if args.title.is_none() && (entry.number() > 1 || picker.inputs.paths.len() > 1) {
            scene = scene.title(&captions.of(file, &entry));
        }
        match screen::text(&scene) {
            Ok(text) => {
                write!(out, "{separator}{text}")?;
                separator = "\n";
            }
            Err(error) if error.is_out_of_memory() => return Err(error.into()),
            Err(error) => {
                let hint = error.advice().map(report::worded).unwrap_or_default();
                report::note(&format!("{}: {error}; {hint}", report::about(file, &entry)));
            }
        }
        Ok(())
    })
}
