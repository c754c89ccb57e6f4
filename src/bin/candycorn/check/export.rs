//! Inputs and their answers as files.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use candycorn::Reader;

use super::case::{self, Case};
use super::suite;
use crate::input::ReadFiles;
use crate::output::{self, Output};
use crate::progress::Progress;
use crate::report;

/// Writes `STEM.in` and `STEM.ans`.
pub fn save(folder: &Path, stem: &str, cases: &[Case]) -> Result<()> {
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    for (ending, text) in [("in", case::input(cases)), ("ans", case::answers(cases))] {
        let path = folder.join(format!("{stem}.{ending}"));
        let mut out = Output::create(Some(&path), &ReadFiles::default())?;
        out.write_all(text.as_bytes())?;
        out.commit()?;
    }
    Ok(())
}

/// Writes the whole test set, in place of any that was exported there before.
pub fn export(folder: &Path, seed: u64, rounds: u32) -> Result<()> {
    let count = suite::length(rounds);
    let digits = count.to_string().len().max(3);
    let progress = Progress::new(Some(count), "inputs written");
    for (number, cases) in (1..).zip(suite::inputs(seed, rounds)) {
        save(folder, &format!("{number:0digits$}"), &cases?)?;
        progress.advance(1);
    }
    drop(progress);
    report::note(&format!("wrote {count} pairs of .in and .ans files in {}", folder.display()));

    let (mut removed, mut kept) = (0, 0);
    for (path, stem) in numbered_inputs(folder)? {
        let number: u64 = stem.parse().unwrap_or(0);
        if stem.len() == digits && (1..=count).contains(&number) {
            continue;
        }
        if stem.len() >= 3 && was_exported(&path, number) {
            for path in [path.with_extension("ans"), path] {
                fs::remove_file(&path)
                    .with_context(|| format!("cannot remove {}", path.display()))?;
            }
            removed += 1;
        } else {
            kept += 1;
        }
    }
    if removed > 0 {
        report::note(&format!("removed what was left of an earlier export: {removed} more"));
    }
    if kept > 0 {
        report::warning(&format!("kept the numbered tests that no export wrote: {kept}"));
    }
    Ok(())
}

/// The `.in` files whose names are numbers, with those names.
fn numbered_inputs(folder: &Path) -> Result<Vec<(PathBuf, String)>> {
    let mut found = Vec::new();
    for item in fs::read_dir(folder)? {
        let path = item?.path();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        if output::ending(&path) == "in" && stem.bytes().all(|byte| byte.is_ascii_digit()) {
            found.push((path, stem));
        }
    }
    Ok(found)
}

/// Whether a pair of files is, to the byte, what an export writes under this number: the designed
/// input, or a whole random batch. A person's own tests are never removed.
fn was_exported(path: &Path, number: u64) -> bool {
    let (Ok(input), Ok(answers)) = (fs::read(path), fs::read(path.with_extension("ans"))) else {
        return false;
    };
    let cases = suite::designed(number).or_else(|| {
        let entries = Reader::new(&input[..]).self_contained();
        let cases = entries.map(|entry| Case::of_maze(entry.ok()?.into_maze().ok()?));
        cases.collect::<Option<Vec<Case>>>().filter(|cases| cases.len() == suite::BATCH)
    });
    cases.is_some_and(|cases| {
        input == case::input(&cases).as_bytes() && answers == case::answers(&cases).as_bytes()
    })
}
