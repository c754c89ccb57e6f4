//! A second process that tidies up after `check`, even if `check` is killed outright.
//!
//! It is told of each process group as a line on a pipe, `+ID` when it starts and `-ID` when it has
//! ended. The pipe closes however `check` ends. Then it kills the groups that are left, and removes
//! the temporary folder.

use std::io::{self, Write};
use std::path::Path;
use std::process::Child;

#[cfg(unix)]
const NAME: &str = "check-watchdog";

/// Windows has no process groups, and so no watchdog.
pub struct Watchdog(Option<Child>);

impl Watchdog {
    #[cfg(unix)]
    pub fn start(folder: &Path) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::{Command, Stdio};
        let mut command = Command::new(std::env::current_exe()?);
        // In a group of its own, it outlives a signal that is sent to the whole of ours.
        command.arg0(NAME).arg(folder).process_group(0);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        Ok(Self(Some(command.spawn()?)))
    }

    #[cfg(not(unix))]
    pub fn start(_folder: &Path) -> io::Result<Self> {
        Ok(Self(None))
    }

    /// Has `group` watched until the result is dropped.
    pub fn watch(&self, group: u32) -> Watched<'_> {
        self.tell('+', group);
        Watched(self, group)
    }

    fn tell(&self, sign: char, group: u32) {
        if let Some(mut pipe) = self.0.as_ref().and_then(|child| child.stdin.as_ref()) {
            // If the watchdog has been killed, the tests can still go on.
            let _ = pipe.write_all(format!("{sign}{group}\n").as_bytes());
        }
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        let _ = self.0.as_mut().map(Child::wait);
    }
}

pub struct Watched<'a>(&'a Watchdog, u32);

impl Drop for Watched<'_> {
    fn drop(&mut self) {
        self.0.tell('-', self.1);
    }
}

/// Does the watchdog's work and exits, if this process was started as one.
#[cfg(unix)]
pub fn serve() {
    use rustix::process::{Pid, Signal, kill_process_group};
    let mut arguments = std::env::args_os();
    let Some(folder) = arguments.next().filter(|name| name == NAME).and(arguments.next()) else {
        return;
    };
    let mut groups = std::collections::HashSet::new();
    for id in io::stdin().lines().map_while(|line| line.ok()?.parse::<i32>().ok()) {
        if id > 0 {
            groups.insert(id)
        } else {
            groups.remove(&-id)
        };
    }
    for group in groups.into_iter().filter_map(Pid::from_raw) {
        let _ = kill_process_group(group, Signal::KILL);
    }
    // A process that is dying may still add a file.
    for _ in 0..10 {
        if std::fs::remove_dir_all(&folder).is_ok() || !Path::new(&folder).exists() {
            break;
        }
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    std::process::exit(0);
}

#[cfg(not(unix))]
pub fn serve() {}
