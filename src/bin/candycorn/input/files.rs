//! The files that a command is given, and those in its folders.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, ensure};
use candycorn::Mask;
use same_file::Handle;
use walkdir::{DirEntry, WalkDir};

use crate::report;

/// Whether `path` is `-`, which stands for standard input or standard output.
pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// An outline, or marks, from a file that is then among those that must not be written over.
pub fn read_mask(path: &Path, read_files: &ReadFiles) -> anyhow::Result<Mask> {
    if let Some(mask) = path.to_str().and_then(Mask::named).filter(|_| !path.is_file()) {
        return Ok(mask?);
    } else if !is_standard(path) && !path.exists() {
        let (name, names) = (report::label(&path.to_string_lossy()), Vec::from_iter(Mask::names()));
        anyhow::bail!(
            "{name}: no such file, and no outline that is built in: {}",
            names.join(", ")
        );
    }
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
    /// The files, with each folder's in the order of their names. Hidden ones are passed over,
    /// and a folder that several links lead to is listed once.
    pub fn expand(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for path in &self.files {
            if is_standard(path) || !path.is_dir() {
                files.push(path.clone());
                continue;
            }
            let before = files.len();
            let walk = WalkDir::new(path).follow_links(true).sort_by_file_name();
            let mut listed = HashSet::new();
            let mut is_new = |found: &DirEntry| {
                !found.file_type().is_dir()
                    || found.path().canonicalize().map_or(true, |real| listed.insert(real))
            };
            for found in walk.into_iter().filter_entry(|found| is_shown(found) && is_new(found)) {
                match found {
                    Ok(found) if found.file_type().is_file() => files.push(found.into_path()),
                    Ok(_) => {}
                    Err(error) if error.loop_ancestor().is_some() => {}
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

fn is_shown(found: &DirEntry) -> bool {
    found.depth() == 0 || !found.file_name().as_encoded_bytes().starts_with(b".")
}

/// Every file that a command reads or has written, none of which it may write over. Clones share
/// the list, which grows as scenarios name their maps.
#[derive(Clone, Default)]
pub struct ReadFiles(Arc<Mutex<Known>>);

#[derive(Default)]
struct Known {
    /// Inputs that have not been looked up, since most commands write no file.
    unchecked: Vec<PathBuf>,
    read: HashSet<FileId>,
    written: HashSet<FileId>,
}

impl ReadFiles {
    fn known(&self) -> MutexGuard<'_, Known> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(&self, paths: &[PathBuf]) {
        self.known().unchecked.extend_from_slice(paths);
    }

    pub fn add_written(&self, path: &Path) {
        self.known().written.extend(FileId::at(path));
    }

    /// Refuses an input, under any name.
    pub fn check_unread(&self, path: &Path) -> anyhow::Result<()> {
        let Some(wanted) = FileId::at(path) else { return Ok(()) };
        let Known { unchecked, read, .. } = &mut *self.known();
        read.extend(unchecked.drain(..).filter_map(|path| {
            if is_standard(&path) { FileId::of(Handle::stdin()) } else { FileId::at(&path) }
        }));
        ensure!(
            !read.contains(&wanted),
            "{} is also an input, and would be overwritten; choose another name",
            path.display()
        );
        Ok(())
    }

    /// Refuses an earlier output, and the file that standard output goes to.
    pub fn check_unwritten(&self, path: &Path) -> anyhow::Result<()> {
        let is_written = FileId::at(path).is_some_and(|wanted| {
            self.known().written.contains(&wanted) || FileId::of(Handle::stdout()) == Some(wanted)
        });
        ensure!(
            !is_written,
            "{} is named for two outputs; choose another name for one",
            path.display()
        );
        Ok(())
    }
}

/// What all the names of one file have in common. Unlike a [`Handle`], it holds no file open.
#[derive(PartialEq, Eq, Hash)]
struct FileId(u64);

impl FileId {
    fn of(handle: std::io::Result<Handle>) -> Option<Self> {
        Some(Self(BuildHasherDefault::<DefaultHasher>::new().hash_one(handle.ok()?)))
    }

    fn at(path: &Path) -> Option<Self> {
        // Opening a named pipe, to see what it is, would wait for its other end.
        if path.is_file() { Self::of(Handle::from_path(path)) } else { None }
    }
}
