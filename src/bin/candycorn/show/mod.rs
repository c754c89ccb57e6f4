//! `candycorn show`.

mod animate;
mod captions;
mod options;

use std::cell::Cell;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use candycorn::Entry;
use candycorn::draw::{Medium, Scene};

use crate::input::{Inputs, Need, Picker};
use crate::output::printing::{self, Icons};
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
    let need = if args.walks().is_empty() { Need::Layouts } else { Need::Ends };
    let picker = &Picker { inputs: Inputs::new(&args.input), need, number: args.maze };
    let (captions, icons) =
        (Captions::new(&picker.inputs.paths), args.look.icons(&picker.inputs.read_files)?);
    let show = Show { args, picker, captions, icons, shown: Cell::new(0) };
    match (medium, Series::of(args.output.as_deref(), &picker.inputs.read_files)) {
        (Some(medium), Some(series)) => {
            series.for_each(picker, |file, entry, out| show.draw_one(medium, file, &entry, out))
        }
        (Some(medium), None) => show.draw(medium),
        (None, _) if args.animate => match picker.only("")? {
            Some((file, entry)) if picker.inputs.keeps_going() || !report::has_trouble() => {
                animate::play(&show.scene(&file, &entry, None, false)?)
            }
            _ => Ok(()),
        },
        (None, _) => show.print(),
    }
}

struct Show<'a> {
    args: &'a Args,
    picker: &'a Picker,
    captions: Captions,
    icons: Icons,
    /// How many scenes have been made.
    shown: Cell<u64>,
}

impl Show<'_> {
    /// The scene of the next maze. Without a heading, it `has_caption` where it is one of several.
    fn scene<'a>(
        &self,
        file: &str,
        entry: &'a Entry,
        medium: Option<Medium>,
        has_caption: bool,
    ) -> candycorn::Result<Scene<'a>> {
        self.shown.set(self.shown.get() + 1);
        let number =
            if self.picker.inputs.paths.len() > 1 { self.shown.get() } else { entry.number() };
        let scene = self.icons.put_in(self.args.scene(entry, medium)?);
        Ok(match &self.args.heading {
            Some(heading) => scene.title(&printing::heading(heading, number)),
            None if has_caption => scene.title(&self.captions.of(file, entry)),
            None => scene,
        })
    }

    fn draw(&self, medium: Medium) -> Result<()> {
        let (picker, path) = (self.picker, self.args.output.as_deref());
        if medium != Medium::Svg {
            Output::check_binary(path)?;
        }
        let out = Output::create(path, &picker.inputs.read_files)?;
        let may_save =
            || picker.inputs.may_save(output::file(path).unwrap_or(Path::new("the drawing")));
        if medium != Medium::Pdf {
            return match picker.only(FOR_SEVERAL)?.filter(|_| may_save()) {
                Some((file, entry)) => self.draw_one(medium, &file, &entry, out),
                None => Ok(()),
            };
        }
        let mut book = self.args.book();
        picker.for_each(|file, entry| {
            let scene = self.scene(file, &entry, Some(medium), true);
            scene.and_then(|scene| book.add(&scene)).with_context(|| report::about(file, &entry))
        })?;
        if self.shown.get() == 0 && report::has_trouble() || !may_save() {
            return Ok(());
        }
        output::commit_book(&book, out)
    }

    /// Draws one maze into a file of its own.
    fn draw_one(&self, medium: Medium, file: &str, entry: &Entry, mut out: Output) -> Result<()> {
        let scene = self.scene(file, entry, Some(medium), medium == Medium::Pdf)?;
        match medium {
            Medium::Pdf => {
                let mut book = self.args.book();
                book.add(&scene)?;
                return output::commit_book(&book, out);
            }
            Medium::Svg if self.args.animate => scene.write_animated_svg(&mut out)?,
            _ => scene.write(medium, &mut out)?,
        }
        report::advise(&scene.warnings(medium));
        out.commit()
    }

    fn print(&self) -> Result<()> {
        let (mut out, mut separator) = (anstream::AutoStream::always(io::stdout()), "");
        self.picker.for_each(|file, entry| {
            let is_one_of_several = entry.number() > 1 || self.picker.inputs.paths.len() > 1;
            let scene =
                self.scene(file, &entry, None, is_one_of_several && self.args.title.is_none())?;
            match screen::text(&scene) {
                Ok(text) => {
                    write!(out, "{separator}{text}")?;
                    separator = "\n";
                }
                Err(error) if error.is_out_of_memory() || entry.tiled().is_some() => {
                    return Err(error.into());
                }
                Err(error) => {
                    let hint = error.advice().map(report::worded).unwrap_or_default();
                    report::note(&format!("{}: {error}; {hint}", report::about(file, &entry)));
                }
            }
            Ok(())
        })
    }
}
