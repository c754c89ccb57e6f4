//! A file for each maze, where the name of the output has `{}` in it.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use candycorn::Entry;

use super::destination::Output;
use crate::input::{Picker, ReadFiles};
use crate::report;

pub struct Series {
    pattern: String,
    inputs: ReadFiles,
}

impl Series {
    /// `None` for the name of one file.
    pub fn of(path: Option<&Path>, inputs: &ReadFiles) -> Option<Self> {
        let pattern = path?.to_str().filter(|path| path.contains("{}"))?;
        Some(Self { pattern: pattern.to_owned(), inputs: inputs.clone() })
    }

    pub fn create(&self, number: u64) -> Result<Output> {
        let path = PathBuf::from(self.pattern.replace("{}", &number.to_string()));
        Output::create(Some(&path), &self.inputs)
    }

    /// Passes each picked maze to `write`, with its file's name and its own output. Mazes keep their
    /// numbers, unless they come from several files, when they are counted through.
    pub fn for_each(
        &self,
        picker: &Picker,
        mut write: impl FnMut(&str, Entry, Output) -> Result<()>,
    ) -> Result<()> {
        let mut count = 0;
        picker.for_each(|file, entry| {
            count += 1;
            let out =
                self.create(if picker.inputs.paths.len() > 1 { count } else { entry.number() })?;
            let about = report::about(file, &entry);
            match write(file, entry, out).map_err(|error| error.context(about)) {
                Err(error) if picker.inputs.keeps_going() => {
                    report::fatal(&error);
                    Ok(())
                }
                result => result,
            }
        })?;
        ensure!(count > 0 || report::has_trouble(), "no maze in the input");
        Ok(())
    }
}
