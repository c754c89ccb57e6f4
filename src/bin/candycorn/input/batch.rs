//! The mazes of a command's files, a batch at a time.
//!
//! A bad maze ends its file unless the user said to keep going, and later files are still read.

use std::io::{self, Read};
use std::iter;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use candycorn::internal::{Part, ReadOptions, Share, SplitReader, solve_on_two_threads};
use candycorn::{Counts, Entry, Error, Reader};
use same_file::Handle;

use super::files::{ReadFiles, is_standard};
use super::options::ReadArgs;
use crate::report;

/// What a command needs of an entry, which decides what makes one a bad maze.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    /// Any layout, with or without ends.
    Layouts,
    /// A maze with its ends, in any tiling.
    Ends,
    /// A maze of square cells with its ends.
    Mazes,
}

impl Need {
    pub fn check(self, entry: &Entry) -> candycorn::Result<()> {
        match self {
            Self::Layouts => Ok(()),
            Self::Ends => entry.check_ends(),
            Self::Mazes => entry.maze().map(drop),
        }
    }
}

/// The files of one command.
pub struct Inputs {
    pub options: ReadOptions,
    pub paths: Vec<PathBuf>,
    pub read_files: ReadFiles,
}

type Shares = Box<dyn Iterator<Item = candycorn::Result<Share>> + Send>;

impl Inputs {
    pub fn new(args: &ReadArgs) -> Self {
        let (paths, read_files) = (args.paths.expand(), ReadFiles::default());
        read_files.add(&paths);
        Self { options: args.options(), paths, read_files }
    }

    pub fn keeps_going(&self) -> bool {
        self.options.keep_going
    }

    /// Whether a file of results may be written. With some of the mazes missing it would pass for
    /// the whole, so that takes `--keep-going`.
    pub fn may_save(&self, path: &Path) -> bool {
        let may_save = self.keeps_going() || !report::has_trouble();
        if !may_save {
            let path = path.display();
            report::note(&format!("{path} was not written; --keep-going leaves out the bad mazes"));
        }
        may_save
    }

    /// The mazes of every file, in order, for several threads to read.
    pub fn jobs(&self, need: Need) -> impl Iterator<Item = Job> + Send {
        self.paths.iter().flat_map(move |path| self.jobs_of(path, need))
    }

    /// The mazes of one file.
    pub fn read(&self, path: &Path, need: Need) -> impl Iterator<Item = Batch> + use<> {
        self.jobs_of(path, need).map(Job::read)
    }

    fn jobs_of(&self, path: &Path, need: Need) -> impl Iterator<Item = Job> + Send + use<> {
        let (file, keeps_going) = (Arc::from(path.to_string_lossy()), self.keeps_going());
        let (mut shares, mut is_last) = (self.open(path), false);
        let has_ended = Arc::new(AtomicBool::new(false));
        iter::from_fn(move || {
            if is_last || has_ended.load(Ordering::Relaxed) {
                return None;
            }
            let (file, has_ended) = (Arc::clone(&file), Arc::clone(&has_ended));
            let (entries, faults) = Default::default();
            let mut batch = Batch { file, entries, faults, keeps_going, has_ended };
            match shares.next()? {
                Ok(Share::Unread(part)) => return Some(Job { batch, part: Some(part) }),
                Ok(Share::Read(entries)) => batch.entries = entries,
                Err(error) => batch.faults.push(BadMaze { number: None, error }),
            }
            batch.retain(|entry| need.check(entry));
            is_last = batch.has_faults() && !keeps_going;
            Some(Job { batch, part: None })
        })
    }

    fn open(&self, path: &Path) -> Shares {
        let options = self.options.clone();
        if is_standard(path) {
            let file = Handle::stdin().and_then(|input| input.as_file().try_clone()).ok();
            return self
                .shares(SplitReader::new(Reader::new(io::stdin()).with_options(options), file));
        }
        match Reader::open(path) {
            Ok(reader) => self.shares(SplitReader::of_file(reader.with_options(options))),
            Err(error) => Box::new(iter::once(Err(error))),
        }
    }

    fn shares(&self, mut reader: SplitReader<impl Read + Send + 'static>) -> Shares {
        let read_files = self.read_files.clone();
        Box::new(iter::from_fn(move || {
            let known = reader.files_opened().len();
            let share = reader.next_share();
            read_files.add(&reader.files_opened()[known..]);
            share
        }))
    }
}

/// A batch whose reading may be left to the thread that takes it.
pub struct Job {
    batch: Batch,
    part: Option<Part>,
}

impl Job {
    pub fn read(self) -> Batch {
        match self.part {
            Some(part) => Batch { entries: part.read(), ..self.batch },
            None => self.batch,
        }
    }
}

/// Consecutive entries of one file, and the bad mazes among or after them.
pub struct Batch {
    pub file: Arc<str>,
    pub entries: Vec<Entry>,
    faults: Vec<BadMaze>,
    keeps_going: bool,
    /// Whether a fault has been reported that ends the file. Later batches may be under way by then.
    has_ended: Arc<AtomicBool>,
}

struct BadMaze {
    /// The maze, if it was read far enough to have a number.
    number: Option<u64>,
    error: Error,
}

impl Batch {
    /// Does `work` on each entry. One on which it fails is a bad maze.
    pub fn retain(&mut self, mut work: impl FnMut(&mut Entry) -> candycorn::Result<()>) {
        let mut faults = Vec::new();
        self.entries.retain_mut(|entry| {
            if !faults.is_empty() && !self.keeps_going {
                return false;
            }
            let Err(error) = work(entry) else { return true };
            faults.push(BadMaze { number: Some(entry.number()), error });
            false
        });
        if self.keeps_going {
            self.faults.append(&mut faults);
        } else if !faults.is_empty() {
            self.faults = faults;
        }
    }

    /// [`Batch::retain`] with each maze's counts, for a batch that was read for [`Need::Ends`]. A
    /// very large maze comes in a batch of its own, and is solved on two threads if one is spare.
    pub fn solve_each(
        &mut self,
        has_spare_thread: bool,
        mut work: impl FnMut(&Entry, Counts) -> candycorn::Result<()>,
    ) {
        let mut work = |entry: &mut Entry, counts: Counts| {
            entry.check_counts(counts);
            work(entry, counts)
        };
        if matches!(&self.entries[..], [only] if has_spare_thread && only.tiled().is_none()) {
            return self.retain(|entry| {
                let counts = solve_on_two_threads(entry.maze()?)?;
                work(entry, counts)
            });
        }
        let mazes = self.entries.iter().filter_map(|entry| entry.maze().ok());
        let mut solved = candycorn::try_solve_all(mazes).into_iter();
        self.retain(|entry| {
            let counts =
                entry.maze().ok().and_then(|_| solved.next()).unwrap_or_else(|| entry.solve())?;
            work(entry, counts)
        });
    }

    /// Whether it comes after the bad maze that ended its file, and so must be dropped.
    pub fn follows_a_bad_maze(&self) -> bool {
        self.has_ended.load(Ordering::Relaxed)
    }

    pub fn has_faults(&self) -> bool {
        !self.faults.is_empty()
    }

    /// Whether [`Batch::report`] would print anything, once the mazes are solved.
    pub fn has_messages(&self) -> bool {
        self.has_faults() || self.entries.iter().any(|entry| !entry.warnings().is_empty())
    }

    /// Prints the warnings and the errors.
    pub fn report(&mut self) {
        for entry in &mut self.entries {
            entry.check_route();
            report::warnings(&self.file, entry);
        }
        for BadMaze { number, error } in &self.faults {
            report::error(&self.file, number.filter(|_| error.place().is_none()), error);
            self.has_ended.store(!self.keeps_going, Ordering::Relaxed);
        }
    }
}
