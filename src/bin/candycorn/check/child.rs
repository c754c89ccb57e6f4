//! One run of a program that may do anything: hang, flood, fork, or ignore its input.

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};

use crate::interrupt::Interrupt;

pub const OUTPUT_LIMIT: usize = 1 << 20;
/// How much of the beginning of standard error is kept, and as much of its end.
const ERRORS_KEPT: usize = 64 << 10;

/// How to start a program.
#[derive(Clone)]
pub struct Launch {
    pub command: Vec<OsString>,
    /// The working folder, or `None` for the user's own.
    pub folder: Option<PathBuf>,
    pub variables: Vec<(&'static str, OsString)>,
}

#[derive(Clone, Debug)]
pub struct Run {
    /// `None` if it had to be stopped.
    pub status: Option<ExitStatus>,
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
    pub time: Duration,
}

/// Collects a pipe on a thread of its own.
struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    ended: mpsc::Receiver<()>,
}

impl Capture {
    /// `trim` bounds what is kept after each read, and says whether to read on.
    fn start(
        pipe: Option<impl Read + Send + 'static>,
        trim: fn(&mut Vec<u8>) -> bool,
    ) -> io::Result<Self> {
        let (bytes, (alive, ended)) = (Arc::new(Mutex::new(Vec::new())), mpsc::channel());
        let (shared, mut pipe) = (Arc::clone(&bytes), pipe.ok_or(io::ErrorKind::NotConnected)?);
        thread::Builder::new().spawn(move || {
            let (_alive, mut chunk) = (alive, [0; 16 << 10]);
            while let Ok(count @ 1..) = pipe.read(&mut chunk) {
                let mut bytes = shared.lock().unwrap_or_else(PoisonError::into_inner);
                bytes.extend_from_slice(&chunk[..count]);
                if !trim(&mut bytes) {
                    break;
                }
            }
        })?;
        Ok(Self { bytes, ended })
    }

    fn with<T>(&self, look: impl FnOnce(&mut Vec<u8>) -> T) -> T {
        look(&mut self.bytes.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// A process that left the group may hold the pipe open for ever, so the wait has a limit.
    fn finish(self, deadline: Instant) -> Vec<u8> {
        let _ = self.ended.recv_timeout(deadline.saturating_duration_since(Instant::now()));
        self.with(std::mem::take)
    }
}

/// A program in a process group of its own, all of which is killed on drop.
struct Group(Child);

impl Group {
    #[cfg(unix)]
    fn spawn(command: &mut Command) -> io::Result<Self> {
        use rustix::process::{Resource, Rlimit};
        // Hundreds of crashes should leave no core files. Neither call matters if it fails.
        let _ = rustix::process::setrlimit(
            Resource::Core,
            Rlimit { current: Some(0), maximum: Some(0) },
        );
        // Orphaned processes become our children, so that we can wait for them to end.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        std::os::unix::process::CommandExt::process_group(command, 0).spawn().map(Self)
    }

    #[cfg(not(unix))]
    fn spawn(command: &mut Command) -> io::Result<Self> {
        command.spawn().map(Self)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // Each of these fails only if there is nothing left to kill or to wait for.
        let _ = self.0.kill();
        #[cfg(unix)]
        let group = rustix::process::Pid::from_child(&self.0);
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
        let _ = self.0.wait();
        #[cfg(unix)]
        while rustix::process::waitpgid(group, rustix::process::WaitOptions::empty()).is_ok() {}
    }
}

pub fn run(launch: &Launch, input: &str, limit: Duration, interrupt: &Interrupt) -> Result<Run> {
    // Like a judge's, the input is a file, so it makes no difference whether it is read.
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    file.rewind()?;
    let program = &launch.command;
    let mut command = Command::new(&program[0]);
    command.envs(launch.variables.iter().cloned());
    if let Some(folder) = &launch.folder {
        command.current_dir(folder);
    }
    command.args(&program[1..]).stdin(file).stdout(Stdio::piped()).stderr(Stdio::piped());

    let began = Instant::now();
    let mut group =
        Group::spawn(&mut command).map_err(|cause| cannot_start(Path::new(&program[0]), &cause))?;
    let output = Capture::start(group.0.stdout.take(), |bytes| bytes.len() <= OUTPUT_LIMIT)?;
    let errors = Capture::start(group.0.stderr.take(), |bytes| {
        if bytes.len() > 3 * ERRORS_KEPT {
            bytes.drain(ERRORS_KEPT..bytes.len() - ERRORS_KEPT);
        }
        true
    })?;
    let status = loop {
        ensure!(!interrupt.has_come(), "interrupted");
        let (time, status) = (began.elapsed(), group.0.try_wait()?);
        if status.is_some() || time > limit || output.with(|bytes| bytes.len() > OUTPUT_LIMIT) {
            break status;
        }
        thread::sleep((time / 8).clamp(Duration::from_micros(100), Duration::from_millis(5)));
    };
    let time = began.elapsed();
    drop(group);
    let deadline = Instant::now() + Duration::from_millis(250);
    Ok(Run { status, output: output.finish(deadline), errors: errors.finish(deadline), time })
}

fn cannot_start(program: &Path, cause: &io::Error) -> anyhow::Error {
    let name = program.display();
    let compile = |compiler| {
        format!(
            "it is source code: compile it, as in `{compiler} -o solution {name}`, and check ./solution"
        )
    };
    let interpret =
        |interpreter| format!("name its interpreter: candycorn check -- {interpreter} {name}");
    let advice = match &*crate::output::ending(program) {
        _ if !program.exists() && name.to_string().contains(' ') => {
            format!("leave out the quotes, since no shell is used: candycorn check -- {name}")
        }
        "go" => compile("go build"),
        "js" => interpret("node"),
        "rb" => interpret("ruby"),
        "sh" => interpret("sh"),
        _ if program.is_file()
            && cause.kind() == io::ErrorKind::NotFound
            && program.components().count() == 1 =>
        {
            format!("for a program in this folder, write ./{name}")
        }
        _ if program.is_file() => {
            "if it is source code, compile it or name its interpreter first".to_owned()
        }
        _ => "check its name, and that it is installed".to_owned(),
    };
    anyhow!("cannot start {name}: {cause}; {advice}")
}
