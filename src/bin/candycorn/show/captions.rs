//! The captions of mazes that are drawn together.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use candycorn::Entry;

use crate::report;

/// The names that drawings give their files, by path. A drawing is passed on to other people, so
/// these have no folders. Files with the same name are numbered instead.
pub struct Captions(HashMap<String, String>);

impl Captions {
    pub fn new(paths: &[PathBuf]) -> Self {
        /// A title is cut at 120 characters, which must leave room for the numbers after the name.
        const LONGEST: usize = 80;
        let (mut names, mut taken, mut copies) = (HashMap::new(), HashSet::new(), HashMap::new());
        for path in paths.iter().filter(|_| paths.len() > 1) {
            names.entry(path.to_string_lossy().into_owned()).or_insert_with(|| {
                let bare = report::label(&path.file_name().unwrap_or_default().to_string_lossy());
                let bare = String::from_iter(bare.chars().take(LONGEST));
                let (mut name, copy) = (bare.clone(), copies.entry(bare.clone()).or_insert(1));
                while !taken.insert(name.clone()) {
                    *copy += 1;
                    name = format!("{bare} ({copy})");
                }
                name
            });
        }
        Self(names)
    }

    /// "Maze 2", with the file's name if there are several files.
    pub fn of(&self, file: &str, entry: &Entry) -> String {
        entry.caption(self.0.get(file).map(String::as_str))
    }
}
