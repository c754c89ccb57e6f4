//! The private folder in which one program is built and run.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;
use walkdir::WalkDir;

/// Each file or folder counts as at least this many bytes, so that many small ones reach a limit too.
const LEAST_SIZE: u64 = 16 << 10;

pub struct Folder {
    directory: TempDir,
    /// What was there at the last call of `keep`, and its size.
    kept: HashSet<PathBuf>,
    kept_size: u64,
}

impl Folder {
    pub fn new_in(parent: &Path) -> io::Result<Self> {
        Ok(Self { directory: tempfile::tempdir_in(parent)?, kept: HashSet::new(), kept_size: 0 })
    }

    pub fn path(&self) -> &Path {
        self.directory.path()
    }

    /// The size of each entry. One that is nested too deeply to be measured counts as endless.
    fn entries(&self) -> impl Iterator<Item = (PathBuf, u64)> {
        WalkDir::new(self.path()).min_depth(1).into_iter().filter_map(|entry| {
            match entry.and_then(|entry| Ok((entry.metadata()?.len(), entry))) {
                Ok((size, entry)) => Some((entry.into_path(), size.max(LEAST_SIZE))),
                Err(error) if error.io_error()?.kind() == io::ErrorKind::NotFound => None,
                Err(error) => Some((error.path()?.to_owned(), u64::MAX)),
            }
        })
    }

    fn size(&self) -> u64 {
        self.entries().fold(0, |sum, (_, size)| sum.saturating_add(size))
    }

    /// Makes what is there now the starting point for `growth` and `sweep`.
    pub fn keep(&mut self) {
        self.kept = self.entries().map(|(path, _)| path).collect();
        self.kept_size = self.size();
    }

    pub fn growth(&self) -> u64 {
        self.size().saturating_sub(self.kept_size)
    }

    /// Removes what a run has added, so that the next one starts afresh.
    pub fn sweep(&self) {
        let added: Vec<_> = self.entries().filter(|(path, _)| !self.kept.contains(path)).collect();
        for (path, _) in added {
            // This fails for an entry that has already gone with its parent.
            let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
        }
    }
}
