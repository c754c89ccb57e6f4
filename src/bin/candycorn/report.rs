//! Errors, warnings and the exit status. All of it goes to standard error.

use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use candycorn::{Entry, Error, printable};

/// The exit status. The worst one wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    /// `validate` or `check` found fault.
    Negative = 1,
    /// Bad usage, bad input or an I/O error.
    Trouble = 2,
}

/// How a message names a file.
pub fn label(file: &str) -> String {
    if file == "-" { "standard input".to_owned() } else { printable(file) }
}

fn print(group: Group<'_>) {
    // With standard error gone, there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[group]));
}

fn print_error(prefix: &str, error: &Error) {
    let title = Level::ERROR.primary_title(printable(&format!("{prefix}{error}")));
    let snippet = error.place().filter(|place| !place.excerpt().is_empty()).map(|place| {
        let length = |end: usize| printable(&place.excerpt()[..end]).len();
        let span = length(place.span().start)..length(place.span().end);
        Snippet::source(printable(place.excerpt()))
            .line_start(place.line() as usize)
            .annotation(AnnotationKind::Primary.span(span))
    });
    let hint = error.hint().map(|hint| Level::HELP.message(printable(hint)));
    print(Group::with_title(title).elements(snippet).elements(hint));
}

/// Reports a fault in one file, after which the command goes on to the next.
pub fn error(file: &str, error: &Error) -> Status {
    print_error(&format!("{}: ", label(file)), error);
    Status::Trouble
}

pub fn warning(message: &str) {
    print(Group::with_title(Level::WARNING.primary_title(printable(message))));
}

/// Reports what was assumed in reading an entry.
pub fn warnings(file: &str, entry: &Entry) {
    for text in entry.warnings() {
        warning(&format!("{}: {text}", about(file, entry)));
    }
}

/// Warns that an entry is being used without a start or an exit.
pub fn missing_ends(file: &str, entry: &Entry) {
    if let Err(why) = entry.maze() {
        warning(&format!("{}: {}", about(file, entry), why.message()));
    }
}

pub fn note(message: &str) {
    print(Group::with_title(Level::NOTE.primary_title(printable(message))));
}

/// How a message names a maze.
pub fn about(file: &str, entry: &Entry) -> String {
    format!("{}: maze {}", label(file), entry.number())
}

/// Whether the reader of our output has gone away, which is no fault.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = error.downcast_ref::<io::Error>().or_else(|| error.downcast_ref::<Error>()?.io());
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Reports the error that ended the command.
pub fn fatal(error: &anyhow::Error) -> Status {
    if is_closed_pipe(error) {
        return Status::Done;
    }
    if let Some(cause) = error.downcast_ref::<Error>() {
        let contexts = error.chain().take(error.chain().len() - 1);
        print_error(&contexts.map(|context| format!("{context}: ")).collect::<String>(), cause);
    } else {
        print(Group::with_title(Level::ERROR.primary_title(printable(&format!("{error:#}")))));
    }
    Status::Trouble
}
