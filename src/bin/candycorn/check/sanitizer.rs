//! What the address and undefined-behaviour sanitizers say of a program in C or C++.

use std::time::Duration;

use anyhow::Result;
use candycorn::printable;

use super::case::{self, Case};
use super::child::{self, Launch};
use super::program::Source;
use crate::interrupt::Interrupt;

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

pub fn examine(
    launch: &Launch,
    source: &Source,
    cases: &[Case],
    limit: Duration,
    interrupt: &Interrupt,
) -> Result<Option<Fault>> {
    let run = child::run(launch, &case::input(cases), limit, interrupt)?;
    let report = String::from_utf8_lossy(&run.errors);
    let line_in = |text: &str| {
        let digits = text
            .split_once(&format!("{}:", source.name))?
            .1
            .split(|c: char| !c.is_ascii_digit())
            .next()?;
        digits.parse::<usize>().ok()
    };
    let mut lines = report.lines();
    let found = loop {
        let Some(text) = lines.next() else { return Ok(None) };
        if let (Some((_, what)), Some(line)) = (text.split_once("runtime error: "), line_in(text)) {
            break (line, what.to_owned());
        }
        if let Some((_, what)) = text.split_once("ERROR: AddressSanitizer: ") {
            let Some(line) = lines.find_map(line_in) else { return Ok(None) };
            break (line, what.split(' ').next().unwrap_or_default().to_owned());
        }
    };
    let (line, what) = found;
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
    let code: String = source
        .text
        .lines()
        .nth(line.wrapping_sub(1))
        .unwrap_or_default()
        .trim()
        .chars()
        .take(120)
        .collect();
    let text =
        printable(&format!("{}, line {line}: {what}", source.name)) + "\n    " + &printable(&code);
    Ok(Some(Fault { line, text, is_overrun, is_endless }))
}
