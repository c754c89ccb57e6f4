//! Command lines that are allowed, but are probably not what was meant.

use std::ffi::OsString;
use std::path::Path;

use super::program::{Language, is_executable};
use crate::report;
use crate::values::quoted;

const OWN_OPTIONS: [&str; 7] =
    ["--seed", "--rounds", "--time-limit", "--save-dir", "--to", "--export", "--class"];

/// `given` is the program and its arguments.
pub fn warn(given: &[OsString]) {
    let [first, arguments @ ..] = given else { return };
    let has_dashes = std::env::args_os().any(|word| word == "--");
    let is_ours = |word: &&OsString| {
        OWN_OPTIONS.contains(&word.to_string_lossy().split('=').next().unwrap_or_default())
    };
    if let Some(option) = arguments.iter().find(is_ours).filter(|_| !has_dashes) {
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
            "only {first} is tested, and the other files are its arguments; to test each, give --class DIR"
        ));
    }
}
