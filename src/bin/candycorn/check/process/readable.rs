//! What a confined program may read outside its own folder.

use std::fs;
use std::path::{Path, PathBuf};

#[rustfmt::skip]
const SYSTEM: &[&str] = &[
    "/usr/share", "/nix/store", "/gnu/store", "/home/linuxbrew/.linuxbrew/Cellar",
    "/dev/zero", "/dev/random", "/dev/urandom",
    "/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu",
];

/// The beginnings of the names in `/etc` that tools need. The rest may hold secrets.
const SETTINGS: [&str; 5] = ["ld.so.", "ld-musl", "localtime", "java", "crypto-policies"];

/// The parts of an installation, such as `/usr` or `~/.pyenv/versions/3.11.7`, that hold its tools.
/// The whole of it would be too much where it is `~/.local` or the home folder itself.
fn is_for_tools(name: &str) -> bool {
    let names = ["bin", "lib", "lib32", "lib64", "libexec", "include", "conf", "pyvenv.cfg"];
    // A compiler from conda keeps its system's headers in a folder such as x86_64-conda-linux-gnu.
    names.contains(&name) || name.starts_with(std::env::consts::ARCH)
}

fn children(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

fn chosen(folder: &Path, is_wanted: fn(&str) -> bool) -> impl Iterator<Item = PathBuf> + use<> {
    children(folder)
        .filter(move |it| is_wanted(&it.file_name().to_string_lossy()))
        .map(|it| it.path())
}

/// The system's tools and those of `installations`, less the `private` folders, whose paths must be
/// canonical.
pub fn paths(installations: &[PathBuf], private: &[PathBuf]) -> Vec<PathBuf> {
    let system = ["/", "/usr", "/usr/local"].map(PathBuf::from);
    let tools = system.iter().chain(installations).flat_map(|it| chosen(it, is_for_tools));
    let is_setting = |name: &str| SETTINGS.iter().any(|start| name.starts_with(start));
    let all =
        tools.chain(chosen("/etc".as_ref(), is_setting)).chain(SYSTEM.iter().map(PathBuf::from));
    let mut paths: Vec<PathBuf> = all.filter_map(|path| path.canonicalize().ok()).collect();
    paths.sort();
    paths.dedup_by(|later, earlier| later.starts_with(earlier));
    paths.into_iter().flat_map(|path| without(path, private)).collect()
}

/// Landlock grants a folder with all that is beneath it. So a folder that holds a private one is
/// replaced by its other children.
fn without(path: PathBuf, private: &[PathBuf]) -> Vec<PathBuf> {
    if private.contains(&path) {
        Vec::new()
    } else if private.iter().any(|it| it.starts_with(&path)) {
        let real = children(&path).filter(|it| it.file_type().is_ok_and(|it| !it.is_symlink()));
        real.flat_map(|child| without(child.path(), private)).collect()
    } else {
        vec![path]
    }
}
