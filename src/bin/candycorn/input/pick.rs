//! The mazes that `--maze` picks from the files.

use std::num::NonZeroU64;
use std::path::Path;

use anyhow::{Result, ensure};
use candycorn::Entry;

use super::batch::{Inputs, Need};
use crate::report;

pub struct Picker {
    pub inputs: Inputs,
    pub need: Need,
    /// The one maze of each file that is wanted, or `None` for all.
    pub number: Option<NonZeroU64>,
}

impl Picker {
    /// Passes each picked maze to `take`, with the name of its file, and reports the bad ones.
    pub fn for_each(&self, mut take: impl FnMut(&str, Entry) -> Result<()>) -> Result<()> {
        for path in &self.inputs.paths {
            if let Some(number) = self.number {
                self.pick_one(path, number.get(), &mut take)?;
                continue;
            }
            for mut batch in self.inputs.read(path, self.need) {
                batch.report();
                for entry in batch.entries {
                    report::missing_ends(&batch.file, &entry);
                    take(&batch.file, entry)?;
                }
            }
        }
        Ok(())
    }

    /// The one maze and its file, or `None` if there was no good one, which has been reported.
    /// `otherwise` ends the advice on what to do with several.
    pub fn only(&self, otherwise: &str) -> Result<Option<(String, Entry)>> {
        let mut only = None;
        self.for_each(|file, entry| {
            ensure!(
                only.replace((file.to_owned(), entry)).is_none(),
                "the input has several mazes; pick one with --maze N{otherwise}"
            );
            Ok(())
        })?;
        ensure!(only.is_some() || report::has_trouble(), "no maze in the input");
        Ok(only)
    }

    fn pick_one(
        &self,
        path: &Path,
        wanted: u64,
        take: &mut impl FnMut(&str, Entry) -> Result<()>,
    ) -> Result<()> {
        let (mut last, mut has_faults) = (0, false);
        for mut batch in self.inputs.read(path, Need::Layouts) {
            last = batch.entries.last().map_or(last, Entry::number);
            batch.entries.retain(|entry| entry.number() == wanted);
            batch.retain(|entry| self.need.check(entry));
            batch.report();
            has_faults |= batch.has_faults();
            if let Some(entry) = batch.entries.pop() {
                report::missing_ends(&batch.file, &entry);
                return take(&batch.file, entry);
            }
            if last >= wanted {
                break;
            }
        }
        if !has_faults {
            let file = report::label(&path.to_string_lossy());
            report::trouble(&format!("{file}: there is no --maze {wanted}; the last is {last}"));
        }
        Ok(())
    }
}
