//! A program and all that it starts, as one process group that can be measured and killed.

use std::io;
use std::process::{Child, Command};
use std::time::Duration;

/// What the processes of a group are using. Only Linux tells, so elsewhere it is all zero.
#[derive(Default)]
pub struct Usage {
    pub processes: usize,
    pub threads: usize,
    /// In bytes, whether in memory or swapped out.
    pub memory: u64,
    /// The bytes written to files and pipes.
    pub written: u64,
    /// How long its threads, all told, have been ready to run while the cores were busy.
    pub waited: Duration,
}

/// The whole group is killed on drop.
pub struct Group(pub Child);

impl Group {
    #[cfg(unix)]
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        use rustix::process::{Resource, Rlimit};
        // Hundreds of crashes should leave no core files. Neither call matters if it fails.
        let none = Rlimit { current: Some(0), maximum: Some(0) };
        let _ = rustix::process::setrlimit(Resource::Core, none);
        // Orphaned processes become our children, so that we can wait for them to end.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        std::os::unix::process::CommandExt::process_group(command, 0).spawn().map(Self)
    }

    #[cfg(not(unix))]
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        command.spawn().map(Self)
    }

    #[cfg(target_os = "linux")]
    pub fn usage(&self) -> Usage {
        use std::fs::{read_dir, read_to_string};

        /// The number after `name` at the start of a line.
        fn field(text: &str, name: &str) -> u64 {
            let rest = text.lines().find_map(|line| line.strip_prefix(name)).unwrap_or_default();
            rest.split_whitespace().next().and_then(|word| word.parse().ok()).unwrap_or(0)
        }
        // A process may end at any moment, and what can no longer be read counts as nothing.
        let read = |path| String::from_utf8_lossy(&std::fs::read(path).unwrap_or_default()).into();
        let is_member = |process: &std::fs::DirEntry| {
            let id = process.file_name().to_str()?.parse().ok()?;
            // The same call in rustix assumes a group above 0, which the kernel's threads lack.
            let group = nix::unistd::getpgid(Some(nix::unistd::Pid::from_raw(id))).ok()?;
            Some(group.as_raw().unsigned_abs() == self.0.id())
        };
        let mut usage = Usage::default();
        let processes = read_dir("/proc").into_iter().flatten().flatten();
        for process in processes.filter(|process| is_member(process) == Some(true)) {
            let mut memory = 0;
            for thread in read_dir(process.path().join("task")).into_iter().flatten().flatten() {
                // Threads share their memory, but one that has ended reports none.
                if memory == 0 {
                    let status: String = read(thread.path().join("status"));
                    memory = ["RssAnon:", "RssShmem:", "VmSwap:", "VmPTE:"]
                        .iter()
                        .map(|it| field(&status, it))
                        .sum();
                }
                let times = read_to_string(thread.path().join("schedstat")).unwrap_or_default();
                let waited = times.split(' ').nth(1).and_then(|word| word.parse().ok());
                usage.waited += Duration::from_nanos(waited.unwrap_or(0));
                usage.threads += 1;
            }
            usage.processes += 1;
            usage.memory += memory << 10;
            usage.written += field(&read(process.path().join("io")), "wchar:");
        }
        usage
    }

    #[cfg(not(target_os = "linux"))]
    pub fn usage(&self) -> Usage {
        Usage::default()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // Each of these fails only if there is nothing left to kill or to wait for.
        #[cfg(unix)]
        let group = rustix::process::Pid::from_child(&self.0);
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
        let _ = self.0.kill();
        let _ = self.0.wait();
        #[cfg(unix)]
        while rustix::process::waitpgid(group, rustix::process::WaitOptions::empty()).is_ok() {}
    }
}
