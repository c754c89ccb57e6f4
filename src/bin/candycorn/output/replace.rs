//! A file that appears whole or not at all, and leaves nothing else behind.
//!
//! Its content gathers in a file that has no name, which the system removes however the command
//! ends. Only for the last step does it have a hidden name, and Ctrl-C waits for that step.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use crate::interrupt;

pub struct Replacement {
    pub content: File,
    folder: PathBuf,
    target: PathBuf,
}

impl Replacement {
    /// `target` is absolute, and is no link.
    pub fn begin(target: &Path) -> io::Result<Self> {
        let folder = target.parent().unwrap_or(target).to_owned();
        Ok(Self { content: tempfile::tempfile_in(&folder)?, folder, target: target.to_owned() })
    }

    pub fn commit(mut self) -> io::Result<()> {
        self.content.rewind()?;
        interrupt::postponed(|| {
            let create = |path: &Path| File::create_new(path);
            let mut new = tempfile::Builder::new().make_in(&self.folder, create)?;
            let old = fs::metadata(&self.target).ok();
            if let Some(old) = &old {
                inherit(new.as_file(), old)?;
            }
            io::copy(&mut self.content, new.as_file_mut())?;
            // Waiting for the disk is slow, and a power cut can lose data only where there was some.
            if old.is_some() {
                new.as_file().sync_data()?;
            }
            new.persist(&self.target)?;
            Ok(())
        })
    }
}

/// Gives `file` the owner and the permissions of the one that it replaces.
fn inherit(file: &File, old: &fs::Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, so for anyone else these may fail.
        let _ = fchown(file, None, Some(old.gid()));
        let _ = fchown(file, Some(old.uid()), None);
    }
    file.set_permissions(old.permissions())
}
