//! One run of a program, within limits on its time, memory, output, files and processes.

use std::ffi::OsString;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::capture::Capture;
use super::folder::Folder;
use super::group::Group;
use super::watchdog::Watchdog;
use super::{launcher, readable};
use crate::interrupt::Interrupt;

pub const OUTPUT_LIMIT: usize = 1 << 20;
/// How much of the beginning of standard error is kept, and as much of its end.
const ERRORS_KEPT: usize = 64 << 10;
const MOST_PROCESSES: usize = 64;
const MOST_THREADS: usize = 1000;
const MEASURING_INTERVAL: Duration = Duration::from_millis(10);
/// Waiting for a busy core is not held against a program, up to this many times its time limit.
const MOST_WAITING: u32 = 4;
/// The variables without which some systems start no compiler. Only unconfined programs get them.
#[rustfmt::skip]
const SYSTEM_VARIABLES: [&str; 7] =
    ["PATH", "SYSTEMROOT", "INCLUDE", "LIB", "SDKROOT", "DEVELOPER_DIR", "LD_LIBRARY_PATH"];

/// Where a compiler or a submission runs, and all that it is given there.
#[derive(Clone, Copy)]
pub struct Workplace<'a> {
    pub folder: &'a Folder,
    pub variables: &'a [(&'static str, OsString)],
    pub readable: &'a [PathBuf],
}

/// How to start a program.
#[derive(Clone, Copy)]
pub struct Launch<'a> {
    pub command: &'a [OsString],
    /// `None` for the user's own command, which runs in their folder and with their environment.
    pub workplace: Option<Workplace<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub time: Duration,
    /// In bytes.
    pub memory: u64,
    /// The bytes that it may add to its folder.
    pub files: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exceeded {
    Time,
    Memory,
    Output,
    Files,
    Processes,
}

#[derive(Clone, Debug)]
pub struct Run {
    pub end: Result<ExitStatus, Exceeded>,
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
    /// This stays false if it maps its input, or opens it again by name.
    pub has_read_input: bool,
    pub time: Duration,
    /// The part of that time which it spent waiting for a busy core.
    pub waited: Duration,
}

impl Run {
    pub fn has_succeeded(&self) -> bool {
        self.end.is_ok_and(|status| status.success())
    }

    pub fn errors_mention(&self, phrases: &[&str]) -> bool {
        let errors = String::from_utf8_lossy(&self.errors);
        phrases.iter().any(|phrase| errors.contains(phrase))
    }
}

/// Runs all the programs of one command.
pub struct Runner {
    pub interrupt: Interrupt,
    /// Holds every file that is made.
    temporary: TempDir,
    watchdog: Watchdog,
    is_confining: bool,
    private: Vec<PathBuf>,
}

pub fn cannot_write() -> String {
    format!("cannot write in the temporary folder {}", std::env::temp_dir().display())
}

impl Runner {
    pub fn new(interrupt: Interrupt) -> Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let temporary = builder.prefix("candycorn-").tempdir().with_context(cannot_write)?;
        let watchdog = Watchdog::start(temporary.path()).context("cannot start a process")?;
        Ok(Self { interrupt, temporary, watchdog, is_confining: false, private: Vec::new() })
    }

    /// Confines each later run that has a workplace, or says why that cannot be done. The `private`
    /// folders stay closed even if they lie among the system's tools.
    pub fn confine(&mut self, private: &[&Path]) -> Result<()> {
        let trial = launcher::command(&[], 0)?.current_dir(&self.temporary).output()?;
        ensure!(trial.status.success(), "{}", String::from_utf8_lossy(&trial.stderr).trim());
        let private = private.iter().copied().chain([self.temporary.path()]);
        self.private = private.filter_map(|path| path.canonicalize().ok()).collect();
        self.is_confining = true;
        Ok(())
    }

    /// What a workplace needs to read, for tools that are installed in `installations`.
    pub fn readable(&self, installations: &[PathBuf]) -> Vec<PathBuf> {
        readable::paths(installations, &self.private)
    }

    /// A new private folder that holds these files.
    pub fn folder<'a>(&self, files: impl Iterator<Item = (&'a Path, &'a [u8])>) -> Result<Folder> {
        let fill = || -> io::Result<Folder> {
            let mut folder = Folder::new_in(self.temporary.path())?;
            for (name, bytes) in files {
                let path = folder.path().join(name);
                std::fs::create_dir_all(path.with_file_name(""))?;
                std::fs::write(path, bytes)?;
            }
            folder.keep();
            Ok(folder)
        };
        fill().with_context(cannot_write)
    }

    /// Fails unless the temporary folder has room for so many bytes.
    pub fn check_room(&self, bytes: u64) -> Result<()> {
        self.file_of(io::Read::take(io::repeat(1), bytes)).map(drop)
    }

    fn file_of(&self, mut content: impl io::Read) -> Result<std::fs::File> {
        let mut write = || {
            let mut file = tempfile::tempfile_in(&self.temporary)?;
            io::copy(&mut content, &mut file)?;
            file.flush().and_then(|()| file.rewind()).map(|()| file)
        };
        write().with_context(cannot_write)
    }

    fn command(&self, launch: Launch<'_>, limits: Limits) -> Result<Command> {
        let mut command = Command::new(&launch.command[0]);
        if let Some(Workplace { folder, variables, readable }) = launch.workplace {
            if self.is_confining {
                command = launcher::command(readable, limits.files)?;
                command.arg(&launch.command[0]);
            }
            command.current_dir(folder.path()).env_clear().env("LC_ALL", "C.UTF-8");
            command.envs(["HOME", "TMPDIR", "TMP"].map(|name| (name, folder.path())));
            command.envs(variables.iter().cloned());
            let kept = SYSTEM_VARIABLES.into_iter().filter(|_| !self.is_confining);
            command.envs(kept.filter_map(|name| Some((name, std::env::var_os(name)?))));
        }
        command.args(&launch.command[1..]);
        Ok(command)
    }

    /// An error is the fault of the machine or of the command line, and never of the program.
    pub fn run(&self, launch: Launch<'_>, input: &str, limits: Limits) -> Result<Run> {
        let mut command = self.command(launch, limits)?;
        // Like a judge's, the input is a file, so it makes no difference whether it is read.
        let mut input = self.file_of(input.as_bytes())?;
        command.stdin(input.try_clone()?).stdout(Stdio::piped()).stderr(Stdio::piped());
        let has_filled_folder =
            || launch.workplace.is_some_and(|it| it.folder.growth() >= limits.files);

        let began = Instant::now();
        let mut group = Group::spawn(&mut command)
            .with_context(|| format!("cannot start {}", launch.command[0].display()))?;
        let watched = self.watchdog.watch(group.0.id());
        let output = Capture::start(group.0.stdout.take(), OUTPUT_LIMIT)?;
        let errors = Capture::start(group.0.stderr.take(), ERRORS_KEPT)?;
        let (mut next_measuring, mut waited) =
            (MEASURING_INTERVAL.min(limits.time), Duration::ZERO);
        let mut end = loop {
            ensure!(!self.interrupt.has_come(), "interrupted");
            let time = began.elapsed();
            if let Some(status) = group.0.try_wait()? {
                break Ok(status);
            }
            if time >= next_measuring {
                let usage = group.usage();
                // Deleted files take room while they are open, but are not seen in the folder.
                let to_files = usage.written.saturating_sub(output.total() + errors.total());
                let has_written_much = launch.workplace.is_some() && to_files > 4 * limits.files;
                let has_many = usage.processes > MOST_PROCESSES || usage.threads > MOST_THREADS;
                // A thread that ends takes its share of the waiting with it.
                waited = waited.max(usage.waited).min(time * MOST_WAITING / (MOST_WAITING + 1));
                let breaches = [
                    (has_many, Exceeded::Processes),
                    (usage.memory > limits.memory, Exceeded::Memory),
                    (output.total() > OUTPUT_LIMIT as u64, Exceeded::Output),
                    (has_written_much || has_filled_folder(), Exceeded::Files),
                    (time - waited > limits.time, Exceeded::Time),
                ];
                if let Some((_, exceeded)) = breaches.into_iter().find(|(is_so, _)| *is_so) {
                    break Err(exceeded);
                }
                next_measuring = time + MEASURING_INTERVAL;
            }
            std::thread::sleep(
                (time / 8).clamp(Duration::from_micros(100), MEASURING_INTERVAL / 2),
            );
        };
        let time = began.elapsed();
        drop((group, watched));

        let deadline = Instant::now() + Duration::from_secs(1);
        let (output, errors) = (output.finish(deadline), errors.finish(deadline));
        if output.len() > OUTPUT_LIMIT {
            end = Err(Exceeded::Output);
        } else if has_filled_folder() {
            end = Err(Exceeded::Files);
        }
        Ok(Run { end, output, errors, time, waited, has_read_input: input.stream_position()? > 0 })
    }
}
