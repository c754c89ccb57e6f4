//! Inputs and their answers as files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};
use xxhash_rust::xxh3::xxh3_64;

use super::case::{self, Case};
use super::process::Limits;
use super::{package, suite};
use crate::input::ReadFiles;
use crate::output::Output;
use crate::progress::Progress;
use crate::report;

/// Lists a checksum and a name for each file that an export wrote. Only a file that still matches it
/// is ever replaced or removed.
const LIST: &str = ".candycorn-export";
/// The package format allows no hidden files.
const PACKAGE_LIST: &str = "candycorn-export.txt";

fn write(path: &Path, text: &str) -> Result<()> {
    let folder = path.with_file_name("");
    fs::create_dir_all(&folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    let mut out = Output::create(Some(path), &ReadFiles::default())?;
    out.write_all(text.as_bytes())?;
    out.commit()
}

fn pair(stem: &str, cases: &[Case]) -> Vec<(String, String)> {
    vec![(format!("{stem}.in"), case::input(cases)), (format!("{stem}.ans"), case::answers(cases))]
}

/// Writes `STEM.in` and `STEM.ans`.
pub fn save(folder: &Path, stem: &str, cases: &[Case]) -> Result<()> {
    pair(stem, cases).iter().try_for_each(|(name, text)| write(&folder.join(name), text))
}

/// `None` for anything but a plain file.
fn checksum(path: &Path) -> Option<u64> {
    path.symlink_metadata().ok().filter(fs::Metadata::is_file)?;
    Some(xxh3_64(&fs::read(path).ok()?))
}

/// The files that earlier exports wrote, and that nobody has changed since.
fn exported(list: &Path) -> BTreeMap<String, u64> {
    let unchanged = |line: &str| {
        let (sum, name) = line.split_once(' ')?;
        let is_inside = Path::new(name).components().all(|it| matches!(it, Component::Normal(_)));
        let sum = u64::from_str_radix(sum, 16).ok()?;
        (is_inside && checksum(&list.with_file_name(name)) == Some(sum))
            .then(|| (name.to_owned(), sum))
    };
    fs::read_to_string(list).unwrap_or_default().lines().filter_map(unchanged).collect()
}

fn write_list<'a>(list: &Path, files: impl Iterator<Item = (&'a String, &'a u64)>) -> Result<()> {
    let lines: BTreeSet<String> = files.map(|(name, sum)| format!("{sum:016x} {name}\n")).collect();
    write(list, &String::from_iter(lines))
}

/// Writes the whole test set in place of any that was exported there before, and as a problem
/// package if its limits are given.
pub fn export(folder: &Path, seed: u64, rounds: u32, package: Option<Limits>) -> Result<()> {
    let count = suite::length(rounds);
    let digits = count.to_string().len().max(3);
    // The files are made twice rather than held, first to check their names and then to write them.
    let files = || {
        let tests = (1..).zip(suite::inputs(seed, rounds)).map(|(number, cases)| {
            let place = package.map_or("", |_| package::test_folder(number));
            anyhow::Ok(pair(&format!("{place}{number:0digits$}"), &cases?))
        });
        tests.chain(package.map(|limits| Ok(package::files(limits))))
    };
    let list = folder.join(if package.is_some() { PACKAGE_LIST } else { LIST });
    let progress = Progress::new(Some(2 * count), "exporting");
    let (earlier, mut new) = (exported(&list), BTreeMap::new());
    for group in files() {
        for (name, text) in group? {
            let (path, sum) = (folder.join(&name), xxh3_64(text.as_bytes()));
            if earlier.contains_key(&name) || path.symlink_metadata().is_err() {
                new.insert(name, sum);
                continue;
            }
            // A file of someone else's that has the right text already stays theirs.
            ensure!(
                checksum(&path) == Some(sum),
                "{} is in the way, and is not as an export left it; move it, or export to another folder",
                path.display()
            );
        }
        progress.advance(1);
    }
    // If the writing is cut short, each file is then still known, whether it is old or new.
    write_list(&list, earlier.iter().chain(&new))?;
    for group in files() {
        for (name, text) in group?.iter().filter(|(name, _)| new.contains_key(name)) {
            write(&folder.join(name), text)?;
        }
        progress.advance(1);
    }
    drop(progress);
    let left_over: Vec<_> = earlier.keys().filter(|&name| !new.contains_key(name)).collect();
    for path in left_over.iter().map(|name| folder.join(name)) {
        fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
    }
    write_list(&list, new.iter())?;

    let what = if package.is_some() { "a problem package with " } else { "" };
    report::note(&format!(
        "wrote {what}{count} pairs of .in and .ans files in {}",
        folder.display()
    ));
    if !left_over.is_empty() {
        report::note(&format!(
            "removed {} files that were left of an earlier export",
            left_over.len()
        ));
    }
    Ok(())
}
