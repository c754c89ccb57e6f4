//! The files that a command is given, and those in its folders.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Context;
use candycorn::Mask;
use same_file::Handle;
use walkdir::WalkDir;

use crate::report;

/// Whether `path` is `-`, which stands for standard input or standard output.
pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// An outline, or marks, from a file that is then among those that must not be written over.
pub fn read_mask(path: &Path, read_files: &ReadFiles) -> anyhow::Result<Mask> {
    read_files.add(&[path.to_owned()]);
    let mask = if is_standard(path) { Mask::read(std::io::stdin()) } else { Mask::open(path) };
    mask.with_context(|| report::label(&path.to_string_lossy()))
}

#[derive(clap::Args)]
pub struct FileArgs {
    /// Files of mazes, and folders of such files; none, or -, is standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    pub files: Vec<PathBuf>,
}

impl FileArgs {
    /// The files, with each folder's in the order of their names. Hidden ones are passed over.
    pub fn expand(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for path in &self.files {
            if is_standard(path) || !path.is_dir() {
                files.push(path.clone());
                continue;
            }
            let before = files.len();
            let walk = WalkDir::new(path).follow_links(true).sort_by_file_name();
            for found in walk.into_iter().filter_entry(is_shown) {
                match found {
                    Ok(found) if found.file_type().is_file() => files.push(found.into_path()),
                    Ok(_) => {}
                    Err(error) => report::trouble(&error.to_string()),
                }
            }
            if files.len() == before {
                report::trouble(&format!(
                    "{}: no maze, as the folder has no files",
                    path.display()
                ));
            }
        }
        files
    }
}

fn is_shown(found: &walkdir::DirEntry) -> bool {
    found.depth() == 0 || !found.file_name().as_encoded_bytes().starts_with(b".")
}

/// Every file that a command reads, none of which it may write over. Clones share the list, which
/// grows as scenarios name their maps.
#[derive(Clone, Default)]
pub struct ReadFiles(Arc<Mutex<Vec<PathBuf>>>);

impl ReadFiles {
    pub fn add(&self, paths: &[PathBuf]) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).extend_from_slice(paths);
    }

    /// Whether the file at `path` is among them, under any name.
    pub fn contains(&self, path: &Path) -> bool {
        // Opening a named pipe, to see what it is, would wait for its other end.
        let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let Some(wanted) = handle(path) else { return false };
        let paths = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        paths.iter().any(|read| {
            let read = if is_standard(read) { Handle::stdin().ok() } else { handle(read) };
            read.as_ref() == Some(&wanted)
        })
    }
}
