//! The one error type.

use std::fmt;
use std::io;

use super::advice::{Advice, Setting};
use super::place::Place;

pub(crate) const PAST_MEMORY: &str = "past the limit of the memory available";

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, where, and what to do about it.
///
/// The wording may change in any release; match on [`Error::kind`] instead.
///
/// ```
/// use candycorn::{ErrorKind, Maze};
///
/// let error = "1\n4 1\nS?.E".parse::<Maze>().unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Invalid);
/// let place = error.place().unwrap();
/// assert_eq!((place.line(), place.column()), (3, 2));
/// ```
pub struct Error(Box<Detail>);

struct Detail {
    kind: ErrorKind,
    message: String,
    hint: Option<Advice>,
    place: Option<Place>,
    io: Option<io::Error>,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Reading or writing failed; [`Error::io`] has the cause.
    Io,
    /// The input is damaged, ambiguous or in no known format.
    Invalid,
    /// The start or the exit is missing, or is not on the floor.
    Ends,
    /// Something is larger than a stated limit, or than memory.
    Limit,
    /// The request cannot be met, as when a format cannot hold a maze.
    Unsupported,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Detail { kind, message: message.into(), hint: None, place: None, io: None }))
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn ends(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Ends, message)
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    pub(crate) fn unsupported(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsupported, message)
    }

    pub(crate) fn out_of_memory() -> Self {
        Self::limit(format!("this maze is {PAST_MEMORY}"))
    }

    pub(crate) fn with_hint(self, hint: impl Into<String>) -> Self {
        self.with_advice(Advice::new(hint))
    }

    /// A hint that points to `settings`.
    pub(crate) fn see(self, hint: impl Into<String>, settings: &[Setting]) -> Self {
        self.with_advice(Advice::new(hint).see(settings))
    }

    pub(crate) fn with_advice(mut self, advice: Advice) -> Self {
        self.0.hint = Some(advice);
        self
    }

    /// Sets the place, unless the error has a more exact one already.
    pub(crate) fn at(mut self, place: Place) -> Self {
        self.0.place.get_or_insert(place);
        self
    }

    /// Drops the place, for input that has no lines.
    pub(crate) fn unplaced(mut self) -> Self {
        self.0.place = None;
        self
    }

    /// Puts `words` before the message.
    pub(crate) fn after(mut self, words: &str) -> Self {
        self.0.message = format!("{words}: {}", self.0.message);
        self
    }

    /// A copy without the I/O cause, which cannot be cloned.
    pub(crate) fn duplicate(&self) -> Self {
        let Detail { kind, message, hint, place, io: _ } = &*self.0;
        let (message, hint, place) = (message.clone(), hint.clone(), place.clone());
        Self(Box::new(Detail { kind: *kind, message, hint, place, io: None }))
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Whether the [limit](ErrorKind::Limit) that was passed is that of the memory available.
    pub fn is_out_of_memory(&self) -> bool {
        self.kind() == ErrorKind::Limit && self.message().ends_with(PAST_MEMORY)
    }

    /// What is wrong, without the place or the hint.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it, with the settings that would help.
    pub fn advice(&self) -> Option<&Advice> {
        self.0.hint.as_ref()
    }

    /// Where in a text the fault is.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// The operating system's error, for [`ErrorKind::Io`].
    pub fn io(&self) -> Option<&io::Error> {
        self.0.io.as_ref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place() {
            Some(place) => write!(f, "{place}: {}", self.message()),
            None => f.write_str(self.message()),
        }
    }
}

/// This is what `main` and `unwrap` print, so it is in words.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind())?;
        self.advice().map_or(Ok(()), |advice| write!(f, " ({advice})"))
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        if cause.kind() == io::ErrorKind::OutOfMemory {
            return Self::out_of_memory();
        }
        let mut error = Self::new(ErrorKind::Io, cause.to_string());
        error.0.io = Some(cause);
        error
    }
}
