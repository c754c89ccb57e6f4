//! Running a program that may do anything: hang, flood, fork, or reach for what is not its own.
//!
//! Three things hold it back. [`Runner`] measures it while it runs, and stops it at a limit. The
//! `launcher` confines it before it starts. The `watchdog` kills it if `check` itself is killed.

mod capture;
mod folder;
mod group;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod launcher;
mod readable;
mod runner;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod system_calls;
mod watchdog;

#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
mod launcher {
    use std::path::PathBuf;
    use std::process::Command;

    pub fn command(_readable: &[PathBuf], _file_size: u64) -> anyhow::Result<Command> {
        anyhow::bail!("that takes Linux, on x86-64 or ARM64")
    }

    pub fn serve() {}
}

pub use folder::Folder;
pub use runner::{Exceeded, Launch, Limits, OUTPUT_LIMIT, Run, Runner, Workplace, cannot_write};

/// Does the work of the launcher or the watchdog and exits, if this process was started as one.
pub fn serve_if_asked() {
    launcher::serve();
    watchdog::serve();
}
