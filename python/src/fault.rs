//! The library's errors and warnings in Python's terms.

use std::path::Path;

use candycorn::{Advice, Error, Setting};
use pyo3::exceptions::{PyMemoryError, PyOSError};
use pyo3::prelude::*;

pyo3::import_exception!(candycorn._errors, MazeError);

/// What went wrong, and in which maze of a batch.
pub enum Fault {
    Library(Error),
    /// Something that Python handed us, in words that say what to do.
    Argument(String),
    At(usize, Box<Fault>),
    Python(PyErr),
}

pub type Result<T, E = Fault> = std::result::Result<T, E>;

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Library(error)
    }
}

impl From<PyErr> for Fault {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl From<numpy::AsSliceError> for Fault {
    fn from(error: numpy::AsSliceError) -> Self {
        Self::Argument(error.to_string())
    }
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        Self::Argument(error.to_string())
    }
}

impl From<Fault> for PyErr {
    fn from(fault: Fault) -> Self {
        fault.into_error(None, None)
    }
}

impl Fault {
    pub fn at(self, index: usize) -> Self {
        Self::At(index, Box::new(self))
    }

    /// With the name of the file that it was met in.
    pub fn in_file(self, path: Option<&Path>) -> Self {
        Self::Python(self.into_error(None, path))
    }

    fn into_error(self, index: Option<usize>, path: Option<&Path>) -> PyErr {
        let file = path.map(|path| format!("{}: ", path.display())).unwrap_or_default();
        let place = file + &index.map(|index| format!("maze {index}: ")).unwrap_or_default();
        let error = match self {
            Self::Python(error) => return error,
            Self::At(index, fault) => return fault.into_error(Some(index), path),
            Self::Argument(text) => return MazeError::new_err((place + &text, index)),
            Self::Library(error) => error,
        };
        if let Some(cause) = error.io() {
            // Given a number, Python picks the subclass, such as `FileNotFoundError`.
            let text = cause.to_string().split(" (os error").next().unwrap_or_default().to_owned();
            let path = path.map(|it| it.as_os_str().to_owned());
            // The number is an `errno` except on Windows, where it has a place of its own.
            return match cause.raw_os_error() {
                Some(code) if cfg!(windows) => PyOSError::new_err((0, text, path, code)),
                code => PyOSError::new_err((code, text, path)),
            };
        }
        let hint = error.advice().map(|advice| format!("; {}", worded(advice))).unwrap_or_default();
        let text =
            candycorn::printable(&format!("{place}{error}{hint}")).replace("ROW,COL", "(row, col)");
        if error.is_out_of_memory() {
            PyMemoryError::new_err(text)
        } else {
            MazeError::new_err((text, index))
        }
    }
}

/// The library's advice, with the arguments that act on it.
pub fn worded(advice: &Advice) -> String {
    advice.worded(|setting, value| {
        if setting == Setting::Costs {
            return "candycorn.route()".to_owned();
        }
        let name = if setting == Setting::Exit {
            "exits".to_owned()
        } else {
            setting.name().replace('-', "_")
        };
        let is_position = |value: &str| value.parse::<candycorn::Position>().is_ok();
        match value {
            Some(value) if is_position(value) => format!("{name}=({})", value.replace(',', ", ")),
            Some(value) => format!("{name}={value:?}"),
            None => format!("{name}="),
        }
    })
}
