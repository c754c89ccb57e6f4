//! Command lines that are allowed, but are probably not what was meant.

use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

use anyhow::anyhow;

use super::source::Language;
use crate::report;
use crate::values::quoted;

#[rustfmt::skip]
const OWN_OPTIONS: [&str; 9] = [
    "--seed", "--rounds", "--time-limit", "--memory-limit", "--unconfined", "--save-dir", "--to",
    "--export", "--class",
];

fn has_dashes() -> bool {
    std::env::args_os().any(|word| word == "--")
}

fn is_executable(path: &Path) -> bool {
    std::path::absolute(path).is_ok_and(|path| which::which(path).is_ok())
}

/// Whether a word that ends as source code does is meant as a command: a whole line in quotes, or a
/// script that can be started as it is, as in `check -- ./solution.py`.
pub fn is_command(path: &Path) -> bool {
    let is_script = || is_executable(path) && fs::read(path).is_ok_and(|it| it.starts_with(b"#!"));
    !path.exists() && path.to_string_lossy().contains(' ')
        || has_dashes() && path.components().count() > 1 && is_script()
}

/// `given` is the program and its arguments.
pub fn warn(given: &[OsString]) {
    let [first, arguments @ ..] = given else { return };
    let is_ours = |word: &&OsString| {
        OWN_OPTIONS.contains(&word.to_string_lossy().split('=').next().unwrap_or_default())
    };
    if let Some(option) = arguments.iter().find(is_ours).filter(|_| !has_dashes()) {
        let option = quoted(option);
        report::warning(&format!(
            "{option} comes after the program, so it is passed to the program; put it first if it is for check"
        ));
    }
    let is_missing = |word: &&OsString| {
        let is_option = word.as_encoded_bytes().starts_with(b"-");
        !is_option && Language::of(word.as_ref()).is_some() && !Path::new(word).exists()
    };
    if let Some(source) = arguments.iter().find(is_missing) {
        let (first, source) = (quoted(first), quoted(source));
        report::warning(&format!("{first} is given {source}, but there is no such file"));
    }
    let is_program = |word: &OsString| {
        Path::new(word).is_file()
            && (is_executable(word.as_ref()) || Language::of(word.as_ref()).is_some())
    };
    // An interpreter and its script are not both programs to test, and seldom share a folder.
    let is_sibling =
        |word: &OsString| is_program(word) && Path::new(word).parent() == Path::new(first).parent();
    if is_program(first) && arguments.first().is_some_and(is_sibling) {
        let first = quoted(first);
        report::warning(&format!(
            "only {first} is tested, and the other files are its arguments; give their folder to build them together, or --class DIR to test each"
        ));
    }
}

/// Adds advice to an error in starting the user's own command.
pub fn with_advice(error: anyhow::Error, program: &Path) -> anyhow::Error {
    let is_of_starting = error.to_string().starts_with("cannot start");
    let Some(cause) = error.downcast_ref::<io::Error>().filter(|_| is_of_starting) else {
        return error;
    };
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
    anyhow!("{error:#}; {advice}")
}
