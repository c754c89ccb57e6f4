//! Our own binary, started again to confine itself and then become the program.
//!
//! Confining a thread of `check` would be cheaper, but a program may signal and trace whatever
//! shares its confinement, and limits on resources belong to a whole process.

use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use landlock::{
    ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus,
    Scope, path_beneath_rules,
};
use rustix::process::{Resource, Rlimit, Signal, set_parent_process_death_signal, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

use super::system_calls;

const NAME: &str = "check-launcher";
const OPEN_FILES: u64 = 256;

/// A command that confines itself to its working folder and to `readable`, and then runs whatever
/// arguments are added to it. With none, it only shows that confinement can be had.
pub fn command(readable: &[PathBuf], file_size: u64) -> Result<Command> {
    let mut command = Command::new("/proc/self/exe");
    command.arg0(NAME).arg(file_size.to_string()).args(readable).arg("--");
    Ok(command)
}

/// Does the launcher's work and exits, if this process was started as one.
pub fn serve() {
    let mut arguments = std::env::args_os();
    if arguments.next().is_some_and(|name| name == NAME) {
        let result = launch(arguments).inspect_err(|error| eprintln!("{error:#}"));
        std::process::exit(if result.is_ok() { 0 } else { 126 });
    }
}

fn launch(mut arguments: impl Iterator<Item = OsString>) -> Result<()> {
    let file_size = arguments.next().unwrap_or_default().to_string_lossy().parse()?;
    let readable: Vec<OsString> = arguments.by_ref().take_while(|word| word != "--").collect();

    set_parent_process_death_signal(Some(Signal::KILL))?;
    // Whatever the user's shell left open would otherwise stay open.
    let open: Vec<_> =
        std::fs::read_dir("/proc/self/fd")?.flatten().map(|it| it.file_name()).collect();
    for number in
        open.iter().filter_map(|name| name.to_str()?.parse::<i32>().ok()).filter(|&it| it > 2)
    {
        // The listing's own descriptor is among them, and is closed already.
        let _ = nix::unistd::close(number);
    }
    // If memory runs out, the kernel should kill this program rather than anything else.
    let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
    for (resource, most) in [(Resource::Fsize, file_size), (Resource::Nofile, OPEN_FILES)] {
        // This fails only if the limit is lower already.
        let _ = setrlimit(resource, Rlimit { current: Some(most), maximum: Some(most) });
    }
    restrict_files(&readable)?;
    // Root gives up its privileges here, and Landlock has made sure that `exec` restores none.
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    system_calls::restrict().context("the kernel does not offer seccomp")?;

    let Some(program) = arguments.next() else { return Ok(()) };
    let cause = Command::new(&program).args(arguments).exec();
    bail!("cannot start {}: {cause}", program.display())
}

/// An older kernel enforces the rights that it knows, and `system_calls` makes up for the rest.
fn restrict_files(readable: &[OsString]) -> Result<()> {
    let abi = ABI::V9;
    let read = AccessFs::from_read(abi);
    // Links, pipes and devices are left out, so that `check` can safely look through the folder.
    let own = landlock::make_bitflags!(AccessFs::{
        WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer
    });
    let status = Ruleset::default()
        .handle_access(AccessFs::from_all(abi))?
        .handle_access(AccessNet::from_all(abi))?
        .scope(Scope::from_all(abi))?
        .create()?
        .add_rules(path_beneath_rules(readable, read))?
        // Programs open their input again as /dev/stdin, and Java and the sanitizers read /proc/self.
        .add_rules(path_beneath_rules(["/proc/self", "/proc/self/fd/0"], read))?
        .add_rules(path_beneath_rules([".", "/dev/null"], read | own))?
        .restrict_self()?;
    ensure!(status.ruleset != RulesetStatus::NotEnforced, "the kernel does not offer Landlock");
    Ok(())
}
