//! Errors, warnings and the exit status. All of it goes to standard error.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicU8, Ordering};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use candycorn::{Advice, Entry, Error, Setting, printable};

use crate::values::quoted;

/// `validate` or `check` found fault.
const NEGATIVE: u8 = 1;
/// Bad usage, bad input or an I/O error.
const TROUBLE: u8 = 2;

/// The worst status so far. Reporting an error raises it, so nothing that happens later, such as a
/// closed pipe, can hide one.
static STATUS: AtomicU8 = AtomicU8::new(0);

pub fn exit_code() -> ExitCode {
    STATUS.load(Ordering::Relaxed).into()
}

pub fn has_trouble() -> bool {
    STATUS.load(Ordering::Relaxed) == TROUBLE
}

pub fn negative_verdict() {
    STATUS.fetch_max(NEGATIVE, Ordering::Relaxed);
}

/// How a message names a file.
pub fn label(file: &str) -> String {
    if file == "-" { "standard input".to_owned() } else { printable(file) }
}

/// How a message names a maze.
pub fn about(file: &str, entry: &Entry) -> String {
    format!("{}: maze {}", label(file), entry.number())
}

/// The library's advice, with the options that act on it.
pub fn worded(advice: &Advice) -> String {
    advice.worded(|setting, value| {
        let option = match setting {
            Setting::Format => "--from".to_owned(),
            Setting::Output => "-o".to_owned(),
            Setting::Costs => "route --cost numbers".to_owned(),
            Setting::OnPicture => "show --on-picture".to_owned(),
            _ => format!("--{}", setting.name()),
        };
        match value {
            Some(value) => format!("{option} {}", quoted(value.as_ref())),
            None => option,
        }
    })
}

fn print(group: Group<'_>) {
    // With standard error gone, there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[group]));
}

fn print_line(level: Level<'_>, message: &str) {
    print(Group::with_title(level.primary_title(printable(message))));
}

fn print_error(prefix: &str, error: &Error) {
    STATUS.store(TROUBLE, Ordering::Relaxed);
    let title = Level::ERROR.primary_title(printable(&format!("{prefix}{error}")));
    let snippet = error.place().filter(|place| !place.excerpt().is_empty()).map(|place| {
        let length = |end: usize| printable(&place.excerpt()[..end]).len();
        let span = length(place.span().start)..length(place.span().end);
        Snippet::source(printable(place.excerpt()))
            .line_start(place.line() as usize)
            .annotation(AnnotationKind::Primary.span(span))
    });
    let hint = error.advice().map(|advice| Level::HELP.message(printable(&worded(advice))));
    print(Group::with_title(title).elements(snippet).elements(hint));
}

/// Reports a fault in one file, or in its maze of this `number`, after which the command goes on.
pub fn error(file: &str, number: Option<u64>, error: &Error) {
    let maze = number.map(|number| format!("maze {number}: ")).unwrap_or_default();
    print_error(&format!("{}: {maze}", label(file)), error);
}

/// Reports any other fault after which the command goes on.
pub fn trouble(message: &str) {
    STATUS.store(TROUBLE, Ordering::Relaxed);
    print_line(Level::ERROR, message);
}

pub fn warning(message: &str) {
    print_line(Level::WARNING, message);
}

pub fn note(message: &str) {
    print_line(Level::NOTE, message);
}

pub fn help(message: &str) {
    print_line(Level::HELP, message);
}

/// Prints a seed that the user has not `given`, so that they can make the same again.
pub fn new_seed(given: Option<u64>, seed: u64) -> io::Result<()> {
    if given.is_none() { writeln!(io::stderr(), "seed: {seed}") } else { Ok(()) }
}

/// Reports the library's warnings.
pub fn advise(warnings: &[Advice]) {
    for advice in warnings {
        warning(&worded(advice));
    }
}

/// Reports what was assumed in reading an entry.
pub fn warnings(file: &str, entry: &Entry) {
    for advice in entry.warnings() {
        warning(&format!("{}: {}", about(file, entry), worded(advice)));
    }
}

/// Warns that an entry is being used without a start or an exit.
pub fn missing_ends(file: &str, entry: &Entry) {
    if let Err(why) = entry.check_ends() {
        warning(&format!("{}: {}", about(file, entry), why.message()));
    }
}

/// Whether the reader of our output has gone away, which is no fault.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = error.downcast_ref::<io::Error>().or_else(|| error.downcast_ref::<Error>()?.io());
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Reports the error that ended the command.
pub fn fatal(error: &anyhow::Error) {
    if is_closed_pipe(error) {
        return;
    }
    match error.downcast_ref::<Error>() {
        Some(cause) => {
            let contexts = error.chain().take(error.chain().len() - 1);
            print_error(&contexts.map(|context| format!("{context}: ")).collect::<String>(), cause);
        }
        None => trouble(&format!("{error:#}")),
    }
}
