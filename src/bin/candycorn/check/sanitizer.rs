//! What the address and undefined-behaviour sanitizers say of a program in C or C++.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use candycorn::printable;

use super::case::{self, Case};
use super::process::Limits;
use super::source::Program;
use super::trial::Settings;

/// The first fault that a sanitizer reported.
#[derive(Clone, serde::Serialize)]
pub struct Fault {
    pub line: usize,
    pub text: String,
    #[serde(skip)]
    pub is_overrun: bool,
    #[serde(skip)]
    pub is_endless: bool,
}

/// A run of the build with sanitizers.
pub struct Sanitized {
    pub output: Vec<u8>,
    pub fault: Option<Fault>,
}

pub fn examine(program: &Program, cases: &[Case], settings: &Settings) -> Result<Sanitized> {
    // The sanitizers slow a program down, take memory of their own, and are slow to name a line.
    let Limits { time, memory, files } = settings.limits;
    let limits =
        Limits { time: time + Duration::from_secs(1), memory: memory + (256 << 20), files };
    let run =
        settings.sharing(|| settings.runner.run(program.launch(), &case::input(cases), limits))?;
    program.folder.sweep();
    let fault = first_fault(&String::from_utf8_lossy(&run.errors), program);
    Ok(Sanitized { output: run.output, fault })
}

/// The submission's file that a line of the report names, and the line in that file.
fn place<'a>(text: &str, program: &'a Program) -> Option<(&'a Path, usize)> {
    let folder = program.folder.path().file_name()?.to_string_lossy();
    program.submission.sources().find_map(|name| {
        let (before, after) = text.split_once(&format!("{}:", name.display()))?;
        // A system header may have the same name, in another folder.
        let before = before.trim_end_matches("./");
        let is_ours =
            before.is_empty() || before.ends_with(' ') || before.ends_with(&format!("{folder}/"));
        let digits = after.split(|c: char| !c.is_ascii_digit()).next().filter(|_| is_ours)?;
        Some((name, digits.parse().ok()?))
    })
}

fn first_fault(report: &str, program: &Program) -> Option<Fault> {
    let mut lines = report.lines();
    let ((name, line), what) = loop {
        let text = lines.next()?;
        if let (Some((_, what)), Some(place)) =
            (text.split_once("runtime error: "), place(text, program))
        {
            break (place, what.to_owned());
        }
        if let Some((_, what)) = text.split_once("ERROR: AddressSanitizer: ") {
            let what = what.split(' ').next().unwrap_or_default();
            break (lines.find_map(|text| place(text, program))?, what.to_owned());
        }
    };
    let is_endless = what == "stack-overflow";
    let is_bad_index = what == "ABRT" && report.contains("size()");
    let is_overrun = is_bad_index
        || ["out of bounds", "buffer-overflow", "buffer-underflow"]
            .iter()
            .any(|it| what.contains(it));
    let what = match &*what {
        _ if is_endless => "the calls go deeper and deeper until the stack is full".to_owned(),
        _ if is_bad_index => "an index is outside its vector or string".to_owned(),
        _ if what.contains("buffer-") => format!("it reads or writes outside an array ({what})"),
        "SEGV" => "it uses memory that is not its own".to_owned(),
        "ABRT" => "it aborts".to_owned(),
        _ => what,
    };
    let source = program.submission.text(name);
    let code = source.lines().nth(line.wrapping_sub(1)).unwrap_or_default().trim();
    let code: String = code.chars().take(120).collect();
    let text = printable(&format!("{}, line {line}: {what}", name.display()))
        + "\n    "
        + &printable(&code);
    Some(Fault { line, text, is_overrun, is_endless })
}
