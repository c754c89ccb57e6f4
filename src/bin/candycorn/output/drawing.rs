//! Files that are drawn into.

use std::path::Path;

use anyhow::{Result, ensure};
use candycorn::draw::{Book, Medium, Scene};

use super::destination::{self, Output};
use crate::input::ReadFiles;
use crate::report;

pub fn commit_book(book: &Book, mut out: Output) -> Result<()> {
    report::advise(&book.write(&mut out)?);
    out.commit()
}

/// A file for one scene. It is opened before the work, so that a bad name costs no time.
pub struct Drawing {
    out: Output,
    medium: Medium,
}

impl Drawing {
    /// A still.
    pub fn create(path: &Path, inputs: &ReadFiles) -> Result<Self> {
        let is_gif = Medium::for_path(path).is_ok_and(|medium| medium == Medium::Gif);
        ensure!(!is_gif, "only show and route make a GIF; end the name in .svg, .png or .pdf");
        Self::create_or_animate(path, inputs)
    }

    pub fn create_or_animate(path: &Path, inputs: &ReadFiles) -> Result<Self> {
        ensure!(
            destination::file(Some(path)).is_some(),
            "-o needs the name of a file, since the results are printed"
        );
        let medium = Medium::for_path(path)?;
        Ok(Self { medium, out: Output::create(Some(path), inputs)? })
    }

    pub fn commit(mut self, scene: &Scene<'_>) -> Result<()> {
        scene.write(self.medium, &mut self.out)?;
        report::advise(&scene.warnings(self.medium));
        self.out.commit()
    }
}
